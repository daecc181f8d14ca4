"""Writing a Penpa+ solve link. `penpa.py` tells how its points are numbered."""

import base64
import html
import json
import re
import zlib
from itertools import pairwise

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.geometry import enclosed
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.puzzle import Puzzle
from aqre.formats import penpa_rules
from aqre.formats.document import Document
from aqre.formats.penpa import cross_of
from aqre.formats.text import plain

_ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="
_VERSION, _CELL_PIXELS = [3, 2, 3], 38
_TABLES = ("surface", "symbol", "numberS", "line", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
"""With the tables, the kinds of drawing that a layer must have, though they are empty."""
_BLACK_EDGE, _THIN_EDGE, _BLACK_NUMBER = 2, 80, (1, "1")


def write(document: Document, answer: Cells | None) -> str:
    """With the shading of an `answer`, Penpa+ tells a solver who has found it."""
    puzzle, grid = document.puzzle, document.puzzle.grid
    across, points = grid.width + 4, (grid.width + 4) * (grid.height + 4)

    def point(cell: Cell) -> int:
        row, column = grid.place(cell)
        return (row + 2) * across + column + 2

    layer: dict[str, object] = {**{key: {} for key in _TABLES}, **{key: [] for key in _LISTS}}
    layer["number"] = {
        point(first(cells)): [str(clue), *_BLACK_NUMBER]
        for cells, clue in puzzle.regions
        if clue is not None
    }
    layer["lineE"] = {
        f"{points + point(cell) - back},{points + point(cell)}": _BLACK_EDGE
        for cells, back in zip(puzzle.borders, (across, 1), strict=True)
        for cell in each(cells)
    } | {
        key: _THIN_EDGE
        for hole in each(enclosed(grid))
        for key in cross_of(points + point(hole), across)
    }
    # The middle of the board is that of a cell, a corner, or an edge below or beside a cell.
    kind = ((0, 3), (2, 1))[grid.height % 2 == 0][grid.width % 2 == 0]
    middle = kind * points + point(grid.cell((grid.height - 1) // 2, (grid.width - 1) // 2))
    steps = [b - a for a, b in pairwise((0, *map(point, each(grid.all))))]
    lines = {
        0: _head(document, middle),
        1: _json([0, 0, 0, 0]),
        2: _json(["1", "2", "1"]),  # Solid grid lines, no dots at the corners, and an outline.
        3: _json(layer),
        5: _json(steps),
        7: _json({"sol_surface": True}),
        10: _json(_VERSION),
        17: _json(["aqre"]),
    }
    text = "\n".join(lines.get(number, "") for number in range(max(lines) + 1))
    link = _ADDRESS + _packed(text.replace("z", "zZ"))
    if answer is None:
        return link
    shaded = sorted(str(point(cell)) for cell in each(answer))
    return f"{link}&a={_packed(_json([shaded, [], [], [], [], []]))}"


def only_answer(puzzle: Puzzle, pulse: Pulse = no_pulse) -> Cells | None:
    """The shading of its solution, if it is proved to have just one."""
    from aqre.engine.search import Status, solve  # Slow to import, and no reader needs it.

    status, solutions = solve(puzzle, pulse=pulse)
    return solutions[0].shaded if status is Status.UNIQUE else None


def _head(document: Document, middle: int) -> str:
    puzzle, source = document.puzzle, plain(str(document.notes.get("source", "")))
    size = puzzle.width, puzzle.height
    picture = (_CELL_PIXELS, 0, 1, 1, *(_CELL_PIXELS * (side + 1) for side in size), middle, middle)
    words = (
        f"Title: {_escaped(plain(puzzle.title))}",
        f"Author: {_escaped(plain(puzzle.author))}",
        source if re.fullmatch(r"""https?://[^\s,<>"']+""", source) else "",
        _escaped(penpa_rules.in_full(puzzle, document.rules)),
    )
    return ",".join(map(str, ("square", *size, *picture, 0, 0, 0, 0, *words, "OFF", "false")))


def _escaped(words: str) -> str:
    """Penpa+ shows words as HTML, and has escapes of its own."""
    shown = html.escape(words, quote=False).replace("%", "&#37;")
    return shown.replace(",", "%2C").replace("\n", "%2D")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()
