"""The live verdict has the answers about the draft, asked of the worker after every edit."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from aqre import wording
from aqre.engine.grid import Cells, PuzzleError, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.search import Count, Status, Uniqueness
from aqre.engine.terms import term
from aqre.language import in_turn, later, say, say_n
from aqre.session.draft import Draft
from aqre.ui.page.layout import Message, as_sentence
from aqre.ui.page.theme import Tone
from aqre.ui.picture import Picture
from aqre.ui.work import Errand
from aqre.worker import SlowWork, Worker
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Appraisal

_HEADLINES: dict[Status | None, tuple[str, Tone]] = {
    None: (later("Solving…"), "soft"),
    Status.NONE: (later("No solution"), "bad"),
    Status.UNIQUE: (later("✓ One solution"), "good"),
    Status.MULTIPLE: (later("Several solutions"), "accent"),
    Status.UNKNOWN: (later("Unknown"), "soft"),
}
_REACH = (
    later("A person can deduce none of the {cells} cells."),
    later("A person can deduce {reach} of the {cells} cells, in the order shown."),
    later("A person can deduce every cell, in the order shown."),
)
"""These sentences are for no cell, for some and for all."""
_REACH_WITH_AIM = (
    later("With {difficulty} steps, a person can deduce none of the {cells} cells."),
    later(
        "With {difficulty} steps, a person can deduce {reach} of the {cells} "
        "cells, in the order shown."
    ),
    later("With {difficulty} steps, a person can deduce every cell, in the order shown."),
)


class AnswerView(Enum):
    """A view is what the editor's board shows of the answers."""

    LOGIC = auto()
    FIRST_SOLUTION = auto()
    SECOND_SOLUTION = auto()
    SOLUTION = auto()
    HARDEST_STEP = auto()
    NOTHING = auto()


class LiveVerdict:
    """A verdict is made anew for each draft, and cancelled with it, so no answer can be stale."""

    def __init__(self, worker: Worker, draft: Draft, aim: Difficulty | None) -> None:
        self.aim = aim
        self.logic: answers.Logic | None = None
        """This is what a person can deduce with no what-if. `deeper` has all that `aim` allows."""
        self.deeper: answers.Logic | None = None
        self.count: Count | None = None
        self.puzzle: Puzzle | None = None
        self.fault = ""
        self._is_odd = bool(draft.odd_rows) and not replace(draft, variants=()).faults()
        self.verdict: Uniqueness | None = None
        self.forced: Marks | None = None
        self.clash: tuple[int, ...] | None = None
        self.review: Appraisal | None = None
        self._errand = Errand[object](worker)
        self._given_up: set[str] = set()
        try:
            self.puzzle = draft.puzzle()
        except PuzzleError as error:
            self.fault = str(error)

    @property
    def status(self) -> Status | None:
        return self.verdict.status if self.verdict else None

    def resume(self) -> None:
        """Ask for whatever is still missing, the quickest answers first."""
        if not self.puzzle or self._errand.busy:
            return
        several = self.status is Status.MULTIPLE
        quick, full = answers.ceiling(self.aim, quick=True), answers.ceiling(self.aim, quick=False)
        questions: list[tuple[str, bool, Callable[..., object]]] = [
            ("verdict", True, answers.verdict),
            ("clash", self.status is Status.NONE, answers.clash),
            ("logic", self.status is not Status.NONE, partial(answers.logic, ceiling=quick)),
            ("count", several, answers.count),
            ("forced", several, answers.forced),
            (
                "deeper",
                quick != full and bool(several or self.status is Status.UNIQUE),
                partial(answers.logic, ceiling=full),
            ),
            ("review", self.status is Status.UNIQUE, answers.review),
        ]
        for name, is_wanted, question in questions:
            if is_wanted and getattr(self, name) is None and name not in self._given_up:
                self._ask(name, partial(question, self.puzzle))
                return

    def pause(self) -> None:
        self._errand.cancel()

    @property
    def views(self) -> tuple[AnswerView, ...]:
        """Return what the board can show, to flip between."""
        if self.status is Status.MULTIPLE:
            return (
                AnswerView.LOGIC,
                AnswerView.FIRST_SOLUTION,
                AnswerView.SECOND_SOLUTION,
                AnswerView.NOTHING,
            )
        if self.status is Status.UNIQUE:
            return (
                AnswerView.LOGIC,
                AnswerView.SOLUTION,
                AnswerView.HARDEST_STEP,
                AnswerView.NOTHING,
            )
        return (AnswerView.LOGIC, AnswerView.NOTHING)

    def drawn_on(self, picture: Picture, view: AnswerView | None) -> Picture:
        if view is AnswerView.NOTHING:
            return replace(picture, dotted=False)
        if not (self.puzzle and self.verdict):
            return picture
        solutions = self.verdict.solutions
        if self.status is Status.NONE:
            return replace(picture, errors=self._cells(self.clash or ()))
        if view is AnswerView.LOGIC:
            deduced, forced = self._deduced_and_forced
            steps = enumerate(deduced.steps if deduced else (), 1)
            order = tuple((cell, str(n)) for n, step in steps for cell in each(step))
            beyond = forced.known & ~deduced.marks.known if deduced else 0
            return replace(picture, marks=forced, tentative=beyond, labels=order + picture.labels)
        if view in (AnswerView.FIRST_SOLUTION, AnswerView.SECOND_SOLUTION):
            one, other = solutions[:2]
            shown, differing = (
                one if view is AnswerView.FIRST_SOLUTION else other,
                one.changes(other),
            )
            return replace(picture, marks=shown, diamonds=differing)
        if self.status is not Status.UNIQUE:
            return picture
        picture = replace(picture, marks=solutions[0])
        if self.review and self.review.hardest and view is AnswerView.HARDEST_STEP:
            _, board, step = self.review.hardest
            frame = wording.fullest(wording.frames(self.puzzle, board, step))
            marks = board.plus(frame.supposed)
            diagram = frame.diagram._replace(ringed=step.marks.known)
            return replace(picture, marks=marks, tentative=frame.supposed.known, diagram=diagram)
        return replace(picture, finished=self._cells(self.review.spare if self.review else ()))

    @property
    def note(self) -> Message:
        if self.fault:
            title = say("A row cannot be halved") if self._is_odd else say("A number does not fit")
            return Message(title, as_sentence(self.fault), "bad")
        headline, colour = _HEADLINES[self.status]
        title = say(headline)
        if self.count and self.count.complete:
            title = say_n("{n} solution", "{n} solutions", self.count.count)
        elif self.review and self.review.difficulty:
            title = say("✓ One solution, {difficulty}", difficulty=term(self.review.difficulty))
        waiting = (
            say("The rest is beyond the solver’s limit.")
            if self._given_up
            else say("Looking closer…")
        )
        return Message(title, self._details() or (waiting if self.verdict else ""), colour)

    @property
    def _deduced_and_forced(self) -> tuple[answers.Logic | None, Marks]:
        deduced = self.deeper or self.logic
        if not deduced:
            return None, BLANK
        only = self.verdict.solutions[0] if self.verdict and self.status is Status.UNIQUE else None
        return deduced, deduced.marks.plus(only or self.forced or BLANK)

    def _details(self) -> str:
        assert self.puzzle
        if self.clash is not None:
            if not self.clash:
                return say("No shading meets the rules on this board, whatever its numbers.")
            return say_n(
                "The striped region’s number cannot be met.",
                "The numbers of the {n} striped regions cannot hold together.",
                len(self.clash),
            )
        deduced, forced = self._deduced_and_forced
        lines, cells = [], self.puzzle.grid.cell_count
        if self.status is Status.UNKNOWN:
            lines.append(say("The search reached its limit. More numbers will make it easier."))
        if not (self.puzzle.quotas or (self.puzzle.variants and any(self.puzzle.borders))):
            return say(
                "Draw borders and give some regions a number, or use Shading to draw the answer."
            )
        if deduced:
            reach = deduced.marks.known.bit_count()
            none, some, every = _REACH_WITH_AIM if self.aim else _REACH
            words = every if reach == cells else some if reach else none
            lines.append(say(words, reach=reach, cells=cells, difficulty=term(self.aim)))
            if more := forced.known.bit_count() - reach:
                lines.append(
                    say(
                        "Folded corners: {count} more, forced by harder steps or search."
                        if self.aim
                        else "Folded corners: {count} more, forced by search alone.",
                        count=more,
                    )
                )
        if (review := self.review) and (hardest := review.hardest):
            lines.append(say("Hardest idea: “{idea}”.", idea=wording.title(hardest[2].technique)))
            spare = say_n("{n} spare number.", "{n} spare numbers.", len(review.spare))
            lines.append(spare if review.spare else say("No spare numbers."))
        return in_turn(*lines)

    def _cells(self, regions: tuple[int, ...]) -> Cells:
        assert self.puzzle
        return sum(self.puzzle.regions[index].cells for index in regions)

    def _ask(self, name: str, question: SlowWork) -> None:
        def done(answer: object) -> None:
            setattr(self, name, answer)
            self.resume()

        def failed(cause: str) -> None:
            self.verdict = self.verdict or Uniqueness(Status.UNKNOWN, ())
            self._given_up.add(name)
            self.resume()

        self._errand.start(question, done, failed)
