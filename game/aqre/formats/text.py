"""From bytes as people save them to clean text, within the limit on size."""

import codecs
import re
from typing import NamedTuple

from aqre.engine.grid import MAX_SIDE, Grid, PuzzleError

MEGABYTE = 1 << 20
TOO_LONG = "the input is too long: one puzzle's text may be at most 1 MB"

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_BREAK = re.compile("\r?\r\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|ï»¿")
_WIDE_SPACE = re.compile("[\xa0\u2007\u202f\f]")
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[\w ]*$", re.MULTILINE)
_BREAKING = "[\t\n\v\f\r\x85\u2028\u2029]+"
_CONTROL = "[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class Line(NamedTuple):
    number: int
    text: str

    def error(self, problem: str) -> PuzzleError:
        return PuzzleError(f"line {self.number}: {problem}")


def decode(data: str | bytes) -> str:
    """Text with `\\n` for every line break, and nothing invisible in it."""
    text = data if isinstance(data, str) else _from_bytes(data)
    return _FENCE.sub("", _visible(_LINE_BREAK.sub("\n", text))).rstrip("\0")


def _visible(text: str) -> str:
    return _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))


def _from_bytes(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Every format is mostly ASCII, which in UTF-16 has a zero in each second byte.
    head = data[:4096].rstrip(b"\0")
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def filled_lines(text: str) -> list[Line]:
    """The lines that are not blank, trimmed."""
    lines = enumerate(text.split("\n"), start=1)
    return [Line(number, trimmed) for number, line in lines if (trimmed := line.strip())]


def plain(text: str) -> str:
    """One line without control characters. Markup stays as it is: it is only text."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return re.sub(_CONTROL, "", re.sub(_BREAKING, " ", _visible(text))).strip()


def quoted(value: object) -> str:
    """A piece of the input, short and safe enough for a message."""
    text = str(value)
    shown = plain(text[:40]) or ascii(text[:8])[1:-1]
    return f"'{shown}…'" if len(text) > 40 else f"'{shown}'"


def whole_number(token: str) -> int | None:
    """The value of up to nine decimal digits. `int` alone takes too much, such as `1_0`."""
    return int(token) if re.fullmatch("[0-9]{1,9}", token) else None


def grid_of(width: str, height: str) -> Grid:
    columns, rows = whole_number(width), whole_number(height)
    if columns is None or rows is None:
        raise PuzzleError(
            f"bad size {quoted(width)} by {quoted(height)}: "
            f"boards run from 1×1 to {MAX_SIDE}×{MAX_SIDE}"
        )
    return Grid(columns, rows)
