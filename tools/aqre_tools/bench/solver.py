"""Our uniqueness proof against clingo's, and against puzzlekit's search for one solution.

All three run in this process, on one thread, from a puzzle in memory to a checked answer. Each
time is the least processor time of a few runs, every one from a fresh copy of the puzzle. A peer
that reaches the cap is charged the time it took to get there, so its ratio is a lower bound.
"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple, TypeAlias

from aqre.engine.grid import MAX_SIDE, Cells, Grid
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import Status, solve
from aqre_tools.bench import memory, puzzles

Solver: TypeAlias = Callable[[Puzzle, float | None], list[Cells] | None]
"""Takes a cap in seconds, if any. Gives the shading of its solutions, or None if it gave up."""

RUNS = 5
LONG = 0.5
"""A run of more seconds than this is not repeated."""


class Timing(NamedTuple):
    seconds: float
    found: list[Cells] | None


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench solver", description=__doc__)
    parser.add_argument("path", type=Path, help=f"unique puzzles: {puzzles.HELP}")
    parser.add_argument("--cap", type=float, default=20, help="seconds for a peer on one puzzle")
    parser.add_argument("--each", action="store_true", help="print every puzzle's times")
    args = parser.parse_args(argv)
    boards = puzzles.load(args.path)
    # A child's peak starts at its parent's, so this comes before the peers are imported.
    largest = max(boards, key=lambda puzzle: puzzle.grid.all.bit_count())
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        peak = pool.submit(_peak_memory, largest).result()
    try:
        from aqre_tools.bench.peers import with_clingo, with_puzzlekit
    except ImportError as error:
        print(f"{error}: install the `peers` extra", file=sys.stderr)
        return 2

    solvers = {"aqre": _ours, "clingo": with_clingo, "puzzlekit": with_puzzlekit}
    table = []
    for number, puzzle in enumerate(boards, 1):
        row = {name: _timed(solver, puzzle, args.cap) for name, solver in solvers.items()}
        if fault := disagreement(puzzle, row):
            print(f"puzzle {number}, {_size(puzzle.grid)}: {fault}", file=sys.stderr)
            return 1
        if args.each:
            times = "  ".join(f"{name} {t.seconds * 1000:9.2f} ms" for name, t in row.items())
            print(f"{number:4} {_size(puzzle.grid):>6}  {times}", flush=True)
        table.append(row)

    print(f"{len(boards)} puzzles, all answers checked; peers capped at {args.cap:g} s")
    for name in solvers:
        print(_summary(name, table))
    print(f"peak memory of a process that solves the {_size(largest.grid)}: {peak}")
    grids = [Grid(side, side) for side in range(1, MAX_SIDE + 1)]
    slowest = max(_timed(_ours, Puzzle(g, (Region(g.all),)), args.cap).seconds for g in grids)
    print(f"slowest empty square board up to {_size(grids[-1])}: {slowest * 1000:.1f} ms")
    return 0


def disagreement(puzzle: Puzzle, row: dict[str, Timing]) -> str | None:
    """What is wrong, unless we prove one legal solution and every peer that ended has the same."""
    ours = row["aqre"].found
    if ours is None or len(ours) != 1:
        return "it was not proved unique"
    if not puzzle.constraints.is_solved(Marks(ours[0], puzzle.grid.all ^ ours[0])):
        return "our solution breaks a rule"
    others = [name for name, timing in row.items() if timing.found not in (None, ours)]
    return f"{others[0]} has another answer" if others else None


def _ours(puzzle: Puzzle, _cap: float | None) -> list[Cells] | None:
    verdict = solve(puzzle)
    return None if verdict.status is Status.UNKNOWN else [s.shaded for s in verdict.solutions]


def _timed(solver: Solver, puzzle: Puzzle, cap: float) -> Timing:
    timings: list[Timing] = []
    for run in range(RUNS):
        fresh = Puzzle(Grid(puzzle.grid.width, puzzle.grid.height), puzzle.regions)
        start = time.process_time()
        # Once a peer is known to end, it is spared the cost of being watched.
        found = solver(fresh, None if run else cap)
        timings.append(Timing(max(time.process_time() - start, 1e-6), found))
        if found is None or timings[-1].seconds > LONG:
            break
    return min(timings, key=lambda timing: timing.seconds)


def _summary(name: str, table: Sequence[dict[str, Timing]]) -> str:
    times = [row[name].seconds for row in table]
    line = f"{name:10} total {sum(times):8.3f} s, median {median(times) * 1000:7.2f} ms"
    if name == "aqre":
        return f"{line}, worst {max(times) * 1000:.1f} ms"
    ratios = [row[name].seconds / row["aqre"].seconds for row in table]
    return (
        f"{line}, {sum(row[name].found is None for row in table)} capped; "
        f"we are {geometric_mean(ratios):.1f}× as fast by geometric mean, "
        f"{min(ratios):.2f}× at least, slower on {sum(ratio < 1 for ratio in ratios)}"
    )


def _peak_memory(puzzle: Puzzle) -> str:
    solve(puzzle)
    return memory.peak()


def _size(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"
