"""Barrier: shading cannot pass between two neighbours that cannot both be shaded.

Two neighbouring cells are not both shaded if their region has only one shaded cell left, or if
together they would finish a line of four. No route steps from one to the other, so the edge
between them is as good as a wall. With such barriers, a cell that no route reaches is white, and
a cell on every route between two lots of shading, placed or owed, is shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.maze import Maze
from aqre.engine.techniques.support.position import Position

NAME = "barrier"


def find(position: Position) -> Iterator[Deduction]:
    maze = Maze(NAME, position, pairs_only=True)
    yield from maze.pockets()
    yield from maze.bridges()
