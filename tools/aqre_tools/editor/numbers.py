"""Entering a region's number: typed, stepped up and down, or picked on the screen."""

from collections.abc import Callable

from aqre.engine.grid import Cell
from aqre.engine.puzzle import Clue
from aqre.language import say
from aqre.scenes.dialogs import Prompt
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.input.actions import Action
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage

_PAUSE = 1.5
"""Seconds after which a digit begins a new number."""


class Numbers:
    def __init__(
        self,
        stage: Stage,
        cursor: Cursor,
        history: History[Draft],
        edit: Callable[[Draft, bool], bool],
    ) -> None:
        self._stage, self._cursor, self._history, self._edit = stage, cursor, history, edit
        self._typed: tuple[Cell, Draft] | None = None
        """Where the last digit went, and the draft it made."""
        self._typed_at, self._typed_a_step = 0.0, False

    def shortcuts(self, page: Page) -> None:
        page.shortcut(Action.WHITE, lambda: self._step(-1))
        page.shortcut(Action.SHADE, lambda: self._step(1))
        page.shortcut(Action.CLEAR, lambda: self.put(None))

    def compose(self, page: Page, row: Box) -> None:
        page.button(row.cut_left(52, 6), "number-less", "−", lambda: self._step(-1))
        page.button(row.cut_left(52, 6), "number-more", "+", lambda: self._step(1))
        ask, clear = row.columns(2, 6)
        page.button(ask, "set", say("Set…"), self.ask)
        page.button(clear, "none", say("None"), lambda: self.put(None))

    def type(self, key: str) -> bool:
        """Take a digit or a `?`. A digit joins those just typed, if the region has room."""
        if key in ("?", "/"):
            self.put("?")
            return True
        if not (len(key) == 1 and key in "0123456789"):
            return False
        if self._tell_of_hole():
            return True
        draft, cell, now = self._history.now, self._cursor.cell, self._stage.now
        longer = int(f"{draft.clue_in(cell)}{key}") if self._typed == (cell, draft) else None
        if longer is not None and now - self._typed_at < _PAUSE and longer <= self._room:
            self._typed_a_step |= self.put(longer, merge=self._typed_a_step)
        else:
            self._typed_a_step = self.put(int(key))
        self._typed, self._typed_at = (cell, self._history.now), now
        return True

    def ask(self) -> None:
        def entered(value: str) -> None:
            if value in ("", "?"):
                self.put("?" if value else None)
            elif value.isdigit() and int(value) <= self._room:
                self.put(int(value))
            else:
                self._stage.say(
                    say("This region takes a number from 0 to {most}, or a ?.", most=self._room)
                )

        if self._tell_of_hole():
            return
        title = say("A number from 0 to {most}", most=self._room)
        self._stage.push(Prompt(self._stage, title, "", entered, ("1234567890", "?")))

    @property
    def _room(self) -> int:
        return self._history.now.room_at(self._cursor.cell).bit_count()

    def _tell_of_hole(self) -> bool:
        """Whether the selection is on one."""
        if not self._room:
            self._stage.say(say("A hole takes no number."))
        return not self._room

    def _step(self, by: int) -> None:
        ring: list[Clue | None] = [None, *range(self._room + 1)]
        clue = self._history.now.clue_in(self._cursor.cell)
        self.put(ring[(ring.index(clue if clue in ring else None) + by) % len(ring)])

    def put(self, clue: Clue | None, *, merge: bool = False) -> bool:
        return self._edit(self._history.now.with_clue(self._cursor.cell, clue), merge)
