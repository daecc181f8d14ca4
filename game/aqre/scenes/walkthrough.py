"""A whole solve, one step at a time, under a choice of rules. It records no result."""

from functools import partial

from aqre.content.catalog import Entry
from aqre.content.rule_words import rule_words
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.walkthrough import RULE_SETS, steps
from aqre.language import in_turn, later, say, say_n
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.explanation.panel import put_place
from aqre.ui.input.actions import STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout, text
from aqre.ui.page.controls import Slider
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, StreamJob

_RULE_SETS = {
    "quota": (later("Rules allowed: quota"), later("It uses region counts alone.")),
    "quad": (later("Rules allowed: quad"), later("It uses counts and lines of four.")),
    "bridge": (
        later("Rules allowed: bridge"),
        later("It uses counts, lines of four, and keeping the shading joined."),
    ),
    "probe": (
        later("Rules allowed: probe"),
        later("It uses counts, lines and joining, and tries a mark to see it fail."),
    ),
    "everything": (
        later("Rules allowed: everything"),
        later("It uses every technique, always the easiest first."),
    ),
}


class Walkthrough(Scene):
    """`place` counts the steps shown. One past the last step is the closing note."""

    def __init__(self, stage: Stage, entry: Entry, opens_at: int = 0) -> None:
        super().__init__(stage)
        self._entry, self._drawing = entry, Drawing.of(entry.puzzle)
        self.cursor = Cursor()
        self._job: AnyJob | None = None
        self._choose("everything")
        self.place = opens_at

    def compose(self, page: Page) -> None:
        puzzle = self._entry.puzzle
        board, status, panel = layout.lay(page, puzzle.grid, puzzle.variants)
        page.area(board, BOARD)
        gently = not self.stage.settings.now.reduced_motion
        self.cursor.view.put(page, board, self.picture, gently=gently)
        corner = Box(panel)
        layout.heading(page, panel, layout.title_of(self._entry), say("Walkthrough"))
        self._buttons(page, panel)
        layout.leave_button(page, corner, self.close)
        if told := self.explanation:
            if len(told.frames) > 1:
                put_place(page, panel.cut_bottom(20, 4), told.place, len(told.frames))
            told.tell(page, panel)
        else:
            layout.put_message(page, panel, self.note)
        self.cursor.offer_zoom(page, status)
        holes = rule_words(None).short if puzzle.grid.holes else ""
        page.text(status, self.caption or holes, align="centre", middle=True)
        page.prompts = [
            (Action.CONFIRM, say("Next")),
            (Action.EARLIER, say("Back")),
            (Action.REDO, say("Skip")),
        ]
        page.prompts += [(Action.NEXT, say("Buttons")), (Action.BACK, say("Leave"))]

    @property
    def picture(self) -> Picture:
        picture = Picture(
            self._drawing,
            self._boards[min(self.place, len(self.steps))],
            plain_look=self.stage.settings.now.plain_look,
        )
        return self.explanation.drawn_on(picture) if self.explanation else picture

    @property
    def caption(self) -> str:
        if recalled := self._recalled():
            return say(
                "The note was proved in step {n}. Choose one of its cells to go back there.",
                n=min(recalled.values()),
            )
        return self.explanation.caption if self.explanation else ""

    def _recalled(self) -> dict[Cell, int]:
        """The cells of the notes in this frame that earlier steps made, with those steps."""
        diagram = self.picture.diagram
        shown = (*diagram.notes, *(Marks(0, bar) for bar in diagram.bars))
        return {
            cell: place
            for place, step in enumerate(self.steps[: self.place - 1] if shown else (), 1)
            if step.note and step.note.marks in shown
            for cell in each(step.note.marks.known)
        }

    @property
    def note(self) -> Message:
        """What to say before the first step and after the last."""
        if self.place == 0:
            return Message(
                say("Watch it being solved"),
                in_turn(say(_RULE_SETS[self.rules][1]), say("Next begins.")),
            )
        if self._failure:
            return Message(
                say("It stops here"),
                say("The next step could not be found: {cause}.", cause=self._failure),
                "bad",
            )
        if self._job:
            return Message(say("Thinking…"), say("The next step is on its way."), "soft")
        unknown = (self._entry.puzzle.grid.all & ~self._boards[-1].known).bit_count()
        if not unknown:
            return Message(
                say("Solved"),
                say_n(
                    "These rules finish it in {n} step.",
                    "These rules finish it in {n} steps.",
                    len(self.steps),
                ),
                "good",
            )
        cause = say("A later rule set may go further.")
        if self.rules == RULE_SETS[-1]:
            cause = say(
                "The puzzle has several solutions or none, or the search reached its limit."
            )
        words = say_n(
            "Nothing more follows, with {n} cell open.",
            "Nothing more follows, with {n} cells open.",
            unknown,
        )
        return Message(say("Stalled"), in_turn(words, cause))

    def press(self, press: Press) -> bool:
        if self.focus != BOARD:
            return False
        viewport = self.cursor.viewport
        if press.action in STEPS and viewport.zoomed:
            rows, columns = STEPS[press.action]
            viewport.pan(-2 * columns * viewport.side, -2 * rows * viewport.side)
        elif press.action in (Action.CONFIRM, Action.RIGHT):
            self._on()
        elif press.action is Action.LEFT:
            self._back()
        elif press.action in STEPS:
            self.focus = "next"
        else:
            return False
        return True

    def point(self, pointer: Pointer) -> bool:
        cursor = self.cursor
        if cursor.steer(pointer):
            return True
        cell = cursor.viewport.cell_at(pointer.at)
        if pointer.gesture is not Gesture.DOWN or cell is None:
            return False
        if place := self._recalled().get(cell):
            self._go(place)
        elif not (self.explanation and self.explanation.visit(cell)):
            cursor.grab(pointer)
        return True

    def release(self, release: Release) -> None:
        self.cursor.let_go()

    def show(self) -> None:
        if self._job:  # It was cut short when the scene was covered.
            self._choose(self.rules)

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)

    def _buttons(self, page: Page, panel: Box) -> None:
        moves, track, choices = layout.rows(panel, 3)
        place, last = self.place, len(self.steps) + 1
        back, skip = moves.cut_left(52, 6), moves.cut_right(52, 6)
        page.button(
            back, "back", "", self._back, shortcut=Action.EARLIER, icon=Icon.BACK, enabled=place > 0
        )
        page.button(
            moves,
            "next",
            say("Next"),
            self._on,
            shortcut=Action.LATER,
            icon=Icon.FORWARD,
            primary=True,
            enabled=place < last or self._job is not None,
        )
        onward = partial(self._go, place + 1)
        page.button(
            skip, "skip", "", onward, shortcut=Action.REDO, icon=Icon.SKIP, enabled=place < last
        )
        page.shortcut(Action.UNDO, partial(self._go, place - 1))
        page.shortcut(Action.RESTART, partial(self._go, 0))
        step = say("Step {place} of {count}", place=min(place, last - 1), count=last - 1)
        step += "…" * bool(self._job)
        page.text(track.cut_left(112, 0), step, text.SMALL, page.palette.soft, middle=True)
        rect = page.rect(track.middle(track.width, 26))
        page.controls.append(Slider("place", rect, round(100 * place / last), self._slide))
        following = RULE_SETS[(RULE_SETS.index(self.rules) + 1) % len(RULE_SETS)]
        page.button(
            choices,
            "rules",
            say(_RULE_SETS[self.rules][0]),
            partial(self._choose, following),
            icon=Icon.SETTINGS,
            quiet=True,
        )

    def _slide(self, percent: int) -> None:
        """A key or a pad always moves by a step at least, however few there are."""
        last = len(self.steps) + 1
        place, was = round(percent * last / 100), round(100 * self.place / last)
        if place == self.place and self.stage.inputs.device is not Device.MOUSE:
            place += (percent > was) - (percent < was)
        if place != self.place:
            self._go(place)

    def _on(self) -> None:
        if (told := self.explanation) and not told.at_end:
            told.go(told.place + 1)
        else:
            self._go(self.place + 1)

    def _back(self) -> None:
        if (told := self.explanation) and told.place:
            told.go(told.place - 1)
            return
        self._go(self.place - 1)
        if self.explanation:
            self.explanation.finish()

    def _choose(self, rules: str) -> None:
        self.stage.worker.cancel(self._job)
        self.rules, self.place, self._failure = rules, 0, ""
        self.steps: list[Deduction] = []
        self._boards = [BLANK]
        self.explanation: Explanation | None = None
        task = partial(steps, self._entry.puzzle, rules)
        self._job = self.stage.worker.submit(StreamJob(task, self._found, self._ended, self._ended))

    def _found(self, deduction: Deduction) -> None:
        if deduction in self.steps:  # A replaced worker begins again.
            return
        self.steps.append(deduction)
        self._boards.append(self._boards[-1].plus(deduction.marks))
        if self.place == len(self.steps):
            self._go(self.place)

    def _ended(self, failure: str | None) -> None:
        self._job, self._failure = None, failure or ""

    def _go(self, place: int) -> None:
        self.place, self.explanation = max(0, min(place, len(self.steps) + 1)), None
        if 0 < self.place <= len(self.steps):
            before, step = self._boards[self.place - 1], self.steps[self.place - 1]
            viewport, puzzle = self.cursor.viewport, self._entry.puzzle
            self.explanation = Explanation(self.stage, viewport, puzzle, before, step, alone=True)
