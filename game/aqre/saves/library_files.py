"""The files of My puzzles. One that cannot be written is owed, and meanwhile read from memory."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from aqre import formats
from aqre.formats import Document, Outcome
from aqre.language import say
from aqre.saves.files import write_atomically
from aqre.saves.notices import Notices

LEVEL, PACK = ".toml", ".pack"


def stamp_of(status: os.stat_result) -> int:
    """It changes whenever the file does."""
    return status.st_mtime_ns + 3 * status.st_ctime_ns + status.st_size


class Files:
    """Each has a spare copy, `NAME.bak`, which stands in for it if it is damaged or cut off."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder, self._notices = folder, notices
        self.unsaved: dict[str, tuple[bytes | None, int]] = {}
        """What each should hold, or None if it should be gone, and its date."""
        self._read = lru_cache(maxsize=64)(self._good_copy)

    def dated(self, file: str) -> tuple[int, int] | None:
        """When the file was added, and its stamp. None if there is no such file."""
        if file in self.unsaved:
            data, added = self.unsaved[file]
            return None if data is None else (added, hash(data))
        with suppress(OSError, ValueError):
            status = (self.folder / Path(file).name).stat()
            return status.st_mtime_ns, stamp_of(status)
        return None

    def outcomes(self, file: str) -> Sequence[Outcome]:
        return self._read(file, dated)[1] if (dated := self.dated(file)) else ()

    def data(self, file: str) -> bytes:
        return self._read(file, self.dated(file))[0]

    def unused(self, stem: str, suffix: str) -> str:
        return next(file for n in count(1) if not self.dated(file := f"{stem}-{n}{suffix}"))

    def write(self, file: str, data: bytes | None, added: int | None = None) -> None:
        """A file keeps its place on the shelf, which goes by date. None deletes it.

        The date moves on by a microsecond, since on Windows nothing else need change in its stamp.
        """
        self.unsaved[file] = data, added or (self.dated(file) or [time.time_ns()])[0] + 1000
        self._read.cache_clear()
        self._save(file)

    def keep_spare(self, file: str) -> None:
        """Give a spare copy to a file that came without one."""
        with suppress(OSError):
            if file not in self.unsaved and not self._spare(file).exists():
                write_atomically(self._spare(file), self.data(file), durable=False)

    def _save(self, file: str) -> None:
        (data, added), path = self.unsaved[file], self.folder / file
        try:
            if data is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, data)
        except OSError as error:
            self._notices.cannot_save(error)
            self._notices.owe(path, partial(self._save, file))
            return
        del self.unsaved[file]
        self._notices.settle(path)
        with suppress(OSError):  # The work is saved, with or without these.
            self._spare(file).unlink(missing_ok=True)
            if data is not None:
                os.utime(path, ns=(added, added))
                write_atomically(self._spare(file), data, durable=False)

    def _spare(self, file: str) -> Path:
        return self.folder / f"{file}.bak"

    def _good_copy(self, file: str, _dated: object) -> tuple[bytes, Sequence[Outcome]]:
        try:
            data = self.unsaved[file][0] if file in self.unsaved else _head(self.folder / file)
        except OSError:
            return b"", formats.read_file(self.folder / file)
        found = formats.read_lazily(data := data or b"")
        with suppress(OSError):
            spare = data if file in self.unsaved else _head(self._spare(file))
            # A file that was changed in a text editor differs too, but it can still be read.
            if spare != data and (
                (spare.startswith(data) and spare[len(data) :].strip())
                or not any(isinstance(one, Document) for one in found)
            ):
                self._notices.add(
                    say(
                        "{file} in My puzzles is damaged or cut off. "
                        "The game goes on from its last good copy.",
                        file=formats.plain(file),
                    ),
                    topic="cut off in My puzzles",
                )
                return spare, formats.read_lazily(spare)
        return data, found


def _head(path: Path) -> bytes:
    """Enough of a file to read it, or to know that it is too long."""
    with path.open("rb") as file:
        return file.read(formats.LONGEST_LIST + 1)
