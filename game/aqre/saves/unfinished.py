"""Attempts outside the campaign, kept with their history so that they can be taken up again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from aqre.content.catalog import Entry
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.storage import Notices, Store, Toml, typed
from aqre.session.attempt import Attempt, Snapshot


class Unfinished:
    """One file an attempt, named by the puzzle's fingerprint."""

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "attempts"
        self._notices = notices
        # What was last saved, so that the next save spells out only the new steps.
        self._store: Store[Attempt] | None = None
        self._steps: list[tuple[Snapshot, str]] = []

    def has(self, puzzle: Puzzle) -> bool:
        with suppress(OSError):
            return self._path(puzzle).exists()
        return False

    def load(self, puzzle: Puzzle) -> Attempt | None:
        return self._open(puzzle).load()

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> None:
        """Save the attempt, or forget it once there is nothing to come back to."""
        store, steps, past = self._open(entry.puzzle), self._steps, attempt.history.past
        if attempt.solved or not (attempt.moves or attempt.marks.known):
            store.delete()
            return
        while steps and not (len(steps) <= len(past) and steps[-1][0] is past[len(steps) - 1]):
            steps.pop()
        for position in past[len(steps) :]:
            before = steps[-1][0] if steps else Snapshot()
            steps.append((position, _step(entry.puzzle.grid, before, position)))
        table = {"name": entry.name, "hints": attempt.hints, "moves": attempt.moves}
        store.save({**table, "steps": ";".join(text for _, text in steps)}, durable=durable)

    def forget(self, puzzle: Puzzle) -> None:
        self._open(puzzle).delete()

    def latest(self, find: Callable[[str], Entry | None]) -> Entry | None:
        """The puzzle that was last left unfinished, among those that `find` still has unchanged."""
        with suppress(OSError):
            paths = sorted(self._folder.glob("*.toml"), key=lambda path: path.stat().st_mtime_ns)
            for path in reversed(paths):
                name = Store(path, lambda table: typed(table["name"], str), self._notices).load()
                if name and (entry := find(name)) and entry.puzzle.fingerprint == path.stem:
                    return entry
        return None

    def _path(self, puzzle: Puzzle) -> Path:
        return self._folder / f"{puzzle.fingerprint}.toml"

    def _open(self, puzzle: Puzzle) -> Store[Attempt]:
        if self._store is None or self._store.path != self._path(puzzle):
            self._store = Store(self._path(puzzle), partial(_parse, puzzle), self._notices)
        return self._store


def _step(grid: Grid, before: Snapshot, after: Snapshot) -> str:
    """The open trials, then the cells whose shading changed, then those whose white did."""
    changes = (
        " ".join(str(cell - cell // grid.stride) for cell in each(old ^ new))
        for old, new in zip(before.marks, after.marks, strict=True)
    )
    return "/".join((str(len(after.trials)), *changes))


def _parse(puzzle: Puzzle, table: Toml) -> Attempt:
    grid, positions = puzzle.grid, [Snapshot()]

    def cells(numbers: str) -> Cells:
        places = {divmod(int(number), grid.width) for number in numbers.split()}
        if not all(0 <= row < grid.height for row, _ in places):
            raise ValueError("a cell lies off the board")
        return sum(1 << grid.cell(*place) for place in places)

    for step in typed(table["steps"], str).split(";"):
        (depth, shaded, white), (old, trials, _) = step.split("/"), positions[-1]
        marks = Marks(old.shaded ^ cells(shaded), old.white ^ cells(white))
        if marks.shaded & marks.white:
            raise ValueError("a cell has both colours")
        positions.append(Snapshot(marks, (*trials, old)[: int(depth)]))
    attempt = Attempt(puzzle, positions[1])
    for position in positions[2:]:
        attempt.history.push(position)
    attempt.hints, attempt.moves = typed(table["hints"], int), typed(table["moves"], int)
    return attempt
