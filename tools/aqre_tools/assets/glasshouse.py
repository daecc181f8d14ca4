"""The glasshouse from the front, in thousandths of the window's height, about the middle plant."""

from dataclasses import dataclass

from aqre_tools.assets.blade import OVAL, Blade
from aqre_tools.assets.curves import Point, fractions, heading, jitter
from aqre_tools.assets.foliage import pinnae
from aqre_tools.assets.pottery import GILT, UMBER
from aqre_tools.assets.svg import Drawing, curve, loop, mix, oval, polygon, rectangle

_BAY = 560
_SPRING = 310  # the height at which the arches begin to curve


@dataclass(frozen=True)
class Hour:
    """The colours of a time of day."""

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
    ("#6c9874", "#436f56"),
    "#1d392e",
)
EVENING = Hour(
    ("#2c3c8c", "#8c74c0", "#ffb4a4"),
    ("#62609c", "#3e4c80", "#2a4064"),
    "#ffe0a0",
    "#3a3c64",
    ("#24405c", "#1a3044"),
    "#101e28",
)


def outdoors(art: Drawing, hour: Hour) -> None:
    """Sky and trees beyond the glass, to be seen far out of focus."""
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
    """Arched windows, and the palms that stand in front of them."""
    left, _, width, height = art.box
    rng = art.rng
    for bay in range(-3, 4):
        _window(art, bay * _BAY, hour.frame)
    for colour, rise, reach in zip(hour.palms, (400, 300), (105, 95), strict=True):
        for x in fractions(8, left + rise / 2, left + width):
            foot = complex(x + rng.uniform(-90, 90), 680)
            for lean in (-44, -16, 12, 40):
                length = rise * rng.uniform(0.85, 1.2) + min(abs(x), 900) * 0.14
                rib = Blade(lean * 0.6 + rng.uniform(-8, 8), length, 0, OVAL, foot, lean * 1.7)
                _palm(
                    art,
                    [rib.at(t) for t in fractions(5)],
                    reach,
                    mix(colour, hour.shade, rng.uniform(0, 0.2)),
                )
        gloom = [(hour.shade, 0), (hour.shade, 0.4), (hour.shade, 0.72)]
        art.fill(rectangle(left, 290, width, height - 290), art.linear(290j, 720j, gloom))
    if hour is DAY:
        beam = art.linear(0, 700j, [(hour.sparkle, 0.17), (hour.sparkle, 0.09), (hour.sparkle, 0)])
        for x, breadth in ((-760, 130), (-540, 60), (-400, 150), (-120, 70)):
            art.fill(
                polygon([x, x + breadth, x + breadth * 1.7 + 460 + 700j, x + 460 + 700j]), beam
            )


def _window(art: Drawing, middle: float, colour: str) -> None:
    hub, radius = complex(middle, _SPRING), _BAY / 2 - 10

    def arch(size: float) -> str:
        bow = curve([hub + heading(angle) * size for angle in fractions(13, -90, 90)])
        return bow + "".join(curve([hub + x, hub + x + 450j]) for x in (-size, size))

    bars = arch(radius * 0.34) + arch(radius * 0.86)
    for angle in fractions(5, -60, 60):
        bars += curve([hub + heading(angle) * radius * share for share in (0.34, 1)])
    for drop in (0, 150j):
        bars += curve([hub - radius + drop, hub + radius + drop])
    art.stroke(bars, colour, 4.5, 0.8)
    art.stroke(oval(complex(middle + _BAY / 2, 78), 56), colour, 5, 0.8)
    art.stroke(arch(radius + 4), mix(colour, "#40584c", 0.3), 15, 0.7)
    art.stroke(arch(radius) + curve([middle - _BAY / 2 + 12j, middle + _BAY / 2 + 12j]), colour, 13)


def _palm(art: Drawing, rib: list[Point], reach: float, colour: str) -> None:
    leaflets = "".join(
        polygon([b.at(0), b.at(0.35, 1), b.at(0.7, 1), b.at(1), b.at(0.7, -1), b.at(0.35, -1)])
        for b in pinnae(rib, 15, reach, 0.14)
    )
    art.fill(leaflets, colour)
    art.stroke(curve(rib), colour, 3)


def shelf(art: Drawing) -> None:
    """One tier of the staging; pots stand on the line y = 0."""
    left, _, width, _ = art.box
    art.fill(
        rectangle(left, 22, width, 38), art.linear(22j, 60j, [("#0c1a14", 0.55), ("#0c1a14", 0)])
    )
    art.fill(rectangle(left, -14, width, 26), art.linear(-14j, 12j, ("#7a6244", "#b8996c")))
    art.fill(rectangle(left, 12, width, 15), art.linear(12j, 27j, ("#7c5c3c", "#57402a")))
    art.fill(rectangle(left, 11.4, width, 1.4), "#e0c898", 0.7)
    art.fill("".join(rectangle(left, y, width, 0.9) for y in (-7, 2)), UMBER, 0.3)


def table_light(art: Drawing) -> None:
    """Light on the table and shade under its edge, to be multiplied into the wood."""
    left, top, width, height = art.box
    sun = ("#ffffff", "#f9f0e4", "#c8b8ac", "#a09088")
    art.fill(rectangle(*art.box), art.radial(-100 + 890j, 1500, sun, 0.2))
    far = [("#5c6058", 0.6), ("#5c6058", 0)]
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
    """A small finished Aqre board lying on the table, with slate stones on its shaded cells."""
    regions = ("AABBB", "AACCB", "DDCCB", "DEEEE", "DDFFF")
    shading = (".##..", "..###", "###.#", "#.##.", "##.##")

    def spot(column: float, row: float) -> Point:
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
            bold += upright if regions[i][j - 1] != regions[i][j] else ""
            bold += level if regions[j - 1][i] != regions[j][i] else ""
    art.stroke(fine, "#b4a688", 0.6)
    art.stroke(bold, "#4c4038", 1.5)
    for row, cells in enumerate(shading):
        for column in (i for i, cell in enumerate(cells) if cell == "#"):
            at, size = spot(column + 0.5, row + 0.5), 13.5 + 0.6 * row
            art.fill(oval(at + 2 + 1j, size, 4.4), UMBER, 0.3)
            slate = art.radial(at - 4 - 5j, size * 1.2, ("#8488a4", "#3c3e54", "#24252f"), 0.45)
            art.fill(oval(at - 2j, size, 5.6), slate)


def lantern(art: Drawing, hour: Hour) -> None:
    """A brass lantern hanging from the origin, lit in the evening."""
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
    art.fill(loop([166j, 166j, 4 + 179j, 185j, -4 + 179j]) if lit else "", "#ffffff")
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
