"""Out of reach: every route to a cell would make four in a line or overfill a region.

All the cells of a route are shaded. So no route runs through a short stretch that would finish a
line of four, or that holds more of a region than its number leaves once the region's own lines of
four are served. A cell that cannot be reached without such a stretch could never join the other
shading, so it is white.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.maze import Maze
from aqre.engine.techniques.support.position import Position

NAME = "out-of-reach"


def find(position: Position) -> Iterator[Deduction]:
    return Maze(NAME, position).pockets()
