"""A daily puzzle that is finished: its board, what tomorrow brings, and a line to share."""

from collections.abc import Callable
from datetime import date, timedelta

from aqre.content import daily, names
from aqre.content.packs import Entry
from aqre.engine.search import solve
from aqre.language import say, say_n
from aqre.scenes.play.reward import orchid_of
from aqre.ui.board.picture import FLOWERING, Drawing, Picture
from aqre.ui.board.view import BoardView
from aqre.ui.input import clipboard
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage


class FinishedDaily(Scene):
    def __init__(self, stage: Stage, entry: Entry, again: Callable[[], object]) -> None:
        super().__init__(stage)
        self._again = again
        self.entry, self._view, self.focus = entry, BoardView(zoomable=False), "copy"
        (answer, *_), drawing = solve(entry.puzzle).solutions, Drawing.of(entry.puzzle)
        self.picture = Picture(drawing, answer, won_at=-FLOWERING, orchid=orchid_of(entry))

    @property
    def result(self) -> str:
        progress, puzzle = self.stage.progress, self.entry.puzzle
        if puzzle.fingerprint in progress.flawless:
            return say("Solved flawlessly.")
        if not (best := progress.best(puzzle)):
            return say("Solved.")
        if best.helped:
            return say("Solved with the walkthrough.")
        if not best.hints:
            return say("Solved with no hints.")
        return say_n("Solved with one hint.", "Solved with {n} hints.", best.hints)

    def compose(self, page: Page) -> None:
        board, _, panel = layout.lay(page, self.entry.puzzle.grid)
        self._view.put(page, board, self.picture)
        corner, tomorrow = Box(panel), daily.today() + timedelta(1)
        layout.heading(page, panel, say("Daily puzzle"), self.entry.title)
        copy, again = layout.rows(panel, 2)
        page.button(copy, "copy", say("Copy your result"), self._copy, icon=Icon.LINK, primary=True)
        page.button(again, "again", say("Play it again"), self._play, icon=Icon.RESTART, quiet=True)
        page.text(panel.cut_top(30, 14), self.result)
        page.text(panel.cut_top(27, 3), say("Tomorrow"), text.HEADING, page.palette.accent)
        page.text(panel, daily.summary(tomorrow))
        layout.leave_button(page, corner, self.close)

    def _copy(self) -> None:
        day, size = date.fromisoformat(self.entry.slot.id), layout.size_of(self.entry.puzzle.grid)
        line = say(
            "Aqre daily {day} ({size}, {difficulty}). {result}",
            day=day,
            size=size,
            difficulty=names.difficulty(self.entry.difficulty),
            result=self.result,
        )
        self.stage.say(line if clipboard.copy(line) else say("There is no clipboard."))

    def _play(self) -> None:
        self.close()
        self._again()
