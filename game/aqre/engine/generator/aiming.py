"""Steering the numbering toward a difficulty and an idea.

The reasoner only estimates, so each finished board is judged by the rating itself. Weakening it
gives a run of ever harder puzzles with the same answer. If none of them is right, a near miss is
varied for as long as that brings it nearer. Then the next board is numbered for a more skilled
solver, or a less skilled one.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import takewhile
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.families import Family
from aqre.engine.generator.climbing import Climbing
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.exhausting import is_unique
from aqre.engine.generator.judging import PER_FAULT, Aim, Miss
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Choices, Numbered, Numbering
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.generator.themes import Layout
from aqre.engine.generator.weakening import filled, weakenings
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import ANYWHERE, Constraints, Sum

_PROMISING, _VARIATIONS = 0.55, 14
"""The miss within which a board is worth varying, and how many variations may fail in a row."""
_PROGRESS = 0.05
"""A variation that comes no nearer than this counts as one that failed."""
_KEPT = 0.75
"""The share of its numbered cells that a full layout keeps, unless it is to need what-ifs."""


class Task(NamedTuple):
    """A layout to be numbered."""

    layout: Layout
    choices: Choices
    build: Callable[[Constraints], Puzzle | None]
    """Makes the puzzle that has these numbers, unless they will not do."""
    is_full: bool = False
    """Whether it looks best with a number in most shapes, needed or not."""
    numbers: int | None = None
    """How many numbers to add, if that is fixed."""


class Tuned(NamedTuple):
    miss: Miss
    puzzle: Puzzle | None = None
    """There is one only if the aim is met."""


class Setter:
    """Numbers one layout after another, and learns from each miss whom to number for."""

    def __init__(self, grid: Grid, aim: Aim, dice: Dice, budget: Budget) -> None:
        self.grid, self.aim, self.dice, self.budget = grid, aim, dice, budget
        self._skills, self._place = aim.skills(grid)
        self._reasoners = [Reasoner(grid, skill, aim.idea, budget) for skill in self._skills]
        self._direct = Reasoner(grid, Skill(Family.BARRIERS), Family.COUNTING, budget)
        self._promising = _PROMISING + PER_FAULT * aim.times
        self._answer: Cells | None = None
        self.has_finished = False
        """Whether it has come upon any unique puzzle, whatever its rating."""

    @property
    def reasoner(self) -> Reasoner:
        return self._reasoners[self._place]

    def attempt(self, task: Task, patience: int) -> Puzzle | None:
        """A puzzle that meets the aim, or None this time."""
        reasoner, dice = self.reasoner, self.dice
        # A layout that can be dropped is numbered with no what-if. Weakening brings those in.
        quick = self._direct if task.is_full and reasoner.skill.rounds else reasoner
        numbering: Numbering | Climbing
        if task.choices.given.is_plain or task.layout.is_open:
            numbering = Numbering(task.layout, task.choices, quick, dice)
            found = numbering.attempt(patience)
        else:
            numbering = Climbing(task.layout, task.choices, quick, dice)
            if (answer := numbering.start(self._answer)) is None:
                return None
            found, self._answer = numbering.attempt(answer, patience), answer
        if not found:
            is_plain = reasoner.skill.family.rank < Family.BARRIERS.rank
            self.shift(1 if is_plain or not task.is_full else 0)
            return None
        best, stale = self.tune(task, found), 0
        while not best.puzzle and best.miss.size < self._promising and stale < _VARIATIONS:
            stale += 1
            if other := numbering.varied(found):
                tuned = self.tune(task, other)
                if tuned.miss.size <= best.miss.size:
                    stale *= tuned.miss.size > best.miss.size - _PROGRESS
                    best, found = tuned, other
        self.shift(-best.miss.side)
        return best.puzzle

    def tune(self, task: Task, found: Numbered) -> Tuned:
        """The puzzle of the run that meets the aim, or else the nearest miss."""
        layout, choices, reasoner = task.layout, task.choices, self.reasoner
        is_deep = reasoner.skill.family is Family.CASES

        def finishes(sums: list[Sum]) -> bool:
            return reasoner.finishes(choices.given.with_regions(*sums), found.answer)

        def is_solvable(sums: list[Sum]) -> bool:
            """The search goes further than any skill, and is quicker than the best."""
            whole = choices.given.with_regions(*sums)
            return is_unique(whole, self.budget) if is_deep else finishes(sums)

        full, best = filled(layout, choices, found), Tuned(Miss(inf, 0))
        weaker = weakenings(layout, choices, found, is_solvable, self.dice)
        is_kept_full = task.is_full and task.numbers is None and not layout.is_open
        if is_kept_full and not reasoner.skill.rounds:
            best = self._judge(task, full)
            if best.puzzle or best.miss.side > 0:
                return best
            run = list(takewhile(lambda sums: _area(sums) >= _area(full) * _KEPT, weaker))
        else:
            run = [sums for sums in (full, *weaker) if task.numbers in (None, len(sums))]
        low, high, place = 0, len(run) - 1, len(run) - 1
        if is_deep:
            # Rating a board that is far too hard is slow, so it starts where the skill ends.
            beyond = bisect_left(run, True, key=lambda sums: not finishes(sums))
            place = min(high, beyond if self.aim.difficulty else max(0, beyond - 1))
        while low <= high and not best.puzzle:
            sums = (
                self._refilled(task, run[place], full) if is_kept_full and is_deep else run[place]
            )
            tuned = self._judge(task, sums)
            best = tuned if tuned.miss.size <= best.miss.size else best
            low, high = (place + 1, high) if tuned.miss.side < 0 else (low, place - 1)
            place = max(low, min(high, place - tuned.miss.side)) if is_deep else (low + high) // 2
        return best

    def _refilled(self, task: Task, sums: list[Sum], full: list[Sum]) -> list[Sum]:
        """With every number put back that takes the solve no further before its first what-if."""
        given, follow = task.choices.given, self._direct.follow
        stalled = follow(given.with_regions(*sums), 0, 0, ANYWHERE)
        assert stalled
        known = (stalled[0] | stalled[1]) & ~sum(cells for cells, _ in sums)
        back = [one for one in full if not (one[0] & ~known or is_giveaway(*one))]
        return sums + back

    def _judge(self, task: Task, sums: list[Sum]) -> Tuned:
        puzzle = task.build(task.choices.given.with_regions(*sums))
        self.has_finished = True
        miss = self.aim.miss(puzzle, self.budget) if puzzle else Miss(inf, -1)
        return Tuned(miss, None if miss.size else puzzle)

    def shift(self, change: int) -> None:
        self._place = max(0, min(len(self._skills) - 1, self._place + change))


def _area(sums: list[Sum]) -> int:
    return sum(cells.bit_count() for cells, _ in sums)
