"""These orchids have pouches, trumpets and disguises. Each lies within 100 units of the origin."""

from aqre_tools.assets.blade import LANCE, NEEDLE, OVAL, POINTED, ROUND, STRAP, Blade
from aqre_tools.assets.curves import fractions, heading, jitter, symmetric
from aqre_tools.assets.petals import Tint, bead, column, flush, lobe, paint
from aqre_tools.assets.svg import Drawing, curve, loop, oval, sliver


def ladys_slipper(art: Drawing) -> None:
    """Draw Cypripedium: a golden pouch among twisted maroon ribbons."""
    maroon = Tint(("#c0b048", "#98483a", "#7e2e34", "#9c4c3c"), "#3c141c", 0.5)
    heart = -20j
    banner = Blade(0, 76, 46, LANCE, heart, 8, 1.3)
    paint(art, [Blade(178, 114, 40, LANCE, heart), banner], maroon)
    paint(art, Blade(78, 110, 22, STRAP, heart, 74, twist=3).pair(), maroon)
    pouch = [-14j, 15 - 9j, 28 + 12j, 36 + 40j, 26 + 67j, 77j]
    lobe(art, pouch, ("#e9b824", "#fad63c", "#f6c92c", "#dc9c18"), "#a06c10")
    ribs = "".join(
        sliver(s * 16 + 22j, s * 30 + 46j, s * 15 + (75 - 6 * s * s) * 1j, 0.8)
        for s in fractions(7, -1, 1)
    )
    art.fill(ribs, "#b87c14", 0.45)
    art.glow(-14 + 42j, 11, 19, "#fffbd8", 0.75)
    mouth = loop(symmetric([-8j, 10 - 4j, 16 + 10j, 10 + 22j, 25j]))
    art.fill(mouth, art.linear(-8j, 26j, ("#4c240c", "#8c5410", "#cc921c")))
    art.fill("".join(oval(12j + jitter(art.rng, 8), 1) for _ in range(14)), "#6c1418")
    art.stroke(mouth, "#fde77c", 2)
    lobe(art, [-24j, 8 - 20j, 8 - 8j, 3j], ("#f0e070", "#f6cc34"), "#96600c")
    art.fill("".join(oval(-11j + jitter(art.rng, 4.5), 0.9) for _ in range(8)), "#9c241c")


def vanilla(art: Drawing) -> None:
    """Draw Vanilla: slender greenish-cream petals round a frilled yellow trumpet."""
    cream = Tint(("#b5c268", "#e6e7a8", "#f6f2c8", "#e9ecb4"), "#8a9448", 0.35)
    paint(
        art,
        [Blade(-8, 95, 35, POINTED, bend=20), *Blade(128, 102, 35, POINTED, bend=28).pair()],
        cream,
    )
    paint(art, Blade(54, 100, 34, POINTED, bend=38, ruffle=0.8).pair(), cream)
    lobe(art, [-10j, 10 - 6j, 16 + 12j, 22 + 32j, 44j], ("#e9e9ac", "#f8ecb0"), "#98944c")
    bell = Blade(180, 54, 56, (0, 0.5, 0.87, 1, 0.87, 0.5, 0), 8j, ruffle=2.6, waves=8)
    paint(art, bell, Tint(("#f6e28c", "#f6cc48", "#fbe688", "#fdf3bc"), "#b08c2c", 0.4))
    art.glow(29j, 21, 20, "#dc8c14", 1)
    art.glow(26j, 13, 13, "#6c380c", 1)
    hairs = "".join(
        sliver(s * 3 + 31j, s * 7 + 41j, s * 11 + 52j, 1.1) for s in fractions(5, -1, 1)
    )
    art.fill(hairs, "#fff4c0")
    bead(art, 21j, 5, 4.5, "#fdf6d8", "#987430")


def bee(art: Drawing) -> None:
    """Draw Ophrys apifera: three pink sepals, on which a furry bee seems to have settled."""
    pink = Tint(("#f3dce2", "#eaa8c8", "#dc84b4", "#e6a0c4"), "#a04c80", 0.35)
    heart = -14j
    sepals = [Blade(0, 80, 50, POINTED, heart), *Blade(84, 96, 54, POINTED, heart, 26).pair()]
    paint(art, sepals, pink)
    art.fill("".join(sliver(b.at(0.1), b.at(0.5), b.at(0.95), 1.6) for b in sepals), "#84a058", 0.7)
    paint(art, Blade(48, 34, 11, NEEDLE, heart).pair(), Tint(("#a8b060", "#b08468"), "#6c6030"))
    paint(art, Blade(112, 42, 22, OVAL, 6 + 4j, 56).pair(), Tint(("#4c2414", "#b88848"), "#4c2c14"))
    fur = "".join(
        sliver(44j + heading(a) * 28, 44j + heading(a + 1) * 34, 44j + heading(a + 4) * 40, 1.5)
        for a in fractions(56, 50, 310)
    )
    art.fill(fur, "#7c4c28", 0.8)
    body = [-6j, 16 - 2j, 30 + 18j, 36 + 46j, 25 + 73j, 83j]
    lobe(art, body, ("#6c3018", "#4c1c14", "#38140f", "#582414"), "#24100c")
    shield = loop(symmetric([0, 13 + 3j, 19 + 16j, 29 + 31j, 17 + 31j, 13 + 44j, 6 + 35j, 37j]))
    art.fill(shield, art.linear(0, 44j, ("#3c2030", "#645478")))
    art.stroke(shield, "#dcc878", 1.5, 0.9)
    bib = loop(symmetric([0, 11 + 3j, 13 + 17j, 26j]))
    art.fill(bib, art.linear(0, 26j, ("#8c3c18", "#c8702c")))
    art.stroke(bib, "#dcc878", 1.2, 0.9)
    art.glow(62j, 24, 12, "#a85c2c", 0.5)
    pile = [56j + heading(art.rng.uniform(60, 300)) * art.rng.uniform(6, 23) for _ in range(70)]
    with art.fine_detail():
        art.fill("".join(sliver(p, p * 1.03, p * 1.07, 0.5) for p in pile), "#c8905c", 0.35)
    art.glow(-17 + 54j, 11, 17, "#c89068", 0.3)
    column(art, -17j, 10, "#b4c870", "#546c2c")


def calypso(art: Drawing) -> None:
    """Draw Calypso: a crown of five magenta points over a spotted slipper with a yellow beard."""
    magenta = Tint(("#f0c4e0", "#d868b4", "#c444a0", "#d470b8"), "#84246c", 0.45)
    heart = -14j
    for angle, length in ((76, 90), (38, 86)):
        paint(art, Blade(angle, length, 23, LANCE, heart, -16).pair(), magenta)
    paint(art, Blade(0, 82, 24, LANCE, heart), magenta)
    paint(art, Blade(172, 34, 9, NEEDLE, 4 + 62j).pair(), Tint(("#b06050", "#f0cc78"), "#8c5038"))
    lobe(art, [-8j, 17 - 2j, 25 + 20j, 22 + 50j, 72j], ("#f6e2e0", "#f0d4d0"), "#8c4858")
    stripes = "".join(sliver(s * 9, s * 20 + 20j, s * 16 + 46j, 2.6) for s in fractions(7, -1, 1))
    art.fill(stripes, "#84243c")
    art.glow(8j, 18, 18, "#40101c", 0.7)
    apron = Tint(("#fdf0b8", "#fffaf6", "#f6d4e6"), "#a8688c", 0.2, 20, 2, marking="#a02c60")
    paint(art, Blade(180, 54, 58, (0.5, 0.72, 0.96, 1, 0.76, 0.4, 0), 28j, ruffle=1.6), apron)
    beard = "".join(
        sliver(s * 6 + 42j, s * 10 + 33j, s * 16 + (22 + 5 * s * s) * 1j, 2.2)
        for s in fractions(9, -1, 1)
    )
    art.fill(beard, "#f4c424")
    lobe(art, [-24j, 13 - 19j, 19 - 4j, 11 + 5j, 6j], ("#d468b4", "#efb4da"), "#84246c")


def swan(art: Drawing) -> None:
    """Draw Cycnoches upside down: its white lip is a body, and its column an arching neck."""
    lime = Tint(("#e6e8a0", "#cdd06c", "#c8b458", "#d8cc80"), "#747428", 0.42)
    paint(art, [Blade(184, 94, 30, LANCE), *Blade(52, 102, 34, LANCE, bend=-26).pair()], lime)
    paint(art, Blade(118, 100, 48, POINTED, bend=-44).pair(), lime)
    body = [-74j, 8 - 62j, 24 - 42j, 27 - 20j, 15 - 2j, 3j]
    lobe(art, body, ("#ffffff", "#fffdf4", "#f3ecc8"), "#9c9c78")
    plumes = "".join(
        sliver(s * 7 - 14j, s * 18 - 34j, s * 5 - 64j, 0.7) for s in (-1, -0.4, 0.4, 1)
    )
    art.fill(plumes, "#b4b494", 0.6)
    lobe(art, [-26j, 6 - 16j, 11 - 6j, 2j], ("#587434", "#243c1c"), "#1c2c14")
    neck = curve([0, -7 + 22j, -4 + 50j, 14 + 66j, 33 + 59j, 38 + 44j])
    for colour, width in (("#55662a", 8.4), ("#c9d68a", 7.2), ("#f3f5d0", 3.4)):
        art.stroke(neck, colour, width)
    paint(art, Blade(-32, 17, 7, NEEDLE, 35 + 36j), Tint(("#6c3c50", "#d89c3c"), "#4c3028"))
    bead(art, 38 + 41j, 7.5, 9, "#eef0c4", "#5c6c2c")


def black(art: Drawing) -> None:
    """Draw Fredclarkeara: cupped and nearly black, with a plum sheen."""
    plum = Tint(("#5c1434", "#240c1e", "#34142e", "#6a3058"), "#b884ac", 0.36)
    outer = [Blade(0, 94, 52, LANCE), *Blade(124, 100, 54, LANCE, bend=18).pair()]
    inner = Blade(52, 96, 62, POINTED, bend=14).pair()
    for blade in (*outer, *inner):
        paint(art, blade, plum)
        art.glow(blade.at(0.5, 0.2), 17, 17, "#0e040e", 0.55)
    lip = Blade(180, 72, 62, ROUND, ruffle=2.2, waves=9)
    paint(art, lip, Tint(("#8c1c3c", "#44102a", "#1c0a18", "#30122a"), "#a4648c", 0.35))
    flush(art, lip, 0.5, "#a82848")
    bead(art, 19j, 6, 5, "#d89c3c", "#5c2414")
    column(art, -3j, 9, "#7c2c54", "#240c1c")
