"""New puzzles with an idea that can be seen: a layout is drawn first, and then numbered."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aqre.engine import grading
from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator import themes
from aqre.engine.generator.aiming import Aim, Setter
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import Layout
from aqre.engine.generator.meter import Report, metered
from aqre.engine.generator.numbering import Choices
from aqre.engine.generator.request import Request
from aqre.engine.generator.themes import THEMES
from aqre.engine.grid import Grid, PuzzleError
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Sum

STEPS = 1_800_000
"""The budget for a board of up to a hundred cells. A larger one gets more."""
SUBTLE_THEME, SUBTLE_ONE_IN, SUBTLE_STEPS = "tiling", 4, 150_000
"""A subtle board has no number that gives its region away, so it opens with an idea. Other themes
seldom give one. One seed in so many tries for it, for so many steps."""
_SUBTLE = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)
PATIENCE = 30
"""Another layout costs nothing, so a stubborn one is soon dropped."""
TRIES_PER_THEME = 4
"""How many layouts of a theme are tried before the seed chooses again, if it may choose."""


def generate(request: Request, progress: Report) -> Puzzle:
    grid = Grid(request.width, request.height)
    wishes = (request.difficulty, request.theme, request.technique)
    dice = Dice(f"{grid.width}x{grid.height} {' '.join(map(str, wishes))} {request.seed}")
    steps = STEPS * (3 if request.technique else 2 if request.difficulty == "expert" else 1)
    budget = metered(steps * max(100, grid.all.bit_count()) // 100, progress)
    difficulty = Difficulty(request.difficulty) if request.difficulty else None
    is_hardest = not (difficulty or request.grade)
    setter = Setter(grid, Aim(difficulty, request.technique, is_hardest), dice, budget)
    is_square = grid.width == grid.height
    left = [request.theme] if request.theme else [t for t in THEMES if is_square or t != "pinwheel"]
    with suppress(OutOfBudget):
        if puzzle := _subtle(request, grid, budget):
            return puzzle
        while left:
            theme = dice.pick(left)
            for _ in range(TRIES_PER_THEME):
                budget.spend(grid.all.bit_count())
                if budget.spent > budget.limit * 0.6:
                    setter.aim = setter.aim._replace(is_hardest=False)
                layout = themes.draw(theme, grid, request.symmetry, request.largest, dice)
                if layout is None:
                    left.remove(theme)
                    break
                if puzzle := _attempt(request, setter, layout):
                    return puzzle
    kind = " ".join(filter(None, (f"{grid.width}×{grid.height}", difficulty, request.theme)))
    if not left:
        raise PuzzleError(f"found no {kind} layout that fits this size and these options")
    needing = f" that needs {request.technique}" if request.technique else ""
    raise PuzzleError(
        f"found no {kind} puzzle{needing} with these options: "
        "loosen one of them, or try another size or seed"
    )


def _subtle(request: Request, grid: Grid, budget: Budget) -> Puzzle | None:
    dice = Dice(f"subtle {grid.width}x{grid.height} {request.difficulty} {request.seed}")
    is_free = not (request.technique or request.grade) and request.theme in (None, SUBTLE_THEME)
    if not is_free or request.difficulty not in _SUBTLE or dice.below(SUBTLE_ONE_IN):
        return None
    setter = Setter(grid, Aim(Difficulty(request.difficulty), allows_giveaways=False), dice, budget)
    while budget.spent < SUBTLE_STEPS:
        budget.spend(10 * grid.all.bit_count())
        layout = themes.draw(SUBTLE_THEME, grid, request.symmetry, request.largest, dice)
        if layout is None:
            break
        # A one-cell region is always a plain count, and looks forgotten without its number.
        has_singles = any(shape.bit_count() == 1 for shape in layout.shapes)
        if not has_singles and (puzzle := _attempt(request, setter, layout)):
            return puzzle
    return None


def _attempt(request: Request, setter: Setter, layout: Layout) -> Puzzle | None:
    build, share, count = partial(laid_out, setter.grid, layout), request.numbered, None
    if share is not None and not layout.is_open:
        count = round(share * len(build(()).regions))
    puzzle = setter.attempt(layout, Choices(), build, PATIENCE, count)
    if puzzle is None or (share and len(puzzle.quotas) != round(share * len(puzzle.regions))):
        return None
    if request.grade and grading.grade(puzzle, pulse=setter.budget.pulse).grade != request.grade:
        return None
    return puzzle


def laid_out(grid: Grid, layout: Layout, quotas: Sequence[Sum]) -> Puzzle:
    """The puzzle that a layout makes with these numbers."""
    numbers = dict(quotas)
    shapes = list(numbers if layout.is_open else layout.shapes)
    areas = [*shapes, *grid.groups(grid.all ^ sum(shapes))]
    return Puzzle.from_regions(grid, (Region(area, numbers.get(area)) for area in areas))
