"""Thinning takes clues from a finished board, for as long as a judge allows.

The answer stays the same. A number can be left out, and a region can grow over its neighbours and
take the sum of their numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, islice
from typing import TypeAlias, TypeVar

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Task
from aqre.engine.generator.shapes import are_apart, images, strictest
from aqre.engine.generator.themes import Sketch, sums_of
from aqre.engine.grid import Cells

Board = TypeVar("Board")
Item = TypeVar("Item")
Edit: TypeAlias = Callable[[Sketch], Sketch]

_MOST_LOST = 2
"""In an open layout, so many cells may go back to the ground in one merge."""
_MERGES = 24
"""So many merges are tried in one round, on a board of a hundred cells."""
_LARGEST_MERGED = 16
"""A number on a larger region is a chore to count."""


def thinned(
    board: Board, changes: Sequence[Callable[[Board], Board]], holds: Callable[[Board], bool]
) -> Iterator[Board]:
    """Make each change after which the board still holds, and yield it every time.

    After a success, twice as many changes are tried at once, so a long run of them costs little.
    """
    done, batch = 0, 1
    while done < len(changes):
        changed = reduce(lambda board, change: change(board), changes[done : done + batch], board)
        if changed == board:
            done += batch
        elif holds(changed):
            board, done, batch = changed, done + batch, 2 * batch
            yield board
        elif batch > 1:
            batch //= 2
        else:
            done += 1


def thinnest(
    board: Board, changes: Sequence[Callable[[Board], Board]], holds: Callable[[Board], bool]
) -> Board:
    """Return the board after each change that it can bear."""
    return [board, *thinned(board, changes, holds)][-1]


def needed(items: Sequence[Item], suffice: Callable[[list[Item]], bool]) -> list[Item]:
    """Return the items without each in turn that can be spared.

    >>> needed(range(10), lambda numbers: sum(numbers) > 15)
    [8, 9]
    """

    def without(spare: Item, kept: list[Item]) -> list[Item]:
        return [item for item in kept if item != spare]

    return thinnest(list(items), [partial(without, item) for item in items], suffice)


def drops(task: Task, sketch: Sketch, dice: Dice) -> list[Edit]:
    """Return the changes that each leave out one number, giveaways first."""
    layout = task.layout

    def dropped(place: Cells, sketch: Sketch) -> Sketch:
        sketch = {shape: None if shape & place else number for shape, number in sketch.items()}
        if layout.is_open:
            return layout.sketch(task.given.grid, sums_of(sketch))
        return sketch

    def turn(shape: Cells) -> tuple[bool, bool, bool]:
        number = sketch[shape] or 0
        # A one-cell region that stays on the board looks forgotten without its number.
        is_single = shape.bit_count() == 1 and not layout.is_open
        return task.allows(shape, number), is_single, not is_giveaway(shape, number)

    free = dice.shuffled(shape for shape in sketch if not shape & task.given.summed)
    return [partial(dropped, shape) for shape in sorted(free, key=turn)]


def merges(task: Task, sketch: Sketch, answer: Cells, dice: Dice) -> list[Edit]:
    """Return changes that each put another region, with its images, in place of those under it."""
    grid, layout, given = task.given.grid, task.layout, task.given.summed
    if layout.is_open:
        pattern, lost, drawn = layout.pattern, _MOST_LOST, sum(sketch)
        shapes = dice.shuffled(s for s in layout.shapes if s & drawn and s not in sketch)
        shapes = [shape for shape in shapes if _loss(shape, sketch) <= lost]
    else:
        pattern, lost = strictest(grid, sketch), 0
        shapes = dice.shuffled(a | b for a, b in combinations(sketch, 2) if grid.rim(a) & b)
        shapes.sort(key=lambda shape: shape.bit_count() > 6)

    def is_fair(shape: Cells) -> bool:
        if shape & given or shape & answer in (0, shape):
            return False
        return shape.bit_count() <= _LARGEST_MERGED and task.suits(shape, answer)

    groups = dict.fromkeys(tuple(sorted(images(grid, pattern, shape))) for shape in shapes)
    fair = (group for group in groups if are_apart(group) and all(map(is_fair, group)))
    most = _MERGES * max(50, grid.cell_count) // 100
    return [partial(merged, group, answer, lost) for group in islice(fair, most)]


def sweeps(task: Task, sketch: Sketch, answer: Cells) -> list[Edit]:
    """Return changes that each join a crumb of ground to a region beside it, with their images."""
    grid = task.given.grid
    crumbs = (part for part in grid.groups(grid.all ^ sum(sketch)) if part.bit_count() < 3)
    free = sorted((s for s in sketch if not s & task.given.summed), key=int.bit_count)
    unions = (crumb | shape for crumb in crumbs for shape in free if shape & grid.rim(crumb))
    return [
        partial(merged, group, answer, 0)
        for group in (images(grid, task.layout.pattern, union) for union in unions)
        if are_apart(group) and all(task.suits(shape, answer) for shape in group)
    ]


def merged(shapes: Sequence[Cells], answer: Cells, most_lost: int, sketch: Sketch) -> Sketch:
    """Return the sketch with these as numbered regions, in place of all that they touch.

    It stays as it is if an earlier change has left them nothing to replace, or too much.
    """
    covered = sum(shapes)
    if not covered & sum(sketch) or _loss(shapes[0], sketch) > most_lost:
        return sketch
    rest = {shape: number for shape, number in sketch.items() if not shape & covered}
    return rest | {shape: (shape & answer).bit_count() for shape in shapes}


def _loss(shape: Cells, sketch: Sketch) -> int:
    """Count the cells that would go back to the ground if this shape replaced those under it."""
    return (sum(other for other in sketch if other & shape) & ~shape).bit_count()
