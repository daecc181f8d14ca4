"""Running totals help the SAT solver with numbers that leave the other rules little room.

A bare "exactly n of these" gives the solver nothing to learn about part of a region, so it meets
"16 lines of four need 16 white cells, and there are 15" by trying every arrangement. Here the count
is cut into parts with known bounds, and those are summed in a tree of unary numbers (a totalizer).
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, each
from aqre.engine.lines import lanes, line_at
from aqre.engine.marks import Marks
from aqre.engine.search.sat import Lit, Solver, variables
from aqre.engine.techniques.spanning import blank_runs


class Part(NamedTuple):
    """A part is some literals, with the least and the most of them that can hold."""

    lits: Sequence[Lit]
    least: int
    most: int


class _Total(NamedTuple):
    """A total is `base`, and one more for each true literal. The true ones come first."""

    base: int
    more: Sequence[Lit]


def cut_up(cells: Cells, known: Marks, step: int) -> list[Part]:
    """Cut open cells into disjoint lines of four and leftovers, in the direction of `step`."""
    parts = []
    for cell in sorted(each(cells), key=lambda cell: cell % step):
        if cells >> cell & 1:
            taken, least, most = 1 << cell, 0, 1
            for start in range(cell, max(cell - 4 * step, -1), -step):
                line = line_at(start, step)
                lacks_shade, lacks_white = not line & known.shaded, not line & known.white
                if not line & ~(cells | known.known) and (lacks_shade or lacks_white):
                    taken = line & cells
                    least, most = int(lacks_shade), taken.bit_count() - lacks_white
                    break
            cells ^= taken
            parts.append(Part(variables(taken), least, most))
    return parts


def slack(parts: Sequence[Part], number: int) -> int:
    """Return a number's distance from the nearer bound of these parts. Below 0 it cannot be met."""
    return min(number - sum(p.least for p in parts), sum(p.most for p in parts) - number)


def limit_runs(solver: Solver, grid: Grid, most_shaded: int) -> None:
    """Tell the solver that a little shading cannot both serve every line of four and join.

    Joining n cells takes n - 1 shared edges, and one more for each shaded 2×2 square. Alone, the
    cells would be 2n runs, across and down, and each shared edge makes two runs one. So runs and
    squares together number at most n + 1.
    """
    step, pairs = grid.stride, grid.all & grid.all >> 1
    parts = []
    for lane in lanes(grid):
        line = variables(lane)
        starts = [line[0]]
        for before, cell in pairwise(line):
            starts.append(start := solver.fresh())
            solver.add_each([(-start, cell), (-start, -before), (start, before, -cell)])
        parts.append(Part(starts, blank_runs(lane), (len(line) + 1) // 2))
    for row in range(grid.height - 1):
        corners = pairs & pairs >> step & grid.block(row, 0, 1, grid.width)
        squares = {solver.fresh(): v for v in variables(corners)}
        for square, v in squares.items():
            solver.add((square, -v, -v - 1, -v - step, -v - step - 1))
        parts.append(Part(list(squares), 0, len(squares)))
    add_totals(solver, [part for part in parts if part.lits], 0, most_shaded + 1)


def add_totals(solver: Solver, parts: Sequence[Part], low: int, high: int) -> None:
    """Require from `low` to `high` of all the parts' literals to hold."""
    above = high - sum(part.least for part in parts)
    below = sum(part.most for part in parts) - low
    if min(above, below) < 0:
        solver.add([])
        return

    def total(some: Sequence[Part]) -> _Total:
        least, most = sum(part.least for part in some), sum(part.most for part in some)
        least, most = max(least, most - below), min(most, least + above)
        if len(some) == 1:
            return _tally(solver, some[0].lits, least, most)
        half = len(some) // 2
        return _add(solver, total(some[:half]), total(some[half:]), least, most)

    total(parts)


def _tally(solver: Solver, lits: Sequence[Lit], least: int, most: int) -> _Total:
    """Return how many of these literals hold, which must lie within these bounds."""
    if (len(lits), least, most) == (1, 0, 1):
        return _Total(0, lits)
    if len(lits) == 1:
        return _add(solver, _Total(0, lits), _Total(0, ()), least, most)
    half = len(lits) // 2
    a, b = (_tally(solver, part, 0, min(most, len(part))) for part in (lits[:half], lits[half:]))
    return _add(solver, a, b, least, most)


def _add(solver: Solver, a: _Total, b: _Total, least: int, most: int) -> _Total:
    """Return the sum of two numbers, which must lie within these bounds."""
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
