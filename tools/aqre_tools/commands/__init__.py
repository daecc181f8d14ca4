"""These are the subcommands of `aqre`. They share their statuses, and how a result is shown.

Each module with commands has `register(commands)`. This one is loaded before the game opens, so it
imports nothing slow.
"""

import argparse
import json
import sys
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from aqre import language

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
DONE, FAULT, BAD_INPUT = 0, 1, 2


class Report(NamedTuple):
    """A report is one result, as data for a program and as text for a person."""

    data: Mapping[str, object]
    text: str
    status: int = DONE


def add_command(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    return parser


def show(report: Report, *, as_json: bool) -> None:
    print(json.dumps(report.data) if as_json else report.text, flush=True)


def remark(*parts: str) -> None:
    """Write a line on standard error, from those of its parts that are not empty."""
    print(": ".join(filter(None, ("aqre", *parts))), file=sys.stderr)


def fail(message: str, *, as_json: bool, subject: str = "") -> int:
    """Report bad input, and give the exit status for it."""
    remark(subject, message)
    if as_json:
        show(Report({"error": message}, message), as_json=True)
    return BAD_INPUT


def positive(text: str) -> int:
    """Read the value of an option that counts something."""
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from 1")
    return int(text)


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="default: one for each core")


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=language.available(), default="en", help="of the text (default: en)"
    )


def add_variant_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        action="extend",
        type=lambda names: names.replace(",", " ").split(),
        default=[],
        metavar="V",
        help="add a rule: borders, symmetry, paint or balance; it may be given again",
    )
