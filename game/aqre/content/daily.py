"""The daily puzzle, which comes from the date alone."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from aqre import formats
from aqre.content.packs import Entry, Pack
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.formats.pack import Contents, Slot

if TYPE_CHECKING:
    from aqre.engine.budget import OnProgress
    from aqre.engine.generator import Request

PACK = "daily"
FILE = Path(__file__).with_name("dailies.toml")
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


def today() -> date:
    """The local date."""
    return date.today()


def difficulty_of(day: date) -> str:
    return _WEEK[day.weekday()][1]


def title_of(day: date) -> str:
    return f"{_WEEK[day.weekday()][0]} {day.day} {MONTHS[day.month - 1]}"


def shipped(day: date) -> Puzzle | None:
    """The puzzle of a day that is fixed in `FILE`, and so needs no generator."""
    line = re.search(rf'^{day} = "(.+)"$', FILE.read_text(encoding="utf-8"), re.MULTILINE)
    return replace(formats.read(line[1]).puzzle, title=title_of(day)) if line else None


def request_for(day: date) -> "Request":
    from aqre.engine.generator import Request  # Not needed to reach the menu.
    from aqre.engine.rating import Difficulty

    _, difficulty, side = _WEEK[day.weekday()]
    return Request(side, side, seed=day.toordinal(), difficulty=Difficulty(difficulty))


def make(day: date, *, progress: "OnProgress" = lambda _: None) -> Puzzle:
    if fixed := shipped(day):
        return fixed
    from aqre.engine.generator import generate

    return replace(generate(request_for(day), progress=progress), title=title_of(day))


def entry(day: date, puzzle: Puzzle) -> Entry:
    slot = Slot(day.isoformat(), title_of(day), difficulty_of(day))
    return Pack(PACK, Contents("Daily puzzle", (slot,)), lambda _: Document(puzzle)).entry(0)
