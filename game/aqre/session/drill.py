"""One position of practice, with all that is needed to judge any mark at once."""

from enum import Enum, auto
from typing import NamedTuple

from aqre.engine.budget import OnProgress
from aqre.engine.deduction import Deduction
from aqre.engine.generator.exercises import exercise
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Search
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.table import TABLE, TECHNIQUES, Direct


class Judgement(Enum):
    FOUND = auto()
    """The technique forces the mark."""
    TRUE = auto()
    """The mark is forced, though by something else."""
    OPEN = auto()
    """The board can be finished with either colour there."""
    FALSE = auto()


class Drill(NamedTuple):
    puzzle: Puzzle
    marks: Marks
    steps: tuple[Deduction, ...]
    """The technique's steps here. The first is the one to show."""
    forced: Marks
    """What every way of finishing the board shares."""

    def judge(self, mark: Marks) -> tuple[Judgement, Deduction]:
        """With the step that best explains the verdict."""
        step = next((step for step in self.steps if step.marks.known & mark.known), self.steps[0])
        if mark.within(self.forced):
            return Judgement.FOUND if mark.within(step.marks) else Judgement.TRUE, step
        return Judgement.FALSE if mark.known & self.forced.known else Judgement.OPEN, step


def drill(technique: str, seed: int, *, progress: OnProgress) -> Drill:
    puzzle, marks, step = exercise(technique, seed, progress=progress)
    row = TABLE[TECHNIQUES.index(technique)]
    others = row.find(Position.of(Survey(puzzle), marks)) if isinstance(row, Direct) else ()
    return Drill(puzzle, marks, (step, *others), Search(puzzle).forced(marks))
