"""A misread board is corrected beside its picture. Nothing here knows the answer."""

from collections.abc import Callable
from functools import partial

from aqre.engine.grid import Cell, PuzzleError
from aqre.engine.puzzle import Clue, Puzzle
from aqre.language import in_turn, say
from aqre.pictures.sighting import Sighting, checks
from aqre.scenes.dialogs import Prompt
from aqre.scenes.menu.likeness import put_pair
from aqre.scenes.play.more import Item, put_row
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.input.actions import STEPS, Action
from aqre.ui.input.inputs import Gesture, Pointer, Press
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage

_ON_LINE = 0.2
"""A click switches a line if it is this near to it, in cells."""


class Correcting(Scene):
    """`corrected` gets the puzzle, and whether the player has said that it is now right."""

    def __init__(
        self,
        stage: Stage,
        puzzle: Puzzle,
        seen: Sighting,
        corrected: Callable[[Puzzle, bool], object],
    ) -> None:
        super().__init__(stage)
        self._seen, self._corrected, self.focus = seen, corrected, BOARD
        self._history = History(Draft.of(puzzle))
        self.cursor = Cursor(zoomable=False, on_holes=True)
        self.cursor.cell = max(0, seen.doubts.numbers.bit_length() - 1)
        self._typed = ""
        """These digits were typed with no other key between them."""

    def compose(self, page: Page) -> None:
        draft, cell, history = self._history.now, self.cursor.cell, self._history
        body, head = page.sheet(say("Correct it"), self._finish, 420 if page.portrait else 668, 760)
        done = partial(self._finish, is_right=True)
        page.button(head.cut_right(190), "done", say("It matches"), done, primary=True)
        ask = self.stage.opener(Prompt, say("Number"), "", self._number, ("1234567890", "?"))
        right, below = (partial(self._switch, cell, step) for step in (1, draft.grid.stride))
        items = [
            Item("number", say("Set a number"), None, ask),
            Item("right", say("Border at right"), None, right, Action.SHADE),
            Item("below", say("Border below"), None, below, Action.WHITE),
            Item("hole", say("Hole or cell"), None, self._hole, Action.BRUSH),
            Item("undo", say("Undo"), Icon.UNDO, history.undo, Action.UNDO, history.can_undo),
        ]
        put_row(page, body.cut_bottom(ROW + 4), items)
        how = say("Click a line to draw or erase a border. Select a cell and type its number.")
        page.text(
            body.cut_bottom(90 if page.portrait else 48),
            in_turn(*checks(draft.grid, self._seen.doubts), how),
        )
        wells = body.columns(2, 16)
        page.area(wells[1], BOARD)
        drawing = Drawing(draft.grid, draft.borders, draft.clues)
        picture = Picture(
            drawing,
            dotted=False,
            cursor=cell,
            cursor_idle=self.focus != BOARD,
            errors=draft.faults(),
            sockets=draft.grid.holes,
        )
        put_pair(page, wells, self._seen, self.cursor.view, picture)
        page.shortcut(Action.CLEAR, partial(self._number, ""))
        if self.focus == BOARD:
            page.shortcut(Action.CONFIRM, ask)
            page.prompts = [
                *((item.shortcut or Action.CONFIRM, item.label) for item in items[:3]),
                (Action.CLEAR, say("No number")),
                (Action.NEXT, say("Buttons")),
            ]

    def press(self, press: Press) -> bool:
        typed, self._typed = self._typed, ""
        if press.key in list("0123456789?"):
            self._typed = typed + press.key if typed + press.key in self._clues else press.key
            self._number(self._typed)
            return True
        return self.focus == BOARD and press.action in STEPS and self.cursor.move(press)

    def point(self, pointer: Pointer) -> bool:
        view = self.cursor.viewport
        if pointer.gesture is not Gesture.DOWN or (cell := view.place_at(pointer.at)) is None:
            return False
        self.cursor.cell, self.focus, self._typed = cell, BOARD, ""
        down, across = (at - round(at) for at in view.locate(pointer.at))
        off, step = min((down, view.grid.stride), (across, 1), key=lambda line: abs(line[0]))
        if abs(off) < _ON_LINE:
            self._switch(cell - step if off >= 0 else cell, step)
        return True

    @property
    def _clues(self) -> list[str]:
        """Return what the selected region can hold."""
        size = self._history.now.room_at(self.cursor.cell).bit_count()
        return ["", "?", *map(str, range(size + 1))]

    def _number(self, words: str) -> None:
        if words in self._clues:
            clue: Clue | None = "?" if words == "?" else int(words) if words else None
            self._history.push(self._history.now.with_clue(self.cursor.cell, clue))
        else:
            most = self._clues[-1]
            self.stage.say(say("This region takes a number from 0 to {most}, or a ?.", most=most))

    def _switch(self, cell: Cell, step: int) -> None:
        draft, other = self._history.now, cell + step
        if cell >= 0 and draft.grid.all >> cell & draft.grid.all >> other & 1:
            self._history.push(draft.with_border(cell, other, not draft.has_border(cell, other)))

    def _hole(self) -> None:
        draft, place = self._history.now, 1 << self.cursor.cell
        if place != draft.grid.all:
            self._history.push(draft.with_holes(place, not draft.grid.holes & place))

    def _finish(self, *, is_right: bool = False) -> None:
        """Going back keeps the corrections too."""
        try:
            self._corrected(self._history.now.puzzle(), is_right)
        except PuzzleError as error:
            self.stage.say(say("Mend this first: {cause}.", cause=error))
        else:
            self.close()
