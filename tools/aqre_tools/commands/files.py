"""The commands `convert`, `print` and `levels` give puzzles out again in another form."""

import io
import sys
from argparse import BooleanOptionalAction, Namespace
from pathlib import Path
from typing import get_args

from aqre import formats, sharing
from aqre.content import catalog
from aqre.content.packs import has_moved
from aqre.engine.grid import PuzzleError
from aqre.engine.techniques.table import family_named
from aqre.formats import Document
from aqre.language import say_n
from aqre.paths import data_folder
from aqre.saves.progress import Progress
from aqre.saves.store import Store
from aqre_tools.commands import (
    DONE,
    Commands,
    Report,
    add_command,
    add_language_option,
    add_variant_option,
    fail,
    positive,
    remark,
    show,
)
from aqre_tools.commands.source import (
    PUZZLE_HELP,
    add_puzzle_command,
    given_marks,
    load_all,
    warn,
)


def register(commands: Commands) -> None:
    convert = add_puzzle_command(
        commands, "convert", "write a puzzle in another format", _convert, headings=False
    )
    convert.add_argument(
        "--to", required=True, type=str.lower, choices=(*get_args(formats.Format), "link")
    )

    paper = add_command(commands, "print", "put puzzles on paper, or in a picture")
    add = paper.add_argument
    add("puzzles", nargs="+", metavar="PUZZLE", help=PUZZLE_HELP)
    add("-o", "--output", required=True, type=Path, metavar="FILE", help="a .pdf, .svg or .png")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    add("--per-page", type=positive, metavar="N", help="puzzles a page (default: as many as suit)")
    add("--answers", action="store_true", help="add the solutions at the end")
    add(
        "--answers-file", type=Path, metavar="FILE", help="put the solutions in a file of their own"
    )
    add(
        "--title",
        metavar="TEXT",
        help="make a booklet, with a cover and the rules (default: a pack's)",
    )
    add("--difficulty", action="store_true", help="print our rating where the setter states none")
    add(
        "--links",
        action=BooleanOptionalAction,
        help="put a link under each board of a booklet (default: unless its pack has no help)",
    )
    add("--steps", action="store_true", help="add an illustrated solution of each puzzle")
    add(
        "--marks",
        metavar="ROWS",
        help="show a position: rows joined by /, or `saved` for the file's",
    )
    add_variant_option(paper)
    add_language_option(paper)
    paper.set_defaults(run=_print)

    add_command(commands, "levels", "list the shipped levels").set_defaults(run=_levels)


def _convert(document: Document, args: Namespace) -> Report:
    # A level file is UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    text, warnings = sharing.text_of(sharing.Order([document], args.to))
    _warn_of(warnings)
    is_line = args.to in ("url", "penpa", "link")
    return Report({"format": args.to, "text": text.rstrip() if is_line else text}, text.rstrip())


def _warn_of(warnings: list[str]) -> None:
    for warning in warnings:
        remark("warning", warning)


def _print(args: Namespace) -> int:
    documents, status = [], DONE
    for subject, document in load_all(args):
        if isinstance(document, PuzzleError):
            status = fail(str(document), as_json=args.json, subject=subject)
        else:
            documents.append(document)
            warn(document, subject)
    if not documents:
        return status
    title, pack = args.title, documents[0].pack
    if title is None and pack and len(args.puzzles) == 1:
        title = pack.title or "Aqre"
    order = sharing.Order(
        documents,
        sharing.print_kind(args.output),
        title or "",
        answers=args.answers or bool(args.answers_file),
        steps=args.steps,
        is_apart=bool(args.answers_file),
        links=args.links,
        positions=[given_marks(document, args.marks) for document in documents if args.marks],
        paper=args.paper,
        per_page=args.per_page,
        rated=args.difficulty,
    )
    _, warnings = sharing.write(order, args.output, args.answers_file)
    _warn_of(warnings)
    wrote = say_n(
        "Wrote {n} puzzle to {path}",
        "Wrote {n} puzzles to {path}",
        len(documents),
        path=args.output,
    )
    data = {"file": str(args.output), "puzzles": len(documents), "warnings": warnings}
    show(Report(data, wrote), as_json=args.json)
    return status


def _levels(args: Namespace) -> int:
    progress, course = Progress(Store(data_folder())), catalog.pack(catalog.COURSE)
    entries = [entry for pack in catalog.packs() for entry in pack.entries()]
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        puzzle, grid, slot = entry.puzzle, entry.puzzle.grid, entry.slot
        unlocked, solved = progress.unlocked(entry), progress.best(puzzle) is not None
        data = {
            "name": entry.name,
            "title": puzzle.title,
            "url": formats.link_of(puzzle),
            "width": grid.width,
            "height": grid.height,
            "grade": entry.grade,
            "difficulty": entry.difficulty,
            "chapter": slot.chapter.title if slot.chapter and not has_moved(slot) else None,
            "teaches": slot.teaches,
            "family": family_named(slot.teaches) if entry.pack is course else None,
            "unlocked": unlocked,
            "solved": solved,
        }
        size = f"{grid.width}×{grid.height}"
        state = "solved" if solved else "open" if unlocked else "locked"
        line = f"{entry.name:{width}}  {size:5}  {entry.grade or '':6}  {state:6}  {puzzle.title}"
        show(Report(data, line.rstrip()), as_json=args.json)
    return DONE
