"""This module reads and writes the part of a puzz.link link that follows `aqre/`.

A link ends before the prose after it, or on a later line. pzprjs always writes an entry for every
room, so a link that accounts for each room exactly is known to be whole. That is the test by which
a next line is told from prose, and a `?` clue from a full stop.
"""

import re
from io import StringIO
from itertools import takewhile

from aqre.engine.grid import Cells, PuzzleError, each, first, refusal
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rules import Variant
from aqre.formats.document import require_room
from aqre.formats.text import grid_of, quoted
from aqre.language import say

_PARTS = r"(?:([a-z][^/]*)/)?([^/]*)/?([^/]*)/?(.*)"
"""A link has flags, which may be left out, a width, a height and a body."""
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_SKIPS = "ghijklmnopqrstuvwxyz"
# The prefix of a long number says how many hex digits follow it, and what is added to them.
_PREFIXES = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "%": (3, 8192)}

_LONGEST = 20_000  # More than any link of a 64×64 board needs.
_LONGEST_WORD = 12  # A line this short, such as a date, may have a digit and still be prose.
# Chinese and Japanese prose, from U+3000 on, follows a link with no space.
_WORD_END = r"""[\s\0&#<>"'`()\[\]{}|\\“”‘’«»—–\u3000-\U0010ffff]|\?\w{1,40}="""
_PUNCTUATION = ",;:!?*_~="  # An `=` is the soft line break of e-mail, or a social site's addition.
_LIST_NUMBER = r"([0-9]{1,3})[.):]?[ \t]"
_CLOSERS = {"<": ">", "(": ")", "[": "]", '"': '"'}


class _CutOff(PuzzleError):
    """The link plainly stops too soon."""


class DecodedLink:
    """This is a link as far as it goes, before its clues are fitted to its rooms."""

    def __init__(self, path: str) -> None:
        """Read `[flags/]W/H/body`, in lower case, up to the last room's entry."""
        self._flags, width, height, text = re.findall(_PARTS, path)[0]
        if not height:
            raise _CutOff(
                say("bad size: the link is cut off before its width and height are complete")
            )
        self._grid = grid = grid_of(width, height)
        self._borders, body = Borders(), StringIO(text.rstrip("/"))
        if body.getvalue():
            across, down = Borders(grid.all, grid.all).inside(grid)
            self._borders = Borders(_read_bits(body, across), _read_bits(body, down))
        rooms = self._borders.rooms(grid)
        self.entries = _read_entries(body, len(rooms))
        self._clues = [*zip(rooms, self.entries, strict=False)]
        self.missing = len(rooms) - len(self.entries)
        """So many rooms have no entry. It is negative if the last gap overshoots."""
        self.end = len(path) - len(text) + body.tell()
        """So many characters were used."""

    def fits(self) -> bool:
        """Tell whether each number could be that of its room."""
        return all(clue <= room.bit_count() for room, clue in self._clues if isinstance(clue, int))

    def puzzle(self) -> Puzzle:
        clues = {first(room): clue for room, clue in self._clues if clue is not None}
        puzzle = Puzzle.from_borders(self._grid, self._borders, clues)
        return puzzle.with_variants([Variant.BORDERS] if "b" in self._flags else [])


def _read_bits(body: StringIO, cells: Cells) -> Cells:
    length = (cells.bit_count() + 4) // 5
    digits = body.read(length).rstrip("/").rstrip(".")
    if bad := digits.lstrip(_DIGITS):
        raise refusal(
            "bad border character {digit} in the link: use 0-9 and a-v", digit=quoted(bad[0])
        )
    if len(digits) < length:
        raise _CutOff(say("the link is cut off inside the borders"))
    bits = "".join(f"{_DIGITS.index(digit):05b}" for digit in digits)
    return sum(1 << cell for cell, bit in zip(each(cells), bits, strict=False) if bit == "1")


def _read_entries(body: StringIO, rooms: int) -> list[Clue | None]:
    entries: list[Clue | None] = []
    while len(entries) < rooms and (symbol := body.read(1)):
        if symbol == ".":
            entries.append("?")
        elif symbol in _SKIPS:
            entries += [None] * (_SKIPS.index(symbol) + 1)
        elif symbol in _DIGITS:
            entries.append(int(symbol, 16))
        elif symbol in _PREFIXES:
            length, base = _PREFIXES[symbol]
            digits = body.read(length)
            if not re.fullmatch("[0-9a-f]*", digits):
                raise refusal("bad number {text} in the link's clues", text=quoted(symbol + digits))
            if len(digits) < length:
                raise _CutOff(say("the link is cut off inside a number"))
            entries.append(base + int(digits, 16))
        else:
            raise refusal("bad character {symbol} in the link's clues", symbol=quoted(symbol))
    return entries


class _Piece:
    """A piece is the first word of a line, with whatever comes after it."""

    def __init__(self, line: str) -> None:
        word = re.split(_WORD_END, line[:_LONGEST], maxsplit=1)[0]
        self.text, self.after = word.rstrip(_PUNCTUATION).lower(), line[len(word) :].strip()
        self.among_words = re.match(r"(?![&#?])\W*\w", self.after)
        """Words follow it on its line, and not merely an address's parameters."""
        self.like_prose = re.fullmatch(r"(?:[a-z]+|[0-9]{1,2})\.?", self.text)
        """It could as well be a word or a small number."""

    def like_link(self) -> bool:
        """Tell whether it is alone on its line, has a digit, and is no address or time."""
        has_digit = any(map(str.isdigit, self.text))
        return has_digit and not self.among_words and not re.search("[:@]", self.text)


def read(text: str, lead: str) -> DecodedLink:
    """Read the link of a text that starts just after `aqre/`. `lead` precedes it on its line."""
    line, _, below = text.partition("\n")
    own = _Piece(line)
    pieces = [] if own.after else _pieces(below)
    try:
        alone = _read_alone(own.text, in_sentence=bool(lead))
    except _CutOff:
        if whole := _continued(own.text, pieces):
            return whole[0]
        raise
    if alone.missing <= 0:
        return alone
    _refuse_space(own)
    whole = _continued(own.text, pieces)
    if whole is None:
        return alone
    reading, last = whole
    closes = lead[-1:] in _CLOSERS and last.after.startswith(_CLOSERS[lead[-1]])
    if closes or not last.like_prose or last is not pieces[0]:
        return reading
    if below.startswith("\n"):  # A new paragraph, or a page's number.
        return alone
    this, following = re.match(_LIST_NUMBER, lead), re.match(_LIST_NUMBER, below.lstrip())
    if this and following and int(this[1]) + 1 == int(following[1]):
        return alone
    full_stop = last.among_words and reading.entries[-1] == "?"
    if full_stop or not reading.fits() or reading.puzzle() == alone.puzzle():
        return alone
    if last.among_words:
        raise refusal(
            "the link is short of clues, and {text} on the next line may belong to it "
            "or not: put the whole link on one line, or end it with /",
            text=quoted(last.text),
        )
    return reading


def _read_alone(path: str, in_sentence: bool) -> DecodedLink:
    """Read one line's worth of a link. Its final dots are `?` clues if they make it whole."""
    bare = path.rstrip("." + _PUNCTUATION + "…")
    without, ending = DecodedLink(bare), path[len(bare) :]
    if without.missing <= 0 or bare.endswith("/") or not ending.startswith((".", "…")):
        return without
    clues = "." * without.missing
    if ending != clues and ending.endswith(("...", "…")):
        raise refusal("the link is cut off by an ellipsis: copy the address, not its label")
    if ending.startswith(clues):
        return DecodedLink(bare + clues)
    return without if in_sentence else DecodedLink(path)


def _pieces(below: str) -> list[_Piece]:
    """Return what the following lines could add to a link."""
    pieces = []
    for line in filter(None, below[: 4 * _LONGEST].split("\n")):
        piece = _Piece(line)
        if not piece.text or re.match("[A-Z][a-z]", line):
            break
        pieces.append(piece)
        if piece.after:
            break
    return pieces


def _continued(path: str, pieces: list[_Piece]) -> tuple[DecodedLink, _Piece] | None:
    """Return the link with the lines that belong to it, and the last of those."""
    joined, end = path + "".join(piece.text for piece in pieces), len(path)
    if pieces and (reading := _exact(joined)):
        for piece in pieces:
            end += len(piece.text)
            if end >= reading.end and not joined[reading.end : end].strip("./"):
                return reading, piece
    # A wrapped link may also be short or damaged. Then only lines unlike prose are taken.
    sure = list(takewhile(_Piece.like_link, pieces))
    if not sure:
        return None
    added = "".join(piece.text for piece in sure)
    reading = DecodedLink(path + added)
    if reading.missing > 0:
        return reading, sure[-1]
    if len(added) > _LONGEST_WORD:
        raise refusal(
            "the link seems to go on with {added}, which does not fit it", added=quoted(added)
        )
    return None


def _refuse_space(own: _Piece) -> None:
    """Refuse a space in a link's clues, perhaps once a `+`. It would drop the clues after it."""
    rest = _Piece(own.after.lstrip("\0"))
    if not rest.text or rest.like_prose:
        return
    for gap in ("", "+"):
        joined = (own.text + gap + rest.text).rstrip("./")
        reading = _exact(joined)
        if reading and reading.end == len(joined) and reading.fits():
            raise refusal("the link is broken by a space before {text}", text=quoted(rest.text))


def _exact(path: str) -> DecodedLink | None:
    """Return a link if it can be read, and has an entry for each room and no more."""
    try:
        reading = DecodedLink(path)
    except PuzzleError:
        return None
    return None if reading.missing else reading


def can_hold(puzzle: Puzzle) -> bool:
    return not puzzle.grid.holes and set(puzzle.variants) <= {Variant.BORDERS}


def write(puzzle: Puzzle) -> str:
    require_room(puzzle, say("a puzz.link link"), Variant.BORDERS)
    grid, flags = puzzle.grid, "b/" if puzzle.variants else ""
    across, down = Borders(grid.all, grid.all).inside(grid)
    body = _write_bits(puzzle.borders.right, across) + _write_bits(puzzle.borders.below, down)
    entries = "".join(_write_clue(region.clue) for region in puzzle.regions)
    body += re.sub(" {1,20}", lambda gap: _SKIPS[len(gap[0]) - 1], entries)
    # The slash keeps a final `?` clue from being taken for a full stop.
    slash = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?aqre/{flags}{grid.width}/{grid.height}/{body}{slash}"


def _write_bits(borders: Cells, cells: Cells) -> str:
    bits = "".join(str(borders >> cell & 1) for cell in each(cells))
    return "".join(_DIGITS[int(bits[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(bits), 5))


def _write_clue(clue: Clue | None) -> str:
    """Return a room's entry, or a space for a room that is part of a gap."""
    if clue is None:
        return " "
    if isinstance(clue, str):
        return "."
    if clue < 16:
        return f"{clue:x}"
    if clue < 256:
        return f"-{clue:x}"
    return f"+{clue:x}" if clue < 4096 else f"={clue - 4096:03x}"
