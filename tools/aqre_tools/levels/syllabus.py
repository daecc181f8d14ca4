"""What the course teaches, in what order and on what boards, and the words of its titles."""

from typing import NamedTuple


class Place(NamedTuple):
    technique: str
    """The one that the solve must use."""
    side: int
    last: str
    """The latest technique of the table that the solve may use."""


class Unit(NamedTuple):
    """One chapter."""

    title: str
    teaches: str | None
    places: tuple[Place, ...]


def _unit(title: str, small: dict[str, tuple[int, ...]], full: tuple[int, ...]) -> Unit:
    """Small boards for each idea of a family in turn, then full ones that may use them all."""
    ideas = list(small)
    places = [Place(idea, side, idea) for idea, sides in small.items() for side in sides]
    places += [Place(ideas[-1 - n % len(ideas)], side, ideas[-1]) for n, side in enumerate(full)]
    return Unit(title, ideas[0], tuple(places))


ABOUT = "Next: one idea at a time"
_RUN, _PAIR = (5, 5, 6, 6, 7), (5, 6, 6)
SYLLABUS = (
    _unit("Lines of four", {"quad": _RUN}, (8, 8, 10)),
    _unit("Ways out", {"way-out": _RUN}, (8, 9, 10)),
    _unit("Pockets and bridges", {"pocket": _PAIR, "bridge": (5, 6, 7)}, (8, 9, 10, 12)),
    _unit("Owed shading", {"owed": _RUN}, (8, 9, 10)),
    _unit("Least shading", {"least-shading": _RUN}, (8, 9, 10)),
    _unit("Most shading", {"most-shading": _RUN}, (8, 10, 12)),
    _unit("Costly routes", {"too-costly": _RUN}, (8, 10, 12)),
    _unit("Dead exits", {"dead-exit": _RUN}, (8, 10, 10)),
    _unit("Detours", {"detour": _RUN}, (8, 10, 12)),
    _unit("Region cases", {"region-cases": _RUN}, (8, 10, 14)),
    _unit("Barriers", {"barrier": _PAIR, "out-of-reach": (5, 6, 7)}, (8, 9, 10, 12)),
    _unit("Neighbours", {"shared-strips": _PAIR, "two-regions": (5, 6, 7)}, (8, 9, 10, 12)),
    _unit("Winding routes", {"winding": _PAIR, "joined-cases": (5, 6, 7)}, (8, 10, 12, 14)),
    _unit("What if", {"probe": (5, 6, 6, 7, 7)}, (8, 9, 10, 10, 12)),
    Unit(
        "Giants",
        None,
        (
            Place("most-shading", 16, "fork"),
            Place("detour", 17, "fork"),
            Place("region-cases", 18, "fork"),
            Place("winding", 18, "fork"),
            Place("probe", 16, "fork"),
            Place("barrier", 20, "fork"),
        ),
    ),
)

QUALITIES = (
    *("Morning", "Evening", "Midnight", "Winter", "Spring", "Summer", "Autumn", "Mossy", "Misty"),
    *("Sunlit", "Moonlit", "Quiet", "Hidden", "Old", "Amber", "Ivory", "Violet", "Silver"),
    *("Rainy", "Frosted", "Cedar", "Jade", "Northern", "Sleepy"),
)
NOUNS = {
    "tiling": ("Parquet", "Flagstones", "Terrace", "Weave"),
    "same-number": ("Echo", "Refrain", "Chorus", "Seedlings"),
    "lattice": ("Trellis", "Orchard", "Seed Tray", "Lanterns"),
    "frame": ("Cloister", "Courtyard", "Cold Frame", "Hedge"),
    "pinwheel": ("Whirligig", "Eddy", "Rosette", "Weathervane"),
    "rooms": ("Glasshouse", "Pavilion", "Nursery", "Conservatory"),
    "mosaic": ("Mosaic", "Patchwork", "Leaf Fall", "Border"),
    "stripes": ("Furrows", "Reeds", "Bamboo", "Shutters"),
    "stairs": ("Steps", "Cascade", "Ladder", "Hillside"),
    "islands": ("Lily Pond", "Islets", "Rockery", "Clearing"),
}
"""For each theme, things of a garden that look a little like it."""
