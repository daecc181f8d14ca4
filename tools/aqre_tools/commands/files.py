"""`convert`, `print` and `levels`: puzzles in, and out again in another form."""

from __future__ import annotations

import io
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from aqre_tools.commands import Commands
from aqre_tools.commands.report import (
    DONE,
    PUZZLE_HELP,
    Report,
    add_command,
    add_puzzle_command,
    fail,
    positive,
    show,
)

if TYPE_CHECKING:
    from aqre.formats import Document


def register(commands: Commands) -> None:
    convert = add_puzzle_command(
        commands, "convert", "write a puzzle in another format", _convert, headings=False
    )
    convert.add_argument(
        "--to", required=True, type=str.lower, choices=("url", "toml", "pzprv3", "grid")
    )

    paper = add_command(commands, "print", "put puzzles on paper, or in a picture")
    paper.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=PUZZLE_HELP)
    paper.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="a .pdf, .svg or .png"
    )
    paper.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    paper.add_argument(
        "--per-page", type=positive, metavar="N", help="puzzles a page (default: as many as suit)"
    )
    paper.add_argument("--answers", action="store_true", help="add the solutions at the end")
    paper.set_defaults(run=_print)

    add_command(commands, "levels", "list the shipped levels").set_defaults(run=_levels)


def _convert(document: Document, args: Namespace) -> Report:
    from aqre import formats

    # A level file is UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    text = formats.write(document, args.to)
    return Report({"format": args.to, "text": text}, text.removesuffix("\n"))


def _print(args: Namespace) -> int:
    from aqre.engine.grid import PuzzleError
    from aqre_tools import printing
    from aqre_tools.commands.source import load

    puzzles, status = [], DONE
    found = [document for source in args.puzzles for document in load(source)]
    for number, document in enumerate(found, start=1):
        if isinstance(document, PuzzleError):
            subject = f"puzzle {number}" if len(found) > 1 else ""
            status = fail(str(document), as_json=args.json, subject=subject)
        else:
            puzzles.append(document.puzzle)
    if puzzles:
        printing.export(
            puzzles, args.output, paper=args.paper, per_page=args.per_page, answers=args.answers
        )
        count = "1 puzzle" if len(puzzles) == 1 else f"{len(puzzles)} puzzles"
        data = {"file": str(args.output), "puzzles": len(puzzles)}
        show(Report(data, f"Wrote {count} to {args.output}"), as_json=args.json)
    return status


def _levels(args: Namespace) -> int:
    from aqre import formats
    from aqre.content import catalog
    from aqre.saves.progress import Progress

    progress = Progress()
    entries = [entry for pack in catalog.packs() for entry in pack.entries()]
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        puzzle, grid = entry.puzzle, entry.puzzle.grid
        unlocked, solved = progress.unlocked(entry), progress.best(puzzle) is not None
        data = {
            "name": entry.name,
            "title": puzzle.title,
            "url": formats.write(puzzle, "url"),
            "width": grid.width,
            "height": grid.height,
            "grade": entry.grade,
            "difficulty": entry.difficulty,
            "chapter": entry.slot.chapter and entry.slot.chapter.title,
            "teaches": entry.slot.teaches,
            "unlocked": unlocked,
            "solved": solved,
        }
        size = f"{grid.width}×{grid.height}"
        state = "solved" if solved else "open" if unlocked else "locked"
        line = f"{entry.name:{width}}  {size:5}  {entry.grade or '':6}  {state:6}  {puzzle.title}"
        show(Report(data, line.rstrip()), as_json=args.json)
    return DONE
