"""A sheet of tiles turns like a book."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import Generic, TypeVar

from aqre.language import say
from aqre.ui.input import Action, Gesture, Pointer
from aqre.ui.page import Icon, LayoutBox, Page, text
from aqre.ui.stage import Scene

PER_PAGE = 20


T = TypeVar("T")


class TileSheet(Scene, Generic[T]):
    """A tile sheet shows one page of its `tiles`, so there may be any number.

    Its `compose` begins with `sheet`, and then fills in what `places` gives.
    """

    tiles: Sequence[T] = ()
    _page = 0

    def id_at(self, place: int) -> str:
        raise NotImplementedError

    @property
    def on_show(self) -> range:
        start = min(self._page, self._pages - 1) * PER_PAGE
        return range(len(self.tiles))[start : start + PER_PAGE]

    def go_to(self, place: int) -> None:
        if 0 <= place < len(self.tiles):
            self._page, self.focus = place // PER_PAGE, self.id_at(place)

    def sheet(self, page: Page, title: str) -> tuple[LayoutBox, LayoutBox]:
        return page.sheet(title, self.close, narrow=1240 if page.room.width > 600 else 1700)

    def places(
        self, page: Page, body: LayoutBox, across: tuple[int, int] = (5, 4), least: int = 140
    ) -> Iterator[tuple[LayoutBox, str, T]]:
        """Yield each tile on show with its box and its id, and then add the way to turn the page.

        So many stand `across` a wide window and a tall one, if each can be `least` wide.
        """
        self._page = min(self._page, self._pages - 1)
        foot = body.cut_bottom(26, 8).move(0, 10) if self._pages > 1 else None
        boxes = page.grid(body, PER_PAGE, across[1] if page.portrait else across[0], least)
        for box, place in zip(boxes, self.on_show, strict=False):
            yield box, self.id_at(place), self.tiles[place]
        if foot:
            self._put_turning(page, foot.middle(250, 32))

    def point(self, pointer: Pointer) -> bool:
        if turned := pointer.gesture is Gesture.WHEEL and pointer.turn != 0:
            self._page = max(0, min(self._pages - 1, self._page - pointer.turn))
        return turned

    @property
    def _pages(self) -> int:
        return max(1, ceil(len(self.tiles) / PER_PAGE))

    def _put_turning(self, page: Page, row: LayoutBox) -> None:
        back, on = partial(self._turn, -1), partial(self._turn, 1)
        page.button(row.cut_left(60), "previous-page", "", back, Icon.BACK, Action.UNDO, quiet=True)
        page.button(row.cut_right(60), "next-page", "", on, Icon.FORWARD, Action.REDO, quiet=True)
        page.shortcuts |= {Action.EARLIER: back, Action.LATER: on}
        number = say("{place} of {count}", place=self._page + 1, count=self._pages)
        page.text(row, number, text.SMALL, "soft", align="centre", middle=True)
        page.prompts += [(Action.UNDO, say("Previous page")), (Action.REDO, say("Next page"))]

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages
        if self.focus not in ("next-page", "previous-page"):
            self.go_to(self._page * PER_PAGE)
