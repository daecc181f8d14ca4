"""The one table of techniques, easiest first.

The tutor tries its rows from the top. The steps that a look-ahead may take, the walkthrough's
rule sets, the rating, the generator's choices, the words and the lessons all derive from it.
"""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Deduction, Kind
from aqre.engine.techniques.direct import (
    barrier,
    bridge,
    detour,
    joined_cases,
    least_shading,
    most_shading,
    out_of_reach,
    owed,
    pocket,
    quad,
    quota,
    region_cases,
    shared_strips,
    too_costly,
    two_regions,
    way_out,
    winding,
)
from aqre.engine.techniques.lookahead import both_cases, dead_exit, fork, probe
from aqre.engine.techniques.support.inquiry import LookAheadFinder
from aqre.engine.techniques.support.position import Finder


class Tier(IntEnum):
    """How much thought a technique asks of a person. The tiers never fall down the table."""

    RULE = 0
    """A number or a line of four, read straight off the board."""
    JOINING = 1
    """Shading that is on the board must join up."""
    COUNTING = 2
    """One count, in one region or along one wall."""
    CASES = 3
    """A few cases in one place, all with the same outcome."""
    COMBINING = 4
    """Several regions or rules, taken together."""
    WHAT_IF = 5
    """One supposed mark, followed until a rule breaks."""
    BRANCHING = 6
    """Several supposed marks, each followed in turn."""
    SEARCH = 7
    """No technique explains the mark."""


class Chained(Enum):
    """When a look-ahead asks a direct technique. It may do so thousands of times for one hint."""

    ALWAYS = auto()
    LAST = auto()
    """It is slow, so only when no other has anything to give."""
    NEVER = auto()


class Direct(NamedTuple):
    """A technique that concludes from what is on the board."""

    id: str
    find: Finder
    tier: Tier
    chained: Chained = Chained.ALWAYS


class LookAhead(NamedTuple):
    """A technique that supposes a mark."""

    id: str
    find: LookAheadFinder
    tier: Tier


Technique: TypeAlias = Direct | LookAhead

TABLE: tuple[Technique, ...] = (
    Direct(quota.NAME, quota.find, Tier.RULE),
    Direct(quad.NAME, quad.find, Tier.RULE),
    # `bridge` finds all that this does. A chain names it only once the chain is to be shown.
    Direct(way_out.NAME, way_out.find, Tier.JOINING, Chained.NEVER),
    Direct(pocket.NAME, pocket.find, Tier.JOINING),
    Direct(bridge.NAME, bridge.find, Tier.JOINING),
    Direct(owed.NAME, owed.find, Tier.COUNTING),
    Direct(least_shading.NAME, least_shading.find, Tier.COUNTING),
    Direct(most_shading.NAME, most_shading.find, Tier.COUNTING),
    Direct(too_costly.NAME, too_costly.find, Tier.COUNTING),
    LookAhead(dead_exit.NAME, dead_exit.find, Tier.CASES),
    Direct(detour.NAME, detour.find, Tier.CASES, Chained.NEVER),
    Direct(region_cases.NAME, region_cases.find, Tier.CASES),
    Direct(barrier.NAME, barrier.find, Tier.CASES, Chained.LAST),
    Direct(out_of_reach.NAME, out_of_reach.find, Tier.CASES),
    Direct(shared_strips.NAME, shared_strips.find, Tier.COMBINING),
    Direct(two_regions.NAME, two_regions.find, Tier.COMBINING),
    Direct(winding.NAME, winding.find, Tier.COMBINING, Chained.LAST),
    Direct(joined_cases.NAME, joined_cases.find, Tier.COMBINING, Chained.LAST),
    LookAhead(probe.NAME, probe.find, Tier.WHAT_IF),
    LookAhead(both_cases.NAME, both_cases.find, Tier.BRANCHING),
    LookAhead(fork.NAME, fork.find, Tier.BRANCHING),
)

TECHNIQUES = tuple(technique.id for technique in TABLE)
"""The ids, easiest first."""
SEARCH = "search"
"""Stands in for a technique's id where none explains a mark."""
TIERS: Mapping[str, Tier] = {row.id: row.tier for row in TABLE} | {SEARCH: Tier.SEARCH}
"""The tier of each id, and of `SEARCH`."""
DIRECT = tuple(row for row in TABLE if isinstance(row, Direct))


def repertoire(hardest: Tier, when: Chained = Chained.ALWAYS) -> tuple[Finder, ...]:
    """The steps, up to a tier, that a look-ahead may take beyond quota and quad."""
    return tuple(r.find for r in DIRECT if r.chained is when and Tier.RULE < r.tier <= hardest)


def rank(deduction: Deduction) -> tuple[int, int]:
    """A sort key, easiest first: the technique, then how much it has to show."""
    if deduction.kind is Kind.SEARCH:
        return len(TECHNIQUES), 0
    pieces = (
        deduction.chain
        or len(deduction.cases + deduction.struck + deduction.notes)
        or len(deduction.lines)
    )
    return TECHNIQUES.index(deduction.technique), pieces
