"""The checker has to refuse explanations that were tampered with, and its two facts must hold."""

from itertools import product

import pytest

from aqre.content import catalog
from aqre.content.lessons import lesson_of
from aqre.engine.deduction import Overfill, Wall, WhatIf
from aqre.engine.families import Family
from aqre.engine.grid import Grid, each
from aqre.engine.marks import BLANK
from aqre.engine.walkthrough import steps
from replay import Rejected, replay, weaves


def refuses(family, reason=None, notes=None, **changes):
    puzzle, marks, step = lesson_of(family)
    with pytest.raises(Rejected):
        replay(puzzle, marks, step._replace(reason=reason or step.reason, **changes), notes)


@pytest.mark.parametrize("family", Family)
def test_the_opposite_conclusion(family):
    refuses(family, marks=lesson_of(family).step.marks.opposite)


@pytest.mark.parametrize(
    "family", [f for f in Family if lesson_of(f).step.uses.marks and f != Family.WEAVING]
)
def test_any_one_cited_mark_left_out(family):
    reason = lesson_of(family).step.reason
    for cell in each(reason.cited.known):
        refuses(family, reason._replace(cited=reason.cited.only(~(1 << cell))))


def test_a_cited_mark_that_is_not_on_the_board():
    puzzle, _, step = lesson_of(Family.LINES)
    with pytest.raises(Rejected, match="not there"):
        replay(puzzle, BLANK, step)


def test_a_count_that_lacks_a_line_or_counts_one_twice():
    reason = lesson_of(Family.COUNTING).step.reason
    assert isinstance(reason, Overfill)
    refuses(Family.COUNTING, reason._replace(lines=reason.lines[:1]))
    refuses(Family.COUNTING, reason._replace(lines=reason.lines[:1] * 2))


def test_a_wall_that_lacks_a_bar():
    reason = lesson_of(Family.BARRIERS).step.reason
    assert isinstance(reason, Wall)
    refuses(Family.BARRIERS, reason._replace(notes=reason.notes[1:]))


def test_a_what_if_that_skips_a_ghost():
    reason = lesson_of(Family.WHAT_IF).step.reason
    assert isinstance(reason, WhatIf)
    for place in range(len(reason.chain)):
        chain = reason.chain[:place] + reason.chain[place + 1 :]
        refuses(Family.WHAT_IF, reason._replace(chain=chain))


def test_a_weave_that_hides_a_way():
    reason = lesson_of(Family.WEAVING).step.reason
    refuses(Family.WEAVING, reason._replace(ways=reason.ways[1:]))
    refuses(Family.WEAVING, reason._replace(ways=reason.ways[:1] * 4))


def test_a_note_that_no_step_has_made():
    assert lesson_of(Family.CASES).step.groundwork
    refuses(Family.CASES, notes=set())


@pytest.mark.parametrize("steps", range(3, 9))
def test_there_are_just_four_ways_to_weave(steps):
    def has_four(choices):
        shaded = {(lane, step + n) for step, lane in enumerate(choices) for n in (0, 1)}
        return any(all((lane, at + n) in shaded for n in range(4)) for lane, at in shaded)

    legal = [list(choices) for choices in product((0, 1), repeat=steps) if not has_four(choices)]
    assert sorted(legal) == sorted(weaves(steps))


def test_joined_shading_has_at_most_one_more_run_than_cells():
    grid = Grid(4, 3)
    for shaded in map(sum, product(*((0, 1 << cell) for cell in each(grid.all)))):
        if len(list(grid.groups(shaded))) == 1:
            runs = sum((shaded & ~(shaded << step)).bit_count() for step in (1, grid.stride))
            assert runs <= shaded.bit_count() + 1


def first_step(technique):
    for entry in catalog.pack("course").entries()[::-1]:
        board = BLANK
        for step in steps(entry.puzzle):
            if step.technique == technique:
                return entry.puzzle, board, step
            board = board.plus(step.marks)
    raise AssertionError(f"no board of the course takes {technique}")


@pytest.mark.parametrize("technique", ["joins", "barred-route"])
def test_a_count_that_lacks_a_join_or_a_route_that_lacks_a_bar(technique):
    puzzle, board, step = first_step(technique)
    replay(puzzle, board, step)
    notes = step.reason.notes
    for wrong in (notes[1:], *[notes[:1] * 2 + notes[2:]] * (len(notes) > 1)):
        with pytest.raises(Rejected):
            replay(puzzle, board, step._replace(reason=step.reason._replace(notes=wrong)))
