"""Figures arranged on the pages of a book, or in one picture."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from aqre.language import say
from aqre.printing.figure import Figure, full_rules
from aqre.printing.fonts import Face
from aqre.printing.sheet import Box, Ink, Sheet, Words, moved, paragraph, words

Paper: TypeAlias = tuple[float, float]
Block: TypeAlias = tuple[list[Ink], float]
"""Ink that stays together on a page, and the height that it takes."""

MARGIN = 50.0
_GUTTER = 26.0
_ABOVE, _BELOW = 2.4, 2.0
"""The space for a caption and a note, in sizes of their type."""


class PageStyle(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    counts: tuple[int, ...]
    """How many figures a page may hold, most first."""
    smallest_cell: float
    largest_cell: float
    type_size: float


# A cell of 18 points, about 6 mm, is the least that is pleasant to shade with a pencil.
PUZZLES = PageStyle("", (), (6, 4, 2, 1), 18, 44, 12.5)
ANSWERS = PageStyle("", (), (12, 6, 4, 2, 1), 9, 28, 10)


def rules() -> tuple[str, ...]:
    """In short, for the head of a page."""
    return (
        say(
            "Shade some cells so that they all join through their edges. A number "
            "counts the shaded cells of its region."
        ),
        say(
            "Nowhere may four shaded cells, or four white cells, follow one another across or down."
        ),
    )


def _wrapped(lines: Iterable[str], paper: Paper) -> tuple[str, ...]:
    text = "\n".join(lines)
    return tuple(line.text for line in paragraph(text, 0, 0, 9.5, paper[0] - 2 * MARGIN) if text)


def pages(
    figures: Sequence[Figure], style: PageStyle, paper: Paper, per_page: int | None
) -> Iterator[Sheet]:
    width, height = paper
    if style.lines:
        more = full_rules([figure.puzzle for figure in figures])
        style = style._replace(lines=_wrapped((*style.lines, *more), paper))
    top = MARGIN + 32 + 12.5 * len(style.lines)
    body = Box(MARGIN, top, width - 2 * MARGIN, height - top - MARGIN - 6)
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
        ink = heading(style, width)
        for figure, slot in zip(figures[:count], _slots(body, count, columns), strict=False):
            x = slot.x + (slot.width - figure.puzzle.grid.width * cell) / 2
            ink += figure.draw(
                x, slot.y + _ABOVE * style.type_size, cell, style.type_size, slot.width
            )
        yield Sheet(width, height, ink)
        figures = figures[count:]


def flowed(
    title: str,
    blocks: Iterable[Block],
    paper: Paper,
    lines: tuple[str, ...] = (),
    columns: int = 1,
    pitch: float = 0,
) -> Iterator[Sheet]:
    """Set blocks one under another, in columns a `pitch` apart, on as many pages as they take."""
    lines = _wrapped(lines, paper)
    head = heading(PageStyle(title, lines, (), 0, 0, 0), paper[0]) if title else []
    ink, y = list(head), (top := MARGIN + 36 + 12.5 * len(lines) + 10 * bool(lines))
    column = 0
    for block, height in blocks:
        if block and y + height > paper[1] - MARGIN + (12 if columns == 1 else 0) and y > top:
            column, y = (column + 1) % columns, top
            if not column:
                yield Sheet(*paper, ink)
                ink = list(head)
                if columns > 1:  # Columns run on from page to page, under no heading.
                    ink, y = [], (top := MARGIN)
        ink += moved(block, MARGIN + column * pitch, y)
        y += height
    yield Sheet(*paper, ink)


def numbered(sheets: Sequence[Sheet], first: int = 1) -> list[Sheet]:
    """The pages with their footers."""
    book = []
    for number, (width, height, ink) in enumerate(sheets, start=first):
        baseline = height - MARGIN + 14
        footer = [Words(say("Aqre was invented by Eric Fox."), MARGIN, baseline, 8.5, Face.CREDIT)]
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
        y += 1.4 * size * any(f.number or f.puzzle.title or f.points for f in row)
        x, foot = _GUTTER, 0
        for figure in row:
            board = figure.puzzle.grid.width * cell
            room = max(board, 5 * cell) if figure.note or figure.puzzle.title else board
            room = room if figure.puzzle.is_plain and not figure.words else max(room, 7 * cell)
            foot = max(foot, bool(figure.note) + len(figure.lines(size, room)))
            ink += figure.draw(x + (room - board) / 2, y, cell, size, room)
            x += room + _GUTTER
        width = max(width, x)
        y += max(f.puzzle.grid.height for f in row) * cell
        y += size * foot + _GUTTER
    if extra := "\n".join(full_rules([figure.puzzle for figure in parts[0]])):
        ink += (lines := paragraph(extra, _GUTTER, y - 14, 9.5, width - 2 * _GUTTER))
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
    grid, lines = figure.puzzle.grid, figure.lines(style.type_size, slot.width)
    height = slot.height - (_ABOVE + _BELOW + len(lines)) * style.type_size
    return min(slot.width / grid.width, height / grid.height)
