"""Each pack that ships with the game has a shelf."""

from aqre.content.packs import Pack
from aqre.language import say
from aqre.scenes.play.scene import Play
from aqre.scenes.shelves import tiles
from aqre.scenes.shelves.filters import Filters
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.page import ROW, Page, text
from aqre.ui.stage import Stage


class Shelf(TileSheet[int]):
    """This shelf shows one shipped pack, with filters unless it is played in order.

    Each of its tiles is a place in the pack.
    """

    def __init__(self, stage: Stage, pack: Pack) -> None:
        super().__init__(stage)
        self._pack, self.tiles = pack, range(len(pack))
        self._filters = Filters(("size", "difficulty", "grade"), self._narrow)
        self.go_to(0)

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        if self._pack.options.in_order:
            place = self.stage.progress.next_in(self._pack)
            self.go_to(len(self.tiles) - 1 if place is None else place)

    def id_at(self, place: int) -> str:
        return self._pack.entry(self.tiles[place]).name

    def compose(self, page: Page) -> None:
        stage, pack, count = self.stage, self._pack, len(self.tiles)
        body, head = self.sheet(page, pack.title)
        done = len(stage.progress.finished_in(pack).intersection(self.tiles))
        tally = say("{solved} of {puzzles} solved", solved=done, puzzles=count)
        if pack.options.orchids:
            tally = say("{open} of {count} orchids in flower", open=done, count=count)
        page.text(head, tally, text.ASIDE, "soft", align="right", middle=True)
        if not pack.options.in_order:
            self._filters.put(page, body.cut_top(ROW).columns(3, 6))
        if not count:
            page.text(body, say("Nothing matches."), align="centre", middle=True)
        for box, id, place in self.places(page, body):
            entry = pack.entry(place)
            page.tile(box, stage.opener(Play, entry), id, enabled=stage.progress.unlocked(entry))
            tiles.put_entry(page, box, stage, entry, self._begun)

    def _narrow(self) -> None:
        focus, admits = self.focus, self._filters.admits
        self.tiles = [
            entry.place
            for entry in self._pack.entries()
            if admits(
                entry.puzzle.width * entry.puzzle.height,
                difficulty=entry.difficulty,
                grade=entry.grade,
            )
        ]
        self.go_to(0)
        self.focus = focus
