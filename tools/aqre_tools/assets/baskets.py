"""Each chapter of the course has a hanging basket. The origin is the middle of its rim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aqre_tools.assets.blade import FAN, LANCE, OVAL, POINTED, STRAP, Blade
from aqre_tools.assets.curves import Vector, along, fractions, heading, jitter
from aqre_tools.assets.foliage import DEEP, GREENS, SUNLIT, leaf, pinnae, silhouette
from aqre_tools.assets.pottery import CELADON, GILT, PORCELAIN, SLATE, TERRACOTTA, UMBER, Ware
from aqre_tools.assets.svg import Drawing, curve, loop, mix, oval, sliver

BOX = (-85, -340, 170, 440)
_CORD = "#8a7448"
_RADIUS = 26
_BOWL = [-26, -26, -23 + 14j, -13 + 25j, 28j, 13 + 25j, 23 + 14j, 26, 26, 4j]

# Each draws its plant at a vigour from 0 to 1, and returns the places where it may flower.
_Habit = Callable[[Drawing, float], list[Vector]]


@dataclass(frozen=True)
class Basket:
    ware: Ware | None  # None for a ball of moss
    crown: _Habit  # what rises behind the rim
    fall: _Habit  # what trails over it
    blossom: Callable[[Drawing, str], None]
    colour: str


def hanging(art: Drawing, chapter: int, stage: int) -> None:
    """Draw a basket in shoot (stage 1), in leaf (2) or in flower (3)."""
    basket, vigour = BASKETS[chapter], (0.42, 0.8, 1)[stage - 1]
    art.rng.seed(f"basket-{chapter}")
    art.stroke(curve([BOX[1] * 1j + 2j, -62j]), _CORD, 1.3)
    art.stroke("".join(curve([-58j, x]) for x in (-24, 24)) + oval(-60j, 2.4), _CORD, 1.1)
    places = basket.crown(art, vigour)
    if basket.ware:
        _bowl(art, basket.ware)
    else:
        _moss(art)
    if stage > 1:
        places += basket.fall(art, vigour)
    if stage == 3:
        for at in places:
            size, turn = art.rng.uniform(0.85, 1.15), art.rng.uniform(-20, 20)
            with art.placed(at + jitter(art.rng, 2), size, turn):
                basket.blossom(art, mix(basket.colour, "#ffffff", art.rng.uniform(0, 0.22)))


def _bowl(art: Drawing, ware: Ware) -> None:
    art.fill(loop(_BOWL), ware.turned(art, _RADIUS), edge=ware.dark)
    art.fill(loop(_BOWL), art.linear(0, 28j, [(UMBER, 0.2), (UMBER, 0), (UMBER, 0.36)]))
    art.stroke(curve([-25 + 8j, 12.5j, 25 + 8j]), GILT if ware.glazed else ware.dark, 0.9, 0.8)
    art.stroke(curve([-26, 4j, 26]), ware.light, 2.6)
    if ware.glazed:
        art.glow(-13 + 14j, 4, 7, "#ffffff", 0.6)


def _moss(art: Drawing) -> None:
    rng, centre = art.rng, 16j
    ball = loop([centre + heading(a) * rng.uniform(21, 23.5) for a in range(0, 360, 15)])
    art.fill(ball, art.radial(centre - 8 - 9j, 34, ("#a9bc62", "#62823c", "#2c4626")))
    for colour, lit in (("#c8d884", -4 - 4j), (DEEP, 3 + 3j)):
        tufts = (
            centre + lit + heading(rng.uniform(0, 360)) * rng.uniform(3, 17) for _ in range(22)
        )
        art.fill("".join(oval(at, rng.uniform(0.8, 1.7)) for at in tufts), colour, 0.36)
    twine = "".join(
        curve([centre + heading(a) * 22, centre + heading(a + 90) * 7, centre - heading(a) * 22])
        for a in (28, 75, 140)
    )
    art.stroke(twine, "#dcc898", 0.7, 0.75)


def _green(art: Drawing) -> str:
    return mix(art.rng.choice(GREENS[:3]), "#6c9c58", 0.25)


def _ferns(art: Drawing, vigour: float) -> list[Vector]:
    tips = []
    for angle in (-8, 16, -30, 38, -52, 60) if vigour > 0.5 else (-24, 4, 30):
        spine = Blade(angle * 0.7, art.rng.uniform(58, 68) * vigour, 0, OVAL, 2j, angle * 1.7)
        _frond(art, spine.midrib, 13 * vigour)
        tips.append(spine.at(0.5))
    return tips[1::2]


def _frond(art: Drawing, rib: Sequence[Vector], reach: float) -> None:
    green = _green(art)
    colours = (mix(green, DEEP, 0.4), green, mix(green, SUNLIT, 0.35))
    leaflets = silhouette(pinnae(rib, 11, reach, 0.32))
    art.fill(leaflets, art.radial(rib[0], abs(rib[-1] - rib[0]) * 1.1, colours))
    art.stroke(curve(rib), mix(green, DEEP, 0.4), 0.8)


def _ribbons(art: Drawing, vigour: float) -> list[Vector]:
    for angle in (-5, 12, -20, 27, -36, 42, -52, 56) if vigour > 0.5 else (-26, -6, 14, 32):
        length = art.rng.uniform(54, 68) * vigour
        blade = Blade(angle * 0.7, length, 7, STRAP, angle * 0.2 + 3j, angle * 2.6)
        art.fill(loop(blade.outline()), _green(art))
        art.fill(sliver(blade.at(0.05), blade.at(0.5), blade.at(0.95), 1.8), "#eef0c0", 0.75)
    return [-20 - 26j, 4 - 38j, 22 - 22j]


def _mound(art: Drawing, vigour: float) -> list[Vector]:
    for reach, count in ((20, 8), (6, 6)) if vigour > 0.5 else ((2, 4),):
        for angle in fractions(count, -85 * vigour - 10, 85 * vigour + 10):
            size = art.rng.uniform(22, 28) * (0.5 + vigour / 2)
            foot = heading(angle) * reach * vigour + 1j
            blade = Blade(angle + art.rng.uniform(-14, 14), size, 14, POINTED, foot, angle * 0.5)
            leaf(art, blade, GREENS[1 if reach > 10 else 2])
    return [-28 - 14j, -12 - 30j, 12 - 29j, 29 - 12j, -10j]


def _strands(art: Drawing, vigour: float, count: int) -> list[list[Vector]]:
    """Return stems that spill over the rim, the outer ones longest."""
    strands = []
    for x in fractions(count, -24, 24):
        drop = (art.rng.uniform(26, 44) + abs(x) * 1.3) * vigour**2
        sway = art.rng.uniform(-4, 4)
        strands.append([x * 0.7, x * 1.25 + drop * 0.25j, x * 1.35 + sway + drop * 0.62j])
        strands[-1].append(x * 1.3 - sway + drop * 1j)
    return strands


def _along(strands: list[list[Vector]]) -> list[Vector]:
    inner = [along(strand, 0.6) for strand in strands[1:-1:2]]
    return inner + [along(strands[end], t) for end in (0, -1) for t in (0.3, 0.9)]


def _ivy(art: Drawing, vigour: float) -> list[Vector]:
    strands = _strands(art, vigour, 4)
    for strand in strands:
        art.stroke(curve(strand), "#5f7c48", 0.9)
        for i, t in enumerate(fractions(int(abs(strand[-1] - strand[0]) / 8) + 1, 0.06, 1)):
            size, side = art.rng.uniform(14, 17) * (1 - 0.3 * t), 1 if i % 2 else -1
            blade = Blade(180 + side * 52, size, size * 0.7, LANCE, along(strand, t), -side * 30)
            art.fill(loop(blade.outline()[::2]), mix(_green(art), SUNLIT, 0.25 * t))
            art.fill(sliver(blade.at(0), blade.at(0.5, 0.45), blade.at(1), size / 4), DEEP, 0.22)
    return _along(strands)


def _pearls(art: Drawing, vigour: float) -> list[Vector]:
    strands = _strands(art, vigour, 6)
    for strand in strands:
        art.stroke(curve(strand), "#5f7c48", 0.7)
        steps = fractions(int(abs(strand[-1] - strand[0]) / 5) + 2)
        beads = [(along(strand, t) + (i % 2 - 0.5) * 3.4, 3 - t * 0.9) for i, t in enumerate(steps)]
        art.fill("".join(oval(at + 0.4 + 0.5j, r) for at, r in beads), "#30563c")
        art.fill("".join(oval(at, r * 0.86) for at, r in beads), "#6fa068")
        art.fill("".join(oval(at - 0.7 - 0.8j, r * 0.3) for at, r in beads), "#e4f2c4", 0.8)
    return _along(strands)


def _fronds(art: Drawing, vigour: float) -> list[Vector]:
    ribs = [Blade(a, 62 * vigour, 0, OVAL, a * 0.1 + 1j, a * 0.62) for a in (-112, 110, -140, 146)]
    for rib in ribs:
        _frond(art, rib.midrib, 11 * vigour)
    return [ribs[0].at(0.4), ribs[1].at(0.45), ribs[2].at(0.85), ribs[3].at(0.75), 3j]


def _rosette(art: Drawing, colour: str, petal: Blade, eye: str) -> None:
    ink = mix(colour, "#40203c", 0.5)
    paint = art.radial(
        0, petal.length, (mix(colour, ink, 0.7), colour, mix(colour, "#ffffff", 0.4))
    )
    outline = petal.outline()[::2]
    petals = "".join(loop([p * heading(90 + a) for p in outline]) for a in range(0, 360, 72))
    art.fill(petals, paint, edge=ink)
    art.fill(oval(0, 1.7), eye)


def _round(art: Drawing, colour: str) -> None:
    _rosette(art, colour, Blade(0, 10, 10, FAN), "#fce9a0")


def _star(art: Drawing, colour: str) -> None:
    _rosette(art, colour, Blade(0, 11.5, 6.4, POINTED), "#e8a838")


def _bell(art: Drawing, colour: str) -> None:
    """Draw a fuchsia, with flaring sepals over a darker skirt."""
    art.stroke("".join(curve([4j, x + 15j]) for x in (-1.6, 1.4)), "#f6c8d0", 0.6)
    skirt = loop([0, 4.4 + 5j, 4.4 + 10j, 10.6j, -4.4 + 10j, -4.4 + 5j])
    deep = mix(colour, "#48207c", 0.65)
    art.fill(skirt, art.linear(-5, 5, (mix(deep, "#ffffff", 0.3), deep)))
    sepals = [Blade(side * 140, 12, 4.6, POINTED, -2j, -side * 70) for side in (-1, 1)]
    sepals.append(Blade(180, 14, 4.6, POINTED, -8j))
    shape = "".join(loop(blade.outline()[::2]) for blade in sepals)
    art.fill(shape, colour, edge=mix(colour, "#40203c", 0.4))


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
