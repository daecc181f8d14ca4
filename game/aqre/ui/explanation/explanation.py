"""One step, played frame by frame on a board and told beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aqre import wording
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.language import say
from aqre.ui.board.picture import Picture, settled
from aqre.ui.board.viewport import Viewport
from aqre.ui.explanation import panel
from aqre.ui.input.actions import Action
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Stage

ARRIVAL = 0.32
"""Seconds that a frame's drawing takes to arrive."""
_ROOM_FOR_A_KEY = 170


class Explanation:
    """A scene passes its picture through `drawn_on`, gives `compose` a box, and offers the cells
    that are clicked to `visit`.

    `marks` is the board before the step. Unless it is told `alone`, the facts that it needs are
    shown first. The `opening` frames come before all.
    """

    def __init__(
        self,
        stage: Stage,
        viewport: Viewport,
        puzzle: Puzzle,
        marks: Marks,
        step: Deduction,
        *,
        alone: bool = False,
        opening: Sequence[wording.Frame] = (),
    ) -> None:
        self._stage, self._viewport, self._puzzle = stage, viewport, puzzle
        self.before, self.deduction = marks, step
        self.title = wording.title(step.technique)
        tell = wording.frames if alone else wording.with_groundwork
        self.frames, self._opening = [*opening, *tell(puzzle, marks, step)], len(opening)
        self.go(0)

    @property
    def age(self) -> float:
        """Return the seconds for which the frame has been on show."""
        return self._stage.now - self._since

    @property
    def frame(self) -> wording.Frame:
        return self.frames[self.place]

    @property
    def at_end(self) -> bool:
        return self.place == len(self.frames) - 1

    @property
    def marks(self) -> Marks:
        """The board as the frame shows it."""
        return self.before.plus(self.frame.supposed).plus(self.frame.decided)

    @property
    def caption(self) -> str:
        """A few words for the line under the board."""
        if len(self.frame.diagram.ghosts) > 1:
            return say("Choose a numbered mark to see its reason again.")
        return say("Marks with a folded corner are only supposed.") * bool(
            self.frame.supposed.known
        )

    def go(self, place: int) -> None:
        """Show the frame at a place, or the nearest that there is."""
        self.place, self._since = max(0, min(place, len(self.frames) - 1)), self._stage.now
        self._viewport.follow(self.frame.diagram.cells)
        self._viewport.follow(self.frame.diagram.ringed or self.frame.broken)

    def finish(self) -> None:
        self.go(len(self.frames))

    def visit(self, cell: Cell) -> bool:
        """Go to the reason of the numbered mark in a cell. Returns whether there is one."""
        mark, place = (cell, dict(self.frame.diagram.ghosts).get(cell)), self.place
        if mark[1]:
            while place and mark in self.frames[place - 1].diagram.ghosts:
                place -= 1
            self.go(place)
        return bool(mark[1])

    def drawn_on(self, picture: Picture) -> Picture:
        frame, marks = self.frame, self.marks
        complete = settled(self._puzzle, self.before.plus(frame.decided))
        return replace(
            picture,
            marks=marks,
            tentative=picture.tentative & marks.known | frame.supposed.known,
            settled=picture.settled & complete,
            finished=picture.finished & complete,
            errors=frame.broken,
            region=0,
            hover=None,
            beckon=0,
            diagram=frame.diagram._replace(arrived=self._arrived),
        )

    def compose(self, page: Page, box: Box, done: Callable[[], object] | None = None) -> None:
        """Add the words, and buttons to go back and on. After the last frame comes `done`."""
        if len(self.frames) > 1:
            row = box.cut_bottom(ROW - 5 * page.has_pane, 6)
            back, on = row.cut_left(44), row.cut_right(88)
            page.button(
                back,
                "earlier",
                "",
                lambda: self.go(self.place - 1),
                shortcut=Action.EARLIER,
                icon=Icon.BACK,
                enabled=self.place > 0,
            )
            closing = done if self.at_end else None
            page.button(
                on,
                "later",
                say("Done") if closing else say("Next"),
                closing or (lambda: self.go(self.place + 1)),
                shortcut=Action.LATER,
                icon=Icon.TICK if closing else Icon.FORWARD,
                enabled=bool(closing) or not self.at_end,
                primary=not self.at_end,
            )
            panel.put_place(page, row, self.place, len(self.frames))
        self.tell(page, box)

    def tell(self, page: Page, box: Box) -> None:
        """The words alone, for a scene with buttons of its own."""
        frame = self.frame
        page.moving |= self._arrived < 1
        if box.height > _ROOM_FOR_A_KEY and self.place >= self._opening:
            panel.put_key(page, box, frame.diagram, self.marks)
        with page.pane(box) as room:
            page.text(room.cut_top(27, 3), self.title, text.HEADING, page.palette.accent)
            panel.put_words(page, room, frame.words, frame.upshot)

    @property
    def _arrived(self) -> float:
        if self._stage.settings.now.reduced_motion:
            return 1
        return min(1, self.age / ARRIVAL)
