"""Marking a board with any device: single marks, cycling, and painted strokes."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Surface

from aqre.engine.grid import Cell, Cells, first
from aqre.engine.marks import Colour
from aqre.language import say
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.pencil_box import PencilBox
from aqre.ui.board.stroke import Stroke
from aqre.ui.input.actions import BINDINGS, STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import shapes
from aqre.ui.page.page import Box, Page, Tip
from aqre.ui.page.theme import Palette
from aqre.ui.sound import Effect
from aqre.ui.stage import Scene

_COLOURS = {Action.SHADE: Colour.SHADED, Action.WHITE: Colour.WHITE, Action.CLEAR: None}
_CYCLE = {None: Colour.SHADED, Colour.SHADED: Colour.WHITE, Colour.WHITE: None}
_BRUSHES = {pygame.BUTTON_LEFT: Colour.SHADED, pygame.BUTTON_RIGHT: Colour.WHITE}
_SOUNDS: dict[Colour | None, Effect] = {
    Colour.SHADED: "shade",
    Colour.WHITE: "white",
    None: "clear",
}
_SLIP = 0.3
"""In cells: how far the mouse may slip during a click without beginning a drag."""


@lru_cache(maxsize=3)
def _swatch(colour: Colour | None, palette: Palette, is_plain: bool, side: int) -> Surface:
    fill = getattr(palette, colour or ("white" if is_plain else "unknown"))
    has_dot = colour is (Colour.WHITE if is_plain else None)
    dot = f'<circle cx="10" cy="10" r="2.2" fill="{palette.dot}"/>' if has_dot else ""
    square = (
        f'<rect x="1" y="1" width="18" height="18" rx="3" fill="{fill}" stroke="{palette.soft}"/>'
    )
    return shapes.svg((side, side), square + dot, (20, 20))


class Marking:
    """`marked` is called after each change to the marks, and `noted` after each to the notes.

    Without `noted` there is no pencil.
    """

    def __init__(
        self,
        scene: Scene,
        attempt: Attempt,
        marked: Callable[[], None],
        *,
        noted: Callable[[], None] | None = None,
        zoomable: bool = True,
    ) -> None:
        self.attempt = attempt
        self.cursor = Cursor(zoomable=zoomable)
        self.cursor.cell = first(attempt.puzzle.grid.all)
        self.pencil = PencilBox(attempt, self.cursor, self._note_made)
        self._scene, self._stage, self._marked, self._noted = scene, scene.stage, marked, noted
        self._stroke: Stroke | None = None
        self._chosen: Cell | None = None
        """Where the player last put the selection. Where the game put it, a click only selects."""

    def buttons(self, page: Page, row: Box, *, is_upright: bool = False) -> None:
        if self.pencil.on:
            self.pencil.buttons(page, row.cells(4, 2, 3) if is_upright else row.columns(8, 3))
            return
        boxes = row.rows(3, 4) if is_upright else row.columns(3, 6)
        for box, (action, colour) in zip(boxes, _COLOURS.items(), strict=True):
            is_plain = self._stage.settings.now.plain_look
            swatch = partial(_swatch, colour, page.palette, is_plain)
            mark = partial(self._mark, colour)
            page.button(
                box, action, say(BINDINGS[action].label), mark, shortcut=action, icon=swatch
            )

    def prompts(self) -> list[Tip]:
        """How to mark, or to use the pencil, with the device in hand."""
        inputs, pencil = self._stage.inputs, self.pencil.on
        if inputs.device is Device.MOUSE:
            left, right = (
                (say("Tap"), say("Hold")) if inputs.touching else (say("Click"), say("Right click"))
            )
            if pencil:
                return [(left, say("Note")), (right, say("Erase"))]
            click = say("Shade") if self._stage.settings.now.brush else say("Select, again to mark")
            return [(left, click), (right, say("White")), (say("Drag"), say("Paint cells"))]
        if not pencil:
            return [(action, say(BINDINGS[action].label)) for action in _COLOURS]
        tool: Tip = (
            (Action.WHITE, say("Next tool"))
            if inputs.device is Device.PAD
            else ("1–7", say("Tool"))
        )
        return [
            (Action.CONFIRM, say("Note")),
            tool,
            (Action.CLEAR, say("Erase")),
            (Action.BACK, say("Done")),
        ]

    def press(self, press: Press) -> bool:
        action, on_board, cursor = press.action, self._scene.focus == BOARD, self.cursor
        if action in STEPS and on_board:
            return self._step(press)
        self._stroke = None
        if action is Action.PENCIL and self._noted:
            self.pencil.toggle()
            self._scene.focus = BOARD
            return True
        if self.pencil.on and (on_board or action is not Action.BACK) and self.pencil.press(press):
            return True
        if action is Action.CONFIRM and on_board:
            stroke = self.pencil.use() if self.pencil.on else self._marks(self._next_colour)
        elif action in _COLOURS:
            stroke = self.pencil.erase() if self.pencil.on else self._marks(_COLOURS[action])
        else:
            return False
        self._scene.focus, cursor.hover = BOARD, None
        cursor.viewport.follow(1 << cursor.cell)
        # A typist's Space is often still down when the next arrow comes.
        self._begin(stroke, 0 if action is Action.CONFIRM and press.key else action)
        return True

    def point(self, pointer: Pointer) -> bool:
        taken = self._point(pointer)
        if self.cursor.track(pointer):
            self._stage.changed()
        return taken

    def release(self, release: Release) -> None:
        if release.action is None:
            self._stroke = self.cursor.hover = None
            self.cursor.let_go()
        elif self._stroke and release.action is self._stroke.held:
            self._lift(self._stroke)

    @property
    def is_painting(self) -> bool:
        return self._stroke is not None

    @property
    def _next_colour(self) -> Colour | None:
        return _CYCLE[self.attempt.marks.at(self.cursor.cell)]

    def _step(self, press: Press) -> bool:
        if self._stroke and not isinstance(self._stroke.held, Action):
            self._stroke = None  # The mouse and the keys cannot both steer one stroke.
        stroke, taken = self._stroke, self.cursor.move(press)
        self._chosen = self.cursor.cell
        if stroke:
            stroke.moved = True
            self._paint(stroke, 1 << self.cursor.cell)
        return taken or stroke is not None

    def _point(self, pointer: Pointer) -> bool:
        stroke = self._stroke if self._stroke and isinstance(self._stroke.held, int) else None
        if self.cursor.steer(pointer):
            if stroke:  # The board has moved under the mouse, which has crossed nothing.
                stroke.at = pointer.at
            return True
        if pointer.gesture is Gesture.DOWN:
            return self._click(pointer)
        if stroke and pointer.gesture is Gesture.MOVE:
            return self._drag(stroke, pointer.at)
        if stroke and pointer.gesture is Gesture.UP and pointer.button == stroke.held:
            if self.cursor.viewport.cell_at(pointer.at) is None:
                stroke.clicked = None
            self._lift(stroke)
            return True
        return False

    def _click(self, pointer: Pointer) -> bool:
        cursor, left = self.cursor, pointer.button == pygame.BUTTON_LEFT
        self._stroke = None
        if (cell := cursor.viewport.cell_at(pointer.at)) is None or pointer.button not in _BRUSHES:
            return False
        again = cell == cursor.cell == self._chosen
        self._chosen = cursor.cell = cell
        self._scene.focus = BOARD
        if self.pencil.on:
            stroke = self.pencil.use() if left else self.pencil.erase()
        else:
            colour = _BRUSHES[pointer.button]
            stroke = self._marks(None if self.attempt.marks.at(cell) is colour else colour)
            if left and not self._stage.settings.now.brush:
                stroke.clicked = partial(self._mark, self._next_colour) if again else lambda: None
        stroke.at = pointer.at
        self._begin(stroke, pointer.button)
        return True

    def _drag(self, stroke: Stroke, to: tuple[int, int]) -> bool:
        cursor, viewport = self.cursor, self.cursor.viewport
        if not stroke.moved:
            near = math.dist(stroke.at, to) < viewport.side * _SLIP
            if near or viewport.cell_at(to) == cursor.cell:
                return False
        start, before, stroke.at = stroke.at, cursor.cell, to
        cells = cursor.sweep(start, to) | (0 if stroke.moved else 1 << before)
        stroke.moved, self._chosen = True, cursor.cell
        return self._paint(stroke, cells) or cursor.cell != before

    def _marks(self, new: Colour | None) -> Stroke:
        """A stroke that changes only the cells that are as the selected one is now."""
        old = self.attempt.marks.at(self.cursor.cell)

        def paint(cells: Cells, merge: bool) -> bool:
            marks = self.attempt.marks
            # A key held on a cell that already has its colour goes on to the unknown ones.
            cells &= marks.of(old) if old and old is not new else ~marks.known
            if changed := self.attempt.mark(cells, new, merge=merge):
                self._stage.sounds.play(_SOUNDS[new])
                self._marked()
            return changed

        return Stroke(paint)

    def _mark(self, colour: Colour | None) -> None:
        self._begin(self._marks(colour), 0)

    def _begin(self, stroke: Stroke, held: Action | int) -> None:
        stroke.held, self._stroke = held, stroke if held else None
        if not stroke.clicked:
            self._paint(stroke, 1 << self.cursor.cell)

    def _paint(self, stroke: Stroke, cells: Cells) -> bool:
        # A hint that lands during a stroke stays a move of its own.
        if not (stroke.paint and stroke.paint(cells, stroke.made is self.attempt.snapshot)):
            return False
        stroke.made = self.attempt.snapshot
        return True

    def _lift(self, stroke: Stroke) -> None:
        self._stroke = None
        if end := stroke.dropped if stroke.moved else stroke.clicked:
            end()

    def _note_made(self) -> None:
        self._stage.sounds.play("clear")
        if self._noted:
            self._noted()
