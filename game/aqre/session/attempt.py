"""One try at a puzzle: its marks, their history, and the hints used."""

from typing import NamedTuple

from aqre.engine.grid import Cell, Cells, first
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import is_solved
from aqre.session.history import History

CAMPAIGN_HINTS = 3


class Snapshot(NamedTuple):
    marks: Marks = BLANK
    trials: tuple[Marks, ...] = ()
    """The board as each open trial found it, outermost first."""

    def tentative(self, trial: int = 0) -> Cells:
        """The marks made since a trial began: the outermost by default, and -1 the innermost."""
        if not self.trials:
            return 0
        base = self.trials[trial]
        return self.marks.shaded & ~base.shaded | self.marks.white & ~base.white


class Result(NamedTuple):
    """How a puzzle was finished. The smaller result is the better one."""

    hints: int
    moves: int


class Attempt:
    """Methods that change the board return whether they did."""

    def __init__(
        self, puzzle: Puzzle, start: Snapshot | None = None, hint_budget: int | None = None
    ) -> None:
        self.puzzle = puzzle
        self.history = History(start or Snapshot())
        self.hint_budget = hint_budget
        self.hints = 0
        self.moves = 0
        self.last_marked: Cell | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.history.now

    @property
    def marks(self) -> Marks:
        return self.snapshot.marks

    @property
    def solved(self) -> bool:
        return is_solved(self.puzzle, self.marks)

    @property
    def result(self) -> Result:
        return Result(self.hints, self.moves)

    @property
    def hints_left(self) -> int | None:
        """None when there is no limit."""
        return None if self.hint_budget is None else self.hint_budget - self.hints

    def mark(self, cells: Cells, colour: Colour | None, *, merge: bool = False) -> bool:
        """Make a move, or with `merge` extend the last one. A win accepts every open trial."""
        marks = self.marks.paint(cells, colour)
        if marks == self.marks:
            return False
        trials = () if is_solved(self.puzzle, marks) else self.snapshot.trials
        self.moves += not merge
        self.last_marked = first(cells)
        return self.history.push(Snapshot(marks, trials), merge=merge)

    def take_hint(self, cell: Cell, colour: Colour) -> bool:
        self.hints += 1
        return self.mark(1 << cell, colour)

    def whiten_rest(self) -> bool:
        return self.mark(self.puzzle.grid.all & ~self.marks.known, Colour.WHITE)

    def begin_trial(self) -> bool:
        return self.history.push(Snapshot(self.marks, (*self.snapshot.trials, self.marks)))

    def accept_trial(self) -> bool:
        return self.history.push(Snapshot(self.marks, self.snapshot.trials[:-1]))

    def reject_trial(self) -> bool:
        trials = self.snapshot.trials
        return bool(trials) and self.history.push(Snapshot(trials[-1], trials[:-1]))
