"""A history gives undo and redo over immutable values."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """A history is a list of values and a place in it.

    `travelled` is told how many places each undo, redo or rewind has moved: negative for back.
    """

    def __init__(self, start: T, travelled: Callable[[int], None] | None = None) -> None:
        self._travelled = travelled
        self._values = [start]
        self._place = 0
        self._leapt_from: int | None = None

    @property
    def now(self) -> T:
        return self._values[self._place]

    @property
    def past(self) -> list[T]:
        """Return every value from the start up to the present one."""
        return self._values[: self._place + 1]

    @property
    def future(self) -> list[T]:
        """Return every value that Redo can reach, nearest first."""
        return self._values[self._place + 1 :]

    @property
    def leap(self) -> int:
        """Return how many places the next Redo moves if it reverses a rewind, or else 0."""
        return self._leapt_from - self._place if self._leapt_from else 0

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._values) - 1

    def push(self, value: T, *, merge: bool = False) -> bool:
        """Move on to a value, if it differs. `merge` makes it part of the last step."""
        if value == self.now:
            return False
        if not merge:
            self._place += 1
        self._values[self._place :] = [value]
        self._leapt_from = None
        return True

    def restore(self, past: Sequence[T], future: Sequence[T] = (), leap: int = 0) -> None:
        """Become the history that had this `past`, `future` and `leap`."""
        if not past or not 0 <= leap <= len(future):
            raise ValueError("the place lies outside the history")
        self._values, self._place = [*past, *future], len(past) - 1
        self._leapt_from = self._place + leap if leap else None

    def undo(self) -> bool:
        return self._go(self._place - 1)

    def redo(self) -> bool:
        return self._go(self._leapt_from or self._place + 1)

    def rewind(self, place: int) -> None:
        """Go back to an earlier value in one leap, which the next Redo reverses."""
        start = self._place
        if self._go(place):
            self._leapt_from = start

    def _go(self, place: int) -> bool:
        if not 0 <= place < len(self._values):
            return False
        moved, self._place, self._leapt_from = place - self._place, place, None
        if self._travelled:
            self._travelled(moved)
        return True
