"""Single flowers, buds and petals are drawn on a clear ground."""

from functools import lru_cache

from pygame import Surface

from aqre.ui.garden.artwork import Artwork
from aqre.ui.garden.growth import ORCHIDS

PETALS = 5

_HAIRLINE = 0.55  # the outline of a petal, in a drawing 200 units wide


@lru_cache(maxsize=48)
def flower(level: int, side: int, open: bool) -> Surface:
    """Draw a bloom of the campaign's orchid `level`, counted from 0, or its bud."""
    return _outlined(f"{'flower' if open else 'bud'}-{level % ORCHIDS:02}", side)


@lru_cache(maxsize=16)
def petal(kind: int, side: int) -> Surface:
    """Draw a loose petal, of one of `PETALS` kinds."""
    return Artwork(f"petal-{kind}").render((side, side))


def icon(side: int) -> Surface:
    """Draw the window's icon: a pink moth orchid, which shows on light and dark title bars."""
    return _outlined("flower-pink", side)


def _outlined(name: str, side: int) -> Surface:
    """Draw an artwork with hairlines that show at any size, so that white shows on cream."""
    art, width = Artwork(name), max(_HAIRLINE, 150 / max(side, 32))
    art.svg = art.svg.replace('stroke-width=".55"', f'stroke-width="{width:.2f}"')
    return art.render((side, side))
