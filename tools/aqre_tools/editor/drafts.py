"""The drafts that have been put aside have a shelf."""

from collections.abc import Callable
from functools import partial

from aqre.language import say
from aqre.saves.drafts import StoredDraft
from aqre.scenes.shelves import tiles
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.board.view import put_small
from aqre.ui.page import Page, layout, text
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Stage


class Drafts(TileSheet[tuple[str, StoredDraft]]):
    """This shelf hands the chosen draft and the name of its file to `take`."""

    def __init__(
        self, stage: Stage, aside: dict[str, StoredDraft], take: Callable[[StoredDraft, str], None]
    ) -> None:
        super().__init__(stage)
        self.tiles, self._take = list(aside.items()), take
        self.go_to(0)

    def id_at(self, place: int) -> str:
        return f"draft-{place + 1}"

    def compose(self, page: Page) -> None:
        body, head = self.sheet(page, say("Drafts"))
        if self.tiles:
            words = say("The draft on the table takes its place.")
            page.text(head, words, text.ASIDE, "soft", align="right", middle=True)
        else:
            words = say(
                "No other drafts. Choose New in the editor, and keep the one that you leave."
            )
            page.text(body.middle(520, 200), words, colour="soft", align="centre")
        for box, id, (name, stored) in self.places(page, body):
            draft, inner = stored.draft, box.inset(7)
            page.tile(box, partial(self.close_then, self._take, stored, name), id)
            title = draft.title or say("Untitled")
            tiles.put_captions(page, inner, title, layout.size_of(draft.grid))
            tiles.put_variants(page, inner, draft.variants)
            put_small(page, inner, Picture(BoardPrint.of_draft(draft), draft.marks, dotted=False))
