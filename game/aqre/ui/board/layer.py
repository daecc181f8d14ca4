"""The cells in sight are kept as one image. Only those that changed are drawn again."""

import math

from pygame import Rect, Surface

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.ui.board.faces import Faces
from aqre.ui.board.tiles import Tiles
from aqre.ui.board.vine import Vine
from aqre.ui.page.theme import Palette
from aqre.ui.viewport import Viewport


class Layer:
    """The layer is the image of the cells in sight, and knows which of them are stale."""

    def __init__(self) -> None:
        self.image = Surface((0, 0))
        self.tiles = Tiles(0, Palette())
        self.in_sight: Cells = 0
        self._grid = Grid(1, 1)
        self._window = Rect(0, 0, 0, 0)
        """This is the part of the board that the image holds, in pixels from the board's corner."""
        self._faces: Faces | None = None
        self._sound: Cells = 0
        """These are the cells that the image shows as they are in `_faces`."""
        self._vine: Vine | None = None
        self._crossed = self._opened = 0

    def place(self, view: Viewport, palette: Palette) -> bool:
        """Follow the view, and return whether the cells kept their size and colours."""
        board, side = view.board, view.side
        window = board.clip(view.rect).move(-board.x, -board.y)
        same = (side, palette, view.grid) == (self.tiles.side, self.tiles.palette, self._grid)
        if same and window == self._window:
            return True
        if (side, palette) != (self.tiles.side, self.tiles.palette):
            self.tiles = Tiles(side, palette)
        self._grid, before = view.grid, self._window
        if same and window.size == before.size:
            self.image.scroll(before.x - window.x, before.y - window.y)
        else:
            image, self.image = self.image, Surface(window.size)
            self.image.blit(image, (before.x - window.x, before.y - window.y))
        self._sound = self._sound & self._cells_in(before, whole=True) if same else 0
        self._window, self.in_sight = window, self._cells_in(window, whole=False)
        return same

    def rect(self, cell: Cell) -> Rect:
        """Return a cell's place in the image."""
        (row, column), side = divmod(cell, self._grid.stride), self.tiles.side
        return Rect(column * side - self._window.x, row * side - self._window.y, side, side)

    def stale(self, faces: Faces) -> Cells:
        """Return the cells that the image holds, but with other faces than these."""
        return faces.changes(self._faces) & self._sound if self._faces and self._sound else 0

    def copy(self, cell: Cell) -> Surface:
        """Return a cell as the image has it now."""
        place = self.rect(cell)
        copy = Surface(place.size)
        copy.blit(self.image, (0, 0), place)
        return copy

    def show(self, faces: Faces, vine: Vine | None, age: float) -> None:
        """Bring the image up to date, with as much of a vine as has stopped moving at this age."""
        crossed, opened = (vine.crossed(age), vine.opened(age)) if vine else (0, 0)
        stale = self.stale(faces) | self._crossed & ~crossed | self._opened & ~opened
        if vine is not self._vine:
            stale |= self._crossed
        stale = self.in_sight & (stale | ~self._sound)
        if cells := list(each(stale)):
            images = map(self.tiles.__getitem__, faces.of(cells))
            self.image.fblits(zip(images, map(self.rect, cells), strict=True))
        if vine:
            if cells := list(each(self.in_sight & crossed & (stale | ~self._crossed))):
                for cell, (face, clue) in zip(cells, faces.of(cells), strict=True):
                    vine.draw_stem(self.image, cell, place := self.rect(cell), math.inf)
                    self.tiles.number(self.image, place, face, clue)
            if fresh := self.in_sight & opened & (stale | ~self._opened):
                vine.draw_flowers(self.image, fresh, self.rect(0), math.inf)
        self._faces, self._sound = faces, self.in_sight
        self._vine, self._crossed, self._opened = vine, crossed, opened

    def _cells_in(self, window: Rect, *, whole: bool) -> Cells:
        """Return the cells that lie in a part of the board: wholly, or at all."""
        side = self.tiles.side
        inward, outward = (side - 1, 0) if whole else (0, side - 1)
        left, top = (window.left + inward) // side, (window.top + inward) // side
        right, bottom = (window.right + outward) // side, (window.bottom + outward) // side
        return self._grid.block(top, left, bottom - top, max(0, right - left)) & self._grid.all
