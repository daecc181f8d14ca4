"""Limits are what a setter may ask of the numbers that are added."""

from collections.abc import Collection
from typing import NamedTuple

from aqre.engine.families import Family
from aqre.engine.grid import Cells, Grid, refusal
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, deduce
from aqre.engine.rules import Sum
from aqre.language import say


class Limits(NamedTuple):
    no_giveaways: bool = False
    numbers: tuple[int, ...] | None = None
    """Only these numbers may be added, if there is a limit."""
    keep_opening: bool = False
    """With this, the draft's own deductions stay the only way in. By themselves the added
    numbers may then show a stray white cell, and no more."""

    def allow(self, grid: Grid, shape: Cells, number: int) -> bool:
        return self.hold(grid, [(shape, number)])

    def hold(self, grid: Grid, added: Collection[Sum]) -> bool:
        """Tell whether these numbers may all be added."""
        for shape, number in added:
            if self.numbers is not None and number not in self.numbers:
                return False
            if is_giveaway(shape, number) and (self.no_giveaways or self.keep_opening):
                return False
        if not self.keep_opening:
            return True
        shaded, white = opening(grid, added)
        return not shaded and all((white & shape).bit_count() < 2 for shape, _ in added)

    def obstacle(self, difficulty: Difficulty | None) -> str | None:
        """Say why these limits cannot start a puzzle of this difficulty, if that is plain."""
        if self.numbers is not None and min(self.numbers, default=-1) < 0:
            return say("give at least one number to choose from, and none below 0")
        if self.no_giveaways and difficulty is Difficulty.GENTLE:
            return say(
                "a gentle puzzle can only open on a giveaway: allow giveaways, or aim higher"
            )
        return None

    def advice(self, *more: str) -> str:
        """Say what to loosen, for a refusal."""
        own = {
            say("allow giveaways"): self.no_giveaways,
            say("allow more numbers"): self.numbers is not None,
            say("let the opening change"): self.keep_opening,
        }
        *rest, last = *(words for words, applies in own.items() if applies), *filter(None, more)
        return say("{these}, or {that}", these=say(", ").join(rest), that=last) if rest else last


NO_LIMITS = Limits()


def read_numbers(text: str) -> tuple[int, ...]:
    """Read a list of numbers as a setter types it.

    >>> read_numbers("3, 1 2")
    (1, 2, 3)
    """
    parts = text.replace(",", " ").split()
    if not (parts and all(part.isascii() and part.isdigit() and len(part) < 5 for part in parts)):
        raise refusal("{text} is not a list of numbers such as 1,2,3", text=repr(text[:40]))
    return tuple(sorted(set(map(int, parts))))


def is_giveaway(shape: Cells, number: int) -> bool:
    return number in (0, shape.bit_count())


def opening(grid: Grid, sums: Collection[Sum]) -> Marks:
    """Return what these numbers give on the blank board, with no what-if."""
    return deduce(Puzzle.on_ground(grid, dict(sums)), Family.BARRIERS).marks
