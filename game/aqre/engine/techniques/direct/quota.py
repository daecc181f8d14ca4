"""Quota: a region that has all it can take of one colour.

A numbered region holds exactly its number of shaded cells, and so exactly the rest in white.
Once either count is reached, one more cell of that colour would break it.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.position import Position, painted

NAME = "quota"


def find(position: Position) -> Iterator[Deduction]:
    for patch in position.survey.singles:
        if not patch.cells & position.changed:
            continue
        rest = patch.cells & position.unknown
        for colour in (Colour.SHADED, Colour.WHITE):
            missing = patch.missing(position.marks, colour)
            if missing < 0 or (missing == 0 and rest):
                yield Deduction(
                    NAME,
                    BLANK if missing else painted(rest, colour.other),
                    cells=patch.cells & position.marks.of(colour),
                    regions=patch.regions,
                    area=patch.cells,
                    colour=colour,
                    broken=Conflict(Rule.COUNT, patch.cells) if missing else None,
                )
