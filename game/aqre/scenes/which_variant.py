"""A person says on this card which extra rules a puzzle has."""

from collections.abc import Callable
from functools import partial

from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.language import say
from aqre.rule_words import rule_words
from aqre.scenes.dialogs import Dialog
from aqre.ui.page import ROW, Icon, Page, rule_signs, text
from aqre.ui.page.controls import icon_image
from aqre.ui.page.layout import as_sentence
from aqre.ui.stage import Stage


class WhichVariant(Dialog):
    """This card has a box to tick for each extra rule.

    `why` says what prompts the question. `chosen` gets the puzzle under the rules that were ticked,
    which may be none.
    """

    def __init__(
        self,
        stage: Stage,
        puzzle: Puzzle,
        why: str,
        chosen: Callable[[Puzzle], object],
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(stage)
        self._puzzle, self._why, self._chosen, self._cancelled = puzzle, why, chosen, cancelled
        self._refusal = ""

    def compose(self, page: Page) -> None:
        card, palette = self.titled_card(page, 688, 640, say("Which extra rules?"), 4), page.palette
        page.text(
            card.cut_top(48), self._refusal or self._why, colour="bad" if self._refusal else "ink"
        )
        done, cancel = card.cut_bottom(ROW + 4, 16).columns(2, 10)
        for box, variant in zip(card.rows(len(Variant)), Variant, strict=True):
            words = rule_words(variant)
            page.tile(box, partial(self._toggle, variant), f"variant-{variant}", label=words.title)
            inner = box.inset(8)
            page.image(inner.cut_left(64, 14), partial(rule_signs.picture, variant, palette))
            tick = inner.cut_right(44).middle(34, 34)
            page.image(tick, partial(icon_image, Icon.BOX, palette.faint))
            if variant in self._puzzle.variants:
                page.image(
                    tick.inset(5), partial(icon_image, Icon.TICK, palette.accent), say("Ticked")
                )
            page.text(inner.cut_top(24, 2), words.title, text.LABEL, "accent")
            page.text(inner, words.rule, text.SMALL)
        label = say("Use these rules") if self._puzzle.variants else say("Plain Aqre")
        finish = partial(self.close_then, self._chosen, self._puzzle)
        page.button(done, "ok", label, finish, primary=True)
        self.put_cancel(page, cancel, press=partial(self.close_then, self._cancelled))

    def _toggle(self, variant: Variant) -> None:
        try:
            self._puzzle = self._puzzle.with_variants({*self._puzzle.variants} ^ {variant})
            self._refusal = ""
        except PuzzleError as error:
            self._refusal = as_sentence(str(error))
