"""What a file or a link holds: a puzzle, and what its pack says about it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeAlias

from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.terms import term
from aqre.engine.variants import ALSO_CALLED
from aqre.formats.text import plain, plain_lines
from aqre.language import say, say_n

if TYPE_CHECKING:
    from aqre.pictures.sighting import Sighting

NOTES = ("rules", "source", "licence", "license", "notes", "comment", "date", "url")
"""The keys under which a level or a pack may say more about a puzzle."""

_Arguments = ParamSpec("_Arguments")


class PackOptions(NamedTuple):
    """How a pack is played. The defaults are how a puzzle outside any pack is played."""

    hints: int | None = None
    """How many hints an attempt may take, or None for no limit. With 0 there is no other help."""
    in_order: bool = False
    """Whether a puzzle is locked until the one before it is finished."""
    resumes: bool = True
    """Whether an unfinished attempt is kept."""
    orchids: bool = False
    """Whether its puzzles are numbered levels, each with an orchid in the garden."""


class Chapter(NamedTuple):
    title: str
    teaches: str | None = None
    """The id of the technique that it is about."""


class Slot(NamedTuple):
    """What a pack says about one of its puzzles."""

    id: str
    """Names the puzzle within its pack, in saved progress too: a level file's stem, say."""
    title: str = ""
    """Shown in place of the puzzle's own title."""
    difficulty: str | None = None
    teaches: str | None = None
    """The id of the technique that the puzzle is there to bring in."""
    also_needs: tuple[str, ...] = ()
    """Other techniques that its solve is the first of the pack to use."""
    tip: str = ""
    """A sentence or two to show beside the board."""
    fingerprint: str = ""
    """The puzzle's, so that its results can be found without reading it."""
    chapter: Chapter | None = None
    author: str = ""
    text: str = ""
    """The puzzle itself, in a pack that is shared: a link, or the lines of a level file."""
    variants: tuple[Variant, ...] = ()
    """Extra rules that its text does not state."""
    notes: tuple[tuple[str, str], ...] = ()
    points: int = 0


class Contents(NamedTuple):
    title: str
    slots: tuple[Slot, ...] = ()
    options: PackOptions = PackOptions()
    author: str = ""
    about: str = ""
    """The setter's instructions, which may have several lines."""


@dataclass(frozen=True)
class Document:
    puzzle: Puzzle
    marks: Marks = BLANK
    grade: str | None = None
    """The grade that a level file states. Reading does not prove it."""
    notes: Mapping[str, object] = field(default_factory=dict, compare=False)
    """What else the file says, such as `source` and `licence`, to be written back with it."""
    pack: Contents | None = field(default=None, compare=False)
    """The pack file that it came in, if any."""
    slot: Slot | None = field(default=None, compare=False)
    """What that pack says about it."""
    seen: "Sighting | None" = field(default=None, compare=False)
    """The picture that it was read from, if any."""

    missing: int = field(default=0, compare=False)
    """Its link numbered some regions, and then stopped short of this many."""

    @property
    def warning(self) -> str:
        if not self.missing:
            return ""
        return say_n(
            "The link looks cut off: it says nothing of its last region.",
            "The link looks cut off: it says nothing of its last {n} regions.",
            self.missing,
        )

    @property
    def hinted_variants(self) -> list[Variant]:
        """Return the extra rules that it lacks, but that its title or its rules name."""
        words = re.findall(r"\w+", f"{self.puzzle.title} {self.rules}".lower())
        named = {ALSO_CALLED.get(word, word) for word in words}
        return [one for one in Variant if one in named and one not in self.puzzle.variants]

    @property
    def rules(self) -> str:
        """Rules that the setter gave in words. Nothing checks whether they add to Aqre's."""
        return plain_lines(str(self.notes.get("rules", "")))


class NoPuzzle(PuzzleError):
    """A text that is in none of the formats, as opposed to a damaged puzzle."""


class UnstatedVariant(PuzzleError):
    """A puzzle that is marked as a variant, with no word of which. Only a person can say."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document

    def __str__(self) -> str:
        return say("this puzzle is marked as a variant (v:), whose rules are not stated in it")


Outcome: TypeAlias = Document | PuzzleError
"""One puzzle of a text, or why it cannot be read."""


def outcome(
    reader: Callable[_Arguments, Document], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Outcome:
    """Run a reader, so that one bad puzzle does not stop those after it."""
    try:
        return reader(*args, **kwargs)
    except UnstatedVariant as unstated:
        return UnstatedVariant(unstated.document)
    except PuzzleError as error:
        return PuzzleError(str(error))  # A fresh one keeps no frames, and so no input, alive.


def credited(puzzle: Puzzle, title: str, author: str = "") -> Puzzle:
    return replace(puzzle, title=plain(title), author=plain(author))


def unless_marked(document: Document, mark: str | None) -> Document:
    """`mark` is what follows `v:`. pzprjs also puts a bare one on its own variant, borders."""
    if mark is None or (not mark and document.puzzle.variants):
        return document
    raise UnstatedVariant(document)


def with_variants(found: Outcome, names: Iterable[str]) -> Outcome:
    """A puzzle with these extra rules too, which also says what a `v:` meant."""
    if not (names := list(names)):
        return found
    if not isinstance(found := getattr(found, "document", found), Document):
        return found
    try:
        return replace(found, puzzle=found.puzzle.with_variants([*found.puzzle.variants, *names]))
    except PuzzleError as error:
        return PuzzleError(str(error))


def require_room(puzzle: Puzzle, name: str, *holds: Variant) -> None:
    """Raises `PuzzleError` unless a format, which `holds` these variants and no hole, has room."""
    lost = [
        say("the variant {name}", name=term(one)) for one in puzzle.variants if one not in holds
    ]
    if lost := lost + [say("holes")] * bool(puzzle.grid.holes):
        what = reduce(lambda one, other: say("{one} or {other}", one=one, other=other), lost)
        raise PuzzleError(
            say(
                "{name} cannot hold {what}: write a level file or a Penpa+ link instead",
                name=name,
                what=what,
            )
        )
