"""On random small boards, no technique contradicts any completion that brute force finds."""

import random
from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from aqre import formats, wording
from aqre.engine.budget import no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grid import each
from aqre.engine.hints import HintStatus, hint
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.table import DIRECT
from aqre.engine.tutor import Tutor
from aqre.engine.walkthrough import steps
from aqre_tools.levels.verify import reference_solutions
from boards import MIXES, random_puzzle, random_variant
from replay import replay

seeds = st.integers(0, 2**32)


def random_position(seed):
    """A puzzle with solutions, plain or not; a few marks that may be wrong; their completions."""
    rng = random.Random(seed)
    solutions = []
    while not solutions:
        puzzle = random_puzzle(rng, *rng.choice([(4, 4), (5, 4), (4, 5), (3, 5), (6, 2), (1, 7)]))
        if seed % 2:
            size, mix = rng.choice([(4, 4), (4, 5), (6, 3)]), rng.choice(MIXES[:5] * 4 + MIXES)
            puzzle = random_variant(rng, *size, mix, rng.choice((0, 0.15)) if mix else 0.2)
        grid = puzzle.grid
        solutions = [Marks.from_rows(grid, rows) for rows in reference_solutions(puzzle, None)]
    model, marks = rng.choice(solutions), BLANK
    for cell in rng.sample(list(each(grid.all)), rng.randint(0, min(6, grid.all.bit_count()))):
        colour = model.at(cell)
        marks = marks.paint(1 << cell, colour if rng.random() < 0.9 else colour.other)
    return puzzle, marks, [solution for solution in solutions if marks.within(solution)]


@settings(max_examples=250)
@given(seeds)
def test_every_direct_finding_holds(seed):
    puzzle, marks, completions = random_position(seed)
    for row in DIRECT:
        for shaded, white, why in row.find(Tutor(puzzle).position(marks)):
            assert shaded | white or not completions
            if completions:
                assert all(Marks(shaded, white).within(one) for one in completions)
                assert not (shaded | white) & marks.known
                replay(puzzle, marks, Deduction(row.id, Marks(shaded, white), why()))


def test_a_passage_in_two_walls_does_not_bring_back_a_step_that_was_taken():
    link = "aqre/10/10/0200pj7jvf00o3vjhj01246e6v7l540eafb7g10101g100010100g0010g010g"
    puzzle, marks = formats.read(link).puzzle, BLANK
    for step in islice(steps(puzzle), 150):
        assert not step.marks.known & marks.known
        marks = marks.plus(step.marks)
    assert marks.known == puzzle.grid.all


@settings(max_examples=70)
@given(seeds)
def test_every_look_ahead_holds_without_knowing_a_solution(seed):
    puzzle, marks, completions = random_position(seed)
    if not completions:
        return
    tutor = Tutor(puzzle)
    marks = Marks(*puzzle.constraints.propagate(*marks))
    for cell in each(puzzle.grid.all & ~marks.known):
        for suspect in (Marks(1 << cell, 0), Marks(0, 1 << cell)):
            is_long = cell % 5 == 0
            position = tutor.position(marks)
            if found := tutor.against(position, [suspect], no_pulse, may_be_long=is_long):
                assert all(found.marks.within(completion) for completion in completions)
                replay(puzzle, marks, found.step)


@settings(max_examples=250)
@given(seeds)
def test_hints_mark_exactly_what_all_completions_share(seed):
    puzzle, marks, completions = random_position(seed)
    while (found := hint(puzzle, marks)).deduction:
        if found.status is HintStatus.DEDUCTION:
            replay(puzzle, marks, found.deduction)
            assert "{" not in wording.hint_text(puzzle, marks, found)
        marks = marks.plus(found.mark)
    if not completions:
        assert found.status is HintStatus.NO_COMPLETION
        return
    shaded = white = puzzle.grid.all
    for completion in completions:
        shaded, white = shaded & completion.shaded, white & completion.white
    assert marks == (shaded, white)
    assert found.status is (HintStatus.SOLVED if len(completions) == 1 else HintStatus.AMBIGUOUS)
