"""Whole plants, standing on the origin, in thousandths of the window's height."""

from collections.abc import Callable, Sequence

from aqre_tools.assets.blade import LANCE, OVAL, STRAP, TONGUE, Blade
from aqre_tools.assets.curves import Point, along, bearing, fractions, jitter, tangent
from aqre_tools.assets.foliage import GREENS, STEM, bud, bulb, leaf, stem
from aqre_tools.assets.pottery import CELADON, PALE_CLAY, PORCELAIN, SLATE, TERRACOTTA, pot
from aqre_tools.assets.species import SPECIES, Foliage
from aqre_tools.assets.svg import Drawing, curve, oval

_WARES = (PORCELAIN, TERRACOTTA, SLATE, PALE_CLAY, TERRACOTTA, CELADON, TERRACOTTA)
_ROOT = "#b4c0a0"
# For each number of flowers: their size, and their places from the lowest on the spike upwards.
_POSIES: dict[int, tuple[float, Sequence[Point]]] = {
    2: (90, (-27 - 140j, 28 - 188j)),
    3: (76, (-31 - 146j, 36 - 160j, 0 - 208j)),
    4: (66, (-32 - 150j, 24 - 152j, -12 - 203j, 45 - 205j)),
    7: (46, (-40 - 148j, 6 - 142j, 48 - 160j, -20 - 184j, 24 - 190j, -6 - 222j, 52 - 214j)),
}


def potted(art: Drawing, level: int) -> None:
    """A campaign orchid in leaf and bud, with a pin on each bud for its flower."""
    species = SPECIES[level]
    rng = art.rng
    height = rng.uniform(46, 58)
    pot(art, _WARES[level % len(_WARES)], rng.uniform(31, 37), height)
    soil = -height * 1j
    side, places = _POSIES[species.flowers]
    lean = rng.choice((-1, 1))
    heads = [complex(p.real * lean, p.imag) + jitter(rng, 5) for p in places]
    top = min(heads, key=lambda p: p.imag)
    spike = [soil, soil - lean * 7 - 52j, top * 0.2 - 132j, top + 8j]
    stem(art, spike, 3.4)
    for head in heads:
        fork = min((along(spike, t) for t in fractions(20)), key=lambda p: abs(p - head - 34j))
        foot = head + 8j + (fork - head).real * 0.12
        art.stroke(curve([fork, (fork + foot) / 2 - 4j, foot]), STEM, 1.7)
        bud(art, foot, bearing(head - foot), side * 0.1 + 10, species.blush, species.plump)
        art.pin(f"flower-{level:02}", head, side, (head.real - top.real / 2) * 0.3)
    _FOLIAGE[species.foliage](art, soil)


def spray(
    art: Drawing, knots: Sequence[Point], flower: str, side: float, span: Sequence[float]
) -> None:
    """An arching spike: flowers on alternate sides at the places in `span`, then buds."""
    stem(art, knots, side / 20, "#66703c")
    for i, t in enumerate(fractions(4, span[-1] + (1 - span[-1]) * 0.45, 1)):
        at, ahead = along(knots, t), tangent(knots, t)
        outwards = ahead * (1 if i == 3 else 0.6 + (0.8j if i % 2 else -0.8j))
        foot = at + outwards * side * 0.09
        art.stroke(curve([at, foot]), STEM, side / 60)
        blush = "#b4c47c" if i > 1 else "#e6b4c4"
        bud(art, foot, bearing(outwards), side * (0.24 - 0.04 * i), blush, 0.78)
    for i, t in reversed(list(enumerate(span))):
        at, ahead = along(knots, t), tangent(knots, t)
        head = at + ahead * (1j if i % 2 else -1j) * side * 0.25 + jitter(art.rng, side * 0.03)
        art.stroke(curve([at, head]), STEM, side / 50)
        turn = (14 if i % 2 else -14) + art.rng.uniform(-12, 12)
        art.pin(flower, head, side * (1 - 0.028 * i), turn)


def great_moth(art: Drawing) -> None:
    """The large moth orchid that is always in flower."""
    soil = -128j
    pot(art, CELADON, 84, 128)
    art.stroke(curve([soil + 15, 23 - 570j]), "#b89c64", 4.5)
    arch = [soil, 16 - 370j, 8 - 600j, -88 - 752j, -250 - 786j, -410 - 738j, -540 - 650j]
    spray(art, arch, "flower-pink", 158, fractions(8, 0.39, 0.8))
    for y in (-330, -500):
        art.stroke(oval(18 + y * 1j, 8, 2.5), "#dcc898", 2)
    for root in ([soil, -52 - 132j, -80 - 104j, -90 - 52j], [soil, 40 - 124j, 58 - 90j, 50 - 56j]):
        stem(art, root, 8, _ROOT)
    leaves = (
        (-26, 170, 58, -46, 0),
        (30, 165, 56, 52, 1),
        (-52, 215, 68, -62, 1),
        (58, 200, 66, 66, 2),
        (-8, 105, 44, -26, 3),
        (-66, 150, 58, -84, 2),
    )
    for angle, length, width, bend, green in leaves:
        leaf(art, Blade(angle, length, width, TONGUE, soil, bend), GREENS[green], 3)


def in_bud(art: Drawing, level: int) -> None:
    """A campaign orchid's bud on a sprig, within 100 units of the origin."""
    species = SPECIES[level]
    sprig = [-22 + 94j, -20 + 58j, -10 + 26j, 4 + 2j]
    leaf(art, Blade(30, 92, 26, LANCE, sprig[0], 52), GREENS[3], 2)
    stem(art, [along(sprig, 0.4), -32 + 34j, -44 + 22j], 4, GREENS[3])
    stem(art, sprig, 7, GREENS[3])
    bud(art, -43 + 23j, -34, 44, species.blush, species.plump)
    bud(art, 2 + 6j, 22, 100, species.blush, species.plump)
    leaf(art, Blade(48, 26, 9, LANCE, along(sprig, 0.75), -20), GREENS[3])


def _green(art: Drawing) -> str:
    return art.rng.choice(GREENS[1:])


def _tongues(art: Drawing, soil: Point) -> None:
    for angle, length in ((-20, 62), (28, 68), (-48, 86), (56, 82), (-72, 58)):
        leaf(art, Blade(angle, length, 27, TONGUE, soil, angle * 1.1), _green(art))


def _straps(art: Drawing, soil: Point) -> None:
    for angle in (-6, 9, -15, 19, -25, 28, -38, 42):
        length = art.rng.uniform(98, 126) - abs(angle) * 0.5
        bend = angle * art.rng.uniform(2.4, 3.4)
        leaf(art, Blade(angle * 0.7, length, 9.5, STRAP, soil + angle * 0.25, bend), _green(art))


def _bulbs(art: Drawing, soil: Point) -> None:
    for angle in (-24, 26, 2):
        top = bulb(art, soil + angle * 0.45 + 2j, angle, art.rng.uniform(32, 42))
        for spread in (-18, 20) if angle == 2 else (0,):
            lean = angle + spread
            blade = Blade(lean, art.rng.uniform(62, 78), 17, OVAL, top, lean * 2.2)
            leaf(art, blade, _green(art))


def _canes(art: Drawing, soil: Point) -> None:
    for lean, rise in ((-34, 82), (30, 96)):
        cane = [soil + lean * 0.2, soil + lean * 0.5 - rise * 0.55j, soil + lean - rise * 1j]
        stem(art, cane, 7, "#9cb060")
        for i, t in enumerate(fractions(4, 0.25, 1)):
            side = 1 if (i % 2 == 1) == (lean > 0) else -1
            leaf(art, Blade(side * 42, 44, 15, LANCE, along(cane, t), side * 46), _green(art))


def _fan(art: Drawing, soil: Point) -> None:
    for i in reversed(range(8)):
        side = 1 if i % 2 else -1
        blade = Blade(side * (58 - 5 * i), 84 - 3 * i, 14, STRAP, soil - 7j * i, side * 58)
        leaf(art, blade, _green(art))


def _pleats(art: Drawing, soil: Point) -> None:
    for angle, length in ((-14, 84), (20, 92), (-40, 80), (48, 72)):
        leaf(art, Blade(angle, length, 30, LANCE, soil, angle * 1.1), _green(art), 3)


def _roots(art: Drawing, soil: Point) -> None:
    """The ghost orchid has no leaves: its green roots cling to a piece of bark."""
    stem(art, [soil + 3j, soil + 4 - 40j, soil - 3 - 78j], 28, "#7c5c3c")
    heart = soil - 44j
    for end in (-44 + 50j, -22 + 66j, 8 + 62j, 40 + 52j, -36 - 16j, 34 - 22j, 48 + 14j):
        middle = heart + end * 0.55 + jitter(art.rng, 7) - 9j
        stem(art, [heart, middle, heart + end], 4.2, _ROOT)


_FOLIAGE: dict[Foliage, Callable[[Drawing, Point], None]] = {
    "tongues": _tongues,
    "straps": _straps,
    "bulbs": _bulbs,
    "canes": _canes,
    "fan": _fan,
    "pleats": _pleats,
    "roots": _roots,
}
