"""The record of a solve has every change of the marks, in the order in which it happened.

The history forgets a move once it is undone and replaced. The record keeps it, so that a review can
tell what the player really did. It holds no times.
"""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from aqre.engine.marks import BLANK, Marks

MOST_CHANGES = 10_000
"""So many changes mark every cell of the largest board twice. Past that, the oldest are dropped."""


class Cause(StrEnum):
    """A cause says what changed the board. The values are stored."""

    MARK = "mark"
    """The player marked or cleared some cells."""
    STROKE = "stroke"
    """The stroke that made the change before this one went on to more cells."""
    FILL = "fill"
    """The player had the rest of the board whitened."""
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    REJECT = "reject"
    """A trial was taken back."""
    MEND = "mend"
    """The game cleared wrong marks."""


class Change(NamedTuple):
    """A change is one entry of the record."""

    marks: Marks
    """This is the whole board afterwards."""
    cause: Cause
    trials: int = 0
    """This is how many trials were open when it was made."""
    nudged: bool = False
    """This says whether it marked a cell that free help had pointed to."""


class Record:
    """A record keeps the latest changes, and the board that they began from."""

    def __init__(self, start: Marks = BLANK, dropped: int = 0) -> None:
        self.start = start
        """This is the board before the first change that is kept."""
        self.dropped = dropped
        """This is how many earlier changes are not kept."""
        self.changes: deque[Change] = deque()

    @property
    def marks(self) -> Marks:
        """Return the board after the last change."""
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
        """Yield each change, with the board as it stood before it."""
        before = self.start
        for change in self.changes:
            yield before, change
            before = change.marks
