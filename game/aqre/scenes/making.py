"""Waiting for a puzzle to be made, and making one before it is asked for."""

import random
import time
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from aqre.content import names
from aqre.content.packs import Entry
from aqre.engine.generator import Request, generate
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.language import say
from aqre.scenes.dialogs import Confirm
from aqre.ui.input.actions import Action
from aqre.ui.page import layout, text
from aqre.ui.page.controls import ProgressBar
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import MeasuredTask, ProgressJob, Worker

T = TypeVar("T")
SEEDS = 1_000_000
_SLICE = 0.04
"""Seconds of work on a chore between two frames."""


class Order(Generic[T]):
    """What a worker is making, or has made."""

    def __init__(self, worker: Worker, task: MeasuredTask[T]) -> None:
        self.result: T | None = None
        self.failure, self.share = "", 0.0
        made, failed, progress = (partial(setattr, self, n) for n in ("result", "failure", "share"))
        self.cancel = partial(
            worker.cancel, worker.submit(ProgressJob(task, made, failed, progress))
        )


class Chore(Generic[T]):
    """A chore is an order that the game works on itself, between frames, as it needs the store.

    Its `steps` yield the share that is done, and return the result.
    """

    def __init__(self, steps: Generator[float, None, T]) -> None:
        self.result: T | None = None
        self.failure, self.share = "", 0.0
        self._steps, self.cancel = steps, steps.close

    def work(self) -> None:
        deadline = time.perf_counter() + _SLICE
        try:
            while time.perf_counter() < deadline:
                self.share = next(self._steps)
        except StopIteration as end:
            self.result = end.value
        except PuzzleError as error:
            self.failure = str(error)


class Making(Scene, Generic[T]):
    """It gives way to `then` as soon as the result is there."""

    backdrop = "scene"

    def __init__(
        self,
        stage: Stage,
        title: str,
        order: Order[T] | Chore[T],
        then: Callable[[T], object],
        failed: str = "",
    ) -> None:
        super().__init__(stage)
        self._title, self.order, self._then, self._failed = title, order, then, failed
        self._rested = 0.0

    def compose(self, page: Page) -> None:
        card = page.card(page.room.middle(480, 210), 26)
        page.text(card.cut_top(40, 14), self._title, text.HEADING, align="centre", middle=True)
        page.controls.append(ProgressBar("progress", page.rect(card.cut_top(20)), self.order.share))
        cancel = card.cut_bottom(ROW + 4).middle(170, ROW + 4)
        page.button(cancel, "cancel", say("Cancel"), self.close, shortcut=Action.BACK)

    def update(self, dt: float) -> None:
        if isinstance(self.order, Chore) and time.perf_counter() > self._rested:
            self.order.work()
            self._rested = time.perf_counter() + _SLICE / 10  # A frame has several updates.
            self.stage.changed()
        if result := self.order.result:
            self.close()
            self._then(result)
        elif failure := self.order.failure:
            title = self._failed or say("No puzzle this time")
            self.stage.swap(Confirm(self.stage, title, layout.as_sentence(failure)))

    def close(self) -> None:
        self.order.cancel()
        super().close()


class Series:
    """New puzzles of one kind, each made while the one before it is played.

    The first has the request's seed, and the others random ones.
    """

    def __init__(self, stage: Stage, request: Request) -> None:
        self._stage, self.request = stage, request
        self._order: Order[Puzzle] | None = None

    @staticmethod
    def ready(stage: Stage, kind: Request) -> "Series":
        """The series of the kind that the player last chose, with its next puzzle under way."""
        series: Series | None = stage.series
        if not series or replace(series.request, seed=kind.seed) != kind:
            if series:
                series.stop()
            series = stage.series = Series(stage, replace(kind, seed=random.randrange(SEEDS)))
        series.prepare()
        return series

    def prepare(self) -> None:
        if not self._order:
            self._order = Order(self._stage.spare, partial(generate, self.request))

    def stop(self) -> None:
        if self._order and not self._order.result:
            self._order.cancel()
            self._order = None

    def take(self, then: Callable[[Entry], object]) -> None:
        """Hand over the next puzzle: at once if it is ready, or else after a progress bar."""
        stage, request = self._stage, self.request
        order = self._order or Order(stage.worker, partial(generate, request))
        self._order, self.request = None, replace(request, seed=random.randrange(SEEDS))

        def made(puzzle: Puzzle) -> None:
            kinds = request.shape, *request.variants, request.theme, request.difficulty
            title = names.numbered(next(filter(None, kinds), ""), request.seed)
            document = Document(replace(puzzle, title=title))
            stage.library.index.rate(puzzle.fingerprint, str(request.difficulty or ""))
            then(stage.library.adopt(document))

        if order.result:
            made(order.result)
        else:
            stage.push(Making(stage, say("Setting a new puzzle…"), order, made))
