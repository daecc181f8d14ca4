"""Pockets and bridges again, once routes may not run through stretches that would break a rule.

A finding cites only the few limits that it needs, and notes down the stretches that they close.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import or_

from aqre.engine.deduction import Deduction, Note
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support import limits, stretches
from aqre.engine.techniques.support.geometry import around
from aqre.engine.techniques.support.limits import Limit
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.support.routes import Anchor, any_anchor
from aqre.engine.techniques.support.stretches import Stretches, reach

MOST_LIMITS = 5
"""More numbers and lines of four than this are not one picture."""
_MOST_HOMES = 3


class Maze:
    """A position with its closed stretches: all of them, or only the pairs of neighbours."""

    def __init__(self, name: str, position: Position, *, pairs_only: bool = False) -> None:
        self._name, self._position = name, position
        self._grid = grid = position.survey.grid
        self._shapes = stretches.short(grid) if pairs_only else -1
        self._ground = position.marks.shaded | position.unknown
        self._numbers, closed = _closures(
            position.survey, position.marks, position.unknown, pairs_only
        )
        self._closed = closed & self._shapes

    def is_joined(self) -> bool:
        """Whether routes reach all the shading, placed or owed. It is quicker than asking why."""
        grid, ground = self._grid, self._ground
        return not any(
            (lost := ground & ~reach(grid, home.spot, ground, self._closed))
            and any_anchor(self._position, lost)
            for home in self._homes()[:1]
        )

    def pockets(self) -> Iterator[Deduction]:
        """Whiten what no route from some shading reaches. If that needs shading, a rule breaks."""
        grid, position = self._grid, self._position
        unseen = self._ground & ~self._closed
        for home in self._homes():
            if not (lost := unseen & ~reach(grid, home.spot, self._ground, self._closed)):
                continue
            unseen ^= lost
            other = any_anchor(position, lost)
            if other and (found := self._explain(home, other.spot, other)):
                yield found
                return
            for area in grid.groups(lost):
                if not area & position.marks.shaded and (found := self._explain(home, area)):
                    yield found

    def bridges(self) -> Iterator[Deduction]:
        """Shade each cell without which no route joins two lots of shading."""
        grid, position = self._grid, self._position
        untried, homes = position.unknown, self._homes()
        # A second shaded home seldom finds more. It is there to offer a simpler reason.
        for home in homes[:1] if position.is_bare and position.marks.shaded else homes:
            whole = reach(grid, home.spot, self._ground, self._closed)
            # Cells that lie far apart are shut together, and told apart only if that matters.
            suspects = untried & whole & ~home.spot
            batches = self._shut(home, whole, [batch & suspects for batch in _lattices(grid)])
            while batches:
                gates, lost = batches.pop()
                position.budget.spend(1)
                if not lost or not (other := any_anchor(position.plus(Marks(0, gates)), lost)):
                    continue
                if gates & gates - 1:
                    half = sum([1 << cell for cell in each(gates)][::2])
                    batches += self._shut(home, whole, [half, gates ^ half])
                elif found := self._explain(home, other.spot, other, gates):
                    untried ^= gates
                    yield found

    def _shut(self, home: Anchor, whole: Cells, batches: list[Cells]) -> list[tuple[Cells, Cells]]:
        """Each batch of gates, with the cells that no route reaches while it is shut."""
        batches = [gates for gates in batches if gates]
        grounds = [whole ^ gates for gates in batches]
        reached = stretches.reach_on_each(self._grid, home.spot, grounds, self._closed)
        return [
            (gates, whole ^ gates ^ cells) for gates, cells in zip(batches, reached, strict=True)
        ]

    def _homes(self) -> list[Anchor]:
        """A few places, far apart, that hold shading or are owed some."""
        position = self._position
        if shaded := position.marks.shaded & ~position.supposed or position.marks.shaded:
            ends = dict.fromkeys((shaded & -shaded, 1 << shaded.bit_length() - 1))
            return [Anchor(cell, cell) for cell in ends]
        owed = [
            Anchor(patch.cells & position.unknown, patch.cells & ~position.unknown, patch.regions)
            for patch in position.survey.singles
            if patch.number and patch.cells & position.unknown
        ]
        return owed[:: len(owed) // _MOST_HOMES + 1]

    def _explain(
        self, home: Anchor, goal: Cells, other: Anchor | None = None, gate: Cells = 0
    ) -> Deduction | None:
        """Why no route joins `home` to `goal` but through the gate, if few limits show it."""
        grid, position = self._grid, self._position
        ground = self._ground & ~gate
        position.budget.spend(5)

        def holds(ground: Cells, closed: Stretches) -> bool:
            return not reach(grid, goal, ground, closed, home.spot) & home.spot

        if holds(ground, 0):
            return None
        marks = Marks(gate, 0) if other else Marks(0, goal)
        broken = Conflict(Rule.CONNECTIVITY, goal) if other and not gate else None
        if position.is_bare:  # It is true in any case, though it may take too many limits to show.
            return Deduction(self._name, marks, broken=broken)
        if not (kept := _needed(self._limits(goal, ground), lambda closed: holds(ground, closed))):
            return None
        closed = 0
        for limit in kept:
            closed |= limit.closed
        side = min(
            (reach(grid, spot, ground, closed) for spot in (goal, home.spot)),
            key=lambda side: ((grid.rim(side) & position.supposed).bit_count(), side.bit_count()),
        )
        wall = grid.rim(side) & position.marks.white
        outer = wall & grid.rim(grid.all & ~side & ~wall)
        if outer != wall and holds(grid.all & ~outer & ~gate, closed):
            wall = outer
        for cell in each(wall & position.supposed):
            if holds(grid.all & ~(wall ^ 1 << cell) & ~gate, closed):
                wall ^= 1 << cell
        notes = _notes(grid, kept, side, lambda closed: holds(grid.all & ~wall & ~gate, closed))
        cited, regions, lines = wall, list[int](), list[Cells]()
        sources: list[Limit | Anchor] = [*kept, home, *([other] if other else [])]
        for part in sources:
            cited |= part.cells
            regions += part.regions
            lines += part.lines
        area = gate or goal
        for note in notes:
            area |= note.cells
        return Deduction(
            self._name,
            marks,
            cells=cited & ~gate,
            regions=tuple(dict.fromkeys(regions)),
            lines=tuple(dict.fromkeys(lines)),
            area=area | around(grid, gate or goal),
            broken=broken,
            notes=notes,
        )

    def _limits(self, goal: Cells, ground: Cells) -> list[Limit]:
        """The limits along the edge of what can be reached from a goal, plainest first."""
        grid, position = self._grid, self._position
        far = reach(grid, goal, ground, self._closed) | goal
        near = grid.rim(far) & ground | far & grid.rim(ground & ~far)
        found = [
            limit._replace(closed=limit.closed & self._shapes)
            for limit in (*self._numbers, *limits.of_lines(position, near))
            if limit.gaps & near and limit.closed & self._shapes
        ]
        return sorted(
            found,
            key=lambda limit: (
                (limit.cells & position.supposed).bit_count(),
                len(limit.lines) + 2 * bool(limit.lines and limit.regions),
                limit.gaps.bit_count(),
            ),
        )


@lru_cache(maxsize=1024)
def _closures(
    survey: Survey, marks: Marks, unknown: Cells, pairs_only: bool
) -> tuple[list[Limit], Stretches]:
    """The limits that numbers set, and all the stretches that they and lines of four close."""
    numbers = limits.of_numbers(survey, marks, unknown)
    if pairs_only:
        numbers = [limit for limit in numbers if not limit.lines]
    closed = stretches.completing_any(survey.grid, marks.shaded, unknown)
    for limit in numbers:
        closed |= limit.closed
    return numbers, closed


def _needed(offered: list[Limit], holds: Callable[[Stretches], bool]) -> list[Limit]:
    """The earliest limits that are enough, none to spare. Empty if that takes too many."""
    kept: list[Limit] = []
    closed = 0
    while len(kept) < MOST_LIMITS:
        sums = list(accumulate((limit.closed for limit in offered), or_, initial=closed))
        if not kept and not holds(sums[-1]):
            break
        low, high = 0, len(offered)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if holds(sums[middle]) else (middle, high)
        kept.append(offered[low])
        closed |= offered[low].closed
        if holds(closed):
            return kept
        offered = offered[:low]
    return []


def _notes(
    grid: Grid, kept: Sequence[Limit], side: Cells, holds: Callable[[Stretches], bool]
) -> tuple[Note, ...]:
    """The closed stretches that keep routes to one side. A full region needs no note."""
    full = 0
    notes: dict[Stretches, Note] = {}
    for limit in kept:
        full |= limit.closed & grid.all
        rule = Rule.COUNT if limit.regions else Rule.RUN
        for stretch, cells in stretches.apart(grid, limit.closed & ~grid.all):
            if cells & side:
                notes.setdefault(stretch, Note(cells, rule))
    leaving = {stretch: note for stretch, note in notes.items() if note.cells & ~side}
    if len(leaving) == len(notes) or holds(full | sum(leaving)):
        return tuple(leaving.values())
    for stretch in list(notes):
        if holds(full | sum(notes) ^ stretch):
            del notes[stretch]
    return tuple(notes.values())


@lru_cache(maxsize=8)
def _lattices(grid: Grid) -> tuple[Cells, ...]:
    """The board as nine sets, in each of which the cells are three rows and columns apart."""
    sets = [0] * 9
    for cell in each(grid.all):
        row, column = grid.place(cell)
        sets[row % 3 * 3 + column % 3] |= 1 << cell
    return tuple(sets)
