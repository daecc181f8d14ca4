"""Attempts outside the campaign, kept with their history so that they can be taken up again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from aqre.content.catalog import Entry
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves import attempt_file
from aqre.saves.storage import Notices, Store, Toml, typed
from aqre.session.attempt import Attempt


def _name(table: Toml) -> str:
    return typed(table["name"], str)


class Unfinished:
    """One file an attempt, named by the puzzle's fingerprint."""

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "attempts"
        self._notices = notices
        self._store: Store[Attempt] | None = None
        self._writer = attempt_file.Writer()

    def has(self, puzzle: Puzzle) -> bool:
        with suppress(OSError):
            return self._path(puzzle).exists()
        return False

    def load(self, puzzle: Puzzle) -> Attempt | None:
        return self._open(puzzle).load()

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> None:
        """Save the attempt, or forget it once there is nothing to come back to."""
        store = self._open(entry.puzzle)
        if attempt_file.worth_keeping(attempt):
            store.save({"name": entry.name, **self._writer.table(attempt)}, durable=durable)
        else:
            store.delete()

    def forget(self, puzzle: Puzzle) -> None:
        self._open(puzzle).delete()

    def latest(self, find: Callable[[str], Entry | None]) -> Entry | None:
        """The puzzle that was last left unfinished, among those that `find` still has unchanged."""
        with suppress(OSError):
            paths = sorted(self._folder.glob("*.toml"), key=lambda path: path.stat().st_mtime_ns)
            for path in reversed(paths):
                name = Store(path, _name, self._notices, version=attempt_file.VERSION).load()
                if name and (entry := find(name)) and entry.puzzle.fingerprint == path.stem:
                    return entry
        return None

    def _path(self, puzzle: Puzzle) -> Path:
        return self._folder / f"{puzzle.fingerprint}.toml"

    def _open(self, puzzle: Puzzle) -> Store[Attempt]:
        if self._store is None or self._store.path != self._path(puzzle):
            parse, version = partial(attempt_file.parse, puzzle), attempt_file.VERSION
            self._store = Store(self._path(puzzle), parse, self._notices, version=version)
        return self._store
