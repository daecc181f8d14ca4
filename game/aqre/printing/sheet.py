"""A sheet is a page as rectangles, strokes and words, in points from its top left corner.

Layout makes sheets, and each file format only has to draw these three things.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from aqre.line_breaks import words_of, wrapped
from aqre.printing.fonts import SANS, width_of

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
    face: Path = SANS
    align: float = 0.0
    """This share of the text's width lies left of `x`: 0, 0.5 or 1."""
    grey: float = BLACK
    link: str = ""

    @property
    def width(self) -> float:
        return width_of(self.text, self.size, self.face)


class PenLine(NamedTuple):
    """This is a round-ended line through some points. Through one point twice, it is a disc."""

    points: list[complex]
    """Each point is `complex(x, y)`, so that it can be moved and turned by arithmetic."""
    width: float
    grey: float = BLACK


Ink: TypeAlias = Rectangle | PenLine | TextLine
InkBlock: TypeAlias = tuple[list[Ink], float]
"""A block is ink that stays together on a page, with the height that it takes."""


class PrintedSheet(NamedTuple):
    """This is a page or a picture, with its ink in the order in which it is drawn."""

    width: float
    height: float
    ink: list[Ink]


def words(text: str, x: float, baseline: float, size: float, face: Path, room: float) -> TextLine:
    """Set a user's text, a little smaller and then cut short if it is wider than `room`."""
    text = text[:300]
    size *= min(1.0, max(0.75, 0.999 * room / (width_of(text, size, face) or 1)))
    while len(text) > 1 and width_of(text, size, face) > room:
        text = text[:-2] + "…"
    return TextLine(text, x, baseline, size, face)


def wrap(text: str, size: float, room: float, face: Path = SANS) -> list[str]:
    """Return the lines of a text that is wrapped to a width."""
    parts = (words_of(" ".join(part.split())) for part in text.splitlines())
    return [one for p in parts for one in wrapped(p, lambda t: width_of(t, size, face) <= room)]


def paragraph(
    text: str, x: float, top: float, size: float, room: float, face: Path = SANS
) -> list[TextLine]:
    """Set a text that is wrapped to a width, and return its lines."""
    return [
        words(line, x, top + size * (1 + LEADING * n), size, face, room)
        for n, line in enumerate(wrap(text, size, room, face))
    ]


def moved(ink: Iterable[Ink], across: float, down: float) -> list[Ink]:
    """Return ink that is shifted by so many points."""

    def move(mark: Ink) -> Ink:
        if isinstance(mark, PenLine):
            return mark._replace(points=[point + complex(across, down) for point in mark.points])
        if isinstance(mark, Rectangle):
            return mark._replace(x=mark.x + across, y=mark.y + down)
        return mark._replace(x=mark.x + across, baseline=mark.baseline + down)

    return list(map(move, ink))


def stacked(blocks: Iterable[InkBlock]) -> InkBlock:
    """Return blocks one under another, as one."""
    ink, top = list[Ink](), 0.0
    for block, height in blocks:
        ink += moved(block, 0, top)
        top += height
    return ink, top
