"""The SVG files in assets/art are read here, and set in a scene at any size."""

import io
import re
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Color, FRect, Rect, Surface
from pygame.transform import box_blur, rotozoom, scale, smoothscale

from aqre.paths import ASSETS

Size = tuple[int, int]
Sprite = tuple[Surface, Rect]

_VIEW_BOX = re.compile(r'viewBox="([^"]+)"')
_PIN = (
    r'<pin art="(.+?)" x="(.+?)" y="(.+?)" side="(.+?)" turn="(.+?)" facing="(.+?)"'
    r'(?: bud="(.+?) (.+?)")?/>'
)
_FINE_DETAIL = r'(?s)<g class="fine">.*?</g>'

UNITS = 1000  # to the height of a wide window, in scenes and in the drawings they are made of

_TABLE_SHADE = Color(44, 22, 22, 120)
_PETAL_SHADE = Color(140, 60, 104, 120)
_SMALL_FLOWER = 95  # pixels; below this, veins are finer than a pixel, and slow
_LARGE_FLOWER = 120  # units; above this, flowers are near enough to shade one another


class Pin(NamedTuple):
    """A pin is a place in one drawing for a flower from another. It is measured in pixels."""

    art: str
    x: float
    y: float
    side: float
    turn: float  # degrees clockwise
    facing: float  # the share of its width that shows
    bud_turn: float  # of the bud that it opens from
    bud_length: float

    def holding(self, bloom: Surface) -> Sprite:
        """Return a flower as it is seen on this pin."""
        aside = smoothscale(bloom, (max(1, bloom.width * self.facing), bloom.height))
        image = rotozoom(aside, -self.turn, self.side / bloom.height)
        return image, image.get_rect(center=(self.x, self.y))


class Artwork:
    """An artwork is the source of one shipped drawing."""

    def __init__(self, name: str) -> None:
        self.svg = (ASSETS / "art" / f"{name}.svg").read_text(encoding="ascii")
        self.box = FRect([float(n) for n in next(_VIEW_BOX.finditer(self.svg))[1].split()])
        """This is the extent of the drawing, in its own units."""

    def pins(self, left: float, top: float, zoom: float) -> list[Pin]:
        """Return the pins in painting order, for a drawing with its origin at this pixel."""
        pins = []
        for art, *numbers in re.findall(_PIN, self.svg):
            x, y, side, turn, facing, bud_turn, length = (float(n or 0) for n in numbers)
            x, y = left + x * zoom, top + y * zoom
            pins.append(Pin(art, x, y, side * zoom, turn, facing, bud_turn, length * zoom))
        return pins

    def render(self, size: tuple[float, float], view: FRect | None = None) -> Surface:
        """Draw the part `view` of the drawing, or all of it, stretched to fill `size`."""
        x, y, width, height = view or self.box
        pixels_x, pixels_y = (max(1, round(side)) for side in size)
        frame = (
            f'width="{pixels_x}" height="{pixels_y}" preserveAspectRatio="none" '
            f'viewBox="{x:.3f} {y:.3f} {width:.3f} {height:.3f}"'
        )
        source = _VIEW_BOX.sub(frame, self.svg, count=1)
        loaded = pygame.image.load(io.BytesIO(source.encode("ascii")), "art.svg")
        # The loader's channel order is not the screen's, and blits between the two are slow.
        return loaded.convert(Surface((1, 1), pygame.SRCALPHA))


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


class Prop(NamedTuple):
    """A prop is a drawing with its origin at (x, y), in units."""

    art: str
    x: float
    y: float
    zoom: float = 1
    in_flower: bool = True
    lift: float = 0  # its height above a table seen from above, on which it casts a shadow

    def layers(self, view: Vista) -> list[Sprite]:
        """Return what to blit, in order, to put it in a picture."""
        art, (x, y) = Artwork(self.art), view.at(self.x, self.y)
        zoom, lift = self.zoom * view.scale, self.lift * view.scale
        box = art.box
        area = Rect(x + box.x * zoom, y + box.y * zoom, box.w * zoom, box.h * zoom)
        # What lies just outside the window may still cast a shadow into it.
        area = area.clip(Rect((0, 0), view.size).inflate(4 * lift, 4 * lift))
        if not area:
            return []
        part = FRect((area.x - x) / zoom, (area.y - y) / zoom, area.w / zoom, area.h / zoom)
        body = art.render(area.size, part)
        flowers = _flowers(art.pins(x, y, zoom), zoom) if self.in_flower else []
        if not self.lift:
            return [(body, area), *flowers]
        body.blits([(image, place.move(-area.x, -area.y)) for image, place in flowers])
        return [
            (_shadow(body, lift * 0.6, _TABLE_SHADE), area.move(lift * 0.7, lift)),
            (body, area),
        ]


def _flowers(pins: list[Pin], zoom: float) -> list[Sprite]:
    """Return a flower for each pin. One drawing's pins all hold the same kind."""
    if not pins:
        return []
    art, side = Artwork(pins[0].art), max(pin.side for pin in pins)
    is_near = side > _LARGE_FLOWER * zoom
    if side < _SMALL_FLOWER and not is_near:
        art.svg = re.sub(_FINE_DETAIL, "", art.svg)
    # Drawn a little large, so that turning it does not soften it.
    bloom = art.render((side * 1.3, side * 1.3))
    flowers = [pin.holding(bloom) for pin in pins]
    if is_near:
        _shade_one_another(flowers, 6 * zoom)
    return flowers


def _shade_one_another(flowers: list[Sprite], drop: float) -> None:
    """Darken each flower where the next, which lies over it, would shade it."""
    for (under, place), (over, above) in pairwise(flowers):
        shade = Surface(under.size)
        shade.fill("white")
        cast = _shadow(over, drop, _PETAL_SHADE)
        shade.blit(cast, above.move(drop / 2 - place.x, drop - place.y))
        under.blit(shade, special_flags=pygame.BLEND_RGB_MULT)


def _shadow(picture: Surface, blur: float, colour: Color) -> Surface:
    """Return the shadow of a picture, at the same size and soft over about `blur` pixels."""
    shrink = max(1, blur / 2)
    coarse = [max(1, round(side / shrink)) for side in picture.size]
    small = scale(picture, coarse)
    small.fill((0, 0, 0, colour.a), special_flags=pygame.BLEND_RGBA_MULT)
    small.fill((colour.r, colour.g, colour.b, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return smoothscale(blurred(small, 2), picture.size)


def blurred(picture: Surface, radius: int) -> Surface:
    """Return a picture out of focus. Two box blurs look like a Gaussian one, and cost far less."""
    if min(picture.size) <= 2 * radius:
        return picture
    return box_blur(box_blur(picture, radius), radius)
