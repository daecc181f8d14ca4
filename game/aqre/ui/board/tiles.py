"""A tile is the look of one cell. Every state differs in shape or lightness, never in hue alone.

Each mark is a glazed piece of its own, so that cells can be counted. Pieces keep back from a
region's border, which therefore always lies on pale ground, whatever the marks beside it. Small
cells are filled flat, as in print, since the gaps between so many pieces would hide the borders.
"""

from collections.abc import Iterator
from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface

from aqre.engine.grid import each, first
from aqre.ui.board import pencil, stone
from aqre.ui.board.faces import UNDER_POINTER, CellFace
from aqre.ui.page import shapes, text
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette

_CACHE_PIXELS = 2_000_000
"""This is the most that each of the two stores of tiles may hold."""

_FLAT_BELOW = 46
"""This is the side, in pixels, below which marks are not drawn as pieces."""

_NUMBER_SIZES = ((90, 0.36), (60, 0.42), (46, 0.5), (24, 0.58), (0, 0.8))
"""In a cell of at least so many pixels, a number takes this share of the side."""


@lru_cache(maxsize=128)
def sprite(body: str, box: int, side: int) -> Surface:
    """Return a square image of SVG elements whose coordinates run from 0 to `box`."""
    return shapes.svg((side, side), body, (box, box))


def half_border(side: int) -> int:
    """Return the part of a region's border that lies inside each of its two cells."""
    return max(1, round(min(side * 0.07, side * 0.022 + 1.1)))


def gap(side: int, *, border: bool = True) -> int:
    """Return the distance from a side of a cell to its piece."""
    if side < 8:
        return 0
    if border:
        return half_border(side) + max(1, round(side * 0.03))
    return max(1, round(side * 0.028))


@lru_cache(maxsize=128)
def _piece(side: int, colour: str, sides: int, pale: bool) -> Surface:
    """Draw a piece, which is rounded and lit from above, and shows its thickness at its foot."""
    left, top, right, bottom = (gap(side, border=bool(sides >> bit & 1)) for bit in range(4))
    rim = mix(colour, "#5c4630", 0.5) if pale else mix(colour, "#140a24", 0.3)
    line, foot, bend = max(1, side // 70), side // 28, side * 0.11

    def coat(inset: float, above: float, below: float, fill: str) -> str:
        return (
            f'<rect x="{left + inset}" y="{top + inset + above}" rx="{max(0, bend - inset)}" '
            f'width="{side - left - right - 2 * inset}" fill="{fill}" '
            f'height="{side - top - bottom - 2 * inset - above - below}"/>'
        )

    body = (
        f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="{side / 4}" '
        f'y2="{side}"><stop offset="0" stop-color="{colour}"/><stop offset="1" '
        f'stop-color="{mix(colour, rim, 0.1 if pale else 0.25)}"/></linearGradient>'
    )
    body += coat(0, 0, 0, rim)
    if pale:
        body += coat(line * 0.7, 0, foot / 2, "url(#g)")
    else:
        shine = mix(colour, "#ffffff", 0.3)
        body += coat(0, 0, foot, shine) + coat(0, foot * 0.7, foot, "url(#g)")
    return shapes.svg((side, side), body)


class Tiles(dict[tuple[CellFace[int], str], Surface]):
    """The tiles of one size and theme are drawn when first asked for by a face and a clue."""

    def __init__(self, side: int, palette: Palette) -> None:
        self.side, self.palette = side, palette
        self._is_flat = side < _FLAT_BELOW
        self._grounds: dict[CellFace[int], Surface] = {}

    def __missing__(self, key: tuple[CellFace[int], str]) -> Surface:
        for store in (self, self._grounds):
            if len(store) * self.side**2 > _CACHE_PIXELS:
                store.clear()
        face, clue = key
        ground = face._replace(corners=0)
        if ground not in self._grounds:
            self._grounds[ground] = self._ground(ground)
        tile = self[key] = self._grounds[ground].copy()
        for sign in self._signs(face, clue):
            tile.blit(sprite(sign, 100, self.side))
        self._borders(tile, face)
        self.number(tile, tile.get_rect(), face, clue)
        return tile

    def piece(self, face: CellFace[int]) -> Surface:
        side, colour = self.side, self._colour(face)
        if not self._is_flat:
            return _piece(side, colour, face.sides, pale=not face.shaded)
        flat = Surface((side, side), SRCALPHA)
        flat.fill(mix(colour, self.palette.border, 0.3))
        flat.fill(colour, (1, 1, side, side))
        return flat

    def number(
        self, target: Surface, cell: Rect, face: CellFace[int], clue: str, *, backed: bool = False
    ) -> None:
        """Write a cell's clue, if it has one and there is room. A `backed` one hides any sign."""
        side, colour = self.side, self._colour(face)
        share = next(share for least, share in _NUMBER_SIZES if side >= least)
        size = round(side * min(share, 1.4 / len(clue))) if clue else 0
        if size >= 6:
            ink = "#ffffff" if face.shaded else self.palette.border
            faded = 0.6 if face.finished else 0.25 if face.settled and not self._is_flat else 0
            image = text.line(clue, text.SANS_BOLD, size, mix(ink, colour, faded))
            margin = max(gap(side), 1) + round(side * (0.115 if side >= 24 else 0.08))
            place = image.get_rect(topleft=cell.move(margin, margin).topleft)
            place.clamp_ip(cell.inflate(-2, -2))
            if backed:
                shapes.box(target, place.inflate(side // 9, side // 9), side // 12, colour)
            target.blit(image, place)

    def _colour(self, face: CellFace[int]) -> str:
        palette = self.palette
        if face.shaded:
            return palette.groups[face.group] if face.group else palette.shaded
        return palette.white if face.white or face.bare else palette.unknown

    def _tint(self, face: CellFace[int]) -> tuple[str, float]:
        palette = self.palette
        if face.error:
            return palette.error, 0.26
        touched = 0.1 if face.hover == UNDER_POINTER else 0
        if face.lit or face.beckon:
            return palette.hint, (0.34 if face.lit else 0.2) + touched
        return palette.region, (0.17 if face.region else 0.09 if face.hover else 0) + touched

    def _ground(self, face: CellFace[int]) -> Surface:
        """Draw the cell with its mark on it. Many tiles share one."""
        side, palette = self.side, self.palette
        tint, strength = self._tint(face)
        tile, thin = Surface((side, side)), max(1, side // 110)
        tile.fill(mix(palette.white if face.bare else palette.unknown, tint, strength * 0.7))
        if palette.name != "contrast" and not face.bare:
            stone.speckle(tile)
        if face.tentative or not (face.shaded or face.white):
            tile.fill(palette.line, (0, 0, side, thin))
            tile.fill(palette.line, (0, 0, thin, side))
        if face.tentative:  # A paper token, with a corner turned down.
            token = (
                f'<path d="M10 10H90V62L62 90H10Z" fill="{self._colour(face)}" '
                f'stroke="{palette.border}" stroke-width="2.5" stroke-dasharray="7 6"/>'
            )
            tile.blit(sprite(token, 100, side))
        elif face.shaded or face.white:
            tile.blit(self.piece(face))
        if strength:  # It stays faint on marks, so that it never makes one look like another.
            wash = Surface((side, side))
            wash.fill(tint)
            wash.set_alpha(round(255 * strength * (0.3 if face.shaded else 0.4)))
            tile.blit(wash)
        return tile

    def _signs(self, face: CellFace[int], clue: str) -> Iterator[str]:
        """Yield the SVG elements that lie on a cell 100 units wide."""
        side, palette = self.side, self.palette
        if face.error:
            stripes = "".join(f"M{x} 100l100 -100" for x in range(-100, 101, 25))
            colour = "#ffb3a8" if face.shaded else palette.error
            yield f'<path d="{stripes}" stroke="{colour}" stroke-width="4" opacity=".6"/>'
        # The middle of a small cell belongs to its number.
        centre = 50 if not clue or (side >= 90 and len(clue) == 1) else 70
        is_crowded = centre != 50 and not face.beckon
        if face.dot and (face.bare or not (face.pencil or is_crowded)):
            # Beside a small number a dot would make "3" read as "3.", so it stands under it.
            x, y = (80, 80) if face.pencil else (32, 84) if is_crowded else (centre, centre)
            radius = min(14, max(8, 260 / side) if face.bare else max(3.8, 200 / side))
            ink = mix(palette.dot, palette.border, 0.6) if face.bare else palette.dot
            yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}"/>'
        if face.beckon:
            ring = f'<circle cx="{centre}" cy="{centre}" r="{11 if clue else 15}" fill="none"'
            yield (
                f'{ring} stroke="{palette.hint_ink}" stroke-width="8"/>'
                f'{ring} stroke="{palette.hint}" stroke-width="5"/>'
            )
        if face.pencil:
            middle, zoom = (65, 1.02) if clue else (50, 1.575)
            yield pencil.sign(first(face.pencil), middle, zoom)
        if face.diamond and (face.shaded or face.white or (face.dot and face.bare)):
            diamond = f"M{centre} {centre - 13}l13 13l-13 13l-13 -13Z"
            yield f'<path d="{diamond}" fill="{palette.link}" stroke="#ffffff" stroke-width="3"/>'

    def _borders(self, tile: Surface, face: CellFace[int]) -> None:
        """Draw every border in one ink, so that the eye can follow it across any marks."""
        side, ink, half = self.side, self.palette.border, half_border(self.side)
        far = side - half
        sides = (0, 0, half, side), (0, 0, side, half), (far, 0, half, side), (0, far, side, half)
        for bit in each(face.sides):
            tile.fill(ink, sides[bit])
        for bit in each(face.corners):
            tile.fill(ink, (bit % 2 * far, bit // 2 * far, half, half))
