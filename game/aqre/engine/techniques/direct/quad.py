"""Quad: three cells of one colour in a line of four.

The fourth cell, at an end or in a gap, would make four of that colour in a line.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.lines import fourths, lines_in
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.position import Position, painted

NAME = "quad"


def find(position: Position) -> Iterator[Deduction]:
    grid = position.survey.grid
    for colour in (Colour.SHADED, Colour.WHITE):
        alike = position.marks.of(colour)
        for line in lines_in(grid, alike | fourths(grid, alike) & position.unknown):
            if line & position.changed and (line & alike).bit_count() >= 3:
                gap = line & ~alike
                yield Deduction(
                    NAME,
                    painted(gap, colour.other) if gap else BLANK,
                    cells=line & alike,
                    lines=(line,),
                    area=line,
                    colour=colour,
                    broken=None if gap else Conflict(Rule.RUN, line),
                )
