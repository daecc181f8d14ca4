"""These functions turn bytes, as people save them, into clean text, lines and numbers."""

import re
from contextlib import suppress
from typing import NamedTuple

from aqre.engine.grid import MAX_SIDE, Grid, PuzzleError, refusal
from aqre.language import later

MEGABYTE = 1 << 20
TOO_LONG = later("the input is too long: one puzzle's text may be at most 1 MB")

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp932", "gb18030")
_LINE_BREAK = "\r?\r\n|[\r\x85\u2028\u2029]"
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|ï»¿"
_WIDE_SPACE = "[\xa0\u2007\u202f\f]"
_FENCE = r"(?m)^ {0,3}(?:```|~~~)[\w ]*$"
_BREAKING = "[\t\n\v\f\r\x85\u2028\u2029]+"
_STEERING = "[\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
_CONTROL = "[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class NumberedLine(NamedTuple):
    """This is a line of the input, which knows its number so that an error can name it."""

    number: int
    text: str

    def error(self, problem: str) -> PuzzleError:
        return refusal("line {number}: {problem}", number=self.number, problem=problem)


def decode(data: str | bytes) -> str:
    """Return text with `\\n` for every line break, and nothing invisible in it."""
    text = data if isinstance(data, str) else _from_bytes(data)
    return re.sub(_FENCE, "", _visible(re.sub(_LINE_BREAK, "\n", text))).rstrip("\0")


def _visible(text: str) -> str:
    return re.sub(_WIDE_SPACE, " ", re.sub(_INVISIBLE, "", text))


def _from_bytes(data: bytes) -> str:
    # chardet takes 0.1 s to load, which a launch is spared: it reads only the game's own UTF-8.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8")
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "cp1252", "replace")


def filled_lines(text: str) -> list[NumberedLine]:
    """Return the lines that are not blank, trimmed."""
    lines = enumerate(text.split("\n"), start=1)
    return [NumberedLine(number, trimmed) for number, line in lines if (trimmed := line.strip())]


def plain(text: str) -> str:
    """Return a text as one line without control characters. Markup stays, as mere text."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return re.sub(_CONTROL, "", re.sub(_BREAKING, " ", _visible(text))).strip()


def plain_lines(text: str) -> str:
    """Return a text without control characters or blank lines, but with its line breaks."""
    return "\n".join(filter(None, map(plain, text.splitlines())))


def escaped(toml: str) -> str:
    """Return TOML with an escape for each character that could steer a terminal."""
    return re.sub(_STEERING, lambda found: f"\\u{ord(found[0]):04x}", toml)


def quoted(value: object) -> str:
    """Return a piece of the input, made short and safe enough for a message."""
    text = str(value)
    shown = plain(text[:40]) or ascii(text[:8])[1:-1]
    return f"'{shown}…'" if len(text) > 40 else f"'{shown}'"


def whole_number(token: str) -> int | None:
    """Return the value of up to nine decimal digits. `int` takes too much, such as `1_0`."""
    return int(token) if re.fullmatch("[0-9]{1,9}", token) else None


def grid_of(width: str, height: str) -> Grid:
    """Return the grid of a size that is given as text. Raises `PuzzleError`."""
    columns, rows = whole_number(width), whole_number(height)
    if columns is None or rows is None:
        raise refusal(
            "bad size {width} by {height}: boards run from 1×1 to {most}×{most}",
            width=quoted(width),
            height=quoted(height),
            most=MAX_SIDE,
        )
    return Grid(columns, rows)
