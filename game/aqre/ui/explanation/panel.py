"""The parts of an explanation that stand beside the board."""

from functools import partial

from pygame import Rect, Surface

from aqre.engine.marks import Marks
from aqre.language import say
from aqre.ui.board import signs
from aqre.ui.page import shapes, text
from aqre.ui.page.page import Box, Page
from aqre.ui.page.theme import Palette
from aqre.wording.diagram import Diagram

_WORDS, _UPSHOT = text.TextStyle(text.SANS, 19), text.TextStyle(text.SANS_BOLD, 19)
_MOST_DOTS = 12


def put_words(page: Page, box: Box, words: str, upshot: str) -> None:
    """A sentence, and right under it in bold what follows from it."""
    if not upshot:
        page.text(box, words, _WORDS)
        return

    above = Box(box)
    above.cut_bottom(page.height_of(box, upshot, _UPSHOT) + 2, 6)
    page.text(above, words, _WORDS)
    box.cut_top(min(above.height, page.height_of(above, words, _WORDS)), 6)
    page.text(box, upshot, _UPSHOT)


def put_place(page: Page, box: Box, place: int, count: int) -> None:
    """Which frame is on show: a row of dots, or words where the dots would be too many."""
    palette = page.palette
    if count > _MOST_DOTS or count * 9 > box.width:
        words = say("{place} of {count}", place=place + 1, count=count)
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


def put_key(page: Page, box: Box, diagram: Diagram, marks: Marks) -> None:
    """The signs that are on the board, each beside the word that stands for it."""
    row = Box(0, 0, 0, 0)
    for name, paint in signs.key(diagram, marks):
        width = 26 + text.font(text.face_for(name, text.SANS), round(text.SMALL.size)).size(name)[0]
        if row.width < width:
            row = box.cut_bottom(22, 4)
        item = row.cut_left(width, 8)
        rect = page.rect(item.cut_left(18, 5).middle(16, 16))
        page.strokes.append(partial(_paint_sign, paint, rect, page.palette))
        page.text(item, name, text.SMALL, page.palette.soft, middle=True)


def _paint_sign(paint: signs.Small, rect: Rect, palette: Palette, target: Surface) -> None:
    paint(target, rect, palette)
