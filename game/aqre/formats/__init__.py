"""Text in, puzzle out, and back: our level file, links, pzprv3 files and grid text."""

from typing import Literal, TypeAlias

from aqre.engine.puzzle import Puzzle
from aqre.formats.document import Document, NoPuzzle, Outcome, UnstatedVariant, with_variants
from aqre.formats.pack import text_of
from aqre.formats.reading import (
    LONGEST_LIST,
    is_picture,
    limited,
    read,
    read_all,
    read_file,
    read_lazily,
)
from aqre.formats.text import plain

__all__ = [
    "LONGEST_LIST",
    "Document",
    "Format",
    "NoPuzzle",
    "Outcome",
    "UnstatedVariant",
    "is_picture",
    "limited",
    "link_of",
    "plain",
    "read",
    "read_all",
    "read_file",
    "read_lazily",
    "text_of",
    "with_variants",
    "write",
]

Format: TypeAlias = Literal["url", "toml", "pzprv3", "grid", "penpa"]


def write(document: Document | Puzzle, to: Format) -> str:
    """A link is one line with no line break. The text of a file ends with one."""
    from aqre.formats import grid_text, level, link, penpa_writing, pzprv3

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
            return penpa_writing.write(document, penpa_writing.only_answer(document.puzzle))
    raise ValueError(f"unknown format {to!r}")


def link_of(puzzle: Puzzle) -> str | None:
    """Its puzz.link link, unless no link can hold it."""
    from aqre.formats import link

    return link.write(puzzle) if link.can_hold(puzzle) else None
