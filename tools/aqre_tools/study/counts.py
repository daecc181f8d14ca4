"""These tables count shadings, solutions and guesses."""

from functools import partial
from statistics import median

from aqre.content import catalog
from aqre.engine.generator.dice import Dice, legal_shading
from aqre.engine.grid import Grid
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import count
from aqre_tools import reference
from aqre_tools.levels.verify import reference_solutions
from aqre_tools.parallel import with_bar
from aqre_tools.study import published
from aqre_tools.study.raw_boards import Raw
from aqre_tools.study.solvers import count_by_bitmask, guess
from aqre_tools.study.tables import Row, Table, Value

CROSS_CHECKED = ((4, 0.5), (5, 0.5), (5, 1.0), (6, 0.75), (6, 1.0), (7, 0.75), (8, 1.0))
"""Each kind of board has a side and a density."""
BANK_GUESSES = 2000
_OUTCOMES = True, False, None
"""Two counts are equal or unequal, or else one was capped."""


def exact() -> Table:
    rows, faults = list[Row](), 0
    for side, theirs in published.SHADINGS.items():
        empty = Puzzle.on_ground(Grid(side, side), {})
        ours = (
            count_by_bitmask(side),
            len(reference_solutions(empty, None)),
            count(empty, 1 << side * side).count,
        )
        faults += sum(total != theirs for total in ours)
        rows.append([f"{side}×{side}", *(Value(total, theirs) for total in ours)])
    header = ("board", "bitmask loop", "reference solver", "engine")
    return Table("exact", "Legal shadings of a board with no numbers", header, rows, faults)


def _shading(side: int, seed: str) -> tuple[float, int]:
    shaded, dropped = legal_shading(Grid(side, side), Dice(seed))
    return 100 * shaded.bit_count() / side**2, dropped


def shaded_share(seed: int, boards: int, jobs: int) -> Table:
    rows: list[Row] = []
    for side, (middle, span) in published.SHADED_SHARE.items():
        seeds = [f"shading {seed} {side} {n}" for n in range(boards)]
        drawn = with_bar(partial(_shading, side), seeds, jobs, "shadings")
        shares, drops = zip(*drawn, strict=True)
        dropped = sum(drops)
        rows.append(
            [
                f"{side}×{side}",
                Value(median(shares), middle),
                Value(f"{min(shares):.1f}–{max(shares):.1f}", span),
                Value(100 * dropped / (dropped + boards), published.DROPPED),
            ]
        )
    header = ("board", "median", "range", "searches dropped")
    return Table("shaded", f"Shaded share of {boards} random legal shadings, %", header, rows)


def _compare(most_guesses: int, raw: Raw) -> list[bool | None]:
    """Tell for each level whether its count equals the brute force's, or None if either was
    capped."""
    puzzle = raw.puzzle()
    try:
        truth = len(reference_solutions(puzzle, None, most_guesses))
    except reference.TooHard:
        return [None] * len(LADDER)
    tallies = (guess(puzzle, level, most_guesses) for level in LADDER)
    return [tally.solutions == truth if tally else None for tally in tallies]


def cross_check(seed: int, boards: int, most_guesses: int, jobs: int) -> Table:
    raws = [
        Raw(f"cross-check {seed} {side} {density} {n}", side, density=density)
        for n in range(boards)
        for side, density in CROSS_CHECKED
    ]
    results = list(with_bar(partial(_compare, most_guesses), raws, jobs, "counts"))
    rows: list[Row] = [
        [level, *map(column.count, _OUTCOMES)]
        for level, column in zip(LADDER, zip(*results, strict=True), strict=True)
    ]
    totals = [sum(result.count(kind) for result in results) for kind in _OUTCOMES]
    rows.append(["all", *map(Value, totals, published.COMPARED)])
    header = ("level", "equal", "unequal", f"skipped at {most_guesses:,} guesses")
    _, unequal, _ = totals
    return Table("cross-check", "Solution counts, against brute force", header, rows, unequal)


def bank() -> Table:
    entries = catalog.bank()
    rows: list[Row] = []
    for side, (numbers, regions, guesses) in published.BANK.items():
        puzzles = [entry.puzzle for entry in entries if entry.puzzle.width == side]
        rows.append(
            [
                f"{side}×{side}",
                len(puzzles),
                Value(median(len(puzzle.quotas) for puzzle in puzzles), numbers),
                Value(median(len(puzzle.regions) for puzzle in puzzles), regions),
                Value(median(_guesses(puzzle, Grade.BRIDGE) for puzzle in puzzles), guesses),
                median(_guesses(puzzle, Grade.QUAD) for puzzle in puzzles),
            ]
        )
    header = ("board", "boards", "numbers", "regions", "guesses at bridge", "guesses at quad")
    title = f"The bank: medians of its {len(entries)} [{published.BANK_BOARDS}] boards"
    return Table("bank", title, header, rows)


def _guesses(puzzle: Puzzle, level: Grade) -> int:
    """Return the guesses that it takes to prove a board unique. A capped run counts as the cap."""
    tally = guess(puzzle, level, BANK_GUESSES)
    return tally.guesses if tally else BANK_GUESSES
