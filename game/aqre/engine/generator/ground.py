"""Cutting up the ground of a finished puzzle meets the options that limit or count its regions."""

from collections.abc import Callable

from aqre.engine.generator.dice import Dice
from aqre.engine.grid import Cells, Grid, Symmetry, each
from aqre.engine.puzzle import Puzzle


def with_largest(puzzle: Puzzle, answer: Cells, largest: int, symmetry: Symmetry) -> Puzzle:
    """Return the puzzle with every region of more than `largest` cells cut up."""
    while (region := max(puzzle.regions, key=lambda region: region.size)).size > largest:
        puzzle = _halved(puzzle, answer, region.cells, symmetry)
    return puzzle


def one_colour_regions(grid: Grid, answer: Cells, symmetry: Symmetry) -> Puzzle:
    """Return the puzzle with this answer whose regions are all giveaways, as `quota` needs."""
    whole = Puzzle.on_ground(grid, {grid.all: answer.bit_count()})
    return _cut(whole, answer, answer, symmetry)


def with_share(
    puzzle: Puzzle,
    answer: Cells,
    share: float,
    symmetry: Symmetry,
    dice: Dice,
    holds: Callable[[Puzzle], bool],
) -> Puzzle | None:
    """Return the puzzle with this share of its regions numbered, to the nearest whole region.

    Too many numbers are diluted by cutting up the ground, and too few are added to.
    """

    def missing() -> int:
        return round(share * len(puzzle.regions)) - len(puzzle.quotas)

    grid = puzzle.grid
    while missing() < 0:
        numbered = puzzle.constraints.summed
        idle = grid.all & ~numbered & ~grid.twin(numbered, symmetry)
        area = max((region.cells & idle for region in puzzle.regions), key=int.bit_count)
        if area.bit_count() < 2:
            return None
        puzzle = _halved(puzzle, answer, area, symmetry)
    for area in dice.shuffled(cells for cells, clue in puzzle.regions if clue is None):
        if not missing():
            break
        fuller = _redrawn(puzzle, answer, [r.cells for r in puzzle.regions], area)
        if holds(fuller):
            puzzle = fuller
    return None if missing() else puzzle


def _halved(puzzle: Puzzle, answer: Cells, area: Cells, symmetry: Symmetry) -> Puzzle:
    """Cut an area straight across its longer side."""
    grid = puzzle.grid
    rows, columns = zip(*map(grid.place, each(area)), strict=True)
    if max(rows) - min(rows) > max(columns) - min(columns):
        half = grid.block(0, 0, (min(rows) + max(rows) + 1) // 2, grid.width)
    else:
        half = grid.block(0, 0, grid.height, (min(columns) + max(columns) + 1) // 2)
    return _cut(puzzle, answer, area & half, symmetry)


def _cut(puzzle: Puzzle, answer: Cells, piece: Cells, symmetry: Symmetry) -> Puzzle:
    """Fence off a piece of the board, and its image."""
    grid, areas = puzzle.grid, [region.cells for region in puzzle.regions]
    for fenced in (piece, grid.twin(piece, symmetry)):
        sides = (side for area in areas for side in (area & fenced, area & ~fenced))
        areas = [part for side in sides for part in grid.groups(side)]
    return _redrawn(puzzle, answer, areas)


def _redrawn(puzzle: Puzzle, answer: Cells, areas: list[Cells], more: Cells = 0) -> Puzzle:
    """Return the puzzle of these areas, numbered where this one is and in `more`."""
    numbered = puzzle.constraints.summed | more
    sketch = {area: (area & answer).bit_count() if area & numbered else None for area in areas}
    return Puzzle.on_ground(puzzle.grid, sketch).with_variants(puzzle.variants)
