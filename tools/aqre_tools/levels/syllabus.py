"""The syllabus says what the course teaches, in what order and on what boards."""

from typing import NamedTuple

from aqre.engine.generator import Request
from aqre.engine.rating import Difficulty


class Unit(NamedTuple):
    """A unit is the plan of one chapter, with a request for each place in it."""

    title: str
    teaches: str | None
    places: tuple[Request, ...]
    drawn: int
    """Each place gets so many candidates at a time. A rare family is slow to make."""
    patience: float


def _unit(title: str, family: str, sides: tuple[int, ...], drawn: int = 3) -> Unit:
    """Plan a chapter, whose boards may need the ideas of earlier chapters but of no later one."""
    places = tuple(Request(side, side, family=family) for side in sides)
    return Unit(title, family, places, drawn, 0.25 if drawn > 2 else 0.4)


ABOUT = "Next: one idea at a time"
_GROWING = (5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 10, 10)
_FINALE = (
    *(("counting", 10, "hard"), ("barriers", 10, "hard")) * 3,
    *(("what-if", 10, "hard"),) * 2,
)
SYLLABUS = (
    _unit("Joining up", "joining", _GROWING[:-1]),
    _unit("Reach", "reach", _GROWING),
    _unit("Counting lines", "counting", _GROWING),
    # The next three families seldom finish a board without a barrier, so barriers come first.
    _unit("Barriers", "barriers", _GROWING),
    _unit("Weaving", "weaving", (7, 7, 7, 7, 8, 8, 8, 8), 1),
    _unit("One in each", "one-each", (8, 8, 9, 9, 10)),
    _unit("Spanning", "spanning", (5,) * 6, 1),
    _unit("What if", "what-if", (5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9), 2),
    _unit("Long what-ifs", "cases", (6, 6, 7, 7), 1),
    Unit(
        "All together",
        None,
        tuple(Request(n, n, family=f, difficulty=Difficulty(d)) for f, n, d in _FINALE),
        1,
        0.3,
    ),
)
