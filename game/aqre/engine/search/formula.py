"""A formula puts a position to the SAT solver, and grows stronger as that proves hard."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from itertools import compress, count, pairwise

from aqre.engine.budget import Budget
from aqre.engine.grid import Cells
from aqre.engine.lines import line_starts
from aqre.engine.marks import Marks
from aqre.engine.rules import Constraints
from aqre.engine.search.connectivity import Fences, add_arrows
from aqre.engine.search.sat import Lit, Solver, denial, flags, literals, variables
from aqre.engine.search.totals import add_totals, cut_up, limit_runs, slack
from aqre.engine.search.walk import weave
from aqre.engine.techniques.spanning import most_shaded, run_slack

TOTALS_AFTER = 150
"""Tight numbers get running totals after so many conflicts."""
RUNS_AFTER = 3000
"""The runs of shading are limited after so many conflicts, or sooner if the limit is very tight."""
TOTALS_FROM = 16
"""A region with fewer open cells than this gets no totals."""
TOTALS_UP_TO = 30_000
"""This limits cells times slack, which is about the number of clauses that totals take."""
ARROWS_AFTER = 60
"""Arrows are added after so many models whose shading is in pieces."""
WEAVE_FROM = 40
"""With this many open cells outside numbered regions, the search starts them off as a weave."""


class Unsolved(Enum):
    """An attempt gives no solution when there is none, or when its effort runs out."""

    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


class Formula:
    """A formula's solutions are the completions of some marks, less what is added to `solver`.

    A `strong` one is for a board that has already proved hard, and has every aid from the start.
    """

    def __init__(self, constraints: Constraints, marks: Marks, *, strong: bool = False) -> None:
        self._strong = strong
        self.grid = grid = constraints.grid
        settled = constraints.propagate(*marks)
        self.known = marks if settled is None else Marks(*settled)
        """These are the marks, and what follows from them at a glance."""
        self.open = grid.all & ~self.known.known
        self.unmet = constraints._replace(
            sums=tuple(s for s in constraints.sums if s[0] & self.open)
        )
        """These are the constraints without the sums that are already met."""
        self._fences = Fences(self.unmet, self.known)
        self._is_broken = settled is None
        self._broken_models = 0
        self._untotalled = list(self.unmet.sums)
        self._runs_weighed = False

    @cached_property
    def solver(self) -> Solver:
        """Set the solver up on first use, as the rules alone settle many a board."""
        solver = Solver(self.grid.all.bit_length(), strong=self._strong)
        if self._is_broken:
            solver.add([])
        else:
            self._encode(solver)
        if self._strong:
            add_arrows(solver, self.grid, self.known)
        return solver

    def attempt(self, assumed: Sequence[Lit], budget: Budget, effort: int) -> Marks | Unsolved:
        """Look for a solution in which these literals hold, for about `effort` steps."""
        grid, solver = self.grid, self.solver
        size = grid.all.bit_length()
        until = budget.spent + effort
        while budget.spent < until:
            self._strengthen(budget)
            satisfied, steps = solver.run(assumed)
            budget.spend(steps)
            if satisfied is False:
                return Unsolved.IMPOSSIBLE
            if satisfied:
                shaded = solver.shaded()
                groups = list(grid.groups(shaded))
                budget.spend(1 + size // 50 + len(groups) * (1 + size // 500))
                if len(groups) < 2:
                    return Marks(shaded, grid.all ^ shaded)
                solver.add_each(self._fences.between(groups))
                self._broken_models += 1
                if self._broken_models == ARROWS_AFTER and not self._strong:
                    add_arrows(solver, grid, self.known)
        return Unsolved.UNDECIDED

    def rule_out(self, solution: Marks) -> None:
        self.solver.add(denial(solution.paint(self.known.known, None)))

    def prefer(self, shaded: Cells) -> None:
        """Make the search start from this shading."""
        self.solver.prefer(literals(Marks(self.open & shaded, self.open & ~shaded)))

    def _encode(self, solver: Solver) -> None:
        grid, (shaded, white) = self.grid, self.known
        gutter = grid.all ^ (1 << grid.all.bit_length()) - 1
        solver.add_each(zip(literals(Marks(shaded, white | gutter))))
        for step in (1, grid.stride):
            for sign, other in ((-1, white), (1, shaded)):
                lines = zip(*(count(sign * (1 + i * step), sign) for i in range(4)), strict=False)
                solver.add_each(compress(lines, flags(line_starts(grid.all & ~other, step))))
        for pairs in self.unmet.pairs:
            for first in variables(pairs.firsts):
                second = first + pairs.offset if pairs.are_alike else -first - pairs.offset
                solver.add_each([(first, -second), (-first, second)])
        for block in self.unmet.blocks:
            cells = variables(block)
            solver.add_each((-a, b) for a, b in pairwise([*cells, cells[0]]))
        uncounted = self.open
        for region, number in self.unmet.sums + self.unmet.rows:
            uncounted &= ~region
            cells, owed = variables(region & self.open), number - (region & shaded).bit_count()
            solver.at_most(cells, owed)
            solver.at_most([-v for v in cells], len(cells) - owed)
        solver.add_each(self._fences.round_cells(solver.true))
        if uncounted.bit_count() >= WEAVE_FROM:
            solver.prefer(variables(uncounted & weave(grid)))

    def _strengthen(self, budget: Budget) -> None:
        """Add totals, once the formula has proved hard enough to repay them."""
        if self.solver.conflicts < TOTALS_AFTER and not self._strong:
            return
        if not self._runs_weighed:
            self._total_runs(budget)
        while self._untotalled:
            self._total_region(*self._untotalled.pop(), budget)

    def _total_runs(self, budget: Budget) -> None:
        grid = self.grid
        most = most_shaded(self.unmet, self.known.white)
        most = min(most, sum(number for _, number in self.unmet.rows) or most)
        room, lines = run_slack(grid, most), grid.width + grid.height
        clauses = 3 * grid.cell_count * max(room, 1)
        if room > lines or clauses > TOTALS_UP_TO:
            self._runs_weighed = True
        elif room <= lines // 2 or self.solver.conflicts >= RUNS_AFTER or self._strong:
            self._runs_weighed = True
            limit_runs(self.solver, grid, most)
            budget.spend(clauses // 5)

    def _total_region(self, region: Cells, number: int, budget: Budget) -> None:
        """Sum a region along the direction whose lines of four bound it more tightly."""
        cells, owed = region & self.open, number - (region & self.known.shaded).bit_count()
        if (size := cells.bit_count()) >= TOTALS_FROM:
            ways = [cut_up(cells, self.known, step) for step in (1, self.grid.stride)]
            parts = min(ways, key=lambda way: slack(way, owed))
            clauses = size * max(slack(parts, owed), 0)
            if clauses <= TOTALS_UP_TO:
                add_totals(self.solver, parts, owed, owed)
                budget.spend(clauses // 5)
            budget.spend(size)
