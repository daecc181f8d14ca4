"""A book puts figures in order, from a booklet's cover and rules to the answers."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from aqre.content import names
from aqre.engine import walkthrough
from aqre.engine.budget import Pulse
from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Search
from aqre.formats import plain, read
from aqre.formats.pack import Contents
from aqre.language import say, say_n
from aqre.printing import fonts, layout, render, steps
from aqre.printing.figure import Figure, extra_rules
from aqre.printing.fonts import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC
from aqre.printing.layout import MARGIN, Paper
from aqre.printing.sheet import (
    Ink,
    InkBlock,
    PenLine,
    PrintedSheet,
    Rectangle,
    TextLine,
    moved,
    paragraph,
    stacked,
    words,
    wrap,
)
from aqre.printing.steps import StepPicture
from aqre.rule_words import plain_rules, rule_in_full, rule_words

_PAPER = {"a4": A4, "letter": LETTER}

PLAIN_EXAMPLE = "aqre/5/5/h69i10st3g000"
"""This needs all three rules. It is in no pack, so that it gives no puzzle of a booklet away."""
_EXAMPLES: dict[Variant | None, tuple[str, str]] = {
    Variant.BORDERS: ("a b b b/b b c c/b b c c/b c c c", "a = 0"),
    Variant.SYMMETRY: ("a a b b/c a a b/c c d b/c e e e", "b = 0, c = 0"),
    Variant.PAINT: ("a a b b/c a a b/c c a b/c a a a", "a = 8"),
    Variant.BALANCE: ("a a b b/a a b b/a a a b/a a a a", "b = 0"),
    None: ("a a a a a/a a * a a/b a c c a/b b b c a", "b = 0, c = 1"),
}
"""Each extra rule, and None for holes, has the regions and numbers of a puzzle that needs it."""
_INDENT, _FAINT = 36, 0.6


class Book(NamedTuple):
    """A book is all that goes into one printed file."""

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
        paper = _PAPER[self.paper]
        worked = [page for puzzle in self.worked for page in steps.pages(puzzle, paper, pulse)]
        if kind == "pdf":
            puzzles = [figure.puzzle for figure in self.puzzles or self.answers]
            own_title = plain(puzzles[0].title) if len(puzzles) == 1 else ""
            authors = [self.pack.author] if self.pack.author else [one.author for one in puzzles]
            shown = (names.author(plain(one)) for one in authors)
            author = say(", ").join(dict.fromkeys(filter(None, shown)))
            sheets = self._pages(worked, author, paper)
            data = render.pdf(sheets, self.pack.title or own_title or "Aqre", author)
        else:
            parts = [part for part in (self.puzzles, self.answers) if part]
            sheets = [layout.picture(*parts), *worked] if parts else worked
            ink, height = stacked((sheet.ink, sheet.height) for sheet in sheets)
            whole = PrintedSheet(max(sheet.width for sheet in sheets), height, ink)
            if kind == "svg":  # There, the fonts are the viewer's.
                return render.svg(whole), []
            data = render.png(whole)
        texts = (line.text for line in render.text_on(sheets))
        return data, fonts.missing("".join(text for text in texts if not text.isascii()))

    def _pages(self, worked: list[PrintedSheet], author: str, paper: Paper) -> list[PrintedSheet]:
        title, sheets, covers = self.pack.title, list[PrintedSheet](), 0
        if title and self.puzzles:
            sheets += _cover_pages(title, author, self.pack.about, self.puzzles, paper)
            covers = len(sheets)
            sheets += _rules_pages(self.puzzles, paper)
        placed = zip(self.pack.slots, self.puzzles, strict=False)
        for chapter, part in groupby(placed, lambda one: one[0].chapter):
            heading = (chapter and chapter.title) or title or "Aqre"
            figures = [figure for _, figure in part]
            rules = [] if title else layout.short_rules(figures)
            sheets += layout.pages(figures, layout.PUZZLES, paper, self.per_page, heading, rules)
        heading = say("Answers to {title}", title=title) if title else say("Answers")
        sheets += [*worked, *layout.pages(self.answers, layout.ANSWERS, paper, None, heading)]
        layout.add_footers(sheets, covers)
        return sheets


def _cover_pages(
    title: str, author: str, about: str, figures: Sequence[Figure], paper: Paper
) -> Iterator[PrintedSheet]:
    """Set the cover. It shows no puzzle, so that a round can lie face up before it begins."""
    room = paper[0] - 2 * MARGIN
    inner, total = room - 2 * _INDENT, sum(one.points for one in figures)
    count = say_n("An Aqre puzzle", "{n} Aqre puzzles", len(figures))
    if author:
        count = say_n(
            "An Aqre puzzle by {author}",
            "{n} Aqre puzzles by {author}",
            len(figures),
            author=author,
        )
    top = 30 if about or total else 190
    blocks: list[InkBlock] = [(moved(_orchid(), room / 2, top), top + 50)]
    for text, largest, face in ((title, 34, SERIF_BOLD), (count, 15, SERIF_ITALIC)):
        for size in range(largest, 11, -2):  # A long title is set smaller, and never cut.
            if len(lines := paragraph(text, room / 2, 0, size, inner, face)) <= 3:
                break
        blocks += [([line._replace(align=0.5) for line in lines], lines[-1].baseline + 14)]
    score = say("of {total}", total=total or len(figures))
    name = TextLine(say("Name"), 0, 44, 12, SANS_BOLD)
    scored = TextLine(say("Score"), inner - 120, 44, 12, SANS_BOLD, align=1)
    blank: list[Ink] = [
        name,
        Rectangle(name.width + 6, 46, inner - 146 - name.width - scored.width, 0.5),
        scored,
        Rectangle(inner - 114, 46, 64, 0.5),
        words(score, inner - 44, 44, 12, SANS, 60),
    ]
    body = [(blank, 72.0), *_lines(about, 11.5, inner)]
    if total:
        body += _table(figures, inner)
    return layout.flowed("", [*blocks, *((moved(ink, _INDENT, 0), h) for ink, h in body)], paper)


def _orchid() -> Iterator[Ink]:
    """Draw an orchid's three sepals, two petals and lip, about a centre at 0, 0."""
    shapes = ((-90, 36, 12), (48, 36, 10), (132, 36, 10), (-14, 40, 20), (194, 40, 20), (90, 19, 7))
    for degrees, length, width in shapes:
        outline = (
            complex(length * (1 - math.cos(t)) / 2, width * math.sin(t) * math.sin(t / 2))
            for t in (math.pi * n / 12 for n in range(25))
        )
        turn = cmath.rect(1, math.radians(degrees))
        yield PenLine([turn * point for point in outline], 0.7, 0.25)
    yield PenLine([0, 0], 6, 0.25)


def _table(figures: Sequence[Figure], width: float) -> Iterator[InkBlock]:
    """Set a table of what each puzzle is worth, with room for its score."""

    def row(number: str, title: str, rules: str, points: str, score: str, face: Path) -> InkBlock:
        return [
            TextLine(number, 0, 15, 11, SANS_BOLD),
            words(title, 24, 15, 11, face, width - 280),
            words(rules, width - 246, 15, 11, SERIF_ITALIC, 126),
            TextLine(points, width - 76, 15, 11, face, align=1),
            TextLine(score, width, 15, 11, face, align=1),
            Rectangle(0, 22, width, 0.4, _FAINT),
        ], 22

    yield [], 14
    yield row("", say("Puzzle"), "", say("Points"), say("Score"), SANS_BOLD)
    for number, one in enumerate(figures, 1):
        rules = say(", ").join(rule_words(variant).title for variant in one.puzzle.variants)
        yield row(str(number), plain(one.puzzle.title), rules, str(one.points), "", SANS)
    yield row("", say("Total"), "", str(sum(one.points for one in figures)), "", SANS_BOLD)


def _rules_pages(figures: Sequence[Figure], paper: Paper) -> Iterator[PrintedSheet]:
    """Set the three rules, and then each extra rule that these figures have, with examples."""
    room = paper[0] - 2 * MARGIN
    key = say("It helps to put a dot in each cell that must be white. New marks are ringed.")
    puzzle = read(PLAIN_EXAMPLE).puzzle
    worked = _section(say("A worked example"), key, puzzle, lambda *_: True, 4, room)
    blocks = [*_lines("\n".join(plain_rules()), 12, room), ([], 16), worked]
    yield from layout.flowed(say("How to play"), blocks, paper)
    if blocks := [_extra_rule(variant, room) for variant in extra_rules(figures)]:
        yield from layout.flowed(say("Extra rules"), blocks, paper)


def example(variant: Variant | None) -> Puzzle:
    """Return the small puzzle that shows an extra rule, or with None holes."""
    rows, clues = _EXAMPLES[variant]
    level = f'format = 2\nregions = """{rows}"""\nclues = {{ {clues} }}'.replace("/", "\n")
    return read(level).puzzle.with_variants(filter(None, [variant]))


def _extra_rule(variant: Variant | None, room: float) -> InkBlock:
    """Set a rule with the first step that plain Aqre would not allow, or for holes one that
    joins."""
    puzzle = example(variant)
    forced = Search(puzzle.with_variants(())).forced

    def needs_rule(marks: Marks, step: Deduction) -> bool:
        return not step.marks.within(forced(marks)) if variant else step.uses.joining

    title = say("{name}: a worked example", name=rule_words(variant).title)
    return _section(title, rule_in_full(variant), puzzle, needs_rule, 1, room)


def _section(
    title: str,
    text: str,
    puzzle: Puzzle,
    is_telling: Callable[[Marks, Deduction], bool],
    most: int,
    room: float,
) -> InkBlock:
    """Set a worked example: the blank puzzle, telling steps of unlike kinds, and the answer."""
    marks, shown = BLANK, dict[str, StepPicture]()
    for step in walkthrough.steps(puzzle):
        if len(shown) < most and is_telling(marks, step):
            shown.setdefault(step.technique, steps.key_step(puzzle, marks, step))
        marks = marks.plus(step.marks)
    panels = [
        StepPicture(say("The example"), say("It has one solution, which needs no guess."), BLANK),
        *shown.values(),
        StepPicture(say("Solved"), say("More such steps fill the board."), marks),
    ]
    lines = paragraph(text, 0, 21, 10.5, room)
    rows = ((row, height + 22) for row, height in steps.rows(puzzle, panels, room, 200))
    head: InkBlock = [TextLine(title, 0, 15, 15, SERIF_BOLD), *lines], lines[-1].baseline + 14
    return stacked([head, *rows])


def _lines(text: str, size: float, room: float) -> list[InkBlock]:
    """Return a block for each line, so that a long text can go on to another page."""
    return [
        ([words(line, 0, size, size, SANS, room)], 1.35 * size) for line in wrap(text, size, room)
    ]
