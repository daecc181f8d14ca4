"""The routes that white cells leave open, for the techniques that argue from connectivity."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from aqre.engine import ladder
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.geometry import around, edge, windows_in
from aqre.engine.techniques.view import Board, View


class Anchor(NamedTuple):
    """Some cells of which at least one ends up shaded, and how that is known."""

    spot: Cells
    cells: Cells
    regions: tuple[int, ...] = ()
    lines: tuple[Cells, ...] = ()

    @property
    def is_owed(self) -> bool:
        return bool(self.regions or self.lines)


AnchorFinder: TypeAlias = Callable[[View, Cells], Anchor | None]


def shaded_anchor(view: View, side: Cells) -> Anchor | None:
    """A shaded cell of a side, a real one rather than a ghost."""
    shaded = view.marks.shaded & side
    shaded = shaded & ~view.supposed or shaded
    return Anchor(shaded & -shaded, shaded & -shaded) if shaded else None


def any_anchor(view: View, side: Cells) -> Anchor | None:
    """Why a side must hold shading: a shaded cell, a region's number or a line of four."""
    found = shaded_anchor(view, side)
    if found and not found.cells & view.supposed:
        return found
    for debt in _debts(view.board, view.marks, side):
        if not debt.cells & view.supposed:
            return debt
        found = found or debt
    return found


def _debts(board: Board, marks: Marks, side: Cells) -> Iterator[Anchor]:
    side &= ~marks.white
    for patch in board.singles:
        if patch.cells & side and (patch.cells & ~marks.white & ~side).bit_count() < patch.number:
            elsewhere = patch.cells & ~side
            cited = elsewhere & marks.white if elsewhere.bit_count() >= patch.number else 0
            yield Anchor(patch.cells & side, cited, regions=patch.regions)
    for window in windows_in(board.grid, side | marks.white):
        if window & side:
            yield Anchor(window & side, window & marks.white, lines=(window,))


def sealed(name: str, view: View, anchor: AnchorFinder) -> Iterator[Deduction]:
    """Whiten each area that is walled off from an anchor. Two anchors apart break the rule."""
    areas = parts(view.board.grid, view.marks.white)
    if len(areas) < 2:
        return
    anchors = [found for area in areas if (found := anchor(view, area))]
    if len(anchors) > 1:
        for other in anchors[1:]:
            yield parted(name, view, anchors[0], other)
    elif anchors:
        (home,) = anchors
        for area in areas:
            if not area & home.spot:
                home = _closest(view, home, area)
                wall, _ = fence(view, area, home.spot)
                yield Deduction(
                    name,
                    Marks(0, area),
                    cells=wall | home.cells,
                    regions=home.regions,
                    lines=home.lines,
                    area=area | wall,
                )


def passages(name: str, view: View, anchor: AnchorFinder) -> Iterator[Deduction]:
    """Shade each cell that is the only passage between two anchors."""
    for neck, sides in necks(view):
        small, *others = sides
        if len(others) > 1 or anchor(view, small):
            anchors = [found for side in sides if (found := anchor(view, side))]
            if len(anchors) > 1:
                yield parted(name, view, anchors[0], anchors[-1], neck)


def parted(name: str, view: View, one: Anchor, other: Anchor, gate: Cells = 0) -> Deduction:
    """Two anchors with a wall between them: its gate is shaded, and with none the rule breaks."""
    if spot := gate or view.supposed:
        one, other = _closest(view, one, spot, gate), _closest(view, other, spot, gate)
    wall, side = fence(view, one.spot, other.spot, gate)
    grid, spot = view.board.grid, spot or wall
    return Deduction(
        name,
        Marks(gate, 0) if gate else BLANK,
        cells=wall | one.cells | other.cells,
        regions=tuple(sorted({*one.regions, *other.regions})),
        lines=one.lines + other.lines,
        area=(side | wall) & around(grid, around(grid, spot)) | around(grid, gate),
        broken=None if gate else Conflict(Rule.CONNECTIVITY, side & view.marks.shaded or side),
    )


def _closest(view: View, anchor: Anchor, target: Cells, gate: Cells = 0) -> Anchor:
    """A real shaded anchor, swapped for one on its side that lies where the player is looking."""
    if anchor.is_owed or anchor.cells & view.supposed:
        return anchor
    grid = view.board.grid
    side = grid.flood(anchor.spot, grid.all & ~view.marks.white & ~gate)
    while not (near := target & side & view.marks.shaded & ~view.supposed):
        target |= grid.rim(target)
    return Anchor(near & -near, near & -near)


def fence(view: View, here: Cells, there: Cells, gate: Cells = 0) -> tuple[Cells, Cells]:
    """White cells that, with `gate`, keep two spots apart; and the smaller side that they leave."""
    grid = view.board.grid
    passable = grid.all & ~view.marks.white & ~gate
    options = []
    for near, far in ((here, there), (there, here)):
        side = grid.flood(near, passable)
        # Seen from the far side, the rim loses the white cells that only jut into this one.
        wall = grid.rim(grid.flood(far, grid.all & ~grid.rim(side))) & ~gate
        options.append(((wall & view.supposed).bit_count(), wall.bit_count(), wall, side))
    return min(options)[2], min((option[3] for option in options), key=int.bit_count)


@lru_cache(maxsize=4096)
def parts(grid: Grid, white: Cells) -> tuple[Cells, ...]:
    """The areas that white cells keep apart."""
    return tuple(grid.groups(grid.all & ~white))


def necks(view: View) -> list[tuple[Cells, tuple[Cells, ...]]]:
    """Each unknown cell that is the only passage between its sides, with those sides, small first.

    Such a cell closes a loop of white cells that touch, if only at corners, or that the edge of
    the board links. So each such wall is examined by itself, and most are found remembered.
    """
    grid = view.board.grid
    return [
        (1 << cell, sides)
        for wall, narrows in _walls(grid, view.marks.white)
        for cell in each(narrows & view.unknown)
        if len(sides := _sides(grid, wall, 1 << cell)) > 1
    ]


@lru_cache(maxsize=4096)
def _walls(grid: Grid, white: Cells) -> tuple[tuple[Cells, Cells], ...]:
    walls: list[tuple[Cells, Cells]] = []
    wall = white & edge(grid)
    while True:
        while (grown := around(grid, wall) & white) != wall:
            wall = grown
        if not walls or wall.bit_count() >= 3:
            walls.append((wall, _narrows(grid, wall)))
        white ^= wall
        if not white:
            return tuple(walls)
        wall = white & -white


@lru_cache(maxsize=4096)
def _narrows(grid: Grid, wall: Cells) -> Cells:
    """The cells that this wall alone could make a passage of."""
    return ladder.narrows(grid.all & ~wall, grid.stride)


@lru_cache(maxsize=8192)
def _sides(grid: Grid, wall: Cells, neck: Cells) -> tuple[Cells, ...]:
    free = grid.all & ~wall & ~neck
    sides, starts = [], grid.rim(neck) & free
    while starts:
        sides.append(grid.flood(starts & -starts, free))
        starts &= ~sides[-1]
    return tuple(sorted(sides, key=int.bit_count))
