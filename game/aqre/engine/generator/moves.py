"""The ways to get a stalled solve moving with one more number."""

from collections.abc import Iterator

from aqre.engine import ladder
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.draft import BACKGROUND, GIVEAWAY, LOOSE, NUMBER, Draft, Taste
from aqre.engine.generator.shapes import shapes_near
from aqre.engine.grid import Cell, Cells
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Region

SHAPES_TRIED = 64


class Moves:
    """Each move is followed with counts and lines of four alone, which is quick."""

    def __init__(self, taste: Taste, level: Grade, dice: Dice) -> None:
        self.taste, self.canvas, self.grid = taste, taste.canvas, taste.grid
        self.probing, self.dice = level is Grade.PROBE, dice

    def near(self, draft: Draft, stall: Cell) -> Iterator[Draft]:
        grid, free = self.grid, draft.free
        open_cells, taken = grid.all ^ draft.known, grid.all ^ free
        draft = draft._replace(before=draft.known)
        shapes = [
            shape
            for shape in shapes_near(self.canvas, self.taste.family, stall)
            if shape & open_cells and not shape & taken
        ]
        # Motifs, and shapes clear of the others, are rare and so go nearer the front.
        crowded, motifs, roll = grid.rim(taken), self.taste.motifs, self.dice.below
        shapes.sort(key=lambda s: roll(1000) >> (s in motifs) + (not s & crowded))
        del shapes[min(SHAPES_TRIED, grid.all.bit_count() * 2 // 3) :]
        nook = grid.flood(1 << stall & free, free)
        if 0 < nook.bit_count() <= min(self.canvas.largest, BACKGROUND):
            shapes.append(nook)
        for shape in shapes:
            yield from self._place(draft, shape)
        for i, region in enumerate(draft.regions):
            if region.clue is None and region.cells & open_cells:
                others = draft._replace(regions=draft.regions[:i] + draft.regions[i + 1 :])
                yield from self._number(others, region.cells)
                if region.cells >> stall & 1:
                    yield from self._split(others, region.cells, stall)

    def _place(self, draft: Draft, shape: Cells) -> Iterator[Draft]:
        """Take a shape out of the background, and its twin with or without a number."""
        twin = self.canvas.twin(shape)
        spent = draft.spent + self.taste.of_shape(shape, twin, draft.free)
        placed = draft._replace(free=draft.free & ~(shape | twin), spent=spent)
        for move in self._number(placed, shape):
            if twin == shape:
                yield move
            else:
                yield move._replace(regions=(*move.regions, Region(twin)))
                yield from self._number(move, twin)

    def _split(self, draft: Draft, area: Cells, stall: Cell) -> Iterator[Draft]:
        """Number part of a blank twin that no single number can settle.

        Its finished partner is cut to match, and numbers on the pieces say no less than before.
        """
        canvas, shaded = self.canvas, draft.position[0]
        partner = canvas.twin(area)
        if partner & ~draft.known:
            return
        kept = [region for region in draft.regions if region.cells != partner]
        for part in sorted(
            {shape & area for shape in shapes_near(canvas, self.taste.family, stall)}
        ):
            if part >> stall & 1 and self.grid.flood(1 << stall, part) == part != area:
                rest = list(self.grid.groups(area ^ part))
                images = [canvas.twin(piece) for piece in (part, *rest)]
                counted = (Region(image, (image & shaded).bit_count()) for image in images)
                spent = draft.spent + NUMBER * len(rest) + 2 * sum(map(canvas.ugliness, images))
                cut = draft._replace(regions=(*kept, *counted, *map(Region, rest)), spent=spent)
                yield from self._number(cut, part)

    def _number(self, draft: Draft, shape: Cells) -> Iterator[Draft]:
        """Add a region under each number that settles it, or nearly does if probing is allowed."""
        shaded, white = draft.position
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        numbers = [least, most] if least < most else []
        if self.probing and most - least > 2:
            numbers.append(self.dice.pick((least + 1, most - 1)))
        # Without probing, every earlier number has already settled its region.
        earlier = draft.quotas if self.probing else ()
        for number in numbers:
            quotas = (*earlier, (shape, number))
            position = ladder.settle(self.grid, quotas, shaded, white, shape, joined=False)
            if position is not None:
                spent = draft.spent + NUMBER
                if least < number < most:
                    spent += LOOSE
                elif number in (0, shape.bit_count()):
                    spent += GIVEAWAY * (shape.bit_count() + 4)
                regions = (*draft.regions, Region(shape, number))
                yield Draft(regions, draft.free, position, draft.before, spent, draft.numbers + 1)
