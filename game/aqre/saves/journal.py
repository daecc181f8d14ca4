"""The wins that the journal has yet to count."""

import os
from collections.abc import Iterator
from pathlib import Path

from aqre import formats
from aqre.formats.toml import Toml, typed
from aqre.paths import data_folder
from aqre.saves import attempt_file
from aqre.saves.notices import Notices
from aqre.saves.work_file import WorkFile
from aqre.session.attempt import Attempt


def _parse(table: Toml) -> Attempt:
    return attempt_file.parse(formats.read(typed(table["link"], str)).puzzle, table)


class Uncounted:
    """The file of a won attempt. It is kept until its review ends, which may be a launch later."""

    def __init__(self, path: Path, notices: Notices) -> None:
        self._path, self._file = path, WorkFile(path, _parse, notices, version=attempt_file.VERSION)

    @classmethod
    def keep(cls, attempt: Attempt, notices: Notices) -> "Uncounted":
        win = cls(data_folder() / "wins" / f"{os.urandom(8).hex()}.toml", notices)
        table = {"link": formats.text_of(attempt.puzzle)}
        win._file.save(table | attempt_file.Writer().table(attempt), durable=False)
        return win

    @classmethod
    def left_over(cls, notices: Notices) -> Iterator[tuple[Attempt, "Uncounted"]]:
        for path in (data_folder() / "wins").glob("*.toml"):
            win = cls(path, notices)
            yield from ((attempt, win) for attempt in win._file.load())

    @property
    def waiting(self) -> bool:
        """False once another copy of the game has counted it."""
        return self._file.unsaved or os.access(self._path, os.F_OK)

    def forget(self) -> None:
        self._file.save(None, durable=True)
