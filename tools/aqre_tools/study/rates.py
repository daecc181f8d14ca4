"""These tables count how often a raw board has some property."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from aqre.engine.ladder import LADDER, Grade, climb
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status, solve
from aqre_tools.parallel import with_bar
from aqre_tools.study import published
from aqre_tools.study.raw_boards import Raw
from aqre_tools.study.solvers import finishes_without
from aqre_tools.study.tables import Rate, Row, Table, Value

DIAL_SIDE = 8
_ABLATIONS = {f"−{level}": level for level in LADDER[:-1]}
_BANDS = {"under 55%": (0, 55), "55% to 60%": (55, 60), "60% or more": (60, 101)}


class BoardResult(NamedTuple):
    """This is what was measured of one raw board."""

    traits: set[str]
    """These are the levels and ablations that finish the board, and the search's verdict."""
    regions: int
    numbers: int
    shaded: float
    """This is the sum of the numbers, in percent of the board."""


def finishing_levels(puzzle: Puzzle) -> Iterator[Grade]:
    marks = BLANK
    for level in LADDER:
        marks = climb(puzzle.constraints, marks, level) or BLANK
        if marks.known == puzzle.grid.all:
            yield level


def examine(raw: Raw) -> BoardResult:
    puzzle = raw.puzzle()
    traits: set[str] = {solve(puzzle).status, *finishing_levels(puzzle)}
    # What the whole ladder cannot finish, no part of it can.
    if Grade.PROBE in traits:
        traits |= {name for name, level in _ABLATIONS.items() if finishes_without(puzzle, level)}
    shaded = 100 * sum(number for _, number in puzzle.quotas) / raw.side**2
    return BoardResult(traits, len(puzzle.regions), len(puzzle.quotas), shaded)


def _sample(recipe: Raw, boards: int, jobs: int) -> list[BoardResult]:
    raws = [recipe._replace(seed=f"{recipe} {n}") for n in range(boards)]
    return list(with_bar(examine, raws, jobs, f"{recipe.side}×{recipe.side} raw boards"))


def _rates(
    sample: Sequence[BoardResult], traits: Iterable[str], theirs: Sequence[float], of: int
) -> Row:
    return [
        Rate(sum(trait in outcome.traits for outcome in sample), len(sample), percent, of)
        for trait, percent in zip(traits, theirs, strict=True)
    ]


def ladder(seed: int, boards: int, jobs: int) -> Iterator[Table]:
    finished, ablated, beyond, by_shade = [], [], [], []
    traits, of = (*LADDER, Status.UNIQUE), published.LADDER_BOARDS
    for side, theirs in published.LADDER.items():
        name, sample = f"{side}×{side}", _sample(Raw(f"ladder {seed}", side), boards, jobs)
        finished.append([name, *_rates(sample, traits, theirs, of)])
        ablated.append([name, *_rates(sample, _ABLATIONS, published.ABLATION[side], of)])
        by_shade.append([name, *(_unique_within(sample, *band) for band in _BANDS.values())])
        unique = [outcome for outcome in sample if Status.UNIQUE in outcome.traits]
        stuck = sum(Grade.PROBE not in outcome.traits for outcome in unique)
        hits, total = published.BEYOND_PROBE[side]
        rate = Rate(stuck, len(unique), 100 * hits / total, total) if unique else "–"
        unknown = sum(Status.UNKNOWN in outcome.traits for outcome in sample)
        beyond.append(
            [name, Value(f"{stuck} of {len(unique)}", f"{hits} of {total}"), rate, unknown]
        )
    header = ("board", "quota", "+quad", "+bridge", "+probe", "unique")
    yield Table("ladder", f"Finished without guessing, of {boards} raw boards", header, finished)
    yield Table("ablation", "Finished with one rule set taken out", ("board", *_ABLATIONS), ablated)
    columns = ("board", "boards", "share", "left undecided by the search")
    yield Table("beyond-probe", "Unique, but not finished by probe", columns, beyond)
    yield Table("by-shade", "Unique boards, by their shaded share", ("board", *_BANDS), by_shade)


def _unique_within(sample: Sequence[BoardResult], low: int, high: int) -> str:
    band = [Status.UNIQUE in outcome.traits for outcome in sample if low <= outcome.shaded < high]
    return f"{100 * fmean(band):.1f}% of {len(band)}" if band else "–"


def density(seed: int, boards: int, jobs: int) -> Table:
    rows, traits = [], (Status.UNIQUE, Grade.PROBE, Grade.BRIDGE)
    for share, (*theirs, numbers) in published.DENSITY.items():
        sample = _sample(Raw(f"density {seed}", DIAL_SIDE, density=share), boards, jobs)
        kept = Value(fmean(outcome.numbers for outcome in sample), numbers)
        rows.append([share, *_rates(sample, traits, theirs, published.DIAL_BOARDS), kept])
    header = ("density", "unique", "probe finishes", "bridge finishes", "numbers kept")
    return Table("density", f"The density dial, on {boards} 8×8 boards a point", header, rows)


def granularity(seed: int, boards: int, jobs: int) -> Table:
    rows, traits = [], (Status.UNIQUE, Grade.PROBE, Grade.QUOTA)
    for largest, (*theirs, regions) in published.GRANULARITY.items():
        sample = _sample(Raw(f"granularity {seed}", DIAL_SIDE, largest), boards, jobs)
        mean = Value(fmean(outcome.regions for outcome in sample), regions)
        rows.append([largest, *_rates(sample, traits, theirs, published.DIAL_BOARDS), mean])
    header = ("largest region", "unique", "probe finishes", "quota finishes", "regions")
    title = f"The granularity dial, on {boards} 8×8 boards a point"
    return Table("granularity", title, header, rows)
