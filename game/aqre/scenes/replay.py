"""The replay steps through a solve: the player's own, or the game's under a choice of rules."""

from dataclasses import replace
from functools import partial

from pygame import Surface

from aqre.content.catalog import Entry
from aqre.content.rule_words import rule_words
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.table import family_named
from aqre.engine.walkthrough import RULE_SETS, steps
from aqre.language import in_turn, later, say, say_n
from aqre.scenes.play.more import Item, put_row
from aqre.scenes.play.reviewing import Reviewing
from aqre.session.review import Moment, Verdict, summarise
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
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.page.widgets import KNOB
from aqre.ui.stage import Scene, Stage
from aqre.wording import reviewing
from aqre.wording.diagram import Diagram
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
_INKS = {Verdict.FOLLOWS: "good", Verdict.LEAP: "hint", Verdict.WRONG: "bad", Verdict.ASTRAY: "bad"}
_MOST_BARS = 500
"""The track of a longer solve shows only some of its moments, but every leap and mistake."""


class Replay(Scene):
    """Given a `review`, it opens on the player's solve. It records no result.

    `place` counts the moments shown. Before the first, and one past the last, it sums up.
    """

    def __init__(
        self, stage: Stage, entry: Entry, review: Reviewing | None = None, opens_at: int = 0
    ) -> None:
        super().__init__(stage)
        self._entry, self.review, self.cursor = entry, review, Cursor()
        self._job: AnyJob | None = None
        self.explanation: Explanation | None = None
        self._choose(None if review else "everything")
        self.place = opens_at

    @property
    def own(self) -> Reviewing | None:
        """Return the player's solve, if that is the one on show."""
        return None if self.rules else self.review

    @property
    def moments(self) -> list[Moment]:
        return self.own.moments if self.own else self._steps

    @property
    def moment(self) -> Moment | None:
        return self.moments[self.place - 1] if 0 < self.place <= len(self.moments) else None

    @property
    def picture(self) -> Picture:
        moment, shown = self.moment, self.moments[: self.place or (None if self.own else 0)]
        picture = Picture(
            Drawing.of(self._entry.puzzle),
            shown[-1].after if shown else BLANK,
            plain_look=self.stage.settings.now.plain_look,
        )
        if self.explanation:
            return self.explanation.drawn_on(picture)
        if moment and moment.verdict is Verdict.WRONG:
            return replace(picture, diagram=Diagram(crossed=moment.cells))
        return replace(picture, diagram=Diagram(ringed=moment.cells if moment else 0))

    def compose(self, page: Page) -> None:
        puzzle, told = self._entry.puzzle, self.explanation
        board, status, panel = layout.lay(page, puzzle.grid, puzzle.variants)
        page.area(board, BOARD)
        gently = not self.stage.settings.now.reduced_motion
        self.cursor.view.put(page, board, self.picture, gently=gently)
        corner, title = Box(panel), say("Your solve") if self.own else say("Walkthrough")
        layout.heading(page, panel, layout.title_of(self._entry), title)
        moves, track, choices = layout.rows(page, panel, 3)
        self._put_moves(page, moves)
        self._put_track(page, track)
        *own, chooser = self._choices()
        for item in own:
            put_row(page, choices.cut_left(choices.width * 0.33, 2), [item], quiet=True)
        put_row(page, choices, [chooser], quiet=True)
        if offers := self._offers():
            put_row(page, panel.cut_bottom(ROW, 6), offers)
        layout.leave_button(page, corner, self.close)
        if not told:
            layout.put_message(page, panel, self.note)
        else:
            if len(told.frames) > 1:
                put_place(page, panel.cut_bottom(16, 4), told.place, len(told.frames))
            told.tell(page, panel)
        self.cursor.offer_zoom(page, status)
        holes = rule_words(None).short if puzzle.grid.holes else ""
        page.text(status, self.caption or holes, align="centre", middle=True)
        page.prompts = [
            (Action.CONFIRM, say("Next")),
            (Action.EARLIER, say("Back")),
            (Action.REDO, say("Skip")),
            (Action.NEXT, say("Buttons")),
            (Action.BACK, say("Close") if self.own and told else say("Leave")),
        ]

    @property
    def caption(self) -> str:
        if recalled := self._recalled():
            return say(
                "The fact was proved in step {n}. Choose one of its cells to go back there.",
                n=min(recalled.values()),
            )
        return self.explanation.caption if self.explanation else ""

    @property
    def note(self) -> Message:
        """Say what there is to say when no argument is on show."""
        own = self.own
        if own and self.moment:
            return Message(*reviewing.verdict(self.moment))
        if own and own.failure:
            return Message(say("No review"), layout.as_sentence(own.failure), "bad")
        if own and own.done:
            return Message(*reviewing.overview(own.moments, helped=own.helped))
        if own:
            return Message(say("Looking back…"), say("You can begin the replay meanwhile."), "soft")
        if self.place == 0 and self.rules:
            uses = say(_RULE_SETS[self.rules][1])
            return Message(say("Watch it being solved"), in_turn(uses, say("Next begins.")))
        if self._failure:
            words = say("The next step could not be found: {cause}.", cause=self._failure)
            return Message(say("It stops here"), words, "bad")
        if self._job:
            return Message(say("Thinking…"), say("The next step is on its way."), "soft")
        if not (unknown := (self._entry.puzzle.grid.all & ~self.picture.marks.known).bit_count()):
            words = say_n(
                "These rules finish it in {n} step.",
                "These rules finish it in {n} steps.",
                len(self._steps),
            )
            return Message(say("Solved"), words, "good")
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
        viewport = self.cursor.viewport
        if press.action is Action.BACK and self.own and self.explanation:
            self.explanation = None
        elif press.action is Action.BACK:
            self.close()
        elif self.focus != BOARD:
            return False
        elif press.action in STEPS and viewport.zoomed:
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

    def _recalled(self) -> dict[Cell, int]:
        """Return the cells of this frame's facts that earlier steps proved, with those steps."""
        diagram = self.picture.diagram
        shown = (*diagram.facts, *(Marks(bar, 0) for bar in diagram.bars))
        return {
            cell: moment.move
            for moment in (self._steps[: self.place - 1] if shown else ())
            if moment.step and (note := moment.step.note) and note.marks.opposite in shown
            for cell in each(note.marks.known)
        }

    def _put_moves(self, page: Page, row: Box) -> None:
        has_more = self.place <= len(self.moments)
        onward = partial(self._go, self.place + 1)
        back, skip = row.cut_left(52, 6), row.cut_right(52, 6)
        Item("back", "", Icon.BACK, self._back, Action.EARLIER, self.place > 0).put(page, back)
        next_ = Item("next", say("Next"), Icon.FORWARD, self._on, Action.LATER, has_more)
        next_._replace(primary=True).put(page, row)
        Item("skip", "", Icon.SKIP, onward, Action.REDO, has_more).put(page, skip)
        page.shortcut(Action.UNDO, partial(self._go, self.place - 1))
        page.shortcut(Action.RESTART, partial(self._go, 0))

    def _put_track(self, page: Page, row: Box) -> None:
        """Add the slider. A bar for each moment stands on it, taller for a harder step."""
        moments, palette = self.moments, page.palette
        where = say("{place} of {count}", place=min(self.place, len(moments)), count=len(moments))
        page.text(row.cut_left(74, 0), where, text.SMALL, palette.soft, middle=True)
        rect, value = page.rect(row.cut_bottom(20, 0)), round(100 * self._share(self.place))
        page.controls.append(Slider("place", rect, value, self._slide, grain=1))
        line = row.inflate(-KNOB, 0)

        def paint(target: Surface) -> None:
            stride = 1 + len(moments) // _MOST_BARS
            width = line.width * self._share(0.7 * stride)
            for place, moment in enumerate(moments, 1):
                ink = _INKS.get(moment.verdict, "faint")
                if ink in ("hint", "bad"):
                    share = 1.0
                elif place % stride:
                    continue
                else:
                    family = moment.step and family_named(moment.step.technique)
                    share = (family.rank + 2) / 13 if family else 0.15
                x = line.x + line.width * self._share(place)
                bar = Box(x - width / 2, line.bottom - line.h * share, width, line.h * share)
                target.fill(getattr(palette, ink), page.rect(bar))

        page.strokes.append(paint)

    def _share(self, place: float) -> float:
        return place / (len(self.moments) + 1)

    def _choices(self) -> list[Item]:
        if not self.rules:
            walk = partial(self._choose, "everything")
            return [Item("walkthrough", say("See the walkthrough"), Icon.STEPS, walk)]
        following = RULE_SETS[(RULE_SETS.index(self.rules) + 1) % len(RULE_SETS)]
        label = say(_RULE_SETS[self.rules][0])
        choices = [Item("rules", label, Icon.SETTINGS, partial(self._choose, following))]
        if self.review:
            choices.insert(0, Item("own", say("Your solve"), None, partial(self._choose, None)))
        return choices

    def _offers(self) -> list[Item]:
        """Offer the reason for one of the player's moves, or else the moments worth a look."""
        if not self.own or self.explanation:
            return []
        if moment := self.moment:
            is_own = moment.verdict not in (Verdict.LEAP, Verdict.WRONG)
            label = say("Show why") if is_own else say("Show the step that was there")
            return (
                [Item("why", label, Icon.HINT, self._explain, Action.HINT)] if moment.step else []
            )
        summary = summarise(self.moments)
        highlights = (
            ("best", say("Hardest step"), summary.best),
            ("leap", say("First leap"), min(summary.leaps, default=None)),
            ("wrong", say("First mistake"), summary.wrong),
        )
        return [
            Item(id, label, None, partial(self._go, place + 1))
            for id, label, place in highlights
            if place is not None
        ]

    def _slide(self, percent: int) -> None:
        """A key or a pad always moves by a step at least, however few there are."""
        place, was = round(percent / 100 / self._share(1)), round(100 * self._share(self.place))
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

    def _choose(self, rules: str | None) -> None:
        """Show the game's solve under a rule set, or with None the player's own."""
        self.stage.worker.cancel(self._job)
        self.rules, self.place, self._failure, self._job = rules, 0, "", None
        self._steps: list[Moment] = []
        self._known: set[Deduction] = set()
        self.explanation = None
        if rules:
            job = StreamJob(
                partial(steps, self._entry.puzzle, rules), self._found, self._ended, self._ended
            )
            self._job = self.stage.worker.submit(job)

    def _found(self, step: Deduction) -> None:
        if step in self._known:  # A replaced worker begins again.
            return
        self._known.add(step)
        number, before = len(self._known), self._steps[-1].after if self._steps else BLANK
        self._steps.append(Moment(number, before, before.plus(step.marks), Verdict.FOLLOWS, step))
        if self.place == number:
            self._go(number)

    def _ended(self, failure: str | None) -> None:
        self._job, self._failure = None, failure or ""

    def _go(self, place: int) -> None:
        self.place, self.explanation = max(0, min(place, len(self.moments) + 1)), None
        if self.moment and self.own:
            self.cursor.viewport.follow(self.moment.cells)
        elif self.moment:
            self._explain()

    def _explain(self) -> None:
        moment, viewport, puzzle = self.moment, self.cursor.viewport, self._entry.puzzle
        assert moment and moment.step
        before = moment.before.paint(moment.cells, None).plus(moment.unmarked)
        before = before.paint(moment.step.marks.known, None)
        self.explanation = Explanation(
            self.stage, viewport, puzzle, before, moment.step, alone=not self.own
        )
