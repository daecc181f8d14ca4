"""Two regions together: the few ways to fill both at once all agree on a cell.

Lines of four that span a shared border rule out pairs of fillings that each region would allow
by itself. The solution fills both, so it is among the pairs that are left.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.fillings import compare_cases
from aqre.engine.techniques.view import View

NAME = "two-regions"


def find(view: View) -> Iterator[Deduction]:
    for pair in view.touched(view.board.pairs):
        yield from compare_cases(NAME, view, pair)
