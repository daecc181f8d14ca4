"""The moment after a win: the solved board flowers, and a card takes the panel's place."""

from dataclasses import replace
from typing import NamedTuple

from aqre.content import catalog
from aqre.content.packs import Entry
from aqre.language import say, say_n
from aqre.scenes.dialogs import Choice
from aqre.scenes.play.more import Item
from aqre.scenes.play.panel import place_of
from aqre.scenes.play.reviewing import Reviewing
from aqre.scenes.play.reward import Reward, orchid_of
from aqre.scenes.play.solving import Solving
from aqre.scenes.replay import Replay
from aqre.session.attempt import Result
from aqre.ui.board.picture import FLOWERING
from aqre.ui.board.view import BoardView
from aqre.ui.garden.growth import Growth, grown
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Gesture, Pointer, Press
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage

_DEAF = 0.6
_OVERLAP = 0.4
"""Seconds before the board has finished flowering at which the buds begin to swell."""


def describe(result: Result) -> str:
    """A result in a few words. With other help it never claims "no hints"."""
    if result.helped:
        return say_n("helped, {n} move", "helped, {n} moves", result.moves)
    if not result.hints:
        return say_n("no hints, {n} move", "no hints, {n} moves", result.moves)
    return say_n("{n} hint, {moves}", "{n} hints, {moves}", result.hints, moves=_moves(result))


def _moves(result: Result) -> str:
    return say_n("{n} move", "{n} moves", result.moves)


def how_solved(result: Result) -> str:
    """A result as a sentence that names all the help that was counted."""
    hints, moves = result.hints, _moves(result)
    if hints and result.helped:
        return say_n(
            "In {moves}, with help and {n} hint.",
            "In {moves}, with help and {n} hints.",
            hints,
            moves=moves,
        )
    if hints:
        return say_n(
            "In {moves}, with {n} hint.", "In {moves}, with {n} hints.", hints, moves=moves
        )
    if result.helped:
        return say("In {moves}, with help.", moves=moves)
    return say("In {moves}, with no hints.", moves=moves)


class Before(NamedTuple):
    """How things stood before a win was recorded."""

    best: Result | None
    garden: Growth

    @classmethod
    def of(cls, stage: Stage, entry: Entry) -> "Before":
        return cls(stage.progress.best(entry.puzzle), grown(stage.progress))


class Win(Scene):
    """It lies on the play scene, and goes on drawing that scene's board."""

    def __init__(
        self,
        solving: Solving,
        before: Before,
        onward: Choice | None,
        review: Reviewing,
        *,
        by_cycling: bool,
    ) -> None:
        """After a win by cycling a cell, one press too many does not skip the moment."""
        super().__init__(stage := solving.stage)
        entry, attempt = solving.entry, solving.attempt
        self._entry, self._result, self._best = entry, attempt.result, before.best
        self._solving, self._onward, self.review = solving, onward, review
        self._picture = replace(
            solving.picture,
            won_at=stage.now,
            last_mark=attempt.last_marked,
            orchid=orchid_of(entry),
        )
        self._view = solving.marking.cursor.view
        if self._view.viewport.zoomed:  # The whole of it should be seen.
            self._view = BoardView(zoomable=False)
        begins = stage.now + FLOWERING - _OVERLAP
        self.reward = Reward(entry, before.garden, grown(stage.progress), begins)
        self._deaf_until, self._still = stage.now + _DEAF * by_cycling, False
        if stage.settings.now.reduced_motion:
            self._skip()

    def press(self, press: Press) -> bool:
        if press.action is Action.CONFIRM and self.stage.now < self._deaf_until:
            return True
        self._skip()
        return False

    def point(self, pointer: Pointer) -> bool:
        if pointer.gesture is Gesture.DOWN:
            self._skip()
        return False

    def compose(self, page: Page) -> None:
        puzzle = self._entry.puzzle
        board, _, panel = layout.lay(page, puzzle.grid, puzzle.variants, has_status=False)
        self._view.put(page, board, self._picture, gently=not self._still)
        window = panel.cut_left(panel.width - 306, 16) if page.portrait else None
        corner = Box(panel)
        layout.heading(page, panel, self._caption(), say("Solved"))
        panel.move_ip(0, -4)
        panel.height += 4
        page.text(
            panel.cut_top(48 if self._result.helped and self._result.hints else 24, 0),
            how_solved(self._result),
        )
        record = (
            say("Flawless: no help, no wrong mark, no leap.")
            if self.review.is_flawless
            else self._record()
        )
        page.text(panel.cut_top(22 if record else 0, 12), record, text.SMALL, page.palette.soft)
        self._buttons(page, panel, corner)
        self.reward.compose(page, window or panel)

    def _skip(self) -> None:
        """Bring every animation to its end. The press that does so still has its own effect."""
        self._still = True
        self.reward.skip()
        self.stage.changed()

    def _caption(self) -> str:
        entry = self._entry
        chapter = entry.slot.chapter if entry.pack and entry.pack.id == catalog.COURSE else None
        if not entry.pack or entry.level:
            return place_of(entry) or layout.size_of(entry.puzzle.grid)
        title = entry.pack.worded(chapter.title) if chapter else entry.pack.title
        return "  ·  ".join(filter(None, (title, place_of(entry))))

    def _record(self) -> str:
        if not self._best:
            return ""
        return (
            say("Your best yet.")
            if self._result < self._best
            else say("Best: {result}.", result=describe(self._best))
        )

    def _way_on(self) -> Choice | None:
        """What the main button does, unless it only leaves."""
        entry = self._entry
        if self._onward:
            return self._onward
        if entry.level and entry.pack and self.stage.progress.next_in(entry.pack) is None:
            return Choice("ending", say("See your garden"), self._end)
        return None

    def _buttons(self, page: Page, panel: Box, corner: Box) -> None:
        stage, entry, way_on = self.stage, self._entry, self._way_on()
        main, others = layout.rows(page, panel, 2)
        if way_on:
            page.button(main, way_on.id, way_on.label, way_on.does, primary=True)
        else:
            page.button(main, "leave", say("Done"), self._leave, shortcut=Action.BACK, primary=True)
        Item("undo", say("Undo"), Icon.UNDO, self._take_back, Action.UNDO, quiet=True).put(
            page, others.cut_right(104, 4)
        )
        replay = stage.opener(Replay, entry, self.review)
        Item("review", say("Review your solve"), Icon.CHECK, replay, quiet=True).put(page, others)
        if way_on:
            layout.leave_button(page, corner, self._leave)

    def _end(self) -> None:
        self.stage.swap(self.stage.ending(self.stage), depth=len(self.stage.scenes) - 1)

    def _take_back(self) -> None:
        self.close()
        self._solving.change(self._solving.attempt.history.undo)

    def _leave(self) -> None:
        self.close()
        self.stage.top.close()
