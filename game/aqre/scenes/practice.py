"""Practice: fresh positions, one after another, in which one technique is the step to find."""

import random
from dataclasses import replace
from functools import partial

from aqre import wording
from aqre.content.lessons import LESSON_OF
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Grid
from aqre.saves.journal import PRACTISED
from aqre.scenes.lesson import Lesson
from aqre.session.attempt import Attempt, Snapshot
from aqre.session.drill import Drill, Judgement, drill
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.diagram import Diagram
from aqre.ui.board.marking import Marking
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.explanation.panel import put_words
from aqre.ui.garden import backdrops
from aqre.ui.input.actions import STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout, text
from aqre.ui.page.controls import ProgressBar
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, ProgressJob

RUN = 5
"""Finds to a run."""
_LAYOUT = Grid(6, 6)
"""The shape that the cards are laid out for, so that no button moves between positions."""
_CYCLING = 0.8
"""Seconds for which a shaded mark may still be on its way to white."""
_TITLES = {
    Judgement.FOUND: "Well found",
    Judgement.TRUE: "True, by another idea",
    Judgement.OPEN: "Yours could be either colour",
    Judgement.FALSE: "That cell is the other colour",
}


class Practice(Scene):
    def __init__(self, stage: Stage, technique: str) -> None:
        super().__init__(stage)
        self.technique, self.right = technique, 0
        self.drill: Drill | None = None
        self.judgement: Judgement | None = None
        self.explanation: Explanation | None = None
        self._ready: Drill | None = None
        self._job: AnyJob | None = None
        self._share, self._lit, self._cycling = 0.0, False, False
        self._judge_at: float | None = None

    def show(self) -> None:
        if not (self._job or self._ready):
            task = partial(drill, self.technique, random.randrange(10**9))
            job = ProgressJob(task, self._made, self._failed, partial(setattr, self, "_share"))
            self._job = self.stage.worker.submit(job)

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)
        self._job = None

    def update(self, dt: float) -> None:
        if self._judge_at is not None and self.stage.now >= self._judge_at:
            self._judge()

    @property
    def picture(self) -> Picture:
        assert self.drill
        plain = self.stage.settings.now.plain_look
        picture = Picture(Drawing.of(self.drill.puzzle), self.attempt.marks, plain_look=plain)
        if self.explanation:
            return self.explanation.drawn_on(picture)
        step = self.drill.steps[0]
        diagram = Diagram((step.area | step.cells) * self._lit)
        return replace(
            picture,
            cursor=self.marking.cursor.cell,
            cursor_idle=self.focus != BOARD,
            diagram=diagram,
        )

    def compose(self, page: Page) -> None:
        board, status, panel = layout.lay(page, _LAYOUT)
        corner = Box(panel)
        layout.heading(page, panel, "Practice", wording.title(self.technique))
        page.rule(panel.cut_top(1, 12))
        if not self.drill:
            page.controls.append(
                ProgressBar("progress", page.rect(board.middle(300, 20)), self._share)
            )
            page.text(panel, "Looking for a position…", text.ASIDE, page.palette.soft)
        else:
            page.area(board, BOARD)
            gently = not self.stage.settings.now.reduced_motion
            self.marking.cursor.view.put(page, board, self.picture, gently=gently)
            (self._tell if self.explanation else self._ask)(page, panel)
        layout.leave_button(page, corner, self.close)
        self._put_run(page, status)

    def press(self, press: Press) -> bool:
        if self.explanation and self.focus == BOARD and press.action in (*STEPS, Action.CONFIRM):
            self.focus = "onward"
            return True
        self._cycling = press.action is Action.CONFIRM and self.focus == BOARD
        return bool(self.drill and not self.explanation and self.marking.press(press))

    def point(self, pointer: Pointer) -> bool:
        if not self.drill:
            return False
        cell = self.marking.cursor.viewport.cell_at(pointer.at)
        if self.explanation:
            return (
                pointer.gesture is Gesture.DOWN
                and cell is not None
                and self.explanation.visit(cell)
            )
        self._cycling = cell is not None and not self.stage.settings.now.brush
        return self.marking.point(pointer)

    def release(self, release: Release) -> None:
        if self.drill:
            self.marking.release(release)

    def _ask(self, page: Page, panel: Box) -> None:
        helps, marks = layout.rows(panel, 2)
        self.marking.buttons(page, marks)
        lesson, nudge = helps.columns(2, 6)
        page.button(lesson, "lesson", "Lesson", self._teach, icon=Icon.BOOK)
        if self._lit:
            page.button(
                nudge, "nudge", "Show me", self._give_up, shortcut=Action.HINT, icon=Icon.HINT
            )
        else:
            light = partial(setattr, self, "_lit", True)
            page.button(nudge, "nudge", "Nudge", light, shortcut=Action.NUDGE, icon=Icon.NUDGE)
            page.shortcut(Action.HINT, light)
        assert self.drill
        idea = wording.where(self.drill.steps[0]) if self._lit else LESSON_OF[self.technique].idea
        put_words(page, panel, idea, "Mark one cell that you can be sure of.")
        page.prompts = self.marking.prompts()[:2]

    def _tell(self, page: Page, panel: Box) -> None:
        assert self.explanation
        (row,) = layout.rows(panel, 1)
        ended = self.explanation.at_end
        page.button(
            row,
            "onward",
            "Next position",
            self._next,
            icon=Icon.SKIP,
            primary=ended,
            quiet=not ended,
        )
        if self.judgement not in (None, Judgement.FOUND):
            page.text(
                panel.cut_bottom(22, 4),
                "The board shows this idea’s step.",
                text.SMALL,
                page.palette.soft,
            )
        self.explanation.compose(page, panel)
        if self.stage.inputs.device is Device.MOUSE:
            page.prompts = []

    def _put_run(self, page: Page, line: Box) -> None:
        runs, place = divmod(self.right, RUN)
        complete = bool(runs and not place and self.judgement in (Judgement.FOUND, Judgement.TRUE))
        words = (
            f"A run of {RUN}! It is in your journal."
            if complete
            else f"{place} of {RUN} in this run"
        )
        for number, box in enumerate(line.cut_right(RUN * 34).columns(RUN, 2)):
            page.image(box, partial(backdrops.flower, 0, open=complete or number < place))
        page.text(line, words, middle=True)

    def _made(self, made: Drill) -> None:
        self._job, self._ready, self._share = None, made, 0.0
        if not self.drill:
            self._next()

    def _failed(self, cause: str) -> None:
        self._job = None
        if not self.drill:
            self.close()
            self.stage.say(f"Practice stops here: {cause}.")

    def _next(self) -> None:
        self.drill, self._ready = self._ready, None
        self.explanation = self.judgement = self._judge_at = None
        if self.drill:
            self.attempt = Attempt(self.drill.puzzle, Snapshot(self.drill.marks))
            self.marking = Marking(self, self.attempt, self._marked, zoomable=False)
            self.focus, self._lit = BOARD, False
        self.show()

    def _marked(self) -> None:
        assert self.drill
        given, marks = self.drill.marks, self.attempt.marks
        mark = marks.paint(given.known, None)
        self.marking.release(Release(None))
        self._judge_at = None
        if not given.within(marks):
            self.attempt.history.undo()
            self.stage.say("That mark is part of the position. Choose an open cell.")
        elif self._cycling and mark.shaded and not mark.within(self.drill.forced):
            self._judge_at = self.stage.now + _CYCLING
        elif mark.known:
            self._judge()

    def _judge(self) -> None:
        assert self.drill
        mark = self.attempt.marks.paint(self.drill.marks.known, None)
        self.judgement, step = self.drill.judge(mark)
        is_right = self.judgement in (Judgement.FOUND, Judgement.TRUE)
        self._explain(step, _TITLES[self.judgement])
        if is_right:
            self.right += 1
            self.stage.progress.tally(PRACTISED, {self.technique: 1})
            self.stage.sounds.play("settle" if self.right % RUN else "win")
        if self.judgement is Judgement.FOUND and self.explanation:
            self.explanation.finish()
            self.focus = "onward"

    def _give_up(self) -> None:
        assert self.drill
        self._explain(self.drill.steps[0], "Here is the step")

    def _explain(self, step: Deduction, title: str) -> None:
        assert self.drill
        viewport = self.marking.cursor.viewport
        self.explanation = Explanation(
            self.stage, viewport, self.drill.puzzle, self.drill.marks, step
        )
        self.explanation.title, self._judge_at = title, None
        self.focus = "onward" if self.explanation.at_end else "later"
        self.stage.changed()

    def _teach(self) -> None:
        self.stage.push(Lesson(self.stage, self.technique))
