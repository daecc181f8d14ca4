"""The course: its chapters, and each chapter's lessons and puzzles."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.content.packs import Entry, Pack
from aqre.engine.techniques.table import family_named
from aqre.formats.pack import Chapter
from aqre.language import later, say
from aqre.scenes.lesson import Lesson
from aqre.scenes.menu import doors
from aqre.scenes.menu.card import Door
from aqre.scenes.menu.suggestion import place_in
from aqre.scenes.shelves import tiles
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import put_small
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.wording.families import words_of

_GIANTS = later(
    "Large boards that call on everything you have learnt. Your marks are kept, so take your time."
)


class Heading(NamedTuple):
    """What stands over a chapter's boards: the words of their idea, and the ways to learn it."""

    title: str
    words: str
    ways: list[Door]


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
            say("One idea at a time. Every chapter is open."),
            text.ASIDE,
            palette.soft,
            align="right",
            middle=True,
        )
        boxes = page.grid(body, len(pack.chapters), across, 280)
        for number, (box, (chapter, places)) in enumerate(
            zip(boxes, pack.chapters.items(), strict=False), 1
        ):
            opens = partial(self._open, chapter)
            page.tile(box, opens, f"chapter-{number}", label=pack.worded(chapter.title))
            inner, solved = box.inset(8), len(done.intersection(places))
            picture = Picture(Drawing.of(pack.entry(places[-1]).puzzle), dotted=False)
            put_small(
                page,
                inner.cut_left(min(inner.height, 110) if page.narrow else inner.height, 10),
                picture,
            )
            inner = inner.middle(inner.width - 6, 62)
            corner = Box(inner.x, inner.y, inner.width * 0.52, 19)  # The tally has the rest.
            page.text(corner, say("Chapter {n}", n=number), text.SMALL, palette.soft)
            page.text(
                Box(inner).move(0, 19).cut_top(28),
                pack.worded(chapter.title),
                text.LABEL,
                middle=True,
            )
            put_progress(page, inner.cut_top(56), solved, len(places), is_passed=places[-1] in done)

    def _open(self, chapter: Chapter) -> None:
        entries = [self._pack.entry(place) for place in self._pack.chapters[chapter]]
        self.stage.push(ChapterPage(self.stage, entries, partial(self._heading, chapter)))

    def _heading(self, chapter: Chapter) -> Heading:
        stage, title = self.stage, self._pack.worded(chapter.title)
        if not (family := family_named(chapter.teaches)):
            return Heading(title, say(_GIANTS), [])
        practise = partial(doors.practice, stage, family)
        ways = [
            Door(f"lesson-{family}", say("Lesson"), Icon.BOOK, stage.opener(Lesson, family)),
            Door(f"practise-{family}", say("Practise"), Icon.TARGET, practise),
        ]
        return Heading(title, words_of(family).idea, ways)


def put_progress(page: Page, box: Box, solved: int, puzzles: int, is_passed: bool = False) -> None:
    """A tally at the top right of a box, and a bar along its foot."""
    palette, tally = page.palette, say("{solved} of {puzzles}", solved=solved, puzzles=puzzles)
    page.rule(bar := box.cut_bottom(3))
    if solved:
        page.rule(bar.cut_left(bar.width * solved / puzzles), palette.good)
    tally = f"✓ {tally}" if is_passed or solved == puzzles else tally
    page.text(box, tally, text.SMALL, palette.good if solved else palette.soft, align="right")


class ChapterPage(Scene):
    def __init__(self, stage: Stage, entries: list[Entry], heading: Callable[[], Heading]) -> None:
        super().__init__(stage)
        self.entries, self._heading = entries, heading
        self._begun: set[str] = set()

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        unsolved = [entry for entry in self.entries if not self.stage.progress.has_finished(entry)]
        if (
            self.focus is None
            and len(unsolved) == len(self.entries)
            and (ways := self._heading().ways)
        ):
            self.focus = ways[0].id
        else:
            self.focus = (unsolved or self.entries)[0].name

    def compose(self, page: Page) -> None:
        stage, (title, words, ways) = self.stage, self._heading()
        body, head = page.sheet(title, self.close)
        row = body.cut_top(100 if page.room.width < 400 else 78 if page.portrait else 62, 10)
        for door in reversed(ways):
            box = (head if page.narrow else row).cut_right(117, 6).middle(117, ROW)
            page.button(box, door.id, door.label, door.opens, icon=door.icon)
        row.cut_right(10, 0)
        page.text(row, words, text.SMALL, middle=True)
        across = (
            3 if page.portrait or len(self.entries) <= 6 else 4 if len(self.entries) <= 8 else 5
        )
        boxes = page.grid(body, len(self.entries), across, 140, 10)
        for box, entry in zip(boxes, self.entries, strict=False):
            page.tile(box, partial(doors.play, stage, entry), entry.name)
            tiles.put_entry(page, box, stage, entry, begun=entry.puzzle.fingerprint in self._begun)
