"""The card on which a person says which extra rules a puzzle has."""

from collections.abc import Callable
from functools import partial

from aqre.content.rule_words import rule_words
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.language import say
from aqre.ui.input.actions import Action
from aqre.ui.page import icons, rule_signs, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import as_sentence
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage


class WhichVariant(Scene):
    """`why` says what prompts the question. `chosen` gets the puzzle under the rules that were
    ticked, which may be none."""

    backdrop = "scene"

    def __init__(
        self,
        stage: Stage,
        puzzle: Puzzle,
        why: str,
        chosen: Callable[[Puzzle], object],
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(stage)
        self._puzzle, self._why, self._chosen, self._cancelled = puzzle, why, chosen, cancelled
        self._refusal = ""

    def compose(self, page: Page) -> None:
        card, palette = page.card(page.room.middle(688, 640), 26), page.palette
        page.text(card.cut_top(40, 4), say("Which extra rules?"), text.TITLE)
        ink = palette.bad if self._refusal else palette.ink
        page.text(card.cut_top(48), self._refusal or self._why, colour=ink)
        done, cancel = card.cut_bottom(ROW + 4, 16).columns(2, 10)
        for box, variant in zip(card.rows(len(Variant)), Variant, strict=True):
            words = rule_words(variant)
            page.tile(box, partial(self._toggle, variant), f"variant-{variant}", label=words.title)
            inner = box.inset(8)
            page.image(inner.cut_left(64, 14), partial(rule_signs.picture, variant, palette))
            tick = inner.cut_right(44).middle(34, 34)
            page.image(tick, partial(icons.drawn, Icon.BOX, palette.faint))
            if variant in self._puzzle.variants:
                page.image(
                    tick.inset(5), partial(icons.drawn, Icon.TICK, palette.accent), say("Ticked")
                )
            page.text(inner.cut_top(24, 2), words.title, text.LABEL, palette.accent)
            page.text(inner, words.rule, text.SMALL)
        label = say("Use these rules") if self._puzzle.variants else say("Plain Aqre")
        page.button(done, "ok", label, self._finish, primary=True)
        page.button(cancel, "cancel", say("Cancel"), self._cancel, shortcut=Action.BACK)

    def _toggle(self, variant: Variant) -> None:
        try:
            self._puzzle = self._puzzle.with_variants({*self._puzzle.variants} ^ {variant})
            self._refusal = ""
        except PuzzleError as error:
            self._refusal = as_sentence(str(error))

    def _finish(self) -> None:
        self.close()
        self._chosen(self._puzzle)

    def _cancel(self) -> None:
        self.close()
        if self._cancelled:
            self._cancelled()
