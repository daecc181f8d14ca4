"""A whole plant stands on the origin. Units are thousandths of the window's height."""

from collections.abc import Callable, Sequence
from random import Random

from aqre_tools.assets.blade import LANCE, OVAL, STRAP, TONGUE, Blade
from aqre_tools.assets.curves import Vector, along, bearing, fractions, jitter, mirrored, tangent
from aqre_tools.assets.foliage import DEEP, GREENS, STEM, bud, bulb, leaf, stem
from aqre_tools.assets.pottery import CELADON, PALE_CLAY, PORCELAIN, SLATE, TERRACOTTA, pot
from aqre_tools.assets.species import SPECIES, Foliage
from aqre_tools.assets.svg import Drawing, curve, mix, oval

_WARES = (PORCELAIN, TERRACOTTA, SLATE, PALE_CLAY, TERRACOTTA, CELADON, TERRACOTTA)
_ROOT = "#b4c0a0"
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


def potted(art: Drawing, level: int) -> None:
    """Draw a campaign orchid in leaf and bud, with a pin on each bud for its flower."""
    species = SPECIES[level]
    rng = art.rng
    height = rng.uniform(40, 58)
    pot(art, _WARES[level % len(_WARES)], rng.uniform(30, 39), height)
    soil = -height * 1j
    side, course, places = _HABITS[species.flowers]
    lean = rng.choice((-1, 1))
    spike = [soil, *(course if lean > 0 else mirrored(course))]
    heads = [p + jitter(rng, 4) for p in (places if lean > 0 else mirrored(places))]
    stem(art, spike, 3.8, "#8ca05c")
    with art.placed(soil, rng.uniform(0.88, 1), rng.uniform(-7, 7)):
        _FOLIAGE[species.foliage](art)
    if species.flowers > 3:
        bud(art, spike[-1], bearing(tangent(spike, 1)), 12, "#c4d08c", species.plump)
    for head in heads:
        fork = min((along(spike, t) for t in fractions(24)), key=lambda p: abs(p - head - 22j))
        length = side * 0.13 + rng.uniform(10, 14)
        foot = head + (fork - head) / abs(fork - head) * length * 0.5
        art.stroke(curve([fork, (fork + foot) / 2 - 2j, foot]), "#869a54", 1.6)
        bud(art, foot, bearing(head - foot), length, species.blush, species.plump)
        turn = head.real * 0.35 + rng.uniform(-9, 9)
        size, facing = side * rng.uniform(0.9, 1.04), rng.uniform(0.82, 1)
        art.pin(f"flower-{level:02}", head, size, turn, facing, (bearing(head - foot), length))


def spray(
    art: Drawing, knots: Sequence[Vector], flower: str, side: float, span: Sequence[float]
) -> None:
    """Draw an arching spike: flowers on alternate sides at the places in `span`, then buds."""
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
        head = at + ahead * (1j if i % 2 else -1j) * side * 0.22 + jitter(art.rng, side * 0.05)
        art.stroke(curve([at, head]), STEM, side / 50)
        turn = (17 if i % 2 else -15) + art.rng.uniform(-13, 13)
        art.pin(flower, head, side * (1 - 0.034 * i), turn, (1, 0.9, 0.96, 1, 0.84)[i % 5])


def great_moth(art: Drawing) -> None:
    """Draw the large moth orchid that is always in flower."""
    soil = -128j
    pot(art, CELADON, 84, 128)
    art.stroke(curve([soil + 15, 31 - 570j]), "#b89c64", 4.5)
    arch = [soil, 22 - 400j, 20 - 650j, -62 - 774j, -225 - 802j, -400 - 778j, -550 - 700j]
    spray(art, arch, "flower-pink", 164, (0.42, 0.475, 0.555, 0.61, 0.68, 0.745, 0.82))
    for y in (-330, -500):
        art.stroke(oval(complex(12 - y / 30, y), 8, 2.5), "#dcc898", 2)
    for root in (
        [soil, 30 - 122j, 46 - 96j, 42 - 66j, 52 - 40j],
        [soil, 52 - 128j, 70 - 108j, 72 - 84j],
    ):
        art.stroke(curve([p + 2 + 3j for p in root[1:]]), DEEP, 5, 0.18)
        stem(art, root, 7, "#d4d8bc")
    leaves = (
        (-14, 175, 58, -56, 0),
        (22, 205, 62, 46, 1),
        (-40, 195, 64, -84, 1),
        (56, 175, 62, 84, 2),
        (2, 105, 42, -34, 3),
        (-60, 135, 52, -96, 2),
    )
    for angle, length, width, bend, green in leaves:
        leaf(art, Blade(angle, length, width, TONGUE, soil, bend), GREENS[green], 3)


def in_bud(art: Drawing, level: int) -> None:
    """Draw a campaign orchid's bud on a sprig, within 100 units of the origin."""
    species = SPECIES[level]
    sprig = [-22 + 94j, -20 + 58j, -10 + 26j, 4 + 2j]
    leaf(art, Blade(18, 84, 24, LANCE, along(sprig, 0.12), 70), GREENS[3], 2)
    stem(art, [along(sprig, 0.4), -32 + 34j, -44 + 22j], 4, GREENS[3])
    stem(art, sprig[::-1], 8, GREENS[3])
    bud(art, -43 + 23j, -34, 44, species.blush, species.plump)
    bud(art, 1 + 8j, 22, 100, species.blush, species.plump)


def swelling(art: Drawing, level: int) -> None:
    """Draw a campaign orchid's bud alone, upright and 200 units long."""
    bud(art, 99j, 0, 198, SPECIES[level].blush, SPECIES[level].plump)


def _green(art: Drawing) -> str:
    """Return a green for a leaf. Each plant leans its own way, to blue or to olive."""
    cast = Random(art.name).choice(("#5c9484", "#a4ac58", "#6c9c58", "#8cac84"))
    return mix(art.rng.choice(GREENS[1:]), cast, 0.35)


def _tongues(art: Drawing) -> None:
    for angle, length in ((-20, 62), (28, 68), (-48, 86), (56, 82), (-72, 58)):
        leaf(art, Blade(angle, length, 27, TONGUE, bend=angle * 1.1), _green(art))


def _straps(art: Drawing) -> None:
    for angle in (-6, 9, -15, 19, -25, 28, -38, 42):
        length = art.rng.uniform(98, 126) - abs(angle) * 0.5
        bend = angle * art.rng.uniform(2.4, 3.4)
        leaf(art, Blade(angle * 0.7, length, 9.5, STRAP, angle * 0.25, bend), _green(art))


def _bulbs(art: Drawing) -> None:
    for angle in (-24, 26, 2):
        top = bulb(art, angle * 0.45 + 2j, angle, art.rng.uniform(32, 42))
        for spread in (-18, 20) if angle == 2 else (0,):
            lean = angle + spread
            blade = Blade(lean, art.rng.uniform(62, 78), 17, OVAL, top, lean * 2.2)
            leaf(art, blade, _green(art))


def _canes(art: Drawing) -> None:
    for lean, rise in ((-34, 82), (30, 96)):
        cane = [lean * 0.2, lean * 0.5 - rise * 0.55j, lean - rise * 1j]
        stem(art, cane, 7, "#9cb060")
        for i, t in enumerate(fractions(4, 0.25, 1)):
            side = 1 if (i % 2 == 1) == (lean > 0) else -1
            leaf(art, Blade(side * 42, 44, 15, LANCE, along(cane, t), side * 46), _green(art))


def _fan(art: Drawing) -> None:
    for i in reversed(range(8)):
        side = 1 if i % 2 else -1
        blade = Blade(side * (58 - 5 * i), 84 - 3 * i, 14, STRAP, -7j * i, side * 58)
        leaf(art, blade, _green(art))


def _pleats(art: Drawing) -> None:
    for angle, length in ((-14, 84), (20, 92), (-40, 80), (48, 72)):
        leaf(art, Blade(angle, length, 30, LANCE, bend=angle * 1.1), _green(art), 3)


def _roots(art: Drawing) -> None:
    """Draw the ghost orchid, which has no leaves: its green roots cling to a piece of bark."""
    stem(art, [3j, 4 - 40j, -3 - 78j], 28, "#7c5c3c")
    heart = -44j
    for end in (-44 + 50j, -22 + 66j, 8 + 62j, 40 + 52j, -36 - 16j, 34 - 22j, 48 + 14j):
        middle = heart + end * 0.55 + jitter(art.rng, 7) - 9j
        stem(art, [heart, middle, heart + end], 4.2, _ROOT)


_FOLIAGE: dict[Foliage, Callable[[Drawing], None]] = {
    "tongues": _tongues,
    "straps": _straps,
    "bulbs": _bulbs,
    "canes": _canes,
    "fan": _fan,
    "pleats": _pleats,
    "roots": _roots,
}
