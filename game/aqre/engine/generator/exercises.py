"""Small positions in which one technique is the step to find, for practice and for lessons.

A few numbered shapes are laid on a random legal shading. Its cells are then revealed one by one,
and every easier technique is followed to its end, until the wanted one has something to say.
"""

from contextlib import suppress
from typing import NamedTuple

from aqre.engine.budget import Budget, OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.deduction import Deduction
from aqre.engine.generator.dice import Dice, random_shading
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import TABLE, TECHNIQUES, TIERS, Tier
from aqre.engine.tutor import Tutor
from aqre.engine.waves import quick_waves

BOARDS = 6000
"""How many boards are tried before giving up."""
_SIZES = ((5, 5), (6, 5), (5, 6), (6, 6))
_FEWEST_OPEN = 6
"""With fewer open cells, the rest of the board could simply be tried out."""


class Exercise(NamedTuple):
    puzzle: Puzzle
    """It may have several solutions. The marks belong to one."""
    marks: Marks
    step: Deduction


def exercise(technique: str, seed: int, *, progress: OnProgress = no_progress) -> Exercise:
    """A position in which the technique applies and no easier one does.

    The branching techniques are rarely the easiest, so for them a what-if may apply as well.
    """
    dice, budget = Dice(f"{technique} {seed}"), reporting_budget(BOARDS, progress)
    with suppress(OutOfBudget):
        while True:
            grid = Grid(*dice.pick(_SIZES))
            if (answer := random_shading(grid, dice)) is None:
                continue
            for _ in range(6):
                budget.spend(1)
                if found := _reveal(_puzzle(grid, answer, dice), answer, technique, dice, budget):
                    return found
    raise PuzzleError("no position was found this time")


def _puzzle(grid: Grid, answer: Cells, dice: Dice) -> Puzzle:
    """Numbers near a region's least or most say more, so those shapes are preferred."""
    shapes = everywhere(grid, sorted({*SMALL_BLOCKS, *dice.pick(KITS), *dice.pick(KITS)}))
    numbers, taken = {}, 0
    for _ in range(2 + dice.below(5)):
        drawn = [dice.pick(shapes) for _ in range(12)]
        free = [s for s in drawn if not s & taken and 0 != s & answer != s][: 1 + dice.below(4)]
        if free:
            sign = dice.pick((1, 1, -1))
            shape = min(free, key=lambda s: sign * (s & answer).bit_count() / s.bit_count())
            numbers[shape] = (shape & answer).bit_count()
            taken |= shape
    return Puzzle.on_ground(grid, numbers)


def _reveal(
    puzzle: Puzzle, answer: Cells, technique: str, dice: Dice, budget: Budget
) -> Exercise | None:
    tutor, place, grid = Tutor(puzzle), TECHNIQUES.index(technique), puzzle.grid
    easier = [row for row in TABLE[:place] if row.tier < Tier.WHAT_IF]
    tutor.take_as_completion(Marks(answer, grid.all ^ answer))
    marks, wait = BLANK, dice.below(8) if TIERS[technique] <= Tier.JOINING else dice.below(3)
    for cell in dice.shuffled(1 << cell for cell in each(grid.all)):
        if cell & marks.known:
            continue
        marks = marks.plus(Marks(cell & answer, cell & ~answer))
        if (wait := wait - 1) >= 0:
            continue
        for wave in quick_waves(tutor, marks, easier, budget.pulse):
            marks = marks.plus(wave.marks)
        if (grid.all ^ marks.known).bit_count() < _FEWEST_OPEN:
            break
        if step := tutor.by(TABLE[place], marks, budget.pulse):
            return Exercise(puzzle, marks, step)
    return None
