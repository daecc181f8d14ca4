"""A region's number is typed, stepped up and down, or asked for on a card."""

from collections.abc import Callable
from string import digits

from aqre.engine.grid import Cell
from aqre.engine.puzzle import Clue
from aqre.language import say
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.page.controls import following
from aqre.ui.stage import Stage

_PAUSE = 1.5
"""After so many seconds, a digit begins a new number."""


class NumberEntry:
    """This enters the number of the selected region, in the editor and on a misread board.

    `edit` takes a new draft as `History.push` does. A setter may type a number before making room
    for it, but an entry that `is_strict` refuses that.
    """

    def __init__(
        self,
        stage: Stage,
        cursor: Cursor,
        history: History[Draft],
        edit: Callable[..., bool],
        *,
        is_strict: bool = False,
    ) -> None:
        self._stage, self._cursor, self._history, self._edit = stage, cursor, history, edit
        self._is_strict = is_strict
        self._typed: tuple[Cell, Draft] | None = None
        """This is where the last digit went, and the draft it made."""
        self._typed_at, self._typed_a_step = 0.0, False

    def type(self, key: str) -> bool:
        """Take a digit or a `?`. A digit joins those just typed, if the region has room."""
        if key in ("?", "/"):
            self.put("?")
            return True
        if key not in list(digits):
            return False
        if self._tell_of_hole():
            return True
        draft, cell, now = self._history.now, self._cursor.cell, self._stage.now
        longer = int(f"{draft.clue_in(cell)}{key}") if self._typed == (cell, draft) else None
        if longer is not None and now - self._typed_at < _PAUSE and longer <= self._room:
            self._typed_a_step |= self.put(longer, merge=self._typed_a_step)
        elif self._is_strict and int(key) > self._room:
            self._refuse()
            return True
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
                self._refuse()

        if not self._tell_of_hole():
            title = say("A number from 0 to {most}", most=self._room)
            self._stage.open(Prompt, title, "", entered, (*DIGITS, "?"))

    def step(self, by: int) -> None:
        ring: list[Clue | None] = [None, *range(self._room + 1)]
        clue = self._history.now.clue_in(self._cursor.cell)
        self.put(following(ring, clue if clue in ring else None, by))

    def put(self, clue: Clue | None, *, merge: bool = False) -> bool:
        return self._edit(self._history.now.with_clue(self._cursor.cell, clue), merge=merge)

    @property
    def _room(self) -> int:
        return self._history.now.room_at(self._cursor.cell).bit_count()

    def _refuse(self) -> None:
        self._stage.say(
            say("This region takes a number from 0 to {most}, or a ?.", most=self._room)
        )

    def _tell_of_hole(self) -> bool:
        """Say so if the selection is on a hole, and return whether it is."""
        if not self._room:
            self._stage.say(say("A hole takes no number."))
        return not self._room
