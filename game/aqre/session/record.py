"""The record of a solve: every change of the marks, in the order it happened.

The history forgets a move once it is undone and replaced. The record keeps it, so that a review
can tell what the player really did. It holds no times.
"""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from aqre.engine.marks import BLANK, Marks

MOST_CHANGES = 10_000
"""Enough to mark every cell of the largest board twice over. Past it, the oldest are dropped."""


class Cause(StrEnum):
    """What changed the board. The values are stored."""

    MARK = auto()
    """The player marked or cleared some cells."""
    STROKE = auto()
    """The stroke that made the change before this one went on to more cells."""
    FILL = auto()
    """Whiten the rest."""
    HINT = auto()
    UNDO = auto()
    REDO = auto()
    REJECT = auto()
    """A trial was taken back."""
    MEND = auto()
    """The game cleared wrong marks."""


class Change(NamedTuple):
    marks: Marks
    """The whole board afterwards."""
    cause: Cause
    trials: int = 0
    """How many trials were open when it was made."""
    nudged: bool = False
    """Whether it marked a cell that free help had pointed to."""


class Record:
    def __init__(self, start: Marks = BLANK, dropped: int = 0) -> None:
        self.start = start
        """The board before the first change that is kept."""
        self.dropped = dropped
        """How many earlier changes are not kept."""
        self.changes: deque[Change] = deque()

    @property
    def marks(self) -> Marks:
        """The board after the last change."""
        return self.changes[-1].marks if self.changes else self.start

    def copy(self) -> "Record":
        twin = Record(self.start, self.dropped)
        twin.changes = self.changes.copy()
        return twin

    def add(self, change: Change) -> None:
        """Keep a change, unless it leaves the marks as they were."""
        if change.marks == self.marks:
            return
        self.changes.append(change)
        if len(self.changes) > MOST_CHANGES:
            self.start = self.changes.popleft().marks
            self.dropped += 1

    def replay(self) -> Iterator[tuple[Marks, Change]]:
        """Each change, with the board as it stood before it."""
        before = self.start
        for change in self.changes:
            yield before, change
            before = change.marks
