"""A source is what a PUZZLE argument names. Most commands give one result for each puzzle in it."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from aqre import formats
from aqre.content import catalog, names
from aqre.doubts import warnings
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.variants import variants_named
from aqre.formats import Document, NoPuzzle, Outcome, UnstatedVariant
from aqre.formats.text import plain
from aqre.language import say
from aqre.pictures.kinds import ENDINGS
from aqre_tools.commands import (
    DONE,
    Commands,
    Report,
    add_command,
    add_variant_option,
    fail,
    remark,
    show,
)

PUZZLE_HELP = (
    "a level's name (campaign/07), a file, a PDF or picture, a folder, a link, "
    "or - for standard input"
)
_LEVEL = re.compile(r"(?:campaign|bank|course)/[\w-]*", re.IGNORECASE)
_VARIANT = re.compile(rf"(?:{'|'.join(catalog.VARIANT_PACKS)})/[0-9]*", re.IGNORECASE)
"""A file of such a name comes before the level, so that these packs hide no file of a user's."""
_FILE_NAME = re.compile(r"[^?\n]*\.(?:toml|txt|pack|pzprv3?)", re.IGNORECASE)
_PICTURE = re.compile(rf"[^?\n]*(?:{'|'.join(map(re.escape, ENDINGS))})", re.IGNORECASE)


def add_puzzle_command(
    commands: Commands,
    name: str,
    summary: str,
    answer: Callable[[Document, argparse.Namespace], Report],
    *,
    headings: bool = True,
) -> argparse.ArgumentParser:
    """Add a command that gives `answer` for each puzzle of its arguments."""
    parser = add_command(commands, name, summary)
    parser.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=PUZZLE_HELP)
    add_variant_option(parser)
    parser.set_defaults(run=lambda args: _answer_each(args, answer, headings))
    return parser


def load_all(args: argparse.Namespace) -> Iterator[tuple[str, Outcome]]:
    """Yield every puzzle of the arguments, with its number in words if there are several."""
    variants = variants_named(args.variant)
    found = [
        formats.with_variants(one, variants) for source in args.puzzles for one in load(source)
    ]
    for number, one in enumerate(found, start=1):
        if isinstance(one, UnstatedVariant):
            one = PuzzleError(f"{one}: say which with --variant, from {', '.join(Variant)}")
        yield f"puzzle {number}" if len(found) > 1 else "", one


def _answer_each(
    args: argparse.Namespace,
    answer: Callable[[Document, argparse.Namespace], Report],
    headings: bool,
) -> int:
    status = DONE
    for name, document in load_all(args):
        is_headed = name and headings and not args.json
        try:
            if isinstance(document, PuzzleError):
                raise document
            if is_headed:
                print(f"{name.capitalize()}  {document.puzzle.title}".rstrip())
            doubts = warn(document, name)
            data, text, worst = answer(document, args)
        except PuzzleError as error:
            status = fail(str(error), as_json=args.json, subject=name)
            continue
        if args.json:
            data = {**_identity(document, doubts), **data}
        show(Report(data, f"{text}\n" if is_headed else text), as_json=args.json)
        status = max(status, worst)
    return status


def _identity(document: Document, doubts: list[str]) -> dict[str, object]:
    """Return the JSON keys that say which puzzle a result is about."""
    puzzle = document.puzzle
    keys: dict[str, object] = {"url": formats.link_of(puzzle), "title": puzzle.title}
    if puzzle.variants:
        keys["variants"] = puzzle.variants
    if document.rules:
        keys["rules"] = document.rules
    if document.seen or doubts:
        keys["warnings"] = doubts
    return keys


def warn(document: Document, subject: str) -> list[str]:
    """Warn of any doubts about a puzzle, and return them. Rules in words get a remark too."""
    doubts = warnings(document)
    for doubt in doubts:
        remark("warning", subject, doubt)
    if document.rules:
        kind = " and ".join(document.puzzle.variants) or "plain"
        rules = " ".join(document.rules.split())
        remark(subject, f"it is read as {kind} Aqre, but its setter wrote: {rules}")
    return doubts


def given_marks(document: Document, rows: str | None) -> Marks:
    """Return the marks of `--marks`, or else those that were saved with the puzzle."""
    if rows is None or rows == "saved":
        return document.marks
    return Marks.from_rows(document.puzzle.grid, rows.replace("/", " ").split())


def load(source: str) -> list[Outcome]:
    """Read the puzzles of a level, a file, a folder, `-` for standard input, or the text itself."""
    if source == "-":
        try:
            return formats.read_all(standard_input())
        except PuzzleError as error:
            return [error]
    name, exists = source.lower(), _exists(source)
    is_level = _LEVEL.fullmatch(source) or (_VARIANT.fullmatch(source) and not exists)
    if is_level and (entry := catalog.find(re.sub(r"/(\d)$", r"/0\1", name))):
        return [Document(_titled(entry.puzzle), grade=entry.grade)]
    if exists and Path(source).is_dir():
        return _folder(Path(source))
    if not exists and name.rstrip("/") in (pack.id for pack in catalog.packs()):
        shipped = catalog.pack(name.rstrip("/"))
        contents = shipped.contents._replace(title=shipped.title, about=shipped.about)
        return [
            Document(_titled(e.puzzle), grade=e.grade, pack=contents) for e in shipped.entries()
        ]
    if exists or _FILE_NAME.fullmatch(source) or _PICTURE.fullmatch(source):
        return formats.read_file(Path(source))
    if is_level:
        return [PuzzleError(f"there is no level {source[:80]}: `aqre levels` lists them")]
    found = formats.read_all(source)
    if isinstance(found[0], NoPuzzle) and source.strip() and "\n" not in source:
        return [PuzzleError(f"no such file or level, and not an Aqre link: {plain(source[:200])}")]
    return found


def _titled(shipped: Puzzle) -> Puzzle:
    return replace(shipped, title=names.shown(say(shipped.title)))


def _folder(folder: Path) -> list[Outcome]:
    """Read a pack's puzzles in its order, or else every puzzle file here and below, by name."""
    try:
        if (folder / catalog.PACK_FILE).is_file():
            pack = catalog.read_folder(folder)
            return [Document(e.puzzle, grade=e.grade, pack=pack.contents) for e in pack.entries()]
        paths = sorted((p for p in folder.iterdir() if not p.name.startswith(".")), key=_natural)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        return [PuzzleError(f"cannot read {plain(str(folder))}: {cause}")]
    found: list[Outcome] = []
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            found += (one for one in _folder(path) if not isinstance(one, NoPuzzle))
        elif path.is_file() and _FILE_NAME.fullmatch(path.name):
            for one in formats.read_file(path):
                # Notes may lie among the puzzles.
                if not isinstance(one, NoPuzzle) or path.suffix.lower() in (".toml", ".pack"):
                    found.append(
                        one
                        if isinstance(one, Document)
                        else PuzzleError(f"{plain(path.name)}: {one}")
                    )
    return found or [NoPuzzle(f"the folder {plain(str(folder))} holds no puzzle")]


def _natural(path: Path) -> list[str]:
    """Return a key that sorts file names by their numbers, so that 2 comes before 10."""
    return [
        part.zfill(20) if part.isdigit() else part
        for part in re.split(r"([0-9]+)", path.name.lower())
    ]


def _exists(source: str) -> bool:
    # A link can be too long, or too odd, for a file name, and `Path.exists` would then raise.
    return bool(source) and os.path.exists(Path(source))  # noqa: PTH110


def standard_input() -> bytes:
    if sys.stdin is None:
        raise PuzzleError("cannot read standard input: it is closed")
    try:
        return formats.limited(sys.stdin.buffer)
    except OSError as error:
        raise PuzzleError(f"cannot read standard input: {error.strerror or error}") from None


def whole_path(source: str) -> str:
    """Return an argument that names a file or a folder as a whole path, and any other as it is."""
    is_file = source != "-" and _exists(source) and not _LEVEL.fullmatch(source)
    return str(Path(source).absolute()) if is_file else source
