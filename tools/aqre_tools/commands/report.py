"""What the commands share: their arguments, and one result for each puzzle."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from aqre_tools.commands import Commands

if TYPE_CHECKING:
    from aqre.formats import Document

DONE, FAULT, BAD_INPUT = 0, 1, 2
PUZZLE_HELP = "a level's name (campaign/07), a file, a puzz.link link, or - for standard input"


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
    """A command that gives `answer` for each puzzle of its argument."""
    parser = add_command(commands, name, summary)
    parser.add_argument("puzzle", metavar="PUZZLE", help=PUZZLE_HELP)
    parser.set_defaults(run=lambda args: _answer_each(args, answer, headings))
    return parser


def _answer_each(
    args: argparse.Namespace,
    answer: Callable[[Document, argparse.Namespace], Report],
    headings: bool,
) -> int:
    from aqre.engine.grid import PuzzleError
    from aqre_tools.commands.source import load

    found, status = load(args.puzzle), DONE
    for number, document in enumerate(found, start=1):
        name = f"puzzle {number}" if len(found) > 1 else ""
        try:
            if isinstance(document, PuzzleError):
                raise document
            report = answer(document, args)
        except PuzzleError as error:
            status = fail(str(error), as_json=args.json, subject=name)
            continue
        if name and headings:
            heading = f"{name.capitalize()}  {document.puzzle.title}".rstrip()
            report = report._replace(text=f"{heading}\n{report.text}\n")
        show(report, as_json=args.json)
        status = max(status, report.status)
    return status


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
