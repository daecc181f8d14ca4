"""Brief movements on a board: marks land and lift, regions settle, and invited cells pulse.

The layer always holds the cells as they will end up. Each movement is drawn over it, from what
changed and the time since.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import SRCALPHA, Color, Rect, Surface

from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import BLANK
from aqre.ui.board.faces import Face, Faces
from aqre.ui.board.glaze import Glaze, gap
from aqre.ui.board.layer import Layer
from aqre.ui.board.picture import Picture
from aqre.ui.board.viewport import Viewport
from aqre.ui.page import shapes
from aqre.ui.page.theme import Palette

_FALL, _MELT = 0.07, 0.11
"""Seconds for which a piece falls, and for which it then runs into its neighbours."""
LANDING = _FALL + _MELT
_RIPPLE, _GLEAM = 0.16, 0.34
"""Seconds that light takes to cross a settling region, and that it stays on each cell."""
SETTLING = _FALL + _RIPPLE + _GLEAM
_DARK, _LIGHT = Color(0, 0, 0), Color(34, 26, 26)
_PULSE = 1.6
_MOST_MOVING = 150
"""More cells than this change at once, since the eye could not follow them."""
_FALL_STEPS = 4


class _Change(NamedTuple):
    """A cell that is on its way to a new look."""

    since: float
    before: Surface
    falling: tuple[Face[int], str] | None
    """Its new face and its clue, if a piece is coming down on it."""


class Motion:
    def __init__(self) -> None:
        self._marks, self._settled = BLANK, 0
        self._changes: dict[Cell, _Change] = {}
        self._gleams: dict[Cell, float] = {}
        """When the light reaches each cell of a settling region."""

    @property
    def moving(self) -> bool:
        return bool(self._changes or self._gleams)

    @property
    def covered(self) -> Cells:
        """The cells whose old look is still drawn over the layer."""
        return sum(1 << cell for cell in self._changes)

    def notice(self, picture: Picture, faces: Faces, layer: Layer, now: float | None) -> None:
        """Start what a new picture sets moving, before the layer shows it. No time stops all."""
        marked, settling = self._marks.changes(picture.marks), picture.settled & ~self._settled
        reshaped = marked | picture.settled ^ self._settled
        self._marks, self._settled = picture.marks, picture.settled
        if now is None:
            self._changes.clear()
            self._gleams.clear()
            return
        if not reshaped:
            return
        grid = picture.drawing.grid
        near = marked | grid.rim(marked)
        reshaped |= near | grid.rim(near) if picture.won_at is None else grid.all
        cells = list(each(reshaped & layer.stale(faces) & layer.in_sight))
        self._gleams = {c: at for c, at in self._gleams.items() if picture.settled >> c & 1}
        if len(cells) > _MOST_MOVING:
            self._changes.clear()
            return
        for cell, (face, clue) in zip(cells, faces.of(cells), strict=True):
            if marked >> cell & 1:
                falls = (face.shaded or face.white) and not face.tentative
                # With no piece to wait for, the old look fades from the first frame.
                since = now if falls else now - _FALL - _MELT / 5
                self._changes[cell] = _Change(
                    since, layer.copy(cell), (face, clue) if falls else None
                )
            elif (face.shaded or face.white) and cell not in self._changes:
                since = now if marked & picture.marks.known else now - _FALL
                self._changes[cell] = _Change(since, layer.copy(cell), None)
        if picture.won_at is None:
            self._ripple(picture, settling & layer.in_sight, marked, now + _FALL)

    def draw(self, target: Surface, view: Viewport, layer: Layer, now: float) -> None:
        self._changes = {c: one for c, one in self._changes.items() if now < one.since + LANDING}
        self._gleams = {c: at for c, at in self._gleams.items() if now < at + _GLEAM}
        corner, falling = view.board.clip(view.rect).topleft, []
        for cell, change in self._changes.items():
            place, age = layer.rect(cell).move(corner), now - change.since
            opacity = min(1, (LANDING - age) / _MELT)
            if change.falling and age >= _FALL:
                face, clue = change.falling  # It has come down, but has joined no other yet.
                change.before.blit(layer.tiles[face._replace(joins=0, settled=0), clue])
                self._changes[cell] = change._replace(falling=None)
            elif change.falling:
                falling.append((place, age, change.falling[0]))
            change.before.set_alpha(round(255 * opacity) if opacity < 1 else None)
            target.blit(change.before, place)
        for place, age, face in falling:
            piece = _falling(layer.tiles.glaze(face), int(_FALL_STEPS * age / _FALL))
            target.blit(piece, piece.get_rect(center=place.center))
        for cell, at in self._gleams.items():
            if now > at:
                light = _DARK.lerp(_LIGHT, math.sin(math.pi * (now - at) / _GLEAM) ** 2)
                place = layer.rect(cell).move(corner).clip(target.get_clip())
                target.fill(light, place, pygame.BLEND_RGB_ADD)

    def _ripple(self, picture: Picture, cells: Cells, marked: Cells, start: float) -> None:
        """Send light through newly settled cells, outward from the marks that settled them."""
        grid, rings, ring = picture.drawing.grid, [], cells & marked
        while ring:
            rings.append(ring)
            cells &= ~ring
            ring = grid.rim(ring) & cells
        for number, ring in enumerate(rings):
            self._gleams |= dict.fromkeys(each(ring), start + _RIPPLE * number / len(rings))


@lru_cache(maxsize=2 * _FALL_STEPS)
def _falling(glaze: Glaze, step: int) -> Surface:
    """A piece above the board, where it looks larger. It gathers speed."""
    piece, height = glaze.alone(), 1 - (step / _FALL_STEPS) ** 2
    side = round(piece.width * (1 + 0.2 * height))
    image = pygame.transform.smoothscale(piece, (side, side))
    image.fill((255, 255, 255, round(255 - 90 * height)), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def pulse(target: Surface, view: Viewport, cells: Cells, palette: Palette, now: float) -> None:
    """A halo in each of these cells, which swells and fades."""
    for cell in each(cells):
        halo = _halo(view.side, palette)
        halo.set_alpha(round(255 * math.sin(math.pi * now / _PULSE) ** 2))
        target.blit(halo, view.cell_rect(cell))


@lru_cache(maxsize=1)
def _halo(side: int, palette: Palette) -> Surface:
    halo, edge = Surface((side, side), SRCALPHA), gap(side)
    inside = Rect(edge, edge, side - 2 * edge, side - 2 * edge)
    shapes.box(halo, inside, side // 5, palette.hint, palette.hint, max(2, side // 36), 0.2)
    return halo
