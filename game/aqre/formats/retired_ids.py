"""Stored progress, settings and packs may name techniques that the engine no longer has."""

_FAMILIES = {
    "dead-exit": "what-if",
    "detour": "weaving",
    "out-of-reach": "barriers",
    "winding": "barriers",
    "region-cases": "cases",
    "two-regions": "cases",
    "joined-cases": "cases",
    "both-cases": "cases",
}


def current_id(stored: str) -> str:
    """Return the id of a retired technique's family, or any other id as it is."""
    return _FAMILIES.get(stored, stored)
