"""The course: its chapters, and each chapter's lessons and puzzles."""

from functools import partial

from aqre import wording
from aqre.content.packs import Pack
from aqre.engine.families import Family
from aqre.engine.techniques.table import family_named
from aqre.formats.pack import Chapter
from aqre.scenes.lesson import Lesson
from aqre.scenes.menu import doors
from aqre.scenes.menu.suggestion import place_in
from aqre.scenes.shelves import tiles
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import put_small
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.wording.families import words_of

_GIANTS = (
    "Large boards that call on everything you have learnt. Your marks are kept, so take your time."
)


class Course(Scene):
    def __init__(self, stage: Stage, pack: Pack) -> None:
        super().__init__(stage)
        self._pack = pack
        chapter = pack.slots[place_in(pack, stage.progress) or 0].chapter
        self.focus = f"chapter-{list(pack.chapters).index(chapter) + 1}" if chapter else None

    def compose(self, page: Page) -> None:
        pack, palette = self._pack, page.palette
        body, head = page.sheet(pack.title, self.close)
        done, across = self.stage.progress.finished_in(pack), 2 if page.portrait else 3
        page.text(
            head,
            "One idea at a time. Every chapter is open.",
            text.ASIDE,
            palette.soft,
            align="right",
            middle=True,
        )
        boxes = body.cells(-(-len(pack.chapters) // across), across, 8)
        for number, (box, (chapter, places)) in enumerate(
            zip(boxes, pack.chapters.items(), strict=False), 1
        ):
            opens = partial(self._open, chapter)
            page.tile(box, opens, f"chapter-{number}", label=chapter.title)
            inner, solved = box.inset(8), len(done.intersection(places))
            picture = Picture(Drawing.of(pack.entry(places[-1]).puzzle), dotted=False)
            put_small(page, inner.cut_left(inner.height, 10), picture)
            inner = inner.middle(inner.width - 6, 62)
            page.text(inner.cut_top(19, 0), f"Chapter {number}", text.SMALL, palette.soft)
            tally = f"{'✓ ' * (places[-1] in done)}{solved} of {len(places)}"
            page.text(
                Box(inner).move(0, -19),
                tally,
                text.SMALL,
                palette.good if solved else palette.soft,
                align="right",
            )
            page.text(inner.cut_top(28, 6), chapter.title, text.LABEL, middle=True)
            page.rule(bar := inner.cut_top(3))
            if solved:
                page.rule(bar.cut_left(bar.width * solved / len(places)), palette.good)

    def _open(self, chapter: Chapter) -> None:
        self.stage.push(ChapterPage(self.stage, self._pack, chapter))


class ChapterPage(Scene):
    def __init__(self, stage: Stage, pack: Pack, chapter: Chapter) -> None:
        super().__init__(stage)
        self._chapter = chapter
        self.entries = [pack.entry(place) for place in pack.chapters[chapter]]
        self._family = family_named(chapter.teaches)
        self._begun: set[str] = set()

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        unsolved = [entry for entry in self.entries if not self.stage.progress.has_finished(entry)]
        if self.focus is None and len(unsolved) == len(self.entries) and self._family:
            self.focus = f"lesson-{self._family}"
        else:
            self.focus = (unsolved or self.entries)[0].name

    def compose(self, page: Page) -> None:
        stage = self.stage
        body, _ = page.sheet(self._chapter.title, self.close)
        if name := self._family:
            row = body.cut_top(78 if page.portrait else 62, 6)
            buttons = row.cut_right(240, 16).middle(240, ROW).columns(2, 6)
            if (title := wording.title(name)) != self._chapter.title:
                page.text(row.cut_top(22, 0), title, text.LABEL, page.palette.accent)
            page.text(row, words_of(name).idea, text.SMALL, middle=True)
            page.button(
                buttons[0], f"lesson-{name}", "Lesson", partial(self._teach, name), icon=Icon.BOOK
            )
            practise = partial(doors.practice, stage, name)
            page.button(buttons[1], f"practise-{name}", "Practise", practise, icon=Icon.TARGET)
        else:
            page.text(body.cut_top(30), _GIANTS)
        body.cut_top(4)
        across = (
            3 if page.portrait or len(self.entries) <= 6 else 4 if len(self.entries) <= 8 else 5
        )
        boxes = body.cells(-(-len(self.entries) // across), across, 10)
        for box, entry in zip(boxes, self.entries, strict=False):
            page.tile(box, partial(doors.play, stage, entry), entry.name)
            tiles.put_entry(page, box, stage, entry, begun=entry.puzzle.fingerprint in self._begun)

    def _teach(self, family: Family) -> None:
        self.stage.push(Lesson(self.stage, family))
