"""What a file or a link holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ParamSpec, TypeAlias

from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.formats.text import plain

if TYPE_CHECKING:
    from aqre.formats.pack import Contents

_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Document:
    puzzle: Puzzle
    marks: Marks = BLANK
    grade: str | None = None
    """The grade that a level file states. Reading does not prove it."""
    notes: Mapping[str, object] = field(default_factory=dict, compare=False)
    """What else the file says, such as `source` and `licence`, to be written back with it."""
    pack: "Contents | None" = field(default=None, compare=False)
    """The pack file that it came in, if any."""

    @property
    def rules(self) -> str:
        """Rules that the setter gave in words. Nothing checks whether they add to Aqre's."""
        lines = str(self.notes.get("rules", "")).splitlines()
        return "\n".join(filter(None, map(plain, lines)))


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
