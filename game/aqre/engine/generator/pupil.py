"""A reasoner that knows the real techniques up to one, for boards that are to teach it."""

from aqre.engine.budget import Budget
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.grid import Grid
from aqre.engine.ladder import BareMarks, Quotas
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import deduce
from aqre.engine.techniques.table import TECHNIQUES

_NEEDS = {Skill.JOINING: "bridge", Skill.COUNTING: "most-shading", Skill.CASES: "region-cases"}
"""The last technique of the table that each quick skill stands in for."""


class Pupil(Reasoner):
    """Numbers are chosen with the quick skills. Where those stall, the real techniques go on, so
    a board that needs them counts as finished, and a number that they can spare is left out."""

    def __init__(self, grid: Grid, technique: str, budget: Budget) -> None:
        place = TECHNIQUES.index(technique)
        skills = (skill for skill, last in _NEEDS.items() if TECHNIQUES.index(last) <= place)
        super().__init__(grid, max(skills, default=Skill.RULES), budget)
        self._technique = technique

    def suppose(
        self, quotas: Quotas, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        grid = self.grid
        if position[0] | position[1] == grid.all:
            return position
        ground = grid.groups(grid.all ^ sum(cells for cells, _ in quotas))
        regions = [*(Region(*quota) for quota in quotas), *map(Region, ground)]
        puzzle = Puzzle.from_regions(grid, regions)
        progress = deduce(puzzle, self._technique, Marks(*position), pulse=self.budget.pulse)
        self.budget.spend((2 + len(progress.waves) // 2) * grid.all.bit_count() // 2)
        return None if progress.is_broken else progress.marks
