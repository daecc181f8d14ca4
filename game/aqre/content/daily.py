"""The daily puzzle, which comes from the date alone."""

import tomllib
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from aqre import formats
from aqre.content.packs import Entry, Pack
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.formats.pack import Contents, Slot

if TYPE_CHECKING:
    from aqre.engine.budget import OnProgress

PACK = "daily"
_WEEK = (
    ("Monday", "gentle", 7),
    ("Tuesday", "easy", 7),
    ("Wednesday", "easy", 9),
    ("Thursday", "medium", 8),
    ("Friday", "medium", 10),
    ("Saturday", "hard", 9),
    ("Sunday", "expert", 9),
)
"""Each day's name, its difficulty and the side of its board."""
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_TRIES = 6


def today() -> date:
    """The local date."""
    return date.today()


def difficulty_of(day: date) -> str:
    return _WEEK[day.weekday()][1]


def title_of(day: date) -> str:
    return f"{_WEEK[day.weekday()][0]} {day.day} {MONTHS[day.month - 1]}"


def shipped(day: date) -> Puzzle | None:
    """The puzzle of a day that is fixed in `dailies.toml`, and so needs no generator."""
    text = Path(__file__).with_name("dailies.toml").read_text(encoding="utf-8")
    link = tomllib.loads(text)["days"].get(day.isoformat())
    return replace(formats.read(link).puzzle, title=title_of(day)) if link else None


def make(day: date, *, progress: "OnProgress" = lambda _: None) -> Puzzle:
    """The themes take turns. One that yields nothing that day gives way to the next."""
    if fixed := shipped(day):
        return fixed
    from aqre.engine.generator import THEMES, Request, generate  # Not needed to reach the menu.
    from aqre.engine.rating import Difficulty

    (_, difficulty, side), number, themes = _WEEK[day.weekday()], day.toordinal(), list(THEMES)
    for turn in range(number, number + _TRIES):
        request = Request(side, side, seed=number, difficulty=Difficulty(difficulty))
        request = replace(request, theme=themes[turn % len(themes)])
        try:
            return replace(generate(request, progress=progress), title=title_of(day))
        except PuzzleError:
            continue
    raise PuzzleError(f"no puzzle was found for {day}")


def entry(day: date, puzzle: Puzzle) -> Entry:
    slot = Slot(day.isoformat(), title_of(day), difficulty_of(day))
    return Pack(PACK, Contents("Daily puzzle", (slot,)), lambda _: Document(puzzle)).entry(0)
