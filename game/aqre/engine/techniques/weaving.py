"""Shading that must pass along two lanes weaves: it changes lane after every three cells.

Each step along is taken in one lane or the other. Three steps running in one lane would make four
in a line, and so would two with a single step in the other lane between them. That leaves two in
one lane, two in the other, and so on: four ways, which differ only in where they begin.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from aqre.engine.deduction import Overfill, Way, Weave
from aqre.engine.grid import Cells, each
from aqre.engine.lines import fourths
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques.joining import owes, shading_in
from aqre.engine.techniques.paths import Paths
from aqre.engine.techniques.position import Finding, Position

_FEWEST_STEPS = 3


def weave(position: Position) -> Iterator[Finding]:
    """Find the marks that all the remaining ways to weave along two lanes share."""
    grid = position.constraints.grid
    paths = Paths.among(grid, position.white)
    for along, aside, steps in _straits(paths, grid.all):
        unknown = position.open
        # Only a stretch with open cells in both lanes has anything to give.
        live = steps & unknown & unknown >> aside
        while (longer := (live << along | live >> along) & steps | live) != live:
            live = longer
        cut = {cell: _sides(position, paths, cell, along, aside) for cell in each(live)}
        for start in (cell for cell in cut if cut[cell] and not cut.get(cell - along)):
            parted, cell = [], start
            while sides := cut.get(cell):
                parted.append(sides)
                cell += along
            behind, ahead = parted[0][0], parted[-1][1]
            if len(parted) >= _FEWEST_STEPS and all(
                not behind & ~one and not ahead & ~other for one, other in parted
            ):
                lane = sum(1 << start + along * i for i in range(len(parted) + 1))
                ways = _ways(position, lane, along, aside)
                shaded = white = position.open
                for way in ways:
                    if _is_kept(position, way):
                        shaded, white = shaded & way.marks.shaded, white & way.marks.white
                if shaded | white:
                    why = partial(_weave, position, (lane, lane << aside), parted, ways)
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


def _sides(
    position: Position, paths: Paths, cell: int, along: int, aside: int
) -> tuple[Cells, Cells] | None:
    """Return what lies behind a step and what lies ahead, if shading must take it."""
    pair, white = (1 | 1 << aside) << cell, position.white
    behind, ahead = _parted(paths, pair, along, white)
    if not behind & ahead and owes(position, behind, white) and owes(position, ahead, white):
        return behind, ahead
    return None


@lru_cache(maxsize=8192)
def _parted(paths: Paths, pair: Cells, along: int, white: Cells) -> tuple[Cells, Cells]:
    shut = paths.without(pair, 0) if along == 1 else paths.without(0, pair)
    return shut.flood(pair & ~white), shut.flood(pair << along & ~white)


def _ways(position: Position, lane: Cells, along: int, aside: int) -> tuple[Way, ...]:
    ways, marks = [], position.marks
    for phase in range(4):
        shaded = 0
        for place, cell in enumerate(list(each(lane))[:-1], phase):
            shaded |= (1 | 1 << along) << cell + aside * (place // 2 % 2)
        way = Marks(shaded, fourths(position.constraints.grid, shaded))
        ways.append(Way(way, None if _against(way, marks) else _overfilled(position, way)))
    return tuple(ways)


def _overfilled(position: Position, way: Marks) -> Overfill | None:
    both = position.marks.plus(way)
    for region, number in position.constraints.sums:
        for colour, room in zip(Colour, (number, region.bit_count() - number), strict=True):
            if (cells := region & both.of(colour)).bit_count() > room:
                return Overfill(both.only(cells), (region,), colour)
    return None


def _against(way: Marks, marks: Marks) -> Cells:
    return way.shaded & marks.white | way.white & marks.shaded


def _is_kept(position: Position, way: Way) -> bool:
    return not (way.struck or _against(way.marks, position.marks))


def _weave(
    position: Position,
    lanes: tuple[Cells, Cells],
    parted: list[tuple[Cells, Cells]],
    ways: tuple[Way, ...],
) -> Weave:
    grid, marks, cited = position.constraints.grid, position.marks, BLANK
    (near, one), (far, other) = (
        shading_in(position, side, position.white, lanes[0])
        for side in (parted[0][0], parted[-1][1])
    )
    for behind, ahead in parted:
        beyond = grid.flood(ahead, grid.all & ~behind & ~(grid.rim(behind) & position.white))
        cited = cited.plus(position.cite(white=grid.rim(beyond)))
    for way in ways:
        if way.struck:
            cited = cited.plus(marks.only(way.struck.cited.known & ~way.marks.known))
        elif (against := _against(way.marks, marks)) and not against & cited.known:
            cited = cited.plus(marks.only(against & -against))
    return Weave(cited.plus(one).plus(other), lanes, near, far, ways)
