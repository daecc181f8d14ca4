"""These functions draw leaves, stems, buds and fronds."""

from collections.abc import Sequence

from aqre_tools.assets.blade import LANCE, OVAL, Blade
from aqre_tools.assets.curves import Vector, along, bearing, fractions, ribbon, tangent
from aqre_tools.assets.svg import Drawing, Stop, loop, mix, sliver

DEEP = "#16301f"
GREENS = ("#345a40", "#477148", "#5f8850", "#7c9e5a")
SUNLIT = "#d9e8a4"
STEM = "#6f8442"


def leaf(art: Drawing, blade: Blade, green: str, ribs: int = 0) -> None:
    """Draw a glossy leaf, folded along its midrib, with `ribs` more veins on each side."""
    colours = (mix(green, DEEP, 0.6), green, mix(green, SUNLIT, 0.22))
    paint = art.radial(blade.base, abs(blade.at(1) - blade.base), colours)
    art.fill(loop(blade.outline()), paint, edge=mix(green, DEEP, 0.6) if blade.width > 20 else None)
    under = 1 if (blade.at(0.5, 1) - blade.at(0.5, -1)).imag > 0 else -1
    midrib = blade.midrib
    art.fill(loop([*blade.edge(under), *midrib[::-1]]), DEEP, 0.26)
    if blade.width < 14:
        return
    sheen = [blade.at(t, -under * 0.45) for t in fractions(3, 0.2, 0.88)]
    for share in (0.26, 0.17, 0.08) if blade.width > 40 else (0.2,):
        art.fill(sliver(sheen[0], sheen[1], sheen[2], blade.width * share), "#eef6d4", 0.09)
    veins = "".join(
        sliver(blade.at(0.05, s), blade.at(0.5, s), blade.at(0.93, s), 0.7)
        for side in (-1, 1)
        for s in fractions(ribs, side * 0.22, side * 0.72)
    )
    art.fill(veins, SUNLIT, 0.2)
    art.fill(loop(ribbon(midrib, (0.6 + blade.width / 36, 0.2))), SUNLIT, 0.45)


def stem(art: Drawing, knots: Sequence[Vector], width: float, colour: str = STEM) -> None:
    """Draw a tapering stem, lit along one side."""
    art.fill(loop(ribbon(knots, (width, width * 0.8, width * 0.45))), mix(colour, DEEP, 0.25))
    if width > 3:
        lit = [p - width * (0.14 + 0.14j) for p in knots]
        art.fill(loop(ribbon(lit, (width * 0.4, width * 0.16))), mix(colour, SUNLIT, 0.4))


def bud(art: Drawing, at: Vector, angle: float, length: float, blush: str, plump: float) -> None:
    """Draw a closed bud, green at the foot and blushing with the colour of the flower to come."""
    body = Blade(angle, length, length * plump, (0.14, 0.56, 0.96, 1, 0.66, 0.26, 0), at)
    ink = mix(blush, "#3c4c28", 0.62)
    outline = loop(body.outline())
    colours = ("#7c9c50", mix("#b9cc84", blush, 0.45), blush, mix(blush, "#ffffff", 0.15))
    art.fill(outline, art.linear(at, body.at(1), colours), edge=ink)
    if length < 20:
        return
    roundness: list[Stop] = [("#ffffff", 0.5), ("#ffffff", 0.04), (ink, 0.42)]
    art.fill(outline, art.radial(body.at(0.5) - length * (0.1 + 0.06j), length * 0.52, roundness))
    for places, width, opacity in (
        ((-0.45, 0.3), 1.1, 0.55),
        ((-0.75, -0.1, 0.05, 0.62), 0.6, 0.2),
    ):
        seams = "".join(sliver(at, body.at(0.48, s), body.at(1), width) for s in places)
        art.fill(seams, ink, opacity)


def pinnae(rib: Sequence[Vector], count: int, reach: float, slim: float) -> list[Blade]:
    """Return the leaflets of a frond, in pairs along its rib, shortening towards the tip."""
    blades = []
    for t in fractions(count, 0.14, 0.99):
        length = reach * along((0.62, 1, 0.92, 0.62, 0.14), t)
        for side in (-1, 1):
            angle = bearing(tangent(rib, t)) + side * (74 - 34 * t)
            foot = along(rib, t + side * 0.15 / count)
            blades.append(Blade(angle, length, length * slim, LANCE, foot, -side * 24))
    return blades


def fern(art: Drawing, rib: Sequence[Vector], reach: float, green: str) -> None:
    """Draw a fern frond, paler towards its tip."""
    colours = (mix(green, DEEP, 0.3), green, mix(green, SUNLIT, 0.42))
    blades = pinnae(rib, 21, reach, 0.2)
    for half, spread in ((blades[::2], 1.15), (blades[1::2], 0.85)):
        tone = art.radial(rib[0], abs(rib[-1] - rib[0]) * spread, colours)
        art.fill(silhouette(half), tone)
        art.fill(silhouette(half, 0.9), DEEP, 0.3)
    stem(art, rib, 3, green)


def bulb(art: Drawing, foot: Vector, angle: float, length: float) -> Vector:
    """Draw a swollen, furrowed pseudobulb, and return its top, where the leaves spring."""
    body = Blade(angle, length, length * 0.44, OVAL, foot)
    round_ = art.linear(body.at(0.5, -1), body.at(0.5, 1), ("#86a458", "#adc474", "#4f7440"))
    art.fill(loop(body.outline()), round_)
    art.fill(
        "".join(sliver(foot, body.at(0.5, s), body.at(1), 0.8) for s in (-0.4, 0.3)), DEEP, 0.3
    )
    return body.at(0.92)


def palm(rib: Sequence[Vector], reach: float) -> str:
    """Return path data for the silhouette of a palm frond."""
    return silhouette(pinnae(rib, 13, reach, 0.12))


def silhouette(leaflets: Sequence[Blade], width: float = 0) -> str:
    """Return path data with one brush stroke for each leaflet, of its own width or of this one."""
    return "".join(sliver(b.at(0), b.at(0.5), b.at(1), width or b.width) for b in leaflets)
