"""A versioned TOML file with a spare copy, which survives crashes, typing and a full disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from aqre.formats import toml
from aqre.formats.text import MEGABYTE, decode, plain
from aqre.formats.toml import Toml, typed
from aqre.language import say
from aqre.saves.files import cause, read_patiently, sweep, unused, write_atomically
from aqre.saves.notices import Notices

__all__ = ["Notices", "Store", "Toml", "cause", "typed", "write_atomically"]

_LOCK_SECONDS = 2
_LARGEST = 64 * MEGABYTE
_ABSENT = (FileNotFoundError, NotADirectoryError)

T = TypeVar("T")


BAD_DATA = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What a parser may raise over a table that is not as it should be."""


class PartlyReadError(ValueError, Generic[T]):
    """Some of a file is bad. `value` is what the rest of it holds."""

    def __init__(self, value: T, bad: list[str]) -> None:
        super().__init__(", ".join(bad))
        self.value, self.bad = value, bad


class Salvage:
    """Lets a parser go on past a bad value, and remembers where it was."""

    def __init__(self) -> None:
        self._bad: list[str] = []

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        try:
            yield
        except BAD_DATA:
            self._bad.append(name)

    def each(self, name: str, items: Callable[[], list[T]]) -> list[T]:
        """The items of a list or a table, or none if it is missing or of the wrong kind."""
        with self.part(name):
            return items()
        return []

    def result(self, value: T) -> T:
        if self._bad:
            raise PartlyReadError(value, list(dict.fromkeys(self._bad)))
        return value


class _HandsOffError(Exception):
    """The file may be perfectly good, but this copy of the game cannot read it."""


class _NewerError(_HandsOffError):
    pass


class Store(Generic[T]):
    """Trouble becomes a notice, never an exception.

    `parse` turns the file's table into a value, or raises one of `BAD_DATA`. It is given files
    of `version`, which is the one written, and of every earlier format.

    A store with `fill` takes what it can from a file that is partly bad. `fill` is given that
    and the spare copy's value, and returns the first with its gaps filled from the second.
    """

    def __init__(
        self,
        path: Path,
        parse: Callable[[Toml], T],
        notices: Notices,
        *,
        version: int = 1,
        fill: Callable[[T, T], T] | None = None,
    ) -> None:
        self.path = path
        self._spare = path.with_name(path.name + ".bak")
        self._parse, self._notices, self._version, self._fill = parse, notices, version, fill
        self._good: dict[Path, bytes] = {}
        """What each file held when it was last known to be good."""
        self._swept = False

    def load(self) -> T | None:
        """The last good value, if there is one. Reading changes no file."""
        found: T | None = None
        with suppress(_HandsOffError):
            for path in (self.path, self._spare):
                try:
                    value = self._read(path)
                except PartlyReadError as partly:
                    found = partly.value if found is None else found
                except (*_ABSENT, ValueError):
                    pass
                else:
                    return self._fill(found, value) if self._fill and found is not None else value
        return found

    def save(
        self, table: Toml, *, durable: bool = True, again: Callable[[], object] | None = None
    ) -> bool:
        """Store a table, and return whether that worked. If not, `again` is called later.

        Frequent saves skip `durable`, which also renews the spare copy.
        """
        import tomli_w  # The first frame writes nothing.

        data = tomli_w.dumps({"format": self._version, **table}).encode("utf-8", "replace")
        try:
            self._write(self.path, data, durable)
        except _NewerError:
            self._notices.refused = True
            self._notices.settle(self.path)
            return False
        except (_HandsOffError, OSError) as error:
            if isinstance(error, OSError):
                self._notices.cannot_save(error)
            self._notices.owe(self.path, again or partial(self.save, table))
            return False
        self._notices.settle(self.path)
        if durable:
            with suppress(_HandsOffError, OSError):  # The work is saved, with or without a spare.
                self._write(self._spare, data, durable)
        if not self._swept:
            self._swept = True
            sweep(self.path.parent)
        return True

    def delete(self, again: Callable[[], object] | None = None) -> bool:
        try:
            for path in (self._spare, self.path):
                self._make_way(path)
                with suppress(*_ABSENT):
                    path.unlink()
        except _NewerError:
            return False
        except (_HandsOffError, OSError):
            self._notices.owe(self.path, again or self.delete)
            return False
        self._notices.settle(self.path)
        return True

    @contextmanager
    def locked(self, lock_path: Path | None = None) -> Iterator[None]:
        """Keep other copies of the game out between a load and a save."""
        from filelock import FileLock  # Slow to import, and not needed to reach the menu.

        lock_path = lock_path or self.path.with_name(self.path.name + ".lock")
        lock = FileLock(lock_path, timeout=_LOCK_SECONDS)
        # Saving without the lock risks less than not saving at all.
        with suppress(OSError, NotImplementedError):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _write(self, path: Path, data: bytes, durable: bool) -> None:
        self._make_way(path)
        write_atomically(path, data, durable=durable)
        self._good[path] = data

    def _read(self, path: Path) -> T:
        name, topic = plain(self.path.name), f"damaged in {self.path.parent}"
        try:
            data = read_patiently(path) if path.stat().st_size <= _LARGEST else b""
            value = self._value(data)
        except _ABSENT:
            raise
        except OSError as error:
            self._notices.add(
                say(
                    "{file} cannot be read ({cause}), so it is left as it is.",
                    file=name,
                    cause=cause(error),
                )
            )
            raise _HandsOffError from error
        except _NewerError:
            self._notices.add(
                say(
                    "{file} comes from a newer version of the game. "
                    "It is left as it is, so changes are not saved.",
                    file=name,
                )
            )
            raise
        except PartlyReadError as partly:
            bad = plain(", ".join(partly.bad[:3]))[:80]
            if partly.bad[3:]:
                bad = say("{places} and more", places=bad)
            self._notices.add(
                say(
                    "{file} was damaged at {place}. "
                    "The rest is read, and the damaged file is kept.",
                    file=name,
                    place=bad,
                ),
                topic=name,
            )
            raise
        except BAD_DATA as error:
            self._notices.add(
                say(
                    "{file} was damaged. The game goes on from its last good copy, "
                    "if there is one, and keeps the damaged file.",
                    file=name,
                ),
                topic=name if self._fill else topic,
            )
            raise ValueError(name) from error
        self._good[path] = data
        return value

    def _value(self, data: bytes) -> T:
        table, faults = toml.read(decode(data))
        bad = [say("line {n}", n=fault.number) for fault in faults]
        table = {key.lower(): value for key, value in table.items()}
        if not table or (bad and not self._fill):
            raise ValueError("it is empty or cut off")
        table["format"] = typed(table.get("format", self._version), int)
        if table["format"] > self._version:
            raise _NewerError
        try:
            value = self._parse(table)
        except PartlyReadError as partly:
            raise PartlyReadError(partly.value, bad + partly.bad) from None
        if bad:
            raise PartlyReadError(value, bad)
        return value

    def _make_way(self, path: Path) -> None:
        """Keep a copy of a damaged file, so that overwriting it loses nothing."""
        with suppress(OSError):
            if path in self._good and path.read_bytes() == self._good[path]:
                return
        try:
            self._read(path)
        except _ABSENT:
            pass
        except ValueError:
            data = path.read_bytes()
            if not any(kept.read_bytes() == data for kept in _damaged_copies(path)):
                write_atomically(unused(partial(_damaged, path)), data)


def _damaged(path: Path, number: int) -> Path:
    return path.with_name(f"{path.name}.damaged-{number}")


def _damaged_copies(path: Path) -> Iterator[Path]:
    number = 1
    while (copy := _damaged(path, number)).exists():
        yield copy
        number += 1
