"""A chapter's page has the words of an idea or a rule, the ways to learn it, and its boards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.content.packs import Entry
from aqre.language import say
from aqre.scenes.menu import doors
from aqre.scenes.menu.card import Door
from aqre.scenes.shelves import tiles
from aqre.ui.board.picture import Picture
from aqre.ui.board.view import put_small
from aqre.ui.page import text
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage


class Heading(NamedTuple):
    """What stands over a chapter's boards: the words of their idea, and the ways to learn it."""

    title: str
    words: str
    ways: list[Door]


def put_progress(page: Page, box: Box, solved: int, puzzles: int, is_passed: bool = False) -> None:
    """A tally at the top right of a box, and a bar along its foot."""
    palette, tally = page.palette, say("{solved} of {puzzles}", solved=solved, puzzles=puzzles)
    page.rule(bar := box.cut_bottom(3))
    if solved:
        page.rule(bar.cut_left(bar.width * solved / puzzles), palette.good)
    tally = f"✓ {tally}" if is_passed or solved == puzzles else tally
    page.text(box, tally, text.SMALL, palette.good if solved else palette.soft, align="right")


class ChapterPage(Scene):
    """A chapter with no boards shows a `picture` of its idea instead."""

    def __init__(
        self,
        stage: Stage,
        entries: list[Entry],
        heading: Callable[[], Heading],
        picture: Picture | None = None,
    ) -> None:
        super().__init__(stage)
        self.entries, self._heading, self._picture = entries, heading, picture
        self._begun: set[str] = set()
        self._is_new = True

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        unsolved = [entry for entry in self.entries if not self.stage.progress.has_finished(entry)]
        self._is_new = len(unsolved) == len(self.entries)
        if self.focus is None and self._is_new and (ways := self._heading().ways):
            self.focus = ways[0].id
        elif self.entries:
            self.focus = (unsolved or self.entries)[0].name

    def compose(self, page: Page) -> None:
        stage, (title, words, ways) = self.stage, self._heading()
        body, head = page.sheet(title, self.close)
        row = body.cut_top(100 if page.room.width < 400 else 78 if page.portrait else 62, 10)
        for door in reversed(ways):
            box = (head if page.narrow else row).cut_right(117, 6).middle(117, ROW)
            is_first = self._is_new and door is ways[0]
            page.button(box, door.id, door.label, door.opens, icon=door.icon, primary=is_first)
        row.cut_right(10, 0)
        page.text(row, words, text.SMALL, middle=True)
        if self._picture:
            put_small(page, body.cut_top(min(body.height, 440)), self._picture)
            return
        across = (
            3 if page.portrait or len(self.entries) <= 6 else 4 if len(self.entries) <= 8 else 5
        )
        boxes = page.grid(body, len(self.entries), across, 140, 10)
        for box, entry in zip(boxes, self.entries, strict=False):
            page.tile(box, partial(doors.play, stage, entry), entry.name)
            tiles.put_entry(page, box, stage, entry, begun=entry.puzzle.fingerprint in self._begun)
