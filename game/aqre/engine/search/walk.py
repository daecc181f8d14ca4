"""A seeded random walk through joined shadings, drawn toward those that are legal.

It proves nothing, but on a loose board it meets a solution long before the SAT solver does.
Each stride weighs a fifth of the board at once, as operations on whole sets of cells.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid
from aqre.engine.ladder import Quotas
from aqre.engine.marks import Marks

LARGE = 12
"""In a region with more cells than this, one stride's flips could badly overshoot the number."""


class Heat(NamedTuple):
    """Each is an n: such a flip is tried one time in 2 to the n."""

    miscounts: int
    """It takes a region away from its number."""
    trades: int
    """It brings a region toward its number, but makes a four."""
    spoils: int
    """It makes a four, in a region with no number."""


COOLING = (Heat(2, 3, 6), Heat(3, 4, 8), Heat(3, 6, 10), Heat(4, 7, 12), Heat(5, 9, 14))


class Shading(NamedTuple):
    shaded: Cells
    """Always joined."""
    trouble: Cells
    """Cells in a four, in a region that misses its number, or against a mark. None: a solution."""


def weave(grid: Grid) -> Cells:
    """A shading with one white cell in every window. It joins, but for an odd corner cell."""
    fourths = ((1 << 4 * grid.width) - 1) // 15
    row = (1 << grid.width) - 1
    lines = [row & ~(fourths << offset) for offset in (1, 3, 0, 2)]
    return sum(lines[r % 4] << r * grid.stride for r in range(grid.height))


class Walk:
    def __init__(self, grid: Grid, quotas: Quotas, marks: Marks, start: Cells) -> None:
        self._grid = grid
        self._quotas = quotas
        self._marks = marks
        self._counted = sum(region for region, _ in quotas)
        self._size = grid.all.bit_length()
        self._rng = random.Random(0)
        self._shaded = max(grid.groups(start), key=int.bit_count, default=1)
        # Cells a knight's move apart share no window and no edge, so their flips are independent.
        fifths = ((1 << 5 * grid.width) - 1) // 31
        row = (1 << grid.width) - 1
        self._lattices = [
            sum(
                (fifths << (slant * r + k) % 5 & row) << r * grid.stride for r in range(grid.height)
            )
            for slant in (2, 3)
            for k in range(5)
        ]

    def cool(self, strides: int) -> Iterator[Shading]:
        """About this many strides, reckless at first and careful at last."""
        for heat in COOLING:
            for _ in range(1 + strides // len(COOLING)):
                yield self._stride(heat)

    def _stride(self, heat: Heat) -> Shading:
        """Moves on, and returns where it stood."""
        grid, marks, shaded, chance = self._grid, self._marks, self._shaded, self._chance
        breaks_four, makes_four = _fours(grid, shaded)
        wrong = shaded & marks.white | ~shaded & marks.shaded
        over = under = 0
        large = []
        for region, number in self._quotas:
            if excess := (region & shaded).bit_count() - number:
                if excess > 0:
                    over |= region
                else:
                    under |= region
                if region.bit_count() > LARGE:
                    large.append((region, excess))
        trouble = breaks_four | wrong | over | under

        toward = shaded & over | ~shaded & under | wrong
        away = self._counted & ~toward
        free = ~(toward | away)
        better, worse = breaks_four & ~makes_four, makes_four & ~breaks_four
        flips = better & (~away | chance(1))
        flips |= ~(better | worse) & (toward | free & chance(1) | away & chance(heat.miscounts))
        flips |= worse & (toward & chance(heat.trades) | free & chance(heat.spoils))
        # What is in order is left alone, until all of it is.
        flips &= trouble | grid.rim(trouble) if trouble else ~worse
        flips &= self._lattices[self._rng.getrandbits(16) % 10] & (wrong | ~marks.known)

        added, removed = flips & grid.rim(shaded), flips & shaded
        for region, excess in large:
            helping, hindering = (removed, added) if excess > 0 else (added, removed)
            helping &= region
            room = abs(excess) + (hindering & region).bit_count()
            kept = helping & ~worse if helping.bit_count() > room else helping
            while kept.bit_count() > room * (2 if excess > 0 else 1):
                kept &= chance(1)
            added &= ~(helping ^ kept)
            removed &= ~(helping ^ kept)
        self._shaded = _rejoined(grid, shaded ^ removed | added, removed) or shaded
        return Shading(shaded, trouble)

    def _chance(self, halvings: int) -> Cells:
        cells = self._rng.getrandbits(self._size)
        for _ in range(halvings - 1):
            cells &= self._rng.getrandbits(self._size)
        return cells


def _fours(grid: Grid, shaded: Cells) -> tuple[Cells, Cells]:
    """The cells that lie in four of a colour, and those that would if they were flipped."""
    now = then = 0
    for d in (1, grid.stride):
        pairs = grid.all & grid.all >> d
        unlike = (shaded ^ shaded >> d) & pairs
        like = pairs ^ unlike
        three, odd_middle = like & like >> d, unlike & unlike >> d
        starts = three & like >> 2 * d
        starts |= starts << d
        now |= starts | starts << 2 * d
        then |= unlike & three >> d | (three & unlike >> 2 * d) << 3 * d
        then |= (odd_middle & like >> 2 * d) << d | (like & odd_middle >> d) << 2 * d
    return now, then


def _rejoined(grid: Grid, shaded: Cells, removed: Cells) -> Cells:
    """A shading that joined before some cells were removed, with those that it needs put back."""
    reached = shaded & -shaded
    while removed and (reached := grid.flood(reached, shaded)) != shaded:
        links = removed & grid.rim(reached) & grid.rim(shaded ^ reached)
        shaded |= links
        reached |= links
        removed ^= links
    return shaded
