"""A survey finds everything on a page that looks like a grid, and reads each that is a board."""

from collections.abc import Iterator
from itertools import tee
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import Pulse
from aqre.pictures import digits
from aqre.pictures.board import SeenBoard, filling, read_board
from aqre.pictures.ink import Perspective, PixelBox, patches
from aqre.pictures.lattice import Lattice, lattices
from aqre.pictures.pages import PageImage
from aqre.pictures.sighting import SkipCause


class Find(NamedTuple):
    """A find is something that looks like a grid, with its board or why it has none."""

    box: PixelBox
    """This is its place on the upright page."""
    view: Perspective
    lattice: Lattice | None
    board: SeenBoard | SkipCause = SkipCause.UNCLEAR


def survey(page: PageImage, pulse: Pulse) -> tuple[PageImage, list[Find]]:
    """Return the page turned upright, and its grids in reading order.

    A dark screenshot is also tried as light ink on dark paper.
    """
    # In the green channel, the pale green of a white mark is paper.
    grey = ImageOps.autocontrast(page.image.getchannel("G"))
    shades = ImageStat.Stat(grey)
    is_dark = shades.median[0] < 128 and max(shades.h) > shades.count[0] / 8
    tries = [grey, ImageOps.invert(grey)] if is_dark else [grey]
    page, finds = max((_read(page, one, pulse) for one in tries), key=lambda read: _worth(read[1]))
    # A frame gives way to the grids in it, and an island is part of the grid around it.
    finds = [one for one in finds if all(_is_island(it, one) for it in _within(one, finds))]
    finds = [one for one in finds if not any(one in _within(it, finds) for it in finds)]

    def place(find: Find) -> tuple[float, int]:
        """Return a find's row and column. It joins the row of one whose upper half it starts in."""
        tilt = finds[0].view.d
        tops = [(one.box.top - tilt * one.box.left, one.box.height) for one in (find, *finds)]
        return min(top for top, height in tops if 0 <= tops[0][0] - top < height / 2), find.box.left

    return page, sorted(finds, key=place)


def _read(page: PageImage, grey: Image.Image, pulse: Pulse) -> tuple[PageImage, list[Find]]:
    """Read a page. The first few numbers tell which way is up, so little is done twice."""
    finds, sample = tee(_grids(grey, pulse))
    fillings = (filling(one.lattice, pulse) for one in sample if one.lattice)
    turn, is_sure = digits.way_up(word for one in fillings for word in one.words.values())
    if page.letters and not is_sure:  # A page with text of its own is seldom turned.
        turn = 0
    if turn:
        page = PageImage(page.image.rotate(turn, expand=True), [])
        finds = _grids(grey.rotate(turn, expand=True), pulse)
    read = []
    for box, view, lattice, board in finds:
        if lattice:
            may_be_turned = not is_sure and (turn != 0 or not view.is_upright)
            board = read_board(lattice, page.letters, may_be_turned, pulse)
        if isinstance(board, SeenBoard) or not lattice or lattice.is_plain:
            read.append(Find(box, view, lattice, board))
    return page, read


def _grids(grey: Image.Image, pulse: Pulse) -> Iterator[Find]:
    for patch in patches(grey, pulse):
        for box, lattice in lattices(patch, pulse):
            yield Find(patch.view.around(box), patch.view, lattice)


def _worth(finds: list[Find]) -> int:
    """Score a reading of a page by the cells of its boards, less their doubts."""
    boards = (one.board for one in finds if isinstance(one.board, SeenBoard))
    return sum(max(1, one.puzzle.grid.cell_count - 4 * one.doubts.total) for one in boards)


def _within(outer: Find, finds: list[Find]) -> list[Find]:
    smaller = (one for one in finds if one.box.width < 0.95 * outer.box.width)
    return [one for one in smaller if outer.box.holds(one.box)]


def _is_island(inner: Find, outer: Find) -> bool:
    is_small = bool(inner.lattice and min(inner.lattice.x.cells, inner.lattice.y.cells) < 4)
    return is_small or isinstance(outer.board, SeenBoard)
