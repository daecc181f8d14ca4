"""Puzzles in black and white: a PDF book, or one SVG or PNG picture."""

from collections.abc import Sequence
from itertools import groupby, repeat
from pathlib import Path
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER

from aqre.content import names
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.engine.search import Status, Uniqueness, solve
from aqre.engine.terms import term
from aqre.formats import Document, link_of, penpa_writing, plain
from aqre.formats.pack import Contents, Slot
from aqre.language import later, say
from aqre.saves.files import write_atomically
from aqre_tools.printing import booklet, fonts, layout, render, steps
from aqre_tools.printing.figure import Figure
from aqre_tools.printing.sheet import Sheet, Words, stacked

MOST_PER_PAGE = 24
_MOST_WORDS = 1500
"""The letters that a page has room for under a board."""
_PAPER = {"a4": A4, "letter": LETTER}
_WARNINGS = {
    Status.MULTIPLE: later("{puzzle} has more than one solution"),
    Status.NONE: later("{puzzle} has no solution"),
    Status.UNKNOWN: later("{puzzle} could not be proved to have one solution"),
}
_ANSWER_NOTES = {
    Status.UNIQUE: "",
    Status.MULTIPLE: later("one of several solutions"),
    Status.NONE: later("no solution"),
    Status.UNKNOWN: later("the search reached its limit"),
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
    pack: Contents | None = None,
    rated: bool = False,
    pulse: Pulse = no_pulse,
) -> list[str]:
    """Write the kind of file that the path's ending names, and return any warnings.

    A PDF with a title is a booklet. `answers` may be a path, for a file of their own. `positions`
    are marks to show on the puzzles. `pack` has the setter's words, with a slot for each puzzle.
    Where it states no difficulty, `rated` gives ours. Raises `PuzzleError` for a request that
    cannot be met, and `OSError` if the write fails.
    """
    for target in (path, answers) if isinstance(answers, Path) else (path,):
        if target.suffix.lower() not in (".pdf", ".svg", ".png"):
            raise PuzzleError(
                say("cannot print to {file}: end it in .pdf, .svg or .png", file=plain(target.name))
            )
    if isinstance(answers, Path) and answers.resolve() == path.resolve():
        raise PuzzleError(say("the answers' file must not be the puzzles' own"))
    if not puzzles:
        raise PuzzleError(say("there is no puzzle to print"))
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise PuzzleError(say("a page holds from 1 to {most} puzzles", most=MOST_PER_PAGE))
    title, size = plain(title), _PAPER[paper]
    verdicts = [solve(puzzle, pulse=pulse) for puzzle in puzzles]
    pack = pack or Contents("", (Slot(""),) * len(puzzles))
    is_booklet = bool(title) and path.suffix.lower() == ".pdf"
    figures, warnings = list[Figure](), list[str]()
    for puzzle, slot, verdict, marks in zip(
        puzzles, pack.slots, verdicts, positions or repeat(BLANK), strict=False
    ):
        rules = Document(puzzle, notes=dict(slot.notes)).rules
        own = "\n".join(filter(None, (rules, slot.tip)))
        difficulty = slot.difficulty or (_difficulty(puzzle, pulse) if rated else None)
        is_credited = is_booklet and puzzle.author == pack.author  # On the cover.
        note = _note("" if is_credited else puzzle.author, difficulty)
        number = len(figures) + 1 if puzzles[1:] else None
        figure = Figure(puzzle, number, marks, note, True, slot.points, _shortened(own))
        if is_booklet:
            figure = figure._replace(
                link=_link(puzzle, rules, verdict, checks=pack.options.hints != 0)
            )
        figures.append(figure)
        if verdict.status is not Status.UNIQUE:
            warnings.append(say(_WARNINGS[verdict.status], puzzle=_called(figure)))
        if figure.words != own:
            warnings.append(say("the words under {puzzle} are cut short", puzzle=_called(figure)))
    solved = list(map(_answer, figures, verdicts)) if answers else []
    authors = say(", ").join(dict.fromkeys(filter(None, (_credit(p.author) for p in puzzles))))
    author, lacking = _credit(pack.author) or authors, list[str]()
    name = title or (plain(puzzles[0].title) if len(puzzles) == 1 else "") or "Aqre"
    worked = [page for p in puzzles if with_steps for page in steps.pages(p, size, pulse)]

    def book(front: list[Figure], back: list[Figure], more: list[Sheet]) -> list[Sheet]:
        sheets, cover = list[Sheet](), list[Sheet]()
        if title and front:
            cover += booklet.cover(title, author, pack.about, front, size)
            sheets += booklet.rules(puzzles, size)
        for chapter, part in groupby(
            zip(pack.slots, front, strict=False), lambda one: one[0].chapter
        ):
            heading = (chapter and chapter.title) or title or "Aqre"
            style = layout.PUZZLES._replace(heading=heading, lines=() if title else layout.rules())
            sheets += layout.pages([figure for _, figure in part], style, size, per_page)
        style = layout.ANSWERS._replace(heading=say("Answers"))
        sheets += [*more, *layout.pages(back, style, size, None)]
        return [*cover, *layout.numbered(sheets, len(cover) + 1)]

    def write(target: Path, front: list[Figure], back: list[Figure], more: list[Sheet]) -> None:
        if (kind := target.suffix.lower()) == ".pdf":
            data = render.pdf(sheets := book(front, back, more), name, author)
        else:
            sheets = [stacked([layout.picture(*filter(None, (front, back))), *more])]
            data = (render.svg if kind == ".svg" else render.png)(sheets[0])
        write_atomically(target, data)
        if kind != ".svg":  # There, the fonts are the viewer's.
            texts = (ink.text for sheet in sheets for ink in sheet.ink if isinstance(ink, Words))
            lacking.extend(fonts.missing("".join(text for text in texts if not text.isascii())))

    if isinstance(answers, Path):
        write(answers, [], solved, worked)
        solved, worked = [], []
    write(path, figures, solved, worked)
    if letters := list(dict.fromkeys(lacking)):
        words = later("no font has these letters, so each is printed as a box: {letters}")
        warnings.append(say(words, letters=" ".join(letters[:20])))
    return warnings


def _shortened(words: str) -> str:
    kept = "\n".join(words[:_MOST_WORDS].split("\n")[:20])
    return words if kept == words else f"{kept}…"


def _link(puzzle: Puzzle, rules: str, verdict: Uniqueness, *, checks: bool) -> str:
    """Only Penpa+ can carry the setter's rules, holes and most variants."""
    if not rules and (link := link_of(puzzle)):
        return link
    answer = verdict.solutions[0].shaded if checks and verdict.status is Status.UNIQUE else None
    return penpa_writing.write(Document(puzzle, notes={"rules": rules}), answer)


def _called(figure: Figure) -> str:
    if not figure.number:
        return say("the puzzle")
    if title := plain(figure.puzzle.title):
        return say("puzzle {number} ({title})", number=figure.number, title=title)
    return say("puzzle {number}", number=figure.number)


def _difficulty(puzzle: Puzzle, pulse: Pulse) -> str | None:
    rating = rate(puzzle, pulse=pulse)
    return rating.difficulty.value if rating else None


def _credit(author: str) -> str:
    return names.author(plain(author))


def _note(author: str, difficulty: str | None) -> str:
    author = _credit(author)
    return say(", ").join(
        filter(None, (term(difficulty), author and say("by {author}", author=author)))
    )


def _answer(figure: Figure, verdict: Uniqueness) -> Figure:
    marks = verdict.solutions[0] if verdict.solutions else BLANK
    return Figure(figure.puzzle, figure.number, marks, say(_ANSWER_NOTES[verdict.status]))
