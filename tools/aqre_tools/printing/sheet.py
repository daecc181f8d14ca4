"""A page as a list of rectangles, strokes and words, in points from its top left corner.

Layout makes sheets, and each file format only has to draw these three things.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeAlias

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from aqre.paths import ASSETS

BLACK = 0.0
LEADING = 1.3
# Every PDF reader supplies these three faces, so they need not be shipped.
_JAPANESE, _CHINESE, _KOREAN = "HeiseiMin-W3", "STSong-Light", "HYSMyeongJo-Medium"


class Face(Enum):
    TEXT = "SourceSansPro-Regular"
    NUMBER = "SourceSansPro-Semibold"
    TITLE = "SourceSerifPro-Semibold"
    CREDIT = "SourceSerifPro-It"

    @property
    def path(self) -> Path:
        return ASSETS / "fonts" / f"{self.value}.ttf"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    grey: float = BLACK
    """From 0, black, to 1, white."""


class Words(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float
    face: Face
    align: float = 0.0
    """The share of the text's width that lies left of `x`: 0, 0.5 or 1."""
    grey: float = BLACK


class Stroke(NamedTuple):
    """A round-ended line through some points. Through one point twice, it is a disc."""

    points: tuple[tuple[float, float], ...]
    width: float
    grey: float = BLACK


Ink: TypeAlias = Box | Stroke | Words


class Sheet(NamedTuple):
    width: float
    height: float
    ink: list[Ink]


def words(text: str, x: float, baseline: float, size: float, face: Face, room: float) -> Words:
    """A user's text, made a little smaller and then cut short if it is wider than `room`."""
    if not _covers(face, text):
        face = Face.NUMBER if face is Face.TITLE else Face.TEXT  # The sans has more alphabets.
    text = text[:300]
    size *= min(1.0, max(0.75, 0.999 * room / (width_of(text, size, face) or 1)))
    while len(text) > 1 and width_of(text, size, face) > room:
        text = text[:-2] + "…"
    return Words(text, x, baseline, size, face)


def paragraph(
    text: str, x: float, top: float, size: float, room: float, face: Face = Face.TEXT
) -> list[Words]:
    """Text wrapped to a width, a line to each `Words`."""
    lines: list[str] = []
    for part in text.split("\n"):
        lines.append("")
        for word in part.split():
            if lines[-1] and width_of(f"{lines[-1]} {word}", size, face) > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
    return [
        words(line, x, top + size * (1 + LEADING * n), size, face, room)
        for n, line in enumerate(lines)
    ]


def moved(ink: Sequence[Ink], across: float, down: float) -> list[Ink]:
    def move(mark: Ink) -> Ink:
        if isinstance(mark, Stroke):
            return mark._replace(points=tuple((x + across, y + down) for x, y in mark.points))
        if isinstance(mark, Box):
            return mark._replace(x=mark.x + across, y=mark.y + down)
        return mark._replace(x=mark.x + across, baseline=mark.baseline + down)

    return list(map(move, ink))


def stacked(sheets: Sequence[Sheet]) -> Sheet:
    """Pages one under another, as one picture."""
    ink: list[Ink] = []
    top = 0.0
    for sheet in sheets:
        ink += moved(sheet.ink, 0, top)
        top += sheet.height
    return Sheet(max(sheet.width for sheet in sheets), top, ink)


def width_of(text: str, size: float, face: Face) -> float:
    return sum(pdfmetrics.stringWidth(run, font, size) for font, run in runs(face, text))


def runs(face: Face, text: str) -> list[tuple[str, str]]:
    """The text in parts, each with its font: our own wherever that has the letters."""
    if _covers(face, text):
        return [(_pdf_font(face, ""), text)]
    parts = groupby(text, key=partial(_covers, face))
    other = _pdf_font(face, "".join(c for c in text if not _covers(face, c)))
    return [(_pdf_font(face, "") if ours else other, "".join(run)) for ours, run in parts]


def _pdf_font(face: Face, text: str) -> str:
    """The name of a registered font that can show the text, as far as there is one."""
    if not _covers(face, text):
        for name, encoding in ((_JAPANESE, "cp932"), (_CHINESE, "gbk"), (_KOREAN, "cp949")):
            if text.encode(encoding, "ignore").decode(encoding) == text:
                pdfmetrics.registerFont(UnicodeCIDFont(name))
                return name
    return str(_font(face).fontName)


def _covers(face: Face, text: str) -> bool:
    return all(ord(character) in _font(face).face.charToGlyph for character in text)


@cache
def _font(face: Face) -> TTFont:
    font = TTFont(face.value, str(face.path))
    pdfmetrics.registerFont(font)
    return font
