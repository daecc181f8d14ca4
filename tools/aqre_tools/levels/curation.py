"""Curation judges generated boards, so that the best of many become levels and daily puzzles."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from aqre import formats
from aqre.content.names import GENERATOR
from aqre.engine import walkthrough
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.generator import Request, generate
from aqre.engine.generator.judge import looks
from aqre.engine.grading import Grading, grade
from aqre.engine.grid import Cells, PuzzleError
from aqre.engine.marks import BLANK
from aqre.engine.orientation import TURNS
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import FAMILY_OF
from aqre.paths import LEVELS
from aqre.saves.files import write_atomically
from aqre_tools.commands import positive
from aqre_tools.parallel import cores

CHARM = 30
"""This turns the generator's score for looks into the points that the campaign weighs."""


class Wish(NamedTuple):
    """A wish is a request that is given up if it proves slow."""

    request: Request
    patience: float
    """The generator may come this far along its progress bar, which counts steps, not seconds."""


def made(wish: Wish) -> Puzzle | None:
    """Return the puzzle for a wish, or None if it cannot be made within its patience."""

    def watch(share: float) -> None:
        if wish.patience < share < 1:
            raise PuzzleError("it takes too long")

    with suppress(PuzzleError):
        return generate(wish.request, progress=watch)
    return None


def best_first(puzzles: Iterable[Puzzle | None]) -> list[Puzzle]:
    """Return the puzzles that were made, the best looking first."""
    return sorted(filter(None, puzzles), key=looks, reverse=True)


class Candidate(NamedTuple):
    """A candidate is a generated board, with the measures by which levels are chosen."""

    request: Request
    puzzle: Puzzle
    grading: Grading
    answer: Cells
    charm: int
    effort: int
    """This is how much thought the walkthrough takes beyond the basic deductions."""
    chain: int | None
    """This is the longest what-if of the walkthrough, or None if a step of it needs a search."""
    techniques: Counter[str]
    tight: bool
    """This says whether the board has a second solution without any one of its numbers."""


def appraise(request: Request) -> Candidate:
    puzzle = generate(request)
    steps = list(walkthrough.steps(puzzle))
    marks = BLANK
    for step in steps:
        marks = marks.plus(step.marks)
    explained = marks.known == puzzle.grid.all and all(s.kind is not Kind.SEARCH for s in steps)
    return Candidate(
        request,
        puzzle,
        grade(puzzle),
        marks.shaded,
        round(CHARM * looks(puzzle)),
        sum(map(_effort, steps)),
        max(step.chain for step in steps) if explained else None,
        Counter(step.technique for step in steps),
        all(solve(thinner).status is Status.MULTIPLE for thinner in without_each_number(puzzle)),
    )


def without_each_number(puzzle: Puzzle) -> list[Puzzle]:
    regions = puzzle.regions
    return [
        replace(puzzle, regions=(*regions[:i], Region(region.cells), *regions[i + 1 :]))
        for i, region in enumerate(regions)
        if region.number is not None
    ]


def _effort(step: Deduction) -> int:
    return 0 if step.reason and FAMILY_OF[step.technique].is_plain else 1 + step.load


def distinct(candidates: Iterable[Candidate], taken: Iterable[Puzzle] = ()) -> list[Candidate]:
    """Keep each in turn, unless its answer or its regions were seen, however turned or flipped."""
    seen = {one for puzzle in taken for one in _outlines(puzzle, solve(puzzle).solutions[0].shaded)}
    kept = []
    for candidate in candidates:
        outlines = _outlines(candidate.puzzle, candidate.answer)
        if not outlines & seen:
            seen |= outlines
            kept.append(candidate)
    return kept


def _outlines(puzzle: Puzzle, answer: Cells) -> set[tuple[int, ...]]:
    """Return a key for the answer and one for the regions, the same for every turn of a square."""
    grid = puzzle.grid
    return {
        (grid.width, *min(sorted(turn.cells(grid, area) for area in areas) for turn in TURNS))
        for areas in ([answer], [region.cells for region in puzzle.regions])
    }


def shelve(candidate: Candidate, title: str, path: Path) -> None:
    puzzle = replace(candidate.puzzle, title=title, author=GENERATOR)
    text = formats.write(formats.Document(puzzle, grade=str(candidate.request.grade)), "toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)


def options(shelf: str, argv: Sequence[str] | None, out: Path | None = None) -> argparse.Namespace:
    """Read the command line of the tool that fills a shelf."""
    parser = argparse.ArgumentParser(
        prog=f"python -m aqre_tools.levels.{shelf}",
        description=f"Make the {shelf}'s levels again.",
    )
    parser.add_argument("--seed", type=int, default=1, help="default 1")
    parser.add_argument("--jobs", type=positive, default=cores(), help="default: every core")
    out = out or LEVELS / shelf
    parser.add_argument(
        "--out", type=Path, default=out, help=f"default {out.relative_to(LEVELS.parent)}"
    )
    return parser.parse_args(argv)
