"""Finished levels and best results."""

from dataclasses import asdict
from typing import NamedTuple

from aqre.content import catalog
from aqre.content.catalog import Entry
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.storage import Notices, Store, Toml, typed
from aqre.session.attempt import Result


class _Record(NamedTuple):
    finished: set[int]
    """Campaign levels by number, so that an unlock outlives a change to its level."""
    best: dict[str, Result]
    """By the puzzle's fingerprint."""


def _parse(table: Toml) -> _Record:
    best = {
        fingerprint: Result(
            typed(result["hints"], int),
            typed(result["moves"], int),
            helped=typed(result.get("helped", False), bool),
        )
        for fingerprint, result in typed(table["best"], dict).items()
    }
    return _Record({typed(level, int) for level in typed(table["finished"], list)}, best)


class Progress:
    def __init__(self, notices: Notices | None = None) -> None:
        self._store = Store(data_folder() / "progress.toml", _parse, notices or Notices())
        self._record = self._store.load() or _Record(set(), {})

    @property
    def finished(self) -> frozenset[int]:
        """The numbers of the finished campaign levels."""
        return frozenset(self._record.finished)

    def unlocked(self, entry: Entry) -> bool:
        level = entry.level
        return level is None or level == 1 or bool({level - 1, level} & self._record.finished)

    def next_level(self) -> int:
        """The first campaign level that is not finished, or else the last."""
        levels = range(1, catalog.campaign_length() + 1)
        return next((level for level in levels if level not in self.finished), levels[-1])

    def best(self, puzzle: Puzzle) -> Result | None:
        return self._record.best.get(puzzle.fingerprint)

    def record(self, entry: Entry, result: Result) -> None:
        """Save a win, together with whatever another copy of the game has saved meanwhile."""
        levels = {entry.level} if entry.level else set()
        self._merge(_Record(levels, {entry.puzzle.fingerprint: result}))
        with self._store.locked():
            if stored := self._store.load():
                self._merge(stored)
            best = {key: asdict(result) for key, result in self._record.best.items()}
            self._store.save({"finished": sorted(self._record.finished), "best": best})

    def _merge(self, other: _Record) -> None:
        finished, best = self._record
        finished |= other.finished
        for fingerprint, result in other.best.items():
            best[fingerprint] = min(result, best.get(fingerprint, result))
