"""An opening is built into a layout before any other number is chosen."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, partial

from aqre.engine.families import Family
from aqre.engine.generator.dice import legal_shading
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Task
from aqre.engine.generator.pipeline import Setter
from aqre.engine.generator.reasoner import weighed
from aqre.engine.generator.themes import Layout, inside
from aqre.engine.grid import Cells, Grid, first
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Sum
from aqre.engine.techniques import counting, routes
from aqre.engine.techniques.position import Position

_SHAPES = 40
"""So many shapes are asked to hold an opening."""
_FEWEST_SHARED = 3
"""An opening of two regions must give so many marks, or the solve seldom gets away from it."""
_LARGEST = 10
"""A larger region would be most of what the solver sees of the board."""
_SHADINGS = 12
"""The leanest of so many shadings is taken."""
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
    shaded, white = weighed(grid, shape, number) or BLANK
    if white:
        return Device.FEW
    return Device.MANY if shaded else None


def opened_by(device: Device, setter: Setter, task: Task) -> Task | None:
    """Add a device's numbers, with leave to add none that would open the board another way."""
    device_at = cache(partial(device_of, setter.grid))

    def allows(shape: Cells, number: int) -> bool:
        if task.layout.is_open:
            return device_at(shape, number) in (None, device)
        # Regions that are drawn beforehand have too few numbers to choose from as it is.
        return device is Device.GIVEAWAY or not is_giveaway(shape, number)

    if device is Device.GIVEAWAY:
        return task._replace(allows=allows)
    for sums in _tried_openings(device, setter, task.layout):
        if any(device_at(*one) not in (None, device) for one in sums):
            continue
        given = task.given.with_regions(*sums)
        if device is Device.SHARED:
            setter.budget.spend(10)
            marks, fewest = next(counting.shared(Position(given, 0, 0)), BLANK)[:2], _FEWEST_SHARED
        else:
            marks, fewest = weighed(setter.grid, *sums[0]) or BLANK, 1
        if sum(marks).bit_count() >= fewest and setter.direct.follow(given, *marks):
            return task._replace(given=given, allows=allows, opening=marks)
    return None


def is_upstaged(device: Device | None, puzzle: Puzzle) -> bool:
    """Tell whether low numbers wall off a cell of the blank board before the device has its turn.

    That is how a board of few shaded cells may well open, but no other.
    """
    if device not in (Device.MANY, Device.SHARED):
        return False
    return any(routes.too_costly(Position(puzzle.constraints, 0, 0)))


def _tried_openings(device: Device, setter: Setter, layout: Layout) -> Iterator[list[Sum]]:
    grid, dice = setter.grid, setter.dice
    shapes = dice.shuffled(shape for shape in layout.shapes if 1 < shape.bit_count() <= _LARGEST)
    for shape in shapes[:_SHAPES]:
        if device is not Device.SHARED:
            yield from ([(shape, number)] for number in _numbers(layout, shape))
            continue
        drawn = layout.sketch(grid, [(shape, 0)])
        rim, taken = grid.rim(shape), sum(drawn)
        beside = [
            other for other in shapes if other & rim and (other in drawn or not other & taken)
        ]
        for other in beside[:_NEIGHBOURS]:
            ours, theirs = _numbers(layout, shape), _numbers(layout, other)
            if ours and theirs:
                for end in dice.shuffled((0, -1)):
                    yield [(shape, ours[end]), (other, theirs[end])]


def _numbers(layout: Layout, shape: Cells) -> list[int]:
    """Return the numbers that a shape may have without being a giveaway, in rising order."""
    return list(filter(layout.has_use_for, range(1, shape.bit_count())))


def opened_by_idea(setter: Setter, task: Task) -> Task | None:
    """Add what is fixed beforehand: the idea's argument, in the largest shape that can hold it.

    Most ideas can also arise from marks, so they go ahead without one. One in each row and column
    cannot, and needs a block for each of its arguments.
    """
    aim, dice, reasoner, given = setter.aim, setter.dice, setter.reasoner, task.given
    needs_blocks = aim.family is Family.ONE_EACH
    if not (given.is_plain or needs_blocks):
        return task
    if aim.family is Family.SPANNING:
        # The spanning count tells where a shading has few cells to spare.
        drawn = [legal_shading(setter.grid, dice, is_lean=True)[0] for _ in range(_SHADINGS)]
        return task._replace(answer=min(drawn, key=int.bit_count), uses=aim.times)
    shapes = sorted(task.layout.shapes, key=lambda s: -s.bit_count() * (1 + dice.fraction()))
    for shape in shapes if needs_blocks else shapes[:_SHAPES]:
        if needs_blocks and not _has_room(setter.grid, shape, given.summed):
            continue
        for number in dice.shuffled(_numbers(task.layout, shape)):
            alone, more = (
                task.given.with_regions((shape, number)),
                given.with_regions((shape, number)),
            )
            if reasoner.calls_for_idea(alone) and reasoner.follow(more):
                given = more
                break
        if len(given.sums) == (aim.times if needs_blocks else 1):
            break
    if needs_blocks and len(given.sums) < aim.times:
        return None
    return task._replace(given=given, uses=aim.times if aim.family is Family.WEAVING else 0)


def _has_room(grid: Grid, block: Cells, others: Cells) -> bool:
    """Tell whether this is a 4×4 block with the two lanes all round it that its shading needs."""
    is_square = block >> first(block) == grid.block(0, 0, 4, 4)
    return is_square and not block & ~inside(grid, 2) and not grid.around(block, 3) & others
