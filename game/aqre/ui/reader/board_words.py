"""A board in words: each cell, and all that a picture points at."""

from collections.abc import Iterator

from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.language import say, say_n
from aqre.session.notes import Pencil, Relation
from aqre.ui.board.picture import Picture

_MOST_BLOCKS = 12


def title_of(grid: Grid) -> str:
    return say("Board, {width} wide and {height} high", width=grid.width, height=grid.height)


def name_of(grid: Grid, cells: Cells) -> str:
    """Some cells, as a few rectangles."""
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
    words = {"top": top, "bottom": bottom, "left": left, "right": right}
    return say("rows {top} to {bottom}, columns {left} to {right}", **words)


def tool_names() -> dict[Pencil | Relation, str]:
    return {
        Pencil.CIRCLE: say("Pencil: circle"),
        Pencil.TRIANGLE: say("Pencil: triangle"),
        Pencil.SQUARE: say("Pencil: square"),
        Pencil.CROSS: say("Pencil: cross"),
        Relation.ALIKE: say("Pencil: alike"),
        Relation.DIFFERENT: say("Pencil: different"),
        Relation.ONE_OF: say("Pencil: one of these"),
    }


def cell_words(picture: Picture) -> dict[Cell, str]:
    """What every place of the board tells. Regions are counted in reading order."""
    (grid, borders, clues), marks, step = (
        picture.drawing,
        picture.marks,
        picture.drawing.grid.stride,
    )
    told = {}
    for cell in each(grid.box):
        row, column = (n + 1 for n in grid.place(cell))
        if grid.holes >> cell & 1:
            told[cell] = say("Row {row}, column {column}: a hole.", row=row, column=column)
        elif marks.shaded >> cell & 1:
            told[cell] = say("Row {row}, column {column}: shaded.", row=row, column=column)
        elif marks.white >> cell & 1:
            told[cell] = say("Row {row}, column {column}: white.", row=row, column=column)
        else:
            told[cell] = say("Row {row}, column {column}: undecided.", row=row, column=column)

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
    tools = tool_names()
    for pencil in Pencil:
        add(picture.notes.of(pencil), f"{tools[pencil]}.")
    for cells, relation in picture.notes.links:
        add(cells, f"{tools[relation]}, {name_of(grid, cells)}.")
    for cell, label in picture.labels:
        add(1 << cell, say("Labelled {label}.", label=label))
    return told


def signs(picture: Picture) -> Iterator[str]:
    """Where each sign of a hint, a check or the guide lies."""
    grid, diagram = picture.drawing.grid, picture.diagram

    def at(*sets: Cells) -> Iterator[str]:
        return (name_of(grid, cells) for cells in sets if cells)

    yield from (say("Highlighted: {cells}.", cells=c) for c in at(picture.lit | picture.diamonds))
    yield from (say("Outlined: {cells}.", cells=c) for c in at(*diagram.regions, *picture.outlines))
    yield from (say("Line: {cells}.", cells=c) for c in at(*diagram.lines))
    yield from (say("Wall: {cells}.", cells=c) for c in at(diagram.wall))
    yield from (say("Bar: {cells}.", cells=c) for c in at(*diagram.bars))
    yield from (say("Gap: {cells}.", cells=c) for c in at(diagram.gap))
    yield from (say("Way: {cells}.", cells=c) for c in at(diagram.path))
    for fact in diagram.facts:
        yield from (say("Linked, as shaded: {cells}.", cells=c) for c in at(fact.shaded))
        yield from (say("Linked, as white: {cells}.", cells=c) for c in at(fact.white))
    for cell, tag in (*diagram.tags, *diagram.ghosts):
        yield say("Tag {tag}: {cells}.", tag=tag, cells=name_of(grid, 1 << cell))
    yield from (say("Striped: {cells}.", cells=c) for c in at(picture.errors))
    yield from (say("Ringed: {cells}.", cells=c) for c in at(picture.beckon, diagram.ringed))
    yield from (say("Crossed out: {cells}.", cells=c) for c in at(diagram.crossed))
    yield from (say("Flagged: {cells}.", cells=c) for c in at(diagram.flagged))
    if picture.twin is not None:
        yield say("Twin: {cells}.", cells=name_of(grid, 1 << picture.twin))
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
    if cells := shaded & ~supposed:
        yield say("Now shaded: {cells}.", cells=name_of(grid, cells))
    if cells := white & ~supposed:
        yield say("Now white: {cells}.", cells=name_of(grid, cells))
    if cells := shaded & supposed:
        yield say("Supposed shaded: {cells}.", cells=name_of(grid, cells))
    if cells := white & supposed:
        yield say("Supposed white: {cells}.", cells=name_of(grid, cells))
    if cells := before.marks.known & ~after.marks.known:
        yield say("Now undecided: {cells}.", cells=name_of(grid, cells))
