"""Dice make random choices that every version of Python repeats."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from aqre.engine.grid import Cells, each
from aqre.engine.rules import Constraints

T = TypeVar("T")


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
        return 1 << self.pick(list(each(cells)))

    def cells(self, cells: Cells) -> list[Cells]:
        """Return each of these cells as a set, in a random order."""
        return self.shuffled(1 << cell for cell in each(cells))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())


def random_shading(constraints: Constraints, dice: Dice, share: float = 0.5) -> Cells | None:
    """Return a legal shading, unless a cell fits neither colour. A `share` try shading first."""
    shaded, white = 0, constraints.white
    for cell in dice.cells(constraints.grid.all):
        if not cell & (shaded | white):
            colours = [(cell, 0), (0, cell)]
            if dice.fraction() >= share:
                colours.reverse()
            tried = (constraints.propagate(shaded | s, white | w, cell) for s, w in colours)
            if (position := next(filter(None, tried), None)) is None:
                return None
            shaded, white = position
    return shaded
