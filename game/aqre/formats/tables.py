"""Boards written as rows of tokens, as all three file formats have them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, first
from aqre.engine.puzzle import Clue
from aqre.formats.text import Line, quoted, whole_number
from aqre.language import say, say_n

Tokens: TypeAlias = Mapping[Cell, str]


def read_table(lines: Iterator[Line], grid: Grid, name: str, rows: int, columns: int) -> Tokens:
    """Take the next rows from `lines`. A table with no columns has only blank lines."""
    table = {}
    for row in range(rows if columns else 0):
        line = next(lines, None)
        if line is None:
            raise PuzzleError(
                say(
                    "the text is cut off: row {row} of the {name} is missing",
                    row=row + 1,
                    name=name,
                )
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
        table.update({grid.cell(row, column): token for column, token in enumerate(tokens)})
    return table


def table_rows(grid: Grid, token: Callable[[Cell], str], rows: int, columns: int) -> list[str]:
    """The reverse of `read_table`."""
    return [" ".join(token(grid.cell(r, c)) for c in range(columns)) for r in range(rows)]


def areas(table: Tokens) -> dict[str, Cells]:
    """The cells that hold each token."""
    found: dict[str, Cells] = {}
    for cell, token in table.items():
        found[token] = found.get(token, 0) | 1 << cell
    return found


def symbols(table: Tokens, grid: Grid, name: str, allowed: Sequence[str]) -> list[Cells]:
    """The cells that hold each allowed token. Any other token is an error."""
    found = areas(table)
    for token, cells in found.items():
        if token not in allowed:
            raise PuzzleError(
                say(
                    "{place} of the {name} is {token}, not one of {choices}",
                    place=grid.name(first(cells)),
                    name=name,
                    token=quoted(token),
                    choices=" ".join(allowed),
                )
            )
    return [found.get(token, 0) for token in allowed]


def read_clues(table: Tokens, grid: Grid, *, nothing: str, unknown: str) -> dict[Cell, Clue]:
    """A table of numbers, where each character of `nothing` and `unknown` is also a token."""
    clues: dict[Cell, Clue] = {}
    for cell, token in table.items():
        if (number := whole_number(token)) is not None:
            clues[cell] = number
        elif token in set(unknown):
            clues[cell] = "?"
        elif token not in set(nothing):
            raise PuzzleError(
                say(
                    "the clue at {place} is {token}: write a number, or {sign} for none",
                    place=grid.name(cell),
                    token=quoted(token),
                    sign=nothing[0],
                )
            )
    return clues


def require_one_patch(grid: Grid, label: str, cells: Cells) -> None:
    if apart := cells & ~grid.flood(cells & -cells, cells):
        raise PuzzleError(
            say(
                "the label {label} is used for two separate patches, at {place} and at "
                "{other_place}",
                label=quoted(label),
                place=grid.name(first(cells)),
                other_place=grid.name(first(apart)),
            )
        )
