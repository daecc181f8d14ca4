"""What is in each file of My puzzles, remembered so that ten thousand need not be read again.

The index is only a cache. Whatever it lacks or has wrong is read from the files, a little at a
time, so that no frame waits for it.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from aqre import formats
from aqre.formats import Document
from aqre.language import in_turn, say, say_n
from aqre.saves.files import write_atomically
from aqre.saves.library_files import LEVEL, PACK, Files, stamp_of
from aqre.saves.notices import Notices
from aqre.saves.storage import BAD_DATA

FORMAT = 1
_AT_A_TIME = 500


class Card(NamedTuple):
    """Enough about one puzzle to find it, sort it and tell how it stands."""

    file: str
    place: int
    """Among the puzzles of its file, from 0."""
    title: str
    author: str
    width: int
    height: int
    fingerprint: str
    added: int
    pack: str | None
    """The title of the pack that it is in."""


class _Known(NamedTuple):
    stamp: int
    cards: list[Card]
    fault: str


class Index:
    def __init__(self, files: Files, notices: Notices) -> None:
        self._source, self._notices = files, notices
        self._path = files.folder.with_name("library.jsonl")
        self._files: dict[str, _Known] = {}
        self.difficulties: dict[str, str] = {}
        """By fingerprint. It is empty for a puzzle that cannot be rated."""
        self.version = 0
        """It rises whenever the cards change."""
        self._work: Iterator[None] | None = None
        self._loaded = self._unsaved = False

    @property
    def busy(self) -> bool:
        return self._work is not None

    @property
    def cards(self) -> list[Card]:
        return [card for known in self._files.values() for card in known.cards]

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

    def cards_of(self, file: str) -> list[Card]:
        """The cards of one file, which is read again if it has changed."""
        known, dated = self._files.get(file), self._source.dated(file)
        if not (known and dated and known.stamp == dated[1]):
            list(self._read(file))
        return self._files[file].cards if file in self._files else []

    def _read(self, file: str) -> Iterator[None]:
        dated, cards, fault = self._source.dated(file), [], ""
        for place, found in enumerate(self._source.outcomes(file)):
            if dated and isinstance(found, Document):
                puzzle, pack = found.puzzle, found.pack.title if found.pack else None
                facts = puzzle.title, puzzle.author, puzzle.width, puzzle.height, puzzle.fingerprint
                cards.append(Card(file, place, *facts, dated[0], pack))
            else:
                fault = fault or str(found)
            yield None
        if dated == self._source.dated(file):
            self._files.pop(file, None)
            self.version, self._unsaved = self.version + 1, True
            if dated:
                self._files[file] = _Known(dated[1], cards, fault)
            if cards[1:] and not fault:
                self._source.keep_spare(file)

    def rate(self, fingerprint: str, difficulty: str) -> None:
        self.difficulties[fingerprint], self._unsaved = difficulty, True

    def save(self) -> None:
        """A line holds a few hundred files, so that reading it back can pause between lines."""
        if not (self._unsaved and self._loaded and self._files):
            return
        files = [(file, *known) for file, known in self._files.items()]
        lines: list[object] = [{"format": FORMAT, "difficulties": self.difficulties}]
        lines += [files[at : at + _AT_A_TIME] for at in range(0, len(files), _AT_A_TIME)]
        with suppress(OSError):
            write_atomically(self._path, "\n".join(map(json.dumps, lines)), durable=False)
            self._unsaved = False

    def _compare(self) -> Iterator[None]:
        if not self._loaded:
            with suppress(OSError, *BAD_DATA):
                yield from self._load()
            self._loaded = True
        gone, stale = set(self._files) - set(self._source.unsaved), []
        with suppress(OSError), os.scandir(self._source.folder) as listing:
            for entry in listing:
                with suppress(OSError):
                    if entry.name.lower().endswith((LEVEL, PACK)):
                        known, status = self._files.get(entry.name), entry.stat()
                        if not known or known.stamp != stamp_of(status):
                            stale.append((status.st_mtime_ns, entry.name))
                        gone.discard(entry.name)
                yield None
        for file in (*gone, *(file for _, file in sorted(stale, reverse=True))):
            yield from self._read(file)
        self._tell_of_faults()

    def _load(self) -> Iterator[None]:
        with self._path.open(encoding="utf-8") as lines:
            head = json.loads(lines.readline())
            if head["format"] != FORMAT:
                return
            self.difficulties = {
                k: str(v) for k, v in head["difficulties"].items()
            } | self.difficulties
            for line in lines:
                for file, stamp, cards, fault in json.loads(line):
                    self._files.setdefault(file, _Known(stamp, list(map(_card, cards)), fault))
                self.version += 1
                yield None

    def _tell_of_faults(self) -> None:
        if faults := [(file, known.fault) for file, known in self._files.items() if known.fault]:
            file, fault = min(faults)
            words = say(
                "{file} in My puzzles cannot be opened: {cause}.",
                file=formats.plain(file),
                cause=fault,
            )
            if others := len(faults) - 1:
                words = in_turn(words, say_n("Nor can {n} more.", "Nor can {n} more.", others))
            self._notices.add(words, topic="damaged in My puzzles")


_KINDS = [str, int, str, str, int, int, str, int]


def _card(row: list[Any]) -> Card:
    if list(map(type, row[:-1])) != _KINDS or not isinstance(row[-1], str | None):
        raise ValueError("the index is damaged")
    return Card(*row)
