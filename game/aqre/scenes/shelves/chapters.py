"""A chapter is a few boards that teach one idea, or holes, or an extra rule."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.content import catalog
from aqre.content.packs import Entry
from aqre.language import say
from aqre.rule_words import rule_words
from aqre.scenes.lesson import RuleLesson
from aqre.scenes.play.scene import Play
from aqre.scenes.shelves import tiles
from aqre.ui.board.view import put_small
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, rule_signs, text
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Scene, Stage


class Heading(NamedTuple):
    """A heading has the words of a chapter's idea, and the ways to learn it."""

    title: str
    words: str
    ways: list[Button]


def put_progress(
    page: Page, box: LayoutBox, solved: int, puzzles: int, is_passed: bool = False
) -> None:
    """Add a tally at the top right of a box, and a bar along its foot."""
    tally = say("{solved} of {puzzles}", solved=solved, puzzles=puzzles)
    page.rule(bar := box.cut_bottom(3))
    if solved:
        page.rule(bar.cut_left(bar.width * solved / puzzles), "good")
    tally = f"✓ {tally}" if is_passed or solved == puzzles else tally
    page.text(box, tally, text.SMALL, "good" if solved else "soft", align="right")


class ChapterPage(Scene):
    """This sheet shows a chapter's boards, or if it has none, a `picture` of its idea."""

    def __init__(
        self,
        stage: Stage,
        entries: list[Entry],
        heading: Callable[[], Heading],
        picture: Picture | None = None,
    ) -> None:
        super().__init__(stage)
        self.entries, self._heading, self._picture = entries, heading, picture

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
        for way in reversed(ways):
            box = (head if page.narrow else row).cut_right(117, 6).middle(117, ROW)
            page.put(box, way, primary=self._is_new and way is ways[0])
        row.cut_right(10, 0)
        page.text(row, words, text.SMALL, middle=True)
        if self._picture:
            put_small(page, body.cut_top(min(body.height, 440)), self._picture)
            return
        across = 4 if len(self.entries) <= 8 else 5
        if page.portrait or len(self.entries) <= 6:
            across = 3
        boxes = page.grid(body, len(self.entries), across, 140, 10)
        for box, entry in zip(boxes, self.entries, strict=False):
            page.tile(box, stage.opener(Play, entry), entry.name)
            tiles.put_entry(page, box, stage, entry, self._begun)


class Variants(Scene):
    """This sheet lists the short packs that teach holes and each extra rule."""

    focus = next(iter(catalog.VARIANT_PACKS))

    def compose(self, page: Page) -> None:
        body, head = page.sheet(say("Variants"), self.close, narrow=880)
        words = say("The three rules still hold. Each kind adds one twist.")
        page.text(head, words, text.ASIDE, "soft", align="right", middle=True)
        packs = catalog.VARIANT_PACKS
        for box, (id, variant) in zip(body.rows(len(packs), 8), packs.items(), strict=True):
            pack, rule = catalog.pack(id), rule_words(variant)
            page.tile(box, partial(self._open, id), id, label=rule.title)
            inner = box.inset(10)
            picture = inner.cut_left(84, 16).middle(84, min(84, inner.height))
            if variant:
                page.image(picture.inset(6), partial(rule_signs.picture, variant, page.palette))
            else:
                put_small(page, picture, Picture(BoardPrint.of(pack.entry(1).puzzle), dotted=False))
            tally = inner.cut_bottom(26) if page.narrow else inner.cut_right(110, 24).middle(98, 30)
            put_progress(page, tally, len(self.stage.progress.finished_in(pack)), len(pack))
            inner = inner.middle(inner.width, 84 if page.narrow else 52)
            page.text(inner.cut_top(28, 2), rule.title, text.HEADING, "accent")
            page.text(inner, rule.short)

    def _open(self, id: str) -> None:
        entries = catalog.pack(id).entries()
        self.stage.open(ChapterPage, entries, partial(self._heading, id))

    def _heading(self, id: str) -> Heading:
        stage, variant = self.stage, catalog.VARIANT_PACKS[id]
        rule = rule_words(variant)
        lesson = Button(f"lesson-{id}", say("Lesson"), stage.opener(RuleLesson, variant), Icon.BOOK)
        return Heading(rule.title, rule.rule, [lesson])
