"""Ties are the clues of a `borders` or a `paint` puzzle, which has only its drawing.

Each clue ties two neighbours together: a border where the answer's colours differ, or a missing one
where they are alike. The solve starts from one white cell. That cell gets no number if the puzzle
can do without: only shading must join, so a short what-if can tell the answer from its opposite.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

from aqre.engine.generator.judge import solutions
from aqre.engine.generator.pipeline import Setter
from aqre.engine.generator.thinning import needed
from aqre.engine.grid import Cells, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, Variant

_COMPARED = 6
"""So many cells or ties compete to be the next."""
_LARGEST = 6
"""A painted region has so many cells at most, given a choice. Two more are allowed."""
_EASINGS = 3
"""A bordered board is made easier in so many steps."""
_NEW_ANSWERS = 3
"""A painted board may change its answer so often."""


class Tying:
    """A tying is one try, for the setter's present skill. A tie is a set of two neighbours."""

    def __init__(self, setter: Setter, variants: Sequence[Variant]) -> None:
        self._grid, self._dice, self._budget = setter.grid, setter.dice, setter.budget
        self._reasoner, self._variants = setter.reasoner, variants
        self._is_paint = Variant.PAINT in variants
        self.answer = self._start = 0

    def puzzles(self, *, numbered: bool) -> Iterator[Puzzle]:
        """Yield a puzzle if one is found, then easier ones with more of the answer's borders."""
        if (ties := self._painted() if self._is_paint else self._bordered()) is not None:
            more = [] if self._is_paint else self._dice.shuffled(self._shortcuts(ties))
            for count in sorted({len(more) * part // _EASINGS for part in range(_EASINGS + 1)}):
                yield self._drawn(ties + more[:count], self._start if numbered else 0)

    def _shortcuts(self, ties: list[Cells]) -> list[Cells]:
        """Return borders that spare a solve the rule of joining, wherever one can."""
        rules, marks, more = self._drawn(ties).constraints, Marks(0, self._start), list[Cells]()
        answer = Marks(self.answer, self._grid.all ^ self.answer)
        while unknown := self._open(after := rules.propagate(*marks, joining=None) or answer):
            across = [tie for tie in self._neighbours(unknown, alike=False) if tie & ~unknown]
            more += self._dice.shuffled(across)[:1]
            front = self._grid.rim(self._grid.all ^ unknown) or unknown
            marks = Marks(*after).plus(answer.only(more[-1] if across else front & -front))
        return more

    def _bordered(self) -> list[Cells] | None:
        """Wall in a white cell, add borders that each decide a cell, and drop the spare ones."""
        grid, dice = self._grid, self._dice
        self._start = start = min(
            dice.shuffled(1 << cell for cell in each(grid.all)),
            key=lambda cell: grid.rim(cell).bit_count() + dice.below(2),
        )
        fixed = [start | 1 << cell for cell in each(grid.rim(start))]
        if (ties := self._grown(self._drawn(fixed).constraints, start)) is None:
            return None

        def suffice(rest: list[Cells]) -> bool:
            return not self._open(self._followed(fixed + rest, (0, start)))

        return fixed + needed(dice.shuffled(ties), suffice)

    def _grown(self, given: Constraints, white: Cells) -> list[Cells] | None:
        """Draw an answer that needs few ties: each next mark is the one of a few that gives most.

        Under `borders`, it differs from a marked neighbour, and those pairs are returned.
        """
        grid, dice, ties = self._grid, self._dice, list[Cells]()
        position = self._reasoner.follow(given, 0, white, ANYWHERE)
        while position and (unknown := self._open(position)):
            options, (shaded, white), enough = [], position, 1 + dice.below(_COMPARED)
            for place in dice.shuffled(each(grid.rim(shaded | white) or unknown)):
                cell, rim = 1 << place, grid.rim(1 << place)
                one = self._reasoner.glance(given, shaded | cell, white, cell)
                other = self._reasoner.glance(given, shaded, white | cell, cell)
                for after, across in ((one, rim & white), (other, rim & shaded)):
                    if after and (across or self._is_paint):
                        # A cell with one colour left comes first, which avoids most dead ends.
                        worth = not (one and other), dice.below(4) - self._open(after).bit_count()
                        options.append((worth, cell | across & -across, after))
                if not (one or other) or len(options) >= enough:
                    break
            if not (options and (one or other)):
                return None
            _, tie, after = max(options)
            ties.append(tie)
            position = self._reasoner.follow(given, *after, 0)
        self.answer = position[0] if position else 0
        return ties if self.answer else None

    def _painted(self) -> list[Cells] | None:
        """Put a white pocket in a rim of few regions, and merge others where the solve stalls."""
        grid, dice = self._grid, self._dice
        if self._grown(self._drawn([]).constraints, 0) is None:
            return None
        pockets = dice.shuffled(grid.groups(grid.all ^ self.answer))
        pocket = min(pockets, key=lambda cells: grid.rim(cells).bit_count() + dice.below(2))
        self._start, rim = pocket & -pocket, grid.around(pocket, 2) & self.answer | pocket
        near = [tie for tie in self._neighbours(grid.around(pocket, 1)) if not tie & ~rim]
        ties = self._gathered(self._gathered([], near, _LARGEST), self._neighbours(grid.all), 3)
        position, changes = self._followed(ties, (0, self._start)), 0
        while position and (unknown := self._open(position)):
            if best := max(self._merges(ties, position), default=None):
                _, ties, position = best
                continue
            # Whole patches are open that could have either colour. Another answer may tie them in.
            others = solutions(self._drawn(ties, self._start).constraints, 2, self._budget)
            if (changes := changes + 1) > _NEW_ANSWERS or len(others) < 2:
                return ties if len(others) == 1 else None
            self.answer = max(others, key=lambda other: (other ^ self.answer) & unknown)
        return ties if position else None

    def _neighbours(self, cells: Cells, *, alike: bool = True) -> list[Cells]:
        """Return the pairs at these cells that have one colour in the answer, or else both."""
        grid, answer = self._grid, self.answer
        return [
            (1 | 1 << step) << cell
            for step in (1, grid.stride)
            for cell in each(grid.all & grid.all >> step & (cells | cells >> step))
            if (answer ^ answer >> step) >> cell & 1 != alike
        ]

    def _gathered(self, ties: list[Cells], more: list[Cells], most: int) -> list[Cells]:
        """Add those of more ties that leave regions of at most this size, or take in a crumb."""
        rooms = {
            cell: room.cells for room in self._drawn(ties).regions for cell in each(room.cells)
        }
        for tie in self._dice.shuffled(more):
            one, other = (rooms[cell] for cell in each(tie))
            is_crumb = min(one.bit_count(), other.bit_count()) == 1
            is_small = one != other and (one | other).bit_count() <= min(most + is_crumb, _LARGEST)
            if is_small and (Variant.SYMMETRY not in self._variants or self._rules([*ties, tie])):
                rooms |= dict.fromkeys(each(one | other), one | other)
                ties = [*ties, tie]
        return ties

    def _merges(
        self, ties: list[Cells], position: BareMarks
    ) -> Iterator[tuple[float, list[Cells], BareMarks]]:
        """Yield a few merges near the marks that keep a region small, each with its worth."""
        unknown, puzzle, ranked = self._open(position), self._drawn(ties), []
        for tie in self._neighbours(unknown):
            one, other = (puzzle.region_at(cell).cells for cell in each(tie))
            if one != other and (one | other).bit_count() <= _LARGEST + 2:
                size, is_far = (one | other).bit_count(), not self._grid.rim(tie) & ~unknown
                fault = size + 9 * (size > _LARGEST) + 3 * (is_far + self._dice.fraction())
                ranked.append((fault, tie))
        for fault, tie in sorted(ranked)[:_COMPARED]:
            if after := self._followed([*ties, tie], position):
                gain = (unknown ^ self._open(after)).bit_count()
                yield 2 * sqrt(gain) - fault, [*ties, tie], after

    def _drawn(self, ties: Sequence[Cells], zero: Cells = 0) -> Puzzle:
        right = sum(tie & -tie for tie in ties if tie & tie >> 1)
        below = sum(tie & -tie for tie in ties if not tie & tie >> 1)
        borders = Borders(~right, ~below) if self._is_paint else Borders(right, below)
        puzzle = Puzzle.from_borders(self._grid, borders, dict.fromkeys(each(zero), 0))
        # A painted region has no border inside it.
        plain = Puzzle(puzzle.grid, puzzle.regions) if self._is_paint else puzzle
        return plain.with_variants(self._variants)

    def _rules(self, ties: list[Cells]) -> Constraints | None:
        """Return the drawing's rules, unless `symmetry` keeps them from fitting the answer."""
        self._budget.spend(self._grid.all.bit_count() // 4)
        constraints = self._drawn(ties).constraints
        return constraints if constraints.quota(self.answer, self._grid.all ^ self.answer) else None

    def _followed(self, ties: list[Cells], position: BareMarks) -> BareMarks | None:
        rules, reasoner = self._rules(ties), self._reasoner
        if not (rules and (after := reasoner.follow(rules, *position, ANYWHERE))):
            return None
        return reasoner.suppose(rules, after, (self.answer, self._grid.all ^ self.answer))

    def _open(self, position: BareMarks | None) -> Cells:
        return self._grid.all & ~(position[0] | position[1]) if position else self._grid.all
