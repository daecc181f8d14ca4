"""The commands `solve`, `count` and `grade` answer questions about a puzzle itself."""

from argparse import Namespace

from aqre.engine.grading import grade
from aqre.engine.grid import first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import count, solve
from aqre.formats import Document
from aqre_tools.commands import Commands, Report, positive
from aqre_tools.commands.source import add_puzzle_command

VERDICTS = {
    "unique": "there is exactly one solution",
    "multiple": "there is more than one solution",
    "none": "there is no solution",
    "unknown": "the search reached its limit",
}


def register(commands: Commands) -> None:
    add_puzzle_command(commands, "solve", "solve a puzzle and prove it unique", _solve)
    count = add_puzzle_command(commands, "count", "count a puzzle's solutions", _count)
    count.add_argument(
        "--limit", type=positive, default=10_000, metavar="N", help="stop at N (default 10000)"
    )
    add_puzzle_command(commands, "grade", "give a puzzle's grade and measures", _grade)


def _solve(document: Document, args: Namespace) -> Report:
    puzzle = document.puzzle
    verdict = solve(puzzle)
    boards = [marks.rows(puzzle.grid) for marks in verdict.solutions]
    data = {
        "status": verdict.status,
        "solution": boards[0] if boards else None,
        "another": boards[1] if len(boards) > 1 else None,
    }
    shown = () if args.json else verdict.solutions
    pictures = "\n\n".join(draw(puzzle, marks) for marks in shown)
    return Report(data, f"{verdict.status}: {VERDICTS[verdict.status]}\n{pictures}".rstrip())


def _count(document: Document, args: Namespace) -> Report:
    total, complete = count(document.puzzle, args.limit)
    text = "1 solution" if total == 1 else f"{total} solutions"
    if not complete:
        cause = "raise --limit to count on" if total == args.limit else "the search gave up there"
        text = f"at least {text}: {cause}"
    return Report({"count": total, "complete": complete}, text)


def _grade(document: Document, args: Namespace) -> Report:
    grading = grade(document.puzzle)
    data = {"grade": grading.grade} | grading._asdict()
    status = f"{grading.status}: {VERDICTS[grading.status]}"
    shown = data | {"grade": grading.grade or "-", "status": status}
    return Report(data, "\n".join(f"{key:12}{value}" for key, value in shown.items()))


def draw(puzzle: Puzzle, marks: Marks) -> str:
    """Draw a board in plain ASCII, so that it survives any font and any pipe.

    Borders are lines, each clue is in its region's first cell, `#` is shaded and `.` is white.
    """
    grid, step = puzzle.grid, puzzle.grid.stride
    clues = {first(r.cells): str(r.clue) for r in puzzle.regions if r.clue is not None}
    digits = max(map(len, clues.values()), default=1)
    # A place stands for its top left corner too. The gutter and one more row hold the last ones.
    left = grid.all ^ grid.all << 1 | puzzle.borders.right << 1
    top = grid.all ^ grid.all << step | puzzle.borders.below << step
    down, across = left | left << step, top | top << 1
    lines = []
    for row, symbols in enumerate([*marks.rows(grid), ""]):
        rule = cells = ""
        for place, symbol in enumerate(symbols.replace("?", " ").ljust(step), row * step):
            rule += " -|+"[2 * (down >> place & 1) + (across >> place & 1)]
            rule += " -"[top >> place & 1] * (digits + 2)
            cells += " |"[left >> place & 1] + clues.get(place, "").ljust(digits) + symbol + " "
        lines += [rule.rstrip(), cells.rstrip()]
    return "\n".join(lines[:-1])
