"""The slab that a board is printed on, which lies on the table."""

from pygame import Rect, Surface

from aqre.ui.page import shapes
from aqre.ui.page.theme import Palette


def paint(target: Surface, rect: Rect, palette: Palette, scale: float) -> None:
    """Paint the bare slab and its shadow. It is kept with the backdrop, so it may take a while."""
    shapes.shadow(target, rect, round(14 * scale))
    shapes.box(target, rect, round(14 * scale), palette.paper, palette.edge, max(1, round(scale)))
