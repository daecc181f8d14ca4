"""The SVG files in assets/art are read here, and rasterised at any size."""

import io
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import pygame
from pygame import Color, FRect, Surface

from aqre.paths import ASSETS

Size = tuple[int, int]

_VIEW_BOX = re.compile(r'viewBox="([^"]+)"')
_PIN = (
    r'<pin art="(.+?)" x="(.+?)" y="(.+?)" side="(.+?)" turn="(.+?)" facing="(.+?)"'
    r'(?: bud="(.+?) (.+?)")?/>'
)
_FINE_DETAIL = r'(?s)<g class="fine">.*?</g>'


class Pin(NamedTuple):
    """A pin is a place in one drawing for a flower from another."""

    art: str
    x: float
    y: float
    side: float
    turn: float  # degrees clockwise
    facing: float  # the share of its width that shows
    bud_turn: float = 0  # of the bud that it opens from
    bud_length: float = 0


@dataclass(frozen=True)
class Artwork:
    """An artwork is the source of one drawing."""

    svg: str

    @classmethod
    def named(cls, name: str) -> Self:
        """Read a shipped drawing."""
        return cls((ASSETS / "art" / f"{name}.svg").read_text(encoding="ascii"))

    @property
    def box(self) -> FRect:
        """Return the extent of the drawing, in its own units."""
        return FRect([float(n) for n in next(_VIEW_BOX.finditer(self.svg))[1].split()])

    @property
    def pins(self) -> list[Pin]:
        """Return the places for flowers, in painting order."""
        return [
            Pin(art, *map(float, filter(None, place))) for art, *place in re.findall(_PIN, self.svg)
        ]

    def simplified(self) -> Self:
        """Return the drawing without the details that are lost at a small size, and slow."""
        return type(self)(re.sub(_FINE_DETAIL, "", self.svg))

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


def shadow(picture: Surface, blur: float, colour: Color) -> Surface:
    """Return the shadow of a picture, at the same size and soft over about `blur` pixels."""
    shrink = max(1, blur / 2)
    coarse = [max(1, round(side / shrink)) for side in picture.size]
    small = pygame.transform.scale(picture, coarse)
    small.fill((0, 0, 0, colour.a), special_flags=pygame.BLEND_RGBA_MULT)
    small.fill((colour.r, colour.g, colour.b, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.smoothscale(blurred(small, 2), picture.size)


def blurred(picture: Surface, radius: int) -> Surface:
    """Return a picture out of focus. Two box blurs look like a Gaussian one, and cost far less."""
    if min(picture.size) <= 2 * radius:
        return picture
    return pygame.transform.box_blur(pygame.transform.box_blur(picture, radius), radius)
