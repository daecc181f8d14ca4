"""A view draws a board: its cells, what moves on them, and what lies over them."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import pygame
from pygame import Surface

from aqre.engine.grid import Cell, each
from aqre.engine.rules import Variant
from aqre.ui.board import outline, overlays
from aqre.ui.board.faces import Faces
from aqre.ui.board.layer import Layer, Motion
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
        self._motion = Motion()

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

        def paint(target: Surface) -> None:
            page.moving |= self.draw(target, picture, page.palette, now)

        page.draw(paint)

    def draw(self, target: Surface, picture: Picture, palette: Palette, now: float | None) -> bool:
        """Draw a picture at a game time, or else at rest, and return whether it is moving."""
        view, clip = self.viewport, target.get_clip()
        target.set_clip(view.rect if view.zoomed else clip)
        outline.draw(target, view, palette, raised=bool(view.grid.holes) and not self._flat)
        target.set_clip(view.rect)
        faces = Faces(picture)
        moving = self._cells(target, picture, faces, palette, now)
        overlays.draw(target, view, picture, palette, now)
        if signed := picture.diagram.cells:
            cells = [cell for cell, _ in picture.drawing.clues if signed >> cell & 1]
            for cell, face, clue in faces.of(cells):
                self._layer.tiles.number(target, view.cell_rect(cell), face, clue, backed=True)
        target.set_clip(clip)
        if picture.pen:  # On the board's rim it reaches past the view.
            overlays.pen(target, view, picture, palette)
        return now is not None and (moving or bool(picture.beckon))

    def _cells(
        self, target: Surface, picture: Picture, faces: Faces, palette: Palette, now: float | None
    ) -> bool:
        layer, motion = self._layer, self._motion
        vine, age = {}, math.inf
        if picture.won_at is not None:
            vine = vine_of(picture.drawing, picture.marks.shaded, picture.last_mark or 0)
            if now is not None:
                age = now - picture.won_at
        kept = layer.follow(self.viewport, palette)
        whole = {cell: sprig for cell, sprig in vine.items() if sprig.ends <= age}
        layer.draw(target, faces, whole)
        motion.notice(picture, faces, layer, now if kept else None)
        if now is not None:
            motion.draw(target, layer, now)
        in_sight = [(cell, vine[cell], layer.places[cell]) for cell in vine if cell in layer.places]
        for cell, sprig, place in in_sight:
            if sprig.begins <= age and (age < sprig.ends or cell in motion.changes):
                sprig.draw_stem(target, place, age)
        for _, sprig, place in in_sight:
            sprig.draw_flower(target, place, age, picture.orchid)
        return bool(motion.changes or motion.gleams) or age < FLOWERING


def put_small(page: Page, box: LayoutBox, picture: Picture) -> None:
    """Add a board that is only looked at, such as a thumbnail."""
    rect = page.rect(box)
    page.draw(lambda target: target.blit(_small(picture, rect.size, page.palette), rect))


@lru_cache(maxsize=40)
def _small(picture: Picture, size: tuple[int, int], palette: Palette) -> Surface:
    grid = picture.drawing.grid
    # Cells of only a few pixels are drawn larger and then shrunk, to keep their borders thin.
    side = min(size[0] / grid.width, size[1] / grid.height)
    factor = min(16 / side if side < 14 else 1, 1100 / max(size))
    canvas = Surface((round(size[0] * factor), round(size[1] * factor)), pygame.SRCALPHA)
    view = BoardView(zoomable=False, flat=True)
    view.viewport.place(canvas.get_rect(), grid, max(canvas.get_size()) / 300)
    for cell in each(grid.enclosed()):  # Bare paper would pass for a cell.
        canvas.fill(palette.dot, view.viewport.cell_rect(cell))
    view.draw(canvas, picture, palette, None)
    return pygame.transform.smoothscale(canvas, size)
