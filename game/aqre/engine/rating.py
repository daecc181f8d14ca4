"""How hard a puzzle is for a person: a model, not fitted to human times. See docs/rating.md.

The steps are those of the walkthrough. Each takes some effort: more for a harder family and for a
greater load, and less when there were several ways forward. The rating is the logarithm of all the
effort, so the hardest moments set it and the easy ones only nudge it.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from math import inf, log
from typing import NamedTuple, TypeAlias

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import LONG, Twin, WhatIf
from aqre.engine.families import Family
from aqre.engine.grid import Cell, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import (
    FAMILY_OF,
    SEARCH,
    TABLE,
    TECHNIQUES,
    TWIN,
    Technique,
    up_to,
)
from aqre.engine.tutor import Choice, NoCompletion, Tutor


class Difficulty(StrEnum):
    GENTLE = "gentle"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def band(self) -> tuple[float, float]:
        """Its ratings: from the first number, up to but not including the second."""
        place = list(Difficulty).index(self)
        return (0.0, *_EDGES)[place], (*_EDGES, inf)[place]

    @staticmethod
    def of(number: float) -> "Difficulty":
        return list(Difficulty)[bisect_right(_EDGES, number)]


_EDGES = (4.0, 5.25, 6.0, 8.0)
"""The ratings at which easy, medium, hard and expert begin."""
_LEVELS: Mapping[Family, tuple[float, float]] = {
    Family.NUMBERS: (1.0, 0),
    Family.LINES: (1.0, 0),
    Family.JOINING: (2.5, 0),
    Family.PAIRS: (2.4, 0.3),
    Family.REACH: (4.2, 0),
    Family.COUNTING: (4.2, 0.4),
    Family.ONE_EACH: (4.2, 0.4),
    Family.SPANNING: (4.2, 0.4),
    Family.WEAVING: (4.2, 0.2),
    Family.BARRIERS: (4.3, 0.25),
    Family.WHAT_IF: (4.3, 0.25),
    Family.CASES: (5.3, 0.25),
}
"""For each family, the rating of a solve that is one step with no load, and what each unit of
load adds to that."""
_SEARCH_LEVEL = 10.0
_TWINS = 0.5
"""What the ghosts that one mark passes on by a variant's rule count as, all together."""
_BASE = 4
"""This many steps of one level take the effort of one step of the next."""
_ORDER = (*TECHNIQUES, SEARCH)

Ceiling: TypeAlias = Difficulty | Family
"""The most that a solve may need."""


class Rating(NamedTuple):
    number: float
    """It rises with difficulty, from 1. One more is four times the effort."""
    difficulty: Difficulty
    hardest: str
    """The id of the technique furthest down the table that the solve needs, or `SEARCH`."""
    techniques: Mapping[str, int]
    """How many steps each technique took, easiest first."""
    load: int
    """This is the greatest whole load of any mark."""

    @property
    def families(self) -> Counter[Family]:
        steps = Counter[Family]()
        for name, count in self.techniques.items():
            if name != SEARCH:
                steps[FAMILY_OF[name]] += count
        return steps


class Deduced(NamedTuple):
    """How far a person gets."""

    marks: Marks
    """The marks at the end, with those that were given."""
    steps: tuple[Choice, ...]
    is_broken: bool = False
    """Whether it turned out that the marks cannot be finished."""

    @property
    def order(self) -> list[Cell]:
        """The cells that were deduced, in solving order."""
        return [cell for step in self.steps for cell in each(step.marks.known)]

    @property
    def rating(self) -> Rating | None:
        """The rating of the steps so far, if there are any."""
        return rating_of(self.steps) if self.steps else None


def rate(
    puzzle: Puzzle, ceiling: Difficulty | None = None, *, pulse: Pulse = no_pulse
) -> Rating | None:
    """The same rating for a puzzle and for all its turns and mirrors.

    None unless it is proved unique. None too, as early as that is certain, if it is beyond the
    ceiling. A ceiling never changes the rating of a puzzle that is within it.
    """
    puzzle, top = upright(puzzle), ceiling.band[1] if ceiling else inf
    status, solutions = solve(puzzle, pulse=pulse)
    if status is not Status.UNIQUE:
        return None
    taken, left, effort = [], puzzle.grid.all, 0.0
    for step in Tutor(puzzle, solutions[0]).solve(BLANK, pulse, rows_within(ceiling)):
        taken.append(step)
        left, effort = left ^ step.marks.known, effort + _effort(step)
        if _number(effort) >= top:
            return None
    return None if left else rating_of(taken)


def deduce(
    puzzle: Puzzle, ceiling: Ceiling, marks: Marks = BLANK, *, pulse: Pulse = no_pulse
) -> Deduced:
    """What a person can deduce from these marks, on a puzzle with any number of solutions.

    A difficulty allows each step that a puzzle of that difficulty may have, however many of them
    it takes. No search step is ever taken, and below the what-ifs the search is not even asked.
    """
    top, taken = ceiling.band[1] if isinstance(ceiling, Difficulty) else inf, []
    try:
        for step in Tutor(puzzle).solve(marks, pulse, rows_within(ceiling), may_search=False):
            if level(step) >= top or step.load > LONG:
                break
            taken.append(step)
            marks = marks.plus(step.marks)
    except NoCompletion:
        return Deduced(marks, tuple(taken), is_broken=True)
    except OutOfBudget:
        pass
    return Deduced(marks, tuple(taken))


def rows_within(ceiling: Ceiling | None) -> tuple[Technique, ...]:
    """The rows of the table that a solve within a ceiling may use."""
    if isinstance(ceiling, Difficulty):
        return tuple(row for row in TABLE if _levels(row.id)[0] < ceiling.band[1])
    return up_to(ceiling) if ceiling else TABLE


def level(step: Choice) -> float:
    if step.technique == SEARCH:
        return _SEARCH_LEVEL
    least, per_load = _levels(step.technique)
    load = float(step.load)
    if load and isinstance(reason := step.why(), WhatIf):
        # Cells that move together are followed as one, and at a glance.
        load -= sum(
            m.known.bit_count() - _TWINS for m, why in reason.chain if isinstance(why, Twin)
        )
    return least + per_load * load


def _levels(technique: str) -> tuple[float, float]:
    return _LEVELS[Family.NUMBERS if technique == TWIN else FAMILY_OF[technique]]


def rating_of(steps: Iterable[Choice]) -> Rating:
    taken, effort, load = Counter[str](), 0.0, 0
    for step in steps:
        taken[step.technique] += 1
        effort, load = effort + _effort(step), max(load, step.load)
    used, number = {name: taken[name] for name in _ORDER if name in taken}, _number(effort)
    return Rating(number, Difficulty.of(number), list(used)[-1], used, load)


def _effort(step: Choice) -> float:
    """One of several ways forward is that many times as easy to find."""
    return float(_BASE ** level(step)) / (step.ways if not step.load else 1)


def _number(effort: float) -> float:
    return round(log(effort, _BASE), 2)
