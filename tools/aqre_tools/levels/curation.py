"""Curation judges generated boards, so that the best of many become levels and daily puzzles."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from aqre import formats
from aqre.content.names import GENERATOR
from aqre.engine import walkthrough
from aqre.engine.deduction import Kind
from aqre.engine.generator import Request, generate
from aqre.engine.generator.judge import looks
from aqre.engine.grading import Grading, grade
from aqre.engine.grid import Cells, PuzzleError
from aqre.engine.orientation import TURNS
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import solve
from aqre.engine.techniques.table import is_plain
from aqre.paths import LEVELS
from aqre.saves.files import write_atomically
from aqre_tools.commands import positive
from aqre_tools.editor.model.numbers import spare
from aqre_tools.parallel import cores, with_bar

CHARM = 30
"""This turns the generator's score for looks into the points that the campaign weighs."""


def made(patience: float, request: Request) -> Puzzle | None:
    """Return the puzzle for a request, unless it proves slow.

    The generator may come as far as `patience` along its progress bar, which counts steps.
    """

    def watch(share: float) -> None:
        if patience < share < 1:
            raise PuzzleError("it takes too long")

    try:
        return generate(request, progress=watch)
    except PuzzleError:
        return None


def best_first(puzzles: Iterable[Puzzle | None]) -> list[Puzzle]:
    """Return the puzzles that were made, the best looking first."""
    return sorted(filter(None, puzzles), key=looks, reverse=True)


class Candidate(NamedTuple):
    """A candidate is a generated board, with the measures by which levels are chosen."""

    symmetry: str
    puzzle: Puzzle
    grading: Grading
    answer: Cells
    charm: int
    effort: int
    """This is how much thought the walkthrough takes beyond the basic deductions."""
    chain: int
    """This is the longest what-if of the walkthrough."""
    techniques: set[str]
    tight: bool
    """This says whether the board has a second solution without any one of its numbers."""


def appraise(request: Request) -> Candidate | None:
    """Make and measure a board, unless a step of its walkthrough needs a search."""
    puzzle = generate(request)
    steps = list(walkthrough.steps(puzzle))
    if any(step.kind is Kind.SEARCH for step in steps):
        return None
    return Candidate(
        request.symmetry,
        puzzle,
        grade(puzzle),
        solve(puzzle).solutions[0].shaded,
        round(CHARM * looks(puzzle)),
        sum(1 + step.load for step in steps if not is_plain(step.technique)),
        max(step.chain for step in steps),
        {step.technique for step in steps},
        not spare(puzzle),
    )


def candidates(requests: Sequence[Request], jobs: int, label: str) -> list[Candidate]:
    """Return the boards that hints can explain in full, the handsomest first."""
    drawn = filter(None, with_bar(appraise, requests, jobs, label))
    return sorted(drawn, key=lambda candidate: -candidate.charm)


def distinct(candidates: Iterable[Candidate], taken: Iterable[Puzzle] = ()) -> list[Candidate]:
    """Keep each in turn, unless its answer or its regions were seen, however turned or flipped."""
    seen = {one for puzzle in taken for one in _outlines(puzzle, solve(puzzle).solutions[0].shaded)}
    kept = []
    for candidate in candidates:
        outlines = _outlines(candidate.puzzle, candidate.answer)
        if not outlines & seen:
            seen |= outlines
            kept.append(candidate)
    return kept


def _outlines(puzzle: Puzzle, answer: Cells) -> set[tuple[int, ...]]:
    """Return a key for the answer and one for the regions, the same for every turn of a square."""
    grid = puzzle.grid
    return {
        (grid.width, *min(sorted(turn.cells(grid, area) for area in areas) for turn in TURNS))
        for areas in ([answer], [region.cells for region in puzzle.regions])
    }


def shelve(puzzle: Puzzle, title: str, path: Path) -> None:
    puzzle = replace(puzzle, title=title, author=GENERATOR)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(
        path, formats.write(formats.Document(puzzle, grade=grade(puzzle).grade), "toml")
    )


def options(shelf: str, argv: Sequence[str] | None, out: Path | None = None) -> argparse.Namespace:
    """Read the command line of the tool that fills a shelf."""
    parser = argparse.ArgumentParser(
        prog=f"python -m aqre_tools.levels.{shelf}",
        description=f"Make the {shelf}'s levels again.",
    )
    parser.add_argument("--seed", type=int, default=1, help="default 1")
    parser.add_argument("--jobs", type=positive, default=cores(), help="default: every core")
    out = out or LEVELS / shelf
    parser.add_argument(
        "--out", type=Path, default=out, help=f"default {out.relative_to(LEVELS.parent)}"
    )
    return parser.parse_args(argv)
