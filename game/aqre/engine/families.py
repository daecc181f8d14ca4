"""The families of ideas that a player knows. `techniques/table.py` gives each its techniques."""

from enum import StrEnum


class Family(StrEnum):
    """Easiest first."""

    NUMBERS = "numbers"
    LINES = "lines"
    JOINING = "joining"
    PAIRS = "pairs"
    """Only a variant has any."""
    REACH = "reach"
    COUNTING = "counting"
    ONE_EACH = "one-each"
    SPANNING = "spanning"
    WEAVING = "weaving"
    BARRIERS = "barriers"
    WHAT_IF = "what-if"
    CASES = "cases"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def is_plain(self) -> bool:
        """Whether it is one of the rules themselves, read straight off the board."""
        return self.rank <= Family.JOINING.rank


_RANKS = {family: rank for rank, family in enumerate(Family)}
PLAIN_AQRE = tuple(family for family in Family if family is not Family.PAIRS)
"""Those that a player meets with no variant."""
