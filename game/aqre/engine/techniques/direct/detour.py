"""Detour: shading cannot run straight through a line of four, so it has to go round.

A line of four with no white cell yet must get one. Whichever of its unknown cells that is, it
lengthens a wall. A cell that is then the only passage between two lots of shading, placed or
owed, in every one of those cases, is shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, each
from aqre.engine.lines import lines_in
from aqre.engine.marks import Marks
from aqre.engine.techniques.support.geometry import around, edge
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import any_anchor, necks, passages

NAME = "detour"
_MOST_GAPS = 3


def find(position: Position) -> Iterator[Deduction]:
    grid, (shaded, white) = position.survey.grid, position.marks
    # A white cell that touches no wall closes no route.
    by_walls = position.unknown & (around(grid, white) | edge(grid))
    for line in lines_in(grid, shaded | by_walls):
        if 2 <= (line & by_walls).bit_count() <= _MOST_GAPS:
            position.budget.spend(1)
            gaps = [1 << gap for gap in each(line & by_walls)]
            gates = position.unknown & ~line
            for gap in gaps:
                # A cell can be a passage in two walls at once, so each is counted only once.
                gates = gates and sum({neck for neck, _ in necks(_closed(position, gap, gates))})
            for gate in each(gates):
                yield from _through(position, line, gaps, 1 << gate)


def _closed(position: Position, gap: Cells, gates: Cells) -> Position:
    """The position with a gap made white, in which only `gates` are asked about."""
    return position.plus(Marks(0, gap), gates)


def _through(
    position: Position, line: Cells, gaps: list[Cells], gate: Cells
) -> Iterator[Deduction]:
    cited, lines = line & position.marks.shaded, [line]
    regions: set[int] = set()
    for gap in gaps:
        if not (reason := next(passages(NAME, _closed(position, gap, gate), any_anchor), None)):
            return
        cited |= reason.cells & ~gap
        regions.update(reason.regions)
        lines += reason.lines
    yield Deduction(
        NAME,
        Marks(gate, 0),
        cells=cited,
        regions=tuple(sorted(regions)),
        lines=tuple(dict.fromkeys(lines)),
        cases=tuple(Marks(gate, gap) for gap in gaps),
        area=line | around(position.survey.grid, gate),
    )
