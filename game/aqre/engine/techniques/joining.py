"""These techniques argue from the rule that all shading joins, by walls with or without notes."""

from functools import lru_cache, partial
from itertools import product

from aqre.engine.deduction import Note, Proof, Reason, Shading, Wall
from aqre.engine.grid import Cells, first, singly
from aqre.engine.lines import holds_line, line_at, line_starts, lines_in
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.paths import Paths, layout, sides
from aqre.engine.techniques import counting, plain
from aqre.engine.techniques.position import Findings, Position


def way_out(position: Position) -> Findings:
    """Find each shaded group that has one open neighbour, while there is shading elsewhere."""
    grid, shaded, white = position.grid, position.shaded, position.white
    for group in grid.groups(shaded):
        if group != shaded and (gate := grid.rim(group) & ~white).bit_count() == 1:
            yield gate, 0, partial(_way_out, position, group, gate)


def _way_out(position: Position, group: Cells, gate: Cells) -> Wall:
    grid = position.grid
    near, far = (
        Shading(Proof.MARK, 1 << grid.nearest(cells, first(gate)))
        for cells in (group, position.shaded ^ group)
    )
    # White cells that the group surrounds are no part of the wall.
    wall = grid.rim(grid.flood(far.cells, grid.all & ~grid.around(group, 1))) | gate
    inside = grid.flood(group, grid.all & ~wall)
    return Wall(position.cite(near.cells | far.cells, wall), inside, near, far)


def pocket(position: Position) -> Findings:
    """Find open cells that are walled off from the shading, and so are white."""
    return (found for found in owed(position._replace(may_owe=False)) if not found[0])


def bridge(position: Position) -> Findings:
    """Find cells that lie on every route between two shaded cells, and so are shaded."""
    return (found for found in owed(position._replace(may_owe=False)) if found[0])


def owed(position: Position) -> Findings:
    """Find pockets and bridges, also for shading that a number or a line of four still needs."""
    return _pockets_and_bridges(position, position.paths)


def barrier(position: Position) -> Findings:
    """Find pockets and bridges, with no step between two cells that cannot both be shaded."""
    if paths := barred_paths(position):
        yield from _pockets_and_bridges(position, paths)


def owes(position: Position, side: Cells, gate: Cells = 0) -> bool:
    """Say whether there must be shading in a part of the board, were the `gate` white."""
    if side & position.shaded:
        return True
    if not position.may_owe:
        return False
    room = side | position.white | gate
    if holds_line(position.constraints.grid, room):
        return True
    for region, number in position.constraints.sums:
        if region & side and number > (region & ~room).bit_count():
            return True
    return False


def shading_in(
    position: Position, side: Cells, near: Cells, gate: Cells = 0
) -> tuple[Shading, Marks]:
    """Return the plainest proof of what `owes` found, and the marks that it cites."""
    grid, shaded, white = position.grid, side & position.shaded, position.white | gate
    found = []
    if shaded:
        cell = 1 << grid.nearest(shaded & position.real or shaded, first(near))
        found.append((Shading(Proof.MARK, cell), Marks(cell, 0)))
        if cell & position.real or not position.may_owe:
            return found[0]
    found += [
        (Shading(Proof.NUMBER, region), position.cite(white=region & ~side))
        for region, number in position.constraints.sums
        if region & side and number > (region & ~(side | white)).bit_count()
    ]
    # A line of open cells cites nothing, and one with real white cells cites no ghost.
    for room, step in product((side, side | white & position.real, side | white), (1, grid.stride)):
        if starts := line_starts(room, step):
            line = line_at(grid.nearest(starts, first(near)), step)
            found.append((Shading(Proof.LINE, line), position.cite(white=line)))
            break
    return min(found, key=lambda one: (position.ghosts_in(one[1]), one[1].white.bit_count()))


def _pockets_and_bridges(position: Position, paths: Paths) -> Findings:
    parts, gates = layout(paths, position.grid.all & ~position.white)
    if len(parts) > 1:
        held = [part for part in parts if owes(position, part)]
        if len(held) > 1:
            yield 0, 0, partial(wall_between, position, *held[:2])
        elif held:
            for part in parts:
                if part not in held:
                    yield 0, part, partial(wall_between, position, part, held[0], part)
    for part in parts:
        for gate in singly(gates & part & ~position.shaded):
            held = [side for side in sides(paths, gate, part) if owes(position, side, gate)]
            if len(held) > 1:
                yield gate, 0, partial(wall_between, position, held[0], held[1], gate)


def wall_between(position: Position, one: Cells, other: Cells, subject: Cells = 0) -> Wall:
    """Return the plainest wall between two sides. The `subject` is the first side, or a gate."""
    grid, gate = position.grid, subject & ~one
    white, walls = position.white | gate, []
    (here, cited_here), (there, cited_there) = (
        (Shading(Proof.MARK, side), BLANK)
        if side == subject
        else shading_in(position, side, subject or min(one, other), gate)
        for side in (one, other)
    )
    for start, goal, near, far in ((one, other, here, there), (other, one, there, here)):
        # The wall hugs the start, but leaves out whatever does not face the goal.
        beyond = grid.flood(goal, grid.all & ~start & ~(grid.rim(start) & white))
        edge = grid.rim(beyond)
        notes = tuple(
            bar(position, cell | out)
            for cell in singly(edge & start)
            for out in singly(grid.rim(cell) & beyond)
        )
        cited = position.cite(white=edge).plus(cited_here, cited_there, *cited_by(notes))
        inside = grid.flood(start, grid.all & ~beyond & ~(edge & white))
        if subject == goal or (subject != start and beyond.bit_count() < inside.bit_count()):
            inside, near, far = beyond, far, near
        walls.append(Wall(cited, inside, near, far, notes))
    return min(walls, key=lambda w: (position.ghosts_in(w.cited) + len(w.notes), w.cited.size))


def barred_paths(position: Position) -> Paths | None:
    """Return the paths less each step between cells that cannot both be shaded.

    Return None if no step is barred.
    """
    shaded, unknown = position.shaded, position.open
    # Each of these sets can hold only one shaded cell.
    lone = [n.marks.white for n in position.notes if n.marks.size == 2 and not n.marks.shaded]
    for region, number in position.constraints.sums:
        if region & unknown:
            if position.left(region, number) == 1:
                lone.append(region)
            else:
                for packing in counting.packings(position, region, number):
                    lone += packing.lines
    barred = []
    for step in (1, position.grid.stride):
        before, after = shaded << step, shaded >> 2 * step
        bars = before & (before << step | after) | after & after >> step
        for cells in lone:
            bars |= cells & cells >> step
        barred.append(bars & unknown & unknown >> step)
    return position.paths.without(*barred) if any(barred) else None


@lru_cache(maxsize=64)
def bar(position: Position, pair: Cells) -> Note:
    """Return the note that one of two neighbours is white, with its plainest reason."""
    marks = Marks(0, pair)
    for note in position.notes:
        if note.marks == marks:
            return note
    reasons: list[Reason] = []
    if any(line & pair == pair for line in lines_in(position.grid, position.shaded | pair)):
        reasons.append(plain.line_through(position, pair, Colour.SHADED))
    for region, number in position.constraints.sums:
        if region & pair != pair:
            continue
        if position.left(region, number) == 1:
            reasons.append(plain.full(position, region, Colour.SHADED))
        else:
            reasons += [
                counting.count(position, (region,), Colour.SHADED, lines[:i] + lines[i + 1 :])
                for lines, *_ in counting.packings(position, region, number)
                for i, line in enumerate(lines)
                if line & pair == pair
            ]
    return Note(marks, min(reasons, key=lambda reason: position.ghosts_in(reason.cited)))


def cited_by(notes: tuple[Note, ...]) -> list[Marks]:
    """Return what each note cites that is made on the spot."""
    return [note.reason.cited for note in notes if not note.is_step]
