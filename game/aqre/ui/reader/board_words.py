"""A board is put into words: each cell, and all that a picture points at."""

from collections.abc import Iterator

from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.marks import Colour
from aqre.language import later, say, say_n
from aqre.session.notes import Pencil
from aqre.ui.board.pencil import TOOL_NAMES
from aqre.ui.picture import Picture

_MOST_BLOCKS = 12
_CELL_WORDS = {
    Colour.SHADED: later("Row {row}, column {column}: shaded."),
    Colour.WHITE: later("Row {row}, column {column}: white."),
    None: later("Row {row}, column {column}: undecided."),
}


def title_of(grid: Grid) -> str:
    return say("Board, {width} wide and {height} high", width=grid.width, height=grid.height)


def name_of(grid: Grid, cells: Cells) -> str:
    """Name some cells as a few rectangles."""
    names: list[str] = []
    while cells and len(names) < _MOST_BLOCKS:
        (row, column), rows, columns = grid.place(first(cells)), 1, 1
        while not grid.block(row, column, 1, columns + 1) & ~cells:
            columns += 1
        while not grid.block(row, column, rows + 1, columns) & ~cells:
            rows += 1
        cells ^= grid.block(row, column, rows, columns)
        names.append(_block(row + 1, row + rows, column + 1, column + columns))
    if cells:
        names.append(say_n("1 more cell", "{n} more cells", cells.bit_count()))
    return "; ".join(names)


def _block(top: int, bottom: int, left: int, right: int) -> str:
    if top == bottom and left == right:
        return say("row {row}, column {column}", row=top, column=left)
    if top == bottom:
        return say("row {row}, columns {left} to {right}", row=top, left=left, right=right)
    if left == right:
        return say("rows {top} to {bottom}, column {column}", top=top, bottom=bottom, column=left)
    return say(
        "rows {top} to {bottom}, columns {left} to {right}",
        top=top,
        bottom=bottom,
        left=left,
        right=right,
    )


def cell_words(picture: Picture) -> dict[Cell, str]:
    """Return what every place of the board tells. Regions are counted in reading order."""
    (grid, borders, clues), marks = picture.drawing, picture.marks
    step, told = grid.stride, {}
    for cell in each(grid.box):
        row, column = grid.place(cell)
        words = (
            later("Row {row}, column {column}: a hole.")
            if grid.holes >> cell & 1
            else _CELL_WORDS[marks.at(cell)]
        )
        told[cell] = say(words, row=row + 1, column=column + 1)

    def add(cells: Cells, words: str) -> None:
        for cell in each(cells & grid.all):
            told[cell] += f" {words}"

    add(picture.tentative, say("The mark is only supposed."))
    add(picture.beckon | picture.diagram.ringed, say("Ringed."))
    add(picture.errors, say("Striped."))
    numbers, numbered = dict(clues), sum(1 << cell for cell in dict(clues))
    for region, room in enumerate(borders.rooms(grid), 1):
        size = room.bit_count()
        add(
            room,
            say_n(
                "Region {region} has 1 cell.", "Region {region} has {n} cells.", size, region=region
            ),
        )
        number = numbers[first(room & numbered)] if room & numbered else "?"
        add(room, say("No number.") if number == "?" else say("Number {n}.", n=number))
    (right, below), holes = borders.inside(grid), grid.holes
    add(below << step, say("Border above."))
    add(below, say("Border below."))
    add(right << 1, say("Border on the left."))
    add(right, say("Border on the right."))
    add(holes << step, say("Hole above."))
    add(holes >> step, say("Hole below."))
    add(holes << 1, say("Hole on the left."))
    add(holes >> 1, say("Hole on the right."))

    for pencil in Pencil:
        add(picture.notes.of(pencil), f"{say(TOOL_NAMES[pencil])}.")
    for cells, relation in picture.notes.links:
        add(cells, f"{say(TOOL_NAMES[relation])}, {name_of(grid, cells)}.")
    for cell, label in picture.labels:
        add(1 << cell, say("Labelled {label}.", label=label))
    return told


def signs(picture: Picture) -> Iterator[str]:
    """Yield where each sign of a hint, a check or the guide lies."""
    grid, diagram = picture.drawing.grid, picture.diagram

    def at(words: str, *sets: Cells) -> Iterator[str]:
        return (say(words, cells=name_of(grid, cells)) for cells in sets if cells)

    yield from at(later("Highlighted: {cells}."), picture.lit | picture.diamonds)
    yield from at(later("Outlined: {cells}."), *diagram.regions, *picture.outlines)
    yield from at(later("Line: {cells}."), *diagram.lines)
    yield from at(later("Wall: {cells}."), diagram.wall)
    yield from at(later("Bar: {cells}."), *diagram.bars)
    yield from at(later("Gap: {cells}."), diagram.gap)
    yield from at(later("Way: {cells}."), diagram.path)
    for fact in diagram.facts:
        yield from at(later("Linked, as shaded: {cells}."), fact.shaded)
        yield from at(later("Linked, as white: {cells}."), fact.white)
    for cell, tag in (*diagram.tags, *diagram.ghosts):
        yield say("Tag {tag}: {cells}.", tag=tag, cells=name_of(grid, 1 << cell))
    yield from at(later("Striped: {cells}."), picture.errors)
    yield from at(later("Ringed: {cells}."), picture.beckon, diagram.ringed)
    yield from at(later("Crossed out: {cells}."), diagram.crossed)
    yield from at(later("Flagged: {cells}."), diagram.flagged)
    if picture.twin is not None:
        yield from at(later("Twin: {cells}."), 1 << picture.twin)
    if picture.pen:
        row, column = (n + 1 for n in picture.pen)
        yield say(
            "The pen is at the top left of row {row}, column {column}.", row=row, column=column
        )


def changes(before: Picture, after: Picture) -> Iterator[str]:
    grid, supposed = after.drawing.grid, after.tentative
    shaded, white = after.marks.only(
        after.marks.changes(before.marks) | supposed ^ before.tentative
    )
    for words, cells in (
        (later("Now shaded: {cells}."), shaded & ~supposed),
        (later("Now white: {cells}."), white & ~supposed),
        (later("Supposed shaded: {cells}."), shaded & supposed),
        (later("Supposed white: {cells}."), white & supposed),
        (later("Now undecided: {cells}."), before.marks.known & ~after.marks.known),
    ):
        if cells:
            yield say(words, cells=name_of(grid, cells))
