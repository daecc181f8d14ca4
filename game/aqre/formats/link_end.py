"""This module finds where a link ends: before the prose after it, or on a later line.

pzprjs always writes an entry for every room, so a link that accounts for each room exactly is
known to be whole. That is the test by which a next line is told from prose, and a `?` clue from
a full stop.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from aqre.engine.grid import PuzzleError
from aqre.formats import link
from aqre.formats.text import quoted
from aqre.language import say

_LONGEST = 20_000  # More than any link of a 64×64 board needs.
_LONGEST_WORD = 12  # A line this short, such as a date, may have a digit and still be prose.
# Chinese and Japanese prose, from U+3000 on, follows a link with no space.
_WORD_END = re.compile(r"""[\s\0&#<>"'`()\[\]{}|\\“”‘’«»—–\u3000-\U0010ffff]|\?\w{1,40}=|$""")
_PUNCTUATION = ",;:!?*_~="  # An `=` is the soft line break of e-mail, or a social site's addition.
_LIST_NUMBER = re.compile(r"([0-9]{1,3})[.):]?[ \t]")
_CAPITALISED = re.compile("[A-Z][a-z]")
_CLOSERS = {"<": ">", "(": ")", "[": "]", '"': '"'}


class _Piece(NamedTuple):
    """A piece is the first word of a line, with whatever comes after it."""

    text: str
    after: str

    @staticmethod
    def of(line: str) -> "_Piece":
        word = _WORD_END.split(line[:_LONGEST], maxsplit=1)[0]
        return _Piece(word.rstrip(_PUNCTUATION).lower(), line[len(word) :].strip())

    @property
    def among_words(self) -> bool:
        return self.after[:1] not in ("&", "#", "?") and re.search(r"\w", self.after) is not None

    @property
    def like_prose(self) -> bool:
        """Tell whether it could as well be a word or a small number."""
        return re.fullmatch(r"(?:[a-z]+|[0-9]{1,2})\.?", self.text) is not None

    @property
    def like_link(self) -> bool:
        """Tell whether it is alone on its line, has a digit, and is no address or time."""
        has_digit = any(map(str.isdigit, self.text))
        return has_digit and not self.among_words and not set(":@") & set(self.text)


def read(text: str, lead: str) -> link.DecodedLink:
    """Read the link of a text that starts just after `aqre/`. `lead` precedes it on its line."""
    line, _, below = text.partition("\n")
    own = _Piece.of(line)
    pieces = [] if own.after else _pieces(below)
    try:
        alone = _read_alone(own.text, in_sentence=bool(lead))
    except link.CutOff:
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
    this, following = _LIST_NUMBER.match(lead), _LIST_NUMBER.match(below.lstrip())
    if this and following and int(this[1]) + 1 == int(following[1]):
        return alone
    full_stop = last.among_words and reading.entries[-1] == "?"
    if full_stop or not _fits(reading) or reading.puzzle() == alone.puzzle():
        return alone
    if last.among_words:
        raise PuzzleError(
            say(
                "the link is short of clues, and {text} on the next line may belong to it "
                "or not: put the whole link on one line, or end it with /",
                text=quoted(last.text),
            )
        )
    return reading


def _read_alone(path: str, in_sentence: bool) -> link.DecodedLink:
    """Read one line's worth of a link. Its final dots are `?` clues if they make it whole."""
    bare = path.rstrip("." + _PUNCTUATION + "…")
    without, ending = link.decode(bare), path[len(bare) :]
    if without.missing <= 0 or bare.endswith("/") or not ending.startswith((".", "…")):
        return without
    clues = "." * without.missing
    if ending != clues and ending.endswith(("...", "…")):
        raise PuzzleError(
            say("the link is cut off by an ellipsis: copy the address, not its label")
        )
    if ending.startswith(clues):
        return link.decode(bare + clues)
    return without if in_sentence else link.decode(path)


def _pieces(below: str) -> list[_Piece]:
    """Return what the following lines could add to a link."""
    pieces = []
    for line in filter(None, below[: 4 * _LONGEST].split("\n")):
        piece = _Piece.of(line)
        if not piece.text or _CAPITALISED.match(line):
            break
        pieces.append(piece)
        if piece.after:
            break
    return pieces


def _continued(path: str, pieces: list[_Piece]) -> tuple[link.DecodedLink, _Piece] | None:
    """Return the link with the lines that belong to it, and the last of those."""
    if not pieces:
        return None
    joined = path + "".join(piece.text for piece in pieces)
    if (reading := _attempt(joined)) and reading.missing == 0:
        end = len(path)
        for piece in pieces:
            end += len(piece.text)
            if end >= reading.end:
                if not joined[reading.end : end].strip("./"):
                    return reading, piece
                break
    # A wrapped link may also be short or damaged. Then only lines unlike prose are taken.
    sure = list(takewhile(lambda piece: piece.like_link, pieces))
    if not sure:
        return None
    added = "".join(piece.text for piece in sure)
    reading = link.decode(path + added)
    if reading.missing > 0:
        return reading, sure[-1]
    if len(added) > _LONGEST_WORD:
        raise PuzzleError(
            say("the link seems to go on with {added}, which does not fit it", added=quoted(added))
        )
    return None


def _refuse_space(own: _Piece) -> None:
    """Refuse a space in a link's clues, perhaps once a `+`. It would drop the clues after it."""
    rest = _Piece.of(own.after.lstrip("\0"))
    if not rest.text or rest.like_prose:
        return
    for gap in ("", "+"):
        joined = (own.text + gap + rest.text).rstrip("./")
        reading = _attempt(joined)
        if reading and reading.missing == 0 and reading.end == len(joined) and _fits(reading):
            raise PuzzleError(
                say("the link is broken by a space before {text}", text=quoted(rest.text))
            )


def _attempt(path: str) -> link.DecodedLink | None:
    try:
        return link.decode(path)
    except PuzzleError:
        return None


def _fits(reading: link.DecodedLink) -> bool:
    pairs = zip(reading.rooms, reading.entries, strict=False)
    return all(clue <= room.bit_count() for room, clue in pairs if isinstance(clue, int))
