"""The findings of a rule, kept from one step to the next so that the board is not scanned again."""

from dataclasses import replace

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, Cells
from aqre.engine.marks import BLANK
from aqre.engine.techniques.support.geometry import around
from aqre.engine.techniques.support.position import Finder, Position


class Standing:
    """For a technique whose finding stands for as long as no cell of its `area` changes."""

    def __init__(self, find: Finder) -> None:
        self._find, self._marks = find, BLANK
        self._found: dict[tuple[Cells, bool], Deduction] | None = None

    def nearest(self, position: Position, near: Cell) -> list[Deduction]:
        """A few findings in reading order, among which is the one nearest to a cell."""
        grid, found = position.survey.grid, self._found or {}
        changed = grid.all if self._found is None else self._marks.changes(position.marks)
        found = {key: one for key, one in found.items() if not key[0] & changed}
        for one in self._find(replace(position, changed=changed)):
            found[one.area, one.colour == "white"] = one
        self._found, self._marks = found, position.marks
        decided = 0
        for one in found.values():
            decided |= one.marks.known
        box, rings = 1 << near, 0
        while decided and not box & decided:
            box, rings = around(grid, box), rings + 1
        for _ in range(rings // 2 + 1):  # A square's corner is further away than its side.
            box = around(grid, box)
        return [
            found[key] for key in sorted(key for key, one in found.items() if one.marks.known & box)
        ]
