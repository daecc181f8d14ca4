"""A deduction is data: what it concludes, and the whole argument for it.

Every *reason* shows that some marks cannot be finished. It proves a mark by ruling out the other
colour, and a note by ruling out that all its marks are wrong. `cited` is every mark that it needs
besides those, so the words, the picture and the checker all start from it and from nothing else.

Every int in a reason is a set of cells, which lets `orientation` turn one without knowing it.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple, TypeAlias

from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import Variant

AIM = 12
"""An argument within this whole load is short. A longer what-if belongs to the last family."""
LONG = 24
"""Past this whole load, we do not say that a person can deduce a mark."""
LIMIT = 40
"""Past this whole load an argument is trial and error, and its mark is given as a search step."""
_KEPT_FACTS = 4
"""A later step may recall this many of the latest facts."""
_PATTERN = 2
"""This is the load of recognising a known pattern."""
_FREE_LINES, _LINES_PER_LOAD = 6, 3
"""A sum of up to the first many lines adds no load. Each second many beyond that add one."""


class Kind(StrEnum):
    """A step is read off the board, rests on a supposed mark, or has no argument at all."""

    DIRECT = "direct"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"


class Note(NamedTuple):
    """A note says that at least one of its marks is right."""

    marks: Marks
    reason: "Reason"
    """A note whose reason is a what-if is a *fact*, and a step of its own.

    Any other note is made where it is used.
    """
    name: str = ""
    """A fact is known by this letter."""
    is_recalled: bool = False
    """This says whether a fact was proved for an earlier mark, and so need not be again."""

    @property
    def is_step(self) -> bool:
        return isinstance(self.reason, WhatIf)


class Forced(NamedTuple):
    """A link of a chain holds some marks, and why none of them can have the other colour."""

    marks: Marks
    reason: "Reason"


class Proof(StrEnum):
    """A proof is how it is known that there is shading in a place."""

    MARK = "mark"
    LINE = "line"
    NUMBER = "number"


class Shading(NamedTuple):
    """A shaded cell, a line of four or a numbered region puts shading on one side."""

    proof: Proof
    cells: Cells


class Line(NamedTuple):
    """A line of four would be all of this colour."""

    cited: Marks
    cells: Cells
    colour: Colour


class Overfill(NamedTuple):
    """The regions would hold more cells of this colour than their numbers allow.

    Each line needs one more from them, and so does each *join*: a note that some gap in a wall is
    shaded. No two of these share an open cell. Under `balance`, a row counts as a region.
    """

    cited: Marks
    regions: tuple[Cells, ...]
    colour: Colour
    lines: tuple[Cells, ...] = ()
    notes: tuple[Note, ...] = ()


class Twin(NamedTuple):
    """A pair or a region would break its variant, or a cell with no twin would be shaded."""

    cited: Marks
    cells: Cells
    variant: Variant


class TiedLine(NamedTuple):
    """A line of four would be all of this colour, since its open cells move together."""

    cited: Marks
    cells: Cells
    colour: Colour
    tie: Marks


class TiedCount(NamedTuple):
    """A region or a row could not meet its number, whichever way each tie is coloured."""

    cited: Marks
    region: Cells
    ties: tuple[Marks, ...]


class Band(NamedTuple):
    """Some balanced rows would get more than their half of this colour.

    Each of the regions must put there what its cells outside the rows have no room for.
    """

    cited: Marks
    rows: Cells
    regions: tuple[Cells, ...]
    colour: Colour


class Noted(NamedTuple):
    """Every mark of a note would be wrong."""

    cited: Marks
    note: Note


class Wall(NamedTuple):
    """Shading inside could not join shading outside.

    Each step out of `inside` is onto a white cell, or between the two cells of a note that says
    one of them is white.
    """

    cited: Marks
    inside: Cells
    near: Shading
    far: Shading
    notes: tuple[Note, ...] = ()


class Route(NamedTuple):
    """Every route between two places would shade more of a region than its number leaves.

    No route steps between the two cells of a note that says one of them is white.
    """

    cited: Marks
    region: Cells
    near: Shading
    far: Shading
    start: Cells
    """The shading of `near` lies among these of its cells."""
    notes: tuple[Note, ...] = ()


class OneEach(NamedTuple):
    """A region's number gives each of these rows and columns exactly one shaded cell.

    So a shaded cell whose only neighbours are in its own row and column would be cut off.
    """

    cited: Marks
    region: Cells
    rows: tuple[Cells, ...]
    columns: tuple[Cells, ...]


class Span(NamedTuple):
    """Joined shading has at least as many cells as runs, less one, and the numbers allow fewer."""

    cited: Marks
    regions: tuple[Cells, ...]
    lanes: tuple[Cells, ...]
    """These rows and columns are each counted for at least one run."""
    raised: tuple[Cells, ...]
    """These lanes need more runs than blank ones, because of the marks."""


class Way(NamedTuple):
    """A way is one of the four shadings that weave along two lanes."""

    marks: Marks
    struck: "Overfill | None" = None
    """The way overfills this region. Without one, only a mark against the way can strike it."""


class Weave(NamedTuple):
    """Shading must pass along two lanes side by side, and every way to weave would be struck."""

    cited: Marks
    lanes: tuple[Cells, Cells]
    near: Shading
    far: Shading
    ways: tuple[Way, ...]


class WhatIf(NamedTuple):
    """The supposed marks force the chain, link by link, until the ending breaks a rule."""

    cited: Marks
    supposed: Marks
    chain: tuple[Forced, ...]
    ending: "Reason"


Reason: TypeAlias = (
    Line
    | Overfill
    | Twin
    | TiedLine
    | TiedCount
    | Band
    | Noted
    | Wall
    | Route
    | OneEach
    | Span
    | Weave
    | WhatIf
)
"""A new kind needs a case wherever the default is wrong for it: in `load`, `within`, `notes_of`,
`regions_of` and `Deduction.uses`."""


class Grounds(NamedTuple):
    """The grounds are all that a step rests on, with what its notes rest on."""

    marks: Cells = 0
    regions: tuple[Cells, ...] = ()
    joining: bool = False


class Deduction(NamedTuple):
    """A deduction is one step of a solve."""

    technique: str
    marks: Marks
    """These marks are the conclusion. They are blank in a step that only makes a note."""
    reason: Reason | None = None
    """A search step has no reason."""
    name: str = ""
    """This is the letter of the fact that it proves, if it makes no mark."""

    @property
    def kind(self) -> Kind:
        if self.reason is None:
            return Kind.SEARCH
        return Kind.LOOKAHEAD if isinstance(self.reason, WhatIf) else Kind.DIRECT

    @property
    def note(self) -> Note | None:
        """Return the note that the step makes, if it makes no mark."""
        if self.marks.known or not isinstance(self.reason, WhatIf):
            return None
        return Note(self.reason.supposed.opposite, self.reason, self.name)

    @property
    def load(self) -> int:
        """Return how much a reader must follow. A search step is past the limit."""
        return load(self.reason)

    @property
    def whole_load(self) -> int:
        """Return all that a reader must follow before the mark, its new facts included."""
        return whole_load(self.reason)

    @property
    def chain(self) -> int:
        """Return how many ghosts the step shows.

        A ghost is a supposed mark, or follows from one.
        """
        if not isinstance(self.reason, WhatIf):
            return 0
        return self.reason.supposed.size + ghosts_of(self.reason).bit_count()

    @property
    def groundwork(self) -> list["Deduction"]:
        """Return the steps that prove its new facts."""
        return [Deduction(NOTE, BLANK, fact.reason, fact.name) for fact in new_facts(self.reason)]

    @property
    def uses(self) -> Grounds:
        marks, regions, joining = 0, set[Cells](), False
        reasons = [self.reason]
        for reason in reasons:  # The list grows, as each fact brings its own reason.
            marks |= reason.cited.known if reason else 0
            for part in within(reason):
                for note in notes_of(part):
                    if note.is_step and note.reason not in reasons:
                        reasons.append(note.reason)
                regions.update(regions_of(part))
                joining |= isinstance(part, Wall | Route | OneEach | Span | Weave)
        return Grounds(marks, tuple(sorted(regions)), joining)


NOTE = "note"
"""This is the technique of a step that only makes a note."""


def load(reason: Reason | None) -> int:
    """Count one for each ghost, note and case, two for a pattern, and a little for a long sum.

    A search step has no reason, and is past the limit.
    """
    if isinstance(reason, Line | Twin):
        return 0
    if reason is None:
        return LIMIT + 1
    if isinstance(reason, TiedLine):
        return _PATTERN
    if isinstance(reason, TiedCount):
        kinds = {frozenset(map(int.bit_count, tie.only(reason.region))) for tie in reason.ties}
        return _PATTERN + len(kinds) - 1
    if isinstance(reason, Band):
        return 1 + len(reason.regions)
    if isinstance(reason, WhatIf):
        total = reason.supposed.size + load(reason.ending)
        for marks, why in reason.chain:
            total += marks.size + load(why)
        return total
    if isinstance(reason, OneEach):
        return _PATTERN + _long_sum(reason.rows) + _long_sum(reason.columns)
    if isinstance(reason, Span):
        return _PATTERN + _long_sum(reason.lanes) + len(reason.raised)
    if isinstance(reason, Weave):
        return _PATTERN + len(reason.ways)
    total = _long_sum(reason.lines) if isinstance(reason, Overfill) else 0
    for note in notes_of(reason):
        total += 1 if note.is_step else 1 + load(note.reason)
    return total


def whole_load(reason: Reason | None) -> int:
    """Return the load of a reason, and of the facts that have to be proved for it."""
    return load(reason) + sum(load(fact.reason) for fact in new_facts(reason))


def facts_of(reason: Reason | None) -> list[Note]:
    """Return the facts that a reason cites, each once."""
    cited = (note for part in within(reason) for note in notes_of(part) if note.is_step)
    return list({fact.marks: fact for fact in cited}.values())


def new_facts(reason: Reason | None) -> list[Note]:
    """Return the facts of a reason that no earlier mark has proved."""
    return [fact for fact in facts_of(reason) if not fact.is_recalled]


def facts_after(facts: Sequence[Note], step: Deduction) -> tuple[Note, ...]:
    """Return the latest few facts, with those that a step has proved."""
    proved = (fact._replace(is_recalled=True) for fact in new_facts(step.reason))
    return (*facts, *proved)[-_KEPT_FACTS:]


def still_matter(facts: Sequence[Note], marks: Marks) -> tuple[Note, ...]:
    """Return the facts whose proofs stand on this board, and that it has not yet made true."""

    def stands(reason: Reason) -> bool:
        return reason.cited.within(marks) and all(stands(f.reason) for f in facts_of(reason))

    return tuple(f for f in facts if not f.marks.common(marks).known and stands(f.reason))


def is_rule(reason: Reason) -> bool:
    """Say whether a reason is a number, a line of four or a twin, read straight off the board."""
    if isinstance(reason, Overfill):
        return not (reason.lines or reason.notes or len(reason.regions) > 1)
    return isinstance(reason, Line | Twin)


def ghosts_of(argument: WhatIf) -> Cells:
    """Return the cells that follow from what is supposed."""
    return sum(marks.known for marks, _ in argument.chain)


def within(reason: Reason | None) -> Iterator[Reason]:
    """Yield a reason, and all those that its step shows inside it."""
    if reason is None:
        return
    yield reason
    if isinstance(reason, WhatIf):
        for link in reason.chain:
            yield from within(link.reason)
        yield from within(reason.ending)
    elif isinstance(reason, Weave):
        yield from (way.struck for way in reason.ways if way.struck)
    for note in notes_of(reason):
        if not note.is_step:
            yield from within(note.reason)


def notes_of(reason: Reason) -> tuple[Note, ...]:
    """Return the notes that a reason itself cites."""
    if isinstance(reason, Wall | Route | Overfill):
        return reason.notes
    return (reason.note,) if isinstance(reason, Noted) else ()


def regions_of(reason: Reason) -> tuple[Cells, ...]:
    """Return the regions whose numbers a reason itself uses."""
    if isinstance(reason, Overfill | Span | Band):
        return reason.regions
    own = (reason.region,) if isinstance(reason, Route | OneEach | TiedCount) else ()
    ends = (reason.near, reason.far) if isinstance(reason, Wall | Route | Weave) else ()
    return (*own, *(end.cells for end in ends if end.proof is Proof.NUMBER))


def _long_sum(lines: Sequence[Cells]) -> int:
    return ceil(max(0, len(lines) - _FREE_LINES) / _LINES_PER_LOAD)
