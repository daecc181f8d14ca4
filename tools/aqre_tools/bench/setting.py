"""What new puzzles are like, how quickly they are made, and how many layouts can be numbered."""

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time

from aqre import formats
from aqre.engine import walkthrough
from aqre.engine.generator import Limits, Request, generate, number
from aqre.engine.generator.judging import SHORT
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Variant
from aqre_tools.bench import puzzles
from aqre_tools.bench.release import by_turns, importing
from aqre_tools.commands import positive

SIDE, NUMBERING_SECONDS = 10, 30
_GENERATE = f"""
import json, sys, time
from aqre import api
for options in map(json.loads, sys.stdin):
    start = time.process_time()
    puzzle = api.generate({SIDE}, {SIDE}, **options)
    print(json.dumps([time.process_time() - start, api.write(puzzle, "url")]), flush=True)
"""


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench setting", description=__doc__)
    add = parser.add_argument
    add("path", type=Path, nargs="?", help=f"number its layouts with no giveaway: {puzzles.HELP}")
    add("--seeds", type=positive, default=20, help="for each median (default 20)")
    add("--beside", type=Path, metavar="DIR", help="another checkout, to take turns with")
    add("--variants", action="store_true", help="time each variant and shape beside plain boards")
    args = parser.parse_args(argv)
    if args.variants:
        _variants(args.seeds)
        return 0
    if args.path:
        _number(args.path)
        return 0
    versions = [dict(os.environ), *([importing(args.beside)] if args.beside else [])]
    print("| 10×10 | median | slowest | in all | giveaways | with none | short | numbered |")
    print("|---" * 8 + "|")
    for difficulty in Difficulty:
        asked = [json.dumps({"difficulty": difficulty, "seed": n}) for n in range(args.seeds)]
        names = difficulty, "the other"
        for name, runs in zip(names, by_turns(_GENERATE, asked, *versions), strict=False):
            times = [seconds for seconds, _ in runs]
            spent = f"{median(times):.2f} s | {max(times):.1f} s | {sum(times):.1f} s"
            boards = [formats.read(link).puzzle for _, link in runs]
            print(f"| {name} | {spent} | {_described(boards)} |", flush=True)
    return 0


def _variants(seeds: int) -> None:
    """Every kind takes its turn at each seed."""
    kinds = {"plain": Request(8, 8), "a leaf": Request(8, 8, shape="leaf")}
    kinds |= {variant: Request(8, 8, variants=(variant,)) for variant in Variant}
    words, times = list(Difficulty)[1:4], defaultdict[tuple[str, str], list[float]](list)
    for word, seed, kind in product(words, range(seeds), kinds):
        start = process_time()
        generate(replace(kinds[kind], difficulty=word, seed=seed))
        times[kind, word].append(process_time() - start)
    print(f"| 8×8 | {' | '.join(words)} | slowest |\n{'|---' * 5}|")
    for kind in kinds:
        ratios = (median(times[kind, word]) / median(times["plain", word]) for word in words)
        cells = (
            f"{median(times[kind, w]):.2f} s, {r:.1f}×" for w, r in zip(words, ratios, strict=True)
        )
        print(f"| {kind} | {' | '.join(cells)} | {max(max(times[kind, w]) for w in words):.1f} s |")


def _giveaways(puzzle: Puzzle) -> int:
    return sum(is_giveaway(*one) for one in puzzle.quotas)


def _described(boards: Sequence[Puzzle]) -> str:
    numbers, given = sum(len(board.quotas) for board in boards), list(map(_giveaways, boards))
    short = sum(all(s.reason and s.chain <= SHORT for s in walkthrough.steps(b)) for b in boards)
    numbered = numbers / sum(len(board.regions) for board in boards)
    return f"{sum(given) / numbers:.0%} | {given.count(0)} | {short} | {numbered:.0%}"


def _number(path: Path) -> None:
    boards = [p for p in puzzles.load(path) if max(p.width, p.height) <= SIDE and not _giveaways(p)]
    made, refused = list[float](), list[float]()
    for board in boards:
        start, outcome = process_time(), made
        try:
            bare = replace(board, regions=tuple(Region(r.cells) for r in board.regions))
            number(bare, limits=Limits(no_giveaways=True))
        except PuzzleError:
            outcome = refused
        outcome.append(process_time() - start)
    quick = sum(seconds < NUMBERING_SECONDS for seconds in made)
    print(f"numbered with no giveaway within {NUMBERING_SECONDS} s: {quick} of {len(boards)}")
    print("seconds:", *(f"{seconds:.1f}" for seconds in sorted(made)))
    print("refused after:", *(f"{seconds:.0f}" for seconds in refused))
