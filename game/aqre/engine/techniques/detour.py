"""Detour: shading cannot run straight through a line of four, so it has to go round.

A line of four with no white cell yet must get one. Whichever of its unknown cells that is, it
lengthens a wall. A cell that is then the only passage between two lots of shading, placed or
owed, in every one of those cases, is shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, each
from aqre.engine.marks import Marks
from aqre.engine.techniques.geometry import around, edge, windows_in
from aqre.engine.techniques.routes import any_anchor, necks, passages
from aqre.engine.techniques.view import View

NAME = "detour"
_MOST_GAPS = 3


def find(view: View) -> Iterator[Deduction]:
    grid, (shaded, white) = view.board.grid, view.marks
    # A white cell that touches no wall closes no route.
    by_walls = view.unknown & (around(grid, white) | edge(grid))
    for window in windows_in(grid, shaded | by_walls):
        if 2 <= (window & by_walls).bit_count() <= _MOST_GAPS:
            view.effort.spend(1)
            gaps = [1 << gap for gap in each(window & by_walls)]
            gates = view.unknown & ~window
            for gap in gaps:
                gates = gates and sum(neck for neck, _ in necks(_closed(view, gap, gates)))
            for gate in each(gates):
                yield from _through(view, window, gaps, 1 << gate)


def _closed(view: View, gap: Cells, gates: Cells) -> View:
    """The view with a gap made white, in which only `gates` are asked about."""
    return view._replace(marks=view.marks.plus(Marks(0, gap)), unknown=gates)


def _through(view: View, window: Cells, gaps: list[Cells], gate: Cells) -> Iterator[Deduction]:
    cited, windows = window & view.marks.shaded, [window]
    regions: set[int] = set()
    for gap in gaps:
        if not (reason := next(passages(NAME, _closed(view, gap, gate), any_anchor), None)):
            return
        cited |= reason.cells & ~gap
        regions.update(reason.regions)
        windows += reason.lines
    yield Deduction(
        NAME,
        Marks(gate, 0),
        cells=cited,
        regions=tuple(sorted(regions)),
        lines=tuple(dict.fromkeys(windows)),
        cases=tuple(Marks(gate, gap) for gap in gaps),
        area=window | around(view.board.grid, gate),
    )
