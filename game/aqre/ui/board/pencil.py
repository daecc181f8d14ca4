"""Pencil notes are drawn as a sign for each pencil, and as links between cells."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from aqre.engine.grid import each
from aqre.language import later
from aqre.session.notes import Link, Pencil, Relation
from aqre.ui.page import shapes
from aqre.ui.page.theme import Palette
from aqre.ui.viewport import Viewport

TOOL_NAMES = {
    Pencil.CIRCLE: later("Pencil: circle"),
    Pencil.TRIANGLE: later("Pencil: triangle"),
    Pencil.SQUARE: later("Pencil: square"),
    Pencil.CROSS: later("Pencil: cross"),
    Relation.ALIKE: later("Pencil: alike"),
    Relation.DIFFERENT: later("Pencil: different"),
    Relation.ONE_OF: later("Pencil: one of these"),
}
_PENCILS = (
    ("#d2452f", "M-9 0A9 9 0 0 0 9 0A9 9 0 0 0 -9 0Z"),
    ("#1f6fd0", "M0 -9.5L10 8H-10Z"),
    ("#23874a", "M-8 -8H8V8H-8Z"),
    ("#a86a00", "M-8 -8L8 8M8 -8L-8 8"),
)
"""Each pencil has a colour and a shape: a circle, a triangle, a square or a cross."""
_PLACES = (
    ((0, 0),),
    ((-16, 0), (16, 0)),
    ((-16, 15), (16, 15), (0, -16)),
    ((-16, -16), (16, -16), (-16, 16), (16, 16)),
)
"""This says where one, two, three or four signs go, from the middle of a cell."""
_SYMBOLS = {
    Relation.ALIKE: "M-5.5 -2.8H5.5M-5.5 2.8H5.5",
    Relation.DIFFERENT: "M-5.5 -2.6H5.5M-5.5 2.6H5.5M3 -6.8L-3 6.8",
    Relation.ONE_OF: "M-6.4 -3L-3.4 -5V5M0.6 0H6.6M3.6 -3V3",
}


def sign(pencil: int, x: float, y: float, zoom: float) -> str:
    """Return SVG elements for one pencil's sign, about 20 units wide at a zoom of 1."""
    colour, path = _PENCILS[pencil]
    return (
        f'<g transform="translate({x} {y}) scale({zoom})" fill="none" stroke-linejoin="round" '
        f'stroke-linecap="round"><path d="{path}" stroke="#fffdf6" stroke-width="7.5"/>'
        f'<path d="{path}" stroke="{colour}" stroke-width="4"/></g>'
    )


def signs(pencils: int, *, beside_number: bool) -> str:
    """Return SVG elements for a cell 100 units wide, with a sign for each bit of `pencils`."""
    used = [pencil for pencil in range(len(_PENCILS)) if pencils >> pencil & 1]
    centre, room = (65, 0.68) if beside_number else (50, 1.05)
    zoom = room * (1.5 if len(used) == 1 else 1.05)
    return "".join(
        sign(pencil, centre + x * room, centre + y * room, zoom)
        for pencil, (x, y) in zip(used, _PLACES[len(used) - 1], strict=True)
    )


def draw_links(target: Surface, view: Viewport, links: tuple[Link, ...], palette: Palette) -> None:
    """Draw a thread through the cells of each link, with a badge that says how they relate."""
    side, badges = view.side, []
    width = max(2, round(side * 0.035))
    for link in links:
        if view.bounds(link.cells).colliderect(view.rect):
            points = [Vector2(view.cell_rect(cell).center) for cell in each(link.cells)]
            for colour, thickness in (("#fffdf6", width + 2), (palette.link, width)):
                for start, end in pairwise(points):
                    pygame.draw.aaline(target, colour, start, end, thickness)
            badges += [(_bead(max(6, round(side * 0.15)), palette), point) for point in points]
            badge = badge_of(link.relation, max(13, round(side * 0.4)), palette)
            badges.append((badge, points[0].lerp(points[1], 0.5)))
    target.fblits((image, image.get_rect(center=place)) for image, place in badges)


@lru_cache(maxsize=2)
def _bead(size: int, palette: Palette) -> Surface:
    body = f'<circle cx="5" cy="5" r="4.2" fill="{palette.link}" stroke="#fffdf6"/>'
    return shapes.svg((size, size), body, (10, 10))


@lru_cache(maxsize=6)
def badge_of(relation: Relation, size: int, palette: Palette) -> Surface:
    body = (
        f'<g transform="translate(12 12)" stroke="{palette.link}" stroke-linecap="round" '
        'stroke-linejoin="round"><circle r="10.8" fill="#fffdf6" stroke-width="1.6"/>'
        f'<path d="{_SYMBOLS[relation]}" fill="none" stroke-width="2.2"/></g>'
    )
    return shapes.svg((size, size), body, (24, 24))
