"""A small position on which to try one technique."""

from dataclasses import replace

from aqre import wording
from aqre.content.lessons import LESSONS
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.marking import Marking
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Pointer, Press, Release
from aqre.ui.page import layout
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Page
from aqre.ui.stage import Scene, Stage

_TASK = "Find a cell in the lit area that is forced, and mark it."


class Lesson(Scene):
    def __init__(self, stage: Stage, number: int) -> None:
        super().__init__(stage)
        self._open(number)

    def _open(self, number: int) -> None:
        self._number = number % len(LESSONS)
        self.lesson = lesson = LESSONS[self._number]
        self.attempt = Attempt(lesson.puzzle, Snapshot(lesson.marks))
        self.marking = Marking(self, self.attempt, self._marked, zoomable=False)
        self.told: Explanation | None = None
        self.verdict = _TASK

    def compose(self, page: Page) -> None:
        lesson, cursor = self.lesson, self.marking.cursor
        board, status, panel = layout.lay(page, lesson.puzzle.grid)
        page.area(board, BOARD)
        cursor.view.put(page, board, self.picture)
        caption = f"Technique {self._number + 1} of {len(LESSONS)}"
        layout.heading(page, panel, caption, wording.title(lesson.technique))
        marks, tries, turns, leave = layout.rows(panel, 4)
        self.marking.buttons(page, marks)
        again, show = tries.columns(2, 6)
        page.button(
            again,
            "start-again",
            "Start again",
            lambda: self._open(self._number),
            shortcut=Action.RESTART,
        )
        page.button(
            show,
            "show-me",
            "Show me",
            lambda: self._tell(_TASK),
            shortcut=Action.HINT,
            primary=True,
        )
        back, forward = turns.columns(2, 6)
        page.button(back, "previous", "←  Previous", lambda: self._open(self._number - 1))
        page.button(forward, "next", "Next  →", lambda: self._open(self._number + 1))
        page.button(leave, "leave", "Leave", self.close, shortcut=Action.BACK)
        page.well(panel)
        if self.told:
            self.told.compose(
                page, panel.inset(12), wording.sentence(lesson.puzzle, lesson.deduction)
            )
        else:
            layout.put_message(page, panel.inset(12), Message("The idea", lesson.idea))
        reason = self.told and (self.told.reason(cursor.cell) or self.told.legend)
        on_target = self.attempt.last_marked == cursor.cell
        page.text(status, reason if reason and not on_target else self.verdict, middle=True)
        page.prompts = [(Action.SHADE, "Shade"), (Action.WHITE, "White"), (Action.HINT, "Show me")]
        page.prompts += [(Action.NEXT, "Buttons"), (Action.BACK, "Leave")]

    def press(self, press: Press) -> bool:
        return self.marking.press(press)

    def point(self, pointer: Pointer) -> bool:
        return self.marking.point(pointer)

    def release(self, release: Release) -> None:
        self.marking.release(release)

    @property
    def picture(self) -> Picture:
        lesson, cell = self.lesson, self.marking.cursor.cell
        picture = Picture(
            Drawing.of(lesson.puzzle),
            self.attempt.marks,
            cursor=cell,
            cursor_idle=self.focus != BOARD,
        )
        if not self.told:
            return replace(picture, lit=lesson.deduction.area, outlines=(lesson.deduction.area,))
        return replace(self.told.drawn_on(picture, cell), targets=lesson.deduction.marks.known)

    def _marked(self) -> None:
        given, marks, cell = self.lesson.marks, self.attempt.marks, self.marking.cursor.cell
        forced = self.lesson.deduction.marks.at(cell)
        if not given.within(marks):
            self.attempt.history.undo()
            self.marking.release(Release(None))
            self.verdict = "That mark is part of the example. Choose a dotted cell."
        elif marks.at(cell) is None:
            self.verdict = _TASK
        elif forced and forced is not marks.at(cell):
            self.verdict = "That cell is forced, but not to that colour."
        elif forced:
            if not self.told:
                self.stage.sounds.play("hint")
            self._tell("Well found: that is the step.")
        else:
            self.verdict = "This technique decides another cell. Try again, or ask Show me."

    def _tell(self, verdict: str) -> None:
        self.told = self.told or Explanation(self.lesson.puzzle, self.lesson.deduction)
        self.told.title, self.verdict = "Why", verdict
