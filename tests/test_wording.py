import re

import pytest

from aqre import wording
from aqre.by_technique import load
from aqre.content.catalog import campaign
from aqre.content.lessons import LESSONS
from aqre.content.lessons.lesson import Lesson
from aqre.engine.deduction import Deduction, Kind
from aqre.engine.hints import Hint, HintStatus, hint
from aqre.engine.marks import Marks
from aqre.engine.techniques.table import DIRECT, SEARCH, TECHNIQUES
from aqre.engine.walkthrough import steps
from aqre.wording.catalog import WORDS, voices
from aqre.wording.words import Terminal, Words, say
from boards import marks_of, puzzle_of

LESSON = {lesson.technique: lesson for lesson in LESSONS}
PANEL = 260


@pytest.mark.parametrize(
    ("layout", "number", "marks", "text"),
    [
        ("aab", 0, "???", "This region's number is 0. So all of it is white."),
        (
            "abb",
            1,
            "???",
            "This region needs 1 shaded cell and has just 1 cell. So row 1, column 1 is shaded.",
        ),
        ("aaa", 1, "#??", "This region already has its 1 shaded cell. So the rest of it is white."),
        (
            "aaa",
            2,
            ".??",
            "This region needs 2 shaded cells, and only 2 of its cells are not white. "
            "So the rest of it is shaded.",
        ),
        (
            "a/a/a/a",
            None,
            "./././?",
            "Three white cells stand together in column 1, and a fourth is not allowed. "
            "So row 4, column 1 is shaded.",
        ),
        (
            "aaaa/aaaa",
            None,
            "#?##/????",
            "A shaded cell in this gap would make four together in row 1. "
            "So row 1, column 2 is white.",
        ),
    ],
)
def test_numbers_colours_and_places_are_right(layout, number, marks, text):
    puzzle = puzzle_of(layout, a=number)
    assert wording.sentence(puzzle, hint(puzzle, marks_of(puzzle, marks)).deduction) == text


def test_a_what_if_names_its_start_its_marks_and_the_rule_that_breaks():
    lesson = LESSON["probe"]
    assert wording.sentence(lesson.puzzle, lesson.deduction) == (
        "Suppose row 5, column 1 is shaded (1). Marks 2 to 6 follow, and then the shading at "
        "row 3, column 1 is cut off from the rest. So row 5, column 1 is white."
    )
    assert wording.branch_steps(lesson.puzzle, lesson.deduction) == [
        "Suppose it is shaded",
        "Shaded: the only way out",
        "White: the region has its 2",
        "White: the region has its 2",
        "Shaded: the only way out",
        "White: stops four shaded in column 1",
    ]


def test_a_hint_speaks_of_its_one_cell():
    lesson = LESSON["quota"]
    text = wording.hint_text(lesson.puzzle, hint(lesson.puzzle, lesson.marks))
    assert text.endswith("So row 3, column 2 is white.")


def test_every_step_is_worded_in_stages_that_fit_the_panel():
    told = [(lesson.puzzle, lesson.deduction) for lesson in LESSONS]
    told += [(entry.puzzle, step) for entry in campaign() for step in steps(entry.puzzle)]
    for puzzle, step in told:
        why, text = wording.why(puzzle, step), wording.sentence(puzzle, step)
        assert text.startswith(why) and len(why) < len(text) <= PANEL
        assert not re.search(r"None|\b1 \w+ cells|\b1 (cells|ways|strips)|  ", text)
        assert not re.search(r"row \d+, column|\bis (shaded|white)", wording.where(step))
        assert len(wording.branch_steps(puzzle, step)) == step.chain


def test_every_technique_and_every_answer_has_its_own_words():
    assert len({wording.title(name) for name in (*TECHNIQUES, SEARCH)}) == len(TECHNIQUES) + 1
    told = Deduction(SEARCH, Marks(1, 0), Kind.SEARCH)
    hints = [Hint(HintStatus.SEARCH, told), *map(Hint, list(HintStatus)[2:])]
    texts = [wording.hint_text(puzzle_of("a"), found) for found in hints]
    assert len(set(texts)) == len(hints)
    assert "complete search" in texts[0]


@pytest.mark.parametrize(
    ("package", "kind"), [("aqre.wording.techniques", Words), ("aqre.content.lessons", Lesson)]
)
def test_a_technique_without_words_or_a_lesson_is_told_which_file_to_write(package, kind):
    with pytest.raises(LookupError, match=f"{package.replace('.', '/')}/new_idea.py"):
        load(package, "new-idea", kind)


def test_a_direct_technique_with_half_its_words_fails_loudly():
    row, words, lesson = DIRECT[0], WORDS[DIRECT[0].id], LESSON["bridge"]
    for lacking in ({"board": None}, {"terminal": None}, {"terminal": Terminal("So.")}):
        with pytest.raises(LookupError, match=row.id):
            voices(row, words._replace(**lacking))
    with pytest.raises(LookupError, match="bridge"):
        say(WORDS["bridge"].board.breaks, lesson.puzzle, lesson.deduction)
