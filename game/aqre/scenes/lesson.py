"""One technique: its idea, a small board on which to try it, and then its explanation."""

from dataclasses import replace

from aqre import wording
from aqre.content.lessons import LESSON_OF
from aqre.engine.grid import first
from aqre.engine.techniques.table import TECHNIQUES
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.diagram import Diagram
from aqre.ui.board.marking import Marking
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.explanation.panel import put_words
from aqre.ui.input.actions import STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page, Tip
from aqre.ui.stage import Scene, Stage

_TASK = "Your turn: mark a lit cell that you can be sure of."


class Lesson(Scene):
    """`technique` is its id. A lesson opened for `browsing` leads on to the next one."""

    def __init__(self, stage: Stage, technique: str, *, browsing: bool = False) -> None:
        super().__init__(stage)
        self._browsing = browsing
        self._open(technique)

    def _open(self, technique: str) -> None:
        self.lesson = lesson = LESSON_OF[technique]
        self.attempt = Attempt(lesson.puzzle, Snapshot(lesson.marks))
        self.marking = Marking(self, self.attempt, self._marked, zoomable=False)
        self.marking.cursor.cell = first(lesson.deduction.area & ~lesson.marks.known)
        self.explanation: Explanation | None = None
        self.verdict, self.focus = _TASK, BOARD

    def compose(self, page: Page) -> None:
        board, status, panel = layout.lay(page, self.lesson.puzzle.grid)
        page.area(board, BOARD)
        gently = not self.stage.settings.now.reduced_motion
        self.marking.cursor.view.put(page, board, self.picture, gently=gently)
        corner = Box(panel)
        layout.heading(page, panel, "Lesson", wording.title(self.lesson.technique))
        if self.explanation:
            self._afterwards(page, *layout.rows(panel, 1))
            self.explanation.compose(page, panel)
            page.text(status, self.explanation.caption, align="centre", middle=True)
        else:
            marks, show = layout.rows(panel, 2)
            self.marking.buttons(page, marks)
            page.button(
                show, "show-me", "Show me", self._tell, shortcut=Action.HINT, icon=Icon.HINT
            )
            page.text(panel.cut_top(27, 3), "The idea", text.HEADING, page.palette.accent)
            put_words(page, panel, self.lesson.idea, self.verdict)
        layout.leave_button(page, corner, self.close)
        page.prompts = self._prompts()

    def press(self, press: Press) -> bool:
        if not (told := self.explanation):
            return self.marking.press(press)
        if self.focus == BOARD and press.action is Action.CONFIRM and told.at_end:
            self._go_on()
        elif self.focus == BOARD and press.action in (Action.CONFIRM, Action.RIGHT, Action.LEFT):
            told.go(told.place + (-1 if press.action is Action.LEFT else 1))
        elif self.focus == BOARD and press.action in STEPS:
            self.focus = "onward"
        else:
            return False
        return True

    def point(self, pointer: Pointer) -> bool:
        if not self.explanation:
            return self.marking.point(pointer)
        cell = self.marking.cursor.viewport.cell_at(pointer.at)
        return pointer.gesture is Gesture.DOWN and cell is not None and self.explanation.visit(cell)

    def release(self, release: Release) -> None:
        self.marking.release(release)

    @property
    def picture(self) -> Picture:
        picture = Picture(
            Drawing.of(self.lesson.puzzle),
            self.attempt.marks,
            plain_look=self.stage.settings.now.plain_look,
        )
        if self.explanation:
            return self.explanation.drawn_on(picture)
        step = self.lesson.deduction
        return replace(
            picture,
            cursor=self.marking.cursor.cell,
            cursor_idle=self.focus != BOARD,
            diagram=Diagram(step.area | step.cells),
        )

    def _afterwards(self, page: Page, row: Box) -> None:
        assert self.explanation
        again, onward = row.columns(2, 6)
        page.button(
            again,
            "try-again",
            "Try again",
            lambda: self._open(self.lesson.technique),
            shortcut=Action.RESTART,
            icon=Icon.RESTART,
            quiet=True,
        )
        label, icon = ("Next lesson", Icon.SKIP) if self._following else ("Got it", Icon.TICK)
        ended = self.explanation.at_end
        page.button(onward, "onward", label, self._go_on, icon=icon, primary=ended, quiet=not ended)

    @property
    def _following(self) -> str | None:
        later = TECHNIQUES[TECHNIQUES.index(self.lesson.technique) + 1 :]
        return later[0] if self._browsing and later else None

    def _go_on(self) -> None:
        if self._following:
            self._open(self._following)
        else:
            self.close()

    def _prompts(self) -> list[Tip]:
        if self.stage.inputs.device is Device.MOUSE:
            return [] if self.explanation else self.marking.prompts()
        if self.explanation:
            return [(Action.CONFIRM, "Next"), (Action.LEFT, "Back"), (Action.BACK, "Leave")]
        marks: list[Tip] = [(Action.SHADE, "Shade"), (Action.WHITE, "White")]
        return [*marks, (Action.HINT, "Show me"), (Action.BACK, "Leave")]

    def _marked(self) -> None:
        given, marks, cell = self.lesson.marks, self.attempt.marks, self.marking.cursor.cell
        forced = self.lesson.deduction.marks.at(cell)
        if not given.within(marks):
            self.attempt.history.undo()
            self.marking.release(Release(None))
            self.verdict = "That mark is part of the example. Choose an open cell."
        elif marks.at(cell) is None:
            self.verdict = _TASK
        elif not forced:
            self.verdict = "This idea decides another cell. Try again, or press Show me."
        elif forced is not marks.at(cell):
            self.verdict = "The right cell! Now think again about its colour."
        else:
            self.stage.sounds.play("hint")
            self._tell("Well found. Here is why")

    def _tell(self, title: str = "Here is why") -> None:
        lesson, viewport = self.lesson, self.marking.cursor.viewport
        self.marking.release(Release(None))
        self.explanation = Explanation(
            self.stage, viewport, lesson.puzzle, lesson.marks, lesson.deduction
        )
        self.explanation.title, self.focus = title, BOARD
