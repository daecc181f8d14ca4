"""The rules of Aqre, in the one form that every solver takes.

`Constraints.check` says which rules some marks break, and `Constraints.propagate` marks what the
rules force. The latter is the hot loop of grading and generating, so it passes bare cell sets
around and builds no reasons.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from aqre.engine.grid import Cells, Grid, each
from aqre.engine.lines import fourths, runs
from aqre.engine.marks import Marks

BareMarks: TypeAlias = tuple[Cells, Cells]
"""The shaded and the white cells: `Marks` without the cost of a named tuple."""
Sum: TypeAlias = tuple[Cells, int]
"""Some cells, and how many of them are shaded."""

ANYWHERE: Cells = -1


class Pairs(NamedTuple):
    """Each of the `firsts` has the colour of the cell `offset` after it, or the other colour."""

    firsts: Cells
    offset: int
    alike: bool

    def partners(self, cells: Cells) -> Cells:
        return (cells & self.firsts) << self.offset | cells >> self.offset & self.firsts


class Rule(StrEnum):
    COUNT = "count"
    RUN = "run"
    CONNECTIVITY = "connectivity"
    PAIR = "pair"


class Conflict(NamedTuple):
    """A broken rule, with its sum, line or pair, or the shaded cells that are kept apart."""

    rule: Rule
    cells: Cells


def quad(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """One pass of `quad`: three of a colour in a line of four give the last the other colour."""
    shaded, white = shaded | fourths(grid, white), white | fourths(grid, shaded)
    return None if shaded & white else (shaded, white)


def unless_parted(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """The same marks, if the shaded cells can all still join."""
    return None if shaded & ~grid.flood(shaded & -shaded, grid.all & ~white) else (shaded, white)


def bridge(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """One pass of `bridge`: pockets turn white, and cells on every route are shaded."""
    if not shaded:
        return shaded, white
    step, flood = grid.stride, grid.flood
    passable = grid.all & ~white
    tight = narrows(passable, step) & ~shaded
    # Spread from one shaded cell, and stop to test each narrow cell on the way. Once all the
    # shading is reached, no further cell can lie on every route.
    reached = flood(shaded & -shaded, passable & ~tight)
    bridges = 0
    while shaded & ~reached:
        gates = (reached << 1 | reached >> 1 | reached << step | reached >> step) & tight
        if not gates:
            return None
        gate = gates & -gates
        tight ^= gate
        detour, around = passable ^ gate, reached
        sides = (gate << 1 | gate >> 1 | gate << step | gate >> step) & passable
        while sides & ~around:
            grown = (around | around << 1 | around >> 1 | around << step | around >> step) & detour
            if grown == around:
                if shaded & ~around:
                    bridges |= gate
                break
            around = grown
        reached = flood(reached | gate, passable & ~tight)
    return shaded | bridges, grid.all & ~flood(reached, passable)


def narrows(cells: Cells, step: int) -> Cells:
    """The cells whose neighbours do not all join within the eight cells around them.

    Only these can be articulation points. Going clockwise, each run of joined neighbours ends
    once, so a narrow cell has two ends or more.
    """
    north, east, south, west = cells << step, cells >> 1, cells >> step, cells << 1
    a = north & ~(east & north >> 1)
    b = east & ~(south & south >> 1)
    c = south & ~(west & south << 1)
    d = west & ~(north & north << 1)
    return cells & (a & b | c & d | (a | b) & (c | d))


class Constraints(NamedTuple):
    """All that a solution must meet. The grid brings its lines of four and the rule of joining."""

    grid: Grid
    sums: tuple[Sum, ...] = ()
    pairs: tuple[Pairs, ...] = ()
    disjoint: bool = False
    """A promise that no cell lies in two sums. It spares `propagate` a pass."""

    def with_regions(self, *regions: Sum) -> "Constraints":
        """These constraints and more sums, which share no cell with each other or the rest."""
        grid, sums, pairs, disjoint = self
        return Constraints(grid, sums + regions, pairs, disjoint or not sums)

    @property
    def summed(self) -> Cells:
        """The cells that lie in a sum."""
        summed = 0
        for cells, _ in self.sums:
            summed |= cells
        return summed

    def check(self, marks: Marks) -> list[Conflict]:
        """Every rule that the marks already break. With none, they may still be a dead end."""
        shaded, white = marks
        found = [
            Conflict(Rule.COUNT, cells)
            for cells, number in self.sums
            if not (cells & shaded).bit_count() <= number <= (cells & ~white).bit_count()
        ]
        found += [Conflict(Rule.RUN, run) for cells in marks for run in runs(self.grid, cells)]
        if not unless_parted(self.grid, shaded, white):
            found.append(Conflict(Rule.CONNECTIVITY, shaded))
        for firsts, offset, alike in self.pairs:
            bars_shaded, bars_white = (white, shaded) if alike else (shaded, white)
            wrong = firsts & (shaded & bars_shaded >> offset | white & bars_white >> offset)
            found += [Conflict(Rule.PAIR, (1 | 1 << offset) << cell) for cell in each(wrong)]
        return found

    def is_solved(self, marks: Marks) -> bool:
        return marks.known == self.grid.all and not self.check(marks)

    def quota(self, shaded: Cells, white: Cells, changed: Cells = ANYWHERE) -> BareMarks | None:
        """One pass of `quota` over the sums that hold a changed cell, and one over the pairs."""
        for cells, number in self.sums:
            if cells & changed:
                least, most = (cells & shaded).bit_count(), (cells & ~white).bit_count()
                if least == number:
                    white |= cells & ~shaded
                elif most == number:
                    shaded |= cells & ~white
                elif not least < number < most:
                    return None
        for pairs in self.pairs:
            to_shade, to_whiten = (shaded, white) if pairs.alike else (white, shaded)
            shaded |= pairs.partners(to_shade)
            white |= pairs.partners(to_whiten)
            if shaded & white:
                return None
        return shaded, white

    def propagate(
        self,
        shaded: Cells,
        white: Cells,
        changed: Cells = ANYWHERE,
        joining: Callable[[Grid, Cells, Cells], BareMarks | None] | None = bridge,
        further: Callable[["Constraints", Cells, Cells, Cells], BareMarks | None] | None = None,
        rounds: int = -1,
        charge: Callable[["Constraints", int], None] | None = None,
        watch: Callable[[Cells, Cells], BareMarks] | None = None,
    ) -> BareMarks | None:
        """The marks at which `quota`, `quad` and `joining` stall, or None if a rule breaks.

        The position must have stalled before, but for the `changed` cells: those newly marked, or
        those of a new sum. `further` is a caller's own deduction, given the cells that changed
        since it was last asked. The work stops early after so many `rounds`, and `charge` is told
        how many it took. `watch` sees the marks after each quick pass, and may hold some back.
        """
        grid, _, pairs, disjoint = self
        quota, known = self.quota, shaded | white
        unasked, joined, taken = changed, 0 if changed & known else known, 0
        after: BareMarks | None = shaded, white
        while taken != rounds:
            taken += 1
            if (after := quota(shaded, white, changed)) is None:
                break
            if watch:
                after = watch(*after)
            counted = after[0] | after[1]
            if (after := quad(grid, *after)) is None:
                break
            if watch:
                after = watch(*after)
            # The slow passes wait for the quick ones. Joining twice running finds nothing new.
            if after[0] | after[1] == counted:
                if further and (unasked := unasked | counted ^ known):
                    after, unasked, known = further(self, *after, unasked), 0, counted
                if joining and after and joined != counted == after[0] | after[1]:
                    after = joining(grid, *after)
                    joined = after[0] | after[1] if after else 0
                if after is None:
                    break
            seen = counted if disjoint and not pairs else shaded | white
            shaded, white = after
            if not (changed := (shaded | white) ^ seen):
                break
        if charge:
            charge(self, taken)
        return after
