"""A viewport says where a board's cells fall in the window, as it is fitted, zoomed and panned."""

import math
from itertools import pairwise

from pygame import Rect

from aqre.engine.grid import Cell, Cells, Grid, each, first

_LEGIBLE, _LARGEST = 22, 140
"""A board opens with cells of at least the first side, and never has more than the second."""
_ON_LINE = 0.2
"""A point is on a line if it is so near to it, in cells."""
_MARGIN = 7
"""This is room for the board's frame and the selection."""


class Viewport:
    """A viewport shows all or a part of a board in a rectangle of the window."""

    def __init__(self, *, zoomable: bool = True) -> None:
        self.least_side: float = _LEGIBLE if zoomable else 0
        """This is the zoom: how small a cell may be shown, in layout units.

        It suits any other board.
        """
        self._centre = [0.0, 0.0]
        """This is the column and row in the middle of the rectangle."""
        self.place(Rect(0, 0, 1, 1), Grid(1, 1), 1)

    def place(self, rect: Rect, grid: Grid, scale: float) -> None:
        self.rect, self.grid, self.scale = rect, grid, scale
        self._margin = round(_MARGIN * scale)
        across, down = (length - 2 * self._margin for length in rect.size)
        most = round(_LARGEST * scale)
        self._fitting = max(1, min(across // grid.width, down // grid.height, most))
        self._confine()

    @property
    def side(self) -> int:
        """Return a cell's side in pixels."""
        return max(self._fitting, round(self.least_side * self.scale))

    @property
    def zoomed(self) -> bool:
        return self.side > self._fitting

    @property
    def board(self) -> Rect:
        """Return the whole board, which may reach beyond the rectangle."""
        side, (x, y) = self.side, self.rect.center
        corner = (round(x - self._centre[0] * side), round(y - self._centre[1] * side))
        return Rect(corner, (self.grid.width * side, self.grid.height * side))

    def bounds(self, cells: Cells) -> Rect:
        """Return the rectangle from the first to the last of some cells."""
        return self.cell_rect(first(cells)).union(self.cell_rect(cells.bit_length() - 1))

    def cell_rect(self, cell: Cell) -> Rect:
        (row, column), side, board = self.grid.place(cell), self.side, self.board
        return Rect(board.x + column * side, board.y + row * side, side, side)

    def locate(self, point: tuple[int, int]) -> tuple[float, float]:
        """Return a point as a row and a column, with fractions."""
        board, side = self.board, self.side
        return (point[1] - board.y) / side, (point[0] - board.x) / side

    def cell_at(self, point: tuple[int, int]) -> Cell | None:
        place = self.place_at(point)
        return place if place is not None and self.grid.all >> place & 1 else None

    def place_at(self, point: tuple[int, int]) -> Cell | None:
        """Return the cell or the hole at a point."""
        return self.nearest(point) if self.board.clip(self.rect).collidepoint(point) else None

    def line_at(self, point: tuple[int, int]) -> tuple[Cell, Cell] | None:
        """Return the two cells that are parted by the line at a point, if it is on such a line."""
        if (cell := self.cell_at(point)) is None:
            return None
        down, across = (at - round(at) for at in self.locate(point))
        off, step = min((across, 1), (down, self.grid.stride), key=lambda line: abs(line[0]))
        other = cell - step if off >= 0 else cell + step
        if abs(off) < _ON_LINE and other >= 0 and self.grid.all >> other & 1:
            return cell, other
        return None

    def nearest(self, point: tuple[int, int]) -> Cell:
        """Return the visible place closest to a point."""
        inside = Rect(point, (1, 1)).clamp(self.board.clip(self.rect))
        row, column = self.locate(inside.topleft)
        return self.grid.clamp(int(row), int(column))

    def crossed(self, start: tuple[int, int], end: tuple[int, int]) -> Cells:
        """Return the visible places that a straight line between two points passes over."""
        if not (line := self.board.clip(self.rect).clipline(start, end)):
            return 0
        # From the middle of one pixel to the middle of another, so never along a cell's edge.
        half = 0.5 / self.side
        rows, columns = ([a + half, b + half] for a, b in zip(*map(self.locate, line), strict=True))
        edges = {0.0, 1.0}
        for a, b in (rows, columns):
            between = range(math.ceil(min(a, b)), math.ceil(max(a, b)))
            edges |= {(edge - a) / (b - a) for edge in between}
        cells = 0
        for share in ((a + b) / 2 for a, b in pairwise(sorted(edges))):
            row, column = (int(a + (b - a) * share) for a, b in (rows, columns))
            cells |= 1 << self.grid.clamp(row, column)
        return cells

    def zoom(self, times: float, around: tuple[int, int]) -> None:
        """Make the cells so many times as large, keeping what is at this point in place."""
        row, column = self.locate(around)
        fitting = self._fitting / self.scale
        side = min(max(self.least_side, fitting) * times, _LARGEST)
        self.least_side = side if side > fitting + 1e-6 else 0
        x, y = self.rect.center
        self._centre = [column - (around[0] - x) / self.side, row - (around[1] - y) / self.side]
        self._confine()

    def pan(self, across: float, down: float) -> None:
        """Drag the board by some pixels."""
        self._centre = [self._centre[0] - across / self.side, self._centre[1] - down / self.side]
        self._confine()

    def follow(self, cells: Cells) -> None:
        """Bring some cells into view, with a little of the board around them."""
        if cells and self.zoomed:
            one, *others = (self.cell_rect(cell) for cell in each(cells))
            wanted = one.unionall(others).inflate(3 * self.side, 3 * self.side)
            moved = wanted.clamp(self.rect)
            self.pan(moved.x - wanted.x, moved.y - wanted.y)

    def _confine(self) -> None:
        for axis, cells in enumerate((self.grid.width, self.grid.height)):
            half = (self.rect.size[axis] / 2 - self._margin) / self.side
            centred = 2 * half >= cells
            self._centre[axis] = (
                cells / 2 if centred else min(max(self._centre[axis], half), cells - half)
            )
