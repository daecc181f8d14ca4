"""Hint: the easiest next mark on the player's own board."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.geometry import nearest
from aqre.engine.grid import Cell, Cells, PuzzleError, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.tutor import BUDGET, tutor_of
from aqre.language import say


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


class Mistake(NamedTuple):
    before: Marks
    """These are the marks that were made before the first wrong one, and are still there."""
    step: Deduction
    """This shows, from those marks alone, that its cell has the other colour."""
    wrong: Cells
    """Without the marks in these cells, the board can be finished."""


def mistake(
    puzzle: Puzzle, positions: Sequence[Marks], *, pulse: Pulse = no_pulse
) -> Mistake | None:
    """Find the wrong marks of the last of some positions, or None if the marks are not to blame.

    The marks are taken in the order in which they were made. One is wrong only if no completion of
    the earlier right ones has it. Raises `PuzzleError` if the search reaches its limit.
    """
    tutor, marks, made_at = tutor_of(puzzle), positions[-1], {}
    for place, (one, other) in enumerate(pairwise((BLANK, *positions))):
        made_at.update(dict.fromkeys(each(one.changes(other)), place))
    kept, wrong, first = BLANK, 0, None
    try:
        if tutor.completion(BLANK, pulse) is None:
            return None
        for cell in sorted(each(marks.known), key=made_at.__getitem__):
            mark = marks.only(1 << cell)
            if tutor.completion(kept.plus(mark), pulse):
                kept = kept.plus(mark)
            else:
                wrong, first = wrong | 1 << cell, first or (kept, mark)
    except OutOfBudget:
        raise PuzzleError(say("the search reached its limit")) from None
    return Mistake(first[0], tutor.refutation(*first, pulse), wrong) if first else None
