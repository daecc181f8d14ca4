"""Shared strips: lines of four counted against what neighbouring regions have between them.

A line that spans a border is paid for by one region or the other. So the argument of least and
most shading holds for the regions taken as one, with their numbers added.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.strips import count_strips
from aqre.engine.techniques.view import View

NAME = "shared-strips"


def find(view: View) -> Iterator[Deduction]:
    for pair in view.touched(view.board.pairs):
        if all(cells & view.unknown for cells, _ in pair.quotas):
            yield from count_strips(NAME, view, pair, Colour.SHADED)
            yield from count_strips(NAME, view, pair, Colour.WHITE)
