from aqre import formats
from aqre.engine.marks import Marks
from aqre_tools.bench import hints
from boards import puzzle_of

UNIQUE = puzzle_of("aab/ccc", a=2, b=0, c=3)


def run(tmp_path, *puzzles):
    path = tmp_path / "puzzles.txt"
    path.write_text("\n".join(formats.write(puzzle, "url") for puzzle in puzzles), encoding="utf-8")
    return hints.main([str(path), "--each"])


def test_it_counts_one_hint_for_each_cell(tmp_path, capsys):
    assert run(tmp_path, UNIQUE) == 0
    report = capsys.readouterr().out
    assert "no search step: 1 of 1 (100%)" in report
    assert "wrong deductions: 0" in report
    assert "6  quota" in report


def test_a_deduction_against_the_solution_is_counted_wrong():
    played = hints.play(UNIQUE, Marks(0, UNIQUE.grid.all))
    assert (played.wrong, played.explained) == (1, False)


def test_a_puzzle_with_several_solutions_is_refused(tmp_path, capsys):
    assert run(tmp_path, UNIQUE, puzzle_of("aa/aa")) == 2
    assert "puzzle 2 is not proved unique" in capsys.readouterr().err
