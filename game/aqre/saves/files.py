"""These functions write a file whole or not at all, and wait for one that a program holds."""

import os
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

_PAUSES = (0.005, 0.01, 0.02, 0.04, 0.08)
"""These are the seconds between tries. On Windows a virus scanner holds a file for a moment."""
SCRATCH = r".+\.(aqre|(toml|pack|bak|jsonl)\.\d+)\.tmp"
"""This matches the name of a file that is being written, by this release or an earlier one."""

T = TypeVar("T")


def cause(error: OSError) -> str:
    """Return an error's cause in the system's words, without its number or its path."""
    return error.strerror or str(error)


def unused(name: Callable[[int], Path]) -> Path:
    """Return the first of the paths for 1, 2, 3 and so on at which there is nothing."""
    return next(path for n in count(1) if not os.path.lexists(path := name(n)))


def patiently(act: Callable[[], T]) -> T:
    """Do something to a file, trying again a few times if another program holds it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def write_atomically(path: Path, content: str | bytes, *, durable: bool = True) -> None:
    """Write beside the file and rename. A link stays a link, and an error names `path`."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device can be written to, but not replaced.
        else:
            _swap(path.resolve(), data, durable)
    except OSError as error:
        raise OSError(error.errno, cause(error), str(path)) from error


def _swap(target: Path, data: bytes, durable: bool) -> None:
    # A target always has the same scratch file, so the next write clears up after a killed one.
    scratch = target.with_name(f"{zlib.crc32(os.fsencode(target.name)):x}.aqre.tmp")
    if target.exists() and not os.access(target, os.W_OK):
        target.open("ab").close()  # A rename would ignore that the file is write-protected.
    try:
        with scratch.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, scratch)
        patiently(lambda: scratch.replace(target))
    finally:
        scratch.unlink(missing_ok=True)
