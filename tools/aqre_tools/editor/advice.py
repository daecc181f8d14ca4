"""The editor's Answers tab: the live answers, and changes proposed on request."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from aqre.engine.grid import Symmetry
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.input.actions import Action
from aqre.ui.page.layout import Message, counted, put_message
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Stage
from aqre.worker import AnyJob, Job
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Proposal
from aqre_tools.editor.model.draft import Draft
from aqre_tools.editor.verdict import LiveVerdict, Showing

T = TypeVar("T")
_SHOWING = {
    None: "Nothing to show",
    Showing.FORCED: "Showing forced cells  →",
    Showing.FIRST_SOLUTION: "Showing solution 1  →",
    Showing.SECOND_SOLUTION: "Showing solution 2  →",
    Showing.SOLUTION: "Showing the solution  →",
    Showing.HARDEST_STEP: "Showing the hardest step  →",
    Showing.NOTHING: "Showing nothing  →",
}
_SMALL = 3
"""The most new regions in a small change."""


class Advice:
    """`adopt` makes a puzzle the draft, and `walk` opens the walkthrough."""

    def __init__(
        self, stage: Stage, draft: Draft, adopt: Callable[[Puzzle], None], walk: Callable[[], None]
    ) -> None:
        self._stage, self._adopt, self._walk = stage, adopt, walk
        self.live = LiveVerdict(stage.worker, draft)
        self.proposals: list[Proposal] = []
        self._shown = self._view = 0
        self._hidden = False
        self._job: AnyJob | None = None

    def refresh(self, draft: Draft) -> None:
        self.pause()
        self.live, self._view = LiveVerdict(self._stage.worker, draft), 0
        self.live.resume()

    def pause(self) -> None:
        self._stage.worker.cancel(self._job)
        self._job, self.proposals = None, []
        self.live.pause()

    def drawn_on(self, picture: Picture) -> Picture:
        if self.proposals:
            puzzle, _, cells = self.proposals[self._shown]
            return Picture(Drawing.of(puzzle), lit=cells, outlines=(cells,))
        return self.live.drawn_on(picture, self._showing)

    def compose(self, page: Page, box: Box, symmetry: Symmetry) -> None:
        row = box.cut_bottom(ROW, 6)
        note, status = self.live.note, self.live.status
        if self.proposals:
            number = f"Proposal {self._shown + 1} of {len(self.proposals)}"
            words = f"{self.proposals[self._shown].text} It then has one solution."
            if len(self.proposals[0].puzzle.regions) > self._region_count + _SMALL:
                words = f"No small change was found: the draft is still loose. {words}"
            note = Message(number, words)
            apply, other, dismiss = row.columns(3, 6)
            page.button(
                apply, "propose", "Apply", self._apply, shortcut=Action.ACCEPT, primary=True
            )
            page.button(other, "another", "Another", self._another, shortcut=Action.HINT)
            page.button(dismiss, "dismiss", "Dismiss", self.dismiss, shortcut=Action.REJECT)
        elif self._job:
            note = Message("Working…", "Any edit cancels this.", "soft")
            page.button(row, "propose", "Cancel", self.dismiss)
        elif status is Status.UNIQUE:
            walk, thin = row.columns(2, 6)
            page.button(walk, "propose", "Walkthrough", self._walk)
            page.button(thin, "thin", "Thin", partial(self._ask, answers.thin, self._thinned))
        else:
            propose = partial(answers.proposals, symmetry=symmetry)
            ask = partial(self._ask, propose, self._proposed)
            able = self.live.puzzle is not None
            page.button(row, "propose", "Make it unique", ask, shortcut=Action.HINT, enabled=able)
        if not self.proposals:
            label = _SHOWING[self._showing if self.live.views else None]
            able = bool(self.live.views)
            page.button(
                box.cut_bottom(ROW, 6),
                "flip",
                label,
                self._flip,
                shortcut=Action.CHECK,
                enabled=able,
            )
        page.well(box)
        put_message(page, box.inset(10), note)

    @property
    def open(self) -> bool:
        """Whether there is a request or a proposal to dismiss."""
        return bool(self._job or self.proposals)

    @property
    def _region_count(self) -> int:
        return len(self.live.puzzle.regions) if self.live.puzzle else 0

    @property
    def _showing(self) -> Showing | None:
        return Showing.NOTHING if self._hidden else (self.live.views or (None,))[self._view]

    def _flip(self) -> None:
        """The last view shows nothing, and is the only one that outlasts an edit."""
        self._view = 0 if self._hidden else self._view + 1
        self._hidden = self._view == len(self.live.views) - 1

    def _ask(self, question: Callable[..., T], done: Callable[[T], None]) -> None:
        self.pause()
        self._job = self._stage.worker.submit(
            Job(partial(question, self.live.puzzle), done, self._failed)
        )

    def _failed(self, cause: str) -> None:
        self.dismiss()
        self._stage.say(f"That could not be worked out: {cause}.")

    def _proposed(self, proposals: list[Proposal]) -> None:
        self.dismiss()
        self.proposals, self._shown = proposals, 0
        if not proposals:
            self._stage.say("No change was found that makes it unique.")

    def _thinned(self, thinned: Puzzle) -> None:
        assert self.live.puzzle
        dropped = len(self.live.puzzle.quotas) - len(thinned.quotas)
        self.dismiss()
        if dropped:
            self._adopt(thinned)
        self._stage.say(
            f"Dropped {counted(dropped, 'number')}." if dropped else "No number is spare."
        )

    def _apply(self) -> None:
        self._adopt(self.proposals[self._shown].puzzle)

    def _another(self) -> None:
        self._shown = (self._shown + 1) % len(self.proposals)

    def dismiss(self) -> None:
        self.pause()
        self.live.resume()
