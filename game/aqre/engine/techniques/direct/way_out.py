"""One way out: a shaded group with a single unknown neighbour, and more shading elsewhere.

The group must join that other shading, and it can only grow through a neighbour that is not
white. This is the bridge that is easiest to see.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Marks
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import shaded_anchor

NAME = "way-out"


def find(position: Position) -> Iterator[Deduction]:
    grid = position.survey.grid
    for group in grid.groups(position.marks.shaded):
        rim = grid.rim(group)
        exits = rim & position.unknown
        if exits.bit_count() == 1 and (other := shaded_anchor(position, ~group)):
            cited = group | rim & ~exits | other.cells
            yield Deduction(NAME, Marks(exits, 0), cells=cited, area=group | rim)
