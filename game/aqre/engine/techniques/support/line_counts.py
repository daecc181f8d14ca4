"""Counting lines of four against the cells of one colour that a patch has left to give."""

from collections.abc import Sequence
from functools import lru_cache

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells
from aqre.engine.lines import line_at
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.position import Patch, Position, painted

_WHITE = Colour.WHITE
_NODES = 150
"""How long to look for a set of lines. Missing one loses a deduction, never soundness."""
_PER_UNIT = 100
"""Handling this many lines costs about one step of a budget."""


def count_lines(name: str, position: Position, patch: Patch, colour: Colour) -> Sequence[Deduction]:
    """Lines that share no unknown cell each need their own cell of `colour` from the patch.

    As many lines as the patch has cells to give use them all, and one more is too many.
    """
    cells, (shaded, opposite) = patch.cells, position.marks
    unknown = cells & position.unknown
    size, missing = unknown.bit_count(), patch.number - (cells & shaded).bit_count()
    if not 0 < missing < size:
        return ()
    if colour is _WHITE:
        missing, opposite = size - missing, shaded
    # This is `line_starts` written out, as nearly every call ends in the next few lines.
    step, room = position.survey.grid.stride, unknown | opposite & patch.halo
    across, down = room & room >> 1, room & room >> step
    across &= across >> 2
    down &= down >> 2 * step
    if across.bit_count() + down.bit_count() < missing:
        return ()
    packings, handled = _packings(step, across, down, unknown, missing)
    if handled >= _PER_UNIT:
        position.budget.spend(handled // _PER_UNIT)
    found = []
    for lines in packings:
        covered = 0
        for line in lines:
            covered |= line
        too_many = len(lines) > missing
        deduction = Deduction(
            name,
            BLANK if too_many else painted(unknown & ~covered, colour.other),
            cells=covered & opposite | patch.cells & position.marks.of(colour),
            regions=patch.regions,
            lines=lines,
            area=patch.cells | covered,
            colour=colour,
            broken=Conflict(Rule.COUNT, patch.cells) if too_many else None,
        )
        found.append(deduction)
    return found


@lru_cache(maxsize=16384)
def _packings(
    step: int, across: Cells, down: Cells, unknown: Cells, missing: int
) -> tuple[tuple[tuple[Cells, ...], ...], int]:
    """One set of too many lines, or sets of just enough that each spare some further cell.

    The lines begin at the cells `across` and `down`. With the sets comes the number of times that
    a line was handled on the way.
    """
    needy = []
    for starts, shape in ((across, line_at(0, 1)), (down, line_at(0, step))):
        while starts:
            start = starts & -starts
            starts ^= start
            if (line := shape * start) & unknown:
                needy.append(line)
    if _most(sorted([line & unknown for line in needy])) < missing:
        return (), 4 * len(needy)
    lines: dict[Cells, Cells] = {}
    for line in sorted(needy, key=lambda line: (line & unknown).bit_count()):
        need = line & unknown
        for smaller in lines:
            if smaller & need == smaller:
                break
        else:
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
