"""All that the generators ask of the techniques, the hints and the rating."""

from collections.abc import Collection
from typing import NamedTuple

from aqre.engine import walkthrough
from aqre.engine.budget import Budget, Pulse
from aqre.engine.deduction import AIM
from aqre.engine.families import Family
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.grid import Grid
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Deduced, Difficulty, Rating, deduce, rate, rows_within
from aqre.engine.rules import BareMarks, Constraints
from aqre.engine.techniques.table import SEARCH, TECHNIQUES, family_named

_SKILLS = {
    **dict.fromkeys(Family, Skill.CASES),
    **dict.fromkeys((Family.NUMBERS, Family.LINES), Skill.RULES),
    **dict.fromkeys((Family.REACH, Family.COUNTING), Skill.COUNTING),
    **dict.fromkeys((Family.WHAT_IF, Family.CASES), Skill.LONG_WHAT_IFS),
    Family.JOINING: Skill.JOINING,
}
"""The quick skill nearest to each family."""


class Aim(NamedTuple):
    difficulty: Difficulty | None = None
    technique: str | None = None
    """One that the solve must take."""
    is_hardest: bool = False
    """Whether the solve must take nothing harder than that technique."""
    allows_giveaways: bool = True
    """Whether a number may fill its region by a plain count. If not, the opening is an idea."""

    @property
    def top_skill(self) -> Skill:
        """The most that numbers may be chosen for."""
        if self.technique and self.is_hardest:
            return skill_for(self.technique)
        tops = (
            Skill.JOINING,
            Skill.CASES,
            Skill.SHORT_WHAT_IFS,
            Skill.LONG_WHAT_IFS,
            Skill.LONG_WHAT_IFS,
        )
        return dict(zip(Difficulty, tops, strict=True))[self.difficulty or Difficulty.EXPERT]

    def rate(self, puzzle: Puzzle, pulse: Pulse) -> Rating | None:
        """None if the puzzle is beyond the aim."""
        rating = rate(puzzle, self.difficulty, pulse=pulse)
        if rating is None or rating.load > AIM:
            return None
        is_past = self.technique and _rank(rating.hardest) > _rank(self.technique)
        return None if self.is_hardest and is_past else rating


def _rank(name: str) -> int:
    family = family_named(name)
    return family.rank if family else len(Family)


def skill_for(name: str) -> Skill:
    return _SKILLS[family_named(name) or Family.CASES]


def is_rare(name: str) -> bool:
    """Whether boards that need it are best numbered with a `TechniqueReasoner`."""
    return Skill.RULES < skill_for(name) < Skill.LONG_WHAT_IFS


def is_among(name: str | None, techniques: Collection[str]) -> bool:
    """Whether a technique is one of these. A family, or a retired id, stands for any of its own."""
    if name is None or name in TECHNIQUES:
        return name is None or name in techniques
    return family_named(name) in map(family_named, techniques)


def is_hinted(puzzle: Puzzle, technique: str | None, pulse: Pulse) -> bool:
    """Whether the walkthrough fills the board with no search step, and uses the technique."""
    used, known = set(), 0
    for step in walkthrough.steps(puzzle, pulse=pulse):
        if step.technique == SEARCH:
            return False
        used.add(step.technique)
        known |= step.marks.known
    return known == puzzle.grid.all and is_among(technique, used)


class TechniqueReasoner(Reasoner):
    """A reasoner that knows the real techniques up to one, for boards that are to teach it.

    Numbers are chosen with the quick skills. Where those stall, the real techniques go on, so
    a board that needs them counts as finished, and a number that they can spare is left out.
    """

    def __init__(self, grid: Grid, technique: str, budget: Budget) -> None:
        self._family = family_named(technique) or Family.CASES
        is_past = self._family.rank >= Family.COUNTING.rank
        super().__init__(grid, Skill.COUNTING if is_past else Skill.JOINING, budget)
        self._technique = technique

    def start(self, constraints: Constraints) -> BareMarks | None:
        followed = super().start(constraints)
        return self.suppose(constraints, followed) if followed and constraints.sums else followed

    def suppose(
        self, constraints: Constraints, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        if position[0] | position[1] == self.grid.all:
            return position
        progress = self._deduce(constraints, Marks(*position))
        return None if progress.is_broken else progress.marks

    def calls_for_technique(self, constraints: Constraints) -> bool:
        steps = self._deduce(constraints, BLANK).steps
        return is_among(self._technique, {step.technique for step in steps})

    def _deduce(self, constraints: Constraints, marks: Marks) -> Deduced:
        puzzle = Puzzle.on_ground(self.grid, dict(constraints.sums))
        progress = deduce(puzzle, self._family, marks, pulse=self.budget.pulse)
        self.budget.spend((4 + len(progress.steps) // 4) * self.grid.all.bit_count())
        return progress


def unknown_difficulty(difficulty: str | None) -> str | None:
    if difficulty is None or difficulty in list(Difficulty):
        return None
    return f"unknown difficulty {difficulty!r}: choose from {', '.join(Difficulty)}"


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
        return f"no {difficulty} puzzle needs {technique}: that starts at {start}"
    return None


def default_grade(technique: str | None) -> Grade:
    """The grade to make when none is named."""
    if not family_named(technique):
        return Grade.BRIDGE
    return Grade.SEARCH if technique in ("fork", "both-cases") else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each of the three plain families is the hardest that the boards of one level need."""
    return LADDER[min(_rank(technique or "quota"), len(LADDER) - 1)]
