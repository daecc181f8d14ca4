"""Lines, neighbourhoods and distances on a grid."""

from collections.abc import Iterator
from functools import lru_cache

from aqre.engine.grid import Cell, Cells, Grid, each


def windows_in(grid: Grid, cells: Cells) -> Iterator[Cells]:
    """The lines of four that lie wholly in a set: those across, then those down."""
    for step in (1, grid.stride):
        pairs = cells & cells >> step
        line = 1 | 1 << step | 1 << 2 * step | 1 << 3 * step
        for start in each(pairs & pairs >> 2 * step):
            yield line << start


def around(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that touches it, corners included."""
    wide = (cells | cells << 1 | cells >> 1) & grid.all
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.all


@lru_cache(maxsize=1024)
def nearby(grid: Grid, cells: Cells) -> Cells:
    """A set's halo, and every cell within two rows and two columns of the set."""
    return halo(grid, cells) | around(grid, around(grid, cells))


def halo(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that shares a line of four with one of its own."""
    across = down = cells
    for _ in range(3):
        across |= (across << 1 | across >> 1) & grid.all
        down |= (down << grid.stride | down >> grid.stride) & grid.all
    return across | down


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
