"""These functions draw the campaign's twenty flowers, each within 100 units of the origin."""

from random import uniform

from aqre_tools.assets.curves import (
    FAN,
    LANCE,
    NEEDLE,
    OVAL,
    POINTED,
    ROUND,
    STRAP,
    TAILED,
    TONGUE,
    Blade,
    Vector,
    fractions,
    heading,
    mirrored,
    ribbon,
    symmetric,
)
from aqre_tools.assets.foliage import streak
from aqre_tools.assets.petals import (
    Tint,
    bead,
    bead_pair,
    column,
    fan,
    flush,
    lobe,
    paint,
    paint_pair,
)
from aqre_tools.assets.svg import (
    curve,
    fill,
    fine_detail,
    glow,
    jitter,
    linear,
    loop,
    oval,
    placed,
    radial,
    sliver,
    stroke,
)

WHITE_MOTH = Tint(("#e9a9c6", "#fbeef1", "#fffdfa", "#fffaf6"), "#ab8c9f")
PINK_MOTH = Tint(("#b03870", "#e290b0", "#f5c9d5", "#fef0ee"), "#ac5078", 0.42)
_IVORY = Tint(("#d5e2ac", "#fbfbee", "#ffffff", "#fffef8"), "#8a9888")


def moth(tint: Tint = WHITE_MOTH) -> None:
    """Draw Phalaenopsis: two great wings, and a lip that ends in curling whiskers."""
    paint(Blade(1, 86, 66), tint)
    paint_pair(Blade(140, 86, 56, bend=10), tint)
    paint_pair(Blade(76, 95, 94, ROUND, 1 - 1j, bend=10), tint)
    ink = "#7c1c4c"
    whisker = [44j, 6 + 51j, 13 + 51j, 15 + 45j, 11 + 42j]
    stroke(curve(*whisker) + curve(*mirrored(whisker)), "#b83872", 1.1)
    lip = [8j, 4 + 14j, 5 + 23j, 15 + 28j, 12 + 34j, 5 + 41j, 2.5 + 46j, 47j]
    lobe(lip, ink, "#f4c84c", "#d9607a", "#b92c6e", "#a02464")
    wings = Tint(("#f9dc6a", "#eda25c", "#c23a78"), ink, 0.5, 9, 0.9, marking="#9c2438")
    paint_pair(Blade(92, 27, 20, ROUND, 2 + 14j, bend=-62), wings)
    bead_pair(2.6 + 15j, 3, 4.6, "#f6c838", "#a8581c")
    column(-1j, 7, "#fdf2f4", "#b0789a")


def cattleya() -> None:
    """Draw Cattleya: lilac frills round a deep trumpet with a golden throat."""
    lilac = Tint(("#f6e2f2", "#dca4dc", "#cb84cf", "#d89ddb"), "#8e4a9c")
    heart = -8j
    paint(Blade(0, 86, 30, LANCE, heart), lilac)
    paint_pair(Blade(136, 98, 29, LANCE, heart), lilac)
    paint_pair(Blade(58, 96, 70, OVAL, heart, 34, 2.6, 7), lilac)
    lip = Blade(180, 96, 76, FAN, -14j, ruffle=3.2, waves=9)
    paint(lip, Tint(("#e9b9e4", "#d98ad0", "#9c1868", "#ab2478", "#e6a2d8"), "#6c1250", 0.4))
    glow(28j, 24, 24, "#f9d458", 1)
    flush(lip, 0.62, "#f8cc48")
    glow(8j, 13, 19, "#7c2c28", 0.85)
    hood = [-16j, 9 - 13j, 15 + 2j, 21 + 24j, 13 + 13j, 6 + 5j, 3j]
    lobe(hood, "#8e4a9c", "#f8e6f5", "#dfa4da", "#c25cb0")
    bead(9j, 4, 4.5, "#fdf3e6", "#a87060")


def dancing_lady() -> None:
    """Draw Oncidium: a small barred bodice above a wide yellow skirt."""
    barred = Tint(("#d9a828", "#efcb44"), "#8a5a14", 0.2, bars=4, marking="#7c3414")
    waist = -46j
    paint_pair(Blade(128, 46, 14, OVAL, waist), barred)
    paint(Blade(0, 46, 22, TONGUE, waist, ruffle=1.2), barred)
    paint_pair(Blade(86, 58, 21, TONGUE, waist, -26, 1.6), barred)
    gold = Tint(("#eda816", "#f9cf2a", "#fcdf4c", "#fde876"), "#b9840e", 0.32)
    paint_pair(Blade(158, 104, 92, FAN, -20j, -18, 2.4, 7), gold)
    paint_pair(Blade(100, 25, 19, ROUND, -29j), gold)
    bodice = [-42j, 9 - 38j, 11 - 24j, 8 - 12j, 14 + 1j, 6 - 1j, 5j]
    lobe(bodice, "#7c3414", "#eeb020", "#a8441a", "#c0601c")
    for at in (-4 - 27j, 4 - 27j, -20j):
        bead(at, 3, 4, "#fbe690", "#8a4a14")
    column(-46j, 6.5, "#f9dc58", "#8a5a14")


def boat() -> None:
    """Draw Cymbidium: waxy apple-green, with a cream lip edged in crimson."""
    green = Tint(("#b8705c", "#d0d484", "#b2c86c", "#d2de94"), "#5f7c2c", 0.38)
    paint(Blade(-3, 92, 58, POINTED, bend=8), green)
    paint_pair(Blade(126, 99, 52, POINTED, bend=20), green)
    paint_pair(Blade(56, 97, 48, POINTED, bend=30), green)
    ink = "#7c1c30"
    cheeks = Tint(("#f3dc9a", "#fbf0dc", "#eec4bc"), "#b04858", 0.8)
    paint_pair(Blade(138, 36, 24, ROUND, -3j, 20), cheeks)
    rim = ("#f6d860", ("#fdf6e2", 1, 0.4), ("#fbeadc", 1, 0.7), ("#a81c3c", 1, 0.82))
    lip = Blade(180, 66, 48, TONGUE, ruffle=1.8)
    paint(lip, Tint(rim, ink, 0.15, 26, 2.2, marking="#a81c3c"))
    bead_pair(3.2 + 20j, 3, 11, "#f6cc3c", "#a8701c")
    column(-5j, 10, "#d4707c", ink)


def pansy() -> None:
    """Draw Miltoniopsis: a flat velvet face, with a mask and a waterfall of drops on the lip."""
    velvet = Tint(("#6c0c34", "#a3184c", "#c02c60", ("#d4547c", 1, 0.84), "#fbeef0"), "#701038")
    heart = -24j
    paint(Blade(0, 70, 48, base=heart), velvet)
    paint_pair(Blade(102, 88, 42, base=heart), velvet)
    paint_pair(Blade(62, 82, 58, ROUND, heart, 10), velvet)
    skirt = Tint(("#ffffff", "#fffafa", "#f3b8cc", "#cf4474", "#b42458"), "#8c2450", 0.25)
    for half in paint_pair(Blade(160, 112, 98, FAN, heart, -8, 1.3), skirt):
        flush(half, 0.42, "#5c0c2c", 15)
        drops = [
            oval(half.at(t - 0.09 * s * s, s), 2.9 - 2.6 * t, 5 - 4 * t)
            for s in fractions(5, -0.6, 0.6)
            for t in (0.45, 0.54, 0.62)
        ]
        fill(drops, "#7c1038")
    crest = [-24j, 8 - 21j, 13 - 8j, 6 - 9j, -3j]
    lobe(crest, "#9c5414", "#fbe27a", "#f0a828")
    column(-28j, 6.5, "#fff6f4", "#a8607c")


def blue_vanda() -> None:
    """Draw Vanda coerulea: five round, chequered, violet-blue petals and a tiny lip."""
    blue = Tint(("#f0effc", "#8f92dc", "#6c6cca", "#8385d8"), "#3c388f", 0.5, net=True)
    paint(Blade(0, 92, 70, ROUND), blue)
    paint_pair(Blade(141, 97, 82, ROUND), blue)
    paint_pair(Blade(70, 94, 68, ROUND, ruffle=0.8, waves=4), blue)
    lobe([2j, 9 + 6j, 7 + 16j, 10 + 29j, 5 + 35j, 33j], "#241860", "#6a58c0", "#34247f")
    fill(fan(3, 1, 3 + 9j, 3 + 19j, 4.2 + 30j), "#b8b0f0")
    column(-2j, 7, "#fbfaff", "#6a62b0")


def noble_dendrobium() -> None:
    """Draw Dendrobium nobile: white dipped in magenta, with a dark eye in a round lip."""
    dipped = Tint(("#f4efdc", "#fffcf8", "#fbeef4", "#dc84c0", "#ac308c"), "#a0689a", 0.28)
    paint(Blade(0, 92, 35), dipped)
    paint_pair(Blade(134, 96, 33, bend=12), dipped)
    paint_pair(Blade(66, 96, 56, bend=14, ruffle=1.3), dipped)
    lip = Blade(180, 80, 64, (0.3, 0.52, 0.9, 1, 0.76, 0.3, 0), -9j, ruffle=1.2)
    paint(lip, Tint(("#f6e6b0", "#fbf0c0", "#fdf6d8", "#fff8f4", "#b43490"), "#a0689a", 0.2))
    glow(19j, 25, 27, "#5c0c38", 1)
    flush(lip, 0.6, "#500c34")
    glow(13j, 15, 19, "#22051a", 1)
    column(-1j, 5.5, "#dfe8b8", "#6c5a48")


def tiger() -> None:
    """Draw Rossioglossum: glossy yellow, barred with chestnut."""
    gold = ("#eeb42c", "#f4c838", "#f8dc54")
    barred = Tint(gold, "#8a5410", 0.2, bars=6, marking="#742c10")
    paint(Blade(0, 95, 36, LANCE, ruffle=1.6), barred)
    paint_pair(Blade(140, 100, 34, LANCE, bend=22, ruffle=1.6), barred)
    dipped = ("#6c280e", ("#a04a16", 1, 0.48), ("#f4c430", 1, 0.56), "#fae260")
    paint_pair(Blade(72, 97, 42, OVAL, 0, 16, 1.6), Tint(dipped, "#8a5410", 0.35))
    cream = Tint(("#f6dc88", "#fdf4d8", "#fffaea"), "#a88040", 0.2, bars=3, marking="#b05c24")
    paint(Blade(180, 56, 46, FAN, 3j, ruffle=1.2), cream)
    bead_pair(3.5 + 13j, 4, 6, "#f0982c", "#8a3410")
    column(-2j, 7.5, "#f9dc68", "#8a5410")


def queen_of_sheba() -> None:
    """Draw Thelymitra: a six-pointed star of violet, rimmed with flame and gold."""
    flame = Tint(("#d85c34", "#ee9c2c", "#f6c03c"), "#96401c", 0.2)
    ember = Tint(("#8c2478", "#c4305c", "#dc5838"), "#c4403c", 0.2, 16, 2.2, marking="#5c1038")
    violet = Tint(("#48208c", "#7c3cb4", "#b43c9c"), "#a02c70", 0.4, 22, 2, marking="#34104c")
    for first, middle in ((0, ember), (60, violet)):
        for angle in range(first, 360, 120):
            paint(Blade(angle, 96, 48, LANCE), flame)
            paint(Blade(angle, 88, 38, LANCE), middle)
    bead(2j, 10, 12, "#5c2894", "#2c1050")
    paint_pair(Blade(16, 27, 10, TONGUE, 4 - 2j), Tint(("#f09020", "#fde060"), "#a86014"))
    bead(2j, 4.5, 6, "#f9cc3c", "#a86014")


def ladys_slipper() -> None:
    """Draw Cypripedium: a golden pouch among twisted maroon ribbons."""
    maroon = Tint(("#c0b048", "#98483a", "#7e2e34", "#9c4c3c"), "#3c141c", 0.5)
    heart = -20j
    banner = Blade(0, 76, 46, LANCE, heart, 8, 1.3)
    paint(Blade(178, 114, 40, LANCE, heart), maroon)
    paint(banner, maroon)
    paint_pair(Blade(78, 110, 22, STRAP, heart, 74, twist=3), maroon)
    pouch = [-14j, 15 - 9j, 28 + 12j, 36 + 40j, 26 + 67j, 77j]
    lobe(pouch, "#a06c10", "#e9b824", "#fad63c", "#f6c92c", "#dc9c18")
    ribs = fan(7, 0.8, 16 + 22j, 30 + 46j, 15 + 75j, droop=-6)
    fill(ribs, "#b87c14", 0.45)
    glow(-14 + 42j, 11, 19, "#fffbd8", 0.75)
    mouth = loop(symmetric([-8j, 10 - 4j, 16 + 10j, 10 + 22j, 25j]))
    fill(mouth, linear(-8j, 26j, "#4c240c", "#8c5410", "#cc921c"))
    fill([oval(12j + jitter(8), 1) for _ in range(14)], "#6c1418")
    stroke(mouth, "#fde77c", 2)
    lobe([-24j, 8 - 20j, 8 - 8j, 3j], "#96600c", "#f0e070", "#f6cc34")
    fill([oval(-11j + jitter(4.5), 0.9) for _ in range(8)], "#9c241c")


def vanilla() -> None:
    """Draw Vanilla: slender greenish-cream petals round a frilled yellow trumpet."""
    cream = Tint(("#b5c268", "#e6e7a8", "#f6f2c8", "#e9ecb4"), "#8a9448", 0.35)
    paint(Blade(-8, 95, 35, POINTED, bend=20), cream)
    paint_pair(Blade(128, 102, 35, POINTED, bend=28), cream)
    paint_pair(Blade(54, 100, 34, POINTED, bend=38, ruffle=0.8), cream)
    lobe([-10j, 10 - 6j, 16 + 12j, 22 + 32j, 44j], "#98944c", "#e9e9ac", "#f8ecb0")
    bell = Blade(180, 54, 56, (0, 0.5, 0.87, 1, 0.87, 0.5, 0), 8j, ruffle=2.6, waves=8)
    paint(bell, Tint(("#f6e28c", "#f6cc48", "#fbe688", "#fdf3bc"), "#b08c2c", 0.4))
    glow(29j, 21, 20, "#dc8c14", 1)
    glow(26j, 13, 13, "#6c380c", 1)
    hairs = fan(5, 1.1, 3 + 31j, 7 + 41j, 11 + 52j)
    fill(hairs, "#fff4c0")
    bead(21j, 5, 4.5, "#fdf6d8", "#987430")


def bee() -> None:
    """Draw Ophrys apifera: three pink sepals, on which a furry bee seems to have settled."""
    pink = Tint(("#f3dce2", "#eaa8c8", "#dc84b4", "#e6a0c4"), "#a04c80", 0.35)
    heart = -14j
    top = Blade(0, 80, 50, POINTED, heart)
    paint(top, pink)
    sepals = [top, *paint_pair(Blade(84, 96, 54, POINTED, heart, 26), pink)]
    fill([streak(sepal, 1.6, 0, 0.1, 0.95) for sepal in sepals], "#84a058", 0.7)
    paint_pair(Blade(48, 34, 11, NEEDLE, heart), Tint(("#a8b060", "#b08468"), "#6c6030"))
    paint_pair(Blade(112, 42, 22, OVAL, 6 + 4j, 56), Tint(("#4c2414", "#b88848"), "#4c2c14"))
    fur = [
        sliver(44j + heading(a) * 28, 44j + heading(a + 1) * 34, 44j + heading(a + 4) * 40, 1.5)
        for a in fractions(56, 50, 310)
    ]
    fill(fur, "#7c4c28", 0.8)
    body = [-6j, 16 - 2j, 30 + 18j, 36 + 46j, 25 + 73j, 83j]
    lobe(body, "#24100c", "#6c3018", "#4c1c14", "#38140f", "#582414")
    shield = loop(symmetric([0, 13 + 3j, 19 + 16j, 29 + 31j, 17 + 31j, 13 + 44j, 6 + 35j, 37j]))
    fill(shield, linear(0, 44j, "#3c2030", "#645478"))
    stroke(shield, "#dcc878", 1.5, 0.9)
    bib = loop(symmetric([0, 11 + 3j, 13 + 17j, 26j]))
    fill(bib, linear(0, 26j, "#8c3c18", "#c8702c"))
    stroke(bib, "#dcc878", 1.2, 0.9)
    glow(62j, 24, 12, "#a85c2c", 0.5)
    pile = [56j + heading(uniform(60, 300)) * uniform(6, 23) for _ in range(70)]
    with fine_detail():
        fill([sliver(p, p * 1.03, p * 1.07, 0.5) for p in pile], "#c8905c", 0.35)
    glow(-17 + 54j, 11, 17, "#c89068", 0.3)
    column(-17j, 10, "#b4c870", "#546c2c")


def calypso() -> None:
    """Draw Calypso: a crown of five magenta points over a spotted slipper with a yellow beard."""
    magenta = Tint(("#f0c4e0", "#d868b4", "#c444a0", "#d470b8"), "#84246c", 0.45)
    heart = -14j
    for angle, length in ((76, 90), (38, 86)):
        paint_pair(Blade(angle, length, 23, LANCE, heart, -16), magenta)
    paint(Blade(0, 82, 24, LANCE, heart), magenta)
    paint_pair(Blade(172, 34, 9, NEEDLE, 4 + 62j), Tint(("#b06050", "#f0cc78"), "#8c5038"))
    lobe([-8j, 17 - 2j, 25 + 20j, 22 + 50j, 72j], "#8c4858", "#f6e2e0", "#f0d4d0")
    stripes = fan(7, 2.6, 9, 20 + 20j, 16 + 46j)
    fill(stripes, "#84243c")
    glow(8j, 18, 18, "#40101c", 0.7)
    apron = Tint(("#fdf0b8", "#fffaf6", "#f6d4e6"), "#a8688c", 0.2, 20, 2, marking="#a02c60")
    paint(Blade(180, 54, 58, (0.5, 0.72, 0.96, 1, 0.76, 0.4, 0), 28j, ruffle=1.6), apron)
    beard = fan(9, 2.2, 6 + 42j, 10 + 33j, 16 + 22j, droop=5)
    fill(beard, "#f4c424")
    lobe([-24j, 13 - 19j, 19 - 4j, 11 + 5j, 6j], "#84246c", "#d468b4", "#efb4da")


def swan() -> None:
    """Draw Cycnoches upside down: its white lip is a body, and its column an arching neck."""
    lime = Tint(("#e6e8a0", "#cdd06c", "#c8b458", "#d8cc80"), "#747428", 0.42)
    paint(Blade(184, 94, 30, LANCE), lime)
    paint_pair(Blade(52, 102, 34, LANCE, bend=-26), lime)
    paint_pair(Blade(118, 100, 48, POINTED, bend=-44), lime)
    body = [-74j, 8 - 62j, 24 - 42j, 27 - 20j, 15 - 2j, 3j]
    lobe(body, "#9c9c78", "#ffffff", "#fffdf4", "#f3ecc8")
    plumes = [sliver(s * 7 - 14j, s * 18 - 34j, s * 5 - 64j, 0.7) for s in (-1, -0.4, 0.4, 1)]
    fill(plumes, "#b4b494", 0.6)
    lobe([-26j, 6 - 16j, 11 - 6j, 2j], "#1c2c14", "#587434", "#243c1c")
    neck = curve(0, -7 + 22j, -4 + 50j, 14 + 66j, 33 + 59j, 38 + 44j)
    for colour, width in (("#55662a", 8.4), ("#c9d68a", 7.2), ("#f3f5d0", 3.4)):
        stroke(neck, colour, width)
    paint(Blade(-32, 17, 7, NEEDLE, 35 + 36j), Tint(("#6c3c50", "#d89c3c"), "#4c3028"))
    bead(38 + 41j, 7.5, 9, "#eef0c4", "#5c6c2c")


def black() -> None:
    """Draw Fredclarkeara: cupped and nearly black, with a plum sheen."""
    plum = Tint(("#5c1434", "#240c1e", "#34142e", "#6a3058"), "#b884ac", 0.36)
    outer, inner = Blade(124, 100, 54, LANCE, bend=18), Blade(52, 96, 62, POINTED, bend=14)
    for blade in (Blade(0, 94, 52, LANCE), outer.twin, outer, inner.twin, inner):
        paint(blade, plum)
        glow(blade.at(0.5, 0.2), 17, 17, "#0e040e", 0.55)
    lip = Blade(180, 72, 62, ROUND, ruffle=2.2, waves=9)
    paint(lip, Tint(("#8c1c3c", "#44102a", "#1c0a18", "#30122a"), "#a4648c", 0.35))
    flush(lip, 0.5, "#a82848")
    bead(19j, 6, 5, "#d89c3c", "#5c2414")
    column(-3j, 9, "#7c2c54", "#240c1c")


def spider() -> None:
    """Draw Brassia: long blotched legs and a pale pointed lip."""
    legs = Tint(("#c9c850", "#d6cf58", "#e2c044"), "#7c7420", 0.2, bars=5, marking="#582814")
    heart = -14j
    paint(Blade(-3, 84, 14, NEEDLE, heart, 10), legs)
    paint_pair(Blade(122, 134, 15, NEEDLE, heart, 42), legs)
    paint_pair(Blade(84, 98, 14, NEEDLE, heart, -52), legs)
    lip = Blade(180, 86, 46, (0.24, 0.36, 0.66, 1, 0.5, 0.1, 0), heart, ruffle=1.5, waves=6)
    cream = ("#efe08c", "#fbf5cc", "#f6efb4")
    paint(lip, Tint(cream, "#98903c", 0.25, 20, 2.5, marking="#5c3418"))
    bead_pair(2.5, 2.6, 6, "#f4bc38", "#98601c")
    column(heart, 6, "#c4d070", "#5c6c24")


def white_egret() -> None:
    """Draw Pecteilis radiata: a white bird with fringed wings spread."""
    green = Tint(("#86a850", "#b4cc7c", "#d2e0a0"), "#587834")
    heart = -26j
    paint(Blade(0, 46, 22, LANCE, heart), green)
    paint_pair(Blade(62, 44, 19, LANCE, heart), green)
    paint_pair(Blade(22, 62, 24, LANCE, heart, -24, 0.8, 7), _IVORY)
    wing: list[Vector] = [-14j, 18 - 20j]
    for share in fractions(13):
        angle = 66 + 84 * share
        reach = 96 - 24 * share**1.5 + uniform(-3, 3)
        tip = heading(angle - 5) * reach - 4j
        root = heading(angle + 3.5) * reach * 0.6 - 4j
        wing += [heading(angle - 2.5) * reach * 0.78 - 4j, tip, tip, root]
    wing += [12 + 18j, 6j]
    for outline in (wing, mirrored(wing)):
        _streamer(outline, radial(-8j, 90, "#dbe4cc", "#fbfcf6", "#ffffff", "#ffffff"))
        quills = [sliver(tip * 0.1, tip * 0.5, tip * 0.85, 0.8) for tip in outline[3:-2:4]]
        fill(quills, "#8a9888", 0.3)
    paint(Blade(180, 104, 19, STRAP, -20j), _IVORY)
    column(heart, 7, "#e6e69c", "#6c8440")
    bead_pair(5 - 23j, 2.2, 4, "#f0b030", "#98641c")


def masdevallia() -> None:
    """Draw Masdevallia: three sepals fused into a vermilion kite, each drawn out to a tail."""
    fire = Tint(("#f9cc44", "#f08424", "#dc4428", "#b42c44", "#8c2440"), "#9c2828", 0.5)
    heart = -16j
    paint(Blade(0, 82, 46, TAILED, heart + 3j, 14), fire)
    lower = (0.36, 0.62, 0.96, 1, 0.62, 0.14, 0.04, 0.025, 0)
    for half in paint_pair(Blade(160, 134, 58, lower, heart + 7 - 6j, -34), fire):
        glow(half.at(0.36), 15, 26, "#a0308c", 0.4)
    glow(heart, 19, 19, "#fbd850", 1)
    glow(heart, 11, 12, "#6c2410", 1)
    bead_pair(heart + 3, 2.2, 4.6, "#fdf4dc", "#98602c")
    bead(heart + 6j, 2.4, 3.4, "#8c1c3c", "#4c1020")


def darwins() -> None:
    """Draw Angraecum sesquipedale: a waxen ivory star, trailing its famous spur."""
    heart = -6 - 18j
    spur = [heart, 26 + 12j, 48 + 46j, 44 + 80j, 14 + 94j, -20 + 88j, -42 + 94j]
    fill(loop(ribbon(spur, 6, 4, 3.4, 1.6)), "#aac672", edge="#587834")
    wax = Tint(("#cfdc9c", "#f8f5dc", "#fffbea", "#f6f2cc"), "#95966c")
    point = (0.5, 0.86, 1, 0.68, 0.3, 0.08, 0)
    with placed(heart, turn=-4):
        paint(Blade(0, 79, 32, point), wax)
        paint_pair(Blade(124, 94, 31, point, bend=10), wax)
        paint_pair(Blade(68, 90, 32, point, bend=12), wax)
        paint(Blade(180, 88, 46, point, -2j), wax)
        glow(7j, 11, 14, "#6c8c3c", 0.85)
        column(-1j, 7.5, "#e6eec0", "#6c8440")


def ghost() -> None:
    """Draw Dendrophylax: a pale frog in mid-leap, its lip ending in two long twisting legs."""
    heart = -44j
    pale = Tint(("#a4c070", "#d6e4a8", "#eaf0c8"), "#74905c")
    paint(Blade(0, 53, 15, LANCE, heart), pale)
    paint_pair(Blade(112, 70, 15, LANCE, heart, 26), pale)
    paint_pair(Blade(62, 68, 14, LANCE, heart, 22), pale)
    leg = [4 + 2j, 27 + 12j, 47 + 30j, 42 + 56j, 33 + 77j, 45 + 95j]
    for knots in (leg, mirrored(leg)):
        silk = linear(0, 95j, "#ffffff", "#fdfffa", "#dde6da", "#ffffff", "#eef4e4")
        _streamer(ribbon(knots, 22, 19, 13, 6, 9, 1), silk)
    body = [-42j, 14 - 42j, 26 - 31j, 21 - 17j, 11 - 8j, 15 + 6j, 6 + 14j, 23j]
    lobe(body, "#8a9888", "#e2ecc0", "#ffffff", "#ffffff")
    glow(-33j, 14, 13, "#8cac54", 0.8)
    paint(Blade(180, 30, 7, OVAL, -32j), _IVORY)
    column(heart, 6.5, "#dfe9ac", "#6c8440")


def _streamer(outline: list[Vector], silk: str) -> None:
    """Paint a thin white part of any shape, over its shadow."""
    fill(loop([p + 0.8 + 1.8j for p in outline]), "#35402e", 0.16)
    fill(loop(outline), silk, edge="#75857a")
