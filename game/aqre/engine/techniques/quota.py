"""Quota: a region that has all it can take of one colour.

A numbered region holds exactly its number of shaded cells, and so exactly the rest in white.
Once either count is reached, one more cell of that colour would break it.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.view import View, painted

NAME = "quota"


def find(view: View) -> Iterator[Deduction]:
    for patch in view.board.singles:
        if not patch.cells & view.changed:
            continue
        rest = patch.cells & view.unknown
        for colour in (Colour.SHADED, Colour.WHITE):
            missing = patch.missing(view.marks, colour)
            if missing < 0 or (missing == 0 and rest):
                yield Deduction(
                    NAME,
                    BLANK if missing else painted(rest, colour.other),
                    cells=patch.cells & view.marks.of(colour),
                    regions=patch.regions,
                    area=patch.cells,
                    colour=colour,
                    broken=Conflict(Rule.COUNT, patch.cells) if missing else None,
                )
