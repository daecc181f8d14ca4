"""The game keeps unfinished attempts, to resume them, and won ones, until they are reviewed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre import formats
from aqre.content.packs import Entry
from aqre.engine.grid import MAX_SIDE, Grid
from aqre.engine.puzzle import Puzzle
from aqre.formats.toml import Toml, typed
from aqre.language import later
from aqre.saves import attempt_file
from aqre.saves.attempt_file import VERSION
from aqre.saves.mastery import now
from aqre.saves.store import Store, whole_table
from aqre.session.attempt import Attempt

_TWO_PLACES = later(
    "You played this puzzle in two places. These are the marks that went further, "
    "and Undo leads back through the others."
)


def _name_in(table: Toml) -> str:
    """Check an attempt on a board that has room for any, and return the name of its puzzle."""
    attempt_file.parse(Puzzle.on_ground(Grid(MAX_SIDE, MAX_SIDE), {}), table)
    return typed(table["name"], str)


ATTEMPT = whole_table(VERSION, _name_in)
ATTEMPT_FILE = r"[0-9a-f]{20}[\w.-]*\.toml"
"""The name begins with the puzzle's fingerprint. More follows in an attempt from elsewhere."""


def fingerprint_in(file: str) -> str:
    return file.removeprefix("attempts/").partition(".")[0]


class Unfinished:
    def __init__(self, store: Store) -> None:
        self._store = store

    def begun(self) -> set[str]:
        """Return the fingerprints of the puzzles that have an attempt."""
        return set(map(fingerprint_in, self._files()))

    def has(self, puzzle: Puzzle) -> bool:
        return bool(self._files(puzzle.fingerprint))

    def load(self, puzzle: Puzzle) -> Attempt | None:
        """Return the puzzle's longest attempt, with the moves of any other in its history."""
        kind = whole_table(VERSION, partial(attempt_file.parse, puzzle))
        found = {file: self._store.load(file, kind) for file in self._files(puzzle.fingerprint)}
        attempts = sorted(filter(None, found.values()), key=lambda attempt: -attempt.moves)
        for other in attempts[1:]:
            if attempts[0].take_in(other):
                self._store.report(" ".join(found), _TWO_PLACES)
        return next(iter(attempts), None)

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> bool:
        """Save an attempt, or forget one not worth keeping. Return False if the save is owed."""
        fingerprint = entry.puzzle.fingerprint
        if not attempt_file.worth_keeping(attempt):
            self.forget(fingerprint)
            return True
        file, table = f"attempts/{fingerprint}.toml", attempt_file.to_table(attempt)
        is_saved = self._store.save(file, VERSION, {"name": entry.name} | table, durable=durable)
        if durable:
            self.forget(fingerprint, but=file)
        return is_saved

    def forget(self, fingerprint: str, but: str = "") -> None:
        for file in self._files(fingerprint):
            if file != but:
                self._store.write(file, None)

    def latest(self, find: Callable[[str, str], Entry | None]) -> Entry | None:
        """Return the puzzle last left unfinished, of those that `find` has."""
        for file in self._store.newest_first(self._files()):
            name = self._store.load(file, ATTEMPT)
            if name and (entry := find(name, fingerprint_in(file))):
                return entry
        return None

    def _files(self, fingerprint: str = "") -> list[str]:
        return self._store.names("attempts/", f"(?={fingerprint}){ATTEMPT_FILE}")


class UncountedWin(NamedTuple):
    """A win is kept until its review is in the journal, which may be a launch later."""

    attempt: Attempt
    when: int
    """The journal enters it at this time, so that counting it twice changes nothing."""


def _parse_win(table: Toml) -> UncountedWin:
    puzzle = formats.read(typed(table["link"], str)).puzzle
    return UncountedWin(attempt_file.parse(puzzle, table), typed(table.get("when", now()), int))


WIN = whole_table(VERSION, _parse_win)


def win_files(store: Store) -> list[str]:
    return store.names("wins/", r"[\w.-]+\.toml")


def keep_win(store: Store, attempt: Attempt) -> str:
    """Store a win for the journal, and return the name of its file."""
    table = {"when": now(), "link": formats.text_of(attempt.puzzle)}
    file = store.new_name("wins/win", ".toml")
    store.save(file, VERSION, table | attempt_file.to_table(attempt), durable=False)
    return file
