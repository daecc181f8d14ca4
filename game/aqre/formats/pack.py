"""This module reads and writes the pack file: puzzles in order, chapters, and how they are
played.

A pack that ships names the level files beside it. A pack that is shared holds its puzzles.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

import tomli_w

from aqre.engine.grid import PuzzleError, refusal
from aqre.engine.puzzle import Puzzle
from aqre.engine.variants import variants_named
from aqre.formats import level, link, toml
from aqre.formats.document import (
    NOTES,
    Chapter,
    Contents,
    Document,
    Outcome,
    PackOptions,
    Slot,
    UnstatedVariant,
    credited,
    with_variants,
)
from aqre.formats.retired_ids import current_id
from aqre.formats.text import escaped, plain, plain_lines, quoted
from aqre.language import say

__all__ = ["Chapter", "Contents", "PackOptions", "Slot"]

FORMAT = 2
"""Format 2 adds `level`, `variants` and `points`. A pack that needs none is written as format 1."""
DIFFICULTIES = ("gentle", "easy", "medium", "hard", "expert")
"""A file may give these words as a difficulty. The easiest comes first."""

MOST_POINTS = 100_000

_PACK_KEYS = ("format", "title", "author", "about", "play", "chapters", "puzzles")
_CHAPTER_KEYS = ("title", "teaches", "puzzles")
_SLOT_KEYS = ("file", "title", "difficulty", "teaches", "also_needs", "tip", "fingerprint")
"""These are the keys of the first fields of a `Slot`, in its order."""
_HELD_KEYS = ("author", "link", "level", "variants", "points")
# Links under a heading that is misspelt or missing are a pack too, so that the fault is named.
KEY = (
    r"(?im)^[ \t]*(?:\[\[[ \t]*(?:chapters?\.)?puzzles?[ \t]*\]\]|puzzles[ \t]*=[ \t]*\["
    r"""|link[ \t]*=[ \t]*["'].*\n(?:.*\n){0,9}?[ \t]*link[ \t]*=)"""
)


def parse(text: str) -> Contents:
    """Read what a pack file says, but not its puzzles. Raises `PuzzleError`."""
    heading, table = toml.read_whole(text, say("pack file"), FORMAT)
    table = toml.fields(table, _PACK_KEYS, say("a pack file"))
    slots = [_slot(row, None) for row in _tables(table, "puzzles")]
    for part in _tables(table, "chapters"):
        part = toml.fields(part, _CHAPTER_KEYS, say("a chapter"))
        title, teaches = _texts(part, "title", "teaches")
        chapter = Chapter(title, current_id(teaches) or None) if title or teaches else None
        slots += [_slot(row, chapter) for row in _tables(part, "puzzles")]
    options = _options(toml.typed(table.get("play", {}), dict, "play"))
    title, author = _texts(table, "title", "author")
    about = plain_lines(toml.string(table, "about"))
    return Contents(title or plain(heading), tuple(slots), options, author, about)


class _LazyOutcomes(Sequence[Outcome]):
    """This has an outcome for each slot of a shared pack, read when it is first wanted.

    After them comes an error for each slot with a link to spare.
    """

    def __init__(self, text: str) -> None:
        from aqre.formats import link_scan  # The first frame reads only packs that ship.

        self._contents = parse(text)
        self._found: list[Slot | Outcome] = [*self._contents.slots]
        self._found += [
            refusal(
                "puzzle {number} of the pack has more than one link, and only the first is "
                "read: give each link a [[puzzles]] line of its own",
                number=number,
            )
            for number, slot in enumerate(self._contents.slots, start=1)
            if "\n" not in slot.text
            and slot.text.lower().count("aqre") > 1
            and link_scan.count(slot.text) > 1
        ]

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(slot := self._found[place], Slot):
            self._found[place] = _read_slot(self._contents, slot)
        return self._found[place]


@lru_cache(maxsize=2)
def read_all(text: str) -> Sequence[Outcome]:
    try:
        return _LazyOutcomes(text) or [refusal("the pack has no puzzles")]
    except PuzzleError as error:
        return [PuzzleError(str(error))]


def _read_slot(contents: Contents, slot: Slot) -> Outcome:
    if not slot.text:
        return refusal(
            "the pack names the file {name}: give its folder instead", name=quoted(slot.id)
        )
    found = with_variants(
        _held(slot.text, slot.title, slot.author or contents.author), slot.variants
    )
    if isinstance(found, PuzzleError):
        return found
    return replace(found, notes={**found.notes, **dict(slot.notes)}, pack=contents, slot=slot)


@lru_cache(maxsize=8192)
def _held(text: str, title: str, author: str) -> Outcome:
    """Read a slot's text. The result is cached, so that a change to a large pack reads only what
    is new."""
    from aqre.formats import link_scan

    if "\n" in text:
        found, has_credits = level.read_all(text)[0], True
    else:
        found, has_credits = link_scan.read_held(text)
    if isinstance(document := getattr(found, "document", found), PuzzleError):
        return document
    own = document.puzzle
    if has_credits:
        title, author = title or own.title, author or own.author
    document = replace(document, puzzle=credited(own, title, author))
    return document if isinstance(found, Document) else UnstatedVariant(document)


def text_of(puzzle: Puzzle, notes: Mapping[str, object] | None = None) -> str:
    """Write a puzzle to be passed on: as a link if one can hold it all, or else as a level file."""
    if link.can_hold(puzzle) and not notes:
        return link.write(puzzle)
    return level.write(Document(puzzle, notes=notes or {}))


def slot_for(document: Document, pack: Contents) -> Slot:
    """Make the slot that holds a puzzle in a pack, with all of the puzzle's words."""
    puzzle, notes = document.puzzle, document.notes
    return (document.slot or Slot(""))._replace(
        title=puzzle.title,
        author="" if puzzle.author == pack.author else puzzle.author,
        text=text_of(credited(puzzle, ""), {k: v for k, v in notes.items() if k not in NOTES}),
        variants=(),
        notes=tuple((k, str(v)) for k, v in notes.items() if k in NOTES),
    )


def holding(title: str, documents: Sequence[Document]) -> Contents:
    """Make a pack of these puzzles. If they all come from one pack, it says what that one says."""
    whole = documents[0].pack if documents else None
    if whole and all(one.pack == whole for one in documents):
        return whole._replace(title=title, slots=tuple(slot_for(d, whole) for d in documents))
    slots = (slot_for(document, Contents(title))._replace(chapter=None) for document in documents)
    return Contents(title, tuple(slots))


def write(contents: Contents) -> str:
    """Return a pack file. Each puzzle is a table, which is easier to move than a long line."""

    def table(heading: str, row: toml.Toml) -> str:
        return f"\n{heading}\n{tomli_w.dumps(_filled(row), multiline_strings='level' in row)}"

    title, slots, options, author, about = contents
    is_new = any(s.variants or s.points or "\n" in s.text or "aqre/b/" in s.text for s in slots)
    head = {"format": FORMAT if is_new else 1, "title": title, "author": author, "about": about}
    text = tomli_w.dumps(_filled(head))
    if play := {k: v for k, v in options._asdict().items() if v != getattr(PackOptions(), k)}:
        text += f"\n[play]\n{tomli_w.dumps(play)}"
    heading = "[[puzzles]]"
    for place, (chapter, part) in enumerate(groupby(slots, lambda slot: slot.chapter)):
        if chapter or place:
            text += table("[[chapters]]", chapter._asdict() if chapter else {})
            heading = "[[chapters.puzzles]]"
        text += "".join(table(heading, _row(slot)) for slot in part)
    return escaped(text)


def _row(slot: Slot) -> toml.Toml:
    held = {"author": slot.author, "variants": slot.variants, "points": slot.points}
    held["level" if "\n" in slot.text else "link"] = slot.text
    return dict(zip(_SLOT_KEYS, slot, strict=False)) | held | dict(slot.notes)


def _filled(table: toml.Toml) -> toml.Toml:
    return {key: value for key, value in table.items() if value}


def _options(play: toml.Toml) -> PackOptions:
    play = toml.fields(play, PackOptions._fields, "[play]")
    play = {k: toml.typed(v, int if k == "hints" else bool, k) for k, v in play.items()}
    if play.get("hints", 0) < 0:
        raise refusal("hints must be 0 or more: leave it out for no limit")
    return PackOptions(**play)


def _slot(row: toml.Toml, chapter: Chapter | None) -> Slot:
    row = toml.fields(row, _SLOT_KEYS + _HELD_KEYS + NOTES, say("a pack's puzzle"))
    difficulty = plain(toml.string(row, "difficulty")).lower() or None
    if difficulty and difficulty not in DIFFICULTIES:
        raise refusal(
            "the difficulty {difficulty} is not one of {choices}",
            difficulty=quoted(difficulty),
            choices=", ".join(DIFFICULTIES),
        )
    name, author, held = _texts(row, "file", "author", "link")
    if lines := toml.string(row, "level"):
        if held:
            raise refusal("a puzzle of the pack has both a link and a level: keep one")
        held = f"{lines.strip()}\n"
    variants = variants_named(toml.words(row.get("variants", []), "variants"))
    if not (name or held):
        raise refusal("a puzzle of the pack has no link and names no file")
    notes = tuple((key, str(row[key])) for key in NOTES if key in row)
    needs = toml.typed(row.get("also_needs", []), list, "also_needs")
    also = tuple(current_id(str(one)) for one in needs)
    title, teaches, tip, fingerprint = _texts(row, "title", "teaches", "tip", "fingerprint")
    told = title, difficulty, current_id(teaches) or None, also, tip, fingerprint
    if not 0 <= (points := toml.typed(row.get("points", 0), int, "points")) <= MOST_POINTS:
        raise refusal("points must be a whole number from 0 to {most}", most=MOST_POINTS)
    return Slot(name, *told, chapter, author, held, variants, notes, points)


def _tables(table: toml.Toml, key: str) -> list[toml.Toml]:
    rows = table.get(key, [])
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise refusal("each of the {key} must be a table, under a line [[{key}]]", key=key)
    return rows


def _texts(table: toml.Toml, *keys: str) -> list[str]:
    return [plain(toml.string(table, key)) for key in keys]
