"""Waiting for a puzzle to be made, and making one before it is asked for."""

from collections.abc import Callable
from functools import partial

from aqre.engine.puzzle import Puzzle
from aqre.scenes.dialogs import Confirm
from aqre.ui.input.actions import Action
from aqre.ui.page import layout, text
from aqre.ui.page.controls import ProgressBar
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import MeasuredTask, ProgressJob, Worker


class Order:
    """A puzzle that a worker is making, or has made."""

    def __init__(self, worker: Worker, task: MeasuredTask[Puzzle]) -> None:
        self.puzzle: Puzzle | None = None
        self.failure, self.share = "", 0.0
        made, failed, progress = (partial(setattr, self, n) for n in ("puzzle", "failure", "share"))
        self.cancel = partial(
            worker.cancel, worker.submit(ProgressJob(task, made, failed, progress))
        )


class Making(Scene):
    """It gives way to `then` as soon as the puzzle is there."""

    backdrop = "scene"

    def __init__(
        self, stage: Stage, title: str, order: Order, then: Callable[[Puzzle], object]
    ) -> None:
        super().__init__(stage)
        self._title, self.order, self._then = title, order, then

    def compose(self, page: Page) -> None:
        card = page.card(page.room.middle(480, 210), 26)
        page.text(card.cut_top(40, 14), self._title, text.HEADING, align="centre", middle=True)
        page.controls.append(ProgressBar("progress", page.rect(card.cut_top(20)), self.order.share))
        cancel = card.cut_bottom(ROW + 4).middle(170, ROW + 4)
        page.button(cancel, "cancel", "Cancel", self.close, shortcut=Action.BACK)

    def update(self, dt: float) -> None:
        if puzzle := self.order.puzzle:
            self.close()
            self._then(puzzle)
        elif failure := self.order.failure:
            self.stage.swap(Confirm(self.stage, "No puzzle this time", layout.as_sentence(failure)))

    def close(self) -> None:
        self.order.cancel()
        super().close()
