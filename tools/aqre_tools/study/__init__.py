"""The study measures the published figures on Aqre afresh. docs/study.md gives the method."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from aqre.saves.files import write_atomically
from aqre_tools.study import counts, rates
from aqre_tools.study.tables import LEGEND, Table


class Scale(NamedTuple):
    """A scale says how many boards each part of the study samples."""

    ladder_boards: int
    dial_boards: int
    cross_checked_boards: int
    most_guesses: int


FULL = Scale(2000, 1000, 20, 20_000)
QUICK = Scale(30, 15, 2, 500)


def measure(scale: Scale, seed: int, jobs: int) -> Iterator[Table]:
    yield counts.exact()
    yield counts.shaded_share(seed, scale.ladder_boards, jobs)
    yield counts.cross_check(seed, scale.cross_checked_boards, scale.most_guesses, jobs)
    yield from rates.ladder(seed, scale.ladder_boards, jobs)
    yield rates.density(seed, scale.dial_boards, jobs)
    yield rates.granularity(seed, scale.dial_boards, jobs)
    yield counts.bank()


def save(tables: Sequence[Table], seed: int, folder: Path) -> None:
    page = [f"# The Aqre study, seed {seed}\n\n{LEGEND}\n", *(table.markdown for table in tables)]
    data = {"format": 1, "seed": seed, "tables": [table.data for table in tables]}
    write_atomically(folder / "tables.md", "\n".join(page))
    write_atomically(folder / "tables.json", json.dumps(data, indent=1) + "\n")
