"""The ways to deduce a mark, one to a file, each under the argument for its soundness.

A direct technique has `find(view)`. A look-ahead supposes a mark and follows it with direct ones.
"""

from aqre.engine.deduction import Deduction, Kind

TECHNIQUES = (
    "quota",
    "quad",
    "way-out",
    "pocket",
    "bridge",
    "owed",
    "least-shading",
    "most-shading",
    "too-costly",
    "dead-exit",
    "detour",
    "region-cases",
    "shared-strips",
    "two-regions",
    "probe",
    "both-cases",
    "fork",
)
"""Easiest first."""
SEARCH = "search"
"""Stands in for a technique where none explains a mark."""


def difficulty(deduction: Deduction) -> tuple[int, int]:
    """A sort key, easiest first: the technique, then how much it has to show."""
    if deduction.kind is Kind.SEARCH:
        return len(TECHNIQUES), 0
    pieces = deduction.chain or len(deduction.cases) or len(deduction.lines)
    return TECHNIQUES.index(deduction.technique), pieces
