"""Pots and the tea things are drawn from the front and from above."""

from random import uniform
from typing import NamedTuple

from aqre_tools.assets.curves import Vector, fractions, heading, mirrored
from aqre_tools.assets.svg import (
    curve,
    fading,
    fill,
    glow,
    jitter,
    linear,
    loop,
    mix,
    oval,
    radial,
    sliver,
    stroke,
)

UMBER = "#2c1a10"
GILT = "#c49c50"
TEA = ("#d08c3c", "#b06424", "#7c3c14")


class Ware(NamedTuple):
    """A ware is a clay, or the glaze on it."""

    light: str
    body: str
    dark: str
    glazed: bool = True

    def turned(self, radius: float) -> str:
        """Return the paint for a round vessel lit from the left."""
        light, body, dark, _ = self
        bright, rim = mix(light, body, 0.6), mix(body, dark, 0.7)
        return linear(-radius, radius, body, light, bright, body, dark, rim)


TERRACOTTA = Ware("#dfa47c", "#bd7852", "#80472f", glazed=False)
PALE_CLAY = Ware("#ecd0ac", "#cfa67e", "#92704f", glazed=False)
CELADON = Ware("#d3e3d0", "#9dbba8", "#5c7f74")
PORCELAIN = Ware("#fffcf2", "#e9e0cc", "#a9a08e")
SLATE = Ware("#8ea4b8", "#566e8a", "#303f58")


def _arc(y: float, radius: float) -> list[Vector]:
    """Return the near half of a level circle, from right to left."""
    steps = [heading(angle) * radius for angle in fractions(5, 90, 270)]
    return [complex(step.real, y + step.imag * 0.2) for step in steps]


def _vessel(top: float, foot: float, *radii: float) -> str:
    """Return the side of a vessel with the given radii at even steps from its mouth to its foot."""
    wall = list(map(complex, radii, fractions(len(radii), top, foot)))
    return loop(wall + _arc(foot, radii[-1]) + mirrored(wall[::-1]) + _arc(top, radii[0])[::-1])


def pot(ware: Ware, radius: float, height: float) -> None:
    """Draw a pot standing on the origin, filled with bark and moss."""
    glow(radius * 0.55 + 1j, radius * 1.9, radius * 0.36, UMBER, 0.5)
    glow(radius * 0.1 + 2j, radius * 1.05, radius * 0.26, UMBER, 0.8)
    profile = (0.95, 1.06, 1.04, 0.9, 0.62) if ware.glazed else (0.96, 0.69)
    side = _vessel(-height, 0, *[radius * share for share in profile])
    fill(side, ware.turned(radius))
    fill(side, linear(-height * 0.8j, radius * 0.15j, *fading(UMBER, 0.34, 0.02, 0.04, 0.3)))
    collar = height * (0.06 if ware.glazed else 0.2)
    rim = _vessel(-height, collar - height, radius, radius * 0.97)
    fill(rim, ware.turned(radius))
    if ware.glazed:
        glow(complex(-radius * 0.55, -height * 0.52), radius * 0.13, height * 0.24, "#ffffff", 0.6)
        for y in (0.7, 0.66):
            stroke(curve(*_arc(-height * y, radius * 1.06)), GILT, radius / 60, 0.8)
    fill(oval(-height * 1j, radius, radius * 0.2), ware.light)
    fill(oval(-height * 1j, radius * 0.9, radius * 0.16), "#3c2a1c")
    for colour in ("#6c4c30", "#66783c"):
        spots = [jitter(radius * 0.7) for _ in range(4)]
        chips = [complex(p.real, p.imag * 0.1 - height) for p in spots]
        fill([oval(p, radius * 0.14, radius * 0.07) for p in chips], colour)


def pot_from_above(ware: Ware, radius: float) -> None:
    """Draw a pot centred on the origin."""
    slant = radius * (0.7 + 0.7j)
    fill(oval(0, radius), linear(-slant, slant, ware.light, ware.body, ware.dark))
    stroke(oval(0, radius * 0.95), ware.light, radius * 0.03, 0.7)
    fill(oval(0, radius * 0.89), linear(-slant, slant, ware.dark, ware.body))
    fill(oval(0, radius * 0.82), "#33231a")
    for colour in ("#523822", "#6e4c2e", "#8a6540", "#5e7038"):
        chips = ""
        for _ in range(26):
            at = heading(uniform(0, 360)) * radius * uniform(0.3, 0.74)
            chips += loop([at + heading(a) * 7 + jitter(3) for a in (0, 90, 180, 270)])
        fill(chips, colour)


def teacup() -> None:
    """Draw a cup of tea on its saucer, standing on the origin."""
    light, body, dark, _ = PORCELAIN
    glow(16 + 5j, 92, 21, UMBER, 0.6)
    fill(oval(-1j, 66, 16), dark)
    fill(oval(-4j, 68, 16), linear(-68, 68, light, body))
    stroke(oval(-4j, 67, 15.5), GILT, 1.2)
    glow(10 - 3j, 42, 10, UMBER, 0.4)
    handle = curve(38 - 46j, 56 - 49j, 61 - 36j, 48 - 23j, 30 - 17j)
    stroke(handle, dark, 6.5)
    stroke(handle, body, 4.2)
    fill(_vessel(-54, -6, 44, 42, 35, 19), PORCELAIN.turned(44))
    stroke(curve(*_arc(-45, 42.6)), SLATE.body, 2.6, 0.85)
    fill(oval(-54j, 44, 9.5), linear(-44, 44, body, light))
    fill(oval(-51.6j, 37, 6.4), linear(37, -37, *TEA))
    stroke(oval(-54j, 44, 9.5), GILT, 1.3)
    for steam in ((-9 - 58j, -17 - 86j, -3 - 114j), (8 - 58j, -94j, 14 - 130j)):
        for width in (11, 6):
            fill(sliver(*steam, width), "#ffffff", 0.07)


def teacup_from_above() -> None:
    """Draw a cup of tea on its saucer, centred on the origin."""
    light, body, *_ = PORCELAIN
    lit = linear(-55 - 55j, 55 + 55j, light, light, body)
    hollow = linear(-40 - 40j, 40 + 40j, "#d5cbb4", light)
    fill(oval(0, 78), lit)
    fill(oval(0, 64), hollow)
    stroke(oval(0, 77), GILT, 1.6)
    stroke(oval(0, 71), SLATE.body, 2.4, 0.8)
    glow(9 + 12j, 70, 70, UMBER, 0.75)
    for shift, colour, width in ((1 + 3j, "#a89c84", 12), (0, light, 10), (0, GILT, 1)):
        stroke(curve(30 + 36j + shift, 47 + 56j + shift), colour, width)
    fill(oval(0, 51), lit)
    fill(oval(0, 47), hollow)
    stroke(oval(0, 50.5), GILT, 1.5)
    fill(oval(0, 40), radial(9 + 11j, 54, *TEA))
    fill(sliver(-31 + 2j, -23 - 22j, 1 - 32j, 4), "#ffffff", 0.35)
