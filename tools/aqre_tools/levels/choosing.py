"""Choosing the best of several boards, for the course and for the daily puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from aqre.engine.generator import Request, generate
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.shapes import PATTERNS, keeps
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant


class Wish(NamedTuple):
    request: Request
    patience: float
    """How far along its progress bar the generator may come. That counts steps, not seconds."""


def made(wish: Wish) -> Puzzle | None:
    def watch(share: float) -> None:
        if wish.patience < share < 1:
            raise PuzzleError("it takes too long")

    with suppress(PuzzleError):
        return generate(wish.request, progress=watch)
    return None


def looks(puzzle: Puzzle) -> float:
    """A plan and a large numbered region please. Giveaways, crumbs and blank regions do not."""
    if Variant.PAINT in puzzle.variants:
        return -sum(not 1 < region.size < 7 for region in puzzle.regions) - 9 * len(puzzle.quotas)
    if Variant.BORDERS in puzzle.variants:
        return -sum(map(int.bit_count, puzzle.borders)) - 9 * len(puzzle.quotas)
    areas, sums = [region.cells for region in puzzle.regions], puzzle.quotas
    is_symmetric = any(keeps(puzzle.grid, pattern, areas) for pattern in PATTERNS[:-1])
    has_plan = is_symmetric or len({number for _, number in sums}) <= 3
    faults = sum(is_giveaway(*one) for one in sums) + sum(a.bit_count() < 3 for a in areas)
    faults += len(areas) - len(sums)
    return has_plan + any(cells.bit_count() > 7 for cells, _ in sums) / 2 - 3 * faults / len(areas)


def best_first(puzzles: Iterable[Puzzle | None]) -> list[Puzzle]:
    return sorted(filter(None, puzzles), key=looks, reverse=True)
