"""Bridge: a cell on every route between two shaded cells.

The two must join through cells that are not white. Were this cell white, no route would be left.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import passages, shaded_anchor

NAME = "bridge"


def find(position: Position) -> Iterator[Deduction]:
    return passages(NAME, position, shaded_anchor)
