"""What a file or a link holds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ParamSpec, TypeAlias

from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.formats.text import plain

_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Document:
    puzzle: Puzzle
    marks: Marks = BLANK
    grade: str | None = None
    """The grade that a level file states. Reading does not prove it."""


class NoPuzzle(PuzzleError):
    """A text that is in none of the formats, as opposed to a damaged puzzle."""


Outcome: TypeAlias = Document | PuzzleError
"""One puzzle of a text, or why it cannot be read."""


def outcome(
    reader: Callable[_Arguments, Document], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Outcome:
    """Run a reader, so that one bad puzzle does not stop those after it."""
    try:
        return reader(*args, **kwargs)
    except PuzzleError as error:
        return PuzzleError(str(error))  # A fresh one keeps no frames, and so no input, alive.


def credited(puzzle: Puzzle, title: str, author: str = "") -> Puzzle:
    return replace(puzzle, title=plain(title), author=plain(author))
