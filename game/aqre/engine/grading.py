"""A puzzle's grade, and the measures that order the campaign.

The measures come from one fixed solver, kept plain so that they are easy to state. It works in
passes. A pass applies one rule set to the whole board at once, and the solver always takes the
lowest rule set that marks something.
"""

from typing import NamedTuple

from aqre.engine import ladder, search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import each
from aqre.engine.ladder import LADDER, BareMarks, Grade
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status


class Grading(NamedTuple):
    status: Status
    grade: Grade | None
    """None unless the puzzle is proved unique."""
    work: int
    """Passes of quota, quad and bridge, fruitless ones and those inside trials included."""
    depth: int
    """0 if the basic deductions decide the board, 1 if probe does, 2 if it takes more."""
    unresolved: int
    """Cells still open when the basic deductions stall on the empty board."""
    rounds: int
    """Passes outside trials that marked something. A successful probe is one."""


def grade(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Grading:
    solver = _Solver(puzzle, pulse)
    board = puzzle.grid.all
    position = solver.follow((0, 0))
    unresolved = 0 if position is None else (board & ~Marks(*position).known).bit_count()
    depth = 1 if unresolved else 0
    if position is not None:
        position = solver.probe(position)
    level: Grade | None = None
    if position is None:
        status = Status.NONE
    elif Marks(*position).known == board:
        status, level = Status.UNIQUE, _first_to_finish(puzzle)
    else:
        depth = 2
        status = search.solve(puzzle, Marks(*position), pulse=pulse).status
        level = Grade.SEARCH if status is Status.UNIQUE else None
    return Grading(status, level, solver.work, depth, unresolved, solver.rounds)


def _first_to_finish(puzzle: Puzzle) -> Grade:
    """The grade of a puzzle that probe is known to finish."""
    for level in LADDER[:-1]:
        marks = ladder.propagate(puzzle, Marks(), level)
        if marks is not None and marks.known == puzzle.grid.all:
            return level
    return Grade.PROBE


class _Solver:
    def __init__(self, puzzle: Puzzle, pulse: Pulse) -> None:
        self.grid, self.quotas, self.pulse = puzzle.grid, puzzle.quotas, pulse
        self.work = self.rounds = 0

    def follow(self, position: BareMarks, *, trial: bool = False) -> BareMarks | None:
        """Make passes until the basic deductions stall, or break a rule."""
        while True:
            self.pulse()
            after = self._lowest_pass(position)
            if after is None or after == position:
                return after
            self.rounds += not trial
            position = after

    def _lowest_pass(self, position: BareMarks) -> BareMarks | None:
        self.work += 1
        after = ladder.quota(self.quotas, *position, self.grid.all)
        for rule_set in (ladder.quad, ladder.bridge):
            if after != position:
                break
            self.work += 1
            after = rule_set(self.grid, *position)
        return after

    def probe(self, position: BareMarks) -> BareMarks | None:
        """Go round the open cells in reading order, until a whole lap marks nothing."""
        start = 0
        while True:
            open_cells = self.grid.all & ~(position[0] | position[1])
            onward = open_cells >> start << start
            for cell in (*each(onward), *each(open_cells ^ onward)):
                forced = self._refute(position, 1 << cell)
                if forced is not None:
                    break
            else:
                return position
            self.rounds += 1
            after = self.follow(forced)
            if after is None:
                return None
            position, start = after, cell

    def _refute(self, position: BareMarks, cell: int) -> BareMarks | None:
        """Try a cell shaded, then white. If one breaks a rule, the position with the other."""
        shaded, white = position
        as_shaded, as_white = (shaded | cell, white), (shaded, white | cell)
        if self.follow(as_shaded, trial=True) is None:
            return as_white
        return as_shaded if self.follow(as_white, trial=True) is None else None
