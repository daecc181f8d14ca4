"""One running game holds each data folder. A second launch hands its request over in a file."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from aqre.language import say
from aqre.saves.files import write_atomically

_PATIENCE = 10
"""A second launch waits so many seconds to be heard. Its request stays after that."""


class Claim:
    """The claim is a lock of the system's, which ends with its program, however that ends."""

    def __init__(self, folder: Path) -> None:
        self._inbox = folder / "inbox"
        self._lock = FileLock(folder / "running.lock", timeout=0, fallback_to_soft=False)
        self._is_lost = False

    def take(self) -> bool:
        """Take the folder, and return False only if another game is known to hold it."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def require(self) -> None:
        """Raise `OSError` if another game has had the folder since this one read from it."""
        self._is_lost = self._is_lost or not self.take()
        if self._is_lost:
            raise OSError(say("another window of the game is using its folder"))

    def release(self) -> None:
        self._lock.release()

    def hand_over(self, request: dict[str, Any]) -> bool:
        """Give a request to the game that holds the folder, and return whether there is one."""
        if self.take():
            return False
        path = self._inbox / f"{time.time_ns()}-{os.getpid()}.json"
        deadline = time.monotonic() + _PATIENCE
        try:
            self._inbox.mkdir(exist_ok=True)
            write_atomically(path, json.dumps({"format": 1} | request), durable=False)
        except OSError:
            return False
        while path.exists() and time.monotonic() < deadline:
            if self.take():  # The other game was closing.
                path.unlink(missing_ok=True)
                return False
            time.sleep(0.02)
        return True

    def requests(self) -> Iterator[dict[str, Any]]:
        """Take what later launches have handed over."""
        with suppress(OSError, ValueError):
            self.require()
            for path in sorted(self._inbox.glob("*.json")):
                data = path.read_bytes()
                path.unlink()
                yield json.loads(data)
