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
        inside = 0 <= row < grid.height and 0 <= column < grid.width
        return inside and bool(cells >> grid.cell(row, column) & 1)

    def upright(row: int, column: int) -> bool:
        """Whether a line runs down the left of this cell."""
        is_outline = has(grid.all, row, column) != has(grid.all, row, column - 1)
        return is_outline or has(right, row, column - 1)

    def level(row: int, column: int) -> bool:
        """Whether a line runs along the top of this cell."""
        is_outline = has(grid.all, row, column) != has(grid.all, row - 1, column)
        return is_outline or has(below, row - 1, column)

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
            symbol = "*" if grid.holes >> cell & 1 else symbols[marks.at(cell)]
            cells += f"{clues.get(cell, ''):{digits}}{symbol} "
        lines += [rule + corner(row, grid.width), cells + "|" * upright(row, grid.width)]
    return "\n".join(map(str.rstrip, lines[:-1]))
