"""A puzzle can be turned and mirrored in eight ways, and the upright one stands for all."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar, cast

from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Puzzle, Region
from aqre.engine.rules import Variant

T = TypeVar("T")


class Turn(NamedTuple):
    """A turn may make rows into columns, and then swap left with right, and top with bottom."""

    transposed: bool = False
    left_right: bool = False
    up_down: bool = False

    @property
    def back(self) -> "Turn":
        """Return the turn that undoes this one."""
        return Turn(True, self.up_down, self.left_right) if self.transposed else self

    def cells(self, grid: Grid, cells: Cells) -> Cells:
        """Return where these cells of the grid go."""
        if not any(self):
            return cells
        moves = _moves(self, grid.width, grid.height)
        return sum(1 << moves[cell] for cell in each(cells))

    def of(self, grid: Grid, part: T) -> T:
        """Return a step turned, or marks, or any tuple in which every int is a set of cells."""
        if type(part) is int:
            return cast(T, self.cells(grid, cast(int, part)))
        if isinstance(part, tuple) and any(self):
            turned = [self.of(grid, one) if one else one for one in part]
            return cast(T, tuple.__new__(type(part), turned))
        return part

    def grid(self, grid: Grid) -> Grid:
        size = (grid.height, grid.width) if self.transposed else (grid.width, grid.height)
        return Grid(*size, grid.holes and self.cells(grid, grid.holes))

    def puzzle(self, puzzle: Puzzle) -> Puzzle:
        old, grid = puzzle.grid, self.grid(puzzle.grid)
        regions = (Region(self.cells(old, cells), clue) for cells, clue in puzzle.regions)
        right, below = puzzle.walls
        # A mirror brings the cell on the far side of a wall to the front.
        right = self.cells(old, right << 1 if self.back.left_right else right)
        below = self.cells(old, below << old.stride if self.back.up_down else below)
        walls = Borders(below, right) if self.transposed else Borders(right, below)
        ordered = tuple(sorted(regions, key=lambda region: first(region.cells)))
        return replace(puzzle, grid=grid, regions=ordered, walls=walls)


TURNS = [Turn(*way) for way in product((False, True), repeat=3)]


def turns_of(puzzle: Puzzle) -> list[Turn]:
    """Return the turns that leave a puzzle the same. Under `balance`, rows must stay rows."""
    return TURNS[:4] if Variant.BALANCE in puzzle.variants else TURNS


@lru_cache(maxsize=8)
def uprightings(puzzle: Puzzle) -> list[Turn]:
    """Return the turns that give one and the same orientation, whichever the puzzle starts in.

    Only a symmetric puzzle has more than one.
    """
    grid, index = puzzle.grid, puzzle.region_index
    numbers = [-1 if number is None else number for number in puzzle.numbers]
    has_walls = Variant.BORDERS in puzzle.variants

    def description(turn: Turn) -> tuple[int, Cells, list[int], list[int], Borders]:
        moves, met = _moves(turn, grid.width, grid.height), dict[int, int]()
        cells, turned = sorted(index, key=moves.__getitem__), turn.grid(grid)
        layout = [met.setdefault(index[cell], len(met)) for cell in cells]
        walls = turn.puzzle(puzzle).walls if has_walls else Borders()
        return turned.height, turned.holes, layout, [numbers[region] for region in met], walls

    described = [(description(turn), turn) for turn in turns_of(puzzle)]
    least = min(described)[0]
    return [turn for words, turn in described if words == least]


@lru_cache(maxsize=8)
def upright(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle in the orientation that stands for all, with only what the rules read."""
    turned = uprightings(puzzle)[0].puzzle(puzzle)
    regions = tuple(Region(region.cells, region.number) for region in turned.regions)
    walls = turned.walls if Variant.BORDERS in puzzle.variants else Borders()
    return Puzzle(turned.grid, regions, walls, variants=puzzle.variants)


@lru_cache(maxsize=64)
def _moves(turn: Turn, width: int, height: int) -> dict[Cell, Cell]:
    old, moves = Grid(width, height), {}
    new = turn.grid(old)
    for cell in each(old.all):
        row, column = old.place(cell)
        if turn.transposed:
            row, column = column, row
        moves[cell] = new.cell(
            new.height - 1 - row if turn.up_down else row,
            new.width - 1 - column if turn.left_right else column,
        )
    return moves
