"""The front of a booklet: its cover, and the rules with their worked examples."""

import math
from collections.abc import Iterator, Sequence

from aqre.content.rule_words import holes_rule, plain_rules, rule_words
from aqre.engine import walkthrough
from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Search
from aqre.formats import plain, read
from aqre.language import say, say_n
from aqre.printing import layout, steps
from aqre.printing.figure import Figure
from aqre.printing.fonts import Face, width_of
from aqre.printing.layout import MARGIN, Block, Paper
from aqre.printing.sheet import Box, Ink, Sheet, Stroke, Words, moved, paragraph, words

PLAIN_EXAMPLE = "aqre/5/5/h69i10st3g000"
"""This needs all three rules. It is in no pack, so that it gives no puzzle of a booklet away."""
_EXAMPLES: dict[Variant | None, tuple[str, str]] = {
    Variant.BORDERS: ("a b b b/b b c c/b b c c/b c c c", "a = 0"),
    Variant.SYMMETRY: ("a a b b/c a a b/c c d b/c e e e", "b = 0, c = 0"),
    Variant.PAINT: ("a a b b/c a a b/c c a b/c a a a", "a = 8"),
    Variant.BALANCE: ("a a b b/a a b b/a a a b/a a a a", "b = 0"),
    None: ("a a a a a/a a * a a/b a c c a/b b b c a", "b = 0, c = 1"),
}
"""For each extra rule and for holes, the regions and numbers of a small puzzle that needs it."""
_INDENT, _FAINT = 36, 0.6


def cover(
    title: str, author: str, about: str, figures: Sequence[Figure], paper: Paper
) -> Iterator[Sheet]:
    """It shows no puzzle, so a round can lie face up before it begins."""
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
    blocks: list[Block] = [(moved(_orchid(), room / 2, top), top + 50)]
    for text, largest, face in ((title, 34, Face.TITLE), (count, 15, Face.CREDIT)):
        for size in range(largest, 11, -2):  # A long title is set smaller, and never cut.
            if len(lines := paragraph(text, room / 2, 0, size, inner, face)) <= 3:
                break
        blocks += [([line._replace(align=0.5) for line in lines], lines[-1].baseline + 14)]
    score = say("of {total}", total=total or len(figures))
    name = Words(say("Name"), 0, 44, 12, Face.NUMBER)
    scored = Words(say("Score"), inner - 120, 44, 12, Face.NUMBER, align=1)
    left, right = (width_of(one.text, 12, one.face) + 6 for one in (name, scored))
    blank: list[Ink] = [
        name,
        Box(left, 46, inner - 134 - left - right, 0.5),
        scored,
        Box(inner - 114, 46, 64, 0.5),
        words(score, inner - 44, 44, 12, Face.TEXT, 60),
    ]
    body = [(blank, 72.0), *_lines(about, 11.5, inner)]
    body += _table(figures, inner) if total else ()
    return layout.flowed("", [*blocks, *((moved(ink, _INDENT, 0), h) for ink, h in body)], paper)


def _orchid() -> list[Ink]:
    """Three sepals, two petals and a lip, about a centre at 0, 0."""

    def petal(degrees: float, length: float, width: float) -> Stroke:
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turns = (math.pi * n / 12 for n in range(25))
        outline = (
            (length * (1 - math.cos(t)) / 2, width * math.sin(t) * math.sin(t / 2)) for t in turns
        )
        return Stroke(tuple((a * x - b * y, a * y + b * x) for a, b in outline), 0.7, 0.25)

    shapes = ((-90, 36, 12), (48, 36, 10), (132, 36, 10), (-14, 40, 20), (194, 40, 20), (90, 19, 7))
    return [*(petal(*shape) for shape in shapes), Stroke(((0, 0), (0, 0)), 6, 0.25)]


def _table(figures: Sequence[Figure], width: float) -> Iterator[Block]:
    """What each puzzle is worth, with room for its score."""

    def row(number: str, title: str, rules: str, points: str, score: str, face: Face) -> Block:
        ink: list[Ink] = [
            Words(number, 0, 15, 11, Face.NUMBER),
            words(title, 24, 15, 11, face, width - 280),
            words(rules, width - 246, 15, 11, Face.CREDIT, 126),
            Words(points, width - 76, 15, 11, face, align=1),
            Words(score, width, 15, 11, face, align=1),
        ]
        return [*ink, Box(0, 22, width, 0.4, _FAINT)], 22

    yield [], 14
    yield row("", say("Puzzle"), "", say("Points"), say("Score"), Face.NUMBER)
    for number, one in enumerate(figures, 1):
        rules = say(", ").join(rule_words(variant).title for variant in one.puzzle.variants)
        yield row(str(number), plain(one.puzzle.title), rules, str(one.points), "", Face.TEXT)
    yield row("", say("Total"), "", str(sum(one.points for one in figures)), "", Face.NUMBER)


def rules(puzzles: Sequence[Puzzle], paper: Paper) -> Iterator[Sheet]:
    room = paper[0] - 2 * MARGIN
    key = say("It helps to put a dot in each cell that must be white. New marks are ringed.")
    puzzle = read(PLAIN_EXAMPLE).puzzle
    firsts = {step.technique: (marks, step) for marks, step in reversed(_solve(puzzle))}
    shown = sorted(firsts.values(), key=lambda one: one[0].known.bit_count())[:4]
    worked = _section(say("A worked example"), key, puzzle, shown, room)
    blocks = [*_lines("\n".join(plain_rules()), 12, room), ([], 16), worked]
    yield from layout.flowed(say("How to play"), blocks, paper)
    used: set[Variant | None] = {variant for one in puzzles for variant in one.variants}
    used |= {None for one in puzzles if one.grid.holes}
    if used:
        blocks = [_extra_rule(variant, room) for variant in _EXAMPLES if variant in used]
        yield from layout.flowed(say("Extra rules"), blocks, paper)


def example(variant: Variant | None) -> Puzzle:
    rows, clues = _EXAMPLES[variant]
    level = f'format = 2\nregions = """{rows}"""\nclues = {{ {clues} }}'.replace("/", "\n")
    return read(level).puzzle.with_variants(filter(None, [variant]))


def _extra_rule(variant: Variant | None, room: float) -> Block:
    """It shows the first step that plain Aqre would not allow, or for holes one that joins."""
    puzzle, told = example(variant), rule_words(variant)
    forced = Search(puzzle.with_variants(())).forced
    needing = (
        (marks, step)
        for marks, step in _solve(puzzle)
        if (not step.marks.within(forced(marks)) if variant else step.uses.joining)
    )
    rule = told.rule if variant else holes_rule()
    title = say("{name}: a worked example", name=told.title)
    return _section(title, rule, puzzle, [next(needing)], room)


def _solve(puzzle: Puzzle) -> list[tuple[Marks, Deduction]]:
    """Each step, after the board that it is taken on."""
    marks, taken = BLANK, []
    for step in walkthrough.steps(puzzle):
        taken.append((marks, step))
        marks = marks.plus(step.marks)
    return taken


def _section(
    title: str, text: str, puzzle: Puzzle, shown: Sequence[tuple[Marks, Deduction]], room: float
) -> Block:
    marks, last = _solve(puzzle)[-1]
    panels = [
        steps.Panel(say("The example"), say("It has one solution, which needs no guess."), BLANK),
        *(steps.key_step(puzzle, *one) for one in shown),
        steps.Panel(say("Solved"), say("More such steps fill the board."), marks.plus(last.marks)),
    ]
    lines = paragraph(text, 0, 21, 10.5, room)
    ink: list[Ink] = [Words(title, 0, 15, 15, Face.TITLE), *lines]
    y = lines[-1].baseline + 14
    for row, height in steps.rows(puzzle, panels, room, 200):
        ink += moved(row, 0, y)
        y += height + 22
    return ink, y


def _lines(text: str, size: float, room: float) -> list[Block]:
    """A block for each line, so that a long text can go on to another page."""
    lines = paragraph(text, 0, 0, size, room) if text else []
    return [([line._replace(baseline=size)], 1.35 * size) for line in lines]
