"""Neighbourhoods and distances on a grid."""

from functools import lru_cache

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.lines import in_line_with


def around(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that touches it, corners included."""
    wide = (cells | cells << 1 | cells >> 1) & grid.all
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.all


def spread(start: Cells, within: Cells, step: int) -> Cells:
    """`Grid.flood` for open ground, where it is much quicker. `step` is the grid's stride.

    A carry runs to the end of a row in one addition, and each round goes three rows up and down.
    """
    below, above, left = within & within << step, within & within >> step, within & within >> 1
    double = 2 * step
    while True:
        grown = start | start << step & within
        grown |= grown << double & below
        grown |= ((within + grown) ^ within) & within
        grown |= grown >> step & within
        grown |= grown >> double & above
        grown |= grown >> 1 & within
        grown |= grown >> 2 & left
        if grown in (within, start):
            return grown
        start = grown


@lru_cache(maxsize=1024)
def nearby(grid: Grid, cells: Cells) -> Cells:
    """The cells in line with a set, and every cell within two rows and two columns of it."""
    return in_line_with(grid, cells) | around(grid, around(grid, cells))


@lru_cache(maxsize=8)
def edge(grid: Grid) -> Cells:
    return grid.all & ~grid.block(1, 1, grid.height - 2, max(0, grid.width - 2))


def distance(grid: Grid, one: Cell, other: Cell) -> int:
    (row, column), (other_row, other_column) = grid.place(one), grid.place(other)
    return (row - other_row) ** 2 + (column - other_column) ** 2


def nearest(grid: Grid, cells: Cells, near: Cell) -> Cell:
    if not cells & cells - 1:
        return cells.bit_length() - 1
    return min(each(cells), key=lambda cell: distance(grid, cell, near))


def outwards(grid: Grid, cells: Cells, near: Cell) -> list[Cell]:
    """The cells of a set, nearest first."""
    return sorted(each(cells), key=lambda cell: distance(grid, cell, near))
