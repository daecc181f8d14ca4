"""Looking ahead: which mark to suppose, and how far to go for a short argument."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.deduction import AIM, LIMIT, Deduction, WhatIf, load
from aqre.engine.geometry import with_touching
from aqre.engine.grid import each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques import counting, joining, notes, pairs, plain, routes, spanning, weaving
from aqre.engine.techniques.position import Finder, Position
from aqre.engine.techniques.trial import Trial, tightened
from aqre.engine.variants import ties

_QUICK: tuple[Finder, ...] = (joining.owed, counting.least, counting.most)
_SLOW: tuple[Finder, ...] = (routes.too_costly, joining.barrier, weaving.weave)
_PLAIN = 3
"""A what-if with this load is taken at once."""
_PATIENCE = 3
"""How many more marks are supposed in the hope of saving each further ghost."""
_GOOD = 7
"""With no more load than this, harder techniques are not tried in search of less."""
_CANDIDATES = 3
"""How many of the shortest what-ifs are tightened and cut, while none is within the aim."""
_MOST_NOTES = 6
"""A mark that needs more new notes than this is trial and error, however short each of them is."""


def probe(
    position: Position, suspects: Sequence[Marks], budget: Budget, finders: Sequence[Finder]
) -> WhatIf | None:
    """The shortest what-if among the first few suspects that break a rule."""
    found = _refuted(position, suspects, finders, budget, [])
    return tightened(position, found[0], finders, budget.unlimited()) if found else None


def look_ahead(
    position: Position, suspects: Sequence[Marks], budget: Budget, may_split: bool = True
) -> WhatIf | None:
    """A short argument against one of the suspects, which are best given nearest first."""
    best: WhatIf | None = None
    stalled: list[Trial] = []
    with suppress(OutOfBudget):
        for finders in (_quick(position), (*_quick(position), *_SLOW)):
            stalled.clear()
            found = _refuted(position, suspects, finders, budget, stalled)
            for argument in (
                one for one in found[:_CANDIDATES] if load(one) <= 1.5 * load(found[0])
            ):
                best = _better(best, _shortened(position, argument, budget, may_split))
                if is_within(best, AIM):
                    return best
        if may_split and not (best and is_within(best, AIM)):
            for argument in _splits(position, stalled, budget):
                best = _better(best, _shortened(position, argument, budget, may_split))
                if is_within(best, AIM):
                    break
    return best if best and is_within(best, LIMIT) else None


def is_within(argument: WhatIf, most: int) -> bool:
    step = Deduction("", BLANK, argument)
    return all(one.load <= most for one in (step, *step.groundwork))


def _quick(position: Position) -> tuple[Finder, ...]:
    """Those that are tried first. Most have their turn only where they may apply."""
    spans = (spanning.spanning,) * spanning.is_tight(position)
    tied = (pairs.in_line, pairs.in_count) * bool(ties(position.constraints))
    rows = (counting.across_rows,) * bool(position.constraints.rows)
    return (plain.notes,) * bool(position.notes) + tied + _QUICK + rows + spans


def _better(best: WhatIf | None, other: WhatIf) -> WhatIf:
    def key(argument: WhatIf) -> tuple[int, int]:
        steps = Deduction("", BLANK, argument).groundwork
        return max(AIM, load(argument)), load(argument) + sum(step.load for step in steps)

    return min(best, other, key=key) if best else other


def _shortened(position: Position, argument: WhatIf, budget: Budget, may_note: bool) -> WhatIf:
    if _PLAIN < load(argument) <= LIMIT and not any(
        isinstance(r, WhatIf) for _, r in argument.chain
    ):
        finders = (*_quick(position), *(() if load(argument) <= _GOOD else _SLOW))
        argument = tightened(position, argument, finders, budget)
    return notes.cut(argument, position.shaded | position.white, _MOST_NOTES if may_note else 0)


def _refuted(
    position: Position,
    suspects: Sequence[Marks],
    finders: Sequence[Finder],
    budget: Budget,
    stalled: list[Trial],
) -> list[WhatIf]:
    """What-ifs that break a rule, shortest first. The trials that do not go into `stalled`."""
    found: list[tuple[int, WhatIf]] = []
    harmless, least = BLANK, LIMIT * 9
    for place, suspect in enumerate(suspects):
        if place > _PATIENCE * (least - _PLAIN) or least <= _PLAIN:
            break
        if suspect.within(harmless):
            continue
        trial = Trial(position, suspect, finders, budget)
        if trial.is_broken:
            argument = trial.argument()
            found.append((load(argument), argument))
            least = min(least, found[-1][0])
        else:
            harmless = harmless.plus(trial.marks)
            stalled.append(trial)
    return [argument for _, argument in sorted(found, key=lambda one: one[0])]


def _splits(position: Position, stalled: list[Trial], budget: Budget) -> Iterator[WhatIf]:
    """What-ifs that get on by striking out one colour of a further cell, here and there."""
    grid, real = position.constraints.grid, position.shaded | position.white
    for trial in sorted(stalled, key=lambda trial: -trial.marks.known.bit_count()):
        for _ in range(_MOST_NOTES):
            now = position._replace(shaded=trial.marks.shaded, white=trial.marks.white, real=real)
            near = with_touching(grid, trial.marks.known & ~real) & now.open
            cases = [
                one for cell in each(near) for one in (Marks(1 << cell, 0), Marks(0, 1 << cell))
            ]
            found = _refuted(now, cases, _quick(position), budget, [])
            if not found:
                break
            for struck in found:
                kept = struck.supposed.opposite
                if not trial.is_broken and not kept.known & trial.marks.known:
                    trial.add(kept, [(*kept, lambda struck=struck: struck)])
            if trial.is_broken:
                yield trial.argument()
                break
