"""Puzzles in black and white: a PDF book, or one SVG or PNG picture."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status, solve
from aqre.formats import plain
from aqre.saves.files import write_export
from aqre_tools.printing import layout, render
from aqre_tools.printing.figure import Figure

MOST_PER_PAGE = 24
_PAPER = {"a4": A4, "letter": LETTER}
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
    answers: bool = False,
    pulse: Pulse = no_pulse,
) -> None:
    """Write the kind of file that the path's ending names. Only a PDF has pages.

    Raises `PuzzleError` for a request that cannot be met, and `OSError` if the write fails.
    """
    ending = path.suffix.lower()
    if ending not in (".pdf", ".svg", ".png"):
        raise PuzzleError(f"cannot print to {plain(path.name)}: end it in .pdf, .svg or .png")
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise PuzzleError(f"a page holds from 1 to {MOST_PER_PAGE} puzzles")
    figures = [
        Figure(puzzle, number if len(puzzles) > 1 else None, note=_credit(puzzle))
        for number, puzzle in enumerate(puzzles, start=1)
    ]
    solved = [_answer(figure, pulse) for figure in figures] if answers else []
    if ending == ".pdf":
        sheets = [
            *layout.pages(figures, layout.PUZZLES, _PAPER[paper], per_page),
            *layout.pages(solved, layout.ANSWERS, _PAPER[paper], None),
        ]
        title = plain(puzzles[0].title) if len(puzzles) == 1 else ""
        authors = dict.fromkeys(filter(None, (plain(puzzle.author) for puzzle in puzzles)))
        data = render.pdf(layout.numbered(sheets), title or "Aqre", ", ".join(authors))
    else:
        sheet = layout.picture(figures, solved)
        data = render.svg(sheet) if ending == ".svg" else render.png(sheet)
    write_export(path, data)


def _credit(puzzle: Puzzle) -> str:
    author = plain(puzzle.author)
    return author and f"by {author}"


def _answer(figure: Figure, pulse: Pulse) -> Figure:
    verdict = solve(figure.puzzle, pulse=pulse)
    marks = verdict.solutions[0] if verdict.solutions else BLANK
    return figure._replace(marks=marks, note=_ANSWER_NOTES[verdict.status])
