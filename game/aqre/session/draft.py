"""A draft is a puzzle while it is being drawn."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from aqre.engine.generator.shapes import Pattern, images
from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, each, first, union
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rules import Variant

Side: TypeAlias = Literal["top", "bottom", "left", "right"]


@dataclass(frozen=True)
class Draft:
    """A draft has borders and clues as they were entered, whether or not they make a puzzle yet.

    A clue stays in the cell where it was typed, so erasing a border and drawing it again loses
    nothing, and for the same reason borders stay beside a hole. Every edit returns a new draft.
    """

    grid: Grid
    borders: Borders = field(default_factory=Borders)
    clues: tuple[tuple[Cell, Clue], ...] = ()
    """The clues are in reading order."""
    title: str = ""
    author: str = ""
    marks: Marks = BLANK
    """These marks are the setter's own: a picture to design from, or notes."""
    locks: Cells = 0
    """A region that holds one of these cells is left alone by every proposal."""
    variants: tuple[Variant, ...] = ()

    @staticmethod
    def blank(width: int, height: int) -> "Draft":
        return Draft(Grid(width, height))

    @staticmethod
    def of(puzzle: Puzzle, marks: Marks = BLANK, locks: Cells = 0) -> "Draft":
        clues = tuple((first(r.cells), r.clue) for r in puzzle.regions if r.clue is not None)
        grid, names = puzzle.grid, (puzzle.title, puzzle.author)
        draft = Draft(grid, puzzle.borders, clues, *names, marks, locks, puzzle.variants)
        return draft._redrawn(Borders(), Borders.between(draft.box, [grid.holes]))

    def puzzle(self) -> Puzzle:
        """Return the puzzle. Raises a PuzzleError that names the place if anything is at fault."""
        puzzle = Puzzle.from_borders(self.grid, self.borders, dict(self.clues))
        return replace(puzzle.with_variants(self.variants), title=self.title, author=self.author)

    @property
    def is_blank(self) -> bool:
        return self == Draft.blank(self.grid.width, self.grid.height)

    @property
    def box(self) -> Grid:
        """Return the board with every hole filled."""
        return Grid(self.grid.width, self.grid.height)

    @cached_property
    def rooms(self) -> list[Cells]:
        """Return the regions that the borders make, in reading order."""
        return self.borders.rooms(self.grid)

    def room_at(self, cell: Cell) -> Cells:
        """Return the region of a cell. A hole has none."""
        if not self.grid.box >> cell & 1:
            raise PuzzleError("that cell is not on the board")
        return next((room for room in self.rooms if room >> cell & 1), 0)

    @property
    def locked(self) -> Cells:
        """Return all the cells of the locked regions."""
        return sum(room for room in self.rooms if room & self.locks) if self.locks else 0

    @property
    def odd_rows(self) -> Cells:
        """Return the cells of the rows that `balance` cannot halve."""
        if Variant.BALANCE not in self.variants:
            return 0
        grid = self.grid
        rows = (grid.block(row, 0, 1, grid.width) & grid.all for row in range(grid.height))
        return sum(row for row in rows if row.bit_count() % 2)

    def faults(self) -> Cells:
        """Return the odd rows, and each clue that shares its region or is too large for it."""
        clues, faults = dict(self.clues), self.odd_rows
        for room in self.rooms:
            if cells := room & self._clued:
                clue = clues[first(cells)]
                if cells.bit_count() > 1:
                    faults |= cells
                elif clue != "?" and clue > room.bit_count():
                    faults |= 1 << first(room)  # A lone clue is shown there.
        return faults

    def has_border(self, a: Cell, b: Cell) -> bool:
        right, below = self._edge(a, b)
        return bool(self.borders.right & right or self.borders.below & below)

    def with_border(self, a: Cell, b: Cell, on: bool, symmetry: Pattern = "none") -> "Draft":
        """Draw or erase the border between two neighbours."""
        self._edge(a, b)
        edges = [self._edge(*each(pair)) for pair in images(self.grid, symmetry, 1 << a | 1 << b)]
        every = Borders(*map(sum, zip(*edges, strict=True)))
        return self._redrawn(erased=every, drawn=every if on else Borders())

    def with_region(self, cells: Cells, symmetry: Pattern = "none") -> "Draft":
        """Make these cells one region. Their images make others, or join it if they overlap."""
        areas: list[Cells] = []
        for image in images(self.grid, symmetry, cells & self.grid.all):
            image &= self.grid.all
            merged = image | sum(area for area in areas if area & image)
            areas = [*(area for area in areas if not area & image), merged]
        painted, step = sum(areas), self.grid.stride
        inner = Borders(painted & painted >> 1, painted & painted >> step)
        return self._redrawn(erased=inner, drawn=Borders.between(self.box, areas))

    def with_holes(self, places: Cells, cut: bool, symmetry: Pattern = "none") -> "Draft":
        """Cut these places out, or fill them in. Raises PuzzleError if no cell would be left."""
        places = union(images(self.box, symmetry, places))
        grid = replace(
            self.grid, holes=self.grid.holes | places if cut else self.grid.holes & ~places
        )
        return replace(self._kept_to(grid.all), grid=grid)

    def with_lock(self, cell: Cell) -> "Draft":
        """Lock this cell's region, or unlock it."""
        room = self.room_at(cell)
        return replace(
            self, locks=self.locks & ~room if self.locks & room else self.locks | room & 1 << cell
        )

    def with_moved(self, cell: Cell, rows: int, columns: int, *, copy: bool) -> "Draft":
        """Move this cell's region, with its clue, as far in that direction as the board allows.

        The place that it leaves joins the region all round it, or else the largest neighbour that
        has no clue, if there is one. It cannot land on a hole.
        """
        grid, room, clue = self.grid, self.room_at(cell), self.clue_in(cell)
        downs, acrosses = zip(*map(grid.place, each(room or 1 << cell)), strict=True)
        rows = max(-min(downs), min(rows, grid.height - 1 - max(downs)))
        columns = max(-min(acrosses), min(columns, grid.width - 1 - max(acrosses)))
        by = grid.cell(rows, columns)
        target, draft = room << by if by > 0 else room >> -by, self
        if target == room or target & grid.holes:
            return self
        if not copy:
            beside = [other for other in self.rooms if other & grid.rim(room)]
            bare = (other for other in beside if len(beside) == 1 or not other & self._clued)
            draft = self.with_clue(cell, None).with_region(
                room | max(bare, key=int.bit_count, default=0)
            )
        clues = {} if clue is None else {first(target): clue}
        for place, other in draft.clues:  # One that is covered goes to what is left of its region.
            if left := draft.room_at(place) & ~target:
                clues[place if left >> place & 1 else first(left)] = other
        locks = self.locks & ~(target if copy else target | room)
        if self.locks & room:
            locks |= 1 << first(target)
        return replace(draft.with_region(target), clues=_ordered(clues), locks=locks)

    @cached_property
    def shown_clues(self) -> tuple[tuple[Cell, Clue], ...]:
        """Return the clues where they are drawn. A region's only one stands where it is printed."""
        alone = (room for room in self.rooms if (room & self._clued).bit_count() == 1)
        moved = {first(room & self._clued): first(room) for room in alone}
        return tuple((moved.get(cell, cell), clue) for cell, clue in self.clues)

    def clue_in(self, cell: Cell) -> Clue | None:
        """Return the clue of this cell's region.

        Of several, the cell's own comes before the first.
        """
        room = self.room_at(cell)
        clues = {place: clue for place, clue in self.clues if room >> place & 1}
        return clues.get(cell, next(iter(clues.values()), None))

    def with_clue(self, cell: Cell, clue: Clue | None) -> "Draft":
        """Put a clue in this cell, or none, in place of every clue in its region."""
        room = self.room_at(cell)
        clues = {place: old for place, old in self.clues if not room >> place & 1}
        if room and clue is not None:
            clues[cell] = clue
        return replace(self, clues=_ordered(clues))

    def resized(self, side: Side, by: int) -> "Draft":
        """Add lines at one side, or take them away. Raises PuzzleError past the size limits.

        The regions at that side stretch into new lines.
        """
        wider, taller = (by, 0) if side in ("left", "right") else (0, by)
        down, across = by if side == "top" else 0, by if side == "left" else 0
        grid = Grid(self.grid.width + wider, self.grid.height + taller)
        return self._mapped(grid, lambda r, c: (r - down, c - across))

    def rotated(self) -> "Draft":
        """Return the draft after a quarter turn clockwise."""
        width, height = self.grid.width, self.grid.height
        return self._mapped(Grid(height, width), lambda r, c: (height - 1 - c, r))

    def mirrored(self) -> "Draft":
        """Return the draft with left and right swapped."""
        return self.rotated().rotated().flipped()

    def flipped(self) -> "Draft":
        """Return the draft with top and bottom swapped."""
        return self._mapped(self.grid, lambda r, c: (self.grid.height - 1 - r, c))

    @cached_property
    def _clued(self) -> Cells:
        return sum(1 << cell for cell, _ in self.clues)

    def _kept_to(self, kept: Cells) -> "Draft":
        """Keep to some cells. A clue or a lock in any other moves to what is left of its region."""
        clues = {cell: clue for cell, clue in self.clues if kept >> cell & 1}
        for cell, clue in self.clues:
            if not kept >> cell & 1:
                free = (home for home in each(self.room_at(cell) & kept) if home not in clues)
                if (home := next(free, None)) is not None:
                    clues[home] = clue
        lefts = (room & kept for room in self.rooms if room & self.locks)
        locks = sum(left & self.locks or left & -left for left in lefts)
        return replace(self, clues=_ordered(clues), marks=self.marks.only(kept), locks=locks)

    def _edge(self, a: Cell, b: Cell) -> Borders:
        """Return the one border between two neighbours."""
        a, b = sorted((a, b))
        grid = self.grid
        if a < 0 or b - a not in (1, grid.stride) or (1 << a | 1 << b) & ~grid.box:
            raise PuzzleError("a border lies between two neighbouring cells of the board")
        return Borders(right=1 << a) if b - a == 1 else Borders(below=1 << a)

    def _redrawn(self, erased: Borders, drawn: Borders) -> "Draft":
        right, below = self.borders
        borders = Borders(right & ~erased.right | drawn.right, below & ~erased.below | drawn.below)
        return replace(self, borders=borders)

    def _mapped(self, grid: Grid, source: Callable[[int, int], tuple[int, int]]) -> "Draft":
        """Return the draft on another grid, each of whose places copies its `source`.

        A source that is off the old board gives only the nearest cell's region, or its hole.
        """
        old, origin, home = self.grid, {}, {}
        for cell in each(grid.box):
            place = source(*grid.place(cell))
            origin[cell] = old.clamp(*place)
            if old.place(origin[cell]) == place:
                home[origin[cell]] = cell

        def parted(step: int) -> Cells:
            pairs = ((a, origin[a], origin[a + step]) for a in origin if a + step in origin)
            return sum(1 << cell for cell, a, b in pairs if a != b and self.has_border(a, b))

        def carried(cells: Cells) -> Cells:
            return sum(1 << home[cell] for cell in each(cells))

        kept = self._kept_to(sum(1 << cell for cell in home))
        return replace(
            self,
            grid=replace(grid, holes=sum(1 << c for c in origin if old.holes >> origin[c] & 1)),
            borders=Borders(parted(1), parted(grid.stride)),
            clues=_ordered({home[cell]: clue for cell, clue in kept.clues}),
            marks=Marks(*map(carried, kept.marks)),
            locks=carried(kept.locks),
        )


def _ordered(clues: dict[Cell, Clue]) -> tuple[tuple[Cell, Clue], ...]:
    return tuple(sorted(clues.items()))
