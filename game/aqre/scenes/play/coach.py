"""Check and Hint during play: asking the worker, and showing what comes back."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from aqre import wording
from aqre.engine.grid import Cell, Cells
from aqre.engine.hints import Hint, HintStatus, hint, last_sound
from aqre.engine.marks import BLANK
from aqre.engine.rules import Conflict, Rule, check
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.picture import Picture, striped
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.page.layout import Message, counted, put_message
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage
from aqre.worker import AnyJob, Job, Task

T = TypeVar("T")

_NO_CONFLICT = Message(
    "No rule is broken",
    "Nothing on the board breaks a rule so far. That does not prove it can be finished.",
    "good",
)
_NO_HINTS = Message("No hints left", "This attempt has had its three. Restart begins a new one.")
_THINKING = Message("Thinking…", "You can play on meanwhile.", "soft")
_TITLES = {
    HintStatus.NO_COMPLETION: "No way to finish",
    HintStatus.AMBIGUOUS: "Nothing is forced",
    HintStatus.UNKNOWN: "Unknown",
    HintStatus.SOLVED: "Solved",
}


class Depth(Enum):
    """How much of a hint has been told."""

    WHERE = auto()
    WHY = auto()
    MARK = auto()


class Coach:
    """`moved` is called when a hint or a rewind has changed the board."""

    def __init__(
        self, stage: Stage, attempt: Attempt, cursor: Cursor, moved: Callable[[], None]
    ) -> None:
        self._stage, self._attempt, self._cursor, self._moved = stage, attempt, cursor, moved
        self.note: Message | None = None
        self.explanation: Explanation | None = None
        self.depth = Depth.MARK
        self._hint: Hint | None = None
        self._job: AnyJob | None = None
        self._errors: Cells = 0
        self._told_at: Cell | None = None
        self._sound_place: int | None = None

    @property
    def label(self) -> str:
        """What the Hint button will do next."""
        if self.depth is not Depth.MARK:
            return "Why?" if self.depth is Depth.WHERE else "Mark it"
        left = self._attempt.hints_left
        return "Hint" if left is None else f"Hint ({left} left)"

    def forget(self) -> None:
        """Drop what was said or asked: it was about another board."""
        self._stage.worker.cancel(self._job)
        self.note = self.explanation = self._hint = self._job = self._sound_place = None
        self._errors, self.depth = 0, Depth.MARK

    def rest(self) -> None:
        """Give the worker back, but keep what has been said."""
        if self._job:
            self.forget()

    def check(self) -> None:
        self.forget()
        conflicts = check(self._attempt.puzzle, self._attempt.marks)
        self._errors = striped(self._attempt.puzzle, self._attempt.marks)
        self.note = _NO_CONFLICT
        if conflicts:
            faults = dict.fromkeys(self._describe(conflict) for conflict in conflicts)
            self.note = Message("Look at the striped cells", "\n\n".join(faults), "bad")
            self._stage.sounds.play("conflict")
            self._cursor.viewport.follow(self._errors & conflicts[0].cells)

    def hint(self) -> None:
        attempt = self._attempt
        if self.depth is Depth.WHERE:
            self.depth, self._told_at = Depth.WHY, self._cursor.cell
        elif self.depth is Depth.WHY:
            self._mark()
        elif attempt.hints_left == 0:
            self.forget()
            self.note = _NO_HINTS
        elif not self._job:
            self.forget()
            self.note = _THINKING
            near = self._cursor.cell if attempt.last_marked is None else attempt.last_marked
            self._ask(partial(hint, attempt.puzzle, attempt.marks, near), self._hinted)

    def drawn_on(self, picture: Picture) -> Picture:
        if not (self.explanation and self._hint and self._hint.mark):
            return replace(picture, errors=picture.errors | self._errors)
        if self.depth is Depth.WHERE:
            area = self.explanation.deduction.area
            return replace(picture, region=0, rulers=True, lit=area, outlines=(area,))
        picture = self.explanation.drawn_on(picture, self._cursor.cell)
        return replace(picture, targets=1 << self._hint.mark.cell)

    def caption(self) -> str:
        """Words for the line under the board, until the selection moves on to a plain cell."""
        told, cell = self.explanation, self._cursor.cell
        if not told or self.depth is Depth.WHERE:
            return ""
        return told.reason(cell) or (told.legend if cell == self._told_at else "")

    def compose(self, page: Page, box: Box, otherwise: Message) -> None:
        puzzle = self._attempt.puzzle
        if self._sound_place is not None:
            moves = len(self._attempt.history.past) - 1 - self._sound_place
            page.button(
                box.cut_bottom(34), "rewind", f"Undo {counted(moves, 'move')}", self._rewind
            )
        if not (self.explanation and self._hint):
            put_message(page, box, self.note or otherwise)
        elif self.depth is Depth.WHERE:
            put_message(
                page,
                box,
                Message("Where to look", wording.where(self.explanation.deduction)),
            )
        elif self.depth is Depth.WHY:
            self.explanation.compose(page, box, wording.why(puzzle, self.explanation.deduction))
        else:
            self.explanation.compose(page, box, wording.hint_text(puzzle, self._hint))

    def _ask(self, task: Task[T], answered: Callable[[T], None]) -> None:
        self._job = self._stage.worker.submit(Job(task, answered, self._failed))

    def _failed(self, cause: str) -> None:
        self._job = None
        if self.note is _THINKING:
            self.note = Message("No hint", f"It could not be worked out: {cause}.", "bad")

    def _hinted(self, answer: Hint) -> None:
        attempt, self._job = self._attempt, None
        if answer.deduction and answer.mark:
            self._hint, self.explanation = answer, Explanation(attempt.puzzle, answer.deduction)
            self._cursor.viewport.follow(answer.deduction.area)
            self._stage.sounds.play("hint")
            if attempt.hint_budget is None:
                self.depth = Depth.WHERE
            else:
                self._mark()
            return
        self.note = Message(_TITLES[answer.status], wording.hint_text(attempt.puzzle, answer))
        if answer.status is HintStatus.NO_COMPLETION and not attempt.marks.known:
            self.note = Message("No solution", wording.NO_SOLUTION, "bad")
        elif answer.status is HintStatus.NO_COMPLETION:
            self._stage.sounds.play("conflict")
            positions = [position.marks for position in attempt.history.past]
            self._ask(partial(last_sound, attempt.puzzle, positions), self._found_sound)

    def _found_sound(self, place: int | None) -> None:
        self._job, self._sound_place = None, place
        if place is not None and self.note:
            offer = " The button below goes back to the last board that could be finished."
            self.note = self.note._replace(body=self.note.body + offer)

    def _mark(self) -> None:
        assert self._hint and self._hint.mark
        self.depth = Depth.MARK
        self._told_at = self._cursor.cell = self._hint.mark.cell
        self._cursor.viewport.follow(1 << self._cursor.cell)
        self._attempt.take_hint(BLANK.paint(1 << self._hint.mark.cell, self._hint.mark.colour))
        self._moved()

    def _rewind(self) -> None:
        assert self._sound_place is not None
        self._attempt.history.rewind(self._sound_place)
        self.forget()
        self.note = Message(
            "Back on firm ground", "This board can be finished. Redo goes forward again.", "good"
        )
        self._stage.sounds.play("undo")
        self._moved()

    def _describe(self, conflict: Conflict) -> str:
        shaded = (conflict.cells & self._attempt.marks.shaded).bit_count()
        if conflict.rule is Rule.RUN:
            return f"Four {'shaded' if shaded else 'white'} cells stand in a line."
        if conflict.rule is Rule.CONNECTIVITY:
            return "White marks cut some shaded cells off from the rest."
        if shaded > dict(self._attempt.puzzle.quotas)[conflict.cells]:
            return "A region has too many shaded cells."
        return "A region has too few cells left for its number."
