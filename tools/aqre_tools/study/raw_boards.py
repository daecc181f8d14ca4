"""A raw board is a random partition over a random legal shading."""

from typing import NamedTuple

from aqre.engine.generator.dice import Dice
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Constraints

NODES = 5000
"""A search for a shading is dropped after so many nodes, and the next uses the same dice."""


class Raw(NamedTuple):
    """This is the recipe of one raw board."""

    seed: str
    side: int
    largest: int = 5
    density: float = 1.0

    def puzzle(self) -> Puzzle:
        dice, grid = Dice(self.seed), Grid(self.side, self.side)
        shaded, _ = legal_shading(grid, dice)
        numbers = {
            area: (area & shaded).bit_count() if dice.fraction() < self.density else None
            for area in partition(grid, self.largest, dice)
        }
        return Puzzle.on_ground(grid, numbers)


def legal_shading(grid: Grid, dice: Dice, nodes: int = NODES) -> tuple[Cells, int]:
    """Return the cells of a random shading, and how many searches were dropped on the way.

    A fair coin colours the first open cell, quad and bridge follow, and a dead end backtracks.
    """
    dropped = 0
    while True:
        pending = [(0, 0)]
        for _ in range(nodes):
            position = Constraints(grid).propagate(*pending.pop())
            if position is not None:
                shaded, white = position
                open_cells = grid.all & ~(shaded | white)
                if not open_cells:
                    return shaded, dropped
                cell = open_cells & -open_cells
                pending += dice.shuffled([(shaded | cell, white), (shaded, white | cell)])
        dropped += 1


def partition(grid: Grid, largest: int, dice: Dice) -> list[Cells]:
    """Cut a grid into regions, each growing at random from a free cell towards a random size."""
    areas, free = [], grid.all
    for area in dice.cells(grid.all):
        if area & free:
            for _ in range(dice.below(largest)):
                if edge := grid.rim(area) & free:
                    area |= dice.cell(edge)
            areas.append(area)
            free ^= area
    return areas
