"""These techniques weigh what joining costs a region: each open cell on a route is a *toll*."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from aqre.engine.deduction import Note, Overfill, Proof, Route, Shading
from aqre.engine.grid import Cells, each
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques import counting, joining
from aqre.engine.techniques.joining import barred_paths, open_paths, owes, shading_in
from aqre.engine.techniques.paths import Paths, layout, sides
from aqre.engine.techniques.position import Finding, Position

_LONGEST = 6
"""A region with more cells left than this is not asked."""


def too_costly(position: Position) -> Iterator[Finding]:
    """Find cells to which every route would take more of a region than its number leaves."""
    return _unreachable(position, open_paths(position))


def barred_route(position: Position) -> Iterator[Finding]:
    """Find cells to which every route that crosses no bar would take more than a number leaves."""
    if (barred := barred_paths(position)) != open_paths(position):
        yield from _unreachable(position, barred)


def only_route(position: Position) -> Iterator[Finding]:
    """Find cells to shade, as every route round them would take more than a number leaves."""
    paths, unknown = open_paths(position), position.open
    passable = unknown | position.shaded
    for region, tolls, left in _short_of_cells(position):
        free = paths.around(tolls)
        parts, gates = layout(free, passable & ~tolls)
        for gate in (1 << cell for cell in each(gates & unknown)):
            shut, white = paths.around(gate), position.white | gate
            halves = sides(free, gate, next(part for part in parts if part & gate))
            outside = (*halves, *(part for part in parts if not part & gate))
            for start in halves:
                if shut.next_to(start) & tolls and owes(position, start, white):
                    beyond = _beyond(shut, tolls, outside, start, left)
                    if beyond and owes(position, beyond, white):
                        tried = position._replace(white=white, real=position.real | gate)
                        yield gate, 0, partial(_without, gate, tried, region, start, beyond)
                        break


def joins(position: Position) -> Iterator[Finding]:
    """Find regions in which joining takes so many cells that the other cells are white.

    The region's lines of four are counted with them.
    """
    paths = open_paths(position)
    for region, tolls, left in _short_of_cells(position):
        if gaps := _gaps(position, paths, tolls):
            for parts in counting.with_lines(position, tolls, left, tuple(gaps)):
                spare = tolls & ~sum(part & tolls for part in parts) if len(parts) == left else 0
                if gaps.keys() & parts and (spare or len(parts) > left):
                    yield 0, spare, partial(_joins, position, region, parts, gaps)


def reach(paths: Paths, tolls: Cells, start: Cells, left: int) -> list[Cells]:
    """Return what a route from `start` can get to by paying no toll, one, and so on to `left`."""
    free = paths.around(tolls)
    layers = [free.flood(start & ~tolls)]
    for _ in range(left):
        paid = (paths.next_to(layers[-1]) | start) & tolls
        layers.append(free.flood(layers[-1] | paid | paths.next_to(paid) & ~tolls))
    return layers


def _short_of_cells(position: Position) -> Iterator[tuple[Cells, Cells, int]]:
    """Yield each region that cannot shade all its open cells, those cells, and how many it can."""
    shaded, unknown = position.shaded, position.open
    for region, number in position.constraints.sums:
        tolls, left = region & unknown, number - (region & shaded).bit_count()
        if 0 < left < tolls.bit_count() and left <= _LONGEST:
            yield region, tolls, left


def _unreachable(position: Position, paths: Paths) -> Iterator[Finding]:
    passable = position.constraints.grid.all & ~position.white
    for region, tolls, left in _short_of_cells(position):
        for start, beyond in _out_of_reach(paths, passable, tolls, left):
            if owes(position, start, position.white):
                subject = 0 if owes(position, beyond, position.white) else beyond
                yield 0, subject, partial(_route, position, paths, region, start, beyond, subject)


def _outside(paths: Paths, passable: Cells, tolls: Cells) -> tuple[Cells, ...]:
    """Return the parts of the board that lie beside the tolls, and are apart without them."""
    parts, _ = layout(paths, passable)
    return sides(paths, tolls, sum(part for part in parts if part & tolls))


@lru_cache(maxsize=8192)
def _out_of_reach(
    paths: Paths, passable: Cells, tolls: Cells, left: int
) -> list[tuple[Cells, Cells]]:
    """Return each part of the board outside the tolls, with what it cannot afford to reach."""
    parts = _outside(paths, passable, tolls)
    return [(one, beyond) for one in parts if (beyond := _beyond(paths, tolls, parts, one, left))]


def _beyond(paths: Paths, tolls: Cells, parts: Sequence[Cells], start: Cells, left: int) -> Cells:
    """Return what lies past `left` tolls from `start`, which is one of the `parts` outside them."""
    reached, ahead = start, paths.next_to(start)
    for _ in range(left):
        if not ahead & ~reached:
            return 0
        reached |= ahead
        ahead = paths.next_to(reached)
        if out := ahead & ~tolls & ~reached:
            reached |= sum(part for part in parts if part & out)
            ahead = paths.next_to(reached)
    return paths.flood(reached) & ~reached if ahead & ~reached else 0


def _gaps(position: Position, paths: Paths, tolls: Cells) -> dict[Cells, tuple[Cells, Cells]]:
    """Return each set of tolls that shading must cross, with what lies on its two sides."""
    white, passable, gaps = position.white, position.open | position.shaded, {}
    parts = _outside(paths, passable, tolls)
    for side in (part for part in parts if owes(position, part, white)):
        while gap := paths.next_to(side) & ~side:
            rest = passable & ~side & ~gap
            if not owes(position, rest, white | gap):
                break
            gaps[gap] = side, rest
            side |= gap | sum(part for part in parts if part & paths.next_to(gap))
    return gaps


def _joins(
    position: Position,
    region: Cells,
    parts: counting.Packing,
    gaps: dict[Cells, tuple[Cells, Cells]],
) -> Overfill:
    count = counting.count(position, [region], Colour.SHADED, tuple(set(parts) - gaps.keys()))
    for gap in filter(gaps.__contains__, parts):
        wall = joining.wall_between(position, open_paths(position), *gaps[gap], gap, may_owe=True)
        notes = (*count.notes, Note(Marks(gap, 0), wall))
        count = count._replace(cited=count.cited.plus(wall.cited), notes=notes)
    return count


def _without(gate: Cells, tried: Position, region: Cells, start: Cells, beyond: Cells) -> Route:
    route = _route(tried, open_paths(tried), region, start, beyond, 0, gate)
    return route._replace(cited=route.cited.only(~gate))


def _route(
    position: Position,
    paths: Paths,
    region: Cells,
    start: Cells,
    beyond: Cells,
    subject: Cells,
    gate: Cells = 0,
) -> Route:
    grid, white = position.constraints.grid, position.white
    left = dict(position.constraints.sums)[region] - (region & position.shaded).bit_count()
    near, cited = shading_in(position, start, white, gate or region)
    far, more = Shading(Proof.MARK, beyond), BLANK
    if not subject:
        far, more = shading_in(position, beyond, white, gate or region)
    cited = cited.plus(more).plus(position.cite(shaded=region, white=gate))
    start, goal, tolls = near.cells & start, far.cells & beyond, region & ~position.shaded
    reached, every = reach(paths, tolls & ~white, start, left)[-1], open_paths(position)
    bars = [pair for pair in every.steps_not_in(paths) if pair & reached]
    walls = white & grid.rim(reached)

    def is_enough(walls: Cells, bars: list[Cells]) -> bool:
        walls |= cited.white
        ways = Paths.among(grid, walls).barred(bars)
        return not reach(ways, tolls & ~walls, start, left)[-1] & goal

    # Bars and white cells are dropped, ghosts first, while the goal stays out of reach.
    for pair in tuple(bars):
        if is_enough(white, fewer := [other for other in bars if other != pair]):
            bars = fewer
    if paths != every:
        walls = white & grid.rim(reach(every.barred(bars), tolls & ~white, start, left)[-1])
    for cells in (walls & ~position.real, walls & position.real):
        for cell in (1 << cell for cell in each(cells & ~cited.white)):
            if is_enough(walls ^ cell, bars):
                walls ^= cell
    notes = tuple(joining.bar(position, pair) for pair in bars)
    for note in notes:
        if not note.is_step:
            cited = cited.plus(note.reason.cited)
    return Route(cited.plus(Marks(0, walls)), region, near, far, start, notes)
