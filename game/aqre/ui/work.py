"""A scene holds each piece of slow work as a `Work`, so that no frame waits for it."""

import time
from collections.abc import Callable, Generator
from functools import partial
from threading import Thread
from typing import Any, Generic, Self, TypeVar

from aqre.engine.grid import PuzzleError
from aqre.worker import Job, SlowWork, Worker

T = TypeVar("T")

_SLICE = 0.04
"""A chore is worked on for so many seconds between two frames."""


class Work(Generic[T]):
    """Work ends with a result or with the cause of a failure."""

    result: T | None = None
    failure = ""
    share: float | None = None
    """This is how much of the work is done, if it can tell."""

    def advance(self) -> bool:
        """Give the work some of the game's own time, and return whether it took any."""
        return False

    def cancel(self) -> None:
        """Give the work up."""


def _ignore(_: object) -> None:
    """Stand in for a callback that was not given."""


class Errand(Work[T]):
    """An errand holds one job of a worker at a time. Starting another cancels the last."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._job: Job | None = None
        self.items: list[T] = []
        """These are the results so far, if the task yields them one by one."""

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        task: SlowWork,
        done: Callable[[Any], object] = _ignore,
        failed: Callable[[str], object] = _ignore,
        *,
        found: Callable[[T], object] = _ignore,
        measured: bool = False,
    ) -> Self:
        """Hand the worker a task, which takes a `pulse`, or if it is `measured` a `progress`.

        `done` hears its result, `failed` the cause of a failure, and `found` each of its items.
        """

        def end(name: str, then: Callable[[Any], object], value: object) -> None:
            self._job = None
            setattr(self, name, value)
            then(value)

        def take(item: T) -> None:
            if self.items[:1] == [item]:  # A replaced worker begins again.
                self.items.clear()
            self.items.append(item)
            found(item)

        self.cancel()
        self.result, self.failure, self.share, self.items = None, "", None, []
        job = Job(task, partial(end, "result", done), partial(end, "failure", failed), item=take)
        if measured:
            self.share, job.progress = 0, partial(setattr, self, "share")
        self._job = self._worker.submit(job)
        return self

    def cancel(self) -> None:
        self._worker.cancel(self._job)
        self._job = None


class Chore(Work[T]):
    """The game does a chore itself, between frames, since it needs the store.

    The `steps` yield the share that is done, and return the result.
    """

    share: float = 0

    def __init__(self, steps: Generator[float, None, T]) -> None:
        self._steps, self._rested = steps, 0.0

    def advance(self) -> bool:
        if (began := time.perf_counter()) < self._rested:
            return False
        try:
            while time.perf_counter() < began + _SLICE:
                self.share = next(self._steps)
        except StopIteration as end:
            self.result = end.value
        except PuzzleError as error:
            self.failure = str(error)
        self._rested = time.perf_counter() + _SLICE / 10  # A frame has several updates.
        return True

    def cancel(self) -> None:
        self._steps.close()


class ThreadWork(Work[T]):
    """A thread does work whose result is too large to be sent from a worker."""

    def __init__(self, task: Callable[[], T]) -> None:
        Thread(target=lambda: setattr(self, "result", task()), daemon=True).start()
