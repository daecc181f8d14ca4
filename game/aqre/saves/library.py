"""The library is My puzzles: the levels and packs that the player has saved, brought or made.

A puzzle is known by its file and its fingerprint. Its place in the file is only where to look.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from aqre import formats
from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.grid import refusal
from aqre.engine.marks import BLANK
from aqre.formats import Document, Outcome, level
from aqre.formats import pack as pack_file
from aqre.formats.pack import Contents
from aqre.formats.text import decode
from aqre.saves.library_index import FOLDER, Card, Index
from aqre.saves.store import Store

SHELF = "mine/"
GLANCE = 0.025
"""One action may spend so many seconds on bringing the index up to date."""


def name_of(file: str, part: str = "") -> str:
    """Name spiral.toml `mine/spiral`. A fingerprint after that names one puzzle of several."""
    stem = os.fsencode(file.removesuffix(".toml")).decode("utf-8", "backslashreplace")
    return f"{SHELF}{stem}/{part}" if part else SHELF + stem


def pack_in(outcomes: Sequence[Outcome]) -> Contents | None:
    """Return the pack that some outcomes came in, if any."""
    return next((one.pack for one in outcomes if isinstance(one, Document)), None)


def rewritten(data: bytes, changes: Mapping[int, Document | None]) -> bytes:
    """Change or drop the puzzles at some places of a file. The text of the others stays as it is.

    Raises `PuzzleError` if that would lose one that cannot be read.
    """
    outcomes = formats.read_lazily(data)
    if contents := pack_in(outcomes):
        slots = list(contents.slots)
        for place, new in sorted(changes.items(), reverse=True):
            slots[place : place + 1] = [pack_file.slot_for(new, contents)] if new else []
        return pack_file.write(contents._replace(slots=tuple(slots))).encode() if slots else b""
    parts = level.parts(text := decode(data))
    if len(parts) != len(outcomes) or not re.search(level.KEY, text):
        parts = [level.write(old) for old in outcomes if isinstance(old, Document)]
    if len(parts) != len(outcomes):
        raise refusal("its file also holds a puzzle that cannot be read")
    for place, new in changes.items():
        parts[place] = level.write(new) + level.comments(parts[place]) if new else ""
    return "".join(parts).encode()


class Library:
    """The library finds, adds and changes puzzles. No file is ever named after a title."""

    def __init__(self, store: Store) -> None:
        self._store, self.index = store, Index(store)
        self._pack = lru_cache(32)(self._open_pack)

    def cards(self) -> list[Card]:
        """Return all the cards that are known so far, in the order in which they were added."""
        return sorted(self.index.cards, key=lambda card: (card.added, card.file, card.place))

    def pack_cards(self) -> list[Card]:
        self._look_for(r".+\.pack")
        return [card for card in self.cards() if card.pack is not None]

    def document(self, card: Card) -> Document | None:
        """Read a card's puzzle, unless its file no longer has it at that place."""
        outcomes = self.index.content(card.file).value
        found = outcomes[card.place] if card.place < len(outcomes) else None
        if isinstance(found, Document) and found.puzzle.fingerprint == card.fingerprint:
            return found
        return None

    def contents(self, file: str) -> Contents | None:
        return pack_in(self.index.content(file).value)

    def open(self, card: Card) -> Entry | None:
        """Return a card's puzzle as an entry to play, unless the card is out of date."""
        cards = self.index.cards_of(card.file)
        if not (card in cards and (document := self.document(card))):
            return None
        pack = self.pack(card.file) if document.pack else None
        name = name_of(card.file, card.fingerprint if pack or len(cards) > 1 else "")
        difficulty = self.index.difficulties.get(card.fingerprint) or None
        notes, place = tuple(document.notes.items()), cards.index(card)
        return Entry(name, document.puzzle, document.grade, difficulty, pack, place, notes)

    def pack(self, file: str) -> Pack:
        return self._pack(file, self._store.dated(FOLDER + file))

    def card(self, name: str, place: int = 0, title: str | None = None) -> Card | None:
        """Find an entry's card. Its title and then its place tell it from one of the same board."""
        stem, _, part = name.removeprefix(SHELF).partition("/")
        file = stem if self._store.dated(FOLDER + stem) else f"{stem}.toml"
        if "\\x" in stem:  # The file's name is not UTF-8.
            file = next((c.file for c in self.index.cards if name_of(c.file) == SHELF + stem), file)
        cards = self.index.cards_of(file) if stem and name.startswith(SHELF) else []
        if catalog.is_place(part := part or "1"):
            return next((card for card in cards if card.place == int(part) - 1), None)
        alike = (card for card in cards if card.fingerprint == part)
        return max(alike, key=lambda c: (c.title == title, c.place == place), default=None)

    def find(self, name: str, fingerprint: str = "") -> Entry | None:
        """Find a puzzle by name, here or among the shipped levels.

        With a fingerprint it must be that puzzle, and any other entry that has it will do.
        """
        entry = self.open(card) if (card := self.card(name)) else catalog.find(name)
        if not fingerprint or (entry and entry.puzzle.fingerprint == fingerprint):
            return entry
        return next(iter(self.holding(fingerprint)), None)

    def holding(self, fingerprint: str) -> list[Entry]:
        """Return every entry that is this puzzle, a shipped one first."""
        self._look_for(rf"{fingerprint}-\w+\.toml")
        own = (self.open(card) for card in self.index.cards if card.fingerprint == fingerprint)
        return list(filter(None, (catalog.holding(fingerprint), *own)))

    def adopt(self, document: Document) -> Entry:
        """Add a puzzle from outside, unless it is here already with all of its words."""
        for entry in self.holding(document.puzzle.fingerprint):
            has_words = all(note in entry.notes for note in document.notes.items())
            if entry.puzzle == document.puzzle and has_words:
                return entry
        return self.save(replace(document, marks=BLANK))

    def namesake(self, title: str, data: bytes) -> str | None:
        """Return the newest file with a pack of this title, unless one is this very pack."""
        files = self._packs_called(title)
        return files[-1] if files and not self._with_data(files, data) else None

    def adopt_pack(self, title: str, data: bytes, over: str | None = None) -> Pack:
        """Add a pack file unless it is here already, or put it in the place of another."""
        if not (file := self._with_data(self._packs_called(title), data)):
            self._write(file := over or self._store.new_name("pack", ".pack"), data)
        return self.pack(file)

    def save(self, document: Document, over: Card | None = None) -> Entry:
        """Add a puzzle, or put it in the place of another and keep all else that its file says."""
        if over and (old := self.document(over)):
            file, place, slot = over.file, over.place, old.slot
            if slot and old.puzzle != document.puzzle:
                slot = slot._replace(difficulty=None)
            new = replace(document, notes={**old.notes, **document.notes}, slot=slot)
            self._write(file, rewritten(self.index.content(file).data, {place: new}))
        else:
            file, place = self._store.new_name(document.puzzle.fingerprint, ".toml"), 0
            self._write(file, level.write(document).encode())
        saved = (self.open(card) for card in self.index.cards_of(file) if card.place == place)
        return next(saved, None) or Entry(name_of(file), document.puzzle)

    def rename(self, card: Card, title: str) -> None:
        if old := self.document(card):
            self.save(replace(old, puzzle=replace(old.puzzle, title=title)), card)

    def repack(self, file: str, contents: Contents) -> None:
        self._write(file, pack_file.write(contents).encode())

    def remove(self, cards: Iterable[Card]) -> Callable[[], None]:
        """Take some puzzles away, and return what puts them back."""
        changes = []
        for file, group in groupby(sorted(filter(self.document, cards)), key=lambda c: c.file):
            before, gone = self.index.content(file).data, list(group)
            after = rewritten(before, dict.fromkeys(card.place for card in gone))
            changes.append((file, before, after, gone[0].added))
        for file, _, after, _ in changes:
            self._write(file, after)

        def undo() -> None:
            for file, before, _, added in changes:
                self._write(file, before, added)

        return undo

    def _packs_called(self, title: str) -> list[str]:
        return list(dict.fromkeys(card.file for card in self.pack_cards() if card.pack == title))

    def _look_for(self, pattern: str) -> None:
        """Glance at the folder. If that is not enough, read the files with the likely names."""
        self.index.look(GLANCE)
        if self.index.busy:
            for name in self._store.names(FOLDER, pattern):
                self.index.cards_of(name.removeprefix(FOLDER))

    def _with_data(self, files: list[str], data: bytes) -> str | None:
        return next((file for file in files if self.index.content(file).data == data), None)

    def _open_pack(self, file: str, _dated: object) -> Pack:
        """Make a pack of those puzzles of a file that can be read."""
        outcomes, cards = self.index.content(file).value, self.index.cards_of(file)
        contents = pack_in(outcomes)
        assert contents

        def load(at: int) -> Document:
            document = outcomes[cards[at].place]
            assert isinstance(document, Document)
            return document

        slots = tuple(contents.slots[card.place]._replace(id=card.fingerprint) for card in cards)
        options = contents.options._replace(orchids=False)  # A shared pack grows none.
        return Pack(name_of(file), contents._replace(slots=slots, options=options), load)

    def _write(self, file: str, data: bytes, added: int | None = None) -> None:
        """Write a file, or with no data delete it. It keeps its date, by which the shelf goes."""
        if dated := self._store.dated(FOLDER + file):
            added = dated[0] + 1000  # On Windows nothing else need change in its stamp.
        self._store.write(FOLDER + file, data or None, added)
        self.index.cards_of(file)
