"""Work is spread over the cores, with its results in order and a bar on standard error."""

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

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_QUEUED_PER_JOB = 8


def cores(wanted: int | None = None) -> int:
    """Return how many cores this process may use, or the `wanted` number if that is fewer.

    More processes than cores would only cost memory.
    """
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(wanted or usable or 1, usable or 1)


def spread(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """Map `work` over items in `jobs` processes. Items may be endless: closing ends the workers."""
    if jobs == 1:
        yield from map(work, items)
        return
    bystanders = multiprocessing.active_children()
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, spawn, _follow_parent) as pool:
        pending: deque[Future[_Result]] = deque()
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
    work: Callable[[_Item], _Result], items: Sequence[_Item], jobs: int, label: str
) -> Iterator[_Result]:
    """Do as `spread` does, with a progress bar if standard error is a terminal."""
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
