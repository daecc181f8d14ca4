"""The tile of each cell in sight is kept, and looked up again only when the cell changes."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from aqre.engine.grid import Cell, each
from aqre.ui.board.faces import Faces
from aqre.ui.board.tiles import Tiles
from aqre.ui.board.vine import Vine
from aqre.ui.page.theme import Palette
from aqre.ui.viewport import Viewport

_tiles_for = lru_cache(maxsize=1)(Tiles)


class Layer:
    """The layer draws the cells in sight, as they look when nothing moves."""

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
