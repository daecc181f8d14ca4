"""Attempts that resume, kept with their history so that they can be taken up again."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aqre.content.packs import Entry
from aqre.engine.puzzle import Puzzle
from aqre.language import later, say
from aqre.paths import data_folder
from aqre.saves import attempt_file
from aqre.saves.files import sweep
from aqre.saves.storage import Notices, Store, Toml, typed
from aqre.saves.work_file import WorkFile
from aqre.session.attempt import Attempt

_TWO_PLACES = later(
    "You played this puzzle in two places. These are the later marks, "
    "and Undo leads back through the others."
)


def _name(table: Toml) -> str:
    return typed(table["name"], str)


class Unfinished:
    """One file an attempt, named by the puzzle's fingerprint."""

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "attempts"
        self._notices = notices
        self._files: dict[str, WorkFile[Attempt]] = {}
        """The file last used, and before it those that could not be saved."""
        self._writer = attempt_file.Writer()

    def begun(self) -> set[str]:
        """The fingerprints of the puzzles that have an attempt."""
        stored = {entry.name.partition(".")[0] for entry in self._listing()}
        unsaved = {key: file.held for key, file in self._files.items() if file.unsaved}
        return {key for key in stored | unsaved.keys() if unsaved.get(key, True)}

    def has(self, puzzle: Puzzle) -> bool:
        return puzzle.fingerprint in self.begun()

    def load(self, puzzle: Puzzle) -> Attempt | None:
        attempts = self._file(puzzle).load()
        for other in attempts[1:]:
            if _graft(attempts[0], other):
                self._notices.add(say(_TWO_PLACES), topic=f"two windows on {puzzle.fingerprint}")
        return attempts[0] if attempts else None

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> bool:
        """Save the attempt, or forget it once there is nothing to come back to.

        Returns False if that failed. The attempt then lasts until the game closes.
        """
        table = None
        if attempt_file.worth_keeping(attempt):
            table = {"name": entry.name, **self._writer.table(attempt)}
        return self._file(entry.puzzle).save(table, durable=durable) or table is None

    def forget(self, fingerprint: str) -> None:
        self._files.pop(fingerprint, None)
        path = self._folder / f"{fingerprint}.toml"
        file = WorkFile(path, _name, self._notices, version=attempt_file.VERSION)
        file.load()
        file.save(None, durable=True)

    def latest(self, find: Callable[[str, str], Entry | None]) -> Entry | None:
        """The puzzle last left unfinished, among those that `find` has by name or fingerprint."""
        sweep(self._folder)
        unsaved = {key: file.held for key, file in self._files.items() if file.unsaved}
        for fingerprint, table in reversed(unsaved.items()):
            if table and (entry := find(_name(table), fingerprint)):
                return entry
        with suppress(OSError):
            for file in sorted(self._listing(), key=lambda file: -file.stat().st_mtime_ns):
                fingerprint, path = file.name.partition(".")[0], self._folder / file.name
                name = Store(path, _name, self._notices, version=attempt_file.VERSION).load()
                if name and fingerprint not in unsaved and (entry := find(name, fingerprint)):
                    return entry
        return None

    def _listing(self) -> list[os.DirEntry[str]]:
        with suppress(OSError), os.scandir(self._folder) as files:
            return [file for file in files if file.name.endswith(".toml")]
        return []

    def _file(self, puzzle: Puzzle) -> WorkFile[Attempt]:
        key = puzzle.fingerprint
        file = self._files.pop(key, None) or WorkFile(
            self._folder / f"{key}.toml",
            partial(attempt_file.parse, puzzle),
            self._notices,
            version=attempt_file.VERSION,
        )
        self._files = {k: other for k, other in self._files.items() if other.unsaved} | {key: file}
        return file


def _graft(attempt: Attempt, other: Attempt) -> bool:
    """Put another window's moves into the history. Returns whether there were any."""
    history = attempt.history
    past, known = history.past, {(s.marks, s.notes) for s in history.past + history.future}
    attempt.hints, attempt.helped = max(attempt.hints, other.hints), attempt.helped or other.helped
    theirs = [s._replace(trials=()) for s in other.history.past if (s.marks, s.notes) not in known]
    if theirs:
        # An open trial must directly follow the board that it began on.
        fork = max((place for place, s in enumerate(past) if not s.trials), default=0)
        history.restore([*past[: fork + 1], *theirs, *past[fork:]], history.future, history.leap)
    return bool(theirs)
