"""Setting a board the way it will be solved.

Each step goes to where the solve has stalled, nearest the opening, and places one more numbered
shape that gets it moving. No answer is drawn beforehand: it is whatever the numbers force, so a
partial board with no open cell left is a puzzle with exactly one solution. A beam keeps the few
most promising partial boards.
"""

from collections.abc import Callable
from itertools import islice

from aqre.engine.generator.costs import TOP_LEVEL, Costs, PartialBoard
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.moves import Moves
from aqre.engine.generator.shapes import Canvas
from aqre.engine.generator.sketch import Sketch
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.ladder import Grade, probe
from aqre.engine.rules import ANYWHERE, BareMarks

BEAM = 8
CELLS_PER_PARTIAL = 12
"""A wide beam on a small board would find the same best board every time."""
FINALISTS = 44
"""How many moves of a step are followed up at the full level."""
LOOK_AHEAD_STEPS = 4
LOOK_AHEAD_NODES = 80


class Growth:
    def __init__(
        self, canvas: Canvas, level: Grade, dice: Dice, report: Callable[[float], None]
    ) -> None:
        self.canvas, self.grid, self.level, self.report = canvas, canvas.grid, level, report
        self.size = self.grid.all.bit_count()
        self.costs = Costs(canvas, level, dice)
        self.moves = Moves(self.costs, level, dice)
        self.rings = canvas.rings(self._opening(dice))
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
        cell = dice.pick([cell for cell in cells if canvas.around(cell, 2) & canvas.twin(cell)])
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
            nearby = self.canvas.around(latest | self.canvas.twin(latest), 2)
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
        rings = self.canvas.rings(latest)[: LOOK_AHEAD_STEPS + 1]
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
