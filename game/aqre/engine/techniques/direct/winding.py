"""Winding route: every route that keeps the rules passes through one cell.

Two lots of shading, placed or owed, must be joined by a route whose cells are all shaded. That
route runs through no stretch that would finish a line of four or overfill a region. If all the
routes that are left share a cell, the true one has it too, so it is shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.maze import Maze
from aqre.engine.techniques.support.position import Position

NAME = "winding"


def find(position: Position) -> Iterator[Deduction]:
    return Maze(NAME, position).bridges()
