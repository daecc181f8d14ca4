"""A board for the terminal, in plain ASCII so that it survives any font and any pipe."""

from aqre.engine.grid import Cells, first
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle


def draw(puzzle: Puzzle, marks: Marks) -> str:
    """Borders as lines, each clue in its region's first cell, and `#` shaded, `.` white."""
    grid = puzzle.grid
    right, below = puzzle.borders
    clues = {first(r.cells): str(r.clue) for r in puzzle.regions if r.clue is not None}
    digits = max(map(len, clues.values()), default=1)
    symbols = {Colour.SHADED: "#", Colour.WHITE: ".", None: " "}

    def has(cells: Cells, row: int, column: int) -> bool:
        return bool(cells >> grid.cell(row, column) & 1)

    def upright(row: int, column: int) -> bool:
        """Whether a line runs down the left of this cell."""
        inside = 0 <= row < grid.height
        return inside and (column in (0, grid.width) or has(right, row, column - 1))

    def level(row: int, column: int) -> bool:
        """Whether a line runs along the top of this cell."""
        inside = 0 <= column < grid.width
        return inside and (row in (0, grid.height) or has(below, row - 1, column))

    def corner(row: int, column: int) -> str:
        down = upright(row - 1, column) or upright(row, column)
        across = level(row, column - 1) or level(row, column)
        return " -|+"[2 * down + across]

    lines = []
    for row in range(grid.height + 1):
        rule = cells = ""
        for column in range(grid.width):
            cell = grid.cell(row, column)
            rule += corner(row, column) + ("-" if level(row, column) else " ") * (digits + 2)
            cells += "|" if upright(row, column) else " "
            cells += f"{clues.get(cell, ''):{digits}}{symbols[marks.at(cell)]} "
        lines += [rule + corner(row, grid.width), cells + "|"]
    return "\n".join(lines[:-1])
