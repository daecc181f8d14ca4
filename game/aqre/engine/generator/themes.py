"""The one table of themes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from aqre.engine.generator import layouts
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import Layout
from aqre.engine.generator.packing import Pattern, keeps
from aqre.engine.grid import Grid, Symmetry

DRAWS = 400
"""A theme that gives no layout in so many draws has none for this board."""


class Theme(NamedTuple):
    draw: Callable[[Grid, Pattern, Dice], Layout | None]
    patterns: tuple[Pattern, ...] = ("none",)
    """The symmetries that it chooses among when none is asked for."""


_ANY: tuple[Pattern, ...] = ("none", "rotate", "rotate", "mirror", "both mirrors", "quarter")
THEMES: Mapping[str, Theme] = {
    "tiling": Theme(layouts.tiling, _ANY),
    "same-number": Theme(layouts.same_number, ("none", "none", "none", "rotate")),
    "lattice": Theme(layouts.lattice),
    "frame": Theme(layouts.frame, ("rotate", "both mirrors", "quarter", "quarter")),
    "pinwheel": Theme(layouts.pinwheel),
    "rooms": Theme(layouts.rooms, ("none", "none", "rotate", "rotate", "mirror")),
    "mosaic": Theme(layouts.mosaic, _ANY),
    "stripes": Theme(layouts.stripes, ("mirror",)),
    "stairs": Theme(layouts.stairs),
    "islands": Theme(layouts.islands, ("none", "none", "rotate")),
}


def draw(
    theme: str, grid: Grid, symmetry: Symmetry, largest: int | None, dice: Dice
) -> Layout | None:
    """A layout of a theme that keeps a symmetry and a limit on its regions, if one is found."""
    row = THEMES[theme]
    for _ in range(DRAWS):
        pattern = dice.pick(row.patterns) if symmetry == "none" else symmetry
        if pattern == "quarter" and grid.width != grid.height:
            pattern = "rotate"
        if (layout := row.draw(grid, pattern, dice)) is None:
            continue
        if layout.is_open:
            if largest is None:
                return layout
            continue
        areas = [*layout.shapes, *grid.groups(grid.all ^ sum(layout.shapes))]
        is_small = not largest or max(map(int.bit_count, areas)) <= largest
        if is_small and keeps(grid, symmetry, areas):
            return layout
    return None
