"""Choosing a puzzle: the campaign, the bank and the player's own."""

from collections.abc import Callable
from functools import partial

from aqre.content import catalog
from aqre.content.catalog import Entry
from aqre.scenes.dialogs import Choice, Confirm
from aqre.scenes.play.scene import Play
from aqre.scenes.play.win import describe
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import put_small
from aqre.ui.garden import backdrops
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Gesture, Pointer
from aqre.ui.page import layout, shapes, text
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage

_ROWS, _COLUMNS = 4, 5
_PER_PAGE = _ROWS * _COLUMNS
_LOCK = (
    '<path d="M7 11V8a5 5 0 0 1 10 0v3" fill="none" stroke="{0}" stroke-width="2"/>'
    '<rect x="4" y="10.5" width="16" height="12" rx="2.5" fill="{0}"/>'
)


class Shelf(Scene):
    """Pages of puzzles, each a card with its picture and best result."""

    empty = ""

    def __init__(self, stage: Stage, title: str, entries: list[Entry]) -> None:
        super().__init__(stage)
        self._title, self.entries, self._page = title, entries, 0
        self.focus = entries[0].name if entries else None

    def compose(self, page: Page) -> None:
        body, head = page.sheet(self._title, self.close)
        self._page = min(self._page, self._pages - 1)
        if self._pages > 1:
            turn = self._turn
            page.button(
                head.cut_right(48, 0), "next-page", "→", partial(turn, 1), shortcut=Action.REDO
            )
            number = f"{self._page + 1} of {self._pages}"
            page.text(head.cut_right(76, 0), number, align="centre", middle=True)
            page.button(
                head.cut_right(48, 16),
                "previous-page",
                "←",
                partial(turn, -1),
                shortcut=Action.UNDO,
            )
            page.prompts = [
                *page.prompts,
                (Action.UNDO, "Previous page"),
                (Action.REDO, "Next page"),
            ]
        self.tools(page, head)
        if not self.entries:
            page.text(body.middle(520, 200), self.empty, colour=page.palette.soft, align="centre")
        rows, columns = (_COLUMNS, _ROWS) if page.portrait else (_ROWS, _COLUMNS)
        shown = self.entries[self._page * _PER_PAGE :]
        for box, entry in zip(body.cells(rows, columns, 10), shown, strict=False):
            self._card(page, box, entry)

    def tools(self, page: Page, head: Box) -> None:
        """Add more to the head of the sheet."""

    def choose(self, entry: Entry) -> None:
        self.stage.push(Play(self.stage, entry))

    def point(self, pointer: Pointer) -> bool:
        if turned := pointer.gesture is Gesture.WHEEL and pointer.turn != 0:
            self._page = max(0, min(self._pages - 1, self._page + (-1 if pointer.turn > 0 else 1)))
        return turned

    @property
    def _pages(self) -> int:
        return max(1, -(-len(self.entries) // _PER_PAGE))

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages
        if self.focus not in ("next-page", "previous-page"):
            self.focus = self.entries[self._page * _PER_PAGE].name

    def _card(self, page: Page, box: Box, entry: Entry) -> None:
        progress, palette = self.stage.progress, page.palette
        unlocked, best = progress.unlocked(entry), progress.best(entry.puzzle)
        page.tile(box, partial(self.choose, entry), entry.name, enabled=unlocked)
        inner = box.inset(7)
        title = layout.title_of(entry)
        facts = (layout.size_of(entry.puzzle.grid), layout.GRADE_NAMES.get(entry.grade or "", ""))
        detail = "  ·  ".join(fact for fact in facts if fact not in title)
        if best:
            detail = f"✓ {describe(best)}"
        elif entry.level is None and self.stage.unfinished.has(entry.puzzle):
            detail += "  ·  begun"
        ink = palette.good if best else palette.soft
        page.text(inner.cut_bottom(19, 0), detail, text.SMALL, ink, align="centre")
        ink = palette.ink if unlocked else palette.soft
        page.text(inner.cut_bottom(21, 1), title, text.LABEL, ink, align="centre")
        if entry.level is None:
            put_small(page, inner, Picture(Drawing.of(entry.puzzle), dotted=False))
            return
        level, bloomed = entry.level, entry.level in progress.finished
        page.image(inner, lambda side: backdrops.flower((level - 1) % 20, side, bloomed))
        page.text(Box(inner.x + 4, inner.y, 40, 28), str(level), text.HEADING, ink)
        if not unlocked:
            lock = _LOCK.format(palette.faint)
            corner = Box(inner.right - 22, inner.y + 3, 18, 18)
            page.image(corner, lambda side: shapes.svg((side, side), lock, (24, 24)))


class Campaign(Shelf):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, "Campaign", catalog.campaign())

    def show(self) -> None:
        self.focus = self.entries[self.stage.progress.next_level() - 1].name

    def tools(self, page: Page, head: Box) -> None:
        count = f"{len(self.stage.progress.finished)} of {len(self.entries)} orchids in flower"
        page.text(head, count, text.ASIDE, page.palette.soft, align="right", middle=True)


class Mine(Shelf):
    """`opened` takes the chosen puzzle somewhere other than play."""

    empty = (
        "Nothing here yet.\n\nPuzzles that you generate, paste, drop on the window "
        "or save in the editor are kept on this shelf."
    )

    def __init__(self, stage: Stage, opened: Callable[[Entry], None] | None = None) -> None:
        super().__init__(stage, "My puzzles", [])
        self._opened, self._removing = opened, False

    def show(self) -> None:
        self.entries = self.stage.library.entries()
        if self.entries and self.focus is None:
            self.focus = self.entries[0].name

    def tools(self, page: Page, head: Box) -> None:
        if self.entries and not self._opened:
            toggle = partial(setattr, self, "_removing", not self._removing)
            label = "Choose one to remove" if self._removing else "Remove…"
            box = head.cut_right(200 if self._removing else 110)
            page.button(box, "remove", label, toggle, chosen=self._removing)

    def choose(self, entry: Entry) -> None:
        if self._opened:
            self.close()
            self._opened(entry)
        elif self._removing:
            body = f"“{layout.title_of(entry)}” will be deleted from My puzzles."
            remove = Choice("remove", "Remove", partial(self._remove, entry))
            self._removing = False
            self.stage.push(Confirm(self.stage, "Remove this puzzle?", body, remove))
        else:
            super().choose(entry)

    def _remove(self, entry: Entry) -> None:
        self.stage.library.remove(entry.name)
        self.stage.unfinished.forget(entry.puzzle)
        self.show()
