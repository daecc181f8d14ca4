"""Looking ahead finds the what-if with the least whole load, over all the marks that are wrong.

It works in rounds, each slower than the last, and ends after the first that gives a short one. Only
the first round cares in what order the suspects come. So a review can tell what any hint might have
given: it asks that round about the one mark, and otherwise asks for a hint itself.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.deduction import (
    AIM,
    LIMIT,
    Forced,
    Note,
    Reason,
    WhatIf,
    ghosts_of,
    is_rule,
    load,
    new_facts,
    whole_load,
    within,
)
from aqre.engine.grid import Cells, singly, union
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import ANYWHERE, Constraints
from aqre.engine.techniques import counting, joining, pairs, plain, routes, spanning, weaving
from aqre.engine.techniques.position import Finder, Finding, Position
from aqre.engine.variants import ties

_SLOW: list[Finder] = [routes.too_costly, joining.barrier, weaving.weave]
_SLOWEST: list[Finder] = [routes.barred_route, routes.only_route, routes.joins, counting.shared]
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
_LINK_STEPS = 12
"""Finding a ghost's reason is charged as this many tries of the quickest technique."""
_NAMES = "PQRSTUVW"


class _Refutation(NamedTuple):
    """Refutations sort by their whole load, and then by how many of their parts need thought."""

    load: int
    thought: int
    supposed: Marks
    argument: WhatIf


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


class _Trial:
    """A trial follows a supposed mark until a rule breaks, and traces back what that needed.

    It runs the rules' own `propagate` with some techniques besides, and records each pass. The
    position must have nothing left to give those techniques. Ghosts go only in `room`.
    """

    def __init__(
        self,
        position: Position,
        supposed: Marks,
        finders: Sequence[Finder],
        budget: Budget,
        room: Cells = ANYWHERE,
    ) -> None:
        self.position, self.supposed = position, supposed
        self._finders, self._budget = finders, budget
        self.marks = position.marks.plus(supposed)
        self._given = self.marks.known
        self._room = room | self._given
        self._seen = [position.shaded | position.white] * len(finders)
        self._ending: Callable[[], Reason] | None = None
        self._trail: list[tuple[Marks, Marks, Sequence[Finding]]] = []
        """This holds the marks before and after each pass, and its findings unless it was plain."""
        self.is_broken = not position.constraints.propagate(
            *self.marks, supposed.known, None, self._further, watch=self._record
        )

    def argument(self, most: float = inf) -> WhatIf | None:
        """Return the ghosts that the broken rule needs, each with its reason, if it is broken.

        It gives up as soon as their load is past the `most`.
        """
        if not self.is_broken:
            return None
        ending, chain = (self._ending(), []) if self._ending else self._plain_ending()
        needed = ending.cited.known | union(link.reason.cited.known for link in chain)
        total, unknown = load(ending), self.position.open
        for before, after, findings in reversed(self._trail):
            while wanted := needed & before.changes(after):
                cell = wanted & -wanted
                now = self._at(before, self._given | needed, cell)
                shaded, white = after.only(wanted)
                choices = [
                    Forced(Marks(to_shade & shaded, to_whiten & white), why())
                    for to_shade, to_whiten, why in findings or _plainly(now)
                    if (to_shade & shaded | to_whiten & white) & cell
                ]
                link = min(choices, key=partial(_cost, now)) if len(choices) > 1 else choices[0]
                self._budget.spend(_LINK_STEPS * len(choices))
                chain.append(link)
                needed = needed & ~link.marks.known | link.reason.cited.known
                total += link.marks.size + load(link.reason)
                if total + (needed & unknown).bit_count() > most:
                    return None
        return _pruned(self.supposed, chain[::-1], ending)

    def _at(self, marks: Marks, real: Cells, changed: Cells = ANYWHERE) -> Position:
        return Position(self.position.constraints, *marks, self.position.notes, changed, real)

    def _record(self, shaded: Cells, white: Cells, findings: Sequence[Finding] = ()) -> Marks:
        """Keep those marks of a pass that lie in the room, and return them."""
        after = shaded & self._room, white & self._room
        if after != self.marks:
            before, self.marks = self.marks, Marks(*after)
            self._trail.append((before, self.marks, findings))
        return self.marks

    def _further(
        self, constraints: Constraints, shaded: Cells, white: Cells, _: Cells
    ) -> Marks | None:
        """Add all that the first technique with anything to say can mark."""
        known, real = shaded | white, self.position.real & self._given | self.supposed.known
        notes = self.position.notes
        for place, find in enumerate(self._finders):
            self._budget.spend(1 + place * place // 4)  # The later ones are the slower.
            position = Position(constraints, shaded, white, notes, known ^ self._seen[place], real)
            self._seen[place], findings, more, fewer = known, [], 0, 0
            for finding in find(position):
                to_shade, to_whiten, why = finding
                if not to_shade | to_whiten:
                    self._ending = why
                    return None
                findings.append(finding)
                more |= to_shade
                fewer |= to_whiten
            if (more | fewer) & self._room:
                # A cell that is forced both ways turns white, and the next pass finds the clash.
                return self._record(shaded | more & ~fewer, white | fewer, findings)
        return self.marks

    def _plain_ending(self) -> tuple[Reason, list[Forced]]:
        """Return a rule that is plainly broken, if need be by a ghost that two rules pull apart."""
        now = self._at(self.marks, self._given)
        findings = _plainly(now)
        if broken := [why() for shaded, white, why in findings if not shaded | white]:
            return min(broken, key=lambda reason: now.ghosts_in(reason.cited)), []
        clashes = []
        for (_, to_whiten, why), (to_shade, _, against) in product(findings, repeat=2):
            if both := to_whiten & to_shade:
                link, ending = Forced(Marks(0, both & -both), why()), against()
                clashes.append((ending._replace(cited=ending.cited.plus(link.marks)), link))
        ending, link = min(clashes, key=lambda c: now.ghosts_in(c[0].cited.plus(c[1].reason.cited)))
        return ending, [link]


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
        slow, every = quick + _SLOW, quick + _SLOW + _SLOWEST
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
            for trial in sorted(stalled, key=lambda trial: -trial.marks.size):
                if self.least > AIM and (argument := self._with_facts(trial, slow)):
                    self._polish(argument, (*every, plain.notes))

    def suppose(self, suspects: Sequence[Marks], finders: Sequence[Finder]) -> list[_Trial]:
        """Try each suspect, and return the trials that break no rule."""
        stalled, harmless = [], BLANK
        for suspect in suspects:
            if self.least <= _AT_A_GLANCE or suspect.within(harmless.plus(self._broken)):
                continue
            trial = self._try(suspect, finders)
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
        for one in likely[:_CANDIDATES]:
            if self.least > _AT_A_GLANCE + 1 and one.load <= _SLACK * min(self.least, LIMIT):
                for shorter in self._tightened(one.argument, finders):
                    self._keep(shorter)

    def _tightened(
        self, argument: WhatIf, finders: Sequence[Finder], *facts: Note
    ) -> Iterator[WhatIf]:
        """Yield a what-if and ever shorter forms of it, doing without each ghost, last first."""
        yield argument
        tried, least = 0, whole_load(argument)
        while cell := next((c for m, _ in argument.chain[::-1] if (c := m.known & ~tried)), 0):
            tried |= (cell := cell & -cell)
            trial = self._try(argument.supposed, finders, *facts, room=ghosts_of(argument) ^ cell)
            if (shorter := trial.argument(least - 1)) and whole_load(shorter) < least:
                argument, least = shorter, whole_load(shorter)
                yield argument

    def _with_facts(self, trial: _Trial, finders: Sequence[Finder]) -> WhatIf | None:
        """Get a stalled trial on, by facts that a further mark cannot stand with a few ghosts."""
        facts: list[Note] = []
        while len(facts) < _MOST_FACTS and (more := self._facts_beside(trial, finders)):
            tries = [
                self._try(trial.supposed, (*finders, plain.notes), *facts, fact)
                for fact in more[:_FACTS_TRIED]
            ]
            if any(one.is_broken for one in tries):
                arguments = filter(None, (one.argument(_SLACK * self.least) for one in tries))
                return min(arguments, key=whole_load, default=None)
            trial = max(tries, key=_promise)
            facts.append(trial.position.notes[-1])
        return None

    def _facts_beside(self, trial: _Trial, finders: Sequence[Finder]) -> list[Note]:
        """Return the facts that can be proved about cells that touch a trial's ghosts."""
        real, (shaded, white) = self._position.marks.known, trial.marks
        now = self._position._replace(shaded=shaded, white=white, real=real)
        near = now.grid.with_touching(trial.marks.known & ~real) & now.open
        harmless, facts = BLANK, []
        for cell in singly(near):
            for case in (Marks(cell, 0), Marks(0, cell)):
                if case.within(harmless):
                    continue
                tried = _Trial(now, case, finders, self._budget)
                if not tried.is_broken:
                    harmless = harmless.plus(tried.marks)
                elif struck := tried.argument(self.least * 0.7):
                    supposed = case.plus(struck.cited.only(~real))
                    if supposed.size <= _LARGEST_FACT:
                        proof = _pruned(supposed, struck.chain, struck.ending)
                        facts.append(Note(supposed.opposite, proof))
        return sorted(facts, key=lambda fact: whole_load(fact.reason))

    def _polish(self, argument: WhatIf, citing: Sequence[Finder]) -> None:
        """Keep an argument, once it and its new facts are tightened, and those are named."""
        if whole_load(argument) > _SLACK * self.least:
            return
        *_, argument = self._tightened(argument, citing, *new_facts(argument))
        taken = {fact.name for fact in self._position.notes}
        names, facts = (name for name in _NAMES if name not in taken), []
        for fact, name in zip(new_facts(argument), names, strict=False):
            assert isinstance(fact.reason, WhatIf)
            *_, proof = self._tightened(fact.reason, citing)
            facts.append(Note(fact.marks, proof, name))
        trial = self._try(argument.supposed, citing, *facts, room=ghosts_of(argument))
        self._keep(trial.argument())

    def _try(
        self, supposed: Marks, finders: Sequence[Finder], *facts: Note, room: Cells = ANYWHERE
    ) -> _Trial:
        position = self._position._replace(notes=self._position.notes + facts)
        return _Trial(position, supposed, finders, self._budget, room)

    def _keep(self, argument: WhatIf | None) -> None:
        if argument:
            thought = sum(not is_rule(part) for part in within(argument))
            new = _Refutation(whole_load(argument), thought, argument.supposed, argument)
            old = self._found.get(new.supposed)
            if old is None or new[:2] < old[:2]:
                self._found[new.supposed], self.least = new, min(self.least, new.load)


def _quick(position: Position) -> list[Finder]:
    """Return the techniques that are tried first. Most have a turn only where they may apply."""
    finders: list[Finder] = [plain.notes] if position.notes else []
    if ties(position.constraints):
        finders += pairs.in_line, pairs.in_count
    finders += joining.owed, counting.least, counting.most
    if position.constraints.rows:
        finders.append(counting.across_rows)
    if spanning.is_tight(position):
        finders.append(spanning.spanning)
    return finders


def _promise(trial: _Trial) -> int:
    """Return how far a trial has come, less what its last fact took to prove."""
    return trial.marks.size - whole_load(trial.position.notes[-1].reason)


def _pruned(supposed: Marks, chain: Sequence[Forced], ending: Reason) -> WhatIf:
    """Return a what-if with no ghost that its ending can do without."""
    needed, kept = ending.cited, []
    for marks, reason in reversed(chain):
        if used := marks.known & needed.known:
            kept.append(Forced(marks.only(used), reason))
            needed = needed.only(~used).plus(reason.cited)
    return WhatIf(needed.only(~supposed.known), supposed, tuple(reversed(kept)), ending)


def _plainly(position: Position) -> list[Finding]:
    twins = () if position.constraints.is_plain else pairs.twins(position)
    return [*plain.numbers(position), *plain.lines(position), *twins]


def _cost(position: Position, link: Forced) -> int:
    return position.ghosts_in(link.reason.cited) + whole_load(link.reason)
