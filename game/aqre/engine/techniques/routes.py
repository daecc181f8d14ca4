"""Routes that cost too much: each open cell of a region on the way uses up one of its number."""

from collections.abc import Iterator
from functools import lru_cache, partial

from aqre.engine.deduction import Proof, Route, Shading
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.joining import owes, shading_in
from aqre.engine.techniques.paths import Paths
from aqre.engine.techniques.position import Finding, Position

_LONGEST = 6
"""A region with more cells left than this is not asked."""


def too_costly(position: Position) -> Iterator[Finding]:
    """Every route to a cell would take more of a region than its number leaves."""
    constraints, shaded, white, _, _, _ = position
    grid, unknown = constraints.grid, position.open
    for region, number in constraints.sums:
        tolls, left = region & unknown, number - (region & shaded).bit_count()
        if 0 < left < tolls.bit_count() and left <= _LONGEST:
            for start, beyond in _out_of_reach(grid, white, tolls, left):
                if owes(position, start, white):
                    subject = 0 if owes(position, beyond, white) else beyond
                    yield (
                        0,
                        subject,
                        partial(_route, position, region, left, start, beyond, subject),
                    )


def reach(grid: Grid, white: Cells, tolls: Cells, start: Cells, left: int) -> list[Cells]:
    """All that a route from `start` can get to by paying no toll, one, and so on up to `left`."""
    paths = Paths.among(grid, white)
    free = paths.around(tolls)
    layers = [free.flood(start & ~tolls)]
    for _ in range(left):
        paid = (paths.next_to(layers[-1]) | start) & tolls
        layers.append(free.flood(layers[-1] | paid | paths.next_to(paid) & ~tolls))
    return layers


@lru_cache(maxsize=8192)
def _out_of_reach(grid: Grid, white: Cells, tolls: Cells, left: int) -> list[tuple[Cells, Cells]]:
    """Each part of the board outside the tolls, with what it cannot afford to reach."""
    paths, found = Paths.among(grid, white), []
    free, passable = paths.around(tolls), grid.all & ~white
    doors = paths.next_to(tolls) & ~tolls
    while doors:
        start = reached = free.flood(doors & -doors)
        doors &= ~start
        for _ in range(left):
            reached |= paths.next_to(reached)
            if (out := paths.next_to(reached & tolls) & ~tolls & ~reached) or not reached:
                reached |= free.flood(out)
        if passable & ~reached and (beyond := paths.flood(reached) & ~reached):
            found.append((start, beyond))
    return found


def _route(
    position: Position, region: Cells, left: int, start: Cells, beyond: Cells, subject: Cells
) -> Route:
    grid, white = position.constraints.grid, position.white
    near, cited = shading_in(position, start, white, region)
    far, more = Shading(Proof.MARK, beyond), BLANK
    if not subject:
        far, more = shading_in(position, beyond, white, region)
    cited = cited.plus(more).plus(position.cite(shaded=region))
    start, goal, tolls = near.cells & start, far.cells & beyond, region & ~position.shaded
    # White cells are dropped, ghosts first, while the goal stays out of reach.
    walls = white & grid.rim(reach(grid, white, tolls & ~white, start, left)[-1])
    for cells in (walls & ~position.real, walls & position.real):
        for cell in (1 << cell for cell in each(cells & ~cited.white)):
            fewer = walls ^ cell | cited.white
            if not reach(grid, fewer, tolls & ~fewer, start, left)[-1] & goal:
                walls ^= cell
    return Route(cited.plus(Marks(0, walls)), region, near, far, start)
