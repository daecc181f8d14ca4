"""The commands `generate`, `number`, `design` and `daily` each give a new puzzle."""

import argparse
import re
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count, islice

from tqdm import tqdm

from aqre.content import daily
from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.generator import (
    OUTLINES,
    Limits,
    Request,
    design,
    generate,
    number,
    obstacle,
    read_answer,
)
from aqre.engine.generator.limits import read_numbers
from aqre.engine.grading import grade
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.engine.variants import variants_named
from aqre.formats import Document, link_of, write
from aqre.paths import data_folder
from aqre.saves.dailies import Dailies
from aqre.saves.store import Store
from aqre_tools import parallel
from aqre_tools.commands import (
    DONE,
    Commands,
    Report,
    add_command,
    add_jobs_option,
    add_variant_option,
    positive,
    show,
)
from aqre_tools.commands.source import add_puzzle_command
from aqre_tools.levels.index import difficulty_of

MOST_REPEATS = 200
"""So many seeds in a row with nothing new mean that a small size has run dry."""
_DIFFICULTIES = "gentle, easy, medium, hard or expert"


def register(commands: Commands) -> None:
    generating = add_command(commands, "generate", "make new puzzles, each with one solution")
    add = generating.add_argument
    add_name = partial(add, type=str.lower)
    add("--size", type=_size, required=True, metavar="WxH", help="each side from 4 to 20")
    add_name("--difficulty", metavar="D", help=_DIFFICULTIES)
    add_name("--theme", metavar="T", help="such as tiling, lattice, frame or pinwheel")
    add_name("--grade", metavar="G", help="quota, quad, bridge, probe or search")
    add("--seed", type=int, metavar="N", help="of the first puzzle (default: a random one)")
    add("--count", type=positive, default=1, metavar="N", help="how many (default 1)")
    add_name("--symmetry", default="none", metavar="S", help="none, rotate or mirror")
    add("--largest", type=positive, metavar="N", help="the most cells in a region")
    add("--numbered", type=float, metavar="SHARE", help="of regions with a number, such as 0.75")
    add_name("--technique", metavar="T", help="one that the solve must need")
    add_name("--family", metavar="F", help="the idea to build on, such as counting")
    add_name("--shape", metavar="S", help=f"a board with holes: {', '.join(OUTLINES)}")
    add_variant_option(generating)
    generating.set_defaults(run=_generate)

    numbering = add_puzzle_command(
        commands, "number", "add numbers until one solution is left", _number
    )
    designing = add_command(commands, "design", "make a puzzle whose one solution is a given board")
    rows = "rows parted by /, with # for shaded, . for white and * for a hole"
    designing.add_argument("--answer", required=True, metavar="ROWS", help=rows)
    designing.set_defaults(run=_design)
    for parser in (numbering, designing):
        parser.add_argument("--difficulty", type=str.lower, metavar="D", help=_DIFFICULTIES)
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="default 0")
        parser.add_argument("--numbers", type=_numbers, metavar="N,N", help="add only these")
    for parser in (generating, numbering, designing):
        words = "add no number that is 0 or its region's size"
        parser.add_argument("--no-giveaways", action="store_true", help=words)
    words = "leave the draft's own deductions as the only way in"
    numbering.add_argument("--keep-opening", action="store_true", help=words)
    add_jobs_option(generating)

    dating = add_command(commands, "daily", "give the puzzle of a day")
    dating.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="default: today")
    dating.set_defaults(run=_daily)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})(?:\s*[xX×]\s*([0-9]{1,4}))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a size such as 10x8")
    return int(match[1]), int(match[2] or match[1])


def _numbers(text: str) -> tuple[int, ...]:
    try:
        return read_numbers(text)
    except PuzzleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a date such as 2030-01-31"
        ) from None


@contextmanager
def _progress() -> Iterator[OnProgress]:
    """Show a bar on standard error for one piece of work, once that has taken two seconds."""
    look = "working: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1.0, bar_format=look, delay=2, mininterval=0.5, miniters=0, leave=False) as bar:

        def report(share: float) -> None:
            bar.update(share - bar.n)

        yield report


def _generate(args: Namespace) -> int:
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    width, height = args.size
    request = Request(
        width,
        height,
        args.grade,
        seed,
        args.symmetry,
        args.largest,
        args.numbered,
        args.technique,
        args.difficulty,
        args.theme,
        args.family,
        args.no_giveaways,
        variants_named(args.variant),
        args.shape,
    ).with_grade()
    if reason := obstacle(request):
        raise PuzzleError(reason)
    if args.count == 1:
        with _progress() as progress:
            report = _generated(request, progress)
        show(report, as_json=args.json)
        return DONE
    requests = (replace(request, seed=later) for later in count(seed))
    reports = parallel.spread(_generated, requests, min(parallel.cores(args.jobs), args.count))
    seen = set[object]()
    with closing(reports), tqdm(total=args.count, unit="puzzle") as bar:
        while len(seen) < args.count:
            fresh = (one for one in islice(reports, MOST_REPEATS) if one.data["level"] not in seen)
            if (new := next(fresh, None)) is None:
                raise PuzzleError(f"found only {len(seen)} different boards of this kind")
            seen.add(new.data["level"])
            with tqdm.external_write_mode() if sys.stdout.isatty() else nullcontext():
                show(new, as_json=args.json)
            bar.update()
    return DONE


def _generated(request: Request, progress: OnProgress = no_progress) -> Report:
    puzzle = generate(request, progress=progress)
    difficulty = request.difficulty or difficulty_of(puzzle)
    plan = request.grade or " ".join(filter(None, (difficulty, request.theme, request.family)))
    kind = " ".join(filter(None, (plan, *request.variants, request.shape)))
    return _described(
        puzzle,
        difficulty,
        f"{kind}, seed {request.seed}",
        grade=request.grade or grade(puzzle).grade,
        theme=request.theme,
        family=request.family,
        seed=request.seed,
    )


def _daily(args: Namespace) -> int:
    day = args.date or daily.today()
    if begun := Dailies(Store(data_folder())).load(day):
        puzzle = replace(begun.puzzle, title=begun.title)
    else:
        with _progress() as progress:
            puzzle = daily.make(day, progress=progress)
    difficulty = daily.difficulty_of(day)
    show(_described(puzzle, difficulty, f"{day}, {difficulty}", date=str(day)), as_json=args.json)
    return DONE


def _number(document: Document, args: Namespace) -> Report:
    limits = Limits(args.no_giveaways, args.numbers, args.keep_opening)
    with _progress() as progress:
        puzzle = number(
            document.puzzle, args.difficulty, args.seed, limits=limits, progress=progress
        )
    return _rated(puzzle, args)


def _design(args: Namespace) -> int:
    grid, answer = read_answer(args.answer)
    limits = Limits(args.no_giveaways, args.numbers)
    with _progress() as progress:
        puzzle = design(grid, answer, args.difficulty, args.seed, limits=limits, progress=progress)
    show(_rated(puzzle, args), as_json=args.json)
    return DONE


def _rated(puzzle: Puzzle, args: Namespace) -> Report:
    difficulty = args.difficulty or difficulty_of(puzzle)
    return _described(puzzle, difficulty, difficulty, seed=args.seed)


def _described(puzzle: Puzzle, difficulty: str | None, kind: str | None, **more: object) -> Report:
    """Return the report of a new puzzle, with its `kind` in words and `more` keys for JSON."""
    data = {
        "url": link_of(puzzle),
        "level": write(puzzle, "toml"),
        "title": puzzle.title,
        "difficulty": difficulty,
        "regions": len(puzzle.regions),
        "numbers": len(puzzle.quotas),
        "width": puzzle.grid.width,
        "height": puzzle.grid.height,
        **more,
    }
    words = "{}, numbers on {numbers} of {regions} regions".format(kind, **data)
    # The words are a comment there, so that what is printed can be saved as a level file.
    return Report(data, f"{words}: {data['url']}" if data["url"] else f"# {words}\n{data['level']}")
