"""What a held button does to the cells that it passes, and when it is let go."""

from collections.abc import Callable
from dataclasses import dataclass

from aqre.engine.grid import Cells
from aqre.session.attempt import Snapshot
from aqre.ui.input.actions import Action


@dataclass
class Stroke:
    """All of it is one move."""

    paint: Callable[[Cells, bool], bool] | None = None
    """Takes some cells and whether to extend the last move, and says if anything changed."""
    clicked: Callable[[], None] | None = None
    """Called if it ends where it began. With this, nothing is painted until it moves."""
    dropped: Callable[[], None] | None = None
    """Called if it ends after moving."""
    held: Action | int = 0
    """The key's or pad's action, or the mouse button."""
    at: tuple[int, int] = (0, 0)
    """The last point that it has painted up to."""
    moved: bool = False
    made: Snapshot | None = None
    """The board as it last left it."""
