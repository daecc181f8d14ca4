"""Marks are what is written on a board: each cell is shaded, white or unknown."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, refusal
from aqre.language import say, say_n


class Colour(StrEnum):
    SHADED = "shaded"
    WHITE = "white"

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.SHADED else Colour.SHADED


_SYMBOLS = str.maketrans("0123", "?#.*")
_SHADED_BITS, _WHITE_BITS = str.maketrans("#.?*", "1000"), str.maketrans("#.?*", "0100")


class Marks(NamedTuple):
    """Marks are the shaded and the white cells. Every other cell is unknown."""

    shaded: Cells = 0
    white: Cells = 0

    @property
    def known(self) -> Cells:
        return self.shaded | self.white

    @property
    def size(self) -> int:
        return (self.shaded | self.white).bit_count()

    @property
    def opposite(self) -> "Marks":
        return Marks(self.white, self.shaded)

    def only(self, cells: Cells) -> "Marks":
        """Return those of these marks that lie in `cells`."""
        return Marks(self.shaded & cells, self.white & cells)

    def of(self, colour: Colour) -> Cells:
        return self.shaded if colour is Colour.SHADED else self.white

    def at(self, cell: Cell) -> Colour | None:
        if self.shaded >> cell & 1:
            return Colour.SHADED
        return Colour.WHITE if self.white >> cell & 1 else None

    def paint(self, cells: Cells, colour: Colour | None) -> "Marks":
        """Return these marks with `cells` set to a colour, or cleared by None."""
        return Marks(
            self.shaded | cells if colour is Colour.SHADED else self.shaded & ~cells,
            self.white | cells if colour is Colour.WHITE else self.white & ~cells,
        )

    def plus(self, *others: "Marks") -> "Marks":
        """Return these marks together with others that do not clash with them."""
        shaded, white = self
        for other in others:
            shaded |= other.shaded
            white |= other.white
        return Marks(shaded, white)

    def common(self, other: "Marks") -> "Marks":
        """Return those of these marks that are also in `other`."""
        return Marks(self.shaded & other.shaded, self.white & other.white)

    def within(self, other: "Marks") -> bool:
        """Say whether every one of these marks is also in `other`."""
        return not (self.shaded & ~other.shaded or self.white & ~other.white)

    def changes(self, other: "Marks") -> Cells:
        """Return the cells that are marked otherwise in `other`."""
        return self.shaded ^ other.shaded | self.white ^ other.white

    def rows(self, grid: Grid) -> list[str]:
        """Return the board as text: `#` shaded, `.` white, `?` unknown, `*` a hole."""
        # Read as hexadecimal, each cell has a digit to itself: 1 if shaded, 2 if white, 3 if both.
        shaded, white = (int(grid.flags(cells | grid.holes), 16) for cells in self)
        board = f"{shaded + 2 * white:0{grid.stride * grid.height}x}".translate(_SYMBOLS)
        return [board[start : start + grid.width] for start in range(0, len(board), grid.stride)]

    @staticmethod
    def from_rows(grid: Grid, rows: Sequence[str]) -> "Marks":
        """Read the text that `rows` writes. A hole may also be written as unknown."""
        if len(rows) != grid.height:
            raise PuzzleError(
                say_n(
                    "the marks have {n} row, but the board has {height}",
                    "the marks have {n} rows, but the board has {height}",
                    len(rows),
                    height=grid.height,
                )
            )
        for row, line in enumerate(rows):
            if len(line) != grid.width:
                raise PuzzleError(
                    say_n(
                        "row {row} of the marks has {n} cell, but the board is {width} wide",
                        "row {row} of the marks has {n} cells, but the board is {width} wide",
                        len(line),
                        row=row + 1,
                        width=grid.width,
                    )
                )
            for column, symbol in enumerate(line):
                is_hole = grid.holes >> grid.cell(row, column) & 1
                if symbol not in ("*?" if is_hole else "#.?"):
                    advice = say("use # for shaded, . for white and ? for unknown")
                    if is_hole:
                        advice = say("the board has a hole there, so write *")
                    raise refusal(
                        "{place} of the marks is {symbol}: {advice}",
                        place=grid.name(grid.cell(row, column)),
                        symbol=repr(symbol),
                        advice=advice,
                    )
        board = "?".join(rows)[::-1]
        return Marks(int(board.translate(_SHADED_BITS), 2), int(board.translate(_WHITE_BITS), 2))


BLANK = Marks()
