"""This module decodes and writes the part of a puzz.link link that follows `aqre/`."""

import re
from itertools import groupby
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, PuzzleError, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rules import Variant
from aqre.formats.document import require_room
from aqre.formats.text import grid_of, quoted
from aqre.language import say

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_SKIPS = "ghijklmnopqrstuvwxyz"
# The prefix of a long number says how many hex digits follow it, and what is added to them.
_PREFIXES = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "%": (3, 8192)}
_FLAGS = re.compile(r"([a-z][^/]*)/")


class CutOff(PuzzleError):
    """The link plainly stops too soon."""


class DecodedLink(NamedTuple):
    """This is a link as far as it goes, before its clues are fitted to its rooms."""

    grid: Grid
    borders: Borders
    rooms: list[Cells]
    entries: list[Clue | None]
    end: int
    """So many characters were used."""
    variants: tuple[Variant, ...] = ()

    @property
    def missing(self) -> int:
        """Return how many rooms have no entry, which is negative if the last gap overshoots."""
        return len(self.rooms) - len(self.entries)

    def puzzle(self) -> Puzzle:
        pairs = zip(self.rooms, self.entries, strict=False)
        clues = {first(room): clue for room, clue in pairs if clue is not None}
        return Puzzle.from_borders(self.grid, self.borders, clues).with_variants(self.variants)


def decode(path: str) -> DecodedLink:
    """Read `[flags/]W/H/body`, in lower case, up to the last room's entry."""
    flags = _FLAGS.match(path)
    variants = (Variant.BORDERS,) if flags and "b" in flags[1] else ()
    grid, start = _read_size(path, flags.end() if flags else 0)
    if not path[start:].strip("/"):
        return DecodedLink(grid, Borders(), [grid.all], [], start, variants)
    across, down = Borders(grid.all, grid.all).inside(grid)
    right, start = _read_bits(path, start, across)
    below, start = _read_bits(path, start, down)
    borders = Borders(right, below)
    rooms = borders.rooms(grid)
    return DecodedLink(grid, borders, rooms, *_read_entries(path, start, len(rooms)), variants)


def _read_size(path: str, start: int) -> tuple[Grid, int]:
    width, height, *_ = *path[start:].split("/", 2), ""
    if not height:
        raise CutOff(say("bad size: the link is cut off before its width and height are complete"))
    return grid_of(width, height), min(start + len(width) + len(height) + 2, len(path))


def _read_bits(path: str, start: int, cells: Cells) -> tuple[Cells, int]:
    end = start + (cells.bit_count() + 4) // 5
    digits = path[start:end].rstrip("/")
    for digit in digits:
        if digit not in _DIGITS and digits[digits.index(digit) :].strip("."):
            raise PuzzleError(
                say(
                    "bad border character {digit} in the link: use 0-9 and a-v", digit=quoted(digit)
                )
            )
    if len(digits.rstrip(".")) < end - start:
        raise CutOff(say("the link is cut off inside the borders"))
    bits = "".join(f"{_DIGITS.index(digit):05b}" for digit in digits)
    return sum(1 << cell for cell, bit in zip(each(cells), bits, strict=False) if bit == "1"), end


def _read_entries(path: str, at: int, rooms: int) -> tuple[list[Clue | None], int]:
    entries: list[Clue | None] = []
    path = path.rstrip("/")
    while len(entries) < rooms and at < len(path):
        symbol = path[at]
        at += 1
        if symbol == ".":
            entries.append("?")
        elif symbol in _SKIPS:
            entries += [None] * (_SKIPS.index(symbol) + 1)
        elif symbol in _DIGITS:
            entries.append(int(symbol, 16))
        elif symbol in _PREFIXES:
            length, base = _PREFIXES[symbol]
            digits = path[at : at + length]
            if not re.fullmatch("[0-9a-f]*", digits):
                raise PuzzleError(
                    say("bad number {text} in the link's clues", text=quoted(symbol + digits))
                )
            if len(digits) < length:
                raise CutOff(say("the link is cut off inside a number"))
            entries.append(base + int(digits, 16))
            at += length
        else:
            raise PuzzleError(
                say("bad character {symbol} in the link's clues", symbol=quoted(symbol))
            )
    return entries, at


def can_hold(puzzle: Puzzle) -> bool:
    return not puzzle.grid.holes and set(puzzle.variants) <= {Variant.BORDERS}


def write(puzzle: Puzzle) -> str:
    require_room(puzzle, say("a puzz.link link"), Variant.BORDERS)
    grid, flags = puzzle.grid, "b/" if puzzle.variants else ""
    across, down = Borders(grid.all, grid.all).inside(grid)
    body = _write_bits(puzzle.borders.right, across) + _write_bits(puzzle.borders.below, down)
    for clue, run in groupby(region.clue for region in puzzle.regions):
        length = len(list(run))
        body += _write_gap(length) if clue is None else _write_clue(clue) * length
    # The slash keeps a final `?` clue from being taken for a full stop.
    slash = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?aqre/{flags}{grid.width}/{grid.height}/{body}{slash}"


def _write_bits(borders: Cells, cells: Cells) -> str:
    bits = "".join(str(borders >> cell & 1) for cell in each(cells))
    return "".join(_DIGITS[int(bits[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(bits), 5))


def _write_gap(rooms: int) -> str:
    full, rest = divmod(rooms, len(_SKIPS))
    return _SKIPS[-1] * full + (_SKIPS[rest - 1] if rest else "")


def _write_clue(clue: Clue) -> str:
    if isinstance(clue, str):
        return "."
    if clue < 16:
        return f"{clue:x}"
    if clue < 256:
        return f"-{clue:x}"
    return f"+{clue:x}" if clue < 4096 else f"={clue - 4096:03x}"
