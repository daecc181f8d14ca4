"""The replay steps through a solve: the player's own, or the game's under a choice of rules."""

from dataclasses import replace
from functools import partial

from pygame import Surface

from aqre.content.packs import Entry
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.table import family_named
from aqre.engine.walkthrough import RULE_SETS, steps
from aqre.language import in_turn, later, say, say_n
from aqre.rule_words import rule_words
from aqre.scenes.solve_review import SolveReview
from aqre.session.review import Moment, Verdict, summarise
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.view import BOARD
from aqre.ui.explanation import Explanation, put_place
from aqre.ui.input import STEPS, Action, Gesture, InputDevice, Pointer, Press, Release
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, layout, text
from aqre.ui.page.controls import Slider, following
from aqre.ui.page.layout import Message
from aqre.ui.page.widgets import KNOB
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import Errand
from aqre.wording import review as review_words
from aqre.wording.diagram import Diagram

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
    """The replay opens on the player's solve if it is given a `review`, and records no result.

    `place` counts the moments shown. Before the first, and one past the last, it sums up.
    """

    def __init__(
        self, stage: Stage, entry: Entry, review: SolveReview | None = None, opens_at: int = 0
    ) -> None:
        super().__init__(stage)
        self._entry, self.review, self.cursor = entry, review, Cursor()
        self._errand = Errand[Deduction](stage.worker)
        self._is_cut_short = False
        self.explanation: Explanation | None = None
        self._choose(None if review else "everything")
        self.place = opens_at

    @property
    def own(self) -> SolveReview | None:
        """Return the player's solve, if that is the one on show."""
        return None if self.rules else self.review

    @property
    def moments(self) -> list[Moment]:
        return self.own.items if self.own else self._steps

    @property
    def moment(self) -> Moment | None:
        return self.moments[self.place - 1] if 0 < self.place <= len(self.moments) else None

    @property
    def picture(self) -> Picture:
        # The player's own solve opens on the finished board, and a walkthrough on the empty one.
        moment, shown = self.moment, self.moments[: self.place]
        if self.own and not self.place:
            shown = self.moments
        picture = Picture(
            BoardPrint.of(self._entry.puzzle),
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
        status, panel = self.cursor.view.lay(page, self.picture, puzzle.variants)
        title = say("Your solve") if self.own else say("Walkthrough")
        with layout.headed(page, panel, layout.title_of(self._entry), title, self.close):
            moves, track, choices = layout.rows(page, panel, 3)
            self._put_moves(page, moves)
            self._put_track(page, track)
            self._put_choices(page, choices)
            if offers := self._offers():
                page.row(panel.cut_bottom(ROW, 6), offers)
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
            return Message(*review_words.verdict(self.moment))
        if own and own.failure:
            return Message(say("No review"), layout.as_sentence(own.failure), "bad")
        if own and not own.busy:
            return Message(*review_words.overview(own.items, helped=own.helped))
        if own:
            return Message(say("Looking back…"), say("You can begin the replay meanwhile."), "soft")
        if self.place == 0 and self.rules:
            uses = say(_RULE_SETS[self.rules][1])
            return Message(say("Watch it being solved"), in_turn(uses, say("Next begins.")))
        if failure := self._errand.failure:
            words = say("The next step could not be found: {cause}.", cause=failure)
            return Message(say("It stops here"), words, "bad")
        if self._errand.busy:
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
        if self._is_cut_short:
            self._choose(self.rules)

    def hide(self) -> None:
        self._is_cut_short = self._errand.busy
        self._errand.cancel()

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

    def _put_moves(self, page: Page, row: LayoutBox) -> None:
        has_more = self.place <= len(self.moments)
        onward = partial(self._go, self.place + 1)
        back, skip = row.cut_left(52, 6), row.cut_right(52, 6)
        page.put(back, Button("back", "", self._back, Icon.BACK, Action.EARLIER, self.place > 0))
        page.button(
            row,
            "next",
            say("Next"),
            self._on,
            Icon.FORWARD,
            Action.LATER,
            enabled=has_more,
            primary=True,
        )
        page.put(skip, Button("skip", "", onward, Icon.SKIP, Action.REDO, has_more))
        page.shortcut(Action.UNDO, partial(self._go, self.place - 1))
        page.shortcut(Action.RESTART, partial(self._go, 0))

    def _put_track(self, page: Page, row: LayoutBox) -> None:
        """Add the slider. A bar for each moment stands on it, taller for a harder step."""
        moments, palette = self.moments, page.palette
        where = say("{place} of {count}", place=min(self.place, len(moments)), count=len(moments))
        page.text(row.cut_left(74, 0), where, text.SMALL, "soft", middle=True)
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
                bar = LayoutBox(x - width / 2, line.bottom - line.h * share, width, line.h * share)
                target.fill(getattr(palette, ink), page.rect(bar))

        page.draw(paint)

    def _share(self, place: float) -> float:
        return place / (len(self.moments) + 1)

    def _put_choices(self, page: Page, row: LayoutBox) -> None:
        """Add the buttons that choose whose solve is shown, and under which rules."""
        if not self.rules:
            walk = partial(self._choose, "everything")
            page.button(
                row, "walkthrough", say("See the walkthrough"), walk, Icon.STEPS, quiet=True
            )
            return
        if self.review:
            own = partial(self._choose, None)
            page.button(
                row.cut_left(row.width * 0.33, 2), "own", say("Your solve"), own, quiet=True
            )
        choose = partial(self._choose, following(RULE_SETS, self.rules))
        page.button(row, "rules", say(_RULE_SETS[self.rules][0]), choose, Icon.SETTINGS, quiet=True)

    def _offers(self) -> list[Button]:
        """Offer the reason for one of the player's moves, or else the moments worth a look."""
        if not self.own or self.explanation:
            return []
        if moment := self.moment:
            is_own = moment.verdict not in (Verdict.LEAP, Verdict.WRONG)
            label = say("Show why") if is_own else say("Show the step that was there")
            return (
                [Button("why", label, self._explain, Icon.HINT, Action.HINT)] if moment.step else []
            )
        summary = summarise(self.moments)
        highlights = (
            ("best", say("Hardest step"), summary.best),
            ("leap", say("First leap"), min(summary.leaps, default=None)),
            ("wrong", say("First mistake"), summary.wrong),
        )
        return [
            Button(id, label, partial(self._go, place + 1))
            for id, label, place in highlights
            if place is not None
        ]

    def _slide(self, percent: int) -> None:
        """Follow the slider.

        A key or a pad always moves by a step at least, however few there are.
        """
        place, was = round(percent / 100 / self._share(1)), round(100 * self._share(self.place))
        if (
            place == self.place
            and percent != was
            and self.stage.inputs.device is not InputDevice.MOUSE
        ):
            place += 1 if percent > was else -1
        if place != self.place:
            self._go(place)

    def _on(self) -> None:
        if not (self.explanation and self.explanation.turn(1)):
            self._go(self.place + 1)

    def _back(self) -> None:
        if self.explanation and self.explanation.turn(-1):
            return
        self._go(self.place - 1)
        if self.explanation:
            self.explanation.go(len(self.explanation.frames) - 1)

    def _choose(self, rules: str | None) -> None:
        """Show the game's solve under a rule set, or with None the player's own."""
        self._errand.cancel()
        self.rules, self.place, self.explanation = rules, 0, None
        self._steps: list[Moment] = []
        if rules:
            self._errand.start(partial(steps, self._entry.puzzle, rules), found=self._found)

    def _found(self, step: Deduction) -> None:
        if (number := len(self._errand.items)) > len(self._steps):  # Or it came before a restart.
            before = self._steps[-1].after if self._steps else BLANK
            self._steps.append(
                Moment(number, before, before.plus(step.marks), Verdict.FOLLOWS, step)
            )
            if self.place == number:
                self._go(number)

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
