"""Looking ahead finds the what-if with the least whole load, over all the marks that are wrong.

It works in rounds, each slower than the last, and ends after the first that gives a short one. Only
the first round cares in what order the suspects come. So a review can tell what any hint might have
given: it asks that round about the one mark, and otherwise asks for a hint itself.
"""

from collections.abc import Container, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.deduction import (
    AIM,
    LIMIT,
    Note,
    WhatIf,
    ghosts_of,
    is_rule,
    new_facts,
    whole_load,
    within,
)
from aqre.engine.geometry import with_touching
from aqre.engine.grid import each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques import counting, joining, pairs, plain, routes, spanning, weaving
from aqre.engine.techniques.position import Finder, Position
from aqre.engine.techniques.trial import Trial, tightened, what_if
from aqre.engine.variants import ties

_QUICK: tuple[Finder, ...] = (joining.owed, counting.least, counting.most)
_SLOW: tuple[Finder, ...] = (routes.too_costly, joining.barrier, weaving.weave)
_SLOWEST: tuple[Finder, ...] = (
    routes.barred_route,
    routes.only_route,
    routes.joins,
    counting.shared,
)
_AT_A_GLANCE, _SHORT = 2, 5
"""A what-if with the first load is taken at once, and one with the second after round one."""
_WITHOUT_FACTS = 16
"""Up to this load, one chain is easier to follow than a shorter argument in parts."""
_SLACK = 1.6
"""Tightening seldom shortens a what-if by more than this factor."""
_CANDIDATES = 4
"""This many of a round's shortest what-ifs are tightened."""
_LARGEST_FACT, _MOST_FACTS = 4, 4
"""These limit the marks in a fact, and the new facts in an argument."""
_FACTS_TRIED = 3
"""This many of the shortest facts beside a stalled trial are each given a try."""
_NAMES = "PQRSTUVW"


class _Refutation(NamedTuple):
    """Refutations sort by their whole load, and then by how many of their parts need thought."""

    load: int
    thought: int
    supposed: Marks
    argument: WhatIf

    @staticmethod
    def of(argument: WhatIf) -> "_Refutation":
        thought = sum(not is_rule(part) for part in within(argument))
        return _Refutation(whole_load(argument), thought, argument.supposed, argument)


def look_ahead(
    position: Position, suspects: Sequence[Marks], budget: Budget, *, may_be_long: bool = True
) -> WhatIf | None:
    """Return the shortest argument against any suspect. Only a long one may prove facts."""
    lookout = _Lookout(position, budget, LIMIT + 1 if may_be_long else _SLACK * AIM)
    with suppress(OutOfBudget):
        lookout.go_through(suspects, may_prove=may_be_long)
    return lookout.best if lookout.least <= (LIMIT if may_be_long else AIM) else None


def probe(
    position: Position, suspects: Sequence[Marks], budget: Budget, finders: Sequence[Finder]
) -> WhatIf | None:
    """Return the shortest what-if that these techniques give, however long it is."""
    lookout = _Lookout(position, budget, inf)
    lookout.suppose(suspects, finders)
    lookout.tighten(finders)
    return lookout.best


class _Lookout:
    """A lookout keeps the shortest argument so far against each suspect that has a likely one."""

    def __init__(self, position: Position, budget: Budget, least: float) -> None:
        self._position, self._budget, self.least = position, budget, least
        self._found: dict[Marks, _Refutation] = {}
        self._broken = BLANK
        """These suspects have broken a rule, so slower techniques would get no turn with them."""

    @property
    def best(self) -> WhatIf | None:
        """Return the shortest. Among equals that is the first found, or else the first in place."""
        found = self._found.values()
        best = min(found, key=lambda one: one[: 2 if one.load <= _SHORT else 3], default=None)
        return best.argument if best else None

    def go_through(self, suspects: Sequence[Marks], *, may_prove: bool) -> None:
        """Work through the rounds, with ever slower techniques, until an argument is short."""
        quick = _quick(self._position)
        slow, every = (*quick, *_SLOW), (*quick, *_SLOW, *_SLOWEST)
        self.suppose(suspects, quick)
        self.tighten(quick)
        if self.least <= _SHORT:
            return
        self._budget.spent = 0  # It has depended on the order.
        stalled = self.suppose(sorted(suspects, key=lambda suspect: suspect.known), slow)
        for finders in (slow, every):
            self.tighten(finders)
            if self.least <= AIM:
                return
        tightened_already = set(self._found)
        stalled = self.suppose([trial.supposed for trial in stalled], every)
        self.tighten(every, tightened_already)
        if may_prove and self.least > _WITHOUT_FACTS:
            for trial in sorted(stalled, key=lambda trial: -trial.marks.known.bit_count()):
                if self.least > AIM and (argument := self._with_facts(trial, slow)):
                    self._polish(argument, (*every, plain.notes))

    def suppose(self, suspects: Sequence[Marks], finders: Sequence[Finder]) -> list[Trial]:
        """Try each suspect, and return the trials that break no rule."""
        stalled, harmless = [], BLANK
        for suspect in suspects:
            if self.least <= _AT_A_GLANCE or suspect.within(harmless.plus(self._broken)):
                continue
            trial = Trial(self._position, suspect, finders, self._budget)
            if trial.is_broken:
                self._broken = self._broken.plus(suspect)
                self._keep(trial.argument(_SLACK * self.least))
            else:
                harmless = harmless.plus(trial.marks)
                stalled.append(trial)
        return stalled

    def tighten(self, finders: Sequence[Finder], but: Container[Marks] = ()) -> None:
        """Shorten the likeliest arguments so far, except those against the suspects in `but`."""
        likely = sorted(one for one in self._found.values() if one.supposed not in but)
        for load, *_, argument in likely[:_CANDIDATES]:
            if self.least > _AT_A_GLANCE + 1 and load <= _SLACK * min(self.least, LIMIT):
                for shorter in tightened(self._position, argument, finders, self._budget):
                    self._keep(shorter)

    def _with_facts(self, trial: Trial, finders: Sequence[Finder]) -> WhatIf | None:
        """Get a stalled trial on, by facts that a further mark cannot stand with a few ghosts."""
        facts: list[Note] = []
        citing = (*finders, plain.notes)
        while len(facts) < _MOST_FACTS and (more := self._facts_beside(trial, finders)):
            tries = [
                Trial(self._knowing(*facts, fact), trial.supposed, citing, self._budget)
                for fact in more[:_FACTS_TRIED]
            ]
            if any(one.is_broken for one in tries):
                arguments = filter(None, (one.argument(_SLACK * self.least) for one in tries))
                return min(arguments, key=whole_load, default=None)
            trial = max(tries, key=_promise)
            facts.append(trial.position.notes[-1])
        return None

    def _facts_beside(self, trial: Trial, finders: Sequence[Finder]) -> list[Note]:
        """Return the facts that can be proved about cells that touch a trial's ghosts."""
        real, (shaded, white) = self._position.marks.known, trial.marks
        now = self._position._replace(shaded=shaded, white=white, real=real)
        near = with_touching(now.constraints.grid, trial.marks.known & ~real) & now.open
        harmless, facts = BLANK, []
        for cell in each(near):
            for case in (Marks(1 << cell, 0), Marks(0, 1 << cell)):
                if case.within(harmless):
                    continue
                tried = Trial(now, case, finders, self._budget)
                harmless = harmless if tried.is_broken else harmless.plus(tried.marks)
                if struck := tried.argument(self.least * 0.7):
                    supposed = case.plus(struck.cited.only(~real))
                    if supposed.known.bit_count() <= _LARGEST_FACT:
                        proof = what_if(supposed, struck.chain, struck.ending)
                        facts.append(Note(supposed.opposite, proof))
        return sorted(facts, key=lambda fact: whole_load(fact.reason))

    def _polish(self, argument: WhatIf, citing: Sequence[Finder]) -> None:
        """Keep an argument, once it and its new facts are tightened, and those are named."""
        if whole_load(argument) > _SLACK * self.least:
            return
        budget = self._budget
        argument = _tightest(self._knowing(*new_facts(argument)), argument, citing, budget)
        taken = {fact.name for fact in self._position.notes}
        names, facts = (name for name in _NAMES if name not in taken), []
        for fact, name in zip(new_facts(argument), names, strict=False):
            assert isinstance(fact.reason, WhatIf)
            facts.append(
                Note(fact.marks, _tightest(self._position, fact.reason, citing, budget), name)
            )
        room = ghosts_of(argument)
        self._keep(Trial(self._knowing(*facts), argument.supposed, citing, budget, room).argument())

    def _knowing(self, *facts: Note) -> Position:
        return self._position._replace(notes=(*self._position.notes, *facts))

    def _keep(self, argument: WhatIf | None) -> None:
        if argument:
            new = _Refutation.of(argument)
            if (old := self._found.get(new.supposed)) is None or new[:2] < old[:2]:
                self._found[new.supposed], self.least = new, min(self.least, new.load)


def _quick(position: Position) -> tuple[Finder, ...]:
    """Return the techniques that are tried first. Most have a turn only where they may apply."""
    finders: list[Finder] = [plain.notes] if position.notes else []
    if ties(position.constraints):
        finders += pairs.in_line, pairs.in_count
    finders += _QUICK
    if position.constraints.rows:
        finders.append(counting.across_rows)
    if spanning.is_tight(position):
        finders.append(spanning.spanning)
    return tuple(finders)


def _promise(trial: Trial) -> int:
    """Return how far a trial has come, less what its last fact took to prove."""
    return trial.marks.known.bit_count() - whole_load(trial.position.notes[-1].reason)


def _tightest(
    position: Position, argument: WhatIf, finders: Sequence[Finder], budget: Budget
) -> WhatIf:
    return [argument, *tightened(position, argument, finders, budget)][-1]
