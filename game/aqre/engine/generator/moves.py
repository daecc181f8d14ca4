"""The ways to get a stalled solve moving with one more number."""

from collections.abc import Iterator

from aqre.engine.generator.costs import BACKGROUND, GIVEAWAY, LOOSE, NUMBER, Costs, PartialBoard
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.shapes import shapes_near
from aqre.engine.grid import Cell, Cells
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Region
from aqre.engine.rules import Constraints

SHAPES_TRIED = 64


class Moves:
    """Each move is followed with counts and lines of four alone, which is quick."""

    def __init__(self, costs: Costs, level: Grade, dice: Dice) -> None:
        self.costs, self.canvas, self.grid = costs, costs.canvas, costs.grid
        self.probing, self.dice = level is Grade.PROBE, dice
        self._unnumbered = Constraints(self.grid)

    def near(self, partial: PartialBoard, stall: Cell) -> Iterator[PartialBoard]:
        grid, free = self.grid, partial.free
        open_cells, taken = grid.all ^ partial.known, grid.all ^ free
        partial = partial._replace(before=partial.known)
        shapes = [
            shape
            for shape in shapes_near(self.canvas, self.costs.family, stall)
            if shape & open_cells and not shape & taken
        ]
        # Motifs, and shapes clear of the others, are rare and so go nearer the front.
        crowded, motifs, roll = grid.rim(taken), self.costs.motifs, self.dice.below
        shapes.sort(key=lambda s: roll(1000) >> (s in motifs) + (not s & crowded))
        del shapes[min(SHAPES_TRIED, grid.all.bit_count() * 2 // 3) :]
        nook = grid.flood(1 << stall & free, free)
        if 0 < nook.bit_count() <= min(self.canvas.largest, BACKGROUND):
            shapes.append(nook)
        for shape in shapes:
            yield from self._place(partial, shape)
        for i, region in enumerate(partial.regions):
            if region.clue is None and region.cells & open_cells:
                others = partial._replace(regions=partial.regions[:i] + partial.regions[i + 1 :])
                yield from self._number(others, region.cells)
                if region.cells >> stall & 1:
                    yield from self._split(others, region.cells, stall)

    def _place(self, partial: PartialBoard, shape: Cells) -> Iterator[PartialBoard]:
        """Take a shape out of the background, and its twin with or without a number."""
        twin = self.canvas.twin(shape)
        spent = partial.spent + self.costs.of_shape(shape, twin, partial.free)
        placed = partial._replace(free=partial.free & ~(shape | twin), spent=spent)
        for move in self._number(placed, shape):
            if twin == shape:
                yield move
            else:
                yield move._replace(regions=(*move.regions, Region(twin)))
                yield from self._number(move, twin)

    def _split(self, partial: PartialBoard, area: Cells, stall: Cell) -> Iterator[PartialBoard]:
        """Number part of a blank twin that no single number can settle.

        Its finished partner is cut to match, and numbers on the pieces say no less than before.
        """
        canvas, shaded = self.canvas, partial.position[0]
        partner = canvas.twin(area)
        if partner & ~partial.known:
            return
        kept = [region for region in partial.regions if region.cells != partner]
        for part in sorted(
            {shape & area for shape in shapes_near(canvas, self.costs.family, stall)}
        ):
            if part >> stall & 1 and self.grid.flood(1 << stall, part) == part != area:
                rest = list(self.grid.groups(area ^ part))
                images = [canvas.twin(piece) for piece in (part, *rest)]
                counted = (Region(image, (image & shaded).bit_count()) for image in images)
                spent = partial.spent + NUMBER * len(rest) + 2 * sum(map(canvas.ugliness, images))
                cut = partial._replace(regions=(*kept, *counted, *map(Region, rest)), spent=spent)
                yield from self._number(cut, part)

    def _number(self, partial: PartialBoard, shape: Cells) -> Iterator[PartialBoard]:
        """Add a region under each number that settles it, or nearly does if probing is allowed."""
        shaded, white = partial.position
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        numbers = [least, most] if least < most else []
        if self.probing and most - least > 2:
            numbers.append(self.dice.pick((least + 1, most - 1)))
        # Without probing, every earlier number has already settled its region.
        earlier = partial.constraints(self.grid) if self.probing else self._unnumbered
        for number in numbers:
            position = earlier.with_regions((shape, number)).propagate(shaded, white, shape, None)
            if position is not None:
                spent = partial.spent + NUMBER
                if least < number < most:
                    spent += LOOSE
                elif number in (0, shape.bit_count()):
                    spent += GIVEAWAY * (shape.bit_count() + 4)
                regions = (*partial.regions, Region(shape, number))
                yield PartialBoard(
                    regions, partial.free, position, partial.before, spent, partial.numbers + 1
                )
