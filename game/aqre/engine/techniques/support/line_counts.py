"""Counting lines of four against the cells of one colour that a patch has left to give."""

from collections.abc import Iterator
from functools import lru_cache

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid
from aqre.engine.lines import lines_in
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.position import Patch, Position, painted

_NODES = 150
"""How long to look for a set of lines. Missing one loses a deduction, never soundness."""
_PER_UNIT = 100
"""Handling this many lines costs about one step of a budget."""


def count_lines(name: str, position: Position, patch: Patch, colour: Colour) -> Iterator[Deduction]:
    """Lines that share no unknown cell each need their own cell of `colour` from the patch.

    As many lines as the patch has cells to give use them all, and one more is too many.
    """
    unknown = patch.cells & position.unknown
    missing = patch.missing(position.marks, colour)
    if not 0 < missing < unknown.bit_count():
        return
    opposite = position.marks.of(colour.other) & patch.halo
    packings, handled = _packings(position.survey.grid, unknown, opposite, missing)
    if handled >= _PER_UNIT:
        position.budget.spend(handled // _PER_UNIT)
    for lines in packings:
        covered = 0
        for line in lines:
            covered |= line
        too_many = len(lines) > missing
        yield Deduction(
            name,
            BLANK if too_many else painted(unknown & ~covered, colour.other),
            cells=covered & opposite | patch.cells & position.marks.of(colour),
            regions=patch.regions,
            lines=lines,
            area=patch.cells | covered,
            colour=colour,
            broken=Conflict(Rule.COUNT, patch.cells) if too_many else None,
        )


@lru_cache(maxsize=16384)
def _packings(
    grid: Grid, unknown: Cells, opposite: Cells, missing: int
) -> tuple[tuple[tuple[Cells, ...], ...], int]:
    """One set of too many lines, or sets of just enough that each spare some further cell.

    With them comes the number of times that a line was handled on the way.
    """
    needy = [line for line in lines_in(grid, unknown | opposite) if line & unknown]
    if len(needy) < missing:
        return (), 4 * len(needy)
    lines: dict[Cells, Cells] = {}
    for line in sorted(needy, key=lambda line: (line & unknown).bit_count()):
        need = line & unknown
        if all(smaller & ~need for smaller in lines):
            lines[need] = line
    found: list[tuple[Cells, ...]] = []
    spared, nodes, handled = 0, _NODES, len(needy) * len(lines) // 2

    def extend(chosen: tuple[Cells, ...], rest: list[Cells]) -> bool:
        nonlocal spared, nodes, handled
        if len(chosen) > missing:
            found[:] = [chosen]
            return True
        if len(chosen) == missing and (spare := unknown & ~sum(chosen) & ~spared):
            spared |= spare
            found.append(chosen)
        while rest and nodes > 0 and len(chosen) + _most(rest) >= missing:
            nodes -= 1
            handled += 2 * len(rest)
            need, *rest = rest
            if extend((*chosen, need), [other for other in rest if not other & need]):
                return True
        return False

    extend((), sorted(lines))
    return tuple(tuple(lines[need] for need in chosen) for chosen in found), handled


def _most(needs: list[Cells]) -> int:
    """A ceiling on how many of these sorted sets are disjoint: a few cells that meet them all."""
    pins = 0
    for need in needs:
        if not need & pins:
            pins |= 1 << need.bit_length() - 1
    return pins.bit_count()
