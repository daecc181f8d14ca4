"""The layout arranges figures on the pages of a book, or in one picture."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from aqre.language import say
from aqre.printing.figure import Figure, full_rules
from aqre.printing.fonts import SERIF_BOLD, SERIF_ITALIC
from aqre.printing.sheet import (
    Ink,
    InkBlock,
    PrintedSheet,
    Rectangle,
    TextLine,
    moved,
    paragraph,
    words,
    wrap,
)

Paper: TypeAlias = tuple[float, float]

MARGIN = 50.0
_GUTTER = 26.0
_ABOVE, _BELOW = 2.4, 2.0
"""A caption and a note take this much space, in sizes of their type."""


class PageStyle(NamedTuple):
    """A style says how large the figures of a page are."""

    counts: tuple[int, ...]
    """A page may hold any of these numbers of figures. The most comes first."""
    smallest_cell: float
    largest_cell: float
    type_size: float


# A cell of 18 points, about 6 mm, is the least that is pleasant to shade with a pencil.
PUZZLES = PageStyle((6, 4, 2, 1), 18, 44, 12.5)
ANSWERS = PageStyle((12, 6, 4, 2, 1), 9, 28, 10)


def short_rules(figures: Sequence[Figure]) -> list[str]:
    """Return the rules for the head of a page: Aqre's in short, and any others in full."""
    return [
        say(
            "Shade some cells so that they all join through their edges. A number "
            "counts the shaded cells of its region."
        ),
        say(
            "Nowhere may four shaded cells, or four white cells, follow one another across or down."
        ),
        *full_rules(figures),
    ]


def _head(title: str, text: Sequence[str], paper: Paper) -> tuple[list[Ink], float]:
    """Return the head of a page, and the height that the text under its title takes."""
    room = paper[0] - 2 * MARGIN
    lines = wrap("\n".join(text), 9.5, room)
    return [
        words(title, MARGIN, MARGIN + 10, 22, SERIF_BOLD, room),
        Rectangle(MARGIN, MARGIN + 19, room, 0.6),
        *(TextLine(line, MARGIN, MARGIN + 34 + 12.5 * n, 9.5) for n, line in enumerate(lines)),
    ], 12.5 * len(lines)


def pages(
    figures: Sequence[Figure],
    style: PageStyle,
    paper: Paper,
    per_page: int | None,
    title: str = "",
    text: Sequence[str] = (),
) -> Iterator[PrintedSheet]:
    """Set figures on pages under a title and a text. Without `per_page`, as many as suit."""
    head, text_height = _head(title, text, paper)
    top, size = MARGIN + 32 + text_height, style.type_size

    def slot(count: int, columns: int) -> tuple[float, float]:
        """Return the room for each figure on a page that holds so many."""
        width, height = paper[0] - 2 * MARGIN + _GUTTER, paper[1] - top - MARGIN - 6
        return width / columns - _GUTTER, height / math.ceil(count / columns)

    def smallest_cell(count: int, columns: int) -> float:
        width, height = slot(count, columns)
        cells = []
        for one in figures[:count]:
            around = (_ABOVE + _BELOW + len(one.lines(size, width))) * size
            cells += [width / one.puzzle.width, (height - around) / one.puzzle.height]
        return min(cells)

    def fit(count: int) -> tuple[float, int]:
        """Return the largest cell that suits the next figures, and the columns that allow it."""
        columns = max(range(1, math.isqrt(count) + 2), key=partial(smallest_cell, count))
        return smallest_cell(count, columns), columns

    while figures:
        enough = min((n for n in style.counts if n >= len(figures)), default=style.counts[0])
        suiting = (n for n in style.counts if n <= enough and fit(n)[0] >= style.smallest_cell)
        count = per_page or next(suiting, 1)
        while count > 1 and fit(count)[0] < 2:
            count -= 1  # The words under a board have left it no room.
        cell, columns = fit(count)
        cell, (width, height) = min(cell, style.largest_cell), slot(count, columns)
        ink = list(head)
        for place, figure in enumerate(figures[:count]):
            row, column = divmod(place, columns)
            x = MARGIN + column * (width + _GUTTER) + (width - figure.puzzle.width * cell) / 2
            ink += moved(figure.draw(cell, size, width), x, top + row * height + _ABOVE * size)
        yield PrintedSheet(*paper, ink)
        figures = figures[count:]


def flowed(
    title: str,
    blocks: Iterable[InkBlock],
    paper: Paper,
    text: Sequence[str] = (),
    columns: int = 1,
    pitch: float = 0,
) -> Iterator[PrintedSheet]:
    """Set blocks one under another, in columns a `pitch` apart, on as many pages as they take."""
    head, text_height = _head(title, text, paper) if title else ([], 0)
    top = y = MARGIN + (46 + text_height if text else 36)
    ink, column = list(head), 0
    for block, height in blocks:
        if block and y + height > paper[1] - MARGIN + (12 if columns == 1 else 0) and y > top:
            column, y = (column + 1) % columns, top
            if not column:
                yield PrintedSheet(*paper, ink)
                ink = list(head)
                if columns > 1:  # Columns run on from page to page, under no heading.
                    ink, top, y = [], MARGIN, MARGIN
        ink += moved(block, MARGIN + column * pitch, y)
        y += height
    yield PrintedSheet(*paper, ink)


def add_footers(sheets: Sequence[PrintedSheet], covers: int) -> None:
    """Add a footer to each page after so many covers. A lone page gets no number."""
    for number, (width, height, ink) in enumerate(sheets[covers:], start=covers + 1):
        baseline = height - MARGIN + 14
        credit = say("Aqre was invented by Eric Fox.")
        ink.append(TextLine(credit, MARGIN, baseline, 8.5, SERIF_ITALIC))
        if len(sheets) > 1:
            ink.append(TextLine(str(number), width - MARGIN, baseline, 9, align=1))


def picture(*parts: Sequence[Figure]) -> PrintedSheet:
    """Return one sheet that is just large enough for its figures. Each part begins a new row."""
    cell, size = 32.0, PUZZLES.type_size
    columns = len(parts[0]) if len(parts[0]) < 4 else math.ceil(math.sqrt(len(parts[0])))
    rows = [part[i : i + columns] for part in parts for i in range(0, len(part), columns)]
    ink: list[Ink] = []
    width, y = 0.0, _GUTTER
    for row in rows:
        if any(one.number or one.puzzle.title or one.points for one in row):
            y += 1.4 * size
        x, foot = _GUTTER, 0
        for figure in row:
            board = figure.puzzle.width * cell
            room = max(board, 5 * cell) if figure.note or figure.puzzle.title else board
            if figure.words or not figure.puzzle.is_plain:
                room = max(room, 7 * cell)
            foot = max(foot, len(figure.lines(size, room)) + (1 if figure.note else 0))
            ink += moved(figure.draw(cell, size, room), x + (room - board) / 2, y)
            x += room + _GUTTER
        width = max(width, x)
        y += max(one.puzzle.height for one in row) * cell + size * foot + _GUTTER
    if extra := "\n".join(full_rules(parts[0])):
        ink += (lines := paragraph(extra, _GUTTER, y - 14, 9.5, width - 2 * _GUTTER))
        y = lines[-1].baseline + _GUTTER
    return PrintedSheet(width, y, ink)
