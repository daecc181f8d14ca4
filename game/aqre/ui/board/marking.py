"""Presses of any device become marks and pencil notes, one at a time or in painted strokes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import pygame

from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.marks import Colour
from aqre.language import later, say
from aqre.session.attempt import Attempt, Snapshot
from aqre.session.notes import MOST_LINKED, Notes, Pencil, Relation
from aqre.ui.board import pencil
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.tiles import sprite
from aqre.ui.board.view import BOARD
from aqre.ui.input import STEPS, Action, Gesture, InputDevice, Pointer, Press, Release
from aqre.ui.input.bindings import BINDINGS
from aqre.ui.page import Icon, LayoutBox, Page, Tip
from aqre.ui.page.controls import following
from aqre.ui.page.layout import Message
from aqre.ui.page.theme import Palette
from aqre.ui.picture import Picture
from aqre.ui.sound import Effect
from aqre.ui.stage import Scene

PencilTool: TypeAlias = Pencil | Relation
TOOLS: tuple[PencilTool, ...] = (*Pencil, *Relation)
_KEYS = {str(number): tool for number, tool in enumerate(TOOLS, 1)}
_TURNS = {Action.SHADE: -1, Action.WHITE: 1}
_LINKS = {
    Relation.ALIKE: (
        later("Choose two cells, to note that both are shaded or both are white."),
        later("Now choose the second cell, to note that both are shaded or both are white."),
    ),
    Relation.DIFFERENT: (
        later("Choose two cells, to note that one is shaded and the other is white."),
        later("Now choose the second cell, to note that one is shaded and the other is white."),
    ),
    Relation.ONE_OF: (
        later("Choose two cells, to note that at least one is shaded. Drag to take in up to four."),
        later(
            "Now choose the second cell, to note that at least one is shaded. "
            "Drag to take in up to four."
        ),
    ),
}
_COLOURS = {Action.SHADE: Colour.SHADED, Action.WHITE: Colour.WHITE, Action.CLEAR: None}
_CYCLE = {None: Colour.SHADED, Colour.SHADED: Colour.WHITE, Colour.WHITE: None}
_BRUSHES = {pygame.BUTTON_LEFT: Colour.SHADED, pygame.BUTTON_RIGHT: Colour.WHITE}
_SOUNDS: dict[Colour | None, Effect] = {
    Colour.SHADED: "shade",
    Colour.WHITE: "white",
    None: "clear",
}
_SLIP = 0.3
"""The mouse may slip by this share of a cell during a click without beginning a drag."""


@dataclass
class _Stroke:
    """A stroke is what a held button does to the cells that it passes. All of it is one move."""

    paint: Callable[[Cells, bool], bool] | None = None
    """This takes some cells and whether to extend the last move, and says if anything changed."""
    clicked: Callable[[], None] | None = None
    """This is called if it ends where it began.

    With it, nothing is painted until the stroke moves.
    """
    dropped: Callable[[], None] | None = None
    """This is called if it ends after moving."""
    held: Action | int = 0
    """This is the key's or pad's action, or the mouse button."""
    at: tuple[int, int] = (0, 0)
    """This is the last point that it has painted up to."""
    moved: bool = False
    made: Snapshot | None = None
    """This is the board as it last left it."""


class PencilBox:
    """The pencil box has the tools for notes. While it is `on`, presses write notes and no marks.

    `noted` is called after each change.
    """

    def __init__(self, attempt: Attempt, cursor: Cursor, noted: Callable[[], None]) -> None:
        self.on = False
        self.tool: PencilTool = TOOLS[0]
        self.anchor: Cell | None = None
        """This is the first cell of a link that waits for its second."""
        self._crossed: list[Cell] = []
        """These are the cells that a drag from there has passed over."""
        self._attempt, self._cursor, self._noted = attempt, cursor, noted

    def toggle(self) -> None:
        self.on, self.anchor = not self.on, None

    def pick(self, tool: PencilTool) -> None:
        self.tool, self.anchor = tool, self.anchor if isinstance(tool, Relation) else None

    def buttons(self, page: Page, places: list[LayoutBox]) -> None:
        *boxes, last = places
        for box, tool in zip(boxes, TOOLS, strict=True):
            if isinstance(tool, Relation):
                sign = pencil.badge(tool, page.palette.link)
            else:
                sign = pencil.sign(TOOLS.index(tool), 12, 0.85)
            icon, pick = partial(sprite, sign, 24), partial(self.pick, tool)
            page.button(box, f"pencil-{tool}", "", pick, icon, chosen=tool is self.tool)
        page.button(last, "pencil-done", "", self.toggle, Icon.TICK, primary=True)

    @property
    def advice(self) -> Message:
        title, back = say(pencil.TOOL_NAMES[self.tool]), say("The tick puts the pencil down.")
        if isinstance(self.tool, Pencil):
            words = say("Put it on any cells, to mean what you like. A note is not a mark.")
            return Message(title, f"{words}\n\n{back}")
        first, second = map(say, _LINKS[self.tool])
        return Message(title, f"{first if self.anchor is None else second}\n\n{back}")

    def drawn_on(self, picture: Picture) -> Picture:
        """Return the notes, and the link that the next press would make."""
        notes, anchor, cursor = self._attempt.notes, self.anchor, self._cursor
        if anchor is None or not isinstance(self.tool, Relation):
            return replace(picture, notes=notes)
        end = cursor.cell if cursor.hover is None else cursor.hover
        return replace(picture, notes=notes.link(self._linking(end), self.tool), lit=1 << anchor)

    def press(self, press: Press) -> bool:
        """Take a press that chooses a tool or gives up."""
        if press.key in _KEYS:
            self.pick(_KEYS[press.key])
        elif press.action in _TURNS and press.key != "0":
            self.pick(following(TOOLS, self.tool, _TURNS[press.action]))
        elif press.action is Action.BACK:
            self.on, self.anchor = self.anchor is not None, None
        else:
            return False
        return True

    def erase(self) -> _Stroke:
        self.anchor = None
        return _Stroke(lambda cells, merge: self._write(self._attempt.notes.erase(cells), merge))

    def use(self) -> _Stroke:
        """Use the tool at the selection. Where its note is already there, it comes off."""
        cell, tool = self._cursor.cell, self.tool
        if isinstance(tool, Pencil):
            return _Stroke(partial(self._colour, tool, self._attempt.notes.at(cell) is tool))
        if self.anchor is not None:
            self._link()
            return _Stroke()
        self.anchor, self._crossed = cell, []
        return _Stroke(self._cross, dropped=self._link)

    def _colour(self, tool: Pencil, off: bool, cells: Cells, merge: bool) -> bool:
        notes = self._attempt.notes
        painted = notes.paint(cells & notes.of(tool), None) if off else notes.paint(cells, tool)
        return self._write(painted, merge)

    def _cross(self, cells: Cells, _merge: bool) -> bool:
        self._crossed += [cell for cell in each(cells) if cell not in self._crossed]
        return False

    def _linking(self, end: Cell) -> Cells:
        """Return the two ends, or for "one of these" all that a short drag has passed over."""
        ends, crossed = {self.anchor or 0, end}, {*self._crossed, end}
        takes_all = self.tool is Relation.ONE_OF and len(crossed) <= MOST_LINKED
        return sum(1 << cell for cell in (ends | crossed if takes_all else ends))

    def _link(self) -> None:
        if self.anchor is not None and isinstance(self.tool, Relation):
            notes, cells = self._attempt.notes, self._linking(self._cursor.cell)
            self._write(
                notes.link(cells, None if notes.between(cells) is self.tool else self.tool), False
            )
        self.anchor = None

    def _write(self, notes: Notes, merge: bool) -> bool:
        if changed := self._attempt.note(notes, merge=merge):
            self._noted()
        return changed


def _swatch(colour: Colour | None, palette: Palette, is_plain: bool) -> str:
    """Return SVG elements for a small cell of a colour, on a square of 20."""
    fill = getattr(palette, colour or ("white" if is_plain else "unknown"))
    has_dot = colour is (Colour.WHITE if is_plain else None)
    dot = f'<circle cx="10" cy="10" r="2.2" fill="{palette.dot}"/>' if has_dot else ""
    square = (
        f'<rect x="1" y="1" width="18" height="18" rx="3" fill="{fill}" stroke="{palette.soft}"/>'
    )
    return square + dot


class Marking:
    """This marks an attempt's board with any device: by single marks, cycling and painted strokes.

    `marked` is called after each change to the marks, and `noted` after each to the notes. Without
    `noted` there is no pencil.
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
        self._stroke: _Stroke | None = None
        self._chosen: Cell | None = None
        """This is where the player last put the selection.

        Where the game put it, a click only selects.
        """

    def buttons(self, page: Page, row: LayoutBox, *, is_upright: bool = False) -> None:
        if self.pencil.on:
            self.pencil.buttons(page, row.cells(4, 2, 3) if is_upright else row.columns(8, 3))
            return
        boxes = row.rows(3, 4) if is_upright else row.columns(3, 6)
        for box, (action, colour) in zip(boxes, _COLOURS.items(), strict=True):
            swatch = _swatch(colour, page.palette, self._stage.settings.now.plain_look)
            mark, icon = partial(self._mark, colour), partial(sprite, swatch, 20)
            page.button(box, action, say(BINDINGS[action].label), mark, icon, action)

    def prompts(self) -> list[Tip]:
        """Return how to mark, or to use the pencil, with the device in hand."""
        inputs, pencil = self._stage.inputs, self.pencil.on
        if inputs.device is InputDevice.MOUSE:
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
            if inputs.device is InputDevice.PAD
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

    def _drag(self, stroke: _Stroke, to: tuple[int, int]) -> bool:
        cursor, viewport = self.cursor, self.cursor.viewport
        if not stroke.moved:
            near = math.dist(stroke.at, to) < viewport.side * _SLIP
            if near or viewport.cell_at(to) == cursor.cell:
                return False
        start, before, stroke.at = stroke.at, cursor.cell, to
        cells = cursor.sweep(start, to) | (0 if stroke.moved else 1 << before)
        stroke.moved, self._chosen = True, cursor.cell
        return self._paint(stroke, cells) or cursor.cell != before

    def _marks(self, new: Colour | None) -> _Stroke:
        """Return a stroke that changes only the cells that are as the selected one is now."""
        old = self.attempt.marks.at(self.cursor.cell)

        def paint(cells: Cells, merge: bool) -> bool:
            marks = self.attempt.marks
            # A key held on a cell that already has its colour goes on to the unknown ones.
            cells &= marks.of(old) if old and old is not new else ~marks.known
            if changed := self.attempt.mark(cells, new, merge=merge):
                self._stage.sounds.play(_SOUNDS[new])
                self._marked()
            return changed

        return _Stroke(paint)

    def _mark(self, colour: Colour | None) -> None:
        self._begin(self._marks(colour), 0)

    def _begin(self, stroke: _Stroke, held: Action | int) -> None:
        stroke.held, self._stroke = held, stroke if held else None
        if not stroke.clicked:
            self._paint(stroke, 1 << self.cursor.cell)

    def _paint(self, stroke: _Stroke, cells: Cells) -> bool:
        # A hint that lands during a stroke stays a move of its own.
        if not (stroke.paint and stroke.paint(cells, stroke.made is self.attempt.snapshot)):
            return False
        stroke.made = self.attempt.snapshot
        return True

    def _lift(self, stroke: _Stroke) -> None:
        self._stroke = None
        if end := stroke.dropped if stroke.moved else stroke.clicked:
            end()

    def _note_made(self) -> None:
        self._stage.sounds.play("clear")
        if self._noted:
            self._noted()
