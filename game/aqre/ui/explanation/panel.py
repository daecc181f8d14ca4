"""The parts of an explanation that stand beside the board."""

from collections.abc import Sequence

from pygame import Rect, Surface

from aqre.engine.grid import Grid, each
from aqre.engine.marks import Colour, Marks
from aqre.ui.page import shapes, text
from aqre.ui.page.page import Box, Page

_WORDS, _UPSHOT = text.TextStyle(text.SANS, 20), text.TextStyle(text.SANS_BOLD, 20)
_MOST_DOTS = 12


def put_words(page: Page, box: Box, words: str, upshot: str) -> None:
    """A sentence, and right under it in bold what follows from it."""
    if not upshot:
        page.text(box, words, _WORDS)
        return

    def height(said: str, style: text.TextStyle, room: Box) -> float:
        size, ink = page.pixels(style.size), page.palette.ink
        image = text.block(said, style.face, size, ink, page.rect(room).size, "left").image
        return image.height / page.scale

    above = Box(box)
    above.cut_bottom(height(upshot, _UPSHOT, box) + 2, 6)
    page.text(above, words, _WORDS)
    box.cut_top(min(above.height, height(words, _WORDS, above)), 6)
    page.text(box, upshot, _UPSHOT)


def put_place(page: Page, box: Box, place: int, count: int) -> None:
    """Which frame is on show: a row of dots, or words where the dots would be too many."""
    palette = page.palette
    if count > _MOST_DOTS or count * 9 > box.width:
        words = f"{place + 1} of {count}"
        page.text(box, words, text.SMALL, palette.soft, align="centre", middle=True)
        return
    pitch = min(14, box.width / count)
    spots = box.middle(count * pitch, pitch).columns(count, 0)

    def paint(target: Surface) -> None:
        for number, spot in enumerate(spots):
            dot = Rect(0, 0, *[page.pixels(9 if number == place else 6)] * 2)
            dot.center = page.rect(spot).center
            shapes.box(target, dot, dot.width, palette.accent if number <= place else palette.faint)

    page.strokes.append(paint)


def put_cases(page: Page, box: Box, grid: Grid, cases: Sequence[Marks], tried: Marks) -> None:
    """The cases side by side, small, so that what they share stands out. One may be on trial."""
    palette, rects = page.palette, [page.rect(part) for part in box.columns(len(cases), 8)]
    places = [grid.place(cell) for case in cases for cell in each(case.known)]
    rows, columns = ([place[axis] for place in places] for axis in (0, 1))
    top, left = min(rows), min(columns)
    down, across = max(rows) - top + 1, max(columns) - left + 1
    side = max(2, min(rects[0].width // across, rects[0].height // down, page.pixels(16)))

    def paint(target: Surface) -> None:
        for case, rect in zip(cases, rects, strict=True):
            whole = Rect(0, 0, across * side, down * side)
            whole.center = rect.center
            for cell in each(case.known):
                row, column = grid.place(cell)
                corner = (whole.x + (column - left) * side, whole.y + (row - top) * side)
                fill = palette.shaded if case.at(cell) is Colour.SHADED else palette.white
                target.fill(palette.dot, Rect(corner, (side + 1, side + 1)))
                target.fill(fill, Rect(corner, (side - 1, side - 1)).move(1, 1))
            if tried.known and tried.within(case):
                around = whole.inflate(page.pixels(9), page.pixels(9))
                shapes.box(target, around, page.pixels(5), "none", palette.accent, page.pixels(2))

    page.strokes.append(paint)
