"""Running totals, for regions whose number leaves their windows little room.

A bare "exactly n of these" gives the solver nothing to learn about part of a region, so it meets
"16 windows need 16 white cells, and there are 15" by trying every arrangement. Here the region
is cut into disjoint windows, which hold one to three shaded cells each, and those are summed in
a tree of unary numbers (a totalizer) whose every node knows its bounds.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from aqre.engine.grid import Cells, each
from aqre.engine.marks import Marks
from aqre.engine.search.sat import Lit, Solver, variables


class Part(NamedTuple):
    """Up to four open cells, and the least and the most shading that they can hold."""

    cells: Cells
    least: int
    most: int


class _Total(NamedTuple):
    """A number in unary: `base`, and one more for each true literal. The true ones come first."""

    base: int
    more: Sequence[Lit]


def cut_up(cells: Cells, known: Marks, step: int) -> list[Part]:
    """Open cells as parts, line by line, across for a `step` of 1 and down for the stride."""
    line = sum(1 << i * step for i in range(4))
    parts = []
    for cell in sorted(each(cells), key=lambda cell: cell % step):
        if cells >> cell & 1:
            part = Part(1 << cell, 0, 1)
            for start in range(cell, max(cell - 4 * step, -1), -step):
                window = line << start
                lacks_shade, lacks_white = not window & known.shaded, not window & known.white
                if not window & ~(cells | known.known) and (lacks_shade or lacks_white):
                    inside = window & cells
                    part = Part(inside, int(lacks_shade), inside.bit_count() - lacks_white)
                    break
            cells ^= part.cells
            parts.append(part)
    return parts


def slack(parts: Sequence[Part], number: int) -> int:
    """How far a number is from the nearer bound of these parts. Below 0 it cannot be met."""
    return min(number - sum(p.least for p in parts), sum(p.most for p in parts) - number)


def add_totals(solver: Solver, parts: Sequence[Part], number: int) -> None:
    """Requires the parts to hold `number` shaded cells in all. Their slack must be 0 or more."""
    above = number - sum(part.least for part in parts)
    below = sum(part.most for part in parts) - number

    def total(some: Sequence[Part]) -> _Total:
        least, most = sum(part.least for part in some), sum(part.most for part in some)
        least, most = max(least, most - below), min(most, least + above)
        if len(some) > 1:
            half = len(some) // 2
            return _add(solver, total(some[:half]), total(some[half:]), least, most)
        cells = variables(some[0].cells)
        return _add(solver, pair(cells[:2]), pair(cells[2:]), least, most)

    def pair(cells: Sequence[Lit]) -> _Total:
        if len(cells) < 2:
            return _Total(0, cells)
        return _add(solver, _Total(0, cells[:1]), _Total(0, cells[1:]), 0, 2)

    total(parts)


def _add(solver: Solver, a: _Total, b: _Total, least: int, most: int) -> _Total:
    """The sum of two numbers, which must lie within these bounds."""
    add, true = solver.add, solver.true
    more = [solver.fresh() for _ in range(most - least)]
    # Padded so that place i says "at least base + i" for every i that a clause needs.
    sums = [true, *more, -true]
    b_steps = list(pairwise([true, *b.more, -true]))
    for i, (a_reached, a_passed) in enumerate(pairwise([true, *a.more, -true])):
        for place, (b_reached, b_passed) in enumerate(b_steps, a.base + b.base + i - least):
            if 0 < place <= len(more) + 1:
                add((-a_reached, -b_reached, sums[place]))
            if -1 <= place < len(more):
                add((a_passed, b_passed, -sums[place + 1]))
    for lower, higher in pairwise(more):
        add((lower, -higher))
    return _Total(least, more)
