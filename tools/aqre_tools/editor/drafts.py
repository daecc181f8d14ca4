"""The drafts that have been put aside have a shelf."""

from collections.abc import Callable
from functools import partial

from aqre.language import say
from aqre.saves.drafts import StoredDraft
from aqre.scenes.shelves import tiles
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.board.view import put_small
from aqre.ui.page import LayoutBox, Page, layout, text
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Stage


class Drafts(TileSheet):
    """This shelf hands the chosen draft and the name of its file to `take`."""

    def __init__(
        self, stage: Stage, aside: dict[str, StoredDraft], take: Callable[[StoredDraft, str], None]
    ) -> None:
        super().__init__(stage)
        self._aside, self._take = list(aside.items()), take
        self.go_to(0)

    @property
    def title(self) -> str:
        return say("Drafts")

    @property
    def count(self) -> int:
        return len(self._aside)

    def id_at(self, place: int) -> str:
        return f"draft-{place + 1}"

    def tools(self, page: Page, head: LayoutBox, body: LayoutBox) -> None:
        if self._aside:
            words = say("The draft on the table takes its place.")
            page.text(head, words, text.ASIDE, "soft", align="right", middle=True)
        else:
            words = say(
                "No other drafts. Choose New in the editor, and keep the one that you leave."
            )
            page.text(body.middle(520, 200), words, colour="soft", align="centre")

    def put_tile(self, page: Page, box: LayoutBox, place: int) -> None:
        draft, inner = self._aside[place][1].draft, box.inset(7)
        page.tile(box, partial(self._choose, place), self.id_at(place))
        tiles.put_captions(page, inner, draft.title or say("Untitled"), layout.size_of(draft.grid))
        tiles.put_variants(page, inner, draft.variants)
        drawing = BoardPrint(draft.grid, draft.borders, draft.shown_clues)
        put_small(page, inner, Picture(drawing, draft.marks, dotted=False))

    def _choose(self, place: int) -> None:
        self.close()
        name, stored = self._aside[place]
        self._take(stored, name)
