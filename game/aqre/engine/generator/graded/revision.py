"""What a setter does to a board that already works: tidy it, thin it, harden it, cut it up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from aqre.engine import search
from aqre.engine.budget import Pulse
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.graded.canvas import ALL_SHAPES, RECTANGLES, Canvas, placements
from aqre.engine.grid import Cells
from aqre.engine.ladder import LADDER, Grade, climb
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import OutOfBudget, Status

CUTS_TRIED = 40
RESHAPES_TRIED = 40
UGLINESS_ALLOWED = 12
"""How much worse one reshaping may make a board look."""
LARGEST_COUNTED = 16
"""A number on a larger region is a chore to count and slow to search."""


@dataclass(frozen=True)
class Sketch:
    """A board under revision: regions that change over an answer that does not.

    Numbers are read off the answer, so a sketch always has at least that solution.
    """

    canvas: Canvas
    answer: Cells
    areas: tuple[Cells, ...]
    numbered: Cells
    """The cells of the areas that show their number."""

    @cached_property
    def puzzle(self) -> Puzzle:
        regions = (
            Region(area, (area & self.answer).bit_count() if area & self.numbered else None)
            for area in self.areas
        )
        return Puzzle.from_regions(self.canvas.grid, regions)

    @property
    def clued(self) -> list[Cells]:
        return [area for area in self.areas if area & self.numbered]

    @property
    def blank(self) -> list[Cells]:
        return [area for area in self.areas if not area & self.numbered]

    @cached_property
    def ugliness(self) -> int:
        return sum(map(self.canvas.ugliness, self.areas))

    def toggle(self, area: Cells) -> "Sketch":
        """Show an area's number if it is hidden, or hide it."""
        return replace(self, numbered=self.numbered ^ area)

    def stamp(self, shape: Cells) -> "Sketch":
        """Make a shape and its twin into regions, numbered if they cover any numbered cell."""
        twin = self.canvas.twin(shape)
        both, numbered = shape | twin, self.numbered
        areas = [both] if shape & twin else [shape, twin]
        for area in areas:
            if area & numbered:
                numbered |= area
        for area in self.areas:
            areas += self.canvas.grid.groups(area & ~both) if area & both else [area]
        return Sketch(self.canvas, self.answer, tuple(areas), numbered)

    def unions(self, areas: Iterable[Cells]) -> Iterator[Cells]:
        """Each of these areas joined with each of its neighbours, within the size limits."""
        canvas = self.canvas
        for area in areas:
            rim = canvas.grid.rim(area)
            for union in (area | other for other in self.areas if other & rim):
                twin = canvas.twin(union)
                size = (union | twin if union & twin else union).bit_count()
                counted = (union | twin) & self.numbered
                if size <= canvas.largest and (size <= LARGEST_COUNTED or not counted):
                    yield union

    def yields_to(self, level: Grade, pulse: Pulse) -> bool:
        """Whether a level finishes the board. `search` finishes any board that is unique."""
        pulse()
        grid = self.canvas.grid
        rules = Grade.BRIDGE if level is Grade.SEARCH else level
        solution = Marks(self.answer, grid.all ^ self.answer)
        marks = climb(self.puzzle.constraints, BLANK, rules, solution=solution, pulse=pulse)
        assert marks is not None, "sound deductions cannot contradict the answer"
        if marks.known == grid.all or level is not Grade.SEARCH:
            return marks.known == grid.all
        status = search.solve(self.puzzle, marks, pulse=pulse).status
        if status is Status.UNKNOWN:
            raise OutOfBudget
        return status is Status.UNIQUE

    def needs(self, level: Grade, pulse: Pulse) -> bool:
        """Whether every lower level stalls."""
        lower = LADDER[: list(Grade).index(level)]
        return not lower or not self.yields_to(lower[-1], pulse)


def tidy(sketch: Sketch, level: Grade, pulse: Pulse) -> Sketch:
    """Fold each sliver into a neighbour, where that looks better and the level still finishes."""
    for sliver in sorted(area for area in sketch.areas if area.bit_count() <= 2):
        if sliver not in sketch.areas:
            continue
        for merged in sorted(map(sketch.stamp, sketch.unions([sliver])), key=lambda s: s.ugliness):
            if merged.ugliness < sketch.ugliness and merged.yields_to(level, pulse):
                sketch = merged
                break
    return sketch


def thin(sketch: Sketch, level: Grade, pulse: Pulse) -> Sketch:
    """Drop every number that the level can spare, the smallest regions' first.

    One pass is enough: a number that is needed stays needed as others go.
    """
    for area in sorted(sketch.clued, key=int.bit_count):
        if (thinner := sketch.toggle(area)).yields_to(level, pulse):
            sketch = thinner
    return sketch


def open_up(sketch: Sketch) -> Sketch:
    """Rub out borders that part two blank regions, unless the symmetry needs them."""
    while True:
        idle = ~(sketch.numbered | sketch.canvas.twin(sketch.numbered))
        union = next((u for u in sketch.unions(sketch.blank) if u & idle == u), None)
        if union is None:
            return sketch
        sketch = sketch.stamp(union)


def harden(sketch: Sketch, dice: Dice, pulse: Pulse) -> Sketch | None:
    """Reshape numbered regions, keeping the answer unique, until probe no longer finds it."""
    shapes = placements(sketch.canvas, ALL_SHAPES)
    for _ in range(RESHAPES_TRIED):
        area = dice.pick(sketch.clued)
        covers = [shape for shape in shapes if shape & area == area != shape]
        options = [*sketch.unions([area]), *dice.shuffled(covers)[:CUTS_TRIED]]
        for reshaped in map(sketch.stamp, dice.shuffled(options)):
            if reshaped.ugliness <= sketch.ugliness + UGLINESS_ALLOWED and len(
                reshaped.clued
            ) <= len(sketch.clued):
                if reshaped.yields_to(Grade.SEARCH, pulse):
                    sketch = reshaped
                    if sketch.needs(Grade.SEARCH, pulse):
                        return sketch
                break
    return None


def single_colours(sketch: Sketch) -> Sketch:
    """The same answer with every region numbered and all of one colour, as quota needs."""
    canvas, answer = sketch.canvas, sketch.answer
    grid, image = canvas.grid, canvas.twin(answer)
    parts = (grid.all & a & b for a in (answer, ~answer) for b in (image, ~image))
    areas = tuple(area for part in parts for area in grid.groups(part))
    return Sketch(canvas, answer, areas, grid.all)


def fit(sketch: Sketch, largest: int, dice: Dice, pulse: Pulse) -> Sketch:
    """Cut up the regions of more than `largest` cells."""
    while (area := max(sketch.areas, key=int.bit_count)).bit_count() > largest:
        pulse()
        sketch = _cut(sketch, area, largest, dice)
    return sketch


def share_numbers(
    sketch: Sketch, share: float, level: Grade, dice: Dice, pulse: Pulse
) -> Sketch | None:
    """Number this share of the regions, to the nearest whole region, and keep the grade.

    Too many numbers are diluted by cutting up the background, and too few are added to.
    """

    def missing() -> int:
        return round(share * len(sketch.areas)) - len(sketch.clued)

    while missing() < 0:
        pulse()
        twin = sketch.canvas.twin
        idle = [area for area in sketch.blank if not twin(area) & sketch.numbered]
        area = max(idle, key=int.bit_count, default=0)
        if area.bit_count() < 2:
            return None
        sketch = _cut(sketch, area, area.bit_count() // 2, dice)
    for area in dice.shuffled(sketch.blank):
        if missing() and (fuller := sketch.toggle(area)).needs(level, pulse):
            sketch = fuller
    return None if missing() else sketch


def _cut(sketch: Sketch, area: Cells, largest: int, dice: Dice) -> Sketch:
    """Cut a large rectangle from an area, leaving as little mess as possible."""
    canvas = sketch.canvas
    corner = area & -area
    shapes = [
        shape
        for shape in placements(canvas, RECTANGLES)
        if shape & corner and shape & area == shape and shape.bit_count() <= largest
    ]

    def mess(shape: Cells) -> int:
        rest = canvas.grid.groups(area & ~(shape | canvas.twin(shape)))
        return sum(map(canvas.ugliness, (shape, *rest))) - 2 * shape.bit_count() + dice.below(12)

    return sketch.stamp(min(shapes, key=mess))
