"""How fast the generator is, on one core, and how it compares with drawing boards and filtering."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import count
from statistics import median
from time import process_time

from aqre.engine.generator import Request, generate
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.puzzle import Puzzle
from aqre_tools.commands import positive
from aqre_tools.study.rates import finishing_levels
from aqre_tools.study.sampling import Raw

SECONDS = {
    (10, Grade.QUOTA): 1,
    (10, Grade.QUAD): 1,
    (10, Grade.BRIDGE): 1,
    (10, Grade.PROBE): 4,
    (20, Grade.BRIDGE): 30,
}
MOST_NUMBERS = 18
WORST_TAIL = 10


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("python -m aqre_tools.bench generator", description=__doc__)
    add = parser.add_argument
    add("--seeds", type=positive, default=20, help="for each median (default 20)")
    add("--tail", type=positive, default=1000, help="seeds for the slowest (default 1000)")
    add("--filter", type=positive, default=30, help="seconds of filtering a size (default 30)")
    args = parser.parse_args(argv)
    print("| figure | measured | target | met |\n|---|---|---|---|")
    met = []
    kinds = [*((side, level) for side in (8, 10) for level in LADDER), (20, Grade.BRIDGE)]
    runs = {kind: _timed(*kind, args.seeds) for kind in kinds}
    for (side, level), limit in SECONDS.items():
        seconds = median(runs[side, level][0])
        name = f"{side}×{side} {level}, median"
        met.append(_row(name, f"{seconds:.2f} s", f"under {limit} s", seconds < limit))
    for level in LADDER[1:]:
        numbers = median(len(puzzle.quotas) for puzzle in runs[10, level][1])
        name, target = f"numbers on a 10×10 {level} board, median", f"{MOST_NUMBERS} or fewer"
        met.append(_row(name, f"{numbers:g}", target, numbers <= MOST_NUMBERS))
    times, _ = _timed(10, Grade.QUAD, args.tail)
    tail = max(times) / median(times)
    name = f"slowest of {args.tail} seeds at 10×10 quad"
    met.append(_row(name, f"{tail:.1f} × the median", f"{WORST_TAIL} or less", tail <= WORST_TAIL))

    print("\n| boards a second | ours | filtering | ratio |\n|---|---|---|---|")
    for side in (8, 10):
        found, seconds = _filtered(side, args.filter)
        for level in LADDER:
            ours = args.seeds / sum(runs[side, level][0])
            # With none found, the true rate is under 3 in the time taken, at 95% confidence.
            ratio = f"{'' if found[level] else 'over '}{ours * seconds / (found[level] or 3):.3g}"
            theirs = f"{found[level] / seconds:.3g} ({found[level]} of {found.total()} drawn)"
            print(f"| {side}×{side} {level} | {ours:.3g} | {theirs} | {ratio} |", flush=True)
    return 0 if all(met) else 1


def _row(name: str, measured: str, target: str, met: bool) -> bool:
    print(f"| {name} | {measured} | {target} | {'yes' if met else 'NO'} |", flush=True)
    return met


def _timed(side: int, level: Grade, seeds: int) -> tuple[list[float], list[Puzzle]]:
    times, puzzles = [], []
    for seed in range(seeds):
        start = process_time()
        puzzles.append(generate(Request(side, side, level, seed)))
        times.append(process_time() - start)
    return times, puzzles


def _filtered(side: int, seconds: int) -> tuple[Counter[Grade | None], float]:
    """The grades of raw boards, drawn for about this long.

    A board that the ladder finishes is unique, so filtering is not charged for a search. Nor is
    it charged for thinning: its boards keep a number in every region.
    """
    found: Counter[Grade | None] = Counter()
    start, seeds = process_time(), count()
    while process_time() - start < seconds:
        found[next(finishing_levels(Raw(f"filter {next(seeds)}", side).puzzle()), None)] += 1
    return found, process_time() - start
