"""The shelf of a pack that ships with the game."""

from functools import partial

from aqre.content.packs import Pack
from aqre.language import say
from aqre.scenes.play.scene import Play
from aqre.scenes.shelves import tiles
from aqre.scenes.shelves.pages import Pages
from aqre.ui.page import text
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage


class Shelf(Pages):
    def __init__(self, stage: Stage, pack: Pack) -> None:
        super().__init__(stage)
        self._pack = pack
        self._begun: set[str] = set()
        self.go_to(0)

    @property
    def title(self) -> str:
        return self._pack.title

    @property
    def count(self) -> int:
        return len(self._pack)

    def show(self) -> None:
        self._begun = self.stage.unfinished.begun()
        if self._pack.options.in_order:
            place = self.stage.progress.next_in(self._pack)
            self.go_to(self.count - 1 if place is None else place)

    def id_at(self, place: int) -> str:
        return self._pack.entry(place).name

    def put_tile(self, page: Page, box: Box, place: int) -> None:
        stage, entry = self.stage, self._pack.entry(place)
        page.tile(
            box, partial(self._play, place), entry.name, enabled=stage.progress.unlocked(entry)
        )
        tiles.put_entry(page, box, stage, entry, begun=entry.puzzle.fingerprint in self._begun)

    def tools(self, page: Page, head: Box, body: Box) -> None:
        done = len(self.stage.progress.finished_in(self._pack))
        count = say("{solved} of {puzzles} solved", solved=done, puzzles=self.count)
        if self._pack.options.orchids:
            count = say("{open} of {count} orchids in flower", open=done, count=self.count)
        page.text(head, count, text.ASIDE, page.palette.soft, align="right", middle=True)

    def _play(self, place: int) -> None:
        self.stage.push(Play(self.stage, self._pack.entry(place)))
