"""A technique looks at a position, and gives back findings."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Note, Reason
from aqre.engine.grid import Cells, Grid, singly
from aqre.engine.marks import Colour, Marks
from aqre.engine.paths import Paths
from aqre.engine.rules import ANYWHERE, Constraints


class Position(NamedTuple):
    constraints: Constraints
    shaded: Cells
    white: Cells
    notes: tuple[Note, ...] = ()
    """Earlier steps have made these notes."""
    changed: Cells = ANYWHERE
    """A technique may skip what these cells cannot have affected."""
    real: Cells = ANYWHERE
    """These marks are no ghosts. An argument cites them where it has the choice."""
    may_owe: bool = True
    """Without this, only a shaded cell shows that there is shading in a place."""

    @property
    def grid(self) -> Grid:
        return self.constraints.grid

    @property
    def paths(self) -> Paths:
        """Return the steps between neighbours of which neither is white."""
        return Paths.among(self.constraints.grid, self.white)

    @property
    def marks(self) -> Marks:
        return Marks(self.shaded, self.white)

    @property
    def open(self) -> Cells:
        return self.constraints.grid.all & ~(self.shaded | self.white)

    def left(self, cells: Cells, number: int, colour: Colour = Colour.SHADED) -> int:
        """Return how many more cells of a colour are wanted among some that have this number."""
        if colour is Colour.SHADED:
            return number - (cells & self.shaded).bit_count()
        return (cells & ~self.white).bit_count() - number

    def cite(self, shaded: Cells = 0, white: Cells = 0) -> Marks:
        """Return the shaded cells among the first set, and the white ones among the second."""
        return Marks(self.shaded & shaded, self.white & white)

    def ghosts_in(self, cited: Marks) -> int:
        return (cited.known & ~self.real).bit_count()

    def ghosts_first(self, cells: Cells) -> list[Cells]:
        """Return some marked cells one by one, in the order that an argument would drop them."""
        return [*singly(cells & ~self.real), *singly(cells & self.real)]


Finding: TypeAlias = tuple[Cells, Cells, Callable[[], Reason]]
"""A finding is cells to shade, cells to whiten, and a way to ask why.

With no cells, it says that a rule is broken. Most findings are never shown, so the reason is built
only when it is asked for.
"""
Findings: TypeAlias = Iterator[Finding]
Finder: TypeAlias = Callable[[Position], Findings]
