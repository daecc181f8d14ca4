"""All that the generators ask of the techniques, the hints and the rating."""

from typing import NamedTuple

from aqre.engine import walkthrough
from aqre.engine.budget import Budget, Pulse
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.grid import Grid
from aqre.engine.ladder import Grade
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Ceiling, Difficulty, Progress, Rating, allowed, deduce, rate
from aqre.engine.rules import BareMarks, Constraints
from aqre.engine.techniques.table import SEARCH, TECHNIQUES, TIERS, Tier

_SKILLS = {
    Tier.RULE: Skill.RULES,
    Tier.JOINING: Skill.JOINING,
    Tier.COUNTING: Skill.COUNTING,
    Tier.CASES: Skill.CASES,
    Tier.COMBINING: Skill.CASES,
}
"""The quick skill nearest to each tier below the what-ifs."""
_STANDS_FOR = {Skill.JOINING: "bridge", Skill.COUNTING: "most-shading", Skill.CASES: "region-cases"}
"""The last technique of the table that each quick skill stands in for."""
_COMMON = (Tier.RULE, Tier.WHAT_IF, Tier.BRANCHING)
"""The quick reasoner stands in well enough for these."""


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

    @property
    def top_skill(self) -> Skill:
        """The most that numbers may be chosen for, within the ceiling."""
        skill = max(map(skill_for, allowed(self.ceiling)))
        # Many a short what-if of the reasoner's is a named technique to the rating.
        return Skill(skill + (self.ceiling is Difficulty.MEDIUM))

    def rate(self, puzzle: Puzzle, pulse: Pulse) -> Rating | None:
        """None if the puzzle is beyond the ceiling."""
        return rate(puzzle, self.ceiling, pulse=pulse)


def skill_for(technique: str) -> Skill:
    return _SKILLS.get(TIERS[technique], Skill.LONG_WHAT_IFS)


def is_rare(technique: str) -> bool:
    """Whether boards that need it are best numbered with a `TechniqueReasoner`."""
    return TIERS[technique] not in _COMMON


def is_hinted(puzzle: Puzzle, technique: str | None, pulse: Pulse) -> bool:
    """Whether the hints fill the board with no search step, and use the technique if one is named.

    They take steps in another order than the rating, so they are asked as well.
    """
    used, known = set(), 0
    for step in walkthrough.steps(puzzle, pulse=pulse):
        if step.technique == SEARCH:
            return False
        used.add(step.technique)
        known |= step.marks.known
    return known == puzzle.grid.all and technique in (None, *used)


class TechniqueReasoner(Reasoner):
    """A reasoner that knows the real techniques up to one, for boards that are to teach it.

    Numbers are chosen with the quick skills. Where those stall, the real techniques go on, so
    a board that needs them counts as finished, and a number that they can spare is left out.
    """

    def __init__(self, grid: Grid, technique: str, budget: Budget) -> None:
        place = TECHNIQUES.index(technique)
        skills = (skill for skill, last in _STANDS_FOR.items() if TECHNIQUES.index(last) <= place)
        super().__init__(grid, max(skills, default=Skill.RULES), budget)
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
        waves = self._deduce(constraints, BLANK).waves
        return any(wave.technique == self._technique for wave in waves)

    def _deduce(self, constraints: Constraints, marks: Marks) -> Progress:
        puzzle = Puzzle.on_ground(self.grid, dict(constraints.sums))
        progress = deduce(puzzle, self._technique, marks, pulse=self.budget.pulse)
        self.budget.spend((4 + len(progress.waves) // 2) * self.grid.all.bit_count())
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
    if technique not in TECHNIQUES:
        return f"unknown technique {technique!r}: choose from {', '.join(TECHNIQUES)}"
    grades, lowest = list(Grade), _lowest_grade(technique)
    if grade and grades.index(grade) < grades.index(lowest):
        return f"a {grade} board never needs {technique}: that starts at {lowest}"
    if difficulty and technique not in allowed(Difficulty(difficulty)):
        start = next(easiest for easiest in Difficulty if technique in allowed(easiest))
        return f"no {difficulty} puzzle needs {technique}: that starts at {start}"
    return None


def default_grade(technique: str | None) -> Grade:
    """The grade to make when none is named."""
    if technique not in TECHNIQUES:
        return Grade.BRIDGE
    beyond_probe = TECHNIQUES.index(technique) > TECHNIQUES.index(Grade.PROBE)
    return Grade.SEARCH if beyond_probe else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each basic level has a technique of its name, which is the hardest that its boards need."""
    rank = TECHNIQUES.index(technique) if technique else 0
    basic = (Grade.QUOTA, Grade.QUAD, Grade.BRIDGE)
    return next((level for level in basic if rank <= TECHNIQUES.index(level)), Grade.PROBE)
