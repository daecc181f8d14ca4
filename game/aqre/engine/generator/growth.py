"""Setting a board the way it will be solved.

A draft holds the regions placed so far and the marks that they force. Each step goes to where
the solve has stalled, nearest the opening, and places one more numbered shape that gets it
moving. No answer is drawn beforehand: it is whatever the numbers force, so a draft with no open
cell left is a puzzle with exactly one solution. A beam keeps the few most promising drafts.

Costs are whole numbers, so that no rounding can make two machines choose differently.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from aqre.engine import ladder
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.shapes import STYLES, Canvas, shapes_near
from aqre.engine.generator.sketch import Sketch
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.ladder import Grade, Position
from aqre.engine.puzzle import Region

OPEN_CELL = 10
OPEN_EDGE = 2
"""A ragged front leaves holes, and each hole takes a number of its own."""
OPEN_ISLAND = 22
OPEN_IN_REGION = 7
"""No new shape can cover such a cell."""
NUMBER = 45
GIVEAWAY = 16
"""A 0 or a full region is one more opening, and a solve should flow from few."""
LOOSE = -30
"""A number that leaves a choice inside its region is what gives probing its interest."""
TOP_LEVEL = -14
"""For a step that needs the level asked for."""
ECHO = 2
"""For each mark that only repeats its twin."""
NOISE = 12
SETBACKS = 6
"""How often one attempt may back out of a dead end."""


class Effort(NamedTuple):
    beam: int
    """Drafts kept at each step."""
    shapes: int
    """Shapes tried on each, with counts and lines of four alone."""
    finalists: int
    """Of all those, how many are followed up at the full level."""


EFFORT = {
    Grade.QUAD: Effort(8, 70, 40),
    Grade.BRIDGE: Effort(7, 60, 60),
    Grade.PROBE: Effort(4, 60, 28),
}


class Draft(NamedTuple):
    regions: tuple[Region, ...]
    free: Cells
    """The background: the cells in no region yet."""
    position: Position
    spent: int
    """The cost of the regions."""


class Growth:
    def __init__(
        self, canvas: Canvas, level: Grade, dice: Dice, report: Callable[[float], None]
    ) -> None:
        self.canvas, self.grid, self.level = canvas, canvas.grid, level
        self.dice, self.report = dice, report
        self.effort = EFFORT[level]
        self.style = dice.pick(STYLES)
        self.rings = canvas.rings(self._opening())
        self.done = 0.0

    def run(self) -> Sketch | None:
        """A finished board, or None after too many setbacks."""
        board = self.grid.all
        beams = [[Draft((), board, (0, 0), 0)]]
        setbacks = 0
        while beams[-1][0].position[0] | beams[-1][0].position[1] != board:
            if beam := self._step(beams[-1]):
                beams.append(beam)
                continue
            setbacks += 1
            if setbacks > SETBACKS * (1 + board.bit_count() // 100):
                return None
            del beams[max(1, len(beams) - 1 - self.dice.below(2 + setbacks)) :]
        best = beams[-1][0]
        areas = (*(region.cells for region in best.regions), *self.grid.groups(best.free))
        numbered = sum(cells for cells, _ in _quotas(best.regions))
        return Sketch(self.canvas, best.position[0], areas, numbered)

    def _opening(self) -> Cells:
        """Under a symmetry, the solve starts where a cell and its twin meet."""
        grid, twin = self.grid, self.canvas.twin
        cells = [1 << cell for cell in each(grid.all)]
        close = [cell for cell in cells if self.canvas.around(cell, 2) & twin(cell)]
        cell = self.dice.pick(close)
        return cell | twin(cell)

    def _step(self, beam: list[Draft]) -> list[Draft]:
        finished, moves = [], []
        for draft in beam:
            if draft.position[0] | draft.position[1] == self.grid.all:
                finished.append(draft)
                continue
            self.report(self.done)
            moves += self._moves(draft)
        moves.sort(key=self._rough_cost)
        finalists: dict[Position, Draft] = {}
        tried = set()
        for move in moves:
            if len(finalists) == self.effort.finalists or len(tried) > 4 * self.effort.finalists:
                break
            if move.position not in tried:
                tried.add(move.position)
                self.report(self.done)
                if draft_after := self._follow_up(move):
                    finalists.setdefault(draft_after.position, draft_after)
        beam = sorted([*finished, *finalists.values()], key=self._cost)[: self.effort.beam]
        if beam:
            self.done = sum(beam[0].position).bit_count() / self.grid.all.bit_count()
        return beam

    def _stall(self, open_cells: Cells) -> Cell:
        """The open cell nearest the opening."""
        return first(next(ring & open_cells for ring in self.rings if ring & open_cells))

    def _moves(self, draft: Draft) -> Iterator[Draft]:
        canvas, free = self.canvas, draft.free
        open_cells = self.grid.all & ~sum(draft.position)
        stall = self._stall(open_cells)
        taken = ~free
        shapes = [
            shape
            for shape in shapes_near(canvas, self.style, stall)
            if shape & open_cells and not shape & taken
        ]
        shapes = self.dice.shuffled(shapes)[: self.effort.shapes]
        # What the shapes have left over can take a number too.
        nook = self.grid.flood(1 << stall & free, free)
        if 0 < nook.bit_count() <= min(canvas.largest, 12):
            shapes.append(nook)
        for shape in shapes:
            yield from self._place(draft, shape)
        for i, region in enumerate(draft.regions):
            if region.clue is None and region.cells & open_cells:
                others = draft._replace(regions=draft.regions[:i] + draft.regions[i + 1 :])
                yield from self._number(others, region.cells)

    def _place(self, draft: Draft, shape: Cells) -> Iterator[Draft]:
        canvas = self.canvas
        twin = canvas.twin(shape)
        contact = (self.grid.rim(shape) & (~draft.free | twin)).bit_count()
        looks = canvas.ugliness(shape) + self.style.contact * contact
        spent = draft.spent + looks * (1 if twin == shape else 2) + self.dice.below(NOISE)
        placed = Draft(draft.regions, draft.free & ~(shape | twin), draft.position, spent)
        for move in self._number(placed, shape):
            if twin == shape:
                yield move
            else:
                yield move._replace(regions=(*move.regions, Region(twin)))
                yield from self._number(move, twin)

    def _number(self, draft: Draft, shape: Cells) -> Iterator[Draft]:
        """The draft with this region added, under each number that should get the solve moving."""
        shaded, white = draft.position
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        numbers = [least, most] if least < most else []
        if self.level is Grade.PROBE and most - least > 2:
            numbers.append(self.dice.pick((least + 1, most - 1)))
        for number in numbers:
            regions = (*draft.regions, Region(shape, number))
            quotas = _quotas(regions) if self.level is Grade.PROBE else ((shape, number),)
            position = ladder.settle(self.grid, quotas, shaded, white, shape, joined=False)
            if position is not None:
                spent = draft.spent + NUMBER
                if least < number < most:
                    spent += LOOSE
                elif number in (0, shape.bit_count()):
                    spent += GIVEAWAY
                yield Draft(regions, draft.free, position, spent)

    def _follow_up(self, move: Draft) -> Draft | None:
        """The move after the full level has run, or None if it leads nowhere."""
        grid, quotas = self.grid, _quotas(move.regions)
        position = below = ladder.settle(grid, quotas, *move.position, 0)
        if position is None:
            return None
        if self.level is Grade.QUAD:
            return move
        if self.level is Grade.PROBE:
            latest = move.regions[-1].cells
            nearby = self.canvas.around(latest | self.canvas.twin(latest), 2)
            position = ladder.probe(grid, quotas, *position, nearby)
            if position is None:
                return None
        else:
            below = move.position
        return move._replace(position=position, spent=move.spent + TOP_LEVEL * (position != below))

    def _rough_cost(self, draft: Draft) -> int:
        """What is spent, and a guess at what the open cells will cost."""
        open_cells = self.grid.all & ~(draft.position[0] | draft.position[1])
        step = self.grid.stride
        edges = (open_cells ^ open_cells << 1).bit_count()
        edges += (open_cells ^ open_cells << step).bit_count()
        return (
            draft.spent
            + OPEN_CELL * open_cells.bit_count()
            + OPEN_EDGE * edges
            + OPEN_IN_REGION * (open_cells & ~draft.free).bit_count()
        )

    def _cost(self, draft: Draft) -> int:
        canvas, grid = self.canvas, self.grid
        shaded, white = draft.position
        open_cells = grid.all & ~(shaded | white)
        cost = self._rough_cost(draft) + OPEN_ISLAND * sum(1 for _ in grid.groups(open_cells))
        for part in grid.groups(draft.free):
            cost += canvas.ugliness(part) if part.bit_count() < 12 else canvas.corners(part)
        if canvas.symmetry != "none":
            cost += ECHO * (shaded & canvas.twin(shaded) | white & canvas.twin(white)).bit_count()
        return cost


def _quotas(regions: tuple[Region, ...]) -> list[tuple[Cells, int]]:
    return [(cells, clue) for cells, clue in regions if isinstance(clue, int)]
