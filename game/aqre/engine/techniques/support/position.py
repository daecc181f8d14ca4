"""A position as the techniques see it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TypeAlias

from aqre.engine.budget import Budget, Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, each
from aqre.engine.lines import in_line_with
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle

_MOST_IN_A_BAND = 6


@dataclass(frozen=True, eq=False, slots=True)
class Patch:
    """One numbered region, or several that are counted together."""

    regions: tuple[int, ...]
    quotas: tuple[tuple[Cells, int], ...]
    cells: Cells
    number: int
    halo: Cells
    """Its cells, and those that can share a line of four with one."""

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


class Survey:
    """What the techniques work out once about a puzzle, whatever is marked on it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.grid = grid = puzzle.grid
        self.singles = tuple(
            Patch((i,), ((r.cells, r.number),), r.cells, r.number, in_line_with(grid, r.cells))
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

    @cached_property
    def bands(self) -> tuple[Patch, ...]:
        """The numbered regions along each one or two rows or columns, where they are a few."""
        grid, bands = self.grid, {}
        for depth in (1, 2):
            rows = (grid.block(r, 0, depth, grid.width) for r in range(grid.height - depth + 1))
            columns = (grid.block(0, c, grid.height, depth) for c in range(grid.width - depth + 1))
            for strip in (*rows, *columns):
                met = [patch for patch in self.singles if patch.cells & strip]
                for group in grid.groups(sum(patch.cells for patch in met)):
                    joined = [patch for patch in met if patch.cells & group]
                    if 2 < len(joined) <= _MOST_IN_A_BAND:
                        bands[group] = reduce(Patch.joined, joined)
        return tuple(bands.values())


@dataclass(slots=True)
class Position:
    """A puzzle with some marks on it. No technique changes one."""

    survey: Survey
    marks: Marks
    unknown: Cells
    changed: Cells
    """Techniques may skip whatever these cells cannot have affected."""
    supposed: Cells
    """The ghosts among the marks. A reason avoids them when it has the choice."""
    budget: Budget
    is_bare: bool = False
    """Whether only conclusions will be read. A technique may then skip working out what to cite."""

    @staticmethod
    def of(survey: Survey, marks: Marks, pulse: Pulse = no_pulse) -> "Position":
        everything = survey.grid.all
        return Position(
            survey, marks, everything & ~marks.known, everything, 0, Budget(pulse=pulse)
        )

    def plus(self, more: Marks, unknown: Cells = -1) -> "Position":
        """This position with more marks, in which only some of the rest may be asked about."""
        marks = self.marks.plus(more)
        unknown &= self.unknown & ~(more.shaded | more.white)
        return Position(
            self.survey, marks, unknown, self.changed, self.supposed, self.budget, self.is_bare
        )

    def touched(self, patches: tuple[Patch, ...]) -> list[Patch]:
        """The unfinished patches that lie in line with a changed cell."""
        changed, unknown = self.changed, self.unknown
        found = [patch for patch in patches if patch.halo & changed and patch.cells & unknown]
        self.budget.spend(len(found))
        return found


Finder: TypeAlias = Callable[[Position], Iterator[Deduction]]
"""A direct technique: it yields what it can conclude, and any rule that it sees must break."""


def painted(cells: Cells, colour: Colour) -> Marks:
    return Marks(cells, 0) if colour is Colour.SHADED else Marks(0, cells)
