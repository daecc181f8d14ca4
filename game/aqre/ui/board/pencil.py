"""Each tool of the pencil has a name, and a sign or a badge that is drawn in SVG."""

from aqre.language import later
from aqre.session.notes import Pencil, Relation

TOOL_NAMES = {
    Pencil.CIRCLE: later("Pencil: circle"),
    Pencil.TRIANGLE: later("Pencil: triangle"),
    Pencil.SQUARE: later("Pencil: square"),
    Pencil.CROSS: later("Pencil: cross"),
    Relation.ALIKE: later("Pencil: alike"),
    Relation.DIFFERENT: later("Pencil: different"),
    Relation.ONE_OF: later("Pencil: one of these"),
}
_PENCILS = (
    ("#d2452f", "M-9 0A9 9 0 0 0 9 0A9 9 0 0 0 -9 0Z"),
    ("#1f6fd0", "M0 -9.5L10 8H-10Z"),
    ("#23874a", "M-8 -8H8V8H-8Z"),
    ("#a86a00", "M-8 -8L8 8M8 -8L-8 8"),
)
"""Each pencil has a colour and a shape: a circle, a triangle, a square or a cross."""
_SYMBOLS = {
    Relation.ALIKE: "M-5.5 -2.8H5.5M-5.5 2.8H5.5",
    Relation.DIFFERENT: "M-5.5 -2.6H5.5M-5.5 2.6H5.5M3 -6.8L-3 6.8",
    Relation.ONE_OF: "M-6.4 -3L-3.4 -5V5M0.6 0H6.6M3.6 -3V3",
}


def sign(pencil: int, centre: float, zoom: float) -> str:
    """Return SVG elements for one pencil's sign, about 20 units wide at a zoom of 1."""
    colour, path = _PENCILS[pencil]
    return (
        f'<g transform="translate({centre} {centre}) scale({zoom})" fill="none" '
        'stroke-linejoin="round" stroke-linecap="round">'
        f'<path d="{path}" stroke="#fffdf6" stroke-width="7.5"/>'
        f'<path d="{path}" stroke="{colour}" stroke-width="4"/></g>'
    )


def badge(relation: Relation, ink: str) -> str:
    """Return SVG elements for the badge of a link, on a square of 24."""
    return (
        f'<g transform="translate(12 12)" stroke="{ink}" stroke-linecap="round" '
        'stroke-linejoin="round"><circle r="10.8" fill="#fffdf6" stroke-width="1.6"/>'
        f'<path d="{_SYMBOLS[relation]}" fill="none" stroke-width="2.2"/></g>'
    )
