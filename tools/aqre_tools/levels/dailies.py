"""This tool adds days to the daily puzzles: `python -m aqre_tools.levels.dailies LAST`.

Each day is the best looking of a few candidates. A day that is in the file is never changed.
"""

import argparse
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from pathlib import Path

from aqre import formats
from aqre.content import daily
from aqre.engine.generator.dice import Dice
from aqre.engine.puzzle import Puzzle
from aqre_tools.commands import positive
from aqre_tools.levels.curation import best_first, made
from aqre_tools.parallel import cores, with_bar

CANDIDATES = {"medium": 2, "expert": 2}
"""The difficulties that are slow to make get so many candidates. The others get three."""
PATIENCE = 0.3


def choose(day: date, turn: int = 0) -> str:
    """Return the link of a day's puzzle. Each further `turn` draws other candidates."""
    dice, found = Dice(f"daily {day}" + " again" * turn), list[Puzzle]()
    while len(found) < CANDIDATES.get(daily.planned_difficulty(day), 3):
        request = replace(daily.request_for(day), seed=dice.below(10**9))
        found = best_first([*found, made(PATIENCE, request)])
    return formats.write(found[0], "url")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m aqre_tools.levels.dailies", description=__doc__)
    parser.add_argument("last", type=date.fromisoformat, help="the last day, as YYYY-MM-DD")
    parser.add_argument("--jobs", type=positive, default=cores(), help="default: every core")
    parser.add_argument("--file", type=Path, default=daily.FILE, help="default: the shipped one")
    args = parser.parse_args(argv)
    try:
        links = tomllib.loads(args.file.read_text("utf-8"))["days"]
        latest = date.fromisoformat(max(links))
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"{args.file} is no file of daily puzzles: {error}")
    days = [latest + timedelta(n + 1) for n in range((args.last - latest).days)]
    with args.file.open("a", encoding="utf-8", newline="\n") as file:
        for day, link in zip(days, with_bar(choose, days, args.jobs, "days"), strict=True):
            turns = count(1)
            while link in links.values():
                link = choose(day, next(turns))
            links[day] = link
            print(f'{day} = "{link}"', file=file, flush=True)


if __name__ == "__main__":
    main()
