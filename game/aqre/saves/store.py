"""The store reads and writes every file that the player owns, by one set of rules.

- A write is atomic, and renews the file's spare copy, `NAME.bak`.
- A damaged file gives way to its spare. It is kept as `NAME.damaged-N` before it is written over.
- A file of a newer format is never touched.
- A write that fails is owed: the game reads it from memory, and tries it again from time to time.

Trouble becomes a notice for the player, never an exception.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import tomli_w

from aqre.formats import toml
from aqre.formats.text import MEGABYTE, decode, plain
from aqre.formats.toml import Toml
from aqre.language import in_turn, later, say, say_n
from aqre.saves.files import SCRATCH, cause, patiently, unused, write_atomically

T = TypeVar("T")

BAD_DATA = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""A parser may raise any of these over data that is not as it should be."""
_LARGEST = 64 * MEGABYTE
_RETRY_EVERY = 5.0
"""The writes that are owed are tried again once in so many seconds."""

_DAMAGED = later(
    "{file} is damaged or cut off. The game goes on from its last good copy, "
    "if there is one, and keeps the damaged file."
)
_PARTLY_DAMAGED = later(
    "{file} was damaged at {place}. The rest is read, and the damaged file is kept."
)
_UNREADABLE = later("{file} cannot be read ({cause}), so it is left as it is.")
_NEWER = later(
    "{file} comes from a newer version of the game. It is left as it is, so changes are not saved."
)


class Damage:
    """A `Damage` lets a parser go on past a bad value, and remembers where that was."""

    def __init__(self, *, is_likely: bool = False) -> None:
        self.places: list[str] = []
        self.is_likely = is_likely
        """The file differs from its spare copy, so a slow search for damage is worth the time."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except BAD_DATA:
            self.places.append(place)


class StoredFormat(NamedTuple, Generic[T]):
    """A kind of file has the `version` that is written. `parse` reads earlier ones too."""

    version: int
    parse: Callable[[bytes, Damage], T]


class Copy(NamedTuple, Generic[T]):
    """A copy is a file or its spare, as far as it could be read."""

    data: bytes
    value: T
    damage: list[str]


def table_of(data: bytes, damage: Damage | None = None) -> Toml:
    """Read TOML. Without `damage` to note it in, one bad line spoils the whole."""
    table, faults = toml.read(decode(data))
    if not table or (faults and not damage):
        raise ValueError("it is empty or cut off")
    if damage:
        damage.places += (say("line {n}", n=fault.number) for fault in faults)
    return {key.lower(): value for key, value in table.items()}


def whole_table(version: int, parse: Callable[[Toml], T]) -> StoredFormat[T]:
    """Make the format of a TOML file that is of use only when all of it can be read."""
    return StoredFormat(version, lambda data, _: parse(table_of(data)))


def toml_of(version: int, table: Toml) -> bytes:
    """Return the bytes of a stored file, which states its format first."""
    return tomli_w.dumps({"format": version} | table).encode("utf-8", "replace")


class _Write(NamedTuple):
    """This is a write that is owed. With no data it is a deletion."""

    data: bytes | None
    date: int
    is_last: bool


class Store:
    """A store knows each file by its path from `folder`, such as `attempts/3f.toml`.

    `claim` raises `OSError` unless this program may write there. A store without one keeps every
    change in memory.
    """

    def __init__(self, folder: Path, claim: Callable[[], object] | None = None) -> None:
        self.folder, self._claim = folder, claim
        self._owed: dict[str, _Write] = {}
        self._untouchable: set[str] = set()
        """These files may be perfectly good, but this game cannot read them."""
        self._damaged: set[Path] = set()
        self._notices: dict[tuple[str, object], Callable[[], str] | None] = {}
        """Each file's trouble is told once, and is then None."""
        self._failure, self._is_failure_told, self._since_try = "", False, 0.0

    def names(self, folder: str, pattern: str) -> list[str]:
        """List the files of a folder, such as `attempts/`, whose own names match a pattern."""
        found = set(self._owed)
        with suppress(OSError):
            found.update(folder + name for name in os.listdir(self.folder / folder))  # noqa: PTH208
        gone = {name for name, write in self._owed.items() if write.data is None}
        return sorted(filter(re.compile(folder + pattern).fullmatch, found - gone))

    def new_name(self, start: str, suffix: str) -> str:
        """Make a name that no file has had, here or elsewhere, so that a name means one thing."""
        return f"{start}-{os.urandom(5).hex()}{suffix}"

    def dated(self, name: str) -> tuple[int, int] | None:
        """Return a file's date, and a stamp that changes when it does, if there is such a file."""
        if write := self._owed.get(name):
            return None if write.data is None else (write.date, hash(write.data))
        with suppress(OSError, ValueError):
            status = (self.folder / name).stat()
            return status.st_mtime_ns, status.st_mtime_ns + 3 * status.st_ctime_ns + status.st_size
        return None

    def newest_first(self, names: list[str]) -> list[str]:
        return sorted(names, key=lambda name: self.dated(name) or (), reverse=True)

    def load(self, name: str, kind: StoredFormat[T]) -> T | None:
        copy = self.read(name, kind)
        return copy.value if copy else None

    def read(self, name: str, kind: StoredFormat[T]) -> Copy[T] | None:
        """Return the least damaged copy of a file."""
        return min(self.copies(name, kind), key=lambda copy: len(copy.damage), default=None)

    def copies(self, name: str, kind: StoredFormat[T]) -> list[Copy[T]]:
        """Read a file and, unless it is whole, its spare too. Reading changes nothing on disk."""
        path = self.folder / name
        write, errors = self._owed.get(name), []

        def fetch(path: Path) -> bytes | None:
            try:
                return _content(path)
            except OSError as error:
                errors.append(cause(error))
                return b""

        file, spare = (write.data, None) if write else (fetch(path), fetch(_spare(path)))
        if errors and not (file or spare):
            self._untouchable.add(name)
            self.report(name, _UNREADABLE, cause=errors[0])
            return []
        stated = re.search(rb"format = (\d{1,9})", (file or b"")[:80])
        if stated and int(stated[1]) > kind.version:
            self._untouchable.add(name)
            self.report(name, _NEWER)
            return []
        # A file that was cut at the end of a line is still good TOML, but its spare goes on.
        is_cut = file and spare and spare.startswith(file) and spare[len(file) :].strip()
        copies = []
        for data in filter(None, (spare, file) if is_cut else (file, spare)):
            damage = Damage(is_likely=spare not in (None, file))
            with suppress(*BAD_DATA):
                copies.append(Copy(data, kind.parse(data, damage), damage.places))
                if not damage.places:
                    break
        own = next((copy for copy in copies if copy.data is file), None)
        if file is not None and (not own or own.damage):
            self._damaged.add(path)
            place = plain(", ".join(dict.fromkeys(own.damage)))[:80] if own else ""
            self.report(name, _PARTLY_DAMAGED if own else _DAMAGED, place=place)
        return copies

    def save(self, name: str, version: int, table: Toml, *, durable: bool = True) -> bool:
        return self.write(name, toml_of(version, table), durable=durable)

    def write(
        self,
        name: str,
        data: bytes | None,
        date: int | None = None,
        *,
        durable: bool = True,
        is_last: bool = False,
    ) -> bool:
        """Write a file, or with None delete it, and return whether the disk is up to date.

        Frequent writes are not `durable`: they neither wait for the disk nor renew the spare.
        One that `is_last` waits until no other is owed. So does every deletion, since what it
        removes may live on only in a write that is owed.
        """
        self._owed[name] = _Write(data, date or time.time_ns(), is_last or data is None)
        return self._pay(name, durable)

    def keep_spare(self, name: str, data: bytes) -> None:
        """Give a spare to a file that was read whole, but which something else has written."""
        if self._claim and name not in self._owed:
            with suppress(OSError):
                self._claim()
                self._put(_spare(self.folder / name), data, durable=False)

    def sweep(self) -> None:
        """Delete the scratch files of a game that was killed while it wrote."""
        for folder in ("", "attempts/", "dailies/", "drafts/", "puzzles/", "wins/"):
            for name in self.names(folder, f"(?!.*/){SCRATCH}"):
                with suppress(OSError):
                    (self.folder / name).unlink()

    @property
    def behind(self) -> bool:
        """Say whether some work is only in memory."""
        return bool(self._owed)

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass, and try the owed writes again if it is time."""
        self._since_try += dt
        if self._since_try >= _RETRY_EVERY:
            self.catch_up(seconds=0.05)

    def catch_up(self, seconds: float = 5.0) -> None:
        """Try the owed writes again, for about so long."""
        self._since_try, deadline = 0.0, time.monotonic() + seconds
        for name in sorted(self._owed, key=lambda name: self._owed[name].is_last):
            if not self._pay(name, durable=True):
                self._owed[name] = self._owed.pop(name)  # The others go first next time.
                if time.monotonic() > deadline:
                    return

    def report(self, name: str, sentence: str, **fields: str) -> None:
        """Keep a sentence about a file for the player, to be said in the language of that time."""
        words = partial(say, sentence, file=plain(Path(name).name), **fields)
        self._notices.setdefault((name, self.dated(name)), words)

    @property
    def troubled(self) -> set[str]:
        return {name for name, _ in self._notices}

    def notice(self) -> str:
        """Return what the player has yet to be told, if anything."""
        if untold := list(filter(None, self._notices.values())):
            self._notices = dict.fromkeys(self._notices)
            words = [sentence() for sentence in untold[:2]]
            if others := len(untold) - len(words):
                words.append(
                    say_n("One more file has trouble.", "{n} more files have trouble.", others)
                )
            return in_turn(*words)
        is_failing = bool(self._owed.keys() - self._untouchable)
        if is_failing == self._is_failure_told:
            return ""
        self._is_failure_told = is_failing
        if is_failing:
            return say(
                "The game cannot save: {cause}. You can play on, and it will keep trying. "
                "What is not saved lasts until the game closes.",
                cause=self._failure,
            )
        if self._owed:
            return say("Saving works again, except to the files of a newer version of the game.")
        return say("Saving works again, and everything is saved.")

    def _pay(self, name: str, durable: bool) -> bool:
        """Make the write that is owed to a file, if it can be made, and return whether it was."""
        path, (data, date, is_last) = self.folder / name, self._owed[name]
        others = (w for n, w in self._owed.items() if not (w.is_last or n in self._untouchable))
        if not self._claim or name in self._untouchable or (is_last and any(others)):
            return False
        try:
            self._claim()
            if path in self._damaged and path.exists():
                kept = unused(lambda n: path.with_name(f"{path.name}.damaged-{n}"))
                write_atomically(kept, path.read_bytes())
            self._damaged.discard(path)
            if data is None:
                self._put(_spare(path), None, durable)
            is_new = not path.exists()
            if self._put(path, data, durable):
                with suppress(OSError):
                    os.utime(path, ns=(date, date))
            if durable or is_new:
                self._put(_spare(path), data, durable)
        except OSError as error:
            self._failure = cause(error)
            return False
        del self._owed[name]
        return True

    def _put(self, path: Path, data: bytes | None, durable: bool) -> bool:
        """Make one file hold the data, and return whether it had to change."""
        if _content(path) == data:
            return False
        if data is None:
            patiently(path.unlink)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data, durable=durable)
        return True


def _spare(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def _content(path: Path) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return patiently(path.read_bytes) if path.stat().st_size <= _LARGEST else b""
    return None
