"""Drawing a diagram over a board. Its signs differ in shape, so none relies on colour."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from aqre.engine.deduction import Note
from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.marks import Colour
from aqre.ui.board.diagram import Diagram
from aqre.ui.board.picture import Picture
from aqre.ui.board.tiles import half_border
from aqre.ui.board.viewport import Viewport
from aqre.ui.page import shapes, text
from aqre.ui.page.theme import Palette

_DIMMED = (208, 205, 212)
"""What the colours outside the spotlight are multiplied by, out of 255."""

Stretch: TypeAlias = tuple[Cell, float, float]
"""A piece of wall: the cell that it starts from, and how many cells down and across it runs."""


def draw(target: Surface, view: Viewport, picture: Picture, palette: Palette) -> None:
    diagram = picture.diagram
    eased = 1 - (1 - diagram.arrived) ** 3
    if diagram.spotlight:
        _dim(target, view, view.grid.all & ~diagram.spotlight)
    for cells in diagram.outlines:
        outline(target, view, cells, palette)
    for four in diagram.lines:
        _frame(target, view.bounds(four), view.side, palette)
    if diagram.wall:
        _wall(target, view, diagram, palette)
    for note in diagram.notes:
        _note(target, view, note, palette)
    if diagram.route.cells:
        _route(target, view, diagram, palette)
    clued = {cell for cell, _ in picture.drawing.clues} if diagram.ghosts or diagram.ringed else ()
    numbers = {ghost.cell: (number, ghost.colour) for number, ghost in diagram.ghosts}
    for cell in each(diagram.ringed | sum(1 << cell for cell in numbers)):
        spot, is_new = _spot(view, cell, clued=cell in clued), diagram.ringed >> cell & 1
        if cell in numbers:
            _disc(
                target, spot.scale_by(0.4 + 0.6 * eased if is_new else 1), *numbers[cell], palette
            )
        if is_new:
            _ring(target, spot.scale_by(1.3 + 0.6 * (1 - eased)), palette)


def _dim(target: Surface, view: Viewport, cells: Cells) -> None:
    """One fill for each unbroken run of a row."""
    starts, ends = cells & ~(cells << 1), cells & ~(cells >> 1)
    board, side, seen = view.board, view.side, target.get_clip()
    for start, end in zip(each(starts), each(ends), strict=True):
        row, column = view.grid.place(start)
        run = Rect(board.x + column * side, board.y + row * side, (end - start + 1) * side, side)
        if run := run.clip(seen):
            target.fill(_DIMMED, run, pygame.BLEND_RGB_MULT)


def outline(target: Surface, view: Viewport, cells: Cells, palette: Palette) -> None:
    """A band just inside the edge of some cells."""
    side, step = view.side, view.grid.stride
    gap, width = half_border(side), max(2, side // 14)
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
    capsule, width = rect.inflate(-(side // 6), -(side // 6)), max(2, side // 22)
    radius, edge = side // 3, max(1, width // 3)
    shapes.box(target, capsule, radius, stroke=palette.hint_ink, width=width + 2 * edge)
    inner = capsule.inflate(-2 * edge, -2 * edge)
    shapes.box(target, inner, radius - edge, stroke=palette.hint, width=width)


def _wall(target: Surface, view: Viewport, diagram: Diagram, palette: Palette) -> None:
    """A heavy line through the white cells, which is drawn from one end as it arrives."""
    pieces = stretches(view.grid, diagram.wall, diagram.gap)
    side = view.side
    width = max(3, round(side * 0.1))
    for colour, thick in (
        (palette.hint_ink, width + 2 * max(1, width // 4)),
        (palette.hint, width),
    ):
        for cell, down, across in pieces[: round(len(pieces) * diagram.arrived)]:
            bar = _bar(round(across * side), round(down * side), thick, colour)
            target.blit(bar, bar.get_rect(center=view.cell_rect(cell).center))


@lru_cache(maxsize=4)
def stretches(grid: Grid, wall: Cells, gap: Cells) -> tuple[Stretch, ...]:
    """The pieces that join a wall's cells to each other, to its gap and to the board's edge."""
    pieces: list[Stretch] = []
    waiting = sorted(each(wall), key=lambda cell: -len(list(_beside(grid, wall | gap, cell))))
    done = 0
    while waiting:
        if done >> (cell := waiting.pop()) & 1:
            continue
        done |= 1 << cell
        pieces.append((cell, 0, 0))
        neighbours = list(_beside(grid, wall | gap, cell))
        for other, down, across in neighbours:
            if gap >> other & 1:
                pieces.append((cell, down * 0.45, across * 0.45))
            elif not done >> other & 1:
                pieces.append((cell, down, across))
                waiting.append(other)
        pieces += _to_the_edge(grid, cell, [way[1:] for way in neighbours])
    return tuple(pieces)


def _beside(grid: Grid, wall: Cells, cell: Cell) -> Iterator[tuple[Cell, int, int]]:
    """The wall's cells that touch this one, but for corners that it already goes round."""
    row, column = grid.place(cell)

    def holds(down: int, across: int) -> bool:
        inside = 0 <= row + down < grid.height and 0 <= column + across < grid.width
        return inside and bool(wall >> grid.cell(row + down, column + across) & 1)

    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            cut = down and across and (holds(down, 0) or holds(0, across))
            if (down or across) and holds(down, across) and not cut:
                yield grid.cell(row + down, column + across), down, across


def _to_the_edge(grid: Grid, cell: Cell, ways: list[tuple[int, int]]) -> list[Stretch]:
    """Where a wall meets the edge of the board, unless it only runs along it."""
    row, column = grid.place(cell)
    outwards = {
        (-1, 0): row == 0,
        (1, 0): row == grid.height - 1,
        (0, -1): column == 0,
        (0, 1): column == grid.width - 1,
    }
    return [
        (cell, down * 0.45, across * 0.45)
        for (down, across), at_edge in outwards.items()
        if at_edge and (len(ways) < 2 or any(down * d + across * a < 0 for d, a in ways))
    ]


@lru_cache(maxsize=48)
def _bar(across: int, down: int, width: int, colour: str) -> Surface:
    """A round-ended line from the middle of the picture."""
    x, y = abs(across) + width, abs(down) + width
    return shapes.svg(
        (2 * x, 2 * y),
        f'<path d="M{x} {y}l{across + 0.01} {down}" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round"/>',
    )


def _note(target: Surface, view: Viewport, note: Note, palette: Palette) -> None:
    """A thread through a note's cells, cut by a bar: they cannot all be shaded."""
    side, grid, cells = view.side, view.grid, list(each(note.cells))
    joints = [(a, b) for a in cells for b in cells if b - a in (1, grid.stride)]
    for colour, width in (("#ffffff", max(4, side // 9)), (palette.error, max(2, side // 16))):
        for a, b in joints:
            middle = view.cell_rect(a).union(view.cell_rect(b)).center
            along, across = round(side * (0.3 if len(joints) == 1 else 0.5)), round(side * 0.3)
            arms = [(along, 0), (0, across)] if b - a == 1 else [(0, along), (across, 0)]
            for x, y in arms[: 1 + ((a, b) == joints[len(joints) // 2])]:
                for bar in (_bar(x, y, width, colour), _bar(-x, -y, width, colour)):
                    target.blit(bar, bar.get_rect(center=middle))


def _route(target: Surface, view: Viewport, diagram: Diagram, palette: Palette) -> None:
    """A dotted trail, with a square where the region pays for it and a cross where it cannot."""
    route, side = diagram.route, view.side
    cells = route.cells[: round(len(route.cells) * diagram.arrived)]
    dot, per_cell = Rect(0, 0, *[max(4, round(side * 0.12))] * 2), 4 if side >= 40 else 3
    for here, there in pairwise(pygame.Vector2(view.cell_rect(cell).center) for cell in cells):
        for step in range(per_cell + 1):
            dot.center = here.lerp(there, step / per_cell)
            shapes.box(target, dot, side, palette.hint, palette.hint_ink, max(1, side // 50))
    for cell in cells:
        if (route.paid | route.unpaid) >> cell & 1:
            toll = _toll(max(10, round(side * 0.36)), palette, paid=bool(route.paid >> cell & 1))
            target.blit(toll, toll.get_rect(center=view.cell_rect(cell).center))


@lru_cache(maxsize=4)
def _toll(size: int, palette: Palette, *, paid: bool) -> Surface:
    fill = palette.shaded if paid else palette.error
    body = (
        f'<rect x="1" y="1" width="18" height="18" rx="4" fill="{fill}" stroke="#ffffff" '
        'stroke-width="1.6"/>'
    )
    cross = '<path d="M6 6l8 8M14 6l-8 8" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/>'
    return shapes.svg((size, size), body if paid else body + cross, (20, 20))


def _spot(view: Viewport, cell: Cell, *, clued: bool) -> Rect:
    """Where a cell's numbered disc goes. It leaves the region's number in sight."""
    square, side = view.cell_rect(cell), view.side
    spot = square.scale_by(0.42 if side >= 70 else 0.52 if side >= 40 else 0.68)
    if clued and side < 70:
        spot.move_ip(side // 7, side // 7)
    elif clued:
        spot.move_ip(side // 11, side // 11)
    return spot


def _disc(target: Surface, disc: Rect, number: int, colour: Colour, palette: Palette) -> None:
    fill, ink = ("#ffffff", palette.border)[:: -1 if colour is Colour.SHADED else 1]
    shapes.box(target, disc, disc.width, fill, ink, max(1, disc.width // 24))
    if disc.width >= 8:
        image = text.line(str(number), text.SANS_BOLD, round(disc.width * 0.7), ink)
        target.blit(image, image.get_rect(center=disc.center))


def _ring(target: Surface, ring: Rect, palette: Palette) -> None:
    width = max(2, ring.width // 12)
    edge = max(1, width // 3)
    outer = ring.inflate(2 * edge, 2 * edge)
    shapes.box(target, outer, outer.width, stroke=palette.hint_ink, width=width + 2 * edge)
    shapes.box(target, ring, ring.width, stroke=palette.hint, width=width)
