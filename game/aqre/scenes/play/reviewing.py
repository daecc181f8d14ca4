"""A finished solve is reviewed in the background, and then entered in the journal."""

from functools import partial

from aqre.saves.attempts import WIN, win_files
from aqre.saves.mastery import Showing
from aqre.session.attempt import Attempt
from aqre.session.review import Moment, review, summarise
from aqre.ui.stage import Stage
from aqre.worker import StreamJob


class Reviewing:
    """A review goes on after the player has left. Given the `file` of an uncounted win, it enters
    its end in the journal."""

    def __init__(self, stage: Stage, attempt: Attempt, file: str | None) -> None:
        self.moments: list[Moment] = []
        self.done, self.failure, self.helped = False, "", attempt.result.helped
        self._stage, self._file = stage, file
        self._puzzle = attempt.puzzle
        task = partial(review, attempt.puzzle, attempt.record.copy())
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
        if self._file and not failure and (win := self._stage.store.load(self._file, WIN)):
            summary = summarise(self.moments)
            shown = dict.fromkeys(() if self.helped else summary.found, Showing.SOLVED)
            shown |= dict.fromkeys(summary.hinted, Showing.MISSED)
            self._stage.progress.show(shown, self._puzzle if self.is_flawless else None, win.when)
            self._stage.store.write(self._file, None)


def count_wins(stage: Stage) -> None:
    """Review the wins that an earlier launch, or another computer, did not get to count."""
    for file in win_files(stage.store):
        if win := stage.store.load(file, WIN):
            Reviewing(stage, win.attempt, file)
