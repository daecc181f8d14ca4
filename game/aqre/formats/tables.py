"""All three file formats write a board as rows of tokens, which these functions handle."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from aqre.engine.grid import Cell, Cells, Grid, first, refusal
from aqre.engine.puzzle import Clue
from aqre.formats.text import NumberedLine, quoted, whole_number
from aqre.language import say_n

Tokens: TypeAlias = Mapping[Cell, str]


def read_table(
    lines: Iterator[NumberedLine],
    grid: Grid,
    name: str,
    *,
    fewer_rows: int = 0,
    fewer_columns: int = 0,
) -> Tokens:
    """Take a token for each cell from the next `lines`. A table of borders has a row or a column
    fewer."""
    table: dict[Cell, str] = {}
    columns = grid.width - fewer_columns
    for row in range(grid.height - fewer_rows if columns else 0):  # Empty rows are blank lines.
        line = next(lines, None)
        if line is None:
            raise refusal(
                "the text is cut off: row {row} of the {name} is missing",
                row=row + 1,
                name=name,
            )
        tokens = line.text.split()
        if len(tokens) != columns:
            raise line.error(
                say_n(
                    "row {row} of the {name} should have {n} entry, but has {count}",
                    "row {row} of the {name} should have {n} entries, but has {count}",
                    columns,
                    row=row + 1,
                    name=name,
                    count=len(tokens),
                )
            )
        table.update(enumerate(tokens, start=grid.cell(row, 0)))
    return table


def table_rows(grid: Grid, token: Callable[[Cell], object]) -> list[str]:
    """Return the rows that `read_table` reads, with the `token` of each cell."""
    return [
        " ".join(str(token(grid.cell(row, column))) for column in range(grid.width))
        for row in range(grid.height)
    ]


def areas(table: Tokens) -> dict[str, Cells]:
    """Return the cells that hold each token."""
    found: dict[str, Cells] = {}
    for cell, token in table.items():
        found[token] = found.get(token, 0) | 1 << cell
    return found


def read_clues(table: Tokens, grid: Grid, *, nothing: str, unknown: str) -> dict[Cell, Clue]:
    """Read a table of numbers. Each character of `nothing` and `unknown` is a token too."""
    clues: dict[Cell, Clue] = {}
    for cell, token in table.items():
        if (number := whole_number(token)) is not None:
            clues[cell] = number
        elif token in set(unknown):
            clues[cell] = "?"
        elif token not in set(nothing):
            raise refusal(
                "the clue at {place} is {token}: write a number, or {sign} for none",
                place=grid.name(cell),
                token=quoted(token),
                sign=nothing[0],
            )
    return clues


def require_one_patch(grid: Grid, label: str, cells: Cells) -> None:
    """Raise `PuzzleError` unless the cells that have a label are all joined."""
    if apart := cells & ~grid.flood(cells & -cells, cells):
        raise refusal(
            "the label {label} is used for two separate patches, at {place} and at {other_place}",
            label=quoted(label),
            place=grid.name(first(cells)),
            other_place=grid.name(first(apart)),
        )
