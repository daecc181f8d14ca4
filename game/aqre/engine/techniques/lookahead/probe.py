"""What if: a supposed mark forces others, one after another, until a rule breaks.

Each forced mark holds in every solution that has the supposed one. No solution breaks a rule,
so none has the supposed mark, and its cell takes the other colour.
"""

from collections.abc import Iterator, Sequence

from aqre.engine.budget import OutOfBudget
from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.support.chains import SLACK, Leg, Plan, length, shortest
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.inquiry import Inquiry, limit_to_beat

NAME = "probe"


def find(inquiry: Inquiry, best: Deduction | None) -> Iterator[Deduction]:
    """The shortest what-if of basic steps, then any that harder steps make much shorter."""
    marks = inquiry.marks
    if found := shortest_of(inquiry.basic, marks, inquiry.suspects, limit_to_beat(best)):
        yield (best := found)
    wrong = list(refuted(inquiry.harder[-1], marks, inquiry.suspects))
    for follower in inquiry.harder:
        if found := shortest_of(follower, marks, wrong, limit_to_beat(best)):
            yield (best := found)


def refuted(follower: Follower, marks: Marks, suspects: Sequence[Ghost]) -> Iterator[Ghost]:
    """The suspects that lead to a broken rule, however far on."""
    harmless = BLANK
    for suspect in suspects:
        # What follows from a mark that breaks nothing cannot break anything itself.
        if not suspect.marks.within(harmless):
            if (end := follower.settle(marks, suspect.marks)) is None:
                yield suspect
            else:
                harmless = harmless.plus(end)


def shortest_of(
    follower: Follower, marks: Marks, suspects: Sequence[Ghost], limit: int
) -> Deduction | None:
    """The shortest what-if of at most `limit` ghosts; among equals, the earliest suspect's."""
    plans: list[Plan] = []
    bound = limit + SLACK
    try:
        for suspect in refuted(follower, marks, suspects):
            if cells := follower.supports(marks, suspect.marks, bound).contradiction:
                plans.append((Leg(suspect, cells),))
                if length(plans[-1]) <= limit:
                    bound = length(plans[-1]) - 1
            if not bound:
                break
    except OutOfBudget:
        if not plans:
            raise
    return shortest(NAME, follower.unlimited(), marks, plans, limit)
