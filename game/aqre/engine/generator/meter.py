"""Showing progress for work that may end at any attempt."""

from collections.abc import Callable
from typing import TypeAlias

from aqre.engine.budget import Budget

Report: TypeAlias = Callable[[float], None]
"""Called many times a second with a share from 0 to 1 that never falls. It may raise."""


def no_report(_share: float) -> None:
    """The report of work that nobody watches."""


def metered(limit: int, report: Report) -> Budget:
    """A budget that reports how much of it is spent. Most work ends early, so it starts fast."""
    pulses = 0

    def pulse() -> None:
        nonlocal pulses
        if pulses % 16 == 0:
            report(0.99 * min(1.0, budget.spent / limit) ** 0.4)
        pulses += 1

    budget = Budget(limit, pulse)
    return budget
