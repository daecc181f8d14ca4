"""The rules of Aqre have one form, `Constraints`, which every solver takes.

`Constraints.check` says which rules some marks break, and `Constraints.propagate` marks what the
rules force. The latter is the hot loop of grading and generating, so it passes bare cell sets
around and builds no reasons.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from aqre.engine.grid import Cells, Grid, singly, union
from aqre.engine.lines import fourths, runs
from aqre.engine.marks import Marks

BareMarks: TypeAlias = tuple[Cells, Cells]
"""These are the shaded and the white cells, without the cost of the named tuple `Marks`."""
Sum: TypeAlias = tuple[Cells, int]
"""A sum is some cells, and how many of them are shaded."""

ANYWHERE: Cells = -1


class Rule(StrEnum):
    COUNT = "count"
    RUN = "run"
    CONNECTIVITY = "connectivity"


class Variant(StrEnum):
    """A variant is a fourth rule. `variants.py` says what each adds to the constraints.

    docs/architecture.md lists the words, pictures and checks that each member needs.
    """

    BORDERS = "borders"
    SYMMETRY = "symmetry"
    PAINT = "paint"
    BALANCE = "balance"


class Pairs(NamedTuple):
    """Each of the `firsts` has the colour of the cell `offset` after it, or the other colour."""

    firsts: Cells
    offset: int
    variant: Variant

    @property
    def are_alike(self) -> bool:
        return self.variant is not Variant.BORDERS

    def partners(self, cells: Cells) -> Cells:
        return (cells & self.firsts) << self.offset | cells >> self.offset & self.firsts

    def forced(self, shaded: Cells, white: Cells) -> BareMarks:
        """Return the marks that these marks give to their partners."""
        one, other = self.partners(shaded), self.partners(white)
        return (one, other) if self.are_alike else (other, one)


class Breach(NamedTuple):
    """A rule is broken at these cells: its sum, line or pair, or the shading that is kept apart."""

    rule: Rule | Variant
    cells: Cells


def quad(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """Make one pass of `quad`: where three of a line of four are alike, the fourth differs."""
    shaded, white = shaded | fourths(grid, white), white | fourths(grid, shaded)
    return None if shaded & white else (shaded, white)


def unless_parted(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """Return the same marks if the shaded cells can all still join, and otherwise None."""
    return None if shaded & ~grid.flood(shaded & -shaded, grid.all & ~white) else (shaded, white)


def bridge(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """Make one pass of `bridge`: pockets turn white, and cells on every route are shaded."""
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
    """Return the cells whose neighbours do not all join within the eight cells around them.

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
    """Constraints are all that a solution must meet. The grid brings lines of four and joining."""

    grid: Grid
    sums: tuple[Sum, ...] = ()
    """These are the numbered regions. No two share a cell."""
    rows: tuple[Sum, ...] = ()
    """These sums run across the regions."""
    pairs: tuple[Pairs, ...] = ()
    blocks: tuple[Cells, ...] = ()
    """Each block is all of one colour."""
    white: Cells = 0
    """These cells are white from the start, for want of a twin."""

    def with_regions(self, *regions: Sum) -> "Constraints":
        grid, sums, rows, pairs, blocks, white = self
        return Constraints(grid, sums + regions, rows, pairs, blocks, white)

    @property
    def summed(self) -> Cells:
        """Return the cells that lie in a numbered region."""
        return union(cells for cells, _ in self.sums)

    @property
    def is_plain(self) -> bool:
        """Say whether no variant has added anything."""
        return not (self.rows or self.pairs or self.blocks or self.white)

    def check(self, marks: Marks) -> list[Breach]:
        """Return every rule that the marks break. With none, they may still be a dead end."""
        shaded, white = marks
        found = [
            Breach(rule, cells)
            for rule, sums in ((Rule.COUNT, self.sums), (Variant.BALANCE, self.rows))
            for cells, number in sums
            if not (cells & shaded).bit_count() <= number <= (cells & ~white).bit_count()
        ]
        found += [Breach(Rule.RUN, run) for cells in marks for run in runs(self.grid, cells)]
        if not unless_parted(self.grid, shaded, white):
            found.append(Breach(Rule.CONNECTIVITY, shaded))
        for pairs in self.pairs:
            firsts, offset, variant = pairs
            one, other = marks.opposite if pairs.are_alike else marks
            wrong = firsts & (shaded & one >> offset | white & other >> offset)
            found += [Breach(variant, cell | cell << offset) for cell in singly(wrong)]
        found += [Breach(Variant.PAINT, b) for b in self.blocks if b & shaded and b & white]
        return found + [Breach(Variant.SYMMETRY, cell) for cell in singly(shaded & self.white)]

    def is_solved(self, marks: Marks) -> bool:
        return marks.known == self.grid.all and not self.check(marks)

    def quota(self, shaded: Cells, white: Cells, changed: Cells = ANYWHERE) -> BareMarks | None:
        """Make one pass of `quota` over the sums that hold a changed cell, and over tied cells.

        Each new mark follows from those that were given, never from another new one.
        """
        to_shade, to_whiten = shaded, white
        for cells, number in self.sums + self.rows:
            if cells & changed:
                least, most = (cells & shaded).bit_count(), (cells & ~white).bit_count()
                if least == number:
                    to_whiten |= cells & ~shaded
                elif most == number:
                    to_shade |= cells & ~white
                elif not least < number < most:
                    return None
        if not (self.rows or self.pairs or self.blocks or self.white):
            return to_shade, to_whiten
        for one in self.pairs:
            more, fewer = one.forced(shaded, white)
            to_shade |= more
            to_whiten |= fewer
        for block in self.blocks:
            if block & shaded:
                to_shade |= block
            if block & white:
                to_whiten |= block
        to_whiten |= self.white
        return None if to_shade & to_whiten else (to_shade, to_whiten)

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
        """Return the marks at which `quota`, `quad` and `joining` stall, or None if rules break.

        The position must have stalled before, but for the `changed` cells: those newly marked, or
        those of a new sum. `further` is a caller's own deduction, given the cells that changed
        since it was last asked. The work stops early after so many `rounds`, and `charge` is told
        how many it took. `watch` sees the marks after each quick pass, and may hold some back.
        """
        grid, is_plain = self.grid, self.is_plain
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
            if after[0] | after[1] == counted and (is_plain or counted == shaded | white):
                if further and (unasked := unasked | counted ^ known):
                    after, unasked, known = further(self, *after, unasked), 0, counted
                if joining and after and joined != counted == after[0] | after[1]:
                    after = joining(grid, *after)
                    joined = after[0] | after[1] if after else 0
                if after is None:
                    break
            # What a number gives tells no other number anything, but it may tell a row or a pair.
            seen = counted if is_plain else shaded | white
            shaded, white = after
            if not (changed := (shaded | white) ^ seen):
                break
        if charge:
            charge(self, taken)
        return after
