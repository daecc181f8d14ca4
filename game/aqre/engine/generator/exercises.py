"""An exercise is a small position in which one family gives the step to find.

A few numbered shapes are laid on a random legal shading. Its cells are then revealed one by one,
and every easier family is followed to its end, until the wanted one has something to say.
"""

from contextlib import suppress
from typing import NamedTuple

from aqre.engine.budget import Budget, OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.deduction import AIM, Deduction
from aqre.engine.families import Family
from aqre.engine.generator.dice import Dice, legal_shading
from aqre.engine.generator.judge import LONGER, is_among
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS
from aqre.engine.grid import Cells, Grid, refusal
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Search
from aqre.engine.techniques.table import up_to
from aqre.engine.tutor import Tutor

BOARDS = 6000
"""So many boards are tried before giving up."""
_SIZES = ((5, 5), (6, 5), (5, 6), (6, 6))
_SIZES_FOR = {
    Family.SPANNING: ((4, 4), (5, 4), (4, 5), (5, 5)),
    Family.ONE_EACH: ((7, 7), (8, 7), (8, 8)),
}
_FEWEST_OPEN = 6
"""With fewer open cells, the rest of the board could simply be tried out."""


class Exercise(NamedTuple):
    puzzle: Puzzle
    """The puzzle may have several solutions. The marks belong to one."""
    marks: Marks
    step: Deduction


def exercise(family: Family, seed: int, *, progress: OnProgress = no_progress) -> Exercise:
    """Return a position in which the family applies and no easier one does."""
    dice, budget = Dice(f"{family} {seed}"), reporting_budget(BOARDS, progress)
    with suppress(OutOfBudget):
        while True:
            budget.spend(1)
            if (drawn := _puzzle(family, dice)) and (
                found := _reveal(*drawn, family, dice, budget)
            ):
                return found
    raise refusal("no position was found this time")


def _puzzle(family: Family, dice: Dice) -> tuple[Puzzle, Cells] | None:
    """Return a puzzle and its answer. Numbers near a region's least or most are preferred."""
    grid = Grid(*dice.pick(_SIZES_FOR.get(family, _SIZES)))
    if family is Family.ONE_EACH:
        puzzle = Puzzle.on_ground(grid, {grid.block(dice.below(4), dice.below(4), 4, 4): 4})
        solution = Search(puzzle).complete(Marks(dice.cell(grid.all)))
        return (puzzle, solution.shaded) if solution else None
    answer, _ = legal_shading(grid, dice, is_lean=family is Family.SPANNING)
    if family is Family.PAIRS:
        unlike, cuts = Borders.between(grid, [answer]), (dice.below(1 << 53) for _ in "ab")
        borders = Borders(*(edges | cut for edges, cut in zip(unlike, cuts, strict=True)))
        painted = Puzzle.on_ground(grid, dict.fromkeys(borders.rooms(grid)))
        return painted.with_variants([Variant.PAINT]), answer
    if family is Family.SPANNING:
        loose = sum(dice.cells(answer)[: dice.below(4)])
        parts = grid.groups(grid.all ^ loose)
        return Puzzle.on_ground(grid, {p: (p & answer).bit_count() for p in parts}), answer
    shapes = everywhere(grid, SMALL_BLOCKS + dice.pick(KITS) + dice.pick(KITS))
    numbers: dict[Cells, int] = {}
    for _ in range(2 + dice.below(5)):
        drawn = [dice.pick(shapes) for _ in range(12)]
        mixed = [one for one in drawn if one & answer and one & ~answer]
        free = [one for one in mixed if not one & sum(numbers)][: 1 + dice.below(4)]
        if free:
            sign = dice.pick((1, 1, -1))
            shape = min(free, key=lambda s: sign * (s & answer).bit_count() / s.bit_count())
            numbers[shape] = (shape & answer).bit_count()
    return Puzzle.on_ground(grid, numbers), answer


def _reveal(
    puzzle: Puzzle, answer: Cells, family: Family, dice: Dice, budget: Budget
) -> Exercise | None:
    tutor, grid = Tutor(puzzle), puzzle.grid
    most = LONGER if family is Family.CASES else AIM
    marks, wait = BLANK, dice.below(8 if family.is_plain else 3)
    for cell in dice.cells(grid.all):
        if (wait := wait - 1) < 0:
            for choice in tutor.solve(marks, budget.pulse, up_to(family), may_search=False):
                if (grid.all ^ marks.known).bit_count() < _FEWEST_OPEN or choice.load > most:
                    return None
                if is_among(family, [choice.technique]):
                    return Exercise(puzzle, marks, choice.step)
                marks = marks.plus(choice.marks)
        marks = marks.plus(Marks(cell & answer, cell & ~answer))
    return None
