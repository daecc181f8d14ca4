"""Several of My puzzles can be selected, and then renamed, packed, shared or removed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from aqre.content import names
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK
from aqre.formats import Document, plain
from aqre.formats import pack as pack_file
from aqre.language import in_turn, say, say_n
from aqre.saves.library_index import Card
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.scenes.share import Share
from aqre.ui.page import Button, Icon, LayoutBox, Page
from aqre.ui.stage import Stage

Tile: TypeAlias = tuple[Card, ...]
"""A tile stands for one puzzle, or for all those of a pack."""


class Selection:
    """A selection holds the chosen tiles, and the removals that can still be undone.

    `pack` is the file whose puzzles are on show, if they are those of one pack.
    """

    def __init__(self, stage: Stage, pack: str | None, changed: Callable[[], None]) -> None:
        self._stage, self._library, self._pack, self._changed = stage, stage.library, pack, changed
        self.tiles: dict[Tile, int] = {}
        """This numbers the tiles in the order in which they were chosen."""
        self.stacked = False
        """This says whether a tile in a pack stands for the pack."""
        self._removals: list[tuple[Sequence[Card], Callable[[], None]]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._removals)

    def toggle(self, tile: Tile) -> None:
        others = [other for other in self.tiles if other != tile]
        self.choose(others if tile in self.tiles else [*others, tile])

    def choose(self, tiles: Sequence[Tile]) -> None:
        self.tiles = {tile: number for number, tile in enumerate(tiles, 1)}

    def compose(self, page: Page, row: LayoutBox, every: Sequence[Tile]) -> None:
        some, one = bool(self.tiles), len(self.tiles) == 1
        whole = len(self.tiles) == len(every)
        choose = partial(self.choose, () if whole else every)
        buttons = [
            Button("all", say("None") if whole else say("All"), choose, Icon.TICK),
            Button("rename", say("Rename"), self._ask_name, Icon.PENCIL, enabled=one),
        ]
        if self._pack:
            buttons += [
                Button("points", say("Points"), self._ask_points, Icon.TARGET, enabled=some),
                Button("earlier", say("Earlier"), partial(self._move, -1), Icon.BACK, enabled=one),
                Button("later", say("Later"), partial(self._move, 1), Icon.FORWARD, enabled=one),
            ]
        else:
            buttons.append(
                Button("pack", say("Make a pack"), self._ask_pack, Icon.PLUS, enabled=some)
            )
        buttons += [
            Button("share", say("Share"), lambda: self.share(self._cards), Icon.LINK, enabled=some),
            Button("remove", say("Remove"), self._remove, Icon.CROSS, enabled=some),
        ]
        page.row(row, buttons)

    def share(self, cards: Sequence[Card], *, as_setter: bool = False) -> None:
        """Open the Share sheet for these puzzles."""
        stage, titles = self._stage, {card.pack for card in cards}
        title = (titles.pop() or "") if len(titles) == 1 else ""
        documents = self._documents(cards)
        limited = {
            d.puzzle.fingerprint for d in documents if d.pack and d.pack.options.hints is not None
        }
        earned = all(fingerprint in stage.progress.results for fingerprint in limited)
        stage.open(Share, title, documents, may_answer=as_setter or earned)

    def undo(self) -> None:
        if self._try(self._removals[-1][1]):
            self._removals.pop()

    def hand_over(self, other: "Selection") -> None:
        """Hand on what can be undone, which goes with the player into a pack and out of it."""
        other._removals += self._removals
        self._removals = []

    def settle(self) -> None:
        """Make every removal final, and forget the attempts that only those puzzles had."""
        gone = {card.fingerprint for cards, _ in self._removals for card in cards}
        self._removals.clear()
        if not self._library.index.busy:
            for fingerprint in gone & self._stage.unfinished.begun():
                if not self._library.holding(fingerprint):
                    self._stage.unfinished.forget(fingerprint)

    @property
    def _cards(self) -> list[Card]:
        return [card for tile in self.tiles for card in tile]

    def _documents(self, cards: Sequence[Card]) -> list[Document]:
        """Return the puzzles without their marks, which may give the answer away."""
        found = (self._library.document(card) for card in cards)
        return [replace(document, marks=BLANK) for document in found if document]

    def _ask_name(self) -> None:
        card = self._cards[0]
        contents = self._library.contents(card.file) if self.stacked else None

        def entered(title: str) -> None:
            if contents:
                self._repack(card.file, contents._replace(title=plain(title)))
            else:
                self.settle()
                self._try(partial(self._library.rename, card, plain(title)))

        title = contents.title if contents else card.title
        self._stage.open(Prompt, say("A new name"), title, entered)

    def _ask_points(self) -> None:
        cards = self._cards
        file, places = cards[0].file, {card.place for card in cards}

        def entered(digits: str) -> None:
            if (points := int(digits or 0)) > pack_file.MOST_POINTS:
                self._stage.say(
                    say("A puzzle is worth {n} points at most.", n=pack_file.MOST_POINTS)
                )
            elif contents := self._library.contents(file):
                slots = (
                    slot._replace(points=points) if place in places else slot
                    for place, slot in enumerate(contents.slots)
                )
                self._repack(file, contents._replace(slots=tuple(slots)))

        title = say_n("Points for this puzzle", "Points for each of these {n}", len(cards))
        self._stage.open(Prompt, title, "", entered, DIGITS)

    def _ask_pack(self) -> None:
        def entered(title: str) -> None:
            documents = self._documents(self._cards)
            contents = pack_file.holding(plain(title) or names.OWN_PACK, documents)
            data = pack_file.write(contents).encode()
            if documents and self._try(partial(self._library.adopt_pack, contents.title, data)):
                self._stage.say(
                    say_n(
                        "“{pack}” holds {n} puzzle.",
                        "“{pack}” holds {n} puzzles.",
                        len(documents),
                        pack=names.shown(contents.title),
                    )
                )

        self._stage.open(Prompt, say("The pack’s name"), "", entered)

    def _move(self, by: int) -> None:
        (card,) = self._cards
        contents = self._library.contents(card.file)
        if contents and 0 <= (place := card.place + by) < len(contents.slots):
            slots = list(contents.slots)
            one, other = slots[card.place], slots[place]
            slots[place] = one._replace(chapter=other.chapter)
            slots[card.place] = other._replace(chapter=one.chapter)
            self._repack(card.file, contents._replace(slots=tuple(slots)))
            cards = self._library.index.cards_of(card.file)
            self.choose([(moved,) for moved in cards if moved.place == place])

    def _repack(self, file: str, contents: pack_file.Contents) -> None:
        self.settle()  # An undo would write over the change.
        self._try(partial(self._library.repack, file, contents))

    def _remove(self) -> None:
        cards = self._cards
        if self._try(lambda: self._removals.append((cards, self._library.remove(cards)))):
            until = say("You can undo that until you rename, reorder or leave My puzzles.")
            removed = say_n("Removed {n} puzzle.", "Removed {n} puzzles.", len(cards))
            self._stage.say(in_turn(removed, until))

    def _try(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except PuzzleError as error:
            self._stage.say(say("That cannot be changed: {cause}.", cause=error))
            return False
        finally:
            self.choose(())
            self._changed()
        return True
