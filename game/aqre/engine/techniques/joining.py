"""These techniques argue from the rule that all shading joins, by walls with or without notes."""

from collections.abc import Iterator
from functools import lru_cache, partial

from aqre.engine.deduction import Note, Proof, Reason, Shading, Wall
from aqre.engine.geometry import nearest
from aqre.engine.grid import Cells, each, first
from aqre.engine.lines import holds_line, line_at, line_starts, lines_in
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import Constraints
from aqre.engine.techniques import counting, plain
from aqre.engine.techniques.paths import Paths, layout, sides
from aqre.engine.techniques.position import Finding, Position


def way_out(position: Position) -> Iterator[Finding]:
    """Find each shaded group that has one open neighbour, while there is shading elsewhere."""
    grid, shaded, white = position.constraints.grid, position.shaded, position.white
    for group in grid.groups(shaded):
        if group != shaded and (gate := grid.rim(group) & ~white).bit_count() == 1:
            yield gate, 0, partial(_way_out, position, group, gate)


def _way_out(position: Position, group: Cells, gate: Cells) -> Wall:
    grid = position.constraints.grid
    near, far = (
        Shading(Proof.MARK, 1 << nearest(grid, cells, first(gate)))
        for cells in (group, position.shaded ^ group)
    )
    # White cells that the group surrounds are no part of the wall.
    wall = grid.rim(grid.flood(far.cells, grid.all & ~grid.around(group, 1))) | gate
    inside = grid.flood(group, grid.all & ~wall)
    return Wall(position.cite(near.cells | far.cells, wall), inside, near, far)


def pocket(position: Position) -> Iterator[Finding]:
    """Find open cells that are walled off from the shading, and so are white."""
    return _pockets(position, open_paths(position), may_owe=False)


def bridge(position: Position) -> Iterator[Finding]:
    """Find cells that lie on every route between two shaded cells, and so are shaded."""
    return _bridges(position, open_paths(position), may_owe=False)


def owed(position: Position) -> Iterator[Finding]:
    """Find pockets and bridges, also for shading that a number or a line of four still needs."""
    paths = open_paths(position)
    yield from _pockets(position, paths, may_owe=True)
    yield from _bridges(position, paths, may_owe=True)


def barrier(position: Position) -> Iterator[Finding]:
    """Find pockets and bridges, with no step between two cells that cannot both be shaded."""
    if (barred := barred_paths(position)) != open_paths(position):
        yield from _pockets(position, barred, may_owe=True)
        yield from _bridges(position, barred, may_owe=True)


def owes(position: Position, side: Cells, white: Cells) -> bool:
    """Say whether there must be shading in a part of the board."""
    if side & position.shaded or holds_line(position.constraints.grid, side | white):
        return True
    elsewhere = ~(side | white)
    for region, number in position.constraints.sums:
        if region & side and number > (region & elsewhere).bit_count():
            return True
    return False


def shading_in(
    position: Position, side: Cells, white: Cells, near: Cells, may_owe: bool = True
) -> tuple[Shading, Marks]:
    """Return the plainest proof of what `owes` found, and the marks that it cites."""
    grid, shaded = position.constraints.grid, side & position.shaded
    found = []
    if shaded:
        cell = 1 << nearest(grid, shaded & position.real or shaded, first(near))
        found.append((Shading(Proof.MARK, cell), Marks(cell, 0)))
        if cell & position.real or not may_owe:
            return found[0]
    found += [
        (Shading(Proof.NUMBER, region), position.cite(white=region & ~side))
        for region, number in position.constraints.sums
        if region & side and number > (region & ~(side | white)).bit_count()
    ]
    # A line of open cells cites nothing, and one with real white cells cites no ghost.
    for room in (side, side | white & position.real, side | white):
        if step := next((step for step in (1, grid.stride) if line_starts(room, step)), 0):
            line = line_at(nearest(grid, line_starts(room, step), first(near)), step)
            found.append((Shading(Proof.LINE, line), position.cite(white=line)))
            break
    return min(found, key=lambda one: (position.ghosts_in(one[1]), one[1].white.bit_count()))


def open_paths(position: Position) -> Paths:
    """Return the steps between neighbours of which neither is white."""
    return Paths.among(position.constraints.grid, position.white)


def barred_paths(position: Position) -> Paths:
    """Return the open paths, less the steps between two cells that cannot both be shaded."""
    return open_paths(position).without(*_barred(*position[:4]))


def _pockets(position: Position, paths: Paths, may_owe: bool) -> Iterator[Finding]:
    white, shaded = position.white, position.shaded
    parts, _ = layout(paths, position.constraints.grid.all & ~white)
    if len(parts) > 1:
        held = [
            part for part in parts if part & shaded or (may_owe and owes(position, part, white))
        ]
        if len(held) > 1:
            yield 0, 0, partial(wall_between, position, paths, held[0], held[1], 0, may_owe)
        elif held:
            for part in parts:
                if part != held[0]:
                    why = partial(wall_between, position, paths, part, held[0], part, may_owe)
                    yield 0, part, why


def _bridges(position: Position, paths: Paths, may_owe: bool) -> Iterator[Finding]:
    white, shaded = position.white, position.shaded
    parts, gates = layout(paths, position.constraints.grid.all & ~white)
    for part in parts:
        inside = gates & part & ~shaded
        while inside:
            inside ^= (gate := inside & -inside)
            held = [
                side
                for side in sides(paths, gate, part)
                if side & shaded or (may_owe and owes(position, side, white | gate))
            ]
            if len(held) > 1:
                why = partial(wall_between, position, paths, held[0], held[1], gate, may_owe)
                yield gate, 0, why


def wall_between(
    position: Position, paths: Paths, one: Cells, other: Cells, subject: Cells, may_owe: bool
) -> Wall:
    """Return the plainest wall between two sides. The `subject` is the first side, or a gate."""
    grid = position.constraints.grid
    white = position.white | subject & ~one
    ends = [
        (Shading(Proof.MARK, side), BLANK)
        if side == subject
        else shading_in(position, side, white, subject or min(one, other), may_owe)
        for side in (one, other)
    ]
    premises, walls = ends[0][1].plus(ends[1][1]), []
    (here, _), (there, _) = ends
    for start, goal, near, far in ((one, other, here, there), (other, one, there, here)):
        # The wall hugs the start, but leaves out whatever does not face the goal.
        beyond = grid.flood(goal, grid.all & ~start & ~(grid.rim(start) & white))
        edge = grid.rim(beyond)
        notes = tuple(
            bar(position, 1 << cell | 1 << out)
            for cell in each(edge & start)
            for out in each(grid.rim(1 << cell) & beyond)
        )
        cited = premises.plus(position.cite(white=edge))
        for note in notes:
            if not note.is_step:
                cited = cited.plus(note.reason.cited)
        inside = grid.flood(start, grid.all & ~beyond & ~(edge & white))
        if subject == goal or (subject != start and beyond.bit_count() < inside.bit_count()):
            inside, near, far = beyond, far, near
        walls.append(Wall(cited, inside, near, far, notes))
    return min(
        walls, key=lambda w: (position.ghosts_in(w.cited) + len(w.notes), w.cited.known.bit_count())
    )


@lru_cache(maxsize=1024)
def _barred(
    constraints: Constraints, shaded: Cells, white: Cells, notes: tuple[Note, ...]
) -> tuple[Cells, Cells]:
    """Return the open cells that cannot be shaded with the next to the right, and the next down."""
    position = Position(constraints, shaded, white, notes)
    unknown, stride = position.open, constraints.grid.stride
    lone = [note.marks.white & unknown for note in notes if _bars(position, note)]
    for region, number in constraints.sums:
        if region & unknown:
            if number - (region & shaded).bit_count() == 1:
                lone.append(region & unknown)
            elif found := counting.packings(position, region, number, Colour.SHADED):
                lone += [part & unknown for parts in found[1] for part in parts]
    barred = []
    for step in (1, stride):
        before, after = shaded << step, shaded >> 2 * step
        bars = before & (before << step | after) | after & after >> step
        for cells in lone:
            bars |= cells & cells >> step
        barred.append(bars & unknown & unknown >> step)
    return barred[0], barred[1]


def _bars(position: Position, note: Note) -> bool:
    shaded, white = note.marks
    return not shaded and white.bit_count() == 2 and not white & (position.shaded | position.white)


def bar(position: Position, pair: Cells) -> Note:
    """Return the note that one of two neighbours is white, with its plainest reason."""
    marks, grid = Marks(0, pair), position.constraints.grid
    for note in position.notes:
        if note.marks == marks:
            return note
    reasons: list[Reason] = []
    if any(line & pair == pair for line in lines_in(grid, position.shaded | pair)):
        reasons.append(plain.line_through(position, pair, Colour.SHADED))
    for region, number in position.constraints.sums:
        if region & pair != pair:
            continue
        if number - (region & position.shaded).bit_count() == 1:
            reasons.append(plain.full(position, region, Colour.SHADED))
        elif found := counting.packings(position, region, number, Colour.SHADED):
            reasons += [
                counting.count(position, (region,), Colour.SHADED, (*parts[:i], *parts[i + 1 :]))
                for parts in found[1]
                for i, part in enumerate(parts)
                if part & pair == pair
            ]
    return Note(marks, min(reasons, key=lambda reason: position.ghosts_in(reason.cited)))
