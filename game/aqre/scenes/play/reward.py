"""The picture on the win's card: what the win has grown in the garden, or else one flower."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from aqre.content import names
from aqre.content.packs import Entry
from aqre.language import later, say
from aqre.saves.settings import ThemeName
from aqre.ui.garden import backdrops, closeup
from aqre.ui.garden.artwork import Size
from aqre.ui.garden.closeup import OPENING, Change, Closeup
from aqre.ui.garden.growth import ORCHIDS, STAGES, Growth
from aqre.ui.page import layout, shapes, text
from aqre.ui.page.page import Box, Page

_FADE, _UNFOLDING = 0.3, 0.9
"""Seconds for the garden to come into view, and for a single flower to open."""
_UNFOLDING_STEPS = 20
_CORNER = 12
_BASKET_NEWS = (
    later("This chapter’s basket\nhas put out shoots."),
    later("This chapter’s basket\nis in full leaf."),
    later("This chapter’s basket\nis in flower."),
)

_thread = ThreadPoolExecutor(max_workers=1)


def orchid_of(entry: Entry) -> int:
    """A level's own, or else one that is always the same for a puzzle."""
    return (entry.level - 1 if entry.level else int(entry.puzzle.fingerprint, 16)) % ORCHIDS


class Reward:
    """The garden is drawn by a thread, so that the card never waits for it."""

    def __init__(self, entry: Entry, before: Growth, after: Growth, begins: float) -> None:
        """`begins` is the game time at which the growth starts to show."""
        self._entry, self._before, self._after, self._begins = entry, before, after, begins
        self._level = entry.level if entry.level and entry.level <= ORCHIDS else None
        self._in_garden = bool(self._level) or before[1:] != after[1:]
        self._asked: tuple[Size, ThemeName, Future[Closeup | Change]] | None = None
        self._seen_at: float | None = None
        self._skipped = False

    def skip(self) -> None:
        """Show the end state from now on."""
        self._skipped = True

    def compose(self, page: Page, box: Box) -> None:
        note, name = box.cut_bottom(22, 0), box.cut_bottom(30, 8)
        age = self._garden(page, box) if self._in_garden else self._flower(page, box)
        page.moving |= age < OPENING
        title, _, news = self._words(opened=age > OPENING / 2).rpartition("\n")
        ink, whole = page.palette.accent, f"{title} {news}"
        page.text(name, title, text.HEADING, ink, align="centre", middle=True, spoken=whole)
        page.text(note, news, text.SMALL, page.palette.soft, align="centre", spoken="")

    def _words(self, *, opened: bool) -> str:
        """Two lines, of which the first is set large."""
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

    def _garden(self, page: Page, box: Box) -> float:
        """Add the view of the garden, and return the seconds since its growth began."""
        rect, palette = page.rect(box), page.palette
        if not self._asked or self._asked[:2] != (rect.size, palette.name):
            if self._asked:
                self._asked[2].cancel()
            drawing = _thread.submit(self._draw, rect.size, palette.name)
            self._asked = (rect.size, palette.name, drawing)
        page.well(box)
        if not self._asked[2].done():
            page.moving = True
            return OPENING if self._skipped or self._before == self._after else 0
        if self._seen_at is None:
            self._seen_at, self._begins = page.now, max(self._begins, page.now + _FADE)
        age = OPENING if self._skipped or self._before == self._after else page.now - self._begins
        veil = 0 if self._skipped else 1 - (page.now - self._seen_at) / _FADE
        page.moving |= veil > 0
        page.strokes.append(partial(_window, page, rect, self._asked[2].result(), age, veil))
        return age

    def _draw(self, size: Size, light: ThemeName) -> Closeup | Change:
        if self._level:
            return closeup.closeup(size, light, self._after, self._level)
        return closeup.change(size, light, self._before, self._after)

    def _flower(self, page: Page, box: Box) -> float:
        """Add the puzzle's flower."""
        age = OPENING if self._skipped else max(0, page.now - self._begins + _UNFOLDING)
        opened = 1 - (1 - min(1, age / _UNFOLDING)) ** 3
        kind = orchid_of(self._entry)
        step = round(opened * _UNFOLDING_STEPS)
        page.image(box.middle(230, min(230, box.height)), partial(_unfolding, kind, step))
        return age if opened < 1 else OPENING


@lru_cache(maxsize=1)
def _unfolding(kind: int, step: int, side: int) -> Surface:
    """Turning a picture is slow, so it opens in steps, and each lasts for several frames."""
    bloom, opened = backdrops.flower(kind, side, True), step / _UNFOLDING_STEPS
    if opened < 1:
        bloom = pygame.transform.rotozoom(bloom, 24 * (1 - opened), 0.3 + 0.7 * opened)
        bloom.set_alpha(round(255 * opened))
    return bloom


def _window(
    page: Page, rect: Rect, sight: Closeup | Change, age: float, veil: float, target: Surface
) -> None:
    """The garden through a window in the card. `veil` is how far it is still hidden."""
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
