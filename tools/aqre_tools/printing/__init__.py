"""Puzzles in black and white: a PDF book, or one SVG or PNG picture."""

from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.engine.search import Status, Uniqueness, solve
from aqre.formats import plain
from aqre.saves.files import write_export
from aqre_tools.printing import booklet, layout, render, steps
from aqre_tools.printing.figure import Figure
from aqre_tools.printing.sheet import Sheet, stacked

MOST_PER_PAGE = 24
_PAPER = {"a4": A4, "letter": LETTER}
_WARNINGS = {
    Status.MULTIPLE: "has more than one solution",
    Status.NONE: "has no solution",
    Status.UNKNOWN: "could not be proved to have one solution",
}
_ANSWER_NOTES = {
    Status.UNIQUE: "",
    Status.MULTIPLE: "one of several solutions",
    Status.NONE: "no solution",
    Status.UNKNOWN: "the search reached its limit",
}


def export(
    puzzles: Sequence[Puzzle],
    path: Path,
    *,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    answers: bool | Path = False,
    title: str = "",
    with_steps: bool = False,
    positions: Sequence[Marks] = (),
    pulse: Pulse = no_pulse,
) -> list[str]:
    """Write the kind of file that the path's ending names, and return any warnings.

    A PDF with a title is a booklet. `answers` may be a path, for a file of their own. `positions`
    are marks to show on the puzzles. Raises `PuzzleError` for a request that cannot be met, and
    `OSError` if the write fails.
    """
    for target in (path, answers) if isinstance(answers, Path) else (path,):
        if target.suffix.lower() not in (".pdf", ".svg", ".png"):
            raise PuzzleError(f"cannot print to {plain(target.name)}: end it in .pdf, .svg or .png")
    if isinstance(answers, Path) and answers.resolve() == path.resolve():
        raise PuzzleError("the answers' file must not be the puzzles' own")
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise PuzzleError(f"a page holds from 1 to {MOST_PER_PAGE} puzzles")
    title, size = plain(title), _PAPER[paper]
    verdicts = [solve(puzzle, pulse=pulse) for puzzle in puzzles]
    difficulties = [_difficulty(puzzle, pulse) if title else None for puzzle in puzzles]
    figures = [
        Figure(puzzle, n + 1 if puzzles[1:] else None, marks, _note(puzzle, difficulties[n]), True)
        for n, (puzzle, marks) in enumerate(zip(puzzles, positions or repeat(BLANK), strict=False))
    ]
    solved = list(map(_answer, figures, verdicts)) if answers else []
    author = ", ".join(dict.fromkeys(filter(None, (plain(p.author) for p in puzzles))))
    name = title or (plain(puzzles[0].title) if len(puzzles) == 1 else "") or "Aqre"
    worked = [page for p in puzzles if with_steps for page in steps.pages(p, size, pulse)]

    def write(target: Path, front: list[Figure], back: list[Figure], more: list[Sheet]) -> None:
        if target.suffix.lower() != ".pdf":
            sheet = stacked([layout.picture(*filter(None, (front, back))), *more])
            draw = render.svg if target.suffix.lower() == ".svg" else render.png
            write_export(target, draw(sheet))
            return
        style = layout.PUZZLES._replace(heading=title, lines=()) if title else layout.PUZZLES
        sheets = [
            *([booklet.rules(size, puzzles)] if title and front else []),
            *layout.pages(front, style, size, per_page),
            *more,
            *layout.pages(back, layout.ANSWERS, size, None),
        ]
        cover = (
            [booklet.cover(title, author, puzzles, difficulties, size)] if title and front else []
        )
        book = [*cover, *layout.numbered(sheets, len(cover) + 1)]
        write_export(target, render.pdf(book, name, author))

    if isinstance(answers, Path):
        write(answers, [], solved, worked)
        solved, worked = [], []
    write(path, figures, solved, worked)
    return [
        f"{_called(figure)} {_WARNINGS[status]}"
        for figure, (status, _) in zip(figures, verdicts, strict=True)
        if status is not Status.UNIQUE
    ]


def _called(figure: Figure) -> str:
    if not figure.number:
        return "the puzzle"
    title = plain(figure.puzzle.title)
    return f"puzzle {figure.number}" + f" ({title})" * bool(title)


def _difficulty(puzzle: Puzzle, pulse: Pulse) -> str | None:
    rating = rate(puzzle, pulse=pulse)
    return rating.difficulty.value if rating else None


def _note(puzzle: Puzzle, difficulty: str | None) -> str:
    author = plain(puzzle.author)
    return ", ".join(filter(None, (difficulty, author and f"by {author}")))


def _answer(figure: Figure, verdict: Uniqueness) -> Figure:
    marks = verdict.solutions[0] if verdict.solutions else BLANK
    return figure._replace(marks=marks, note=_ANSWER_NOTES[verdict.status], dotted=False)
