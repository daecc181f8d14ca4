"""One small playable example of each family: a position where it gives the easiest step."""

from functools import cache

from aqre.engine.families import Family
from aqre.engine.generator.exercises import Exercise
from aqre.engine.grid import Cells, Grid
from aqre.engine.hints import hint
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle

_BOARDS = {
    Family.NUMBERS: ("----/-aa-/-aa-/----", "????/?##?/????/????", "2"),
    Family.LINES: ("----/----/----/----", "????/##?#/????/????", ""),
    Family.JOINING: ("-----/-----/-----/-----/-----", "???.?/?#?.?/?????/..?#?/?????", ""),
    Family.REACH: ("aaa--/aaa--/aaa--/-----/-----", "?????/?????/?????/????#/?????", "2"),
    Family.COUNTING: ("-----/aaaa-/aaaa-/-a---/-----", "?????/?????/?????/?????/?????", "2"),
    Family.ONE_EACH: ("--------/--------/" + "--aaaa--/" * 4 + "--------/--------", "", "4"),
    Family.SPANNING: ("aaaa/aaab/aaaa/aaaa", "", "6"),
    Family.WEAVING: ("------/------/------/------", "??????/#?????/#...#?/??.???", ""),
    Family.BARRIERS: (
        "------/------/-aa---/-aa--b/-aa--b",
        "??#???/??????/??????/??????/???.#?",
        "41",
    ),
    Family.WHAT_IF: (
        "------/--aaa-/-bb---/bb----/b-----",
        "???#??/??????/???#??/??????/?.????",
        "12",
    ),
    Family.CASES: ("--a--/b-a--/b-a--/b-a--/b----", "?????/?????/?.???/?????/#????", "33"),
}
"""The regions, with a letter for each; the marks, if any; and the numbers of a, b and so on."""


@cache
def lesson_of(family: Family) -> Exercise:
    """Its step is the one that Hint gives."""
    layout, rows, digits = _BOARDS[family]
    grid, areas = Grid(layout.index("/"), layout.count("/") + 1), dict[str, Cells]()
    for cell, label in enumerate(layout):
        areas[label] = areas.get(label, 0) | 1 << cell
    puzzle = Puzzle.on_ground(
        grid, {areas[a]: int(n) for a, n in zip("abcdefgh", digits, strict=False)}
    )
    marks = Marks.from_rows(grid, rows.split("/")) if rows else Marks()
    step = hint(puzzle, marks).deduction
    assert step
    return Exercise(puzzle, marks, step)
