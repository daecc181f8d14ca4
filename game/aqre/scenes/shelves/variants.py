"""The short packs that teach holes and each extra rule."""

from functools import partial

from aqre.content import catalog
from aqre.content.rule_words import rule_words
from aqre.language import say
from aqre.scenes.lesson import RuleLesson
from aqre.scenes.menu.card import Door
from aqre.scenes.shelves.chapter import ChapterPage, Heading, put_progress
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import put_small
from aqre.ui.page import rule_signs, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Page
from aqre.ui.stage import Scene, Stage


class Variants(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.focus = next(iter(catalog.VARIANT_PACKS))

    def compose(self, page: Page) -> None:
        body, head = page.sheet(say("Variants"), self.close, narrow=880)
        words = say("The three rules still hold. Each kind adds one twist.")
        page.text(head, words, text.ASIDE, page.palette.soft, align="right", middle=True)
        packs = catalog.VARIANT_PACKS
        for box, (id, variant) in zip(body.rows(len(packs), 8), packs.items(), strict=True):
            pack, rule = catalog.pack(id), rule_words(variant)
            page.tile(box, partial(self._open, id), id, label=rule.title)
            inner = box.inset(10)
            picture = inner.cut_left(84, 16).middle(84, min(84, inner.height))
            if variant:
                page.image(picture.inset(6), partial(rule_signs.picture, variant, page.palette))
            else:
                put_small(page, picture, Picture(Drawing.of(pack.entry(1).puzzle), dotted=False))
            tally = inner.cut_bottom(26) if page.narrow else inner.cut_right(110, 24).middle(98, 30)
            put_progress(page, tally, len(self.stage.progress.finished_in(pack)), len(pack))
            inner = inner.middle(inner.width, 84 if page.narrow else 52)
            page.text(inner.cut_top(28, 2), rule.title, text.HEADING, page.palette.accent)
            page.text(inner, rule.short)

    def _open(self, id: str) -> None:
        entries = catalog.pack(id).entries()
        self.stage.push(ChapterPage(self.stage, entries, partial(self._heading, id)))

    def _heading(self, id: str) -> Heading:
        stage, variant = self.stage, catalog.VARIANT_PACKS[id]
        rule = rule_words(variant)
        lesson = Door(f"lesson-{id}", say("Lesson"), Icon.BOOK, stage.opener(RuleLesson, variant))
        return Heading(rule.title, rule.rule, [lesson])
