"""The player's own solve, replayed: what justified each move, and the moments worth a look."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pygame import Surface

from aqre import wording
from aqre.content.packs import Entry
from aqre.engine.marks import BLANK
from aqre.engine.techniques.table import FAMILY_OF
from aqre.language import say
from aqre.scenes.play.reviewing import Reviewing
from aqre.session.review import Moment, Verdict, summarise
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.input.actions import STEPS, Action
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.wording import reviewing
from aqre.wording.diagram import Diagram

Offer: TypeAlias = tuple[str, str, Icon, Callable[[], object]]
"""A button's id, label and icon, and what it does."""
_INKS = {Verdict.FOLLOWS: "good", Verdict.LEAP: "hint", Verdict.WRONG: "bad"}


class Review(Scene):
    """`place` is that of the moment on show, or -1 for the overview."""

    def __init__(self, stage: Stage, entry: Entry, review: Reviewing) -> None:
        super().__init__(stage)
        self._entry, self.review, self._cursor = entry, review, Cursor()
        self.place, self.focus = -1, "later"
        self.explanation: Explanation | None = None
        self._timeline = Box(0, 0, 0, 0)

    @property
    def moment(self) -> Moment | None:
        moments = self.review.moments
        return moments[self.place] if 0 <= self.place < len(moments) else None

    @property
    def picture(self) -> Picture:
        moments, moment = self.review.moments, self.moment
        marks = moment.after if moment else moments[-1].after if moments else BLANK
        plain = self.stage.settings.now.plain_look
        picture = Picture(Drawing.of(self._entry.puzzle), marks, plain_look=plain)
        if self.explanation:
            return self.explanation.drawn_on(picture)
        return replace(picture, diagram=Diagram(ringed=moment.cells if moment else 0))

    def compose(self, page: Page) -> None:
        puzzle = self._entry.puzzle
        board, status, panel = layout.lay(page, puzzle.grid, puzzle.variants)
        page.area(board, BOARD)
        gently = not self.stage.settings.now.reduced_motion
        self._cursor.view.put(page, board, self.picture, gently=gently)
        corner, moments = Box(panel), self.review.moments
        where = layout.title_of(self._entry)
        if self.moment:
            where = say("Replay: {move} of {moves}", move=self.moment.move, moves=moments[-1].move)
        layout.heading(page, panel, where, say("Your solve"))
        page.rule(panel.cut_top(1, 12))
        if self.explanation:
            self.explanation.compose(page, panel, partial(self._go, self.place), insists=True)
        else:
            self._buttons(page, panel)
            self._words(page, panel)
        layout.leave_button(page, corner, self.close)
        self._cursor.offer_zoom(page, status)
        self._put_timeline(page, status)
        page.prompts = [
            (Action.LATER, say("Next")),
            (Action.EARLIER, say("Back")),
            (Action.BACK, say("Leave")),
        ]

    def press(self, press: Press) -> bool:
        if press.action is Action.BACK:  # There is nothing to go back to on this board.
            if self.explanation:
                self._go(self.place)
            else:
                self.close()
            return True
        if press.action in (Action.LEFT, Action.RIGHT):
            by, told = 1 if press.action is Action.RIGHT else -1, self.explanation
            if told:
                told.go(told.place + by)
            elif self.moment or by > 0:
                self._go(self.place + by)
            return True
        if on_board := self.focus == BOARD and press.action in (*STEPS, Action.CONFIRM):
            self.focus = "later"
        return on_board

    def point(self, pointer: Pointer) -> bool:
        line = self.stage.page.rect(self._timeline)
        if pointer.gesture is Gesture.DOWN and line.collidepoint(pointer.at):
            self._go(len(self.review.moments) * (pointer.at[0] - line.x) // line.width)
            return True
        return self._cursor.steer(pointer)

    def release(self, release: Release) -> None:
        self._cursor.let_go()

    def _buttons(self, page: Page, panel: Box) -> None:
        moment, offers = self.moment, self._highlights()
        if moment:
            is_own = moment.verdict not in (Verdict.LEAP, Verdict.WRONG)
            label = say("Show why") if is_own else say("Show the step that was there")
            offers = [("why", label, Icon.HINT, self._explain)] if moment.step else []
            offers += [("overview", say("Overview"), Icon.STEPS, partial(self._go, -1))]
        *rows, last = layout.rows(panel, len(offers) + 1)
        for row, (id, label, icon, does) in zip(rows, offers, strict=True):
            page.button(row, id, label, does, icon=icon, quiet=id == "overview")
        back, on = (partial(self._go, self.place + by) for by in (-1, 1))
        page.button(
            last.cut_left(52, 6),
            "earlier",
            "",
            back,
            shortcut=Action.EARLIER,
            icon=Icon.BACK,
            enabled=bool(moment),
        )
        label = say("Next move") if moment else say("Replay it")
        page.button(
            last, "later", label, on, shortcut=Action.LATER, icon=Icon.FORWARD, primary=True
        )

    def _highlights(self) -> list[Offer]:
        moments = self.review.moments
        summary, offers = summarise(moments), []
        if summary.best is not None and (step := moments[summary.best].step):
            label = say("Hardest step: {idea}", idea=wording.title(step.technique))
            offers.append(("best", label, Icon.FLOWER, summary.best))
        if summary.leaps:
            offers.append(("leap", say("Your first leap"), Icon.SKIP, summary.leaps[0]))
        if summary.wrong is not None:
            offers.append(("wrong", say("Where it first went wrong"), Icon.UNDO, summary.wrong))
        return [(id, label, icon, partial(self._go, place)) for id, label, icon, place in offers]

    def _words(self, page: Page, panel: Box) -> None:
        review = self.review
        if self.moment:
            message = Message(*reviewing.verdict(self.moment))
        elif review.failure:
            message = Message(say("No review"), layout.as_sentence(review.failure), "bad")
        elif review.done:
            message = Message(*reviewing.overview(review.moments, helped=review.helped))
        else:
            message = Message(
                say("Looking back…"), say("You can begin the replay meanwhile."), "soft"
            )
        layout.put_message(page, panel, message)

    def _put_timeline(self, page: Page, line: Box) -> None:
        """A bar for each moment. It is taller for a harder step, and hangs below for a slip."""
        self._timeline, moments, palette = line, self.review.moments, page.palette
        slots = line.columns(len(moments), 2 if len(moments) < 90 else 0) if moments else []

        def paint(target: Surface) -> None:
            for place, (slot, moment) in enumerate(zip(slots, moments, strict=False)):
                is_slip = moment.verdict in (Verdict.LEAP, Verdict.WRONG, Verdict.ASTRAY)
                tall = (
                    3 + 1.5 * FAMILY_OF[moment.step.technique].rank
                    if moment.step and not is_slip
                    else 2
                )
                bar = (
                    Box(slot.x, slot.y + 19, slot.width, 9)
                    if is_slip
                    else Box(slot.x, slot.y + 19 - tall, slot.width, tall)
                )
                if place == self.place:
                    target.fill(palette.chosen, page.rect(slot))
                ink = "accent" if place == self.place else _INKS.get(moment.verdict, "faint")
                target.fill(getattr(palette, ink), page.rect(bar))

        page.strokes.append(paint)

    def _go(self, place: int) -> None:
        self.explanation = None
        self.place = place if 0 <= place < len(self.review.moments) else -1
        if self.moment:
            self._cursor.viewport.follow(self.moment.cells)
        if self.focus not in ("earlier", "later"):
            self.focus = "later"

    def _explain(self) -> None:
        moment = self.moment
        assert moment and moment.step
        before = (
            moment.before.paint(moment.cells, None)
            .plus(moment.unmarked)
            .paint(moment.step.marks.known, None)
        )
        viewport, puzzle = self._cursor.viewport, self._entry.puzzle
        self.explanation = Explanation(self.stage, viewport, puzzle, before, moment.step)
        self.focus = "later"
