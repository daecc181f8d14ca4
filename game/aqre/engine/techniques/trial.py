"""A trial follows a supposed mark until a rule breaks, and traces back what that needed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf

from aqre.engine.budget import Budget
from aqre.engine.deduction import Forced, Reason, WhatIf, ghosts_of, load, whole_load
from aqre.engine.grid import Cells
from aqre.engine.marks import Marks
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints
from aqre.engine.techniques import pairs, plain
from aqre.engine.techniques.position import Finder, Finding, Position

_LINK_STEPS = 12
"""Finding a ghost's reason is charged as this many tries of the quickest technique."""


class Trial:
    """A trial runs the rules' own `propagate` with some techniques besides, and records each pass.

    The position must have nothing left to give those techniques. Ghosts go only in `room`.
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
        self._known = known = position.shaded | position.white
        self._room = room | known | supposed.known
        self._seen = [known] * len(finders)
        self._ending: Callable[[], Reason] | None = None
        shaded, white = position.marks.plus(supposed)
        self._trail: list[tuple[Cells, Cells, Sequence[Finding]]] = [(shaded, white, ())]
        after = position.constraints.propagate(
            shaded, white, supposed.known, None, self._further, watch=self._watch
        )
        self.marks, self.is_broken = Marks(*self._trail[-1][:2]), after is None

    def argument(self, most: float = inf) -> WhatIf | None:
        """Return the ghosts that the broken rule needs, each with its reason, if it is broken.

        It gives up as soon as their load is past the `most`.
        """
        if not self.is_broken:
            return None
        chain, ending = ([], self._ending()) if self._ending else self._plain_ending()
        needed, total = ending.cited.known, load(ending)
        for link in chain:
            needed |= link.reason.cited.known
        for (*before, _), (shaded, white, findings) in zip(
            self._trail[-2::-1], self._trail[::-1], strict=False
        ):
            while wanted := needed & (shaded | white) & ~(before[0] | before[1]):
                now = self._at(
                    before[0], before[1], real=self._known | self.supposed.known | needed
                )
                cell = wanted & -wanted
                choices = [
                    Forced(Marks(to_shade & shaded & wanted, to_whiten & white & wanted), why())
                    for to_shade, to_whiten, why in findings or _plainly(now, cell)
                    if (to_shade & shaded | to_whiten & white) & cell
                ]
                link = min(choices, key=partial(_cost, now)) if len(choices) > 1 else choices[0]
                self._budget.spend(_LINK_STEPS * len(choices))
                chain.append(link)
                needed = needed & ~link.marks.known | link.reason.cited.known
                total += link.marks.known.bit_count() + load(link.reason)
                if total + (needed & ~self._known).bit_count() > most:
                    return None
        return what_if(self.supposed, chain[::-1], ending)

    def _at(self, shaded: Cells, white: Cells, real: Cells, changed: Cells = ANYWHERE) -> Position:
        return Position(
            self.position.constraints, shaded, white, self.position.notes, changed, real
        )

    def _watch(self, shaded: Cells, white: Cells) -> BareMarks:
        shaded, white, last = shaded & self._room, white & self._room, self._trail[-1]
        if shaded != last[0] or white != last[1]:
            self._trail.append((shaded, white, ()))
        return shaded, white

    def _further(self, _: Constraints, shaded: Cells, white: Cells, __: Cells) -> BareMarks | None:
        """Add all that the first technique with anything to say can mark."""
        known, real = shaded | white, self.position.real & self._known | self.supposed.known
        for place, find in enumerate(self._finders):
            self._budget.spend(1 + place * place // 4)  # The later ones are the slower.
            position = self._at(shaded, white, real, known ^ self._seen[place])
            self._seen[place], more, fewer = known, 0, 0
            findings = []
            for finding in find(position):
                if not finding[0] | finding[1]:
                    self._ending = finding[2]
                    return None
                findings.append(finding)
                more, fewer = more | finding[0], fewer | finding[1]
            if (more | fewer) & self._room:
                # A cell that is forced both ways turns white, and the next pass finds the clash.
                shaded, white = shaded | more & ~fewer & self._room, white | fewer & self._room
                self._trail.append((shaded, white, findings))
                break
        return shaded, white

    def _plain_ending(self) -> tuple[list[Forced], Reason]:
        """Return a rule that is plainly broken, if need be by a ghost that two rules pull apart."""
        now = self._at(*self.marks, real=self._known | self.supposed.known)
        findings = _plainly(now, ANYWHERE)
        if broken := [why() for shaded, white, why in findings if not shaded | white]:
            return [], min(broken, key=lambda reason: now.ghosts_in(reason.cited))
        clashes = []
        for _, to_whiten, why in findings:
            for to_shade, _, against in findings:
                if cell := to_whiten & to_shade & -(to_whiten & to_shade):
                    ending = against()
                    ending = ending._replace(cited=ending.cited.plus(Marks(0, cell)))
                    clashes.append(([Forced(Marks(0, cell), why())], ending))
        return min(clashes, key=lambda one: now.ghosts_in(one[1].cited.plus(one[0][0][1].cited)))


def what_if(supposed: Marks, chain: Sequence[Forced], ending: Reason) -> WhatIf:
    """Return a what-if with no ghost that its ending can do without."""
    needed, kept = ending.cited, []
    for marks, reason in reversed(chain):
        if used := marks.known & needed.known:
            kept.append(Forced(marks.only(used), reason))
            needed = needed.only(~used).plus(reason.cited)
    return WhatIf(needed.only(~supposed.known), supposed, tuple(reversed(kept)), ending)


def tightened(
    position: Position, argument: WhatIf, finders: Sequence[Finder], budget: Budget
) -> Iterator[WhatIf]:
    """Yield ever shorter forms of a what-if, by doing without each ghost in turn, last first."""
    tried, least = 0, whole_load(argument)
    while cell := next((c for m, _ in argument.chain[::-1] if (c := m.known & ~tried)), 0):
        tried |= (cell := cell & -cell)
        trial = Trial(position, argument.supposed, finders, budget, ghosts_of(argument) ^ cell)
        if (shorter := trial.argument(least - 1)) and whole_load(shorter) < least:
            argument, least = shorter, whole_load(shorter)
            yield argument


def _plainly(position: Position, cells: Cells) -> list[Finding]:
    near = position._replace(changed=cells)
    twins = () if position.constraints.is_plain else pairs.twins(near)
    return [*plain.numbers(near), *plain.lines(position), *twins]


def _cost(position: Position, link: Forced) -> int:
    return position.ghosts_in(link.reason.cited) + whole_load(link.reason)
