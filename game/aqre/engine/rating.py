"""A rating models how hard a puzzle is for a person. It is not fitted to human times.

The steps are those of the walkthrough. Each takes some effort: more for a harder family and for a
greater load, and less when there were several ways forward. The rating is the logarithm of all the
effort, so the hardest moments set it and the easy ones only nudge it. See docs/rating.md.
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
        """Return the difficulty's ratings: from the first number up to, but without, the second."""
        place = list(Difficulty).index(self)
        return (0.0, *_EDGES)[place], (*_EDGES, inf)[place]

    @staticmethod
    def of(number: float) -> "Difficulty":
        return list(Difficulty)[bisect_right(_EDGES, number)]


_EDGES = (4.0, 5.25, 6.0, 8.0)
"""Easy, medium, hard and expert begin at these ratings."""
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
"""Each family has the level of a step with no load, and what each unit of load adds to that."""
_SEARCH_LEVEL = 10.0
_TWINS = 0.5
"""The ghosts that one mark passes on by a variant's rule count as this much, all together."""
_BASE = 4
"""This many steps of one level take the effort of one step of the next."""

Ceiling: TypeAlias = Difficulty | Family
"""A ceiling is the most that a solve may need."""


class SolveRating(NamedTuple):
    number: float
    """The number rises with difficulty, from 1. One more is four times the effort."""
    difficulty: Difficulty
    hardest: str
    """This is the id of the solve's technique that is furthest down the table, or `SEARCH`."""
    techniques: Mapping[str, int]
    """This counts the steps that each technique took, easiest first."""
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
    """This is how far a person gets, and by which steps."""

    marks: Marks
    """These are the marks at the end, with those that were given."""
    steps: tuple[Choice, ...]
    is_broken: bool = False
    """This says whether it turned out that the marks cannot be finished."""


def rate(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> SolveRating | None:
    """Return the rating that a puzzle shares with its turns, or None unless it is proved unique."""
    puzzle = upright(puzzle)
    status, solutions = solve(puzzle, pulse=pulse)
    if status is not Status.UNIQUE:
        return None
    return rating_of(Tutor(puzzle, solutions[0]).solve(BLANK, pulse))


def deduce(
    puzzle: Puzzle, ceiling: Ceiling, marks: Marks = BLANK, *, pulse: Pulse = no_pulse
) -> Deduced:
    """Return what a person can deduce from these marks, however many solutions there are.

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
    """Return the rows of the table that a solve within a ceiling may use."""
    if isinstance(ceiling, Difficulty):
        return tuple(row for row in TABLE if _levels(row.id)[0] < ceiling.band[1])
    return up_to(ceiling) if ceiling else TABLE


def level(step: Choice) -> float:
    """Return the rating of a solve that is only this step."""
    if step.technique == SEARCH:
        return _SEARCH_LEVEL
    least, per_load = _levels(step.technique)
    load = float(step.load)
    if load and isinstance(reason := step.why(), WhatIf):
        # Cells that move together are followed as one, and at a glance.
        load -= sum(marks.size - _TWINS for marks, why in reason.chain if isinstance(why, Twin))
    return least + per_load * load


def _levels(technique: str) -> tuple[float, float]:
    return _LEVELS[Family.NUMBERS if technique == TWIN else FAMILY_OF[technique]]


def rating_of(steps: Iterable[Choice]) -> SolveRating:
    """Return the rating of a solve that takes these steps, of which there is at least one."""
    taken, effort, load = Counter[str](), 0.0, 0
    for step in steps:
        taken[step.technique] += 1
        # One of several ways forward is that many times as easy to find.
        effort += _BASE ** level(step) / (1 if step.load else step.ways)
        load = max(load, step.load)
    used = {name: taken[name] for name in (*TECHNIQUES, SEARCH) if name in taken}
    number = round(log(effort, _BASE), 2)
    return SolveRating(number, Difficulty.of(number), list(used)[-1], used, load)
