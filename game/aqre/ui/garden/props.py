"""A prop stands in a scene: it is a drawing, the flowers pinned to it, and their shadows."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pygame import BLEND_RGB_MULT, Color, FRect, Rect, Surface
from pygame.transform import rotozoom, smoothscale

from aqre.ui.garden.artwork import Artwork, Pin, Size, shadow

UNITS = 1000  # to the height of a wide window, in scenes and in the drawings they are made of

Sprite = tuple[Surface, Rect]

_TABLE_SHADE = Color(44, 22, 22, 120)
_PETAL_SHADE = Color(140, 60, 104, 120)
_SMALL_FLOWER = 95  # pixels; below this, veins are finer than a pixel
_LARGE_FLOWER = 120  # units; above this, flowers are near enough to shade one another


class Vista(NamedTuple):
    """A vista is the part of a scene that a picture shows."""

    size: Size
    scale: float
    """So many pixels make a unit."""
    left: float = 0
    top: float = 0

    @property
    def box(self) -> FRect:
        """Return what it shows, in units."""
        return FRect(self.left, self.top, self.size[0] / self.scale, self.size[1] / self.scale)

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Return a point of the scene, in pixels."""
        return (x - self.left) * self.scale, (y - self.top) * self.scale

    def rect(self, box: FRect) -> Rect:
        """Return a part of the scene, in pixels."""
        left, top, right, bottom = map(round, (*self.at(*box.topleft), *self.at(*box.bottomright)))
        return Rect(left, top, right - left, bottom - top)


@dataclass(frozen=True)
class Prop:
    """A prop is a drawing with its origin at (x, y), in units."""

    art: str
    x: float
    y: float
    zoom: float = 1
    in_flower: bool = True
    lift: float = 0  # its height above a table seen from above, on which it casts a shadow

    def layers(self, view: Vista) -> list[Sprite]:
        """Return what to blit, in order, to put it in a picture."""
        art, (x, y) = Artwork.named(self.art), view.at(self.x, self.y)
        zoom, lift = self.zoom * view.scale, self.lift * view.scale
        box = art.box
        area = Rect(x + box.x * zoom, y + box.y * zoom, box.w * zoom, box.h * zoom)
        # What lies just outside the window may still cast a shadow into it.
        area = area.clip(Rect((0, 0), view.size).inflate(4 * lift, 4 * lift))
        if not area:
            return []
        part = FRect((area.x - x) / zoom, (area.y - y) / zoom, area.w / zoom, area.h / zoom)
        body = art.render(area.size, part)
        flowers = _flowers(art.pins, x, y, zoom) if self.in_flower else []
        if not self.lift:
            return [(body, area), *flowers]
        body.blits([(image, place.move(-area.x, -area.y)) for image, place in flowers])
        return [(shadow(body, lift * 0.6, _TABLE_SHADE), area.move(lift * 0.7, lift)), (body, area)]


def _flowers(pins: list[Pin], x: float, y: float, zoom: float) -> list[Sprite]:
    """Return a flower for each pin. One drawing's pins all hold the same kind."""
    if not pins:
        return []
    art, largest = Artwork.named(pins[0].art), max(pin.side for pin in pins)
    if largest < _LARGE_FLOWER and largest * zoom < _SMALL_FLOWER:
        art = art.simplified()
    # Drawn a little large, so that turning it does not soften it.
    side = largest * zoom * 1.3
    bloom = art.render((side, side))
    layers = []
    for pin in pins:
        aside = smoothscale(bloom, (max(1, bloom.width * pin.facing), bloom.height))
        image = rotozoom(aside, -pin.turn, pin.side * zoom / bloom.height)
        layers.append((image, image.get_rect(center=(x + pin.x * zoom, y + pin.y * zoom))))
    if largest > _LARGE_FLOWER:
        _shade_one_another(layers, 6 * zoom)
    return layers


def _shade_one_another(flowers: list[Sprite], drop: float) -> None:
    """Darken each flower where the next, which lies over it, would shade it."""
    for (under, place), (over, above) in pairwise(flowers):
        shade = Surface(under.size)
        shade.fill("white")
        cast = shadow(over, drop, _PETAL_SHADE)
        shade.blit(cast, above.move(drop / 2 - place.x, drop - place.y))
        under.blit(shade, special_flags=BLEND_RGB_MULT)
