"""The layout shared by every scene with a board: the board's card and a panel beside it."""

from typing import NamedTuple

from aqre.content.catalog import Entry
from aqre.engine.grid import Grid
from aqre.ui.page import text
from aqre.ui.page.page import ROW, Box, Page

_PANEL, _BETWEEN, _STATUS = 322, 14, 30


GRADE_NAMES = {
    "quota": "gentle",
    "quad": "easy",
    "bridge": "middling",
    "probe": "hard",
    "search": "fiendish",
}


class Layout(NamedTuple):
    board: Box
    status: Box
    """The line under the board."""
    panel: Box


class Message(NamedTuple):
    """What the panel has to say."""

    title: str
    body: str
    colour: str = "accent"
    """The title's colour, by its name in the palette."""


def places(page: Page, grid: Grid) -> tuple[Box, Box]:
    """The board's card, as wide as the board can use, and the panel's."""
    room = page.room
    height = min(room.height, max(668, room.width - _PANEL))
    wanted = max(592, (height - 64) * grid.width / grid.height + 36)
    both = room.middle(min(room.width, wanted + _BETWEEN + _PANEL), height)
    panel = both.cut_right(_PANEL, _BETWEEN)
    return both, panel


def lay(page: Page, grid: Grid) -> Layout:
    left, right = places(page, grid)
    board = page.card(left, 12)
    board.cut_top(0, 4)  # With the padding, room for the rulers.
    board = Box(board.inflate(-12, 0))
    status = board.cut_bottom(_STATUS, 6)
    status.cut_left(0)
    return Layout(board, status, page.card(right, 16))


def heading(page: Page, panel: Box, caption: str, title: str) -> None:
    page.text(panel.cut_top(20, 0), caption, text.SMALL, page.palette.soft)
    page.text(panel.cut_top(40, 6), title, text.TITLE, middle=True)


def rows(panel: Box, count: int) -> list[Box]:
    """Rows for buttons at the foot of the panel, from the top down."""
    return panel.cut_bottom(count * (ROW + 6) - 6, 12).rows(count, 6)


def put_message(page: Page, box: Box, note: Message) -> None:
    page.text(box.cut_top(27, 3), note.title, text.HEADING, getattr(page.palette, note.colour))
    page.text(box, note.body)


def size_of(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"


def title_of(entry: Entry) -> str:
    return entry.puzzle.title or "Untitled"


def as_sentence(cause: str) -> str:
    """An error's message, fit to stand alone."""
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
