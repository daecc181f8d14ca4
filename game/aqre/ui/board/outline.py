"""A board's outline is the outer half of its border, and round a shaped one a rim of stone.

It is drawn in the places beside the cells, each of which needs to know only its eight neighbours.
"""

from functools import cache, lru_cache
from itertools import product

from pygame import Rect, Surface

from aqre.engine.grid import Grid, each
from aqre.ui.board.tiles import half_border
from aqre.ui.page import shapes
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette
from aqre.ui.viewport import Viewport

_AROUND = list(product((-1, 0, 1), repeat=2))
_RIM, _RIM_SHARE = 9, 0.13
"""The rim is at most this wide in layout units, and as a share of a cell."""
_SHADOWS = 5


def draw(target: Surface, view: Viewport, palette: Palette, *, raised: bool) -> None:
    rim = round(min(_RIM * view.scale, _RIM_SHARE * view.side)) if raised else 0
    pieces, corner = _pieces(view.grid, view.side, rim, palette), view.board.topleft
    target.fblits([(image, place.move(corner)) for image, place in pieces])


@lru_cache(maxsize=4)
def _pieces(grid: Grid, side: int, rim: int, palette: Palette) -> list[tuple[Surface, Rect]]:
    """Return an image for each place that touches the board, and where it is from the corner."""
    cells, pieces, piece = set(map(grid.place, each(grid.all))), [], cache(_piece)
    for row, column in set(product(range(-1, grid.height + 1), range(-1, grid.width + 1))) - cells:
        if ways := tuple((d, a) for d, a in _AROUND if (row + d, column + a) in cells):
            image = piece(ways, side, rim, palette)
            place = Rect(image.get_offset(), image.size).move(column * side, row * side)
            pieces.append((image, place))
    return pieces


def _piece(ways: tuple[tuple[int, int], ...], side: int, rim: int, palette: Palette) -> Surface:
    """Draw the outline in a place that has cells beside it in these ways, down and across."""

    def coat(by: float, drop: float, colour: str, opacity: float = 1) -> str:
        """Return the neighbours, grown all round and moved down."""
        arc = f"a{by} {by} 0 0 1"
        path = "".join(
            f"M{across * side} {down * side - by + drop}h{side}{arc} {by} {by}v{side}"
            f"{arc} {-by} {by}h{-side}{arc} {-by} {-by}v{-side}{arc} {by} {-by}Z"
            for down, across in ways
        )
        return f'<path d="{path}" fill="{colour}" fill-opacity="{opacity}"/>'

    ink, body = half_border(side) + 1, ""
    if rim:
        rim, foot = max(rim, ink + 1), rim / 2
        stone = palette.edge if palette.name == "contrast" else palette.stone
        for step in range(1, _SHADOWS + 1):
            body += coat(rim * (1 + step / _SHADOWS), foot * 1.4, "#1c0e08", 0.08)
        body += coat(rim, foot, mix(stone, "#2e1c10", 0.4)) + coat(rim, 0, stone)
    image = shapes.svg((side, side), body + coat(ink, 0, palette.border))
    return image.subsurface(image.get_bounding_rect())
