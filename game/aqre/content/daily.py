"""The daily puzzle comes from the date alone."""

import re
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aqre import formats
from aqre.content.packs import Entry, Pack
from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.puzzle import Puzzle
from aqre.engine.terms import term
from aqre.formats import Document
from aqre.formats.pack import Contents, Slot
from aqre.language import later, say

if TYPE_CHECKING:
    from aqre.engine.generator import Request

PACK = "daily"
FILE = Path(__file__).with_name("dailies.toml")
_WEEK = (
    (later("Monday"), "gentle", 7),
    (later("Tuesday"), "easy", 7),
    (later("Wednesday"), "easy", 9),
    (later("Thursday"), "medium", 8),
    (later("Friday"), "medium", 10),
    (later("Saturday"), "hard", 9),
    (later("Sunday"), "expert", 9),
)
"""Each day has a name, a difficulty and the side of its board."""
_MONTHS = (
    later("January"),
    later("February"),
    later("March"),
    later("April"),
    later("May"),
    later("June"),
    later("July"),
    later("August"),
    later("September"),
    later("October"),
    later("November"),
    later("December"),
)


def today() -> date:
    """Return the local date. Tests replace this function to travel in time."""
    return date.today()


def difficulty_of(day: date) -> str:
    """Return the weekday's difficulty, unless the day's fixed board is now rated otherwise."""
    return _fixed("rerated").get(str(day)) or planned_difficulty(day)


def planned_difficulty(day: date) -> str:
    return _WEEK[day.weekday()][1]


def title_of(day: date) -> str:
    weekday, month = say(_WEEK[day.weekday()][0]), say(_MONTHS[day.month - 1])
    return say("{weekday} {day} {month}", weekday=weekday, day=day.day, month=month)


def month_of(day: date) -> str:
    return say("{month} {year}", month=say(_MONTHS[day.month - 1]), year=day.year)


def summary(day: date) -> str:
    return f"{title_of(day)}  ·  {term(difficulty_of(day))}"


def shipped(day: date) -> Puzzle | None:
    """Return the puzzle of a day that is fixed in `FILE`, and so needs no generator."""
    link = _fixed("days").get(str(day))
    return replace(formats.read(link).puzzle, title=title_of(day)) if link else None


@cache
def _fixed(table: str) -> dict[str, str]:
    """Read one table of the file. Parsing it all as TOML would delay the first frame."""
    lines = FILE.read_text(encoding="utf-8").partition(f"[{table}]")[2].partition("\n[")[0]
    return dict(re.findall(r'^(\S+) = "(.+)"$', lines, re.MULTILINE))


def request_for(day: date) -> "Request":
    from aqre.engine.generator import Request  # The generator is slow to import.
    from aqre.engine.rating import Difficulty

    _, difficulty, side = _WEEK[day.weekday()]
    return Request(side, side, seed=day.toordinal(), difficulty=Difficulty(difficulty))


def make(day: date, *, progress: OnProgress = no_progress) -> Puzzle:
    """Return a day's puzzle, which is generated unless it ships with the game."""
    if fixed := shipped(day):
        return fixed
    from aqre.engine.generator import generate

    return replace(generate(request_for(day), progress=progress), title=title_of(day))


def entry(day: date, puzzle: Puzzle) -> Entry:
    """Return a day's puzzle as the one entry of the daily pack."""

    def worded(words: str) -> str:
        return title_of(day) if words == slot.title else say(words)

    slot = Slot(day.isoformat(), day.isoformat(), difficulty_of(day))
    contents = Contents(later("Daily puzzle"), (slot,))
    return Pack(PACK, contents, lambda _: Document(puzzle), worded).entry(0)
