"""The judge says whether a board meets its aim, and how well it looks."""

from bisect import bisect
from collections.abc import Collection, Iterable
from enum import Enum, auto
from functools import partial
from itertools import groupby, islice, pairwise, takewhile
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.deduction import AIM, LIMIT, Deduction
from aqre.engine.families import Family
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.reasoner import RARE, Skill
from aqre.engine.generator.shapes import strictest
from aqre.engine.grid import Cells, Grid, first
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, rating_of, rows_within
from aqre.engine.rules import Constraints, Variant
from aqre.engine.search import Search, Status, solve
from aqre.engine.techniques.table import FAMILY_OF, FORK, PROBE, TWIN, family_named, up_to
from aqre.engine.tutor import Choice, Tutor

ARGUMENTS = 3
"""A board needs so many separate arguments of the family that it is built on."""
SHORT = 3
"""A look-ahead of so many ghosts is taken in at a glance."""
LONGER = 18
"""This is the greatest whole load in an expert puzzle that we make."""
_SKILLS = (
    *map(Skill, (Family.LINES, Family.JOINING, Family.REACH, Family.COUNTING, Family.BARRIERS)),
    *(Skill(Family.WHAT_IF, 2), Skill(Family.WHAT_IF, 5), Skill(Family.CASES, 20)),
)
_RANGES = {
    None: (4, 7),
    Difficulty.GENTLE: (1, 1),
    Difficulty.EASY: (2, 4),
    Difficulty.MEDIUM: (4, 4),
    Difficulty.HARD: (4, 5),
    Difficulty.EXPERT: (7, 7),
}
"""Each difficulty begins at the first of these places in `_SKILLS`, and goes up to the second."""
_LARGE: dict[Difficulty | None, list[int]] = {
    Difficulty.GENTLE: [50],
    Difficulty.EASY: [50, 250],
    Difficulty.MEDIUM: [70, 110, 150],
}
"""Past each of these counts of cells, a difficulty begins one place earlier."""
_GRADE_RANGES = dict(zip(Grade, ((1, 1), (0, 0), (1, 1), (3, 5), (4, 7)), strict=True))
_BELOW: dict[Grade | None, Grade] = {upper: lower for lower, upper in pairwise(Grade)}
_RATING_STEPS, _LOOK_AHEAD_STEPS = 8, {PROBE: 8, FORK: 32}
"""These are charged for rating each cell, and again for each look-ahead that the solve took."""
_SOON, _SEARCH_STEPS = 3000, 3
"""A quick search may take the first many steps, and is charged the second for each cell."""


class Fit(Enum):
    """A fit says how a puzzle stands to its aim."""

    TOO_EASY = auto()
    MET = auto()
    TOO_HARD = auto()


class Aim(NamedTuple):
    difficulty: Difficulty | None = None
    idea: str | None = None
    """Numbers are chosen to call for this family or technique."""
    times: int = 0
    """The solve must take so many separate arguments of the idea."""
    top: Family | None = None
    """The solve may take no harder family than this."""
    ghosts: int = LIMIT
    """A step may show so many ghosts."""
    load: int | None = None
    """This is the greatest whole load. Left out, only the last family may pass the aim."""
    most: float = inf
    """This is the highest rating."""
    technique: str | None = None
    """The solve must take this technique besides."""
    grade: Grade | None = None
    opens_plainly: bool = False
    """A gentle or an easy board opens on giveaways, if it may have any."""
    is_rated: bool = True
    """A board that is made for its grade alone is not rated, and may need a search step."""

    @property
    def is_deep(self) -> bool:
        """Tell whether the solve must take a long look ahead."""
        return self.difficulty is Difficulty.EXPERT or self.family is Family.CASES

    @property
    def family(self) -> Family | None:
        return family_named(self.idea)

    def skills(self, grid: Grid) -> tuple[list[Skill], int]:
        """Return the skills to number for, easiest first, and the place to start at."""
        start, top = _RANGES[self.difficulty]
        # A large board has more steps of each kind, so easier ones come to the same rating.
        start -= bisect(_LARGE.get(self.difficulty, []), grid.cell_count)
        if self.grade:
            latest, top = _GRADE_RANGES[self.grade]
            start = min(start, latest)
        skills = list(_SKILLS[: top + 1])
        if self.times and (family := self.family):
            least = least_ceiling(family)
            own = [skill for skill in _SKILLS if skill.family is least] or [Skill(least)]
            if self.top:
                return own, 0
            skills = [*own, *(skill for skill in skills if skill.family.rank > least.rank)]
        start = min(len(skills) - 1, sum(skill in _SKILLS[:start] for skill in skills))
        if not (self.times or self.grade or self.opens_plainly):
            # The board may open on a count, and need another to get away from it.
            skills = [skill._replace(may_count=True) for skill in skills]
        return skills, start

    def fit(self, puzzle: Puzzle, answer: Cells, budget: Budget) -> Fit:
        """Judge a puzzle that has this answer."""
        constraints, below = puzzle.constraints, _BELOW.get(self.grade)
        if self.grade and not is_within(self.grade, constraints, answer, budget):
            return Fit.TOO_HARD
        if below and is_within(below, constraints, answer, budget):
            return Fit.TOO_EASY
        return self._rated(upright(puzzle), budget) if self.is_rated or self.technique else Fit.MET

    def _rated(self, puzzle: Puzzle, budget: Budget) -> Fit:
        """Solve the puzzle as the rating solves it, until it is plainly too hard."""
        board, steps = puzzle.grid.all, list[Choice]()
        low, high = self.difficulty.band if self.difficulty else (0, inf)
        most_load = self.load or (LONGER if self.is_deep else AIM)
        rows = rows_within(self.difficulty if most_load > AIM or high < 5 else Family.WHAT_IF)
        budget.spend(_RATING_STEPS * board.bit_count())
        status, answers = solve(puzzle, pulse=budget.pulse)
        if status is not Status.UNIQUE:
            return Fit.TOO_HARD
        solving = partial(Tutor(puzzle, answers[0]).solve, BLANK, budget.pulse, may_search=False)
        for step in solving(rows):
            steps.append(step)
            budget.spend(_LOOK_AHEAD_STEPS.get(step.technique, 0) * board.bit_count())
            if step.load > most_load or (step.load > self.ghosts and step.step.chain > self.ghosts):
                return Fit.TOO_HARD
            if step.load and rating_of(steps).number > min(high, self.most):
                return Fit.TOO_HARD
            if self.top and FAMILY_OF[step.technique].rank > self.top.rank:
                return Fit.TOO_HARD
        if _marked(steps) != board or (rating := rating_of(steps)).number >= high:
            return Fit.TOO_HARD
        if rating.number < low or not is_among(self.technique, rating.techniques):
            return Fit.TOO_EASY
        if self.times and arguments((one.step for one in steps), self.idea) < self.times:
            return Fit.TOO_EASY
        if self.times and (family := self.family) and family == self.idea:
            easier = [row for row in up_to(family) if row.family is not family or row.id == TWIN]
            if _marked(takewhile(lambda step: step.load <= AIM, solving(easier))) == board:
                return Fit.TOO_EASY
        return Fit.MET


def _marked(steps: Iterable[Choice]) -> Cells:
    return sum(step.marks.known for step in steps)


def arguments(steps: Iterable[Deduction], idea: str | None) -> int:
    """Count the separate arguments of a family or a technique that a solve takes.

    Steps in a row that use the same numbers are one argument.
    """
    told = (
        (is_among(idea, [step.technique]), step.uses.regions) for step in steps if step.marks.known
    )
    return sum(is_own for (is_own, _), _ in groupby(told))


def arguments_wanted(family: Family, grid: Grid) -> int:
    """Return `ARGUMENTS`, or fewer if the board has no room for so many."""
    if family is Family.ONE_EACH:
        return 1 + sum(min(grid.width, grid.height) >= side for side in (13, 17))
    if family is Family.CASES:
        return 1
    is_cramped = grid.cell_count < (49 if family is Family.WEAVING else 25)
    return 1 if is_cramped else ARGUMENTS


def least_ceiling(family: Family) -> Family:
    """Return the hardest family that a board built on this one can seldom do without."""
    if family in RARE:
        return Family.BARRIERS
    return Family.LINES if family is Family.NUMBERS else family


def is_among(name: str | None, techniques: Collection[str]) -> bool:
    """Tell whether a technique is one of these. A family stands for any of its own."""
    families = [family_named(one) for one in techniques if one != TWIN]
    return name is None or name in techniques or name in families


def is_within(grade: Grade, constraints: Constraints, answer: Cells, budget: Budget) -> bool:
    """Tell whether a grade's rules finish a board that has this answer."""
    if grade in (Grade.PROBE, Grade.SEARCH) and not is_unique(constraints, budget):
        return False
    if grade is Grade.SEARCH:
        return True
    board = constraints.grid.all
    solution, pulse = Marks(answer, board ^ answer), partial(budget.spend, 3)
    budget.spend(board.bit_count() // 4)
    return climb(constraints, BLANK, grade, solution=solution, pulse=pulse) == solution


def is_unique(constraints: Constraints, budget: Budget) -> bool:
    """Tell whether the search soon proves that there is just one solution."""
    budget.spend(_SEARCH_STEPS * constraints.grid.cell_count)
    return solve(constraints, budget=_SOON, pulse=budget.pulse).status is Status.UNIQUE


def solutions(constraints: Constraints, most: int, budget: Budget) -> list[Cells]:
    """Return the shading of so many solutions. Raises `OutOfBudget` if the search is too hard."""
    own = Budget(10 * _SOON, budget.pulse)
    found = [marks.shaded for marks in islice(Search(constraints).solutions(own), most)]
    budget.spend(own.spent + _SEARCH_STEPS * constraints.grid.cell_count)
    return found


def looks(puzzle: Puzzle) -> float:
    """Score a board's looks: a plan pleases, and clutter, crumbs and blank regions do not."""
    regions, sums = puzzle.regions, puzzle.quotas
    if Variant.PAINT in puzzle.variants:
        return -sum(not 1 < region.size < 7 for region in regions) - 9 * len(sums)
    if Variant.BORDERS in puzzle.variants:
        return -sum(map(int.bit_count, puzzle.borders)) - 9 * len(sums)
    areas = [region.cells for region in regions]
    has_plan = strictest(puzzle.grid, areas) != "none" or len({number for _, number in sums}) <= 2
    crumbs = sum(max(0, 3 - region.size) for region in regions)
    blank = len(regions) - len(sums)
    shapes = len({area >> first(area) for area in areas})
    giveaways = sum(is_giveaway(*one) for one in sums)
    faults = len(sums) + blank + (crumbs + giveaways) / 2 + shapes / 4
    return (1 if has_plan else 0) - 20 * faults / puzzle.grid.cell_count
