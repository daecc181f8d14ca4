"""Mastery is how well the player knows a family, judged by what they have lately shown of it."""

import time
from collections.abc import Collection
from enum import IntEnum, StrEnum
from typing import NamedTuple

KEPT = 20
"""So many showings of one family are stored."""
_FADE = 0.8
"""Each showing counts this much of the one after it."""
_PRACTISED_FROM, _MASTERED_FROM, _SOLVES_TO_MASTER, _SURE = 3, 8, 2, 0.8
_RUSTY_AFTER = 14 * 24 * 3600 * 1000


class Showing(StrEnum):
    """A showing is how the player fared with a family on one occasion."""

    SOLVED = "solved"
    """A solve needed it, and the player got past that with no help."""
    PRACTISED = "practised"
    MISSED = "missed"
    """A position of practice went wrong, or a hint had to take the step."""


class Shown(NamedTuple):
    """This is one showing, with its time."""

    when: int
    """The time is in milliseconds since 1970. In a merge it tells one showing from another."""
    what: Showing


class Mastery(IntEnum):
    """These are the stages through which the player takes a family."""

    NOT_MET = 0
    MET = 1
    PRACTISED = 2
    MASTERED = 3


def now() -> int:
    """Return the time in milliseconds since 1970."""
    return time.time_ns() // 10**6


def sureness(showings: Collection[Shown]) -> float:
    """Return the share that went well. The latest count most, and a few count for little."""
    weights = [(_FADE**age, one) for age, one in enumerate(sorted(showings, reverse=True))]
    good = sum(weight for weight, one in weights if one.what is not Showing.MISSED)
    return good / (0.5 + sum(weight for weight, _ in weights))


def mastery(showings: Collection[Shown], *, is_met: bool) -> Mastery:
    kinds = [one.what for one in showings if one.what is not Showing.MISSED]
    is_proved = len(kinds) >= _MASTERED_FROM and kinds.count(Showing.SOLVED) >= _SOLVES_TO_MASTER
    if is_proved and sureness(showings) >= _SURE:
        return Mastery.MASTERED
    if len(kinds) >= _PRACTISED_FROM and sureness(showings) >= _SURE / 2:
        return Mastery.PRACTISED
    return Mastery.MET if showings or is_met else Mastery.NOT_MET


def is_rusty(showings: Collection[Shown]) -> bool:
    """Tell whether a family was shown once, but not in the last two weeks."""
    return bool(showings) and now() - max(showings).when > _RUSTY_AFTER
