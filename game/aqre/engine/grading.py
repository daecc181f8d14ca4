"""A grading holds a puzzle's grade, and the measures that order the campaign.

The measures come from one fixed solver, kept plain so that they are easy to state. It works in
passes. A pass applies one rule set to the whole board at once, and the solver always takes the
lowest rule set that marks something.
"""

from typing import NamedTuple

from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells
from aqre.engine.ladder import LADDER, Grade, climb, probe
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, bridge, quad
from aqre.engine.search import Status


class Grading(NamedTuple):
    status: Status
    grade: Grade | None
    """A puzzle has no grade unless it is proved unique."""
    work: int
    """This counts passes of quota, quad and bridge, even fruitless ones and those in trials."""
    depth: int
    """This is 0 if the basic deductions decide the board, 1 if probe does, and otherwise 2."""
    unresolved: int
    """This counts the cells still open when the basic deductions stall on the empty board."""
    rounds: int
    """This counts the passes outside trials that marked something. A successful probe is one."""


def grade(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Grading:
    """Return the lowest rule set that finishes a puzzle, with the measures of its solve."""
    constraints, board = puzzle.constraints, puzzle.grid.all
    counter = _PassCounter(constraints, pulse)
    position = counter.follow(0, 0, ANYWHERE)
    unresolved = (board & ~Marks(*position).known).bit_count() if position else 0
    depth = 1 if unresolved else 0
    position = position and probe(position, board, counter.follow_probe, trial=counter.trial)
    status, level = Status.NONE, None
    if position and not constraints.check(marks := Marks(*position)):
        if marks.known == board:
            enough = (low for low in LADDER[:-1] if climb(constraints, BLANK, low) == marks)
            status, level = Status.UNIQUE, next(enough, Grade.PROBE)
        else:
            depth, status = 2, search.solve(puzzle, marks, pulse=pulse).status
            level = Grade.SEARCH if status is Status.UNIQUE else None
    return Grading(status, level, counter.work, depth, unresolved, counter.rounds)


class _PassCounter:
    """A pass counter takes the passes of `propagate` one at a time, lowest first, to count them."""

    def __init__(self, constraints: Constraints, pulse: Pulse) -> None:
        self._constraints, self._pulse = constraints, pulse
        self.work = self.rounds = 0

    def follow(self, shaded: Cells, white: Cells, changed: Cells) -> BareMarks | None:
        """Make passes until the basic deductions stall, or break a rule."""
        while True:
            self._pulse()
            self.work += 1
            after = self._constraints.quota(shaded, white, changed)
            for rule_set in (quad, bridge):
                if after == (shaded, white):
                    self.work += 1
                    after = rule_set(self._constraints.grid, shaded, white)
            if after is None or after == (shaded, white):
                return after
            self.rounds += 1
            changed = after[0] ^ shaded | after[1] ^ white
            shaded, white = after

    def follow_probe(self, shaded: Cells, white: Cells, cell: Cells) -> BareMarks | None:
        self.rounds += 1
        return self.follow(shaded, white, cell)

    def trial(self, shaded: Cells, white: Cells, cell: Cells) -> BareMarks | None:
        """Try one mark. If harmless, it vouches for its own cell alone, so every cell is tried."""
        rounds = self.rounds
        after = self.follow(shaded, white, cell)
        self.rounds = rounds
        return after and (shaded, white)
