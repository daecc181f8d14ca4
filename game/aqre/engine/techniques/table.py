"""The one table of techniques, easiest first, and the families that a player knows them by.

The tutor tries its rows from the top. The walkthrough's rule sets, the rating, the generator's
choices, the words and the lessons all derive from it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from aqre.engine.deduction import NOTE
from aqre.engine.families import Family
from aqre.engine.techniques import counting, joining, plain, routes, spanning, weaving
from aqre.engine.techniques.position import Finder


class Technique(NamedTuple):
    id: str
    family: Family
    find: Finder | None = None
    """None for those that suppose a mark: `what_if.look_ahead` finds them all."""


PROBE, FORK = "probe", "fork"
SEARCH = "search"
"""Stands in for a technique's id where none explains a mark. It has no family."""

TABLE = (
    Technique("quota", Family.NUMBERS, plain.numbers),
    Technique("quad", Family.LINES, plain.lines),
    Technique("way-out", Family.JOINING, joining.way_out),
    Technique("pocket", Family.JOINING, joining.pocket),
    Technique("bridge", Family.JOINING, joining.bridge),
    Technique("owed", Family.REACH, joining.owed),
    Technique("too-costly", Family.REACH, routes.too_costly),
    Technique("least-shading", Family.COUNTING, counting.least),
    Technique("most-shading", Family.COUNTING, counting.most),
    Technique("shared-strips", Family.COUNTING, counting.shared),
    Technique("one-each", Family.ONE_EACH, counting.one_each),
    Technique("spanning", Family.SPANNING, spanning.spanning),
    Technique("weave", Family.WEAVING, weaving.weave),
    Technique("barrier", Family.BARRIERS, joining.barrier),
    Technique(PROBE, Family.WHAT_IF),
    Technique(NOTE, Family.CASES),
    Technique(FORK, Family.CASES),
)
TECHNIQUES = tuple(row.id for row in TABLE)
"""The ids, easiest first."""
DIRECT = tuple(row for row in TABLE if row.find)

RETIRED: Mapping[str, Family] = {
    "dead-exit": Family.WHAT_IF,
    "detour": Family.WEAVING,
    "out-of-reach": Family.BARRIERS,
    "winding": Family.BARRIERS,
    "region-cases": Family.CASES,
    "two-regions": Family.CASES,
    "joined-cases": Family.CASES,
    "both-cases": Family.CASES,
}
"""Ids that programs and stored files may still hold. Each stands for its family."""
FAMILY_OF: Mapping[str, Family] = {row.id: row.family for row in TABLE} | dict(RETIRED)


def up_to(family: Family) -> tuple[Technique, ...]:
    """The rows of a family and of all that are easier."""
    return tuple(row for row in TABLE if row.family.rank <= family.rank)


def family_named(name: str | None) -> Family | None:
    """By its own id, or that of any of its techniques."""
    return Family(name) if name in list(Family) else FAMILY_OF.get(name or "")
