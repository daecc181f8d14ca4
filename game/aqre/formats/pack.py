"""The pack file: puzzles in order, their chapters, and how they are played.

A pack that ships names the level files beside it. A pack that is shared holds its puzzles.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import tomli_w

from aqre.engine.grid import PuzzleError
from aqre.formats import link, link_scan
from aqre.formats.document import (
    Chapter,
    Contents,
    Document,
    Manner,
    Outcome,
    Slot,
    credited,
    outcome,
)
from aqre.formats.text import plain, quoted, whole_number

__all__ = ["Chapter", "Contents", "Manner", "Slot"]

FORMAT = 1
DIFFICULTIES = ("gentle", "easy", "medium", "hard", "expert")
"""The words that a file may give as a difficulty, easiest first."""

_PACK_KEYS = ("format", "title", "author", "about", "play", "chapters", "puzzles")
_CHAPTER_KEYS = ("title", "teaches", "puzzles")
_SLOT_KEYS = ("file", "title", "difficulty", "teaches", "also_needs", "tip", "fingerprint")
_HELD_KEYS = ("author", "link")
_NOTE_KEYS = ("rules", "source", "licence", "license", "notes", "comment", "date", "url")
KEY = re.compile(
    r"^[ \t]*(?:\[\[[ \t]*(?:chapters\.)?puzzles[ \t]*\]\]|puzzles[ \t]*=[ \t]*\[)",
    re.IGNORECASE | re.MULTILINE,
)

T = TypeVar("T")


def parse(table: Mapping[str, object]) -> Contents:
    """Raises `PuzzleError`."""
    version = _value(table, "format", int, FORMAT)
    if version > FORMAT:
        raise PuzzleError(
            f"the pack file has format = {version}, which is newer than this version of Aqre "
            f"reads (format {FORMAT}): update Aqre"
        )
    _known(table, _PACK_KEYS, "a pack file")
    slots = [_slot(row, None) for row in _tables(table, "puzzles")]
    for part in _tables(table, "chapters"):
        _known(part, _CHAPTER_KEYS, "a chapter")
        chapter = Chapter(_text(part, "title"), _text(part, "teaches") or None)
        slots += [_slot(row, chapter) for row in _tables(part, "puzzles")]
    manner = _manner(_value(table, "play", dict, {}))
    title, author, about = (_text(table, key) for key in ("title", "author", "about"))
    return Contents(title, tuple(slots), manner, author, about)


def read_all(text: str) -> Iterator[Outcome]:
    """The puzzles of a shared pack, one for each of its slots."""
    try:
        if any(line.partition("=")[0].count(".") > 200 for line in text.split("\n")):
            raise ValueError("a line is not a key and a value")  # tomllib would take minutes.
        contents = parse(tomllib.loads(text))
    except PuzzleError as error:
        yield PuzzleError(str(error))
    except (ValueError, RecursionError) as error:
        yield PuzzleError(f"the pack file is not valid TOML: {plain(str(error))[-200:]}")
    else:
        if not contents.slots:
            yield PuzzleError("the pack has no puzzles")
        yield from (outcome(_held, contents, slot) for slot in contents.slots)


def _held(contents: Contents, slot: Slot) -> Document:
    if not slot.link:
        raise PuzzleError(f"the pack names the file {quoted(slot.id)}: give its folder instead")
    found = next(link_scan.read_all(link_scan.unescape(slot.link)), None)
    if not isinstance(found, Document):
        raise found or PuzzleError(f"the pack's link {quoted(slot.link)} is not an Aqre link")
    puzzle = credited(found.puzzle, slot.title, slot.author or contents.author)
    return replace(found, puzzle=puzzle, notes=dict(slot.notes), pack=contents)


def holding(title: str, documents: Sequence[Document]) -> Contents:
    """A pack to share, with these puzzles in it."""
    slots = (
        Slot(
            "",
            document.puzzle.title,
            author=document.puzzle.author,
            link=link.write(document.puzzle),
            notes=tuple((k, str(v)) for k, v in document.notes.items() if k in _NOTE_KEYS),
        )
        for document in documents
    )
    return Contents(title, tuple(slots))


def write(contents: Contents) -> str:
    """Each puzzle is a table of its own, which is easier to read and to move than a long line."""

    def table(heading: str, row: Mapping[str, object]) -> str:
        return f"\n{heading}\n{tomli_w.dumps(_filled(row))}"

    title, slots, manner, author, about = contents
    text = tomli_w.dumps(
        _filled({"format": FORMAT, "title": title, "author": author, "about": about})
    )
    if play := {k: v for k, v in manner._asdict().items() if v != getattr(Manner(), k)}:
        text += f"\n[play]\n{tomli_w.dumps(play)}"
    for chapter in dict.fromkeys((None, *(slot.chapter for slot in slots))):
        text += table("[[chapters]]", chapter._asdict()) if chapter else ""
        heading = "[[chapters.puzzles]]" if chapter else "[[puzzles]]"
        text += "".join(table(heading, _row(slot)) for slot in slots if slot.chapter == chapter)
    return text


def _row(slot: Slot) -> dict[str, object]:
    row: dict[str, object] = dict(zip(_SLOT_KEYS, slot, strict=False))
    return row | {"author": slot.author, "link": slot.link} | dict(slot.notes)


def _filled(table: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if value}


def _manner(play: Mapping[str, object]) -> Manner:
    _known(play, Manner._fields, "[play]")
    hints = _value(play, "hints", int, 0) if "hints" in play else None
    if hints is not None and hints < 0:
        raise PuzzleError("hints must be 0 or more: leave it out for no limit")
    flags = (_value(play, key, bool, getattr(Manner(), key)) for key in Manner._fields[1:])
    return Manner(hints, *flags)


def _slot(row: Mapping[str, object], chapter: Chapter | None) -> Slot:
    _known(row, _SLOT_KEYS + _HELD_KEYS + _NOTE_KEYS, "a pack's puzzle")
    difficulty = _text(row, "difficulty").lower() or None
    if difficulty and difficulty not in DIFFICULTIES:
        raise PuzzleError(
            f"the difficulty {quoted(difficulty)} is not one of {', '.join(DIFFICULTIES)}"
        )
    name, author, held = (_text(row, key) for key in ("file", *_HELD_KEYS))
    if not (name or held):
        raise PuzzleError("a puzzle of the pack has no link and names no file")
    notes = tuple((key, str(row[key])) for key in _NOTE_KEYS if key in row)
    also = tuple(map(str, _value(row, "also_needs", list, [])))
    title, teaches, tip = (_text(row, key) for key in ("title", "teaches", "tip"))
    fingerprint = _text(row, "fingerprint")
    told = title, difficulty, teaches or None, also, tip, fingerprint
    return Slot(name, *told, chapter, author, held, notes)


def _known(table: Mapping[str, object], keys: tuple[str, ...], what: str) -> None:
    for key in table:
        if key not in keys:
            raise PuzzleError(f"unknown key {quoted(key)}: {what} has {', '.join(keys)}")


def _tables(table: Mapping[str, object], key: str) -> list[Mapping[str, object]]:
    rows: list[Mapping[str, object]] = _value(table, key, list, [])
    if not all(isinstance(row, dict) for row in rows):
        raise PuzzleError(f"each of the {key} must be a table, under a line [[{key}]]")
    return rows


def _text(table: Mapping[str, object], key: str) -> str:
    return plain(_value(table, key, str, ""))


def _meant(value: object, kind: type) -> object:
    """Quotes too many or too few do not hide a plain meaning."""
    if kind is str and type(value) in (int, float):
        return str(value)
    if isinstance(value, str) and kind is int:
        return value if (number := whole_number(value.strip())) is None else number
    if isinstance(value, str) and kind is bool:
        return {"true": True, "false": False}.get(value.strip().lower(), value)
    return value


def _value(table: Mapping[str, object], key: str, kind: type[T], default: T) -> T:
    value = _meant(table.get(key, default), kind)
    if type(value) is not kind:
        wanted = {int: "a whole number", bool: "true or false", str: "text in quotes"}
        raise PuzzleError(f"{key} must be {wanted.get(kind, 'a list or a table')}")
    return value
