"""A position as the techniques see it."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import Colour, Marks
from aqre.engine.pulse import Pulse, no_pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.effort import Effort


class Patch(NamedTuple):
    """One numbered region, or several that are counted together."""

    regions: tuple[int, ...]
    quotas: tuple[tuple[Cells, int], ...]
    cells: Cells
    number: int
    halo: Cells

    def joined(self, other: "Patch") -> "Patch":
        return Patch(
            self.regions + other.regions,
            self.quotas + other.quotas,
            self.cells | other.cells,
            self.number + other.number,
            self.halo | other.halo,
        )

    def missing(self, marks: Marks, colour: Colour) -> int:
        """How many more cells of a colour it must take."""
        total = self.number if colour is Colour.SHADED else self.cells.bit_count() - self.number
        return total - (self.cells & marks.of(colour)).bit_count()


class Board:
    """What the techniques work out once about a puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.grid = grid = puzzle.grid
        self.singles = tuple(
            Patch((i,), ((r.cells, r.number),), r.cells, r.number, halo(grid, r.cells))
            for i, r in enumerate(puzzle.regions)
            if r.number is not None
        )

    @cached_property
    def pairs(self) -> tuple[Patch, ...]:
        """Every two numbered regions that share a border."""
        numbered = {patch.regions[0]: patch for patch in self.singles}
        index = self.puzzle.region_index
        return tuple(
            patch.joined(numbered[j])
            for i, patch in numbered.items()
            for j in sorted({index[cell] for cell in each(self.grid.rim(patch.cells))})
            if j > i and j in numbered
        )


class View(NamedTuple):
    board: Board
    marks: Marks
    unknown: Cells
    changed: Cells
    """Techniques may skip whatever these cells cannot have affected."""
    supposed: Cells
    """The ghosts among the marks. A reason avoids them when it has the choice."""
    effort: Effort

    @staticmethod
    def of(board: Board, marks: Marks, pulse: Pulse = no_pulse) -> "View":
        everything = board.grid.all
        return View(board, marks, everything & ~marks.known, everything, 0, Effort(pulse))

    def touched(self, patches: tuple[Patch, ...]) -> Iterator[Patch]:
        """The unfinished patches that lie in line with a changed cell."""
        changed, unknown = self.changed, self.unknown
        for patch in patches:
            if patch.halo & changed and patch.cells & unknown:
                self.effort.spend(1)
                yield patch


Finder: TypeAlias = Callable[[View], Iterator[Deduction]]
"""A direct technique: it yields what it can conclude, and any rule that it sees must break."""


def painted(cells: Cells, colour: Colour) -> Marks:
    return Marks(cells, 0) if colour is Colour.SHADED else Marks(0, cells)


def windows_in(grid: Grid, cells: Cells) -> Iterator[Cells]:
    """The lines of four that lie wholly in a set: those across, then those down."""
    for step in (1, grid.stride):
        pairs = cells & cells >> step
        line = 1 | 1 << step | 1 << 2 * step | 1 << 3 * step
        for start in each(pairs & pairs >> 2 * step):
            yield line << start


def around(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that touches it, corners included."""
    wide = (cells | cells << 1 | cells >> 1) & grid.all
    return (wide | wide << grid.stride | wide >> grid.stride) & grid.all


@lru_cache(maxsize=1024)
def nearby(grid: Grid, cells: Cells) -> Cells:
    """A set's halo, and every cell within two rows and two columns of the set."""
    return halo(grid, cells) | around(grid, around(grid, cells))


def halo(grid: Grid, cells: Cells) -> Cells:
    """A set with every cell that shares a line of four with one of its own."""
    across = down = cells
    for _ in range(3):
        across |= (across << 1 | across >> 1) & grid.all
        down |= (down << grid.stride | down >> grid.stride) & grid.all
    return across | down
