"""What if: a supposed mark forces others, one after another, until a rule breaks.

Each forced mark holds in every solution that has the supposed one. No solution breaks a rule,
so none has the supposed mark, and its cell takes the other colour.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from aqre.engine.budget import OutOfBudget
from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.support.chains import (
    SHORT,
    SLACK,
    Leg,
    Plan,
    cut_down,
    length,
    shortest,
    shown,
)
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.inquiry import Inquiry, limit_to_beat

NAME = "probe"
_MOST_CUT_DOWN = 3


def find(inquiry: Inquiry, best: Deduction | None) -> Iterator[Deduction]:
    """The shortest what-if of basic steps, then any that harder steps make much shorter."""
    marks, suspects, counting = inquiry.marks, inquiry.suspects, inquiry.counting
    if inquiry.thorough:
        likeliest = sorted(suspects, key=lambda suspect: -_promise(counting, marks, suspect))
        if found := _first_short(inquiry.thorough, marks, likeliest, limit_to_beat(best)):
            yield found
        return
    if found := shortest_of(inquiry.basic, marks, suspects, limit_to_beat(best)):
        yield (best := found)
    if found := shortest_of(counting, marks, suspects, limit_to_beat(best), enough=3):
        yield found


def _promise(follower: Follower, marks: Marks, suspect: Ghost) -> float:
    """A mark that sets much off is likely to break a rule, and worth more if its opposite does."""
    wrong, right = (follower.settle(marks, ghost.marks) for ghost in (suspect, suspect.opposite))
    if wrong is None or right is None:
        return inf
    return (wrong.known ^ marks.known).bit_count() ** 2 * (right.known ^ marks.known).bit_count()


def _first_short(
    follower: Follower, marks: Marks, suspects: Sequence[Ghost], limit: int
) -> Deduction | None:
    """The first what-if that is short. Failing that, the best of the few that came nearest."""
    plans: list[Plan] = []
    free, best = follower.unlimited(), None
    with suppress(OutOfBudget):
        for suspect in refuted(follower, marks, suspects):
            if cells := follower.supports(marks, suspect.marks, limit + SLACK).contradiction:
                plan: Plan = (Leg(suspect, cells),)
                if length(plan) > SHORT + SLACK:
                    plans.append(plan)
                    continue
                plan = plan if length(plan) <= SHORT else cut_down(free, marks, plan) or plan
                if length(plan) <= limit and (found := shown(NAME, free, marks, plan)):
                    if found.chain <= SHORT:
                        return found
                    best, limit = found, found.chain - 1
    for plan in sorted(plans, key=length)[:_MOST_CUT_DOWN]:
        if limit >= SHORT and length(plan) <= limit + 2 * SLACK:
            best = shortest(NAME, free, marks, [plan], limit) or best
            limit = best.chain - 1 if best else limit
    return best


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
    follower: Follower, marks: Marks, suspects: Sequence[Ghost], limit: int, enough: int = 1
) -> Deduction | None:
    """The shortest what-if of at most `limit` ghosts, or the first of no more than `enough`."""
    plans: list[Plan] = []
    bound = limit + SLACK
    try:
        for suspect in refuted(follower, marks, suspects):
            if cells := follower.supports(marks, suspect.marks, bound).contradiction:
                plans.append((Leg(suspect, cells),))
                if length(plans[-1]) <= limit:
                    bound = length(plans[-1]) - 1
            if bound < enough:
                break
    except OutOfBudget:
        if not plans:
            raise
    return shortest(NAME, follower.unlimited(), marks, plans, limit)
