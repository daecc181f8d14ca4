"""A limit on looking ahead that is counted in work, so that results repeat on any machine."""

from aqre.engine.pulse import Pulse


class Tired(Exception):
    """Looking ahead has used up its allowance."""


class Effort:
    """Counts the work of looking ahead, and keeps the pulse going meanwhile."""

    def __init__(self, pulse: Pulse, allowance: float = float("inf")) -> None:
        self.pulse = pulse
        self.left = allowance

    def spend(self, work: int) -> None:
        self.pulse()
        self.left -= work
        if self.left < 0:
            raise Tired
