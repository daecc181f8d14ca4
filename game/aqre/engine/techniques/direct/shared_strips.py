"""Shared strips: lines of four counted against what neighbouring regions have between them.

A line that spans a border is paid for by one region or the other. So the argument of least and
most shading holds for the regions taken as one, with their numbers added: for two neighbours, and
for all the regions along a row or a column.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.support.line_counts import count_lines
from aqre.engine.techniques.support.position import Position

NAME = "shared-strips"


def find(position: Position) -> Iterator[Deduction]:
    survey, in_chain = position.survey, position.is_bare or position.supposed
    for patch in position.touched(survey.pairs if in_chain else survey.pairs + survey.bands):
        unfinished = sum(bool(cells & position.unknown) for cells, _ in patch.quotas)
        if unfinished >= min(3, len(patch.quotas)):
            yield from count_lines(NAME, position, patch, Colour.SHADED)
            yield from count_lines(NAME, position, patch, Colour.WHITE)
