"""What a PUZZLE argument names."""

import re
import sys
from pathlib import Path

from aqre import formats
from aqre.content import catalog
from aqre.engine.grid import PuzzleError
from aqre.formats import Document, NoPuzzle, Outcome
from aqre.formats.text import plain

_LEVEL = re.compile(r"(?:campaign|bank)/[\w-]*", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^?\n]*\.(?:toml|txt|pzprv3?)", re.IGNORECASE)


def load(source: str) -> list[Outcome]:
    """The puzzles of a level's name, a file, `-` for standard input, or the text itself."""
    if source == "-":
        return _standard_input()
    is_level = _LEVEL.fullmatch(source)
    if is_level and (entry := catalog.find(re.sub(r"/(\d)$", r"/0\1", source.lower()))):
        return [Document(entry.puzzle, grade=entry.grade)]
    if source and (_exists(source) or _FILE_NAME.fullmatch(source)):
        return formats.read_file(Path(source))
    if is_level:
        return [PuzzleError(f"there is no level {source[:80]}: `aqre levels` lists them")]
    found = formats.read_all(source)
    if isinstance(found[0], NoPuzzle) and source.strip() and "\n" not in source:
        return [PuzzleError(f"no such file or level, and not an Aqre link: {plain(source[:200])}")]
    return found


def _exists(source: str) -> bool:
    try:
        return Path(source).exists()
    except (OSError, ValueError):  # A link can be too long, or too odd, for a file name.
        return False


def _standard_input() -> list[Outcome]:
    if sys.stdin is None:
        return [PuzzleError("cannot read standard input: it is closed")]
    try:
        return formats.read_stream(sys.stdin.buffer)
    except OSError as error:
        return [PuzzleError(f"cannot read standard input: {error.strerror or error}")]
