"""Drawing a board: its cells, what moves on them, and what lies over them."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from aqre.engine.geometry import enclosed
from aqre.engine.grid import Cell, each
from aqre.ui.board import flowering, motion, outline, overlays, pencil
from aqre.ui.board.faces import Faces
from aqre.ui.board.layer import Layer
from aqre.ui.board.picture import FLOWERING, Picture
from aqre.ui.board.viewport import Viewport
from aqre.ui.page.page import Box, Page
from aqre.ui.page.theme import Palette


class BoardView:
    """A shaped board has a rim of its own, unless it is drawn `flat`."""

    def __init__(
        self,
        *,
        zoomable: bool = True,
        flat: bool = False,
        select: Callable[[Cell], bool] = lambda _: False,
    ) -> None:
        self._flat, self._select = flat, select
        self.viewport = Viewport(zoomable=zoomable)
        self._layer = Layer()
        self._motion = motion.Motion()
        self._last: tuple[Picture, tuple[int, int]] | None = None
        """The picture that was last put on a page, and that page's size."""

    def put(self, page: Page, box: Box, picture: Picture, *, gently: bool = False) -> None:
        """Add the board to a page. Unless `gently`, every movement is shown at its end."""
        self.viewport.place(page.rect(box), picture.drawing.grid, page.plain_scale)
        self._last = (picture, page.size)
        page.board = (picture, self.viewport, self._select)
        self.put_again(page, gently=gently)

    def put_again(self, page: Page, *, gently: bool) -> None:
        """Keep the board moving under a card, beneath which a scene is painted only once."""
        if self._last and self._last[1] == page.size and not self.viewport.grid.holes:
            page.covered = _aligned(self.viewport.board.clip(self.viewport.rect))

        def paint(target: Surface) -> None:
            if self._last:
                now = page.now if gently else None
                page.moving |= self.draw(target, self._last[0], page.palette, now)

        page.strokes.append(paint)

    def draw(self, target: Surface, picture: Picture, palette: Palette, now: float | None) -> bool:
        """Draw it at a game time, or with none at rest. Returns whether anything is moving."""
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
            vine = flowering.vine(
                picture.drawing, picture.marks.shaded, picture.last_mark, picture.orchid
            )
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
    """Narrowed to multiples of 16 pixels, since SDL copies rows that start there twice as fast."""
    left, right = rect.left + -rect.left % 16, rect.right - rect.right % 16
    return Rect(left, rect.top, max(0, right - left), rect.height)


def put_small(page: Page, box: Box, picture: Picture) -> None:
    """Add a board that is only looked at, such as a thumbnail."""
    rect = page.rect(box)
    page.strokes.append(lambda target: target.blit(_small(picture, rect.size, page.palette), rect))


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
