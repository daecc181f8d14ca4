"""Boards that are built on an idea, and numbers within a setter's limits."""

from dataclasses import replace
from itertools import product

import pytest

from aqre import api
from aqre.engine import walkthrough
from aqre.engine.families import Family
from aqre.engine.generator import Limits, Request, generate, number
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judge import arguments
from aqre.engine.generator.limits import is_giveaway, opening
from aqre.engine.generator.shapes import blocks, pack
from aqre.engine.grid import Grid, PuzzleError
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Difficulty, deduce, rate
from aqre.engine.search import Status, solve

BARS = "aqre/8/8/8k7jvffsu2h0fruig60kntv0i14g4l1h"
"""A draft that is meant to open on the ends of its four numbered bars."""


def giveaways(puzzle):
    return [one for one in puzzle.quotas if is_giveaway(*one)]


def bare(puzzle):
    return replace(puzzle, regions=tuple(Region(region.cells) for region in puzzle.regions))


@pytest.mark.parametrize(
    ("family", "side", "times"),
    [
        *((family, 6, 3) for family in ("lines", "joining", "reach", "counting", "barriers")),
        ("what-if", 6, 3),
        ("one-each", 8, 1),
        ("weaving", 6, 1),
    ],
)
def test_a_family_comes_back_and_nothing_easier_stands_in_for_it(family, side, times):
    puzzle = api.generate(side, side, family=family, seed=1)
    assert solve(puzzle).status is Status.UNIQUE
    assert arguments(walkthrough.steps(puzzle), family) >= times
    easier = list(Family)[Family(family).rank - 1]
    assert deduce(puzzle, easier).marks.known != puzzle.grid.all


@pytest.mark.parametrize("seed", range(4))
def test_a_hard_board_has_few_giveaways_and_no_long_look_ahead(seed):
    puzzle = generate(Request(8, 8, seed=seed, difficulty=Difficulty.HARD))
    assert len(giveaways(puzzle)) < len(puzzle.quotas) / 2
    assert max(step.chain for step in walkthrough.steps(puzzle)) <= 3
    assert rate(puzzle).difficulty is Difficulty.HARD


@pytest.mark.parametrize("seed", range(3))
def test_giveaways_can_be_forbidden_everywhere(seed):
    made = api.generate(7, 7, seed=seed, no_giveaways=True)
    answer = api.solve(made).solution
    numbered = api.number(bare(made), seed=seed, no_giveaways=True)
    designed = api.design(answer, seed=seed, no_giveaways=True)
    for puzzle in (made, numbered, designed):
        assert (giveaways(puzzle), "search" in api.rate(puzzle).techniques) == ([], False)
    assert api.solve(designed).solution == answer


def test_only_the_allowed_numbers_are_added():
    made = api.generate(6, 6, theme="same-number", difficulty="easy", seed=3)
    allowed = {number for _, number in made.quotas}
    answer = api.solve(made).solution
    numbered, designed = api.number(bare(made), numbers=allowed), api.design(answer, numbers=[0, 1])
    assert (api.solve(numbered).status, api.solve(designed)) == ("unique", ("unique", answer))
    assert {number for _, number in numbered.quotas} <= allowed
    assert {number for _, number in designed.quotas} <= {0, 1}


@pytest.mark.parametrize("keep_opening", [True, False])
def test_the_opening_of_a_draft_is_kept_whether_asked_for_or_not(keep_opening):
    draft = api.read(BARS)
    puzzle = api.number(draft, keep_opening=keep_opening)
    added = [one for one in puzzle.quotas if one not in draft.quotas]
    assert (api.solve(puzzle).status, giveaways(puzzle)) == ("unique", [])
    assert not opening(puzzle.grid, added).shaded


def test_the_one_numbering_of_a_small_draft_is_found():
    assert api.solve(api.number(api.read("aqre/4/5/0601so0j"))).status == "unique"


@pytest.mark.parametrize(("seed", "no_giveaways"), list(product(range(12), (False, True))))
def test_there_is_no_such_numbering_is_said_just_when_it_is_true(seed, no_giveaways):
    dice, grid = Dice(seed), Grid(4, 3)
    kit = blocks((2, 2), (1, 4), (3, 2), (3, 1), (2, 4), (3, 3))
    shapes = pack(grid, grid.all, kit, "none", dice)
    options = [
        [None, *(n for n in range(s.bit_count() + 1) if not (no_giveaways and is_giveaway(s, n)))]
        for s in shapes
    ]
    every = (Puzzle.on_ground(grid, dict(zip(shapes, ns, strict=True))) for ns in product(*options))
    exists = any(solve(puzzle).status is Status.UNIQUE for puzzle in every)
    try:
        found = number(Puzzle.on_ground(grid, dict.fromkeys(shapes)), limits=Limits(no_giveaways))
    except PuzzleError as error:
        assert (exists, "there is no such numbering" in str(error)) == (False, True)
        assert ("allow giveaways" in str(error)) == no_giveaways
    else:
        assert solve(found).status is Status.UNIQUE


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: api.generate(8, 8, family="paisley"), "unknown family 'paisley'"),
        (lambda: api.generate(9, 9, family="spanning"), "cells at most"),
        (lambda: api.generate(6, 9, family="one-each"), "8 or more"),
        (lambda: api.generate(8, 8, family="cases", difficulty="hard"), "starts at expert"),
        (lambda: api.generate(8, 8, difficulty="gentle", no_giveaways=True), "allow giveaways"),
        (lambda: api.number(api.read("aqre/4/1/0g")), "there is no such numbering"),
        (lambda: api.number(api.read("aqre/3/2/243g")), "there is no such numbering"),
        (lambda: api.number(bare(api.read(BARS)), keep_opening=True), "no opening to keep"),
        (lambda: api.number(api.read(BARS), numbers=[]), "at least one number"),
        (lambda: api.design("#./..", numbers=[-1]), "none below 0"),
    ],
)
def test_a_refusal_names_its_cause(ask, cause):
    with pytest.raises(PuzzleError, match=cause):
        ask()


def test_an_easy_board_can_do_without_giveaways():
    puzzle = api.generate(8, 8, difficulty="easy", no_giveaways=True)
    assert (giveaways(puzzle), api.rate(puzzle).difficulty) == ([], "easy")
