"""Each chapter of the course has a hanging basket. The origin is the middle of its rim."""

from collections.abc import Callable, Sequence
from random import choice, seed, uniform
from typing import NamedTuple

from aqre_tools.assets.curves import (
    FAN,
    LANCE,
    OVAL,
    POINTED,
    STRAP,
    Blade,
    Vector,
    along,
    fractions,
    heading,
)
from aqre_tools.assets.foliage import DEEP, GREENS, SUNLIT, leaf, silhouette, streak
from aqre_tools.assets.pottery import CELADON, GILT, PORCELAIN, SLATE, TERRACOTTA, UMBER, Ware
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
    placed,
    radial,
    stroke,
)

_CORD = "#8a7448"
_BOWL = [-26, -26, -23 + 14j, -13 + 25j, 28j, 13 + 25j, 23 + 14j, 26, 26, 4j]

# Each draws its plant at a vigour from 0 to 1, and returns the places where it may flower.
_Habit = Callable[[float], list[Vector]]


class Basket(NamedTuple):
    ware: Ware | None  # None for a ball of moss
    crown: _Habit  # what rises behind the rim
    fall: _Habit  # what trails over it
    blossom: Callable[[str], None]
    colour: str


def hanging(chapter: int, stage: int) -> None:
    """Draw a basket in shoot (stage 1), in leaf (2) or in flower (3)."""
    ware, crown, fall, blossom, colour = BASKETS[chapter]
    vigour = (0.42, 0.8, 1)[stage - 1]
    seed(f"basket-{chapter}")
    stroke(curve(-338j, -62j), _CORD, 1.3)
    stroke(curve(-58j, -24) + curve(-58j, 24) + oval(-60j, 2.4), _CORD, 1.1)
    places = crown(vigour)
    if ware:
        _bowl(ware)
    else:
        _moss()
    if stage > 1:
        places += fall(vigour)
    if stage == 3:
        for at in places:
            size, turn = uniform(0.85, 1.15), uniform(-20, 20)
            with placed(at + jitter(2), size, turn):
                blossom(mix(colour, "#ffffff", uniform(0, 0.22)))


def _bowl(ware: Ware) -> None:
    fill(loop(_BOWL), ware.turned(26), edge=ware.dark)
    fill(loop(_BOWL), linear(0, 28j, *fading(UMBER, 0.2, 0, 0.36)))
    stroke(curve(-25 + 8j, 12.5j, 25 + 8j), GILT if ware.glazed else ware.dark, 0.9, 0.8)
    stroke(curve(-26, 4j, 26), ware.light, 2.6)
    if ware.glazed:
        glow(-13 + 14j, 4, 7, "#ffffff", 0.6)


def _moss() -> None:
    centre = 16j
    ball = loop([centre + heading(a) * uniform(21, 23.5) for a in range(0, 360, 15)])
    fill(ball, radial(centre - 8 - 9j, 34, "#a9bc62", "#62823c", "#2c4626"))
    for colour, lit in (("#c8d884", -4 - 4j), (DEEP, 3 + 3j)):
        tufts = ""
        for _ in range(22):
            tufts += oval(
                centre + lit + heading(uniform(0, 360)) * uniform(3, 17), uniform(0.8, 1.7)
            )
        fill(tufts, colour, 0.36)
    twine = [
        curve(centre + heading(a) * 22, centre + heading(a + 90) * 7, centre - heading(a) * 22)
        for a in (28, 75, 140)
    ]
    stroke(twine, "#dcc898", 0.7, 0.75)


def _green() -> str:
    return mix(choice(GREENS[:3]), "#6c9c58", 0.25)


def _ferns(vigour: float) -> list[Vector]:
    tips = []
    for angle in (-8, 16, -30, 38, -52, 60) if vigour > 0.5 else (-24, 4, 30):
        spine = Blade(angle * 0.7, uniform(58, 68) * vigour, 0, OVAL, 2j, angle * 1.7)
        _frond(spine.midrib, 13 * vigour)
        tips.append(spine.at(0.5))
    return tips[1::2]


def _frond(rib: Sequence[Vector], reach: float) -> None:
    green = _green()
    colours = (mix(green, DEEP, 0.4), green, mix(green, SUNLIT, 0.35))
    leaflets = silhouette(rib, 11, reach, 0.32)
    fill(leaflets, radial(rib[0], abs(rib[-1] - rib[0]) * 1.1, *colours))
    stroke(curve(*rib), mix(green, DEEP, 0.4), 0.8)


def _ribbons(vigour: float) -> list[Vector]:
    for angle in (-5, 12, -20, 27, -36, 42, -52, 56) if vigour > 0.5 else (-26, -6, 14, 32):
        length = uniform(54, 68) * vigour
        blade = Blade(angle * 0.7, length, 7, STRAP, angle * 0.2 + 3j, angle * 2.6)
        fill(loop(blade.outline), _green())
        fill(streak(blade, 1.8, 0, 0.05, 0.95), "#eef0c0", 0.75)
    return [-20 - 26j, 4 - 38j, 22 - 22j]


def _mound(vigour: float) -> list[Vector]:
    for reach, count in ((20, 8), (6, 6)) if vigour > 0.5 else ((2, 4),):
        for angle in fractions(count, -85 * vigour - 10, 85 * vigour + 10):
            size = uniform(22, 28) * (0.5 + vigour / 2)
            foot = heading(angle) * reach * vigour + 1j
            blade = Blade(angle + uniform(-14, 14), size, 14, POINTED, foot, angle * 0.5)
            leaf(blade, GREENS[1 if reach > 10 else 2])
    return [-28 - 14j, -12 - 30j, 12 - 29j, 29 - 12j, -10j]


def _strands(vigour: float, count: int) -> list[list[Vector]]:
    """Return stems that spill over the rim, the outer ones longest."""
    strands = []
    for x in fractions(count, -24, 24):
        drop = (uniform(26, 44) + abs(x) * 1.3) * vigour**2
        sway = uniform(-4, 4)
        middle, end = x * 1.35 + sway + drop * 0.62j, x * 1.3 - sway + drop * 1j
        strands.append([x * 0.7, x * 1.25 + drop * 0.25j, middle, end])
    return strands


def _along(strands: list[list[Vector]]) -> list[Vector]:
    inner = [along(strand, 0.6) for strand in strands[1:-1:2]]
    return inner + [along(strands[end], t) for end in (0, -1) for t in (0.3, 0.9)]


def _ivy(vigour: float) -> list[Vector]:
    strands = _strands(vigour, 4)
    for strand in strands:
        stroke(curve(*strand), "#5f7c48", 0.9)
        for i, t in enumerate(fractions(int(abs(strand[-1] - strand[0]) / 8) + 1, 0.06, 1)):
            size, side = uniform(14, 17) * (1 - 0.3 * t), 1 if i % 2 else -1
            blade = Blade(180 + side * 52, size, size * 0.7, LANCE, along(strand, t), -side * 30)
            fill(loop(blade.outline[::2]), mix(_green(), SUNLIT, 0.25 * t))
            fill(streak(blade, size / 4, 0.45), DEEP, 0.22)
    return _along(strands)


def _pearls(vigour: float) -> list[Vector]:
    strands = _strands(vigour, 6)
    for strand in strands:
        stroke(curve(*strand), "#5f7c48", 0.7)
        steps = fractions(int(abs(strand[-1] - strand[0]) / 5) + 2)
        beads = [(along(strand, t) + (i % 2 - 0.5) * 3.4, 3 - t * 0.9) for i, t in enumerate(steps)]
        fill([oval(at + 0.4 + 0.5j, r) for at, r in beads], "#30563c")
        fill([oval(at, r * 0.86) for at, r in beads], "#6fa068")
        fill([oval(at - 0.7 - 0.8j, r * 0.3) for at, r in beads], "#e4f2c4", 0.8)
    return _along(strands)


def _fronds(vigour: float) -> list[Vector]:
    ribs = [Blade(a, 62 * vigour, 0, OVAL, a * 0.1 + 1j, a * 0.62) for a in (-112, 110, -140, 146)]
    for rib in ribs:
        _frond(rib.midrib, 11 * vigour)
    return [ribs[0].at(0.4), ribs[1].at(0.45), ribs[2].at(0.85), ribs[3].at(0.75), 3j]


def _rosette(colour: str, petal: Blade, eye: str) -> None:
    ink = mix(colour, "#40203c", 0.5)
    paint = radial(0, petal.length, mix(colour, ink, 0.7), colour, mix(colour, "#ffffff", 0.4))
    outline = petal.outline[::2]
    petals = [loop([p * heading(90 + a) for p in outline]) for a in range(0, 360, 72)]
    fill(petals, paint, edge=ink)
    fill(oval(0, 1.7), eye)


def _round(colour: str) -> None:
    _rosette(colour, Blade(0, 10, 10, FAN), "#fce9a0")


def _star(colour: str) -> None:
    _rosette(colour, Blade(0, 11.5, 6.4, POINTED), "#e8a838")


def _bell(colour: str) -> None:
    """Draw a fuchsia, with flaring sepals over a darker skirt."""
    stroke(curve(4j, -1.6 + 15j) + curve(4j, 1.4 + 15j), "#f6c8d0", 0.6)
    skirt = loop([0, 4.4 + 5j, 4.4 + 10j, 10.6j, -4.4 + 10j, -4.4 + 5j])
    deep = mix(colour, "#48207c", 0.65)
    fill(skirt, linear(-5, 5, mix(deep, "#ffffff", 0.3), deep))
    sepals = [Blade(side * 140, 12, 4.6, POINTED, -2j, -side * 70) for side in (-1, 1)]
    sepals.append(Blade(180, 14, 4.6, POINTED, -8j))
    shape = [loop(blade.outline[::2]) for blade in sepals]
    fill(shape, colour, edge=mix(colour, "#40203c", 0.4))


BASKETS = (
    Basket(TERRACOTTA, _mound, _ivy, _round, "#e8607c"),
    Basket(None, _ferns, _fronds, _star, "#fff8e8"),
    Basket(SLATE, _ribbons, _pearls, _star, "#f6c840"),
    Basket(PORCELAIN, _mound, _ivy, _bell, "#e04468"),
    Basket(None, _ribbons, _ivy, _round, "#9470d4"),
    Basket(CELADON, _ferns, _pearls, _round, "#f4904c"),
    Basket(TERRACOTTA, _ribbons, _fronds, _star, "#7c9ce8"),
    Basket(None, _mound, _pearls, _bell, "#f490b4"),
    Basket(PORCELAIN, _ferns, _ivy, _star, "#d84c44"),
    Basket(SLATE, _mound, _fronds, _round, "#fff4e4"),
    Basket(None, _ferns, _ivy, _round, "#f6d050"),
    Basket(TERRACOTTA, _ferns, _pearls, _bell, "#c850b0"),
    Basket(CELADON, _mound, _ivy, _star, "#b48ce0"),
    Basket(None, _ribbons, _fronds, _bell, "#f07850"),
    Basket(PORCELAIN, _ribbons, _pearls, _round, "#5c78d4"),
    Basket(SLATE, _ferns, _ivy, _round, "#f6a4c0"),
)
