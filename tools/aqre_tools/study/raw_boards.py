"""A raw board is a random partition over a random legal shading."""

from typing import NamedTuple

from aqre.engine.generator.dice import Dice, legal_shading
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Puzzle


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
