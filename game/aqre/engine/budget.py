"""A budget limits slow work, and keeps it interruptible, without the engine knowing a clock.

Limits are counted in steps, so that the same question gets the same answer on any machine. What a
step is belongs to the work that counts it: for the search it is one conflict in the SAT solver.
"""

from collections.abc import Callable
from itertools import count
from math import inf
from typing import TypeAlias

Pulse: TypeAlias = Callable[[], None]
"""A pulse is called many times a second during slow work. It may raise to abandon the work."""
OnProgress: TypeAlias = Callable[[float], None]
"""This is a pulse that is also given the share of the work that is done, which never falls."""


def no_progress(_share: float) -> None:
    """Ignore the progress of work that nobody watches."""


def no_pulse() -> None:
    """Do nothing, as the pulse of work that nobody will cancel."""


class OutOfBudget(Exception):
    """The work reached its limit before it had an answer."""


class Budget:
    """A budget counts the steps of one piece of work against a limit, and keeps its pulse going.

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
        """Count some steps. Both the pulse and the limit can raise, and so abandon the work."""
        self.pulse()
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfBudget


def reporting_budget(limit: int, progress: OnProgress) -> Budget:
    """Return a budget that reports its progress, fast at first because most work ends early."""
    pulses = count()

    def pulse() -> None:
        if next(pulses) % 16 == 0:
            progress(0.99 * min(1.0, budget.spent / limit) ** 0.4)

    budget = Budget(limit, pulse)
    return budget
