"""Attempts outside the campaign, kept so that they can be taken up again."""

from contextlib import suppress

from aqre.attempt import Attempt, Position
from aqre.catalog import Entry
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.storage import Notices, Store, Table, typed


class Unfinished:
    """One file an attempt, named by the puzzle's fingerprint."""

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "attempts"
        self._notices = notices

    def load(self, puzzle: Puzzle) -> Attempt | None:
        return self._store(puzzle).load()

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> None:
        """Save the attempt, or forget it once there is nothing to come back to."""
        store, grid = self._store(entry.puzzle), entry.puzzle.grid
        if attempt.solved or not (attempt.moves or attempt.marks.known):
            store.delete()
            return
        table = {
            "name": entry.name,
            "hints": attempt.hints,
            "moves": attempt.moves,
            "marks": attempt.marks.rows(grid),
            "trials": [marks.rows(grid) for marks in attempt.position.trials],
        }
        store.save(table, durable=durable)

    def latest(self) -> str | None:
        """The name of the puzzle that was last left unfinished."""
        with suppress(OSError, ValueError):
            path = max(self._folder.glob("*.toml"), key=lambda path: path.stat().st_mtime_ns)
            return Store(path, lambda table: typed(table["name"], str), self._notices).load()
        return None

    def _store(self, puzzle: Puzzle) -> Store[Attempt]:
        def board(rows: object) -> Marks:
            return Marks.from_rows(puzzle.grid, [typed(row, str) for row in typed(rows, list)])

        def parse(table: Table) -> Attempt:
            trials = tuple(board(rows) for rows in typed(table["trials"], list))
            attempt = Attempt(puzzle, Position(board(table["marks"]), trials))
            attempt.hints, attempt.moves = typed(table["hints"], int), typed(table["moves"], int)
            return attempt

        return Store(self._folder / f"{puzzle.fingerprint}.toml", parse, self._notices)
