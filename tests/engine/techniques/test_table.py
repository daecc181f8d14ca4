"""The table is the one statement of the techniques' order, and the tutor keeps to it."""

import random

from aqre.engine.budget import no_pulse
from aqre.engine.families import Family
from aqre.engine.grid import each
from aqre.engine.marks import BLANK
from aqre.engine.search import Search
from aqre.engine.techniques.table import DIRECT, TABLE, TWIN
from aqre.engine.tutor import Tutor
from boards import random_puzzle


def test_the_families_rise_down_the_table_and_are_few():
    ranks = [row.family.rank for row in TABLE if row.id != TWIN]
    assert (ranks, set(ranks)) == (sorted(ranks), set(range(len(Family))))
    assert len(Family) <= 12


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
    for puzzle, marks in positions(40):
        tutor = Tutor(puzzle)
        while step := tutor.step(position := tutor.position(marks), 0, no_pulse):
            apply = [row.id for row in DIRECT[:10] if any(row.find(position))]
            if apply:
                assert step.technique == apply[0]
            if len(apply) > 1:
                contested.add(step.technique)
            marks = marks.plus(step.marks)
    assert contested >= {"quota", "quad", "way-out", "pocket", "bridge"}
