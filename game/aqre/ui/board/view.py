"""A view draws a board: its cells, what moves on them, and what lies over them."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import pygame
from pygame import Rect, Surface

from aqre.engine.geometry import enclosed
from aqre.engine.grid import Cell, each
from aqre.engine.rules import Variant
from aqre.ui.board import motion, outline, overlays, pencil
from aqre.ui.board.faces import Faces
from aqre.ui.board.layer import Layer
from aqre.ui.board.vine import vine_of
from aqre.ui.page import LayoutBox, Page, layout
from aqre.ui.page.theme import Palette
from aqre.ui.picture import FLOWERING, Picture
from aqre.ui.viewport import Viewport

BOARD = "board"
"""This is the id of the board among a page's controls."""


class BoardView:
    """A view draws pictures of one board. A shaped one has a rim of its own, unless it is `flat`.

    Given `select`, with which a screen reader chooses a cell, the board also takes the focus.
    """

    def __init__(
        self,
        *,
        zoomable: bool = True,
        flat: bool = False,
        select: Callable[[Cell], bool] | None = None,
    ) -> None:
        self._flat, self._select = flat, select
        self.viewport = Viewport(zoomable=zoomable)
        self._layer = Layer()
        self._motion = motion.Motion()

    def lay(
        self,
        page: Page,
        picture: Picture,
        variants: Sequence[Variant] = (),
        *,
        gently: bool = True,
        **shape: Any,
    ) -> tuple[LayoutBox, LayoutBox]:
        """Lay the board on its stone beside a panel, and return its status line and that panel.

        Every scene with a board begins so. `layout.lay` explains the keywords of the `shape`.
        """
        board, status, panel = layout.lay(page, picture.drawing.grid, variants, **shape)
        self.put(page, board, picture, gently=gently)
        return status, panel

    def put(self, page: Page, box: LayoutBox, picture: Picture, *, gently: bool = False) -> None:
        """Add the board to a page. Unless `gently`, every movement is shown at its end."""
        view, now = self.viewport, page.now if gently and not page.frame.is_still else None
        view.place(page.rect(box), picture.drawing.grid, page.plain_scale)
        page.board = (picture, view, self._select)
        if self._select and picture.won_at is None:  # A board in flower takes no input.
            page.area(box, BOARD)
        if not view.grid.holes:
            page.covered = _aligned(view.board.clip(view.rect))

        def paint(target: Surface) -> None:
            page.moving |= self.draw(target, picture, page.palette, now)

        page.draw(paint)

    def draw(self, target: Surface, picture: Picture, palette: Palette, now: float | None) -> bool:
        """Draw a picture at a game time, or else at rest, and return whether it is moving."""
        view, clip = self.viewport, target.get_clip()
        target.set_clip(view.rect if view.zoomed else clip)
        outline.draw(target, view, palette, raised=bool(view.grid.holes) and not self._flat)
        target.set_clip(view.rect)
        moving = self._cells(target, picture, palette, now)
        pencil.draw_links(target, view, picture.notes.links, palette)
        if now is not None:
            motion.pulse(target, view, picture.beckon, palette, now)
        overlays.draw(target, view, picture, palette)
        if signed := picture.diagram.cells:
            cells = [cell for cell, _ in picture.drawing.clues if signed >> cell & 1]
            for cell, (face, clue) in zip(cells, Faces(picture).of(cells), strict=True):
                self._layer.tiles.number(target, view.cell_rect(cell), face, clue, backed=True)
        target.set_clip(clip)
        if picture.pen:  # On the board's rim it reaches past the view.
            overlays.pen(target, view, picture, palette)
        return now is not None and (moving or bool(picture.beckon))

    def _cells(
        self, target: Surface, picture: Picture, palette: Palette, now: float | None
    ) -> bool:
        view, layer, faces = self.viewport, self._layer, Faces(picture)
        vine, age = None, math.inf
        if picture.won_at is not None:
            vine = vine_of(picture.drawing, picture.marks.shaded, picture.last_mark, picture.orchid)
            age = math.inf if now is None else now - picture.won_at
        kept = layer.place(view, palette)
        self._motion.notice(picture, faces, layer, now if kept else None)
        layer.show(faces, vine, age)
        corner = view.board.clip(view.rect).topleft
        origin, side = layer.rect(0), view.side
        for x, y, width, height in outline.runs(view.grid):
            part = Rect(origin.x + x * side, origin.y + y * side, width * side, height * side)
            part = part.clip(layer.image.get_rect())
            target.blit(layer.image, part.move(corner), part)
        if now is not None:
            self._motion.draw(target, view, layer, now)
        if vine and age < FLOWERING:
            hidden = vine.crossed(age) & self._motion.covered
            for cell in each((vine.growing(age) | hidden) & layer.in_sight):
                vine.draw_stem(target, cell, layer.rect(cell).move(corner), age)
            opening = vine.crossed(age) & ~vine.opened(age) & layer.in_sight
            vine.draw_flowers(target, opening, layer.rect(0).move(corner), age)
        return self._motion.moving or age < FLOWERING


def _aligned(rect: Rect) -> Rect:
    """Narrow a rectangle to multiples of 16 pixels, since SDL copies such rows twice as fast."""
    left, right = rect.left + -rect.left % 16, rect.right - rect.right % 16
    return Rect(left, rect.top, max(0, right - left), rect.height)


def put_small(page: Page, box: LayoutBox, picture: Picture) -> None:
    """Add a board that is only looked at, such as a thumbnail."""
    rect = page.rect(box)
    page.draw(lambda target: target.blit(_small(picture, rect.size, page.palette), rect))


@lru_cache(maxsize=40)
def _small(picture: Picture, size: tuple[int, int], palette: Palette) -> Surface:
    grid = picture.drawing.grid
    # Cells of only a few pixels are drawn larger and then shrunk, to keep their borders thin.
    cramped = min(size[0] // grid.width, size[1] // grid.height) < 14
    factor = 16 / min(size[0] / grid.width, size[1] / grid.height) if cramped else 1
    factor = min(factor, 1100 / max(size))
    canvas = Surface((round(size[0] * factor), round(size[1] * factor)), pygame.SRCALPHA)
    view = BoardView(zoomable=False, flat=True)
    view.viewport.place(canvas.get_rect(), grid, max(canvas.get_size()) / 300)
    for cell in each(enclosed(grid)):  # Bare paper would pass for a cell.
        canvas.fill(palette.dot, view.viewport.cell_rect(cell))
    view.draw(canvas, picture, palette, None)
    return pygame.transform.smoothscale(canvas, size)
