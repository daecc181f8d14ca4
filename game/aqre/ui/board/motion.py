"""Brief movements on a board: marks land and lift, regions settle, and invited cells pulse.

The layer always holds the cells as they will end up. Each movement is drawn over it, from what
changed and the time since.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import SRCALPHA, Rect, Surface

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

    def notice(self, picture: Picture, faces: Faces, layer: Layer, now: float | None) -> None:
        """Start what a new picture sets moving, before the layer shows it. No time stops all."""
        marked, settling = self._marks.changes(picture.marks), picture.settled & ~self._settled
        reshaped = marked | picture.settled ^ self._settled
        self._marks, self._settled = picture.marks, picture.settled
        if now is None or picture.won_at is not None:
            self._changes.clear()
            self._gleams.clear()
            return
        if not reshaped:
            return
        grid = picture.drawing.grid
        reshaped |= grid.rim(marked | grid.rim(marked)) & picture.marks.shaded | grid.rim(marked)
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
        if marked:
            self._ripple(picture, settling & layer.in_sight, marked, now + _FALL)

    def draw(self, target: Surface, view: Viewport, layer: Layer, now: float) -> None:
        self._changes = {c: one for c, one in self._changes.items() if now < one.since + LANDING}
        self._gleams = {c: at for c, at in self._gleams.items() if now < at + _GLEAM}
        corner, falling = view.board.clip(view.rect).topleft, []
        for cell, change in self._changes.items():
            place, age = layer.rect(cell).move(corner), now - change.since
            opacity = min(1, (LANDING - age) / _MELT)
            if change.falling and age >= _FALL:
                _rest(change.before, layer, *change.falling)
                self._changes[cell] = change._replace(falling=None)
            elif change.falling:
                falling.append((place, age, *change.falling))
            change.before.set_alpha(round(255 * opacity))
            target.blit(change.before, place)
        for place, age, face, _ in falling:
            piece = _falling(layer.tiles.glaze(face), int(_FALL_STEPS * age / _FALL))
            target.blit(piece, piece.get_rect(center=place.center))
        for cell, at in self._gleams.items():
            if now > at:
                light = _light(view.side)
                light.set_alpha(round(76 * math.sin(math.pi * (now - at) / _GLEAM) ** 2))
                target.blit(light, layer.rect(cell).move(corner))

    def _ripple(self, picture: Picture, cells: Cells, marked: Cells, start: float) -> None:
        """Send light through newly settled cells, outward from the marks that settled them."""
        grid, rings, ring = picture.drawing.grid, [], cells & marked
        while ring:
            rings.append(ring)
            cells &= ~ring
            ring = grid.rim(ring) & cells
        for number, ring in enumerate(rings):
            self._gleams |= dict.fromkeys(each(ring), start + _RIPPLE * number / len(rings))


def _rest(tile: Surface, layer: Layer, face: Face[int], clue: str) -> None:
    """Lay a fallen piece on the old look of its cell, not yet joined to any other."""
    alone = face._replace(joins=0, settled=0)
    tile.blit(layer.tiles[alone, clue])


@lru_cache(maxsize=2 * _FALL_STEPS)
def _falling(glaze: Glaze, step: int) -> Surface:
    """A piece above the board, where it looks larger. It gathers speed."""
    piece, height = glaze.alone(), 1 - (step / _FALL_STEPS) ** 2
    side = round(piece.width * (1 + 0.2 * height))
    image = pygame.transform.smoothscale(piece, (side, side))
    image.fill((255, 255, 255, round(255 - 90 * height)), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=1)
def _light(side: int) -> Surface:
    light = Surface((side, side))
    light.fill("#ffdf8e")
    return light


def beckon(
    target: Surface, view: Viewport, cells: Cells, palette: Palette, now: float | None
) -> None:
    """A ring in each invited cell. Given the time, a halo around it swells and fades."""
    for cell in each(cells):
        place = view.cell_rect(cell)
        if now is not None:
            halo = _halo(view.side, palette)
            halo.set_alpha(round(255 * math.sin(math.pi * now / _PULSE) ** 2))
            target.blit(halo, place)
        ring = _ring(view.side, palette)
        target.blit(ring, place)


@lru_cache(maxsize=1)
def _ring(side: int, palette: Palette) -> Surface:
    circle = 'cx="50" cy="50" r="15" fill="none"'
    body = (
        f'<circle {circle} stroke="{palette.hint_ink}" stroke-width="8"/>'
        f'<circle {circle} stroke="{palette.hint}" stroke-width="5"/>'
    )
    return shapes.svg((side, side), body, (100, 100))


@lru_cache(maxsize=1)
def _halo(side: int, palette: Palette) -> Surface:
    halo, edge = Surface((side, side), SRCALPHA), gap(side)
    inside = Rect(edge, edge, side - 2 * edge, side - 2 * edge)
    shapes.box(halo, inside, side // 5, palette.hint, palette.hint, max(1, side // 50), 0.36)
    return halo
