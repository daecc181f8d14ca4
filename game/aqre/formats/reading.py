"""Reading puzzles from text, streams and files.

The readers are imported on first use: their patterns take a while to compile, and the game's
menu needs none of them.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from aqre.engine.grid import PuzzleError
from aqre.formats.document import Document, Outcome
from aqre.formats.text import plain


def read(data: str | bytes) -> Document:
    """The first puzzle of a text in any format. Raises `PuzzleError`."""
    found = next(_outcomes(data))
    if isinstance(found, PuzzleError):
        raise found
    return found


def read_all(data: str | bytes) -> list[Outcome]:
    """Each puzzle of a text, or its error, in order. Never empty."""
    return list(_outcomes(data))


def read_stream(stream: BinaryIO) -> list[Outcome]:
    """Like `read_all`, but takes no more from the stream than the limits allow."""
    from aqre.formats import detect

    return read_all(detect.take(stream))


def read_file(path: Path) -> list[Outcome]:
    """Like `read_all`. A file that cannot be opened gives an error too, and nothing is raised."""
    try:
        if path.is_dir():
            return [PuzzleError(f"{plain(str(path))} is a folder, not a puzzle file")]
        with path.open("rb") as stream:
            return read_stream(stream)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        return [PuzzleError(f"cannot read {plain(str(path))}: {cause}")]


def _outcomes(data: str | bytes) -> Iterator[Outcome]:
    from aqre.formats import detect

    return detect.outcomes(data)
