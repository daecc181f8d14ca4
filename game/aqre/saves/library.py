"""The user's own puzzles and packs: those saved from the editor, imported or generated."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from aqre import formats
from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.marks import BLANK
from aqre.formats import Document, Outcome, level
from aqre.formats import pack as pack_file
from aqre.formats.pack import Contents, Slot
from aqre.formats.text import decode
from aqre.paths import data_folder
from aqre.saves.files import unused, write_atomically
from aqre.saves.library_index import LEVEL, PACK, Card, Index
from aqre.saves.notices import Notices

SHELF = "mine/"
GLANCE = 0.025
"""Seconds that one action may spend on bringing the index up to date."""


def name_of(file: str, place: int = 0) -> str:
    """Such as `mine/spiral` for spiral.toml, and `mine/spiral/2` for its second puzzle."""
    stem = os.fsencode(file.removesuffix(LEVEL)).decode("utf-8", "backslashreplace")
    return f"{SHELF}{stem}/{place + 1}" if place else SHELF + stem


class Library:
    """A file is named after its content, never after its title.

    The methods that change a file raise `OSError`, except those that adopt.
    """

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "puzzles"
        self._notices = notices
        self.index = Index(self._folder, notices)

    def cards(self) -> list[Card]:
        """All that are known so far, in the order in which they were added."""
        return sorted(self.index.cards, key=lambda card: (card.added, card.file, card.place))

    def entries(self) -> list[Entry]:
        """Every puzzle, read in full. That is slow for a large library."""
        self.index.look(float("inf"))
        return [entry for card in self.cards() if (entry := self.open(card.file, card.place))]

    def document(self, file: str, place: int) -> Document | None:
        found = self._outcomes(file)[place : place + 1]
        return found[0] if found and isinstance(found[0], Document) else None

    def document_named(self, name: str) -> Document | None:
        return self.document(*self._place_of(name)) if name.startswith(SHELF) else None

    def open(self, file: str, place: int = 0) -> Entry | None:
        if not (document := self.document(file, place)):
            return None
        puzzle, pack, at = document.puzzle, None, 0
        if document.pack:
            pack = _pack_of(name_of(file), document.pack, self._outcomes(file))
            at = next(n for n, slot in enumerate(pack.slots) if slot.id == str(place + 1))
        difficulty = self.index.difficulties.get(puzzle.fingerprint) or None
        name = name_of(file, place)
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
        try:
            return self.save(replace(document, marks=BLANK))
        except OSError as error:
            self._notices.cannot_save(error)
            return Entry(SHELF + puzzle.fingerprint, puzzle, document.grade, rules=document.rules)

    def adopt_pack(self, contents: Contents) -> Entry:
        """The first puzzle of a pack, which is added here unless it is already known."""
        text = pack_file.write(contents)
        digest = hashlib.sha256(text.encode()).hexdigest()[:20]
        outcomes = tuple(pack_file.read_all(text))
        try:
            path = self._folder / f"{digest}-1{PACK}"
            if not (path.exists() and path.read_bytes() == text.encode()):
                path = unused(lambda n: self._folder / f"{digest}-{n}{PACK}")
                self._write(path.name, text)
        except OSError as error:
            self._notices.cannot_save(error)
        return _pack_of(name_of(path.name), contents, outcomes).entry(0)

    def save(self, document: Document, over: str | None = None) -> Entry:
        """Add a puzzle, or replace the one named `over` and keep all else that its file says."""
        if over:
            file, place = self._place_of(over)
            self._rewrite(file, {place: lambda old: _updated(old, document)})
        else:
            fingerprint, place = document.puzzle.fingerprint, 0
            file = unused(lambda n: self._folder / f"{fingerprint}-{n}{LEVEL}").name
            self._write(file, formats.write(document, "toml"))
        return self.open(file, place) or Entry(name_of(file, place), document.puzzle)

    def rename(self, card: Card, title: str) -> None:
        def renamed(old: Document) -> Document:
            return replace(old, puzzle=replace(old.puzzle, title=title))

        self._rewrite(card.file, {card.place: renamed})

    def contents(self, file: str) -> Contents | None:
        """What a pack file holds."""
        return next((o.pack for o in self._outcomes(file) if isinstance(o, Document)), None)

    def repack(self, file: str, contents: Contents) -> None:
        self._write(file, pack_file.write(contents) if contents.slots else None)

    def remove(self, cards: Iterable[Card]) -> Callable[[], None]:
        """Take some puzzles away, and return what puts them back."""
        kept: list[tuple[str, bytes, int]] = []

        def undo() -> None:
            for file, data, added in kept:
                self._write(file, data, added)

        try:
            for file, group in groupby(sorted(cards), key=lambda card: card.file):
                path = self._folder / file
                kept.append((file, path.read_bytes(), path.stat().st_mtime_ns))
                self._rewrite(file, {card.place: lambda _: None for card in group})
        except OSError:
            with suppress(OSError):
                undo()
            raise
        return undo

    def _holding(self, fingerprint: str) -> list[Entry]:
        """The index may be behind, but a file that the game wrote is named after its puzzle."""
        places = [(c.file, c.place) for c in self.index.cards if c.fingerprint == fingerprint]
        found = (self.open(*place) for place in (*places, (f"{fingerprint}-1{LEVEL}", 0)))
        return [entry for entry in found if entry and entry.puzzle.fingerprint == fingerprint]

    def _place_of(self, name: str) -> tuple[str, int]:
        stem, _, number = name.removeprefix(SHELF).partition("/")
        file = (
            stem if stem.lower().endswith((LEVEL, PACK)) and self._outcomes(stem) else stem + LEVEL
        )
        if "\\x" in stem:  # The file's name is not UTF-8.
            file = next((c.file for c in self.index.cards if name_of(c.file) == SHELF + stem), file)
        return file, int(number) - 1 if number.isdecimal() else 0

    def _outcomes(self, file: str) -> Sequence[Outcome]:
        with suppress(OSError, ValueError):
            status = (path := self._folder / Path(file).name).stat()
            return _read(path, status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        return ()

    def _rewrite(
        self, file: str, changes: dict[int, Callable[[Document], Document | None]]
    ) -> None:
        """Change or drop some puzzles of a file. The text of the others stays as it is."""
        outcomes, text = self._outcomes(file), decode((self._folder / file).read_bytes())
        changed = {
            place: changes[place](old)
            for place, old in enumerate(outcomes)
            if place in changes and isinstance(old, Document)
        }
        if contents := self.contents(file):
            slots = (
                _reslotted(slot, changed[n]) if n in changed else slot
                for n, slot in enumerate(contents.slots)
            )
            self.repack(file, contents._replace(slots=tuple(filter(None, slots))))
            return
        parts = level.parts(text)
        if len(parts) != len(outcomes) or not level.KEY.search(text):
            if not all(isinstance(old, Document) for old in outcomes):
                raise OSError(0, f"{formats.plain(file)} also holds a puzzle that cannot be read")
            parts = [formats.write(old, "toml") for old in outcomes if isinstance(old, Document)]
        for place, new in changed.items():
            parts[place] = (
                f"{formats.write(new, 'toml')}{level.comments(parts[place])}" if new else ""
            )
        self._write(file, "".join(parts) or None)

    def _write(self, file: str, content: str | bytes | None, added: int | None = None) -> None:
        """A file keeps its date, and so its place on the shelf. None deletes it."""
        path = self._folder / file
        if content is None:
            path.unlink(missing_ok=True)
        else:
            added = added or (path.stat().st_mtime_ns if path.exists() else time.time_ns())
            write_atomically(path, content)
            with suppress(OSError):
                os.utime(path, ns=(added, added))
        _read.cache_clear()
        self.index.note(file)


@lru_cache(maxsize=64)
def _read(path: Path, *stamp: int) -> Sequence[Outcome]:
    return tuple(formats.read_file(path))


def _pack_of(id: str, contents: Contents, outcomes: Sequence[Outcome]) -> Pack:
    """The puzzles that can be read. A shared pack grows no orchids."""
    good = {str(n): found for n, found in enumerate(outcomes, 1) if isinstance(found, Document)}
    slots = tuple(contents.slots[int(number) - 1]._replace(id=number) for number in good)
    options = contents.options._replace(orchids=False)
    return Pack(id, contents._replace(slots=slots, options=options), lambda slot: good[slot.id])


def _updated(old: Document, new: Document) -> Document:
    return replace(new, notes={**old.notes, **new.notes})


def _reslotted(slot: Slot, document: Document | None) -> Slot | None:
    if document is None:
        return None
    new = pack_file.holding("", [document]).slots[0]
    difficulty = slot.difficulty if new.link == slot.link else None
    return slot._replace(title=new.title, author=new.author, link=new.link, difficulty=difficulty)
