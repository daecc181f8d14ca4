"""My puzzles holds all that the player has made or brought, singly or in packs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice

from aqre.content import names
from aqre.content.packs import Entry
from aqre.engine.budget import Pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.language import later, say
from aqre.saves.library import GLANCE, name_of
from aqre.saves.library_index import Card
from aqre.scenes.play.scene import Play
from aqre.scenes.shelves import tiles
from aqre.scenes.shelves.filters import Facts, ShelfSearch
from aqre.scenes.shelves.pack_card import PackCard
from aqre.scenes.shelves.selection import Selection, Tile
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.input import Action, Press
from aqre.ui.page import ROW, Icon, LayoutBox, Page
from aqre.ui.stage import Stage
from aqre.ui.work import Errand

_BATCH = 8
_EMPTY = later(
    "Nothing here yet.\n\nPuzzles that you generate, paste, drop on the window "
    "or save in the editor are kept on this shelf."
)
_SLICE, _REFRESH = 0.003, 0.4
"""The shelf reads for the first time in each step, and shows more after the second, in seconds."""


def _rated(puzzles: Sequence[Puzzle], *, pulse: Pulse) -> Iterator[tuple[str, str]]:
    for puzzle in puzzles:
        rating = rate(puzzle, pulse=pulse)
        yield puzzle.fingerprint, rating.difficulty.value if rating else ""


class _Rater:
    """The rater works out the difficulties of My puzzles, while nobody waits for them."""

    def __init__(self, stage: Stage) -> None:
        self._library, self._errand = stage.library, Errand[tuple[str, str]](stage.spare)
        self._tried: set[str] = set()

    def go_on(self, cards: Iterable[Card]) -> None:
        """Begin on the first few of these that have no difficulty yet, unless work is under way."""
        if self._errand.busy:
            return
        index, tried = self._library.index, self._tried
        unrated = (
            c
            for c in cards
            if c.fingerprint not in index.difficulties and c.fingerprint not in tried
        )
        batch = list(islice(unrated, _BATCH))
        tried.update(card.fingerprint for card in batch)
        documents = (self._library.document(card) for card in batch)
        if puzzles := [document.puzzle for document in documents if document]:
            self._errand.start(partial(_rated, puzzles), found=lambda pair: index.rate(*pair))

    def stop(self) -> None:
        self._errand.cancel()
        self._tried.clear()


class MyPuzzles(TileSheet[Tile]):
    """This shelf shows My puzzles, or those of the one pack whose file is `pack`.

    `opened` takes the chosen puzzle somewhere other than play.
    """

    def __init__(
        self, stage: Stage, opened: Callable[[Entry], None] | None = None, pack: str | None = None
    ) -> None:
        super().__init__(stage)
        self._opened, self._pack, self._library = opened, pack, stage.library
        self.finder = ShelfSearch(stage, self._find)
        self.selection = Selection(stage, pack, self._gather)
        self._rater = _Rater(stage)
        self._cards: list[Card] = []
        self._finding = self._selecting = False
        self._seen, self._looked = (-1, False, 0), stage.now
        self._newest: Tile | None = None
        self._pack_title = ""

    def show(self) -> None:
        stage = self.stage
        self._library.index.look(GLANCE)
        begun = stage.unfinished.begun()
        self._facts = Facts(self._library.index.difficulties, stage.progress.results, begun)
        self._gather()

    def hide(self) -> None:
        self._rater.stop()

    def close(self) -> None:
        if isinstance(shelf := self.stage.scenes[-2], MyPuzzles):
            self.selection.hand_over(shelf.selection)
        self.selection.settle()
        super().close()

    def update(self, dt: float) -> None:
        index = self._library.index
        was_busy = index.busy
        index.work(_SLICE)
        if self.stage.now > self._looked + _REFRESH or (was_busy and not index.busy):
            self._looked = self.stage.now
            if self._seen != self._version:
                self._gather()
            if not index.busy:
                shown = (card for place in self.on_show for card in self.tiles[place][:1])
                self._rater.go_on(chain(shown, self._cards))

    def press(self, press: Press) -> bool:
        if press.action is not Action.BACK or not (self._selecting or self._finding):
            return False
        if self._selecting:
            self._switch_selecting()
        else:
            self._switch_finding()
        return True

    def id_at(self, place: int) -> str:
        card = self.tiles[place][0]
        return name_of(card.file, str(card.place + 1) if card.place else "")

    def compose(self, page: Page) -> None:
        title = say("My puzzles")
        if self._pack:
            title = names.shown(self._pack_title) or say("Untitled pack")
        body, head = self.sheet(page, title)
        self._put_tools(page, head, body)
        for box, id, tile in self.places(page, body):
            if entry := self._library.open(tile[0]):
                self._put_tile(page, box, id, tile, entry)

    def _put_tile(self, page: Page, box: LayoutBox, id: str, tile: Tile, entry: Entry) -> None:
        card = tile[0]
        able = self._selecting or self._is_stack(tile) or self.stage.progress.unlocked(entry)
        choose = partial(self._choose, tile, entry)
        label = names.shown(card.pack or "") if self._is_stack(tile) else ""
        page.tile(box, choose, id, enabled=able, label=label)
        if self._is_stack(tile):
            solved = sum(card.fingerprint in self._facts.solved for card in tile)
            tiles.put_stack(page, box, entry, label or say("Untitled pack"), solved, len(tile))
        else:
            is_unproved = self._facts.difficulties.get(card.fingerprint) == ""
            entry = entry._replace(difficulty=say("not unique")) if is_unproved else entry
            tiles.put_entry(page, box, self.stage, entry, self._facts.begun)
        if tile in self.selection.tiles:
            tiles.put_chosen(page, box, self.selection.tiles[tile])

    def _put_tools(self, page: Page, head: LayoutBox, body: LayoutBox) -> None:
        def offer(
            id: str, label: str, icon: Icon, does: Callable[[], object], on: bool = False
        ) -> None:
            page.button(head.cut_right(100, 4), id, label, does, icon, chosen=on, quiet=not on)

        if self._cards and not self._opened:
            offer("select", say("Select"), Icon.TICK, self._switch_selecting, self._selecting)
        if self._cards and self._pack and not self._opened:
            if not self._selecting:
                offer(
                    "share-pack",
                    say("Share"),
                    Icon.LINK,
                    partial(self.selection.share, self._cards),
                )
                offer("edit-pack", say("Edit"), Icon.PENCIL, partial(self._edit, self._pack))
        elif self._cards:
            offer("find", say("Find"), Icon.SEARCH, self._switch_finding, self._finding)
        if self.selection.can_undo:
            offer("undo", say("Undo"), Icon.UNDO, self.selection.undo)
            page.shortcut(Action.UNDO, self.selection.undo)
        if self._finding:
            self.finder.compose(page, body.cut_top(ROW))
        if self._selecting:
            self.selection.compose(page, body.cut_top(ROW), self.tiles)
        if not self.tiles:
            words = say("Nothing matches.") if self._cards else say(_EMPTY)
            if self._library.index.busy:
                words = say("Reading…")
            page.text(body.middle(520, 200), words, colour="soft", align="centre")

    @property
    def _version(self) -> tuple[int, bool, int]:
        index = self._library.index
        return index.version, index.busy, len(index.difficulties) if self.finder.active else 0

    def _is_stack(self, tile: Tile) -> bool:
        return self.selection.stacked and tile[0].pack is not None

    def _gather(self) -> None:
        """Bring the tiles up to date. The shelf opens at the newest."""
        self._seen, cards = self._version, self._library.cards()
        if self._pack:
            cards = [card for card in cards if card.file == self._pack]
            self._pack_title = (cards[0].pack or "") if cards else self._pack_title
        self._cards, self.selection.stacked = cards, not (self._pack or self.finder.active)
        if self.selection.stacked:
            runs = groupby(cards, key=lambda card: card if card.pack is None else card.file)
            self.tiles = [tuple(run) for _, run in runs]
            if self.tiles and self._newest != (newest := self.tiles[-1]):
                if not self._newest or newest[0].added > self._newest[0].added:
                    self.go_to(len(self.tiles) - 1)
                self._newest = newest
        else:
            self.tiles = [(card,) for card in self.finder.sift(cards, self._facts)]
            if self.focus is None:
                self.go_to(0)
        self.stage.changed()

    def _edit(self, file: str) -> None:
        stage, library = self.stage, self._library

        def publish() -> None:
            self.selection.share(library.index.cards_of(file), as_setter=True)

        pick = partial(stage.open, MyPuzzles)

        if contents := library.contents(file):
            stage.open(PackCard, file, contents, pick, publish, self.selection.settle)

    def _find(self) -> None:
        focus = self.focus
        self.selection.choose(())
        self._gather()
        self.go_to(0)
        self.focus = focus

    def _switch_finding(self) -> None:
        self._finding = not self._finding
        self.finder.clear()
        self._find()

    def _switch_selecting(self) -> None:
        self._selecting = not self._selecting
        self.selection.choose(())

    def _choose(self, tile: Tile, entry: Entry) -> None:
        stage = self.stage
        if self._selecting:
            self.selection.toggle(tile)
        elif self._is_stack(tile):
            stage.push(pack := MyPuzzles(stage, self._opened, tile[0].file))
            self.selection.hand_over(pack.selection)
        elif self._opened:
            while isinstance(stage.top, MyPuzzles):
                stage.top.close()
            self._opened(entry)
        else:
            stage.push(play := Play(stage, entry))
            if entry.pack and not entry.place and not play.attempt.moves:
                play.show_about()
