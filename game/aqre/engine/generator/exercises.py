"""Small positions in which one technique is the step to find, for practice and for lessons.

A few numbered shapes are laid on a random legal shading. Its cells are then revealed one by one,
and every easier technique is followed to its end, until the wanted one has something to say.
"""

from contextlib import suppress
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.deduction import Deduction
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import KITS, SMALL_BLOCKS
from aqre.engine.generator.meter import Report, metered, no_report
from aqre.engine.generator.packing import everywhere
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rules import Constraints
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


def exercise(technique: str, seed: int, *, progress: Report = no_report) -> Exercise:
    """A position in which the technique applies and no easier one does.

    The branching techniques are rarely the easiest, so for them a what-if may apply as well.
    """
    dice, budget = Dice(f"{technique} {seed}"), metered(BOARDS, progress)
    with suppress(OutOfBudget):
        while True:
            grid = Grid(*dice.pick(_SIZES))
            if (answer := shading(grid, dice)) is None:
                continue
            for _ in range(6):
                budget.spend(1)
                if found := _reveal(_puzzle(grid, answer, dice), answer, technique, dice, budget):
                    return found
    raise PuzzleError("no position was found this time")


def shading(grid: Grid, dice: Dice) -> Cells | None:
    """A legal shading, unless a cell turns out to fit neither colour."""
    shaded = white = 0
    for cell in dice.shuffled(1 << cell for cell in each(grid.all)):
        if not cell & (shaded | white):
            colours = [(cell, 0), (0, cell)][:: dice.pick((1, -1))]
            tried = (Constraints(grid).propagate(shaded | s, white | w, cell) for s, w in colours)
            if (position := next(filter(None, tried), None)) is None:
                return None
            shaded, white = position
    return shaded


def _puzzle(grid: Grid, answer: Cells, dice: Dice) -> Puzzle:
    """Numbers near a region's least or most say more, so those shapes are preferred."""
    shapes = everywhere(grid, sorted({*SMALL_BLOCKS, *dice.pick(KITS), *dice.pick(KITS)}))
    regions, taken = [], 0
    for _ in range(2 + dice.below(5)):
        drawn = [dice.pick(shapes) for _ in range(12)]
        free = [s for s in drawn if not s & taken and 0 != s & answer != s][: 1 + dice.below(4)]
        if free:
            sign = dice.pick((1, 1, -1))
            shape = min(free, key=lambda s: sign * (s & answer).bit_count() / s.bit_count())
            regions.append(Region(shape, (shape & answer).bit_count()))
            taken |= shape
    return Puzzle.from_regions(grid, [*regions, *map(Region, grid.groups(grid.all ^ taken))])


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
