"""The puzzles that a benchmark is pointed at."""

import json
from pathlib import Path

from aqre import formats
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle

HELP = 'a file of puzzles in any format, or a .jsonl file with a "url" on each line'


def load(path: Path) -> list[Puzzle]:
    """Every puzzle in the file. Exits with a message if one cannot be read."""
    try:
        if path.suffix == ".jsonl":
            lines = filter(str.strip, path.read_text(encoding="utf-8").splitlines())
            outcomes: list[formats.Outcome] = [formats.read(json.loads(x)["url"]) for x in lines]
        else:
            outcomes = formats.read_file(path)
        puzzles = []
        for outcome in outcomes:
            if isinstance(outcome, PuzzleError):
                raise outcome
            puzzles.append(outcome.puzzle)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SystemExit(f"cannot read {path}: {error}") from None
    if not puzzles:
        raise SystemExit(f"{path} holds no puzzle")
    return puzzles
