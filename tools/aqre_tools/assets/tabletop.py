"""The table is seen from above, with its wood, its light, and what stands at either end.

Units are thousandths of the window's height. Each end is drawn about the edge of a 16:9 window.
"""

import math
from itertools import groupby
from operator import itemgetter
from random import random, uniform

from aqre_tools.assets.curves import (
    FAN,
    OVAL,
    ROUND,
    TONGUE,
    Blade,
    Vector,
    along,
    fractions,
    heading,
)
from aqre_tools.assets.foliage import GREENS, fern, leaf, silhouette
from aqre_tools.assets.orchids import PINK_MOTH, WHITE_MOTH
from aqre_tools.assets.petals import Tint, paint
from aqre_tools.assets.plants import spray
from aqre_tools.assets.pottery import (
    CELADON,
    TERRACOTTA,
    UMBER,
    Ware,
    pot_from_above,
    teacup_from_above,
)
from aqre_tools.assets.svg import (
    fading,
    fill,
    glow,
    jitter,
    linear,
    loop,
    mix,
    placed,
    polygon,
    radial,
    rectangle,
    sliver,
    wash,
)

_LEFT, _WIDTH, _HEIGHT = -1200, 2400, 1000
TABLE = (_LEFT, 0, _WIDTH, _HEIGHT)
_PLANK = 200
_GRAIN = "#6a3e1e"
FALLEN = (
    (PINK_MOTH, ROUND, 0.8),
    (WHITE_MOTH, ROUND, 0.74),
    (Tint(("#f6e2f2", "#dcb0e0", "#d29cd8"), "#8e4a9c"), OVAL, 0.6),
    (Tint(("#eec050", "#f9e08c", "#fdf0c0"), "#b9944e"), FAN, 0.7),
    (Tint(("#dc7c98", "#f6c4c8", "#fde8e0"), "#b86c80"), OVAL, 0.52),
)


def petal(kind: int) -> None:
    """Draw a fallen petal, within 100 units of the origin however it is turned."""
    tint, profile, breadth = FALLEN[kind]
    with placed(scale=2):
        paint(Blade(-16, 88, 88 * breadth, profile, 3 + 44j, 40), tint)


def wood() -> None:
    """Draw planks of oiled oak."""
    for top in range(0, _HEIGHT, _PLANK):
        tones = [mix("#d8b081", "#c29566", random()) for _ in range(5)]
        fill(rectangle(_LEFT, top, _WIDTH, _PLANK), linear(_LEFT, _LEFT + _WIDTH, *tones))
        _growth_rings(top)
        for colour, opacity, thickness in (
            (_GRAIN, 0.17, 0.6),
            ("#f0d0a0", 0.13, 1.4),
            (_GRAIN, 0.04, 9),
        ):
            fibres = ""
            for _ in range(int(60 / thickness)):
                at = complex(_LEFT + uniform(0, _WIDTH), top + uniform(4, _PLANK - 4))
                reach = uniform(40, 190) * thickness**0.7
                fibres += sliver(at - reach, at + jitter(1.2), at + reach, thickness)
            fill(fibres, colour, opacity)
        if top:
            gap = ("#3c2210", 0.55), ("#3c2210", 0.42, 0.25)
            wash(_LEFT, top - 1, _WIDTH, 7, *gap, ("#f6dcb0", 0.3, 0.4), ("#f6dcb0", 0))


def _growth_rings(top: float) -> None:
    """Draw a plank as a slice of nested cylinders: near the pith, its rings close in arches."""
    depths = [uniform(30, 100) for _ in range(4)]
    pith = [top + _PLANK / 2 + uniform(-14, 14) for _ in range(6)]

    def ring(radius: float, t: float, side: int) -> Vector:
        y = along(pith, t) + side * math.sqrt(max(0, radius**2 - along(depths, t) ** 2))
        return complex(_LEFT + _WIDTH * t, max(top, min(y, top + _PLANK)))

    radius = 32.0
    while radius < 135:
        outer = radius + uniform(0.7, 2.2)
        bands = ""
        cut = [(t, along(depths, t) < outer) for t in fractions(300)]
        for showing, run in groupby(cut, itemgetter(1)):
            places = [t for t, _ in run]
            if showing:
                # Points crowd towards the ends of a run, where the ring turns sharply.
                ease = [(1 - math.cos(a)) / 2 for a in fractions(7 + len(places) // 16, 0, math.pi)]
                steps = [places[0] + (places[-1] - places[0]) * share for share in ease]
                for side in (-1, 1):
                    inside = [ring(radius, t, side) for t in steps]
                    bands += polygon(*inside, *[ring(outer, t, side) for t in reversed(steps)])
        fill(bands, _GRAIN, uniform(0.07, 0.16))
        radius += uniform(5, 10)


def daylight() -> None:
    """Draw sun through leaves, to be blurred and multiplied into the wood."""
    shade = ("#fcf6ec", "#eee4d8", "#d0c2b8", "#a89c9c")
    fill(rectangle(*TABLE), radial(-120 + 420j, 1400, *shade, squash=0.8))
    with placed(turn=38):
        for _ in range(110):
            at = complex(uniform(-1200, 1200), uniform(0, 1000)) * heading(90 - 38)
            size = uniform(22, 62)
            glow(at, size * 1.7, size, "#fffdf0", uniform(0.4, 0.95))
    for rib in (
        [-1080 + 330j, -860 + 430j, -660 + 580j, -520 + 790j],
        [-760 - 120j, -560 - 10j, -380 + 130j, -260 + 320j],
        [560 + 40j, 740 + 190j, 880 + 380j, 950 + 620j],
        [120 + 800j, 330 + 860j, 520 + 960j, 660 + 1100j],
    ):
        fill(silhouette(rib, 13, 170, 0.12), "#70646c", 0.17)


def lamplight() -> None:
    """Draw a pool of lamplight at dusk, to be multiplied into the whole picture."""
    pool = ("#fff0d0", "#fae0bc", "#e4c4ac", "#9888a0", "#4c4c74")
    fill(rectangle(*TABLE), radial(-40 + 520j, 1450, *pool, squash=0.8))


def windfall() -> None:
    """Draw two petals on the table, seen from the front."""
    for kind, at, turn in ((0, -22 - 4j, 70), (4, 26 + 8j, 290)):
        glow(at + 5 + 5j, 28, 8, UMBER, 0.45)
        with placed(at, squash=0.45), placed(scale=0.26, turn=turn):
            petal(kind)


def left_end() -> None:
    """Draw a pink moth orchid arching down from the far corner, and a fern."""
    fern([-90 + 1060j, 10 + 930j, 110 + 850j, 230 + 820j], 74, GREENS[1])
    fern([-70 + 1080j, 80 + 1000j, 220 + 975j, 380 + 990j], 66, GREENS[2])
    fern([-90 + 1060j, -110 + 930j, -90 + 820j, -30 + 730j], 66, GREENS[2])
    crown = 44 + 62j
    _rosette(TERRACOTTA, crown, -60, 24, 262, 84, 206, 112)
    arch = [crown, 84 + 190j, 96 + 340j, 90 + 490j, 84 + 630j, 128 + 756j]
    spray(arch, "flower-pink", 134, 0.27, 0.385, 0.51, 0.62, 0.73)
    leaf(Blade(140, 104, 46, TONGUE, crown - 9 - 12j, -24), GREENS[3], 3)
    for kind, at, turn in ((0, 152 + 905j, 70), (4, 350 + 935j, 250), (1, -130 + 560j, 20)):
        with placed(at, 0.26, turn):
            petal(kind)


def right_end() -> None:
    """Draw a white moth orchid rising from the near corner, and a cup of tea."""
    fern([100 - 60j, -40 + 10j, -190 + 30j, -350 + 5j], 66, GREENS[2])
    fern([120 - 60j, 110 + 60j, 120 + 170j, 170 + 270j], 66, GREENS[1])
    with placed(-92 + 172j):
        teacup_from_above()
    crown = -40 + 948j
    _rosette(CELADON, crown, 120, 196, 80, 262, 24, 288)
    arch = [crown, -74 + 830j, -96 + 700j, -94 + 570j, -80 + 450j, -88 + 336j]
    spray(arch, "flower-00", 134, 0.3, 0.44, 0.58, 0.71)
    leaf(Blade(322, 100, 44, TONGUE, crown + 8 + 12j, -24), GREENS[3], 3)
    for kind, at, turn in ((1, -150 + 290j, 200), (0, -300 + 92j, 100), (4, 120 + 520j, 310)):
        with placed(at, 0.24, turn):
            petal(kind)


def _rosette(ware: Ware, crown: Vector, *bearings: float) -> None:
    """Draw a moth orchid's pot and leaves."""
    with placed(crown):
        pot_from_above(ware, 128)
    for i, angle in enumerate(bearings):
        blade = Blade(angle, 250 - 14 * i, 88 - 3 * i, TONGUE, crown, uniform(-26, 26))
        # The game casts the shadows on the table; this one falls on the pot and other leaves.
        shade = radial(crown, 170, *fading("#14100a", 0.14, 0.12, 0))
        for drop in (2, 5, 8):
            fill(loop([p + heading(145) * drop for p in blade.outline]), shade)
        leaf(blade, GREENS[min(3, (i + 1) // 2)], 4)
