"""The layout arranges figures on the pages of a book, or in one picture."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from aqre.language import say
from aqre.printing.figure import Figure, full_rules
from aqre.printing.fonts import Typeface
from aqre.printing.sheet import Ink, PrintedSheet, Rectangle, TextLine, moved, paragraph, words

Paper: TypeAlias = tuple[float, float]
InkBlock: TypeAlias = tuple[list[Ink], float]
"""A block is ink that stays together on a page, with the height that it takes."""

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


def _head(title: str, text: Sequence[str], paper: Paper) -> tuple[list[Ink], int]:
    """Return the head of a page, and how many lines the text under its title takes."""
    room = paper[0] - 2 * MARGIN
    lines = paragraph("\n".join(text), 0, 0, 9.5, room) if text else []
    return [
        words(title, MARGIN, MARGIN + 10, 22, Typeface.TITLE, room),
        Rectangle(MARGIN, MARGIN + 19, room, 0.6),
        *(
            TextLine(line.text, MARGIN, MARGIN + 34 + 12.5 * index, 9.5, Typeface.TEXT)
            for index, line in enumerate(lines)
        ),
    ], len(lines)


def pages(
    figures: Sequence[Figure],
    style: PageStyle,
    paper: Paper,
    per_page: int | None,
    title: str = "",
    text: Sequence[str] = (),
) -> Iterator[PrintedSheet]:
    """Set figures on pages under a title and a text. Without `per_page`, as many as suit."""
    width, height = paper
    head, lines = _head(title, text, paper)
    top = MARGIN + 32 + 12.5 * lines
    body = Rectangle(MARGIN, top, width - 2 * MARGIN, height - top - MARGIN - 6)
    while figures:
        enough = min((n for n in style.counts if n >= len(figures)), default=style.counts[0])
        counts = [count for count in style.counts if count <= enough]
        count = per_page or next(
            (n for n in counts if _fit(figures[:n], n, body, style)[0] >= style.smallest_cell), 1
        )
        while count > 1 and _fit(figures[:count], count, body, style)[0] < 2:
            count -= 1  # The words under a board have left it no room.
        cell, columns = _fit(figures[:count], count, body, style)
        cell = min(cell, style.largest_cell)
        ink = list(head)
        for figure, slot in zip(figures[:count], _slots(body, count, columns), strict=False):
            x = slot.x + (slot.width - figure.puzzle.grid.width * cell) / 2
            ink += figure.draw(
                x, slot.y + _ABOVE * style.type_size, cell, style.type_size, slot.width
            )
        yield PrintedSheet(width, height, ink)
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
    head, lines = _head(title, text, paper) if title else ([], 0)
    top = y = MARGIN + (46 + 12.5 * lines if lines else 36)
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


def numbered(sheets: Sequence[PrintedSheet], first: int = 1) -> list[PrintedSheet]:
    """Return pages with their footers. A lone first page gets no number."""
    book = []
    for number, (width, height, ink) in enumerate(sheets, start=first):
        baseline = height - MARGIN + 14
        footer = [
            TextLine(say("Aqre was invented by Eric Fox."), MARGIN, baseline, 8.5, Typeface.CREDIT)
        ]
        if len(sheets) + first > 2:
            footer += [TextLine(str(number), width - MARGIN, baseline, 9, Typeface.TEXT, align=1)]
        book.append(PrintedSheet(width, height, [*ink, *footer]))
    return book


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
            board = figure.puzzle.grid.width * cell
            room = max(board, 5 * cell) if figure.note or figure.puzzle.title else board
            if figure.words or not figure.puzzle.is_plain:
                room = max(room, 7 * cell)
            foot = max(foot, len(figure.lines(size, room)) + (1 if figure.note else 0))
            ink += figure.draw(x + (room - board) / 2, y, cell, size, room)
            x += room + _GUTTER
        width = max(width, x)
        y += max(f.puzzle.grid.height for f in row) * cell
        y += size * foot + _GUTTER
    if extra := "\n".join(full_rules(parts[0])):
        ink += (lines := paragraph(extra, _GUTTER, y - 14, 9.5, width - 2 * _GUTTER))
        y = lines[-1].baseline + _GUTTER
    return PrintedSheet(width, y, ink)


def _fit(
    figures: Sequence[Figure], count: int, body: Rectangle, style: PageStyle
) -> tuple[float, int]:
    """Return the smallest cell on a page of `count` slots, and the columns that make it largest."""

    def smallest(columns: int) -> float:
        slot = _slots(body, count, columns)[0]
        return min(_cell(figure, slot, style) for figure in figures)

    columns = max(range(1, math.isqrt(count) + 2), key=smallest)
    return smallest(columns), columns


def _slots(body: Rectangle, count: int, columns: int) -> list[Rectangle]:
    width = (body.width + _GUTTER) / columns
    height = body.height / math.ceil(count / columns)
    places = (divmod(index, columns) for index in range(count))
    return [
        Rectangle(body.x + c * width, body.y + r * height, width - _GUTTER, height)
        for r, c in places
    ]


def _cell(figure: Figure, slot: Rectangle, style: PageStyle) -> float:
    grid, lines = figure.puzzle.grid, figure.lines(style.type_size, slot.width)
    height = slot.height - (_ABOVE + _BELOW + len(lines)) * style.type_size
    return min(slot.width / grid.width, height / grid.height)
