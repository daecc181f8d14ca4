"""This module reads and writes the text grid of janko.at and puzzlekit: size, clues, rooms."""

import re
from collections.abc import Iterator

from aqre.engine.grid import Grid, PuzzleError, first, refusal
from aqre.engine.puzzle import Borders, Puzzle
from aqre.formats.document import Document, Outcome, credited, require_room
from aqre.formats.tables import areas, read_clues, read_table, require_one_patch, table_rows
from aqre.formats.text import NumberedLine, filled_lines, grid_of
from aqre.language import say


def read_all(text: str) -> list[Outcome]:
    """Return each grid of a text. Nothing marks where one begins, so reading stops at a bad one."""
    if "\n" not in text.strip():
        text = text.replace("/", "\n")
    lines = iter(filled_lines(text))
    title, grid = "", None
    outcomes: list[Outcome] = []
    for line in lines:
        # A row too many means that the grid above was not what it was taken for.
        surplus = grid is not None and _is_row(line, grid)
        try:
            if size := re.fullmatch(r"(-?[0-9]+)\s+(-?[0-9]+)", line.text):
                grid = grid_of(size[2], size[1])
                outcomes.append(Document(credited(_read(lines, grid), title)))
                title = ""
            elif not surplus:
                title = title or line.text
            else:
                break
        except PuzzleError as error:
            if not surplus:
                return [*outcomes, error]
            break
    else:
        return outcomes
    return [*outcomes[:-1], line.error(say("the grid has more rows than its size says"))]


def _is_row(line: NumberedLine, grid: Grid) -> bool:
    tokens = line.text.split()
    return len(tokens) == grid.width and all(len(t) <= 2 or t.isdigit() for t in tokens)


def _read(lines: Iterator[NumberedLine], grid: Grid) -> Puzzle:
    table = read_table(lines, grid, say("clues"))
    if {token.lower() for token in table.values()} - {"-"} == {"x"}:
        raise refusal("this grid of x and - is a solution, not a puzzle")
    clues = read_clues(table, grid, nothing="-.–—−", unknown="?")
    rooms = areas(read_table(lines, grid, say("room labels")))
    clued = sum(1 << cell for cell in clues)
    for label, cells in rooms.items():
        # A lone clue on separate patches might count them all, which no Aqre region does.
        if (cells & clued).bit_count() == 1:
            require_one_patch(grid, label, cells)
    return Puzzle.from_borders(grid, Borders.between(grid, rooms.values()), clues)


def write(puzzle: Puzzle) -> str:
    require_room(puzzle, say("a text grid"))
    grid, index = puzzle.grid, puzzle.region_index
    clues = {first(cells): clue for cells, clue in puzzle.regions if clue is not None}
    rows = [
        f"{grid.height} {grid.width}",
        *table_rows(grid, lambda cell: clues.get(cell, "-")),
        *table_rows(grid, lambda cell: index[cell] + 1),
    ]
    return "\n".join(rows) + "\n"
