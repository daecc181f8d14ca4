"""The limit on a search, counted in steps so that results repeat on any machine."""

from aqre.engine.pulse import Pulse

DEFAULT = 1_000_000
"""A step is one conflict in the SAT solver, or other work of about the same cost."""


class OutOfBudget(Exception):
    """The search reached its limit before it had an answer."""


class Meter:
    """Counts the steps of one call, and keeps its pulse going."""

    def __init__(self, budget: int, pulse: Pulse) -> None:
        self.spent = 0
        self._budget = budget
        self._pulse = pulse

    def spend(self, steps: int) -> None:
        """Call it only where the work may be abandoned."""
        self._pulse()
        self.spent += steps
        if self.spent > self._budget:
            raise OutOfBudget
