"""Hint: the easiest next mark on the player's own board."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.geometry import nearest
from aqre.engine.grid import Cell
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.tutor import BUDGET, tutor_of


class HintStatus(StrEnum):
    DEDUCTION = "deduction"
    SEARCH = "search"
    NO_COMPLETION = "no-completion"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"
    SOLVED = "solved"


class Hint(NamedTuple):
    status: HintStatus
    deduction: Deduction | None = None
    """It always ends in a mark. Any notes that it needs are its groundwork."""
    mark: Marks = BLANK
    """The one cell of the deduction that this hint marks."""


def hint(
    puzzle: Puzzle, marks: Marks, near: Cell | None = None, *, pulse: Pulse = no_pulse
) -> Hint:
    """The easiest step from these marks; among equals, the one nearest to `near`."""
    if puzzle.constraints.check(marks):
        return Hint(HintStatus.NO_COMPLETION)
    if marks.known == puzzle.grid.all:
        return Hint(HintStatus.SOLVED)
    tutor, near = tutor_of(puzzle), near or 0
    try:
        if tutor.completion(marks, pulse) is None:
            return Hint(HintStatus.NO_COMPLETION)
        choice = tutor.step(tutor.position(marks), near, pulse)
    except OutOfBudget:
        return Hint(HintStatus.UNKNOWN)
    if choice is None:
        return Hint(HintStatus.AMBIGUOUS)
    step, cell = choice.step, nearest(puzzle.grid, choice.marks.known, near)
    status = HintStatus.SEARCH if step.kind is Kind.SEARCH else HintStatus.DEDUCTION
    return Hint(status, step, step.marks.only(1 << cell))


def last_sound(
    puzzle: Puzzle, positions: Sequence[Marks], *, pulse: Pulse = no_pulse
) -> int | None:
    """The index of the latest position that is proved to have a completion, if any is.

    All the positions share one budget, and none may take more than half of what is left. The
    first is asked first: its completion vouches for every position that agrees with it, for free.
    """
    tutor, left = tutor_of(puzzle), BUDGET

    def is_sound(marks: Marks) -> bool:
        nonlocal left
        pulse()
        share = Budget(left // 2, pulse)
        try:
            return (
                not puzzle.constraints.check(marks)
                and tutor.completion_within(marks, share) is not None
            )
        except OutOfBudget:
            return False
        finally:
            left -= share.spent

    fallback = 0 if positions and is_sound(positions[0]) else None
    return next((n for n in range(len(positions) - 1, 0, -1) if is_sound(positions[n])), fallback)
