"""Marks as glazed pieces: rounded, lit from the top left, and casting a small shadow.

A piece runs on into the neighbours that it joins, so joined shading is one shape. A quarter of a
cell can take only five forms, so five drawings supply the quarters of every piece.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from aqre.ui.board.faces import BOTTOM, CORNERS, LEFT, RIGHT, TOP
from aqre.ui.page import shapes
from aqre.ui.page.shapes import mix

_SHADOW = "#2a1626"
_FULL = 255
_ACROSS, _DOWN = LEFT | RIGHT, TOP | BOTTOM


class _Coat(NamedTuple):
    """One flat layer of a piece, and how far it keeps from each side of the cell, in pixels."""

    left: float
    top: float
    right: float
    bottom: float
    colour: str
    opacity: float = 1


def half_border(side: int) -> int:
    """The part of a region's border that lies inside each of its two cells."""
    return max(1, round(min(side * 0.07, side * 0.014 + 1.3)))


def gap(side: int) -> int:
    """The ground that shows between a piece and the sides of its cell."""
    return 0 if side < 14 else half_border(side) + round(side * 0.03 - 0.4)


class Glaze:
    """The pieces of one size and colour."""

    def __init__(self, side: int, colour: str, *, pale: bool) -> None:
        self._side, self._coats = side, _coats(side, colour, pale=pale)
        self._form = cache(self._draw)

    def lay(self, target: Surface, joins: int) -> None:
        """Draw a piece on a surface the size of a cell."""
        near, far = self._side // 2, self._side - self._side // 2
        for number, corner in enumerate(CORNERS):
            low, right = divmod(number, 2)
            across = _ACROSS if joins & (RIGHT if right else LEFT) else 0
            down = _DOWN if joins & (BOTTOM if low else TOP) else 0
            quarter = Rect(right * near, low * near, far if right else near, far if low else near)
            target.blit(self._form(_FULL if joins & corner else across | down), quarter, quarter)

    def alone(self) -> Surface:
        return self._form(0)

    def _draw(self, joins: int) -> Surface:
        side = self._side
        form = Surface((side, side), SRCALPHA)
        if joins == _FULL or not gap(side):
            form.fill(self._coats[-1].colour)
            return form
        # Only the corners curve, so it is drawn without its straight middle and then stretched.
        corner = round(0.29 * side) + 2
        small = 2 * corner + 1
        body = "".join(
            f'<path d="{_outline(small, joins, coat, side)}" fill="{coat.colour}" '
            f'opacity="{coat.opacity}"/>'
            for coat in self._coats
        )
        shapes.stretch(
            form, shapes.svg((small, small), body), form.get_rect(), corner, hollow=False
        )
        return form


glaze = lru_cache(maxsize=12)(Glaze)


def _coats(side: int, colour: str, *, pale: bool) -> list[_Coat]:
    """From the shadow up to the face. The bevel is many thin coats, each a little smaller."""
    edge, unit = gap(side), side / 100
    if not edge:
        return [_Coat(0, 0, 0, 0, colour)]
    dark = mix(colour, "#6b5236", 0.42) if pale else mix(colour, "#140a24", 0.55)
    light = mix(colour, "#ffffff", 1 if pale else 0.62)
    depth, line = max(1, (2.4 if pale else 3.6) * unit), max(0.6, 0.7 * unit)
    coats = [
        _Coat(
            edge - s / 3, edge - s / 8, edge - s * 0.7, edge - s, _SHADOW, 0.028 if pale else 0.06
        )
        for s in (edge * step / 6 for step in range(1, 7))
    ]
    coats.append(_Coat(edge, edge, edge, edge, dark))
    top = edge + line
    right, bottom = edge + line + depth / 4, edge + depth + line / 2
    steps = min(9, max(2, side // 10))
    for step in range(steps + 1):  # The lower right edge rolls over into shade.
        share = step / steps
        roll = 4.5 * unit * share
        shade = mix(mix(colour, dark, 0.42), colour, share**0.7)
        coats.append(_Coat(top, top, right + roll * 0.7, bottom + roll, shade))
    right, bottom = coats[-1].right, coats[-1].bottom
    for step in range(steps + 1):  # The upper left edge catches the light.
        share = step / steps
        roll = 1.5 * line * bool(step) + 9 * unit * share**1.7
        shine = mix(light, colour, share**0.5)
        tuck = 3 * unit * (1 - share)  # So that no light shows at the rim of the next coat.
        coats.append(_Coat(top + roll * 0.7, top + roll, right + tuck, bottom + tuck, shine))
    return coats


def _outline(side: int, joins: int, coat: _Coat, cell_side: int) -> str:
    """An SVG path: a rounded square, a bar across, a bar down, or a cross."""
    left, top, right, bottom = coat[:4]
    x, y, beyond = side - right, side - bottom, side + 2
    if joins == _ACROSS:
        return f"M-2 {top}H{beyond}V{y}H-2Z"
    if joins == _DOWN:
        return f"M{left} -2V{beyond}H{x}V-2Z"
    if joins:
        return (
            f"M0 {top}A{left} {top} 0 0 0 {left} 0V-2H{x}V0"
            f"A{right} {top} 0 0 0 {side} {top}H{beyond}V{y}H{side}"
            f"A{right} {bottom} 0 0 0 {x} {side}V{beyond}H{left}V{side}"
            f"A{left} {bottom} 0 0 0 0 {y}H-2V{top}Z"
        )
    bend = max(cell_side * 0.25 - (left + top + right + bottom) / 4, cell_side * 0.1)
    arc = f"A{bend} {bend} 0 0 1"
    return (
        f"M{left + bend} {top}H{x - bend}{arc} {x} {top + bend}V{y - bend}{arc} {x - bend} {y}"
        f"H{left + bend}{arc} {left} {y - bend}V{top + bend}{arc} {left + bend} {top}Z"
    )
