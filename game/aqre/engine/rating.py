"""How hard a puzzle is for a person: a model, not fitted to human times. See docs/rating.md.

The puzzle is solved in waves, always by the easiest technique that applies. Each wave takes some
effort: more for a harder step, and less when there were several ways forward. The rating is the
logarithm of all the effort, so the hardest moments set it and the easy ones only nudge it.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from math import inf, log
from typing import NamedTuple, TypeAlias

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.grid import Cell, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import SEARCH, TABLE, TECHNIQUES, TIERS, Tier
from aqre.engine.tutor import Tutor
from aqre.engine.waves import NoCompletion, Wave, focus, quick_waves, wave_of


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
_LEVELS: Mapping[Tier, float] = {
    Tier.RULE: 1.0,
    Tier.JOINING: 2.5,
    Tier.COUNTING: 4.0,
    Tier.CASES: 5.0,
    Tier.COMBINING: 5.75,
    Tier.WHAT_IF: 6.0,
    Tier.BRANCHING: 6.5,
    Tier.SEARCH: 10.0,
}
"""The rating of a solve that is just one step of a tier."""
_PER_GHOST = 0.2
"""What each supposed or forced mark adds to the level of a what-if."""
_BASE = 4
"""This many steps of one level take the effort of one step of the next."""
_ORDER = (*TECHNIQUES, SEARCH)

Ceiling: TypeAlias = Difficulty | Tier | str
"""The most that a solve may need: a difficulty, a tier, or a technique by its id."""


class Rating(NamedTuple):
    number: float
    """It rises with difficulty, from 1. One more is four times the effort."""
    difficulty: Difficulty
    hardest: str
    """The id of the technique furthest down the table that the solve needs, or `SEARCH`."""
    techniques: Mapping[str, int]
    """How many steps each technique took, easiest first."""


class Progress(NamedTuple):
    """How far a person gets."""

    marks: Marks
    """The marks at the end, with those that were given."""
    waves: tuple[Wave, ...]
    is_broken: bool = False
    """Whether it turned out that the marks cannot be finished."""

    @property
    def order(self) -> list[Cell]:
        """The cells that were deduced, in solving order."""
        return [cell for wave in self.waves for cell in each(wave.marks.known)]

    @property
    def rating(self) -> Rating | None:
        """The rating of the steps so far, if there are any."""
        return _rating(self.waves) if self.waves else None


def rate(
    puzzle: Puzzle, ceiling: Ceiling | None = None, *, pulse: Pulse = no_pulse
) -> Rating | None:
    """The same rating for a puzzle and for all its turns and mirrors.

    None unless it is proved unique. None too, as early as that is certain, if it is beyond the
    ceiling. A ceiling never changes the rating of a puzzle that is within it.
    """
    top = ceiling.band[1] if isinstance(ceiling, Difficulty) else inf
    puzzle = upright(puzzle)
    taken, marks, effort = [], BLANK, 0.0
    try:
        for wave in _waves(puzzle, BLANK, SEARCH if ceiling is None else ceiling, True, pulse):
            taken.append(wave)
            marks, effort = marks.plus(wave.marks), effort + _effort(wave)
            if _number(effort) >= top:
                return None
    except (NoCompletion, OutOfBudget):
        return None
    # Every step is sound, so steps that fill the board prove that it has one solution.
    return _rating(taken) if marks.known == puzzle.grid.all else None


def deduce(
    puzzle: Puzzle, ceiling: Ceiling, marks: Marks = BLANK, *, pulse: Pulse = no_pulse
) -> Progress:
    """What a person can deduce from these marks, on a puzzle with any number of solutions.

    A difficulty allows each step that a puzzle of that difficulty may have, however many of them
    it takes. No search step is ever taken, and below the what-ifs the search is not even asked.
    """
    top = ceiling.band[1] if isinstance(ceiling, Difficulty) else inf
    taken = []
    try:
        for wave in _waves(puzzle, marks, ceiling, False, pulse):
            if _level(wave) >= top:
                break
            taken.append(wave)
            marks = marks.plus(wave.marks)
    except NoCompletion:
        return Progress(marks, tuple(taken), is_broken=True)
    except OutOfBudget:
        pass
    return Progress(marks, tuple(taken))


def allowed(ceiling: Ceiling) -> tuple[str, ...]:
    """The ids of the techniques that a solve within a ceiling may use, perhaps with `SEARCH`."""
    if isinstance(ceiling, Difficulty):
        return tuple(name for name in _ORDER if _LEVELS[TIERS[name]] < ceiling.band[1])
    if isinstance(ceiling, Tier):
        return tuple(name for name in _ORDER if TIERS[name] <= ceiling)
    if ceiling not in _ORDER:
        raise ValueError(f"{ceiling!r} is not a Difficulty, a Tier or the id of a technique")
    return _ORDER[: _ORDER.index(ceiling) + 1]


def _waves(
    puzzle: Puzzle, marks: Marks, ceiling: Ceiling, is_rated: bool, pulse: Pulse
) -> Iterator[Wave]:
    """A solve that is rated stops once it cannot fill the board, and may take search steps."""
    names, tutor = allowed(ceiling), Tutor(puzzle)
    quick = [row for row in TABLE if row.id in names and row.tier < Tier.WHAT_IF]
    slow = [row for row in TABLE if row.id in names and row.tier >= Tier.WHAT_IF]
    taken: list[Wave] = []
    while True:
        for wave in quick_waves(tutor, marks, quick, pulse):
            yield wave
            taken.append(wave)
            marks = marks.plus(wave.marks)
        if not slow or marks.known == puzzle.grid.all:
            return
        if is_rated and not tutor.is_unique(pulse):
            return
        if tutor.completion(marks, pulse) is None:
            raise NoCompletion
        # All the look-aheads compete, so that a ceiling cannot change which step is taken.
        step = tutor.look_ahead(marks, focus(taken), pulse)
        if step is None or step.technique not in names:
            return
        if step.technique == SEARCH and not is_rated:
            return
        taken.append(wave_of(step))
        yield taken[-1]
        marks = marks.plus(step.marks)


def _level(wave: Wave) -> float:
    tier = TIERS[wave.technique]
    return _LEVELS[tier] + (_PER_GHOST * max(0, wave.chain - 2) if tier >= Tier.WHAT_IF else 0)


def _effort(wave: Wave) -> float:
    """A wave of many steps is the effort of one: each is that many times as easy to find."""
    return float(_BASE ** _level(wave))


def _number(effort: float) -> float:
    return round(log(effort, _BASE), 2)


def _rating(waves: Iterable[Wave]) -> Rating:
    steps, effort = Counter[str](), 0.0
    for wave in waves:
        steps[wave.technique] += wave.steps
        effort += _effort(wave)
    used = {name: steps[name] for name in _ORDER if name in steps}
    return Rating(_number(effort), Difficulty.of(_number(effort)), list(used)[-1], used)
