"""These functions paint the parts of a flower: their colour, relief, veins and markings."""

from collections.abc import Iterator, Sequence
from random import choice, triangular, uniform
from typing import NamedTuple

from aqre_tools.assets.curves import Blade, Vector, fractions, mirrored, symmetric
from aqre_tools.assets.svg import (
    Stop,
    fading,
    fill,
    fine_detail,
    glow,
    linear,
    loop,
    mix,
    oval,
    radial,
    sliver,
)

SHADOW = "#35202e"
WHITE = "#ffffff"


class Tint(NamedTuple):
    """A tint says how a petal is coloured."""

    colours: Sequence[Stop]  # from base to tip
    ink: str  # of veins, folds and the outline
    veins: float = 0.3  # their opacity
    spots: int = 0
    spot_size: float = 1.3
    bars: int = 0
    net: bool = False
    marking: str = SHADOW  # of spots and bars


def paint(blade: Blade, tint: Tint) -> None:
    """Paint a petal, which casts a slight shadow on what lies beneath."""
    outline, ink = loop(blade.outline), tint.ink
    _cast_shadow(blade.outline, blade.base, blade.length)
    fill(outline, radial(blade.base, abs(blade.at(1) - blade.base), *tint.colours), edge=ink)
    _markings(blade, tint)
    is_broad = blade.width > 11
    if is_broad:
        fill(outline, _relief(blade, ink))
    with fine_detail():
        if blade.ruffle and blade.width >= 28:
            _folds(blade, ink)
        if is_broad and not blade.twist:
            fill(_veins(blade), ink, tint.veins)


def paint_pair(blade: Blade, tint: Tint) -> list[Blade]:
    """Paint a petal over its twin on the other side, and return them both."""
    paint(blade.twin, tint)
    paint(blade, tint)
    return [blade.twin, blade]


def lobe(right_half: Sequence[Vector], ink: str, *colours: Stop) -> None:
    """Paint a symmetric fleshy part, coloured from first point to last, and lit from the left."""
    points = symmetric(right_half)
    top, *_, bottom = right_half
    reach = max(p.real for p in points)
    _cast_shadow(points, top, 3 * abs(bottom - top))
    fill(loop(points), linear(top, bottom, *colours), edge=ink)
    fill(loop(points), linear(-reach, reach, (ink, 0.25), (WHITE, 0.2), (ink, 0.04), (ink, 0.42)))


def bead(at: Vector, rx: float, ry: float, colour: str, ink: str) -> None:
    """Paint a small rounded body with a highlight."""
    shine = [mix(colour, WHITE, 0.55), colour, mix(colour, ink, 0.55)]
    lit = at - complex(rx, ry) * 0.3
    fill(oval(at, rx, ry), radial(lit, rx * 1.4, *shine, squash=ry / rx), edge=ink)


def bead_pair(at: Vector, rx: float, ry: float, colour: str, ink: str) -> None:
    """Paint a bead on the right, and its mirror image."""
    for place in (*mirrored([at]), at):
        bead(place, rx, ry, colour, ink)


def fan(count: int, width: float, *outermost: Vector, droop: float = 0) -> Iterator[str]:
    """Yield brush strokes from left to right, given the three points of the one on the right.

    The ends of the outer ones `droop` by so much.
    """
    for s in fractions(count, -1, 1):
        start, middle, end = (complex(p.real * s, p.imag) for p in outermost)
        yield sliver(start, middle, end + droop * s * s * 1j, width)


def column(at: Vector, size: float, colour: str, ink: str) -> None:
    """Paint the column at the heart of every orchid, ending in its beaked anther cap."""
    glow(at + size * 1.1j, size * 1.5, size * 1.5, SHADOW, 0.38)
    hood = [-1.25j, 0.55 - 0.95j, 0.8 - 0.1j, 0.9 + 0.6j, 0.45 + 1.05j, 1.1j]
    light = (mix(colour, WHITE, 0.5), colour, mix(colour, ink, 0.55))
    body = loop([at + p * size for p in symmetric(hood)])
    fill(body, radial(at - size * (0.25 + 0.3j), size * 1.6, *light), edge=mix(colour, ink, 0.6))
    cap = [0.2j, 0.3 + 0.1j, 0.5 + 0.45j, 0.25 + 0.9j, 1.3j]
    pollen = linear(at, at + size * 1.3j, mix(colour, "#fffbe4", 0.7), "#f3d878")
    fill(loop([at + p * size for p in symmetric(cap)]), pollen)


def flush(blade: Blade, reach: float, colour: str, rays: int = 19) -> None:
    """Paint a feathered blaze of colour that spreads from the base of a petal."""
    for stretch, weight in ((0.86, 1.7), (1.12, 0.6)):
        strokes = ""
        for s in fractions(rays, -0.85, 0.85):
            end = reach * stretch * uniform(0.86, 1.06) * (1 - 0.22 * s * s)
            points = blade.at(0.03), blade.at(end * 0.55, s * 0.9), blade.at(end, s)
            strokes += sliver(*points, blade.width * weight * reach / rays)
        fade = fading(colour, 1, 1, 0.95, 0.3)
        fill(strokes, radial(blade.base, blade.length * reach * stretch, *fade))


def _cast_shadow(outline: Sequence[Vector], base: Vector, reach: float) -> None:
    # It fades towards the tip, where there is no other petal for it to fall on.
    fade = radial(base, reach, *fading(SHADOW, 0.13, 0.1, 0.02))
    with fine_detail():
        for drop in (0.5 + 1.3j, 1.2 + 3j):
            fill(loop([p + drop for p in outline]), fade)


def _relief(blade: Blade, ink: str) -> str:
    """Return a paint that lights one half of a petal and shades the other."""
    lit, shaded = sorted((blade.at(0.55, -1), blade.at(0.55, 1)), key=lambda p: p.real + p.imag)
    return linear(
        lit,
        shaded,
        (ink, 0.12),
        (WHITE, 0.2, 0.24),
        (WHITE, 0.02, 0.46),
        (ink, 0.16, 0.53),
        (ink, 0.02, 0.72),
        (ink, 0.26),
    )


def _folds(blade: Blade, ink: str) -> None:
    """Paint light and dark pleats that run in from a ruffled edge."""
    folds = ["", ""]
    for side in (-1, 1):
        edge = blade.edge(side)
        for i in range(len(edge) // 3, len(edge) - 1, 2):
            root = edge[i] + (blade.at(0.15) - edge[i]) * uniform(0.35, 0.6)
            width = blade.ruffle * 0.9 + 1
            folds[i // 2 % 2] += sliver(root, (root + edge[i]) / 2, edge[i], width)
    fill(folds[0], ink, 0.15)
    fill(folds[1], WHITE, 0.17)


def _veins(blade: Blade) -> Iterator[str]:
    count = min(17, int(blade.width / 9) * 2 + 1)
    for s in fractions(count, -1, 1):
        if blade.width > 0.62 * blade.length:  # broad petals: the veins fan out to the rim
            end = 0.97 - 0.5 * abs(s) ** 2.2
            rim = max(-0.93, min(0.93, s * 3))
            points = blade.at(0.04), blade.at(end * 0.56, s * 0.62), blade.at(end, rim)
        else:
            end = 0.94 - 0.14 * abs(s)
            points = blade.at(0.04, s * 0.5), blade.at(end / 2, s * 0.7), blade.at(end, s * 0.66)
        yield sliver(*points, 0.62 if s else 1)


def _markings(blade: Blade, tint: Tint) -> None:
    marks = ""
    for _ in range(tint.spots):
        t = triangular(0.08, 0.9, 0.35)
        radius = tint.spot_size * uniform(0.5, 1.2) * (1.15 - 0.6 * t)
        marks += oval(blade.at(t, uniform(-0.78, 0.78)), radius)
    for t in fractions(tint.bars, 0.14, 0.66):
        left, right = choice(((-1, 1), (-1, 0.5), (-0.5, 1), (-1, 1)))
        half = 0.17 / tint.bars
        rim = [
            blade.at(t + side * half * uniform(0.45, 1.35), s * 0.9)
            for side in (-1, 1)
            for s in fractions(5, left, right)[::side]
        ]
        marks += loop(rim)
    fill(marks, tint.marking, 0.88)
    if tint.net:
        cells = [
            oval(blade.at(t + uniform(-0.025, 0.025), s), uniform(1.1, 2.1))
            for t in fractions(9, 0.3, 0.9)
            for s in fractions(7, -0.76, 0.76)
        ]
        fill(cells, WHITE, 0.36)
