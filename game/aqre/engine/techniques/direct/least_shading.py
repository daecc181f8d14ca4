"""Least shading: lines of four that use up a region's number.

A line of four with no shaded cell needs one. If its unknown cells all lie in one region, that
region pays for it, and lines that share no unknown cell are paid for separately. When there are
as many such lines as the region has shaded cells left, none is left for its other cells.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.support.line_counts import count_lines
from aqre.engine.techniques.support.position import Position

NAME = "least-shading"


def find(position: Position) -> Iterator[Deduction]:
    for patch in position.touched(position.survey.singles):
        yield from count_lines(NAME, position, patch, Colour.SHADED)
