"""Each extra rule is shown at a glance, by a small picture and a few words."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import Surface

from aqre.engine.rules import Variant
from aqre.rule_words import rule_words
from aqre.ui.page import LayoutBox, Page, shapes, text
from aqre.ui.page.theme import Palette

_HEIGHT = 42
_PICTURES = {
    Variant.BORDERS: ("#../##./.##", "M1 0V1H2V2H3M0 2H1V3"),
    Variant.SYMMETRY: ("##./.#./.##", "M1.5 1.42a.08 .08 0 1 0 .01 0"),
    Variant.PAINT: ("##./#../#..", "M2 0V1H1V3"),
    Variant.BALANCE: ("##../.##./..##", ""),
}
"""Each picture is its shading, and its borders as a path."""


@lru_cache(maxsize=16)
def picture(variant: Variant, palette: Palette, side: int) -> Surface:
    shading, borders = _PICTURES[variant]
    rows = shading.split("/")
    width, height = len(rows[0]), len(rows)
    ink = width / 18
    cells = "".join(
        f'<rect x="{x}" y="{y}" width="1" height="1" stroke="{palette.unknown}" '
        f'stroke-width="{ink * 0.6}" fill="{palette.shaded if sign == "#" else palette.white}"/>'
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
    )
    body = (
        f'<g transform="translate({ink} {ink + (width - height) / 2})">{cells}'
        f'<path d="M0 0H{width}V{height}H0Z{borders}" fill="none" stroke="{palette.border}" '
        f'stroke-width="{ink}" stroke-linejoin="round"/></g>'
    )
    return shapes.svg((side, side), body, (width + 2 * ink, width + 2 * ink))


def put_line(page: Page, line: LayoutBox, variants: Sequence[Variant], *, brief: bool) -> None:
    """Add the extra rules on one line. If it is `brief`, they give just their names."""
    for place, variant in zip(line.columns(len(variants), 4), variants, strict=True):
        words = rule_words(variant)
        page.image(place.cut_left(place.height, 6), partial(picture, variant, page.palette))
        page.text(place, words.title if brief else words.short, text.SMALL, middle=True)


def height_of(variants: Sequence[Variant]) -> float:
    return -(-len(variants) // 2) * _HEIGHT


def put_rules(page: Page, box: LayoutBox, variants: Sequence[Variant]) -> None:
    """Add the extra rules two to a row, in a box of `height_of` them."""
    places = box.cells(-(-len(variants) // 2), min(2, len(variants)), 0)
    for place, variant in zip(places, variants, strict=False):
        words, inner = (
            rule_words(variant),
            LayoutBox(place.x, place.y + 1, place.width - 4, _HEIGHT - 2),
        )
        page.image(inner.cut_left(36, 8), partial(picture, variant, page.palette))
        page.text(inner.cut_top(20, 0), words.title, text.SMALL_BOLD, "accent")
        page.text(inner, words.short, text.SMALL)
