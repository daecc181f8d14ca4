"""Region cases: the few ways left to fill a region all agree on a cell.

Every way to meet the region's number is listed. One that makes four in a line, or seals some
shading off from the rest, cannot be part of a solution. The solution uses one of the others, so
a mark that they all make, in the region or to stop a three beside it, is certain.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.fillings import compare_cases
from aqre.engine.techniques.support.position import Position

NAME = "region-cases"


def find(position: Position) -> Iterator[Deduction]:
    for patch in position.touched(position.survey.singles):
        yield from compare_cases(NAME, position, patch)
