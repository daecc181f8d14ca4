"""An answer that a setter has drawn is read here, and checked against the rules."""

from collections.abc import Sequence

from aqre.engine.grid import Cells, Grid, PuzzleError, first
from aqre.engine.marks import Marks
from aqre.engine.rules import Constraints, Rule
from aqre.language import say

MOST_NAMED = 3
"""A refusal names so many faults of one kind."""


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
