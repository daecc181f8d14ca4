"""The index remembers what is in each file of My puzzles, so that ten thousand need not be read.

It is only a cache. Whatever it lacks or has wrong is read from the files, a little at a time, so
that no frame waits for it.
"""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from aqre import formats
from aqre.formats import Document, Outcome, level
from aqre.language import later
from aqre.saves.files import write_atomically
from aqre.saves.store import BAD_DATA, Copy, Damage, Store, StoredFormat

FOLDER, PUZZLE_FILE = "puzzles/", r"[^/]+\.(?i:toml|pack)"
_INDEX_VERSION = 1
_AT_A_TIME = 500
_CANNOT_OPEN = later("{file} in My puzzles cannot be opened: {cause}.")


def _parse(data: bytes, damage: Damage) -> Sequence[Outcome]:
    outcomes = formats.read_lazily(data)
    if damage.is_likely:
        damage.places += (str(one) for one in outcomes if not isinstance(one, Document))
    return outcomes


PUZZLES = StoredFormat(level.FORMAT, _parse)


class Card(NamedTuple):
    """A card says enough about one puzzle to find it, sort it and tell how it stands."""

    file: str
    place: int
    """Its place among the puzzles of its file is counted from 0."""
    title: str
    author: str
    width: int
    height: int
    fingerprint: str
    added: int
    pack: str | None
    """This is the title of the pack that it is in, if any."""


class _Known(NamedTuple):
    """This is what was last read of one file, with its first fault if it has any."""

    stamp: int
    cards: list[Card]
    fault: str


class Index:
    """The index has a card for each puzzle in each file, and the difficulties that are known."""

    def __init__(self, store: Store) -> None:
        self._store, self._path = store, store.folder / "library.jsonl"
        self._files: dict[str, _Known] = {}
        self.difficulties: dict[str, str] = {}
        """These go by fingerprint. One is empty if its puzzle cannot be rated."""
        self.version = 0
        """It rises whenever the cards change."""
        self._work: Iterator[None] | None = None
        self._loaded = self._unsaved = False
        self._recent = lru_cache(64)(lambda name, _dated: store.read(name, PUZZLES))

    @property
    def busy(self) -> bool:
        return self._work is not None

    @property
    def cards(self) -> list[Card]:
        return [card for known in self._files.values() for card in known.cards]

    def content(self, file: str) -> Copy[Sequence[Outcome]]:
        """Read a file, unless it was lately read. One that is not there holds nothing."""
        dated = self._store.dated(FOLDER + file)
        return (dated and self._recent(FOLDER + file, dated)) or Copy(b"", (), [])

    def look(self, seconds: float) -> None:
        """Begin to compare the index with the folder, and work on that for so long."""
        self._work = self._work or self._compare()
        self.work(seconds)

    def work(self, seconds: float) -> None:
        """Go on with what `look` began."""
        deadline = time.perf_counter() + seconds
        for _ in self._work or ():
            if time.perf_counter() > deadline:
                return
        self._work = None

    def completing(self) -> Iterator[float]:
        """Bring all the cards up to date, as a chore that cannot tell how far it has come."""
        self.look(0)
        while self.busy:
            self.work(0.005)
            yield 0

    def cards_of(self, file: str) -> list[Card]:
        """Return the cards of one file, which is read again if it has changed."""
        list(self._refresh(file))
        return self._files[file].cards if file in self._files else []

    def rate(self, fingerprint: str, difficulty: str) -> None:
        self.difficulties[fingerprint], self._unsaved = difficulty, True

    def save(self) -> None:
        """Write a few hundred files to a line, so that reading it back can pause between lines."""
        if not (self._unsaved and self._loaded and self._files):
            return
        files = [(file, *known) for file, known in self._files.items()]
        lines: list[object] = [{"format": _INDEX_VERSION, "difficulties": self.difficulties}]
        lines += [files[at : at + _AT_A_TIME] for at in range(0, len(files), _AT_A_TIME)]
        with suppress(OSError):
            write_atomically(self._path, "\n".join(map(json.dumps, lines)), durable=False)

    def _refresh(self, file: str) -> Iterator[None]:
        """Read a file's cards again if it has changed, pausing after each puzzle."""
        name, known = FOLDER + file, self._files.get(file)
        if not (dated := self._store.dated(name)):
            if self._files.pop(file, None):
                self.version += 1
            return
        if not (known and known.cards and known.stamp == dated[1]):
            content, cards, fault = self.content(file), [], ""
            for place, found in enumerate(content.value):
                if isinstance(found, Document):
                    puzzle, pack = found.puzzle, found.pack.title if found.pack else None
                    facts = puzzle.title, puzzle.author, puzzle.width, puzzle.height
                    cards.append(Card(file, place, *facts, puzzle.fingerprint, dated[0], pack))
                else:
                    fault = fault or str(found)
                yield None
            if dated != self._store.dated(name):
                return
            known = self._files[file] = _Known(dated[1], cards, fault)
            self.version, self._unsaved = self.version + 1, True
            if len(cards) > 1 and not fault:
                self._store.keep_spare(name, content.data)
        if known.fault:
            self._store.report(name, _CANNOT_OPEN, cause=known.fault)

    def _compare(self) -> Iterator[None]:
        if not self._loaded:
            with suppress(OSError, *BAD_DATA):
                yield from self._load()
            self._loaded = True
        files = {name.removeprefix(FOLDER) for name in self._store.names(FOLDER, PUZZLE_FILE)}
        for file in files.union(self._files):
            yield from self._refresh(file)
            yield None

    def _load(self) -> Iterator[None]:
        with self._path.open(encoding="utf-8") as lines:
            head = json.loads(lines.readline())
            if head["format"] != _INDEX_VERSION:
                return
            for fingerprint, difficulty in head["difficulties"].items():
                self.difficulties.setdefault(fingerprint, str(difficulty))
            for line in lines:
                for file, stamp, cards, fault in json.loads(line):
                    self._files.setdefault(file, _Known(stamp, list(map(_card, cards)), fault))
                self.version += 1
                yield None


def _card(row: list[Any]) -> Card:
    kinds = [str, int, str, str, int, int, str, int]
    if list(map(type, row[:-1])) != kinds or not isinstance(row[-1], str | None):
        raise ValueError("the index is damaged")
    return Card(*row)
