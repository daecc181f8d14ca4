"""The wall and the route that a step argues from, found again among the cells that it cites."""

from heapq import heappop, heappush

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.geometry import around
from aqre.ui.board.diagram import Route


def wall(grid: Grid, white: Cells, gap: Cells) -> Cells:
    """Those of these white cells that, with the gap closed, stand between two parts of the board.

    The others are cited for something else, such as a region's count.
    """
    once = twice = 0
    for part in grid.groups(grid.all & ~white & ~gap):
        touched = around(grid, part)
        twice |= once & touched
        once |= touched
    return white & twice


def costly_route(puzzle: Puzzle, marks: Marks, step: Deduction, start: Cells) -> Route:
    """The cheapest route from `start` to cited shading that the step's first region cannot afford.

    Each open cell of that region costs one, and all others are free. The shading may be on the
    board, or promised by the step's other regions and its lines of four.
    """
    grid, region = puzzle.grid, puzzle.regions[step.regions[0]]
    tolls = region.cells & ~marks.known
    spare = (region.number or 0) - (region.cells & marks.shaded).bit_count()
    goals = step.cells & marks.shaded
    for cells in (*(puzzle.regions[index].cells for index in step.regions[1:]), *step.lines):
        goals |= cells & ~tolls
    came_from: dict[Cell, Cell] = {}
    queue = sorted((tolls >> cell & 1, 0, cell, cell) for cell in each(start))
    while queue:
        cost, length, cell, before = heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = before
        if cost > spare and goals >> cell & 1:
            way = [cell]
            while came_from[way[0]] != way[0]:
                way.insert(0, came_from[way[0]])
            charged = [1 << place for place in reversed(way) if tolls >> place & 1]
            return Route(tuple(reversed(way)), sum(charged[:spare]), sum(charged[spare:]))
        for other in each(grid.rim(1 << cell) & ~marks.white):
            heappush(queue, (cost + (tolls >> other & 1), length + 1, other, cell))
    return Route()
