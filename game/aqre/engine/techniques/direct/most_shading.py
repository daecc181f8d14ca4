"""Most shading: lines of four that use up a region's white cells.

A region's number also fixes how many of its cells are white. A line of four with no white cell
needs one, so as many separate lines as the region has white cells left take them all, and its
other cells are shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.support.line_counts import count_lines
from aqre.engine.techniques.support.position import Position

NAME = "most-shading"


def find(position: Position) -> Iterator[Deduction]:
    for patch in position.touched(position.survey.singles):
        yield from count_lines(NAME, position, patch, Colour.WHITE)
