"""This is the public Python surface. Every other module may change from one release to the next.

Rows and columns count from 1. A board is a list of rows, or one text with `/` between them, in
which `#` is shaded, `.` is white, `?` is unknown and `*` is a hole.
"""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from aqre import doubts, formats, wording
from aqre.engine import generator, grading, hints, rating, search, walkthrough
from aqre.engine.deduction import Deduction
from aqre.engine.generator.request import difficulty_named
from aqre.engine.grid import Cells, PuzzleError, Symmetry, each
from aqre.engine.ladder import Grade
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import FAMILY_OF
from aqre.engine.variants import variants_named
from aqre.session.record import Cause, Change
from aqre.session.review import Verdict, judged, summarise

__all__ = [
    "Answer",
    "Check",
    "Conflict",
    "Count",
    "Hint",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Review",
    "Step",
    "Uses",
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
    "review",
    "solve",
    "write",
]

T = TypeVar("T")
Rows: TypeAlias = str | Sequence[str]
Source: TypeAlias = str | bytes | os.PathLike[str]
Count = search.Count


class Answer(NamedTuple):
    status: str
    """The status is `unique`, `multiple`, `none` or `unknown`."""
    solution: list[str] | None
    """These are the rows of a solution, if one was found."""


class Conflict(NamedTuple):
    rule: str
    """The rule is `count`, `run`, `connectivity`, or the id of a variant."""
    cells: list[tuple[int, int]]


class Check(NamedTuple):
    solved: bool
    conflicts: list[Conflict]


class Uses(NamedTuple):
    """This is all that a step rests on, with what its notes rest on."""

    marks: list[tuple[int, int]]
    regions: list[tuple[int, int]]
    """This has one cell of each region whose number the step uses."""
    joining: bool


class Hint(NamedTuple):
    """A hint names a cell only if its status is `deduction` or `search`."""

    status: str
    text: str
    row: int | None = None
    column: int | None = None
    colour: str | None = None
    technique: str | None = None
    family: str | None = None
    load: int = 0
    """This is the whole load: of its own step, and of those that prove its facts."""
    uses: Uses = Uses([], [], False)


class Step(NamedTuple):
    cells: list[tuple[int, int, str]]
    """These are the row, column and colour of each cell that the step decides."""
    technique: str
    kind: str
    """The kind is `direct`, `lookahead` or `search`."""
    chain: int
    """The step shows so many supposed and forced marks."""
    text: str
    family: str | None
    """A search step has no family."""
    load: int
    """This measures how much a reader must follow."""
    uses: Uses


class Rating(NamedTuple):
    rating: float
    difficulty: str
    hardest: str
    techniques: Mapping[str, int]
    families: Mapping[str, int]
    """This counts the steps that each family took."""
    load: int
    """This is the greatest whole load of any mark."""


class Review(NamedTuple):
    found: Mapping[str, int]
    """This counts how often each family is credited."""
    leaps: list[int]
    """These are the numbers, from 1, of the moves that no short argument forces."""


def read(text: Source, *, variants: Iterable[str] = ()) -> Puzzle:
    """Read the first puzzle in a text of any format, or in the file at a `Path`.

    `variants` are extra rules that the text does not state. A doubt about a board in a PDF or a
    picture is a `UserWarning`. Raises PuzzleError if the puzzle cannot be read.
    """
    if isinstance(text, str | bytes) and not variants and not formats.is_picture(text):
        return _puzzle_of(formats.read(text), ())
    return _puzzle_of(_outcomes(text)[0], variants)


def read_all(text: Source, *, variants: Iterable[str] = ()) -> list[Puzzle]:
    """Read every puzzle in a text or a file, in order. Raises PuzzleError if any cannot be read."""
    variants = _names(variants)
    return [_puzzle_of(outcome, variants) for outcome in _outcomes(text)]


def write(puzzle: Puzzle, to: Literal["url", "toml", "pzprv3", "grid", "penpa"] = "url") -> str:
    """Return a puzzle as text in one of the formats."""
    return formats.write(_checked(puzzle), to)


def solve(puzzle: Puzzle) -> Answer:
    """Find a solution, and prove whether it is the only one."""
    status, solutions = search.solve(_checked(puzzle))
    return Answer(status.value, solutions[0].rows(puzzle.grid) if solutions else None)


def count(puzzle: Puzzle, limit: int = 10_000) -> Count:
    """Count the solutions. The count is not `complete` if it stopped at a limit."""
    if _typed("limit", limit, int) < 1:
        raise PuzzleError("the limit must be 1 or more")
    return search.count(_checked(puzzle), limit)


def grade(puzzle: Puzzle) -> str | None:
    """Return `quota`, `quad`, `bridge`, `probe` or `search`, or None if not proved unique."""
    found = grading.grade(_checked(puzzle)).grade
    return found.value if found else None


def rate(puzzle: Puzzle) -> Rating | None:
    """Rate how hard a puzzle is for a person, or return None unless it is proved unique."""
    if not (found := rating.rate(_checked(puzzle))):
        return None
    families = {str(family): steps for family, steps in found.families.items()}
    return Rating(
        found.number, found.difficulty.value, found.hardest, found.techniques, families, found.load
    )


def check(puzzle: Puzzle, marks: Rows) -> Check:
    """Return the rules that these marks break."""
    board = _marks(puzzle, marks)
    broken = [
        Conflict(c.rule.value, _places(puzzle, c.cells)) for c in puzzle.constraints.check(board)
    ]
    return Check(puzzle.constraints.is_solved(board), broken)


def hint(puzzle: Puzzle, marks: Rows | None = None) -> Hint:
    """Return the easiest next mark, from these marks or from the blank board."""
    board = BLANK if marks is None else _marks(puzzle, marks)
    return described(puzzle, board, hints.hint(_checked(puzzle), board))


def described(puzzle: Puzzle, board: Marks, found: hints.NextMark) -> Hint:
    """Return what `hint` says of a mark that has been found. It is not public."""
    told = found.status.value, wording.hint_text(puzzle, board, found)
    if not (step := found.deduction):
        return Hint(*told)
    ((row, column, colour),) = _cells(puzzle, found.mark)
    family, uses = _family(step), _uses(puzzle, step)
    return Hint(*told, row, column, colour, step.technique, family, step.whole_load, uses)


def explain(puzzle: Puzzle, rules: str = "everything") -> list[Step]:
    """Return the steps of a solve, until the board is full or these rules give nothing more.

    A step that only makes a note has no cells.
    """
    return [step for step, _ in explaining(_checked(puzzle), rules)]


def explaining(puzzle: Puzzle, rules: str, between: str = " ") -> Iterator[tuple[Step, Marks]]:
    """Yield each step of `explain` and the board after it. It is not public.

    `between` parts the frames of a step's text.
    """
    board = BLANK
    for step in walkthrough.steps(puzzle, rules):
        text = between.join(wording.lines(wording.frames(puzzle, board, step, drawn=False)))
        board = board.plus(step.marks)
        cells, family, uses = _cells(puzzle, step.marks), _family(step), _uses(puzzle, step)
        told = Step(
            cells, step.technique, step.kind.value, step.chain, text, family, step.load, uses
        )
        yield told, board


def review(puzzle: Puzzle, moves: Iterable[tuple[int, int, str]]) -> Review:
    """Say what a solve shows, from the row, column and colour of each move in the order played.

    Shading alone is a whole solve. Raises PuzzleError for a move that is not on the board.
    """
    grid, board, played = _checked(puzzle).grid, BLANK, []
    for number, (row, column, colour) in enumerate(moves, 1):
        if colour not in list(Colour):
            raise PuzzleError(f"the colour of move {number} is {colour!r}: use shaded or white")
        if not (
            0 < _typed("row", row, int) <= grid.height
            and 0 < _typed("column", column, int) <= grid.width
        ):
            raise PuzzleError(f"move {number}, at row {row}, column {column}, is off the board")
        if (cell := 1 << grid.cell(row - 1, column - 1)) & grid.holes:
            raise PuzzleError(f"move {number}, at row {row}, column {column}, is in a hole")
        after = board.paint(cell, Colour(colour))
        played.append((board, Change(after, Cause.MARK)))
        board = after
    answers = search.solve(puzzle, board).solutions or search.solve(puzzle).solutions
    if not answers:
        raise PuzzleError("no solution of the puzzle was found, so no move can be judged")
    moments = list(judged(puzzle, played, answers[0]))
    unforced = {m.move for m in moments if m.verdict in (Verdict.LEAP, Verdict.WRONG)}
    return Review({str(f): n for f, n in summarise(moments).found.items()}, sorted(unforced))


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
    family: str | None = None,
    no_giveaways: bool = False,
    variants: Iterable[str] = (),
    shape: str | None = None,
) -> Puzzle:
    """Make a unique puzzle that meets every option given. Raises PuzzleError if it cannot.

    With no grade, difficulty, theme, technique, family, variant or shape, and with giveaways
    allowed, its grade is `bridge`.
    """
    if grade is not None and grade not in list(Grade):
        raise PuzzleError(f"unknown grade {grade!r}: choose from {', '.join(Grade)}")
    width, height = _typed("width", width, int), _typed("height", height, int)
    level = None if grade is None else Grade(grade)
    options = symmetry, largest, numbered, technique, difficulty_named(difficulty), theme
    kind = family, bool(no_giveaways), variants_named(_names(variants)), shape
    request = generator.Request(width, height, level, seed, *options, *kind)
    return generator.generate(request)


def number(
    puzzle: Puzzle,
    *,
    difficulty: str | None = None,
    seed: int = 0,
    no_giveaways: bool = False,
    numbers: Iterable[int] | None = None,
    keep_opening: bool = False,
) -> Puzzle:
    """Return the puzzle with numbers added until it is unique. Raises PuzzleError if none do."""
    limits = generator.Limits(bool(no_giveaways), _numbers(numbers), bool(keep_opening))
    return generator.number(_checked(puzzle), difficulty_named(difficulty), seed, limits=limits)


def design(
    answer: Rows,
    *,
    difficulty: str | None = None,
    seed: int = 0,
    no_giveaways: bool = False,
    numbers: Iterable[int] | None = None,
) -> Puzzle:
    """Make a puzzle whose one solution has these rows. Raises PuzzleError if they break a rule."""
    grid, shaded = generator.read_answer(_rows("answer", answer))
    limits = generator.Limits(bool(no_giveaways), _numbers(numbers))
    return generator.design(grid, shaded, difficulty_named(difficulty), seed, limits=limits)


def _numbers(numbers: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if numbers is None else tuple(_typed("each number", n, int) for n in numbers)


def _typed(name: str, value: T, kind: type, advice: str = "") -> T:
    """Return an argument, or raise TypeError if it is not of this kind."""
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


def _names(variants: Iterable[str]) -> tuple[str, ...]:
    names = [variants] if isinstance(variants, str) else variants
    return tuple(_typed("each variant", name, str) for name in names)


def _puzzle_of(outcome: formats.Outcome, variants: Iterable[str]) -> Puzzle:
    if isinstance(outcome := formats.with_variants(outcome, _names(variants)), PuzzleError):
        raise outcome
    subject = f"puzzle {outcome.seen.number}: " if outcome.seen else ""
    for words in doubts.warnings(outcome):
        warnings.warn(subject + words, stacklevel=3)
    return outcome.puzzle


def _rows(name: str, board: Rows) -> list[str]:
    if isinstance(board, str):
        return board.replace("/", " ").split()
    if not (isinstance(board, Sequence) and all(isinstance(row, str) for row in board)):
        raise TypeError(f"{name} must be a str, or a list with a str for each row")
    return list(board)


def _marks(puzzle: Puzzle, marks: Rows) -> Marks:
    return Marks.from_rows(_checked(puzzle).grid, _rows("marks", marks))


def _places(puzzle: Puzzle, cells: Cells) -> list[tuple[int, int]]:
    return [(row + 1, column + 1) for row, column in map(puzzle.grid.place, each(cells))]


def _cells(puzzle: Puzzle, marks: Marks) -> list[tuple[int, int, str]]:
    return sorted((*at, c.value) for c in Colour for at in _places(puzzle, marks.of(c)))


def _family(step: Deduction) -> str | None:
    return FAMILY_OF[step.technique].value if step.reason else None


def _uses(puzzle: Puzzle, step: Deduction) -> Uses:
    marks, regions, joining = step.uses
    numbered = sum(cells & -cells for cells in regions if cells in puzzle.number_of)
    return Uses(_places(puzzle, marks), _places(puzzle, numbered), joining)
