"""The levels that ship with the game."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from aqre import formats
from aqre.engine.puzzle import Puzzle
from aqre.paths import LEVELS


class Entry(NamedTuple):
    """A puzzle and where it is shelved, such as `campaign/07`."""

    name: str
    puzzle: Puzzle
    grade: str | None = None

    @property
    def level(self) -> int | None:
        """Its number in the campaign, from 1, if it belongs there."""
        shelf, _, number = self.name.partition("/")
        return int(number) if shelf == "campaign" else None


def campaign() -> list[Entry]:
    return [_load(name) for name in _names("campaign")]


def campaign_length() -> int:
    return len(_names("campaign"))


def bank() -> list[Entry]:
    """The bank's boards, smallest first and then easiest first."""
    from aqre.engine.ladder import Grade  # Not needed to reach the menu.

    rank: dict[str | None, int] = {grade: place for place, grade in enumerate(Grade)}
    entries = [_load(name) for name in _names("bank")]
    return sorted(entries, key=lambda e: (e.puzzle.grid.all.bit_count(), rank.get(e.grade, 0)))


def after(entry: Entry) -> Entry | None:
    """The next puzzle on a shipped level's shelf."""
    shelf = campaign() if entry.level else bank() if entry.name.startswith("bank/") else []
    return next((second for first, second in pairwise(shelf) if first.name == entry.name), None)


def find(name: str) -> Entry | None:
    return _load(name) if name in _names("campaign") or name in _names("bank") else None


@cache
def _names(shelf: str) -> list[str]:
    return sorted(f"{shelf}/{path.stem}" for path in (LEVELS / shelf).glob("*.toml"))


@cache
def _load(name: str) -> Entry:
    document = formats.read((LEVELS / f"{name}.toml").read_bytes())
    return Entry(name, document.puzzle, document.grade)
