"""A board is drawn for the terminal in plain ASCII, so that it survives any font and any pipe."""

from aqre.engine.grid import first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle


def draw(puzzle: Puzzle, marks: Marks) -> str:
    """Draw borders as lines, each clue in its region's first cell, and `#` shaded, `.` white."""
    grid, step = puzzle.grid, puzzle.grid.stride
    clues = {first(r.cells): str(r.clue) for r in puzzle.regions if r.clue is not None}
    digits = max(map(len, clues.values()), default=1)
    # A place stands for its top left corner too. The gutter and one more row hold the last ones.
    left = grid.all ^ grid.all << 1 | puzzle.borders.right << 1
    top = grid.all ^ grid.all << step | puzzle.borders.below << step
    down, across = left | left << step, top | top << 1
    lines = []
    for row, symbols in enumerate([*marks.rows(grid), ""]):
        rule = cells = ""
        for place, symbol in enumerate(symbols.replace("?", " ").ljust(step), row * step):
            rule += " -|+"[2 * (down >> place & 1) + (across >> place & 1)]
            rule += " -"[top >> place & 1] * (digits + 2)
            cells += " |"[left >> place & 1] + clues.get(place, "").ljust(digits) + symbol + " "
        lines += [rule.rstrip(), cells.rstrip()]
    return "\n".join(lines[:-1])
