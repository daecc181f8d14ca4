"""This package reads and writes puzzles: level and pack files, links, pzprv3 files and text
grids."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.formats import level, link, pack
from aqre.formats.document import Document, NoPuzzle, Outcome, UnstatedVariant, with_variants
from aqre.formats.pack import text_of
from aqre.formats.text import MEGABYTE, TOO_LONG, decode, plain
from aqre.language import say
from aqre.pictures.kinds import IMAGE, PDF

__all__ = [
    "Document",
    "NoPuzzle",
    "Outcome",
    "UnstatedVariant",
    "plain",
    "text_of",
    "with_variants",
]
"""Callers take these names from here, beside the functions below."""

Format: TypeAlias = Literal["url", "toml", "pzprv3", "grid", "penpa"]
"""These formats hold one puzzle. `sharing.ENDINGS` and `api.write` name each of them again."""

# Only a list of many links may pass the limit for one puzzle.
LONGEST_LIST = 16 * MEGABYTE
_LARGEST_PICTURE = 64 * MEGABYTE


def write(document: Document | Puzzle, to: Format) -> str:
    """Return a puzzle as text. A link has no line break, and the text of a file ends with one."""
    from aqre.formats import grid_text, penpa, pzprv3  # The first frame writes none of these.

    if isinstance(document, Puzzle):
        document = Document(document)
    match to:
        case "url":
            return link.write(document.puzzle)
        case "toml":
            return level.write(document)
        case "pzprv3":
            return pzprv3.write(document)
        case "grid":
            return grid_text.write(document.puzzle)
        case "penpa":
            from aqre.engine.search import Status, solve  # The solver is slow to import.

            status, solutions = solve(document.puzzle)
            return penpa.write(document, solutions[0].shaded if status is Status.UNIQUE else None)
    raise ValueError(f"unknown format {to!r}")


def link_of(puzzle: Puzzle) -> str | None:
    """Return a puzzle's puzz.link link, or None if no such link can hold it."""
    return link.write(puzzle) if link.can_hold(puzzle) else None


def read(data: str | bytes) -> Document:
    """Return the first puzzle of a text in any format. Raises `PuzzleError`."""
    found = next(_outcomes(data))
    if isinstance(found, PuzzleError):
        raise found
    return found


def read_all(data: str | bytes, progress: OnProgress = no_progress) -> list[Outcome]:
    """Return each puzzle of a text or a picture, or its error. There is always at least one."""
    return list(_outcomes(data, progress))


def read_lazily(data: bytes) -> Sequence[Outcome]:
    """Return what `read_all` does, but read the puzzles of a pack only as they are wanted."""
    if len(data) <= LONGEST_LIST and pack.KEY.search(text := decode(data)):
        return pack.read_all(text)
    return read_all(data)


def limited(stream: BinaryIO) -> bytes:
    """Take no more from a stream than is enough to read it, or to know that it is too long."""
    from aqre.formats import detection

    data = stream.read(MEGABYTE + 1)
    if is_picture(data):
        data += stream.read(_LARGEST_PICTURE - MEGABYTE)
    elif len(data) > MEGABYTE and detection.is_list(data):
        data += stream.read(LONGEST_LIST - MEGABYTE)
    return data


def read_file(path: Path, progress: OnProgress = no_progress) -> list[Outcome]:
    """Return what `read_all` does for a file. One that cannot be opened gives an error too."""
    name = plain(str(path))
    try:
        if path.is_dir():
            return [PuzzleError(say("{path} is a folder, not a puzzle file", path=name))]
        with path.open("rb") as stream:
            return read_all(limited(stream), progress)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        return [PuzzleError(say("cannot read {path}: {cause}", path=name, cause=cause))]


def is_picture(source: Path | str | bytes) -> bool:
    """Tell whether a file, or its content, is a PDF or a picture."""
    with suppress(OSError, ValueError):
        if isinstance(source, Path) and source.is_file():
            with source.open("rb") as stream:
                source = stream.read(1024)
    return isinstance(source, bytes | bytearray) and bool(PDF.match(source) or IMAGE.match(source))


def _boards(data: bytes, progress: OnProgress) -> Sequence[Outcome]:
    from aqre.formats import picture  # Pillow is slow to import.

    try:
        if len(data) > _LARGEST_PICTURE:
            most = _LARGEST_PICTURE // MEGABYTE
            raise PuzzleError(say("a PDF or a picture may be at most {most} MB", most=most))
        return picture.read_all(data, progress)
    except PuzzleError as error:
        return [PuzzleError(str(error))]


def _outcomes(data: str | bytes, progress: OnProgress = no_progress) -> Iterator[Outcome]:
    from aqre.formats import detection  # The first frame does not wait for the readers of links.

    size = len(data)
    if isinstance(data, str) and size <= MEGABYTE:
        size = len(data.encode("utf-8", "replace"))
    if not isinstance(data, str) and is_picture(data):
        yield from _boards(bytes(data), progress)
    elif size > MEGABYTE and not detection.is_list(data):
        yield PuzzleError(say(TOO_LONG))
    elif size > LONGEST_LIST:
        yield PuzzleError(
            say(
                "the input is too long: one puzzle's text may be at most 1 MB, and a list "
                "of links at most 16 MB"
            )
        )
    else:
        yield from detection.outcomes(decode(data))
