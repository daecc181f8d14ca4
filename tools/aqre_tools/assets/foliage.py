"""These functions draw leaves, stems, buds and fronds."""

from collections.abc import Iterator, Sequence

from aqre_tools.assets.curves import (
    LANCE,
    OVAL,
    Blade,
    Vector,
    along,
    bearing,
    fractions,
    ribbon,
    tangent,
)
from aqre_tools.assets.svg import fill, linear, loop, mix, radial, sliver

DEEP = "#16301f"
GREENS = ("#345a40", "#477148", "#5f8850", "#7c9e5a")
SUNLIT = "#d9e8a4"


def leaf(blade: Blade, green: str, ribs: int = 0) -> None:
    """Draw a glossy leaf, folded along its midrib, with `ribs` more veins on each side."""
    dark, light = mix(green, DEEP, 0.6), mix(green, SUNLIT, 0.22)
    paint = radial(blade.base, abs(blade.at(1) - blade.base), dark, green, light)
    fill(loop(blade.outline), paint, edge=dark if blade.width > 20 else "")
    under = 1 if (blade.at(0.5, 1) - blade.at(0.5, -1)).imag > 0 else -1
    fill(loop(blade.edge(under) + blade.midrib[::-1]), DEEP, 0.26)
    if blade.width < 14:
        return
    start, middle, end = (blade.at(t, -under * 0.45) for t in (0.2, 0.54, 0.88))
    for share in (0.26, 0.17, 0.08) if blade.width > 40 else (0.2,):
        fill(sliver(start, middle, end, blade.width * share), "#eef6d4", 0.09)
    veins = [
        sliver(blade.at(0.05, s), blade.at(0.5, s), blade.at(0.93, s), 0.7)
        for side in (-1, 1)
        for s in fractions(ribs, side * 0.22, side * 0.72)
    ]
    fill(veins, SUNLIT, 0.2)
    fill(loop(ribbon(blade.midrib, 0.6 + blade.width / 36, 0.2)), SUNLIT, 0.45)


def stem(knots: Sequence[Vector], width: float, colour: str) -> None:
    """Draw a tapering stem, lit along one side."""
    fill(loop(ribbon(knots, width, width * 0.8, width * 0.45)), mix(colour, DEEP, 0.25))
    if width > 3:
        lit = [p - width * (0.14 + 0.14j) for p in knots]
        fill(loop(ribbon(lit, width * 0.4, width * 0.16)), mix(colour, SUNLIT, 0.4))


def bud(at: Vector, angle: float, length: float, blush: str, plump: float) -> None:
    """Draw a closed bud, green at the foot and blushing with the colour of the flower to come."""
    body = Blade(angle, length, length * plump, (0.14, 0.56, 0.96, 1, 0.66, 0.26, 0), at)
    ink = mix(blush, "#3c4c28", 0.62)
    outline = loop(body.outline)
    colours = ("#7c9c50", mix("#b9cc84", blush, 0.45), blush, mix(blush, "#ffffff", 0.15))
    fill(outline, linear(at, body.at(1), *colours), edge=ink)
    if length < 20:
        return
    lit = body.at(0.5) - length * (0.1 + 0.06j)
    fill(outline, radial(lit, length * 0.52, ("#ffffff", 0.5), ("#ffffff", 0.04), (ink, 0.42)))
    for places, width, opacity in (
        ((-0.45, 0.3), 1.1, 0.55),
        ((-0.75, -0.1, 0.05, 0.62), 0.6, 0.2),
    ):
        seams = [sliver(at, body.at(0.48, s), body.at(1), width) for s in places]
        fill(seams, ink, opacity)


def _pinnae(rib: Sequence[Vector], count: int, reach: float, slim: float) -> Iterator[Blade]:
    """Yield the leaflets of a frond, in pairs along its rib, shortening towards the tip."""
    for t in fractions(count, 0.14, 0.99):
        length = reach * along((0.62, 1, 0.92, 0.62, 0.14), t)
        for side in (-1, 1):
            angle = bearing(tangent(rib, t)) + side * (74 - 34 * t)
            foot = along(rib, t + side * 0.15 / count)
            yield Blade(angle, length, length * slim, LANCE, foot, -side * 24)


def fern(rib: Sequence[Vector], reach: float, green: str) -> None:
    """Draw a fern frond, paler towards its tip."""
    colours = (mix(green, DEEP, 0.3), green, mix(green, SUNLIT, 0.42))
    blades = list(_pinnae(rib, 21, reach, 0.2))
    for half, spread in ((blades[::2], 1.15), (blades[1::2], 0.85)):
        tone = radial(rib[0], abs(rib[-1] - rib[0]) * spread, *colours)
        fill([streak(blade, blade.width) for blade in half], tone)
        fill([streak(blade, 0.9) for blade in half], DEEP, 0.3)
    stem(rib, 3, green)


def bulb(foot: Vector, angle: float, length: float) -> Vector:
    """Draw a swollen, furrowed pseudobulb, and return its top, where the leaves spring."""
    body = Blade(angle, length, length * 0.44, OVAL, foot)
    round_ = linear(body.at(0.5, -1), body.at(0.5, 1), "#86a458", "#adc474", "#4f7440")
    fill(loop(body.outline), round_)
    fill(streak(body, 0.8, -0.4) + streak(body, 0.8, 0.3), DEEP, 0.3)
    return body.at(0.92)


def silhouette(rib: Sequence[Vector], count: int, reach: float, slim: float) -> list[str]:
    """Return the paths of a frond, with one brush stroke for each leaflet."""
    return [streak(blade, blade.width) for blade in _pinnae(rib, count, reach, slim)]


def streak(blade: Blade, width: float, bow: float = 0, start: float = 0, end: float = 1) -> str:
    """Return the path of a brush stroke along a blade, which may `bow` out towards an edge."""
    return sliver(blade.at(start), blade.at(0.5, bow), blade.at(end), width)
