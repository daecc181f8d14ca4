"""The coach gives help during play: Check, the nudge, the hint, and showing a mistake."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import pygame

from aqre import wording
from aqre.engine.deduction import Deduction, Note, Twin, facts_after, still_matter
from aqre.engine.grid import Cell, Cells, first
from aqre.engine.hints import HintStatus, Mistake, NextMark, hint, last_sound, mistake
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import FAMILY_OF
from aqre.language import later, say, say_n
from aqre.scenes.broken_rules import broken_rules
from aqre.scenes.lesson import Lesson, RuleLesson
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.view import BOARD
from aqre.ui.explanation import Explanation
from aqre.ui.input import Action, Gesture, InputDevice, Pointer, Press
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, Tip
from aqre.ui.page.layout import Message, put_message
from aqre.ui.picture import Picture, striped
from aqre.ui.stage import Stage
from aqre.ui.work import Errand
from aqre.wording.diagram import Diagram, showing_facts
from aqre.worker import Worker

PAUSE = 0.6
"""A board must stand so many seconds before work begins, so that quick moves cost nothing."""
_HASTY = 0.7
"""A press of Hint within so many seconds of the last one's end is a slip, and spends nothing."""
_TITLES = {
    HintStatus.NO_COMPLETION: later("No way to finish"),
    HintStatus.AMBIGUOUS: later("Nothing is forced"),
    HintStatus.UNKNOWN: later("Unknown"),
    HintStatus.SOLVED: later("Solved"),
}


class _NextHint:
    """The next hint is worked out while the player thinks, so that it is there when asked for."""

    def __init__(self, worker: Worker, puzzle: Puzzle) -> None:
        self._errand, self._puzzle = Errand[NextMark](worker), puzzle
        self.facts: tuple[Note, ...] = ()
        """These are the facts that hints have proved. Later ones cite them."""
        self._question: tuple[Marks, Cell, tuple[Note, ...]] | None = None
        self._stood = 0.0

        self._answer: NextMark | str | None = None
        self._waiting: Callable[[NextMark | str], None] | None = None

    def watch(self, marks: Marks, near: Cell, dt: float) -> None:
        """Let time pass over the board. An answer that is awaited is not given up for a new one."""
        if not self._waiting:
            self._pose(marks, near)
            self._stood += dt
            if self._stood >= PAUSE:
                self._begin()

    def ask(self, marks: Marks, near: Cell, answered: Callable[[NextMark | str], None]) -> None:
        """Hear the hint, at once if it is ready, or else the cause of there being none."""
        self._pose(marks, near)
        if isinstance(self._answer, NextMark):
            answered(self._answer)
        else:
            self._answer, self._waiting = None, answered
            self._begin()

    def stop(self) -> None:
        """Give the worker back. An answer that is ready is kept."""
        self._errand.cancel()
        self._waiting, self._stood = None, 0.0

    def _pose(self, marks: Marks, near: Cell) -> None:
        if (question := (marks, near, self.facts)) != self._question:
            self.stop()
            self._question, self._answer = question, None

    def _begin(self) -> None:
        if self._question and not self._errand.busy and self._answer is None:
            task = partial(hint, self._puzzle, *self._question)
            self._errand.start(task, self._heard, self._heard)

    def _heard(self, answer: NextMark | str) -> None:
        waiting, self._waiting, self._answer = self._waiting, None, answer
        if waiting:
            waiting(answer)


def _no_hints() -> Message:
    return Message(
        say("No hints left"),
        say("Your marks so far are sound, and nudges are still free. Restart brings more."),
    )


def _thinking() -> Message:
    return Message(say("Thinking…"), say("You can play on meanwhile."), "soft")


def _no_solution() -> Message:
    words = say("This puzzle has no solution, whatever is marked.")
    return Message(say("No solution"), words, "bad")


def _checked(puzzle: Puzzle, marks: Marks) -> Message:
    if faults := broken_rules(puzzle, marks):
        return Message(say("Look at the striped cells"), faults, "bad")
    words = say(
        "That does not mean that every mark is right. "
        "Nudge tells whether the board can still be finished."
    )
    return Message(say("No rule is broken yet"), words, "soft")


class Coach:
    """The coach shows one thing at a time: a note, a nudge or an explanation.

    `moved` is called when it has changed the board or spent a hint.
    """

    def __init__(
        self, stage: Stage, attempt: Attempt, cursor: Cursor, moved: Callable[[], None]
    ) -> None:
        self._stage, self._attempt, self._cursor, self._moved = stage, attempt, cursor, moved
        self._next_hint = _NextHint(stage.worker, attempt.puzzle)
        self.note: Message | None = None
        self.explanation: Explanation | None = None
        self.step: Deduction | None = None
        """This is the next step, while a nudge points to its evidence."""
        self.last_hint: Callable[[], None] | None = None
        """This tells the latest hint that was counted once more."""
        self._cut_short = False
        """This says whether a move came before the end of the last hint's explanation."""
        self._errand = Errand[Any](stage.worker)
        """This searches the history for the last sound board, or for the first mistake."""
        self._errors: Cells = 0
        self._area: Cells = 0
        self._is_stuck = False
        self._sound_place: int | None = None
        self._to_clear: Cells = 0
        self._paid_for: Marks | None = None
        """This is the wrong mark that was last shown. Seeing it again is free."""

    @property
    def speaking(self) -> bool:
        return bool(self.note or self.step or self.explanation)

    def forget(self) -> None:
        """Drop what was said or asked: it was about another board."""
        self._next_hint.stop()
        self._hush()

    def rest(self) -> None:
        """Give the worker back, but keep what has been said."""
        self._next_hint.stop()
        if self._errand.busy or self.note == _thinking():
            self._hush()

    def update(self, dt: float) -> None:
        self._next_hint.watch(self._attempt.marks, self._near, dt)

    def check(self) -> None:
        self.forget()
        puzzle, marks = self._attempt.puzzle, self._attempt.marks
        self.note, self._errors = _checked(puzzle, marks), striped(puzzle, marks)
        if conflicts := puzzle.constraints.check(marks):
            self._stage.sounds.play("conflict")
            self._cursor.viewport.follow(self._errors & conflicts[0].cells)

    def nudge(self) -> None:
        """Say where to look and which idea applies. It is free, and marks nothing."""
        self._ask(self._point_to)

    def hint(self) -> None:
        """Give an argument and its marks. While one is being told, go on to its next frame."""
        told = self.explanation
        if self.step:
            self._give(self.step)
        elif told and not told.at_end:
            told.turn(1)
        elif not (told and told.age < _HASTY) and self.note != _thinking():
            self._ask(self._give)

    def again(self) -> None:
        """Tell the last hint once more, on the board that it was given on. It is free."""
        if self.last_hint:
            self.forget()
            self.last_hint()

    def press(self, press: Press) -> bool:
        if press.action is Action.BACK and self.speaking:
            self._close()
            self._stage.top.focus = BOARD
            return True
        is_choice = press.action is Action.CONFIRM and self._stage.top.focus == BOARD
        return is_choice and self._choose(self._cursor.cell)

    def point(self, pointer: Pointer) -> bool:
        if pointer.gesture is not Gesture.DOWN or pointer.button == pygame.BUTTON_MIDDLE:
            return False
        cell = self._cursor.viewport.cell_at(pointer.at)
        if cell is not None and self._choose(cell, again=pointer.double):
            return True
        # A folded panel folds again now, which moves the board. So this click marks nothing.
        if is_closing := cell is not None and self.speaking and self._stage.settings.now.folded:
            self._close()
        return is_closing

    def drawn_on(self, picture: Picture) -> Picture:
        if self.explanation:
            return self.explanation.drawn_on(picture)
        if self.step:
            return replace(picture, region=0, diagram=Diagram((self._area,)))
        facts = still_matter(self._next_hint.facts, self._attempt.marks)
        diagram = showing_facts(facts, picture.diagram)
        return replace(picture, errors=picture.errors | self._errors, diagram=diagram)

    def caption(self) -> str:
        """Return words for the line under the board."""
        marks = self._attempt.marks
        if not (told := self.explanation):
            if still_matter(self._next_hint.facts, marks) and not self.speaking:
                return say("A proved fact rules out the pattern of the linked squares.")
            return ""
        is_now = marks in (told.marks, told.before, told.before.plus(told.deduction.marks))
        if told.at_end and marks == told.before.plus(told.deduction.marks):
            return say("The hint has marked that for you.")
        return told.caption if is_now else say("This is the board as it was then.")

    def prompts(self) -> list[Tip]:
        """Return the inputs that matter most while it speaks."""
        told, close = self.explanation, (Action.BACK, say("Close"))
        tips: list[Tip] = [(one.shortcut, one.label) for one in self._offers() if one.shortcut]
        if told and len(told.frames) > 1:
            return [(Action.LATER, say("Next")), (Action.EARLIER, say("Back")), *tips, close]
        return [*tips, close] if self._is_stuck else []

    @property
    def hint_button(self) -> Button:
        left = self._attempt.hints_left
        label = say("Hint") if left is None else say("Hint ({n} left)", n=left)
        return Button("hint", label, self.hint, None, Action.HINT, costly=True)

    def compose(self, page: Page, box: LayoutBox, otherwise: Message) -> None:
        offers = self._offers()
        # A low panel has room for only one more row.
        rows = [offers] if page.has_pane and offers else [[one] for one in offers]
        for row in reversed(rows):
            page.row(box.cut_bottom(ROW, 6), row)
        if self.explanation:
            self.explanation.compose(page, box, None if self._to_clear else self._close)
        elif self.step:
            words = wording.nudge(self._attempt.puzzle, self.step)
            put_message(page, box, Message(wording.title(self.step.technique), words))
        else:
            put_message(page, box, self.note or otherwise)

    def _offers(self) -> list[Button]:
        attempt, offers = self._attempt, []
        if self.step and self.step.technique in FAMILY_OF:
            return [Button("lesson", say("Learn this idea"), self._teach, Icon.BOOK, Action.LATER)]
        if self._to_clear:
            label = say("Clear the wrong marks")
            if attempt.hint_budget is not None:
                label = say("Clear this mark")
            return [Button("mend", label, self._mend, Icon.CROSS, Action.ACCEPT, pad="R3")]
        if self._is_stuck and attempt.hints_left != 0:
            offers.append(
                Button(
                    "mistake",
                    say("Show my mistake"),
                    self._seek,
                    Icon.HINT,
                    Action.LATER,
                    costly=True,
                )
            )
        if self._sound_place is not None:
            since = attempt.history.past[self._sound_place :]
            moves = sum(one.marks != other.marks for one, other in pairwise(since))
            label = say_n("Undo {n} move", "Undo {n} moves", moves)
            offers.append(Button("rewind", label, self._rewind, Icon.UNDO))
        is_wanted = self.note == _no_hints() or (self._cut_short and not self.speaking)
        if self.last_hint and is_wanted:
            return [
                Button("again", say("Show the last hint"), self.again, Icon.RESTART, Action.LATER)
            ]
        return offers

    @property
    def _near(self) -> Cell:
        marked = self._attempt.last_marked
        return self._cursor.cell if marked is None else marked

    def _hush(self) -> None:
        if self.explanation:
            self._cut_short = not self.explanation.at_end
        self._errand.cancel()
        self.note = self.explanation = self.step = self._sound_place = None
        self._errors, self._to_clear, self._is_stuck = 0, 0, False

    def _close(self) -> None:
        self.forget()
        self._cut_short = False

    def _choose(self, cell: Cell, *, again: bool = False) -> bool:
        """Take a press on a cell that the explanation shows otherwise than it is.

        Nothing is then marked unseen. A numbered mark gives its reason; any other brings the real
        board back.
        """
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
        self._next_hint.ask(self._attempt.marks, self._near, partial(self._answered, then))

    def _answered(self, then: Callable[[Deduction], None], answer: NextMark | str) -> None:
        attempt, self.note = self._attempt, None
        if isinstance(answer, str):
            self._failed(answer)
        elif answer.deduction:
            then(answer.deduction)
        elif answer.status is not HintStatus.NO_COMPLETION:
            words = wording.hint_text(attempt.puzzle, attempt.marks, answer)
            self.note = Message(say(_TITLES[answer.status]), words)
        elif not attempt.marks.known:
            self.note = _no_solution()
        else:
            words = say("An earlier mark is wrong. Showing it counts as a hint. Undoing is free.")
            if attempt.hints_left == 0:
                words = say(
                    "An earlier mark is wrong. You have no hints left, but undoing is free."
                )
            self.note, self._is_stuck = Message(say(_TITLES[answer.status]), words), True
            self._stage.sounds.play("conflict")
            self._offer_to_a_pad("mistake" if attempt.hints_left != 0 else "undo")
            self._study_history(last_sound, partial(setattr, self, "_sound_place"))

    def _offer_to_a_pad(self, button: str) -> None:
        """Move a pad's focus to a button, since its player will press A to take an offer."""
        if self._stage.inputs.device is InputDevice.PAD:
            self._stage.top.focus = button

    def _study_history(self, study: Callable[..., Any], then: Callable[[Any], object]) -> None:

        task = partial(study, self._attempt.puzzle, [s.marks for s in self._attempt.history.past])
        self._errand.start(task, then, self._failed)

    def _failed(self, cause: str) -> None:
        self._hush()
        words = say("It could not be worked out: {cause}.", cause=cause)
        self.note = Message(say("No hint"), words, "bad")

    def _point_to(self, step: Deduction) -> None:
        self.step, self._area = step, wording.area(self._attempt.puzzle, self._attempt.marks, step)
        self._attempt.nudge(step.marks.known)
        self._cursor.viewport.follow(self._area)
        self._stage.sounds.play("hint")

    def _give(self, step: Deduction) -> None:
        attempt = self._attempt
        self._hush()
        if attempt.hints_left == 0:
            self.note = _no_hints()
            return
        self.last_hint = partial(self._explain, attempt.marks, step)
        self.last_hint()
        self._cursor.cell = attempt.puzzle.grid.nearest(step.marks.known, self._near)
        self._stage.sounds.play("hint")
        self._next_hint.facts = facts_after(
            still_matter(self._next_hint.facts, attempt.marks), step
        )
        attempt.take_hint(step.marks)
        self._moved()

    def _explain(self, marks: Marks, step: Deduction, *opening: wording.Frame) -> None:
        viewport, puzzle = self._cursor.viewport, self._attempt.puzzle
        title = say("Your first mistake") if opening else ""
        self.explanation = Explanation(
            self._stage, viewport, puzzle, marks, step, title=title, opening=opening
        )
        self._cut_short = False

    def _seek(self) -> None:
        self._hush()
        self.note = _thinking()
        self._study_history(mistake, self._show_mistake)

    def _show_mistake(self, found: Mistake | None) -> None:
        attempt, self.note = self._attempt, None
        if not found:
            self.note = _no_solution()
            return
        cell = found.step.marks.known
        words = say("The mark that is crossed out is the first wrong one. Next shows why.")
        if not found.step.reason:
            words = say("The mark that is crossed out is the first wrong one.")
        opening = wording.Frame(words, Diagram(crossed=cell), decided=attempt.marks)
        self.last_hint = partial(self._explain, found.before, found.step, opening)
        self.last_hint()
        # With a limit, clearing every wrong mark would sell the whole answer for one hint.
        self._to_clear = found.wrong if attempt.hint_budget is None else cell
        if self._paid_for != found.step.marks:
            attempt.hints += 1
        self._paid_for, self._cursor.cell = found.step.marks, first(cell)
        self._offer_to_a_pad("later")
        self._stage.sounds.play("hint")
        self._moved()

    def _teach(self) -> None:
        assert self.step
        stage, why = self._stage, self.step.reason
        family = FAMILY_OF[self.step.technique]
        stage.push(
            RuleLesson(stage, why.variant) if isinstance(why, Twin) else Lesson(stage, family)
        )

    def _mend(self) -> None:
        words = say_n(
            "The one wrong mark is cleared, and the board can be finished. Undo brings it back.",
            "{n} wrong marks are cleared, and the board can be finished. Undo brings them back.",
            self._to_clear.bit_count(),
        )
        if self._attempt.hint_budget is not None:
            words = say("That mark is cleared. Nudge tells whether another is wrong too.")
        self._attempt.mend(self._to_clear)
        self._put_right(Message(say("Put right"), words, "good"))

    def _rewind(self) -> None:
        assert self._sound_place is not None
        self._attempt.rewind(self._sound_place)
        words = say("This board can be finished. Redo goes forward again.")
        self._put_right(Message(say("Back on firm ground"), words, "good"))

    def _put_right(self, note: Message) -> None:
        self._close()
        self.note, self._stage.top.focus = note, BOARD
        self._stage.sounds.play("undo")
        self._moved()
