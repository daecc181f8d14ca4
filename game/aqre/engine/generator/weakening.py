"""From one numbered board, a run of ever harder puzzles with the same answer.

Two neighbours can become one region with the sum of their numbers, and a number can be left out.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Choices, Numbered
from aqre.engine.generator.shapes import PATTERNS, are_apart, images, keeps
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cells
from aqre.engine.rules import Sum

_MERGES = 24
"""How many pairs of neighbours are tried, on a board of a hundred cells."""
_LARGEST_MERGED = 16


def filled(layout: Layout, choices: Choices, found: Numbered) -> list[Sum]:
    """The numbers that were found, and every other that is allowed."""
    taken, sums = choices.given.with_regions(*found.sums).summed, list(found.sums)
    giveaways = choices.giveaways - sum(is_giveaway(*one) for one in sums)
    for shape in () if layout.is_open else sorted(layout.shapes, key=int.bit_count):
        number = (shape & found.answer).bit_count()
        is_allowed = number in (layout.numbers or [number]) and choices.allows(shape, number)
        if is_allowed and not shape & taken and giveaways >= is_giveaway(shape, number):
            sums.append((shape, number))
            giveaways -= is_giveaway(shape, number)
    return sums


def weakenings(
    layout: Layout,
    choices: Choices,
    found: Numbered,
    is_solvable: Callable[[list[Sum]], bool],
    dice: Dice,
) -> Iterator[list[Sum]]:
    """Each set of numbers after the full one. Giveaways go first, and the symmetry stays."""
    sums, merged = filled(layout, choices, found), 0
    for group in _merges(layout, choices, sums, dice) if layout.may_merge else ():
        rest = [one for one in sums if not one[0] & sum(group)]
        new = [(shape, (shape & found.answer).bit_count()) for shape in group]
        if sum(group) & merged or any(is_giveaway(*one) for one in new):
            continue
        if is_solvable(rest + new):
            merged |= sum(group)
            yield (sums := rest + new)

    def leaving_order(region: Sum) -> tuple[bool, bool, bool]:
        """A one-cell region looks forgotten without its number."""
        is_single = region[0].bit_count() == 1 and not layout.is_open
        return is_single, not is_giveaway(*region), region in found.sums

    for region in sorted(dice.shuffled(sums), key=leaving_order):
        rest = [other for other in sums if other != region]
        if not region[0] & merged and (set(found.sums) <= set(rest) or is_solvable(rest)):
            yield (sums := rest)


def _merges(
    layout: Layout, choices: Choices, sums: list[Sum], dice: Dice
) -> list[tuple[Cells, ...]]:
    """Pairs of neighbours with their images. Those with a giveaway or no number come first."""
    grid, fixed = choices.given.grid, choices.given.summed
    shapes = [cells for cells, _ in sums] if layout.is_open else layout.shapes
    pattern = next(one for one in PATTERNS if keeps(grid, one, shapes))
    telling = sum(cells for cells, number in sums if not is_giveaway(cells, number))
    pairs = (a | b for a, b in combinations(shapes, 2) if grid.rim(a) & b)
    groups = {
        tuple(sorted(group))
        for pair in pairs
        if pair.bit_count() <= _LARGEST_MERGED and are_apart(group := images(grid, pattern, pair))
    }
    free = dice.shuffled(group for group in sorted(groups) if not sum(group) & fixed)
    free.sort(key=lambda group: (not sum(group) & ~telling, group[0].bit_count() > 6))
    return free[: _MERGES * grid.all.bit_count() // 100]
