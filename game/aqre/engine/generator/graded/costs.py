"""A board that is partly set, and what it is judged by.

Lower costs are better. They are whole numbers, so that no rounding can make two machines choose
differently.
"""

from collections import defaultdict
from typing import NamedTuple

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.graded.canvas import SHAPE_KITS, Canvas, placements
from aqre.engine.grid import Cells, Grid
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Region
from aqre.engine.rules import BareMarks, Constraints

MARK = -10
RUNAWAY = 16
"""For each mark beyond what the numbers get credit for. Chasing marks alone fills every board
with the same self-solving lattice."""
OPEN_EDGE = 2
"""A ragged front leaves holes, and each hole takes a number of its own."""
OPEN_ISLAND = 22
OPEN_IN_REGION = 7
"""No new shape can cover such a cell."""
NUMBER = 45
GIVEAWAY = 5
"""For a 0 or a full region, times its size plus four: it is an opening, and one is enough."""
LOOSE = -30
"""A number that leaves a choice inside its region is what gives probing its interest."""
TOP_LEVEL = -14
"""For a step that needs the level asked for."""
PRICE_NOISE = 30
"""Each attempt prices every shape at random, up to this, or all would find the same few boards."""
BACKGROUND = 12
"""From this size, what the shapes leave over reads as background and not as a region."""


class Weights(NamedTuple):
    """What differs from level to level. The lower ones need most of the board covered."""

    marks_per_number: int
    """The fewest marks that one number gets credit for."""
    lone_mark: int
    """For a mark with no neighbour of its colour. Under quota it becomes a one-cell region."""
    twin_mark: int
    """For a mark that repeats its twin. That is dull, but under quota it keeps regions whole."""
    motif: int
    contacts: tuple[int, ...]
    """For each cell where two shapes touch: a board is a mosaic, or islands on open ground."""


WEIGHTS = {
    Grade.QUOTA: Weights(8, 60, -6, 0, (0,)),
    Grade.QUAD: Weights(9, 0, 2, -10, (0,)),
    Grade.BRIDGE: Weights(7, 6, 2, -28, (0, 9, 14)),
    Grade.PROBE: Weights(6, 6, 2, -28, (0, 9, 14)),
}


class PartialBoard(NamedTuple):
    regions: tuple[Region, ...]
    free: Cells
    """The cells in no region yet."""
    position: BareMarks = (0, 0)
    """What the level asked for can deduce."""
    before: Cells = 0
    """The cells that were marked one step earlier."""
    spent: int = 0
    """The cost of the regions."""
    numbers: int = 0

    @property
    def known(self) -> Cells:
        return self.position[0] | self.position[1]

    def constraints(self, grid: Grid) -> Constraints:
        sums = [(cells, clue) for cells, clue in self.regions if isinstance(clue, int)]
        return Constraints(grid).with_regions(*sums)


class Costs:
    """What one attempt charges for shapes and boards. Each attempt draws some prices afresh."""

    def __init__(self, canvas: Canvas, level: Grade, dice: Dice) -> None:
        self.canvas, self.grid = canvas, canvas.grid
        self.family, motif = dice.pick(SHAPE_KITS)
        self.motifs = frozenset(placements(canvas, motif))
        self._weights = WEIGHTS[level]
        self._contact = dice.pick(self._weights.contacts)
        self._marks_per_number = self._weights.marks_per_number + dice.below(4)
        self._noise: dict[Cells, int] = defaultdict(lambda: dice.below(PRICE_NOISE))

    def of_shape(self, shape: Cells, twin: Cells, free: Cells) -> int:
        step, wider = self.grid.stride, (shape | shape << 1 | shape >> 1) & self.grid.all
        halo = (wider | wider << step | wider >> step) & self.grid.all ^ shape
        looks = self._weights.motif if shape in self.motifs else self.canvas.ugliness(shape)
        looks += self._contact * (halo & (~free | twin)).bit_count()
        return looks * (1 if twin == shape else 2) + self._noise[shape]

    def at_a_glance(self, partial: PartialBoard) -> int:
        """What is spent and gained, with a guess at what the open cells will cost."""
        known = partial.known
        marks, open_cells = known.bit_count(), self.grid.all ^ known
        edges = (open_cells ^ open_cells << 1).bit_count()
        edges += (open_cells ^ open_cells << self.grid.stride).bit_count()
        return (
            partial.spent
            + MARK * marks
            + RUNAWAY * max(0, marks - self._marks_per_number * (partial.numbers + 1))
            + OPEN_EDGE * edges
            + OPEN_IN_REGION * (open_cells & ~partial.free).bit_count()
        )

    def in_full(self, partial: PartialBoard) -> int:
        canvas, grid = self.canvas, self.grid
        cost = self.at_a_glance(partial)
        cost += sum(OPEN_ISLAND for _ in grid.groups(grid.all ^ partial.known))
        for part in grid.groups(partial.free):
            cost += canvas.ugliness(part) if part.bit_count() < BACKGROUND else canvas.corners(part)
        shaded, white = partial.position
        twin_shaded, twin_white = canvas.twin(shaded), canvas.twin(white)
        if canvas.symmetry != "none":
            cost += (
                self._weights.twin_mark * (shaded & twin_shaded | white & twin_white).bit_count()
            )
        for own, other in ((shaded, white), (white, shaded)):
            for twin_own, twin_other in ((twin_shaded, twin_white), (twin_white, twin_shaded)):
                alike = grid.all & ~(other | twin_other)
                beside = alike << 1 | alike >> 1 | alike << grid.stride | alike >> grid.stride
                cost += self._weights.lone_mark * (own & twin_own & ~beside).bit_count()
        return cost
