"""A deduction as data: what it concludes and what it rests on."""

from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells
from aqre.engine.marks import Colour, Marks
from aqre.engine.rules import Conflict, Rule


class Kind(StrEnum):
    DIRECT = "direct"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"


class Ghost(NamedTuple):
    """A mark that is only supposed, or that follows from one."""

    cell: Cell
    colour: Colour

    @property
    def marks(self) -> Marks:
        bit = 1 << self.cell
        return Marks(bit, 0) if self.colour is Colour.SHADED else Marks(0, bit)

    @property
    def opposite(self) -> "Ghost":
        return Ghost(self.cell, self.colour.other)


class Note(NamedTuple):
    """A few cells in a row, or round a corner, of which at least one is white.

    A player might pencil it in, since no route of shading can run through them all.
    """

    cells: Cells
    rule: Rule
    """The rule that would break if all of them were shaded."""


class Branch(NamedTuple):
    """An assumed mark, the marks it forces in order, and the rule it ends by breaking, if any.

    Ghosts are numbered from 1, straight through all the branches of a deduction. Two branches
    may mark the same cell, so they are best shown one at a time.
    """

    ghosts: tuple[Ghost, ...]
    broken: Conflict | None = None
    reasons: tuple["Deduction", ...] = ()
    """The direct deduction behind each ghost but the first."""
    ending: "Deduction | None" = None
    """The direct argument that the rule is broken."""
    after: int | None = None
    """The place of the earlier branch that this one carries on from, as one of its two cases."""


class Deduction(NamedTuple):
    technique: str
    marks: Marks
    """The conclusion."""
    kind: Kind = Kind.DIRECT
    cells: Cells = 0
    """The marked cells that it rests on."""
    regions: tuple[int, ...] = ()
    """The regions whose numbers it uses, as places in `Puzzle.regions`."""
    lines: tuple[Cells, ...] = ()
    """The lines of four that it uses."""
    cases: tuple[Marks, ...] = ()
    """The few fillings that it compares."""
    struck_by: tuple[Rule, ...] = ()
    """The rules that every other filling breaks."""
    branches: tuple[Branch, ...] = ()
    area: Cells = 0
    """Where to look. It holds the conclusion without singling it out."""
    colour: Colour | None = None
    """The colour that it counts, if it counts one."""
    broken: Conflict | None = None
    """Set instead of a conclusion when the argument shows that the marks cannot be finished."""
    notes: tuple[Note, ...] = ()
    """What it first notes down, each from one rule, and then argues from."""
    struck: tuple["Deduction", ...] = ()
    """Fillings that it strikes out one by one: each has that one case, and the rule it breaks."""

    @property
    def chain(self) -> int:
        """How many ghost marks it shows, all branches together."""
        return sum(len(branch.ghosts) for branch in self.branches)
