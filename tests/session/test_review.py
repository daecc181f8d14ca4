"""Who is credited with a chapter's family: those who solve, and not those who copy."""

import random
from dataclasses import replace
from functools import cache
from itertools import takewhile

import pytest

from aqre import api
from aqre.content import catalog
from aqre.engine.budget import Budget, no_pulse
from aqre.engine.deduction import load
from aqre.engine.families import Family
from aqre.engine.grid import each
from aqre.engine.hints import HintStatus, hint
from aqre.engine.marks import BLANK
from aqre.engine.orientation import TURNS, turns_of, uprightings
from aqre.engine.search import Status, solve
from aqre.engine.techniques import what_if
from aqre.engine.techniques.table import family_named, up_to
from aqre.engine.tutor import Tutor
from aqre.session.review import Verdict, judged
from boards import published, puzzle_of

PLAIN = {"numbers", "lines", "joining"}


@cache
def boards():
    """Every board of the course beyond the three easiest families, with its steps."""
    found = [
        (entry.puzzle, family_named(entry.slot.teaches))
        for entry in catalog.pack("course").entries()
    ]
    harder = [(puzzle, family) for puzzle, family in found if family and not family.is_plain]
    return [(puzzle, family, api.explain(puzzle)) for puzzle, family in harder]


def logical(steps):
    return [cell for step in steps for cell in step.cells]


def shading_only(steps):
    return [cell for cell in logical(steps) if cell[2] == "shaded"]


def lazy(steps):
    """An easy mark is left until a later step uses it, or to the end."""
    made_by = {cell[:2]: (cell, step) for step in steps for cell in step.cells}
    moves = {}

    def make(cell, step):
        if cell not in moves:
            for place in step.uses.marks:
                make(*made_by[place])
            moves[cell] = None

    for step in sorted(steps, key=lambda step: step.family in PLAIN):
        for cell in step.cells:
            make(cell, step)
    return list(moves)


def by_what_ifs(puzzle):
    """Once the rules themselves stall, any what-if of load 4 or less goes before a harder idea."""
    tutor, marks, moves = Tutor(puzzle), BLANK, []
    wrong = solve(puzzle).solutions[0].opposite
    finders = [row.find for row in up_to(Family.JOINING)[-2:]]
    while marks.known != puzzle.grid.all:
        position = tutor.position(marks)
        if choice := tutor.step(position, 0, no_pulse, up_to(Family.JOINING)):
            found = choice.marks
        else:
            suspects = [wrong.only(1 << cell) for cell in each(position.open)]
            short = what_if.probe(position, suspects, Budget(), finders)
            if short and load(short) <= 4:
                found = short.supposed.opposite
            else:
                found = hint(puzzle, marks).deduction.marks
        moves += moves_of(puzzle, found)
        marks = marks.plus(found)
    return moves


def moves_of(puzzle, marks):
    places = ((puzzle.grid.place(cell), marks.at(cell)) for cell in each(marks.known))
    return [(row + 1, column + 1, colour.value) for (row, column), colour in places]


@pytest.mark.parametrize("solver", [logical, shading_only, lazy])
def test_a_solver_is_credited_with_the_chapters_family(solver):
    credited = [family in api.review(p, solver(steps)).found for p, family, steps in boards()]
    assert sum(credited) >= 0.85 * len(credited)


def test_one_who_prefers_short_what_ifs_keeps_the_star_and_is_credited():
    stars = credited = 0
    for puzzle, _, _ in boards():
        review = api.review(puzzle, by_what_ifs(puzzle))
        stars += not review.leaps
        credited += bool(review.found.keys() - PLAIN)
    assert stars >= 0.95 * len(boards()) and credited >= 0.9 * len(boards())


def hinted(puzzle, rng):
    """One cell of each hint, each asked for near some cell."""
    marks, moves = BLANK, []
    while marks.known != puzzle.grid.all:
        found = hint(puzzle, marks, rng.choice(list(each(puzzle.grid.all))))
        if found.status is not HintStatus.DEDUCTION:
            break
        moves += moves_of(puzzle, found.mark)
        marks = marks.plus(found.mark)
    return moves


def thinned(seed):
    """A small board with no number to spare, which makes for long arguments."""
    rng = random.Random(seed)
    variants = rng.choice([(), (), (), ("paint",), ("balance",)])
    puzzle = api.generate(6, 6, seed=seed, difficulty="hard", variants=variants)
    regions = list(puzzle.regions)
    for place in rng.sample(range(len(regions)), len(regions)):
        fewer = [*regions[:place], regions[place]._replace(clue=None), *regions[place + 1 :]]
        if solve(replace(puzzle, regions=tuple(fewer))).status is Status.UNIQUE:
            regions = fewer
    return rng.choice(turns_of(puzzle)).puzzle(replace(puzzle, regions=tuple(regions)))


def follow_and_review(puzzle, rng):
    told = list(takewhile(lambda step: step.kind != "search", api.explain(puzzle)))
    for moves in (logical(told), shading_only(told), hinted(puzzle, rng)):
        assert api.review(puzzle, moves).leaps == []


@pytest.mark.parametrize("seed", range(12))
def test_following_the_walkthrough_or_the_hints_is_never_a_leap(seed):
    follow_and_review(thinned(seed), random.Random(seed))


@pytest.mark.parametrize("part", range(4))
def test_nor_is_it_on_published_puzzles(part):
    rng = random.Random(part)
    for row in published()[part::4]:
        puzzle = api.read(row["url"])
        follow_and_review(rng.choice(TURNS).puzzle(puzzle), rng)


@pytest.mark.parametrize("seed", range(8))
def test_no_verdict_changes_when_the_board_is_turned(seed):
    rng, puzzle = random.Random(seed), thinned(seed)
    if seed < 2:
        symmetric = (e.puzzle for e in catalog.pack("bank").entries() if uprightings(e.puzzle)[1:])
        puzzle = list(symmetric)[seed]
    answer = solve(puzzle).solutions[0]
    cells = rng.sample(list(each(puzzle.grid.all)), 14)
    reviews = []
    for turn in turns_of(puzzle):
        turned = turn.puzzle(puzzle)
        marks = (turn.of(puzzle.grid, answer.only(1 << cell)) for cell in cells)
        reviews.append(api.review(turned, [moves_of(turned, mark)[0] for mark in marks]))
    assert all(review == reviews[0] for review in reviews)


def shuffled(cells):
    return random.Random(len(cells)).sample(cells, len(cells))


@pytest.mark.parametrize("part", [logical, shading_only])
@pytest.mark.parametrize("order", [sorted, lambda c: sorted(c, key=lambda m: m[1::-1]), shuffled])
def test_a_copier_is_not(order, part, monkeypatch):
    def until_the_second_leap(*arguments):
        """Nothing after it can earn credit, and leaps are slow to judge."""
        leaps = 0
        for moment in judged(*arguments):
            yield moment
            if (leaps := leaps + (moment.verdict is Verdict.LEAP)) == 2:
                return

    monkeypatch.setattr(api, "judged", until_the_second_leap)
    reviews = [api.review(puzzle, order(part(steps))) for puzzle, _, steps in boards()]
    assert sum(bool(review.found.keys() - PLAIN) for review in reviews) <= 0.2 * len(reviews)
    assert sum(bool(review.leaps) for review in reviews) >= 0.7 * len(reviews)


def test_a_leap_is_named_by_its_move_and_a_bad_move_is_refused():
    puzzle = catalog.campaign()[11].puzzle
    moves = logical(api.explain(puzzle))
    assert api.review(puzzle, moves).leaps == []
    leaps = [api.review(puzzle, [move]).leaps for move in moves]
    assert leaps[0] == [] and [1] in leaps
    for move, cause in (((0, 1, "white"), "off the board"), ((1, 1, "black"), "shaded or white")):
        with pytest.raises(api.PuzzleError, match=cause):
            api.review(puzzle_of("ab"), [move])
