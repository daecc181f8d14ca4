"""A puzzle is a grid cut into regions, some of them numbered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, each, first, refusal
from aqre.engine.paths import Paths
from aqre.engine.rules import Constraints, Sum, Variant
from aqre.engine.variants import halves, variants_named, with_variant
from aqre.language import say_n

Clue: TypeAlias = int | Literal["?"]
"""A `?` is drawn but allows any count."""


class Region(NamedTuple):
    cells: Cells
    clue: Clue | None = None

    @property
    def number(self) -> int | None:
        """Return how many shaded cells the region must hold, if that is fixed."""
        return self.clue if isinstance(self.clue, int) else None

    @property
    def size(self) -> int:
        return self.cells.bit_count()


class Borders(NamedTuple):
    """Borders are the cells that have one on their right, and those that have one below."""

    right: Cells = 0
    below: Cells = 0

    @staticmethod
    def between(grid: Grid, areas: Iterable[Cells]) -> "Borders":
        """Return the borders that part these areas from the rest of the grid."""
        right = below = 0
        for area in areas:
            right |= area ^ area >> 1
            below |= area ^ area >> grid.stride
        return Borders(right, below).inside(grid)

    def inside(self, grid: Grid) -> "Borders":
        """Return only the borders that lie between two cells of the grid."""
        cells = grid.all
        return Borders(self.right & cells & cells >> 1, self.below & cells & cells >> grid.stride)

    def rooms(self, grid: Grid) -> list[Cells]:
        """Return the areas that can be walked without crossing a border, in reading order."""
        return Paths.among(grid, 0).without(*self).parts(grid.all)


@dataclass(frozen=True)
class Puzzle:
    """A puzzle is immutable. Build one with `from_regions` or `from_borders`.

    Regions are ordered by their first cells. `walls` are the borders drawn inside a region,
    which divide nothing. Title and author take no part in equality.
    """

    grid: Grid
    regions: tuple[Region, ...]
    walls: Borders = field(default_factory=Borders)
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    variants: tuple[Variant, ...] = ()
    """These are the puzzle's extra rules, as `with_variants` sets them."""

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[object, ...]]:
        """Pickle without the cached tables."""
        return Puzzle, (self.grid, self.regions, self.walls, self.title, self.author, self.variants)

    @staticmethod
    def from_regions(grid: Grid, regions: Iterable[Region]) -> "Puzzle":
        """Return a puzzle from edge-joined regions that tile the grid, in any order."""
        ordered = tuple(sorted(regions, key=lambda region: first(region.cells)))
        for region in ordered:
            if region.number is not None and not 0 <= region.number <= region.size:
                raise PuzzleError(
                    say_n(
                        "the clue {number} does not fit its region of {n} cell at {place}",
                        "the clue {number} does not fit its region of {n} cells at {place}",
                        region.size,
                        number=region.number,
                        place=grid.name(first(region.cells)),
                    )
                )
        return Puzzle(grid, ordered)

    @staticmethod
    def on_ground(grid: Grid, areas: Mapping[Cells, int | None]) -> "Puzzle":
        """Return a puzzle with these regions and numbers, on a ground that has no number."""
        ground = map(Region, grid.groups(grid.all ^ sum(areas)))
        return Puzzle.from_regions(grid, [*(Region(*area) for area in areas.items()), *ground])

    @staticmethod
    def from_borders(grid: Grid, borders: Borders, clues: Mapping[Cell, Clue]) -> "Puzzle":
        """Return a puzzle from drawn borders, with each clue in any one cell of its region."""
        clued = sum(1 << cell for cell in clues)
        regions = []
        for room in borders.rooms(grid):
            cells = list(each(room & clued))
            if len(cells) > 1:
                raise refusal(
                    "one region has two clues, at {place} and at {other_place}",
                    place=grid.name(cells[0]),
                    other_place=grid.name(cells[1]),
                )
            regions.append(Region(room, clues[cells[0]] if cells else None))
        plain = Puzzle.from_regions(grid, regions)
        right, below = borders.inside(grid)
        walls = Borders(right & ~plain.borders.right, below & ~plain.borders.below)
        return Puzzle(grid, plain.regions, walls)

    def with_variants(self, names: Iterable[str]) -> "Puzzle":
        """Return the board under just these extra rules.

        Raise `PuzzleError` if one cannot apply.
        """
        variants = variants_named(names)
        if Variant.BALANCE in variants:
            halves(self.grid)  # It raises for a row that has no half.
        return self if variants == self.variants else replace(self, variants=variants)

    @property
    def is_plain(self) -> bool:
        """Say whether the puzzle has neither an extra rule nor a hole."""
        return not (self.variants or self.grid.holes)

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def layout(self) -> list[list[int]]:
        """Return the index in `regions` of each cell's region, by row and column. A hole has -1."""
        index, cell = self.region_index, self.grid.cell
        return [[index.get(cell(r, c), -1) for c in range(self.width)] for r in range(self.height)]

    @property
    def numbers(self) -> list[int | None]:
        """Return the number of each region, or None where any count will do."""
        return [region.number for region in self.regions]

    @cached_property
    def borders(self) -> Borders:
        """Return every drawn border, walls included."""
        right, below = Borders.between(self.grid, (region.cells for region in self.regions))
        return Borders(right | self.walls.right, below | self.walls.below)

    @cached_property
    def quotas(self) -> tuple[Sum, ...]:
        """Return the cells and the number of each numbered region."""
        return tuple((r.cells, r.number) for r in self.regions if r.number is not None)

    @cached_property
    def number_of(self) -> dict[Cells, int]:
        """Map the cells of each numbered region to its number."""
        return dict(self.quotas)

    @cached_property
    def constraints(self) -> Constraints:
        """Return the puzzle as every solver takes it."""
        constraints, areas = Constraints(self.grid, self.quotas), [r.cells for r in self.regions]
        for variant in self.variants:
            constraints = with_variant(constraints, variant, areas, self.borders)
        return constraints

    @cached_property
    def region_index(self) -> dict[Cell, int]:
        """Map each cell to the index of its region in `regions`."""
        return {cell: i for i, region in enumerate(self.regions) for cell in each(region.cells)}

    def region_at(self, cell: Cell) -> Region:
        return self.regions[self.region_index[cell]]

    @cached_property
    def fingerprint(self) -> str:
        """Return the name of the puzzle's content in stored files. It must never change."""
        index, grid = self.region_index, self.grid
        layout = ",".join(str(index[cell]) for cell in each(grid.all))
        numbers = ",".join("" if number is None else str(number) for number in self.numbers)
        text = f"{grid.width}x{grid.height};{layout};{numbers}"
        if not self.is_plain:
            walls = self.walls if Variant.BORDERS in self.variants else Borders()
            text += f";{grid.holes:x};{','.join(self.variants)};{walls.right:x},{walls.below:x}"
        import hashlib  # Slow to import, and not needed to reach the menu.

        return hashlib.sha256(text.encode("ascii")).hexdigest()[:20]
