"""A sheet is a page as rectangles, strokes and words, in points from its top left corner.

Layout makes sheets, and each file format only has to draw these three things.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from aqre.line_breaks import words_of, wrapped
from aqre.printing.fonts import Typeface, width_of

BLACK = 0.0
LEADING = 1.3


class Rectangle(NamedTuple):
    """A rectangle is filled with one grey."""

    x: float
    y: float
    width: float
    height: float
    grey: float = BLACK
    """A grey runs from 0, which is black, to 1, which is white."""


class TextLine(NamedTuple):
    """This is one line of text in one face."""

    text: str
    x: float
    baseline: float
    size: float
    face: Typeface
    align: float = 0.0
    """This share of the text's width lies left of `x`: 0, 0.5 or 1."""
    grey: float = BLACK
    link: str = ""

    @property
    def width(self) -> float:
        return width_of(self.text, self.size, self.face)


class PenLine(NamedTuple):
    """This is a round-ended line through some points. Through one point twice, it is a disc."""

    points: tuple[tuple[float, float], ...]
    width: float
    grey: float = BLACK


Ink: TypeAlias = Rectangle | PenLine | TextLine


class PrintedSheet(NamedTuple):
    """This is a page or a picture, with its ink in the order in which it is drawn."""

    width: float
    height: float
    ink: list[Ink]


def words(
    text: str, x: float, baseline: float, size: float, face: Typeface, room: float
) -> TextLine:
    """Set a user's text, a little smaller and then cut short if it is wider than `room`."""
    text = text[:300]
    size *= min(1.0, max(0.75, 0.999 * room / (width_of(text, size, face) or 1)))
    while len(text) > 1 and width_of(text, size, face) > room:
        text = text[:-2] + "…"
    return TextLine(text, x, baseline, size, face)


def paragraph(
    text: str, x: float, top: float, size: float, room: float, face: Typeface = Typeface.TEXT
) -> list[TextLine]:
    """Set a text that is wrapped to a width, and return its lines."""
    parts = (words_of(" ".join(part.split())) for part in text.split("\n"))
    lines = [one for p in parts for one in wrapped(p, lambda t: width_of(t, size, face) <= room)]
    return [
        words(line, x, top + size * (1 + LEADING * n), size, face, room)
        for n, line in enumerate(lines)
    ]


def moved(ink: Sequence[Ink], across: float, down: float) -> list[Ink]:
    """Return ink that is shifted by so many points."""

    def move(mark: Ink) -> Ink:
        if isinstance(mark, PenLine):
            return mark._replace(points=tuple((x + across, y + down) for x, y in mark.points))
        if isinstance(mark, Rectangle):
            return mark._replace(x=mark.x + across, y=mark.y + down)
        return mark._replace(x=mark.x + across, baseline=mark.baseline + down)

    return list(map(move, ink))


def stacked(sheets: Sequence[PrintedSheet]) -> PrintedSheet:
    """Return pages one under another, as one picture."""
    ink: list[Ink] = []
    top = 0.0
    for sheet in sheets:
        ink += moved(sheet.ink, 0, top)
        top += sheet.height
    return PrintedSheet(max(sheet.width for sheet in sheets), top, ink)
