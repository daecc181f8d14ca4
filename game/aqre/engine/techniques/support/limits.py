"""The numbers and lines of four that close short stretches of cells to a route of shading."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid
from aqre.engine.lines import lines_in
from aqre.engine.marks import Marks
from aqre.engine.techniques.support.geometry import around
from aqre.engine.techniques.support.position import Patch, Position, Survey
from aqre.engine.techniques.support.stretches import Stretches, completing, overfilling

_MOST_RESERVED = 4
"""How many lines of four may be set against a number before what is left of it is a limit."""


class Limit(NamedTuple):
    """Why some stretches cannot be all shaded."""

    closed: Stretches
    gaps: Cells
    """The unknown cells that it limits."""
    cells: Cells
    """The marks that it rests on."""
    regions: tuple[int, ...] = ()
    lines: tuple[Cells, ...] = ()


def of_numbers(survey: Survey, marks: Marks, unknown: Cells) -> list[Limit]:
    """The limits that regions set: by themselves, or after their lines of four are served."""
    shaded, white = marks
    found: list[Limit] = []
    for patch in survey.singles:
        if patch.cells & unknown:
            found += _of_number(survey, patch, shaded & patch.cells, white & patch.halo)
    return found


@lru_cache(maxsize=16384)
def _of_number(survey: Survey, patch: Patch, shaded: Cells, white: Cells) -> tuple[Limit, ...]:
    grid, gaps = survey.grid, patch.cells & ~shaded & ~white
    spare = patch.number - shaded.bit_count()
    if not 0 <= spare < gaps.bit_count():
        return ()
    found = [Limit(overfilling(grid, gaps, spare), gaps, shaded, patch.regions)]
    if 1 < spare <= _MOST_RESERVED + 1:
        for lines in _reserved(grid, gaps, white):
            if 0 <= (left := spare - len(lines)) <= 1:
                covered = closed = 0
                for line in lines:
                    covered |= line
                    closed |= overfilling(grid, line & gaps, left + 1)
                if left:
                    closed |= overfilling(grid, gaps & ~covered, left)
                found.append(Limit(closed, gaps, shaded | covered & white, patch.regions, lines))
    return tuple(limit for limit in found if limit.closed)


def _reserved(grid: Grid, gaps: Cells, white: Cells) -> Iterator[tuple[Cells, ...]]:
    """Two sets of lines that each need a shaded cell of their own from these gaps."""
    needy = [line for line in lines_in(grid, gaps | white) if line & gaps]
    for order in (needy, needy[::-1]):
        chosen, taken = [], 0
        for line in sorted(order, key=lambda line: (line & gaps).bit_count()):
            if not line & taken:
                chosen.append(line)
                taken |= line & gaps
        yield tuple(chosen)


def of_lines(position: Position, near: Cells) -> Iterator[Limit]:
    """The limits of the lines of four through some cells. A line with one gap is left to quad."""
    grid, shaded = position.survey.grid, position.marks.shaded
    within = around(grid, around(grid, around(grid, near)))
    for line in lines_in(grid, within & ~position.marks.white):
        gaps = line & ~shaded
        if line & near and gaps & gaps - 1:
            yield Limit(completing(grid, line, gaps), gaps, line & shaded, lines=(line,))
