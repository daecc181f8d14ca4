"""After a win the solved board flowers, and a card shows the result and what it has grown."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from aqre import scenes
from aqre.content import catalog, names
from aqre.content.packs import Entry
from aqre.language import later, say, say_n
from aqre.saves.settings import ThemeName
from aqre.scenes.play.live_attempt import LiveAttempt
from aqre.scenes.play.panel import place_of
from aqre.scenes.replay import Replay
from aqre.scenes.solve_review import SolveReview
from aqre.session.attempt import Result
from aqre.ui.board.view import BoardView
from aqre.ui.garden import blooms, closeup
from aqre.ui.garden.artwork import Size
from aqre.ui.garden.closeup import OPENING, Closeup, NewGrowth
from aqre.ui.garden.growth import ORCHIDS, STAGES, Growth, grown, orchid_of
from aqre.ui.input import Action, Gesture, Pointer, Press
from aqre.ui.page import Button, Icon, LayoutBox, Page, layout, shapes, text
from aqre.ui.picture import FLOWERING
from aqre.ui.stage import Scene, Stage

_FADE, _UNFOLDING = 0.3, 0.9
"""The garden comes into view, and a single flower opens, in so many seconds."""
_UNFOLDING_STEPS = 20
_CORNER = 12
_BASKET_NEWS = (
    later("This chapter’s basket\nhas put out shoots."),
    later("This chapter’s basket\nis in full leaf."),
    later("This chapter’s basket\nis in flower."),
)

_thread = ThreadPoolExecutor(max_workers=1)
_DEAF = 0.6
"""After a win by cycling a cell, a further press is ignored for so many seconds."""
_OVERLAP = 0.4
"""The buds begin to swell so many seconds before the board has finished flowering."""


class Reward:
    """The reward on the win's card is what has grown in the garden, or else one flower.

    A thread draws the garden, so that the card never waits for it.
    """

    def __init__(self, entry: Entry, before: Growth, after: Growth, begins: float) -> None:
        """Take the garden before and after the win, and the time when its growth `begins`."""
        self._entry, self._before, self._after, self._begins = entry, before, after, begins
        self._level = entry.level if entry.level and entry.level <= ORCHIDS else None
        self._in_garden = bool(self._level) or before._replace(orchids=after.orchids) != after
        self._asked: tuple[Size, ThemeName, Future[Closeup | NewGrowth]] | None = None
        self._seen_at: float | None = None
        self._skipped = False

    def skip(self) -> None:
        """Show the end state from now on."""
        self._skipped = True

    def compose(self, page: Page, box: LayoutBox) -> None:
        note, name = box.cut_bottom(22, 0), box.cut_bottom(30, 8)
        age = self._garden(page, box) if self._in_garden else self._flower(page, box)
        page.moving |= age < OPENING
        title, _, news = self._words(opened=age > OPENING / 2).rpartition("\n")
        whole = f"{title} {news}"
        page.text(name, title, text.HEADING, "accent", align="centre", middle=True, spoken=whole)
        page.text(note, news, text.SMALL, "soft", align="centre", spoken="")

    def _words(self, *, opened: bool) -> str:
        """Return two lines, of which the first is set large."""
        title, before, after = layout.title_of(self._entry), self._before, self._after
        if self._level and opened:
            return say("{orchid}\nis in flower in your garden.", orchid=title)
        if self._level:
            return say("{orchid}\nis about to open…", orchid=title)
        if after.dailies > before.dailies:
            return say("A morning glory\nhas opened in your garden.")
        earlier = (*before.chapters, *[0] * len(after.chapters))
        for stage, old in zip(after.chapters, earlier, strict=False):
            if stage > old:
                return say(_BASKET_NEWS[min(stage, STAGES) - 1])
        author = names.author(self._entry.puzzle.author)
        return self._entry.title + "\n" + (author and say("by {author}", author=author))

    def _garden(self, page: Page, box: LayoutBox) -> float:
        """Add the view of the garden, and return the seconds since its growth began."""
        rect, palette = page.rect(box), page.palette
        if not self._asked or self._asked[:2] != (rect.size, palette.name):
            if self._asked:
                self._asked[2].cancel()
            drawing = _thread.submit(self._draw, rect.size, palette.name)
            self._asked = (rect.size, palette.name, drawing)
        page.well(box)
        is_over = self._skipped or self._before == self._after
        if not self._asked[2].done():
            page.moving = True
            return OPENING if is_over else 0
        if self._seen_at is None:
            self._seen_at, self._begins = page.now, max(self._begins, page.now + _FADE)
        age = OPENING if is_over else page.now - self._begins
        veil = 0 if self._skipped else 1 - (page.now - self._seen_at) / _FADE
        page.moving |= veil > 0
        page.draw(_window, page, rect, self._asked[2].result(), age, veil)
        return age

    def _draw(self, size: Size, light: ThemeName) -> Closeup | NewGrowth:
        if self._level:
            return closeup.closeup(size, light, self._after, self._level)
        return closeup.new_growth(size, light, self._before, self._after)

    def _flower(self, page: Page, box: LayoutBox) -> float:
        """Add the puzzle's flower."""
        age = OPENING if self._skipped else max(0, page.now - self._begins + _UNFOLDING)
        opened = 1 - (1 - min(1, age / _UNFOLDING)) ** 3
        kind = orchid_of(self._entry)
        step = round(opened * _UNFOLDING_STEPS)
        page.image(box.middle(230, min(230, box.height)), partial(_unfolding, kind, step))
        return age if opened < 1 else OPENING


@lru_cache(maxsize=1)
def _unfolding(kind: int, step: int, side: int) -> Surface:
    """Draw a flower as it opens. Turning a picture is slow, so each step lasts several frames."""
    bloom, opened = blooms.flower(kind, side, True), step / _UNFOLDING_STEPS
    if opened < 1:
        bloom = pygame.transform.rotozoom(bloom, 24 * (1 - opened), 0.3 + 0.7 * opened)
        bloom.set_alpha(round(255 * opened))
    return bloom


def _window(
    target: Surface, page: Page, rect: Rect, sight: Closeup | NewGrowth, age: float, veil: float
) -> None:
    """Draw the garden through a window in the card. `veil` is how far it is still hidden."""
    palette, pane = page.palette, Surface(rect.size)
    sight.paint(pane, age)
    if veil > 0:
        mist = Surface(rect.size)
        mist.fill(palette.well)
        mist.set_alpha(round(255 * veil))
        pane.blit(mist)
    target.blit(pane, rect)
    rim = page.pixels(_CORNER / 2)  # Paper round the pane takes its corners off.
    around = rect.inflate(2 * rim, 2 * rim)
    shapes.box(target, around, page.pixels(_CORNER) + rim, stroke=palette.paper, width=rim)


def describe(result: Result) -> str:
    """Return a result in a few words. With other help it never claims "no hints"."""
    if result.helped:
        return say_n("helped, {n} move", "helped, {n} moves", result.moves)
    if not result.hints:
        return say_n("no hints, {n} move", "no hints, {n} moves", result.moves)
    return say_n("{n} hint, {moves}", "{n} hints, {moves}", result.hints, moves=_moves(result))


def _moves(result: Result) -> str:
    return say_n("{n} move", "{n} moves", result.moves)


def how_solved(result: Result) -> str:
    """Return a result as a sentence that names all the help that was counted."""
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
    """This is how things stood before a win was recorded."""

    best: Result | None
    garden: Growth

    @classmethod
    def of(cls, stage: Stage, entry: Entry) -> "Before":
        return cls(stage.progress.best(entry.puzzle), grown(stage.progress))


class Win(Scene):
    """The win lies on the play scene, and goes on drawing that scene's board."""

    def __init__(
        self,
        live: LiveAttempt,
        before: Before,
        onward: Button | None,
        review: SolveReview,
        *,
        by_cycling: bool,
    ) -> None:
        """Begin the moment.

        After a win `by_cycling` a cell, one press too many does not skip it.
        """
        super().__init__(stage := live.stage)
        entry, attempt = live.entry, live.attempt
        self._entry, self._result, self._best = entry, attempt.result, before.best
        self._live, self._onward, self.review = live, onward, review
        self._picture = replace(
            live.picture, won_at=stage.now, last_mark=attempt.last_marked, orchid=orchid_of(entry)
        )
        self._view = live.marking.cursor.view
        if self._view.viewport.zoomed:  # The whole of it should be seen.
            self._view = BoardView(zoomable=False)
        begins = stage.now + FLOWERING - _OVERLAP
        self.reward = Reward(entry, before.garden, grown(stage.progress), begins)
        self._deaf_until, self._still = stage.now + (_DEAF if by_cycling else 0), False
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
        variants, gently, way_on = self._entry.puzzle.variants, not self._still, self._way_on()
        _, panel = self._view.lay(page, self._picture, variants, gently=gently, has_status=False)
        window = panel.cut_left(panel.width - 306, 16) if page.portrait else panel
        with layout.headed(
            page, panel, self._caption(), say("Solved"), self._leave if way_on else None
        ):
            self._put_result(page, panel)
            self._put_buttons(page, panel, way_on)
        self.reward.compose(page, window)

    def _put_result(self, page: Page, panel: LayoutBox) -> None:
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
        page.text(panel.cut_top(22 if record else 0, 12), record, text.SMALL, "soft")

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
        return layout.dotted(title, place_of(entry))

    def _record(self) -> str:
        if not self._best:
            return ""
        return (
            say("Your best yet.")
            if self._result < self._best
            else say("Best: {result}.", result=describe(self._best))
        )

    def _way_on(self) -> Button | None:
        """Return what the main button does, unless it only leaves."""
        entry = self._entry
        if self._onward:
            return self._onward
        if entry.level and entry.pack and self.stage.progress.next_in(entry.pack) is None:
            return Button("ending", say("See your garden"), self._end)
        return None

    def _put_buttons(self, page: Page, panel: LayoutBox, way_on: Button | None) -> None:
        main, others = layout.rows(page, panel, 2)
        done = Button("leave", say("Done"), self._leave, shortcut=Action.BACK)
        page.put(main, way_on or done, primary=True)
        undo = others.cut_right(104, 4)
        page.button(undo, "undo", say("Undo"), self._take_back, Icon.UNDO, Action.UNDO, quiet=True)
        replay = self.stage.opener(Replay, self._entry, self.review)
        page.button(others, "review", say("Review your solve"), replay, Icon.CHECK, quiet=True)

    def _end(self) -> None:
        self.stage.swap(scenes.Ending(self.stage), depth=len(self.stage.scenes) - 1)

    def _take_back(self) -> None:
        self.close()
        self._live.change(self._live.attempt.history.undo)

    def _leave(self) -> None:
        self.close()
        self.stage.top.close()
