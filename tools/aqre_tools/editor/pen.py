"""The editor's drawing tools are worked by mouse, keyboard or pad."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import get_args

import pygame

from aqre.engine.generator.shapes import Pattern
from aqre.engine.grid import Cell, Cells, Grid, PuzzleError
from aqre.engine.marks import Colour
from aqre.language import say
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.input import STEPS, Action, Gesture, Pointer, Press, Release

Corner = tuple[int, int]
_SNAP = 0.38
"""A drag must pass so near to a corner, in cells."""


def symmetries_of(grid: Grid) -> list[Pattern]:
    """Return the symmetries that a pen can keep on this board."""
    return [kind for kind in get_args(Pattern) if kind != "quarter" or grid.width == grid.height]


class Tool(StrEnum):
    """The tool in hand decides what a stroke of the pen does."""

    BORDERS = "borders"
    REGIONS = "regions"
    NUMBERS = "numbers"
    SHADING = "shading"
    MOVE = "move"
    LOCK = "lock"
    HOLES = "holes"


@dataclass
class _Stroke:
    """A stroke lasts while the pen is down, and all of it is one Undo."""

    base: Draft
    by_mouse: bool
    start: Cell
    other: bool
    """This says whether it is made with the right button."""
    cells: Cells = 0
    drawing: bool | None = None
    """This says whether it draws borders or erases them. The first border that it meets decides."""
    at: tuple[int, int] = (0, 0)
    """This is the last point that the mouse has painted up to."""
    moved: bool = False
    begun: bool = False


class Pen:
    """The pen turns strokes into edits of the draft.

    `edit` takes a new draft and whether it continues the last edit, and says if it differed.
    """

    def __init__(
        self,
        cursor: Cursor,
        history: History[Draft],
        edit: Callable[[Draft, bool], bool],
        tell: Callable[[str], object],
    ) -> None:
        self.tool = Tool.BORDERS
        self.symmetry: Pattern = "none"
        self.copying = False
        """This says whether the Move tool leaves the region where it was as well."""
        self.corner: Corner = (0, 0)
        self._cursor, self._history, self._edit, self._tell = cursor, history, edit, tell
        self._stroke: _Stroke | None = None

    @property
    def down(self) -> bool:
        return self._stroke is not None

    def lift(self) -> None:
        self._stroke = None

    def pick(self, tool: Tool) -> None:
        self.lift()
        self.tool, self.corner = tool, self._history.now.grid.place(self._cursor.cell)

    def press(self, press: Press) -> bool:
        action, was_down = press.action, self.down
        if action in STEPS:
            return self._step(press)
        self.lift()
        if action is Action.CONFIRM and self.tool is not Tool.NUMBERS and not was_down:
            self._paint(self._begin(by_mouse=False), 0)
            return True
        return was_down and action in (Action.CONFIRM, Action.BACK)

    def release(self, release: Release) -> None:
        """Lift the pen at the end of a hold. A tap leaves it down until the next one."""
        stroke = self._stroke
        at_once = self.tool in (Tool.SHADING, Tool.LOCK, Tool.HOLES)
        let_go = release.action is Action.CONFIRM and stroke and (stroke.moved or at_once)
        if release.action is None or let_go:
            self.lift()

    def point(self, pointer: Pointer) -> bool:
        view, stroke = self._cursor.viewport, self._stroke
        row, column = view.locate(pointer.at)
        corner = self._confine((round(row), round(column)))
        if pointer.gesture is Gesture.DOWN:
            self.lift()
            reach = view.board.inflate(view.side // 2, view.side // 2).clip(view.rect)
            if not reach.collidepoint(pointer.at):
                return False
            self._cursor.cell, self.corner = view.nearest(pointer.at), corner
            if self.tool is not Tool.NUMBERS:
                stroke = self._begin(by_mouse=True, other=pointer.button == pygame.BUTTON_RIGHT)
                stroke.at = pointer.at
                # With the Regions tool, a single click only selects.
                if pointer.double or self.tool is not Tool.REGIONS:
                    self._paint(stroke, 0)
        elif not (stroke and stroke.by_mouse) or pointer.gesture is Gesture.WHEEL:
            return False
        elif pointer.gesture is Gesture.UP:
            if self.tool is Tool.BORDERS and not stroke.moved:
                self._trace(stroke, view.line_at(pointer.at))
                self.corner = view.grid.place(self._cursor.cell)
            self.lift()
        elif self.tool is not Tool.BORDERS:
            start, stroke.at = stroke.at, pointer.at
            if cells := self._cursor.sweep(start, pointer.at):
                self._paint(stroke, cells)
        elif corner != self.corner and self._snaps(corner, row, column):
            self._draw_to(stroke, corner)
        return True

    def _snaps(self, corner: Corner, row: float, column: float) -> bool:
        """Say whether a drag has reached a corner. One across a cell must come close to it."""
        aside = abs(row - corner[0]), abs(column - corner[1])
        along = any(corner[axis] == self.corner[axis] and aside[axis] < _SNAP for axis in (0, 1))
        return along or max(aside) < _SNAP

    def _begin(self, *, by_mouse: bool, other: bool = False) -> _Stroke:
        """Begin a stroke.

        The `other` button erases, adds to the region it starts in, or moves a copy.
        """
        draft, cell = self._history.now, self._cursor.cell
        cells = draft.room_at(cell) if other and self.tool is Tool.REGIONS else 1 << cell
        self._stroke = _Stroke(
            draft, by_mouse, cell, other, cells, drawing=False if other else None
        )
        return self._stroke

    def _step(self, press: Press) -> bool:
        assert press.action
        stroke, cursor = self._stroke, self._cursor
        if self.tool is not Tool.BORDERS:
            taken = cursor.move(press)
            if stroke:
                stroke.moved = True
                self._paint(stroke, 1 << cursor.cell)
            return taken or self.down
        rows, columns = STEPS[press.action]
        corner = self._confine((self.corner[0] + rows, self.corner[1] + columns))
        if corner == self.corner and not stroke and columns > 0:
            return cursor.move(press)  # At the edge, a pad goes on to the buttons.
        if stroke:
            self._draw_to(stroke, corner)
        self.corner, cursor.cell = corner, self._history.now.grid.clamp(*corner)
        cursor.viewport.follow(1 << cursor.cell)
        return True

    def _paint(self, stroke: _Stroke, cells: Cells) -> None:
        base, start = stroke.base, stroke.start
        stroke.cells |= cells
        if self.tool is Tool.REGIONS:
            self._apply(stroke, base.with_region(stroke.cells, self.symmetry))
        elif self.tool is Tool.SHADING:
            colour = None if stroke.other or base.marks.shaded >> start & 1 else Colour.SHADED
            marks = base.marks.paint(stroke.cells & base.grid.all, colour)
            self._apply(stroke, replace(base, marks=marks))
        elif self.tool is Tool.HOLES:
            cut = not (stroke.other or base.grid.holes >> start & 1)
            try:
                self._apply(stroke, base.with_holes(stroke.cells, cut, self.symmetry))
            except PuzzleError:
                self._tell(say("A board needs at least one cell."))
        elif self.tool is Tool.LOCK:
            self._apply(stroke, base.with_lock(start))
        elif self.tool is Tool.MOVE:
            (row, column), (to_row, to_column) = map(base.grid.place, (start, self._cursor.cell))
            copy = self.copying or stroke.other
            self._apply(stroke, base.with_moved(start, to_row - row, to_column - column, copy=copy))

    def _draw_to(self, stroke: _Stroke, end: Corner) -> None:
        stroke.moved = True
        for corner in _walk(self.corner, end):
            self._trace(stroke, self._parted(self.corner, corner))
            self.corner = corner

    def _trace(self, stroke: _Stroke, pair: tuple[Cell, Cell] | None) -> None:
        """Draw or erase the border between two cells."""
        draft = self._history.now
        if pair:
            if stroke.drawing is None:
                stroke.drawing = not draft.has_border(*pair)
            self._apply(stroke, draft.with_border(*pair, stroke.drawing, self.symmetry))

    def _parted(self, one: Corner, other: Corner) -> tuple[Cell, Cell] | None:
        """Return the two cells that the line between two corners parts, if it parts any."""
        grid, (row, column) = self._history.now.grid, min(one, other)
        before = (row - 1, column) if one[0] == other[0] else (row, column - 1)
        if min(before) < 0 or row >= grid.height or column >= grid.width:
            return None
        pair = grid.cell(*before), grid.cell(row, column)
        return None if any(grid.holes >> cell & 1 for cell in pair) else pair

    def _apply(self, stroke: _Stroke, draft: Draft) -> None:
        if self._edit(draft, stroke.begun):
            stroke.begun = True

    def _confine(self, corner: Corner) -> Corner:
        grid = self._history.now.grid
        return min(max(corner[0], 0), grid.height), min(max(corner[1], 0), grid.width)


def _walk(start: Corner, end: Corner) -> Iterator[Corner]:
    """Return the places after `start` on a straight way to `end`, each beside the one before."""
    row, column = start
    rows, columns = abs(end[0] - row), abs(end[1] - column)
    down = across = 0
    while down < rows or across < columns:
        if (2 * across + 1) * rows < (2 * down + 1) * columns:
            across, column = across + 1, column + (1 if end[1] > start[1] else -1)
        else:
            down, row = down + 1, row + (1 if end[0] > start[0] else -1)
        yield row, column
