"""Where a board's cells fall in the window: fitting, zoom and pan."""

from pygame import Rect

from aqre.engine.grid import Cell, Cells, Grid, each, first

_ZOOM_STEP = 1.25
_LEGIBLE, _LARGEST = 22, 140
"""Cell sides in layout units: the least that a board opens at, and the most it is given."""
_MARGIN = 7
"""Room for the board's frame and the selection."""


class Viewport:
    def __init__(self, *, zoomable: bool = True) -> None:
        self._zoom: float | None = None if zoomable else 1.0
        """The cell side over the one that fits. None until the player zooms."""
        self._centre = [0.0, 0.0]
        """The column and row in the middle of the rectangle."""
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
        """A cell's side in pixels."""
        if self._zoom is None:
            return max(self._fitting, round(_LEGIBLE * self.scale))
        return min(round(self._fitting * self._zoom), max(1, round(_LARGEST * self.scale)))

    @property
    def zoomed(self) -> bool:
        return self.side > self._fitting

    @property
    def board(self) -> Rect:
        """The whole board, which may reach beyond the rectangle."""
        side, (x, y) = self.side, self.rect.center
        corner = (round(x - self._centre[0] * side), round(y - self._centre[1] * side))
        return Rect(corner, (self.grid.width * side, self.grid.height * side))

    def bounds(self, cells: Cells) -> Rect:
        """The rectangle from the first to the last of some cells."""
        return self.cell_rect(first(cells)).union(self.cell_rect(cells.bit_length() - 1))

    def cell_rect(self, cell: Cell) -> Rect:
        (row, column), side, board = self.grid.place(cell), self.side, self.board
        return Rect(board.x + column * side, board.y + row * side, side, side)

    def locate(self, point: tuple[int, int]) -> tuple[float, float]:
        """A point as a row and a column, with fractions."""
        board, side = self.board, self.side
        return (point[1] - board.y) / side, (point[0] - board.x) / side

    def cell_at(self, point: tuple[int, int]) -> Cell | None:
        return self.nearest(point) if self.board.clip(self.rect).collidepoint(point) else None

    def nearest(self, point: tuple[int, int]) -> Cell:
        """The visible cell closest to a point."""
        inside = Rect(point, (1, 1)).clamp(self.board.clip(self.rect))
        row, column = self.locate(inside.topleft)
        return self.grid.clamp(int(row), int(column))

    def zoom(self, steps: int, around: tuple[int, int]) -> None:
        """Zoom in or out, keeping what is at this point in place."""
        row, column = self.locate(around)
        self._zoom = max(1.0, self.side / self._fitting * _ZOOM_STEP**steps)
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
