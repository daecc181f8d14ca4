"""The orchid garden: backdrops, blooms and petals, rasterised from SVG at the size asked for."""

from aqre.ui.garden.blooms import PETALS, flower, icon, petal
from aqre.ui.garden.scenery import garden, table

__all__ = ["PETALS", "flower", "garden", "icon", "petal", "table"]
