"""New puzzles are made before they are asked for, so that the player seldom waits."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre.content import names
from aqre.content.packs import Entry
from aqre.engine.generator import Request, generate
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.language import say
from aqre.scenes.dialogs import Waiting
from aqre.ui.stage import Stage
from aqre.ui.work import Errand
from aqre.worker import Worker

SEEDS = 1_000_000


class Series:
    """A series makes new puzzles of one kind, each while the one before it is played.

    The first has the request's seed, and the others random ones.
    """

    def __init__(self, stage: Stage, request: Request) -> None:
        self._stage, self.request = stage, request
        self._errand: Errand[Puzzle] | None = None

    @staticmethod
    def ready(stage: Stage, kind: Request) -> "Series":
        """Return the series of the kind that was last chosen, with its next puzzle under way."""
        series: Series | None = stage.series
        if not series or replace(series.request, seed=kind.seed) != kind:
            if series:
                series.stop()
            series = stage.series = Series(stage, replace(kind, seed=random.randrange(SEEDS)))
        series.prepare()
        return series

    def prepare(self) -> None:
        if not self._errand:
            self._errand = self._start(self._stage.spare)

    def stop(self) -> None:
        if self._errand and not self._errand.result:
            self._errand.cancel()
            self._errand = None

    def take(self, then: Callable[[Entry], object]) -> None:
        """Hand over the next puzzle: at once if it is ready, or else after a progress bar."""
        stage, request = self._stage, self.request
        errand = self._errand or self._start(stage.worker)
        self._errand, self.request = None, replace(request, seed=random.randrange(SEEDS))

        def made(puzzle: Puzzle) -> None:
            kinds = request.shape, *request.variants, request.theme, request.difficulty
            title = names.numbered(next(filter(None, kinds), ""), request.seed)
            document = Document(replace(puzzle, title=title))
            stage.library.index.rate(puzzle.fingerprint, str(request.difficulty or ""))
            then(stage.library.adopt(document))

        if errand.result:
            made(errand.result)
        else:
            stage.open(Waiting, say("Setting a new puzzle…"), errand, made)

    def _start(self, worker: Worker) -> Errand[Puzzle]:
        return Errand[Puzzle](worker).start(partial(generate, self.request), measured=True)
