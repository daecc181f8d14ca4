"""The inputs of the benchmark are files, so that any checkout can be given the same ones."""

import json
import random
from pathlib import Path

from aqre import api
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Borders, Puzzle
from aqre_tools.bench.tasks import command
from aqre_tools.editor.model.numbers import without

_CELLS_IN_A_LIST = 64_000
"""A list has a thousand links of 8×8, and fewer of a larger board."""
_MOST_RUBBED_OUT = 50
"""For counting and numbering, up to so many regions lose their numbers."""


def board(side: int, seed: int) -> Puzzle:
    """Return a medium puzzle, or a patchwork if the generator has none of that size."""
    try:
        return api.generate(side, side, difficulty="medium", seed=seed)
    except api.PuzzleError:
        return patchwork(side, seed)


def patchwork(side: int, seed: int) -> Puzzle:
    """Return a board of many small regions, each all of one colour, which its numbers settle."""
    grid, luck = Grid(side, side), random.Random(seed)
    # One cell in every four is white, across and down, staggered so that the shading joins.
    white = sum(
        1 << grid.cell(row, column)
        for row in range(side)
        for column in range((1, 3, 0, 2)[row % 4], side, 4)
    )
    shaded = max(grid.groups(grid.all ^ white), key=int.bit_count)
    borders = (
        cells | luck.getrandbits(grid.all.bit_length()) for cells in Borders.between(grid, [shaded])
    )
    rooms = Borders(*borders).rooms(grid)
    return Puzzle.on_ground(grid, {room: (room & shaded).bit_count() for room in rooms})


def write(puzzle: Puzzle, seed: int) -> None:
    """Fill the working folder with the puzzle in each form that a task needs."""
    cells, link = puzzle.grid.cell_count, api.write(puzzle)
    texts = {
        "puzzle.txt": link,
        "bare.txt": api.write(without(puzzle, range(_MOST_RUBBED_OUT))),
        "links.txt": "\n".join([link] * (_CELLS_IN_A_LIST // cells)),
        "moves.json": json.dumps([move for step in api.explain(puzzle) for move in step.cells]),
        "other-computer/library.jsonl": "",
    }
    for number in range(cells):
        other = patchwork(8, seed + number)
        texts[f"other-computer/puzzles/{other.fingerprint}-1.toml"] = api.write(other, "toml")
    Path("other-computer/puzzles").mkdir(parents=True)
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    command("print puzzle.txt -o picture.png")
