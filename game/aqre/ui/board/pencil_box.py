"""The pencil: choosing a tool, and turning the cells that are pressed into notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeAlias

from pygame import Surface

from aqre.engine.grid import Cell, Cells, each
from aqre.language import later, say
from aqre.session.attempt import Attempt
from aqre.session.notes import MOST_LINKED, Notes, Pencil, Relation
from aqre.ui.board import pencil
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.picture import Picture
from aqre.ui.board.stroke import Stroke
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Press
from aqre.ui.page import shapes
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Box, Page
from aqre.ui.page.theme import Palette

Tool: TypeAlias = Pencil | Relation
TOOLS: tuple[Tool, ...] = (*Pencil, *Relation)
_KEYS = {str(number): tool for number, tool in enumerate(TOOLS, 1)}
_TURNS = {Action.SHADE: -1, Action.WHITE: 1}
_PENCILS = {
    Pencil.CIRCLE: later("Pencil: circle"),
    Pencil.TRIANGLE: later("Pencil: triangle"),
    Pencil.SQUARE: later("Pencil: square"),
    Pencil.CROSS: later("Pencil: cross"),
}
_LINKS = {
    Relation.ALIKE: (
        later("Pencil: alike"),
        later("Choose two cells, to note that both are shaded or both are white."),
        later("Now choose the second cell, to note that both are shaded or both are white."),
    ),
    Relation.DIFFERENT: (
        later("Pencil: different"),
        later("Choose two cells, to note that one is shaded and the other is white."),
        later("Now choose the second cell, to note that one is shaded and the other is white."),
    ),
    Relation.ONE_OF: (
        later("Pencil: one of these"),
        later("Choose two cells, to note that at least one is shaded. Drag to take in up to four."),
        later(
            "Now choose the second cell, to note that at least one is shaded. "
            "Drag to take in up to four."
        ),
    ),
}


@lru_cache(maxsize=len(TOOLS))
def _icon(tool: Tool, palette: Palette, side: int) -> Surface:
    if isinstance(tool, Relation):
        return pencil.badge_of(tool, side, palette)
    return shapes.svg((side, side), pencil.sign(TOOLS.index(tool), 12, 12, 0.85), (24, 24))


class PencilBox:
    """While it is `on`, presses write notes and no marks. `noted` is called after each change."""

    def __init__(self, attempt: Attempt, cursor: Cursor, noted: Callable[[], None]) -> None:
        self.on = False
        self.tool: Tool = TOOLS[0]
        self.anchor: Cell | None = None
        """The first cell of a link that waits for its second."""
        self._crossed: list[Cell] = []
        """The cells that a drag from there has passed over."""
        self._attempt, self._cursor, self._noted = attempt, cursor, noted

    def toggle(self) -> None:
        self.on, self.anchor = not self.on, None

    def pick(self, tool: Tool) -> None:
        self.tool, self.anchor = tool, self.anchor if isinstance(tool, Relation) else None

    def buttons(self, page: Page, places: list[Box]) -> None:
        *boxes, last = places
        for box, tool in zip(boxes, TOOLS, strict=True):
            icon, pick = partial(_icon, tool, page.palette), partial(self.pick, tool)
            page.button(box, f"pencil-{tool}", "", pick, icon=icon, chosen=tool is self.tool)
        page.button(last, "pencil-done", "", self.toggle, icon=Icon.TICK, primary=True)

    @property
    def advice(self) -> Message:
        back = say("The tick puts the pencil down.")
        if isinstance(self.tool, Pencil):
            words = say("Put it on any cells, to mean what you like. A note is not a mark.")
            return Message(say(_PENCILS[self.tool]), f"{words}\n\n{back}")
        title, first, second = map(say, _LINKS[self.tool])
        return Message(title, f"{first if self.anchor is None else second}\n\n{back}")

    def drawn_on(self, picture: Picture) -> Picture:
        """The notes, and the link that the next press would make."""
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
            self.pick(TOOLS[(TOOLS.index(self.tool) + _TURNS[press.action]) % len(TOOLS)])
        elif press.action is Action.BACK:
            self.on, self.anchor = self.anchor is not None, None
        else:
            return False
        return True

    def erase(self) -> Stroke:
        self.anchor = None
        return Stroke(lambda cells, merge: self._write(self._attempt.notes.erase(cells), merge))

    def use(self) -> Stroke:
        """Use the tool at the selection. Where its note is already there, it comes off."""
        cell, tool = self._cursor.cell, self.tool
        if isinstance(tool, Pencil):
            return Stroke(partial(self._colour, tool, self._attempt.notes.at(cell) is tool))
        if self.anchor is not None:
            self._link()
            return Stroke()
        self.anchor, self._crossed = cell, []
        return Stroke(self._cross, dropped=self._link)

    def _colour(self, tool: Pencil, off: bool, cells: Cells, merge: bool) -> bool:
        notes = self._attempt.notes
        painted = notes.paint(cells & notes.of(tool), None) if off else notes.paint(cells, tool)
        return self._write(painted, merge)

    def _cross(self, cells: Cells, _merge: bool) -> bool:
        self._crossed += [cell for cell in each(cells) if cell not in self._crossed]
        return False

    def _linking(self, end: Cell) -> Cells:
        """The two ends, or for "one of these" all that a short drag has passed over."""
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
