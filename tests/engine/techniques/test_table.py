"""The table is the one statement of the techniques' order, and the tutor keeps to it."""

import random
import sys
from pathlib import Path

import pytest

from aqre.engine import techniques
from aqre.engine.budget import no_pulse
from aqre.engine.grid import each
from aqre.engine.marks import BLANK
from aqre.engine.search import Search
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.table import DIRECT, TABLE, TECHNIQUES, Direct, Tier
from aqre.engine.tutor import Tutor
from boards import random_puzzle

RELEASED = (
    "quota quad way-out pocket bridge owed least-shading most-shading too-costly dead-exit detour "
    "region-cases shared-strips two-regions probe both-cases fork"
)


def test_the_released_techniques_keep_their_order():
    assert " ".join(name for name in TECHNIQUES if name in RELEASED.split()) == RELEASED


def test_the_tiers_rise_down_the_table():
    tiers = [row.tier for row in TABLE]
    assert tiers == sorted(tiers)
    assert set(tiers) == set(Tier) - {Tier.SEARCH}


def test_every_file_of_a_technique_has_one_row():
    folder = Path(techniques.__file__).parent
    files = [
        f"{techniques.__name__}.{kind}.{path.stem}"
        for kind in ("direct", "lookahead")
        for path in (folder / kind).glob("[a-z]*.py")
    ]
    assert sorted(row.find.__module__ for row in TABLE) == sorted(files)


@pytest.mark.parametrize("row", TABLE, ids=TECHNIQUES)
def test_a_row_pairs_an_id_with_its_own_finder(row):
    assert row.id == sys.modules[row.find.__module__].NAME
    assert isinstance(row, Direct) == (".direct." in row.find.__module__)


def positions(count):
    """Random boards, with random parts of a solution marked."""
    rng = random.Random(1)
    while count:
        puzzle = random_puzzle(rng, 6, 5)
        if solution := Search(puzzle).complete(BLANK):
            count -= 1
            marks = BLANK
            for cell in rng.sample(list(each(puzzle.grid.all)), rng.randint(0, 12)):
                marks = marks.paint(1 << cell, solution.at(cell))
            yield puzzle, marks


def test_the_tutor_never_passes_over_an_easier_technique():
    contested = set()
    for puzzle, marks in positions(120):
        tutor, survey = Tutor(puzzle), Survey(puzzle)
        while step := tutor.step(marks, 0, no_pulse):
            position = Position.of(survey, marks)
            apply = [row.id for row in DIRECT if any(row.find(position))]
            if apply:
                assert TECHNIQUES.index(step.technique) <= TECHNIQUES.index(apply[0])
            if len(apply) > 1:
                contested.add(step.technique)
            marks = marks.plus(step.marks)
    assert contested >= {*RELEASED.split()[:12]}
