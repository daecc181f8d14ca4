"""Pots and the tea things are drawn from the front and from above."""

from collections.abc import Sequence
from dataclasses import dataclass

from aqre_tools.assets.curves import Vector, fractions, heading, jitter, mirrored
from aqre_tools.assets.svg import Drawing, curve, loop, mix, oval, sliver

UMBER = "#2c1a10"
GILT = "#c49c50"
TEA = ("#d08c3c", "#b06424", "#7c3c14")


@dataclass(frozen=True)
class Ware:
    """A ware is a clay, or the glaze on it."""

    light: str
    body: str
    dark: str
    glazed: bool = True

    def turned(self, art: Drawing, radius: float) -> str:
        """Return the paint for a round vessel lit from the left."""
        rim = mix(self.body, self.dark, 0.7)
        stops = (self.body, self.light, mix(self.light, self.body, 0.6), self.body, self.dark, rim)
        return art.linear(-radius, radius, stops)


TERRACOTTA = Ware("#dfa47c", "#bd7852", "#80472f", glazed=False)
PALE_CLAY = Ware("#ecd0ac", "#cfa67e", "#92704f", glazed=False)
CELADON = Ware("#d3e3d0", "#9dbba8", "#5c7f74")
PORCELAIN = Ware("#fffcf2", "#e9e0cc", "#a9a08e")
SLATE = Ware("#8ea4b8", "#566e8a", "#303f58")


def _arc(y: float, radius: float) -> list[Vector]:
    """Return the near half of a level circle, from right to left."""
    steps = [heading(angle) * radius for angle in fractions(5, 90, 270)]
    return [complex(step.real, y + step.imag * 0.2) for step in steps]


def _vessel(top: float, foot: float, radii: Sequence[float]) -> str:
    """Return the side of a vessel with the given radii at even steps from its mouth to its foot."""
    wall = [complex(r, y) for r, y in zip(radii, fractions(len(radii), top, foot), strict=True)]
    return loop([*wall, *_arc(foot, radii[-1]), *mirrored(wall[::-1]), *_arc(top, radii[0])[::-1]])


def pot(art: Drawing, ware: Ware, radius: float, height: float) -> None:
    """Draw a pot standing on the origin, filled with bark and moss."""
    art.glow(radius * 0.55 + 1j, radius * 1.9, radius * 0.36, UMBER, 0.5)
    art.glow(radius * 0.1 + 2j, radius * 1.05, radius * 0.26, UMBER, 0.8)
    profile = (0.95, 1.06, 1.04, 0.9, 0.62) if ware.glazed else (0.96, 0.69)
    side = _vessel(-height, 0, [radius * share for share in profile])
    art.fill(side, ware.turned(art, radius))
    shade = [(UMBER, 0.34), (UMBER, 0.02), (UMBER, 0.04), (UMBER, 0.3)]
    art.fill(side, art.linear(-height * 0.8j, radius * 0.15j, shade))
    collar = height * (0.06 if ware.glazed else 0.2)
    rim = _vessel(-height, collar - height, (radius, radius * 0.97))
    art.fill(rim, ware.turned(art, radius))
    if ware.glazed:
        art.glow(
            complex(-radius * 0.55, -height * 0.52), radius * 0.13, height * 0.24, "#ffffff", 0.6
        )
        for y in (0.7, 0.66):
            art.stroke(curve(_arc(-height * y, radius * 1.06)), GILT, radius / 60, 0.8)
    art.fill(oval(-height * 1j, radius, radius * 0.2), ware.light)
    art.fill(oval(-height * 1j, radius * 0.9, radius * 0.16), "#3c2a1c")
    for colour in ("#6c4c30", "#66783c"):
        spots = [jitter(art.rng, radius * 0.7) for _ in range(4)]
        chips = [complex(p.real, p.imag * 0.1 - height) for p in spots]
        art.fill("".join(oval(p, radius * 0.14, radius * 0.07) for p in chips), colour)


def pot_from_above(art: Drawing, ware: Ware, radius: float) -> None:
    """Draw a pot centred on the origin."""
    slant = radius * (0.7 + 0.7j)
    art.fill(oval(0, radius), art.linear(-slant, slant, (ware.light, ware.body, ware.dark)))
    art.stroke(oval(0, radius * 0.95), ware.light, radius * 0.03, 0.7)
    art.fill(oval(0, radius * 0.89), art.linear(-slant, slant, (ware.dark, ware.body)))
    art.fill(oval(0, radius * 0.82), "#33231a")
    for colour in ("#523822", "#6e4c2e", "#8a6540", "#5e7038"):
        chips = ""
        for _ in range(26):
            at = heading(art.rng.uniform(0, 360)) * radius * art.rng.uniform(0.3, 0.74)
            chips += loop([at + heading(a) * 7 + jitter(art.rng, 3) for a in (0, 90, 180, 270)])
        art.fill(chips, colour)


def teacup(art: Drawing) -> None:
    """Draw a cup of tea on its saucer, standing on the origin."""
    art.glow(16 + 5j, 92, 21, UMBER, 0.6)
    art.fill(oval(-1j, 66, 16), PORCELAIN.dark)
    art.fill(oval(-4j, 68, 16), art.linear(-68, 68, (PORCELAIN.light, PORCELAIN.body)))
    art.stroke(oval(-4j, 67, 15.5), GILT, 1.2)
    art.glow(10 - 3j, 42, 10, UMBER, 0.4)
    handle = curve([38 - 46j, 56 - 49j, 61 - 36j, 48 - 23j, 30 - 17j])
    art.stroke(handle, PORCELAIN.dark, 6.5)
    art.stroke(handle, PORCELAIN.body, 4.2)
    art.fill(_vessel(-54, -6, (44, 42, 35, 19)), PORCELAIN.turned(art, 44))
    art.stroke(curve(_arc(-45, 42.6)), SLATE.body, 2.6, 0.85)
    art.fill(oval(-54j, 44, 9.5), art.linear(-44, 44, (PORCELAIN.body, PORCELAIN.light)))
    art.fill(oval(-51.6j, 37, 6.4), art.linear(37, -37, TEA))
    art.stroke(oval(-54j, 44, 9.5), GILT, 1.3)
    for x, rise in ((-9, 56), (8, 72)):
        for width in (11, 6):
            art.fill(
                sliver(x - 58j, x - 8 - (58 + rise / 2) * 1j, x + 6 - (58 + rise) * 1j, width),
                "#ffffff",
                0.07,
            )


def teacup_from_above(art: Drawing) -> None:
    """Draw a cup of tea on its saucer, centred on the origin."""
    lit = art.linear(-55 - 55j, 55 + 55j, (PORCELAIN.light, PORCELAIN.light, PORCELAIN.body))
    hollow = art.linear(-40 - 40j, 40 + 40j, ("#d5cbb4", PORCELAIN.light))
    art.fill(oval(0, 78), lit)
    art.fill(oval(0, 64), hollow)
    art.stroke(oval(0, 77), GILT, 1.6)
    art.stroke(oval(0, 71), SLATE.body, 2.4, 0.8)
    art.glow(9 + 12j, 70, 70, UMBER, 0.75)
    for shift, colour, width in ((1 + 3j, "#a89c84", 12), (0, PORCELAIN.light, 10), (0, GILT, 1)):
        art.stroke(curve([30 + 36j + shift, 47 + 56j + shift]), colour, width)
    art.fill(oval(0, 51), lit)
    art.fill(oval(0, 47), hollow)
    art.stroke(oval(0, 50.5), GILT, 1.5)
    art.fill(oval(0, 40), art.radial(9 + 11j, 54, TEA))
    art.fill(sliver(-31 + 2j, -23 - 22j, 1 - 32j, 4), "#ffffff", 0.35)
