"""The one table lists the techniques, easiest first, with the family that each belongs to.

The tutor tries its rows from the top. The walkthrough's rule sets, the rating, the generator's
choices, the words and the lessons all derive from it. A technique has no words of its own: a hint
takes its title from the family, and its sentences from the kind of reason that the finder gives.
"""

from collections.abc import Mapping
from typing import NamedTuple

from aqre.engine.deduction import NOTE
from aqre.engine.families import Family
from aqre.engine.rules import Variant
from aqre.engine.techniques import counting, joining, pairs, plain, routes, spanning, weaving
from aqre.engine.techniques.position import Finder


class Technique(NamedTuple):
    id: str
    family: Family
    find: Finder | None = None
    """A technique that supposes a mark has no finder: `what_if.look_ahead` finds them all."""
    variants: tuple[Variant, ...] = ()
    """If there are any variants here, the technique applies only under one of them."""


PROBE, FORK = "probe", "fork"
TWIN = "twin"
"""This is a variant's rule itself, so it is as easy as a number, and every rule set has it."""
SEARCH = "search"
"""This stands in for a technique's id where none explains a mark. It has no family."""

_TYING = (Variant.BORDERS, Variant.SYMMETRY, Variant.PAINT)
TABLE = (
    Technique("quota", Family.NUMBERS, plain.numbers),
    Technique("quad", Family.LINES, plain.lines),
    Technique(TWIN, Family.PAIRS, pairs.twins, _TYING),
    Technique("way-out", Family.JOINING, joining.way_out),
    Technique("pocket", Family.JOINING, joining.pocket),
    Technique("bridge", Family.JOINING, joining.bridge),
    Technique("tied-line", Family.PAIRS, pairs.in_line, _TYING),
    Technique("tied-count", Family.PAIRS, pairs.in_count, _TYING),
    Technique("owed", Family.REACH, joining.owed),
    Technique("too-costly", Family.REACH, routes.too_costly),
    Technique("least-shading", Family.COUNTING, counting.least),
    Technique("most-shading", Family.COUNTING, counting.most),
    Technique("shared-strips", Family.COUNTING, counting.shared),
    Technique("joins", Family.COUNTING, routes.joins),
    Technique("row-count", Family.COUNTING, counting.across_rows, (Variant.BALANCE,)),
    Technique("one-each", Family.ONE_EACH, counting.one_each),
    Technique("spanning", Family.SPANNING, spanning.spanning),
    Technique("weave", Family.WEAVING, weaving.weave),
    Technique("barrier", Family.BARRIERS, joining.barrier),
    Technique("only-route", Family.BARRIERS, routes.only_route),
    Technique("barred-route", Family.BARRIERS, routes.barred_route),
    Technique(PROBE, Family.WHAT_IF),
    Technique(NOTE, Family.CASES),
    Technique(FORK, Family.CASES),
)
TECHNIQUES = tuple(row.id for row in TABLE)
"""These are the ids of the techniques, easiest first."""
DIRECT = tuple(row for row in TABLE if row.find)

FAMILY_OF: Mapping[str, Family] = {row.id: row.family for row in TABLE}


def up_to(family: Family) -> tuple[Technique, ...]:
    """Return the rows of a family and of all that are easier."""
    return tuple(row for row in TABLE if row.family.rank <= family.rank or row.id == TWIN)


GLANCES = up_to(Family.LINES)
"""These rows need no more than a glance."""
PLAIN = up_to(Family.JOINING)
"""These rows are the rules themselves, read straight off the board."""


def is_plain(technique: str) -> bool:
    """Say whether a technique is one of the rules themselves, read straight off the board."""
    return technique == TWIN or FAMILY_OF[technique].is_plain


def family_named(name: str | None) -> Family | None:
    """Return the family that has this id, or that has a technique with this id."""
    return Family(name) if name in list(Family) else FAMILY_OF.get(name or "")
