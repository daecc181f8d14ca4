"""A draft is resized, turned and named on this sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from aqre import formats
from aqre.engine.grid import PuzzleError
from aqre.engine.rules import Variant
from aqre.language import later, say
from aqre.scenes.dialogs import Dialog, Prompt
from aqre.session.draft import Draft, Side
from aqre.session.history import History
from aqre.ui.board.view import put_small
from aqre.ui.page import ROW, LayoutBox, Page, layout
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Stage

_LABELS = {
    "top": later("Rows at the top"),
    "bottom": later("Rows at the bottom"),
    "left": later("Columns at the left"),
    "right": later("Columns at the right"),
    "rotate": later("Rotate"),
    "mirror": later("Mirror"),
    "flip": later("Flip"),
    "title": later("Title"),
    "author": later("Author"),
}


class BoardSheet(Dialog):
    """This sheet shows the draft small, and hands each change to `edit`."""

    def __init__(
        self, stage: Stage, history: History[Draft], edit: Callable[[Draft], object]
    ) -> None:
        super().__init__(stage)
        self._history, self._edit = history, edit

    def compose(self, page: Page) -> None:
        with self.closable_card(page, 660, 560 if page.narrow else 372, say("Board"), 14) as card:
            self._put_contents(page, card)

    def _put_contents(self, page: Page, card: LayoutBox) -> None:
        draft = self._history.now
        drawing = BoardPrint.of_draft(draft)
        preview = card.cut_bottom(180) if page.narrow else card.cut_right(260, 24)
        put_small(page, preview, Picture(drawing, draft.marks, dotted=False))
        for side in get_args(Side):
            is_rows = side in ("top", "bottom")
            name = say(_LABELS[side])
            lines = str(draft.grid.height if is_rows else draft.grid.width)
            page.stepper(card.cut_top(ROW, 8), side, name, lines, partial(self._resize, side), 40)
        turns = {"rotate": draft.rotated, "mirror": draft.mirrored, "flip": draft.flipped}
        for box, (id, turned) in zip(
            card.cut_top(ROW, 8).columns(3, 6), turns.items(), strict=True
        ):
            page.button(box, id, say(_LABELS[id]), partial(self._turn, id, turned))
        for box, name in zip(card.cut_top(ROW).columns(2, 6), ("title", "author"), strict=True):
            page.button(box, name, f"{say(_LABELS[name])}…", partial(self._ask_name, name))

    def _turn(self, id: str, turned: Callable[[], Draft]) -> None:
        self._edit(draft := turned())
        if Variant.BALANCE in draft.variants and id == "rotate":
            self.stage.say(say("Balance now counts along what were the columns."))

    def _resize(self, side: Side, by: int) -> None:
        try:
            self._edit(self._history.now.resized(side, by))
        except PuzzleError as error:
            self.stage.say(layout.as_sentence(str(error)))

    def _ask_name(self, name: str) -> None:
        def entered(value: str) -> None:
            self._edit(replace(draft, **{name: formats.plain(value)}))  # type: ignore[arg-type]

        draft = self._history.now
        self.stage.open(Prompt, say(_LABELS[name]), getattr(draft, name), entered)
