import json
import random

import pytest

from aqre import formats
from aqre.engine.search import solve
from aqre_tools.bench import puzzles
from aqre_tools.bench.__main__ import main
from aqre_tools.bench.solver import Timing, disagreement
from boards import puzzle_of, random_puzzle

PAIR = puzzle_of("ab/cc", a=1, b=0, c=0)


@pytest.mark.parametrize(
    ("ours", "theirs", "fault"),
    [
        ([1], [1], None),
        ([1], None, None),
        ([1], [1, 2], "peer has another answer"),
        ([1], [], "peer has another answer"),
        ([2], [2], "our solution breaks a rule"),
        (None, [1], "it was not proved unique"),
    ],
)
def test_every_answer_is_checked(ours, theirs, fault):
    assert disagreement(PAIR, {"aqre": Timing(1, ours), "peer": Timing(1, theirs)}) == fault


def test_the_peers_solve_the_same_puzzle_as_we_do():
    pytest.importorskip("clingo")
    pytest.importorskip("puzzlekit")
    from aqre_tools.bench.peers import with_clingo, with_puzzlekit

    rng = random.Random(1)
    for _ in range(60):
        puzzle = random_puzzle(rng, rng.randint(1, 5), rng.randint(1, 5))
        ours, theirs = solve(puzzle).solutions, with_clingo(puzzle, None)
        assert len(theirs) == len(ours)
        if len(ours) == 1 and ours[0].shaded:
            assert theirs == with_puzzlekit(puzzle, None) == [ours[0].shaded]


def test_puzzles_come_from_json_lines_or_any_format(tmp_path, capsys):
    url = formats.write(PAIR, "url")
    for name, text in (("a.jsonl", json.dumps({"url": url})), ("a.txt", url)):
        (tmp_path / name).write_text(f"{text}\n\n{text}\n", encoding="utf-8")
        assert puzzles.load(tmp_path / name) == [PAIR, PAIR]
    assert main(["editor", str(tmp_path / "a.txt"), "--side", "2"]) == 0
    assert "14 drafts of 2 puzzles" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="cannot read"):
        puzzles.load(tmp_path / "absent.jsonl")
