"""New puzzles of one kind, each made while the one before it is played."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre.content.packs import Entry
from aqre.engine.generator import Request, generate
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.scenes.making import Making, Order
from aqre.ui.stage import Stage

SEEDS = 1_000_000


class Series:
    """The first puzzle has the request's seed, and the others random ones."""

    def __init__(self, stage: Stage, request: Request) -> None:
        self._stage, self.request = stage, request
        self._order: Order | None = None

    def prepare(self) -> None:
        if not self._order:
            self._order = Order(self._stage.spare, partial(generate, self.request))

    def stop(self) -> None:
        if self._order and not self._order.puzzle:
            self._order.cancel()
            self._order = None

    def take(self, then: Callable[[Entry], object]) -> None:
        """Hand over the next puzzle: at once if it is ready, or else after a progress bar."""
        stage, request = self._stage, self.request
        order = self._order or Order(stage.worker, partial(generate, request))
        self._order, self.request = None, replace(request, seed=random.randrange(SEEDS))

        def made(puzzle: Puzzle) -> None:
            kind = (request.theme or request.difficulty or "").replace("-", " ").capitalize()
            document = Document(replace(puzzle, title=f"{kind} no. {request.seed}"))
            stage.library.index.rate(puzzle.fingerprint, str(request.difficulty or ""))
            then(stage.library.adopt(document))

        if order.puzzle:
            made(order.puzzle)
        else:
            stage.push(Making(stage, "Setting a new puzzle…", order, made))
