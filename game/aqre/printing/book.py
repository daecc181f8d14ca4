"""A book puts figures in order, from a booklet's cover and rules to the answers."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from aqre.content import names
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
from aqre.printing.fonts import Typeface
from aqre.printing.layout import MARGIN, InkBlock, Paper
from aqre.printing.sheet import (
    Ink,
    PenLine,
    PrintedSheet,
    Rectangle,
    TextLine,
    moved,
    paragraph,
    stacked,
    words,
)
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
        texts = (ink.text for sheet in sheets for ink in sheet.ink if isinstance(ink, TextLine))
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

    def _pages(self, worked: list[PrintedSheet]) -> list[PrintedSheet]:
        title, size = self.pack.title, _PAPER[self.paper]
        cover, sheets = list[PrintedSheet](), list[PrintedSheet]()
        if title and self.puzzles:
            cover += _cover_pages(title, self._author, self.pack.about, self.puzzles, size)
            sheets += _rules_pages(self.puzzles, size)
        placed = zip(self.pack.slots, self.puzzles, strict=False)
        for chapter, part in groupby(placed, lambda one: one[0].chapter):
            heading = (chapter and chapter.title) or title or "Aqre"
            figures = [figure for _, figure in part]
            rules = [] if title else layout.short_rules(figures)
            sheets += layout.pages(figures, layout.PUZZLES, size, self.per_page, heading, rules)
        heading = say("Answers to {title}", title=title) if title else say("Answers")
        answers = layout.pages(self.answers, layout.ANSWERS, size, None, heading)
        return [*cover, *layout.numbered([*sheets, *worked, *answers], len(cover) + 1)]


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
    for text, largest, face in ((title, 34, Typeface.TITLE), (count, 15, Typeface.CREDIT)):
        for size in range(largest, 11, -2):  # A long title is set smaller, and never cut.
            if len(lines := paragraph(text, room / 2, 0, size, inner, face)) <= 3:
                break
        blocks += [([line._replace(align=0.5) for line in lines], lines[-1].baseline + 14)]
    score = say("of {total}", total=total or len(figures))
    name = TextLine(say("Name"), 0, 44, 12, Typeface.NUMBER)
    scored = TextLine(say("Score"), inner - 120, 44, 12, Typeface.NUMBER, align=1)
    left, right = name.width + 6, scored.width + 6
    blank: list[Ink] = [
        name,
        Rectangle(left, 46, inner - 134 - left - right, 0.5),
        scored,
        Rectangle(inner - 114, 46, 64, 0.5),
        words(score, inner - 44, 44, 12, Typeface.TEXT, 60),
    ]
    body = [(blank, 72.0), *_lines(about, 11.5, inner)]
    if total:
        body += _table(figures, inner)
    return layout.flowed("", [*blocks, *((moved(ink, _INDENT, 0), h) for ink, h in body)], paper)


def _orchid() -> list[Ink]:
    """Draw an orchid's three sepals, two petals and lip, about a centre at 0, 0."""

    def petal(degrees: float, length: float, width: float) -> PenLine:
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turns = (math.pi * n / 12 for n in range(25))
        outline = (
            (length * (1 - math.cos(t)) / 2, width * math.sin(t) * math.sin(t / 2)) for t in turns
        )
        return PenLine(tuple((a * x - b * y, a * y + b * x) for a, b in outline), 0.7, 0.25)

    shapes = ((-90, 36, 12), (48, 36, 10), (132, 36, 10), (-14, 40, 20), (194, 40, 20), (90, 19, 7))
    return [*(petal(*shape) for shape in shapes), PenLine(((0, 0), (0, 0)), 6, 0.25)]


def _table(figures: Sequence[Figure], width: float) -> Iterator[InkBlock]:
    """Set a table of what each puzzle is worth, with room for its score."""

    def row(
        number: str, title: str, rules: str, points: str, score: str, face: Typeface
    ) -> InkBlock:
        ink: list[Ink] = [
            TextLine(number, 0, 15, 11, Typeface.NUMBER),
            words(title, 24, 15, 11, face, width - 280),
            words(rules, width - 246, 15, 11, Typeface.CREDIT, 126),
            TextLine(points, width - 76, 15, 11, face, align=1),
            TextLine(score, width, 15, 11, face, align=1),
        ]
        return [*ink, Rectangle(0, 22, width, 0.4, _FAINT)], 22

    yield [], 14
    yield row("", say("Puzzle"), "", say("Points"), say("Score"), Typeface.NUMBER)
    for number, one in enumerate(figures, 1):
        rules = say(", ").join(rule_words(variant).title for variant in one.puzzle.variants)
        yield row(str(number), plain(one.puzzle.title), rules, str(one.points), "", Typeface.TEXT)
    yield row("", say("Total"), "", str(sum(one.points for one in figures)), "", Typeface.NUMBER)


def _rules_pages(figures: Sequence[Figure], paper: Paper) -> Iterator[PrintedSheet]:
    """Set the three rules, and then each extra rule that these figures have, with examples."""
    room = paper[0] - 2 * MARGIN
    key = say("It helps to put a dot in each cell that must be white. New marks are ringed.")
    puzzle = read(PLAIN_EXAMPLE).puzzle
    firsts = {step.technique: (marks, step) for marks, step in reversed([*steps.taken(puzzle)])}
    shown = sorted(firsts.values(), key=lambda one: one[0].known.bit_count())[:4]
    worked = _section(say("A worked example"), key, puzzle, shown, room)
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
    needing = (
        (marks, step)
        for marks, step in steps.taken(puzzle)
        if (not step.marks.within(forced(marks)) if variant else step.uses.joining)
    )
    title = say("{name}: a worked example", name=rule_words(variant).title)
    return _section(title, rule_in_full(variant), puzzle, [next(needing)], room)


def _section(
    title: str, text: str, puzzle: Puzzle, shown: Sequence[tuple[Marks, Deduction]], room: float
) -> InkBlock:
    """Set a worked example: the blank puzzle, the steps that are `shown`, and its solution."""
    *_, (marks, last) = steps.taken(puzzle)
    panels = [
        steps.StepPicture(
            say("The example"), say("It has one solution, which needs no guess."), BLANK
        ),
        *(steps.key_step(puzzle, *one) for one in shown),
        steps.StepPicture(
            say("Solved"), say("More such steps fill the board."), marks.plus(last.marks)
        ),
    ]
    lines = paragraph(text, 0, 21, 10.5, room)
    ink: list[Ink] = [TextLine(title, 0, 15, 15, Typeface.TITLE), *lines]
    y = lines[-1].baseline + 14
    for row, height in steps.rows(puzzle, panels, room, 200):
        ink += moved(row, 0, y)
        y += height + 22
    return ink, y


def _lines(text: str, size: float, room: float) -> list[InkBlock]:
    """Return a block for each line, so that a long text can go on to another page."""
    lines = paragraph(text, 0, 0, size, room) if text else []
    return [([line._replace(baseline=size)], 1.35 * size) for line in lines]
