"""A board's outline is the outer half of its border, and round a shaped one a rim of stone.

It is drawn in the places beside the cells, each of which needs to know only its eight neighbours.
"""

from functools import lru_cache
from itertools import product

from pygame import Rect, Surface

from aqre.engine.grid import Grid, each
from aqre.ui.board.tiles import half_border
from aqre.ui.page import shapes
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette
from aqre.ui.viewport import Viewport

_AROUND = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
_RIM, _RIM_SHARE = 9, 0.13
"""The rim is at most this wide in layout units, and as a share of a cell."""
_SHADOWS = 5


def draw(target: Surface, view: Viewport, palette: Palette, *, raised: bool) -> None:
    rim = round(min(_RIM * view.scale, _RIM_SHARE * view.side)) if raised else 0
    x, y = view.board.topleft
    pieces = _pieces(view.grid, view.side, rim, palette)
    target.fblits([(image, (x + left, y + top)) for image, left, top in pieces])


@lru_cache(maxsize=4)
def runs(grid: Grid) -> list[Rect]:
    """Return the board as rectangles, measured in cells."""
    if not grid.holes:
        return [Rect(0, 0, grid.width, grid.height)]
    ends = zip(each(grid.all & ~(grid.all << 1)), each(grid.all & ~(grid.all >> 1)), strict=True)
    return [Rect(grid.place(start)[::-1], (end - start + 1, 1)) for start, end in ends]


@lru_cache(maxsize=4)
def _pieces(grid: Grid, side: int, rim: int, palette: Palette) -> list[tuple[Surface, int, int]]:
    images = {ways: _piece(ways, side, rim, palette) for ways in set(_beside(grid).values())}
    return [
        (image, column * side + image.get_offset()[0], row * side + image.get_offset()[1])
        for (row, column), ways in _beside(grid).items()
        if (image := images[ways])
    ]


@lru_cache(maxsize=4)
def _beside(grid: Grid) -> dict[tuple[int, int], tuple[tuple[int, int], ...]]:
    """Return each place that touches the board, with the ways to the cells that it touches."""
    cells = set(map(grid.place, each(grid.all)))
    places = set(product(range(-1, grid.height + 1), range(-1, grid.width + 1))) - cells
    ways = {
        (row, column): tuple((d, a) for d, a in _AROUND if (row + d, column + a) in cells)
        for row, column in places
    }
    return {place: found for place, found in ways.items() if found}


def _piece(ways: tuple[tuple[int, int], ...], side: int, rim: int, palette: Palette) -> Surface:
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
