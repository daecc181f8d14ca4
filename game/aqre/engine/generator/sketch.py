"""A board under revision: regions that change over an answer that does not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from aqre.engine import search
from aqre.engine.budget import Pulse
from aqre.engine.generator.shapes import Canvas
from aqre.engine.grid import Cells
from aqre.engine.ladder import LADDER, Grade, climb
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import OutOfBudget, Status

LARGEST_COUNTED = 16
"""A number on a larger region is a chore to count and slow to search."""


@dataclass(frozen=True)
class Sketch:
    """Numbers are read off the answer, so a sketch always has at least that solution."""

    canvas: Canvas
    answer: Cells
    areas: tuple[Cells, ...]
    numbered: Cells
    """The cells of the areas that show their number."""

    @cached_property
    def puzzle(self) -> Puzzle:
        regions = (
            Region(area, (area & self.answer).bit_count() if area & self.numbered else None)
            for area in self.areas
        )
        return Puzzle.from_regions(self.canvas.grid, regions)

    @property
    def clued(self) -> list[Cells]:
        return [area for area in self.areas if area & self.numbered]

    @property
    def blank(self) -> list[Cells]:
        return [area for area in self.areas if not area & self.numbered]

    @cached_property
    def ugliness(self) -> int:
        return sum(map(self.canvas.ugliness, self.areas))

    def toggle(self, area: Cells) -> "Sketch":
        """Show an area's number if it is hidden, or hide it."""
        return replace(self, numbered=self.numbered ^ area)

    def stamp(self, shape: Cells) -> "Sketch":
        """Make a shape and its twin into regions, numbered if they cover any numbered cell."""
        twin = self.canvas.twin(shape)
        both, numbered = shape | twin, self.numbered
        areas = [both] if shape & twin else [shape, twin]
        for area in areas:
            if area & numbered:
                numbered |= area
        for area in self.areas:
            areas += self.canvas.grid.groups(area & ~both) if area & both else [area]
        return Sketch(self.canvas, self.answer, tuple(areas), numbered)

    def unions(self, areas: Iterable[Cells]) -> Iterator[Cells]:
        """Each of these areas joined with each of its neighbours, within the size limits."""
        canvas = self.canvas
        for area in areas:
            rim = canvas.grid.rim(area)
            for union in (area | other for other in self.areas if other & rim):
                twin = canvas.twin(union)
                size = (union | twin if union & twin else union).bit_count()
                counted = (union | twin) & self.numbered
                if size <= canvas.largest and (size <= LARGEST_COUNTED or not counted):
                    yield union

    def yields_to(self, level: Grade, pulse: Pulse) -> bool:
        """Whether a level finishes the board. `search` finishes any board that is unique."""
        pulse()
        grid = self.canvas.grid
        rules = Grade.BRIDGE if level is Grade.SEARCH else level
        solution = Marks(self.answer, grid.all ^ self.answer)
        marks = climb(self.puzzle.constraints, BLANK, rules, solution=solution, pulse=pulse)
        assert marks is not None, "sound deductions cannot contradict the answer"
        if marks.known == grid.all or level is not Grade.SEARCH:
            return marks.known == grid.all
        status = search.solve(self.puzzle, marks, pulse=pulse).status
        if status is Status.UNKNOWN:
            raise OutOfBudget
        return status is Status.UNIQUE

    def needs(self, level: Grade, pulse: Pulse) -> bool:
        """Whether every lower level stalls."""
        lower = LADDER[: list(Grade).index(level)]
        return not lower or not self.yields_to(lower[-1], pulse)
