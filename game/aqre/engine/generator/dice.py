"""Random choices that every version of Python repeats."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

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

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
