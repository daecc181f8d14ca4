"""Work spread over the cores, with results in order and a progress bar on standard error."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from typing import TypeVar

from tqdm import tqdm

from aqre.collector import collect_seldom

Item = TypeVar("Item")
Result = TypeVar("Result")

_QUEUED_PER_JOB = 8


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, in `jobs` processes. The items may be endless: closing it ends the workers."""
    if jobs == 1:
        yield from map(work, items)
        return
    bystanders = multiprocessing.active_children()
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, spawn, _follow_parent) as pool:
        pending: deque[Future[Result]] = deque()
        try:
            for item in items:
                pending.append(pool.submit(work, item))
                if len(pending) > _QUEUED_PER_JOB * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException:
            # The pool itself would wait for work that nobody wants any more.
            for worker in multiprocessing.active_children():
                if worker not in bystanders:
                    worker.terminate()
            raise


def with_bar(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, label: str
) -> Iterator[Result]:
    with closing(spread(work, items, min(jobs, len(items)) or 1)) as results:
        yield from tqdm(results, label, len(items), leave=False, disable=None)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
