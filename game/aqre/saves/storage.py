"""Versioned TOML files that survive crashes, full disks and a second copy of the game."""

import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import tomli_w

_LOCK_SECONDS = 2

T = TypeVar("T")
Toml: TypeAlias = dict[str, Any]


class Notices:
    """Things to tell the player about their files, each topic once."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._topics: set[str] = set()

    def add(self, text: str, topic: str | None = None) -> None:
        if (topic or text) not in self._topics:
            self._topics.add(topic or text)
            self.waiting.append(text)

    def cannot_save(self, error: OSError) -> None:
        self.add(
            f"The game cannot save: {cause(error)}. You can play on, "
            "but what you do now may be forgotten.",
            topic="saving",
        )


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def typed(value: object, kind: type[T]) -> T:
    """A stored value, which must be of exactly this type."""
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}, found {value!r}")
    return value


def write_atomically(path: Path, text: str, *, durable: bool = True) -> None:
    """Replace a file whole or not at all. `durable` also waits until it is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with scratch.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()


class _HandsOffError(Exception):
    """The file may be perfectly good, but this copy of the game cannot read it."""


class Store(Generic[T]):
    """One stored file and its spare copy. Trouble becomes a notice, never an exception.

    `parse` turns the file's table into a value, or raises ValueError or KeyError. It is
    given files of `version`, which is the one written, and of every earlier format.
    """

    def __init__(
        self, path: Path, parse: Callable[[Toml], T], notices: Notices, *, version: int = 1
    ) -> None:
        self.path = path
        self._version = version
        self._spare = path.with_name(path.name + ".bak")
        self._parse = parse
        self._notices = notices
        self._written = ""

    def load(self) -> T | None:
        """The last good value, if there is one. Reading changes no file."""
        try:
            for path in (self.path, self._spare):
                with suppress(FileNotFoundError, NotADirectoryError, ValueError):
                    return self._read(path)
        except _HandsOffError:
            pass
        return None

    def save(self, table: Toml, *, durable: bool = True) -> None:
        """Store a table. Frequent saves skip `durable`, which also renews the spare copy."""
        text = tomli_w.dumps({"format": self._version, **table})
        try:
            for path in (self.path, self._spare) if durable else (self.path,):
                self._make_way(path)
                write_atomically(path, text, durable=durable)
            self._written = text
        except _HandsOffError:
            pass
        except OSError as error:
            self._notices.cannot_save(error)

    def delete(self) -> None:
        with suppress(_HandsOffError, OSError):
            for path in (self.path, self._spare):
                self._make_way(path)
                path.unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other copies of the game out between a load and a save."""
        from filelock import FileLock  # Slow to import, and not needed to reach the menu.

        lock = FileLock(self.path.with_name(self.path.name + ".lock"), timeout=_LOCK_SECONDS)
        # Saving without the lock risks less than not saving at all.
        with suppress(OSError, NotImplementedError):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _read(self, path: Path) -> T:
        try:
            table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            version = typed(table["format"], int)
            if version <= self._version:
                return self._parse(table)
            problem = "comes from a newer version of the game"
        except (FileNotFoundError, NotADirectoryError):
            raise
        except OSError as error:
            problem = f"cannot be read ({cause(error)})"
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            self._notices.add(
                f"{self.path.name} was damaged. The game goes on from its last good copy, "
                "if there is one, and keeps the damaged file."
            )
            raise ValueError(path.name) from error
        self._notices.add(f"{path.name} {problem}. It is left as it is, so changes are not saved.")
        raise _HandsOffError

    def _make_way(self, path: Path) -> None:
        """Move a damaged file aside, so that it is never overwritten."""
        with suppress(OSError, ValueError):
            if self._written and path.read_text(encoding="utf-8") == self._written:
                return
        try:
            self._read(path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except ValueError:
            names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
            path.rename(next(name for name in names if not name.exists()))
