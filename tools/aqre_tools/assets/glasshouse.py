"""The glasshouse is seen from the front.

Units are thousandths of the window's height, measured about the middle plant.
"""

from itertools import product
from random import choice, uniform
from typing import NamedTuple

from aqre_tools.assets.curves import LANCE, OVAL, Blade, Vector, along, fractions, heading
from aqre_tools.assets.foliage import DEEP, GREENS, silhouette, streak
from aqre_tools.assets.pottery import GILT, UMBER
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
    polygon,
    radial,
    rectangle,
    stroke,
    wash,
)

BOARD_SHADING = ("...#.", "##.##", "#.###", "###..", "..#..")
_LEFT, _WIDTH = -1700, 3000
WALL, TABLE = (_LEFT, 0, _WIDTH, 760), (_LEFT, 750, _WIDTH, 250)
_BAY = 560
_SPRING = 310  # the height at which the arches begin to curve


class Hour(NamedTuple):
    """An hour holds the colours of a time of day."""

    sky: tuple[str, str, str]
    trees: tuple[str, str, str]  # from far to near
    sparkle: str
    frame: str
    palms: tuple[str, str]
    shade: str


DAY = Hour(
    ("#cfe2dc", "#f6f0d2", "#e6e4b4"),
    ("#bdd0aa", "#9aba8e", "#74a07c"),
    "#fffbdc",
    "#fbf6e6",
    ("#74a080", "#446c50"),
    "#213c30",
)
EVENING = Hour(
    ("#2c4484", "#8480b8", "#ffc0a0"),
    ("#686c9c", "#405480", "#2a4464"),
    "#ffe0a0",
    "#3a3c64",
    ("#24385c", "#22424c"),
    "#101e28",
)


def outdoors(hour: Hour) -> None:
    """Draw sky and trees beyond the glass, to be seen far out of focus."""
    fill(rectangle(*WALL), linear(0, 420j, *hour.sky))
    for depth, colour in enumerate(hour.trees):
        for x in fractions(15, _LEFT, _LEFT + _WIDTH):
            crown = complex(x, 250 + 110 * depth - min(abs(x), 900) * 0.16) + jitter(70)
            boughs = [oval(crown + jitter(95), uniform(30, 75)) for _ in range(9)]
            fill(boughs, mix(colour, hour.sky[1], uniform(0, 0.16)), 0.85)
        fill(rectangle(_LEFT, 340 + 90 * depth, _WIDTH, 500), colour)
    glow(-330 + 90j, 520, 380, hour.sparkle, 0.75 if hour is DAY else 0.1)
    for _ in range(70):
        at = complex(_LEFT + uniform(0, _WIDTH), uniform(90, 470))
        fill(oval(at, uniform(7, 19)), hour.sparkle, uniform(0.15, 0.5))


def indoors(hour: Hour) -> None:
    """Draw arched windows, the palms that stand before them, and the legs of the staging."""
    for bay in range(-3, 3):
        _window(bay * _BAY, hour.frame)
    _thicket(8, 560, 400, hour.palms[0])
    gloom = linear(250j, 720j, *fading(hour.shade, 0, 0.62, 0.9, 1))
    fill(rectangle(_LEFT, 250, _WIDTH, 510), gloom)
    _thicket(9, 800, 290, hour.palms[1])
    for x in range(-1680, 1300, _BAY):
        wash(x + 270, 480, 20, 280, "#4c543c", "#242e24")
    if hour is DAY:
        beam = linear(0, 700j, *fading(hour.sparkle, 0.24, 0.1, 0))
        for x, breadth in ((-760, 130), (-540, 60), (-400, 150), (-120, 70)):
            fill(polygon(x, x + breadth, x + breadth * 1.7 + 460 + 700j, x + 460 + 700j), beam)


def _thicket(count: int, ground: float, rise: float, colour: str) -> None:
    """Draw a row of palms."""
    for x in fractions(count, _LEFT + rise / 2, _LEFT + _WIDTH):
        foot = complex(x + uniform(-70, 70), ground)
        for lean in (-34, uniform(-14, 14), 36):
            rib = Blade(lean * 0.4, rise * uniform(0.85, 1.2), 0, OVAL, foot, lean * 2.2)
            fill(silhouette(rib.midrib, 13, rise * 0.29, 0.12), colour, uniform(0.55, 0.95))


def _window(middle: float, colour: str) -> None:
    hub, radius = complex(middle, _SPRING), _BAY / 2 - 10

    def arch(size: float) -> str:
        bow = curve(*[hub + heading(angle) * size for angle in fractions(13, -90, 90)])
        return bow + curve(hub - size, hub - size + 450j) + curve(hub + size, hub + size + 450j)

    bars = arch(radius * 0.34) + arch(radius * 0.86)
    for angle in fractions(5, -60, 60):
        bars += curve(hub + heading(angle) * radius * 0.34, hub + heading(angle) * radius)

    stroke(bars, colour, 4.5, 0.8)
    stroke(oval(complex(middle + _BAY / 2, 78), 56), colour, 5, 0.8)
    stroke(arch(radius + 4), mix(colour, "#40584c", 0.3), 15, 0.7)
    stroke(arch(radius) + curve(middle - _BAY / 2 + 12j, middle + _BAY / 2 + 12j), colour, 13)


def creeper() -> None:
    """Draw a vine that trails from the roof."""
    strands = ((-150, 70), (-104, 150), (-62, 96), (58, 64), (96, 122), (150, 56))
    vines: list[list[Vector]] = [[-210 - 12j, -110 + 16j, 2j, 110 + 14j, 230 - 12j]]
    vines += [
        [complex(x + uniform(-9, 9), y) for y in fractions(4, 0, drop)] for x, drop in strands
    ]
    for vine in vines:
        stroke(curve(*vine), "#5f7c48", 1.3)
        span = abs(vine[-1] - vine[0])
        for i, t in enumerate(fractions(int(span / 15), 0.05, 1)):
            size = uniform(24, 33) * (1.1 - along(vine, t).imag / 300)
            angle = 180 + uniform(25, 70) * (1 if i % 2 else -1)
            blade = Blade(angle, size, size * 0.62, LANCE, along(vine, t), (180 - angle) * 0.6)
            green = mix(choice(GREENS[1:]), "#b4cc94", uniform(0.05, 0.4))
            fill(loop(blade.outline[::2]), green)
            fill(streak(blade, size * 0.24, 0.45, end=0.98), DEEP, 0.16)


def shelf() -> None:
    """Draw one tier of the staging; pots stand on the line y = 0."""
    wash(_LEFT, 22, _WIDTH, 38, *fading("#0c1a14", 0.55, 0))
    wash(_LEFT, -14, _WIDTH, 26, "#46503c", "#8c8a64")
    wash(_LEFT, 12, _WIDTH, 15, "#50583e", "#333e2e")
    fill(rectangle(_LEFT, 11.4, _WIDTH, 1.4), "#c8c498", 0.55)
    fill([rectangle(_LEFT, y, _WIDTH, 0.9) for y in (-7, 2)], UMBER, 0.3)


def table_light() -> None:
    """Draw light on the table and shade under its edge, to be multiplied into the wood."""
    sun = radial(-100 + 890j, 1500, "#fff8ec", "#eadccc", "#b8a89c", "#948480", squash=0.2)
    fill(rectangle(*TABLE), sun)
    with placed(-60 + 890j, squash=0.16):
        for _ in range(40):
            at = complex(uniform(-900, 900), uniform(-500, 420))
            glow(at, uniform(60, 130), 80, "#ffffff", 0.7)
    wash(_LEFT, 750, _WIDTH, 70, *fading("#4c5448", 0.7, 0))
    edge = ("#ffffff", 1, 0.05), ("#a8927c", 1, 0.14), ("#86705e", 1, 0.68), ("#2c2420", 1, 0.72)
    wash(_LEFT, 962, _WIDTH, 38, "#ffffff", *edge, "#4c4038")


def board() -> None:
    """Draw a small finished Aqre board on the table, with slate stones on its shaded cells."""
    regions = ("AABBB", "AACCB", "DDCCB", "DEEEE", "DDFFF")

    def spot(column: float, row: float) -> Vector:
        return complex((column - 2.5) * (36 + 1.7 * row) - 3 * row, (row - 5) * (11 + 0.25 * row))

    far_left, far_right = spot(-0.3, -0.3), spot(5.3, -0.3)
    near_left, near_right = spot(-0.3, 5.3), spot(5.3, 5.3)
    glow(10 - 14j, 190, 46, UMBER, 0.55)
    sides = polygon(far_left, far_right, far_right + 9j, near_right + 9j, near_left + 9j, near_left)
    fill(sides, "#b8a480")
    top = polygon(far_left, far_right, near_right, near_left)
    fill(top, linear(far_left, near_right, "#fdf8ea", "#eee2c6"))
    fine, bold = "", polygon(spot(0, 0), spot(5, 0), spot(5, 5), spot(0, 5))
    for i in range(5):
        for j in range(1, 5):
            upright, level = curve(spot(j, i), spot(j, i + 1)), curve(spot(i, j), spot(i + 1, j))
            fine += upright + level
            if regions[i][j - 1] != regions[i][j]:
                bold += upright
            if regions[j - 1][i] != regions[j][i]:
                bold += level
    stroke(fine, "#b4a688", 0.6)
    stroke(bold, "#4c4038", 1.5)
    for row, column in product(range(5), repeat=2):
        if BOARD_SHADING[row][column] == "#":
            at, size = spot(column + 0.5, row + 0.5), 13.5 + 0.6 * row
            fill(oval(at + 2 + 1j, size, 4.4), UMBER, 0.3)
            slate = radial(at - 4 - 5j, size * 1.2, "#8488a4", "#3c3e54", "#24252f", squash=0.45)
            fill(oval(at - 2j, size, 5.6), slate)


def lantern(hour: Hour) -> None:
    """Draw a brass lantern hanging from the origin, lit in the evening."""
    lit = hour is EVENING
    brass = "#5c4024" if lit else mix(GILT, UMBER, 0.3)
    if lit:
        glow(178j, 170, 170, "#ffb860", 0.42)
    stroke(curve(0, 96j) + oval(103j, 7), brass, 2)
    glass = polygon(-30 + 138j, 30 + 138j, 23 + 212j, -23 + 212j)
    if lit:
        fill(glass, radial(180j, 50, "#fffbe0", "#ffd888", "#e8984c"))
    else:
        fill(glass, linear(-30, 30, ("#ffffff", 0.6), ("#e0ecdc", 0.3), ("#ffffff", 0.45)))
    fill(rectangle(-6, 186, 12, 26), "#fff2d0")
    if lit:
        fill(loop([166j, 166j, 4 + 179j, 185j, -4 + 179j]), "#ffffff")
    stroke(glass + curve(-14 + 138j, -11 + 212j) + curve(14 + 138j, 11 + 212j), brass, 2)
    metal = linear(-36, 36, brass, mix(brass, "#ffe8b0", 0.5), brass, mix(brass, UMBER, 0.5))
    cap = [
        -6 + 110j,
        6 + 110j,
        6 + 110j,
        16 + 126j,
        37 + 139j,
        37 + 139j,
        -37 + 139j,
        -37 + 139j,
        -16 + 126j,
        -6 + 110j,
    ]
    fill(loop(cap) + rectangle(-26, 211, 52, 6) + oval(220j, 5), metal)
