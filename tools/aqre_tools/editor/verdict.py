"""The answers about the draft as it stands, asked of the worker after every edit."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from aqre import wording
from aqre.engine.grid import Cells, PuzzleError
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status, Verdict
from aqre.ui.board.picture import Picture
from aqre.ui.page.layout import Message, as_sentence, counted
from aqre.worker import AnyJob, Job, Task, Worker
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Review
from aqre_tools.editor.model.draft import Draft

T = TypeVar("T")
_HEADLINES = {
    None: ("Solving…", "soft"),
    Status.NONE: ("No solution", "bad"),
    Status.UNIQUE: ("✓ One solution", "good"),
    Status.MULTIPLE: ("Several solutions", "accent"),
    Status.UNKNOWN: ("Unknown", "soft"),
}


class Showing(Enum):
    """What the editor's board shows of the answers."""

    FORCED = auto()
    FIRST_SOLUTION = auto()
    SECOND_SOLUTION = auto()
    SOLUTION = auto()
    HARDEST_STEP = auto()
    NOTHING = auto()


class LiveVerdict:
    """Made anew for each draft, and cancelled with the old one, so no answer can be stale."""

    def __init__(self, worker: Worker, draft: Draft) -> None:
        self.puzzle: Puzzle | None = None
        self.fault = ""
        self.verdict: Verdict | None = None
        self.forced: Marks | None = None
        self.clash: tuple[int, ...] | None = None
        self.review: Review | None = None
        self._worker = worker
        self._job: AnyJob | None = None
        self._gave_up = False
        try:
            self.puzzle = draft.puzzle()
        except PuzzleError as error:
            self.fault = str(error)

    @property
    def status(self) -> Status | None:
        return self.verdict.status if self.verdict else None

    def resume(self) -> None:
        """Ask for whatever is still missing: first the verdict, then what goes with it."""
        if not self.puzzle or self._job:
            return
        if self.status is None:
            self._ask(partial(answers.verdict, self.puzzle), partial(setattr, self, "verdict"))
        elif self.status is Status.MULTIPLE and self.forced is None:
            self._ask(partial(answers.forced, self.puzzle), partial(setattr, self, "forced"))
        elif self.status is Status.NONE and self.clash is None:
            self._ask(partial(answers.clash, self.puzzle), partial(setattr, self, "clash"))
        elif self.status is Status.UNIQUE and self.review is None:
            self._ask(partial(answers.review, self.puzzle), partial(setattr, self, "review"))

    def pause(self) -> None:
        self._worker.cancel(self._job)
        self._job = None

    @property
    def views(self) -> tuple[Showing, ...]:
        """What the board can show, to flip between."""
        if self.status is Status.MULTIPLE:
            return (
                Showing.FORCED,
                Showing.FIRST_SOLUTION,
                Showing.SECOND_SOLUTION,
                Showing.NOTHING,
            )
        if self.status is Status.UNIQUE:
            return (Showing.SOLUTION, Showing.HARDEST_STEP, Showing.NOTHING)
        return ()

    def drawn_on(self, picture: Picture, view: Showing | None) -> Picture:
        if view is Showing.NOTHING:
            return replace(picture, dotted=False)
        if not (self.puzzle and self.verdict):
            return picture
        solutions = self.verdict.solutions
        if self.status is Status.NONE:
            return replace(picture, errors=self._cells(self.clash or ()))
        if view is Showing.FORCED and self.forced is not None:
            return replace(picture, marks=self.forced)
        if view in (Showing.FIRST_SOLUTION, Showing.SECOND_SOLUTION):
            differing = solutions[0].shaded ^ solutions[1].shaded
            return replace(
                picture, marks=solutions[view is Showing.SECOND_SOLUTION], cited=differing
            )
        if self.status is not Status.UNIQUE:
            return picture
        picture = replace(picture, marks=solutions[0])
        if self.review and self.review.hardest and view is Showing.HARDEST_STEP:
            hardest = self.review.hardest
            return replace(
                picture, lit=hardest.area, outlines=(hardest.area,), targets=hardest.marks.known
            )
        return replace(picture, finished=self._cells(self.review.spare if self.review else ()))

    @property
    def note(self) -> Message:
        if self.fault:
            return Message("A number does not fit", as_sentence(self.fault), "bad")
        title, colour = _HEADLINES[self.status]
        waiting = "The rest is beyond the solver’s limit." if self._gave_up else "Looking closer…"
        return Message(title, self._details() or (waiting if self.verdict else ""), colour)

    def _details(self) -> str:
        assert self.puzzle
        if self.status is Status.UNKNOWN:
            return "The search reached its limit. More numbers will make it easier."
        if self.forced is not None:
            unknown = (self.puzzle.grid.all & ~self.forced.known).bit_count()
            return (
                f"Forced cells, shown in colour: {self.forced.known.bit_count()}.\n\n"
                f"Open cells, shown dotted: {unknown}."
            )
        if self.clash is not None:
            if len(self.clash) == 1:
                return "The striped region’s number cannot be met."
            return f"The numbers of the {len(self.clash)} striped regions cannot hold together."
        if not (review := self.review):
            return ""
        spare = (
            f"Spare numbers: {len(review.spare)}, shown faint"
            if review.spare
            else "No spare numbers"
        )
        lines = [f"Grade: {review.grade or 'unknown'}. {spare}."]
        if hardest := review.hardest:
            chain = f", {counted(hardest.chain, 'mark')}" if hardest.chain else ""
            lines.append(f"Hardest step: {wording.title(hardest.technique).lower()}{chain}.")
            names = ", ".join(wording.title(name).lower() for name in review.techniques)
            lines.append(f"Needs: {names}.")
        return "\n\n".join(lines)

    def _cells(self, regions: tuple[int, ...]) -> Cells:
        assert self.puzzle
        return sum(self.puzzle.regions[index].cells for index in regions)

    def _ask(self, question: Task[T], keep: Callable[[T], None]) -> None:
        def done(answer: T) -> None:
            self._job = None
            keep(answer)
            self.resume()

        def failed(cause: str) -> None:
            self._job, self._gave_up = None, True
            self.verdict = self.verdict or Verdict(Status.UNKNOWN, ())

        self._job = self._worker.submit(Job(question, done, failed))
