"""The look of one cell. Every state differs in shape or lightness, never in hue alone."""

from typing import NamedTuple

from pygame import Rect, Surface

from aqre.ui.page import shapes, text
from aqre.ui.page.shapes import mix
from aqre.ui.page.theme import Palette

LEFT, RIGHT, TOP, BOTTOM = 1, 2, 4, 8
CORNERS = (16, 32, 64, 128)
"""Top left, top right, bottom left, bottom right: set where any border meets that corner."""
_CACHE_PIXELS = 2_000_000


class Face(NamedTuple):
    """A cell's state. The flags are "0" or "1", as they come out of a formatted cell set."""

    edges: int
    clue: str
    group: int
    shaded: str
    white: str
    tentative: str
    region: str
    error: str
    finished: str
    lit: str
    cited: str
    target: str


def half_border(side: int) -> int:
    """The part of a region's border that lies inside each of its two cells."""
    return max(1, round(side * 0.022 + 0.8))


class Tiles(dict[tuple[object, ...], Surface]):
    """The tiles of one size and theme, drawn when first asked for by a `Face`'s fields."""

    def __init__(self, side: int, palette: Palette) -> None:
        super().__init__()
        self.side, self.palette = side, palette
        self._sprites: dict[str, Surface] = {}

    def __missing__(self, key: tuple[object, ...]) -> Surface:
        if len(self) * self.side**2 > _CACHE_PIXELS:
            self.clear()
        tile = self[key] = self._draw(Face._make(key))
        return tile

    def _draw(self, face: Face) -> Surface:
        tile, palette = Surface((self.side, self.side)), self.palette
        shaded, known = face.shaded == "1", "1" in (face.shaded, face.white)
        fill = palette.unknown
        if known:
            shade = palette.groups[face.group - 1] if face.group else palette.shaded
            fill = shade if shaded else palette.white
        if face.tentative == "1":  # A token laid on the bare cell, with a corner turned down.
            tile.fill(self._tinted(palette.unknown, face))
            self._stamp(
                tile,
                f'<path d="M8 8H92V62L62 92H8Z" fill="{self._tinted(fill, face)}" '
                f'stroke="{palette.border}" stroke-width="2.5" stroke-dasharray="7 6"/>',
            )
        else:
            tile.fill(self._tinted(fill, face))
            if shaded and self.side >= 16 and palette.name != "contrast":
                self._stamp(tile, _SHEEN)
        self._signs(tile, face, known=known)
        self._lines(tile, face.edges, mix(fill, palette.border, 0.3) if shaded else palette.line)
        if face.clue:
            ink = "#ffffff" if shaded else palette.border
            self._number(tile, face.clue, mix(ink, fill, 0.6) if face.finished == "1" else ink)
        return tile

    def _tinted(self, fill: str, face: Face) -> str:
        """A tint stays faint on marks, so that it never makes one look like another."""
        palette = self.palette
        strength = 0.25 if face.shaded == "1" else 0.5 if face.white == "1" else 1
        if face.error == "1":
            return mix(fill, palette.error, 0.2)
        if face.lit == "1":
            return mix(fill, palette.hint, 0.3 * strength)
        if face.region == "1":
            return mix(fill, palette.region, 0.18 * strength**0.5)
        return fill

    def _signs(self, tile: Surface, face: Face, *, known: bool) -> None:
        palette, shaded = self.palette, face.shaded == "1"
        if face.error == "1":
            stripes = "".join(f"M{x} 100l100 -100" for x in range(-100, 101, 25))
            colour = "#ffb3a8" if shaded else palette.error
            self._stamp(
                tile, f'<path d="{stripes}" stroke="{colour}" stroke-width="4" opacity=".6"/>'
            )
        # The middle of a small cell belongs to its number.
        centre = 50 if not face.clue or (self.side >= 60 and len(face.clue) == 1) else 72
        spot = f'cx="{centre}" cy="{centre}"'
        if not known:
            if face.clue and self.side < 44:  # In the corner, so that "3" does not read as "3."
                spot = 'cx="82" cy="82"'
            radius = min(14, max(4.2, 190 / self.side))
            self._stamp(tile, f'<circle {spot} r="{radius}" fill="{palette.dot}"/>')
        elif face.cited == "1":
            self._stamp(
                tile,
                f'<circle {spot} r="10" fill="{palette.hint}" '
                f'stroke="{palette.hint_ink}" stroke-width="3"/>',
            )
        if face.target == "1":
            diamond = f'd="M{centre} {centre - 21}l21 21l-21 21l-21 -21z" fill="none"'
            self._stamp(
                tile,
                f'<g stroke-linejoin="round"><path {diamond} stroke="{palette.hint_ink}" '
                f'stroke-width="11"/><path {diamond} stroke="{palette.hint}" '
                'stroke-width="6"/></g>',
            )

    def _lines(self, tile: Surface, edges: int, hairline: str) -> None:
        side, ink = self.side, self.palette.border
        thin, half = max(1, side // 90), half_border(side)
        far = side - half
        tile.fill(hairline, (0, 0, side, thin))
        tile.fill(hairline, (0, 0, thin, side))
        places = {
            LEFT: (0, 0, half, side),
            RIGHT: (far, 0, half, side),
            TOP: (0, 0, side, half),
            BOTTOM: (0, far, side, half),
            **{bit: (i % 2 * far, i // 2 * far, half, half) for i, bit in enumerate(CORNERS)},
        }
        for bit, place in places.items():
            if edges & bit:
                tile.fill(ink, place)

    def _number(self, tile: Surface, clue: str, ink: str) -> None:
        side = self.side
        share = 0.38 if side >= 60 else 0.48 if side >= 40 else 0.6 if side >= 24 else 0.8
        size = round(side * min(share, 1.55 / len(clue)))
        if size >= 6:
            image = text.line(clue, text.SANS_BOLD, size, ink)
            margin = half_border(side) + round(side * (0.1 if side >= 44 else 0.07))
            place = Rect((margin, margin), image.get_size())
            tile.blit(image, place.clamp(tile.get_rect().inflate(-2, -2)))

    def _stamp(self, tile: Surface, body: str) -> None:
        """Draw SVG elements whose coordinates run from 0 to 100 across the cell."""
        if body not in self._sprites:
            self._sprites[body] = shapes.svg(tile.get_size(), body, (100, 100))
        tile.blit(self._sprites[body])


_SHEEN = (
    '<linearGradient id="s" x1="0%" y1="0%" x2="40%" y2="100%">'
    '<stop offset="0" stop-color="#ffffff" stop-opacity=".11"/>'
    '<stop offset="1" stop-color="#ffffff" stop-opacity="0"/></linearGradient>'
    '<rect width="100" height="100" fill="url(#s)"/>'
)


def faded(tile: Surface, opacity: float) -> Surface:
    copy = tile.copy()
    copy.set_alpha(round(255 * opacity))
    return copy
