"""Neighbourhoods and distances on a grid."""

from functools import lru_cache

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.lines import in_line_with


def around(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that touches it, corners included."""
    wide = (cells | cells << 1 | cells >> 1) & grid.all
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.all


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
    return min(each(cells), key=lambda cell: distance(grid, cell, near))


def outwards(grid: Grid, cells: Cells, near: Cell) -> list[Cell]:
    """The cells of a set, nearest first."""
    return sorted(each(cells), key=lambda cell: distance(grid, cell, near))
