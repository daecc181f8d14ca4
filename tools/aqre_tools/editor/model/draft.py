"""A puzzle while it is being drawn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, Symmetry, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle

Side: TypeAlias = Literal["top", "bottom", "left", "right"]
_Move: TypeAlias = Callable[[int, int], tuple[int, int]]
"""Takes a row and a column to another."""

FORMAT = 1


@dataclass(frozen=True)
class Draft:
    """Borders and clues as they were entered, whether or not they make a puzzle yet.

    A clue stays in the cell where it was typed, so erasing a border and drawing it again loses
    nothing. Every edit returns a new draft.
    """

    grid: Grid
    borders: Borders = field(default_factory=Borders)
    clues: tuple[tuple[Cell, Clue], ...] = ()
    """In reading order."""
    title: str = ""
    author: str = ""

    @staticmethod
    def blank(width: int, height: int) -> "Draft":
        return Draft(Grid(width, height))

    @staticmethod
    def of(puzzle: Puzzle) -> "Draft":
        clues = tuple((first(r.cells), r.clue) for r in puzzle.regions if r.clue is not None)
        return Draft(puzzle.grid, puzzle.borders, clues, puzzle.title, puzzle.author)

    def puzzle(self) -> Puzzle:
        """Raises a PuzzleError that names the place if any clue is at fault."""
        puzzle = Puzzle.from_borders(self.grid, self.borders, dict(self.clues))
        return replace(puzzle, title=self.title, author=self.author)

    @cached_property
    def rooms(self) -> list[Cells]:
        """The regions that the borders make, in reading order."""
        return self.borders.rooms(self.grid)

    def room_at(self, cell: Cell) -> Cells:
        for room in self.rooms:
            if room >> cell & 1:
                return room
        raise PuzzleError("that cell is not on the board")

    def faults(self) -> Cells:
        """The cells whose clue shares its region with another, or is too large for it."""
        clues = dict(self.clues)
        clued = sum(1 << cell for cell in clues)
        faults = 0
        for room in self.rooms:
            if cells := room & clued:
                clue = clues[first(cells)]
                if cells.bit_count() > 1 or (clue != "?" and clue > room.bit_count()):
                    faults |= cells
        return faults

    def has_border(self, a: Cell, b: Cell) -> bool:
        right, below = self._edge(a, b)
        return bool(self.borders.right & right or self.borders.below & below)

    def with_border(self, a: Cell, b: Cell, on: bool, symmetry: Symmetry = "none") -> "Draft":
        """Draws or erases the border between two neighbours."""
        edge = self._edge(a, b)
        twin = self._edge(*each(self.grid.twin(1 << a | 1 << b, symmetry)))
        both = Borders(edge.right | twin.right, edge.below | twin.below)
        return self._redrawn(erased=both, drawn=both if on else Borders())

    def with_region(self, cells: Cells, symmetry: Symmetry = "none") -> "Draft":
        """Makes these cells one region. Their twins make another, or join it if they overlap."""
        cells &= self.grid.all
        twins = self.grid.twin(cells, symmetry)
        areas = [cells | twins] if cells & twins else [cells, twins]
        painted, step = cells | twins, self.grid.stride
        inner = Borders(painted & painted >> 1, painted & painted >> step)
        return self._redrawn(erased=inner, drawn=Borders.between(self.grid, areas))

    def clue_in(self, cell: Cell) -> Clue | None:
        """The clue of this cell's region. Of several, the cell's own comes before the first."""
        room = self.room_at(cell)
        clues = {place: clue for place, clue in self.clues if room >> place & 1}
        return clues.get(cell, next(iter(clues.values()), None))

    def with_clue(self, cell: Cell, clue: Clue | None) -> "Draft":
        """Puts a clue in this cell, or none, in place of every clue in its region."""
        room = self.room_at(cell)
        kept = [(place, old) for place, old in self.clues if not room >> place & 1]
        return replace(self, clues=_ordered(kept if clue is None else [*kept, (cell, clue)]))

    def resized(self, side: Side, by: int) -> "Draft":
        """Adds lines at one side, or takes them away. Raises PuzzleError past the size limits.

        The regions at that side stretch into new lines. A clue in a lost line moves to what is
        left of its region.
        """
        old = self.grid
        wider, taller = (by, 0) if side in ("left", "right") else (0, by)
        grid = Grid(old.width + wider, old.height + taller)
        down, across = by if side == "top" else 0, by if side == "left" else 0
        top, left = max(-down, 0), max(-across, 0)
        kept = old.block(top, left, min(old.height, grid.height), min(old.width, grid.width))
        clues = {cell: clue for cell, clue in self.clues if kept >> cell & 1}
        for cell, clue in self.clues:
            if not kept >> cell & 1:
                free = (home for home in each(self.room_at(cell) & kept) if home not in clues)
                if (home := next(free, None)) is not None:
                    clues[home] = clue

        def source(row: int, column: int) -> tuple[int, int]:
            return _clamp(row - down, old.height), _clamp(column - across, old.width)

        moved = replace(self, clues=_ordered(clues.items()))
        return moved._mapped(grid, source, lambda r, c: (r + down, c + across))

    def rotated(self) -> "Draft":
        """A quarter turn clockwise."""
        last = self.grid.height - 1
        grid = Grid(self.grid.height, self.grid.width)
        return self._mapped(grid, lambda r, c: (last - c, r), lambda r, c: (c, last - r))

    def mirrored(self) -> "Draft":
        """Left and right swapped."""
        return self.rotated().rotated().flipped()

    def flipped(self) -> "Draft":
        """Top and bottom swapped."""

        def flip(row: int, column: int) -> tuple[int, int]:
            return self.grid.height - 1 - row, column

        return self._mapped(self.grid, flip, flip)

    def to_table(self) -> dict[str, Any]:
        """Plain data for TOML. Borders are pictures, and clues are [row, column, clue] from 1."""
        grid = self.grid
        return {
            "format": FORMAT,
            "title": self.title,
            "author": self.author,
            "width": grid.width,
            "height": grid.height,
            "right": _picture(grid, self.borders.right, "|"),
            "below": _picture(grid, self.borders.below, "_"),
            "clues": [[*(n + 1 for n in grid.place(cell)), clue] for cell, clue in self.clues],
        }

    @staticmethod
    def from_table(table: Mapping[str, Any]) -> "Draft":
        """The reverse of `to_table`. Raises PuzzleError, a ValueError, for anything else."""
        if (version := _field(table, "format", int)) != FORMAT:
            raise PuzzleError(f"the draft has format {version}, but this version reads {FORMAT}")
        grid = Grid(_field(table, "width", int), _field(table, "height", int))
        borders = Borders(_drawn(grid, table, "right", "|"), _drawn(grid, table, "below", "_"))
        if borders != borders.inside(grid):
            raise PuzzleError("the draft has a border on the edge of the board")
        clues = [_clue(grid, entry) for entry in _field(table, "clues", list)]
        if len(dict(clues)) < len(clues):
            raise PuzzleError("the draft has two clues in one cell")
        title, author = _field(table, "title", str), _field(table, "author", str)
        return Draft(grid, borders, _ordered(clues), title, author)

    def _edge(self, a: Cell, b: Cell) -> Borders:
        """The one border between two neighbours."""
        a, b = sorted((a, b))
        grid = self.grid
        if a < 0 or b - a not in (1, grid.stride) or (1 << a | 1 << b) & ~grid.all:
            raise PuzzleError("a border lies between two neighbouring cells of the board")
        return Borders(right=1 << a) if b - a == 1 else Borders(below=1 << a)

    def _redrawn(self, erased: Borders, drawn: Borders) -> "Draft":
        right, below = self.borders
        borders = Borders(right & ~erased.right | drawn.right, below & ~erased.below | drawn.below)
        return replace(self, borders=borders)

    def _mapped(self, grid: Grid, source: _Move, target: _Move) -> "Draft":
        """The draft on another grid, each of whose cells copies `source`. Clues go to `target`."""
        old = self.grid
        origin = {cell: old.cell(*source(*grid.place(cell))) for cell in each(grid.all)}

        def parted(step: int) -> Cells:
            pairs = ((a, origin[a], origin[a + step]) for a in origin if a + step in origin)
            return sum(1 << cell for cell, a, b in pairs if a != b and self.has_border(a, b))

        clues = _ordered((grid.cell(*target(*old.place(cell))), clue) for cell, clue in self.clues)
        borders = Borders(parted(1), parted(grid.stride))
        return replace(self, grid=grid, borders=borders, clues=clues)


def _ordered(clues: Iterable[tuple[Cell, Clue]]) -> tuple[tuple[Cell, Clue], ...]:
    return tuple(sorted(clues, key=lambda placed: placed[0]))


def _clamp(index: int, length: int) -> int:
    return min(max(index, 0), length - 1)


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
            and (clue == "?" or (type(clue) is int and clue >= 0))
        ):
            return grid.cell(row - 1, column - 1), clue
    raise PuzzleError(f"the draft's clue {entry!r} is not [row, column, clue] on the board")
