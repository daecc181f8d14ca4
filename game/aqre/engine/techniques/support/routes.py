"""The routes that white cells leave open, for the techniques that argue from connectivity."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from aqre.engine import rules
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid
from aqre.engine.lines import lines_in
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.geometry import around, edge, spread
from aqre.engine.techniques.support.position import Position, Survey


class Anchor(NamedTuple):
    """Some cells of which at least one ends up shaded, and how that is known."""

    spot: Cells
    cells: Cells
    regions: tuple[int, ...] = ()
    lines: tuple[Cells, ...] = ()

    @property
    def is_owed(self) -> bool:
        return bool(self.regions or self.lines)


AnchorFinder: TypeAlias = Callable[[Position, Cells], Anchor | None]


def shaded_anchor(position: Position, side: Cells) -> Anchor | None:
    """A shaded cell of a side, a real one rather than a ghost."""
    shaded = position.marks.shaded & side
    shaded = shaded & ~position.supposed or shaded
    return Anchor(shaded & -shaded, shaded & -shaded) if shaded else None


def any_anchor(position: Position, side: Cells) -> Anchor | None:
    """Why a side must hold shading: a shaded cell, a region's number or a line of four."""
    found = shaded_anchor(position, side)
    if found and not found.cells & position.supposed:
        return found
    for debt in _debts(position.survey, position.marks, side):
        if not debt.cells & position.supposed:
            return debt
        found = found or debt
    return found


def _debts(survey: Survey, marks: Marks, side: Cells) -> Iterator[Anchor]:
    side &= ~marks.white
    for patch in survey.singles:
        if patch.cells & side and (patch.cells & ~marks.white & ~side).bit_count() < patch.number:
            elsewhere = patch.cells & ~side
            cited = elsewhere & marks.white if elsewhere.bit_count() >= patch.number else 0
            yield Anchor(patch.cells & side, cited, regions=patch.regions)
    for line in lines_in(survey.grid, side | marks.white):
        if line & side:
            yield Anchor(line & side, line & marks.white, lines=(line,))


def sealed(name: str, position: Position, anchor: AnchorFinder) -> Iterator[Deduction]:
    """Whiten each area that is walled off from an anchor. Two anchors apart break the rule."""
    areas = parts(position.survey.grid, position.marks.white)
    if len(areas) < 2:
        return
    anchors = [found for area in areas if (found := anchor(position, area))]
    if len(anchors) > 1:
        for other in anchors[1:]:
            yield parted(name, position, anchors[0], other)
    elif anchors:
        (home,) = anchors
        for area in areas:
            if area & home.spot:
                continue
            if position.is_bare:
                yield Deduction(name, Marks(0, area), regions=home.regions, lines=home.lines)
            else:
                home = _closest(position, home, area)
                wall, _ = fence(position, area, home.spot)
                yield Deduction(
                    name,
                    Marks(0, area),
                    cells=wall | home.cells,
                    regions=home.regions,
                    lines=home.lines,
                    area=area | wall,
                )


def passages(name: str, position: Position, anchor: AnchorFinder) -> Iterator[Deduction]:
    """Shade each cell that is the only passage between two anchors."""
    for neck, sides in necks(position):
        small, *others = sides
        if len(others) > 1 or anchor(position, small):
            anchors = [found for side in sides if (found := anchor(position, side))]
            if len(anchors) > 1:
                yield parted(name, position, anchors[0], anchors[-1], neck)


def parted(name: str, position: Position, one: Anchor, other: Anchor, gate: Cells = 0) -> Deduction:
    """Two anchors with a wall between them: its gate is shaded, and with none the rule breaks."""
    if position.is_bare:
        broken = None if gate else Conflict(Rule.CONNECTIVITY, one.spot)
        regions, lines = one.regions + other.regions, one.lines + other.lines
        return Deduction(name, Marks(gate, 0), regions=regions, lines=lines, broken=broken)
    if spot := gate or position.supposed:
        one, other = _closest(position, one, spot, gate), _closest(position, other, spot, gate)
    wall, side = fence(position, one.spot, other.spot, gate)
    grid, spot = position.survey.grid, spot or wall
    return Deduction(
        name,
        Marks(gate, 0) if gate else BLANK,
        cells=wall | one.cells | other.cells,
        regions=tuple(sorted({*one.regions, *other.regions})),
        lines=one.lines + other.lines,
        area=(side | wall) & around(grid, around(grid, spot)) | around(grid, gate),
        broken=None if gate else Conflict(Rule.CONNECTIVITY, side & position.marks.shaded or side),
    )


def _closest(position: Position, anchor: Anchor, target: Cells, gate: Cells = 0) -> Anchor:
    """A real shaded anchor, swapped for one on its side that lies where the player is looking."""
    if anchor.is_owed or anchor.cells & position.supposed:
        return anchor
    grid = position.survey.grid
    side = _side(anchor.spot, grid.all & ~position.marks.white & ~gate, grid.stride)
    while not (near := target & side & position.marks.shaded & ~position.supposed):
        target |= grid.rim(target)
    return Anchor(near & -near, near & -near)


def fence(position: Position, here: Cells, there: Cells, gate: Cells = 0) -> tuple[Cells, Cells]:
    """White cells that, with `gate`, keep two spots apart; and the smaller side that they leave."""
    grid = position.survey.grid
    passable = grid.all & ~position.marks.white & ~gate
    options = []
    for near, far in ((here, there), (there, here)):
        side = _side(near, passable, grid.stride)
        # Seen from the far side, the rim loses the white cells that only jut into this one.
        wall = grid.rim(_side(far, grid.all & ~grid.rim(side), grid.stride)) & ~gate
        options.append(((wall & position.supposed).bit_count(), wall.bit_count(), wall, side))
    return min(options)[2], min(options[0][3], options[1][3], key=int.bit_count)


_side = lru_cache(maxsize=4096)(spread)


def parts(grid: Grid, white: Cells) -> tuple[Cells, ...]:
    """The areas that white cells keep apart."""
    return _parts(grid.all & ~white, grid.stride)


@lru_cache(maxsize=8192)
def _parts(rest: Cells, step: int) -> tuple[Cells, ...]:
    areas = []
    while rest:
        areas.append(area := spread(rest & -rest, rest, step))
        rest ^= area
    return tuple(areas)


def necks(position: Position) -> list[tuple[Cells, tuple[Cells, ...]]]:
    """Each unknown cell that is the only passage between its sides, with those sides, small first.

    Such a cell closes a loop of white cells that touch, if only at corners, or that the edge of
    the board links. So each such wall is examined by itself, and most are found remembered.
    """
    grid, unknown = position.survey.grid, position.unknown
    found = []
    for free, narrows in _walls(grid, position.marks.white):
        narrows &= unknown
        while narrows:
            neck = narrows & -narrows
            narrows ^= neck
            if len(sides := _sides(free, neck, grid.stride)) > 1:
                found.append((neck, sides))
    return found


@lru_cache(maxsize=4096)
def _walls(grid: Grid, white: Cells) -> list[tuple[Cells, Cells]]:
    """For each wall, all the cells that are not part of it, and the narrow places among those."""
    everything, step = grid.all, grid.stride
    found = []
    wall, is_first = white & edge(grid), True
    while True:
        while True:
            wide = (wall | wall << 1 | wall >> 1) & everything
            if (grown := (wide | wide << step | wide >> step) & white) == wall:
                break
            wall = grown
        if is_first or wall.bit_count() >= 3:
            free = everything ^ wall
            found.append((free, rules.narrows(free, step)))
        white ^= wall
        if not white:
            return found
        wall, is_first = white & -white, False


@lru_cache(maxsize=8192)
def _sides(free: Cells, neck: Cells, step: int) -> tuple[Cells, ...]:
    """The areas that a cell joins, smallest first."""
    for rest in _parts(free, step):
        if rest & neck:
            break
    rest ^= neck
    sides, starts = [], (neck << 1 | neck >> 1 | neck << step | neck >> step) & rest
    while starts & starts - 1:
        sides.append(side := spread(starts & -starts, rest, step))
        starts, rest = starts & ~side, rest ^ side
    if rest:  # Whatever is left lies behind the last neighbour.
        sides.append(rest)
    return tuple(sorted(sides, key=int.bit_count))
