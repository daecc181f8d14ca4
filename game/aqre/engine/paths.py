"""Paths are the steps that shading may take between neighbours. This finds where they narrow.

Closed steps form walls along the sides of cells, from corner to corner. A corner has the bit of
the cell below and right of it. A cell is the only way between two parts of the board just when one
wall touches it on two sides.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, each, union


class Paths(NamedTuple):
    step: int
    """This is the grid's stride."""
    cells: Cells
    """This is the whole rectangle. A hole in it is shut, as a white cell is."""
    east: Cells
    """Shading may step right from these cells."""
    south: Cells
    """Shading may step down from these cells."""

    @staticmethod
    def among(grid: Grid, white: Cells) -> "Paths":
        free, step = grid.all & ~white, grid.stride
        return Paths(step, grid.box, free & free >> 1, free & free >> step)

    def without(self, east: Cells, south: Cells) -> "Paths":
        return Paths(self.step, self.cells, self.east & ~east, self.south & ~south)

    def barred(self, pairs: Iterable[Cells]) -> "Paths":
        """Return these paths without the step between each pair of neighbours."""
        east = south = 0
        for pair in pairs:
            east |= pair & pair >> 1
            south |= pair & pair >> self.step
        return self.without(east, south)

    def steps_not_in(self, other: "Paths") -> list[Cells]:
        """Return the pairs of neighbours that have a step here, and none in the other paths."""
        across = (0b11 << cell for cell in each(self.east & ~other.east))
        return [*across, *((1 | 1 << self.step) << c for c in each(self.south & ~other.south))]

    def around(self, cells: Cells) -> "Paths":
        """Return these paths, with some cells shut."""
        return self.without(cells | cells >> 1, cells | cells >> self.step)

    def next_to(self, cells: Cells) -> Cells:
        step, _, east, south = self
        return (
            (cells & east) << 1
            | cells >> 1 & east
            | (cells & south) << step
            | cells >> step & south
        )

    def flood(self, start: Cells, goal: Cells = -1) -> Cells:
        """Spread from `start` as far as the steps allow, or until all of `goal` is reached.

        A carry runs to the end of a row in one addition, and each round goes three rows or more.
        """
        step, _, east, south = self
        far_east, far_south, double = east & east >> 1, south & south >> step, 2 * step
        while True:
            grown = start | (start & south) << step
            grown |= (grown & far_south) << double
            grown |= (east + (grown & east)) ^ east
            grown |= grown >> step & south
            grown |= grown >> double & far_south
            grown |= grown >> 1 & east
            grown |= grown >> 2 & far_east
            if grown == start or grown & goal == goal:
                return grown
            start = grown

    def parts(self, cells: Cells) -> list[Cells]:
        """Return the separate parts that hold these cells, in reading order."""
        parts = []
        while cells:
            parts.append(part := self.flood(cells & -cells))
            cells ^= part
        return parts

    def walls(self, corners: Cells) -> Iterator[Cells]:
        """Yield the corners of each wall that holds any of these. The board's edge is a wall."""
        step, cells, east, south = self
        along = (cells | cells << step) & ~(south << step)
        down = (cells | cells << 1) & ~(east << 1)
        corners &= along | along << 1 | down | down << step
        start, closed = _frame(cells, step), Paths(step, cells, along, down)
        while corners:
            yield (wall := closed.flood(start))
            corners &= ~wall
            start = corners & -corners

    def narrow(self, wall: Cells) -> Cells:
        """Return the cells that these corners touch in two places, with an open side after each."""
        step, _, east, south = self
        a, b = wall & south << step, wall >> 1 & east
        c, d = wall >> step + 1 & south, wall >> step & east << 1
        return a & b | c & d | (a | b) & (c | d)


@lru_cache(maxsize=4096)
def layout(paths: Paths, free: Cells) -> tuple[list[Cells], Cells]:
    """Return the separate parts of the `free` cells, and the cells that hold a part together."""
    step, _, east, south = paths
    squares = east & east >> step & south & south >> 1
    suspects = paths.narrow(~(squares << step + 1))
    suspects |= suspects << 1
    return paths.parts(free), union(map(paths.narrow, paths.walls(suspects | suspects << step)))


@lru_cache(maxsize=8192)
def sides(paths: Paths, cut: Cells, whole: Cells) -> list[Cells]:
    """Return the parts that `whole` falls into without `cut`. It is all that `cut` can reach."""
    shut = paths.around(cut)
    doors, rest, found = paths.next_to(cut) & ~cut, whole ^ cut, []
    while doors & doors - 1:
        side = shut.flood(doors & -doors, doors)
        if not doors & ~side:
            break  # This side has every door that is left, so it is all the rest.
        found.append(side)
        doors &= ~side
        rest ^= side
    return [*found, rest] if doors else found


@lru_cache(maxsize=8)
def _frame(cells: Cells, step: int) -> Cells:
    """Return the corners round the edge of the board."""
    pairs, either = cells & cells << 1, cells | cells << 1
    return (either | either << step) & ~(pairs & pairs << step)
