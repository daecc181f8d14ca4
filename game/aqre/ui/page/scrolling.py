"""Scrolling a card that enlarged text has made larger than the window."""

import math
from collections.abc import Callable

import pygame
from pygame import Rect, Surface, Vector2

from aqre.ui.input.mouse import ZOOM_STEP, Gesture, Pointer
from aqre.ui.page import shapes
from aqre.ui.page.controls import Area, Control
from aqre.ui.page.fitting import fitted, ink_of
from aqre.ui.page.page import Frame, Page

_NOTCH, _MARGIN, _BAR, _HEAD = 48, 18, 14, 200
"""In layout units. The last is how far down a panel its chief words begin, at most."""


class Scroller:
    """Keeps one scene's place, and moves it to the focus and to new words in a panel."""

    def __init__(self) -> None:
        self._offset, self._give = Vector2(), 0
        self._ids, self._taller = list[str](), 0.0
        self._look: object = None
        self._focus: str | None = None
        self._words: set[str] = set()
        self._dragged: int | None = None
        """The axis whose bar the mouse is holding."""

    def page(
        self, write: Callable[[Frame], Page], frame: Frame, look: object, *, by_mouse: bool
    ) -> Page:
        """The page, fitted and scrolled. It is fitted afresh when its `look` changes."""
        opened, fresh, self._look = self._look is None, look != self._look, look
        x, y = self._offset
        page = fitted(write, frame._replace(offset=(x, y), give=0 if fresh else self._give))
        # While the same buttons show, they never rise: a second click would land on a lower one.
        ids = [control.id for control in page.controls]
        if not fresh and ids == self._ids and page.frame.taller < self._taller:
            page = write(page.frame._replace(offset=(x, y), taller=self._taller))
        self._ids, self._taller = ids, page.frame.taller
        self._offset, self._give = Vector2(page.frame.offset), page.frame.give
        wanted, focused = [], page.control(page.focus)
        if focused and (fresh or (page.focus != self._focus and not by_mouse)):
            # A card opens at its first words, unless its focus is near them.
            far = _way_to(page, focused.rect).length() > page.size[1] * 0.6
            wanted += [] if opened and far else [focused.rect]
        if (news := self._news(page)) and not opened:
            wanted += [news, *page.stones]
        self._focus, moved = page.focus, Vector2()
        for rect in wanted:
            moved += _way_to(page, rect, moved)
        if moved:
            x, y = self._offset + moved
            page = write(page.frame._replace(offset=(x, y)))
            self._offset = Vector2(page.frame.offset)
        return page

    def step(self, page: Page, current: Control, target: Control, rows: int, columns: int) -> bool:
        """Scroll instead of moving the focus, if words lie between that would be passed unread."""
        if not page.scrolled or not page.scrolled.colliderect(current.rect):
            return False
        way, view = Vector2(columns, rows), page.view
        corner = "bottomright" if rows + columns > 0 else "topleft"
        left = (Vector2(getattr(page.scrolled, corner)) - getattr(view, corner)) * way
        ahead = (Vector2(target.rect.center) - current.rect.center) * way > 0
        ahead &= page.scrolled.colliderect(target.rect)
        length = view.height if rows else view.width
        if left < 2 or (ahead and _way_to(page, target.rect) * way < length * 0.7):
            return False
        self._offset += way * length * 0.4
        return True

    def point(self, page: Page, pointer: Pointer) -> bool:
        """The wheel, anywhere but on a board, and the bars."""
        if not (scrolled := page.scrolled):
            return False
        if pointer.gesture is Gesture.WHEEL:
            if any(isinstance(c, Area) and c.rect.collidepoint(pointer.at) for c in page.controls):
                return False
            notches = 0 if pointer.touch else math.log(pointer.stretch, ZOOM_STEP)
            self._offset -= Vector2(pointer.slide) + Vector2(0, notches * page.pixels(_NOTCH))
            return True
        tracks = {axis: track for axis, track, _ in _bars(page)}
        if pointer.gesture is Gesture.DOWN and pointer.button == pygame.BUTTON_LEFT:
            self._dragged = next((a for a in tracks if tracks[a].collidepoint(pointer.at)), None)
        if (axis := self._dragged) is None or axis not in tracks:
            return False
        share = (pointer.at[axis] - tracks[axis].topleft[axis]) / tracks[axis].size[axis]
        self._offset[axis] = share * scrolled.size[axis] - page.view.size[axis] / 2
        self._dragged = None if pointer.gesture is Gesture.UP else axis
        return True

    def _news(self, page: Page) -> Rect | None:
        """From the first new words near the top of the panel, down to the last."""
        if not (panel := page.panel):
            return None
        said = [one for one in page.lettering if panel.collidepoint(one.rect.topleft)]
        new = [ink_of(one) for one in said if one.words not in self._words]
        self._words = {one.words for one in said}
        heads = any(rect.top < panel.top + page.pixels(_HEAD) for rect in new)
        return new[0].unionall(new) if heads else None


def _way_to(page: Page, rect: Rect, moved: Vector2 | None = None) -> Vector2:
    """The least scrolling that shows a rectangle, or the start of one that is too large."""
    if not page.scrolled or not page.scrolled.colliderect(rect):
        return Vector2()
    view, margin = page.view.move(moved or (0, 0)), page.pixels(_MARGIN)
    rect = rect.inflate(2 * margin, 2 * margin)
    return Vector2(
        min(rect.left - view.left, max(0, rect.right - view.right)),
        min(rect.top - view.top, max(0, rect.bottom - view.bottom)),
    )


def _bars(page: Page) -> list[tuple[int, Rect, Rect]]:
    """For each axis that scrolls, its track and its thumb."""
    if not (whole := page.scrolled):
        return []
    view, thick = page.view, page.pixels(_BAR)
    seen, bars = whole.clip(view), []
    upright = Rect(
        min(whole.right, page.size[0]) - thick, seen.top + thick, thick, seen.height - 2 * thick
    )
    level = Rect(seen.left + thick, page.size[1] - page.pixels(10), seen.width - 2 * thick, thick)
    for axis, track in enumerate((level, upright)):
        if whole.size[axis] > view.size[axis] + 2:
            thumb, share = track.copy(), track.size[axis] / whole.size[axis]
            thumb[axis] += round((view[axis] - whole[axis]) * share)
            thumb[axis + 2] = round(view.size[axis] * share)
            bars.append((axis, track, thumb))
    return bars


def paint_bars(target: Surface, page: Page) -> None:
    slim = -2 * page.pixels(4)
    for _, track, thumb in _bars(page):
        shapes.box(target, track.inflate(slim, slim), page.pixels(3), page.palette.well)
        shapes.box(target, thumb.inflate(slim, slim), page.pixels(3), page.palette.accent)
