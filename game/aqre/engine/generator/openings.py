"""An opening is built into a layout before any other number is chosen."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial
from itertools import count

from aqre.engine.families import Family
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Choices
from aqre.engine.generator.pipeline import Setter
from aqre.engine.generator.reasoner import weighed
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.lines import lanes
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import ANYWHERE, Constraints, Sum
from aqre.engine.search import Search
from aqre.engine.techniques import counting, routes
from aqre.engine.techniques.position import Position
from aqre.engine.techniques.spanning import fewest_runs

_SHAPES = 40
"""So many shapes are asked to hold an opening."""
_FEWEST_SHARED = 3
"""An opening of two regions must give so many marks, or the solve seldom gets away from it."""
_LARGEST = 10
"""A larger region would be most of what the solver sees of the board."""
_NEIGHBOURS = 6
"""A shape is tried with so many neighbours, for an opening that takes two regions."""


class Device(Enum):
    """A device is a way to get the first marks on a blank board. A board commits to one."""

    GIVEAWAY = auto()
    FEW = auto()
    """A region's lines of four take all its shaded cells."""
    MANY = auto()
    """A region's lines of four take all its white cells."""
    SHARED = auto()
    """Lines of four run through two regions, and take all that they have of a colour."""


def device_of(grid: Grid, shape: Cells, number: int) -> Device | None:
    """Return the device by which a number gives marks all by itself, if it gives any."""
    if is_giveaway(shape, number):
        return Device.GIVEAWAY
    shaded, white = weighed(grid, shape, number, 0, 0) or (0, 0)
    if white:
        return Device.FEW
    return Device.MANY if shaded else None


def opened_by(device: Device, setter: Setter, layout: Layout) -> Choices | None:
    """Return a device's numbers, with leave to add none that would open the board another way."""
    grid = setter.grid
    device_at = cache(partial(device_of, grid))

    def allows(shape: Cells, number: int) -> bool:
        if layout.is_open:
            return device_at(shape, number) in (None, device)
        # Regions that are drawn beforehand have too few numbers to choose from as it is.
        return device is Device.GIVEAWAY or not is_giveaway(shape, number)

    if device is Device.GIVEAWAY:
        return Choices(Constraints(grid), allows=allows)
    for sums in _tried_openings(device, setter, layout):
        given = Constraints(grid).with_regions(*sums)
        if any(device_at(*one) not in (None, device) for one in sums):
            continue
        if device is Device.SHARED:
            setter.budget.spend(10)
            marks = next(counting.shared(Position(given, 0, 0)), (0, 0))[:2]
        else:
            marks = weighed(grid, *sums[0], 0, 0) or (0, 0)
        fewest = _FEWEST_SHARED if device is Device.SHARED else 1
        if sum(marks).bit_count() >= fewest and setter.direct.follow(given, *marks, ANYWHERE):
            return Choices(given, allows=allows, opening=(marks[0], marks[1]))
    return None


def is_upstaged(device: Device | None, puzzle: Puzzle) -> bool:
    """Tell whether low numbers wall off a cell of the blank board before the device has its turn.

    That is how a board of few shaded cells may well open, but no other.
    """
    if device not in (Device.MANY, Device.SHARED):
        return False
    return any(routes.too_costly(Position(puzzle.constraints, 0, 0)))


def _tried_openings(device: Device, setter: Setter, layout: Layout) -> Iterator[Sequence[Sum]]:
    grid, dice = setter.grid, setter.dice
    shapes = dice.shuffled(shape for shape in layout.shapes if 1 < shape.bit_count() <= _LARGEST)
    for shape in shapes[:_SHAPES]:
        if device is not Device.SHARED:
            yield from ([(shape, number)] for number in _numbers(layout, shape))
            continue
        drawn = layout.sketch(grid, [(shape, 0)]) if layout.is_open else {shape: 0}
        rim, taken = grid.rim(shape), sum(drawn)
        beside = [
            other for other in shapes if other & rim and (other in drawn or not other & taken)
        ]
        for other in beside[:_NEIGHBOURS]:
            ours, theirs = _numbers(layout, shape), _numbers(layout, other)
            if ours and theirs:
                for end in dice.shuffled((0, -1)):
                    yield (shape, ours[end]), (other, theirs[end])


def _numbers(layout: Layout, shape: Cells) -> list[int]:
    """Return the numbers that a shape may have without being a giveaway, in rising order."""
    return [n for n in range(1, shape.bit_count()) if n in (layout.numbers or [n])]


def opened_by_idea(setter: Setter, layout: Layout, given: Constraints) -> Choices | None:
    """Return what is fixed beforehand: the idea's argument, in the largest shape that can hold it.

    Most ideas can also arise from marks, so they go ahead without one. One in each row and column
    cannot, and needs a block for each of its arguments.
    """
    grid, aim, dice, reasoner = setter.grid, setter.aim, setter.dice, setter.reasoner
    needs_blocks = aim.family is Family.ONE_EACH
    if not (given.is_plain or needs_blocks):
        return Choices(given)
    if aim.family is Family.SPANNING:
        return Choices(given, _lean_answer(setter), uses=aim.times)
    shapes = sorted(layout.shapes, key=lambda s: -s.bit_count() * (1 + dice.fraction()))
    for shape in shapes if needs_blocks else shapes[:_SHAPES]:
        if needs_blocks and not _has_room(grid, shape, given.summed):
            continue
        for number in dice.shuffled(_numbers(layout, shape)):
            more = given.with_regions((shape, number))
            is_called = reasoner.calls_for_idea(given._replace(sums=more.sums[-1:]), (0, 0))
            if is_called and reasoner.follow(more, 0, 0, ANYWHERE):
                given = more
                break
        if len(given.sums) == (aim.times if needs_blocks else 1):
            break
    if needs_blocks and len(given.sums) < aim.times:
        return None
    return Choices(given, uses=aim.times if aim.family is Family.WEAVING else 0)


def _has_room(grid: Grid, block: Cells, others: Cells) -> bool:
    """Tell whether this is a 4×4 block with the two lanes all round it that its shading needs."""
    (top, left), (bottom, right) = grid.place(first(block)), grid.place(block.bit_length() - 1)
    is_inside = min(top, left, grid.height - 1 - bottom, grid.width - 1 - right) >= 2
    return block == grid.block(top, left, 4, 4) and is_inside and not grid.around(block, 3) & others


def _lean_answer(setter: Setter) -> Cells:
    """Return a shading with few cells to spare, which is where the spanning count tells."""
    grid, dice, budget = setter.grid, setter.dice, setter.budget
    sizes = count(sum(map(fewest_runs, lanes(grid))) - 1 + dice.below(3))
    while True:
        search = Search(Puzzle.on_ground(grid, {grid.all: min(next(sizes), grid.all.bit_count())}))
        for cell in dice.shuffled(each(grid.all))[:3]:
            budget.spend(10 * grid.all.bit_count())
            if found := search.complete(Marks(1 << cell, 0), pulse=budget.pulse):
                return found.shaded
