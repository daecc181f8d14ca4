"""Names for places and amounts."""

from aqre.engine.grid import Cells, first
from aqre.engine.puzzle import Puzzle


def line(puzzle: Puzzle, window: Cells) -> str:
    """The row or column in which a line of four lies."""
    row, column = puzzle.grid.place(first(window))
    return f"row {row + 1}" if window >> first(window) + 1 & 1 else f"column {column + 1}"


def region(puzzle: Puzzle, index: int) -> str:
    """A region, by the cell that shows its number."""
    return f"the region at {puzzle.grid.name(first(puzzle.regions[index].cells))}"


def amount(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]
