"""What the tutor hands to a technique that looks ahead."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.grid import Cell
from aqre.engine.marks import Marks
from aqre.engine.techniques.support.chains import LONGEST, SHORT
from aqre.engine.techniques.support.following import Follower

_SAVING = 3
"""The ghosts that a look-ahead must save to be worth harder steps."""


class Inquiry(NamedTuple):
    marks: Marks
    suspects: Sequence[Ghost]
    """The marks that are worth supposing, nearest to the player first. No step rests on this."""
    near: Cell
    """Where the player is looking."""
    basic: Follower
    """It follows a supposed mark with the ladder's own steps."""
    counting: Follower
    """This also counts. All the followers share one budget."""
    thorough: Follower | None
    """This takes every direct step, the slow ones last. It is withheld at first, so that a short
    argument of plain steps is preferred, whichever technique it belongs to."""


LookAheadFinder: TypeAlias = Callable[[Inquiry, Deduction | None], Iterator[Deduction]]
"""A look-ahead technique. Given the best step so far, it yields ever better ones.

The tutor takes the last that was yielded, and stops asking once one is short enough or the
budget is spent.
"""


def limit_to_beat(best: Deduction | None) -> int:
    """The most ghosts that a harder look-ahead may show, to be better than this one."""
    if best is None:
        return LONGEST
    return max(best.chain - _SAVING, SHORT if best.chain > SHORT else 0)
