"""How slow work stays interruptible without the engine knowing a clock."""

from collections.abc import Callable
from typing import TypeAlias

Pulse: TypeAlias = Callable[[], None]
"""Called between slices of slow work, many times a second. It may raise to abandon the work."""


def no_pulse() -> None:
    """The pulse of work that nobody will cancel."""
