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
_HINT = """
import json, sys, time
from aqre import api
for puzzle in map(api.read, sys.stdin):
    rows, seconds = [["?"] * puzzle.width for _ in range(puzzle.height)], []
    while True:
        start = time.process_time()
        hint = api.hint(puzzle, list(map("".join, rows)))
        seconds.append(time.process_time() - start)
        if not hint.colour:
            break
        rows[hint.row - 1][hint.column - 1] = "#" if hint.colour == "shaded" else "."
    print(json.dumps([seconds]), flush=True)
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
    for name, told, hinted in zip(
        ("this version", "the other"),
        by_turns(_EXPLAIN, links, *versions),
        by_turns(_HINT, links, *versions),
        strict=True,
    ):
        searches = sum(step["kind"] == "search" for _, steps in told for step in steps)
        hints = [one for (seconds,) in hinted for one in seconds]
        print(
            f"{name}: explaining takes {sum(seconds for seconds, _ in told):.1f} s with {searches} "
            f"search steps; the median hint {median(hints) * 1000:.3f} ms, "
            f"and the slowest hint {max(hints):.2f} s"
        )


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
