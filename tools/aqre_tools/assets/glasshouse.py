"""The glasshouse is seen from the front.

Units are thousandths of the window's height, measured about the middle plant.
"""

from dataclasses import dataclass

from aqre_tools.assets.blade import LANCE, OVAL, Blade
from aqre_tools.assets.curves import Vector, along, fractions, heading, jitter
from aqre_tools.assets.foliage import DEEP, GREENS, palm
from aqre_tools.assets.pottery import GILT, UMBER
from aqre_tools.assets.svg import Drawing, curve, loop, mix, oval, polygon, rectangle, sliver

BOARD_SHADING = ("...#.", "##.##", "#.###", "###..", "..#..")
_BAY = 560
_SPRING = 310  # the height at which the arches begin to curve


@dataclass(frozen=True)
class Hour:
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


def outdoors(art: Drawing, hour: Hour) -> None:
    """Draw sky and trees beyond the glass, to be seen far out of focus."""
    left, _, width, _ = art.box
    rng = art.rng
    art.fill(rectangle(*art.box), art.linear(0, 420j, hour.sky))
    for depth, colour in enumerate(hour.trees):
        for x in fractions(15, left, left + width):
            crown = complex(x, 250 + 110 * depth - min(abs(x), 900) * 0.16) + jitter(rng, 70)
            boughs = "".join(oval(crown + jitter(rng, 95), rng.uniform(30, 75)) for _ in range(9))
            art.fill(boughs, mix(colour, hour.sky[1], rng.uniform(0, 0.16)), 0.85)
        art.fill(rectangle(left, 340 + 90 * depth, width, 500), colour)
    art.glow(-330 + 90j, 520, 380, hour.sparkle, 0.75 if hour is DAY else 0.1)
    for _ in range(70):
        at = complex(left + rng.uniform(0, width), rng.uniform(90, 470))
        art.fill(oval(at, rng.uniform(7, 19)), hour.sparkle, rng.uniform(0.15, 0.5))


def indoors(art: Drawing, hour: Hour) -> None:
    """Draw arched windows, the palms that stand before them, and the legs of the staging."""
    left, _, width, height = art.box
    for bay in range(-3, 3):
        _window(art, bay * _BAY, hour.frame)
    _thicket(art, 8, 560, 400, hour.palms[0])
    gloom = [(hour.shade, 0), (hour.shade, 0.62), (hour.shade, 0.9), (hour.shade, 1)]
    art.fill(rectangle(left, 250, width, height - 250), art.linear(250j, 720j, gloom))
    _thicket(art, 9, 800, 290, hour.palms[1])
    for x in range(-1680, 1300, _BAY):
        art.fill(rectangle(x + 270, 480, 20, 280), art.linear(480j, 760j, ("#4c543c", "#242e24")))
    if hour is DAY:
        beam = art.linear(0, 700j, [(hour.sparkle, 0.24), (hour.sparkle, 0.1), (hour.sparkle, 0)])
        for x, breadth in ((-760, 130), (-540, 60), (-400, 150), (-120, 70)):
            ray = [x, x + breadth, x + breadth * 1.7 + 460 + 700j, x + 460 + 700j]
            art.fill(polygon(ray), beam)


def _thicket(art: Drawing, count: int, ground: float, rise: float, colour: str) -> None:
    """Draw a row of palms."""
    left, _, width, _ = art.box
    rng = art.rng
    for x in fractions(count, left + rise / 2, left + width):
        foot = complex(x + rng.uniform(-70, 70), ground)
        for lean in (-34, rng.uniform(-14, 14), 36):
            rib = Blade(lean * 0.4, rise * rng.uniform(0.85, 1.2), 0, OVAL, foot, lean * 2.2)
            frond = palm(rib.midrib, rise * 0.29)
            art.fill(frond, colour, rng.uniform(0.55, 0.95))


def _window(art: Drawing, middle: float, colour: str) -> None:
    hub, radius = complex(middle, _SPRING), _BAY / 2 - 10

    def arch(size: float) -> str:
        bow = curve([hub + heading(angle) * size for angle in fractions(13, -90, 90)])
        return bow + "".join(curve([hub + x, hub + x + 450j]) for x in (-size, size))

    bars = arch(radius * 0.34) + arch(radius * 0.86)
    for angle in fractions(5, -60, 60):
        bars += curve([hub + heading(angle) * radius * share for share in (0.34, 1)])

    art.stroke(bars, colour, 4.5, 0.8)
    art.stroke(oval(complex(middle + _BAY / 2, 78), 56), colour, 5, 0.8)
    art.stroke(arch(radius + 4), mix(colour, "#40584c", 0.3), 15, 0.7)
    art.stroke(arch(radius) + curve([middle - _BAY / 2 + 12j, middle + _BAY / 2 + 12j]), colour, 13)


def creeper(art: Drawing) -> None:
    """Draw a vine that trails from the roof."""
    rng = art.rng
    strands = ((-150, 70), (-104, 150), (-62, 96), (58, 64), (96, 122), (150, 56))
    vines: list[list[Vector]] = [[-210 - 12j, -110 + 16j, 0 + 2j, 110 + 14j, 230 - 12j]]
    vines += [
        [complex(x + rng.uniform(-9, 9), y) for y in fractions(4, 0, drop)] for x, drop in strands
    ]
    for vine in vines:
        art.stroke(curve(vine), "#5f7c48", 1.3)
        span = abs(vine[-1] - vine[0])
        for i, t in enumerate(fractions(int(span / 15), 0.05, 1)):
            size = rng.uniform(24, 33) * (1.1 - along(vine, t).imag / 300)
            angle = 180 + rng.uniform(25, 70) * (1 if i % 2 else -1)
            blade = Blade(angle, size, size * 0.62, LANCE, along(vine, t), (180 - angle) * 0.6)
            green = mix(rng.choice(GREENS[1:]), "#b4cc94", rng.uniform(0.05, 0.4))
            art.fill(loop(blade.outline()[::2]), green)
            art.fill(
                sliver(blade.at(0), blade.at(0.5, 0.45), blade.at(0.98), size * 0.24), DEEP, 0.16
            )


def shelf(art: Drawing) -> None:
    """Draw one tier of the staging; pots stand on the line y = 0."""
    left, _, width, _ = art.box
    art.fill(
        rectangle(left, 22, width, 38), art.linear(22j, 60j, [("#0c1a14", 0.55), ("#0c1a14", 0)])
    )
    art.fill(rectangle(left, -14, width, 26), art.linear(-14j, 12j, ("#46503c", "#8c8a64")))
    art.fill(rectangle(left, 12, width, 15), art.linear(12j, 27j, ("#50583e", "#333e2e")))
    art.fill(rectangle(left, 11.4, width, 1.4), "#c8c498", 0.55)
    art.fill("".join(rectangle(left, y, width, 0.9) for y in (-7, 2)), UMBER, 0.3)


def table_light(art: Drawing) -> None:
    """Draw light on the table and shade under its edge, to be multiplied into the wood."""
    left, top, width, height = art.box
    sun = ("#fff8ec", "#eadccc", "#b8a89c", "#948480")
    art.fill(rectangle(*art.box), art.radial(-100 + 890j, 1500, sun, 0.2))
    with art.placed(-60 + 890j, squash=0.16):
        for _ in range(40):
            at = complex(art.rng.uniform(-900, 900), art.rng.uniform(-500, 420))
            art.glow(at, art.rng.uniform(60, 130), 80, "#ffffff", 0.7)
    far = [("#4c5448", 0.7), ("#4c5448", 0)]
    art.fill(rectangle(left, top, width, 70), art.linear(top * 1j, (top + 70) * 1j, far))
    edge = [
        ("#ffffff", 1, 0),
        ("#ffffff", 1, 0.05),
        ("#a8927c", 1, 0.14),
        ("#86705e", 1, 0.68),
        ("#2c2420", 1, 0.72),
        ("#4c4038", 1, 1),
    ]
    art.fill(rectangle(left, 962, width, top + height - 962), art.linear(962j, 1000j, edge))


def board(art: Drawing) -> None:
    """Draw a small finished Aqre board on the table, with slate stones on its shaded cells."""
    regions = ("AABBB", "AACCB", "DDCCB", "DEEEE", "DDFFF")

    def spot(column: float, row: float) -> Vector:
        return complex((column - 2.5) * (36 + 1.7 * row) - 3 * row, (row - 5) * (11 + 0.25 * row))

    rim = [spot(*corner) for corner in ((-0.3, -0.3), (5.3, -0.3), (5.3, 5.3), (-0.3, 5.3))]
    art.glow(10 - 14j, 190, 46, UMBER, 0.55)
    art.fill(polygon([rim[0], rim[1], rim[1] + 9j, rim[2] + 9j, rim[3] + 9j, rim[3]]), "#b8a480")
    art.fill(polygon(rim), art.linear(rim[0], rim[2], ("#fdf8ea", "#eee2c6")))
    fine, bold = "", polygon([spot(0, 0), spot(5, 0), spot(5, 5), spot(0, 5)])
    for i in range(5):
        for j in range(1, 5):
            upright, level = (
                curve([spot(j, i), spot(j, i + 1)]),
                curve([spot(i, j), spot(i + 1, j)]),
            )
            fine += upright + level
            if regions[i][j - 1] != regions[i][j]:
                bold += upright
            if regions[j - 1][i] != regions[j][i]:
                bold += level
    art.stroke(fine, "#b4a688", 0.6)
    art.stroke(bold, "#4c4038", 1.5)
    for row, cells in enumerate(BOARD_SHADING):
        for column in (i for i, cell in enumerate(cells) if cell == "#"):
            at, size = spot(column + 0.5, row + 0.5), 13.5 + 0.6 * row
            art.fill(oval(at + 2 + 1j, size, 4.4), UMBER, 0.3)
            slate = art.radial(at - 4 - 5j, size * 1.2, ("#8488a4", "#3c3e54", "#24252f"), 0.45)
            art.fill(oval(at - 2j, size, 5.6), slate)


def lantern(art: Drawing, hour: Hour) -> None:
    """Draw a brass lantern hanging from the origin, lit in the evening."""
    lit = hour is EVENING
    brass = "#5c4024" if lit else mix(GILT, UMBER, 0.3)
    if lit:
        art.glow(178j, 170, 170, "#ffb860", 0.42)
    art.stroke(curve([0, 96j]) + oval(103j, 7), brass, 2)
    glass = polygon([-30 + 138j, 30 + 138j, 23 + 212j, -23 + 212j])
    if lit:
        art.fill(glass, art.radial(180j, 50, ("#fffbe0", "#ffd888", "#e8984c")))
    else:
        art.fill(
            glass, art.linear(-30, 30, [("#ffffff", 0.6), ("#e0ecdc", 0.3), ("#ffffff", 0.45)])
        )
    art.fill(rectangle(-6, 186, 12, 26), "#fff2d0")
    if lit:
        art.fill(loop([166j, 166j, 4 + 179j, 185j, -4 + 179j]), "#ffffff")
    art.stroke(glass + curve([-14 + 138j, -11 + 212j]) + curve([14 + 138j, 11 + 212j]), brass, 2)
    metal = art.linear(-36, 36, (brass, mix(brass, "#ffe8b0", 0.5), brass, mix(brass, UMBER, 0.5)))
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
    art.fill(loop(cap) + rectangle(-26, 211, 52, 6) + oval(220j, 5), metal)
