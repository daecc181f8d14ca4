"""How long the editor's verdict takes, after each edit that builds a puzzle from an empty board."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles

from aqre.engine.grid import each, first
from aqre.engine.puzzle import Borders, Puzzle
from aqre.session.draft import Draft
from aqre_tools.bench import puzzles
from aqre_tools.editor.model.answers import verdict


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench editor", description=__doc__)
    parser.add_argument("path", type=Path, help=puzzles.HELP)
    parser.add_argument("--side", type=int, default=10, help="use the square boards of this size")
    args = parser.parse_args(argv)
    boards = [p for p in puzzles.load(args.path) if p.grid.width == p.grid.height == args.side]
    if not boards:
        parser.error(f"{args.path} holds no {args.side}×{args.side} puzzle")
    times, statuses = [], Counter[str]()
    for board in boards:
        for draft in drafts(board):
            start = time.process_time()
            statuses[verdict(draft.puzzle()).status] += 1
            times.append((time.process_time() - start) * 1000)
    print(f"{len(times)} drafts of {len(boards)} puzzles, {args.side}×{args.side}")
    print(", ".join(f"{total} {status}" for status, total in statuses.most_common()))
    cuts = quantiles(times, n=100, method="inclusive")
    print(
        f"processor time: median {median(times):.1f} ms, 95% {cuts[94]:.1f} ms, "
        f"99% {cuts[98]:.1f} ms, worst {max(times):.1f} ms"
    )
    return 0


def drafts(puzzle: Puzzle) -> Iterator[Draft]:
    """The empty board, then each region in turn: its borders one at a time, and its number."""
    grid = puzzle.grid
    draft = Draft(grid)
    yield draft
    for region in puzzle.regions:
        for step, cells in zip(
            (1, grid.stride), Borders.between(grid, [region.cells]), strict=True
        ):
            for cell in each(cells):
                if not draft.has_border(cell, cell + step):
                    yield (draft := draft.with_border(cell, cell + step, True))
        if region.clue is not None:
            yield (draft := draft.with_clue(first(region.cells), region.clue))
