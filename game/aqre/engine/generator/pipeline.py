"""The one pipeline makes every puzzle: a layout is numbered, and then thinned under a judge.

The reasoner that guides the numbering only estimates, so each finished board is judged by the
rating or the ladder itself. Thinning makes it harder, but never past its aim. A near miss is varied
for as long as that brings it nearer. Then the next layout is numbered for a more skilled solver, or
a less skilled one.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.families import Family
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judge import PER_FAULT, Aim, Miss, is_unique, looks
from aqre.engine.generator.numbering import Choices, Numbered, Numbering
from aqre.engine.generator.patches import PatchNumbering
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.generator.themes import Layout, Sketch, sums_of
from aqre.engine.generator.thinning import drops, filled, merges, sweeps, thinned, thinnest
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Constraints

PREFERRED_STEPS = 150_000
"""For so long a wish is kept that nobody has asked for, such as that there be no giveaway."""
_PROMISING, _VARIATIONS = 0.3, 6
"""A board within this miss is varied, until so many variations in a row have failed."""
_PROGRESS = 0.05
"""A variation that comes no nearer than this counts as one that failed."""
_POLISHING, _POLISHING_BY_GRADE = 70, 250
"""A finished board is varied for its looks until so many steps are spent, for each cell up to a
hundred: too few to notice. A board that need not be rated has time for more."""
_ROUNDS = 3
"""A board that is too easy is thinned so many times over."""
_KEPT = 0.75
"""A full layout keeps this share of its numbered cells, unless it is to need what-ifs."""


class Task(NamedTuple):
    """A task is a layout that is to be numbered."""

    layout: Layout
    choices: Choices
    build: Callable[[Sketch], Puzzle | None]
    """It makes the puzzle of a sketch, unless the sketch will not do."""
    is_full: bool = False
    """A full layout looks best with a number in most shapes, needed or not."""


class Tuned(NamedTuple):
    miss: Miss
    puzzle: Puzzle | None = None
    """There is a puzzle only if the aim is met."""


class Setter:
    """A setter numbers one layout after another, and learns from each miss whom to number for."""

    def __init__(self, grid: Grid, aim: Aim, dice: Dice, budget: Budget) -> None:
        self.grid, self.aim, self.dice, self.budget = grid, aim, dice, budget
        cells, (skills, self._first) = grid.all.bit_count(), aim.skills(grid)
        self._reasoners = [Reasoner(grid, skill, aim.idea, budget) for skill in skills]
        self._place = self._first
        self.direct = Reasoner(grid, Skill(Family.BARRIERS), Family.COUNTING, budget)
        """This reasoner knows all that is quick, and takes no what-if."""
        self.prober = Reasoner(
            grid, Skill(Family.CASES, 12 if cells > 25 else 2), Family.COUNTING, budget
        )
        """A board that this reasoner finishes hardly ever needs a long look ahead."""
        self._polishing = (_POLISHING if aim.is_rated else _POLISHING_BY_GRADE) * min(100, cells)
        self._answer: Cells | None = None
        self.has_finished = False
        """This tells whether it has come upon any unique puzzle, whatever its rating."""

    @property
    def reasoner(self) -> Reasoner:
        return self._reasoners[self._place]

    @property
    def _quick(self) -> Reasoner:
        """Return the present reasoner, or the direct one if that would take what-ifs."""
        return self.direct if self.reasoner.skill.rounds else self.reasoner

    def shift(self, change: int) -> None:
        """Number the next layout for a more skilled solver, or a less skilled one."""
        self._place = max(0, min(len(self._reasoners) - 1, self._place + change))

    def forget(self) -> None:
        """Go back to the first skill, for layouts of another kind."""
        self._place = self._first

    def attempt(self, task: Task, patience: int, *, is_quick: bool = False) -> Puzzle | None:
        """Return a puzzle that meets the aim, or None this time.

        A quick attempt numbers with no what-if, and leaves it to the thinning to bring those in.
        """
        reasoner = self._quick if is_quick else self.reasoner
        numbering: Numbering | PatchNumbering
        if task.choices.given.is_plain or task.layout.is_open:
            numbering = Numbering(task.layout, task.choices, reasoner, self.dice)
            found = numbering.attempt(patience)
        else:
            numbering = PatchNumbering(task.layout, task.choices, reasoner, self.dice)
            if (answer := numbering.start(self._answer)) is None:
                return None
            found, self._answer = numbering.attempt(answer, patience), answer
        if not found:
            if not is_quick or not (reasoner is self.direct or task.layout.is_open):
                self.shift(1)
            return None
        found = self._polished(task, numbering, found)
        best, stale = self.tune(task, found), 0
        # A long look ahead comes of the thinning, which a variation would have to begin again.
        promising = 0 if self.aim.is_deep else _PROMISING + PER_FAULT * self.aim.times
        # Under an extra rule a finished board is rare, so more is made of it.
        worth = 1 if task.choices.given.is_plain else 3
        while (
            not best.puzzle and best.miss.size < promising * worth and stale < _VARIATIONS * worth
        ):
            stale += 1
            if other := numbering.varied(found):
                tuned = self.tune(task, other)
                if tuned.miss.size <= best.miss.size - _PROGRESS:
                    stale = 0
                if tuned.miss.size <= best.miss.size:
                    best, found = tuned, other
        if not best.puzzle:
            self.shift(-best.miss.side)
        return best.puzzle

    def _polished(
        self, task: Task, numbering: Numbering | PatchNumbering, found: Numbered
    ) -> Numbered:
        """Vary a finished board for its looks, while there are steps left for that."""
        if self.budget.spent >= self._polishing:
            return found
        score = _looks(task, found)
        while self.budget.spent < self._polishing:
            self.budget.spend(self.grid.all.bit_count())
            if (other := numbering.varied(found)) and (new := _looks(task, other)) >= score:
                found, score = other, new
        return found

    def tune(self, task: Task, found: Numbered) -> Tuned:
        """Thin a numbered board until it meets the aim, or else return its nearest miss."""
        self.has_finished = True
        return _Tuning(self, task, found).tuned(self._quick, self._reasoners[-1])


class _Tuning:
    """A tuning thins one numbered board."""

    def __init__(self, setter: Setter, task: Task, found: Numbered) -> None:
        self._setter, self._aim, self._task, self._answer = setter, setter.aim, task, found.answer
        self._full = filled(task.layout, task.choices, found)
        self._verdicts: dict[Puzzle | Cells, Tuned] = {}

    def tuned(self, quick: Reasoner, best_skilled: Reasoner) -> Tuned:
        layout, choices, dice = self._task.layout, self._task.choices, self._setter.dice
        sketch = self._full if self._task.is_full else self._tidied(quick)
        if self._task.build(sketch) is None:
            return Tuned(Miss(inf, 0))
        if (best := self._judged(sketch)).miss.side > 0:
            sketch, best = self._full, self._judged(self._full)
        for round_ in range(_ROUNDS):
            # A grade is promised to need every number, which takes one round at the least.
            if best.miss.side > 0 or (best.puzzle and (self._aim.is_rated or round_)):
                break
            changes = drops(layout, choices, sketch, dice)
            if layout.may_merge:
                changes = merges(layout, choices, sketch, self._answer, dice) + changes
            for thinner in thinned(sketch, changes, partial(self._holds, best_skilled)):
                sketch = thinner
                if self._aim.is_rated and (tuned := self._judged(sketch)).miss <= best.miss:
                    best = tuned
                    if best.puzzle:
                        break
            if not self._aim.is_rated:
                best = self._judged(sketch)
        return best

    def _tidied(self, reasoner: Reasoner) -> Sketch:
        """Return the board without the numbers and the crumbs that the reasoner can spare."""
        layout, choices, full = self._task.layout, self._task.choices, self._full
        finishes = partial(self._finishes, reasoner)
        sketch = thinnest(full, drops(layout, choices, full, self._setter.dice), finishes)
        # Only a crowded board has crumbs enough to be worth a region's plain shape.
        if layout.is_open and layout.may_merge and not reasoner.can_count:
            sketch = thinnest(sketch, sweeps(layout, choices, sketch, self._answer), finishes)
        return sketch

    def _holds(self, reasoner: Reasoner, sketch: Sketch) -> bool:
        """Tell whether a thinner board is still not too hard."""
        if self._aim.is_deep:
            is_solvable = is_unique(self._constraints(sketch), self._setter.budget)
        elif self._task.is_full and _numbered_cells(sketch) < _KEPT * _numbered_cells(self._full):
            return False
        else:
            is_solvable = self._finishes(reasoner, sketch)
        return is_solvable and (not self._aim.is_rated or self._judged(sketch).miss.side < 0)

    def _finishes(self, reasoner: Reasoner, sketch: Sketch) -> bool:
        constraints, budget = self._constraints(sketch), self._setter.budget
        if not self._aim.is_rated:
            return self._aim.is_within_grade(constraints, self._answer, budget)
        # The search rules out most boards sooner than what-ifs could.
        if reasoner.skill.rounds and not is_unique(constraints, budget):
            return False
        return not reasoner.left_open(constraints, self._answer, self._task.choices.opening)

    def _judged(self, sketch: Sketch) -> Tuned:
        if (puzzle := self._task.build(sketch)) is None:
            return Tuned(Miss(inf, -1))
        key: Puzzle | Cells = puzzle
        if self._aim.is_deep:
            # Rating such a board is slow, and two that stall in one place come out much alike.
            prober, opening = self._setter.prober, self._task.choices.opening
            if not (key := prober.left_open(puzzle.constraints, self._answer, opening)):
                return Tuned(Miss(inf, -1))
        if key not in self._verdicts:
            miss = self._aim.miss(puzzle, self._answer, self._setter.budget)
            self._verdicts[key] = Tuned(miss, None if miss.size else puzzle)
        return self._verdicts[key]

    def _constraints(self, sketch: Sketch) -> Constraints:
        return self._task.choices.given._replace(sums=tuple(sums_of(sketch)))


def _looks(task: Task, found: Numbered) -> float:
    puzzle = task.build(filled(task.layout, task.choices, found))
    return looks(puzzle) if puzzle else -inf


def _numbered_cells(sketch: Sketch) -> int:
    return sum(shape.bit_count() for shape, _ in sums_of(sketch))
