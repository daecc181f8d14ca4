"""A region's number is typed, stepped up and down, or picked from those that could go there."""

from collections.abc import Callable
from functools import partial

from aqre.engine.grid import Cell
from aqre.engine.puzzle import Clue, Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.search import Status
from aqre.language import say
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.input import Action
from aqre.ui.page import LayoutBox, Page, text
from aqre.ui.page.controls import following
from aqre.ui.page.theme import Tone
from aqre.ui.stage import Stage
from aqre.ui.work import Errand
from aqre.worker import Worker
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Option
from aqre_tools.editor.model.numbers import renumbered

_PAUSE = 1.5
"""After so many seconds, a digit begins a new number."""
_MOST_SHOWN = 8
_TINY = text.SMALL._replace(size=13)


class Numbers:
    """This enters the number of the selected region."""

    def __init__(
        self,
        stage: Stage,
        cursor: Cursor,
        history: History[Draft],
        edit: Callable[[Draft, bool], bool],
    ) -> None:
        self._stage, self._cursor, self._history, self._edit = stage, cursor, history, edit
        self._typed: tuple[Cell, Draft] | None = None
        """This is where the last digit went, and the draft it made."""
        self._typed_at, self._typed_a_step = 0.0, False

    def shortcuts(self, page: Page) -> None:
        page.shortcut(Action.WHITE, lambda: self._step(-1))
        page.shortcut(Action.SHADE, lambda: self._step(1))
        page.shortcut(Action.CLEAR, lambda: self.put(None))

    def compose(self, page: Page, row: LayoutBox) -> None:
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
        self._stage.open(Prompt, title, "", entered, (*DIGITS, "?"))

    @property
    def _room(self) -> int:
        return self._history.now.room_at(self._cursor.cell).bit_count()

    def _tell_of_hole(self) -> bool:
        """Say so if the selection is on a hole, and return whether it is."""
        if not self._room:
            self._stage.say(say("A hole takes no number."))
        return not self._room

    def _step(self, by: int) -> None:
        ring: list[Clue | None] = [None, *range(self._room + 1)]
        clue = self._history.now.clue_in(self._cursor.cell)
        self.put(following(ring, clue if clue in ring else None, by))

    def put(self, clue: Clue | None, *, merge: bool = False) -> bool:
        return self._edit(self._history.now.with_clue(self._cursor.cell, clue), merge)


class Options:
    """The options are the numbers that the selected region could have, and how far each leads."""

    def __init__(self, worker: Worker) -> None:

        self._errand = Errand[Option](worker)
        self._asked: tuple[Puzzle, int, Difficulty | None] | None = None

    @property
    def found(self) -> list[Option]:
        return self._errand.items if self._asked else []

    def follow(self, puzzle: Puzzle | None, cell: int, aim: Difficulty | None) -> bool:
        """Work for this cell's region, if there is a puzzle, and return whether that is new."""
        asked = None
        if puzzle and (region := puzzle.region_index.get(cell)) is not None:
            asked = renumbered(puzzle, {region: None}), region, aim
        if asked == self._asked:
            return False
        self._errand.cancel()
        self._asked = asked
        if asked:
            self._errand.start(partial(answers.options, *asked))
        return True

    def compose(
        self, page: Page, box: LayoutBox, now: object, put: Callable[[int], object]
    ) -> None:
        if not self._asked:
            return
        cells = self._asked[0].grid.all.bit_count()
        possible = sorted({option.number: option for option in self.found}.values())
        shown = sorted(sorted(possible, key=lambda option: -option.reach)[:_MOST_SHOWN])
        words = say("Numbers that fit, and cells found with no what-if:")
        if len(possible) > len(shown):
            words = say(
                "{count} could go here, from {least} to {most}. These lead furthest:",
                count=len(possible),
                least=possible[0].number,
                most=possible[-1].number,
            )
        elif not (possible or self._errand.busy):
            words = say("No number here leaves a solution.")
        page.text(box.cut_top(20, 2), words, _TINY, "soft")
        for place, option in zip(box.columns(_MOST_SHOWN, 3), shown, strict=False):
            page.tile(place, partial(put, option.number), f"option-{option.number}")
            inner = place.inset(3)
            ink: Tone = "accent" if option.number == now else "ink"
            page.text(inner.cut_top(22, 0), str(option.number), text.LABEL, ink, align="centre")
            bar = inner.cut_bottom(3, 0)
            page.rule(bar)
            if option.reach:
                page.rule(bar.cut_left(bar.width * option.reach / cells), "good")
            sign = {Status.UNIQUE: "✓", Status.UNKNOWN: "?"}.get(option.status, "")
            page.text(inner, f"{option.reach}{sign}", _TINY, "soft", align="centre")
