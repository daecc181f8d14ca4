"""Three ways to set a puzzle: from a theme, from its answer, or from a draft's regions.

Each comes by a layout in its own way, and hands it to a `Setter` to be numbered.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from aqre.engine import grading
from aqre.engine.budget import Budget, OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.generator.aiming import Setter
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judging import Aim, unknown_difficulty
from aqre.engine.generator.numbering import Choices, Numbered
from aqre.engine.generator.request import Request
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS, THEMES, Layout, draw
from aqre.engine.grid import Cells, Grid, PuzzleError, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Constraints, Rule
from aqre.engine.search import DEFAULT, Search

THEMED_STEPS, DESIGN_STEPS, NUMBER_STEPS = 1_800_000, 2_500_000, 3_000_000
"""The budgets. A themed board gets more beyond a hundred cells, a designed one beyond 200."""
SUBTLE_THEME, SUBTLE_ONE_IN, SUBTLE_STEPS = "tiling", 4, 150_000
"""A subtle board has no number that gives its region away, so it opens with an idea. Other themes
seldom give one. One seed in so many tries for it, for so many steps."""
_SUBTLE = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)
THEMED_PATIENCE, DESIGN_PATIENCE, NUMBER_PATIENCE = 30, 60, 150
"""Another layout of a theme costs nothing, so a hard one is soon dropped. A draft has only one."""
TRIES_PER_THEME = 4
"""How many layouts of a theme are tried before the seed chooses again, if it may choose."""
MOST_NAMED = 3
"""How many faults of one kind a refusal names."""
FEW = 12
"""A draft with no more solutions than this has each of them tried as the answer."""


def themed(request: Request, progress: OnProgress) -> Puzzle:
    """A puzzle with an idea that can be seen: a layout is drawn first, and then numbered."""
    grid = Grid(request.width, request.height)
    wishes = (request.difficulty, request.theme, request.technique)
    dice = Dice(f"{grid.width}x{grid.height} {' '.join(map(str, wishes))} {request.seed}")
    steps = THEMED_STEPS * (3 if request.technique else 2 if request.difficulty == "expert" else 1)
    budget = reporting_budget(steps * max(100, grid.all.bit_count()) // 100, progress)
    difficulty = _difficulty(request.difficulty)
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
                layout = draw(theme, grid, request.symmetry, request.largest, dice)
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
        layout = draw(SUBTLE_THEME, grid, request.symmetry, request.largest, dice)
        if layout is None:
            break
        # A one-cell region is always a plain count, and looks forgotten without its number.
        has_singles = any(shape.bit_count() == 1 for shape in layout.shapes)
        if not has_singles and (puzzle := _attempt(request, setter, layout)):
            return puzzle
    return None


def _attempt(request: Request, setter: Setter, layout: Layout) -> Puzzle | None:
    blank, share, count = Constraints(setter.grid), request.numbered, None
    if share is not None and not layout.is_open:
        count = round(share * len(layout.puzzle(blank).regions))
    puzzle = setter.attempt(layout, Choices(blank), layout.puzzle, THEMED_PATIENCE, count)
    if puzzle is None or (share and len(puzzle.quotas) != round(share * len(puzzle.regions))):
        return None
    if request.grade and grading.grade(puzzle, pulse=setter.budget.pulse).grade != request.grade:
        return None
    return puzzle


def design(
    grid: Grid,
    answer: Cells,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """A puzzle whose one solution shades just these cells, and is reached with no search step.

    Raises `PuzzleError` if the answer breaks a rule, or if no such puzzle is found.
    """
    aim, choices = Aim(_difficulty(difficulty)), Choices(Constraints(grid), answer)
    if reason := flaws(grid, answer):
        raise PuzzleError(reason)
    dice = Dice(f"{grid.width}x{grid.height} {answer:x} {seed}")
    budget = reporting_budget(DESIGN_STEPS * max(200, grid.all.bit_count()) // 200, progress)
    setter = Setter(grid, aim, dice, budget)
    with suppress(OutOfBudget):
        while True:
            budget.spend(10 * grid.all.bit_count())
            kit = sorted({"#", *SMALL_BLOCKS, *dice.pick(KITS)})
            layout = Layout(everywhere(grid, kit), is_open=True)
            if puzzle := setter.attempt(layout, choices, layout.puzzle, DESIGN_PATIENCE):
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
    conflicts = Constraints(grid).check(Marks(answer, grid.all ^ answer))
    found = [
        f"{run.bit_count()} {'shaded' if run & answer else 'white'} cells stand in a line "
        f"from {grid.name(first(run))} to {grid.name(run.bit_length() - 1)}"
        for rule, run in conflicts
        if rule is Rule.RUN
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


def number(
    puzzle: Puzzle,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    locked: Cells = 0,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """The puzzle with numbers added until it has one solution, reached with no search step.

    Every border and clue stays, and no region with a `locked` cell gains a number. Raises
    `PuzzleError` if no such numbers are found.
    """
    blank = [r.cells for r in puzzle.regions if r.clue is None and not r.cells & locked]
    layout, given, budget = (
        Layout(blank),
        puzzle.constraints,
        reporting_budget(NUMBER_STEPS, progress),
    )
    aim = Aim(_difficulty(difficulty))
    setter = Setter(puzzle.grid, aim, Dice(f"{puzzle.fingerprint} {seed}"), budget)

    def build(numbers: Constraints) -> Puzzle:
        added = dict(numbers.sums)
        regions = (Region(cells, added.get(cells, clue)) for cells, clue in puzzle.regions)
        return replace(puzzle, regions=tuple(regions))

    answers = _few_answers(puzzle, budget)
    if answers == []:
        raise PuzzleError("the numbers that are given allow no solution, so no others can help")
    if answers is None and not blank:
        raise PuzzleError("no region is left to number, and the puzzle is not proved unique")
    found = None
    with suppress(OutOfBudget):
        for answer in answers or ():
            every = [(cells, (cells & answer).bit_count()) for cells in blank]
            needed = [] if answers == [answer] else every
            if found := setter.tune(layout, given, Numbered(needed, answer), build):
                break
        while not found and not (answers and len(answers) * 2 ** len(blank) <= FEW):
            budget.spend(puzzle.grid.all.bit_count())
            found = setter.attempt(layout, Choices(given), build, NUMBER_PATIENCE)
    if not found:
        wanted = f"make this puzzle {difficulty}" if difficulty else "give this puzzle one solution"
        raise PuzzleError(
            f"found no numbers that {wanted} with no search step: "
            "cut a large region in two, take out a number, or try another seed"
        )
    progress(1.0)
    return found


def _few_answers(puzzle: Puzzle, budget: Budget) -> list[Cells] | None:
    """The shading of every solution, if there are few and the search soon finds them."""
    try:
        solutions = Search(puzzle).solutions(Budget(DEFAULT // 10, budget.pulse))
        answers = sorted(found.shaded for found in islice(solutions, FEW + 1))
    except OutOfBudget:
        return None
    return answers if len(answers) <= FEW else None


def _difficulty(name: str | None) -> Difficulty | None:
    if reason := unknown_difficulty(name):
        raise PuzzleError(reason)
    return Difficulty(name) if name else None
