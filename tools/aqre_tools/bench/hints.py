"""Hints over whole solves: how much they explain, how short they are, and how quickly they come.

Each puzzle is played from the blank board by taking one hint after another, a cell at a time,
each asked for near the last. Times are processor times. Every mark that a deduction concludes is
compared with the puzzle's one solution.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from aqre.engine.deduction import AIM, LONG, Note, facts_after, still_matter
from aqre.engine.grid import first
from aqre.engine.hints import HintStatus, hint
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import SEARCH, TECHNIQUES
from aqre_tools.bench import memory, puzzles


@dataclass
class Solve:
    seconds: list[float] = field(default_factory=list)
    loads: list[int] = field(default_factory=list)
    techniques: Counter[str] = field(default_factory=Counter)
    wrong: int = 0
    explained: bool = True


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench hints", description=__doc__)
    parser.add_argument("path", type=Path, help=f"unique puzzles: {puzzles.HELP}")
    parser.add_argument("--each", action="store_true", help="print a line for every puzzle")
    args = parser.parse_args(argv)
    solves = []
    for number, puzzle in enumerate(puzzles.load(args.path), 1):
        verdict = solve(puzzle)
        if verdict.status is not Status.UNIQUE:
            print(f"puzzle {number} is not proved unique: {verdict.status}", file=sys.stderr)
            return 2
        solves.append(played := play(puzzle, verdict.solutions[0]))
        if args.each:
            print(
                f"{number:4} {puzzle.grid.width:2}×{puzzle.grid.height:<2}"
                f"  search hints {played.techniques[SEARCH]:2}"
                f"  greatest load {max(played.loads, default=0):2}"
                f"  slowest hint {max(played.seconds) * 1000:7.1f} ms",
                flush=True,
            )
    print(summary(solves))
    print(f"peak memory of the whole run: {memory.peak()}")
    return 1 if any(played.wrong for played in solves) else 0


def play(puzzle: Puzzle, solution: Marks) -> Solve:
    played, marks, near, facts = Solve(), BLANK, None, tuple[Note, ...]()
    while marks != solution:
        start = time.process_time()
        status, deduction, mark = hint(puzzle, marks, near, facts)
        played.seconds.append(time.process_time() - start)
        played.explained &= status is HintStatus.DEDUCTION
        if deduction is None:
            break
        played.techniques[deduction.technique] += 1
        played.loads += filter(None, [deduction.whole_load])
        if not deduction.marks.within(solution):
            played.wrong, played.explained = 1, False
            break
        facts = facts_after(still_matter(facts, marks), deduction)
        marks, near = marks.plus(mark), first(mark.known)
    return played


def summary(solves: Sequence[Solve]) -> str:
    seconds = sorted(second for played in solves for second in played.seconds)
    loads = [load for played in solves for load in played.loads] or [0]
    explained = sum(played.explained for played in solves)
    light, bearable = (
        sum(max(played.loads, default=0) <= most for played in solves) for most in (AIM, LONG)
    )
    used = sum((played.techniques for played in solves), Counter[str]())
    lines = [
        f"explained with no search step: {explained} of {len(solves)} "
        f"({explained / len(solves):.0%})",
        f"with no whole load above {AIM}: {light}, and above {LONG}: {bearable}",
        f"wrong deductions: {sum(played.wrong for played in solves)}",
        f"load beyond the rules: median {median(loads):g}, greatest {max(loads)}",
        f"time for one of {len(seconds)} hints: median {median(seconds) * 1000:.2f} ms, "
        f"95% within {seconds[len(seconds) * 95 // 100] * 1000:.1f} ms, worst {seconds[-1]:.2f} s",
        *(f"{used[name]:7}  {name}" for name in (*TECHNIQUES, SEARCH)),
    ]
    return "\n".join(lines)
