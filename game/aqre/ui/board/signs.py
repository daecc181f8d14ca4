"""Drawing a diagram over a board. Its signs differ in shape, so none relies on colour.

No cell is recoloured, and each number that a sign would cross is written again on top.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from pygame import Rect, Surface, Vector2

from aqre.engine.marks import Marks
from aqre.language import say
from aqre.ui.board.picture import Picture
from aqre.ui.board.viewport import Viewport
from aqre.ui.page import shapes, text
from aqre.ui.page.theme import Palette
from aqre.wording.diagram import Diagram, Shape, Sign, outline_of, signs_of

Small: TypeAlias = Callable[[Surface, Rect, Palette], None]


def draw(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    diagram, side = picture.diagram, view.side
    clued = sum(1 << cell for cell, _ in picture.drawing.clues)
    size = 0.42 if side >= 70 else 0.5 if side >= 40 else 0.64
    signs = [sign for cells in picture.outlines for sign in outline_of(view.grid, cells)]
    signs += signs_of(view.grid, diagram, picture.marks, clued, size)
    grown = 1 - (1 - diagram.arrived) ** 3
    for shape, alike in groupby(signs, lambda sign: sign.shape):
        run = list(alike)
        if shape is Shape.WALL:
            _strokes(target, view, run[: round(len(run) * grown)], palette.link)
        elif shape in (Shape.BAR, Shape.THREAD):
            _strokes(target, view, run, palette.link if shape is Shape.BAR else palette.cursor)
        else:
            for sign in run:
                _figure(target, view, sign, palette, grown)


def _figure(target: Surface, view: Viewport, sign: Sign, palette: Palette, grown: float) -> None:
    start, end = (Vector2(point) * view.side + view.board.topleft for point in sign[1:3])
    width, (across, down) = max(3, round(sign.size * view.side)), end - start
    rect = Rect(0, 0, round(abs(across)) + width, round(abs(down)) + width)
    rect.center = round((start.x + end.x) / 2), round((start.y + end.y) / 2)
    match sign.shape:
        case Shape.OUTLINE:
            target.fill(palette.hint, rect.clip(view.rect))
        case Shape.FRAME:
            _frame(target, rect, view.side, palette)
        case Shape.CHIP:
            _chip(target, rect, sign.is_dark, palette)
        case Shape.GHOST:
            _ghost(target, rect, sign.words, sign.is_dark, palette)
        case Shape.RING:
            _ring(target, rect.scale_by(1.45 - 0.45 * grown), palette)
        case Shape.CROSS:
            target.blit(_penned("M4 4L20 20M20 4L4 20", palette.error, width), rect)
        case Shape.FLAG:
            target.blit(_penned("M7 21V4L18 8.5L7 13", palette.link, width), rect)
        case _:
            _tag(target, rect, sign.words, palette)


def key(diagram: Diagram, marks: Marks) -> Iterator[tuple[str, Small]]:
    """What each sign of a diagram is called, and how to draw it small."""

    def region(target: Surface, rect: Rect, palette: Palette) -> None:
        shapes.box(target, rect, 1, "none", palette.hint, max(2, rect.width // 6))

    def line(target: Surface, rect: Rect, palette: Palette) -> None:
        _frame(target, rect.scale_by(1.08, 0.75), rect.width, palette)

    def stroke(edge: str, fill: str, target: Surface, rect: Rect) -> None:
        shapes.box(target, rect.scale_by(1, 0.34), rect.width, fill, edge, 1)

    if diagram.regions:
        yield say("row") if diagram.is_row else say("region"), region
    if diagram.lines:
        yield say("line"), line
    if diagram.wall:
        yield (
            say("wall"),
            lambda target, rect, p: stroke("#ffffff", p.link, target, rect),
        )
    if diagram.bars:
        yield say("bar"), lambda target, rect, p: stroke(p.link, p.link, target, rect)
    if diagram.facts:
        is_dark = bool(diagram.facts[0].shaded)
        yield say("fact"), lambda target, rect, p: _chip(target, rect, is_dark, p)
    if diagram.path:
        yield say("way"), lambda target, rect, p: stroke("#ffffff", p.cursor, target, rect)
    if diagram.ringed:
        yield say("new mark"), _ring
    if diagram.ghosts:
        first = bool(marks.shaded >> diagram.ghosts[0][0] & 1)
        yield say("supposed"), lambda target, rect, p: _ghost(target, rect, "1", first, p)


def _frame(target: Surface, capsule: Rect, side: int, palette: Palette) -> None:
    """A capsule round a line of four."""
    width = max(2, side // 17)
    radius, edge = side // 3, max(1, width // 3)
    shapes.box(target, capsule, radius, stroke="#ffffff", width=width + 2 * edge)
    inner = capsule.inflate(-2 * edge, -2 * edge)
    shapes.box(target, inner, radius - edge, stroke=palette.cursor, width=width)


def _strokes(target: Surface, view: Viewport, signs: list[Sign], ink: str) -> None:
    """Draw round-ended lines, with one white edge round them all."""
    for has_edge in (True, False):
        for _, start, end, size, *_ in signs:
            width = max(2, round(view.side * size))
            one, other = (Vector2(point) * view.side + view.board.topleft for point in (start, end))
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


@lru_cache(maxsize=4)
def _penned(path: str, ink: str, side: int) -> Surface:
    """Draw a path on a square of 24, with a white edge that shows on any cell."""
    line = f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round" '
    body = f'{line}stroke="#ffffff" stroke-width="6.5"/>{line}stroke="{ink}" stroke-width="3.6"/>'
    return shapes.svg((side, side), body, (24, 24))


def _chip(target: Surface, rect: Rect, is_dark: bool, palette: Palette) -> None:
    fill = palette.shaded if is_dark else "#ffffff"
    shapes.box(target, rect.inflate(4, 4), rect.width // 5, "#ffffff")
    shapes.box(target, rect, rect.width // 5, fill, palette.cursor, max(2, rect.width // 9))


def _ghost(target: Surface, disc: Rect, number: str, is_dark: bool, palette: Palette) -> None:
    fill, ink = (palette.border, "#ffffff") if is_dark else ("#ffffff", palette.border)
    shapes.box(target, disc, disc.width, fill, ink, max(1, disc.width // 24))
    _write(target, disc, number, ink)


def _tag(target: Surface, rect: Rect, tag: str, palette: Palette) -> None:
    fill, ink = (palette.cursor, "#ffffff") if tag.isalpha() else (palette.hint, "#1f1729")
    shapes.box(target, rect, rect.width // 4, fill, "#ffffff", 1)
    _write(target, rect, tag, ink)


def _write(target: Surface, rect: Rect, words: str, ink: str) -> None:
    if rect.width >= 8:
        image = text.line(words, text.SANS_BOLD, round(rect.width * 0.74), ink)
        target.blit(image, image.get_rect(center=rect.center))


def _ring(target: Surface, ring: Rect, palette: Palette) -> None:
    width = max(2, ring.width // 12)
    edge = max(1, width // 3)
    outer = ring.inflate(2 * edge, 2 * edge)
    shapes.box(target, outer, outer.width, stroke=palette.hint_ink, width=width + 2 * edge)
    shapes.box(target, ring, ring.width, stroke=palette.hint, width=width)
