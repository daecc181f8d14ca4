"""A history gives undo and redo over immutable values."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """A history has the values that Undo leads back through, and those that Redo leads on to.

    `travelled` is told how many places each undo, redo or rewind has moved: negative for back.
    """

    def __init__(self, start: T, travelled: Callable[[int], None] = lambda places: None) -> None:
        self._travelled = travelled
        self.restore([start])

    def restore(self, past: Sequence[T], future: Sequence[T] = (), leap: int = 0) -> None:
        """Take on these values. The lists are replaced and never changed, so they may be kept."""
        if not past or not 0 <= leap <= len(future):
            raise ValueError("the place lies outside the history")
        self.past = list(past)
        """This has every value from the start up to the present one."""
        self.future = list(future)
        """This has every value that Redo can reach, nearest first."""
        self.leap = leap
        """The next Redo moves so many places if it reverses a rewind. Otherwise this is 0."""

    @property
    def now(self) -> T:
        return self.past[-1]

    @property
    def can_undo(self) -> bool:
        return len(self.past) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self.future)

    def push(self, value: T, *, merge: bool = False) -> bool:
        """Move on to a value, if it differs. `merge` makes it part of the last step."""
        if value == self.now:
            return False
        before = self.past[:-1] if merge else self.past
        self.restore([*before, value])
        return True

    def undo(self) -> bool:
        return self._go(-1)

    def redo(self) -> bool:
        return self._go(self.leap or 1)

    def rewind(self, place: int) -> None:
        """Go back to an earlier value in one leap, which the next Redo reverses."""
        leap = len(self.past) - 1 - place
        if self._go(-leap):
            self.leap = leap

    def _go(self, places: int) -> bool:
        values, end = self.past + self.future, len(self.past) + places
        if not 0 < end <= len(values):
            return False
        self.restore(values[:end], values[end:])
        self._travelled(places)
        return True
