"""What if, with a fork: after a supposed mark, a second cell breaks a rule in either colour.

A solution with the supposed mark has all that it forces, and gives the second cell some colour.
Both colours lead to a broken rule, so no solution has the supposed mark.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from aqre.engine.budget import OutOfBudget
from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques.support.chains import LONGEST, SHORT, SLACK, Leg, Plan, length, shortest
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.geometry import nearby
from aqre.engine.techniques.support.inquiry import Inquiry

NAME = "fork"
_STEM = 10
"""The most ghosts on which one mark before the fork may rest."""
_GLANCED, _GLANCE = 8, 40
"""How many suspects, and how many of their forks, the first glance takes in."""
_SECOND_LOOK = 30
"""How many more forks are tried, once one works, in the hope of a shorter."""


def find(inquiry: Inquiry, best: Deduction | None) -> Iterator[Deduction]:
    """A glance for a short fork of plain steps. As the last resort, a long look for any."""
    marks, suspects = inquiry.marks, inquiry.suspects
    if inquiry.thorough is None:
        found = _short_fork(inquiry.counting, marks, suspects[:_GLANCED], SHORT, _GLANCE)
    else:
        follower = inquiry.thorough._replace(slow=())
        found = None if best else _short_fork(follower, marks, suspects, LONGEST, None)
    if found:
        yield found


def _short_fork(
    follower: Follower, marks: Marks, suspects: Sequence[Ghost], longest: int, tries: int | None
) -> Deduction | None:
    """The likeliest are tried first, so it need not be the very shortest."""
    best: Deduction | None = None
    patience = _SECOND_LOOK
    harmless: dict[Ghost, Marks] = {}
    try:
        for suspect, stem, pivot in islice(_forks(follower, marks, suspects), tries):
            if best and not (patience := patience - 1):
                break
            seen = harmless.get(suspect, BLANK)
            if seen.known >> pivot.cell & 1:
                continue
            cases = pivot, pivot.opposite
            ends = (follower.settle(stem, case.marks) for case in cases)
            if end := next((end for end in ends if end), None):
                harmless[suspect] = seen.plus(end)
                continue
            limit = best.chain - 1 if best else longest
            plan = _plan(follower, marks, suspect, stem.known, pivot.cell, limit)
            if plan and length(plan) <= limit + SLACK:
                best = shortest(NAME, follower.unlimited(), marks, [plan], limit) or best
    except OutOfBudget:
        if not best:
            raise
    return best


def _forks(
    follower: Follower, marks: Marks, suspects: Sequence[Ghost]
) -> Iterator[tuple[Ghost, Marks, Ghost]]:
    """Each suspect, what follows from it, and the quieter colour of a cell near that.

    Those come first where both colours set off the most by quota and quad alone.
    """
    grid, quick = follower.survey.grid, follower._replace(further=())
    ranked = []
    for suspect in suspects:
        stem = follower.settle(marks, suspect.marks)
        if stem is None or (stem.known & ~marks.known).bit_count() > LONGEST:
            stem = follower.supports(marks, suspect.marks, _STEM).marks
        ghosts = stem.known & ~marks.known
        for cell in each(nearby(grid, ghosts) & ~stem.known):
            sizes = []
            for colour in (Colour.SHADED, Colour.WHITE):
                end = quick.settle(stem, Ghost(cell, colour).marks)
                size = (end.known & ~stem.known).bit_count() if end else LONGEST
                sizes.append((size, colour))
            (least, colour), (most, _) = sorted(sizes)
            ranked.append((least * most * ghosts.bit_count(), suspect, stem, Ghost(cell, colour)))
    ranked.sort(key=lambda fork: -fork[0])
    return (fork[1:] for fork in ranked)


def _plan(
    follower: Follower, marks: Marks, suspect: Ghost, stem: Cells, pivot: Cell, limit: int
) -> Plan | None:
    prongs = []
    shared = 1 << suspect.cell
    for case in (Ghost(pivot, Colour.SHADED), Ghost(pivot, Colour.WHITE)):
        cells = follower.supports(marks, suspect.marks.plus(case.marks), limit).contradiction
        if cells is None:
            return None
        shared |= cells
        prongs.append(Leg(case, cells | 1 << pivot, after=0))
    # Whatever the suspect forces by itself is shown once, before the fork.
    reached = follower.settle(marks, suspect.marks, shared & stem)
    if reached is None:
        return None
    shared &= reached.known
    return (Leg(suspect, shared), *(leg._replace(cells=leg.cells & ~shared) for leg in prongs))
