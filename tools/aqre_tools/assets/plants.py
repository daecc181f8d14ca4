"""A whole plant stands on the origin. Units are thousandths of the window's height."""

from collections.abc import Callable, Sequence
from random import Random, choice, uniform
from typing import NamedTuple

from aqre_tools.assets import orchids
from aqre_tools.assets.curves import (
    LANCE,
    OVAL,
    STRAP,
    TONGUE,
    Blade,
    Vector,
    along,
    bearing,
    fractions,
    mirrored,
    tangent,
)
from aqre_tools.assets.foliage import DEEP, GREENS, bud, bulb, leaf, stem
from aqre_tools.assets.pottery import CELADON, PALE_CLAY, PORCELAIN, SLATE, TERRACOTTA, pot
from aqre_tools.assets.svg import curve, jitter, mix, oval, pin, placed, stroke

_WARES = (PORCELAIN, TERRACOTTA, SLATE, PALE_CLAY, TERRACOTTA, CELADON, TERRACOTTA)
_STEM = "#6f8442"
# The greens of each plant lean their own way, to blue or to olive.
_CASTS = ("#5c9484", "#a4ac58", "#6c9c58", "#8cac84")
# For each number of flowers: their size, the course of the spike, and their places on it.
_HABITS: dict[int, tuple[float, Sequence[Vector], Sequence[Vector]]] = {
    2: (98, (-5 - 95j, 4 - 135j, 20 - 168j), (28 - 186j, -27 - 142j)),
    3: (80, (6 - 100j, 4 - 150j, -4 - 188j), (-8 - 205j, 38 - 168j, -30 - 142j)),
    5: (
        62,
        (-16 - 110j, -26 - 168j, -2 - 208j, 42 - 206j, 72 - 166j),
        (56 - 182j, 26 - 222j, 10 - 178j, -22 - 208j, -38 - 160j),
    ),
    7: (
        50,
        (-4 - 110j, 2 - 170j, 24 - 226j),
        (-6 - 222j, 48 - 206j, 18 - 186j, -28 - 184j, 46 - 156j, 4 - 142j, -42 - 144j),
    ),
}


class Species(NamedTuple):
    """A species says how an orchid flowers and grows."""

    draw: Callable[[], None]
    blush: str  # the colour that shows through its bud
    foliage: Callable[[str], None]  # given the colour that the plant's greens lean to
    flowers: int  # on a potted plant
    plump: float  # the width of its bud, as a share of the length


def potted(level: int) -> None:
    """Draw a campaign orchid in leaf and bud, with a pin on each bud for its flower."""
    _, blush, foliage, flowers, plump = SPECIES[level]
    height = uniform(40, 58)
    pot(_WARES[level % len(_WARES)], uniform(30, 39), height)
    soil = -height * 1j
    side, course, places = _HABITS[flowers]
    if choice((True, False)):
        course, places = mirrored(course), mirrored(places)
    spike, heads = [soil, *course], [p + jitter(4) for p in places]
    stem(spike, 3.8, "#8ca05c")
    with placed(soil, uniform(0.88, 1), uniform(-7, 7)):
        foliage(Random(f"plant-{level:02}").choice(_CASTS))
    if flowers > 3:
        bud(spike[-1], bearing(tangent(spike, 1)), 12, "#c4d08c", plump)
    for head in heads:
        fork = min((along(spike, t) for t in fractions(24)), key=lambda p: abs(p - head - 22j))
        length = side * 0.13 + uniform(10, 14)
        foot = head + (fork - head) / abs(fork - head) * length * 0.5
        stroke(curve(fork, (fork + foot) / 2 - 2j, foot), "#869a54", 1.6)
        angle = bearing(head - foot)
        bud(foot, angle, length, blush, plump)
        turn = head.real * 0.35 + uniform(-9, 9)
        size, facing = side * uniform(0.9, 1.04), uniform(0.82, 1)
        pin(f"flower-{level:02}", head, size, turn, facing, angle, length)


def spray(knots: Sequence[Vector], flower: str, side: float, *span: float) -> None:
    """Draw an arching spike: flowers on alternate sides at the places in `span`, then buds."""
    stem(knots, side / 20, "#66703c")
    for i, t in enumerate(fractions(4, span[-1] + (1 - span[-1]) * 0.45, 1)):
        at, ahead = along(knots, t), tangent(knots, t)
        outwards = ahead * (1 if i == 3 else 0.6 + (0.8j if i % 2 else -0.8j))
        foot = at + outwards * side * 0.09
        stroke(curve(at, foot), _STEM, side / 60)
        blush = "#b4c47c" if i > 1 else "#e6b4c4"
        bud(foot, bearing(outwards), side * (0.24 - 0.04 * i), blush, 0.78)
    for i, t in reversed(list(enumerate(span))):
        at, ahead = along(knots, t), tangent(knots, t)
        head = at + ahead * (1j if i % 2 else -1j) * side * 0.22 + jitter(side * 0.05)
        stroke(curve(at, head), _STEM, side / 50)
        turn = (17 if i % 2 else -15) + uniform(-13, 13)
        pin(flower, head, side * (1 - 0.034 * i), turn, (1, 0.9, 0.96, 1, 0.84)[i % 5])


def great_moth() -> None:
    """Draw the large moth orchid that is always in flower."""
    soil = -128j
    pot(CELADON, 84, 128)
    stroke(curve(soil + 15, 31 - 570j), "#b89c64", 4.5)
    arch = [soil, 22 - 400j, 20 - 650j, -62 - 774j, -225 - 802j, -400 - 778j, -550 - 700j]
    spray(arch, "flower-pink", 164, 0.42, 0.475, 0.555, 0.61, 0.68, 0.745, 0.82)
    for y in (-330, -500):
        stroke(oval(complex(12 - y / 30, y), 8, 2.5), "#dcc898", 2)
    for root in (
        [soil, 30 - 122j, 46 - 96j, 42 - 66j, 52 - 40j],
        [soil, 52 - 128j, 70 - 108j, 72 - 84j],
    ):
        stroke(curve(*[p + 2 + 3j for p in root[1:]]), DEEP, 5, 0.18)
        stem(root, 7, "#d4d8bc")
    for angle, length, width, bend, green in (
        (-14, 175, 58, -56, 0),
        (22, 205, 62, 46, 1),
        (-40, 195, 64, -84, 1),
        (56, 175, 62, 84, 2),
        (2, 105, 42, -34, 3),
        (-60, 135, 52, -96, 2),
    ):
        leaf(Blade(angle, length, width, TONGUE, soil, bend), GREENS[green], 3)


def in_bud(species: Species) -> None:
    """Draw a campaign orchid's bud on a sprig, within 100 units of the origin."""
    sprig = [-22 + 94j, -20 + 58j, -10 + 26j, 4 + 2j]
    leaf(Blade(18, 84, 24, LANCE, along(sprig, 0.12), 70), GREENS[3], 2)
    stem([along(sprig, 0.4), -32 + 34j, -44 + 22j], 4, GREENS[3])
    stem(sprig[::-1], 8, GREENS[3])
    bud(-43 + 23j, -34, 44, species.blush, species.plump)
    bud(1 + 8j, 22, 100, species.blush, species.plump)


def swelling(species: Species) -> None:
    """Draw a campaign orchid's bud alone, upright and 200 units long."""
    bud(99j, 0, 198, species.blush, species.plump)


def _green(cast: str) -> str:
    return mix(choice(GREENS[1:]), cast, 0.35)


def _tongues(cast: str) -> None:
    for angle, length in ((-20, 62), (28, 68), (-48, 86), (56, 82), (-72, 58)):
        leaf(Blade(angle, length, 27, TONGUE, bend=angle * 1.1), _green(cast))


def _straps(cast: str) -> None:
    for angle in (-6, 9, -15, 19, -25, 28, -38, 42):
        length = uniform(98, 126) - abs(angle) * 0.5
        bend = angle * uniform(2.4, 3.4)
        leaf(Blade(angle * 0.7, length, 9.5, STRAP, angle * 0.25, bend), _green(cast))


def _bulbs(cast: str) -> None:
    for angle in (-24, 26, 2):
        top = bulb(angle * 0.45 + 2j, angle, uniform(32, 42))
        for spread in (-18, 20) if angle == 2 else (0,):
            lean = angle + spread
            blade = Blade(lean, uniform(62, 78), 17, OVAL, top, lean * 2.2)
            leaf(blade, _green(cast))


def _canes(cast: str) -> None:
    for lean, rise in ((-34, 82), (30, 96)):
        cane = [lean * 0.2, lean * 0.5 - rise * 0.55j, lean - rise * 1j]
        stem(cane, 7, "#9cb060")
        for i, t in enumerate(fractions(4, 0.25, 1)):
            side = 1 if (i % 2 == 1) == (lean > 0) else -1
            leaf(Blade(side * 42, 44, 15, LANCE, along(cane, t), side * 46), _green(cast))


def _fan(cast: str) -> None:
    for i in reversed(range(8)):
        side = 1 if i % 2 else -1
        blade = Blade(side * (58 - 5 * i), 84 - 3 * i, 14, STRAP, -7j * i, side * 58)
        leaf(blade, _green(cast))


def _pleats(cast: str) -> None:
    for angle, length in ((-14, 84), (20, 92), (-40, 80), (48, 72)):
        leaf(Blade(angle, length, 30, LANCE, bend=angle * 1.1), _green(cast), 3)


def _roots(_cast: str) -> None:
    """Draw the ghost orchid, which has no leaves: its green roots cling to a piece of bark."""
    stem([3j, 4 - 40j, -3 - 78j], 28, "#7c5c3c")
    heart = -44j
    for end in (-44 + 50j, -22 + 66j, 8 + 62j, 40 + 52j, -36 - 16j, 34 - 22j, 48 + 14j):
        middle = heart + end * 0.55 + jitter(7) - 9j
        stem([heart, middle, heart + end], 4.2, "#b4c0a0")


# The campaign's orchids are in the order of its levels.
SPECIES = (
    Species(orchids.moth, "#f3d3de", _tongues, 5, 0.8),
    Species(orchids.ladys_slipper, "#a8683c", _pleats, 2, 0.62),
    Species(orchids.cattleya, "#cf8fd0", _bulbs, 2, 0.52),
    Species(orchids.dancing_lady, "#f0cc3c", _bulbs, 7, 0.7),
    Species(orchids.vanilla, "#ece8ac", _canes, 3, 0.42),
    Species(orchids.boat, "#c9d478", _straps, 5, 0.62),
    Species(orchids.pansy, "#c23c68", _straps, 3, 0.72),
    Species(orchids.bee, "#e29cc0", _pleats, 3, 0.68),
    Species(orchids.blue_vanda, "#8586d6", _fan, 5, 0.78),
    Species(orchids.noble_dendrobium, "#d67cba", _canes, 5, 0.55),
    Species(orchids.spider, "#c2a444", _bulbs, 2, 0.36),
    Species(orchids.calypso, "#d062b0", _pleats, 2, 0.5),
    Species(orchids.white_egret, "#f8faee", _straps, 3, 0.62),
    Species(orchids.masdevallia, "#e8682c", _tongues, 3, 0.42),
    Species(orchids.swan, "#cfc45c", _pleats, 3, 0.54),
    Species(orchids.tiger, "#d0902c", _bulbs, 5, 0.5),
    Species(orchids.queen_of_sheba, "#9848a8", _straps, 3, 0.5),
    Species(orchids.darwins, "#f3f0d0", _fan, 2, 0.44),
    Species(orchids.black, "#44203c", _bulbs, 3, 0.7),
    Species(orchids.ghost, "#eaf2d8", _roots, 2, 0.48),
)
