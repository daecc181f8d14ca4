"""Text, wrapped and fitted to its box. It is always shown as it is: there is no markup."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import Surface

from aqre.fonts import east_asian
from aqre.paths import ASSETS

Align: TypeAlias = Literal["left", "centre", "right"]


class TextStyle(NamedTuple):
    face: str
    size: float
    """In layout units."""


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

_SMALLEST = 0.72
"""How far text may shrink to fit before its end is cut off."""


class Block(NamedTuple):
    image: Surface
    whole: bool


def font_path(face: str) -> str:
    """A face is one of ours by name, or any font by its path."""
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
    """Text without the characters that take no room, since SDL refuses to draw those alone."""
    typeface = font(SANS, 16)
    composed = unicodedata.normalize("NFC", text)
    return "".join(c for c in composed if c.isprintable() and typeface.size(c)[0])


@lru_cache(maxsize=256)
def line(text: str, face: str, pixels: int, colour: str) -> Surface:
    """One line, cropped to its ink so that it can be centred exactly."""
    image = font(face, pixels).render(text, True, colour)
    return image.subsurface(image.get_bounding_rect())


@lru_cache(maxsize=160)
def block(
    text: str, face: str, pixels: int, colour: str, room: tuple[int, int], align: Align
) -> Block:
    """Text wrapped to the room's width, in the largest size up to `pixels` that fits."""
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text[:2000])
    face = face_for(text, face)
    for size in range(pixels, int(pixels * _SMALLEST) - 1, -max(1, pixels // 18)):
        typeface, leading = font(face, size), round(size * 1.27) or 1
        lines = [part for row in text.split("\n") for part in _wrap(row, typeface, room[0])]
        # An empty line parts two paragraphs, and takes less than a line's height.
        tops = [0, *accumulate(leading if row else leading // 3 for row in lines)]
        most = max(1, sum(bottom <= room[1] for bottom in tops[1:]))
        if whole := len(lines) <= most:
            break
    if not whole:
        lines[most - 1 :] = [lines[most - 1][:-2].rstrip() + "…"]
    rows = [typeface.render(row if typeface.size(row)[0] else " ", True, colour) for row in lines]
    width = max(row.get_width() for row in rows)
    image = Surface((width, tops[len(rows) - 1] + typeface.get_height()), pygame.SRCALPHA)
    for top, row in zip(tops, rows, strict=False):
        spare = width - row.get_width()
        image.blit(row, ({"left": 0, "centre": spare // 2, "right": spare}[align], top))
    return Block(image, whole)


def _wrap(text: str, typeface: pygame.font.Font, width: int) -> list[str]:
    lines = [""]
    for word in re.split("(?<![−=]) (?![−=])", text):  # A difference stays on one line.
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if typeface.size(joined)[0] <= width:
            lines[-1] = joined
        elif typeface.size(word)[0] <= width:
            lines.append(word)
        else:  # A link, say: break it anywhere.
            for letter in joined[len(lines[-1]) :]:
                if typeface.size(lines[-1] + letter)[0] > width:
                    lines.append("")
                lines[-1] += letter
    return lines
