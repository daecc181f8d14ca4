"""The benchmark times each task on boards of several sizes, and prints the worst first."""

import argparse
import json
import os
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import TypeAlias

from tqdm import tqdm

from aqre import api
from aqre_tools.bench import inputs, tasks
from aqre_tools.commands import positive

Timings: TypeAlias = dict[str, list[list[float]]]
"""For each column, a row has our seconds on each input, each followed by the rival's if any."""

_SERVE = f"""
from aqre_tools import bench
bench.__path__.insert(0, {str(Path(__file__).parent)!r})
from aqre_tools.bench.tasks import serve
serve()
"""
"""This runs the tasks of this benchmark on whichever checkout Python imports."""
_FRAMES_IN_A_WAIT = 20
"""A frame of 50 ms ranks with a wait of one second."""


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench", description=__doc__)
    add = parser.add_argument
    add("--only", default="", metavar="PATTERN", help="keep the tasks whose names match")
    add("--sides", type=positive, nargs="+", default=[8, 16, 64], help="default: 8 16 64")
    add("--seeds", type=positive, default=3, help="the boards of each side (default: 3)")
    add("--seed", type=int, default=random.randrange(10**6), help="the first (default: random)")
    add("--puzzles", type=Path, metavar="FILE", help="use these boards, and generate none")
    add("--beside", type=os.path.abspath, metavar="CHECKOUT", help="take turns with a checkout")
    add("--peer", choices=("clingo", "puzzlekit"), help="take turns at solving with a peer")
    args = parser.parse_args(argv)
    pattern = "api solve" if args.peer else args.only
    if not (names := [name for name in tasks.NAMES if re.search(pattern, name)]):
        parser.error(f"no task matches: choose from {', '.join(tasks.NAMES)}")
    if args.beside and not Path(args.beside, "game").is_dir():
        parser.error(f"{args.beside} is no checkout")
    print(f"first seed {args.seed}; each time is the median, and then the slowest, in ms")
    table = defaultdict[str, Timings](lambda: defaultdict(list))
    for row, column, seconds in _timings(names, args):
        table[row][column].append(seconds)
    for row in sorted(table, key=lambda row: -_badness(row, table[row])):
        print(f"{row:38}", *(_summary(*column) for column in table[row].items()), sep=" | ")
    return 0


def _timings(names: list[str], args: argparse.Namespace) -> Iterator[tuple[str, str, list[float]]]:
    """Yield a row, a column and one sample. The two sides take turns, as speed drifts."""
    seeds = range(args.seed, args.seed + args.seeds)
    if args.puzzles:
        boards = [("given", puzzle, args.seed) for puzzle in api.read_all(args.puzzles)]
    else:
        boards = [(f"side {n}", inputs.board(n, seed), seed) for n in args.sides for seed in seeds]
    ours = theirs = {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1", **os.environ}
    if args.beside:
        theirs = ours | {"PYTHONPATH": f"{args.beside}/game{os.pathsep}{args.beside}/tools"}
    start = partial(Popen, [sys.executable, "-c", _SERVE], stdin=PIPE, stdout=PIPE, text=True)
    with start(env=ours) as we, start(env=theirs) as they:
        for column, puzzle, seed in tqdm(boards, leave=False, disable=None):
            with TemporaryDirectory() as folder, chdir(folder):
                inputs.write(puzzle, seed)
                for name in names:
                    answers = [_ask(we, name, folder, seed)]
                    if args.peer or args.beside:
                        asked = f"peer {args.peer}" if args.peer else name
                        answers.append(_ask(they, asked, folder, seed))
                    for suffix, *seconds in zip(("", ", longest frame"), *answers, strict=False):
                        yield name + suffix, column, seconds


def _ask(runner: "Popen[str]", *request: object) -> list[float]:
    assert runner.stdin and runner.stdout
    print(json.dumps(request), file=runner.stdin, flush=True)
    return list(json.loads(runner.stdout.readline()))


def _badness(row: str, samples: Timings) -> float:
    """Return how far the row's worst column is behind the rival, or else how long it takes."""
    columns = samples.values()
    if behind := [1 / speed for column in columns if (speed := _speed(column))]:
        return max(behind)
    longest = max(median(sample[0] for sample in column) for column in columns)
    return longest * (_FRAMES_IN_A_WAIT if "frame" in row else 1)


def _speed(samples: list[list[float]]) -> float | None:
    """Return how many times as fast we are as the rival, by geometric mean, if there is one."""
    if len(samples[0]) == 1:
        return None
    return geometric_mean(theirs / ours for ours, theirs in samples)


def _summary(column: str, samples: list[list[float]]) -> str:
    ours = [1000 * sample[0] for sample in samples]
    words = f"{column}: {median(ours):8.1f} {max(ours):8.1f}"
    return f"{words} {speed:5.2f} times as fast" if (speed := _speed(samples)) else words


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
