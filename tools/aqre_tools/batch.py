"""Many new puzzles at once."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from itertools import count

from aqre.engine.generator import Request, generate, obstacle
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre_tools.parallel import spread

MOST_REPEATS = 200
"""So many seeds in a row with nothing new mean that a small size has run dry."""


def batch(first: Request, wanted: int, jobs: int) -> Generator[tuple[Request, Puzzle], None, None]:
    """Different puzzles from seed after seed. A seed that repeats a puzzle is passed over."""
    if reason := obstacle(first):
        raise PuzzleError(reason)
    return _different(first, wanted, min(jobs, wanted))


def _different(
    first: Request, wanted: int, jobs: int
) -> Generator[tuple[Request, Puzzle], None, None]:
    requests = (replace(first, seed=seed) for seed in count(first.seed))
    seen: set[str] = set()
    repeats = 0
    with closing(spread(_make, requests, jobs)) as made:
        while len(seen) < wanted:
            request, puzzle = next(made)
            repeats = repeats + 1 if puzzle.fingerprint in seen else 0
            if repeats == MOST_REPEATS:
                raise PuzzleError(f"found only {len(seen)} different boards of this kind")
            if not repeats:
                seen.add(puzzle.fingerprint)
                yield request, puzzle


def _make(request: Request) -> tuple[Request, Puzzle]:
    return request, generate(request)
