"""The public Python surface. Every other module may change from one release to the next.

Rows and columns count from 1. A board is a list of rows, or one text with `/` between them, in
which `#` is shaded, `.` is white and `?` is unknown.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from aqre import formats, wording
from aqre.engine import generator, grading, hints, rating, search, walkthrough
from aqre.engine.generator.judging import unknown_difficulty
from aqre.engine.grid import Cells, PuzzleError, Symmetry, each
from aqre.engine.ladder import Grade
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty

__all__ = [
    "Answer",
    "Check",
    "Conflict",
    "Count",
    "Hint",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Step",
    "check",
    "count",
    "design",
    "explain",
    "generate",
    "grade",
    "hint",
    "number",
    "rate",
    "read",
    "read_all",
    "solve",
    "write",
]

T = TypeVar("T")
Board: TypeAlias = str | Sequence[str]
Source: TypeAlias = str | bytes | os.PathLike[str]
Count = search.Count


class Answer(NamedTuple):
    status: str
    """`unique`, `multiple`, `none` or `unknown`."""
    solution: list[str] | None
    """A solution's rows, if one was found."""


class Conflict(NamedTuple):
    rule: str
    """`count`, `run` or `connectivity`."""
    cells: list[tuple[int, int]]


class Check(NamedTuple):
    solved: bool
    conflicts: list[Conflict]


class Hint(NamedTuple):
    """The last four are None unless the status is `deduction` or `search`."""

    status: str
    text: str
    row: int | None = None
    column: int | None = None
    colour: str | None = None
    technique: str | None = None


class Step(NamedTuple):
    cells: list[tuple[int, int, str]]
    """The row, column and colour of each cell that it decides."""
    technique: str
    kind: str
    """`direct`, `lookahead` or `search`."""
    chain: int
    """How many supposed and forced marks it shows."""
    text: str


class Rating(NamedTuple):
    rating: float
    difficulty: str
    hardest: str
    techniques: Mapping[str, int]


def read(text: Source) -> Puzzle:
    """The first puzzle in a text of any format, or in the file at a `Path`. Raises PuzzleError."""
    if isinstance(text, str | bytes):
        return formats.read(text).puzzle
    return _puzzle_of(_outcomes(text)[0])


def read_all(text: Source) -> list[Puzzle]:
    """Every puzzle in a text or a file, in order. Raises PuzzleError if any cannot be read."""
    return [_puzzle_of(outcome) for outcome in _outcomes(text)]


def write(puzzle: Puzzle, to: Literal["url", "toml", "pzprv3", "grid"] = "url") -> str:
    """A puzzle as text in one of the formats."""
    return formats.write(_checked(puzzle), to)


def solve(puzzle: Puzzle) -> Answer:
    """Find a solution, and prove whether it is the only one."""
    status, solutions = search.solve(_checked(puzzle))
    return Answer(status.value, solutions[0].rows(puzzle.grid) if solutions else None)


def count(puzzle: Puzzle, limit: int = 10_000) -> Count:
    """How many solutions there are. It is not `complete` if it stopped at a limit."""
    if _typed("limit", limit, int) < 1:
        raise PuzzleError("the limit must be 1 or more")
    return search.count(_checked(puzzle), limit)


def grade(puzzle: Puzzle) -> str | None:
    """`quota`, `quad`, `bridge`, `probe` or `search`; None unless the puzzle is proved unique."""
    found = grading.grade(_checked(puzzle)).grade
    return found.value if found else None


def rate(puzzle: Puzzle) -> Rating | None:
    """How hard it is for a person; None unless the puzzle is proved unique."""
    found = rating.rate(_checked(puzzle))
    return found and Rating(found.number, found.difficulty.value, found.hardest, found.techniques)


def check(puzzle: Puzzle, marks: Board) -> Check:
    """The rules that these marks break."""
    board = _marks(puzzle, marks)
    broken = [
        Conflict(c.rule.value, _places(puzzle, c.cells)) for c in puzzle.constraints.check(board)
    ]
    return Check(puzzle.constraints.is_solved(board), broken)


def hint(puzzle: Puzzle, marks: Board | None = None) -> Hint:
    """The easiest next mark, from these marks or from the blank board."""
    found = hints.hint(_checked(puzzle), BLANK if marks is None else _marks(puzzle, marks))
    told = found.status.value, wording.hint_text(puzzle, found)
    if not (found.mark and found.deduction):
        return Hint(*told)
    (place,) = _places(puzzle, 1 << found.mark.cell)
    return Hint(*told, *place, found.mark.colour.value, found.deduction.technique)


def explain(puzzle: Puzzle, rules: str = "everything") -> list[Step]:
    """The steps of a solve, until the board is full or nothing more follows by these rules."""
    return [
        Step(
            sorted(
                (*place, colour)
                for colour, cells in zip(("shaded", "white"), step.marks, strict=True)
                for place in _places(puzzle, cells)
            ),
            step.technique,
            step.kind.value,
            step.chain,
            wording.sentence(puzzle, step),
        )
        for step in walkthrough.steps(_checked(puzzle), rules)
    ]


def generate(
    width: int,
    height: int,
    *,
    grade: str | None = None,
    seed: int = 0,
    difficulty: str | None = None,
    theme: str | None = None,
    technique: str | None = None,
    symmetry: Symmetry = "none",
    largest: int | None = None,
    numbered: float | None = None,
) -> Puzzle:
    """A unique puzzle that meets every option given. Raises PuzzleError if it cannot be made.

    With no grade, difficulty, theme or technique, its grade is `bridge`.
    """
    if grade is not None and grade not in list(Grade):
        raise PuzzleError(f"unknown grade {grade!r}: choose from {', '.join(Grade)}")
    width, height = _typed("width", width, int), _typed("height", height, int)
    level = None if grade is None else Grade(grade)
    options = symmetry, largest, numbered, technique, _difficulty(difficulty), theme
    return generator.generate(generator.Request(width, height, level, seed, *options))


def number(puzzle: Puzzle, *, difficulty: str | None = None, seed: int = 0) -> Puzzle:
    """The puzzle with numbers added until it has one solution. Raises PuzzleError if none do."""
    return generator.number(_checked(puzzle), _difficulty(difficulty), seed)


def design(answer: Board, *, difficulty: str | None = None, seed: int = 0) -> Puzzle:
    """A puzzle whose one solution has these rows. Raises PuzzleError if they break a rule."""
    grid, shaded = generator.read_answer(_rows("answer", answer))
    return generator.design(grid, shaded, _difficulty(difficulty), seed)


def _typed(name: str, value: T, kind: type, advice: str = "") -> T:
    if not (hasattr(value, "__index__") if kind is int else isinstance(value, kind)):
        raise TypeError(
            f"{name} must be of type {kind.__name__}, not {type(value).__name__}{advice}"
        )
    return value


def _checked(puzzle: Puzzle) -> Puzzle:
    return _typed("puzzle", puzzle, Puzzle, ": aqre.api.read gives one")


def _outcomes(source: Source) -> list[formats.Outcome]:
    if isinstance(source, os.PathLike):
        return formats.read_file(Path(source))
    if not isinstance(source, str | bytes | bytearray):
        raise TypeError(f"text must be a str, bytes or a Path, not {type(source).__name__}")
    return formats.read_all(source)


def _puzzle_of(outcome: formats.Outcome) -> Puzzle:
    if isinstance(outcome, PuzzleError):
        raise outcome
    return outcome.puzzle


def _rows(name: str, board: Board) -> list[str]:
    if isinstance(board, str):
        return board.replace("/", " ").split()
    if not (isinstance(board, Sequence) and all(isinstance(row, str) for row in board)):
        raise TypeError(f"{name} must be a str, or a list with a str for each row")
    return list(board)


def _marks(puzzle: Puzzle, marks: Board) -> Marks:
    return Marks.from_rows(_checked(puzzle).grid, _rows("marks", marks))


def _places(puzzle: Puzzle, cells: Cells) -> list[tuple[int, int]]:
    return [(row + 1, column + 1) for row, column in map(puzzle.grid.place, each(cells))]


def _difficulty(name: str | None) -> Difficulty | None:
    if reason := unknown_difficulty(name):
        raise PuzzleError(reason)
    return None if name is None else Difficulty(name)
