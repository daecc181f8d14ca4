"""Figures arranged on the pages of a book, or in one picture."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aqre_tools.printing.figure import Figure, full_rules
from aqre_tools.printing.sheet import Box, Face, Ink, Sheet, Words, paragraph, words

MARGIN = 50.0
_GUTTER = 26.0
_ABOVE, _BELOW = 2.4, 2.0
"""The space for a caption and a note, in sizes of their type."""
_RULES = (
    "Shade some cells so that they all join through their edges. A number counts the shaded "
    "cells of its region.",
    "Nowhere may four shaded cells, or four white cells, follow one another across or down.",
)


class PageStyle(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    counts: tuple[int, ...]
    """How many figures a page may hold, most first."""
    smallest_cell: float
    largest_cell: float
    type_size: float


# A cell of 18 points, about 6 mm, is the least that is pleasant to shade with a pencil.
PUZZLES = PageStyle("Aqre", _RULES, (6, 4, 2, 1), 18, 44, 12.5)
ANSWERS = PageStyle("Answers", (), (12, 6, 4, 2, 1), 9, 28, 10)


def pages(
    figures: Sequence[Figure], style: PageStyle, paper: tuple[float, float], per_page: int | None
) -> Iterator[Sheet]:
    width, height = paper
    if style.lines:
        rules = "\n".join(full_rules([figure.puzzle for figure in figures]))
        more = paragraph(rules, 0, 0, 9.5, width - 2 * MARGIN) if rules else []
        style = style._replace(lines=(*style.lines, *(line.text for line in more)))
    top = MARGIN + 32 + 12.5 * len(style.lines)
    body = Box(MARGIN, top, width - 2 * MARGIN, height - top - MARGIN - 6)
    while figures:
        counts = [count for count in style.counts if count < 2 * len(figures)]
        count = per_page or next(
            (n for n in counts if _fit(figures[:n], n, body, style)[0] >= style.smallest_cell), 1
        )
        columns = _fit(figures[:count], count, body, style)[1]
        ink = heading(style, width)
        for figure, slot in zip(figures[:count], _slots(body, count, columns), strict=False):
            ink += _draw(figure, slot, style)
        yield Sheet(width, height, ink)
        figures = figures[count:]


def numbered(sheets: Sequence[Sheet], first: int = 1) -> list[Sheet]:
    """The pages with their footers."""
    book = []
    for number, (width, height, ink) in enumerate(sheets, start=first):
        baseline = height - MARGIN + 14
        footer = [Words("Aqre was invented by Eric Fox.", MARGIN, baseline, 8.5, Face.CREDIT)]
        if len(sheets) + first > 2:
            footer += [Words(str(number), width - MARGIN, baseline, 9, Face.TEXT, align=1)]
        book.append(Sheet(width, height, [*ink, *footer]))
    return book


def picture(*parts: Sequence[Figure]) -> Sheet:
    """One sheet, just large enough for its figures. Each part begins a new row."""
    cell, size = 32.0, PUZZLES.type_size
    columns = len(parts[0]) if len(parts[0]) < 4 else math.ceil(math.sqrt(len(parts[0])))
    rows = [part[i : i + columns] for part in parts for i in range(0, len(part), columns)]
    ink: list[Ink] = []
    width, y = 0.0, _GUTTER
    for row in rows:
        y += 1.4 * size * any(f.number or f.puzzle.title for f in row)
        x = _GUTTER
        for figure in row:
            board = figure.puzzle.grid.width * cell
            room = max(board, 5 * cell) if figure.note or figure.puzzle.title else board
            room = room if figure.puzzle.is_plain else max(room, 7 * cell)
            ink += figure.draw(x + (room - board) / 2, y, cell, size, room)
            x += room + _GUTTER
        width = max(width, x)
        y += max(f.puzzle.grid.height for f in row) * cell
        y += size * max(bool(f.note) + len(f.rules) for f in row) + _GUTTER
    if rules := "\n".join(full_rules([figure.puzzle for figure in parts[0]])):
        ink += (lines := paragraph(rules, _GUTTER, y - 14, 9.5, width - 2 * _GUTTER))
        y = lines[-1].baseline + _GUTTER
    return Sheet(width, y, ink)


def heading(style: PageStyle, width: float) -> list[Ink]:
    return [
        words(style.heading, MARGIN, MARGIN + 10, 22, Face.TITLE, width - 2 * MARGIN),
        Box(MARGIN, MARGIN + 19, width - 2 * MARGIN, 0.6),
        *(
            Words(line, MARGIN, MARGIN + 34 + 12.5 * index, 9.5, Face.TEXT)
            for index, line in enumerate(style.lines)
        ),
    ]


def _fit(figures: Sequence[Figure], count: int, body: Box, style: PageStyle) -> tuple[float, int]:
    """The smallest cell on a page of `count` slots, and the columns that make it largest."""

    def smallest(columns: int) -> float:
        slot = _slots(body, count, columns)[0]
        return min(_cell(figure, slot, style) for figure in figures)

    columns = max(range(1, math.isqrt(count) + 2), key=smallest)
    return smallest(columns), columns


def _slots(body: Box, count: int, columns: int) -> list[Box]:
    width = (body.width + _GUTTER) / columns
    height = body.height / math.ceil(count / columns)
    places = (divmod(index, columns) for index in range(count))
    return [
        Box(body.x + c * width, body.y + r * height, width - _GUTTER, height) for r, c in places
    ]


def _cell(figure: Figure, slot: Box, style: PageStyle) -> float:
    grid = figure.puzzle.grid
    return min(slot.width / grid.width, _height(figure, slot, style) / grid.height)


def _height(figure: Figure, slot: Box, style: PageStyle) -> float:
    """What is left for the board."""
    return slot.height - (_ABOVE + _BELOW + len(figure.rules)) * style.type_size


def _draw(figure: Figure, slot: Box, style: PageStyle) -> list[Ink]:
    cell = min(_cell(figure, slot, style), style.largest_cell)
    x = slot.x + (slot.width - figure.puzzle.grid.width * cell) / 2
    spare = _height(figure, slot, style) - figure.puzzle.grid.height * cell
    y = slot.y + _ABOVE * style.type_size + spare * 0.4
    return figure.draw(x, y, cell, style.type_size, slot.width)
