"""What the commands share: their arguments, and one result for each puzzle."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from aqre_tools.commands import Commands

if TYPE_CHECKING:
    from aqre.engine.marks import Marks
    from aqre.formats import Document

DONE, FAULT, BAD_INPUT = 0, 1, 2
PUZZLE_HELP = "a level's name (campaign/07), a file, a folder, a link, or - for standard input"


class Report(NamedTuple):
    """One result, for a program and for a person."""

    data: Mapping[str, object]
    text: str
    status: int = DONE


def add_command(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    return parser


def add_puzzle_command(
    commands: Commands,
    name: str,
    summary: str,
    answer: Callable[[Document, argparse.Namespace], Report],
    *,
    headings: bool = True,
) -> argparse.ArgumentParser:
    """A command that gives `answer` for each puzzle of its arguments."""
    parser = add_command(commands, name, summary)
    parser.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=PUZZLE_HELP)
    parser.set_defaults(run=lambda args: _answer_each(args, answer, headings))
    return parser


def _answer_each(
    args: argparse.Namespace,
    answer: Callable[[Document, argparse.Namespace], Report],
    headings: bool,
) -> int:
    from aqre import formats
    from aqre.engine.grid import PuzzleError
    from aqre_tools.commands.source import load

    found, status = [document for source in args.puzzles for document in load(source)], DONE
    for number, document in enumerate(found, start=1):
        name = f"puzzle {number}" if len(found) > 1 else ""
        is_headed = name and headings and not args.json
        try:
            if isinstance(document, PuzzleError):
                raise document
            if is_headed:
                print(f"{name.capitalize()}  {document.puzzle.title}".rstrip())
            warn_of_rules(document, name)
            data, text, worst = answer(document, args)
        except PuzzleError as error:
            status = fail(str(error), as_json=args.json, subject=name)
            continue
        known_as = {"url": formats.write(document, "url"), "title": document.puzzle.title}
        known_as |= {"rules": document.rules} if document.rules else {}
        show(Report({**known_as, **data}, text + "\n" * bool(is_headed)), as_json=args.json)
        status = max(status, worst)
    return status


def warn_of_rules(document: Document, subject: str) -> None:
    """Rules in words may change the puzzle, and no program can tell whether they do."""
    if document.rules:
        words = (
            f"it is read as plain Aqre, but its setter wrote: {' '.join(document.rules.split())}"
        )
        print(": ".join(filter(None, ("aqre", subject, words))), file=sys.stderr)


def given_marks(document: Document, rows: str | None) -> Marks:
    """The marks of `--marks`, or else those that were saved with the puzzle."""
    from aqre.engine.marks import Marks

    if rows is None or rows == "saved":
        return document.marks
    return Marks.from_rows(document.puzzle.grid, rows.replace("/", " ").split())


def show(report: Report, *, as_json: bool) -> None:
    import json

    print(json.dumps(report.data) if as_json else report.text, flush=True)


def fail(message: str, *, as_json: bool, subject: str = "") -> int:
    """Report bad input, and give the exit status for it."""
    print(": ".join(filter(None, ("aqre", subject, message))), file=sys.stderr)
    if as_json:
        show(Report({"error": message}, message), as_json=True)
    return BAD_INPUT


def positive(text: str) -> int:
    """The type of an option that counts something."""
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from 1")
    return int(text)
