"""The advice is what the editor has to say: the live answers, and changes proposed on request."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from aqre.content.packs import Entry
from aqre.engine.generator.limits import NO_LIMITS, read_numbers
from aqre.engine.generator.shapes import Pattern
from aqre.engine.grid import PuzzleError, first
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.search import Status
from aqre.engine.terms import term
from aqre.language import in_turn, later, say, say_n
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.scenes.replay import Replay
from aqre.session.draft import Draft
from aqre.ui.input import Action
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page
from aqre.ui.page.controls import ProgressBar, following
from aqre.ui.page.layout import Message, as_sentence, put_message
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Stage
from aqre.ui.work import Errand
from aqre.wording.diagram import Diagram
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Proposal
from aqre_tools.editor.verdict import AnswerView, LiveVerdict

_SHOWING = {
    AnswerView.LOGIC: later("Logic"),
    AnswerView.FIRST_SOLUTION: later("Solution 1"),
    AnswerView.SECOND_SOLUTION: later("Solution 2"),
    AnswerView.SOLUTION: later("Solution"),
    AnswerView.HARDEST_STEP: later("Hardest step"),
    AnswerView.NOTHING: later("Bare board"),
}
_LEGENDS = {
    AnswerView.FIRST_SOLUTION: later(
        "This is one solution. Beads mark the cells in which the two solutions differ."
    ),
    AnswerView.SECOND_SOLUTION: later(
        "This is another solution. Beads mark the cells in which the two solutions differ."
    ),
    AnswerView.SOLUTION: later(
        "This is the solution. A faint number is one that it could do without."
    ),
    AnswerView.HARDEST_STEP: later(
        "This is the board at the hardest step, which decides the ringed cells."
    ),
}
_AIMS = (None, *Difficulty)


class Advice:
    """The advice shows the live verdict, or a proposal in its place.

    `adopt` makes a puzzle the draft.
    """

    def __init__(self, stage: Stage, draft: Draft, adopt: Callable[[Puzzle], None]) -> None:
        self._stage, self._adopt, self._draft = stage, adopt, draft
        self.live = LiveVerdict(stage.worker, draft, None)
        self.proposals: list[Proposal] = []
        self.limits = NO_LIMITS
        self._shown = self._view = self._seed = 0
        self._hidden = False
        self._errand = Errand[Any](stage.worker)
        self._again: Callable[[], None] | None = None
        """This asks for one more proposal of the same kind."""
        self._refusal: Message | None = None

    def refresh(self, draft: Draft) -> None:
        self._ask_anew(draft, self.live.aim)

    def pause(self) -> None:
        """Give the worker back, but keep any proposal that is on show."""
        self._errand.cancel()
        self.live.pause()

    def dismiss(self) -> None:
        self._clear()
        self.live.resume()

    @property
    def open(self) -> bool:
        """Return whether there is a request, a proposal or a refusal to dismiss."""
        return bool(self._errand.busy or self.proposals or self._refusal)

    def items(self, symmetry: Pattern) -> list[Button]:
        """Return the ways to finish a draft."""
        able, unique = self.live.puzzle is not None, self.live.status is Status.UNIQUE
        mend = partial(self._make_unique, symmetry)
        return [
            Button(
                "number-it", say("Number it"), self._number, Icon.PLUS, enabled=able and not unique
            ),
            Button(
                "unique", say("Make it unique"), mend, Icon.HINT, Action.HINT, able and not unique
            ),
            Button(
                "design",
                say("Design from my shading"),
                self.design,
                Icon.FILL,
                enabled=bool(self._draft.marks.shaded),
            ),
            Button("thin", say("Drop spare numbers"), self._thin, Icon.CROSS, enabled=unique),
        ]

    def choices(self, back: Callable[[], None]) -> list[Button]:
        """Return the limits that every proposal must keep to.

        Each leads `back` to the sheet that offers it.
        """
        no_giveaways, numbers, keep_opening = self.limits
        listed = ",".join(map(str, numbers or ()))

        def change(**changes: Any) -> None:
            self.limits = self.limits._replace(**changes)
            back()

        def entered(text: str) -> None:
            try:
                change(numbers=read_numbers(text) if text else None)
            except PuzzleError as error:
                self._stage.say(as_sentence(str(error)))

        title = say("Numbers to use, or empty for any")
        ask = self._stage.opener(Prompt, title, listed, entered, (*DIGITS, ","))
        label = say("Only {numbers}", numbers=listed) if numbers else say("Any numbers")
        forbid = partial(change, no_giveaways=not no_giveaways)
        keep = partial(change, keep_opening=not keep_opening)
        return [
            Button("numbers-allowed", label, ask, Icon.SETTINGS, chosen=bool(numbers)),
            Button("no-giveaways", say("No giveaways"), forbid, Icon.TARGET, chosen=no_giveaways),
            Button("keep-opening", say("Keep my opening"), keep, Icon.TARGET, chosen=keep_opening),
        ]

    def drawn_on(self, picture: Picture) -> Picture:
        if not self.proposals:
            return self.live.drawn_on(picture, self._showing)
        new, _, cells, _ = self.proposals[self._shown]
        old = (
            {r.cells: r.clue for r in self.live.puzzle.regions}
            if self.live.puzzle and cells
            else {}
        )
        changed = [region for region in new.regions if region.cells & cells]
        was = tuple(
            (first(r.cells), say("was {number}", number=old[r.cells]))
            for r in changed
            if old.get(r.cells) is not None
        )
        diagram = Diagram(tuple(region.cells for region in changed))
        return Picture(BoardPrint.of(new), dotted=False, diagram=diagram, labels=was)

    def compose(self, page: Page, box: LayoutBox, note: Message | None = None) -> None:
        """Add the advice. A `note` stands in for the live answers, if a tool has better words."""
        row = box.cut_bottom(ROW, 6)
        if self.proposals:
            note = self._offer(page, row)
        elif self.open:
            note = self._refusal or Message(say("Working…"), say("Any edit cancels this."), "soft")
            page.button(
                row, "dismiss", say("Cancel") if self._errand.busy else say("OK"), self.dismiss
            )
            if self._errand.busy and (share := self._errand.share) is not None:
                page.controls.append(ProgressBar("progress", page.rect(box.cut_bottom(16)), share))
        else:
            view, aim = row.columns(2, 6)
            if not note:
                page.button(
                    view, "view", say(_SHOWING[self._showing]), self._flip, Icon.NUDGE, Action.CHECK
                )
            label = (
                say("Aim: {difficulty}", difficulty=term(self.live.aim))
                if self.live.aim
                else say("Aim: any")
            )
            hardest = self.live.review and self.live.review.hardest
            if (
                hardest
                and self.live.puzzle
                and self._showing is AnswerView.HARDEST_STEP
                and not note
            ):
                walk = self._stage.opener(
                    Replay, Entry("draft", self.live.puzzle), None, hardest[0]
                )
                page.button(aim, "why", say("Show why"), walk, Icon.STEPS)
            else:
                page.button(row if note else aim, "aim", label, self._next_aim, Icon.TARGET)
        if not note and (legend := _LEGENDS.get(self._showing)):
            note = self.live.note._replace(body=say(legend))
        page.well(box)
        put_message(page, box.inset(10), note or self.live.note)

    def design(self) -> None:
        draft = self._draft
        try:
            bare = replace(draft, clues=()).puzzle()
        except PuzzleError as error:
            self._failed(str(error))
            return
        self._draw_lots(
            partial(answers.designed, bare, draft.marks.shaded, self.live.aim, limits=self.limits),
            self.design,
        )

    def _number(self) -> None:
        assert self.live.puzzle
        task = partial(
            answers.numbered,
            self.live.puzzle,
            self.live.aim,
            locked=self._draft.locked,
            limits=self.limits,
        )
        self._draw_lots(task, self._number)

    def _draw_lots(self, task: Callable[..., list[Proposal]], again: Callable[[], None]) -> None:
        """Ask for a proposal that depends on a seed, a new one each time."""
        self._clear()
        self._seed += 1
        done = partial(self._proposed, again=again)
        self._errand.start(partial(task, self._seed), done, self._failed, measured=True)

    def _make_unique(self, symmetry: Pattern) -> None:
        assert self.live.puzzle
        self._clear()
        task = partial(
            answers.proposals,
            self.live.puzzle,
            symmetry,
            self._draft.locked,
            self.live.aim,
            self.limits,
        )
        self._errand.start(task, self._proposed, self._failed)

    def _thin(self) -> None:
        assert self.live.puzzle
        self._clear()
        task = partial(answers.thin, self.live.puzzle, self._draft.locked)
        self._errand.start(task, self._thinned, self._failed)

    def _offer(self, page: Page, row: LayoutBox) -> Message:
        _, words, cells, difficulty = self.proposals[self._shown]
        apply, other, dismiss = row.columns(3, 6)
        page.button(apply, "apply", say("Apply"), self._apply, shortcut=Action.ACCEPT, primary=True)
        able = bool(self._again) or len(self.proposals) > 1
        page.button(
            other,
            "another",
            say("Try another"),
            self._again or self._another,
            shortcut=Action.HINT,
            enabled=able,
        )
        page.button(dismiss, "dismiss", say("Dismiss"), self.dismiss, shortcut=Action.REJECT)
        title = say("Proposal")
        if len(self.proposals) > 1:
            title = say(
                "Proposal {number} of {count}", number=self._shown + 1, count=len(self.proposals)
            )
        result = say("It then has one solution.")
        if difficulty:
            result = say(
                "It then has one solution, and is {difficulty}.", difficulty=term(difficulty)
            )
        outlined = say("Every change is outlined.") if cells else ""
        return Message(title, in_turn(words, result, outlined))

    def _clear(self) -> None:
        self.pause()
        self._again = self._refusal = None
        self.proposals = []

    def _ask_anew(self, draft: Draft, aim: Difficulty | None) -> None:
        self._clear()
        self._draft, self.live, self._view = draft, LiveVerdict(self._stage.worker, draft, aim), 0
        self.live.resume()

    @property
    def _showing(self) -> AnswerView:
        return AnswerView.NOTHING if self._hidden else self.live.views[self._view]

    def _flip(self) -> None:
        """Show the next view. The last shows nothing, and is the only one that outlasts an edit."""
        self._view = 0 if self._hidden else self._view + 1
        self._hidden = self._view == len(self.live.views) - 1

    def _next_aim(self) -> None:
        self._ask_anew(self._draft, following(_AIMS, self.live.aim))

    def _failed(self, cause: str) -> None:
        self.dismiss()
        self._refusal = Message(say("Nothing to propose"), as_sentence(cause), "bad")

    def _proposed(self, proposals: list[Proposal], again: Callable[[], None] | None = None) -> None:
        self.dismiss()
        self.proposals, self._shown, self._again = proposals, 0, again
        if not proposals:
            advice = self.limits.advice(say("draw more borders"))
            self._failed(say("no change was found that makes it unique: {advice}", advice=advice))

    def _thinned(self, thinned: Puzzle) -> None:
        assert self.live.puzzle
        dropped = len(self.live.puzzle.quotas) - len(thinned.quotas)
        self.dismiss()
        if dropped:
            self._adopt(thinned)
        self._stage.say(
            say_n("Dropped {n} number.", "Dropped {n} numbers.", dropped)
            if dropped
            else say("No number is spare.")
        )

    def _apply(self) -> None:
        self._adopt(self.proposals[self._shown].puzzle)
        self.dismiss()

    def _another(self) -> None:
        self._shown = (self._shown + 1) % len(self.proposals)
