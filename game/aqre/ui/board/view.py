"""Drawing a board. Only the cells that changed since the last frame are drawn again."""

from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any

import pygame
from pygame import Rect, Surface

from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.marks import BLANK
from aqre.ui.board import overlays, tiles
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.tiles import Tiles
from aqre.ui.board.viewport import Viewport
from aqre.ui.page.page import Box, Page
from aqre.ui.page.theme import Palette

_FADE = 0.14
"""Seconds that a changed mark takes to settle."""
_MOST_FADING = 150


class BoardView:
    def __init__(self, *, zoomable: bool = True) -> None:
        self.viewport = Viewport(zoomable=zoomable)
        self._tiles: Tiles | None = None
        self._layer = Surface((0, 0))
        self._placed: object = None
        self._last: tuple[Picture, tuple[int, int]] | None = None
        self._faces: list[Any] = []
        self._marks = BLANK
        self._fading: dict[int, tuple[Surface, float]] = {}

    def put(self, page: Page, box: Box, picture: Picture, *, gently: bool = False) -> None:
        """Add the board to a page. `gently` fades changed marks in."""
        self.viewport.place(page.rect(box), picture.drawing.grid, page.scale)
        self._last = (picture, page.size)
        self.put_again(page, gently=gently)

    def put_again(self, page: Page, *, gently: bool) -> None:
        """Keep the board moving under a card, beneath which a scene is painted only once."""
        if self._last and self._last[1] == page.size:
            page.covered = self.viewport.board.clip(self.viewport.rect)

        def paint(target: Surface) -> None:
            if self._last:
                self.draw(target, self._last[0], page.palette, page.now if gently else None)
                page.moving |= bool(self._fading)

        page.strokes.append(paint)

    def draw(self, target: Surface, picture: Picture, palette: Palette, now: float | None) -> None:
        view = self.viewport
        shown, half = view.board.clip(view.rect), tiles.half_border(view.side)
        self._refresh(picture, palette, shown, now)
        clip = target.get_clip()
        target.set_clip(view.rect)
        rim = half + 1
        frame = view.board.inflate(2 * rim, 2 * rim)
        pygame.draw.rect(target, palette.border, frame, rim)
        target.blit(self._layer, shown)
        for cell, (old, since) in list(self._fading.items()):
            if now is None or now - since >= _FADE:
                del self._fading[cell]
            else:
                target.blit(
                    tiles.faded(old, 0.8 * (1 - (now - since) / _FADE)), view.cell_rect(cell)
                )
        overlays.draw(target, view, picture, palette)
        target.set_clip(clip)
        if picture.pen:  # On the board's rim it reaches past the view.
            overlays.pen(target, view, picture, palette)
        if picture.rulers:
            overlays.rulers(target, view, frame.clip(view.rect), palette)

    def _refresh(self, picture: Picture, palette: Palette, shown: Rect, now: float | None) -> None:
        grid, side, board = picture.drawing.grid, self.viewport.side, self.viewport.board
        if self._tiles is None or (self._tiles.side, self._tiles.palette) != (side, palette):
            self._tiles = Tiles(side, palette)
        faces, before = _faces(picture, len(palette.groups)), self._faces
        if (placed := (grid, board, shown, palette)) != self._placed:
            if self._layer.get_size() != shown.size:
                self._layer = Surface(shown.size)
            self._placed, before = placed, [None] * len(faces)
            self._fading.clear()
        elif now is not None:
            moved = self._marks.changes(picture.marks)
            if moved.bit_count() <= _MOST_FADING:
                self._fading |= {cell: (self._tiles[before[cell]], now) for cell in each(moved)}
        self._faces, self._marks = faces, picture.marks
        if faces != before and shown:
            x, y, stride = board.x - shown.x, board.y - shown.y, grid.stride
            rows = range(-y // side, (shown.height - y - 1) // side + 1)
            columns = range(-x // side, (shown.width - x - 1) // side + 1)
            changed = compress(count(), map(ne, faces, before))
            self._layer.fblits(
                (self._tiles[faces[cell]], (x + cell % stride * side, y + cell // stride * side))
                for cell in changed
                if cell // stride in rows and cell % stride in columns
            )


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
    view = BoardView(zoomable=False)
    view.viewport.place(canvas.get_rect(), grid, max(canvas.get_size()) / 300)
    view.draw(canvas, picture, palette, None)
    return pygame.transform.smoothscale(canvas, size)


def _faces(picture: Picture, colours: int) -> list[Any]:
    """The fields of a `Face` for each bit of the grid."""
    grid, p = picture.drawing.grid, picture
    white = p.marks.white if p.dotted else ~p.marks.shaded
    sets = (
        p.marks.shaded,
        white,
        p.tentative,
        p.region,
        p.errors,
        p.finished,
        p.lit,
        p.cited,
        p.targets,
    )
    groups = _groups(grid, p.marks.shaded if p.tint_groups else 0, colours)
    flags = (grid.flags(cells) for cells in sets)
    return list(zip(*_printed(p.drawing), groups, *flags, strict=True))


@lru_cache(maxsize=4)
def _printed(drawing: Drawing) -> tuple[list[int], list[str]]:
    """The borders and the clue of each bit of the grid."""
    grid, step = drawing.grid, drawing.grid.stride
    right, below = drawing.borders.inside(grid)
    right |= grid.all & ~(grid.all >> 1)
    below |= grid.all & ~(grid.all >> step)
    left = right << 1 | grid.all & ~(grid.all << 1)
    top = below << step | grid.all & ~(grid.all << step)
    upper = (left << step | top << 1, right << step | top >> 1)
    lower = (left >> step | below << 1, right >> step | below >> 1)
    sets = (grid.flags(cells) for cells in reversed((left, right, top, below, *upper, *lower)))
    edges = [int("".join(bits), 2) for bits in zip(*sets, strict=True)]
    clues = [""] * len(edges)
    for cell, clue in drawing.clues:
        clues[cell] = str(clue)
    return edges, clues


@lru_cache(maxsize=4)
def _groups(grid: Grid, shaded: Cells, colours: int) -> list[int]:
    """A colour for each shaded group, from its first cell, so that other groups keep theirs."""
    numbers = [0] * (grid.stride * grid.height)
    groups = sorted(grid.groups(shaded), key=int.bit_count, reverse=True)
    for group in groups[1:]:  # The largest keeps the ordinary shade.
        row, column = grid.place(first(group))
        for cell in each(group):
            numbers[cell] = 2 + (3 * row + column) % (colours - 1)
    return numbers
