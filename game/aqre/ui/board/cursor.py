"""Any device moves the selected cell of a board, and the view follows it."""

from functools import partial

import pygame

from aqre.engine.grid import MAX_SIDE, Cell, Cells, Grid, each
from aqre.ui.board.view import BoardView
from aqre.ui.input import STEPS, ZOOM_STEP, Action, Gesture, Pointer, Press
from aqre.ui.page import Button, LayoutBox, Page

_SMALL_CELL = 36
"""Cells smaller than this, in layout units, bring out the zoom buttons."""


def step(grid: Grid, cell: Cell, rows: int, columns: int) -> Cell:
    """Return where an arrow leads, which is straight on, over any holes.

    Where that could pass a piece of the board by, or leads nowhere, up and down go to the nearest
    cell of the next row that has one.
    """
    row, column = grid.place(cell)
    ahead = (grid.clamp(row + n * rows, column + n * columns) for n in range(MAX_SIDE))
    straight = next((other for other in ahead if other != cell and grid.all >> other & 1), cell)
    if columns or (straight != cell and grid.flood(1 << cell, grid.all) >> straight & 1):
        return straight
    onward = range(row + rows, grid.height if rows > 0 else -1, rows)
    lines = (grid.block(r, 0, 1, grid.width) & grid.all for r in onward)
    return min(each(next(filter(None, lines), 1 << cell)), key=partial(grid.distance, cell))


class Cursor:
    """The cursor is the selected cell and its view.

    It passes over holes, unless it may rest `on_holes`.
    """

    def __init__(self, *, zoomable: bool = True, on_holes: bool = False) -> None:
        self._on_holes = on_holes
        self.view = BoardView(zoomable=zoomable, select=self._select)
        self.viewport = self.view.viewport
        self.cell: Cell = 0
        self.hover: Cell | None = None
        """This is the cell under the mouse, until a key or a pad moves the selection."""
        self._zoomable = zoomable
        self._panning: Pointer | None = None
        """This is the press that grabbed the board, moved along with the mouse."""

    @property
    def _grid(self) -> Grid:
        grid = self.viewport.grid
        return Grid(grid.width, grid.height) if self._on_holes else grid

    def _select(self, cell: Cell) -> bool:
        if able := bool(self._grid.all >> cell & 1):
            self.cell = cell
            self.viewport.follow(1 << cell)
        return able

    def move(self, press: Press) -> bool:
        """Step in a direction, and return whether the press was taken.

        A pad's fresh press past either side is not, and goes on to any buttons there.
        """
        assert press.action
        self.hover = None
        rows, columns = STEPS[press.action]
        before, self.cell = self.cell, step(self._grid, self.cell, rows, columns)
        self.viewport.follow(1 << self.cell)
        return bool(self.cell != before or not columns or press.key or press.repeat)

    def track(self, pointer: Pointer) -> bool:
        """Keep `hover` up to date, and return whether it changed."""
        before = self.hover
        self.hover = None if pointer.touch else self.viewport.cell_at(pointer.at)
        return self.hover != before

    def sweep(self, start: tuple[int, int], end: tuple[int, int]) -> Cells:
        """Follow the mouse from one point to another, and return the cells that it crossed."""
        cells = self._grid.all
        if (cell := self.viewport.place_at(end)) is not None and cells >> cell & 1:
            self.cell = cell
        return self.viewport.crossed(start, end) & cells

    def zoom(self, steps: int) -> None:
        self.viewport.zoom(ZOOM_STEP**steps, self.viewport.cell_rect(self.cell).center)
        self.viewport.follow(1 << self.cell)

    def grab(self, pointer: Pointer) -> None:
        """Pan with the mouse until the button of this press comes up."""
        self._panning = pointer

    def let_go(self) -> None:
        self._panning = None

    def steer(self, pointer: Pointer) -> bool:
        """Zoom and pan with the wheel or two fingers. The middle button or Shift drags the view."""
        viewport, panning = self.viewport, self._panning
        over = self._zoomable and viewport.rect.collidepoint(pointer.at)
        grabs = pointer.button == pygame.BUTTON_MIDDLE or (pointer.shift and viewport.zoomed)
        if pointer.gesture is Gesture.WHEEL and over:
            viewport.pan(*pointer.slide)
            if pointer.stretch != 1:
                viewport.zoom(pointer.stretch, pointer.at)
        elif pointer.gesture is Gesture.DOWN and grabs and over:
            self.grab(pointer)
        elif panning and pointer.gesture is Gesture.MOVE:
            viewport.pan(pointer.at[0] - panning.at[0], pointer.at[1] - panning.at[1])
            self._panning = panning._replace(at=pointer.at)
        elif panning and pointer.gesture is Gesture.UP and pointer.button == panning.button:
            self.let_go()
        else:
            return False
        return True

    @property
    def has_small_cells(self) -> bool:
        return self.viewport.zoomed or self.viewport.side < _SMALL_CELL * self.viewport.scale

    def offer_zoom(self, page: Page, box: LayoutBox | None) -> None:
        """Let the zoom keys work. Beside small cells, add − and + at the right of a box too."""
        closer = Button("zoom-in", "+", partial(self.zoom, 1), shortcut=Action.ZOOM_IN)
        further = Button("zoom-out", "−", partial(self.zoom, -1), shortcut=Action.ZOOM_OUT)
        page.offer([closer, further])
        if not (box and self.has_small_cells):
            return
        page.put(box.cut_right(36, 6), closer)
        page.put(box.cut_right(36), further, enabled=self.viewport.zoomed)
