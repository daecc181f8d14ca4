"""Cutting a long what-if into short ones, each of which ends in a note that the next cites.

A *front* is a set of ghosts from which some later part of the argument follows. If that part is
short and the front is small, the part becomes a note: these few marks cannot all stand.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aqre.engine.deduction import AIM, SPLIT, Forced, Note, Noted, Reason, WhatIf, load
from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.trial import what_if

LARGEST = 5
"""The most cells in a note that a step makes."""
_FRONTS = 24
"""How many fronts are looked at, behind each ghost."""


class _Part(NamedTuple):
    """A link, or with no `cells` the ending."""

    cells: Cells
    needs: Cells
    """The ghosts that it cites."""
    load: int
    splits: bool = False


def cut(argument: WhatIf, real: Cells, most: int, aim: int = AIM) -> WhatIf:
    """The argument with up to `most` parts made into notes, until its load is within the aim.

    `real` holds the marks that are no ghosts.
    """
    chain = list(argument.chain)
    for place, (marks, reason) in enumerate(chain):
        if isinstance(reason, WhatIf):
            # As a note, a struck case must also suppose the ghosts that it cites.
            room = AIM - (reason.cited.known & ~real).bit_count()
            chain[place] = Forced(marks, cut(reason, real, 2, room))
    argument = argument._replace(chain=tuple(chain))
    while most and load(argument) > aim:
        parts = [
            _part(marks, reason, real)
            for marks, reason in (*argument.chain, (BLANK, argument.ending))
        ]
        if not (best := min(_cuts(parts, argument.supposed.known, aim), default=None)):
            break
        argument, most = _with_note(argument, *best[1:]), most - 1
    return argument


def _part(marks: Marks, reason: Reason, real: Cells) -> _Part:
    splits = isinstance(reason, WhatIf)
    return _Part(marks.known, reason.cited.known & ~real, load(reason) + SPLIT * splits, splits)


def _cuts(
    parts: list[_Part], supposed: Cells, aim: int
) -> Iterator[tuple[tuple[int, int], int, Cells, Cells]]:
    """For each useful note: how little it leaves, the part that it stands for, its front, and the
    ghosts behind that front."""
    before = _total(parts, supposed)
    for place, part in enumerate(parts):
        if part.cells & part.cells - 1:
            continue
        # In a note, the case that a split strikes is one of the supposed marks.
        queue, seen = [(part.needs, 0, part.load - (SPLIT + 1) * part.splits)], {part.needs}
        for front, behind, own in queue:
            size = (front | part.cells).bit_count()
            if size <= LARGEST and (behind or part.load > 1) and size + own <= AIM:
                after = _total(
                    [*parts[:place], _Part(part.cells, front, 1), *parts[place + 1 :]], supposed
                )
                if after < before:
                    yield (max(after, aim) + size, max(after, size + own)), place, front, behind
            for cells, needs, cost, _ in parts[:place]:
                if (gone := cells & front) and len(queue) < _FRONTS:
                    wider = front ^ gone | needs & ~behind
                    more = own + gone.bit_count() + (0 if cells & behind else cost)
                    is_narrow = wider.bit_count() <= max(LARGEST + 1, front.bit_count())
                    if is_narrow and more < AIM and wider not in seen:
                        seen.add(wider)
                        queue.append((wider, behind | gone, more))


def _total(parts: list[_Part], supposed: Cells) -> int:
    """The load of the parts that the ending needs."""
    _, needed, total, _ = parts[-1]
    for cells, needs, cost, _ in parts[-2::-1]:
        if cells & needed:
            total += cost + (cells & needed).bit_count()
            needed |= needs
    return total + supposed.bit_count()


def _with_note(argument: WhatIf, place: int, front: Cells, behind: Cells) -> WhatIf:
    _, ghosts, chain, ending = argument
    for marks, _ in chain:
        ghosts = ghosts.plus(marks)
    marks, last = chain[place] if place < len(chain) else (BLANK, ending)
    links = [Forced(made.only(behind), reason) for made, reason in chain if made.known & behind]
    standing = ghosts.plus(argument.cited).only(front)
    if isinstance(last, WhatIf):
        links, last = [*links, *last.chain], last.ending
    else:
        last = last._replace(cited=last.cited.plus(marks.opposite))
    supposed = standing.plus(marks.opposite)
    noted = Noted(standing, Note(supposed.opposite, what_if(supposed, links, last)))
    if place == len(chain):
        return what_if(argument.supposed, chain, noted)
    return what_if(
        argument.supposed, (*chain[:place], Forced(marks, noted), *chain[place + 1 :]), ending
    )
