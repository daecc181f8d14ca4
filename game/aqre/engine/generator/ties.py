"""Ties are the clues of a `borders` or a `paint` puzzle, which has only its drawing.

Each clue ties two neighbours together: a border where the answer's colours differ, or a missing one
where they are alike. The solve starts from one white cell. That cell gets no number if the puzzle
can do without: only shading must join, so a short what-if can tell the answer from its opposite.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

from aqre.engine.generator.judge import Fit, solutions
from aqre.engine.generator.pipeline import Setter
from aqre.engine.generator.thinning import needed
from aqre.engine.grid import Cells, each, singly
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import BareMarks, Constraints, Variant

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
        self._setter, self._reasoner, self._variants = setter, setter.reasoner, variants
        self._unknown = setter.reasoner.unknown
        self._is_paint = Variant.PAINT in variants
        self._answer = self._start = 0

    def attempt(self, is_numbered: bool) -> Puzzle | None:
        """Return a puzzle that meets the aim. One that is too hard gets more of its borders."""
        setter, fit = self._setter, Fit.MET
        if (ties := self._painted() if self._is_paint else self._bordered()) is not None:
            more = [] if self._is_paint else self._dice.shuffled(self._shortcuts(ties))
            for count in sorted({len(more) * part // _EASINGS for part in range(_EASINGS + 1)}):
                drawn = self._drawn(ties + more[:count], self._start if is_numbered else 0)
                if (fit := setter.aim.fit(drawn, self._answer, self._budget)) is Fit.MET:
                    return drawn
                if fit is Fit.TOO_EASY:
                    break
        if fit is Fit.TOO_EASY or self._reasoner.knows_only_lines:
            setter.shift(1)
        elif fit is Fit.TOO_HARD:
            setter.shift(-1)
        return None

    def _shortcuts(self, ties: list[Cells]) -> list[Cells]:
        """Return borders that spare a solve the rule of joining, wherever one can."""
        rules, marks, more = self._drawn(ties).constraints, Marks(0, self._start), list[Cells]()
        answer = Marks(self._answer, self._grid.all ^ self._answer)
        while unknown := self._unknown(after := rules.propagate(*marks, joining=None) or answer):
            across = [tie for tie in self._neighbours(unknown, alike=False) if tie & ~unknown]
            more += self._dice.shuffled(across)[:1]
            front = self._grid.rim(self._grid.all ^ unknown) or unknown
            marks = Marks(*after).plus(answer.only(more[-1] if across else front & -front))
        return more

    def _bordered(self) -> list[Cells] | None:
        """Wall in a white cell, add borders that each decide a cell, and drop the spare ones."""
        self._start = start = self._cosiest(self._dice.cells(self._grid.all))
        fixed = [start | cell for cell in singly(self._grid.rim(start))]
        if (ties := self._grown(fixed, start)) is None:
            return None

        def suffice(rest: list[Cells]) -> bool:
            return not self._unknown(self._followed(fixed + rest, (0, start)))

        return fixed + needed(self._dice.shuffled(ties), suffice)

    def _cosiest(self, areas: list[Cells]) -> Cells:
        """Return one of the areas that have the fewest cells round them."""
        return min(areas, key=lambda area: self._grid.rim(area).bit_count() + self._dice.below(2))

    def _grown(self, fixed: list[Cells], white: Cells) -> list[Cells] | None:
        """Draw an answer that needs few ties: each next mark is the one of a few that gives most.

        Under `borders`, it differs from a marked neighbour, and those pairs are returned.
        """
        grid, dice, reasoner, ties = self._grid, self._dice, self._reasoner, list[Cells]()
        given = self._drawn(fixed).constraints
        position = reasoner.follow(given, 0, white)
        while position and (unknown := self._unknown(position)):
            options, (shaded, white), enough = [], position, 1 + dice.below(_COMPARED)
            for cell in dice.cells(grid.rim(shaded | white) or unknown):
                one = reasoner.glance(given, shaded | cell, white, cell)
                other = reasoner.glance(given, shaded, white | cell, cell)
                for after, unlike in ((one, white), (other, shaded)):
                    across = grid.rim(cell) & unlike
                    if after and (across or self._is_paint):
                        # A cell with one colour left comes first, which avoids most dead ends.
                        worth = (
                            not (one and other),
                            dice.below(4) - self._unknown(after).bit_count(),
                        )
                        options.append((worth, cell | across & -across, after))
                if not (one or other) or len(options) >= enough:
                    break
            if not (options and (one or other)):
                return None
            _, tie, after = max(options)
            ties.append(tie)
            position = reasoner.follow(given, *after, 0)
        self._answer = position[0] if position else 0
        return ties if self._answer else None

    def _painted(self) -> list[Cells] | None:
        """Put a white pocket in a rim of few regions, and merge others where the solve stalls."""
        grid = self._grid
        if self._grown([], 0) is None:
            return None
        pocket = self._cosiest(self._dice.shuffled(grid.groups(grid.all ^ self._answer)))
        self._start, rim = pocket & -pocket, grid.around(pocket, 2) & self._answer | pocket
        near = [tie for tie in self._neighbours(grid.around(pocket, 1)) if not tie & ~rim]
        ties = self._gathered(self._gathered([], near, _LARGEST), self._neighbours(grid.all), 3)
        position, changes = self._followed(ties, (0, self._start)), 0
        while position and (unknown := self._unknown(position)):
            if best := max(self._merges(ties, position), default=None):
                _, ties, position = best
                continue
            # Whole patches are open that could have either colour. Another answer may tie them in.
            others = solutions(self._drawn(ties, self._start).constraints, 2, self._budget)
            if (changes := changes + 1) > _NEW_ANSWERS or len(others) < 2:
                return ties if len(others) == 1 else None
            self._answer = max(others, key=lambda other: (other ^ self._answer) & unknown)
        return ties if position else None

    def _neighbours(self, cells: Cells, *, alike: bool = True) -> list[Cells]:
        """Return the pairs at these cells that have one colour in the answer, or else both."""
        grid, answer = self._grid, self._answer
        return [
            (1 | 1 << step) << cell
            for step in (1, grid.stride)
            for cell in each(grid.all & grid.all >> step & (cells | cells >> step))
            if (answer ^ answer >> step) >> cell & 1 != alike
        ]

    def _gathered(self, ties: list[Cells], more: list[Cells], most: int) -> list[Cells]:
        """Add those of more ties that leave regions of at most this size, or take in a crumb."""
        rooms = {cell: room for room, _ in self._drawn(ties).regions for cell in each(room)}
        for tie in self._dice.shuffled(more):
            one, other = (rooms[cell] for cell in each(tie))
            is_crumb = min(one.bit_count(), other.bit_count()) == 1
            largest = min(most + 1 if is_crumb else most, _LARGEST)
            is_small = one != other and (one | other).bit_count() <= largest
            if is_small and (Variant.SYMMETRY not in self._variants or self._rules([*ties, tie])):
                rooms |= dict.fromkeys(each(one | other), one | other)
                ties = [*ties, tie]
        return ties

    def _merges(
        self, ties: list[Cells], position: BareMarks
    ) -> Iterator[tuple[float, list[Cells], BareMarks]]:
        """Yield a few merges near the marks that keep a region small, each with its worth."""
        unknown, puzzle, ranked = self._unknown(position), self._drawn(ties), []
        for tie in self._neighbours(unknown):
            one, other = (puzzle.region_at(cell).cells for cell in each(tie))
            size, is_far = (one | other).bit_count(), not self._grid.rim(tie) & ~unknown
            if one != other and size <= _LARGEST + 2:
                fault = size + 3 * self._dice.fraction()
                if size > _LARGEST:
                    fault += 9
                if is_far:
                    fault += 3
                ranked.append((fault, tie))
        for fault, tie in sorted(ranked)[:_COMPARED]:
            if after := self._followed([*ties, tie], position):
                gain = (unknown ^ self._unknown(after)).bit_count()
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
        board, rules = self._grid.all, self._drawn(ties).constraints
        self._budget.spend(board.bit_count() // 4)
        return rules if rules.quota(self._answer, board ^ self._answer) else None

    def _followed(self, ties: list[Cells], position: BareMarks) -> BareMarks | None:
        rules = self._rules(ties)
        return rules and self._reasoner.solve(rules, self._answer, position)
