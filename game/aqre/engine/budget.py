"""How slow work is limited, and stays interruptible, without the engine knowing a clock.

Limits are counted in steps, so that the same question gets the same answer on any machine. What a
step is belongs to the work that counts it: for the search it is one conflict in the SAT solver.
"""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

Pulse: TypeAlias = Callable[[], None]
"""Called between slices of slow work, many times a second. It may raise to abandon the work."""


def no_pulse() -> None:
    """The pulse of work that nobody will cancel."""


class OutOfBudget(Exception):
    """The work reached its limit before it had an answer."""


class Budget:
    """Counts the steps of one piece of work against a limit, and keeps its pulse going.

    >>> budget = Budget(10)
    >>> budget.spend(10)
    >>> budget.spend(1)
    Traceback (most recent call last):
    aqre.engine.budget.OutOfBudget
    >>> budget.spent
    11
    """

    __slots__ = ("limit", "pulse", "spent")

    def __init__(self, limit: float = inf, pulse: Pulse = no_pulse) -> None:
        self.limit = limit
        self.pulse = pulse
        self.spent = 0

    def spend(self, steps: int) -> None:
        """Call it only where the work may be abandoned: both the pulse and the limit can raise."""
        self.pulse()
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfBudget

    def unlimited(self) -> "Budget":
        """A budget with the same pulse, for work that must be finished once it is begun.

        >>> Budget(0).unlimited().spend(10**9)
        """
        return Budget(pulse=self.pulse)
