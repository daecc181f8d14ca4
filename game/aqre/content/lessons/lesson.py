"""A small playable example of a technique: a position where it is the easiest step."""

from dataclasses import dataclass
from functools import cached_property

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid
from aqre.engine.hints import hint
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region


@dataclass(frozen=True)
class Lesson:
    technique: str
    idea: str
    puzzle: Puzzle
    marks: Marks

    @cached_property
    def deduction(self) -> Deduction:
        """The step that Hint gives here, found when first wanted so that launch stays quick."""
        found = hint(self.puzzle, self.marks).deduction
        assert found is not None
        return found


def drawn(technique: str, idea: str, picture: str, **numbers: int) -> Lesson:
    """The picture has the regions on the left, one letter each, and the marks on the right."""
    layout, marks = picture.split()[::2], picture.split()[1::2]
    grid = Grid(len(layout[0]), len(layout))
    areas: dict[str, Cells] = {}
    for row, labels in enumerate(layout):
        for column, label in enumerate(labels):
            areas[label] = areas.get(label, 0) | 1 << grid.cell(row, column)
    regions = [Region(cells, numbers.get(label)) for label, cells in areas.items()]
    return Lesson(technique, idea, Puzzle.from_regions(grid, regions), Marks.from_rows(grid, marks))
