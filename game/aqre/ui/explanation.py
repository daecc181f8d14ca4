"""One step is played frame by frame on a board, and told beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from aqre import wording
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.language import say
from aqre.ui.board.overlays import key_to_signs
from aqre.ui.input import Action
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, shapes, text
from aqre.ui.picture import Picture, settled
from aqre.ui.stage import Stage
from aqre.ui.viewport import Viewport
from aqre.wording.diagram import Diagram

_WORDS, _UPSHOT = text.TextStyle(text.SANS, 19), text.TextStyle(text.SANS_BOLD, 19)
_MOST_DOTS = 12
ARRIVAL = 0.32
"""A frame's drawing takes so many seconds to arrive."""
_ROOM_FOR_A_KEY = 170


def put_words(page: Page, box: LayoutBox, words: str, upshot: str) -> None:
    """Add a sentence, and right under it in bold what follows from it."""
    if not upshot:
        page.text(box, words, _WORDS)
        return

    above = LayoutBox(box)
    above.cut_bottom(page.height_of(box, upshot, _UPSHOT) + 2, 6)
    page.text(above, words, _WORDS)
    box.cut_top(min(above.height, page.height_of(above, words, _WORDS)), 6)
    page.text(box, upshot, _UPSHOT)


def put_place(page: Page, box: LayoutBox, place: int, count: int) -> None:
    """Mark the frame on show in a row of dots, or in words if the dots would be too many."""
    palette = page.palette
    if count > _MOST_DOTS or count * 9 > box.width:
        words = say("{place} of {count}", place=place + 1, count=count)
        page.text(box, words, text.SMALL, "soft", align="centre", middle=True)
        return
    pitch = min(14, box.width / count)
    spots = box.middle(count * pitch, pitch).columns(count, 0)

    for number, spot in enumerate(spots):
        side = page.pixels(9 if number == place else 6)
        dot = Rect(0, 0, side, side).move_to(center=page.rect(spot).center)
        page.draw(shapes.box, dot, side, palette.accent if number <= place else palette.faint)


def _put_key(page: Page, box: LayoutBox, diagram: Diagram, marks: Marks) -> None:
    """Add the signs that are on the board, each beside the word that stands for it."""
    row = LayoutBox(0, 0, 0, 0)
    for name, paint in key_to_signs(diagram, marks, page.palette):
        width = 26 + text.width_of(name, text.SMALL)
        if row.width < width:
            row = box.cut_bottom(22, 4)
        item = row.cut_left(width, 8)
        rect = page.rect(item.cut_left(18, 5).middle(16, 16))
        page.draw(paint, rect)
        page.text(item, name, text.SMALL, "soft", middle=True)


class Explanation:
    """An explanation steps through the frames of one argument, for a hint, a lesson or a replay.

    A scene passes its picture through `drawn_on`, gives `compose` a box, and offers the cells that
    are clicked to `visit`.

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
        title: str = "",
        alone: bool = False,
        opening: Sequence[wording.Frame] = (),
    ) -> None:
        self._stage, self._viewport, self._puzzle = stage, viewport, puzzle
        self.before, self.deduction = marks, step
        self.title = title or wording.title(step.technique)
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
        """Return the board as the frame shows it."""
        return self.before.plus(self.frame.supposed).plus(self.frame.decided)

    @property
    def caption(self) -> str:
        """Return a few words for the line under the board."""
        if len(self.frame.diagram.ghosts) > 1:
            return say("Choose a numbered mark to see its reason again.")
        if self.frame.supposed.known:
            return say("Marks with a folded corner are only supposed.")
        return ""

    def go(self, place: int) -> None:
        """Show the frame at a place, and bring what it draws into view."""
        self.place, self._since = place, self._stage.now
        self._viewport.follow(self.frame.diagram.cells)
        self._viewport.follow(self.frame.diagram.ringed or self.frame.broken)

    def turn(self, by: int) -> bool:
        """Go on or back by so many frames, and return whether there was such a frame."""
        if is_there := 0 <= self.place + by < len(self.frames):
            self.go(self.place + by)
        return is_there

    def visit(self, cell: Cell) -> bool:
        """Go to the reason of the numbered mark in a cell, and return whether there is one."""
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

    def compose(self, page: Page, box: LayoutBox, done: Callable[[], object] | None = None) -> None:
        """Add the words, and buttons to go back and on. After the last frame comes `done`."""
        if len(self.frames) > 1:
            row = box.cut_bottom(ROW - 5 if page.has_pane else ROW, 6)
            back = Button("earlier", "", partial(self.turn, -1), Icon.BACK, Action.EARLIER)
            page.put(row.cut_left(44), back, enabled=self.place > 0)
            on = Button("later", say("Next"), partial(self.turn, 1), Icon.FORWARD, Action.LATER)
            if done and self.at_end:
                page.put(row.cut_right(88), on, label=say("Done"), press=done, icon=Icon.TICK)
            else:
                page.put(row.cut_right(88), on, enabled=not self.at_end, primary=not self.at_end)
            put_place(page, row, self.place, len(self.frames))
        self.tell(page, box)

    def tell(self, page: Page, box: LayoutBox) -> None:
        """Add the words alone, for a scene with buttons of its own."""
        frame = self.frame
        page.moving |= self._arrived < 1
        if box.height > _ROOM_FOR_A_KEY and self.place >= self._opening:
            _put_key(page, box, frame.diagram, self.marks)
        with page.pane(box) as room:
            page.text(room.cut_top(27, 3), self.title, text.HEADING, "accent")
            put_words(page, room, frame.words, frame.upshot)

    @property
    def _arrived(self) -> float:
        if self._stage.settings.now.reduced_motion:
            return 1
        return min(1, self.age / ARRIVAL)
