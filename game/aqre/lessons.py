"""A small playable example of each technique."""

from typing import NamedTuple

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.walkthrough import steps


class Lesson(NamedTuple):
    technique: str
    idea: str
    puzzle: Puzzle
    marks: Marks
    deduction: Deduction


_GRID = Grid(3, 3)
_TOP = _GRID.block(0, 0, 1, 3)
_PUZZLE = Puzzle.from_regions(_GRID, [Region(_TOP, 3), Region(_GRID.all ^ _TOP)])
LESSONS: tuple[Lesson, ...] = (
    Lesson("quota", "Count the region.", _PUZZLE, BLANK, next(steps(_PUZZLE))),
)
