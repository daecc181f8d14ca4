"""Shared strips: lines of four counted against what neighbouring regions have between them.

A line that spans a border is paid for by one region or the other. So the argument of least and
most shading holds for the regions taken as one, with their numbers added.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.support.line_counts import count_lines
from aqre.engine.techniques.support.position import Position

NAME = "shared-strips"


def find(position: Position) -> Iterator[Deduction]:
    for pair in position.touched(position.survey.pairs):
        if all(cells & position.unknown for cells, _ in pair.quotas):
            yield from count_lines(NAME, position, pair, Colour.SHADED)
            yield from count_lines(NAME, position, pair, Colour.WHITE)
