import re
from collections import Counter
from functools import cache

import pytest

from aqre import wording
from aqre.content.catalog import campaign, pack
from aqre.content.lessons import lesson_of
from aqre.engine.deduction import (
    Band,
    Deduction,
    Line,
    Overfill,
    Route,
    Twin,
    Wall,
    WhatIf,
    notes_of,
    within,
)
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
        ("..?", "white", "Now this region needs 2 shaded, but only one cell is not white."),
        ("...", "white", "Now this region is all white, but it shows 2."),
    ],
)
def test_a_broken_number_says_which_way_it_is_broken(marks, colour, text):
    puzzle = puzzle_of("aaa", a=2)
    board = marks_of(puzzle, marks)
    reason = Overfill(board, (puzzle.grid.all,), board.at(0))
    assert board.at(0) == colour
    assert next(Teller(puzzle, board, drawn=True).tell(reason, BLANK)).words == text


@cache
def told_steps():
    told = list(map(lesson_of, Family))
    for entry in (*campaign()[::3], *pack("course").entries()[70::2], *pack("paint").entries()[5:]):
        board = BLANK
        for step in steps(entry.puzzle):
            told.append((entry.puzzle, board, step))
            board = board.plus(step.marks)
    return told


def told_frames():
    """Each frame, with its words and the board that it shows."""
    for puzzle, board, step in told_steps():
        for frame in wording.frames(puzzle, board, step):
            shown = board.plus(frame.supposed).plus(frame.decided)
            yield puzzle, frame, f"{frame.words} {frame.upshot}", shown


def test_every_frame_names_the_colour_that_it_draws():
    ghosts = 0
    for _, frame, words, shown in told_frames():
        if said := re.search(r"(?:So the ringed cells? (?:is|are)|it were) (shaded|white)", words):
            assert shown.at(frame.diagram.ringed.bit_length() - 1) == said[1]
        cells = {number: cell for cell, number in frame.diagram.ghosts}
        for low, high, colour in re.findall(r"Cells? (\d+)(?:–(\d+))? \w+ (shaded|white)", words):
            ghosts += 1
            assert {shown.at(cells[n]) for n in range(int(low), int(high or low) + 1)} == {colour}
        assert not re.search(r"None|[{}]|\b1 (cells|lines)|  |r\d+c\d", words.strip())
    assert ghosts > 50


def test_every_sum_and_comparison_is_true():
    checked = Counter()
    for puzzle, frame, words, shown in told_frames():
        for terms, total in re.findall(r"(\d+(?: [+−] \d+)+) = (\d+)", words):
            checked["sum"] += 1
            assert sum(map(int, terms.replace("− ", "-").replace("+ ", "").split())) == int(total)
        for more, less in (
            *re.findall(r"But (\d+) is more than (\d+)", words),
            *re.findall(r"has (\d+) shaded, and its number is only (\d+)", words),
            *re.findall(r"needs (\d+) shaded, but only (\d+)", words),
            *re.findall(r"(\d+) or more cells of .* has only (\d+) left", words),
        ):
            checked["comparison"] += 1
            assert int(more) > int(less)
        if said := re.search(r"That region shows (\d+), and has only (\d+) left", words):
            checked["route"] += 1
            region = frame.diagram.regions[0]
            placed = (region & shown.shaded & ~frame.diagram.gap).bit_count()
            number, left = map(int, said.groups())
            assert (dict(puzzle.quotas)[region], number - placed) == (number, left)
    assert len(checked) == 3 and min(checked.values()) > 10


def test_a_frame_shows_one_kind_of_figure():
    kinds = Counter()
    for _, frame, _, _ in told_frames():
        has_costs = any(tag.isdigit() for _, tag in frame.diagram.tags)
        kinds[has_costs, bool(frame.diagram.ghosts), bool(frame.supposed.known)] += 1
    assert kinds[True, False, True] and not kinds[True, True, True]


def test_a_hint_of_several_frames_begins_with_what_it_will_show():
    for puzzle, board, step in told_steps():
        first, *others = wording.with_groundwork(puzzle, board, step)
        if others and step.marks.known and not (step.marks.shaded and step.marks.white):
            colour = "shaded" if step.marks.shaded else "white"
            assert re.match(rf"(This cell is|These cells are) {colour}\.", first.words)
            assert first.diagram.ringed == step.marks.known


def test_all_that_the_checker_is_given_is_drawn():
    for puzzle, board, step in told_steps():
        told = wording.frames(puzzle, board, step)
        diagrams = [frame.diagram for frame in told]
        if isinstance(step.reason, WhatIf):
            for marks in (step.reason.supposed, *(link.marks for link in step.reason.chain)):
                assert any(marks.within(frame.supposed) for frame in told)
        # A bar shows its own region, by lying inside it.
        of_bars = [note.reason for part in within(step.reason) for note in notes_of(part)]
        for reason in within(step.reason):
            bars = {note.marks.white for note in notes_of(reason)}
            if isinstance(reason, Line):
                assert any(reason.cells in diagram.lines for diagram in diagrams)
            elif isinstance(reason, Overfill) and (reason.lines or reason not in of_bars):
                parts = {*reason.regions, *reason.lines}
                assert any(parts <= {*d.regions, *d.lines} for d in diagrams)
            elif isinstance(reason, Wall | Route):
                assert any(bars <= set(d.bars) for d in diagrams)
            if isinstance(reason, Wall) and reason is step.reason:
                assert diagrams[-1].wall == reason.cited.white & puzzle.grid.rim(reason.inside)


def test_every_family_has_its_own_name_and_a_nudge_that_gives_no_mark_away():
    names = (*Family, SEARCH)
    assert len(set(map(wording.title, names))) == len(names)
    puzzle = puzzle_of("aaaa/abbb", "symmetry", "balance")
    lone, row = puzzle.constraints.white, puzzle.constraints.rows[0][0]
    reasons = (
        Twin(BLANK, lone, Variant.SYMMETRY),
        Band(BLANK, row, (), Colour.SHADED),
        Overfill(BLANK, (row,), Colour.SHADED),
    )
    asked = [Deduction(name, BLANK) for name in names]
    asked += [Deduction(SEARCH, Marks(0, lone), reason) for reason in reasons]
    nudges = {wording.nudge(puzzle, step) for step in asked}
    assert len(nudges) == len(asked)
    assert not any(re.search(r"\bis (shaded|white)", nudge) for nudge in nudges)
