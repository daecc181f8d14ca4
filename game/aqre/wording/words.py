"""What each technique has to say, in two voices."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Deduction
from aqre.engine.puzzle import Puzzle

Saying: TypeAlias = str | Callable[[Puzzle, Deduction], str]
"""Fixed words, or words made for one step."""


class Terminal(NamedTuple):
    """A direct technique with nothing drawn, so places go by row and column."""

    argument: Saying
    """Whole sentences, without the conclusion."""
    brief: Saying | None = None
    """A few words on why a mark follows, if a look-ahead may use the technique."""
    ending: Saying | None = None
    """A clause on the broken rule, if it can end a look-ahead. `{spot}` stands for the place."""
    harm: str = "leaves a region no filling"
    """The ending in three or four words."""
    outcome: Saying | None = None
    """A clause that gives several cells one colour, where the usual one will not do."""
    sums_up_cases: bool = False
    """Whether the argument already says that its cases agree."""


class Board(NamedTuple):
    """A direct technique beside its picture: short sentences that point at what is drawn.

    A step's regions are "outlined", its lines of four are "framed", and the cells that it decides
    are "ringed". No sentence names a row or a column.
    """

    reason: Saying
    """Why the marks follow, without the conclusion. It must stand alone inside a look-ahead."""
    breaks: Saying | None = None
    """Which rule is broken, if the technique can end a look-ahead."""
    opening: Saying | None = None
    """What to notice first, if the reason is easier to take in two frames."""
    case: str = "Way {number} of {count}."
    """Goes with each of the step's cases."""
    outlined: int | None = None
    """How many of the step's regions the sentences speak of, if not all."""
    framed: int | None = None
    """The same for its lines of four. Further regions and lines only promise shading."""
    wall: bool = False
    """Whether the white cells that the step rests on are drawn as a wall."""
    group: bool = False
    """Whether the shading in the step's area is outlined."""
    route: bool = False
    """Whether the cheapest route through the step's first region is drawn."""


class Words(NamedTuple):
    """A look-ahead is told from its branches, so it needs only the first two."""

    title: str
    nudge: str
    """What kind of thing to look for in the lit area. It gives no mark away."""
    terminal: Terminal | None = None
    board: Board | None = None


def say(saying: Saying | None, puzzle: Puzzle, step: Deduction) -> str:
    if saying is None:
        raise LookupError(f"the technique {step.technique!r} has no words for this use")
    return saying if isinstance(saying, str) else saying(puzzle, step)
