"""Building an idea into a layout, before any other number is chosen."""

from itertools import count

from aqre.engine.families import Family
from aqre.engine.generator.aiming import Setter
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Choices
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.lines import lanes
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import ANYWHERE, Constraints
from aqre.engine.search import Search
from aqre.engine.techniques.spanning import fewest_runs

_SHAPES = 40
"""How many of the largest shapes are asked to hold the opening."""


def opened(setter: Setter, layout: Layout, given: Constraints) -> Choices | None:
    """What is fixed beforehand: the idea's argument, in the largest shape that can hold it.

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
        for number in dice.shuffled(layout.numbers or range(1, shape.bit_count())):
            more = given.with_regions((shape, number))
            if (
                not is_giveaway(shape, number)
                and reasoner.calls_for_idea(given._replace(sums=more.sums[-1:]), (0, 0))
                and reasoner.follow(more, 0, 0, ANYWHERE)
            ):
                given = more
                break
        if len(given.sums) == (aim.times if needs_blocks else 1):
            break
    if needs_blocks and len(given.sums) < aim.times:
        return None
    return Choices(given, uses=aim.times * (aim.family is Family.WEAVING))


def _has_room(grid: Grid, block: Cells, others: Cells) -> bool:
    """Whether it is a 4×4 block with the two lanes all round it that its shading needs."""
    (top, left), (bottom, right) = grid.place(first(block)), grid.place(block.bit_length() - 1)
    is_inside = min(top, left, grid.height - 1 - bottom, grid.width - 1 - right) >= 2
    return block == grid.block(top, left, 4, 4) and is_inside and not grid.around(block, 3) & others


def _lean_answer(setter: Setter) -> Cells:
    """A shading with few cells to spare, which is where the spanning count tells."""
    grid, dice, budget = setter.grid, setter.dice, setter.budget
    sizes = count(sum(map(fewest_runs, lanes(grid))) - 1 + dice.below(3))
    while True:
        search = Search(Puzzle.on_ground(grid, {grid.all: min(next(sizes), grid.all.bit_count())}))
        for cell in dice.shuffled(each(grid.all))[:3]:
            budget.spend(10 * grid.all.bit_count())
            if found := search.complete(Marks(1 << cell, 0), pulse=budget.pulse):
                return found.shaded
