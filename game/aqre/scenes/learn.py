"""Learn has a tile for each family of ideas, which leads to its lesson, boards and practice."""

from functools import partial
from typing import NamedTuple

from aqre import wording
from aqre.content import catalog
from aqre.content.lessons import lesson_of
from aqre.content.packs import Pack
from aqre.engine.families import Family
from aqre.engine.rules import Variant
from aqre.engine.techniques.table import family_named
from aqre.language import later, say
from aqre.saves.mastery import Mastery, mastery
from aqre.scenes.lesson import Practice
from aqre.scenes.shelves.chapters import ChapterPage, Heading, put_progress
from aqre.scenes.suggestion import to_learn
from aqre.ui.garden import blooms
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, text
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Scene
from aqre.wording.families import words_of

_FINALE = later(
    "Large boards that call on everything you have learnt. Your marks are kept, so take your time."
)
_MASTERY = (later("Not met"), later("Met"), later("Practised"), later("Mastered"))


class Topic(NamedTuple):
    """A topic is a family, or with None the finale, and the places of its boards in a pack."""

    family: Family | None
    pack: Pack
    places: list[int]

    @property
    def title(self) -> str:
        return wording.title(self.family) if self.family else say("All together")


def topics() -> list[Topic]:
    """List the two easiest families, the course's chapters, and the family that needs a variant."""
    course, paint = catalog.pack(catalog.COURSE), catalog.pack(Variant.PAINT)
    return [
        Topic(Family.NUMBERS, course, []),
        Topic(Family.LINES, course, []),
        *(Topic(family_named(one.teaches), course, at) for one, at in course.chapters.items()),
        Topic(Family.PAIRS, paint, list(range(len(paint)))),
    ]


def picture_of(family: Family) -> Picture:
    """Return the one picture that stands for a family: the heart of its lesson's argument."""
    puzzle, marks, step = lesson_of(family)
    frame = wording.fullest(wording.with_groundwork(puzzle, marks, step))
    shown, diagram = marks.plus(frame.supposed).plus(frame.decided), frame.diagram._replace(tags=())
    return Picture(BoardPrint.of(puzzle), shown, frame.supposed.known, diagram=diagram)


class Learn(Scene):
    """Learn shows each topic, with how far the player has come in it."""

    focus = "next"

    def compose(self, page: Page) -> None:
        body, _ = page.sheet(say("Learn"), self.close, narrow=1500)
        next_ = to_learn(self.stage)
        row = body.cut_top(ROW + (38 if page.narrow else 8), 14)
        button = row.cut_top(ROW + 8, 4) if page.narrow else row.cut_right(330, 16)
        page.button(button, "next", next_.label, next_.follow, primary=True)
        page.text(row, next_.detail, colour="soft", align="right", middle=True)
        progress, every = self.stage.progress, topics()
        counted = (t for kind in ("met", "found", "practised") for t in progress.journal(kind))
        taught = (
            p.slots[n].teaches for p in catalog.plain_packs() for n in progress.finished_in(p)
        )
        met = set(map(family_named, (*counted, *taught)))
        has_met_a_variant = any(map(progress.finished_slots, catalog.VARIANT_PACKS))
        if not (has_met_a_variant or Family.PAIRS in met or progress.showings(Family.PAIRS)):
            every = [topic for topic in every if topic.family is not Family.PAIRS]
        boxes = page.grid(body, len(every), 2 if page.portrait else 3, 280)
        for number, (box, topic) in enumerate(zip(boxes, every, strict=False)):
            self._put_topic(page, box, number, topic, is_met=topic.family in met)

    def _put_topic(
        self, page: Page, box: LayoutBox, number: int, topic: Topic, *, is_met: bool
    ) -> None:
        """Add a tile, whose bud opens when the family is mastered or its last board is solved."""
        progress, (family, pack, places) = self.stage.progress, topic
        page.tile(box, partial(self._open, topic), family or "finale", label=topic.title)
        done, inner = progress.finished_in(pack).intersection(places), box.middle(box.w - 22, 62)
        known = mastery(progress.showings(family or ""), is_met=is_met or bool(done))
        is_passed = not done.isdisjoint(places[-1:])
        is_open = is_passed or known is Mastery.MASTERED
        page.image(inner.cut_left(58, 10), partial(blooms.flower, number, open=is_open))
        page.text(inner.cut_top(28, 3), topic.title, text.HEADING, middle=True)
        words = say(_MASTERY[known]) if family else say("The finale")
        page.text(LayoutBox(inner).cut_left(inner.width / 2), words, text.SMALL, "soft")
        if places:
            put_progress(page, inner, len(done), len(places), is_passed=is_passed)

    def _open(self, topic: Topic) -> None:
        entries = [topic.pack.entry(place) for place in topic.places]
        picture = picture_of(topic.family) if topic.family and not entries else None
        self.stage.open(ChapterPage, entries, partial(self._heading, topic), picture)

    def _heading(self, topic: Topic) -> Heading:
        stage, (family, pack, places) = self.stage, topic
        if not family:
            return Heading(topic.title, say(_FINALE), [])
        lesson = stage.opener(Practice, family, from_the_lesson=True)
        if places:
            done = stage.progress.finished_in(pack)
            board = pack.entry(next((n for n in places if n not in done), places[0]))
            lesson = stage.opener(Practice, family, board)
        ways = [
            Button("lesson", say("Lesson"), lesson, Icon.BOOK),
            Button("practise", say("Practise"), stage.opener(Practice, family), Icon.TARGET),
        ]
        return Heading(topic.title, words_of(family).idea, ways)
