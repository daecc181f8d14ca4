"""All that the generators ask of the techniques, the hints and the rating."""

from collections.abc import Collection, Iterable
from itertools import groupby, takewhile
from math import inf
from typing import NamedTuple

from aqre.engine import walkthrough
from aqre.engine.budget import Budget, Pulse
from aqre.engine.deduction import AIM, LIMIT, Deduction
from aqre.engine.families import Family
from aqre.engine.generator.reasoner import RARE, Skill
from aqre.engine.grid import Grid, PuzzleError
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.marks import BLANK
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, rating_of, rows_within
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import FORK, PROBE, SEARCH, TABLE, TECHNIQUES, TWIN, family_named
from aqre.engine.terms import term
from aqre.engine.tutor import Choice, Tutor
from aqre.language import say

ARGUMENTS = 3
"""How many separate arguments a board needs of the family that it is built on."""
SHORT = 3
"""The most ghosts in a look-ahead that is taken in at a glance."""
LONGER = 18
"""This is the greatest whole load in an expert puzzle that we make."""
SPANNING_CELLS = 25
"""On a larger board the spanning count is too long a sum to be the easiest step."""
_SKILLS = (
    *map(Skill, (Family.LINES, Family.JOINING, Family.REACH, Family.COUNTING, Family.BARRIERS)),
    *(Skill(Family.WHAT_IF, 2), Skill(Family.WHAT_IF, 5), Skill(Family.CASES, 20)),
)
_RANGES = dict(zip(Difficulty, ((1, 1), (3, 4), (4, 5), (4, 5), (7, 7)), strict=True))
"""The places in `_SKILLS` at which each difficulty begins, and beyond which it does not go."""
_EASIEST: dict[Family | None, Difficulty] = {
    **dict.fromkeys((Family.PAIRS, Family.REACH, Family.COUNTING), Difficulty.EASY),
    **dict.fromkeys((Family.ONE_EACH, Family.BARRIERS), Difficulty.MEDIUM),
    **dict.fromkeys((Family.SPANNING, Family.WEAVING, Family.WHAT_IF), Difficulty.HARD),
    Family.CASES: Difficulty.EXPERT,
}
"""What the arguments of a family come to, at the least."""
_RATING_STEPS, _LOOK_AHEAD_STEPS = 15, 8
"""The steps charged for rating each cell, and for each look-ahead that the solve took."""
_NEAR = 0.5
"""How far past its difficulty a solve is followed, to see how near it came."""
PER_FAULT = 0.4
"""What a missing argument, or a step that should not be there, counts as on the rating's scale."""


class Miss(NamedTuple):
    size: float
    """How far a puzzle is from the aim, on the rating's scale."""
    side: int
    """Below 0 if it is too easy, and above 0 if it is too hard."""


class Aim(NamedTuple):
    difficulty: Difficulty | None = None
    idea: str | None = None
    """The family or technique that numbers are chosen to call for."""
    times: int = 0
    """How many separate arguments of the idea the solve must take."""
    top: Family | None = None
    """The hardest family that the solve may take."""
    ghosts: int = LIMIT
    """The most that a step may show."""
    load: int | None = None
    """This is the greatest whole load. Left out, only the last family may pass the aim."""
    most: float = inf
    """The highest rating."""
    technique: str | None = None
    """One that the solve must take besides."""

    @property
    def family(self) -> Family | None:
        return family_named(self.idea)

    def skills(self, grid: Grid) -> tuple[list[Skill], int]:
        """Those that numbers may be chosen for, easiest first, and the place to start at."""
        start, top = _RANGES[self.difficulty] if self.difficulty else (4, len(_SKILLS) - 1)
        if self.difficulty in (Difficulty.EASY, Difficulty.MEDIUM):
            # A large board has more steps of each kind, so easier ones come to the same rating.
            start = max(1, start - grid.all.bit_count() // 200)
        skills = list(_SKILLS[: top + 1])
        if self.times and (family := self.family):
            least = Family.BARRIERS if family in RARE else max(family, Family.LINES, key=_rank)
            own = [skill for skill in _SKILLS if skill.family is least] or [Skill(least)]
            if self.top:
                return own, 0
            skills = [*own, *(skill for skill in skills if skill.family.rank > least.rank)]
        return skills, min(len(skills) - 1, sum(s in _SKILLS[:start] for s in skills))

    def miss(self, puzzle: Puzzle, budget: Budget) -> Miss:
        """The puzzle is solved as the rating solves it, until it is far too hard."""
        puzzle, cells = upright(puzzle), puzzle.grid.all.bit_count()
        low, high = self.difficulty.band if self.difficulty else (0, inf)
        end, steps = min(high + _NEAR, self.most), list[Choice]()
        is_expert = self.difficulty is Difficulty.EXPERT or self.family is Family.CASES
        most_load = self.load or (LONGER if is_expert else AIM)
        budget.spend(_RATING_STEPS * cells)
        status, answers = solve(puzzle, pulse=budget.pulse)
        if status is not Status.UNIQUE:
            return Miss(inf, 1)
        tutor = Tutor(puzzle, answers[0])
        for step in tutor.solve(BLANK, budget.pulse, may_search=False):
            steps.append(step)
            if step.technique in (PROBE, FORK):
                budget.spend(_LOOK_AHEAD_STEPS * cells * (4 if step.technique == FORK else 1))
            if step.load and (step.load > most_load or rating_of(steps).number > end):
                return Miss(inf, 1)
        if sum(step.marks.known for step in steps) != puzzle.grid.all:
            return Miss(inf, 1)
        rating = rating_of(steps)
        excess = sum(s.load > self.ghosts and s.step.chain > self.ghosts for s in steps)
        if top := self.top:
            excess += sum(n for one, n in rating.families.items() if one.rank > top.rank)
        lacking = int(not is_among(self.technique, rating.techniques))
        if self.times:
            lacking += max(0, self.times - arguments((s.step for s in steps), self.idea))
        if self.times and not lacking and self.idea and self.idea in list(Family):
            easier = [row for row in TABLE if row.family.rank < _rank(self.idea) or row.id == TWIN]
            spared = tutor.solve(BLANK, budget.pulse, easier, may_search=False)
            light = takewhile(lambda step: step.load <= AIM, spared)
            lacking += sum(step.marks.known for step in light) == puzzle.grid.all
        gap = max(0, low - rating.number, rating.number + 0.01 - high)
        side = 1 if excess or rating.number >= high else -1
        return Miss(gap + PER_FAULT * (excess + lacking), side)


def arguments(steps: Iterable[Deduction], idea: str | None) -> int:
    """How many separate arguments of a family or a technique a solve takes.

    Steps in a row that use the same numbers are one argument.
    """
    told = (
        (is_among(idea, [step.technique]), step.uses.regions) for step in steps if step.marks.known
    )
    return sum(is_own for (is_own, _), _ in groupby(told))


def arguments_wanted(family: Family, grid: Grid) -> int:
    """`ARGUMENTS`, where the size allows. One in each row takes a 4×4 block with room round it."""
    if family is Family.ONE_EACH:
        return 1 + sum(min(grid.width, grid.height) >= side for side in (13, 17))
    if family is Family.CASES:
        return 1
    is_cramped = grid.all.bit_count() < (49 if family is Family.WEAVING else 25)
    return 1 if is_cramped else ARGUMENTS


def _rank(name: str) -> int:
    family = family_named(name)
    return family.rank if family else len(Family)


def is_among(name: str | None, techniques: Collection[str]) -> bool:
    """Whether a technique is one of these. A family, or a retired id, stands for any of its own."""
    if name is None or name in TECHNIQUES:
        return name is None or name in techniques
    return family_named(name) in (family_named(one) for one in techniques if one != TWIN)


def is_hinted(puzzle: Puzzle, technique: str | None, pulse: Pulse) -> bool:
    """Whether the walkthrough fills the board with no search step, and uses the technique."""
    used, known = set(), 0
    for step in walkthrough.steps(puzzle, pulse=pulse):
        if step.technique == SEARCH:
            return False
        used.add(step.technique)
        known |= step.marks.known
    return known == puzzle.grid.all and is_among(technique, used)


def unknown_difficulty(difficulty: str | None) -> str | None:
    if difficulty is None or difficulty in list(Difficulty):
        return None
    return f"unknown difficulty {difficulty!r}: choose from {', '.join(Difficulty)}"


def difficulty_named(name: str | None) -> Difficulty | None:
    if reason := unknown_difficulty(name):
        raise PuzzleError(reason)
    return Difficulty(name) if name else None


def technique_obstacle(
    technique: str | None, grade: Grade | None, difficulty: Difficulty | None
) -> str | None:
    """Why no board of this grade and difficulty needs a technique, if none does."""
    if technique is None:
        return None
    if not (family := family_named(technique)):
        return f"unknown technique {technique!r}: choose from {', '.join(TECHNIQUES)}"
    grades, lowest = list(Grade), _lowest_grade(technique)
    if grade and grades.index(grade) < grades.index(lowest):
        return f"a {grade} board never needs {technique}: that starts at {lowest}"
    start = next(one for one in Difficulty if rows_within(one)[-1].family.rank >= family.rank)
    if difficulty and Difficulty(difficulty).band < start.band:
        return say(
            "no {difficulty} puzzle needs {technique}: that starts at {start}",
            difficulty=term(difficulty),
            technique=term(technique),
            start=term(start),
        )
    return None


def family_obstacle(family: str | None, grid: Grid, difficulty: Difficulty | None) -> str | None:
    """Why no board of this size is built on a family, if none is."""
    if family is not None and family not in list(Family):
        return f"unknown family {family!r}: choose from {', '.join(Family)}"
    start = _EASIEST.get(family_named(family), Difficulty.GENTLE)
    if difficulty and Difficulty(difficulty).band < start.band:
        return say(
            "no {difficulty} puzzle is built on {family}: that starts at {start}",
            difficulty=term(difficulty),
            family=term(family),
            start=term(start),
        )
    if family == Family.SPANNING and grid.all.bit_count() > SPANNING_CELLS:
        return say(
            "spanning is a count of the whole board, which may have {most} cells at most",
            most=SPANNING_CELLS,
        )
    if family == Family.ONE_EACH and min(grid.width, grid.height) < 8:
        return say("one-each needs a 4×4 block with room round it, so each side must be 8 or more")
    return None


def default_grade(technique: str | None) -> Grade:
    """The grade to make when none is named."""
    if not family_named(technique):
        return Grade.BRIDGE
    return Grade.SEARCH if technique in ("fork", "both-cases") else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each of the three plain families is the hardest that the boards of one level need."""
    return LADDER[0 if technique == TWIN else min(_rank(technique or "quota"), len(LADDER) - 1)]
