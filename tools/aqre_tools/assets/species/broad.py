"""These orchids have broad, overlapping petals. Each is drawn within 100 units of the origin."""

from aqre_tools.assets.blade import FAN, LANCE, OVAL, POINTED, ROUND, TONGUE, Blade
from aqre_tools.assets.curves import fractions, mirrored
from aqre_tools.assets.petals import Tint, bead, column, flush, lobe, paint
from aqre_tools.assets.svg import Drawing, curve, oval, sliver

WHITE_MOTH = Tint(("#e9a9c6", "#fbeef1", "#fffdfa", "#fffaf6"), "#ab8c9f", 0.3)
PINK_MOTH = Tint(("#b03870", "#e290b0", "#f5c9d5", "#fef0ee"), "#ac5078", 0.42)


def moth(art: Drawing, tint: Tint = WHITE_MOTH) -> None:
    """Draw Phalaenopsis: two great wings, and a lip that ends in curling whiskers."""
    paint(art, [Blade(1, 86, 66), *Blade(140, 86, 56, bend=10).pair()], tint)
    paint(art, Blade(76, 95, 94, ROUND, 1 - 1j, bend=10).pair(), tint)
    ink = "#7c1c4c"
    whisker = [44j, 6 + 51j, 13 + 51j, 15 + 45j, 11 + 42j]
    art.stroke(curve(whisker) + curve(mirrored(whisker)), "#b83872", 1.1)
    lip = [8j, 4 + 14j, 5 + 23j, 15 + 28j, 12 + 34j, 5 + 41j, 2.5 + 46j, 47j]
    lobe(art, lip, ("#f4c84c", "#d9607a", "#b92c6e", "#a02464"), ink)
    wings = Tint(("#f9dc6a", "#eda25c", "#c23a78"), ink, 0.5, 9, 0.9, marking="#9c2438")
    paint(art, Blade(92, 27, 20, ROUND, 2 + 14j, bend=-62).pair(), wings)
    for x in (-2.6, 2.6):
        bead(art, x + 15j, 3, 4.6, "#f6c838", "#a8581c")
    column(art, -1j, 7, "#fdf2f4", "#b0789a")


def cattleya(art: Drawing) -> None:
    """Draw Cattleya: lilac frills round a deep trumpet with a golden throat."""
    lilac = Tint(("#f6e2f2", "#dca4dc", "#cb84cf", "#d89ddb"), "#8e4a9c")
    heart = -8j
    paint(art, [Blade(0, 86, 30, LANCE, heart), *Blade(136, 98, 29, LANCE, heart).pair()], lilac)
    paint(art, Blade(58, 96, 70, OVAL, heart, 34, 2.6, 7).pair(), lilac)
    lip = Blade(180, 96, 76, FAN, -14j, ruffle=3.2, waves=9)
    paint(art, lip, Tint(("#e9b9e4", "#d98ad0", "#9c1868", "#ab2478", "#e6a2d8"), "#6c1250", 0.4))
    art.glow(28j, 24, 24, "#f9d458", 1)
    flush(art, lip, 0.62, "#f8cc48")
    art.glow(8j, 13, 19, "#7c2c28", 0.85)
    hood = [-16j, 9 - 13j, 15 + 2j, 21 + 24j, 13 + 13j, 6 + 5j, 3j]
    lobe(art, hood, ("#f8e6f5", "#dfa4da", "#c25cb0"), "#8e4a9c")
    bead(art, 9j, 4, 4.5, "#fdf3e6", "#a87060")


def dancing_lady(art: Drawing) -> None:
    """Draw Oncidium: a small barred bodice above a wide yellow skirt."""
    barred = Tint(("#d9a828", "#efcb44"), "#8a5a14", 0.2, bars=4, marking="#7c3414")
    waist = -46j
    legs = Blade(128, 46, 14, OVAL, waist).pair()
    paint(art, [*legs, Blade(0, 46, 22, TONGUE, waist, ruffle=1.2)], barred)
    paint(art, Blade(86, 58, 21, TONGUE, waist, -26, 1.6).pair(), barred)
    gold = Tint(("#eda816", "#f9cf2a", "#fcdf4c", "#fde876"), "#b9840e", 0.32)
    paint(art, Blade(158, 104, 92, FAN, -20j, -18, 2.4, 7).pair(), gold)
    paint(art, Blade(100, 25, 19, ROUND, -29j).pair(), gold)
    bodice = [-42j, 9 - 38j, 11 - 24j, 8 - 12j, 14 + 1j, 6 - 1j, 5j]
    lobe(art, bodice, ("#eeb020", "#a8441a", "#c0601c"), "#7c3414")
    for at in (-4 - 27j, 4 - 27j, -20j):
        bead(art, at, 3, 4, "#fbe690", "#8a4a14")
    column(art, -46j, 6.5, "#f9dc58", "#8a5a14")


def boat(art: Drawing) -> None:
    """Draw Cymbidium: waxy apple-green, with a cream lip edged in crimson."""
    green = Tint(("#b8705c", "#d0d484", "#b2c86c", "#d2de94"), "#5f7c2c", 0.38)
    paint(
        art,
        [Blade(-3, 92, 58, POINTED, bend=8), *Blade(126, 99, 52, POINTED, bend=20).pair()],
        green,
    )
    paint(art, Blade(56, 97, 48, POINTED, bend=30).pair(), green)
    ink = "#7c1c30"
    cheeks = Tint(("#f3dc9a", "#fbf0dc", "#eec4bc"), "#b04858", 0.8)
    paint(art, Blade(138, 36, 24, ROUND, -3j, 20).pair(), cheeks)
    rim = (("#f6d860", 1, 0), ("#fdf6e2", 1, 0.4), ("#fbeadc", 1, 0.7), ("#a81c3c", 1, 0.82))
    lip = Blade(180, 66, 48, TONGUE, ruffle=1.8)
    paint(art, lip, Tint(rim, ink, 0.15, 26, 2.2, marking="#a81c3c"))
    for x in (-3.2, 3.2):
        bead(art, x + 20j, 3, 11, "#f6cc3c", "#a8701c")
    column(art, -5j, 10, "#d4707c", ink)


def pansy(art: Drawing) -> None:
    """Draw Miltoniopsis: a flat velvet face, with a mask and a waterfall of drops on the lip."""
    velvet = Tint(("#6c0c34", "#a3184c", "#c02c60", ("#d4547c", 1, 0.84), "#fbeef0"), "#701038")
    heart = -24j
    paint(art, [Blade(0, 70, 48, base=heart), *Blade(102, 88, 42, base=heart).pair()], velvet)
    paint(art, Blade(62, 82, 58, ROUND, heart, 10).pair(), velvet)
    skirt = Tint(("#ffffff", "#fffafa", "#f3b8cc", "#cf4474", "#b42458"), "#8c2450", 0.25)
    halves = Blade(160, 112, 98, FAN, heart, -8, 1.3).pair()
    paint(art, halves, skirt)
    for half in halves:
        flush(art, half, 0.42, "#5c0c2c", 15)
        drops = "".join(
            oval(half.at(t - 0.09 * s * s, s), 2.9 - 2.6 * t, 5 - 4 * t)
            for s in fractions(5, -0.6, 0.6)
            for t in (0.45, 0.54, 0.62)
        )
        art.fill(drops, "#7c1038")
    crest = [-24j, 8 - 21j, 13 - 8j, 6 - 9j, -3j]
    lobe(art, crest, ("#fbe27a", "#f0a828"), "#9c5414")
    column(art, -28j, 6.5, "#fff6f4", "#a8607c")


def blue_vanda(art: Drawing) -> None:
    """Draw Vanda coerulea: five round, chequered, violet-blue petals and a tiny lip."""
    blue = Tint(("#f0effc", "#8f92dc", "#6c6cca", "#8385d8"), "#3c388f", 0.5, net=True)
    paint(art, [Blade(0, 92, 70, ROUND), *Blade(141, 97, 82, ROUND).pair()], blue)
    paint(art, Blade(70, 94, 68, ROUND, ruffle=0.8, waves=4).pair(), blue)
    lobe(art, [2j, 9 + 6j, 7 + 16j, 10 + 29j, 5 + 35j, 33j], ("#6a58c0", "#34247f"), "#241860")
    art.fill("".join(sliver(x + 9j, x + 19j, x * 1.4 + 30j, 1) for x in (-3, 0, 3)), "#b8b0f0")
    column(art, -2j, 7, "#fbfaff", "#6a62b0")


def noble_dendrobium(art: Drawing) -> None:
    """Draw Dendrobium nobile: white dipped in magenta, with a dark eye in a round lip."""
    dipped = Tint(("#f4efdc", "#fffcf8", "#fbeef4", "#dc84c0", "#ac308c"), "#a0689a", 0.28)
    paint(art, [Blade(0, 92, 35), *Blade(134, 96, 33, bend=12).pair()], dipped)
    paint(art, Blade(66, 96, 56, bend=14, ruffle=1.3).pair(), dipped)
    lip = Blade(180, 80, 64, (0.3, 0.52, 0.9, 1, 0.76, 0.3, 0), -9j, ruffle=1.2)
    paint(art, lip, Tint(("#f6e6b0", "#fbf0c0", "#fdf6d8", "#fff8f4", "#b43490"), "#a0689a", 0.2))
    art.glow(19j, 25, 27, "#5c0c38", 1)
    flush(art, lip, 0.6, "#500c34")
    art.glow(13j, 15, 19, "#22051a", 1)
    column(art, -1j, 5.5, "#dfe8b8", "#6c5a48")


def tiger(art: Drawing) -> None:
    """Draw Rossioglossum: glossy yellow, barred with chestnut."""
    gold = ("#eeb42c", "#f4c838", "#f8dc54")
    barred = Tint(gold, "#8a5410", 0.2, bars=6, marking="#742c10")
    sepals = Blade(140, 100, 34, LANCE, bend=22, ruffle=1.6).pair()
    paint(art, [Blade(0, 95, 36, LANCE, ruffle=1.6), *sepals], barred)
    dipped = ("#6c280e", ("#a04a16", 1, 0.48), ("#f4c430", 1, 0.56), "#fae260")
    paint(art, Blade(72, 97, 42, OVAL, 0, 16, 1.6).pair(), Tint(dipped, "#8a5410", 0.35))
    cream = Tint(("#f6dc88", "#fdf4d8", "#fffaea"), "#a88040", 0.2, bars=3, marking="#b05c24")
    paint(art, Blade(180, 56, 46, FAN, 3j, ruffle=1.2), cream)
    for x in (-3.5, 3.5):
        bead(art, x + 13j, 4, 6, "#f0982c", "#8a3410")
    column(art, -2j, 7.5, "#f9dc68", "#8a5410")


def queen_of_sheba(art: Drawing) -> None:
    """Draw Thelymitra: a six-pointed star of violet, rimmed with flame and gold."""
    flame = Tint(("#d85c34", "#ee9c2c", "#f6c03c"), "#96401c", 0.2)
    ember = Tint(("#8c2478", "#c4305c", "#dc5838"), "#c4403c", 0.2, 16, 2.2, marking="#5c1038")
    violet = Tint(("#48208c", "#7c3cb4", "#b43c9c"), "#a02c70", 0.4, 22, 2, marking="#34104c")
    for angles, rim, middle in (((0, 120, 240), flame, ember), ((60, 180, 300), flame, violet)):
        for angle in angles:
            paint(art, Blade(angle, 96, 48, LANCE), rim)
            paint(art, Blade(angle, 88, 38, LANCE), middle)
    bead(art, 2j, 10, 12, "#5c2894", "#2c1050")
    paint(art, Blade(16, 27, 10, TONGUE, 4 - 2j).pair(), Tint(("#f09020", "#fde060"), "#a86014"))
    bead(art, 2j, 4.5, 6, "#f9cc3c", "#a86014")
