"""The walk is a seeded random path through joined shadings, drawn toward those that are legal.

It proves nothing, but on a loose board it meets a solution long before the SAT solver does.
Each stride weighs a fifth of the board at once, as operations on whole sets of cells.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, singly, union
from aqre.engine.lines import fours_and_flips
from aqre.engine.marks import Marks
from aqre.engine.rules import Constraints, narrows

LARGE = 12
"""In a region with more cells than this, one stride's flips could badly overshoot the number."""
LOOPS_EVERY = 3
"""Opening a loop of shading takes a flood of the board, so only one stride in so many tries."""


class Heat(NamedTuple):
    """A heat says how rarely three kinds of bad flip are made: each one time in 2 to this power."""

    miscounts: int
    """Such a flip takes a region away from its number."""
    trades: int
    """Such a flip brings a region toward its number, but makes a four."""
    spoils: int
    """Such a flip makes a four, in a region with no number."""


COOLING = (Heat(4, 6, 10), Heat(3, 6, 9), Heat(3, 8, 12), Heat(3, 12, 14))
BALANCING = Heat(2, 6, 9)
"""A balanced row can only change by miscounting for a while, so that walk never cools."""


class Stride(NamedTuple):
    """A stride tells where the walk stood, and what was wrong there."""

    shaded: Cells
    """The shaded cells always join."""
    trouble: Cells
    """These cells are in a four, in a region that misses its number, or against a mark."""


def weave(grid: Grid) -> Cells:
    """Return a shading with one white cell in each line of four.

    It joins, but for a corner cell.
    """
    return grid.all & ~_dotted(grid, (1, 3, 0, 2))


class Walk:
    """A walk changes a shading stride by stride, and always keeps it joined."""

    def __init__(self, constraints: Constraints, marks: Marks, start: Cells) -> None:
        self._grid = grid = constraints.grid
        self._marks, self._has_rows = marks, bool(constraints.rows)
        self._quotas = quotas = constraints.sums + constraints.rows
        self._large = [quota for quota in quotas if quota[0].bit_count() > LARGE]
        self._counted = grid.all if constraints.rows else constraints.summed
        self._in_small = self._counted & ~union(region for region, _ in self._large)
        self._size = grid.all.bit_length()
        self._rng = random.Random(0)
        self._bits = self._rng.getrandbits
        self._shaded = max(grid.groups(start), key=int.bit_count, default=grid.all & -grid.all)
        # Cells a knight's move apart share no line and no corner, so their flips are independent.
        self._lattices = [
            _dotted(grid, [(slant * row + shift) % 5 for row in range(5)])
            for slant in (2, 3)
            for shift in range(5)
        ]
        self.cost = 2 + self._size // 120 + len(quotas) * (500 + self._size) // 40_000
        """One stride takes so many steps of budget."""

    def cool(self, strides: int) -> Iterator[Stride]:
        """Yield about this many strides, ever more careful."""
        for heat in [BALANCING] * len(COOLING) if self._has_rows else COOLING:
            for _ in range(1 + strides // len(COOLING)):
                yield self._stride(heat)

    def drift(self) -> Cells:
        """Take one stride from a solution to another, or to the same, and return its shading."""
        grid, shaded = self._grid, self._shaded
        flips = (
            self._lattice()
            & self._chance(1)
            & ~(fours_and_flips(grid, shaded)[1] | self._marks.known)
        )
        flips &= grid.rim(shaded) | self._removable(flips & shaded)
        for region, _ in self._quotas:
            if inside := flips & region:
                fewer, more = sorted((inside & shaded, inside & ~shaded), key=int.bit_count)
                cells = list(singly(more))
                flips ^= sum(self._rng.sample(cells, len(cells) - fewer.bit_count()))
        self._shaded = shaded ^ flips or shaded
        return self._shaded

    def _stride(self, heat: Heat) -> Stride:
        """Move on, and return where the walk stood."""
        grid, marks, shaded, chance = self._grid, self._marks, self._shaded, self._chance
        in_four, makes_four = fours_and_flips(grid, shaded)
        better, worse = in_four & ~makes_four, makes_four & ~in_four
        wrong = shaded & marks.white | ~shaded & marks.shaded
        over = under = 0
        for region, number in self._quotas:
            held = (region & shaded).bit_count()
            if held > number:
                over |= region
            elif held < number:
                under |= region
        trouble = in_four | wrong | over | under

        toward = shaded & over | ~shaded & under | wrong
        away = self._counted & ~toward
        free = ~(toward | away)
        # A small region has few ways to its number, so it must trade more readily.
        trades = chance(heat.trades - 2) & (self._in_small | wrong | chance(2))
        flips = better | ~worse & (toward | free & chance(2) | away & chance(heat.miscounts))
        flips |= toward & trades | free & chance(heat.spoils)
        # What is in order is left alone, until all of it is.
        flips &= trouble | grid.rim(trouble) if trouble else ~worse
        flips &= self._lattice() & (wrong | ~marks.known)
        flips &= grid.rim(shaded) | self._removable(flips & shaded)
        for region, number in self._large:
            if inside := flips & region & ~better:
                excess = (region & shaded).bit_count() - number
                flips ^= inside ^ self._balanced(inside, excess, worse)
        self._shaded = shaded ^ flips or shaded
        return Stride(shaded, trouble)

    def _removable(self, cells: Cells) -> Cells:
        """Return some of these shaded cells, no two adjacent, that the rest can join without."""
        grid = self._grid
        if self._bits(16) % LOOPS_EVERY:
            return cells & ~narrows(self._shaded, grid.stride)
        rest = self._shaded ^ cells
        reached = rest & -rest
        while cells and (reached := grid.flood(reached, rest)) != rest:
            links = cells & grid.rim(reached) & grid.rim(rest ^ reached)
            rest |= links
            reached |= links
            cells ^= links
        return cells

    def _balanced(self, flips: Cells, excess: int, worse: Cells) -> Cells:
        """Return enough of a region's flips to move its count about as far as its number."""
        helping = flips & (self._shaded if excess > 0 else ~self._shaded)
        hindering = flips ^ helping
        if helping.bit_count() > abs(excess):
            helping &= ~worse
        while True:
            gain = helping.bit_count() - hindering.bit_count()
            if gain > abs(excess) + 1:
                helping &= self._chance(1)
            elif gain < -2:
                hindering &= self._chance(1)
            else:
                return helping | hindering

    def _lattice(self) -> Cells:
        return self._lattices[self._bits(16) % len(self._lattices)]

    def _chance(self, halvings: int) -> Cells:
        """Return a random set, which holds each cell one time in 2 to this power."""
        cells = -1
        for _ in range(halvings):
            cells &= self._bits(self._size)
        return cells


def _dotted(grid: Grid, offsets: Sequence[int]) -> Cells:
    """Return a tiling by squares that have one cell in each row, at these offsets."""
    period, row = len(offsets), (1 << grid.width) - 1
    dots = ((1 << period * grid.width) - 1) // ((1 << period) - 1)
    rows = ((dots << offsets[r % period] & row) << r * grid.stride for r in range(grid.height))
    return sum(rows) & grid.all
