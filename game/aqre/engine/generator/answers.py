"""Designing builds a puzzle round an answer that the setter has drawn."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf

from aqre.engine.budget import OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judge import Aim
from aqre.engine.generator.limits import NO_LIMITS, Limits
from aqre.engine.generator.numbering import Task
from aqre.engine.generator.pipeline import PREFERRED_STEPS, Setter
from aqre.engine.generator.request import difficulty_named
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS, Layout, Sketch
from aqre.engine.generator.thinning import drops, merged, thinnest
from aqre.engine.grid import Cells, Grid, PuzzleError, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Ceiling, Difficulty, deduce
from aqre.engine.rules import Constraints, Rule, Variant
from aqre.engine.terms import term
from aqre.language import say

STEPS = 2_000_000
"""This is the budget for a board of up to 200 cells. A larger one gets more."""
PATIENCE = 60
MOST_NAMED = 3
"""A refusal names so many faults of one kind."""
_LARGEST_ROOM = 12


def design(
    grid: Grid,
    answer: Cells,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    limits: Limits = NO_LIMITS,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """Return a puzzle whose one solution shades just these cells, and needs no search step.

    Raises `PuzzleError` if the answer breaks a rule, or if no such puzzle is found.
    """
    difficulty = difficulty_named(difficulty)
    if reason := flaws(grid, answer) or limits.obstacle(difficulty):
        raise PuzzleError(reason)
    dice = Dice(f"{grid.width}x{grid.height} {answer:x} {seed}")
    budget = reporting_budget(STEPS * max(200, grid.all.bit_count()) // 200, progress)
    is_plain = difficulty in (Difficulty.GENTLE, Difficulty.EASY)
    setter = Setter(grid, Aim(difficulty, opens_plainly=is_plain), dice, budget)
    build, allows = partial(Puzzle.on_ground, grid), partial(limits.allow, grid)
    with suppress(OutOfBudget):
        while True:
            budget.spend(10 * grid.all.bit_count())
            kit = ("#", *SMALL_BLOCKS, *dice.pick(KITS), *dice.pick(KITS))
            shapes = [s for s in everywhere(grid, kit) if allows(s, (s & answer).bit_count())]
            # Each try that fails allows a few more giveaways.
            giveaways = inf if is_plain else (2 * budget.spent // PREFERRED_STEPS) ** 2 * 4
            layout = Layout(shapes, is_open=True, may_merge=True)
            task = Task(layout, Constraints(grid), build, allows, answer, giveaways)
            if puzzle := setter.attempt(task, PATIENCE):
                progress(1.0)
                return puzzle
    advice = limits.advice(say("try another difficulty or seed"))
    if difficulty:
        raise PuzzleError(
            say(
                "found no {difficulty} puzzle with this answer: {advice}",
                difficulty=term(difficulty),
                advice=advice,
            )
        )
    raise PuzzleError(say("found no puzzle with this answer: {advice}", advice=advice))


def design_variant(
    old: Puzzle, shaded: Cells, ceiling: Ceiling, seed: int, limits: Limits, progress: OnProgress
) -> Puzzle:
    """Return a puzzle with the shape and the extra rules of `old`, and with this answer.

    Under such rules the regions are clues too, so the smallest possible are thinned by merging.
    Raises `PuzzleError`.
    """
    grid, dice = old.grid, Dice(seed)
    answer, budget = Marks(shaded, grid.all ^ shaded), reporting_budget(STEPS, progress)

    def build(sketch: Sketch) -> Puzzle:
        return Puzzle.on_ground(grid, sketch).with_variants(old.variants)

    def holds(sketch: Sketch) -> bool:
        puzzle = build(sketch)
        budget.spent += grid.all.bit_count()
        if not puzzle.constraints.is_solved(answer):
            return False
        return deduce(puzzle, ceiling, pulse=budget.pulse).marks == answer

    def joined(cell: Cells, place: int, sketch: Sketch) -> Sketch:
        """Merge a cell's region with its smallest neighbour, or with a later one."""
        room = next(room for room in sketch if room & cell)
        beside = sorted((other for other in sketch if other & grid.rim(room)), key=int.bit_count)
        if place >= len(beside) or (room | beside[place]).bit_count() > _LARGEST_ROOM:
            return sketch
        return merged([room | beside[place]], shaded, 0, sketch)

    if Variant.BORDERS in old.variants:
        rooms = dice.shuffled([*grid.groups(shaded), *grid.groups(answer.white)])
    else:
        rooms = dice.cells(grid.all)
    sketch: Sketch = {room: (room & shaded).bit_count() for room in rooms}
    if not holds(sketch):
        raise PuzzleError(say("no regions give this answer under these rules: change the shading"))
    joins = [partial(joined, cell, place) for place in range(2) for cell in dice.cells(grid.all)]
    sketch = thinnest(sketch, joins, holds)
    task = Task(Layout(()), Constraints(grid), build, partial(limits.allow, grid))
    puzzle = build(thinnest(sketch, drops(task, sketch, dice), holds))
    if not limits.hold(grid, puzzle.quotas):
        advice = limits.advice(say("try again"))
        raise PuzzleError(say("found no puzzle with this answer: {advice}", advice=advice))
    return puzzle


def read_answer(rows: str | Sequence[str]) -> tuple[Grid, Cells]:
    """Read a full board from its rows: in a list, or in one text, parted by `/` or white space.

    >>> grid, shaded = read_answer("##./.#.")
    >>> grid, shaded.bit_count()
    (Grid(width=3, height=2), 3)
    """
    text = rows if isinstance(rows, str) else "/".join(rows)
    lines = text.lstrip("\ufeff").replace("/", " ").split()
    if not lines:
        raise PuzzleError("the answer is empty: give its rows, with # for shaded and . for white")
    grid = Grid(len(lines[0]), len(lines))
    for row, line in enumerate(lines, 1):
        if len(line) != grid.width:
            raise PuzzleError(
                f"row {row} of the answer has {len(line)} cells, but row 1 has {grid.width}"
            )
        for column, symbol in enumerate(line, 1):
            if symbol not in "#.*":
                raise PuzzleError(
                    f"row {row}, column {column} of the answer is {symbol!r}: "
                    "use # for shaded, . for white and * for a hole"
                )
    holes = sum(1 << cell for cell, symbol in enumerate("/".join(lines)) if symbol == "*")
    grid = Grid(grid.width, grid.height, holes)
    return grid, Marks.from_rows(grid, lines).shaded


def flaws(grid: Grid, answer: Cells) -> str | None:
    """Say what keeps a shading from being any puzzle's solution, if anything does."""
    conflicts = Constraints(grid).check(Marks(answer, grid.all ^ answer))
    found = [
        say(
            "{count} shaded cells stand in a line from {start} to {end}"
            if run & answer
            else "{count} white cells stand in a line from {start} to {end}",
            count=run.bit_count(),
            start=grid.name(first(run)),
            end=grid.name(run.bit_length() - 1),
        )
        for rule, run in conflicts
        if rule is Rule.RUN
    ]
    if (more := len(found) - MOST_NAMED) > 0:
        found[MOST_NAMED:] = [
            say("there are more lines of four or longer, {more} of them", more=more)
        ]
    groups = sorted(grid.groups(answer), key=int.bit_count, reverse=True)
    if len(groups) > 1:
        found.append(
            say(
                "the shaded cells are not connected but in {count} groups, and the one at "
                "{place} does not join the one at {other_place}",
                count=len(groups),
                place=grid.name(first(groups[-1])),
                other_place=grid.name(first(groups[0])),
            )
        )
    return say("the answer breaks the rules: {faults}", faults="; ".join(found)) if found else None
