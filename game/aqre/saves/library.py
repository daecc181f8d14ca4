"""The user's own puzzles: those saved from the editor, imported or generated."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from aqre import formats
from aqre.content import catalog
from aqre.content.catalog import Entry
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.storage import Notices, write_atomically

_SHELF = "mine/"


class Library:
    """One level file a puzzle. A file is named after its content, never after its title."""

    def __init__(self, notices: Notices) -> None:
        self._folder = data_folder() / "puzzles"
        self._notices = notices

    def entries(self) -> list[Entry]:
        """Newest first."""
        dated = []
        with suppress(OSError):
            for path in self._folder.glob("*.toml"):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path.stem))
        found = (self.find(_SHELF + stem) for _, stem in sorted(dated, reverse=True))
        return [entry for entry in found if entry]

    def find(self, name: str) -> Entry | None:
        """The puzzle of this name, here or among the shipped levels."""
        if not name.startswith(_SHELF):
            return catalog.find(name)
        if not self._taken(name):
            return None
        path = self._path(name)
        document = formats.read_file(path)[0]
        if isinstance(document, PuzzleError):
            self._notices.add(f"{path.name} in My puzzles cannot be opened: {document}")
            return None
        return Entry(name, document.puzzle, document.grade)

    def adopt(self, puzzles: Iterable[Puzzle], grade: str | None = None) -> list[Entry]:
        """The entries for puzzles from outside, each added here unless it is already known."""
        known = {e.puzzle: e for e in (*self.entries(), *catalog.bank(), *catalog.campaign())}
        adopted = []
        for puzzle in puzzles:
            if puzzle not in known:
                try:
                    known[puzzle] = self.save(puzzle, grade)
                except OSError as error:
                    self._notices.cannot_save(error)
                    known[puzzle] = Entry(_SHELF + puzzle.fingerprint, puzzle, grade)
            adopted.append(known[puzzle])
        return adopted

    def save(self, puzzle: Puzzle, grade: str | None = None, over: str | None = None) -> Entry:
        """Add a puzzle, or replace the one named `over`. Raises OSError."""
        names = (f"{_SHELF}{puzzle.fingerprint}-{n}" for n in count(1))
        name = over or next(name for name in names if not self._taken(name))
        text = formats.write(formats.Document(puzzle, grade=grade), "toml")
        write_atomically(self._path(name), text)
        return Entry(name, puzzle, grade)

    def remove(self, name: str) -> None:
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as error:
            self._notices.cannot_save(error)

    def _taken(self, name: str) -> bool:
        with suppress(OSError):
            return self._path(name).exists()
        return False

    def _path(self, name: str) -> Path:
        return self._folder / f"{Path(name).name}.toml"
