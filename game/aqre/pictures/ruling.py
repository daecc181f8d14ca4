"""The lines of a grid are parted by their weight into borders and grid lines."""

from itertools import pairwise
from math import inf, log
from statistics import median

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.puzzle import Borders
from aqre.pictures.lattice import Lattice, Line


class Ruling:
    """A ruling holds the four lines around each cell of a grid's box."""

    def __init__(self, lattice: Lattice) -> None:
        self.box, self._outline = Grid(lattice.x.cells, lattice.y.cells), lattice.outline
        self.sides = {cell: lattice.around(*self.box.place(cell)) for cell in each(self.box.all)}
        self.least_border = _least_border(lattice)

    def weighing(self, low: float, high: float = inf) -> Borders:
        """Return the inner lines whose weight lies between these two."""
        right = below = 0
        for cell, (_, _, to_right, under) in self.sides.items():
            right |= (low <= to_right.weight < high) << cell
            below |= (low <= under.weight < high) << cell
        return Borders(right, below).inside(self.box)

    def contrast(self, cells: Cells, default: float) -> float:
        """Return the usual contrast of the grid lines around these cells."""
        lines = (line for cell in each(cells) for line in self.sides[cell])
        thin = (one for one in lines if one.weight < self.least_border and not one.is_step)
        return median([line.contrast for line in thin] or [default])

    def rim(self, cells: Cells) -> list[tuple[Cell, Line]]:
        """Return each stretch of the outline of these cells, with its cell."""
        steps = -1, -self.box.stride, 1, self.box.stride
        return [
            (cell, line)
            for cell in each(cells)
            for line, step in zip(self.sides[cell], steps, strict=True)
            if cell + step < 0 or not cells >> cell + step & 1
        ]

    def gaps(self, cells: Cells) -> list[Cell]:
        """Return the cell of each stretch at which these cells lack an outline."""
        faint = min(self.least_border, 0.6 * self._outline)
        return [cell for cell, line in self.rim(cells) if line.weight <= faint]

    def usual_weights(self, grid: Grid) -> tuple[float, float]:
        """Return the usual weights of a grid line and of a border."""
        inner = enumerate(Borders(grid.all, grid.all).inside(grid), start=2)
        weights = [self.sides[cell][side].weight for side, cells in inner for cell in each(cells)]
        thin = [weight for weight in weights if weight < self.least_border]
        thick = [weight for weight in weights if weight >= self.least_border]
        return median(thin or [0]), median(thick or [self._outline])

    def unclear(self, grid: Grid) -> Borders:
        """Return the lines whose weight is midway between a grid line's and a border's."""
        thin, thick = self.usual_weights(grid)
        midway = self.weighing(thin + 0.36 * (thick - thin), thin + 0.62 * (thick - thin))
        if sum(cells.bit_count() for cells in midway.inside(grid)) <= 4:
            return midway
        # So many lines are there only because they were rounded to fewer or more pixels.
        return self.weighing(0.87 * self.least_border, 1.15 * self.least_border)


def _least_border(lattice: Lattice) -> float:
    """Return the weight that best parts borders from grid lines.

    Rounding to pixels widens some whole lines and not others, so it counts the gaps in weight
    along each line as well as those over the whole board.
    """
    lines, outline = lattice.weights, lattice.outline
    lines.append([outline, *(weight for row in lines for weight in row)])
    gaps = [
        (low, high, size)
        for row in lines
        for low, high in pairwise(sorted(row))
        if (size := log((high + 0.5) / (low + 0.5))) > 0.2 and high > 0.3 * outline
    ]
    return max(
        ((low + high) / 2 for low, high, _ in gaps),
        key=lambda weight: sum(size for low, high, size in gaps if low < weight < high),
        default=outline / 2,
    )
