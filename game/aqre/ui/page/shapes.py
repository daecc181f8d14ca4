"""Smooth-edged shapes are drawn at the size at which they are shown."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Rect, Surface


def svg(size: tuple[int, int], body: str, box: tuple[float, float] | None = None) -> Surface:
    """Draw SVG elements, whose coordinates run over `box`, or else in pixels."""
    width, height = max(size[0], 1), max(size[1], 1)
    across, down = box or (width, height)
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {across} {down}">{body}</svg>'
    )
    return pygame.image.load(BytesIO(text.encode()), "shape.svg").convert_alpha()


@lru_cache(maxsize=128)
def _rounded(radius: int, fill: str, stroke: str, width: int, opacity: float) -> Surface:
    """Draw a rounded square with one straight pixel in the middle of each side."""
    side, inset = 2 * radius + 1, width / 2
    return svg(
        (side, side),
        f'<rect x="{inset}" y="{inset}" width="{side - width}" height="{side - width}" '
        f'rx="{radius - inset}" fill="{fill}" fill-opacity="{opacity}" '
        f'stroke="{stroke}" stroke-width="{width}"/>',
    )


def box(
    target: Surface,
    rect: Rect,
    radius: int,
    fill: str = "none",
    stroke: str = "none",
    width: int = 0,
    opacity: float = 1,
) -> None:
    """Draw a rounded rectangle. `opacity` applies to the fill."""
    radius = min(max(radius, width, 1), min(rect.size) // 2)
    if radius > 0:
        sprite = _rounded(radius, fill, stroke, min(width, radius), opacity)
        stretch(target, sprite, rect, radius, hollow=fill == "none")


@lru_cache(maxsize=4)
def _shadow(reach: int) -> Surface:
    """Draw a shadow that is darkest in its middle pixel, and fades away over `reach` pixels."""
    stops = "".join(
        f'<stop offset="{i / 6}" stop-color="#1c0e08" stop-opacity="{0.62 * (1 - i / 6) ** 2}"/>'
        for i in range(7)
    )
    body = (
        f'<radialGradient id="g" cx="50%" cy="50%" r="50%">{stops}</radialGradient>'
        '<rect width="2" height="2" fill="url(#g)"/>'
    )
    return svg((2 * reach + 1, 2 * reach + 1), body, (2, 2))


def shadow(target: Surface, rect: Rect, blur: int) -> None:
    """Draw the soft shadow that an opaque card casts on the table."""
    around = rect.inflate(4 * blur, 4 * blur).move(0, blur // 3)
    stretch(target, _shadow(3 * blur), around, 3 * blur, hollow=True)


def stretch(target: Surface, sprite: Surface, rect: Rect, corner: int, *, hollow: bool) -> None:
    """Draw a sprite's corners as they are, and its middle row and column stretched between."""

    def spans(start: int, length: int) -> list[tuple[int, int, int, int]]:
        return [
            (0, corner, start, corner),
            (corner, 1, start + corner, length - 2 * corner),
            (corner + 1, corner, start + length - corner, corner),
        ]

    for left, across, x, width in spans(rect.x, rect.width):
        for top, down, y, height in spans(rect.y, rect.height):
            middle = left == top == corner
            if width <= 0 or height <= 0 or (middle and hollow):
                continue
            if (width, height) == (across, down):
                target.blit(sprite, (x, y), (left, top, across, down))
            elif middle and (colour := sprite.get_at((corner, corner))).a == 255:
                target.fill(colour, Rect(x, y, width, height).clip(target.get_clip()))
            else:
                piece = sprite.subsurface(left, top, across, down)
                target.blit(pygame.transform.scale(piece, (width, height)), (x, y))


def mix(colour: str, other: str, share: float) -> str:
    red, green, blue, _ = pygame.Color(colour).lerp(other, share)
    return f"#{red:02x}{green:02x}{blue:02x}"


@lru_cache(maxsize=4)
def star(colour: str, side: int) -> Surface:
    """Draw the mark of a flawless solve."""
    path = "M10 1Q11 9 19 10Q11 11 10 19Q9 11 1 10Q9 9 10 1Z"
    return svg((side, side), f'<path d="{path}" fill="{colour}" stroke="#fffaf2"/>', (20, 20))
