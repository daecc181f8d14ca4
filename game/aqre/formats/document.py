"""A document is what a file or a link holds: a puzzle, and what its pack says about it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVarTuple

from aqre.engine.grid import PuzzleError, refusal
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
"""A level or a pack may say more about a puzzle under these keys."""

_Arguments = TypeVarTuple("_Arguments")


class PackOptions(NamedTuple):
    """These options say how a pack is played. The defaults hold outside any pack."""

    hints: int | None = None
    """An attempt may take so many hints, or with None any number. With 0 there is no other help."""
    in_order: bool = False
    """With this, a puzzle is locked until the one before it is finished."""
    resumes: bool = True
    """With this, an unfinished attempt is kept."""
    orchids: bool = False
    """With this, the puzzles are numbered levels, each with an orchid in the garden."""


class Chapter(NamedTuple):
    """A chapter is a run of a pack's puzzles under one title."""

    title: str
    teaches: str | None = None
    """This is the id of the technique or family that the chapter is about."""


class Slot(NamedTuple):
    """A slot is what a pack says about one of its puzzles."""

    id: str
    """The id names the puzzle in its pack and in saved progress, as a level file's stem does."""
    title: str = ""
    """This is shown in place of the puzzle's own title."""
    difficulty: str | None = None
    teaches: str | None = None
    """This is the id of the technique or family that the puzzle is there to bring in."""
    also_needs: tuple[str, ...] = ()
    """The puzzle is also the first of its pack to need these techniques."""
    tip: str = ""
    """A tip is a sentence or two to show beside the board."""
    fingerprint: str = ""
    """With its fingerprint, a puzzle's results can be found without reading it."""
    chapter: Chapter | None = None
    author: str = ""
    text: str = ""
    """A shared pack holds the puzzle itself here: a link, or the lines of a level file."""
    variants: tuple[Variant, ...] = ()
    """The puzzle has these extra rules, which its text does not state."""
    notes: tuple[tuple[str, str], ...] = ()
    points: int = 0


class Contents(NamedTuple):
    """The contents are all that a pack file says."""

    title: str
    slots: tuple[Slot, ...] = ()
    options: PackOptions = PackOptions()
    author: str = ""
    about: str = ""
    """These are the setter's instructions, which may have several lines."""


@dataclass(frozen=True)
class Document:
    """A document is a puzzle with all that its file, link or picture says about it."""

    puzzle: Puzzle
    marks: Marks = BLANK
    grade: str | None = None
    """A level file states this grade. Reading does not prove it."""
    notes: Mapping[str, object] = field(default_factory=dict, compare=False)
    """The file's other keys, such as `source` and `licence`, are kept to be written back."""
    pack: Contents | None = field(default=None, compare=False)
    """The puzzle came in this pack file, if in any."""
    slot: Slot | None = field(default=None, compare=False)
    """That pack says this about the puzzle."""
    seen: "Sighting | None" = field(default=None, compare=False)
    """This tells of the picture that the puzzle was read from, if any."""

    missing: int = field(default=0, compare=False)
    """The puzzle's link numbered some regions, and then stopped short of this many."""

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
        """Return the rules that the setter gave in words. Nothing checks what they add."""
        return plain_lines(str(self.notes.get("rules", "")))


class NoPuzzle(PuzzleError):
    """The text is in none of the formats, as opposed to holding a damaged puzzle."""


class UnstatedVariant(PuzzleError):
    """The puzzle is marked as a variant, with no word of which. Only a person can say."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document

    def __str__(self) -> str:
        return say("this puzzle is marked as a variant (v:), whose rules are not stated in it")


Outcome: TypeAlias = Document | PuzzleError
"""An outcome is one puzzle of a text, or the reason why it cannot be read."""


def outcome(reader: Callable[[*_Arguments], Outcome], *args: *_Arguments) -> Outcome:
    """Run a reader, so that one bad puzzle does not stop those after it."""
    try:
        return reader(*args)
    except PuzzleError as error:
        return PuzzleError(str(error))  # A fresh one keeps no frames, and so no input, alive.


def credited(puzzle: Puzzle, title: str, author: str = "") -> Puzzle:
    """Return a puzzle with this title and author, each made one clean line."""
    return replace(puzzle, title=plain(title), author=plain(author))


def unless_marked(document: Document, mark: str | None) -> Outcome:
    """Return a document, or `UnstatedVariant` if it has a `v:` mark.

    `mark` is what follows `v:`. pzprjs also puts a bare one on its own variant, borders.
    """
    if mark is None or (not mark and document.puzzle.variants):
        return document
    return UnstatedVariant(document)


def with_variants(found: Outcome, names: Iterable[str]) -> Outcome:
    """Return a puzzle with these extra rules too. They also settle what a `v:` meant."""
    names = list(names)
    document = found.document if isinstance(found, UnstatedVariant) else found
    if not names or isinstance(document, PuzzleError):
        return found
    puzzle = document.puzzle
    return outcome(
        lambda: replace(document, puzzle=puzzle.with_variants([*puzzle.variants, *names]))
    )


def require_room(puzzle: Puzzle, name: str, *holds: Variant) -> None:
    """Raise `PuzzleError` unless a format can hold a puzzle. It `holds` these variants, and no
    hole."""
    lost = [
        say("the variant {name}", name=term(one)) for one in puzzle.variants if one not in holds
    ]
    if puzzle.grid.holes:
        lost.append(say("holes"))
    if lost:
        what = reduce(lambda one, other: say("{one} or {other}", one=one, other=other), lost)
        raise refusal(
            "{name} cannot hold {what}: write a level file or a Penpa+ link instead",
            name=name,
            what=what,
        )
