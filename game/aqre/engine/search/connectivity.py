"""Fences and arrows put the rule that the shaded cells join to the SAT solver, as clauses.

There are far too many ways to part a board to forbid them all beforehand, so each is forbidden
when a model first uses it.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, count, repeat

from aqre.engine.grid import Cells, Grid, first
from aqre.engine.lines import holds_line, lines_in
from aqre.engine.marks import Marks
from aqre.engine.rules import Constraints
from aqre.engine.search.sat import Lit, Solver, few_variables, flags, variables


class Fences:
    """A fence is a set of cells that parts the board. It is never white with shading both sides."""

    def __init__(self, constraints: Constraints, known: Marks) -> None:
        self._grid = grid = constraints.grid
        sums = constraints.sums + constraints.rows
        self._spare = [(cells, cells.bit_count() - number) for cells, number in sums]
        """This holds each sum's cells, and how many of them are white."""
        self._known = known
        self._passable = grid.all & ~known.white

    def round_cells(self, true: Lit) -> Iterable[Sequence[Lit]]:
        """Return clauses that no shaded cell stands alone, the commonest fault by far."""
        grid, shaded = self._grid, self._known.shaded
        # A cell that lies in every line of four may be all the shading there is.
        enough = grid.all
        for line in lines_in(grid, grid.all):
            if not (enough := enough & line):
                break
        step = grid.stride
        accompanied = shaded << 1 | shaded >> 1 | shaded << step | shaded >> step
        off = -true
        # Each variable's neighbours, with a literal that never holds for those off the board.
        before = (chain(repeat(off, gap), count(1)) for gap in (1, step))
        after = (chain(range(1 + gap, true), repeat(off)) for gap in (1, step))
        clauses = zip(count(-1, -1), *before, *after, strict=False)
        return compress(clauses, flags(self._passable & ~(accompanied | enough)))

    def between(self, groups: Sequence[Cells]) -> list[list[Lit]]:
        """Return clauses that these separate groups of shading break, each as short as is cheap."""
        grid, passable, shaded = self._grid, self._passable, sum(groups)
        main = max(groups, key=int.bit_count)
        sides, step = {}, grid.stride
        for group in groups:
            # `Grid.rim` is written out, as most of a search's own time is spent here.
            near = (group | group << 1 | group >> 1 | group << step | group >> step) & passable
            beyond = passable ^ near
            if group != main:
                facing = beyond << 1 | beyond >> 1 | beyond << step | beyond >> step
                sides[near & facing] = beyond
                continue
            # The main group's rim is long, but each area beyond it needs only its own stretch.
            strays = shaded & beyond
            while strays:
                area = grid.flood(strays & -strays, beyond)
                strays &= ~area
                sides[grid.rim(area) & passable] = area
        clauses, (placed, white) = [], self._known
        for fence, side in sides.items():
            # A cell of the fence is shaded, or one side of it is not.
            clauses.append(clause := few_variables(fence))
            for area in (side, passable ^ side ^ fence):
                if not area & placed and not self._owes(area | fence | white):
                    clause.append(-(area & shaded).bit_length())
        return clauses

    def _owes(self, cells: Cells) -> bool:
        """Say whether some of these cells must be shaded."""
        if holds_line(self._grid, cells):
            return True
        for region, spare in self._spare:  # noqa: SIM110  # A generator takes twice as long.
            if (region & cells).bit_count() > spare:
                return True
        return False


def add_arrows(solver: Solver, grid: Grid, known: Marks) -> None:
    """Make every shaded cell but one point at a shaded neighbour, with no short loop.

    Any solution can do so, along a spanning tree. A stray group cannot unless it holds a loop of
    six cells or more, so this rules out most of them at once, at the price of a larger formula.
    """
    add, step, passable = solver.add, grid.stride, grid.all & ~known.white
    arrows: dict[tuple[Lit, Lit], Lit] = {}
    for gap in (1, step):
        for a in variables(passable & passable >> gap):
            b = a + gap
            arrows[a, b], arrows[b, a] = there, back = solver.fresh(), solver.fresh()
            solver.add_each([(-there, -back), (-there, a), (-there, b), (-back, a), (-back, b)])
    pairs = passable & passable >> 1
    for a in variables(pairs & pairs >> step):
        loop = (a, a + 1, a + step + 1, a + step)
        add([-arrows[loop[i - 1], loop[i]] for i in range(4)])
        add([-arrows[loop[i], loop[i - 1]] for i in range(4)])
    roots = _roots(solver, grid, known)
    for a in variables(passable):
        ways = (arrows.get((a, a + gap)) for gap in (1, -1, step, -step))
        add([-a, roots.get(a, -solver.true), *filter(None, ways)])


def _roots(solver: Solver, grid: Grid, known: Marks) -> dict[Lit, Lit]:
    """Map each cell that may be the root to a literal saying that no earlier one is shaded."""
    # Any line of four holds some shading.
    middle = grid.cell(grid.height // 2, grid.width // 2 - 2)
    lines = sorted(lines_in(grid, grid.all), key=lambda line: abs(first(line) - middle))
    home = known.shaded & -known.shaded or next(iter(lines), grid.all)
    roots, clear = {}, solver.true
    for cell in variables(home):
        roots[cell], clear = clear, solver.fresh()
        solver.add((-clear, roots[cell]))
        solver.add((-clear, -cell))
    return roots
