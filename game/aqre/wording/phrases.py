"""Names for places and amounts."""

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, first
from aqre.engine.puzzle import Puzzle


def line(puzzle: Puzzle, four: Cells) -> str:
    """The row or column in which a line of four lies."""
    row, column = puzzle.grid.place(first(four))
    return f"row {row + 1}" if four >> first(four) + 1 & 1 else f"column {column + 1}"


def region(puzzle: Puzzle, index: int) -> str:
    """A region, by the cell that shows its number."""
    return f"the region at {puzzle.grid.name(first(puzzle.regions[index].cells))}"


def outlined(step: Deduction, singular: str, plural: str) -> str:
    """A step's regions as the board shows them, with the verb that agrees."""
    if len(step.regions) == 1:
        return f"the outlined region {singular}"
    return f"the outlined regions {plural}"


def owing(step: Deduction) -> str:
    """A clause on the step's regions and lines of four, as places that promise shading."""
    lines = "framed lines of four" if step.lines[1:] else "framed line of four"
    regions = "outlined regions" if step.regions[1:] else "outlined region"
    places = [name for name, any_ in ((regions, step.regions), (lines, step.lines)) if any_]
    verb = "needs" if len(step.regions) + len(step.lines) == 1 else "need"
    return f"The {' and the '.join(places)} still {verb} shading"


def amount(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]
