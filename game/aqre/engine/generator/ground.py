"""Cutting up the regions of a finished puzzle meets the options that limit or count them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.request import Request
from aqre.engine.generator.shapes import Pattern, images
from aqre.engine.grid import Cells, Grid, each, first, union
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Borders, Clue, Puzzle

LARGEST_QUOTA_REGION = 12


def fenced(
    puzzle: Puzzle, answer: Cells, pattern: Pattern, pieces: Iterable[Cells], *, pin: bool = False
) -> Puzzle:
    """Fence off these pieces and their images, and share out the numbers to fit an answer.

    To `pin` the pieces is to number them even if they come from a region with no number.
    """
    grid, numbered = puzzle.grid, puzzle.constraints.summed
    pieces = [image & grid.all for piece in pieces for image in images(grid, pattern, piece)]
    right, below = Borders.between(grid, pieces)
    borders = Borders(puzzle.borders.right | right, puzzle.borders.below | below)
    if pin:
        numbered |= union(pieces)
    clues: dict[int, Clue] = {first(cells): "?" for cells, clue in puzzle.regions if clue == "?"}
    for room in borders.rooms(grid):
        if room & numbered:
            clues[first(room)] = (room & answer).bit_count()
    cut = Puzzle.from_borders(grid, borders, clues)
    return replace(puzzle, regions=cut.regions, walls=cut.walls)


def fitted(
    puzzle: Puzzle, answer: Cells, request: Request, dice: Dice, holds: Callable[[Puzzle], bool]
) -> Puzzle | None:
    """Cut the puzzle to the request's largest region and share of numbers, if it then holds."""
    grid, symmetry = puzzle.grid, request.symmetry
    largest = request.largest or grid.cell_count
    if request.grade == Grade.QUOTA and request.is_by_grade:
        # Every number of such a board is a giveaway, so each region has one colour.
        puzzle = fenced(
            Puzzle.on_ground(grid, {}), answer, symmetry, [answer, ~answer & grid.all], pin=True
        )
        largest = min(largest, LARGEST_QUOTA_REGION)
    while (region := max(puzzle.regions, key=lambda region: region.size)).size > largest:
        puzzle = fenced(puzzle, answer, symmetry, [_half(grid, region.cells)])
    if share := request.numbered:
        # Too many numbers are diluted by cutting up the ground, and too few are added to.
        while _missing(puzzle, share) < 0:
            numbered = puzzle.constraints.summed
            idle = ~numbered & ~grid.twin(numbered, symmetry)
            area = max((cells & idle for cells, _ in puzzle.regions), key=int.bit_count)
            if area.bit_count() < 2:
                return None
            puzzle = fenced(puzzle, answer, symmetry, [_half(grid, area)])
        for area in dice.shuffled(cells for cells, clue in puzzle.regions if clue is None):
            if _missing(puzzle, share) and holds(
                fuller := fenced(puzzle, answer, "none", [area], pin=True)
            ):
                puzzle = fuller
        if _missing(puzzle, share):
            return None
    return puzzle if holds(puzzle) else None


def _missing(puzzle: Puzzle, share: float) -> int:
    """Count the numbers that a puzzle lacks, to have one in this share of its regions."""
    return round(share * len(puzzle.regions)) - len(puzzle.quotas)


def _half(grid: Grid, area: Cells) -> Cells:
    """Return one half of an area that is cut straight across its longer side."""
    rows, columns = zip(*map(grid.place, each(area)), strict=True)
    if max(rows) - min(rows) > max(columns) - min(columns):
        return area & grid.block(0, 0, (min(rows) + max(rows) + 1) // 2, grid.width)
    return area & grid.block(0, 0, grid.height, (min(columns) + max(columns) + 1) // 2)
