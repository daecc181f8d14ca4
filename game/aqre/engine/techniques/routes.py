"""These techniques weigh what joining costs a region: each open cell on a route is a *toll*."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from aqre.engine.deduction import Note, Overfill, Proof, Route, Shading
from aqre.engine.grid import Cells, singly
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.paths import Paths, layout, sides
from aqre.engine.techniques import counting
from aqre.engine.techniques.joining import (
    bar,
    barred_paths,
    cited_by,
    owes,
    shading_in,
    wall_between,
)
from aqre.engine.techniques.position import Findings, Position

_Gaps: TypeAlias = dict[Cells, tuple[Cells, Cells]]
"""This maps each set of tolls that shading must cross to what lies on its two sides."""
_LONGEST = 6
"""A region with more cells left than this is not asked."""


def too_costly(position: Position) -> Findings:
    """Find cells to which every route would take more of a region than its number leaves."""
    return _unreachable(position, position.paths)


def barred_route(position: Position) -> Findings:
    """Find cells to which every route that crosses no bar would take more than a number leaves."""
    if paths := barred_paths(position):
        yield from _unreachable(position, paths)


def only_route(position: Position) -> Findings:
    """Find cells to shade, as every route round them would take more than a number leaves."""
    paths, unknown = position.paths, position.open
    for region, _, tolls, left in _short_of_cells(position):
        free = paths.around(tolls)
        parts, gates = layout(free, unknown & ~tolls | position.shaded)
        for gate in singly(gates & unknown):
            shut, halves = paths.around(gate), sides(free, gate, _holding(parts, gate))
            outside = halves + [part for part in parts if not part & gate]
            for start in halves:
                if shut.next_to(start) & tolls and owes(position, start, gate):
                    beyond = _beyond(shut, tolls, outside, start, left)
                    if beyond and owes(position, beyond, gate):
                        why = partial(
                            _route, position, shut, region, left, start, beyond, gate=gate
                        )
                        yield gate, 0, why
                        break


def joins(position: Position) -> Findings:
    """Find regions in which joining takes so many cells that the other cells are white.

    The region's lines of four are counted with them.
    """
    for region, number, tolls, _ in _short_of_cells(position):
        if gaps := _gaps(position, tolls):
            for parts, spare, is_too_many in counting.packings(
                position, region, number, gaps=tuple(gaps)
            ):
                if gaps.keys() & parts and (spare or is_too_many):
                    yield 0, spare, partial(_joins, position, region, parts, gaps)


def reach(paths: Paths, tolls: Cells, start: Cells, left: int) -> list[Cells]:
    """Return what a route from `start` can get to by paying no toll, one, and so on to `left`."""
    free = paths.around(tolls)
    layers = [free.flood(start & ~tolls)]
    for _ in range(left):
        paid = (paths.next_to(layers[-1]) | start) & tolls
        layers.append(free.flood(layers[-1] | paid | paths.next_to(paid) & ~tolls))
    return layers


def _short_of_cells(position: Position) -> Iterator[tuple[Cells, int, Cells, int]]:
    """Yield each region that cannot shade all its open cells, which are its tolls.

    With it come its number, its tolls, and how many of them it can shade.
    """
    shaded, unknown = position.shaded, position.open
    for region, number in position.constraints.sums:
        if tolls := region & unknown:
            left = number - (region & shaded).bit_count()
            if 0 < left < tolls.bit_count() and left <= _LONGEST:
                yield region, number, tolls, left


def _unreachable(position: Position, paths: Paths) -> Findings:
    passable = position.open | position.shaded
    for region, _, tolls, left in _short_of_cells(position):
        for start, beyond in _out_of_reach(paths, passable, tolls, left):
            if owes(position, start):
                subject = 0 if owes(position, beyond) else beyond
                yield (
                    0,
                    subject,
                    partial(_route, position, paths, region, left, start, beyond, subject),
                )


def _holding(parts: list[Cells], cells: Cells) -> Cells:
    """Return, as one set, the parts that hold any of these cells."""
    whole = 0
    for part in parts:
        if part & cells:
            whole |= part
    return whole


def _outside(paths: Paths, passable: Cells, tolls: Cells) -> list[Cells]:
    """Return the parts of the board that lie beside the tolls, and are apart without them."""
    return sides(paths, tolls, _holding(layout(paths, passable)[0], tolls))


@lru_cache(maxsize=8192)
def _out_of_reach(
    paths: Paths, passable: Cells, tolls: Cells, left: int
) -> list[tuple[Cells, Cells]]:
    """Return each part of the board outside the tolls, with what it cannot afford to reach."""
    parts = _outside(paths, passable, tolls)
    return [(one, beyond) for one in parts if (beyond := _beyond(paths, tolls, parts, one, left))]


def _beyond(paths: Paths, tolls: Cells, parts: list[Cells], start: Cells, left: int) -> Cells:
    """Return what lies past `left` tolls from `start`, which is one of the `parts` outside them."""
    reached, ahead = start, paths.next_to(start)
    for _ in range(left):
        reached |= ahead
        ahead = paths.next_to(reached)
        if out := ahead & ~tolls & ~reached:
            reached |= _holding(parts, out)
            ahead = paths.next_to(reached)
        if not ahead & ~reached:
            return 0
    return paths.flood(reached) & ~reached


def _gaps(position: Position, tolls: Cells) -> _Gaps:
    paths, passable, gaps = position.paths, position.open | position.shaded, {}
    parts = _outside(paths, passable, tolls)
    for side in filter(partial(owes, position), parts):
        while gap := paths.next_to(side) & ~side:
            rest = passable & ~side & ~gap
            if not owes(position, rest, gap):
                break
            gaps[gap] = side, rest
            side |= gap | _holding(parts, paths.next_to(gap))
    return gaps


def _joins(position: Position, region: Cells, parts: tuple[Cells, ...], gaps: _Gaps) -> Overfill:
    count = counting.count(position, (region,), Colour.SHADED, tuple(set(parts) - gaps.keys()))
    notes = tuple(
        Note(Marks(gap, 0), wall_between(position, *gaps[gap], gap)) for gap in parts if gap in gaps
    )
    return count._replace(cited=count.cited.plus(*cited_by(notes)), notes=notes)


def _route(
    position: Position,
    paths: Paths,
    region: Cells,
    left: int,
    start: Cells,
    beyond: Cells,
    subject: Cells = 0,
    gate: Cells = 0,
) -> Route:
    """Return why `start` cannot reach `beyond`, citing as little as will do.

    What is beyond may be the `subject`, and not known to be shaded. A `gate` is tried as white.
    """
    grid, white = position.grid, position.white | gate
    position = position._replace(white=white, real=position.real | gate)
    near, cited = shading_in(position, start, gate or region)
    far, more = Shading(Proof.MARK, beyond), BLANK
    if not subject:
        far, more = shading_in(position, beyond, gate or region)
    cited = cited.plus(more, position.cite(shaded=region, white=gate))
    start, goal = near.cells & start, far.cells & beyond

    def reached(walls: Cells, bars: Iterable[Cells]) -> Cells:
        ways = Paths.among(grid, walls).barred(bars)
        return reach(ways, region & ~position.shaded & ~walls, start, left)[-1]

    # Bars and white cells are dropped, ghosts first, while the goal stays out of reach.
    bars = position.paths.steps_not_in(paths)
    within = reached(white, bars)
    bars = [pair for pair in bars if pair & within]
    for pair in bars:
        fewer = [other for other in bars if other != pair]
        if not reached(white, fewer) & goal:
            bars = fewer
    walls = white & grid.rim(reached(white, bars)) & ~cited.white
    for cell in position.ghosts_first(walls):
        if not reached(walls ^ cell | cited.white, bars) & goal:
            walls ^= cell
    notes = tuple(bar(position, pair) for pair in bars)
    cited = cited.plus(Marks(0, walls), *cited_by(notes))
    return Route(cited.only(~gate), region, near, far, start, notes)
