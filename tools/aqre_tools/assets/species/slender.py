"""These orchids have tails, spurs and fringes. Each is drawn within 100 units of the origin."""

from dataclasses import replace

from aqre_tools.assets.blade import LANCE, NEEDLE, OVAL, STRAP, TAILED, Blade
from aqre_tools.assets.curves import Vector, fractions, heading, mirrored, ribbon
from aqre_tools.assets.petals import Tint, bead, column, lobe, paint
from aqre_tools.assets.svg import Drawing, loop, sliver

_IVORY = Tint(("#d5e2ac", "#fbfbee", "#ffffff", "#fffef8"), "#8a9888", 0.3)
_GREEN = Tint(("#86a850", "#b4cc7c", "#d2e0a0"), "#587834")


def spider(art: Drawing) -> None:
    """Draw Brassia: long blotched legs and a pale pointed lip."""
    legs = Tint(("#c9c850", "#d6cf58", "#e2c044"), "#7c7420", 0.2, bars=5, marking="#582814")
    heart = -14j
    paint(art, Blade(-3, 84, 14, NEEDLE, heart, 10), legs)
    paint(art, Blade(122, 134, 15, NEEDLE, heart, 42).pair(), legs)
    paint(art, Blade(84, 98, 14, NEEDLE, heart, -52).pair(), legs)
    lip = Blade(180, 86, 46, (0.24, 0.36, 0.66, 1, 0.5, 0.1, 0), heart, ruffle=1.5, waves=6)
    cream = ("#efe08c", "#fbf5cc", "#f6efb4")
    paint(art, lip, Tint(cream, "#98903c", 0.25, 20, 2.5, marking="#5c3418"))
    for x in (-2.5, 2.5):
        bead(art, x + 0j, 2.6, 6, "#f4bc38", "#98601c")
    column(art, heart, 6, "#c4d070", "#5c6c24")


def white_egret(art: Drawing) -> None:
    """Draw Pecteilis radiata: a white bird with fringed wings spread."""
    heart = -26j
    paint(art, [Blade(0, 46, 22, LANCE, heart), *Blade(62, 44, 19, LANCE, heart).pair()], _GREEN)
    paint(art, Blade(22, 62, 24, LANCE, heart, -24, 0.8, 7).pair(), _IVORY)
    wing: list[Vector] = [-14j, 18 - 20j]
    for share in fractions(13):
        angle = 66 + 84 * share
        reach = 96 - 24 * share**1.5 + art.rng.uniform(-3, 3)
        tip = heading(angle - 5) * reach - 4j
        root = heading(angle + 3.5) * reach * 0.6 - 4j
        wing += [heading(angle - 2.5) * reach * 0.78 - 4j, tip, tip, root]
    wing += [12 + 18j, 6j]
    for outline in (wing, mirrored(wing)):
        white = art.radial(-8j, 90, ("#dbe4cc", "#fbfcf6", "#ffffff", "#ffffff"))
        art.fill(loop([p + 0.8 + 1.8j for p in outline]), "#35402e", 0.16)
        art.fill(loop(outline), white, edge="#75857a")
        quills = "".join(sliver(tip * 0.1, tip * 0.5, tip * 0.85, 0.8) for tip in outline[3:-2:4])
        art.fill(quills, "#8a9888", 0.3)
    paint(art, Blade(180, 104, 19, STRAP, -20j), _IVORY)
    column(art, heart, 7, "#e6e69c", "#6c8440")
    for x in (-5, 5):
        bead(art, x - 23j, 2.2, 4, "#f0b030", "#98641c")


def masdevallia(art: Drawing) -> None:
    """Draw Masdevallia: three sepals fused into a vermilion kite, each drawn out to a tail."""
    fire = Tint(("#f9cc44", "#f08424", "#dc4428", "#b42c44", "#8c2440"), "#9c2828", 0.5)
    heart = -16j
    paint(art, Blade(0, 82, 46, TAILED, heart + 3j, 14), fire)
    lower = (0.36, 0.62, 0.96, 1, 0.62, 0.14, 0.04, 0.025, 0)
    halves = Blade(160, 134, 58, lower, heart + 7 - 6j, -34).pair()
    paint(art, halves, fire)
    for half in halves:
        art.glow(half.at(0.36), 15, 26, "#a0308c", 0.4)
    art.glow(heart, 19, 19, "#fbd850", 1)
    art.glow(heart, 11, 12, "#6c2410", 1)
    for x in (-3, 3):
        bead(art, heart + x, 2.2, 4.6, "#fdf4dc", "#98602c")
    bead(art, heart + 6j, 2.4, 3.4, "#8c1c3c", "#4c1020")


def darwins(art: Drawing) -> None:
    """Draw Angraecum sesquipedale: a waxen ivory star, trailing its famous spur."""
    heart = -6 - 18j
    spur = [heart, 26 + 12j, 48 + 46j, 44 + 80j, 14 + 94j, -20 + 88j, -42 + 94j]
    art.fill(loop(ribbon(spur, (6, 4, 3.4, 1.6))), "#aac672", edge="#587834")
    wax = replace(_IVORY, colours=("#cfdc9c", "#f8f5dc", "#fffbea", "#f6f2cc"), ink="#95966c")
    point = (0.5, 0.86, 1, 0.68, 0.3, 0.08, 0)
    with art.placed(heart, turn=-4):
        paint(art, [Blade(0, 79, 32, point), *Blade(124, 94, 31, point, bend=10).pair()], wax)
        paint(art, Blade(68, 90, 32, point, bend=12).pair(), wax)
        paint(art, Blade(180, 88, 46, point, -2j), wax)
        art.glow(7j, 11, 14, "#6c8c3c", 0.85)
        column(art, -1j, 7.5, "#e6eec0", "#6c8440")


def ghost(art: Drawing) -> None:
    """Draw Dendrophylax: a pale frog in mid-leap, its lip ending in two long twisting legs."""
    heart = -44j
    pale = replace(_GREEN, colours=("#a4c070", "#d6e4a8", "#eaf0c8"), ink="#74905c")
    paint(art, [Blade(0, 53, 15, LANCE, heart), *Blade(112, 70, 15, LANCE, heart, 26).pair()], pale)
    paint(art, Blade(62, 68, 14, LANCE, heart, 22).pair(), pale)
    leg = [4 + 2j, 27 + 12j, 47 + 30j, 42 + 56j, 33 + 77j, 45 + 95j]
    for knots in (leg, mirrored(leg)):
        outline = ribbon(knots, (22, 19, 13, 6, 9, 1))
        art.fill(loop([p + 0.8 + 1.8j for p in outline]), "#35402e", 0.16)
        silk = art.linear(0, 95j, ("#ffffff", "#fdfffa", "#dde6da", "#ffffff", "#eef4e4"))
        art.fill(loop(outline), silk, edge="#75857a")
    body = [-42j, 14 - 42j, 26 - 31j, 21 - 17j, 11 - 8j, 15 + 6j, 6 + 14j, 23j]
    lobe(art, body, ("#e2ecc0", "#ffffff", "#ffffff"), "#8a9888")
    art.glow(-33j, 14, 13, "#8cac54", 0.8)
    paint(art, Blade(180, 30, 7, OVAL, -32j), _IVORY)
    column(art, heart, 6.5, "#dfe9ac", "#6c8440")
