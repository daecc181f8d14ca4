"""Overlays lie on the cells: links, a diagram's signs, the selection, the pen and scroll bars.

The signs differ in shape, so that none relies on colour, and they recolour no cell.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby, pairwise

from pygame import SRCALPHA, Rect, Surface, Vector2
from pygame.draw import aaline

from aqre.engine.grid import each
from aqre.engine.marks import Marks
from aqre.language import say
from aqre.ui.board import pencil
from aqre.ui.board.tiles import gap, half_border, sprite
from aqre.ui.page import shapes, text
from aqre.ui.page.theme import Palette
from aqre.ui.picture import Picture
from aqre.ui.viewport import Viewport
from aqre.wording.diagram import Diagram, Shape, Sign, outline_of, signs_of

_SMALLEST_LABELLED = 26
_PULSE = 1.6
"""An invited cell swells and fades in so many seconds."""


def draw(
    target: Surface, view: Viewport, picture: Picture, palette: Palette, now: float | None
) -> None:
    _links(target, view, picture, palette)
    if now is not None:
        for cell in each(picture.beckon):
            glow = _glow(view.side, palette)
            glow.set_alpha(round(255 * math.sin(math.pi * now / _PULSE) ** 2))
            target.blit(glow, view.cell_rect(cell))
    for cell in each(picture.sockets):
        socket = view.cell_rect(cell).scale_by(0.5)
        shapes.box(target, socket, view.side // 10, "#ffffff", opacity=0.3)
    _signs(target, view, picture, palette)
    if view.side >= _SMALLEST_LABELLED:
        _labels(target, view, picture, palette)
    if picture.cursor is not None:
        _cursor(target, view.cell_rect(picture.cursor), palette, idle=picture.cursor_idle)
        if picture.twin is not None and picture.twin != picture.cursor:
            corners = "M9 32V9H32M68 9H91V32M91 68V91H68M32 91H9V68"
            width = max(4.5, 220 / view.side)
            twin = _penned(corners, palette.cursor, width, width * 1.7)
            target.blit(sprite(twin, 100, view.side), view.cell_rect(picture.twin))
    _scroll_bars(target, view, palette)


@lru_cache(maxsize=1)
def _glow(side: int, palette: Palette) -> Surface:
    glow, inset = Surface((side, side), SRCALPHA), -2 * gap(side)
    inside = glow.get_rect().inflate(inset, inset)
    shapes.box(glow, inside, side // 5, palette.hint, palette.hint, max(2, side // 36), 0.2)
    return glow


def _links(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    """Draw a thread through the cells of each link, with a badge that says how they relate."""
    side, ink, badges = view.side, palette.link, []
    width = max(2, round(side * 0.035))
    for cells, relation in picture.notes.links:
        if view.bounds(cells).colliderect(view.rect):
            points = [Vector2(view.cell_rect(cell).center) for cell in each(cells)]
            for colour, thickness in (("#fffdf6", width + 2), (ink, width)):
                for start, end in pairwise(points):
                    aaline(target, colour, start, end, thickness)
            bead = f'<circle cx="5" cy="5" r="4.2" fill="{ink}" stroke="#fffdf6"/>'
            badges += [(sprite(bead, 10, max(6, round(side * 0.15))), point) for point in points]
            badge = sprite(pencil.badge(relation, ink), 24, max(13, round(side * 0.4)))
            badges.append((badge, points[0].lerp(points[1], 0.5)))
    for image, centre in badges:
        target.blit(image, image.get_rect(center=centre))


def _labels(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    size, inset = max(10, round(view.side * 0.25)), -2 * round(view.side * 0.15)
    for cell, label in picture.labels:
        ink = palette.white if picture.marks.shaded >> cell & 1 else palette.shaded
        if (rect := view.cell_rect(cell)).colliderect(view.rect):
            image = text.line(label, text.SANS_BOLD, size, ink)
            target.blit(image, image.get_rect(bottomright=rect.inflate(inset, inset).bottomright))


def pen(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    """Draw the editor's pen: a ring, filled while it is down."""
    assert picture.pen
    row, column = picture.pen
    size = max(12, round(min(view.side * 0.34, 24 * view.scale)))
    spot = Rect(0, 0, size, size)
    spot.center = (view.board.x + column * view.side, view.board.y + row * view.side)
    inner, outer = (palette.cursor, "#ffffff") if picture.pen_down else ("#ffffff", palette.cursor)
    if view.rect.collidepoint(spot.center):
        shapes.box(target, spot, size, inner, outer, size // 5)


def _cursor(target: Surface, cell: Rect, palette: Palette, *, idle: bool) -> None:
    """Draw the selection's ring."""
    side = cell.width
    width = max(2, round(side * 0.02 if idle else side * 0.03 + 1.6))
    # It keeps inside the borders, where there is room, so that it hides none of them.
    inset = half_border(side) + _halo(width) if side >= 44 else -1
    ring = cell.inflate(-2 * inset, -2 * inset)
    _haloed(target, ring, max(3, side // 14), width, palette.cursor)


def _halo(width: int) -> int:
    """Return the width of the edge that makes a line of this width show on any cell."""
    return max(1, width // 3)


def _haloed(
    target: Surface, rect: Rect, radius: int, width: int, ink: str, edge: str = "#ffffff"
) -> None:
    """Draw a rounded outline with an edge along both its sides."""
    halo = _halo(width)
    outer = rect.inflate(2 * halo, 2 * halo)
    shapes.box(target, outer, radius + halo, stroke=edge, width=width + 2 * halo)
    shapes.box(target, rect, radius, stroke=ink, width=width)


def _scroll_bars(target: Surface, view: Viewport, palette: Palette) -> None:
    board, rect = view.board, view.rect
    thickness = max(5, rect.height // 110)
    for axis in (0, 1):
        if (share := rect.size[axis] / board.size[axis]) < 1:
            start = round((rect.topleft[axis] - board.topleft[axis]) * share)
            length = round(rect.size[axis] * share)
            if axis == 0:
                bar = Rect(rect.x + start, rect.bottom - thickness, length, thickness)
            else:
                bar = Rect(rect.right - thickness, rect.y + start, thickness, length)
            shapes.box(target, bar.clamp(rect), thickness, palette.accent, "#ffffff", 1)


def _signs(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    diagram, side = picture.diagram, view.side
    clued = sum(1 << cell for cell, _ in picture.drawing.clues)
    size = 0.42 if side >= 70 else 0.5 if side >= 40 else 0.64
    signs = [sign for cells in picture.outlines for sign in outline_of(view.grid, cells)]
    signs += signs_of(view.grid, diagram, picture.marks, clued, size)
    grown = 1 - (1 - diagram.arrived) ** 3
    for shape, alike in groupby(signs, lambda sign: sign.shape):
        run = list(alike)
        match shape:
            case Shape.WALL:
                _strokes(target, view, run[: round(len(run) * grown)], palette.link)
            case Shape.BAR:
                _strokes(target, view, run, palette.link)
            case Shape.THREAD:
                _strokes(target, view, run, palette.cursor)
            case _:
                for sign in run:
                    _place(target, view, sign, palette, grown)


def _ends(view: Viewport, sign: Sign) -> list[Vector2]:
    """Return where a sign starts and ends, in pixels."""
    return [Vector2(point) * view.side + view.board.topleft for point in (sign.start, sign.end)]


def _place(target: Surface, view: Viewport, sign: Sign, palette: Palette, grown: float) -> None:
    """Draw a sign that fills a rectangle, at its place on the board."""
    start, end = _ends(view, sign)
    width, (across, down) = max(3, round(sign.size * view.side)), end - start
    rect = Rect(0, 0, round(abs(across)) + width, round(abs(down)) + width)
    rect.center = round((start.x + end.x) / 2), round((start.y + end.y) / 2)
    if sign.shape is Shape.RING:
        rect.scale_by_ip(1.45 - 0.45 * grown)
    if sign.shape is Shape.OUTLINE:
        target.fill(palette.hint, rect.clip(view.rect))
    elif sign.shape is Shape.FRAME:
        _frame(target, rect, view.side, palette)
    else:
        _figure(palette, sign.shape, sign.words, sign.is_dark, target, rect)


def _figure(
    palette: Palette, shape: Shape, words: str, is_dark: bool, target: Surface, rect: Rect
) -> None:
    """Draw a sign that stands on one point, with any words on it."""
    side, ink = rect.width, palette.border
    match shape:
        case Shape.RING:
            _haloed(target, rect, side, max(2, side // 12), palette.hint, palette.hint_ink)
        case Shape.CROSS:
            target.blit(sprite(_penned("M4 4L20 20M20 4L4 20", palette.error), 24, side), rect)
        case Shape.FLAG:
            target.blit(sprite(_penned("M7 21V4L18 8.5L7 13", palette.link), 24, side), rect)
        case Shape.CHIP:
            fill = palette.shaded if is_dark else "#ffffff"
            shapes.box(target, rect.inflate(4, 4), side // 5, "#ffffff")
            shapes.box(target, rect, side // 5, fill, palette.cursor, max(2, side // 9))
        case Shape.GHOST:
            fill, ink = (palette.border, "#ffffff") if is_dark else ("#ffffff", palette.border)
            shapes.box(target, rect, side, fill, ink, max(1, side // 24))
        case Shape.TAG:
            fill, ink = (
                (palette.cursor, "#ffffff") if words.isalpha() else (palette.hint, "#1f1729")
            )
            shapes.box(target, rect, side // 4, fill, "#ffffff", 1)
    if words and side >= 8:
        image = text.line(words, text.SANS_BOLD, round(side * 0.74), ink)
        target.blit(image, image.get_rect(center=rect.center))


def key_to_signs(
    diagram: Diagram, marks: Marks, palette: Palette
) -> Iterator[tuple[str, Callable[[Surface, Rect], object]]]:
    """Yield what each sign of a diagram is called, with a function that draws it small."""

    def region(target: Surface, rect: Rect) -> None:
        shapes.box(target, rect, 1, "none", palette.hint, max(2, rect.width // 6))

    def line(target: Surface, rect: Rect) -> None:
        _frame(target, rect.scale_by(1.08, 0.75), rect.width, palette)

    def stroke(edge: str, fill: str, target: Surface, rect: Rect) -> None:
        shapes.box(target, rect.scale_by(1, 0.34), rect.width, fill, edge, 1)

    if diagram.regions:
        yield say("row") if diagram.is_row else say("region"), region
    if diagram.lines:
        yield say("line"), line
    if diagram.wall:
        yield say("wall"), partial(stroke, "#ffffff", palette.link)
    if diagram.bars:
        yield say("bar"), partial(stroke, palette.link, palette.link)
    if diagram.facts:
        yield say("fact"), partial(_figure, palette, Shape.CHIP, "", bool(diagram.facts[0].shaded))
    if diagram.path:
        yield say("way"), partial(stroke, "#ffffff", palette.cursor)
    if diagram.ringed:
        yield say("new mark"), partial(_figure, palette, Shape.RING, "", False)
    if diagram.ghosts:
        is_dark = bool(marks.shaded >> diagram.ghosts[0][0] & 1)
        yield say("supposed"), partial(_figure, palette, Shape.GHOST, "1", is_dark)


def _frame(target: Surface, capsule: Rect, side: int, palette: Palette) -> None:
    """Draw a capsule round a line of four."""
    width = max(2, side // 17)
    halo = _halo(width)
    _haloed(target, capsule.inflate(-2 * halo, -2 * halo), side // 3 - halo, width, palette.cursor)


def _strokes(target: Surface, view: Viewport, signs: list[Sign], ink: str) -> None:
    """Draw round-ended lines, with one white edge round them all."""
    for has_edge in (True, False):
        for sign in signs:
            width = max(2, round(view.side * sign.size))
            one, other = _ends(view, sign)
            look = (width + 2 * max(1, width // 4), "#ffffff") if has_edge else (width, ink)
            line = _line(*map(round, other - one), *look)
            target.blit(line, line.get_rect(center=(one + other) / 2))


@lru_cache(maxsize=48)
def _line(across: int, down: int, width: int, colour: str) -> Surface:
    x, y = abs(across) + 2 * width, abs(down) + 2 * width
    return shapes.svg(
        (x, y),
        f'<path d="M{(x - across) / 2} {(y - down) / 2}l{across + 0.01} {down}" stroke="{colour}" '
        f'stroke-width="{width}" stroke-linecap="round"/>',
    )


def _penned(path: str, ink: str, width: float = 3.6, edged: float = 6.5) -> str:
    """Return SVG elements for a line over a wider white one, so that it shows on any cell."""
    line = f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return (
        f'{line} stroke="#ffffff" stroke-width="{edged}"/>'
        f'{line} stroke="{ink}" stroke-width="{width}"/>'
    )
