"""Each control gets a name to be spoken, even where its label is missing or means little alone."""

from pygame import Rect

from aqre.language import say
from aqre.ui.board.pencil import TOOL_NAMES
from aqre.ui.page import Button, Page
from aqre.ui.page.controls import Control, Field

_BESIDE = 17
"""This is the widest gap, in layout units, between things that belong to one row."""
_ROW = 50
"""A text as high as this is a paragraph, and names nothing."""


def control_name(control: Control, page: Page) -> str:
    """Name a tile by what is written on it, and a plain control also by the words of its row."""
    label = control.label if isinstance(control, Button) else ""
    if isinstance(control, Field):
        above = [words for rect, words in page.texts if rect.top < control.rect.top]
        return "".join(above[-1:])
    if isinstance(control, Button) and control.tile:
        written = [words for rect, words in page.texts if control.rect.collidepoint(rect.center)]
        return ", ".join(dict.fromkeys(filter(None, (label or _by_id(control.id), *written))))
    if label in ("", "−", "+"):
        label = _by_id(control.id) or label
    if isinstance(control, Button) and control.shortcut:
        return label
    return ", ".join(filter(None, (*_before(control.rect, page), label)))


def _by_id(id: str) -> str:
    kind, _, last = id.rpartition("-")
    if kind == "orchid":
        return say("Level {level}", level=last)
    names = {
        **{f"pencil-{tool}": say(name) for tool, name in TOOL_NAMES.items()},
        **dict.fromkeys(("earlier", "back"), say("Back")),
        "later": say("Next"),
        "undo": say("Undo"),
        "redo": say("Redo"),
        "fold-panel": say("Fold the panel"),
        "unfold-panel": say("Unfold the panel"),
        "earlier-month": say("Previous month"),
        "later-month": say("Next month"),
        "skip": say("Skip this step"),
        "pencil-done": say("Put the pencil down"),
        "previous-page": say("Previous page"),
        "next-page": say("Next page"),
        "zoom-in": say("Zoom in"),
        "zoom-out": say("Zoom out"),
    }
    return names.get(id) or {"less": say("Decrease"), "more": say("Increase")}.get(last, "")


def _before(rect: Rect, page: Page) -> list[str]:
    """Return the words at the left of a place, looking past other controls of its row."""
    reach = Rect(rect.left - page.pixels(_BESIDE), rect.top + 2, page.pixels(_BESIDE), rect.h - 4)

    def beside(other: Rect) -> bool:
        return other.left < rect.left and other.right <= rect.left + 1 and reach.colliderect(other)

    found = [
        (place, words)
        for place, words in page.texts
        if beside(place) and place.h < page.pixels(_ROW)
    ]
    start = found[0][0] if found else rect
    if found and not any(c.rect.midright == start.midleft for c in page.controls):
        return [words for _, words in found]
    if found:  # A stepper's value, which lies between its two buttons.
        return [*_before(start, page), found[0][1]]
    return next((_before(c.rect, page) for c in page.controls if beside(c.rect)), [])
