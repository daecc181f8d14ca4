"""Each pack that ships with the game has a shelf."""

from aqre.content.packs import Pack
from aqre.language import say
from aqre.scenes.play.scene import Play
from aqre.scenes.shelves import tiles
from aqre.scenes.shelves.filters import Filters
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.page import ROW, LayoutBox, Page, text
from aqre.ui.stage import Stage


class Shelf(TileSheet):
    """This shelf shows one shipped pack, with filters unless it is played in order."""

    def __init__(self, stage: Stage, pack: Pack) -> None:
        super().__init__(stage)
        self._pack = pack
        self._begun: set[str] = set()
        self._filters = Filters(("size", "difficulty", "grade"), self._narrow)
        self._places = list(range(len(pack)))
        """These are the places in the pack of the puzzles on the shelf."""
        self.go_to(0)

    @property
    def title(self) -> str:
        return self._pack.title

    @property
    def count(self) -> int:
        return len(self._places)

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        if self._pack.options.in_order:
            place = self.stage.progress.next_in(self._pack)
            self.go_to(self.count - 1 if place is None else place)

    def id_at(self, place: int) -> str:
        return self._pack.entry(self._places[place]).name

    def put_tile(self, page: Page, box: LayoutBox, place: int) -> None:
        stage, entry = self.stage, self._pack.entry(self._places[place])
        page.tile(
            box, stage.opener(Play, entry), entry.name, enabled=stage.progress.unlocked(entry)
        )
        tiles.put_entry(page, box, stage, entry, begun=entry.puzzle.fingerprint in self._begun)

    def tools(self, page: Page, head: LayoutBox, body: LayoutBox) -> None:
        done = len(self.stage.progress.finished_in(self._pack).intersection(self._places))
        count = say("{solved} of {puzzles} solved", solved=done, puzzles=self.count)
        if self._pack.options.orchids:
            count = say("{open} of {count} orchids in flower", open=done, count=self.count)
        page.text(head, count, text.ASIDE, "soft", align="right", middle=True)
        if not self._pack.options.in_order:
            self._filters.put(page, body.cut_top(ROW).columns(3, 6))
        if not self._places:
            page.text(body, say("Nothing matches."), align="centre", middle=True)

    def _narrow(self) -> None:
        focus, admits = self.focus, self._filters.admits
        self._places = [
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
