"""Following a supposed mark: what it forces, and on how few ghosts a contradiction rests."""

from collections.abc import Sequence
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.lines import fourths
from aqre.engine.marks import Marks
from aqre.engine.techniques.direct import quad, quota
from aqre.engine.techniques.support.position import Finder, Position, Survey


class Supports(NamedTuple):
    marks: Marks
    """The position, with every ghost that was reached."""
    of: dict[Cell, Cells]
    """For each ghost, the ghosts that it rests on, itself included."""
    contradiction: Cells | None
    """The ghosts on which the smallest contradiction rests."""


class Follower(NamedTuple):
    """Follows marks with quota and quad, and then with some further techniques."""

    survey: Survey
    further: Sequence[Finder]
    budget: Budget

    def unlimited(self) -> "Follower":
        """The same follower with no limit, for work that is small or must be finished."""
        return self._replace(budget=self.budget.unlimited())

    def settle(self, marks: Marks, added: Marks, allowed: Cells = -1) -> Marks | None:
        """The position once all that follows from `added` is marked. None if a rule breaks.

        Only `allowed` cells may be marked on the way.
        """
        survey, further, budget = self
        everything = survey.grid.all
        known = marks.shaded | marks.white
        seen = [known] * len(further)
        shaded, white = marks.shaded | added.shaded, marks.white | added.white
        changed = added.shaded | added.white
        while True:
            budget.spend(1)
            if (counted := _count_and_cap(survey, shaded, white, changed, allowed)) is None:
                return None
            shaded, white = counted
            known = shaded | white
            unknown = everything & ~known
            for i, find in enumerate(further):
                to_shade = to_white = 0
                for found in find(
                    Position(survey, counted, unknown, known ^ seen[i], 0, budget, True)
                ):
                    if found.broken:
                        budget.spend(i + 1)
                        return None
                    to_shade |= found.marks.shaded
                    to_white |= found.marks.white
                seen[i] = known
                if changed := (to_shade | to_white) & allowed:
                    budget.spend(i + 1)
                    shaded |= to_shade & allowed
                    white |= to_white & ~to_shade & allowed
                    break
            else:
                budget.spend(len(further))
                return counted

    def supports(self, marks: Marks, supposed: Marks, limit: int) -> Supports:
        """Follow the supposed marks, always placing next the ghosts that rest on the fewest.

        This is Dijkstra's method with sets of ghosts for distances. Nothing that rests on more
        than `limit` ghosts is followed.
        """
        survey, real = self.survey, marks.known
        support = {cell: 1 << cell for cell in each(supposed.known)}
        waiting: dict[Cell, tuple[int, Cells, bool]] = {}
        contradiction = None
        added = supposed
        while added.known:
            marks = marks.plus(added)
            ghosts = marks.known & ~real
            unknown = survey.grid.all & ~marks.known
            position = Position(survey, marks, unknown, added.known, ghosts, self.budget)
            for find in (quota.find, quad.find, *self.further):
                self.budget.spend(1)
                for found in find(position):
                    rests = 0
                    for cell in each(found.cells & ghosts):
                        rests |= support[cell]
                    size = rests.bit_count()
                    if found.broken and size <= limit:
                        contradiction, limit = rests, size - 1
                    for cell in each(found.marks.known):
                        if cell not in waiting or size + 1 < waiting[cell][0]:
                            is_shaded = bool(found.marks.shaded >> cell & 1)
                            waiting[cell] = (size + 1, rests | 1 << cell, is_shaded)
            nearest = min((entry[0] for entry in waiting.values()), default=limit + 1)
            shaded = white = 0
            for cell in [c for c, entry in waiting.items() if entry[0] == nearest <= limit]:
                _, support[cell], is_shaded = waiting.pop(cell)
                if is_shaded:
                    shaded |= 1 << cell
                else:
                    white |= 1 << cell
            added = Marks(shaded, white)
        return Supports(marks, support, contradiction)


def _count_and_cap(
    survey: Survey, shaded: Cells, white: Cells, changed: Cells, allowed: Cells
) -> Marks | None:
    """Quota and quad as far as they go, on bare sets of cells."""
    grid = survey.grid
    while changed:
        to_white, to_shade = fourths(grid, shaded), fourths(grid, white)
        if to_white & shaded or to_shade & white:
            return None
        for cells, number in survey.puzzle.quotas:
            if cells & changed:
                least, most = (cells & shaded).bit_count(), (cells & ~white).bit_count()
                if not least <= number <= most:
                    return None
                if least == number:
                    to_white |= cells
                elif most == number:
                    to_shade |= cells
        changed = (to_white | to_shade) & allowed & ~(shaded | white)
        shaded |= to_shade & changed
        white |= to_white & changed & ~to_shade
    return Marks(shaded, white)
