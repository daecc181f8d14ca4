"""Help during play: Check, the nudge and the hint."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pygame

from aqre import wording
from aqre.engine.deduction import Deduction, Twin
from aqre.engine.geometry import nearest
from aqre.engine.grid import Cell, Cells
from aqre.engine.hints import Hint, HintStatus, last_sound
from aqre.engine.marks import Marks
from aqre.engine.techniques.table import FAMILY_OF
from aqre.language import later, say, say_n
from aqre.scenes.lesson import Lesson, RuleLesson
from aqre.scenes.play import checking
from aqre.scenes.play.foresight import Foresight
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Picture, striped
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Gesture, Pointer, Press
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message, put_message
from aqre.ui.page.page import ROW, Box, Page, Tip
from aqre.ui.stage import Stage
from aqre.wording.diagram import Diagram
from aqre.worker import AnyJob, Job


def _no_hints() -> Message:
    return Message(
        say("No hints left"),
        say("Your marks so far are sound, and nudges are still free. Restart brings more."),
    )


def _thinking() -> Message:
    return Message(say("Thinking…"), say("You can play on meanwhile."), "soft")


_TITLES = {
    HintStatus.NO_COMPLETION: later("No way to finish"),
    HintStatus.AMBIGUOUS: later("Nothing is forced"),
    HintStatus.UNKNOWN: later("Unknown"),
    HintStatus.SOLVED: later("Solved"),
}


class Coach:
    """It shows one thing at a time: a note, a nudge or an explanation.

    `moved` is called when a hint or a rewind has changed the board.
    """

    def __init__(
        self, stage: Stage, attempt: Attempt, cursor: Cursor, moved: Callable[[], None]
    ) -> None:
        self._stage, self._attempt, self._cursor, self._moved = stage, attempt, cursor, moved
        self._foresight = Foresight(stage.worker, attempt.puzzle)
        self.note: Message | None = None
        self.explanation: Explanation | None = None
        self.step: Deduction | None = None
        """The next step, while it is pointed to or argued for but not yet marked."""
        self.last_hint: tuple[Marks, Deduction] | None = None
        """The latest hint that was counted, after the board that it was given on."""
        self._cut_short = False
        """Whether a move came before the end of the last hint's explanation."""
        self._job: AnyJob | None = None
        self._errors: Cells = 0
        self._area: Cells = 0
        """Where the nudge points."""
        self._sound_place: int | None = None

    @property
    def speaking(self) -> bool:
        return bool(self.note or self.step or self.explanation)

    def forget(self) -> None:
        """Drop what was said or asked: it was about another board."""
        self._foresight.stop()
        self._hush()

    def rest(self) -> None:
        """Give the worker back, but keep what has been said."""
        self._foresight.stop()
        if self._job or self.note == _thinking():
            self._hush()

    def update(self, dt: float) -> None:
        self._foresight.watch(self._attempt.marks, self._near, dt)

    def check(self) -> None:
        self.forget()
        puzzle, marks = self._attempt.puzzle, self._attempt.marks
        self.note, self._errors = checking.verdict(puzzle, marks), striped(puzzle, marks)
        if conflicts := puzzle.constraints.check(marks):
            self._stage.sounds.play("conflict")
            self._cursor.viewport.follow(self._errors & conflicts[0].cells)

    def nudge(self) -> None:
        """Say where to look and which idea applies. It is free, and marks nothing."""
        self._ask(self._point_to)

    def hint(self) -> None:
        """With a budget, explain and mark at once. With none, go on from where to why to the mark.

        A hint that is still being told goes on to its next frame, and then asks, so that a second
        press never spends another.
        """
        told, budgeted = self.explanation, self._attempt.hint_budget is not None
        if self.step and (budgeted or told):
            self._give(self.step)
        elif self.step:
            self.explanation = self._explain(self._attempt.marks, self.step, whole=False)
        elif told and not told.at_end:
            told.go(told.place + 1)
        elif told and budgeted:
            self._hush()
            another = Message(
                say("Another hint?"),
                say("Press Hint again to use one, or Nudge, which is free."),
                "soft",
            )
            self.note, self._cut_short = another if self._attempt.hints_left else _no_hints(), True
        elif self.note != _thinking():
            self._ask(self._give if budgeted else self._point_to)

    def again(self) -> None:
        """Tell the last hint once more, on the board that it was given on. It is free."""
        if self.last_hint:
            self.forget()
            self.explanation, self._cut_short = self._explain(*self.last_hint), False

    def press(self, press: Press) -> bool:
        if not self.explanation or self._stage.top.focus != BOARD:
            return False
        if press.action is Action.BACK:
            self._close()
            return True
        return press.action is Action.CONFIRM and self._choose(self._cursor.cell)

    def point(self, pointer: Pointer) -> bool:
        if pointer.gesture is not Gesture.DOWN or pointer.button == pygame.BUTTON_MIDDLE:
            return False
        cell = self._cursor.viewport.cell_at(pointer.at)
        return cell is not None and self._choose(cell, again=pointer.double)

    def drawn_on(self, picture: Picture) -> Picture:
        if self.explanation:
            return self.explanation.drawn_on(picture)
        if self.step:
            return replace(picture, region=0, diagram=Diagram((self._area,)))
        return replace(picture, errors=picture.errors | self._errors)

    def caption(self) -> str:
        """Words for the line under the board."""
        if not (told := self.explanation):
            return ""
        earlier = self._attempt.marks not in (told.before, told.before.plus(told.deduction.marks))
        return say("This is the board as it was then.") if earlier else told.caption

    def prompts(self) -> list[Tip]:
        """The inputs that matter most while an explanation has several frames."""
        told = self.explanation
        if not told or len(told.frames) == 1 or self._stage.top.focus != BOARD:
            return []
        return [
            (Action.LATER, say("Next")),
            (Action.EARLIER, say("Back")),
            (Action.BACK, say("Close")),
        ]

    def buttons(self, page: Page, row: Box) -> None:
        """The nudge is free, and the hint may not be, so each keeps its own place."""
        left, nudge = self._attempt.hints_left, row.cut_left(row.width * 0.42, 6)
        page.button(nudge, "nudge", say("Nudge"), self.nudge, shortcut=Action.NUDGE)
        label = (
            say("Hint") if not self.step else say("Mark it") if self.explanation else say("Why?")
        )
        if left is not None:
            label = say("Hint ({n} left)", n=left)
        page.button(row, "hint", label, self.hint, shortcut=Action.HINT, costly=left is not None)

    def compose(self, page: Page, box: Box, otherwise: Message) -> None:
        def offer(id: str, label: str, icon: Icon, does: Callable[[], None]) -> None:
            page.button(box.cut_bottom(ROW), id, label, does, shortcut=Action.LATER, icon=icon)

        if self.explanation:
            self.explanation.compose(page, box, None if self.step else self._close)
            return
        note = self.note or otherwise
        if self.step:
            words = wording.nudge(self._attempt.puzzle, self.step)
            note = Message(wording.title(self.step.technique), words)
            if self.step.technique in FAMILY_OF:
                offer("lesson", say("Learn this idea"), Icon.BOOK, self._teach)
        elif self._sound_place is not None:
            since = self._attempt.history.past[self._sound_place :]
            moves = sum(one.marks != other.marks for one, other in pairwise(since))
            offer(
                "rewind", say_n("Undo {n} move", "Undo {n} moves", moves), Icon.UNDO, self._rewind
            )
        elif self.last_hint and (self._cut_short or self.note == _no_hints()):
            offer("again", say("Show the last hint"), Icon.RESTART, self.again)
        put_message(page, box, note)

    @property
    def _near(self) -> Cell:
        marked = self._attempt.last_marked
        return self._cursor.cell if marked is None else marked

    def _hush(self) -> None:
        if self.explanation and not self.step:
            self._cut_short = not self.explanation.at_end
        self._stage.worker.cancel(self._job)
        self.note = self.explanation = self.step = self._job = self._sound_place = None
        self._errors = 0

    def _close(self) -> None:
        self._hush()
        self._cut_short = False

    def _choose(self, cell: Cell, *, again: bool = False) -> bool:
        """Take a press on a cell that the explanation shows otherwise than it is, so that nothing
        is marked unseen. A numbered mark gives its reason; any other brings the real board back."""
        if not (told := self.explanation):
            return False
        if told.visit(cell):
            self._cursor.cell = cell
        elif told.marks.changes(self._attempt.marks) >> cell & 1:
            if not again:
                self._hush()
        else:
            return False
        return True

    def _ask(self, then: Callable[[Deduction], None]) -> None:
        self._hush()
        self.note = _thinking()
        self._foresight.ask(self._attempt.marks, self._near, partial(self._answered, then))

    def _answered(self, then: Callable[[Deduction], None], answer: Hint | str) -> None:
        attempt, self.note = self._attempt, None
        if isinstance(answer, str):
            self.note = Message(
                say("No hint"), say("It could not be worked out: {cause}.", cause=answer), "bad"
            )
        elif answer.deduction:
            then(answer.deduction)
        else:
            words = wording.hint_text(attempt.puzzle, attempt.marks, answer)
            self.note = Message(say(_TITLES[answer.status]), words)
            if answer.status is not HintStatus.NO_COMPLETION:
                return
            if not attempt.marks.known:
                self.note = Message(say("No solution"), words, "bad")
                return
            self._stage.sounds.play("conflict")
            task = partial(last_sound, attempt.puzzle, [at.marks for at in attempt.history.past])
            job = Job(task, self._found_sound, lambda _: self._found_sound(None))
            self._job = self._stage.worker.submit(job)

    def _point_to(self, step: Deduction) -> None:
        self.step, self._area = step, wording.area(self._attempt.puzzle, self._attempt.marks, step)
        self._attempt.nudge(step.marks.known)
        self._cursor.viewport.follow(self._area)
        self._stage.sounds.play("hint")

    def _give(self, step: Deduction) -> None:
        attempt, argued = self._attempt, self.explanation is not None
        self._hush()
        if attempt.hints_left == 0:
            self.note = _no_hints()
            return
        self.last_hint, self._cut_short = (attempt.marks, step), False
        self.explanation = self._explain(attempt.marks, step)
        if argued:
            self.explanation.finish()
        self._cursor.cell = nearest(attempt.puzzle.grid, step.marks.known, self._near)
        self._stage.sounds.play("hint")
        attempt.take_hint(step.marks)
        self._moved()

    def _explain(self, marks: Marks, step: Deduction, *, whole: bool = True) -> Explanation:
        viewport, puzzle = self._cursor.viewport, self._attempt.puzzle
        return Explanation(self._stage, viewport, puzzle, marks, step, whole=whole)

    def _teach(self) -> None:
        assert self.step
        stage, why = self._stage, self.step.reason
        family = FAMILY_OF[self.step.technique]
        stage.push(
            RuleLesson(stage, why.variant) if isinstance(why, Twin) else Lesson(stage, family)
        )

    def _found_sound(self, place: int | None) -> None:
        self._job, self._sound_place = None, place
        if place is not None and self.note:
            body = say(
                "An earlier mark was wrong. Undo back to the last board that could be finished?"
            )
            self.note = self.note._replace(body=body)

    def _rewind(self) -> None:
        assert self._sound_place is not None
        self._attempt.rewind(self._sound_place)
        self.forget()
        self.note = Message(
            say("Back on firm ground"),
            say("This board can be finished. Redo goes forward again."),
            "good",
        )
        self._stage.sounds.play("undo")
        self._moved()
