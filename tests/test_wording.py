import re

import pytest

from aqre import wording
from aqre.content.catalog import campaign
from aqre.content.lessons import lesson_of
from aqre.engine.deduction import Band, Count, Deduction, Line, Twin, Wall, within
from aqre.engine.families import Family
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import Variant
from aqre.engine.techniques.table import SEARCH
from aqre.engine.walkthrough import steps
from aqre.wording.arguments import Teller
from boards import marks_of, puzzle_of


@pytest.mark.parametrize(
    ("layout", "number", "marks", "text"),
    [
        ("aab", 0, "???", "(r1c1) shows 0, so it has no shaded cell. So r1c1, r1c2 are white."),
        ("abb", 1, "???", "shows 1, and has just one cell. So r1c1 is shaded."),
        ("aaa", 1, "#??", "already has its one shaded cell. So r1c2, r1c3 are white."),
        ("aaa", 2, ".??", "only 2 of its cells are not white. So r1c2, r1c3 are shaded."),
        (
            "a/a/a/a",
            None,
            "./././?",
            "(r1c1-r4c1) already has three white cells. So r4c1 is shaded.",
        ),
        ("aaaa/aaaa", None, "#?##/????", "already has three shaded cells. So r1c2 is white."),
        ("aaaaaa/bbbbbb", 5, "??????/??????", "must hold 5 shaded in 6 cells, so 6 − 5 = 1 white."),
        (
            "aaaaaa/bbbbbb",
            2,
            "?????#/??????",
            "hold 2 shaded. With 1 shaded already, that leaves 2 − 1 = 1.",
        ),
    ],
)
def test_numbers_colours_and_places_are_right(layout, number, marks, text):
    puzzle = puzzle_of(layout, a=number)
    board = marks_of(puzzle, marks)
    assert text in wording.hint_text(puzzle, board, hint(puzzle, board))


@pytest.mark.parametrize(
    ("marks", "colour", "text"),
    [
        ("###", "shaded", "Now this region has 3 shaded, and its number is only 2."),
        ("..?", "white", "Now this region has room for only 1 shaded, and its number is 2."),
    ],
)
def test_a_broken_number_says_which_way_it_is_broken(marks, colour, text):
    puzzle = puzzle_of("aaa", a=2)
    board = marks_of(puzzle, marks)
    reason = Count(board, (puzzle.grid.all,), board.at(0))
    assert board.at(0) == colour
    assert Teller(puzzle, board, drawn=True).tell(reason, BLANK)[0].words == text


def told_steps():
    yield from map(lesson_of, Family)
    for entry in campaign()[::3]:
        board = BLANK
        for step in steps(entry.puzzle):
            yield entry.puzzle, board, step
            board = board.plus(step.marks)


def test_every_frame_names_the_colour_that_it_draws():
    for puzzle, board, step in told_steps():
        for frame in wording.frames(puzzle, board, step):
            shown = board.plus(frame.supposed).plus(frame.decided)
            said = re.search(
                r"(?:ringed cells? (?:is|are)|were|try it) (shaded|white)",
                f"{frame.words} {frame.upshot}",
            )
            if said and "Were that" not in frame.words:
                assert shown.at(frame.diagram.ringed.bit_length() - 1) == said[1]
            assert not re.search(
                r"None|[{}]|\b1 (cells|lines)|  |r\d+c\d", frame.words + frame.upshot
            )


def test_all_that_the_checker_is_given_is_drawn():
    for puzzle, board, step in told_steps():
        diagrams = [frame.diagram for frame in wording.frames(puzzle, board, step)]
        ghosts = {ghost for diagram in diagrams for ghost in diagram.ghosts}
        assert len(ghosts) == step.chain or step.technique == "fork"
        for reason in within(step.reason):
            if isinstance(reason, Line):
                assert any(reason.cells in diagram.lines for diagram in diagrams)
            elif isinstance(reason, Count):
                assert any((d.regions, d.lines) == (reason.regions, reason.lines) for d in diagrams)
            elif isinstance(reason, Wall):
                wall, bars = reason.cited.white & puzzle.grid.rim(reason.inside), len(reason.notes)
                assert any((d.wall, len(d.bars)) == (wall, bars) and d.tags for d in diagrams)


def test_every_family_has_its_own_name_and_a_nudge_that_gives_no_mark_away():
    names = (*Family, SEARCH)
    assert len(set(map(wording.title, names))) == len(names)
    puzzle = puzzle_of("aaaa/abbb", "symmetry", "balance")
    lone, row = puzzle.constraints.white, puzzle.constraints.rows[0][0]
    reasons = (
        Twin(BLANK, lone, Variant.SYMMETRY),
        Band(BLANK, row, (), Colour.SHADED),
        Count(BLANK, (row,), Colour.SHADED),
    )
    asked = [Deduction(name, BLANK) for name in names]
    asked += [Deduction(SEARCH, Marks(0, lone), reason) for reason in reasons]
    nudges = {wording.nudge(puzzle, step) for step in asked}
    assert len(nudges) == len(asked)
    assert not any(re.search(r"\bis (shaded|white)", nudge) for nudge in nudges)
    assert wording.title("region-cases") == wording.title(Family.CASES)
