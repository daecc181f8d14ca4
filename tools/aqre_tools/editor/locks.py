"""The locks of saved puzzles. They are the setter's own, so a puzzle that is shared has none."""

from aqre.engine.grid import Cells, each
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.notices import Notices
from aqre.saves.storage import Store, Toml, typed


def _parse(table: Toml) -> dict[str, list[int]]:
    rows = typed(table["regions"], dict).items()
    return {key: [typed(place, int) for place in typed(row, list)] for key, row in rows}


class Locks:
    """For each fingerprint, the places of the locked regions."""

    def __init__(self, notices: Notices) -> None:
        self._store = Store(data_folder() / "locks.toml", _parse, notices)

    def of(self, puzzle: Puzzle) -> Cells:
        places = (self._store.load() or {}).get(puzzle.fingerprint, ())
        return sum(r.cells & -r.cells for place, r in enumerate(puzzle.regions) if place in places)

    def keep(self, puzzle: Puzzle, locks: Cells) -> None:
        places = sorted({puzzle.region_index[cell] for cell in each(locks)})
        with self._store.locked():
            stored = self._store.load() or {}
            if stored.get(puzzle.fingerprint, []) != places:
                self._store.save({"regions": stored | {puzzle.fingerprint: places}})
