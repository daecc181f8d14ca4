"""An attempt is one try at a puzzle: its marks and notes, their history, and the help taken."""

from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells, first
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.session.history import History
from aqre.session.notes import NO_NOTES, Notes
from aqre.session.record import Cause, Change, Record


class Snapshot(NamedTuple):
    """A snapshot is the board at one place in the history."""

    marks: Marks = BLANK
    trials: tuple[Marks, ...] = ()
    """This is the board as each open trial found it, outermost first."""
    notes: Notes = NO_NOTES

    def changes(self, other: "Snapshot") -> Cells:
        """Return the cells whose marks or notes differ in `other`."""
        return self.marks.changes(other.marks) | self.notes.changes(other.notes)

    def tentative(self, trial: int = 0) -> Cells:
        """Return the marks made since the outermost trial began, or with -1 the innermost."""
        if not self.trials:
            return 0
        return self.marks.changes(self.trials[trial]) & self.marks.known


@dataclass(frozen=True, order=True)
class Result:
    """A result says how a puzzle was finished. The smaller result is the better one."""

    helped: bool = field(default=False, kw_only=True)
    """This says whether the walkthrough was opened, or wrong marks were cleared for the player.

    It is compared first, so help never beats none.
    """
    hints: int
    moves: int


class Attempt:
    """An attempt is one try at a puzzle.

    Its methods that change the board return whether they did.
    """

    def __init__(self, puzzle: Puzzle, start: Snapshot | None = None) -> None:
        self.puzzle = puzzle
        self.history = History(start or Snapshot(), self._travelled)
        self.record = Record(self.marks)
        self.hint_budget: int | None = None
        self.hints = 0
        self.moves = 0
        self.helped = False
        """This says whether the walkthrough has shown the answer since the last win."""
        self.nudged: Cells = 0
        """These are the cells that free help has pointed to."""
        self.last_marked: Cell | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.history.now

    @property
    def marks(self) -> Marks:
        return self.snapshot.marks

    @property
    def notes(self) -> Notes:
        return self.snapshot.notes

    @property
    def assumption(self) -> Cells:
        """Return the first mark of the latest trial, if that is open or only just rejected."""
        past = self.history.past
        if len(past) > 1 and past[-2].trials == (*self.snapshot.trials, self.marks):
            past = past[:-1]
        if not (trials := past[-1].trials):
            return 0
        during = takewhile(lambda one: one.trials[: len(trials)] == trials, reversed(past))
        changes = [trials[-1].changes(one.marks) for one in during]
        return next(filter(None, reversed(changes)), 0)

    @property
    def finishable(self) -> bool:
        """Return whether the shading alone is a solution, so that `whiten_rest` would win."""
        marks = self.marks
        return (
            marks.known != self.puzzle.grid.all
            and all((cells & marks.shaded).bit_count() == n for cells, n in self.puzzle.quotas)
            and self.puzzle.constraints.is_solved(self._whitened)
        )

    @property
    def solved(self) -> bool:
        return self.puzzle.constraints.is_solved(self.marks)

    @property
    def result(self) -> Result:
        was_mended = any(change.cause is Cause.MEND for change in self.record.changes)
        return Result(self.hints, self.moves, helped=self.helped or was_mended)

    @property
    def hints_left(self) -> int | None:
        """Return how many hints are left, or None when there is no limit."""
        return None if self.hint_budget is None else self.hint_budget - self.hints

    def restarted(self) -> "Attempt":
        """Return a new attempt at the puzzle. An answer that has been seen cannot be unseen."""
        fresh = Attempt(self.puzzle)
        fresh.helped = self.helped
        return fresh

    def mark(self, cells: Cells, colour: Colour | None, *, merge: bool = False) -> bool:
        """Make a move, or with `merge` extend the last one. A win accepts every open trial."""
        return self._move(self.marks.paint(cells, colour), Cause.STROKE if merge else Cause.MARK)

    def take_hint(self, marks: Marks) -> bool:
        """Mark all the cells that one argument decides, as one move and for one hint."""
        hinted = self.marks.paint(marks.known, None).plus(marks)
        if hinted != self.marks:
            self.hints += 1
        return self._move(hinted, Cause.HINT)

    def mend(self, cells: Cells) -> bool:
        """Clear wrong marks in one move. It ends any trial whose rejection would bring one back."""
        is_older = any(cells & start.known for start in self.snapshot.trials)
        return self._move(self.marks.paint(cells, None), Cause.MEND, ends_trials=is_older)

    def nudge(self, cells: Cells) -> None:
        """Note for the record that free help has pointed to a step that decides these cells."""
        self.nudged |= cells

    def whiten_rest(self) -> bool:
        return self._move(self._whitened, Cause.FILL)

    def note(self, notes: Notes, *, merge: bool = False) -> bool:
        """Change the pencil notes. That can be undone, but it is not counted as a move."""
        return self.history.push(self.snapshot._replace(notes=notes), merge=merge)

    def begin_trial(self) -> bool:
        return self.history.push(self.snapshot._replace(trials=(*self.snapshot.trials, self.marks)))

    def accept_trial(self) -> bool:
        return self.history.push(self.snapshot._replace(trials=self.snapshot.trials[:-1]))

    def reject_trial(self) -> bool:
        """Take back the latest trial's marks. Notes stay: they may say what it showed."""
        if not (trials := self.snapshot.trials):
            return False
        self.record.add(Change(trials[-1], Cause.REJECT, len(trials)))
        return self.history.push(Snapshot(trials[-1], trials[:-1], self.notes))

    def rewind(self, place: int) -> None:
        """Take the marks back to a place in the history, in one leap that Redo reverses.

        Notes stay: the history is retold as if they had all been made at that place.
        """
        history, notes = self.history, self.notes
        *before, start = history.past[: place + 1]
        since = (snapshot._replace(notes=notes) for snapshot in history.past[place:])
        retold = [snapshot for snapshot, _ in groupby([start, *since])]
        history.restore(before + retold, history.future)
        history.rewind(place if start.notes == notes else place + 1)

    def take_in(self, other: "Attempt") -> bool:
        """Put the boards of another attempt into the history, where Undo leads through them."""
        history = self.history
        past, known = history.past, {(s.marks, s.notes) for s in history.past + history.future}
        self.hints, self.helped = max(self.hints, other.hints), self.helped or other.result.helped
        new = [s._replace(trials=()) for s in other.history.past if (s.marks, s.notes) not in known]
        if new:
            # An open trial must directly follow the board that it began on.
            at = max((place for place, s in enumerate(past) if not s.trials), default=0)
            history.restore([*past[: at + 1], *new, *past[at:]], history.future, history.leap)
        return bool(new)

    @property
    def _whitened(self) -> Marks:
        return Marks(self.marks.shaded, self.puzzle.grid.all & ~self.marks.shaded)

    def _move(self, marks: Marks, cause: Cause, *, ends_trials: bool = False) -> bool:
        if not (changed := self.marks.changes(marks)):
            return False
        trials, merge = self.snapshot.trials, cause is Cause.STROKE
        self.record.add(
            Change(marks, cause, len(trials), bool(changed & marks.known & self.nudged))
        )
        if not merge:
            self.moves += 1
        self.last_marked = first(changed)
        if ends_trials or self.puzzle.constraints.is_solved(marks):
            trials = ()
        return self.history.push(Snapshot(marks, trials, self.notes), merge=merge)

    def _travelled(self, places: int) -> None:
        cause = Cause.UNDO if places < 0 else Cause.REDO
        self.record.add(Change(self.marks, cause, len(self.snapshot.trials)))
