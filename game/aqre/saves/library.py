"""The user's own puzzles and packs: those saved from the editor, imported or generated.

A puzzle is known by its file and its fingerprint. Its place in the file is only where to look.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from aqre import formats
from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK
from aqre.formats import Document, level
from aqre.formats import pack as pack_file
from aqre.formats.pack import Contents, Slot
from aqre.formats.text import decode
from aqre.language import say
from aqre.paths import data_folder
from aqre.saves.library_files import LEVEL, PACK, Files
from aqre.saves.library_index import Card, Index
from aqre.saves.notices import Notices

SHELF = "mine/"
GLANCE = 0.025
"""Seconds that one action may spend on bringing the index up to date."""


def name_of(file: str, part: str = "") -> str:
    """Such as `mine/spiral` for spiral.toml. A fingerprint after it names one puzzle of several."""
    stem = os.fsencode(file.removesuffix(LEVEL)).decode("utf-8", "backslashreplace")
    return f"{SHELF}{stem}/{part}" if part else SHELF + stem


class Library:
    """A file is named after its first content, never after its title.

    To change one puzzle of a list raises `PuzzleError` if that would lose another.
    """

    def __init__(self, notices: Notices) -> None:
        self._files = Files(data_folder() / "puzzles", notices)
        self.index = Index(self._files, notices)
        self._pack = lru_cache(maxsize=32)(self._open_pack)

    def cards(self) -> list[Card]:
        """All that are known so far, in the order in which they were added."""
        return sorted(self.index.cards, key=lambda card: (card.added, card.file, card.place))

    def entries(self) -> list[Entry]:
        """Every puzzle, read in full. That is slow for a large library."""
        self.index.look(float("inf"))
        return [entry for card in self.cards() if (entry := self.open(card.file, card.place))]

    def document(self, file: str, place: int) -> Document | None:
        outcomes = self._files.outcomes(file)
        found = outcomes[place] if 0 <= place < len(outcomes) else None
        return found if isinstance(found, Document) else None

    def document_named(self, name: str) -> Document | None:
        return self.document(*self._place_of(name)) if name.startswith(SHELF) else None

    def open(self, file: str, place: int = 0) -> Entry | None:
        if not (document := self.document(file, place)):
            return None
        puzzle, pack, at = document.puzzle, None, 0
        if document.pack:
            pack, places = self._pack(file, self._files.dated(file))
            at = places[place]
        difficulty = self.index.difficulties.get(puzzle.fingerprint) or None
        is_alone = not pack and len(self._files.outcomes(file)) == 1
        name = name_of(file, "" if is_alone else puzzle.fingerprint)
        return Entry(name, puzzle, document.grade, difficulty, pack, at, document.rules)

    def find(self, name: str, fingerprint: str = "") -> Entry | None:
        """The puzzle of this name, here or among the shipped levels. With a fingerprint, it must
        be that puzzle, and any other entry that has it will do."""
        entry = self.open(*self._place_of(name)) if name.startswith(SHELF) else catalog.find(name)
        if not fingerprint or (entry and entry.puzzle.fingerprint == fingerprint):
            return entry
        self.index.look(GLANCE if name.startswith(SHELF) else 0)
        return next(iter(self._holding(fingerprint)), None)

    def has(self, fingerprint: str) -> bool:
        """Whether any entry, here or shipped, is this puzzle."""
        return bool(self._holding(fingerprint) or catalog.holding(fingerprint))

    def adopt(self, document: Document) -> Entry:
        """The entry for a puzzle from outside, which is added here unless it is already known."""
        puzzle = document.puzzle
        self.index.look(GLANCE)
        known = [catalog.holding(puzzle.fingerprint), *self._holding(puzzle.fingerprint)]
        for entry in filter(None, known):
            if entry.puzzle == puzzle and document.rules in ("", entry.rules):
                return entry
        return self.save(replace(document, marks=BLANK))

    def namesake(self, title: str, data: bytes) -> str | None:
        """The newest file with a pack of this title, unless one is this very pack."""
        self.index.look(GLANCE)
        files = list(dict.fromkeys(card.file for card in self.cards() if card.pack == title))
        return files[-1] if files and data not in map(self._files.data, files) else None

    def adopt_pack(self, data: bytes, over: str | None = None) -> Pack:
        """Add a pack file unless it is already known, or put it in the place of another."""
        digest = hashlib.sha256(data).hexdigest()[:20]
        known = {f"{digest}-1{PACK}", *(c.file for c in self.index.cards if c.pack is not None)}
        file = next((file for file in known if self._files.data(file) == data), None)
        if file is None:
            self._write(file := over or self._files.unused(digest, PACK), data)
        return self._pack(file, self._files.dated(file))[0]

    def save(self, document: Document, over: str | None = None) -> Entry:
        """Add a puzzle, or replace the one named `over` and keep all else that its file says."""
        if over and self.document_named(over):
            file, place = self._place_of(over)
            self._rewrite(file, {place: lambda old: _updated(old, document)})
        else:
            file, place = self._files.unused(document.puzzle.fingerprint, LEVEL), 0
            self._write(file, formats.write(document, "toml").encode())
        return self.open(file, place) or Entry(name_of(file), document.puzzle)

    def rename(self, card: Card, title: str) -> None:
        def renamed(old: Document) -> Document:
            return replace(old, puzzle=replace(old.puzzle, title=title))

        self._rewrite(card.file, dict.fromkeys(self._places_now([card]), renamed))

    def contents(self, file: str) -> Contents | None:
        """What a pack file holds."""
        return next((o.pack for o in self._files.outcomes(file) if isinstance(o, Document)), None)

    def repack(self, file: str, contents: Contents) -> None:
        self._write(file, pack_file.write(contents).encode() if contents.slots else None)

    def remove(self, cards: Iterable[Card]) -> Callable[[], None]:
        """Take some puzzles away, and return what puts them back."""
        kept: list[tuple[str, bytes, int]] = []

        def undo() -> None:
            for file, data, added in kept:
                self._write(file, data, added)

        try:
            for file, group in groupby(sorted(cards), key=lambda card: card.file):
                if dated := self._files.dated(file):
                    kept.append((file, self._files.data(file), dated[0]))
                    self._rewrite(file, dict.fromkeys(self._places_now(group), lambda _: None))
        except PuzzleError:
            undo()
            raise
        return undo

    def _places_now(self, cards: Iterable[Card]) -> list[int]:
        """Another window may have moved them since their cards were drawn up."""
        places = (self._place_in(card.file, card.fingerprint, card.place) for card in cards)
        return [place for place in places if place >= 0]

    def _place_in(self, file: str, fingerprint: str, likely: int = 0) -> int:
        if (found := self.document(file, likely)) and found.puzzle.fingerprint == fingerprint:
            return likely
        cards = self.index.cards_of(file)
        return next((card.place for card in cards if card.fingerprint == fingerprint), -1)

    def _holding(self, fingerprint: str) -> list[Entry]:
        """The index may be behind, but a file that the game wrote is named after its puzzle."""
        places = [(c.file, c.place) for c in self.index.cards if c.fingerprint == fingerprint]
        found = (self.open(*place) for place in (*places, (f"{fingerprint}-1{LEVEL}", 0)))
        return [entry for entry in found if entry and entry.puzzle.fingerprint == fingerprint]

    def _place_of(self, name: str) -> tuple[str, int]:
        stem, _, part = name.removeprefix(SHELF).partition("/")
        is_file = stem.lower().endswith((LEVEL, PACK)) and self._files.dated(stem)
        file = stem if is_file else stem + LEVEL
        if "\\x" in stem:  # The file's name is not UTF-8.
            file = next((c.file for c in self.index.cards if name_of(c.file) == SHELF + stem), file)
        if is_by_place(part):
            return file, int(part or 1) - 1
        return file, self._place_in(file, part)

    def _open_pack(self, file: str, _dated: object) -> tuple[Pack, dict[int, int]]:
        """The puzzles that can be read, and where each place of the file stands among them."""
        contents, cards = self.contents(file), self.index.cards_of(file)
        outcomes = self._files.outcomes(file)
        assert contents

        def load(at: int) -> Document:
            document = outcomes[cards[at].place]
            assert isinstance(document, Document)
            return document

        slots = tuple(contents.slots[card.place]._replace(id=card.fingerprint) for card in cards)
        options = contents.options._replace(orchids=False)  # A shared pack grows none.
        pack = Pack(name_of(file), contents._replace(slots=slots, options=options), load)
        return pack, {card.place: at for at, card in enumerate(cards)}

    def _rewrite(
        self, file: str, changes: dict[int, Callable[[Document], Document | None]]
    ) -> None:
        """Change or drop some puzzles of a file. The text of the others stays as it is."""
        outcomes: Sequence[object] = self._files.outcomes(file)
        changed = {n: changes[n](old) for n in changes if (old := self.document(file, n))}
        if contents := self.contents(file):
            slots = (
                _reslotted(slot, changed[n], contents.author) if n in changed else slot
                for n, slot in enumerate(contents.slots)
            )
            self.repack(file, contents._replace(slots=tuple(filter(None, slots))))
            return
        parts = level.parts(text := decode(self._files.data(file)))
        if len(parts) != len(outcomes) or not level.KEY.search(text):
            parts = [formats.write(old, "toml") for old in outcomes if isinstance(old, Document)]
        if len(parts) != len(outcomes):
            raise PuzzleError(
                say("{file} also holds a puzzle that cannot be read", file=formats.plain(file))
            )
        for place, new in changed.items():
            parts[place] = (
                f"{formats.write(new, 'toml')}{level.comments(parts[place])}" if new else ""
            )
        self._write(file, "".join(parts).encode() or None)

    def _write(self, file: str, data: bytes | None, added: int | None = None) -> None:
        self._files.write(file, data, added)
        self.index.cards_of(file)


def is_by_place(part: str) -> bool:
    """Whether the last part of a name counts from 1, as it did in files of format 2 and below."""
    return not part or (part.isdecimal() and len(part) < 10)


def _updated(old: Document, new: Document) -> Document:
    return replace(new, notes={**old.notes, **new.notes})


def _reslotted(slot: Slot, document: Document | None, author: str) -> Slot | None:
    """`author` is the pack's, whom a puzzle need not name."""
    if document is None:
        return None
    new = pack_file.holding("", [Document(document.puzzle)]).slots[0]
    difficulty = slot.difficulty if new.text == slot.text else None
    own = "" if new.author == author else new.author
    named = slot._replace(title=new.title, author=own, difficulty=difficulty)
    return named._replace(text=new.text, variants=())
