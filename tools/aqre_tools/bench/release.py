"""This version beside another checkout, by turns in one run: from proving to launching."""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, median
from subprocess import PIPE, Popen, run
from typing import Any, TypeAlias

from aqre import formats
from aqre.engine.deduction import AIM
from aqre.engine.ladder import LADDER
from aqre.engine.rating import Difficulty
from aqre_tools.bench import puzzles

# Each of these reads a line at a time, and answers with its seconds and then its result.
_SOLVE = """
import json, sys, time
from aqre import api
for puzzle in map(api.read, sys.stdin):
    runs = []
    for _ in range(5):
        start = time.process_time()
        answer = api.solve(puzzle)
        runs.append(time.process_time() - start)
    print(json.dumps([min(runs), answer.status]), flush=True)
"""
_EXPLAIN = """
import contextlib, io, json, sys, time
from aqre import api
from aqre_tools.cli import main
for link in sys.stdin:
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(["explain", link.strip(), "--json"])
    seconds, steps = time.process_time() - start, json.loads(out.getvalue())["steps"]
    print(json.dumps([seconds, steps]), flush=True)
"""
# A hint is asked for wherever the walkthrough has to look ahead.
_HINT = """
import json, sys, time
from aqre import api
for link, steps in map(json.loads, sys.stdin):
    puzzle, worst = api.read(link), 0
    rows = [["?"] * puzzle.width for _ in range(puzzle.height)]
    for kind, cells in steps:
        if cells and kind != "direct":
            start = time.process_time()
            api.hint(puzzle, list(map("".join, rows)))
            worst = max(worst, time.process_time() - start)
        for row, column, colour in cells:
            rows[row - 1][column - 1] = "#" if colour == "shaded" else "."
    print(json.dumps([worst]), flush=True)
"""
_GENERATE = """
import json, sys, time
from aqre import api
for options in map(json.loads, sys.stdin):
    start = time.process_time()
    puzzle = api.generate(8, 8, **options)
    print(json.dumps([time.process_time() - start, api.write(puzzle, "url")]), flush=True)
"""
_LAUNCH = """
import os, pygame
class Window(pygame.Window):
    def flip(self):
        os._exit(0)
pygame.Window = Window
from aqre_tools.cli import main
main([])
"""
_SEEDS, _LAUNCHES = 8, 41
_Version: TypeAlias = dict[str, str]
"""The environment in which Python imports one checkout."""


def main(argv: Sequence[str]) -> int:
    measures = {"prove": _prove, "explain": _explain, "generate": _generate, "launch": _launch}
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench release", description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("path", type=Path, help=puzzles.HELP)
    parser.add_argument("--only", choices=list(measures))
    args = parser.parse_args(argv)
    links = [formats.write(puzzle, "url").strip() for puzzle in puzzles.load(args.path)]
    with tempfile.TemporaryDirectory() as home:
        # Both get compiled files, as an installed program has, and neither checkout is written to.
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{home}/compiled"}
        ours = dict(os.environ, AQRE_HOME=home) | compiled
        theirs = importing(args.other, ours)
        for name, measure in measures.items():
            if args.only in (None, name):
                measure(links, ours, theirs)
    return 0


def importing(checkout: Path, base: Mapping[str, str] = os.environ) -> _Version:
    tops = (str(checkout / top) for top in ("game", "tools"))
    return {**base, "PYTHONPATH": os.pathsep.join(tops)}


def by_turns(script: str, links: list[str], *versions: _Version) -> list[list[Any]]:
    """Each version's answers. They take turns at every puzzle, as a machine's speed drifts."""
    command = [sys.executable, "-c", script]
    answers: list[list[Any]] = [[] for _ in versions]
    with ExitStack() as stack:
        running = [
            stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, env=version, text=True))
            for version in versions
        ]
        for link in links:
            for process, found in zip(running, answers, strict=True):
                assert process.stdin and process.stdout
                print(link, file=process.stdin, flush=True)
                found.append(json.loads(process.stdout.readline()))
    return answers


def _prove(links: list[str], *versions: _Version) -> None:
    ours, theirs = (
        [min(seconds for seconds, _ in answers[i :: len(links)]) for i in range(len(links))]
        for answers in by_turns(_SOLVE, links * 3, *versions)
    )
    mean = geometric_mean(b / a for a, b in zip(ours, theirs, strict=True))
    print(
        f"proving: {mean:.2f} times as fast by geometric mean, {sum(theirs) / sum(ours):.2f} in all"
    )


def _explain(links: list[str], *versions: _Version) -> None:
    totals, slowest = [], []
    for version, answers in zip(versions, by_turns(_EXPLAIN, links, *versions), strict=True):
        totals.append(sum(seconds for seconds, _ in answers))
        solves = [steps for _, steps in answers]
        plain = [steps for steps in solves if all(step["kind"] != "search" for step in steps)]
        light = sum(all(step.get("load", AIM + 1) <= AIM for step in steps) for steps in plain)
        paths = ([(step["kind"], step["cells"]) for step in steps] for steps in solves)
        asked = list(map(json.dumps, zip(links, paths, strict=True)))
        slowest.append(max(by_turns(_HINT, asked, version)[0])[0])
        print("the other" if totals[1:] else "this version", end=": ")
        print(
            f"{len(plain)} with no search step, {light} known to have no load above {AIM}", end=", "
        )
        print(f"{totals[-1]:.1f} s, slowest hint {slowest[-1]:.2f} s")
    print(f"explaining takes {totals[0] / totals[1]:.2f} of the time", end=", ")
    print(f"and the slowest hint {slowest[0] / slowest[1]:.2f}")


def _generate(_links: list[str], *versions: _Version) -> None:
    for option, kinds in (("grade", LADDER), ("difficulty", list(Difficulty)[:-1])):
        asked = [json.dumps({option: k, "seed": seed}) for k in kinds for seed in range(_SEEDS)]
        ours, theirs = by_turns(_GENERATE, asked, *versions)
        ratio = sum(seconds for seconds, _ in theirs) / sum(seconds for seconds, _ in ours)
        same = sum(a[1] == b[1] for a, b in zip(ours, theirs, strict=True))
        print(f"generating by {option}: {ratio:.2f} times as fast, {same} of {len(asked)} alike")


def _launch(_links: list[str], *versions: _Version) -> None:
    def launch(version: _Version) -> float:
        start = time.perf_counter()
        run([sys.executable, "-c", _LAUNCH], env=version, capture_output=True, check=True)
        return time.perf_counter() - start

    rounds = [[launch(version) for version in versions] for _ in range(_LAUNCHES)]
    ours, theirs = (median(times) * 1000 for times in zip(*rounds, strict=True))
    print(f"first frame: {ours:.0f} ms against {theirs:.0f} ms, {ours / theirs:.2f} times as long")
