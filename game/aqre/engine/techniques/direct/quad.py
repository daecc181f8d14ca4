"""Quad: three cells of one colour in a line of four.

The fourth cell, at an end or in a gap, would make four of that colour in a line.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.geometry import windows_in
from aqre.engine.techniques.support.position import Position, painted

NAME = "quad"


def fourths(cells: Cells, stride: int) -> Cells:
    """The places, on the board or off it, that make a line of four with three of these cells."""
    found = 0
    for step in (1, stride):
        before, after = cells << step, cells >> step
        two_before, two_after = before & before << step, after & after >> step
        found |= two_before & (after | cells << 3 * step) | two_after & (before | cells >> 3 * step)
    return found


def find(position: Position) -> Iterator[Deduction]:
    grid = position.survey.grid
    for colour in (Colour.SHADED, Colour.WHITE):
        alike = position.marks.of(colour)
        for line in windows_in(grid, alike | fourths(alike, grid.stride) & position.unknown):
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
