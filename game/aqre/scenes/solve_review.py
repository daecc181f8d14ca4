"""A finished solve is reviewed in the background, and then counted in the player's progress."""

from functools import partial

from aqre.saves.attempts import WIN, win_files
from aqre.saves.mastery import Showing
from aqre.session.attempt import Attempt
from aqre.session.review import Moment, review, summarise
from aqre.ui.stage import Stage
from aqre.ui.work import Errand


class SolveReview(Errand[Moment]):
    """The worker finds the moments of a finished solve, even after the player has left.

    Given the `file` of a win that has not been counted, it then counts what the solve has shown.
    """

    def __init__(self, stage: Stage, attempt: Attempt, file: str | None) -> None:
        super().__init__(stage.spare)
        self.helped = attempt.result.helped
        self._stage, self._file, self._puzzle = stage, file, attempt.puzzle
        self.start(partial(review, attempt.puzzle, attempt.record.copy()), self._count)

    @property
    def is_flawless(self) -> bool:
        return not (self.busy or self.failure or self.helped) and summarise(self.items).is_flawless

    def _count(self, _: None) -> None:
        if self._file and (win := self._stage.store.load(self._file, WIN)):
            summary = summarise(self.items)
            shown = dict.fromkeys(() if self.helped else summary.found, Showing.SOLVED)
            shown |= dict.fromkeys(summary.hinted, Showing.MISSED)
            self._stage.progress.show(shown, self._puzzle if self.is_flawless else None, win.when)
            self._stage.store.write(self._file, None)


def count_wins(stage: Stage) -> None:
    """Review the wins that an earlier launch, or another computer, did not get to count."""
    for file in win_files(stage.store):
        if win := stage.store.load(file, WIN):
            SolveReview(stage, win.attempt, file)
