"""A page of enlarged text is fitted to the window, and what is still too large scrolls."""

import math
from collections.abc import Callable
from itertools import combinations

import pygame
from pygame import Rect, Surface, Vector2

from aqre.ui.input import ZOOM_STEP, Gesture, Pointer
from aqre.ui.page import Framing, Page, shapes, text
from aqre.ui.page.controls import Control

_NOTCH, _MARGIN, _BAR = 48, 18, 14
"""These are in layout units."""
_LEAST = 0.85
"""This is how far a text may shrink before its card gives way."""


def _fitted(write: Callable[[Framing], Page], frame: Framing) -> Page:
    """Write a page again and again, until its card has given way enough for its words."""
    page = write(frame)
    while page.can_give and _is_cramped(page):
        page = write(frame := frame._replace(give=frame.give + 1))
    return page


def _is_cramped(page: Page) -> bool:
    fits = (
        (one, text.fit(one.words, one.face, one.pixels, one.rect.size)) for one in page.lettering
    )
    return any(fit.size < one.pixels * _LEAST for one, fit in fits) or any(
        one.rect.colliderect(other.rect) for one, other in combinations(page.controls, 2)
    )


class Scroller:
    """A scroller keeps one scene's place. It follows the focus, and starts new words at the top."""

    def __init__(self) -> None:
        self._offset, self._give = Vector2(), 0
        self._look: object = None
        self._focus: str | None = None
        self._words: list[str] = []
        self._dragged: int | None = None
        """This is the axis whose bar the mouse is holding."""

    def page(
        self, write: Callable[[Framing], Page], frame: Framing, look: object, *, by_mouse: bool
    ) -> Page:
        """Return the page, fitted and scrolled. It is fitted afresh when its `look` changes."""
        opened, fresh, self._look = self._look is None, look != self._look, look
        x, y = self._offset
        page = _fitted(write, frame._replace(offset=(x, y), give=0 if fresh else self._give))
        offset, focused = Vector2(page.frame.offset), page.control(page.focus)
        if page.has_pane:
            is_same = page.scrolled and page.pane_words == self._words
            most = page.scrolled.height - page.window.height if page.scrolled and is_same else 0
            offset = Vector2(0, max(0, min(most, round(offset.y))))
        elif focused and (fresh or (page.focus != self._focus and not by_mouse)):
            # A card opens at its first words, unless its focus is near them.
            way = _way_to(page, focused.rect)
            if not (opened and way.length() > page.size[1] * 0.6):
                offset += way
        if offset != Vector2(page.frame.offset):
            page = write(page.frame._replace(offset=(offset.x, offset.y)))
        self._offset, self._give = Vector2(page.frame.offset), page.frame.give
        self._focus, self._words = page.focus, page.pane_words
        return page

    def read_on(self, page: Page) -> bool:
        """Turn a pane to its next lines, and return whether it had any."""
        if has_more := has_more_to_read(page):
            self._offset.y += page.window.height * 0.75
        return has_more

    def step(self, page: Page, current: Control, target: Control, rows: int, columns: int) -> bool:
        """Scroll instead of moving the focus, if words lie between that would be passed unread."""
        if page.has_pane or not (page.scrolled and page.scrolled.colliderect(current.rect)):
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
        """Take the wheel, anywhere but on a board, and the mouse on a scroll bar."""
        if not (scrolled := page.scrolled):
            return False
        if pointer.gesture is Gesture.WHEEL:
            if (board := page.board_area) and board.rect.collidepoint(pointer.at):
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
        self._offset[axis] = share * scrolled.size[axis] - page.window.size[axis] / 2
        self._dragged = None if pointer.gesture is Gesture.UP else axis
        return True


def has_more_to_read(page: Page) -> bool:
    return bool(page.has_pane and page.scrolled and page.scrolled.bottom > page.window.bottom)


def _way_to(page: Page, rect: Rect) -> Vector2:
    """Return the least scrolling that shows a rectangle, or the start of one that is too large."""
    if not page.scrolled or not page.scrolled.colliderect(rect):
        return Vector2()
    view, margin = page.view, page.pixels(_MARGIN)
    rect = rect.inflate(2 * margin, 2 * margin)
    return Vector2(
        min(rect.left - view.left, max(0, rect.right - view.right)),
        min(rect.top - view.top, max(0, rect.bottom - view.bottom)),
    )


def _bars(page: Page) -> list[tuple[int, Rect, Rect]]:
    """Return each axis that scrolls, with its track and its thumb."""
    if not (whole := page.scrolled):
        return []
    view, thick = page.window, page.pixels(_BAR)
    seen, bars = whole.clip(view), []
    upright = Rect(min(whole.right, view.right) - thick // 2, seen.top, thick, seen.height)
    if not page.has_pane:
        upright.inflate_ip(0, -2 * thick)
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
