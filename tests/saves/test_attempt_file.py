import random
import tomllib

import pytest
import tomli_w

from aqre.engine.marks import Colour, Marks
from aqre.saves.attempts import parse, to_table, worth_keeping
from aqre.session import record
from aqre.session.attempt import Attempt
from aqre.session.notes import NO_NOTES, Pencil, Relation
from boards import puzzle_of

PUZZLE = puzzle_of("aabbb/aabbb/ccccc", a=2)
CELLS = [PUZZLE.grid.cell(row, column) for row in range(3) for column in range(5)]


def do_something(attempt, rng):
    cell, other, history = rng.choice(CELLS), rng.choice(CELLS), attempt.history
    colour = rng.choice([*Colour, None])
    rng.choice(
        [
            *[lambda: attempt.mark(1 << cell | 1 << other, colour)] * 4,
            lambda: attempt.mark(1 << cell, colour, merge=history.can_undo and bool(colour)),
            lambda: attempt.take_hint(Marks(1 << cell)),
            lambda: attempt.nudge(1 << cell),
            lambda: attempt.note(attempt.notes.paint(1 << cell, rng.choice([*Pencil, None]))),
            lambda: attempt.note(
                attempt.notes.link(1 << cell | 1 << other, rng.choice([*Relation]))
            ),
            lambda: attempt.note(attempt.notes.erase(1 << cell)),
            lambda: history.rewind(rng.randrange(len(history.past))),
            *(history.undo, history.redo, attempt.reject_trial, attempt.accept_trial),
            lambda: attempt.begin_trial() and attempt.mark(1 << cell, attempt.marks.at(cell)),
        ]
    )()


def everything(attempt):
    history, kept = attempt.history, attempt.record
    return (
        (history.past, history.future, history.leap),
        (attempt.result, attempt.nudged),
        (kept.start, kept.dropped, list(kept.changes)),
    )


@pytest.mark.parametrize("most", [7, 10_000])
@pytest.mark.parametrize("seed", range(8))
def test_any_attempt_reads_back_whole_however_often_it_is_saved(seed, most, monkeypatch):
    monkeypatch.setattr(record, "MOST_CHANGES", most)
    rng, attempt = random.Random(seed), Attempt(PUZZLE)
    attempt.helped = bool(seed % 2)
    for _ in range(25):
        for _ in range(rng.choice([0, 1, 1, 2, 20])):
            do_something(attempt, rng)
        resumed = parse(PUZZLE, tomllib.loads(tomli_w.dumps(to_table(attempt))))
        assert everything(resumed) == everything(attempt)
        assert len(attempt.record.changes) <= most
        if rng.random() < 0.2:
            attempt = resumed


def test_format_1_keeps_its_history_and_claims_no_record():
    attempt = parse(PUZZLE, {"format": 1, "hints": 1, "moves": 2, "steps": "0//;0/0/;1//;1//1"})
    assert (attempt.marks, attempt.snapshot.trials) == (Marks(1, 2), (Marks(1, 0),))
    assert (attempt.hints, attempt.moves, attempt.helped) == (1, 2, False)
    assert len(attempt.history.past) == 4
    assert (attempt.record.start, attempt.record.dropped) == (attempt.marks, 2)


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": ""},
        {"steps": "0/15/"},
        {"steps": "0/1/1"},
        {"steps": "0/1"},
        {"steps": "-1//"},
        {"steps": "0///1/1///"},
        {"steps": "0///////alike 1"},
        {"steps": "0///////near 1 2"},
        {"steps": "0///1"},
        {"leap": 1},
        {"hints": -1},
        {"record": "guess/0/0/1/"},
        {"record": "mark/0"},
    ],
    ids=str,
)
def test_damage_is_refused(damage):
    with pytest.raises(ValueError):
        parse(PUZZLE, {**to_table(Attempt(PUZZLE)), **damage})


def test_notes_or_help_alone_are_worth_keeping():
    blank, noted, helped = (Attempt(PUZZLE) for _ in range(3))
    noted.note(NO_NOTES.paint(1, Pencil.CROSS))
    helped.helped = True
    assert [worth_keeping(attempt) for attempt in (blank, noted, helped)] == [False, True, True]
