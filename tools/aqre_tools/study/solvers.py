"""Only the study needs these solvers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.engine.ladder import Grade, climb, probe
from aqre.engine.marks import BLANK, Colour
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import BareMarks, bridge, quad


class Tally(NamedTuple):
    """A tally is what a solver found, and what that took."""

    solutions: int
    guesses: int


def guess(puzzle: Puzzle, level: Grade, most_guesses: int) -> Tally | None:
    """Count solutions with one level, guessing the first open cell whenever it stalls."""
    solutions = guesses = 0
    pending = [BLANK]
    while pending:
        marks = climb(puzzle.constraints, pending.pop(), level)
        if marks is None:
            continue
        open_cells = puzzle.grid.all & ~marks.known
        if not open_cells:
            solutions += 1
            continue
        guesses += 1
        if guesses > most_guesses:
            return None
        pending += [marks.paint(open_cells & -open_cells, colour) for colour in Colour]
    return Tally(solutions, guesses)


def finishes_without(puzzle: Puzzle, missing: Grade | None) -> bool:
    """Tell whether probe finishes a solvable board when one rule set neither marks nor objects."""
    grid = puzzle.grid
    rule_sets: dict[Grade, Callable[[int, int], BareMarks | None]] = {
        Grade.QUOTA: puzzle.constraints.quota,
        Grade.QUAD: partial(quad, grid),
        Grade.BRIDGE: partial(bridge, grid),
    }
    passes = [apply for level, apply in rule_sets.items() if level is not missing]

    def follow(shaded: int, white: int, _changed: int = 0) -> BareMarks | None:
        for apply in passes:
            if (after := apply(shaded, white)) != (shaded, white):
                return after and follow(*after)
        return shaded, white

    position = follow(0, 0)
    position = position and probe(position, grid.all, follow)
    return position is not None and sum(position) == grid.all


def count_by_bitmask(side: int) -> int:
    """Count the legal shadings of an empty square by testing every one, with no other code."""
    places = [(row, column) for row in range(side) for column in range(side)]
    lines = [
        sum(1 << (row + i * down) * side + column + i * across for i in range(4))
        for row, column in places
        for down, across in ((0, 1), (1, 0))
        if row + 3 * down < side and column + 3 * across < side
    ]
    left = sum(1 << row * side for row in range(side))
    right = left << side - 1

    def joined(mask: int) -> bool:
        reached = mask & -mask
        for _ in places:
            sideways = (reached & ~right) << 1 | (reached & ~left) >> 1
            reached |= (sideways | reached << side | reached >> side) & mask
        return reached == mask

    return sum(
        all(0 != mask & line != line for line in lines) and joined(mask)
        for mask in range(1 << side * side)
    )
