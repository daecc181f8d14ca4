"""The daily puzzles that the player has opened. Once kept, a day's puzzle never changes."""

from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from aqre import formats
from aqre.content import daily
from aqre.content.packs import Entry
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.notices import Notices
from aqre.saves.storage import Store, Toml, typed


def _parse(table: Toml) -> Puzzle:
    return formats.read(typed(table["link"], str)).puzzle


class Dailies:
    def __init__(self, notices: Notices) -> None:
        self._folder, self._open = (
            data_folder() / "dailies",
            partial(Store, parse=_parse, notices=notices),
        )
        self._kept: dict[date, Puzzle] = {}

    def load(self, day: date) -> Entry | None:
        puzzle = self._kept.get(day) or self._open(self._path(day)).load() or daily.shipped(day)
        return daily.entry(day, puzzle) if puzzle else None

    def find(self, name: str) -> Entry | None:
        """By an entry's name, such as `daily/2030-01-31`."""
        with suppress(ValueError):
            return self.load(date.fromisoformat(name.removeprefix(f"{daily.PACK}/")))
        return None

    def keep(self, day: date, puzzle: Puzzle) -> Entry:
        self._kept[day] = puzzle
        self._open(self._path(day)).save({"link": formats.write(puzzle, "url")})
        return daily.entry(day, puzzle)

    def _path(self, day: date) -> Path:
        return self._folder / f"{day.isoformat()}.toml"
