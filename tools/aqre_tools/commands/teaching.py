"""`check`, `hint`, `explain` and `rate`: what the game would tell a player."""

from argparse import Namespace

from aqre import wording
from aqre.engine import walkthrough
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.engine.search import Status, solve
from aqre.formats import Document
from aqre_tools.commands import DONE, FAULT, Commands, Report
from aqre_tools.commands.picture import draw
from aqre_tools.commands.source import add_puzzle_command, given_marks

_MARKS_HELP = (
    "the board's rows joined by /, with # shaded, . white and ? unknown, in quotes "
    "(default: the marks saved in the file)"
)
_BROKEN = {
    "count": "this region can no longer meet its number",
    "run": "four or more cells of one colour stand in a line",
    "connectivity": "white cells keep these shaded cells apart",
}
_UNRATED = {
    "multiple": "there is more than one solution",
    "none": "there is no solution",
    "unknown": "the search reached its limit",
}


def register(commands: Commands) -> None:
    check = add_puzzle_command(commands, "check", "show the rules that marks break", _check)
    hint = add_puzzle_command(commands, "hint", "give the easiest next step", _hint)
    for parser in (check, hint):
        parser.add_argument("--marks", metavar="ROWS", help=_MARKS_HELP)
    explain = add_puzzle_command(commands, "explain", "solve a puzzle step by step", _explain)
    explain.add_argument(
        "--rules",
        choices=("quota", "quad", "bridge", "probe", "everything"),
        default="everything",
        help="use only this rule set, and stop where it stalls",
    )
    add_puzzle_command(commands, "rate", "rate how hard a puzzle is for a person", _rate)


def _places(grid: Grid, cells: Cells) -> list[list[int]]:
    return [[row + 1, column + 1] for row, column in map(grid.place, each(cells))]


def _names(grid: Grid, cells: Cells) -> str:
    return " ".join(f"r{row}c{column}" for row, column in _places(grid, cells))


def _drawn(puzzle: Puzzle, step: Deduction) -> list[str]:
    """In words, what the game draws beside a step's sentence: its regions and ghost marks."""
    corners = sum(cells & -cells for cells, _ in (puzzle.regions[i] for i in set(step.regions)))
    noun = "regions" if corners.bit_count() > 1 else "region"
    lines = [f"See the {noun} at {_names(puzzle.grid, corners)}."] if corners else []
    ghosts = [ghost for branch in step.branches for ghost in branch.ghosts]
    reasons = zip(ghosts, wording.branch_steps(puzzle, step), strict=True)
    return lines + [
        f"({number}) {_names(puzzle.grid, 1 << ghost.cell)}  {reason}"
        for number, (ghost, reason) in enumerate(reasons, start=1)
    ]


def _check(document: Document, args: Namespace) -> Report:
    puzzle, marks = document.puzzle, given_marks(document, args.marks)
    if args.marks is None and not marks.known:
        raise PuzzleError("there are no marks to check: give them with --marks ROWS")
    conflicts, solved = puzzle.constraints.check(marks), puzzle.constraints.is_solved(marks)
    data = {
        "solved": solved,
        "conflicts": [{"rule": c.rule, "cells": _places(puzzle.grid, c.cells)} for c in conflicts],
    }
    lines = [f"{c.rule}: {_BROKEN[c.rule]}: {_names(puzzle.grid, c.cells)}" for c in conflicts]
    quiet = "No rule is broken so far. That does not prove that the board can be finished."
    return Report(
        data, "Solved." if solved else "\n".join(lines) or quiet, FAULT if lines else DONE
    )


def _hint(document: Document, args: Namespace) -> Report:
    puzzle, marks = document.puzzle, given_marks(document, args.marks)
    found = hint(puzzle, marks)
    text = wording.hint_text(puzzle, found)
    if found.status == "no-completion" and not marks.known:
        text = wording.NO_SOLUTION
    data: dict[str, object] = {"status": found.status, "text": text}
    if not (found.mark and found.deduction):
        return Report(data | dict.fromkeys(("row", "column", "colour", "technique")), text)
    [[row, column]] = _places(puzzle.grid, 1 << found.mark.cell)
    colour, technique = found.mark.colour, found.deduction.technique
    heading = f"Row {row}, column {column} is {colour} ({wording.title(technique)})."
    return Report(
        data | {"row": row, "column": column, "colour": colour, "technique": technique},
        "\n".join([heading, text, *_drawn(puzzle, found.deduction)]),
    )


def _explain(document: Document, args: Namespace) -> Report:
    puzzle, grid, marks = document.puzzle, document.puzzle.grid, BLANK
    records = []
    for number, step in enumerate(walkthrough.steps(puzzle, args.rules), start=1):
        marks = marks.plus(step.marks)
        parts = [(colour, cells) for colour in Colour if (cells := step.marks.of(colour))]
        text = wording.sentence(puzzle, step)
        records.append(
            {
                "cells": sorted([*at, c] for c, cells in parts for at in _places(grid, cells)),
                "technique": step.technique,
                "kind": step.kind,
                "chain": step.chain,
                "text": text,
            }
        )
        made = "; ".join(f"{colour} {_names(grid, cells)}" for colour, cells in parts)
        if not args.json:  # A large board takes a while, so each step is printed as it is found.
            lines = (
                f"{number:3}. {wording.title(step.technique)}: {made}",
                text,
                *_drawn(puzzle, step),
            )
            print("\n     ".join(lines), flush=True)
    solved = puzzle.constraints.is_solved(marks)
    ending = "Solved." if solved else _why_stalled(document, marks, args.rules)
    data = {"steps": records, "solved": solved, "board": marks.rows(grid), "text": ending}
    return Report(data, f"{draw(puzzle, marks)}\n{ending}")


def _why_stalled(document: Document, marks: Marks, rules: str) -> str:
    status = solve(document.puzzle, marks).status
    if status is Status.NONE:
        return "The puzzle has no solution."
    if status is Status.MULTIPLE:
        return "The steps stop here: the puzzle has more than one solution."
    if rules == "everything":
        return "The steps stop here: the search reached its limit."
    return f"The steps stop here: the {rules} rules find nothing more."


def _rate(document: Document, args: Namespace) -> Report:
    rating = rate(document.puzzle)
    if rating is None:
        status = solve(document.puzzle).status
        nulls = dict.fromkeys(("rating", "difficulty", "hardest", "techniques"))
        return Report(nulls | {"status": status}, f"not rated: {_UNRATED[status]}")
    data = {
        "rating": rating.number,
        "difficulty": rating.difficulty,
        "hardest": rating.hardest,
        "techniques": rating.techniques,
        "status": "unique",
    }
    lines = [f"{count:5}  {wording.title(name)}" for name, count in rating.techniques.items()]
    heading = f"{rating.difficulty}: rated {rating.number:.2f}, for these steps"
    return Report(data, "\n".join([heading, *lines]))
