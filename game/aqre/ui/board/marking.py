"""Marking a board with any device: single marks, cycling, and painted strokes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import pygame
from pygame import Surface

from aqre.engine.grid import Cells
from aqre.engine.marks import Colour
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.input.actions import BINDINGS, STEPS, Action
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import shapes
from aqre.ui.page.page import Box, Page
from aqre.ui.page.theme import Palette
from aqre.ui.stage import Scene

_COLOURS = {Action.SHADE: Colour.SHADED, Action.WHITE: Colour.WHITE, Action.CLEAR: None}
_CYCLE = {None: Colour.SHADED, Colour.SHADED: Colour.WHITE, Colour.WHITE: None}
_BRUSHES = {pygame.BUTTON_LEFT: Colour.SHADED, pygame.BUTTON_RIGHT: Colour.WHITE}


@dataclass
class _Stroke:
    """It changes only the cells that are as its first cell was, and is one move in all."""

    held: Action | int
    """The pad's action or the mouse button."""
    old: Colour | None
    new: Colour | None
    begun: bool = False


@lru_cache(maxsize=3)
def _swatch(colour: Colour | None, palette: Palette, side: int) -> Surface:
    fill = getattr(palette, colour or "unknown")
    dot = "" if colour else f'<circle cx="10" cy="10" r="2.2" fill="{palette.dot}"/>'
    square = (
        f'<rect x="1" y="1" width="18" height="18" rx="3" fill="{fill}" stroke="{palette.soft}"/>'
    )
    return shapes.svg((side, side), square + dot, (20, 20))


class Marking:
    """`marked` is called after each change to the board."""

    def __init__(
        self, scene: Scene, attempt: Attempt, marked: Callable[[], None], *, zoomable: bool = True
    ) -> None:
        self.attempt = attempt
        self.cursor = Cursor(zoomable=zoomable)
        self._scene, self._stage, self._marked = scene, scene.stage, marked
        self._stroke: _Stroke | None = None

    def buttons(self, page: Page, row: Box) -> None:
        for box, (action, colour) in zip(row.columns(3, 6), _COLOURS.items(), strict=True):
            swatch, mark = partial(_swatch, colour, page.palette), partial(self._mark, colour)
            page.button(box, action, BINDINGS[action].label, mark, shortcut=action, icon=swatch)

    def press(self, press: Press) -> bool:
        action, on_board = press.action, self._scene.focus == BOARD
        if action in STEPS and on_board:
            taken = self.cursor.move(press) or self._stroke is not None
            self._extend(1 << self.cursor.cell)
            return taken
        self._stroke = None
        if action in _COLOURS:
            colour = _COLOURS[action]
        elif action is Action.CONFIRM and on_board:
            colour = _CYCLE[self.attempt.marks.at(self.cursor.cell)]
        else:
            return False
        self._scene.focus = BOARD
        self.cursor.viewport.follow(1 << self.cursor.cell)
        self._mark(colour, None if press.key else action)
        return True

    def point(self, pointer: Pointer) -> bool:
        taken = self._point(pointer)
        if self.cursor.track(pointer):
            self._stage.changed()
        return taken

    def _point(self, pointer: Pointer) -> bool:
        cursor, stroke = self.cursor, self._stroke
        if cursor.steer(pointer):
            return True
        if stroke and isinstance(stroke.held, int) and pointer.gesture is not Gesture.DOWN:
            if pointer.gesture is Gesture.MOVE:
                self._extend(cursor.sweep(pointer.at))
            elif pointer.button == stroke.held:
                self._stroke = None
            return True
        if pointer.gesture is not Gesture.DOWN:
            return False
        self._stroke = None
        if (cell := cursor.viewport.cell_at(pointer.at)) is None:
            return False
        cursor.cell, self._scene.focus = cell, BOARD
        if self._stage.settings.now.brush and (colour := _BRUSHES.get(pointer.button)):
            self._mark(None if self.attempt.marks.at(cell) is colour else colour, pointer.button)
        else:
            cursor.grab(pointer.at)
        return True

    def release(self, release: Release) -> None:
        if self._stroke and release.action in (None, self._stroke.held):
            self._stroke = None
        if release.action is None:
            self.cursor.let_go()

    def _mark(self, colour: Colour | None, held: Action | int | None = None) -> None:
        cell = self.cursor.cell
        stroke = _Stroke(held or 0, self.attempt.marks.at(cell), colour)
        self._stroke = stroke if held else None
        self._paint(stroke, 1 << cell)

    def _extend(self, cells: Cells) -> None:
        if stroke := self._stroke:
            marks = self.attempt.marks
            self._paint(stroke, cells & (marks.of(stroke.old) if stroke.old else ~marks.known))

    def _paint(self, stroke: _Stroke, cells: Cells) -> None:
        if self.attempt.mark(cells, stroke.new, merge=stroke.begun):
            stroke.begun = True
            shaded = stroke.new is Colour.SHADED
            self._stage.sounds.play("shade" if shaded else "white" if stroke.new else "clear")
            self._marked()
