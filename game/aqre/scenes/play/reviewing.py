"""Having a finished solve reviewed in the background, and entering it in the journal."""

from copy import deepcopy
from functools import partial

from aqre.saves.journal import Uncounted
from aqre.saves.mastery import Showing
from aqre.session.attempt import Attempt
from aqre.session.review import Moment, review, summarise
from aqre.ui.stage import Stage
from aqre.worker import StreamJob


class Reviewing:
    """It goes on when the player does. With `uncounted`, its end is entered in the journal."""

    def __init__(self, stage: Stage, attempt: Attempt, uncounted: Uncounted | None) -> None:
        self.moments: list[Moment] = []
        self.done, self.failure, self.helped = False, "", attempt.helped
        self._progress, self._uncounted = stage.progress, uncounted
        self._puzzle = attempt.puzzle
        task = partial(review, attempt.puzzle, deepcopy(attempt.record))
        stage.spare.submit(StreamJob(task, self._found, self._ended, self._ended))

    @property
    def is_flawless(self) -> bool:
        is_judged = self.done and not (self.failure or self.helped)
        return is_judged and summarise(self.moments).is_flawless

    def _found(self, moment: Moment) -> None:
        if self.moments and moment == self.moments[0]:  # A replaced worker begins again.
            self.moments.clear()
        self.moments.append(moment)

    def _ended(self, failure: str | None) -> None:
        self.done, self.failure = True, failure or ""
        if self._uncounted and self._uncounted.waiting and not failure:
            summary = summarise(self.moments)
            shown = dict.fromkeys(() if self.helped else summary.found, Showing.SOLVED)
            shown |= dict.fromkeys(summary.hinted, Showing.MISSED)
            self._progress.show(shown, self._puzzle if self.is_flawless else None)
            self._uncounted.forget()
