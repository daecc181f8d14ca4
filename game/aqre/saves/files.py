"""Writing a file whole or not at all, and reading one that another program may be holding."""

import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

_PAUSES = (0.005, 0.01, 0.02, 0.04, 0.08)
"""Seconds between tries. On Windows a virus scanner or a backup holds a file for a moment."""
_SCRATCH = re.compile(r"(.+)\.([0-9]{1,9})\.tmp")
_OURS = (".toml", ".toml.bak", ".json")
_NAME_ROOM = 200
"""The bytes of a name that a scratch file repeats, so that its own name is never too long."""

T = TypeVar("T")


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def write_atomically(path: Path, content: str | bytes, *, durable: bool = True) -> None:
    """Replace one of the game's own files, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _replace(path, content, durable)


def write_export(path: Path, content: str | bytes) -> None:
    """Replace a file that the user has named, and clear up after an earlier try that was killed."""
    _replace(path, content, True)
    sweep(path.parent, only=path.name)


def read_patiently(path: Path) -> bytes:
    return _patiently(path.read_bytes)


def unused(name: Callable[[int], Path]) -> Path:
    """The first of the paths for 1, 2, 3 and so on at which there is nothing."""
    return next(path for n in count(1) if not os.path.lexists(path := name(n)))


def sweep(folder: Path, only: str | None = None) -> None:
    """Delete the scratch files of programs that were killed while they saved."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208  (A Path for each of 10,000 is slow.)
            if name.endswith(".tmp") and (match := _SCRATCH.fullmatch(name)):
                ours = match[1] == only if only else match[1].endswith(_OURS)
                if ours and not _may_be_writing(int(match[2])):
                    with suppress(OSError):
                        (folder / name).unlink()


def _replace(path: Path, content: str | bytes, durable: bool) -> None:
    """Write beside the file and rename. A link stays a link, and an error names `path`."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and not stat.S_ISREG(mode):
            path.write_bytes(data)  # A pipe or a device can be written to, but not replaced.
        else:
            _swap(Path(os.path.realpath(path)), data, mode, durable)
    except OSError as error:
        raise OSError(error.errno, cause(error), str(path)) from error


def _swap(target: Path, data: bytes, mode: int | None, durable: bool) -> None:
    stem = target.name if len(os.fsencode(target.name)) <= _NAME_ROOM else target.name[-40:]
    scratch = target.with_name(f"{stem}.{os.getpid()}.tmp")
    if mode is not None and not os.access(target, os.W_OK):
        target.open("ab").close()  # A rename would ignore that the file is write-protected.
    try:
        with scratch.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):
                scratch.chmod(stat.S_IMODE(mode))
        _patiently(lambda: scratch.replace(target))
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise


def _patiently(act: Callable[[], T]) -> T:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def _may_be_writing(process: int) -> bool:
    if os.name == "nt":
        return False  # Windows itself refuses to delete a file that is being written.
    try:
        os.kill(process, 0)  # Signal 0 only asks whether the process exists.
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
