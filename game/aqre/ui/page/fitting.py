"""Fitting a page of enlarged text to the window, by writing it again until its words have room."""

from collections.abc import Callable
from itertools import combinations

from pygame import Rect

from aqre.ui.page import text
from aqre.ui.page.page import Frame, Lettering, Page

_LEAST = 0.85
"""How far a text may shrink before its card gives way."""
_PARAGRAPH, _AIR = 50, 14
"""In layout units: the least height of a box that grows with its panel, and the gap to keep."""


def fitted(write: Callable[[Frame], Page], frame: Frame) -> Page:
    """A card gives way until nothing on it is cramped. A panel is as tall as what it holds."""
    page = write(frame)
    while page.can_give and _cramped(page):
        page = write(frame := frame._replace(give=frame.give + 1))
    if not (panel := page.panel):
        return page
    if not _lacking(page):
        shorter = write(frame._replace(taller=_AIR - _largest_gap(page, panel) / page.scale))
        return page if _lacking(shorter) else shorter
    for _ in range(3):
        if lacking := _lacking(page):
            page = write(frame := frame._replace(taller=frame.taller + lacking / page.scale + 2))
    return page


def ink_of(one: Lettering) -> Rect:
    """The room that a text takes at its full size, whether or not its box has that much."""
    height = text.fit(one.words, one.face, one.pixels, (one.rect.width, 99_999)).tops[-1]
    return Rect(one.rect.topleft, (one.rect.width, height))


def _cramped(page: Page) -> bool:
    fits = (
        (one, text.fit(one.words, one.face, one.pixels, one.rect.size)) for one in page.lettering
    )
    return any(fit.size < one.pixels * _LEAST for one, fit in fits) or any(
        one.rect.colliderect(other.rect) for one, other in combinations(page.controls, 2)
    )


def _lacking(page: Page) -> int:
    """The pixels by which the panel is too short for its paragraphs."""
    needs = (
        ink_of(one).height - one.rect.height
        for one in page.lettering
        if page.panel and page.panel.collidepoint(one.rect.topleft)
        if not 0 < one.rect.height < page.pixels(_PARAGRAPH)
    )
    return max(0, *needs, 0)


def _largest_gap(page: Page, panel: Rect) -> int:
    inks = [ink_of(one).inflate(0, page.pixels(2)) for one in page.lettering]
    # A paragraph's box stays tall enough to be known for one.
    inks += [
        Rect(one.rect.topleft, (1, min(one.rect.height, page.pixels(_PARAGRAPH))))
        for one in page.lettering
    ]
    held = [rect for rect in (*page.drawn, *inks) if panel.contains(rect) and rect != panel]
    gap, reached = 0, panel.top
    for rect in sorted(held, key=lambda rect: rect.top):
        gap, reached = max(gap, rect.top - reached), max(reached, rect.bottom)
    return gap
