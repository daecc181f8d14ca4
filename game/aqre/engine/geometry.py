"""Neighbourhoods and distances on a grid."""

from aqre.engine.grid import Cell, Cells, Grid, each


def with_touching(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that touches it, corners included."""
    return _widened(grid, cells) & grid.all


def touches_hole(grid: Grid, cells: Cells) -> bool:
    return bool(_widened(grid, cells) & grid.holes)


def nearest(grid: Grid, cells: Cells, near: Cell) -> Cell:
    """One of the cells that are fewest rows and columns away."""
    if not cells & cells - 1:
        return cells.bit_length() - 1
    square = 1 << near
    while not square & cells:
        square = _widened(grid, square)
    cells &= square
    return min(each(cells), key=lambda cell: grid.distance(cell, near))


def outwards(grid: Grid, cells: Cells, near: Cell) -> list[Cell]:
    """The cells of a set, nearest first."""
    return sorted(each(cells), key=lambda cell: grid.distance(cell, near))


def _widened(grid: Grid, places: Cells) -> Cells:
    wide = (places | places << 1 | places >> 1) & grid.box
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.box


def enclosed(grid: Grid) -> Cells:
    """The holes that have cells all round them. Any other is only part of the board's shape."""
    box, step = grid.box, grid.stride
    inner = box << 1 & box >> 1 & box << step & box >> step
    return grid.holes & ~grid.flood(grid.holes & ~inner, grid.holes)
