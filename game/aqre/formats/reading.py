"""Reading puzzles from text, streams and files. To spare the launch, each reader loads late."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.grid import PuzzleError
from aqre.formats import pack
from aqre.formats.document import Document, Outcome
from aqre.formats.text import MEGABYTE, TOO_LONG, decode, plain
from aqre.language import say
from aqre.pictures.kinds import IMAGE, PDF

# Only a list of many links may pass the limit for one puzzle.
LONGEST_LIST = 16 * MEGABYTE
_LARGEST_PICTURE = 64 * MEGABYTE


def read(data: str | bytes) -> Document:
    """The first puzzle of a text in any format. Raises `PuzzleError`."""
    found = next(_outcomes(data))
    if isinstance(found, PuzzleError):
        raise found
    return found


def read_all(data: str | bytes, progress: OnProgress = no_progress) -> list[Outcome]:
    """Each puzzle of a text or a picture, or its error, in order. Never empty."""
    return list(_outcomes(data, progress))


def read_lazily(data: bytes) -> Sequence[Outcome]:
    """Like `read_all`, but the puzzles of a pack are read only as they are wanted."""
    if len(data) <= LONGEST_LIST and pack.KEY.search(text := decode(data)):
        return pack.read_all(text)
    return read_all(data)


def limited(stream: BinaryIO) -> bytes:
    """Take no more from a stream than is enough to read it, or to know that it is too long."""
    data = stream.read(MEGABYTE + 1)
    if is_picture(data):
        data += stream.read(_LARGEST_PICTURE - MEGABYTE)
    elif len(data) > MEGABYTE and _is_list(data):
        data += stream.read(LONGEST_LIST - MEGABYTE)
    return data


def read_file(path: Path, progress: OnProgress = no_progress) -> list[Outcome]:
    """Like `read_all`. A file that cannot be opened gives an error too, and nothing is raised."""
    try:
        if path.is_dir():
            return [
                PuzzleError(say("{path} is a folder, not a puzzle file", path=plain(str(path))))
            ]
        with path.open("rb") as stream:
            return read_all(limited(stream), progress)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        return [PuzzleError(say("cannot read {path}: {cause}", path=plain(str(path)), cause=cause))]


def is_picture(source: Path | str | bytes) -> bool:
    """Whether a file, or its content, is a PDF or a picture."""
    with suppress(OSError, ValueError):
        if isinstance(source, Path) and source.is_file():
            with source.open("rb") as stream:
                source = stream.read(1024)
    return isinstance(source, bytes | bytearray) and bool(PDF.match(source) or IMAGE.match(source))


def _boards(data: bytes, progress: OnProgress) -> Sequence[Outcome]:
    if len(data) > _LARGEST_PICTURE:
        return [
            PuzzleError(
                say(
                    "a PDF or a picture may be at most {most} MB", most=_LARGEST_PICTURE // MEGABYTE
                )
            )
        ]
    from aqre.formats import picture  # Pillow is slow to import.

    try:
        return picture.read_all(data, progress)
    except PuzzleError as error:
        return [PuzzleError(str(error))]


def _outcomes(data: str | bytes, progress: OnProgress = no_progress) -> Iterator[Outcome]:
    """Each puzzle of a text, or its error. There is always at least one."""
    if not isinstance(data, str) and is_picture(data):
        yield from _boards(bytes(data), progress)
        return
    size = len(data)
    if isinstance(data, str) and size <= MEGABYTE:
        size = len(data.encode("utf-8", "replace"))
    if size > MEGABYTE and not _is_list(data):
        yield PuzzleError(say(TOO_LONG))
        return
    if size > LONGEST_LIST:
        yield PuzzleError(
            say(
                "the input is too long: one puzzle's text may be at most 1 MB, and a list "
                "of links at most 16 MB"
            )
        )
        return
    from aqre.formats import detecting

    yield from detecting.outcomes(decode(data))


def _is_list(data: str | bytes) -> bool:
    from aqre.formats import detecting

    return detecting.is_list(data)
