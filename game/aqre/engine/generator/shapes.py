"""Shapes are placed, turned and mirrored here, and packed into part of a board at random.

A shape that is not yet on a board is a picture: its rows, joined by `/`.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator.dice import Dice
from aqre.engine.grid import Cells, Grid, Symmetry, each, first, union
from aqre.engine.orientation import Turn

Pattern: TypeAlias = Literal[Symmetry, "flip", "both mirrors", "quarter"]
"""A pattern is a `Symmetry`, a flip from top to bottom, that and the mirror, or a quarter turn."""

_MIRROR, _FLIP, _HALF_TURN = Turn(False, True), Turn(False, False, True), Turn(False, True, True)
_MOVES: dict[Pattern, list[Turn]] = {
    "quarter": [Turn(True, True), _HALF_TURN, Turn(True, False, True)],
    "both mirrors": [_MIRROR, _HALF_TURN, _FLIP],
    "rotate": [_HALF_TURN],
    "mirror": [_MIRROR],
    "flip": [_FLIP],
    "none": [],
}
"""Each pattern stands with the moves that it makes, and the strictest comes first."""
TRIES_PER_CELL = 12


def blocks(*sizes: tuple[int, int]) -> tuple[str, ...]:
    """Return the picture of each rectangle, from its rows and columns."""
    return tuple("/".join(["#" * columns] * rows) for rows, columns in sizes)


def turns(*pictures: str) -> tuple[str, ...]:
    """Return each picture in every way that it can lie, turned or turned over.

    >>> turns("###")
    ('###', '#/#/#')
    """
    found = set()
    for picture in pictures:
        rows = picture.split("/")
        for _ in range(4):
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
            found |= {"/".join(rows), "/".join(reversed(rows))}
    return tuple(sorted(found))


@lru_cache(maxsize=1024)
def drawn(grid: Grid, picture: str) -> Cells:
    """Return a picture's cells in the top left corner, or none if the board is too small."""
    rows = picture.split("/")
    if len(rows) > grid.height or len(rows[0]) > grid.width:
        return 0
    return sum(
        1 << grid.cell(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == "#"
    )


def everywhere(grid: Grid, pictures: Iterable[str]) -> list[Cells]:
    """Return every place on the board for each different picture."""
    shapes = filter(None, (drawn(grid, picture) for picture in sorted(set(pictures))))
    moved = (shape << cell for shape in shapes for cell in each(grid.all))
    # A shape that runs off the side crosses the gutter, which is not on the board.
    return [shape for shape in moved if not shape & ~grid.all]


@lru_cache(maxsize=1 << 14)
def images(grid: Grid, pattern: Pattern, cells: Cells) -> tuple[Cells, ...]:
    """Return a set of cells, and each different set that a pattern takes it to.

    A board that is not square has no quarter turn, and takes a half turn instead.
    """
    if pattern == "quarter" and grid.width != grid.height:
        pattern = "rotate"
    return tuple(dict.fromkeys([cells, *(move.cells(grid, cells) for move in _MOVES[pattern])]))


def keeps(grid: Grid, pattern: Pattern, areas: Collection[Cells]) -> bool:
    """Tell whether these areas are the same after a pattern's moves."""
    return {image for area in areas for image in images(grid, pattern, area)} == set(areas)


def strictest(grid: Grid, areas: Collection[Cells]) -> Pattern:
    """Return the strictest pattern that these areas keep."""
    return next(pattern for pattern in _MOVES if keeps(grid, pattern, areas))


def are_apart(shapes: Sequence[Cells]) -> bool:
    """Tell whether no two of these share a cell."""
    return sum(shapes) == union(shapes)


def pack(
    grid: Grid, area: Cells, pictures: Sequence[str], pattern: Pattern, dice: Dice, gaps: int = 0
) -> list[Cells] | None:
    """Return shapes that cover an area with at most `gaps` one-cell regions, if any are found.

    A picture that is listed twice is chosen twice as often.
    """
    shapes = [s >> first(s) for s in (drawn(grid, picture) for picture in pictures) if s]
    tries = Budget(TRIES_PER_CELL * area.bit_count())

    def cover(free: Cells, gaps: int) -> list[Cells] | None:
        if not free:
            return []
        cell = first(free)
        fitting = dice.shuffled(s << cell for s in shapes if not s << cell & ~free)
        for shape in dict.fromkeys([*fitting, 1 << cell]):
            group = images(grid, pattern, shape)
            left = gaps - len(group) if shape == 1 << cell else gaps
            if left >= 0 and are_apart(group) and not sum(group) & ~free:
                tries.spend(1)
                if (rest := cover(free ^ sum(group), left)) is not None:
                    return [*group, *rest]
                tries.spend(1)
        return None

    try:
        return cover(area, gaps)
    except OutOfBudget:
        return None
