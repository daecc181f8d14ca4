"""Setting a board the way it will be solved.

Each step goes to where the solve has stalled, nearest the opening, and places one more numbered
shape that gets it moving. No answer is drawn beforehand: it is whatever the numbers force, so a
partial board with no open cell left is a puzzle with exactly one solution. A beam keeps the few
most promising partial boards.
"""

from collections.abc import Iterator
from itertools import islice

from aqre.engine.budget import OnProgress
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.graded.canvas import Canvas, shapes_near
from aqre.engine.generator.graded.costs import (
    BACKGROUND,
    GIVEAWAY,
    LOOSE,
    NUMBER,
    TOP_LEVEL,
    Costs,
    PartialBoard,
)
from aqre.engine.generator.graded.revision import Sketch
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.ladder import Grade, probe
from aqre.engine.puzzle import Region
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints

BEAM = 8
CELLS_PER_PARTIAL = 12
"""A wide beam on a small board would find the same best board every time."""
FINALISTS = 44
"""How many moves of a step are followed up at the full level."""
SHAPES_TRIED = 64
LOOK_AHEAD_STEPS = 4
LOOK_AHEAD_NODES = 80


class BeamSearch:
    def __init__(self, canvas: Canvas, level: Grade, dice: Dice, report: OnProgress) -> None:
        self.canvas, self.grid, self.level, self.report = canvas, canvas.grid, level, report
        self.size = self.grid.all.bit_count()
        self.costs = Costs(canvas, level, dice)
        self.moves = Moves(self.costs, level, dice)
        self.rings = list(self.grid.rings(self._opening(dice)))
        self.done = 0.0

    def run(self) -> Sketch | None:
        """A finished board, or None once dead ends have driven it back to the start."""
        board = self.grid.all
        beams = [[PartialBoard((), board)]]
        furthest, retreat = 0, 1
        while (best := beams[-1][0]).known != board:
            self.done = best.known.bit_count() / self.size
            if beam := self._step(beams[-1]):
                beams.append(beam)
                continue
            # The same dead end again means that its cause lies further back. Doubling also
            # bounds the attempt, since only a new record starts it afresh.
            retreat = 2 if len(beams) > furthest + 2 else 2 * retreat
            furthest = max(furthest, len(beams))
            if retreat >= len(beams):
                return None
            del beams[-retreat:]
        areas = (*(region.cells for region in best.regions), *self.grid.groups(best.free))
        return Sketch(self.canvas, best.position[0], areas, best.constraints(self.grid).summed)

    def _pulse(self) -> None:
        self.report(self.done)

    def _opening(self, dice: Dice) -> Cells:
        """Under a symmetry, the solve starts where a cell and its twin meet."""
        canvas = self.canvas
        cells = (1 << cell for cell in each(self.grid.all))
        cell = dice.pick([cell for cell in cells if self.grid.around(cell, 2) & canvas.twin(cell)])
        return cell | canvas.twin(cell)

    def _step(self, beam: list[PartialBoard]) -> list[PartialBoard]:
        moves: list[PartialBoard] = []
        finalists: dict[BareMarks, PartialBoard] = {}
        for partial in beam:
            self._pulse()
            if partial.known == self.grid.all:
                finalists[partial.position] = partial
            else:
                moves += self.moves.near(partial, self._stall(partial))
        cheapest: dict[BareMarks, PartialBoard] = {}
        for move in sorted(moves, key=self.costs.at_a_glance):
            cheapest.setdefault(move.position, move)
        followed = map(self._follow_up, islice(cheapest.values(), 4 * FINALISTS))
        for partial in islice(filter(None, followed), FINALISTS):
            finalists.setdefault(partial.position, partial)
        width = min(BEAM, self.size // CELLS_PER_PARTIAL)
        ranked = sorted(finalists.values(), key=self.costs.in_full)[: 3 * width + 4]
        return list(islice(filter(self._has_future, ranked), width))

    def _stall(self, partial: PartialBoard) -> Cell:
        """The open cell nearest the opening."""
        return first(next(filter(None, (ring & ~partial.known for ring in self.rings))))

    def _follow_up(self, move: PartialBoard) -> PartialBoard | None:
        """The move after the full level has run, or None if it breaks a rule."""
        self._pulse()
        propagate, lower = move.constraints(self.grid).propagate, move.position
        position = propagate(*lower)
        if position is not None and self.level is Grade.PROBE:
            # Only close by, which keeps the what-ifs short enough to follow.
            latest = move.regions[-1].cells
            nearby = self.grid.around(latest | self.canvas.twin(latest), 2)
            lower, position = position, probe(position, nearby, propagate)
        if position is None:
            return None
        if position == lower or self.level in (Grade.QUOTA, Grade.QUAD):
            return move
        return move._replace(position=position, spent=move.spent + TOP_LEVEL)

    def _has_future(self, partial: PartialBoard) -> bool:
        """Whether a short search can fill in the cells around the latest marks.

        A doomed partial board can look cheap for many steps, and its children would fill the beam.
        """
        self._pulse()
        propagate = partial.constraints(self.grid).propagate
        latest = partial.known & ~partial.before | partial.regions[-1].cells
        rings = list(islice(self.grid.rings(latest), LOOK_AHEAD_STEPS + 1))
        pending = [(*partial.position, ANYWHERE)]
        for _ in range(LOOK_AHEAD_NODES):
            if not pending:
                break
            if position := propagate(*pending.pop()):
                shaded, white = position
                nearest = next(filter(None, (ring & ~(shaded | white) for ring in rings)), 0)
                if not nearest:
                    return True
                cell = nearest & -nearest
                pending += [(shaded, white | cell, cell), (shaded | cell, white, cell)]
        return False


class Moves:
    """The ways to get a stalled solve moving with one more number.

    Each move is followed with counts and lines of four alone, which is quick.
    """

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
