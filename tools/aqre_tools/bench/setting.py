"""How quickly puzzles are made by difficulty and theme, and how many layouts can be numbered."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from aqre.engine.generator import THEMES, Request, generate, number
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Region
from aqre.engine.rating import Difficulty
from aqre_tools.bench import puzzles
from aqre_tools.commands import positive

SIDE, NUMBERING_SECONDS = 10, 30


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench setting", description=__doc__)
    parser.add_argument(
        "path", type=Path, nargs="?", help=f"number its 10×10 layouts: {puzzles.HELP}"
    )
    parser.add_argument("--seeds", type=positive, default=20, help="for each median (default 20)")
    args = parser.parse_args(argv)
    if args.path:
        _number(args.path)
        return 0
    print("| 10×10 | median | slowest | refused |\n|---|---|---|---|")
    requests = [Request(SIDE, SIDE, difficulty=difficulty) for difficulty in Difficulty]
    for request in (*requests, *(Request(SIDE, SIDE, theme=theme) for theme in THEMES)):
        runs = [_timed(partial(generate, replace(request, seed=n))) for n in range(args.seeds)]
        times, refused = [seconds for seconds, _ in runs], sum(not made for _, made in runs)
        name = request.difficulty or request.theme
        print(f"| {name} | {median(times):.2f} s | {max(times):.1f} s | {refused} |", flush=True)
    return 0


def _number(path: Path) -> None:
    boards = [puzzle for puzzle in puzzles.load(path) if puzzle.width == puzzle.height == SIDE]
    bare = (replace(p, regions=tuple(Region(r.cells) for r in p.regions)) for p in boards)
    runs = [_timed(partial(number, layout)) for layout in bare]
    times = sorted(seconds for seconds, made in runs if made and seconds < NUMBERING_SECONDS)
    print(f"numbered within {NUMBERING_SECONDS} s: {len(times)} of {len(runs)}")
    print("seconds:", *(f"{seconds:.1f}" for seconds in times))
    print(
        "the others ended after:",
        *(f"{s:.0f}" for s, made in runs if not made or s >= NUMBERING_SECONDS),
    )


def _timed(make: Callable[[], object]) -> tuple[float, bool]:
    start = process_time()
    try:
        make()
    except PuzzleError:
        return process_time() - start, False
    return process_time() - start, True
