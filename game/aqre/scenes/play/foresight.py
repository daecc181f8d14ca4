"""Working the next hint out while the player thinks, so that it is there when asked for."""

from collections.abc import Callable
from functools import partial

from aqre.engine.deduction import Note
from aqre.engine.grid import Cell
from aqre.engine.hints import Hint, hint
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.worker import AnyJob, Job, Worker

PAUSE = 0.6
"""Seconds that a board must stand before work begins. A run of quick moves then costs nothing."""


class Foresight:
    """It has one job at most, and only ever for the board as it stands."""

    def __init__(self, worker: Worker, puzzle: Puzzle) -> None:
        self._worker, self._puzzle = worker, puzzle
        self.facts: tuple[Note, ...] = ()
        """These are the facts that hints have proved. Later ones cite them."""
        self._question: tuple[Marks, Cell, tuple[Note, ...]] | None = None
        self._stood = 0.0
        self._job: AnyJob | None = None
        self._answer: Hint | str | None = None
        self._waiting: Callable[[Hint | str], None] | None = None

    def watch(self, marks: Marks, near: Cell, dt: float) -> None:
        """Let time pass over the board. An answer that is awaited is not given up for a new one."""
        if not self._waiting:
            self._pose(marks, near)
            self._stood += dt
            if self._stood >= PAUSE:
                self._begin()

    def ask(self, marks: Marks, near: Cell, answered: Callable[[Hint | str], None]) -> None:
        """Hear the hint, at once if it is ready, or else the cause of there being none."""
        self._pose(marks, near)
        if isinstance(self._answer, Hint):
            answered(self._answer)
        else:
            self._answer, self._waiting = None, answered
            self._begin()

    def stop(self) -> None:
        """Give the worker back. An answer that is ready is kept."""
        self._worker.cancel(self._job)
        self._job, self._waiting, self._stood = None, None, 0.0

    def _pose(self, marks: Marks, near: Cell) -> None:
        if (question := (marks, near, self.facts)) != self._question:
            self.stop()
            self._question, self._answer = question, None

    def _begin(self) -> None:
        if self._question and not self._job and self._answer is None:
            task = partial(hint, self._puzzle, *self._question)
            self._job = self._worker.submit(Job(task, self._heard, self._heard))

    def _heard(self, answer: Hint | str) -> None:
        waiting, self._waiting, self._job, self._answer = self._waiting, None, None, answer
        if waiting:
            waiting(answer)
