"""A player knows ideas by their families. `techniques/table.py` gives each its techniques."""

from enum import StrEnum


class Family(StrEnum):
    """The families stand easiest first."""

    NUMBERS = "numbers"
    LINES = "lines"
    JOINING = "joining"
    PAIRS = "pairs"
    """This family applies only under a variant."""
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
        """Say whether the family is one of the rules themselves, read straight off the board."""
        return self.rank <= Family.JOINING.rank


_RANKS = {family: rank for rank, family in enumerate(Family)}
PLAIN_AQRE = tuple(family for family in Family if family is not Family.PAIRS)
"""A player meets these families with no variant."""
