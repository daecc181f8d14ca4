"""A whole solve, one step at a time, under a choice of rules. It records no result."""

from dataclasses import replace
from functools import partial

from aqre import wording
from aqre.content.catalog import Entry
from aqre.engine.deduction import Deduction
from aqre.engine.grid import first
from aqre.engine.marks import BLANK
from aqre.engine.walkthrough import RULE_SETS, steps
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.input.actions import STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout, text
from aqre.ui.page.layout import Message, counted
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, StreamJob

RULE_WORDS = {
    "quota": "Region counts alone.",
    "quad": "Counts and lines of four.",
    "bridge": "Counts, lines of four, and keeping the shading joined.",
    "probe": "Counts, lines and joining, and trying a mark to see it fail.",
    "everything": "Every technique, always the easiest first.",
}


class Walkthrough(Scene):
    """`place` counts the steps shown. One past the last step is the closing note."""

    def __init__(self, stage: Stage, entry: Entry) -> None:
        super().__init__(stage)
        self._entry, self._drawing = entry, Drawing.of(entry.puzzle)
        self._cursor = Cursor()
        self._job: AnyJob | None = None
        self._choose("everything")

    def compose(self, page: Page) -> None:
        board, status, panel = layout.lay(page, self._entry.puzzle.grid)
        page.area(board, BOARD)
        self._cursor.view.put(page, board, self.picture)
        layout.heading(page, panel, layout.title_of(self._entry), "Walkthrough")
        self._buttons(page, panel)
        page.well(panel)
        if self._told:
            words = wording.sentence(self._entry.puzzle, self._told.deduction)
            self._told.compose(page, panel.inset(12), words)
        else:
            layout.put_message(page, panel.inset(12), self.note)
        self._cursor.zoom_buttons(page, status)
        total = f"{len(self.steps)}{'…' if self._job else ''}"
        step = f"Step {min(self.place, len(self.steps))} of {total}"
        page.text(
            status.cut_right(120), step, text.SMALL, page.palette.soft, align="right", middle=True
        )
        if self._told:
            page.text(
                status, self._told.reason(self._cursor.cell) or self._told.legend, middle=True
            )
        page.prompts = [(Action.CONFIRM, "Next step"), (Action.UNDO, "Step back")]
        page.prompts += [(Action.NEXT, "Buttons"), (Action.BACK, "Leave")]
        if self.stage.inputs.device is Device.MOUSE:
            page.prompts = [("Click", "Select"), ("Drag", "Pan"), ("Wheel", "Zoom")]

    @property
    def picture(self) -> Picture:
        marks = self._boards[min(self.place, len(self.steps))]
        picture = Picture(self._drawing, marks, cursor=self._cursor.cell, cursor_idle=True)
        if not self._told:
            return picture
        if self._told.deduction.branches:  # Its ghosts suppose the opposite of its conclusion.
            picture = replace(picture, marks=self._boards[self.place - 1])
        picture = self._told.drawn_on(picture, self._cursor.cell)
        return replace(picture, targets=self._told.deduction.marks.known)

    @property
    def note(self) -> Message:
        """What to say before the first step and after the last."""
        if self.place == 0:
            return Message(
                f"Rules: {self.rules}", f"{RULE_WORDS[self.rules]} Next takes the first step."
            )
        if self._failure:
            return Message(
                "It stops here", f"The next step could not be found: {self._failure}.", "bad"
            )
        if self._job:
            return Message("Thinking…", "The next step is on its way.", "soft")
        unknown = (self._entry.puzzle.grid.all & ~self._boards[-1].known).bit_count()
        if not unknown:
            return Message(
                "Solved", f"These rules finish it in {counted(len(self.steps), 'step')}.", "good"
            )
        cause = "A later rule set may go further."
        if self.rules == RULE_SETS[-1]:
            cause = "The puzzle has several solutions or none, or the search reached its limit."
        return Message(
            "Stalled", f"Nothing more follows, with {counted(unknown, 'cell')} open. {cause}"
        )

    def press(self, press: Press) -> bool:
        if self.focus == BOARD and press.action is Action.CONFIRM:
            self._go(self.place + 1)
        elif self.focus == BOARD and press.action in STEPS:
            return self._cursor.move(press)
        else:
            return False
        return True

    def point(self, pointer: Pointer) -> bool:
        cursor = self._cursor
        if cursor.steer(pointer):
            return True
        if (
            pointer.gesture is Gesture.DOWN
            and (cell := cursor.viewport.cell_at(pointer.at)) is not None
        ):
            cursor.cell = cell
            cursor.grab(pointer.at)
            return True
        return False

    def release(self, release: Release) -> None:
        self._cursor.let_go()

    def show(self) -> None:
        if self._job:  # It was cut short when the scene was covered.
            self._choose(self.rules)

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)

    def _buttons(self, page: Page, panel: Box) -> None:
        moves, ends, _, upper, lower, leave = layout.rows(panel, 6)
        place, last = self.place, len(self.steps) + 1
        back, forward = moves.columns(2, 6)
        page.button(
            back,
            "back",
            "←  Back",
            partial(self._go, place - 1),
            shortcut=Action.UNDO,
            enabled=place > 0,
        )
        page.button(
            forward,
            "next",
            "Next  →",
            partial(self._go, place + 1),
            shortcut=Action.REDO,
            primary=True,
        )
        start, end = ends.columns(2, 6)
        page.button(
            start, "to-the-start", "To the start", partial(self._go, 0), shortcut=Action.RESTART
        )
        page.button(end, "to-the-end", "To the end", partial(self._go, last))
        page.text(Box(upper.move(0, -26)), "Rules allowed", text.SMALL, page.palette.soft)
        for box, rules in zip((*upper.columns(3, 6), *lower.columns(2, 6)), RULE_SETS, strict=True):
            page.button(
                box, rules, rules.title(), partial(self._choose, rules), chosen=rules == self.rules
            )
        page.button(leave, "leave", "Leave", self.close, shortcut=Action.BACK)

    def _choose(self, rules: str) -> None:
        self.stage.worker.cancel(self._job)
        self.rules, self.place, self._failure = rules, 0, ""
        self.steps: list[Deduction] = []
        self._boards = [BLANK]
        self._told: Explanation | None = None
        task = partial(steps, self._entry.puzzle, rules)
        self._job = self.stage.worker.submit(StreamJob(task, self._found, self._ended, self._ended))

    def _found(self, deduction: Deduction) -> None:
        if deduction.marks.within(self._boards[-1]):  # A replaced worker begins again.
            return
        self.steps.append(deduction)
        self._boards.append(self._boards[-1].plus(deduction.marks))
        if self.place == len(self.steps):
            self._go(self.place)

    def _ended(self, failure: str | None) -> None:
        self._job, self._failure = None, failure or ""

    def _go(self, place: int) -> None:
        self.place, self._told = max(0, min(place, len(self.steps) + 1)), None
        if 0 < self.place <= len(self.steps):
            deduction = self.steps[self.place - 1]
            self._told = Explanation(self._entry.puzzle, deduction)
            self._cursor.cell = first(deduction.marks.known)
            self._cursor.viewport.follow(deduction.area | deduction.marks.known)
