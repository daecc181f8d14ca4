"""These functions measure neighbourhoods and distances on a grid."""

from aqre.engine.grid import Cell, Cells, Grid, each

_FEW = 4
"""So few cells are measured one by one, which beats a search outwards for them."""


def with_touching(grid: Grid, cells: Cells) -> Cells:
    """Return a set with every place that touches it, corners and holes included."""
    wide = (cells | cells << 1 | cells >> 1) & grid.box
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.box


def nearest(grid: Grid, cells: Cells, near: Cell) -> Cell:
    """Return one of the cells that are fewest rows and columns away."""
    if cells.bit_count() == 1:
        return cells.bit_length() - 1
    if cells.bit_count() > _FEW:
        square = 1 << near
        while not square & cells:
            square = with_touching(grid, square)
        cells &= square
    near_row, near_column = grid.place(near)

    def remoteness(cell: Cell) -> tuple[int, int]:
        row, column = grid.place(cell)
        down, across = abs(row - near_row), abs(column - near_column)
        return (down, across) if down > across else (across, down)

    return min(each(cells), key=remoteness)


def enclosed(grid: Grid) -> Cells:
    """Return the holes that have cells all round them. Any other only shapes the board."""
    box, step = grid.box, grid.stride
    inner = box << 1 & box >> 1 & box << step & box >> step
    return grid.holes & ~grid.flood(grid.holes & ~inner, grid.holes)
