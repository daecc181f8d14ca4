"""These functions paint the parts of a flower: their colour, relief, veins and markings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from aqre_tools.assets.blade import Blade
from aqre_tools.assets.curves import Vector, fractions, symmetric
from aqre_tools.assets.svg import Drawing, Stop, loop, mix, oval, sliver

SHADOW = "#35202e"
WHITE = "#ffffff"


@dataclass(frozen=True)
class Tint:
    """A tint says how a petal is coloured."""

    colours: Sequence[Stop]  # from base to tip
    ink: str  # of veins, folds and the outline
    veins: float = 0.3  # their opacity
    spots: int = 0
    spot_size: float = 1.3
    bars: int = 0
    net: bool = False
    marking: str = SHADOW  # of spots and bars


def paint(art: Drawing, blades: Blade | Iterable[Blade], tint: Tint) -> None:
    """Paint petals, each casting a slight shadow on what lies beneath."""
    for blade in [blades] if isinstance(blades, Blade) else blades:
        outline = loop(blade.outline())
        _cast_shadow(art, blade.outline(), blade.base, blade.length)
        colour = art.radial(blade.base, abs(blade.at(1) - blade.base), tint.colours)
        art.fill(outline, colour, edge=tint.ink)
        _markings(art, blade, tint)
        _relief(art, blade, tint.ink, outline)
        with art.fine_detail():
            _folds(art, blade, tint.ink)
            _veins(art, blade, tint)


def lobe(art: Drawing, right_half: Sequence[Vector], colours: Sequence[Stop], ink: str) -> None:
    """Paint a symmetric fleshy part, coloured from first point to last, and lit from the left."""
    points = symmetric(right_half)
    top, bottom = right_half[0], right_half[-1]
    reach = max(p.real for p in points)
    _cast_shadow(art, points, top, 3 * abs(bottom - top))
    art.fill(loop(points), art.linear(top, bottom, colours), edge=ink)
    relief: list[Stop] = [(ink, 0.25), (WHITE, 0.2), (ink, 0.04), (ink, 0.42)]
    art.fill(loop(points), art.linear(-reach, reach, relief))


def bead(art: Drawing, at: Vector, rx: float, ry: float, colour: str, ink: str) -> None:
    """Paint a small rounded body with a highlight."""
    shine = [mix(colour, WHITE, 0.55), colour, mix(colour, ink, 0.55)]
    lit = at - complex(rx, ry) * 0.3
    art.fill(oval(at, rx, ry), art.radial(lit, rx * 1.4, shine, ry / rx), edge=ink)


def column(art: Drawing, at: Vector, size: float, colour: str, ink: str) -> None:
    """Paint the column at the heart of every orchid, ending in its beaked anther cap."""
    art.glow(at + size * 1.1j, size * 1.5, size * 1.5, SHADOW, 0.38)
    hood = [-1.25j, 0.55 - 0.95j, 0.8 - 0.1j, 0.9 + 0.6j, 0.45 + 1.05j, 1.1j]
    light = (mix(colour, WHITE, 0.5), colour, mix(colour, ink, 0.55))
    body = loop([at + p * size for p in symmetric(hood)])
    art.fill(
        body, art.radial(at - size * (0.25 + 0.3j), size * 1.6, light), edge=mix(colour, ink, 0.6)
    )
    cap = [0.2j, 0.3 + 0.1j, 0.5 + 0.45j, 0.25 + 0.9j, 1.3j]
    pollen = art.linear(at, at + size * 1.3j, (mix(colour, "#fffbe4", 0.7), "#f3d878"))
    art.fill(loop([at + p * size for p in symmetric(cap)]), pollen)


def flush(art: Drawing, blade: Blade, reach: float, colour: str, rays: int = 19) -> None:
    """Paint a feathered blaze of colour that spreads from the base of a petal."""
    for stretch, weight in ((0.86, 1.7), (1.12, 0.6)):
        strokes = ""
        for s in fractions(rays, -0.85, 0.85):
            end = reach * stretch * art.rng.uniform(0.86, 1.06) * (1 - 0.22 * s * s)
            points = blade.at(0.03), blade.at(end * 0.55, s * 0.9), blade.at(end, s)
            strokes += sliver(*points, blade.width * weight * reach / rays)
        fade = [(colour, 1), (colour, 1), (colour, 0.95), (colour, 0.3)]
        art.fill(strokes, art.radial(blade.base, blade.length * reach * stretch, fade))


def _cast_shadow(art: Drawing, outline: Sequence[Vector], base: Vector, reach: float) -> None:
    # It fades towards the tip, where there is no other petal for it to fall on.
    fade = art.radial(base, reach, [(SHADOW, 0.13), (SHADOW, 0.1), (SHADOW, 0.02)])
    with art.fine_detail():
        for drop in (0.5 + 1.3j, 1.2 + 3j):
            art.fill(loop([p + drop for p in outline]), fade)


def _relief(art: Drawing, blade: Blade, ink: str, outline: str) -> None:
    lit, shaded = sorted((blade.at(0.55, -1), blade.at(0.55, 1)), key=lambda p: p.real + p.imag)
    across: list[Stop] = [
        (ink, 0.12),
        (WHITE, 0.2, 0.24),
        (WHITE, 0.02, 0.46),
        (ink, 0.16, 0.53),
        (ink, 0.02, 0.72),
        (ink, 0.26),
    ]
    if blade.width > 11:
        art.fill(outline, art.linear(lit, shaded, across))


def _folds(art: Drawing, blade: Blade, ink: str) -> None:
    """Paint light and dark pleats that run in from a ruffled edge."""
    if not blade.ruffle or blade.width < 28:
        return
    folds = ["", ""]
    for side in (-1, 1):
        edge = blade.edge(side)
        for i in range(len(edge) // 3, len(edge) - 1, 2):
            root = edge[i] + (blade.at(0.15) - edge[i]) * art.rng.uniform(0.35, 0.6)
            width = blade.ruffle * 0.9 + 1
            folds[i // 2 % 2] += sliver(root, (root + edge[i]) / 2, edge[i], width)
    art.fill(folds[0], ink, 0.15)
    art.fill(folds[1], WHITE, 0.17)


def _veins(art: Drawing, blade: Blade, tint: Tint) -> None:
    count = min(17, int(blade.width / 9) * 2 + 1)
    strokes = ""
    for s in fractions(count, -1, 1):
        if blade.width > 0.62 * blade.length:  # broad petals: the veins fan out to the rim
            end = 0.97 - 0.5 * abs(s) ** 2.2
            rim = max(-0.93, min(0.93, s * 3))
            points = blade.at(0.04), blade.at(end * 0.56, s * 0.62), blade.at(end, rim)
        else:
            end = 0.94 - 0.14 * abs(s)
            points = blade.at(0.04, s * 0.5), blade.at(end / 2, s * 0.7), blade.at(end, s * 0.66)
        strokes += sliver(*points, 0.62 if s else 1)
    if blade.width > 11 and not blade.twist:
        art.fill(strokes, tint.ink, tint.veins)


def _markings(art: Drawing, blade: Blade, tint: Tint) -> None:
    rng = art.rng
    marks = ""
    for _ in range(tint.spots):
        t = rng.triangular(0.08, 0.9, 0.35)
        radius = tint.spot_size * rng.uniform(0.5, 1.2) * (1.15 - 0.6 * t)
        marks += oval(blade.at(t, rng.uniform(-0.78, 0.78)), radius)
    for t in fractions(tint.bars, 0.14, 0.66):
        left, right = rng.choice(((-1, 1), (-1, 0.5), (-0.5, 1), (-1, 1)))
        half = 0.17 / tint.bars
        rim = [
            blade.at(t + side * half * rng.uniform(0.45, 1.35), s * 0.9)
            for side in (-1, 1)
            for s in fractions(5, left, right)[::side]
        ]
        marks += loop(rim)
    art.fill(marks, tint.marking, 0.88)
    if tint.net:
        cells = "".join(
            oval(blade.at(t + rng.uniform(-0.025, 0.025), s), rng.uniform(1.1, 2.1))
            for t in fractions(9, 0.3, 0.9)
            for s in fractions(7, -0.76, 0.76)
        )
        art.fill(cells, WHITE, 0.36)
