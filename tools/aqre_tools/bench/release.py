"""This version beside another checkout, by turns in one run: proving, explaining and launching."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from aqre import formats
from aqre_tools.bench import puzzles

_SOLVE = """
import json, sys, time
from aqre import api
times = []
for puzzle in map(api.read, sys.stdin):
    runs = []
    for _ in range(5):
        start = time.perf_counter()
        api.solve(puzzle)
        runs.append(time.perf_counter() - start)
    times.append(min(runs))
print(json.dumps(times))
"""
_COMMAND = "import sys; from aqre_tools.cli import main; sys.exit(main())"
_LAUNCH = """
import os, pygame
class Window(pygame.Window):
    def flip(self):
        os._exit(0)
pygame.Window = Window
from aqre_tools.cli import main
main([])
"""
_SHORT, _LAUNCHES = 8, 41


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench release", description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("path", type=Path, help=puzzles.HELP)
    parser.add_argument("--only", choices=("prove", "explain", "launch"))
    args = parser.parse_args(argv)
    links = "\n".join(formats.write(puzzle, "url") for puzzle in puzzles.load(args.path))
    with tempfile.TemporaryDirectory() as home:
        # Both get compiled files, as an installed program has, and neither checkout is written to.
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{home}/compiled"}
        ours = dict(os.environ, AQRE_HOME=home) | compiled
        theirs = ours | {
            "PYTHONPATH": os.pathsep.join(str(args.other / top) for top in ("game", "tools"))
        }
        for name, measure in (("prove", _prove), ("explain", _explain), ("launch", _launch)):
            if args.only in (None, name):
                measure(links, ours, theirs)
    return 0


def _run(environment: dict[str, str], links: str, script: str, *words: str) -> tuple[float, str]:
    start, command = time.perf_counter(), [sys.executable, "-c", script, *words]
    done = subprocess.run(
        command, input=links, env=environment, text=True, capture_output=True, check=True
    )
    return time.perf_counter() - start, done.stdout


def _prove(links: str, *versions: dict[str, str]) -> None:
    rounds = [
        [json.loads(_run(version, links, _SOLVE)[1]) for version in versions] for _ in range(3)
    ]
    ours, theirs = (
        [min(times) for times in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    )
    mean = geometric_mean(b / a for a, b in zip(ours, theirs, strict=True))
    print(
        f"proving: {mean:.2f} times as fast by geometric mean, {sum(theirs) / sum(ours):.2f} in all"
    )


def _explain(links: str, *versions: dict[str, str]) -> None:
    times = []
    for name, version in zip(("this version", "the other"), versions, strict=True):
        seconds, out = _run(version, links, _COMMAND, "explain", "-", "--json")
        solves = [json.loads(line)["steps"] for line in out.splitlines()]
        plain = [steps for steps in solves if all(step["kind"] != "search" for step in steps)]
        short = sum(all(step["chain"] <= _SHORT for step in steps) for steps in plain)
        marks = sum(step["chain"] for steps in solves for step in steps)
        print(f"{name}: {len(plain)} with no search step, {short} also short", end=", ")
        print(f"{marks} marks, {seconds:.1f} s")
        times.append(seconds)
    print(f"explaining: {times[1] / times[0]:.2f} times as fast")


def _launch(_links: str, *versions: dict[str, str]) -> None:
    rounds = [[_run(version, "", _LAUNCH)[0] for version in versions] for _ in range(_LAUNCHES)]
    ours, theirs = (median(times) * 1000 for times in zip(*rounds, strict=True))
    print(f"first frame: {ours:.0f} ms against {theirs:.0f} ms, {ours / theirs:.2f} times as long")
