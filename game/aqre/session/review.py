"""The review of a finished solve says what each move follows from, on the board as it then stood.

It claims only what the moves show, never what the player thought. A family is credited where it
gives the easiest short argument for a move, and no leap came before.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.families import Family
from aqre.engine.grid import Cells, first
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import Turn, upright, uprightings
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import FAMILY_OF
from aqre.engine.tracer import Trace, Tracer
from aqre.engine.tutor import tutor_of
from aqre.session.record import Cause, Change, Record

_MOST_STRAYS = 1
"""With more leaps and far-fetched moves than this, a solve may be a copy, and earns no credit."""


class Verdict(Enum):
    """A verdict says how a move stands to the board on which it was made."""

    FOLLOWS = auto()
    """A short argument forces it."""
    PROMPTED = auto()
    """A short argument forces it, but a nudge or the guide had pointed there."""
    CORRECTED = auto()
    """A short argument forces it, but the cell had the other colour, so it may be a guess."""
    HINTED = auto()
    LEAP = auto()
    """It fits a solution, but no short argument was found for it."""
    TRIED = auto()
    """It was made on trial, and is not forced."""
    WRONG = auto()
    """The board could be finished before it, and not after."""
    ASTRAY = auto()
    """It was made on a board that could not be finished, so nothing can be said of it."""
    TAKEN_BACK = auto()
    REDONE = auto()
    FILLED = auto()
    UNJUDGED = auto()
    """The review reached one of its limits."""


class Moment(NamedTuple):
    """A moment is a move, or the part of a painted stroke that one argument covers."""

    move: int
    """Moves are counted from 1."""
    before: Marks
    after: Marks
    verdict: Verdict
    step: Deduction | None = None
    """This is the hardest step behind the move, or the one that a leap or a mistake missed."""
    unmarked: Marks = BLANK
    """This is what the step takes as read, though the player had not marked it."""
    used: tuple[Family, ...] = ()
    """These are the families of the steps behind it."""
    is_far_fetched: bool = False
    """This says whether its argument is much longer than any that the puzzle needs."""

    @property
    def cells(self) -> Cells:
        return self.before.changes(self.after)


class Summary(NamedTuple):
    """A summary has the places of the moments worth a look, and the families of the whole solve."""

    best: int | None
    wrong: int | None
    leaps: list[int]
    found: Counter[Family]
    """This is how often each family is credited."""
    hinted: set[Family]
    is_flawless: bool
    """This says whether it had no help, no wrong mark and no leap."""


def review(puzzle: Puzzle, record: Record, *, pulse: Pulse = no_pulse) -> Iterator[Moment]:
    return judged(puzzle, _moves(record), record.marks, pulse)


def judged(
    puzzle: Puzzle, moves: Iterable[tuple[Marks, Change]], answer: Marks, pulse: Pulse = no_pulse
) -> Iterator[Moment]:
    """Yield the moments of some moves, each of which comes with the board before it."""
    moves, grid = list(moves), puzzle.grid
    # The solve is judged upright, so that turning the board changes no verdict.
    turn = min(
        uprightings(puzzle),
        key=lambda turn: [turn.cells(grid, old.changes(change.marks)) for old, change in moves],
    )
    judge = _Judge(puzzle, turn, answer, pulse)
    for number, (before, change) in enumerate(moves, 1):
        pulse()
        yield from judge.moments(number, before, change)


def summarise(moments: Sequence[Moment]) -> Summary:
    def places(*verdicts: Verdict) -> list[int]:
        return [place for place, moment in enumerate(moments) if moment.verdict in verdicts]

    leaps, wrong = places(Verdict.LEAP), places(Verdict.WRONG)
    strays = [*leaps, *(place for place, moment in enumerate(moments) if moment.is_far_fetched)]
    is_telling = len({moments[place].move for place in strays}) <= _MOST_STRAYS
    end = min(strays, default=len(moments)) if is_telling else 0
    finds = [place for place in places(Verdict.FOLLOWS) if place < end and moments[place].used]
    hinted = (moments[place].step for place in places(Verdict.HINTED))
    doubts = places(Verdict.HINTED, Verdict.PROMPTED, Verdict.CORRECTED, Verdict.UNJUDGED)
    return Summary(
        max(finds, key=lambda place: max(f.rank for f in moments[place].used), default=None),
        next(iter(wrong), None),
        leaps,
        Counter(family for place in finds for family in moments[place].used),
        {FAMILY_OF[step.technique] for step in hinted if step},
        bool(moments) and not (leaps or wrong or doubts),
    )


def _moves(record: Record) -> list[tuple[Marks, Change]]:
    """Return the record's moves. A stroke is one, and so is a cell that was cycled."""
    moves: list[tuple[Marks, Change]] = []
    for before, change in record.replay():
        if moves and moves[-1][1].cause is Cause.MARK:
            start, last = moves[-1]
            cells = before.changes(change.marks)
            cycled = change.cause is Cause.MARK and cells == start.changes(last.marks)
            if change.cause is Cause.STROKE or (cycled and cells.bit_count() == 1):
                nudged = last.nudged or change.nudged
                moves[-1] = start, last._replace(marks=change.marks, nudged=nudged)
                continue
        moves.append((before, change))
    return [(before, change) for before, change in moves if before != change.marks]


class _Judge:
    """The judge gives each move of one solve its verdict."""

    def __init__(self, puzzle: Puzzle, turn: Turn, answer: Marks, pulse: Pulse) -> None:
        self._puzzle, self._turn, self._answer, self._pulse = puzzle, turn, answer, pulse
        self._upright = upright(puzzle)
        self._tracer = Tracer(self._upright, turn.of(puzzle.grid, answer), pulse)
        self._last = BLANK, BLANK
        """This is the board that was last traced on, and the same upright."""
        self._mistaken: Cells = 0

    def moments(self, move: int, before: Marks, change: Change) -> Iterable[Moment]:
        after, cause = change.marks, change.cause
        placed = before.changes(after) & after.known
        moment = partial(Moment, move, before, after)
        if cause in (Cause.UNDO, Cause.REJECT) or not placed:
            return [moment(Verdict.TAKEN_BACK)]
        if cause is Cause.FILL and after == self._answer:
            return [moment(Verdict.FILLED)]
        base = before.paint(placed, None)
        if not change.trials:
            self._mistaken |= placed & after.changes(self._answer)
        try:
            if not self._is_sound(base):
                verdict = Verdict.TRIED if change.trials else Verdict.ASTRAY
                return [moment(verdict)]
            if not self._is_sound(after):
                if change.trials:
                    return [moment(Verdict.TRIED)]
                return [moment(Verdict.WRONG, self._easiest(base, placed))]
            if cause is Cause.REDO:
                return [moment(Verdict.REDONE)]
            return list(self._right(move, before, change, placed))
        except OutOfBudget:
            return [moment(Verdict.UNJUDGED)]

    def _right(self, move: int, before: Marks, change: Change, left: Cells) -> Iterator[Moment]:
        """Yield marks that fit a solution an argument at a time, since one may rest on another."""
        after = change.marks
        if change.cause is Cause.HINT:
            verdict = Verdict.HINTED
        elif change.nudged:
            verdict = Verdict.PROMPTED
        else:
            verdict = Verdict.CORRECTED if left & self._mistaken else Verdict.FOLLOWS
        while left:
            trace = self._trace(after.paint(left, None), after.only(left))
            if not trace.reached:
                break
            left &= ~trace.reached
            now = after.paint(left, None).plus(before.only(left))
            yield Moment(move, before, now, verdict, *trace[1:])
            before = now
        if left and verdict in (Verdict.HINTED, Verdict.PROMPTED):
            yield Moment(move, before, after, verdict)
        elif left and change.trials:
            yield Moment(move, before, after, Verdict.TRIED)
        elif left:
            yield Moment(move, before, after, Verdict.LEAP, trace.step)

    def _trace(self, board: Marks, wanted: Marks) -> Trace:
        grid, turn, (last, turned) = self._puzzle.grid, self._turn, self._last
        cells, marks = turn.of(grid, (changed := last.changes(board), board.only(changed)))
        self._last = board, turned.paint(cells, None).plus(marks)
        trace = self._tracer.trace(self._last[1], turn.of(grid, wanted))
        return turn.back.of(self._upright.grid, trace)

    def _easiest(self, marks: Marks, near: Cells) -> Deduction | None:
        step = hint(self._puzzle, marks, first(near), pulse=self._pulse).deduction
        return step if step and step.kind is not Kind.SEARCH else None

    def _is_sound(self, marks: Marks) -> bool:
        """Return whether the marks can be finished. Raises `OutOfBudget`."""
        if marks.within(self._answer):
            return True
        if self._puzzle.constraints.check(marks):
            return False
        return tutor_of(self._puzzle).completion(marks, self._pulse) is not None
