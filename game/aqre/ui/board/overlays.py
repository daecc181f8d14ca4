"""What is drawn over a board's cells: explanations, the selection, the pen and scroll bars."""

from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface

from aqre.engine.grid import each
from aqre.ui.board import signs
from aqre.ui.board.picture import Picture
from aqre.ui.board.tiles import half_border
from aqre.ui.board.viewport import Viewport
from aqre.ui.page import shapes, text
from aqre.ui.page.theme import Palette

_SMALLEST_LABELLED = 26


def draw(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    for cell in each(picture.sockets):
        socket = view.cell_rect(cell).scale_by(0.5)
        shapes.box(target, socket, view.side // 10, "#ffffff", opacity=0.3)
    signs.draw(target, view, picture, palette)
    if view.side >= _SMALLEST_LABELLED:
        _labels(target, view, picture, palette)
    if picture.cursor is not None:
        ring = _cursor(view.side, palette, idle=picture.cursor_idle)
        target.blit(ring, ring.get_rect(center=view.cell_rect(picture.cursor).center))
        if picture.twin not in (None, picture.cursor):
            target.blit(_twin(view.side, palette), view.cell_rect(picture.twin or 0))
    _scroll_bars(target, view, palette)


def _labels(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    size, inset = max(10, round(view.side * 0.25)), -2 * round(view.side * 0.15)
    for cell, label in picture.labels:
        ink = palette.white if picture.marks.shaded >> cell & 1 else palette.shaded
        if (rect := view.cell_rect(cell)).colliderect(view.rect):
            image = text.line(label, text.SANS_BOLD, size, ink)
            target.blit(image, image.get_rect(bottomright=rect.inflate(inset, inset).bottomright))


def pen(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    """The editor's pen: a ring, filled while it is down."""
    assert picture.pen
    row, column = picture.pen
    size = max(12, round(min(view.side * 0.34, 24 * view.scale)))
    spot = Rect(0, 0, size, size)
    spot.center = (view.board.x + column * view.side, view.board.y + row * view.side)
    inner, outer = (palette.cursor, "#ffffff") if picture.pen_down else ("#ffffff", palette.cursor)
    if view.rect.collidepoint(spot.center):
        shapes.box(target, spot, size, inner, outer, size // 5)


@lru_cache(maxsize=4)
def _cursor(side: int, palette: Palette, *, idle: bool) -> Surface:
    """The selection's ring, to be centred on its cell."""
    target = Surface((side + 8, side + 8), SRCALPHA)
    cell = Rect(4, 4, side, side)
    width = max(2, round(side * 0.02 if idle else side * 0.03 + 1.6))
    halo = max(1, width // 3)
    # It keeps inside the borders, where there is room, so that it hides none of them.
    inset = half_border(side) + halo if side >= 44 else -1
    ring, radius = cell.inflate(-2 * inset, -2 * inset), max(3, side // 14)
    outer = ring.inflate(2 * halo, 2 * halo)
    shapes.box(target, outer, radius + halo, stroke="#ffffff", width=width + 2 * halo)
    shapes.box(target, ring, radius, stroke=palette.cursor, width=width)
    return target


@lru_cache(maxsize=1)
def _twin(side: int, palette: Palette) -> Surface:
    """The four corners of the selection's ring."""
    corners = '<path d="M9 32V9H32M68 9H91V32M91 68V91H68M32 91H9V68" fill="none" '
    corners += 'stroke-linecap="round" stroke-linejoin="round" stroke="{}" stroke-width="{}"/>'
    width = max(4.5, 220 / side)
    body = corners.format("#ffffff", width * 1.7) + corners.format(palette.cursor, width)
    return shapes.svg((side, side), body, (100, 100))


def _scroll_bars(target: Surface, view: Viewport, palette: Palette) -> None:
    board, rect = view.board, view.rect
    thickness = max(5, rect.height // 110)
    for axis in (0, 1):
        if board.size[axis] > rect.size[axis]:
            share = rect.size[axis] / board.size[axis]
            start = round((rect.topleft[axis] - board.topleft[axis]) * share)
            length = round(rect.size[axis] * share)
            if axis == 0:
                bar = Rect(rect.x + start, rect.bottom - thickness, length, thickness)
            else:
                bar = Rect(rect.right - thickness, rect.y + start, thickness, length)
            shapes.box(target, bar.clamp(rect), thickness, palette.accent, "#ffffff", 1)
