"""A drill is one position of a lesson or of practice, with all that is needed to judge any mark."""

from enum import Enum, auto
from typing import NamedTuple

from aqre.engine.budget import OnProgress, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.families import Family
from aqre.engine.generator.exercises import Exercise, exercise
from aqre.engine.grid import first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Search
from aqre.engine.techniques.table import DIRECT, FAMILY_OF, FORK
from aqre.engine.tutor import Tutor


class Judgement(Enum):
    """A judgement says how a player's mark stands to the idea that is being taught."""

    FOUND = auto()
    """The family forces the mark."""
    TRUE = auto()
    """The mark is forced, though by something else."""
    OPEN = auto()
    """The board can be finished with either colour there."""
    FALSE = auto()


class Drill(NamedTuple):
    """A drill is a position in which one family gives a step."""

    puzzle: Puzzle
    marks: Marks
    steps: tuple[Deduction, ...]
    """These are the family's direct steps here.

    The first is the one to show, and may be a what-if.
    """
    forced: Marks
    """This is what every way of finishing the board shares."""

    @staticmethod
    def of(position: Exercise) -> "Drill":
        puzzle, marks, step = position
        now, family = Tutor(puzzle).position(marks), FAMILY_OF[step.technique]
        others = (
            Deduction(row.id, Marks(shaded, white), why())
            for row in DIRECT
            if row.family is family and row.find
            for shaded, white, why in row.find(now)
        )
        return Drill(puzzle, marks, (step, *others), Search(puzzle).forced(marks))

    def judge(self, mark: Marks) -> tuple[Judgement, Deduction | None]:
        """Judge a mark, and give the argument for its cell's true colour if that is short."""
        if not mark.known & self.forced.known:
            return Judgement.OPEN, None
        cell = first(mark.known)
        step = next((step for step in self.steps if step.marks.at(cell)), None)
        is_own = step is not None or bool(self.steps[0].chain)
        is_false = not mark.within(self.forced)
        if not step:
            tutor, wrong = Tutor(self.puzzle), self.forced.opposite.only(mark.known)
            is_long = is_false or self.steps[0].technique == FORK
            found = tutor.against(
                tutor.position(self.marks), [wrong], no_pulse, may_be_long=is_long
            )
            step = found.step if found else None
        if is_false:
            return Judgement.FALSE, step
        return Judgement.FOUND if step and is_own else Judgement.TRUE, step


def drill(family: Family, seed: int, *, progress: OnProgress) -> Drill:
    return Drill.of(exercise(family, seed, progress=progress))
