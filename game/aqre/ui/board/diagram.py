"""What an explanation draws over a board, as one value."""

from typing import NamedTuple

from aqre.engine.deduction import Ghost, Note
from aqre.engine.grid import Cell, Cells


class Route(NamedTuple):
    """A way for shading to join up, through a region that cannot pay for it."""

    cells: tuple[Cell, ...] = ()
    """From one end to the other, each beside the last."""
    paid: Cells = 0
    """The cells on it that the region's number still allows."""
    unpaid: Cells = 0
    """Those that would take the region past its number."""


class Diagram(NamedTuple):
    spotlight: Cells = 0
    """The cells that matter. If there are any, all others are dimmed."""
    outlines: tuple[Cells, ...] = ()
    """Regions."""
    lines: tuple[Cells, ...] = ()
    """Lines of four."""
    wall: Cells = 0
    """White cells that part the board, with a line drawn through them."""
    gap: Cells = 0
    """The way through the wall, if it has one."""
    route: Route = Route()
    notes: tuple[Note, ...] = ()
    """Cells that cannot all be shaded."""
    ghosts: tuple[tuple[int, Ghost], ...] = ()
    """The supposed marks so far, with their numbers."""
    ringed: Cells = 0
    """The cells that the words are about."""
    arrived: float = 1.0
    """How far the drawing has come, from 0 as it appears to 1 at rest."""


NO_DIAGRAM = Diagram()
