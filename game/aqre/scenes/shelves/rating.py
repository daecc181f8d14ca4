"""Working out the difficulties of My puzzles, while nobody waits for them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from aqre.engine.budget import Pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.saves.library_index import Card
from aqre.ui.stage import Stage
from aqre.worker import AnyJob, StreamJob

_BATCH = 8


def rated(puzzles: Sequence[Puzzle], *, pulse: Pulse) -> Iterator[tuple[str, str]]:
    for puzzle in puzzles:
        rating = rate(puzzle, pulse=pulse)
        yield puzzle.fingerprint, rating.difficulty.value if rating else ""


class Rater:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._library = stage, stage.library
        self._job: AnyJob | None = None
        self._tried: set[str] = set()

    def go_on(self, cards: Iterable[Card]) -> None:
        """Begin on the first few of these that have no difficulty yet, unless work is under way."""
        if self._job:
            return
        index, tried = self._library.index, self._tried
        unrated = (
            c
            for c in cards
            if c.fingerprint not in index.difficulties and c.fingerprint not in tried
        )
        batch = list(islice(unrated, _BATCH))
        tried.update(card.fingerprint for card in batch)
        documents = (self._library.document(card) for card in batch)
        if puzzles := [document.puzzle for document in documents if document]:
            job = StreamJob(
                partial(rated, puzzles), lambda pair: index.rate(*pair), self._end, self._end
            )
            self._job = self._stage.spare.submit(job)

    def stop(self) -> None:
        self._stage.spare.cancel(self._job)
        self._job = None
        self._tried.clear()

    def _end(self, _cause: str | None) -> None:
        self._job = None
