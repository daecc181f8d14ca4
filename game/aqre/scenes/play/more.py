"""The sheet of rarer actions, which keeps them off the table but one press away."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from aqre.language import say
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Gesture, Pointer
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage

_ROW, _GAP, _PADDING, _HEAD = 44, 8, 24, 56
_PAD_INPUTS = (
    "X",
    "R3",
    "Y",
    "L3",
    "LB",
    "RB",
    "LT",
    "Select",
    "RT",
    "RS ←",
    "RS →",
    "RS ↑",
    "RS ↓",
)
"""One for each item, in order. The items that are not always there come last."""


class Item(NamedTuple):
    """Something to do. Its shortcut works whether or not the sheet is open."""

    id: str
    label: str
    icon: Icon | None
    does: Callable[[], object]
    shortcut: Action | None = None
    enabled: bool = True
    chosen: bool = False
    primary: bool = False
    quiet: bool = False
    costly: bool = False
    pad: str = ""
    """The pad's input that chooses it in the sheet, so that it is two presses from the board."""

    def put(self, page: Page, box: Box) -> None:
        page.button(
            box,
            self.id,
            self.label,
            self.does,
            shortcut=self.shortcut,
            icon=self.icon,
            enabled=self.enabled,
            chosen=self.chosen,
            primary=self.primary,
            quiet=self.quiet,
            costly=self.costly,
            pad=self.pad,
        )


def put_row(page: Page, row: Box, items: Sequence[Item], *, quiet: bool = False) -> None:
    for box, item in zip(row.columns(len(items), 6), items, strict=True):
        item._replace(quiet=quiet).put(page, box)


class More(Scene):
    backdrop = "scene"

    def __init__(self, stage: Stage, items: Sequence[Item], title: str = "") -> None:
        super().__init__(stage)
        self._title = title
        inputs = chain(_PAD_INPUTS, repeat(""))
        self._items = [item._replace(pad=pad) for item, pad in zip(items, inputs, strict=False)]
        self.focus = next(item.id for item in items if item.enabled)

    def compose(self, page: Page) -> None:
        rows = -(-len(self._items) // 2)
        height = 2 * _PADDING + _HEAD + rows * (_ROW + _GAP) - _GAP
        card = page.card(page.room.middle(620, height), _PADDING)
        head = card.cut_top(40, _HEAD - 40)
        for box, item in zip(card.cells(rows, 2, _GAP), self._items, strict=False):
            item._replace(does=partial(self._choose, item)).put(page, box)
        close = head.cut_right(100)
        layout.close_button(page, close, self.close)
        page.shortcut(Action.MORE, self.close)
        page.text(head, self._title or say("More"), text.TITLE, middle=True)

    def point(self, pointer: Pointer) -> bool:
        outside = not self.stage.page.cards[0].collidepoint(pointer.at)
        if dismissed := outside and pointer.gesture is Gesture.DOWN and not pointer.double:
            self.close()
        return dismissed

    def _choose(self, item: Item) -> None:
        self.close()
        item.does()
