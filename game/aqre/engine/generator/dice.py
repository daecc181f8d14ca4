"""Dice make random choices that every version of Python repeats."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from aqre.engine.grid import Cells, Grid, singly
from aqre.engine.rules import Constraints

T = TypeVar("T")

NODES = 5000
"""A search for a shading is dropped after so many nodes, and the next uses the same dice."""


class Dice:
    """Python promises a stable stream only from `Random.random`, so all else is built on that."""

    def __init__(self, seed: int | str) -> None:
        stream = random.Random()
        stream.seed(str(seed), version=2)
        self.fraction = stream.random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def cell(self, cells: Cells) -> Cells:
        """Return one of these cells, as a set."""
        return self.pick(list(singly(cells)))

    def cells(self, cells: Cells) -> list[Cells]:
        """Return each of these cells as a set, in a random order."""
        return self.shuffled(singly(cells))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())


def legal_shading(
    grid: Grid, dice: Dice, nodes: int = NODES, *, is_lean: bool = False
) -> tuple[Cells, int]:
    """Return the cells of a random shading, and how many searches were dropped on the way.

    A fair coin colours the first open cell, quad and bridge follow, and a dead end backtracks. For
    a lean shading, most cells try white first with no toss.
    """
    dropped = 0
    while True:
        pending = [(0, 0)]
        for _ in range(nodes):
            if position := Constraints(grid).propagate(*pending.pop()):
                shaded, white = position
                if not (unknown := grid.all & ~(shaded | white)):
                    return shaded, dropped
                cell = unknown & -unknown
                colours = [(shaded | cell, white), (shaded, white | cell)]
                pending += colours if is_lean and dice.below(4) else dice.shuffled(colours)
        dropped += 1
