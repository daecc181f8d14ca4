"""Text is wrapped and fitted to its box. It is always shown as it is: there is no markup."""

import unicodedata
from functools import lru_cache, partial
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import Surface

from aqre.fonts import east_asian
from aqre.line_breaks import words_of, wrapped
from aqre.paths import ASSETS

Align: TypeAlias = Literal["left", "centre", "right"]


class TextStyle(NamedTuple):
    """A style is a face and a size."""

    face: str
    size: float
    """The size is in layout units."""


SANS, SANS_BOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"
SERIF, SERIF_ITALIC = "SourceSerifPro-Semibold", "SourceSerifPro-It"

LOGO = TextStyle(SERIF, 76)
TITLE = TextStyle(SERIF, 30)
HEADING = TextStyle(SERIF, 21)
ASIDE = TextStyle(SERIF_ITALIC, 18)
BODY = TextStyle(SANS, 18)
LABEL = TextStyle(SANS_BOLD, 17)
SMALL = TextStyle(SANS, 15.5)
SMALL_BOLD = TextStyle(SANS_BOLD, 15.5)

_SMALLEST, _TIGHT = 0.6, 0.8
"""Text shrinks to the first share before it is cut off. Below the second, its lines close up."""
_LONGEST_WORD = 30
"""A longer run of letters, such as a link, may be broken anywhere."""


class Fit(NamedTuple):
    """A fit says how a text is set in its room."""

    size: int
    lines: list[str]
    tops: list[int]
    """This says where each line starts, and last where the text ends."""
    whole: bool


class TextBlock(NamedTuple):
    """A block is the image of a text, and whether all of the text is in it."""

    image: Surface
    whole: bool


def font_path(face: str) -> str:
    """Return the file of a face, which is one of ours by name, or any font by its path."""
    return (
        face if face.endswith((".ttf", ".otf")) else (ASSETS / "fonts" / f"{face}.ttf").as_posix()
    )


def face_for(text: str, face: str) -> str:
    other = east_asian(text)
    return other.as_posix() if other else face


@lru_cache(maxsize=48)
def font(face: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(font_path(face), max(pixels, 4))


def showable(text: str) -> str:
    """Drop the characters that take no room, since SDL refuses to draw those alone."""
    typeface = font(SANS, 16)
    composed = unicodedata.normalize("NFC", text)
    return "".join(c for c in composed if c.isprintable() and typeface.size(c)[0])


@lru_cache(maxsize=256)
def line(text: str, face: str, pixels: int, colour: str) -> Surface:
    """Draw one line, cropped to its ink so that it can be centred exactly."""
    image = font(face, pixels).render(text, True, colour)
    return image.subsurface(image.get_bounding_rect())


def width_of(text: str, style: TextStyle) -> int:
    """Return the width of a text on one line, in layout units."""
    return font(face_for(text, style.face), round(style.size)).size(showable(text))[0]


@lru_cache(maxsize=200)
def block(
    text: str, face: str, pixels: int, colour: str, room: tuple[int, int], align: Align
) -> TextBlock:
    """Draw text wrapped to the room's width, in the largest size up to `pixels` that fits."""
    size, lines, tops, whole = fit(text, face, pixels, room)
    face = face_for(text, face)
    typeface = font(face, size)
    rows = [typeface.render(row if typeface.size(row)[0] else " ", True, colour) for row in lines]
    width = max(row.get_width() for row in rows)
    # The East Asian fonts leave more room over their letters than ours do.
    excess = max(0, typeface.get_height() - round(size * 1.3)) if face.endswith("tf") else 0
    image = Surface((width, tops[len(rows) - 1] + typeface.get_height() - excess), pygame.SRCALPHA)
    for top, row in zip(tops, rows, strict=False):
        spare = width - row.get_width()
        image.blit(row, ({"left": 0, "centre": spare // 2, "right": spare}[align], top - excess))
    return TextBlock(image, whole)


@lru_cache(maxsize=400)
def fit(text: str, face: str, pixels: int, room: tuple[int, int]) -> Fit:
    """Fit a text to its room.

    It wraps, then shrinks, then breaks a word, and only then loses its end.
    """
    face = face_for(text, face)
    text = "".join(c if c.isprintable() or c in "\n\xa0" else " " for c in text[:2000])
    paragraphs = [words_of(row) for row in text.split("\n")]
    words = [word.rstrip() for row in paragraphs for word in row if len(word) <= _LONGEST_WORD]
    for size in range(pixels, int(pixels * _SMALLEST) - 1, -max(1, pixels // 18)):
        typeface = font(face, size)
        leading = round(size * (1.27 if size >= pixels * _TIGHT else 1.12)) or 1
        fits = partial(_fits, typeface, room[0])
        lines = [part for row in paragraphs for part in wrapped(row, fits)]
        # An empty line parts two paragraphs, and takes less than a line's height.
        tops = [0, *accumulate(leading if row else leading // 3 for row in lines)]
        most = max(1, sum(bottom <= room[1] for bottom in tops[1:]))
        whole = len(lines) <= most
        if whole and (len(lines) == 1 or all(map(fits, words))):
            break
    if not whole:
        lines[most - 1 :] = [lines[most - 1][:-2].rstrip() + "…"]
    return Fit(size, lines, tops[: len(lines) + 1], whole)


def _fits(typeface: pygame.font.Font, width: int, line: str) -> bool:
    return typeface.size(line)[0] <= width
