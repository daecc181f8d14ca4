"""A hint is the easiest next mark on the player's own board."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction, Kind, Note, still_matter
from aqre.engine.grid import Cell, Cells, first, refusal, singly
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import upright, uprightings
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import PLAIN, TABLE
from aqre.engine.tutor import BUDGET, tutor_of


class HintStatus(StrEnum):
    DEDUCTION = "deduction"
    SEARCH = "search"
    NO_COMPLETION = "no-completion"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"
    SOLVED = "solved"


class NextMark(NamedTuple):
    status: HintStatus
    deduction: Deduction | None = None
    """The deduction always ends in a mark. Any new facts that it needs are its groundwork."""
    mark: Marks = BLANK
    """The hint marks this one cell of the deduction."""


def hint(
    puzzle: Puzzle,
    marks: Marks,
    near: Cell | None = None,
    facts: Sequence[Note] = (),
    *,
    pulse: Pulse = no_pulse,
) -> NextMark:
    """Return the easiest step from these marks; among easy equals, the one nearest to `near`.

    It may recall `facts` that earlier hints have proved.
    """
    if puzzle.constraints.check(marks):
        return NextMark(HintStatus.NO_COMPLETION)
    if marks.known == puzzle.grid.all:
        return NextMark(HintStatus.SOLVED)
    tutor, near = tutor_of(puzzle), near or 0
    try:
        if tutor.completion(marks, pulse) is None:
            return NextMark(HintStatus.NO_COMPLETION)
        choice = tutor.step(tutor.position(marks), near, pulse, PLAIN)
        step = choice.step if choice else _harder_step(puzzle, marks, near, facts, pulse)
    except OutOfBudget:
        return NextMark(HintStatus.UNKNOWN)
    if step is None:
        return NextMark(HintStatus.AMBIGUOUS)
    status = HintStatus.SEARCH if step.kind is Kind.SEARCH else HintStatus.DEDUCTION
    return NextMark(status, step, step.marks.only(1 << puzzle.grid.nearest(step.marks.known, near)))


def _harder_step(
    puzzle: Puzzle, marks: Marks, near: Cell, facts: Sequence[Note], pulse: Pulse
) -> Deduction | None:
    """Find a step on the upright board, so that turning a puzzle never changes its argument."""
    tutor, turn = tutor_of(upright(puzzle)), uprightings(puzzle)[0]
    marks, cell, notes = turn.of(puzzle.grid, (marks, 1 << near, still_matter(facts, marks)))
    choice = tutor.step(tutor.position(marks, notes), first(cell), pulse, TABLE[len(PLAIN) :])
    return turn.back.of(tutor.grid, choice.step) if choice else None


def last_sound(
    puzzle: Puzzle, positions: Sequence[Marks], *, pulse: Pulse = no_pulse
) -> int | None:
    """Return the index of the latest position that is proved to have a completion, if any is.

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
    tutor, marks, made_at = tutor_of(puzzle), positions[-1], dict[Cells, int]()
    for place, (one, other) in enumerate(pairwise((BLANK, *positions))):
        made_at |= dict.fromkeys(singly(one.changes(other)), place)
    kept, wrong, earliest = BLANK, 0, None
    try:
        if tutor.completion(BLANK, pulse) is None:
            return None
        for cell in sorted(singly(marks.known), key=made_at.__getitem__):
            mark = marks.only(cell)
            if tutor.completion(kept.plus(mark), pulse):
                kept = kept.plus(mark)
            else:
                wrong, earliest = wrong | cell, earliest or (kept, mark)
    except OutOfBudget:
        raise refusal("the search reached its limit") from None
    return Mistake(earliest[0], tutor.refutation(*earliest, pulse), wrong) if earliest else None
