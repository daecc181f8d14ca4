"""A sheet of tiles turns like a book."""

from functools import partial

from aqre.language import say
from aqre.ui.input import Action, Gesture, Pointer
from aqre.ui.page import Icon, LayoutBox, Page, text
from aqre.ui.stage import Scene

PER_PAGE = 20


class TileSheet(Scene):
    """A tile sheet asks only for the tiles of one page, so there may be any number."""

    ACROSS, ACROSS_TALL, LEAST_WIDTH = 5, 4, 140
    """So many tiles stand side by side in a wide window and in a tall one, if they have room."""

    _page = 0

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def count(self) -> int:
        raise NotImplementedError

    def id_at(self, place: int) -> str:
        raise NotImplementedError

    def put_tile(self, page: Page, box: LayoutBox, place: int) -> None:
        raise NotImplementedError

    def tools(self, page: Page, head: LayoutBox, body: LayoutBox) -> None:
        """Add more to the head of the sheet, or cut a row for it from the body."""

    @property
    def on_show(self) -> range:
        start = min(self._page, self._pages - 1) * PER_PAGE
        return range(start, min(self.count, start + PER_PAGE))

    def go_to(self, place: int) -> None:
        if 0 <= place < self.count:
            self._page, self.focus = place // PER_PAGE, self.id_at(place)

    def compose(self, page: Page) -> None:
        body, head = page.sheet(
            self.title, self.close, narrow=1240 if page.room.width > 600 else 1700
        )
        self._page = min(self._page, self._pages - 1)
        self.tools(page, head, body)
        foot = body.cut_bottom(26, 8).move(0, 10) if self._pages > 1 else None
        boxes = page.grid(
            body, PER_PAGE, self.ACROSS_TALL if page.portrait else self.ACROSS, self.LEAST_WIDTH
        )
        for box, place in zip(boxes, self.on_show, strict=False):
            self.put_tile(page, box, place)
        if foot:
            self._put_turning(page, LayoutBox(foot).middle(250, 32))

    def point(self, pointer: Pointer) -> bool:
        if turned := pointer.gesture is Gesture.WHEEL and pointer.turn != 0:
            self._page = max(0, min(self._pages - 1, self._page - pointer.turn))
        return turned

    @property
    def _pages(self) -> int:
        return max(1, -(-self.count // PER_PAGE))

    def _put_turning(self, page: Page, row: LayoutBox) -> None:
        for box, id, by, key, icon in (
            (row.cut_left(60), "previous-page", -1, Action.UNDO, Icon.BACK),
            (row.cut_right(60), "next-page", 1, Action.REDO, Icon.FORWARD),
        ):
            page.button(box, id, "", partial(self._turn, by), icon, key, quiet=True)
        page.shortcut(Action.EARLIER, partial(self._turn, -1))
        page.shortcut(Action.LATER, partial(self._turn, 1))
        number = say("{place} of {count}", place=self._page + 1, count=self._pages)
        page.text(row, number, text.SMALL, "soft", align="centre", middle=True)
        page.prompts = [
            *page.prompts,
            (Action.UNDO, say("Previous page")),
            (Action.REDO, say("Next page")),
        ]

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages
        if self.focus not in ("next-page", "previous-page"):
            self.go_to(self._page * PER_PAGE)
