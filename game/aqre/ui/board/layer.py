"""The cells in sight are drawn from their tiles, and brief movements are drawn over them.

The layer always draws the cells as they will end up. Marks land and lift, and regions settle, over
it, from what changed and the time since.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Rect, Surface

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.marks import BLANK
from aqre.ui.board.faces import CellFace, Faces
from aqre.ui.board.tiles import Tiles
from aqre.ui.board.vine import Vine
from aqre.ui.page.theme import Palette
from aqre.ui.picture import Picture
from aqre.ui.viewport import Viewport

_FALL, _FADE = 0.07, 0.09
"""A piece falls, and a mark with no piece to wait for changes, in so many seconds."""
_RIPPLE, _GLEAM = 0.16, 0.34
"""Light crosses a settling region, and stays on each cell, for so many seconds."""
_DARK, _LIGHT = Color(0, 0, 0), (34, 26, 26)
_MOST_MOVING = 150
"""More cells than this change at once, since the eye could not follow them."""
_FALL_STEPS = 4

_tiles_for = lru_cache(maxsize=1)(Tiles)


class Layer:
    """The layer keeps the tile of each cell in sight, and looks it up again only if it changes."""

    tiles: Tiles
    places: dict[Cell, Rect]
    """This says where in the window each cell in sight is."""
    replaced: dict[Cell, Surface]
    """These are the old tiles of the cells that changed in the last drawing."""

    def __init__(self) -> None:
        self._look: object = None
        self._framing: object = None
        self._shown: dict[Cell, Surface] = {}
        self._faces: Faces | None = None
        self._stems: Vine = {}

    def follow(self, view: Viewport, palette: Palette) -> bool:
        """Follow the view, and return whether the cells kept their size and colours."""
        grid, board, side = view.grid, view.board, view.side
        seen = board.clip(view.rect).move(-board.x, -board.y)
        same = self._look == (grid, side, palette)
        if not same:
            self._look, self._shown = (grid, side, palette), {}
            self.tiles = _tiles_for(side, palette)
        if not same or self._framing != (board, seen):
            self._framing = (board, seen)
            self.places = {
                cell: Rect(board.x + column * side, board.y + row * side, side, side)
                for row in range(seen.top // side, math.ceil(seen.bottom / side))
                for column in range(seen.left // side, math.ceil(seen.right / side))
                if grid.all >> (cell := grid.cell(row, column)) & 1
            }
            self._shown = {cell: tile for cell, tile in self._shown.items() if cell in self.places}
        return same

    def draw(self, target: Surface, faces: Faces, stems: Vine) -> None:
        """Draw the cells with these whole stems on them."""
        stale = {cell for cell, _ in stems.items() ^ self._stems.items()}
        if self._faces:
            stale.update(each(faces.changes(self._faces)))
        self._faces, self._stems = faces, stems
        self.replaced = {cell: self._shown.pop(cell) for cell in stale if cell in self._shown}
        for cell, face, clue in faces.of(self.places.keys() - self._shown):
            tile = self.tiles[face, clue]
            if cell in stems:
                tile = tile.copy()
                stems[cell].draw_stem(tile, tile.get_rect(), math.inf)
                self.tiles.number(tile, tile.get_rect(), face, clue)
            self._shown[cell] = tile
        target.fblits([(tile, self.places[cell]) for cell, tile in self._shown.items()])


class _Change(NamedTuple):
    """A change is a cell that is on its way to a new look."""

    ends: float
    before: Surface
    falling: CellFace[int] | None
    """This is its new face, if a piece is coming down on it."""


class Motion:
    """This keeps the movements that are under way on one board."""

    def __init__(self) -> None:
        self._marks, self._settled = BLANK, 0
        self.changes: dict[Cell, _Change] = {}
        """These are the cells whose old look is still drawn over the layer."""
        self.gleams: dict[Cell, float] = {}
        """This says when the light reaches each cell of a settling region."""

    def notice(self, picture: Picture, faces: Faces, layer: Layer, now: float | None) -> None:
        """Start what a new picture sets moving, once the layer has drawn it.

        With no time, stop all.
        """
        marked, settling = self._marks.changes(picture.marks), picture.settled & ~self._settled
        self._marks, self._settled = picture.marks, picture.settled
        if now is None:
            self.changes, self.gleams = {}, {}
            return
        if not marked:
            return
        cells = [cell for cell in each(marked) if cell in layer.replaced]
        self.gleams = {c: at for c, at in self.gleams.items() if picture.settled >> c & 1}
        if len(cells) > _MOST_MOVING:
            self.changes = {}
            return
        for cell, face, _ in faces.of(cells):
            if (face.shaded or face.white) and not face.tentative:
                self.changes[cell] = _Change(now + _FALL, layer.replaced[cell], face)
            else:
                self.changes[cell] = _Change(now + _FADE, layer.replaced[cell].copy(), None)
        if picture.won_at is None:
            in_sight = sum(1 << cell for cell in each(settling) if cell in layer.places)
            self._ripple(picture.drawing.grid, in_sight, marked, now + _FALL)

    def draw(self, target: Surface, layer: Layer, now: float) -> None:
        places = layer.places
        self.changes = {c: one for c, one in self.changes.items() if now < one.ends and c in places}
        self.gleams = {c: at for c, at in self.gleams.items() if now < at + _GLEAM and c in places}
        for cell, (ends, before, falling) in self.changes.items():
            if not falling:
                before.set_alpha(round(200 * (ends - now) / _FADE))
            target.blit(before, places[cell])
        for cell, (ends, _, falling) in self.changes.items():
            if falling:
                step = int(_FALL_STEPS * (1 - (ends - now) / _FALL))
                piece = _falling(layer.tiles.piece(falling), step)
                target.blit(piece, piece.get_rect(center=places[cell].center))
        for cell, at in self.gleams.items():
            if now > at:
                light = _DARK.lerp(_LIGHT, math.sin(math.pi * (now - at) / _GLEAM) ** 2)
                target.fill(light, places[cell].clip(target.get_clip()), pygame.BLEND_RGB_ADD)

    def _ripple(self, grid: Grid, cells: Cells, marked: Cells, start: float) -> None:
        """Send light through newly settled cells, outward from the marks that settled them."""
        rings, ring = [], cells & marked
        while ring:
            rings.append(ring)
            cells &= ~ring
            ring = grid.rim(ring) & cells
        for number, ring in enumerate(rings):
            self.gleams |= dict.fromkeys(each(ring), start + _RIPPLE * number / len(rings))


@lru_cache(maxsize=2 * _FALL_STEPS)
def _falling(piece: Surface, step: int) -> Surface:
    """Draw a piece above the board, where it looks larger. It gathers speed."""
    height = 1 - (step / _FALL_STEPS) ** 2
    side = round(piece.width * (1 + 0.2 * height))
    image = pygame.transform.smoothscale(piece, (side, side))
    image.fill((255, 255, 255, round(255 - 90 * height)), special_flags=pygame.BLEND_RGBA_MULT)
    return image
