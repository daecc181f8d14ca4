from aqre.engine.marks import Colour, Marks
from aqre.session.attempt import Attempt, Result
from aqre.session.notes import NO_NOTES, Link, Pencil, Relation
from aqre.session.record import Cause
from boards import puzzle_of

SHADED, WHITE = Colour.SHADED, Colour.WHITE


def test_one_argument_is_one_hint_and_one_undo():
    attempt = Attempt(puzzle_of("aaabbb"))
    attempt.hint_budget = 3
    assert attempt.take_hint(Marks(0b001, 0b110))
    assert not attempt.take_hint(Marks(0b001))
    assert (attempt.marks, attempt.hints_left, attempt.moves) == (Marks(0b001, 0b110), 2, 1)
    attempt.history.undo()
    assert (attempt.marks, attempt.hints_left) == (Marks(), 2)


def test_a_helped_result_never_beats_an_unhelped_one():
    helped, clumsy = Result(0, 1, helped=True), Result(9, 999)
    assert sorted([helped, clumsy, Result(0, 5)]) == [Result(0, 5), clumsy, helped]


def test_the_shading_alone_is_finishable_only_when_it_obeys_every_rule():
    def finishable(shaded):
        attempt = Attempt(puzzle_of("aaaaaa", a=2))
        attempt.mark(shaded, SHADED)
        return attempt.finishable and attempt.whiten_rest() and attempt.solved

    assert [shaded for shaded in range(64) if finishable(shaded)] == [0b110, 0b1100, 0b11000]


def test_a_solved_board_has_nothing_left_to_finish():
    attempt = Attempt(puzzle_of("a", a=1))
    attempt.mark(1, SHADED)
    assert (attempt.solved, attempt.finishable) == (True, False)


def test_the_record_keeps_what_the_history_forgets():
    attempt = Attempt(puzzle_of("aaaaaaaa"))
    attempt.mark(1, SHADED)
    attempt.mark(2, SHADED, merge=True)
    attempt.history.undo()
    attempt.history.redo()
    attempt.note(NO_NOTES.paint(4, Pencil.CIRCLE))
    attempt.begin_trial()
    attempt.mark(4, SHADED)
    attempt.reject_trial()
    attempt.nudge(4)
    attempt.mark(4, WHITE)
    attempt.take_hint(Marks(8))
    attempt.whiten_rest()
    attempt.history.rewind(0)
    told = [(before.changes(c.marks), *c[1:]) for before, c in attempt.record.replay()]
    assert told == [
        (1, Cause.MARK, 0, False),
        (2, Cause.STROKE, 0, False),
        (3, Cause.UNDO, 0, False),
        (3, Cause.REDO, 0, False),
        (4, Cause.MARK, 1, False),
        (4, Cause.REJECT, 1, False),
        (4, Cause.MARK, 0, True),
        (8, Cause.HINT, 0, False),
        (0xF0, Cause.FILL, 0, False),
        (0xFF, Cause.UNDO, 0, False),
    ]


def test_notes_are_no_marks_and_share_the_one_history():
    attempt = Attempt(puzzle_of("aaaa"))
    notes = NO_NOTES.paint(3, Pencil.CIRCLE).link(1 << 3 | 1 << 0, Relation.ALIKE)
    attempt.note(notes)
    assert (attempt.marks, attempt.moves) == (Marks(), 0)
    attempt.mark(1, SHADED)
    attempt.history.undo()
    assert attempt.notes == notes
    attempt.history.undo()
    assert attempt.notes == NO_NOTES


def test_a_cell_has_one_colour_and_a_pair_one_link():
    notes = NO_NOTES.paint(3, Pencil.CIRCLE).paint(2, Pencil.CROSS)
    notes = (
        notes.link(1 << 0 | 1 << 2, Relation.ALIKE)
        .link(1 << 2 | 1 << 0, Relation.ONE_OF)
        .link(1 << 1 | 1 << 1, Relation.ALIKE)
    )
    assert [notes.at(cell) for cell in range(3)] == [Pencil.CIRCLE, Pencil.CROSS, None]
    assert notes.links == (Link(0b101, Relation.ONE_OF),)
    assert notes.erase(1) == NO_NOTES.paint(2, Pencil.CROSS)
    assert notes.changes(notes.erase(1)) == 0b101
