"""The commands `check`, `hint`, `explain` and `rate` say what the game would tell a player."""

from argparse import Namespace
from collections import Counter

from aqre import api, wording
from aqre.engine.grid import PuzzleError
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.search import Status, solve
from aqre.engine.walkthrough import RULE_SETS
from aqre.formats import Document
from aqre.language import say
from aqre_tools.commands import DONE, FAULT, Commands, Report, add_language_option
from aqre_tools.commands.solutions import VERDICTS, draw
from aqre_tools.commands.source import add_puzzle_command, given_marks

_MARKS_HELP = (
    "the board's rows joined by /, with # shaded, . white and ? unknown, in quotes "
    "(default: the marks saved in the file)"
)
_BROKEN = {
    "count": "this region can no longer meet its number",
    "run": "four or more cells of one colour stand in a line",
    "connectivity": "white cells keep these shaded cells apart",
    "borders": "the two cells at this border have one colour",
    "symmetry": "this shading is not the same after a half turn of its region",
    "paint": "these two cells of one region differ",
    "balance": "more than half of this row has one colour",
}


def register(commands: Commands) -> None:
    check = add_puzzle_command(commands, "check", "show the rules that marks break", _check)
    hint = add_puzzle_command(commands, "hint", "give the easiest next step", _hint)
    for parser in (check, hint):
        parser.add_argument("--marks", metavar="ROWS", help=_MARKS_HELP)
    explain = add_puzzle_command(commands, "explain", "solve a puzzle step by step", _explain)
    explain.add_argument(
        "--rules",
        choices=RULE_SETS,
        default="everything",
        help="use only this rule set, and stop where it stalls",
    )
    for parser in (hint, explain):
        add_language_option(parser)
    add_puzzle_command(commands, "rate", "rate how hard a puzzle is for a person", _rate)


def _check(document: Document, args: Namespace) -> Report:
    puzzle, marks = document.puzzle, given_marks(document, args.marks)
    if args.marks is None and not marks.known:
        raise PuzzleError("there are no marks to check: give them with --marks ROWS")
    solved, conflicts = api.check(puzzle, marks.rows(puzzle.grid))
    data = {"solved": solved, "conflicts": [conflict._asdict() for conflict in conflicts]}
    lines = [
        f"{rule}: {_BROKEN[rule]}: " + " ".join(f"r{row}c{column}" for row, column in cells)
        for rule, cells in conflicts
    ]
    quiet = "No rule is broken so far. That does not prove that the board can be finished."
    return Report(
        data, "Solved." if solved else "\n".join(lines) or quiet, FAULT if lines else DONE
    )


def _hint(document: Document, args: Namespace) -> Report:
    puzzle, marks = document.puzzle, given_marks(document, args.marks)
    next_mark = hint(puzzle, marks)
    found = api.described(puzzle, marks, next_mark)
    data = found._asdict() | {"uses": found.uses._asdict()}
    if not found.technique:
        return Report(data, found.text)
    idea = wording.title(found.technique)
    heading = say(
        "Row {row}, column {column} is shaded ({idea})."
        if found.colour == Colour.SHADED
        else "Row {row}, column {column} is white ({idea}).",
        row=found.row,
        column=found.column,
        idea=idea,
    )
    return Report(data, "\n".join([heading, *wording.hint_lines(puzzle, marks, next_mark)]))


def _explain(document: Document, args: Namespace) -> Report:
    puzzle, marks = document.puzzle, BLANK
    records, between = [], " " if args.json else "\n     "
    for step, board in api.explaining(puzzle, args.rules, between):
        marks = board
        records.append(step._asdict() | {"uses": step.uses._asdict()})
        if not args.json:  # A large board takes a while, so each step is printed as it is found.
            print(
                f"{len(records):3}. {wording.title(step.technique)}{between}{step.text}", flush=True
            )
    solved = puzzle.constraints.is_solved(marks)
    ending = say("Solved.") if solved else _why_stalled(puzzle, marks, args.rules)
    data = {"steps": records, "solved": solved, "board": marks.rows(puzzle.grid), "text": ending}
    return Report(data, f"{draw(puzzle, marks)}\n{ending}")


def _why_stalled(puzzle: api.Puzzle, marks: Marks, rules: str) -> str:
    status = solve(puzzle, marks).status
    if status is Status.NONE:
        return say("The puzzle has no solution.")
    if status is Status.MULTIPLE:
        return say("The steps stop here: the puzzle has more than one solution.")
    if rules == "everything":
        return say("The steps stop here: the search reached its limit.")
    return say("The steps stop here: the {rules} rules find nothing more.", rules=rules)


def _rate(document: Document, args: Namespace) -> Report:
    rating = api.rate(document.puzzle)
    if rating is None:
        status = solve(document.puzzle).status
        nulls = dict.fromkeys(api.Rating._fields)
        return Report(nulls | {"status": status}, f"not rated: {VERDICTS[status]}")
    data = rating._asdict() | {"status": "unique"}
    steps = Counter[str]()
    for name, count in rating.techniques.items():
        steps[wording.title(name)] += count
    lines = [f"{count:5}  {title}" for title, count in steps.items()]
    heading = f"{rating.difficulty}: rated {rating.rating:.2f}, for these steps"
    return Report(data, "\n".join([heading, *lines]))
