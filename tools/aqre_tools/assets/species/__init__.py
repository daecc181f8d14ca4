"""The campaign has twenty orchids, listed here in the order of its levels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from aqre_tools.assets.species import broad, curious, slender
from aqre_tools.assets.svg import Drawing

Foliage = Literal["tongues", "straps", "bulbs", "canes", "fan", "pleats", "roots"]


@dataclass(frozen=True)
class Species:
    """A species says how an orchid flowers and grows."""

    draw: Callable[[Drawing], None]
    blush: str  # the colour that shows through its bud
    foliage: Foliage
    flowers: int  # on a potted plant
    plump: float  # the width of its bud, as a share of the length


SPECIES = (
    Species(broad.moth, "#f3d3de", "tongues", 5, 0.8),
    Species(curious.ladys_slipper, "#a8683c", "pleats", 2, 0.62),
    Species(broad.cattleya, "#cf8fd0", "bulbs", 2, 0.52),
    Species(broad.dancing_lady, "#f0cc3c", "bulbs", 7, 0.7),
    Species(curious.vanilla, "#ece8ac", "canes", 3, 0.42),
    Species(broad.boat, "#c9d478", "straps", 5, 0.62),
    Species(broad.pansy, "#c23c68", "straps", 3, 0.72),
    Species(curious.bee, "#e29cc0", "pleats", 3, 0.68),
    Species(broad.blue_vanda, "#8586d6", "fan", 5, 0.78),
    Species(broad.noble_dendrobium, "#d67cba", "canes", 5, 0.55),
    Species(slender.spider, "#c2a444", "bulbs", 2, 0.36),
    Species(curious.calypso, "#d062b0", "pleats", 2, 0.5),
    Species(slender.white_egret, "#f8faee", "straps", 3, 0.62),
    Species(slender.masdevallia, "#e8682c", "tongues", 3, 0.42),
    Species(curious.swan, "#cfc45c", "pleats", 3, 0.54),
    Species(broad.tiger, "#d0902c", "bulbs", 5, 0.5),
    Species(broad.queen_of_sheba, "#9848a8", "straps", 3, 0.5),
    Species(slender.darwins, "#f3f0d0", "fan", 2, 0.44),
    Species(curious.black, "#44203c", "bulbs", 3, 0.7),
    Species(slender.ghost, "#eaf2d8", "roots", 2, 0.48),
)
