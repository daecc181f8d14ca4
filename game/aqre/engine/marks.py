"""What is written on a board."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError


class Colour(StrEnum):
    SHADED = "shaded"
    WHITE = "white"

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.SHADED else Colour.SHADED


_SYMBOLS = {Colour.SHADED: "#", Colour.WHITE: ".", None: "?"}
_COLOURS = {symbol: colour for colour, symbol in _SYMBOLS.items()}


class Marks(NamedTuple):
    """The shaded and the white cells. Every other cell is unknown."""

    shaded: Cells = 0
    white: Cells = 0

    @property
    def known(self) -> Cells:
        return self.shaded | self.white

    def of(self, colour: Colour) -> Cells:
        return self.shaded if colour is Colour.SHADED else self.white

    def at(self, cell: Cell) -> Colour | None:
        if self.shaded >> cell & 1:
            return Colour.SHADED
        return Colour.WHITE if self.white >> cell & 1 else None

    def paint(self, cells: Cells, colour: Colour | None) -> "Marks":
        """These marks with `cells` set to a colour, or cleared by None."""
        return Marks(
            self.shaded | cells if colour is Colour.SHADED else self.shaded & ~cells,
            self.white | cells if colour is Colour.WHITE else self.white & ~cells,
        )

    def plus(self, other: "Marks") -> "Marks":
        """These marks together with others that do not clash with them."""
        return Marks(self.shaded | other.shaded, self.white | other.white)

    def within(self, other: "Marks") -> bool:
        """Whether every one of these marks is also in `other`."""
        return not (self.shaded & ~other.shaded or self.white & ~other.white)

    def rows(self, grid: Grid) -> list[str]:
        """The board as text: `#` shaded, `.` white, `?` unknown."""
        return [
            "".join(_SYMBOLS[self.at(grid.cell(row, column))] for column in range(grid.width))
            for row in range(grid.height)
        ]

    @staticmethod
    def from_rows(grid: Grid, rows: Sequence[str]) -> "Marks":
        """The reverse of `rows`."""
        if len(rows) != grid.height:
            raise PuzzleError(f"the marks have {len(rows)} rows, but the board has {grid.height}")
        marks = Marks()
        for row, line in enumerate(rows):
            if len(line) != grid.width:
                raise PuzzleError(
                    f"row {row + 1} of the marks has {len(line)} cells, "
                    f"but the board is {grid.width} wide"
                )
            for column, symbol in enumerate(line):
                if symbol not in _COLOURS:
                    raise PuzzleError(
                        f"row {row + 1}, column {column + 1} of the marks is {symbol!r}: "
                        "use # for shaded, . for white and ? for unknown"
                    )
                marks = marks.paint(1 << grid.cell(row, column), _COLOURS[symbol])
        return marks


BLANK = Marks()
