"""A picture is shown as a board beside what was read, and as the page that it is on."""

import io
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from aqre.engine.grid import each
from aqre.language import in_turn, say
from aqre.pictures.sighting import RIM, Place, Sheet, Sighting, omissions_on
from aqre.ui.board.picture import Picture
from aqre.ui.board.view import BoardView
from aqre.ui.page import shapes, text
from aqre.ui.page.page import Box, Page


def put_pair(
    page: Page, wells: Sequence[Box], seen: Sighting, view: BoardView, picture: Picture
) -> None:
    """Put the picture and the board at one size, and ring each doubt and the cursor on both."""
    (left, right), grid, palette = wells, picture.drawing.grid, page.palette
    page.well(left)
    page.well(right)
    side = min(left.width / (grid.width + 1), left.height / (grid.height + 1), 80)
    view.put(page, right.middle(side * grid.width + 14, side * grid.height + 14), picture)
    port, shift = view.viewport, page.rect(left).x - page.rect(right).x

    def paint(target: Surface) -> None:
        side, (cells, borders, holes, _) = port.side, seen.doubts
        place = port.board.inflate(2 * RIM * side, 2 * RIM * side).move(shift, 0)
        target.blit(_scaled(seen.picture, place.size), place)
        rings = [port.cell_rect(cell) for cell in each(cells | holes)]
        for doubted, (x, y) in zip(borders, ((side / 2, 0), (0, side / 2)), strict=True):
            rings += (
                port.cell_rect(cell).move(x, y).inflate(-1.4 * x, -1.4 * y)
                for cell in each(doubted)
            )
        for ring in (ring.move(by, 0) for ring in rings for by in (0, shift)):
            shapes.box(target, ring, side // 6, palette.hint, palette.hint, page.pixels(2.5), 0.18)
        if picture.cursor is not None:
            ring = port.cell_rect(picture.cursor).move(shift, 0)
            shapes.box(target, ring, side // 6, stroke=palette.cursor, width=page.pixels(2))

    page.strokes.append(paint)


def put_sheet(
    page: Page, well: Box, key: Box, sheet: Sheet, boards: list[tuple[Place, str, str, bool]]
) -> list[Rect]:
    """Put a page with a tagged frame round each grid, and a key to those that were not read.

    Each of the `boards` has a tag and a colour, and may be the chosen one. Returns their frames.
    """
    causes = dict(zip(dict.fromkeys(cause for _, cause in sheet.skipped), "ABCD", strict=False))
    lines = (
        say("Grid {tag} was not read, since {cause}.", tag=tag, cause=say(one.value))
        for one, tag in causes.items()
    )
    spoken = in_turn(*omissions_on(sheet))
    page.text(key, "\n".join(lines) or spoken, text.SMALL, page.palette.soft, spoken=spoken)
    page.well(well)
    if not sheet.picture:
        return []
    paper = Box(Box(_loaded(sheet.picture).get_rect()).fit(well.inset(6)))
    whole = page.rect(paper)
    page.strokes.append(lambda target: target.blit(_scaled(sheet.picture, whole.size), whole))

    def frame(place: Place, tag: str, ink: str, is_chosen: bool = False) -> Rect:
        (left, top, right, bottom), (x, y, width, height) = place, paper
        box = Box(
            x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        )
        rect, badge = page.rect(box.inset(-2).clip(well)), box.middle(22, 22)
        line, wash = page.pixels(3.5 if is_chosen else 1.5), 0.3 if is_chosen else 0.08
        page.strokes.append(lambda target: shapes.box(target, rect, 4, ink, ink, line, wash))
        page.strokes.append(lambda target: shapes.box(target, page.rect(badge), 99, ink))
        page.text(
            badge, tag, text.SMALL, page.palette.paper, align="centre", middle=True, spoken=""
        )
        return rect

    for place, cause in sheet.skipped:
        frame(place, causes[cause], page.palette.bad)
    return [frame(*board) for board in boards]


@lru_cache(maxsize=4)
def _loaded(jpeg: bytes) -> Surface:
    return pygame.image.load(io.BytesIO(jpeg), "picture.jpg")


@lru_cache(maxsize=4)
def _scaled(jpeg: bytes, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(_loaded(jpeg), size)
