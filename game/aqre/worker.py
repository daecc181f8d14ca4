"""The worker is one long-lived process for slow work, so that no frame waits for it."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from aqre import language
from aqre.collector import collect_seldom
from aqre.engine.grid import PuzzleError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_PATIENCE = 1.5
"""The process has so many seconds to honour a cancel before it is killed."""
_LOOK_EVERY = 0.01
"""The process looks for a cancel once in so many seconds."""
_LONGEST_POLL = 0.01
"""After so many seconds, a poll leaves what else has come in for the next."""


SlowWork: TypeAlias = Callable[..., object]
"""Slow work can be pickled, as a `partial` of a module's function can. It calls its `pulse` many
times a second, which raises if the job has been cancelled."""


@dataclass(eq=False)
class Job:
    """A job is a task and the callbacks that hear from it, which `Worker.poll` calls."""

    task: SlowWork
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    progress: Callable[[float], object] | None = None
    """With this, the task takes a `progress` in place of a `pulse`, and tells how far it is."""
    item: Callable[[Any], object] | None = None
    """This hears each result of a task that yields them. After the last, `done` is given None."""


class Worker:
    """A worker runs jobs one at a time, in order. A cancelled job is never heard from again."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._pipe: Connection | None = None
        self._jobs: list[Job] = []
        """A job stays here until it has ended or been cancelled."""
        self._running: Job | None = None
        self._retried: Job | None = None
        """This job has already outlived one process."""
        self._free = False
        """The process is ready for a job. After a cancel it is not, though none is running."""
        self._cancelled_at: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, job: Job) -> Job:
        self._jobs.append(job)
        return job

    def cancel(self, job: Job | None) -> None:
        if job in self._jobs:
            self._jobs.remove(job)
        if job and job is self._running and self._pipe:
            self._running, self._cancelled_at = None, time.monotonic()
            with suppress(OSError):
                self._pipe.send(None)

    def poll(self) -> bool:
        """Deliver what has come in, hand out the next job, and return whether a job was heard."""
        if self._cancelled_at and time.monotonic() - self._cancelled_at > _PATIENCE:
            self._stop()
        heard, deadline = False, time.monotonic() + _LONGEST_POLL
        # A stream may come faster than it is taken in, and must not hold up the frame.
        while time.monotonic() < deadline and (message := self._exchange()):
            kind, value = message
            job = self._running
            if kind in ("done", "failed"):
                self._running, self._cancelled_at, self._free = None, None, bool(self._pipe)
                if job:
                    self._jobs.remove(job)
            if job:
                getattr(job, kind)(value)
                heard = True
        return heard

    def close(self) -> None:
        self._jobs.clear()
        self._stop()

    def _exchange(self) -> tuple[str, Any] | None:
        try:
            if self._jobs and not self._pipe:
                self._start()
            if self._pipe and self._free and self._jobs:
                job = self._running = self._jobs[0]
                self._free = False
                keyword = "progress" if job.progress else "pulse"
                self._pipe.send((job.task, keyword, language.current()))
            return self._pipe.recv() if self._pipe and self._pipe.poll() else None
        except (EOFError, OSError):
            return self._recover()

    def _recover(self) -> tuple[str, str] | None:
        """Give the job of a process that has died one more try, or return its failure."""
        self._stop()
        job = self._jobs[0] if self._jobs else None
        if job and job is self._retried:
            self._running = job
            return "failed", language.say("the background process stopped")
        self._retried = job
        return None

    def _start(self) -> None:
        import multiprocessing  # The first frame does not wait for it.

        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self.process, self._pipe = process, ours

    def _stop(self) -> None:
        if self.process and self._pipe:
            self.process.kill()
            self.process.join()
            self.process.close()
            self._pipe.close()
        self.process = self._pipe = self._running = self._cancelled_at = None
        self._free = False


class _CancelledError(Exception):
    pass


def _serve(pipe: Connection) -> None:
    """Run jobs in the worker's process, until the game's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    with suppress(EOFError, OSError):
        pipe.send(("done", None))  # Ready: from here on, sending a job cannot block the game.
        while True:
            if request := pipe.recv():  # None is a cancel that came after its job had ended.
                pipe.send(_run(pipe, *request))


def _run(pipe: Connection, task: SlowWork, keyword: str, code: str) -> tuple[str, Any]:
    """Run a task in the language of this `code`, and return the message that ends its job."""
    language.use(code)
    looked = time.monotonic()

    def pulse(share: float | None = None) -> None:
        nonlocal looked
        if time.monotonic() - looked > _LOOK_EVERY:
            looked = time.monotonic()
            if pipe.poll():
                raise _CancelledError
            if share is not None:
                pipe.send(("progress", share))

    try:
        result = task(**{keyword: pulse})
        if not isinstance(result, Iterator):
            return "done", result
        for item in result:
            pipe.send(("item", item))
            pulse()
    except PuzzleError as error:
        return "failed", str(error)
    except Exception as error:  # Including a cancel, whose answer the game drops.
        return "failed", f"{type(error).__name__}: {error}"
    return "done", None
