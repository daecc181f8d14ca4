"""Two regions together: the few ways to fill both at once all agree on a cell.

Lines of four that span a shared border rule out pairs of fillings that each region would allow
by itself. The solution fills both, so it is among the pairs that are left.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.fillings import compare_cases
from aqre.engine.techniques.support.position import Position

NAME = "two-regions"


def find(position: Position) -> Iterator[Deduction]:
    for pair in position.touched(position.survey.pairs):
        yield from compare_cases(NAME, position, pair)
