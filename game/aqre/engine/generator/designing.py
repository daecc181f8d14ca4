"""A puzzle from a picture: regions and numbers whose one solution is a given board."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aqre.engine.budget import OutOfBudget
from aqre.engine.generator.aiming import Aim, Setter
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import KITS, SMALL_BLOCKS, Layout
from aqre.engine.generator.meter import Report, metered, no_report
from aqre.engine.generator.numbering import Choices
from aqre.engine.generator.packing import block, everywhere
from aqre.engine.generator.request import unknown_difficulty
from aqre.engine.generator.themed import laid_out
from aqre.engine.grid import Cells, Grid, PuzzleError, first
from aqre.engine.lines import runs
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty

STEPS = 2_500_000
PATIENCE = 60
MOST_NAMED = 3
"""How many faults of one kind a refusal names."""


def design(
    grid: Grid,
    answer: Cells,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    progress: Report = no_report,
) -> Puzzle:
    """A puzzle whose one solution shades just these cells, and is reached with no search step.

    Raises `PuzzleError` if the answer breaks a rule, or if no such puzzle is found.
    """
    if reason := unknown_difficulty(difficulty) or flaws(grid, answer):
        raise PuzzleError(reason)
    dice = Dice(f"{grid.width}x{grid.height} {answer:x} {seed}")
    budget = metered(STEPS * max(200, grid.all.bit_count()) // 200, progress)
    setter = Setter(grid, Aim(Difficulty(difficulty) if difficulty else None), dice, budget)
    with suppress(OutOfBudget):
        while True:
            budget.spend(10 * grid.all.bit_count())
            kit = sorted({block(1, 1), *SMALL_BLOCKS, *dice.pick(KITS)})
            layout = Layout(everywhere(grid, kit), is_open=True)
            build = partial(laid_out, grid, layout)
            if puzzle := setter.attempt(layout, Choices(answer=answer), build, PATIENCE):
                progress(1.0)
                return puzzle
    raise PuzzleError(
        f"found no {f'{difficulty} ' if difficulty else ''}puzzle with this answer: "
        "try another difficulty or seed"
    )


def read_answer(rows: str | Sequence[str]) -> tuple[Grid, Cells]:
    """A full board from its rows: in a list, or in one text, parted by `/` or white space.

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
            if symbol not in "#.":
                raise PuzzleError(
                    f"row {row}, column {column} of the answer is {symbol!r}: "
                    "use # for shaded and . for white"
                )
    return grid, Marks.from_rows(grid, lines).shaded


def flaws(grid: Grid, answer: Cells) -> str | None:
    """What keeps a shading from being any puzzle's solution, if anything does."""
    found = []
    for colour, cells in (("shaded", answer), ("white", grid.all ^ answer)):
        found += [
            f"{run.bit_count()} {colour} cells stand in a line "
            f"from {grid.name(first(run))} to {grid.name(run.bit_length() - 1)}"
            for run in runs(grid, cells)
        ]
    if (more := len(found) - MOST_NAMED) > 0:
        found[MOST_NAMED:] = [f"there are more lines of four or longer, {more} of them"]
    groups = sorted(grid.groups(answer), key=int.bit_count, reverse=True)
    if len(groups) > 1:
        found.append(
            f"the shaded cells are not connected but in {len(groups)} groups, and the one at "
            f"{grid.name(first(groups[-1]))} does not join the one at {grid.name(first(groups[0]))}"
        )
    return f"the answer breaks the rules: {'; '.join(found)}" if found else None
