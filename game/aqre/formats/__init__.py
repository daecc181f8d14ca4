"""This package reads and writes puzzles: level and pack files, links, pzprv3 files and text
grids."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.grid import PuzzleError, refusal
from aqre.engine.puzzle import Puzzle
from aqre.formats import grid_text, level, link, pack, pzprv3
from aqre.formats.document import Document, NoPuzzle, Outcome, UnstatedVariant, with_variants
from aqre.formats.pack import text_of
from aqre.formats.text import MEGABYTE, TOO_LONG, decode, plain
from aqre.language import say
from aqre.pictures.kinds import PICTURE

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
            from aqre.formats import penpa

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
    if len(data) <= LONGEST_LIST and re.search(pack.KEY, text := decode(data)):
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
    """Return what `read_all` does for a file. One that cannot be opened gives an error too."""
    name = plain(str(path))
    try:
        if path.is_dir():
            return [refusal("{path} is a folder, not a puzzle file", path=name)]
        with path.open("rb") as stream:
            return read_all(limited(stream), progress)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        return [refusal("cannot read {path}: {cause}", path=name, cause=cause)]


def is_picture(source: Path | str | bytes) -> bool:
    """Tell whether a file, or its content, is a PDF or a picture."""
    with suppress(OSError, ValueError):
        if isinstance(source, Path) and source.is_file():
            with source.open("rb") as stream:
                source = stream.read(1024)
    return isinstance(source, bytes | bytearray) and bool(re.match(PICTURE, source))


def _boards(data: bytes, progress: OnProgress) -> Sequence[Outcome]:
    from aqre.formats import picture  # Pillow is slow to import.

    try:
        if len(data) > _LARGEST_PICTURE:
            most = _LARGEST_PICTURE // MEGABYTE
            raise refusal("a PDF or a picture may be at most {most} MB", most=most)
        return picture.read_all(data, progress)
    except PuzzleError as error:
        return [PuzzleError(str(error))]


def _outcomes(data: str | bytes, progress: OnProgress = no_progress) -> Iterator[Outcome]:
    """Yield each puzzle of a picture or a text, or its error. There is always at least one."""
    size = len(data)
    if isinstance(data, str) and size <= MEGABYTE:
        size = len(data.encode("utf-8", "replace"))
    if not isinstance(data, str) and is_picture(data):
        yield from _boards(bytes(data), progress)
    elif size > MEGABYTE and not _is_list(data):
        yield refusal(TOO_LONG)
    elif size > LONGEST_LIST:
        yield refusal(
            "the input is too long: one puzzle's text may be at most 1 MB, and a list "
            "of links at most 16 MB"
        )
    else:
        yield from _in_text(decode(data))


def _in_text(text: str) -> Iterable[Outcome]:
    """Tell a text's format by its content. Files come before links, since a note may quote one."""
    from aqre.formats import link_scan  # The first frame does not wait for the readers of links.

    if re.search(pack.KEY, text):
        return pack.read_all(text)
    if re.search(level.KEY, text):
        return level.read_all(text)
    if re.search(pzprv3.HEADER, text):
        return pzprv3.read_all(text)
    links = link_scan.read_all(text)
    if first := next(links, None):
        return chain([first], links)
    if not text.strip():
        return [NoPuzzle(say("the input is empty"))]
    cause = say(
        "{problem}: expected a puzz.link or Penpa+ link, a level or pack file, "
        "pzprv3 or a text grid",
        problem=say("this is not a text file") if "\0" in text else say("no Aqre puzzle found"),
    )
    return grid_text.read_all(text) or [NoPuzzle(cause)]


def _is_list(data: str | bytes) -> bool:
    """Tell whether a text is a pack or a list of links, which may pass the limit for one puzzle."""
    from aqre.formats import link_scan

    head = decode(data[:MEGABYTE])
    if re.search(pack.KEY, head) or len(re.findall(link_scan.PENPA, head)) > 1:
        return True
    if (
        head.lower().count("aqre") < 2
        or re.search(level.KEY, head)
        or re.search(pzprv3.HEADER, head)
    ):
        return False
    return link_scan.count(link_scan.unescape(head)) > 1
