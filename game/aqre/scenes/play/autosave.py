"""Keeping the attempt in play, so that it can be taken up again."""

from aqre.content.packs import Entry
from aqre.session.attempt import Attempt
from aqre.ui.stage import Stage

_DELAY = 0.2
"""Seconds from a move to its save, so that a stroke is not written cell by cell."""


class Autosave:
    """Of a puzzle that starts afresh each time, it keeps only that the answer was seen.

    A `test_play` keeps nothing.
    """

    def __init__(self, stage: Stage, entry: Entry, *, test_play: bool) -> None:
        self._stage, self._entry, self._test_play = stage, entry, test_play
        self.resumes = entry.options.resumes and not test_play
        self.failed = False
        self._due: float | None = None
        self._touched = False
        """Until the board changes, there is nothing to save."""

    def load(self) -> Attempt:
        stored = None if self._test_play else self._stage.unfinished.load(self._entry.puzzle)
        if not stored:
            return Attempt(self._entry.puzzle)
        return stored if self.resumes else stored.restarted()

    def touch(self) -> None:
        self._touched, self._due = True, self._due or self._stage.now + _DELAY

    def update(self, attempt: Attempt) -> None:
        if self._due is not None and self._stage.now >= self._due:
            self.save(attempt, durable=False)

    def save(self, attempt: Attempt, *, durable: bool) -> None:
        stage, entry, self._due = self._stage, self._entry, None
        if self._test_play or not self._touched:
            return
        if self.resumes or (attempt.helped and attempt.solved):
            self.failed = not stage.unfinished.keep(entry, attempt, durable=durable)
        elif attempt.helped and not stage.progress.has_finished(entry):
            # Another pack may hold the same puzzle, and have marks on it.
            kept = stage.unfinished.load(entry.puzzle) or Attempt(entry.puzzle)
            kept.helped = True
            stage.unfinished.keep(entry, kept, durable=durable)
