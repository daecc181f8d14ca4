"""Drawing a diagram over a board. Its signs differ in shape, so none relies on colour.

No cell is recoloured, and each number that a sign would cross is written again on top.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias

from pygame import Rect, Surface, Vector2

from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import Colour, Marks
from aqre.language import say
from aqre.ui.board.picture import Picture
from aqre.ui.board.tiles import half_border
from aqre.ui.board.viewport import Viewport
from aqre.ui.page import shapes, text
from aqre.ui.page.theme import Palette
from aqre.wording.diagram import Diagram, Point, bar_of, threads, wall_pieces

Small: TypeAlias = Callable[[Surface, Rect, Palette], None]


def draw(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    diagram, grid, side = picture.diagram, view.grid, view.side
    grown = 1 - (1 - diagram.arrived) ** 3
    for cells in diagram.regions:
        outline(target, view, cells, palette)
    for line in diagram.lines:
        _frame(target, view.bounds(line), side, palette)
    pieces = wall_pieces(grid, diagram.wall, diagram.bars, diagram.gap)
    _strokes(target, view, pieces[: round(len(pieces) * grown)], 0.075, "#ffffff", palette.link)
    _strokes(
        target, view, [bar_of(grid, pair) for pair in diagram.bars], 0.15, "#ffffff", palette.link
    )
    _strokes(target, view, list(threads(grid, diagram)), 0.055, "#ffffff", palette.cursor)
    clued = dict(picture.drawing.clues)

    def spot(cell: Cell) -> Rect:
        rect = view.cell_rect(cell).scale_by(0.42 if side >= 70 else 0.5 if side >= 40 else 0.64)
        return rect.move(side // 8, side // 8) if cell in clued else rect

    ghosts = dict(diagram.ghosts)
    for fact in diagram.facts:
        for cell in each(fact.known):
            place = spot(cell).scale_by(0.8).move(*[side // 4 * (cell in ghosts)] * 2)
            _chip(target, place, fact.at(cell), palette)
    for cell, number in ghosts.items():
        size = 0.4 + 0.6 * grown if diagram.ringed >> cell & 1 else 1
        _ghost(target, spot(cell).scale_by(size), str(number), picture.marks.at(cell), palette)
    for cell in each(diagram.ringed):
        _ring(target, spot(cell).scale_by(1.3 + 0.6 * (1 - grown)), palette)
    for cells, path, ink in (
        (diagram.crossed, "M4 4L20 20M20 4L4 20", palette.error),
        (diagram.flagged, "M7 21V4L18 8.5L7 13", palette.link),
    ):
        for cell in each(cells):
            place = spot(cell).scale_by(1.2)
            target.blit(_penned(path, ink, place.width), place)
    for cell, tag in diagram.tags:
        inner, place = (
            view.cell_rect(cell).inflate(-side // 12, -side // 12),
            spot(cell).scale_by(0.86),
        )
        place.topright = inner.topright
        if tag.isdigit():
            place.bottomright = inner.bottomright
        elif cell in clued:  # The top of the cell is its number's.
            place.bottomleft = inner.bottomleft
        _tag(target, place, tag, palette)


def key(diagram: Diagram, marks: Marks) -> Iterator[tuple[str, Small]]:
    """What each sign of a diagram is called, and how to draw it small."""

    def region(target: Surface, rect: Rect, palette: Palette) -> None:
        shapes.box(target, rect, 1, "none", palette.hint, max(2, rect.width // 6))

    def line(target: Surface, rect: Rect, palette: Palette) -> None:
        _frame(target, rect.inflate(rect.width // 3, 0), rect.width, palette)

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
        colour = Colour.SHADED if diagram.facts[0].shaded else Colour.WHITE
        yield say("fact"), lambda target, rect, p: _chip(target, rect, colour, p)
    if diagram.path:
        yield say("way"), lambda target, rect, p: stroke("#ffffff", p.cursor, target, rect)
    if diagram.ringed:
        yield say("new mark"), _ring
    if diagram.ghosts:
        first = marks.at(diagram.ghosts[0][0])
        yield say("supposed"), lambda target, rect, p: _ghost(target, rect, "1", first, p)


def outline(target: Surface, view: Viewport, cells: Cells, palette: Palette) -> None:
    """A band just inside the edge of some cells."""
    side, step = view.side, view.grid.stride
    gap, width = half_border(side), max(3, side // 12) if side < 60 else side // 15
    far = side - gap - width
    bands = {
        (gap, 0, width, side): cells & ~(cells << 1),
        (far, 0, width, side): cells & ~(cells >> 1),
        (0, gap, side, width): cells & ~(cells << step),
        (0, far, side, width): cells & ~(cells >> step),
    }
    x, y = view.board.topleft
    for band, edge in bands.items():
        for cell in each(edge):
            row, column = divmod(cell, step)
            strip = Rect(band).move(x + column * side, y + row * side)
            # Stop short of a border that crosses the band's end.
            along = step if band[1] == 0 else 1
            start = 0 if cells << along >> cell & 1 else gap
            end = 0 if cells >> along >> cell & 1 else gap
            if band[1] == 0:
                strip.update(strip.x, strip.y + start, width, side - start - end)
            else:
                strip.update(strip.x + start, strip.y, side - start - end, width)
            target.fill(palette.hint, strip.clip(view.rect))


def _frame(target: Surface, rect: Rect, side: int, palette: Palette) -> None:
    """A capsule round a line of four."""
    capsule, width = rect.inflate(-(side // 4), -(side // 4)), max(2, side // 17)
    radius, edge = side // 3, max(1, width // 3)
    shapes.box(target, capsule, radius, stroke="#ffffff", width=width + 2 * edge)
    inner = capsule.inflate(-2 * edge, -2 * edge)
    shapes.box(target, inner, radius - edge, stroke=palette.cursor, width=width)


def _strokes(
    target: Surface,
    view: Viewport,
    pieces: list[tuple[Point, Point]],
    share: float,
    edge: str,
    fill: str,
) -> None:
    """Round-ended lines, as wide as a share of a cell, with an edge."""
    width = max(2, round(view.side * share))
    for colour, thick in ((edge, width + 2 * max(1, width // 4)), (fill, width)):
        for start, end in pieces:
            one, other = (Vector2(point) * view.side + view.board.topleft for point in (start, end))
            line = _line(*map(round, other - one), thick, colour)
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


def _chip(target: Surface, rect: Rect, colour: Colour | None, palette: Palette) -> None:
    fill = palette.shaded if colour is Colour.SHADED else "#ffffff"
    shapes.box(target, rect.inflate(4, 4), rect.width // 5, "#ffffff")
    shapes.box(target, rect, rect.width // 5, fill, palette.cursor, max(2, rect.width // 9))


def _ghost(
    target: Surface, disc: Rect, number: str, colour: Colour | None, palette: Palette
) -> None:
    fill, ink = ("#ffffff", palette.border)[:: -1 if colour is Colour.SHADED else 1]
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
