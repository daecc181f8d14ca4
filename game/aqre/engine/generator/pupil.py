"""A reasoner that knows the real techniques up to one, for boards that are to teach it."""

from aqre.engine.budget import Budget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.exercises import shading
from aqre.engine.generator.layouts import Layout
from aqre.engine.generator.reasoner import Reasoner, Skill
from aqre.engine.grid import Grid, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Progress, deduce
from aqre.engine.rules import BareMarks, Constraints, Sum
from aqre.engine.techniques.support.geometry import distance
from aqre.engine.techniques.table import TECHNIQUES

_NEEDS = {Skill.JOINING: "bridge", Skill.COUNTING: "most-shading", Skill.CASES: "region-cases"}
"""The last technique of the table that each quick skill stands in for."""
_OPENINGS, _MOST_IN_AN_OPENING = 40, 7


class Pupil(Reasoner):
    """Numbers are chosen with the quick skills. Where those stall, the real techniques go on, so
    a board that needs them counts as finished, and a number that they can spare is left out."""

    def __init__(self, grid: Grid, technique: str, budget: Budget) -> None:
        place = TECHNIQUES.index(technique)
        skills = (skill for skill, last in _NEEDS.items() if TECHNIQUES.index(last) <= place)
        super().__init__(grid, max(skills, default=Skill.RULES), budget)
        self._technique = technique

    def start(self, constraints: Constraints) -> BareMarks | None:
        followed = super().start(constraints)
        return self.suppose(constraints, followed) if followed and constraints.sums else followed

    def suppose(
        self, constraints: Constraints, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        if position[0] | position[1] == self.grid.all:
            return position
        progress = self._deduce(constraints, Marks(*position))
        return None if progress.is_broken else progress.marks

    def opening(self, layout: Layout, dice: Dice) -> list[Sum]:
        """A few numbers, close together, that call for the technique. Empty if none are found.

        A rare technique seldom turns up by itself, but often stays needed once it is built in.
        """
        for _ in range(_OPENINGS if layout.shapes else 0):
            self.budget.spend(5 * self.grid.all.bit_count())
            if (answer := shading(self.grid, dice)) is None:
                continue
            centre, taken = first(dice.pick(layout.shapes)), 0
            quotas: list[Sum] = []
            drawn = dice.shuffled(layout.shapes)[:60]
            for shape in sorted(drawn, key=lambda s: distance(self.grid, first(s), centre)):
                number = (shape & answer).bit_count()
                if shape & taken or (layout.numbers and number not in layout.numbers):
                    continue
                quotas.append((shape, number))
                taken |= shape
                if quotas[1:] and self._is_called_for(Constraints(self.grid, tuple(quotas))):
                    return quotas
                if len(quotas) == _MOST_IN_AN_OPENING:
                    break
        return []

    def _is_called_for(self, constraints: Constraints) -> bool:
        waves = self._deduce(constraints, Marks()).waves
        return any(wave.technique == self._technique for wave in waves)

    def _deduce(self, constraints: Constraints, marks: Marks) -> Progress:
        grid = self.grid
        ground = grid.groups(grid.all ^ constraints.summed)
        puzzle = Puzzle.from_regions(
            grid, [*(Region(*q) for q in constraints.sums), *map(Region, ground)]
        )
        progress = deduce(puzzle, self._technique, marks, pulse=self.budget.pulse)
        self.budget.spend((4 + len(progress.waves) // 2) * grid.all.bit_count())
        return progress
