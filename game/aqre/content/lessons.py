"""Each family and extra rule has a small example to play, in which it gives the easiest step."""

from collections.abc import Mapping
from functools import cache

from aqre.engine.families import Family
from aqre.engine.generator.exercises import Exercise
from aqre.engine.grid import Grid
from aqre.engine.hints import hint
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.formats.tables import areas

_BOARDS = {
    Family.NUMBERS: ("----/-aa-/-aa-/----", "????/?##?/????/????", "2"),
    Family.LINES: ("----/----/----/----", "????/##?#/????/????", ""),
    Family.JOINING: ("-----/-----/-----/-----/-----", "???.?/?#?.?/?????/..?#?/?????", ""),
    Family.PAIRS: ("aabbc/ddbcc/deeff/ggehh", "##???/?????/?????/?????", ""),
    Family.REACH: ("aaa--/aaa--/aaa--/-----/-----", "?????/?????/?????/????#/?????", "2"),
    Family.COUNTING: ("-----/aaaa-/aaaa-/-a---/-----", "?????/?????/?????/?????/?????", "2"),
    Family.ONE_EACH: ("--------/--------/" + "--aaaa--/" * 4 + "--------/--------", "", "4"),
    Family.SPANNING: ("aaaa/aaab/aaaa/aaaa", "", "6"),
    Family.WEAVING: ("------/------/------/------", "??????/#?????/#...#?/??.???", ""),
    Family.BARRIERS: (
        "--aaa-/------/------/-bb---/--bb--/------",
        "??????/#?.???/???#??/??????/##????/??????",
        "12",
    ),
    Family.WHAT_IF: (
        "------/--aaa-/-bb---/bb----/b-----",
        "???#??/??????/???#??/??????/?.????",
        "12",
    ),
    Family.CASES: (
        "---a--/--aa--/-bbb--/-b----/-b----",
        "??.???/#????#/??????/#?????/?#??.?",
        "13",
    ),
}
"""A board has a letter for each region, its marks if any, and the numbers of a, b and so on."""
_RULE_BOARDS: Mapping[Variant | None, tuple[str, str, str]] = {
    None: ("-----/-----/--*--/-----/-----", "?????/?.#.?/??*??/??#??/?????", ""),
    Variant.BORDERS: ("----/-a--/----/----", "????/?.??/????/????", ""),
    Variant.SYMMETRY: ("bcccd/baaad/baaad/efffg", "?????/?#???/?????/?????", ""),
    Variant.PAINT: ("aabb/acbb/dcce/ddee", "????/?#??/????/????", ""),
    Variant.BALANCE: ("------/------/------/------", "??????/#?#??#/??????/??????", ""),
}
"""The key None stands for holes."""


@cache
def lesson_of(family: Family, *, turned: bool = False) -> Exercise:
    """Return a family's example, or the same `turned` half way round. Its step is Hint's."""
    return _exercise(*_BOARDS[family], [Variant.PAINT] if family is Family.PAIRS else [], turned)


@cache
def rule_lesson_of(variant: Variant | None, *, turned: bool = False) -> Exercise:
    """Return the example of an extra rule, or with None that of holes."""
    return _exercise(*_RULE_BOARDS[variant], [variant] if variant else [], turned)


def _exercise(
    layout: str, rows: str, digits: str, variants: list[Variant], turned: bool
) -> Exercise:
    if turned:
        layout, rows = layout[::-1], rows[::-1]
    labelled = areas(dict(enumerate(layout)))
    grid = Grid(layout.index("/"), layout.count("/") + 1, labelled.get("*", 0))
    numbers = dict(zip("abcdefgh", map(int, digits), strict=False))
    regions = {cells: numbers.get(label) for label, cells in labelled.items() if label.isalpha()}
    puzzle = Puzzle.on_ground(grid, regions).with_variants(variants)
    marks = Marks.from_rows(grid, rows.split("/")) if rows else Marks()
    step = hint(puzzle, marks).deduction
    assert step
    return Exercise(puzzle, marks, step)
