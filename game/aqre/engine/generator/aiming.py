"""Steering the numbering toward a difficulty or a technique.

The reasoner only estimates, so each finished board is judged by the rating itself. Numbers can be
left out of it one after another, which gives a run of ever harder puzzles with the same answer. If
none of them is right, the next board is numbered for a more skilled solver, or a less skilled one.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from aqre.engine.budget import Budget
from aqre.engine.generator.dice import Dice, random_shading
from aqre.engine.generator.judging import Aim, TechniqueReasoner, is_among, is_rare, skill_for
from aqre.engine.generator.numbering import Choices, Numbered, Numbering
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Grid, first
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Constraints, Sum

_AUDIENCES = (
    (Skill.RULES, 0),
    (Skill.JOINING, 0),
    (Skill.COUNTING, 30),
    (Skill.CASES, 40),
    (Skill.SHORT_WHAT_IFS, 60),
    (Skill.LONG_WHAT_IFS, 80),
    (Skill.LONG_WHAT_IFS, 160),
)
"""For whom numbers are chosen: their skill, and how much they mind a number that fills its region
by a plain count."""
_FIRST = dict(zip(Difficulty, (1, 2, 3, 4, 5), strict=True))
"""The place in `_AUDIENCES` at which each difficulty begins."""
_BY_CHANCE = 12
"""The attempts in which a technique may turn up by itself, before it is built in."""
_OPENINGS, _MOST_IN_AN_OPENING = 40, 7
_PROMISING, _CLIMB = 6.0, 100
"""The rating from which a board is worth varying, and how many variations may fail in a row."""
_RATING_STEPS, _LOOK_AHEAD_STEPS = 20, 25
"""The steps charged for rating each cell, and for each look-ahead that the solve took."""

Build: TypeAlias = Callable[[Constraints], Puzzle]
"""Makes the puzzle that has these numbers."""


class Setter:
    """Numbers one layout after another, and learns from each miss whom to number for."""

    def __init__(self, grid: Grid, aim: Aim, dice: Dice, budget: Budget) -> None:
        self.grid, self.aim, self.dice, self.budget = grid, aim, dice, budget
        self._reasoners = {skill: Reasoner(grid, skill, budget) for skill in Skill}
        self._place = _FIRST[aim.difficulty or Difficulty.MEDIUM]
        if aim.technique and not aim.difficulty:
            self._place = _last_within(skill_for(aim.technique))
            if is_rare(aim.technique):
                self._reasoners = dict.fromkeys(
                    Skill, TechniqueReasoner(grid, aim.technique, budget)
                )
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
        skill, giveaway = _AUDIENCES[self._place]
        giveaway *= self.dice.pick((0, 1, 1, 2))
        choices = choices._replace(giveaway=giveaway, allows_giveaways=self.aim.allows_giveaways)
        reasoner = self._reasoners[skill]
        self._attempts += 1
        if (
            isinstance(reasoner, TechniqueReasoner)
            and self._attempts > _BY_CHANCE
            and count is None
        ):
            if not (opening := self._opening(layout, reasoner)):
                return None
            choices = choices._replace(given=opening)
        numbering = Numbering(layout, choices, reasoner, self.dice)
        if found := numbering.attempt(patience):
            tune = partial(self.tune, layout, choices.given, build=build, count=count)
            return tune(found) or self._climb(numbering, found, tune)
        self._shift(self.dice.below(3) - 1 if skill >= Skill.CASES else 1)
        return None

    def _opening(self, layout: Layout, reasoner: TechniqueReasoner) -> Constraints | None:
        """A few numbers, close together, that call for the technique, if any are found.

        A rare technique seldom turns up by itself, but often stays needed once it is built in.
        """
        grid, dice = self.grid, self.dice
        for _ in range(_OPENINGS if layout.shapes else 0):
            self.budget.spend(5 * grid.all.bit_count())
            if (answer := random_shading(grid, dice)) is None:
                continue
            centre, opening = first(dice.pick(layout.shapes)), Constraints(grid)
            drawn = dice.shuffled(layout.shapes)[:60]
            for shape in sorted(drawn, key=lambda s: grid.distance(first(s), centre)):
                number = (shape & answer).bit_count()
                if shape & opening.summed or (layout.numbers and number not in layout.numbers):
                    continue
                opening = opening.with_regions((shape, number))
                if opening.sums[1:] and reasoner.calls_for_technique(opening):
                    return opening
                if len(opening.sums) == _MOST_IN_AN_OPENING:
                    break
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
        given: Constraints,
        found: Numbered,
        build: Build,
        count: int | None = None,
    ) -> Puzzle | None:
        """Leaves numbers out, or puts spare ones in, until the rating is the one aimed at."""
        run, self._highest = self._thinnings(layout, given, found), 0.0
        run = [sums for sums in run if count in (None, len(sums))]
        # A one-cell region looks forgotten without its number.
        singles = [sum(cells.bit_count() == 1 for cells, _ in sums) for sums in run]
        place = singles.count(singles[0]) - 1 if run and not layout.is_open else len(run) - 1
        if layout.is_full:
            place = 0
        low, high = 0, len(run) - 1
        while low <= high:
            puzzle = build(given.with_regions(*run[place]))
            if (miss := self._miss(puzzle)) == 0:
                return puzzle
            low, high = (place + 1, high) if miss < 0 else (low, place - 1)
            place = high if miss < 0 and high == len(run) - 1 else (low + high) // 2
        self._shift(-1 if high < 0 else low == len(run))
        return None

    def _thinnings(self, layout: Layout, given: Constraints, found: Numbered) -> list[list[Sum]]:
        """Sets of numbers that the audience can finish, from all that fit down to all it needs."""
        needed, answer = found
        taken = given.with_regions(*needed).summed
        blank = [] if layout.is_open else [shape for shape in layout.shapes if not shape & taken]
        spare = [(shape, (shape & answer).bit_count()) for shape in blank]
        spare = [one for one in spare if layout.numbers is None or one[1] in layout.numbers]
        if not self.aim.allows_giveaways:
            spare = [(shape, number) for shape, number in spare if 0 < number < shape.bit_count()]
        skill, giveaway = _AUDIENCES[self._place]

        def leaving_order(region: Sum) -> tuple[bool, bool, bool]:
            size = region[0].bit_count()
            is_giveaway = giveaway > 0 and region[1] in (0, size)
            return size == 1 and not layout.is_open, region not in spare, not is_giveaway

        run = [[*needed, *spare]]
        for region in sorted(self.dice.shuffled(run[0]), key=leaving_order):
            rest = [other for other in run[-1] if other != region]
            is_spare = all(one in rest for one in needed)
            if is_spare or self._reasoners[skill].finishes(given.with_regions(*rest), answer):
                run.append(rest)
        return run

    def _miss(self, puzzle: Puzzle) -> int:
        """Below 0 if a puzzle is too easy, above 0 if it is too hard."""
        aim, budget, cells = self.aim, self.budget, self.grid.all.bit_count()
        budget.spend(_RATING_STEPS * cells)
        if (rating := aim.rate(puzzle, budget.pulse)) is None:
            budget.spent += (
                4 * _LOOK_AHEAD_STEPS * cells * (_AUDIENCES[self._place][0] > Skill.CASES)
            )
            return 1
        slow = sum(n for name, n in rating.techniques.items() if skill_for(name) > Skill.CASES)
        budget.spent += _LOOK_AHEAD_STEPS * cells * slow
        self._highest = max(self._highest, rating.number)
        if aim.difficulty and rating.difficulty is not aim.difficulty:
            return -1 if rating.number < aim.difficulty.band[0] else 1
        return 0 if is_among(aim.technique, rating.techniques) else -1

    def _shift(self, change: int) -> None:
        """Turns to a more skilled audience or a less skilled one, within the ceiling."""
        self._place = max(0, min(_last_within(self.aim.top_skill), self._place + change))


def _last_within(top: Skill) -> int:
    return max(place for place, (skill, _) in enumerate(_AUDIENCES) if skill <= top)
