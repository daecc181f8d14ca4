"""Choosing the best of several boards, for the course and for the daily puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from aqre.engine.generator import Request, generate
from aqre.engine.generator.judge import looks
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle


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


def best_first(puzzles: Iterable[Puzzle | None]) -> list[Puzzle]:
    return sorted(filter(None, puzzles), key=looks, reverse=True)
