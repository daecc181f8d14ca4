"""The complete search is exact, bounded and repeatable. docs/search.md tells how it works."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import chain, islice, product
from typing import NamedTuple

from aqre.engine.budget import Budget, Pulse, no_pulse
from aqre.engine.budget import OutOfBudget as OutOfBudget
from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Constraints
from aqre.engine.search import sat
from aqre.engine.search.formula import Formula, Unsolved
from aqre.engine.search.sat import Lit, denial, literals
from aqre.engine.search.walk import Stride, Walk, weave

DEFAULT = 1_000_000
"""This is the usual budget. A step is one conflict in the SAT solver, or work of that cost."""
FIRST_TURN = 30
"""The solver's first turn has so many steps for each open cell. Nearly every puzzle ends in it."""
LONGEST_FIRST_TURN = 7500
WALK_FROM = 50
"""With fewer open cells the solver needs no help."""
LONG_SEARCH_FROM, LONG_SEARCH_UP_TO = 12_000, 200
"""A turn this long, on a board with no more open cells than that, goes to a strong formula."""
LONG_SUM, WALK_ALONE = 100, 20_000
"""Gluecard looks at its budget only when it restarts, and on a sum of more cells than this it may
not for 100,000 conflicts. Where it stands in for MiniCard, it sits out turns up to this long."""
STRIDES_PER_ROUND = 100
"""`forced` walks so many strides at a time, in search of different solutions."""
PATIENCE = 8
"""A walk for new solutions ends after so many strides running that bring none."""


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


class Uniqueness(NamedTuple):
    status: Status
    solutions: tuple[Marks, ...] = ()
    """There are up to two. `unknown` has one if only the proof that it is alone was missing."""


class Count(NamedTuple):
    count: int  # type: ignore[assignment]  # It hides tuple.count, which nothing here needs.
    complete: bool
    """The count is incomplete if there are more than the limit, or if the budget ran out."""


def solve(
    puzzle: Puzzle | Constraints,
    marks: Marks = BLANK,
    *,
    budget: int = DEFAULT,
    pulse: Pulse = no_pulse,
) -> Uniqueness:
    """Find out whether these marks have no completion, one or several."""
    found: list[Marks] = []
    try:
        for solution in Search(puzzle, marks).solutions(Budget(budget, pulse)):
            found.append(solution)
            if len(found) == 2:
                return Uniqueness(Status.MULTIPLE, tuple(found))
    except OutOfBudget:
        return Uniqueness(Status.UNKNOWN, tuple(found))
    return Uniqueness(Status.UNIQUE if found else Status.NONE, tuple(found))


def count(puzzle: Puzzle, limit: int, *, budget: int = DEFAULT, pulse: Pulse = no_pulse) -> Count:
    """Count a puzzle's solutions, up to a limit."""
    total = 0
    try:
        for _ in Search(puzzle).solutions(Budget(budget, pulse)):
            if total >= limit:
                return Count(total, complete=False)
            total += 1
    except OutOfBudget:
        return Count(total, complete=False)
    return Count(total, complete=True)


class Search:
    """A search answers questions about one puzzle, each helped by what the earlier ones learned.

    The SAT solver, which can also prove that there is no solution, takes turns with the walk.
    Every answer is about completions of the marks given here together with those of the question.
    """

    def __init__(self, puzzle: Puzzle | Constraints, marks: Marks = BLANK) -> None:
        self._constraints = puzzle.constraints if isinstance(puzzle, Puzzle) else puzzle
        self._grid, self._given = puzzle.grid, marks
        self._formula = Formula(self._constraints, marks)
        self._latest: Marks | None = None
        self._strong: Formula | None = None
        self._ruled_out: set[Marks] = set()

    def complete(
        self, marks: Marks = BLANK, *, budget: int = DEFAULT, pulse: Pulse = no_pulse
    ) -> Marks | None:
        """Return a solution that holds these marks, if there is one. Raises `OutOfBudget`."""
        return self.complete_within(marks, Budget(budget, pulse))

    def complete_within(self, marks: Marks, budget: Budget) -> Marks | None:
        """Do as `complete` does, for a caller that needs to know what was spent."""
        if self._latest and marks.within(self._latest):
            return self._latest
        return self._find(marks, budget, lambda _: True)

    def forced(
        self, marks: Marks = BLANK, *, budget: int = DEFAULT, pulse: Pulse = no_pulse
    ) -> Marks:
        """Return what all completions share, or just `marks` if none. Raises `OutOfBudget`."""
        allowance = Budget(budget, pulse)
        if (shared := self.complete_within(marks, allowance)) is None:
            return marks
        given = marks.plus(self._formula.known)
        shared = self._shared_on_walk(marks, shared, allowance)
        while doubtful := shared.known & ~given.known:
            if not (other := self._differing(marks, shared.only(doubtful), allowance)):
                break
            shared = shared.common(other)
        return shared

    def solutions(self, budget: Budget) -> Iterator[Marks]:
        """Yield every solution once. That rules them out for good, so ask nothing afterwards."""
        if self._constraints.is_solved(self._formula.known):
            yield self._formula.known
            return
        seen = self._ruled_out
        while found := self._find(BLANK, budget, lambda new: new not in seen):
            # The solver needs a long clause for each, so it hears of none while a walk finds more.
            untold = []
            for solution in chain([found], self._neighbours(found, budget) if seen else ()):
                seen.add(solution)
                untold.append(solution)
                yield solution
            for formula, solution in product(filter(None, (self._formula, self._strong)), untold):
                formula.rule_out(solution)

    def _neighbours(self, solution: Marks, budget: Budget) -> Iterator[Marks]:
        """Yield new solutions on a walk from this one, until a few strides running bring none."""
        patience = PATIENCE
        for met in self._drift(BLANK, solution, budget):
            patience -= 1
            if met not in self._ruled_out and self._is_completion(met, BLANK):
                patience = PATIENCE
                yield met
            elif not patience:
                return

    def _drift(self, marks: Marks, solution: Marks, budget: Budget) -> Iterator[Marks]:
        """Yield without end the boards on a walk from a solution, or none if it cannot help."""
        # The walk never leaves a board bare, so it cannot start from one either.
        if solution.shaded and self._may_walk(self._formula.open & ~marks.known):
            walk = self._walk(marks, solution.shaded)
            while True:
                budget.spend(walk.cost)
                yield self._filled(walk.drift())

    def _differing(self, marks: Marks, doubtful: Marks, budget: Budget) -> Marks | None:
        """Return a completion in which one of the doubtful marks is wrong."""
        solver = self._formula.solver
        switch = solver.fresh()
        solver.add([-switch, *denial(doubtful)])
        try:
            return self._find(marks, budget, lambda new: not doubtful.within(new), switch)
        finally:
            solver.add([-switch])

    def _shared_on_walk(self, marks: Marks, solution: Marks, budget: Budget) -> Marks:
        """Return what the solutions on a walk from this one share, once that stops shrinking."""
        shared, before, boards = solution, None, self._drift(marks, solution, budget)
        while shared != before:
            before = shared
            for met in islice(boards, STRIDES_PER_ROUND):
                if not shared.within(met):
                    if not self._is_completion(met, marks):
                        return shared
                    shared = shared.common(met)
        return shared

    def _find(
        self, marks: Marks, budget: Budget, wanted: Callable[[Marks], bool], *switches: Lit
    ) -> Marks | None:
        """Return a completion that the formula allows. `wanted` tells the walk which those are."""
        formula = self._formula
        assumed = [*switches, *literals(marks)]
        open_cells = (left := formula.open & ~marks.known).bit_count()
        effort = min(FIRST_TURN * max(open_cells, WALK_FROM), LONGEST_FIRST_TURN)
        walk, sums = None, () if sat.HAS_MINICARD else formula.unmet.sums
        is_long = any((cells & left).bit_count() > LONG_SUM for cells, _ in sums)
        while True:
            sits_out = is_long and effort <= WALK_ALONE
            answer = formula.attempt(assumed, budget, 0 if sits_out else effort)
            if answer is not Unsolved.UNDECIDED:
                break
            if self._may_walk(left):
                start = self._latest.shaded if self._latest else weave(self._grid)
                walk = walk or self._walk(marks, start)
                met = filter(wanted, self._met_on(walk, marks, budget, effort // 2))
                if found := next((one for one in met if self._is_completion(one, marks)), None):
                    formula.prefer(found.shaded)
                    answer = found
                    break
            effort += effort // 2
            if effort > LONG_SEARCH_FROM and open_cells <= LONG_SEARCH_UP_TO and not switches:
                formula = self._strong or self._strengthened()
        if not isinstance(answer, Marks):
            return None
        self._latest = answer
        return answer

    def _strengthened(self) -> Formula:
        self._strong = Formula(self._constraints, self._given, strong=True)
        for solution in self._ruled_out:
            self._strong.rule_out(solution)
        return self._strong

    def _met_on(self, walk: Walk, marks: Marks, budget: Budget, effort: int) -> Iterator[Marks]:
        """Yield the solutions in one turn of a walk. A small formula then mends its best board."""
        grid = self._grid
        best = Stride(0, grid.all)
        for stride in walk.cool(effort // walk.cost):
            budget.spend(walk.cost)
            if not stride.trouble:
                yield self._filled(stride.shaded)
            elif stride.trouble.bit_count() < best.trouble.bit_count():
                best = stride
        given, loose = marks.plus(self._formula.known), best.trouble
        for reach in (1, 3):
            loose = grid.around(loose, reach)
            if loose.bit_count() * 2 > self._formula.open.bit_count():
                break
            patch = Formula(
                self._constraints, self._filled(best.shaded).paint(loose, None).plus(given)
            )
            patch.prefer(best.shaded)
            budget.spend(grid.all.bit_length() // 10)
            answer = patch.attempt((), budget, effort // 2)
            if isinstance(answer, Marks):
                yield answer

    def _is_completion(self, found: Marks, marks: Marks) -> bool:
        """Check a board from the walk, which keeps its own account of the rules."""
        return marks.plus(self._given).within(found) and self._constraints.is_solved(found)

    def _may_walk(self, cells: Cells) -> bool:
        """Say whether a walk can help with these open cells. It knows nothing of tied cells."""
        return cells.bit_count() >= WALK_FROM and self._constraints._replace(rows=()).is_plain

    def _walk(self, marks: Marks, start: Cells) -> Walk:
        return Walk(self._formula.unmet, marks.plus(self._formula.known), start)

    def _filled(self, shaded: Cells) -> Marks:
        return Marks(shaded, self._grid.all ^ shaded)
