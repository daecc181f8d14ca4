"""A book puts figures in order, from its cover to its answers, and gives the bytes of its file."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from aqre.content import names
from aqre.engine.budget import Pulse
from aqre.engine.puzzle import Puzzle
from aqre.formats import plain
from aqre.formats.pack import Contents
from aqre.language import say
from aqre.printing import booklet, fonts, layout, render, steps
from aqre.printing.figure import Figure
from aqre.printing.sheet import Sheet, Words, stacked

_PAPER = {"a4": A4, "letter": LETTER}


class Book(NamedTuple):
    pack: Contents
    """This has the setter's words, with a slot for each puzzle. Its title makes a PDF a booklet."""
    puzzles: Sequence[Figure]
    answers: Sequence[Figure]
    worked: Sequence[Puzzle]
    """These are solved step by step."""
    paper: str
    per_page: int | None

    def printed(self, kind: str, pulse: Pulse) -> tuple[bytes, list[str]]:
        """Return it as a `pdf`, an `svg` or a `png`, with the letters that no font has."""
        size = _PAPER[self.paper]
        worked = [page for puzzle in self.worked for page in steps.pages(puzzle, size, pulse)]
        if kind == "pdf":
            sheets = self._pages(worked)
            data = render.pdf(sheets, self._name, self._author)
        else:
            parts = [part for part in (self.puzzles, self.answers) if part]
            sheets = [stacked([layout.picture(*parts), *worked] if parts else worked)]
            data = (render.svg if kind == "svg" else render.png)(sheets[0])
        if kind == "svg":  # There, the fonts are the viewer's.
            return data, []
        texts = (ink.text for sheet in sheets for ink in sheet.ink if isinstance(ink, Words))
        return data, fonts.missing("".join(text for text in texts if not text.isascii()))

    @property
    def _name(self) -> str:
        figures = self.puzzles or self.answers
        own = plain(figures[0].puzzle.title) if len(figures) == 1 else ""
        return self.pack.title or own or "Aqre"

    @property
    def _author(self) -> str:
        own = (figure.puzzle.author for figure in self.puzzles or self.answers)
        authors = (
            names.author(plain(one)) for one in ([self.pack.author] if self.pack.author else own)
        )
        return say(", ").join(dict.fromkeys(filter(None, authors)))

    def _pages(self, worked: list[Sheet]) -> list[Sheet]:
        title, size = self.pack.title, _PAPER[self.paper]
        cover, sheets = list[Sheet](), list[Sheet]()
        if title and self.puzzles:
            cover += booklet.cover(title, self._author, self.pack.about, self.puzzles, size)
            sheets += booklet.rules([figure.puzzle for figure in self.puzzles], size)
        placed = zip(self.pack.slots, self.puzzles, strict=False)
        for chapter, part in groupby(placed, lambda one: one[0].chapter):
            heading = (chapter and chapter.title) or title or "Aqre"
            style = layout.PUZZLES._replace(heading=heading, lines=() if title else layout.rules())
            sheets += layout.pages([figure for _, figure in part], style, size, self.per_page)
        heading = say("Answers to {title}", title=title) if title else say("Answers")
        answers = layout.pages(self.answers, layout.ANSWERS._replace(heading=heading), size, None)
        return [*cover, *layout.numbered([*sheets, *worked, *answers], len(cover) + 1)]
