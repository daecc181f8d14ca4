"""A draft as plain data, to be stored as TOML. Format 2 added marks and locks, and format 3
holes and variants."""

from collections.abc import Mapping
from typing import Any

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Clue
from aqre.engine.rules import Variant
from aqre.engine.variants import variants_named
from aqre_tools.editor.model.draft import Draft

FORMAT = 3


def to_table(draft: Draft) -> dict[str, Any]:
    """Borders, marks, locks and holes are pictures, and clues are [row, column, clue] from 1."""
    grid = draft.grid
    return {
        "format": FORMAT,
        "title": draft.title,
        "author": draft.author,
        "width": grid.width,
        "height": grid.height,
        "right": _picture(grid, draft.borders.right, "|"),
        "below": _picture(grid, draft.borders.below, "_"),
        "clues": [[*(n + 1 for n in grid.place(cell)), clue] for cell, clue in draft.clues],
        "marks": draft.marks.rows(grid),
        "locks": _picture(grid, draft.locks, "x"),
        "holes": _picture(grid, grid.holes, "*"),
        "variants": list(map(str, draft.variants)),
    }


def from_table(table: Mapping[str, Any]) -> Draft:
    """The reverse of `to_table`. Raises PuzzleError, a ValueError, for anything else."""
    if not 1 <= (version := _field(table, "format", int)) <= FORMAT:
        raise PuzzleError(f"the draft has format {version}, but this version reads up to {FORMAT}")
    grid = Grid(_field(table, "width", int), _field(table, "height", int))
    borders = Borders(_drawn(grid, table, "right", "|"), _drawn(grid, table, "below", "_"))
    if borders != borders.inside(grid):
        raise PuzzleError("the draft has a border on the edge of the board")
    variants: tuple[Variant, ...] = ()
    if version > 2:
        grid = Grid(grid.width, grid.height, _drawn(grid, table, "holes", "*"))
        variants = variants_named(map(str, _field(table, "variants", list)))
    clues = sorted((_clue(grid, e) for e in _field(table, "clues", list)), key=lambda pair: pair[0])
    if len(dict(clues)) < len(clues):
        raise PuzzleError("the draft has two clues in one cell")
    marks, locks = BLANK, 0
    if version > 1:
        marks = Marks.from_rows(grid, list(map(str, _field(table, "marks", list))))
        locks = _drawn(grid, table, "locks", "x") & grid.all
    title, author = _field(table, "title", str), _field(table, "author", str)
    return Draft(grid, borders, tuple(clues), title, author, marks, locks, variants)


def _picture(grid: Grid, cells: Cells, symbol: str) -> list[str]:
    return [
        "".join(symbol if cells >> grid.cell(row, c) & 1 else "." for c in range(grid.width))
        for row in range(grid.height)
    ]


def _field(table: Mapping[str, Any], key: str, kind: type) -> Any:
    if not isinstance(table, Mapping) or type(table.get(key)) is not kind:
        raise PuzzleError(f"the draft's {key!r} is missing or of the wrong kind")
    return table[key]


def _drawn(grid: Grid, table: Mapping[str, Any], key: str, symbol: str) -> Cells:
    rows = _field(table, key, list)
    if len(rows) != grid.height or not all(
        isinstance(row, str) and len(row) == grid.width and set(row) <= {symbol, "."}
        for row in rows
    ):
        raise PuzzleError(
            f"the draft's {key!r} must be {grid.height} rows of {grid.width} signs, {symbol} or ."
        )
    return sum(1 << cell for cell, sign in enumerate(".".join(rows)) if sign == symbol)


def _clue(grid: Grid, entry: Any) -> tuple[Cell, Clue]:
    match entry:
        case [int(row), int(column), clue] if (
            1 <= row <= grid.height
            and 1 <= column <= grid.width
            and grid.all >> grid.cell(row - 1, column - 1) & 1
            and (clue == "?" or (type(clue) is int and clue >= 0))
        ):
            return grid.cell(row - 1, column - 1), clue
    raise PuzzleError(f"the draft's clue {entry!r} is not [row, column, clue] on the board")
