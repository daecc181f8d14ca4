"""A tile is the look of one cell. Every state differs in shape or lightness, never in hue alone.

Each mark is a glazed piece of its own, so that cells can be counted. Pieces keep back from a
region's border, which therefore always lies on pale ground, whatever the marks beside it. Small
cells are filled flat, as in print, since the gaps between so many pieces would hide the borders.
"""

from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface

from aqre.ui.board import pencil, stone
from aqre.ui.board.faces import BOTTOM, CORNERS, LEFT, RIGHT, TOP, UNDER_POINTER, CellFace
from aqre.ui.page import shapes, text
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette

_CACHE_PIXELS = 2_000_000
"""This is the most that each of the two stores of tiles may hold."""

_FLAT_BELOW = 46
"""This is the side, in pixels, below which marks are not drawn as pieces."""

_NUMBER_SIZES = ((90, 0.36), (60, 0.42), (46, 0.5), (24, 0.58), (0, 0.8))
"""In a cell of at least so many pixels, a number takes this share of the side."""
_SIDES = (LEFT, TOP, RIGHT, BOTTOM)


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
def _piece(side: int, colour: str, borders: int, *, pale: bool) -> Surface:
    """Draw a piece, which is rounded and lit from above, and shows its thickness at its foot."""
    left, top, right, bottom = (gap(side, border=bool(borders & bit)) for bit in _SIDES)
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
    if pale:
        body += coat(0, 0, 0, rim) + coat(line * 0.7, 0, foot / 2, "url(#g)")
    else:
        shine = mix(colour, "#ffffff", 0.3)
        body += coat(0, 0, 0, rim) + coat(0, 0, foot, shine) + coat(0, foot * 0.7, foot, "url(#g)")
    return shapes.svg((side, side), body)


class Tiles(dict[tuple[CellFace[int], str], Surface]):
    """The tiles of one size and theme are drawn when first asked for by a face and a clue."""

    def __init__(self, side: int, palette: Palette) -> None:
        super().__init__()
        self.side, self.palette = side, palette
        self._sprites: dict[str, Surface] = {}
        self._grounds: dict[tuple[object, ...], Surface] = {}

    def __missing__(self, key: tuple[CellFace[int], str]) -> Surface:
        for store in (self, self._grounds):
            if len(store) * self.side**2 > _CACHE_PIXELS:
                store.clear()
        face, clue = key
        tile = self[key] = self._ground(face).copy()
        self._signs(tile, face, clue)
        self._borders(tile, face)
        self.number(tile, tile.get_rect(), face, clue)
        return tile

    @property
    def _is_flat(self) -> bool:
        return self.side < _FLAT_BELOW

    def piece(self, face: CellFace[int]) -> Surface:
        if self._is_flat:
            flat = Surface((self.side, self.side), SRCALPHA)
            flat.fill(mix(colour := self._colour(face), self.palette.border, 0.3))
            flat.fill(colour, (1, 1, self.side, self.side))
            return flat
        return _piece(
            self.side, self._colour(face), face.borders & sum(_SIDES), pale=not face.shaded
        )

    def number(
        self, target: Surface, cell: Rect, face: CellFace[int], clue: str, *, backed: bool = False
    ) -> None:
        """Write a cell's clue, if it has one and there is room. A `backed` one hides any sign."""
        side = self.side
        share = next(share for least, share in _NUMBER_SIZES if side >= least)
        size = round(side * min(share, 1.4 / len(clue))) if clue else 0
        if size >= 6:
            ink = "#ffffff" if face.shaded else self.palette.border
            faded = 0.6 if face.finished else 0.25 if face.settled and not self._is_flat else 0
            image = text.line(clue, text.SANS_BOLD, size, mix(ink, self._colour(face), faded))
            margin = max(gap(side), 1) + round(side * (0.115 if side >= 24 else 0.08))
            place = image.get_rect(topleft=cell.move(margin, margin).topleft)
            place.clamp_ip(cell.inflate(-2, -2))
            if backed:
                shapes.box(
                    target, place.inflate(side // 9, side // 9), side // 12, self._colour(face)
                )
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
        """Return the cell with its mark on it. Many tiles share one."""
        tint, colour = self._tint(face), self._colour(face)
        key = (tint, colour, face.borders & sum(_SIDES), face.bare, face.white, face.tentative)
        if key not in self._grounds:
            self._grounds[key] = self._draw_ground(face, colour, *tint)
        return self._grounds[key]

    def _draw_ground(self, face: CellFace[int], colour: str, tint: str, strength: float) -> Surface:
        side, palette = self.side, self.palette
        tile, thin = Surface((side, side)), max(1, side // 110)
        tile.fill(mix(palette.white if face.bare else palette.unknown, tint, strength * 0.7))
        if palette.name != "contrast" and not face.bare:
            stone.speckle(tile)
        if face.tentative or not (face.shaded or face.white):
            tile.fill(palette.line, (0, 0, side, thin))
            tile.fill(palette.line, (0, 0, thin, side))
        if face.tentative:  # A paper token, with a corner turned down.
            self._stamp(
                tile,
                f'<path d="M10 10H90V62L62 90H10Z" fill="{colour}" '
                f'stroke="{palette.border}" stroke-width="2.5" stroke-dasharray="7 6"/>',
            )
        elif face.shaded or face.white:
            tile.blit(self.piece(face))
        if strength:  # It stays faint on marks, so that it never makes one look like another.
            wash = Surface((side, side))
            wash.fill(tint)
            wash.set_alpha(round(255 * strength * (0.3 if face.shaded else 0.4)))
            tile.blit(wash)
        return tile

    def _signs(self, tile: Surface, face: CellFace[int], clue: str) -> None:
        palette = self.palette
        if face.error:
            stripes = "".join(f"M{x} 100l100 -100" for x in range(-100, 101, 25))
            colour = "#ffb3a8" if face.shaded else palette.error
            self._stamp(
                tile, f'<path d="{stripes}" stroke="{colour}" stroke-width="4" opacity=".6"/>'
            )
        # The middle of a small cell belongs to its number.
        centre = 50 if not clue or (self.side >= 90 and len(clue) == 1) else 70
        spot = f'cx="{centre}" cy="{centre}"'
        is_crowded = clue and centre != 50 and not face.beckon
        if face.dot and (face.bare or not (face.pencils or is_crowded)):
            # Beside a small number a dot would make "3" read as "3.", so it stands under it.
            x, y = (80, 80) if face.pencils else (32, 84) if is_crowded else (centre, centre)
            radius = min(14, max(8, 260 / self.side) if face.bare else max(3.8, 200 / self.side))
            ink = mix(palette.dot, palette.border, 0.6) if face.bare else palette.dot
            self._stamp(tile, f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}"/>')
        if face.beckon:
            ring = f'<circle {spot} r="{11 if clue else 15}" fill="none" stroke='
            self._stamp(
                tile,
                f'{ring}"{palette.hint_ink}" stroke-width="8"/>'
                f'{ring}"{palette.hint}" stroke-width="5"/>',
            )
        if face.pencils:
            self._stamp(tile, pencil.signs(face.pencils, beside_number=bool(clue)))
        if face.diamond and (face.shaded or face.white or (face.dot and face.bare)):
            diamond = f"M{centre} {centre - 13}l13 13l-13 13l-13 -13Z"
            self._stamp(
                tile,
                f'<path d="{diamond}" fill="{palette.link}" stroke="#ffffff" stroke-width="3"/>',
            )

    def _borders(self, tile: Surface, face: CellFace[int]) -> None:
        """Draw every border in one ink, so that the eye can follow it across any marks."""
        side, palette, half = self.side, self.palette, half_border(self.side)
        far = side - half
        places = {
            LEFT: (0, 0, half, side),
            RIGHT: (far, 0, half, side),
            TOP: (0, 0, side, half),
            BOTTOM: (0, far, side, half),
            **{bit: (i % 2 * far, i // 2 * far, half, half) for i, bit in enumerate(CORNERS)},
        }
        for bit, place in places.items():
            if face.borders & bit:
                tile.fill(palette.border, place)

    def _stamp(self, tile: Surface, body: str) -> None:
        """Draw SVG elements whose coordinates run from 0 to 100 across the cell."""
        if body not in self._sprites:
            self._sprites[body] = shapes.svg(tile.get_size(), body, (100, 100))
        tile.blit(self._sprites[body])
