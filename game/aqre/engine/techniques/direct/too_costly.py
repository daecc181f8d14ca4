"""Too costly to reach: every route would shade more of a region than its number allows.

A shaded cell must join all other shading, placed or owed. Count only the unknown cells of one
region along a route, and take everything else as free. If even the cheapest route needs more of
them than the region has shaded cells left, no route is possible and the cell is white.
"""

from collections.abc import Iterator
from functools import lru_cache

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.position import Patch, Position
from aqre.engine.techniques.support.routes import Anchor, any_anchor, parts, shaded_anchor

NAME = "too-costly"


def find(position: Position) -> Iterator[Deduction]:
    grid, white = position.survey.grid, position.marks.white
    for patch in position.touched(position.survey.singles):
        tolls = patch.cells & position.unknown
        spare = patch.missing(position.marks, Colour.SHADED)
        if not 0 < spare < tolls.bit_count() - 1:
            continue
        for island, beyond in _unreached(grid, white, tolls, spare):
            if home := any_anchor(position, island):
                yield _explain(position, patch, home, beyond)


@lru_cache(maxsize=4096)
def _unreached(grid: Grid, white: Cells, tolls: Cells, spare: int) -> list[tuple[Cells, Cells]]:
    """Each area of free ground from which some cells cost too much, with those cells."""
    free, found = grid.all & ~white & ~tolls, []
    for island in parts(grid, white | tolls):
        joined = next(part for part in parts(grid, white) if part & island)
        if beyond := joined & ~_reach(grid, island, free, tolls, spare):
            found.append((island, beyond))
    return found


def _reach(grid: Grid, start: Cells, free: Cells, tolls: Cells, spare: int) -> Cells:
    """Where routes from `start` can get to by entering at most `spare` toll cells."""
    reached = start
    for _ in range(spare):
        if not (step := grid.rim(reached) & tolls):
            break
        reached = grid.flood(reached | step, free | reached | step)
    return reached


def _explain(position: Position, patch: Patch, home: Anchor, beyond: Cells) -> Deduction:
    grid = position.survey.grid
    tolls = patch.cells & position.unknown
    spare = patch.missing(position.marks, Colour.SHADED)
    stranded = shaded_anchor(position, beyond)
    goal = stranded.spot if stranded else beyond
    free = grid.all & ~position.marks.white & ~tolls

    def walls(start: Cells) -> Cells:
        """The white cells that turn back routes from here."""
        paid = grid.flood(start, free | start)
        wall = grid.rim(_reach(grid, paid, free, tolls, spare - bool(start & tolls)))
        wall &= position.marks.white
        # A white cell with only free ground and more wall around it turns nothing back.
        return wall & grid.rim(grid.all & ~paid & ~wall)

    options = [walls(home.spot)]
    if not (goal & tolls and goal & free):
        options.append(walls(goal))
    wall = min(
        options,
        key=lambda wall: ((wall & position.supposed).bit_count(), wall.bit_count()),
    )
    cited = wall | home.cells | patch.cells & position.marks.shaded
    return Deduction(
        NAME,
        BLANK if stranded else Marks(0, beyond),
        cells=cited | stranded.cells if stranded else cited,
        regions=tuple(dict.fromkeys(patch.regions + home.regions)),
        lines=home.lines,
        area=patch.cells | goal,
        broken=Conflict(Rule.CONNECTIVITY, goal) if stranded else None,
    )
