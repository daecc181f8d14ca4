"""The game keeps each daily puzzle that it makes, so that a day's puzzle never changes."""

from contextlib import suppress
from datetime import date

from aqre import formats
from aqre.content import daily
from aqre.content.packs import Entry
from aqre.engine.puzzle import Puzzle
from aqre.formats.toml import typed
from aqre.saves.store import Store, whole_table

DAILY = whole_table(1, lambda table: formats.read(typed(table["link"], str)).puzzle)


class Dailies:
    """This gives each day's puzzle, if it ships with the game or was made before."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self, day: date) -> Entry | None:
        puzzle = self._store.load(f"dailies/{day}.toml", DAILY) or daily.shipped(day)
        return daily.entry(day, puzzle) if puzzle else None

    def find(self, name: str) -> Entry | None:
        """Load the entry of a name such as `daily/2030-01-31`."""
        with suppress(ValueError):
            return self.load(date.fromisoformat(name.removeprefix(f"{daily.PACK}/")))
        return None

    def keep(self, day: date, puzzle: Puzzle) -> Entry:
        self._store.save(f"dailies/{day}.toml", DAILY.version, {"link": formats.text_of(puzzle)})
        return daily.entry(day, puzzle)
