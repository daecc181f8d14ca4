"""Shading that must pass along two lanes weaves: it changes lane after every three cells.

Each step along is taken in one lane or the other. Three steps running in one lane would make four
in a line, and so would two with a single step in the other lane between them. That leaves two in
one lane, two in the other, and so on: four ways, which differ only in where they begin.
"""

from functools import lru_cache, partial, reduce
from itertools import pairwise

from aqre.engine.deduction import Overfill, Way, Weave
from aqre.engine.grid import Cells, singly, union
from aqre.engine.lines import fourths
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.paths import Paths
from aqre.engine.techniques.joining import owes, shading_in
from aqre.engine.techniques.position import Findings, Position

_FEWEST_STEPS = 3


def weave(position: Position) -> Findings:
    """Find the marks that all the remaining ways to weave along two lanes share."""
    paths, unknown = position.paths, position.open
    for along, aside, steps in _straits(paths, position.grid.all):
        # Only a stretch with open cells in both lanes has anything to give.
        live = steps & unknown & unknown >> aside
        while (longer := (live << along | live >> along) & steps | live) != live:
            live = longer
        # This holds what lies behind and ahead of each step that shading must take.
        cut = {}
        for cell in singly(live):
            behind, ahead = _parted(paths, cell | cell << aside, along, position.white)
            if not behind & ahead and owes(position, behind) and owes(position, ahead):
                cut[cell] = behind, ahead
        for start in (cell for cell in cut if cell >> along not in cut):
            cells = [start]
            while cells[-1] in cut:
                cells.append(cells[-1] << along)
            parted = [cut[cell] for cell in cells[:-1]]
            behind, ahead = parted[0][0], parted[-1][1]
            if len(parted) >= _FEWEST_STEPS and all(
                not behind & ~one and not ahead & ~other for one, other in parted
            ):
                ways = tuple(_way(position, cells, aside, phase) for phase in range(4))
                kept = (way for way, struck in ways if not (struck or _against(way, position)))
                shaded, white = reduce(Marks.common, kept, Marks(unknown, unknown))
                if shaded | white:
                    why = partial(_weave, position, (sum(cells), sum(cells) << aside), parted, ways)
                    yield (0, 0, why) if shaded & white else (shaded, white, why)


@lru_cache(maxsize=4096)
def _straits(paths: Paths, cells: Cells) -> list[tuple[int, int, Cells]]:
    """Return each direction in which there are stretches two cells wide, with those."""
    walls, found = list(paths.walls(-1)), []
    for along, aside in ((1, paths.step), (paths.step, 1)):
        # Two steps side by side are the only way on, where one wall lies on both sides of them.
        steps, pairs = 0, cells & cells >> aside
        for wall in walls:
            steps |= (wall & wall >> 2 * aside) >> along
        steps &= pairs & pairs >> along
        if threes := steps & steps >> along & steps >> 2 * along:
            found.append((along, aside, threes | threes << along | threes << 2 * along))
    return found


@lru_cache(maxsize=8192)
def _parted(paths: Paths, pair: Cells, along: int, white: Cells) -> tuple[Cells, Cells]:
    shut = paths.without(pair, 0) if along == 1 else paths.without(0, pair)
    return shut.flood(pair & ~white), shut.flood(pair << along & ~white)


def _way(position: Position, lane: list[Cells], aside: int, phase: int) -> Way:
    """Return one of the four ways along the cells of a lane, with any region that it overfills."""
    shaded = union(
        (cell | onward) << aside * (place // 2 % 2)
        for place, (cell, onward) in enumerate(pairwise(lane), phase)
    )
    way = Marks(shaded, fourths(position.grid, shaded))
    if _against(way, position):
        return Way(way)
    both = position.marks.plus(way)
    for region, number in position.constraints.sums:
        if (region & both.shaded).bit_count() > number:
            return Way(way, Overfill(Marks(region & both.shaded, 0), (region,), Colour.SHADED))
        if (region & ~both.white).bit_count() < number:
            return Way(way, Overfill(Marks(0, region & both.white), (region,), Colour.WHITE))
    return Way(way)


def _against(way: Marks, position: Position) -> Cells:
    return way.shaded & position.white | way.white & position.shaded


def _weave(
    position: Position,
    lanes: tuple[Cells, Cells],
    parted: list[tuple[Cells, Cells]],
    ways: tuple[Way, ...],
) -> Weave:
    grid, marks, cited = position.grid, position.marks, BLANK
    (near, one), (far, other) = (
        shading_in(position, side, lanes[0]) for side in (parted[0][0], parted[-1][1])
    )
    for behind, ahead in parted:
        beyond = grid.flood(ahead, grid.all & ~behind & ~(grid.rim(behind) & position.white))
        cited = cited.plus(position.cite(white=grid.rim(beyond)))
    for way, struck in ways:
        if struck:
            cited = cited.plus(marks.only(struck.cited.known & ~way.known))
        elif not (against := _against(way, position)) & cited.known:
            cited = cited.plus(marks.only(against & -against))
    return Weave(cited.plus(one, other), lanes, near, far, ways)
