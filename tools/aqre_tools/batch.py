"""A batch is many new puzzles, no two the same."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.generator import Request, generate, obstacle
from aqre.engine.grading import grade
from aqre.engine.grid import PuzzleError
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, rate
from aqre_tools.parallel import spread

MOST_REPEATS = 200
"""So many seeds in a row with nothing new mean that a small size has run dry."""


class Made(NamedTuple):
    """This is a new puzzle, with the request that made it and how hard it turned out."""

    request: Request
    puzzle: Puzzle
    grade: Grade | None
    difficulty: Difficulty | None


def batch(
    first: Request, wanted: int, jobs: int, progress: OnProgress = no_progress
) -> Generator[Made, None, None]:
    """Return different puzzles from seed after seed. A request that cannot be met raises at once.

    `progress` follows the work on the puzzle, if only one is wanted.
    """
    if reason := obstacle(first):
        raise PuzzleError(reason)
    make = partial(_make, progress=progress if wanted == 1 else no_progress)
    return _different(make, first, wanted, min(jobs, wanted))


def _different(
    make: Callable[[Request], Made], first: Request, wanted: int, jobs: int
) -> Generator[Made, None, None]:
    """Yield the puzzles, and pass over any seed that repeats one."""
    requests = (replace(first, seed=seed) for seed in count(first.seed))
    seen: set[str] = set()
    repeats = 0
    with closing(spread(make, requests, jobs)) as results:
        while len(seen) < wanted:
            made = next(results)
            repeats = repeats + 1 if made.puzzle.fingerprint in seen else 0
            if repeats == MOST_REPEATS:
                raise PuzzleError(f"found only {len(seen)} different boards of this kind")
            if not repeats:
                seen.add(made.puzzle.fingerprint)
                yield made


def _make(request: Request, progress: OnProgress) -> Made:
    puzzle = generate(request, progress=progress)
    difficulty = request.difficulty
    if difficulty is None and (rating := rate(puzzle)):
        difficulty = rating.difficulty
    return Made(request, puzzle, request.grade or grade(puzzle).grade, difficulty)
