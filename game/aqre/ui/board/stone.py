"""A board is set in a stone, which lies on the table."""

from functools import cache, lru_cache
from itertools import product
from random import Random

import pygame
from pygame import Rect, Surface

from aqre.ui.page import shapes
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette

_RADIUS, _THICKNESS = 15, 6
"""These are in layout units."""
_PATCH = 256
"""This is the side of the square of fine grain that is repeated over the stone, in pixels."""


def paint(target: Surface, rect: Rect, palette: Palette, scale: float) -> None:
    """Paint the bare stone and its shadow. It is kept with the backdrop, so it may take a while."""
    radius, line = round(_RADIUS * scale), max(1, round(scale))
    if palette.name == "contrast":
        shapes.box(target, rect, radius, palette.paper, palette.edge, line)
        return
    thickness = round(_THICKNESS * scale)
    foot = rect.move(0, thickness)
    shapes.shadow(target, foot.move(2 * line, 0), round(16 * scale))
    shapes.shadow(target, foot.inflate(-2 * line, -2 * line), round(6 * scale))
    for drop in range(thickness, 0, -1):  # Its near side, darker towards the table.
        side = mix(palette.stone, "#2e1c10", 0.2 + 0.26 * drop / thickness)
        shapes.box(target, rect.move(0, drop), radius, stroke=side, width=3)
    target.blit(_top(rect.size, palette.stone, radius, line), rect)


def speckle(surface: Surface) -> None:
    """Give a surface the fine grain of the stone, leaving its brightness as it is on average."""
    surface.fill((4, 4, 4), special_flags=pygame.BLEND_RGB_SUB)
    for corner in product(range(0, surface.width, _PATCH), range(0, surface.height, _PATCH)):
        surface.blit(_noise((_PATCH, _PATCH), 8), corner, special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=1)
def _top(size: tuple[int, int], stone: str, radius: int, line: int) -> Surface:
    top = Surface(size, pygame.SRCALPHA)
    whole, is_pale = top.get_rect(), pygame.Color(stone).grayscale().r > 127
    shapes.box(top, whole, radius, mix(stone, "#ffffff", 0.5 if is_pale else 0.16))
    shapes.box(top, whole.inflate(-3 * line, -3 * line), radius - line, stone)
    for patches, depth in (((7, 9), 7), ((16, 90), 6)):  # Clouds, then the beds of the rock.
        clouds = pygame.transform.smoothscale(_noise(patches, depth), size)
        top.blit(clouds, special_flags=pygame.BLEND_RGB_SUB)
    speckle(top)
    return top


@cache
def _noise(size: tuple[int, int], depth: int) -> Surface:
    """Return random greys from 0 to `depth`, the same every time."""
    levels = Random(depth).randbytes(size[0] * size[1])
    image = pygame.image.frombytes(levels, size, "P")
    image.set_palette([(level * (depth + 1) // 256,) * 3 for level in range(256)])
    return image.convert(32)
