"""One card stands in the garden, for the menu and for the scenes that take its place."""

from collections.abc import Sequence

from aqre.ui.page import GAP, Button, LayoutBox, Page

DOOR = 42
"""This is the height of a button that leads to another scene."""
_PADDING = 22
_WIDTH, _TURNED_WIDTH = 340, 672
_UNDER_BASKETS = 220
"""The hanging baskets reach this far down a wide window."""


def is_turned(page: Page) -> bool:
    """Say whether the card's head and body stand side by side, to suit a tall or a low window."""
    return page.portrait or (page.enlarged and page.room.height < 540 <= page.room.width)


def lay(page: Page, head: float, body: float) -> tuple[LayoutBox, LayoutBox]:
    """Lay a card that leaves the plants in view, and return a head and a body of these heights.

    It stands at the left. Turned, it lies at the foot, with the two side by side.
    """
    room = page.room
    if is_turned(page):
        width, padding = min(_TURNED_WIDTH, room.width), 14 if page.enlarged else _PADDING
        place = LayoutBox(room.centerx - width / 2, 0, width, max(head, body) + 2 * padding)
        place.bottom = room.bottom - max(0, min(28, (room.height - 1000) / 4))
        card = page.card(place, padding)
        left = card.cut_left(card.width * 0.46, padding + 6)
        return left.middle(left.width, head), card.middle(card.width, body)
    height = head + body + 2 * _PADDING + 14
    top = min(max(_UNDER_BASKETS, room.bottom - 40 - height), room.bottom - 4 - height)
    card = page.card(LayoutBox(30, top, _WIDTH, height), _PADDING)
    return card.cut_top(head, 14), card


def height_of(doors: Sequence[Button]) -> float:
    return -(-len(doors) // 2) * (DOOR + GAP) - GAP


def put_doors(page: Page, box: LayoutBox, doors: Sequence[Button]) -> None:
    """Add buttons two to a row, cut from the top of the box.

    A last one on its own fills its row.
    """
    for start in range(0, len(doors), 2):
        page.row(box.cut_top(DOOR), doors[start : start + 2], GAP)
