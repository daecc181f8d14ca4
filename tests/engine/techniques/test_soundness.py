"""On random small boards, no technique contradicts any completion that brute force finds."""

import random
from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from aqre import formats
from aqre.engine.budget import Budget
from aqre.engine.deduction import Ghost
from aqre.engine.grid import each
from aqre.engine.hints import HintStatus, hint
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.inquiry import Inquiry
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.table import DIRECT, TABLE, Chained, LookAhead, Tier, repertoire
from aqre.engine.walkthrough import steps
from aqre_tools.levels.verify import reference_solutions
from boards import random_puzzle
from replay import replay

EVERY = repertoire(Tier.COMBINING)
seeds = st.integers(0, 2**32)


def random_position(seed):
    """A puzzle with solutions, a few marks that may be wrong, and their completions."""
    rng = random.Random(seed)
    solutions = []
    while not solutions:
        puzzle = random_puzzle(rng, *rng.choice([(4, 4), (5, 4), (4, 5), (3, 5), (6, 2), (1, 7)]))
        grid = puzzle.grid
        solutions = [Marks.from_rows(grid, rows) for rows in reference_solutions(puzzle, None)]
    model, marks = rng.choice(solutions), BLANK
    for cell in rng.sample(list(each(grid.all)), rng.randint(0, 6)):
        colour = model.at(cell)
        marks = marks.paint(1 << cell, colour if rng.random() < 0.9 else colour.other)
    return puzzle, marks, [solution for solution in solutions if marks.within(solution)]


@settings(max_examples=150)
@given(seeds)
def test_every_direct_finding_holds(seed):
    puzzle, marks, completions = random_position(seed)
    position = Position.of(Survey(puzzle), marks)
    for technique in DIRECT:
        for found in technique.find(position):
            assert not (found.broken and completions)
            assert all(found.marks.within(completion) for completion in completions)
            if completions:
                assert not found.marks.known & (marks.known | ~found.area)
                replay(puzzle, marks, found)


def test_a_passage_in_two_walls_does_not_bring_back_a_step_that_was_taken():
    link = "aqre/10/10/0200pj7jvf00o3vjhj01246e6v7l540eafb7g10101g100010100g0010g010g"
    puzzle, marks = formats.read(link).puzzle, BLANK
    for step in islice(steps(puzzle), 101):
        assert step.marks.known and not step.marks.known & marks.known
        marks = marks.plus(step.marks)
    assert marks.known == puzzle.grid.all


@settings(max_examples=40)
@given(seeds)
def test_every_look_ahead_holds_without_knowing_a_solution(seed):
    puzzle, marks, completions = random_position(seed)
    if not completions:
        return
    follower = Follower(Survey(puzzle), EVERY, Budget())
    marks = follower._replace(further=()).settle(BLANK, marks)
    cells = list(each(puzzle.grid.all & ~marks.known))
    suspects = [Ghost(cell, colour) for cell in cells for colour in Colour]
    thorough = follower._replace(slow=repertoire(Tier.COMBINING, Chained.LAST))
    inquiry = Inquiry(marks, suspects, 0, follower, follower, thorough if seed % 2 else None)
    look_aheads = [row for row in TABLE if isinstance(row, LookAhead)]
    for found in (found for row in look_aheads for found in row.find(inquiry, None)):
        assert all(found.marks.within(completion) for completion in completions)
        replay(puzzle, marks, found)


@settings(max_examples=150)
@given(seeds)
def test_hints_mark_exactly_what_all_completions_share(seed):
    puzzle, marks, completions = random_position(seed)
    while (found := hint(puzzle, marks)).mark:
        if found.status is HintStatus.DEDUCTION:
            replay(puzzle, marks, found.deduction)
        marks = marks.plus(found.mark.marks)
    if not completions:
        assert found.status is HintStatus.NO_COMPLETION
        return
    shaded = white = puzzle.grid.all
    for completion in completions:
        shaded, white = shaded & completion.shaded, white & completion.white
    assert marks == (shaded, white)
    assert found.status is (HintStatus.SOLVED if len(completions) == 1 else HintStatus.AMBIGUOUS)
