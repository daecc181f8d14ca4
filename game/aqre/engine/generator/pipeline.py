"""The one pipeline makes every puzzle: a layout is numbered, and then thinned under a judge.

The reasoner that guides the numbering only estimates, so each finished board is judged by the
rating or the ladder itself. Thinning makes it harder, but never past its aim. After a miss, the
next layout is numbered for a more skilled solver, or a less skilled one.
"""

from functools import partial

from aqre.engine.budget import Budget
from aqre.engine.families import Family
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judge import Aim, Fit, is_unique, is_within
from aqre.engine.generator.numbering import Numbered, Numbering, Task, patched
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.generator.themes import Sketch, sums_of
from aqre.engine.generator.thinning import drops, merges, sweeps, thinned, thinnest
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Puzzle

PREFERRED_STEPS = 150_000
"""For so long a wish is kept that nobody has asked for, such as that there be no giveaway."""
_ROUNDS = 3
"""A board that is too easy is thinned so many times over."""
_KEPT = 0.75
"""A full layout keeps this share of its numbered cells, unless it is to need what-ifs."""


class Setter:
    """A setter numbers one layout after another, and learns from each miss whom to number for."""

    def __init__(self, grid: Grid, aim: Aim, dice: Dice, budget: Budget) -> None:
        self.grid, self.aim, self.dice, self.budget = grid, aim, dice, budget
        skills, self._place = aim.skills(grid)
        self.reasoners = [Reasoner(grid, skill, aim.idea, budget) for skill in skills]
        self.direct = Reasoner(grid, Skill(Family.BARRIERS), Family.COUNTING, budget)
        """This reasoner knows all that is quick, and takes no what-if."""
        self.prober = Reasoner(
            grid,
            Skill(Family.CASES, 12 if grid.cell_count > 25 else 2),
            Family.COUNTING,
            budget,
        )
        """A board that this reasoner finishes hardly ever needs a long look ahead."""
        self._answer = 0
        self.has_finished = False
        """This tells whether it has come upon any unique puzzle, whatever its rating."""

    @property
    def reasoner(self) -> Reasoner:
        return self.reasoners[self._place]

    @property
    def quick(self) -> Reasoner:
        """Return the present reasoner, or the direct one if that would take what-ifs."""
        return self.direct if self.reasoner.skill.rounds else self.reasoner

    def shift(self, change: int) -> None:
        """Number the next layout for a more skilled solver, or a less skilled one."""
        self._place = max(0, min(len(self.reasoners) - 1, self._place + change))

    def attempt(self, task: Task, patience: int, *, is_quick: bool = False) -> Puzzle | None:
        """Return a puzzle that meets the aim, or None this time.

        A quick attempt numbers with no what-if, and leaves it to the thinning to bring those in.
        """
        reasoner = self.quick if is_quick else self.reasoner
        if task.given.is_plain or task.layout.is_open:
            found = Numbering(task, reasoner, self.dice).attempt(patience)
        elif found := patched(task, reasoner, self.dice, self._answer, patience):
            self._answer = found.answer
        else:
            return None
        if found and not found.cost:
            return Tuning(self, task, found).puzzle()
        if not is_quick or not (reasoner is self.direct or task.layout.is_open):
            self.shift(1)
        return None


class Tuning:
    """A tuning thins one numbered board."""

    def __init__(self, setter: Setter, task: Task, found: Numbered) -> None:
        self._setter, self._aim, self._task, self._answer = setter, setter.aim, task, found.answer
        self._full = task.filled(found.sums, found.answer)
        self._fits: dict[Puzzle | Cells, Fit] = {}
        setter.has_finished = True

    def puzzle(self) -> Puzzle | None:
        """Thin the board until it meets the aim. If it never does, the setter learns from that."""
        task, dice, is_rated = self._task, self._setter.dice, self._aim.is_rated
        sketch = self._full if task.is_full else self._tidied()
        if task.build(sketch) is None:
            return None
        if self._fit(sketch) is Fit.TOO_HARD:
            sketch = self._full
        for round_ in range(_ROUNDS):
            fit = self._fit(sketch)
            # A grade is promised to need every number, which takes one round at the least.
            if fit is Fit.TOO_HARD or (fit is Fit.MET and (is_rated or round_)):
                break
            changes = drops(task, sketch, dice)
            if task.layout.may_merge:
                changes = merges(task, sketch, self._answer, dice) + changes
            for thinner in thinned(sketch, changes, self._holds):
                sketch = thinner
                if is_rated and self._fit(sketch) is Fit.MET:
                    break
        if (fit := self._fit(sketch)) is Fit.MET:
            return task.build(sketch)
        self._setter.shift(1 if fit is Fit.TOO_EASY else -1)
        return None

    def _tidied(self) -> Sketch:
        """Return the board without the numbers and the crumbs that a quick solver can spare."""
        task, reasoner = self._task, self._setter.quick
        finishes = partial(self._finishes, reasoner)
        sketch = thinnest(self._full, drops(task, self._full, self._setter.dice), finishes)
        # Only a crowded board has crumbs enough to be worth a region's plain shape.
        if task.layout.is_open and task.layout.may_merge and not reasoner.can_count:
            sketch = thinnest(sketch, sweeps(task, sketch, self._answer), finishes)
        return sketch

    def _holds(self, sketch: Sketch) -> bool:
        """Tell whether a thinner board is still not too hard."""
        aim, setter = self._aim, self._setter
        if aim.is_deep:
            is_solvable = is_unique(self._task.constraints(sketch), setter.budget)
        elif self._task.is_full and _numbered_cells(sketch) < _KEPT * _numbered_cells(self._full):
            return False
        else:
            is_solvable = self._finishes(setter.reasoners[-1], sketch)
        return is_solvable and (not aim.is_rated or self._fit(sketch) is not Fit.TOO_HARD)

    def _finishes(self, reasoner: Reasoner, sketch: Sketch) -> bool:
        aim, constraints, budget = self._aim, self._task.constraints(sketch), self._setter.budget
        if aim.grade and not aim.is_rated:
            return is_within(aim.grade, constraints, self._answer, budget)
        # The search rules out most boards sooner than what-ifs could.
        if reasoner.skill.rounds and not is_unique(constraints, budget):
            return False
        return not reasoner.left_open(constraints, self._answer, self._task.opening)

    def _fit(self, sketch: Sketch) -> Fit:
        setter, answer = self._setter, self._answer
        if (puzzle := self._task.build(sketch)) is None:
            return Fit.TOO_EASY
        key: Puzzle | Cells = puzzle
        if self._aim.is_deep and self._aim.is_rated:
            # Rating such a board is slow, and two that stall in one place come out much alike.
            key = setter.prober.left_open(puzzle.constraints, answer, self._task.opening)
            if not key:
                return Fit.TOO_EASY
        if key not in self._fits:
            self._fits[key] = self._aim.fit(puzzle, answer, setter.budget)
        return self._fits[key]


def _numbered_cells(sketch: Sketch) -> int:
    return sum(shape.bit_count() for shape, _ in sums_of(sketch))
