"""Most shading: lines of four that use up a region's white cells.

A region's number also fixes how many of its cells are white. A line of four with no white cell
needs one, so as many separate lines as the region has white cells left take them all, and its
other cells are shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.techniques.strips import count_strips
from aqre.engine.techniques.view import View

NAME = "most-shading"


def find(view: View) -> Iterator[Deduction]:
    for patch in view.touched(view.board.singles):
        yield from count_strips(NAME, view, patch, Colour.WHITE)
