"""The review of a finished solve: what justified each move, on the board as it then stood.

It claims only what the moves show. A move is credited to the easiest short argument that forces
it, whatever the player had in mind.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.grid import Cells, first
from aqre.engine.hints import hint
from aqre.engine.lines import fourths
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import Tier, rank
from aqre.engine.tutor import tutor_of
from aqre.session.record import Cause, Change, Record

_MOST_STUDIED = 60
"""How many moves of one solve get a search for a what-if. That bounds the time of a review."""


class Verdict(Enum):
    FOUND = auto()
    """A short argument forces it."""
    PROMPTED = auto()
    """The same, after a nudge or the guide had pointed there."""
    CORRECTED = auto()
    """The same, in a cell that had the other colour before, so it may be only trial and error."""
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
    """A move, or the part of a painted stroke that one argument covers."""

    move: int
    """Counted from 1."""
    before: Marks
    after: Marks
    verdict: Verdict
    step: Deduction | None = None
    """What justifies the move. For a leap or a wrong mark, the step that was there instead."""
    unmarked: Cells = 0
    """Plain white cells that the step takes as read, though the player had not marked them."""

    @property
    def cells(self) -> Cells:
        return self.before.changes(self.after)


class Summary(NamedTuple):
    """The places of the moments worth a look, and the techniques of the whole solve."""

    best: int | None
    wrong: int | None
    leaps: list[int]
    found: Counter[str]
    """How many moves each technique justified, with no help."""
    met: Counter[str]


def review(puzzle: Puzzle, record: Record, *, pulse: Pulse = no_pulse) -> Iterator[Moment]:
    judge = _Judge(puzzle, record.marks, pulse)
    for number, (before, change) in enumerate(_moves(record), 1):
        pulse()
        yield from judge.moments(number, before, change)


def summarise(moments: Sequence[Moment]) -> Summary:
    def places(verdict: Verdict) -> list[int]:
        return [place for place, moment in enumerate(moments) if moment.verdict is verdict]

    def techniques(*verdicts: Verdict) -> Counter[str]:
        used = {(m.move, m.step.technique) for m in moments if m.step and m.verdict in verdicts}
        return Counter(technique for _, technique in used)

    finds = {place: rank(step) for place in places(Verdict.FOUND) if (step := moments[place].step)}
    return Summary(
        max(finds, key=finds.__getitem__, default=None),
        next(iter(places(Verdict.WRONG)), None),
        places(Verdict.LEAP),
        techniques(Verdict.FOUND),
        techniques(Verdict.FOUND, Verdict.PROMPTED, Verdict.CORRECTED, Verdict.HINTED),
    )


def _moves(record: Record) -> list[tuple[Marks, Change]]:
    """The record with each stroke as one change, and a cell that was cycled as its last colour."""
    moves: list[tuple[Marks, Change]] = []
    for before, change in record.replay():
        if moves and moves[-1][1].cause is Cause.MARK:
            start, last = moves[-1]
            cells = before.changes(change.marks)
            cycled = change.cause is Cause.MARK and cells == start.changes(last.marks)
            if change.cause is Cause.STROKE or (cycled and cells.bit_count() == 1):
                moves[-1] = (
                    start,
                    last._replace(marks=change.marks, nudged=last.nudged or change.nudged),
                )
                continue
        moves.append((before, change))
    return [(before, change) for before, change in moves if before != change.marks]


class _Judge:
    def __init__(self, puzzle: Puzzle, answer: Marks, pulse: Pulse) -> None:
        self._puzzle, self._answer, self._pulse = puzzle, answer, pulse
        self._studies_left = _MOST_STUDIED
        self._mistaken: Cells = 0

    def moments(self, move: int, before: Marks, change: Change) -> Iterable[Moment]:
        after, cause = change.marks, change.cause
        placed = before.changes(after) & after.known
        if cause in (Cause.UNDO, Cause.REJECT) or not placed:
            return [Moment(move, before, after, Verdict.TAKEN_BACK)]
        if cause is Cause.FILL and after == self._answer:
            return [Moment(move, before, after, Verdict.FILLED)]
        base = before.paint(placed, None)
        self._mistaken |= 0 if change.trials else placed & after.changes(self._answer)
        try:
            if not self._is_sound(base):
                verdict = Verdict.TRIED if change.trials else Verdict.ASTRAY
                return [Moment(move, before, after, verdict)]
            if not self._is_sound(after):
                if change.trials:
                    return [Moment(move, before, after, Verdict.TRIED)]
                return [Moment(move, before, after, Verdict.WRONG, self._instead(base, after))]
            if cause is Cause.REDO:
                return [Moment(move, before, after, Verdict.REDONE)]
            return list(self._right(move, before, change, placed))
        except OutOfBudget:
            return [Moment(move, before, after, Verdict.UNJUDGED)]

    def _right(self, move: int, before: Marks, change: Change, left: Cells) -> Iterator[Moment]:
        """Marks that fit a solution, an argument at a time, since one may rest on another."""
        after = change.marks
        credit = Verdict.CORRECTED if left & self._mistaken else Verdict.FOUND
        credit = Verdict.PROMPTED if change.nudged else credit
        credit = Verdict.HINTED if change.cause is Cause.HINT else credit
        while left and (found := self._argument(after.paint(left, None), after, left)):
            step, unmarked = found
            left &= ~step.marks.known
            now = after.paint(left, None).plus(Marks(before.shaded & left, before.white & left))
            yield Moment(move, before, now, credit, step, unmarked)
            before = now
        if left and credit is Verdict.HINTED:
            yield Moment(move, before, after, credit)
        elif left and change.trials:
            yield Moment(move, before, after, Verdict.TRIED)
        elif left and self._studies_left < 0:
            yield Moment(move, before, after, Verdict.UNJUDGED)
        elif left:
            instead = self._easiest(after.paint(left, None), left)
            yield Moment(move, before, after, Verdict.LEAP, instead)

    def _argument(self, base: Marks, wanted: Marks, cells: Cells) -> tuple[Deduction, Cells] | None:
        """The easiest argument for any of these marks, and the white cells that it takes as read.

        Many players never mark a white cell that a number or a line of four makes plain.
        """
        wanted, tutor = wanted.paint(~cells, None), tutor_of(self._puzzle)
        whites = self._plain_whites(base) & ~cells
        boards = [(base, 0), (base.paint(whites, Colour.WHITE), whites)][: 1 + bool(whites)]
        for hardest in (Tier.RULE, Tier.JOINING, Tier.COMBINING, Tier.WHAT_IF):
            if hardest is Tier.WHAT_IF:
                self._studies_left -= 1
                if self._studies_left < 0:
                    return None
            for board, unmarked in boards:
                if step := tutor.reason_for(board, wanted, hardest, self._pulse):
                    return step, unmarked
        return None

    def _plain_whites(self, marks: Marks) -> Cells:
        """The cells that a full region or three shaded cells in a line leave white."""
        full = (r for r, n in self._puzzle.quotas if (r & marks.shaded).bit_count() == n)
        return (sum(full) | fourths(self._puzzle.grid, marks.shaded)) & ~marks.known

    def _instead(self, base: Marks, after: Marks) -> Deduction | None:
        """The argument against a wrong mark if there is a short one, or else the easiest step."""
        wrong = after.known & ~base.known & after.changes(self._answer)
        found = self._argument(base, self._answer, wrong) if wrong else None
        return found[0] if found and not found[1] else self._easiest(base, after.changes(base))

    def _easiest(self, marks: Marks, near: Cells) -> Deduction | None:
        step = hint(self._puzzle, marks, first(near), pulse=self._pulse).deduction
        return step if step and step.kind is not Kind.SEARCH else None

    def _is_sound(self, marks: Marks) -> bool:
        """Whether the marks can be finished. Raises `OutOfBudget`."""
        if marks.within(self._answer):
            return True
        if self._puzzle.constraints.check(marks):
            return False
        return tutor_of(self._puzzle).completion(marks, self._pulse) is not None
