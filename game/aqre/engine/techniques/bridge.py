"""Bridge: a cell on every route between two shaded cells.

The two must join through cells that are not white. Were this cell white, no route would be left.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.routes import passages, shaded_anchor
from aqre.engine.techniques.view import View

NAME = "bridge"


def find(view: View) -> Iterator[Deduction]:
    return passages(NAME, view, shaded_anchor)
