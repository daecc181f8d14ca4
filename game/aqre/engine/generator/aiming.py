"""Steering the numbering toward a difficulty or a technique.

The reasoner only estimates, so each finished board is judged by the rating itself. Numbers can be
left out of it one after another, which gives a run of ever harder puzzles with the same answer. If
none of them is right, the next board is numbered for a more skilled solver, or a less skilled one.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from aqre.engine import walkthrough
from aqre.engine.budget import Budget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import Layout
from aqre.engine.generator.numbering import Choices, Numbered, Numbering
from aqre.engine.generator.pupil import Pupil
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Ceiling, Difficulty, Rating, allowed, rate
from aqre.engine.rules import Constraints, Sum
from aqre.engine.techniques.table import SEARCH, TIERS, Tier


class _Solver(NamedTuple):
    """The person for whom numbers are chosen."""

    skill: Skill
    tier: Tier
    """The hardest kind of step that they take."""
    giveaway: int
    """How much they mind a number that fills its region by a plain count."""


_SOLVERS = (
    _Solver(Skill.RULES, Tier.RULE, 0),
    _Solver(Skill.JOINING, Tier.JOINING, 0),
    _Solver(Skill.COUNTING, Tier.COUNTING, 30),
    _Solver(Skill.CASES, Tier.CASES, 40),
    _Solver(Skill.SHORT_WHAT_IFS, Tier.WHAT_IF, 60),
    _Solver(Skill.LONG_WHAT_IFS, Tier.WHAT_IF, 80),
    _Solver(Skill.LONG_WHAT_IFS, Tier.WHAT_IF, 160),
)
_FIRST = dict(zip(Difficulty, (1, 2, 3, 4, 5), strict=True))
"""The place in `_SOLVERS` at which each difficulty begins."""
_BY_CHANCE = 12
"""The attempts in which a technique may turn up by itself, before it is built in."""
_PROMISING, _CLIMB = 6.0, 100
"""The rating from which a board is worth varying, and how many variations may fail in a row."""
_COMMON = (Tier.RULE, Tier.WHAT_IF, Tier.BRANCHING)
"""The quick reasoner stands in well enough for these."""
_RATING_STEPS = 20
"""The steps charged for rating each cell, and for each look-ahead that the solve took."""
_LOOK_AHEAD_STEPS = 25


class Aim(NamedTuple):
    difficulty: Difficulty | None = None
    technique: str | None = None
    """One that the solve must take."""
    is_hardest: bool = False
    """Whether the solve must take nothing harder than that technique."""
    allows_giveaways: bool = True
    """Whether a number may fill its region by a plain count. If not, the opening is an idea."""

    @property
    def ceiling(self) -> Ceiling:
        if self.technique and self.is_hardest:
            return self.technique
        if self.difficulty and SEARCH not in allowed(self.difficulty):
            return self.difficulty
        return Tier.BRANCHING


Build = Callable[[Sequence[Sum]], Puzzle]
"""Makes the puzzle that has these numbers."""


class Setter:
    """Numbers one layout after another, and learns from each miss whom to number for."""

    def __init__(self, grid: Grid, aim: Aim, dice: Dice, budget: Budget) -> None:
        self.grid, self.aim, self.dice, self.budget = grid, aim, dice, budget
        self._reasoners = {skill: Reasoner(grid, skill, budget) for skill in Skill}
        if aim.technique and not aim.difficulty and TIERS[aim.technique] not in _COMMON:
            self._reasoners = dict.fromkeys(Skill, Pupil(grid, aim.technique, budget))
        if aim.difficulty:
            self._place = _FIRST[aim.difficulty]
        elif aim.technique:
            self._place = _last_within(min(TIERS[aim.technique], Tier.WHAT_IF))
        else:
            self._place = _FIRST[Difficulty.MEDIUM]
        self._attempts = 0
        self._highest = 0.0
        """The highest rating that the last `tune` came upon."""
        self._shift(0)

    def attempt(
        self,
        layout: Layout,
        choices: Choices,
        build: Build,
        patience: int,
        count: int | None = None,
    ) -> Puzzle | None:
        """A puzzle that meets the aim, perhaps with exactly `count` numbers, or None this time."""
        solver = _SOLVERS[self._place]
        giveaway = solver.giveaway * self.dice.pick((0, 1, 1, 2))
        choices = choices._replace(giveaway=giveaway, allows_giveaways=self.aim.allows_giveaways)
        reasoner = self._reasoners[solver.skill]
        self._attempts += 1
        if isinstance(reasoner, Pupil) and self._attempts > _BY_CHANCE and count is None:
            choices = choices._replace(given=reasoner.opening(layout, self.dice))
            if not choices.given:
                return None
            build = partial(_built_on, build, choices.given)
        numbering = Numbering(layout, choices, reasoner, self.dice)
        if found := numbering.attempt(patience):
            tune = partial(self.tune, layout, choices.given, build=build, count=count)
            return tune(found) or self._climb(numbering, found, tune)
        self._shift(self.dice.below(3) - 1 if solver.tier >= Tier.CASES else 1)
        return None

    def _climb(
        self, numbering: Numbering, found: Numbered, tune: Callable[[Numbered], Puzzle | None]
    ) -> Puzzle | None:
        """Few boards are expert by chance, so one that is hard is varied toward ever harder."""
        record, stale = self._highest, 0
        while self.aim.difficulty is Difficulty.EXPERT and record >= _PROMISING and stale < _CLIMB:
            stale += 1
            if other := numbering.varied(found):
                if puzzle := tune(other):
                    return puzzle
                if self._highest >= record:
                    found, record, stale = other, self._highest, stale * (self._highest == record)
        return None

    def tune(
        self,
        layout: Layout,
        given: Sequence[Sum],
        found: Numbered,
        build: Build,
        count: int | None = None,
    ) -> Puzzle | None:
        """Leaves numbers out, or puts spare ones in, until the rating is the one aimed at."""
        run, self._highest = self._thinnings(layout, given, found), 0.0
        if count is not None:
            run = [quotas for quotas in run if len(quotas) == count]
        # A one-cell region looks forgotten without its number.
        singles = [sum(cells.bit_count() == 1 for cells, _ in quotas) for quotas in run]
        place = singles.count(singles[0]) - 1 if run and not layout.is_open else len(run) - 1
        if layout.is_full:
            place = 0
        low, high = 0, len(run) - 1
        while low <= high:
            puzzle = build(run[place])
            if (miss := self._miss(puzzle)) == 0:
                return puzzle if self._is_taught(puzzle) else None
            low, high = (place + 1, high) if miss < 0 else (low, place - 1)
            place = high if miss < 0 and high == len(run) - 1 else (low + high) // 2
        self._shift(-1 if high < 0 else low == len(run))
        return None

    def _thinnings(self, layout: Layout, given: Sequence[Sum], found: Numbered) -> list[list[Sum]]:
        """Sets of numbers that the solver can finish, from all that fit down to all it needs."""
        needed, answer = found
        taken = sum(cells for cells, _ in (*given, *needed))
        blank = [] if layout.is_open else [shape for shape in layout.shapes if not shape & taken]
        spare = [(shape, (shape & answer).bit_count()) for shape in blank]
        spare = [quota for quota in spare if layout.numbers is None or quota[1] in layout.numbers]
        if not self.aim.allows_giveaways:
            spare = [(shape, number) for shape, number in spare if 0 < number < shape.bit_count()]
        solver = _SOLVERS[self._place]

        def keenness(quota: Sum) -> tuple[bool, bool, bool]:
            """Those that sort first are the first to be left out."""
            size = quota[0].bit_count()
            is_giveaway = solver.giveaway > 0 and quota[1] in (0, size)
            return size == 1 and not layout.is_open, quota not in spare, not is_giveaway

        run = [[*needed, *spare]]
        for quota in sorted(self.dice.shuffled(run[0]), key=keenness):
            rest = [other for other in run[-1] if other != quota]
            is_spare = all(one in rest for one in needed)
            constraints = Constraints(self.grid).with_regions(*given, *rest)
            if is_spare or self._reasoners[solver.skill].finishes(constraints, answer):
                run.append(rest)
        return run

    def _miss(self, puzzle: Puzzle) -> int:
        """Below 0 if a puzzle is too easy, above 0 if it is too hard."""
        aim = self.aim
        rating = self._rated(puzzle)
        if rating is None:
            return 1
        if aim.difficulty and rating.difficulty is not aim.difficulty:
            return -1 if rating.number < aim.difficulty.band[0] else 1
        return -1 if aim.technique and aim.technique not in rating.techniques else 0

    def _rated(self, puzzle: Puzzle) -> Rating | None:
        cells = self.grid.all.bit_count()
        self.budget.spend(_RATING_STEPS * cells)
        rating = rate(puzzle, self.aim.ceiling, pulse=self.budget.pulse)
        if rating:
            self._highest = max(self._highest, rating.number)
            slow = sum(n for name, n in rating.techniques.items() if TIERS[name] >= Tier.WHAT_IF)
        else:
            slow = 4 * (_SOLVERS[self._place].tier >= Tier.WHAT_IF)
        self.budget.spent += _LOOK_AHEAD_STEPS * cells * slow
        return rating

    def _is_taught(self, puzzle: Puzzle) -> bool:
        """The hints take steps in another order than the rating, so they are asked as well."""
        self.budget.spent += 2 * _RATING_STEPS * self.grid.all.bit_count()
        used, known = set(), 0
        for step in walkthrough.steps(puzzle, pulse=self.budget.pulse):
            if step.technique == SEARCH:
                return False
            used.add(step.technique)
            known |= step.marks.known
        return known == self.grid.all and self.aim.technique in (None, *used)

    def _shift(self, change: int) -> None:
        """Turns to a more skilled solver or a less skilled one, within the ceiling."""
        top = _last_within(max(TIERS[name] for name in allowed(self.aim.ceiling)))
        # Many a short what-if of the reasoner's is a named technique to the rating.
        top += self.aim.ceiling is Difficulty.MEDIUM
        self._place = max(0, min(top, self._place + change))


def _built_on(build: Build, given: Sequence[Sum], quotas: Sequence[Sum]) -> Puzzle:
    return build([*given, *quotas])


def _last_within(tier: Tier) -> int:
    return max(place for place, solver in enumerate(_SOLVERS) if solver.tier <= tier)
