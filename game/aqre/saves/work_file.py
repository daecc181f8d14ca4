"""A file of work in progress, such as an attempt or a draft, that two copies of the game may share.

A copy with nothing new writes nothing. A copy that finds another's changes in the file leaves
them there, and saves to a fork of its own, `NAME.fork-ID.toml`. Whoever loads the file next gets
every version, and clears the forks away with its next save.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from aqre.saves.notices import Notices
from aqre.saves.storage import Store, Toml

T = TypeVar("T")


class WorkFile(Generic[T]):
    def __init__(
        self, path: Path, parse: Callable[[Toml], T], notices: Notices, *, version: int = 1
    ) -> None:
        self._path, self._parse, self._notices, self._version = path, parse, notices, version
        self._store = self._open(path)
        """Where this copy saves."""
        self._seen: dict[Path, bytes | None] = {}
        """What each file held when this copy last read or wrote it."""
        self._table: Toml | None = None
        """The work as this copy last had it, or None if there is none."""
        self._flushed = True
        self.unsaved = False
        """Whether the last change is only in memory."""

    @property
    def held(self) -> Toml | None:
        return self._table

    def load(self) -> list[T]:
        """Each version of the work, newest first. There is one unless two copies changed it."""
        if self.unsaved:
            table = self._table
            return [self._parse({"format": self._version, **table})] if table else []
        self._store, self._seen, self._table = self._open(self._path), {}, None
        self._flushed, values = True, []
        for path in sorted((self._path, *forks(self._path)), key=_age):
            self._seen[path] = _content(path)
            if found := self._open(path).load():
                values.append(found[0])
                self._table = found[1] if len(values) == 1 else None
        return values

    def save(self, table: Toml | None, *, durable: bool) -> bool:
        """Keep the work, or with None forget it. Returns whether the disk is up to date.

        Frequent saves skip `durable`, which waits for the disk and renews the spare copy.
        """
        same = table == self._table and not self.unsaved and (table is not None or not self._mine())
        if same and (self._flushed or not durable):
            return True
        self._table = table
        if table is None:
            self._notices.settle(self._store.path)
            self.unsaved = not self._clear(but=None)
            return not self.unsaved
        with self._store.locked(self._path.with_name("work.lock")):
            path = self._store.path
            if _content(path) not in (None, self._seen.get(path)):
                if same:
                    return True
                self._notices.settle(path)
                self._seen.pop(path, None)
                path = self._path.with_suffix(f".fork-{os.urandom(4).hex()}.toml")
                self._store = self._open(path)
            again = partial(self.save, table, durable=True)
            self.unsaved = not self._store.save(table, durable=durable, again=again)
            self._seen[path], self._flushed = _content(path), durable
            if not self.unsaved:
                self._clear(but=path)
        return not self.unsaved

    def _mine(self) -> list[Path]:
        """The files that nobody else has changed since this copy saw them."""
        return [path for path, data in self._seen.items() if _content(path) == data is not None]

    def _clear(self, but: Path | None) -> bool:
        if but and list(self._seen) == [but]:
            return True
        again = None if but else partial(self.save, None, durable=True)
        done = [self._open(path).delete(again) for path in self._mine() if path != but]
        self._seen = {path: data for path, data in self._seen.items() if _content(path) == data}
        return all(done)

    def _open(self, path: Path) -> Store[tuple[T, Toml]]:
        def parse(table: Toml) -> tuple[T, Toml]:
            return self._parse(table), {k: v for k, v in table.items() if k != "format"}

        return Store(path, parse, self._notices, version=self._version)


def forks(path: Path) -> list[Path]:
    with suppress(OSError):
        return list(path.parent.glob(f"{path.stem}.fork-*.toml"))
    return []


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


def _age(path: Path) -> int:
    with suppress(OSError):
        return -path.stat().st_mtime_ns
    return 0
