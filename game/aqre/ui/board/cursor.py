"""The selected cell of a board, moved by any device, with the view following it."""

from collections.abc import Iterator

import pygame

from aqre.engine.grid import Cell, Cells
from aqre.ui.board.view import BoardView
from aqre.ui.input.actions import STEPS, Action
from aqre.ui.input.inputs import Gesture, Pointer, Press
from aqre.ui.page.page import Box, Page

BOARD = "board"
"""The id of the board among a page's controls."""


def walk(start: tuple[int, int], end: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The places after `start` on a straight way to `end`, each beside the one before."""
    row, column = start
    rows, columns = abs(end[0] - row), abs(end[1] - column)
    down = across = 0
    while down < rows or across < columns:
        if (2 * across + 1) * rows < (2 * down + 1) * columns:
            across, column = across + 1, column + (1 if end[1] > start[1] else -1)
        else:
            down, row = down + 1, row + (1 if end[0] > start[0] else -1)
        yield row, column


class Cursor:
    def __init__(self, *, zoomable: bool = True) -> None:
        self.view = BoardView(zoomable=zoomable)
        self.viewport = self.view.viewport
        self.cell: Cell = 0
        self.hover: Cell | None = None
        """The cell under the mouse, until a key or a pad moves the selection."""
        self._zoomable = zoomable
        self._dragged_from: tuple[int, int] | None = None

    def move(self, press: Press) -> bool:
        """Step in a direction. Returns False for a pad's fresh press past the right edge, which
        goes on to the buttons."""
        assert press.action
        self.hover = None
        (row, column), (rows, columns) = self.viewport.grid.place(self.cell), STEPS[press.action]
        before, self.cell = self.cell, self.viewport.grid.clamp(row + rows, column + columns)
        self.viewport.follow(1 << self.cell)
        return bool(self.cell != before or columns < 1 or press.key or press.repeat)

    def track(self, pointer: Pointer) -> bool:
        """Keep `hover` up to date. Returns whether it changed."""
        before, self.hover = self.hover, self.viewport.cell_at(pointer.at)
        return self.hover != before

    def sweep(self, point: tuple[int, int]) -> Cells:
        """Move to the cell nearest a point, and return every cell passed on the way."""
        grid = self.viewport.grid
        start, self.cell = self.cell, self.viewport.nearest(point)
        way = walk(grid.place(start), grid.place(self.cell))
        return sum(1 << grid.cell(*place) for place in way)

    def zoom(self, steps: int) -> None:
        self.viewport.zoom(steps, self.viewport.cell_rect(self.cell).center)
        self.viewport.follow(1 << self.cell)

    def grab(self, point: tuple[int, int]) -> None:
        """Pan with the mouse until its button comes up."""
        self._dragged_from = point

    def let_go(self) -> None:
        self._dragged_from = None

    def steer(self, pointer: Pointer) -> bool:
        """Zoom with the wheel, and pan with the middle button."""
        over = self._zoomable and self.viewport.rect.collidepoint(pointer.at)
        if pointer.gesture is Gesture.WHEEL and over:
            self.viewport.zoom(max(-3, min(3, pointer.turn)), pointer.at)
        elif pointer.gesture is Gesture.DOWN and pointer.button == pygame.BUTTON_MIDDLE and over:
            self.grab(pointer.at)
        elif self._dragged_from and pointer.gesture is Gesture.MOVE:
            x, y = self._dragged_from
            self.viewport.pan(pointer.at[0] - x, pointer.at[1] - y)
            self._dragged_from = pointer.at
        elif self._dragged_from and pointer.gesture is Gesture.UP:
            self.let_go()
        else:
            return False
        return True

    def zoom_buttons(self, page: Page, box: Box) -> None:
        """Add − and + at the right of a box."""
        page.button(
            box.cut_right(36, 6), "zoom-in", "+", lambda: self.zoom(1), shortcut=Action.ZOOM_IN
        )
        page.button(
            box.cut_right(36),
            "zoom-out",
            "−",
            lambda: self.zoom(-1),
            shortcut=Action.ZOOM_OUT,
            enabled=self.viewport.zoomed,
        )
