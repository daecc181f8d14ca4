"""This module reads and writes Penpa+ links. Their drawing is read only if all of it is Aqre.

The facts about the format are from the source of Penpa+, by opt-pan and Swaroop Guggilam.
"""

import binascii
import html
import json
import re
import zlib
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from typing import Any

from aqre.engine.grid import Cell, Cells, Grid, PuzzleError, each, first, refusal
from aqre.engine.orientation import Turn
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rules import Variant
from aqre.formats.document import Document, credited
from aqre.formats.text import MEGABYTE, plain, quoted, whole_number
from aqre.language import in_each, later, say
from aqre.rule_words import plain_rules, rule_in_full

_TOKEN = r'"(?:[^"\\]|\\.)*+"|z(.)'
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "=", "<br>": "\n"}
_HEAD, _SETTER, _CELLS, _TAGS = 0, 3, 5, 17
"""These lines matter. The solver's layer is left out, since it may give the answer away."""
_TURN, _TITLE, _AUTHOR, _SOURCE, _RULES, _BACKGROUND = 4, 15, 16, 17, 18, 21
"""These are the fields of the first line."""
_HARMLESS_TAGS = ("aqre", "noconflict")
"""The second is no genre: it only turns off the marking of conflicts."""
_SHORT = {"N": "number", "1": "numberS", "E": "lineE"}
_HISTORY = {"zR", "zU", "z8", "command_redo", "command_undo", "command_replay"}
_OTHER_DRAWING = {
    ("zS", "surface"): later("shaded or coloured cells"),
    ("zY", "symbol"): later("symbols"),
    ("zL", "line", "zF", "freeline"): later("lines through cells"),
    ("z2", "freelineE"): later("free edges"),
    ("zW", "wall"): later("walls"),
    ("zC", "cage", "z6", "killercages"): later("cages"),
    ("zT", "thermo", "z7", "nobulbthermo"): later("thermometers"),
    ("z3", "arrows", "zD", "direction"): later("arrows"),
    ("z0", "squareframe", "z5", "polygon"): later("shapes"),
    ("z4", "deletelineE"): later("erased grid lines"),
}
_BLACK_EDGES, _BLACK_NUMBER, _NUMBER_SIZES = (2, 21), 1, ("1", "5", "6", "10")

_NAMED = rf"(?m)^Variant \(({'|'.join(Variant)})\): "
_HOLES = "Holes: "

_ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="
_CELL_PIXELS = 38
_TABLES = ("surface", "symbol", "numberS", "line", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
"""A layer must have these kinds of drawing and those of `_TABLES`, though they are empty."""
_THIN_EDGE = 80
_MIDDLE_POINTS = {(1, 1): 0, (0, 0): 1, (0, 1): 2, (1, 0): 3}
"""By whether its height and width are odd, a board's middle is a cell's middle, its corner, or the
edge below or beside it. Each of those is a set of points on the `_Sheet`."""


def read(payload: str, label: str) -> Document:
    """Read the puzzle of a text that starts just after `p=`. Raises `PuzzleError`."""
    lines = _unpack(payload).split("\n")
    try:
        return _document(lines, label)
    except PuzzleError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        raise refusal("the Penpa+ link is damaged: its drawing cannot be read") from None


def _unpack(payload: str) -> str:
    """Unpack a link's data. It says where it ends, so wrapping or words after it do no harm."""
    letters = re.findall(r"^[A-Za-z0-9+/ \0\n]*", payload[: 2 * MEGABYTE])[0]
    packed = re.sub("[ \0]", "+", letters.replace("\n", ""))
    packed = packed[:-1] if len(packed) % 4 == 1 else packed
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = stream.decompress(binascii.a2b_base64(packed + "=="), MEGABYTE + 1)
    except (zlib.error, binascii.Error):
        raise refusal("the Penpa+ link is damaged: it cannot be unpacked") from None
    if len(data) > MEGABYTE:
        raise refusal("the Penpa+ link is too long: it unpacks to more than 1 MB")
    if not stream.eof:
        raise refusal("the Penpa+ link is cut off: copy all of it")
    return data.decode("utf-8", "replace")


def _not_aqre(what: str) -> PuzzleError:
    return refusal("the Penpa+ link is not plain Aqre: it has {what}", what=what)


def _document(lines: list[str], label: str) -> Document:
    head = [*lines[_HEAD].replace("zO", "null").replace("zZ", "z").split(","), *[""] * _BACKGROUND]
    if head[0][:1].isdigit():
        raise refusal("the Penpa+ link is of its first format: open it there and share it again")
    if head[0] != "square":
        raise _not_aqre(say("another grid, {kind}", kind=quoted(head[0])))
    tags = _json(lines[_TAGS]) if len(lines) > _TAGS and lines[_TAGS].startswith("[") else []
    if others := [tag for tag in tags if tag.lower() not in _HARMLESS_TAGS]:
        raise _not_aqre(say("the genre tag {tag}", tag=quoted(others[0])))
    if _has_picture(head[_BACKGROUND]):
        raise _not_aqre(say("a background picture"))
    rules, middles = _prose(head[_RULES]), list(accumulate(_json(lines[_CELLS])))
    has_holes = re.search(f"(?m)^{_HOLES}", rules)
    sheet = _read_sheet(int(head[1]), int(head[2]), middles, crop=not has_holes)
    layer = _json(lines[_SETTER])
    for key, drawn in layer.items():
        # What was drawn and erased again leaves an empty entry.
        if any(drawn or ()) and key not in (*_HISTORY, *_SHORT.values()):
            names = (say(name) for keys, name in _OTHER_DRAWING.items() if key in keys)
            raise _not_aqre(
                next(names, say("a drawing of the unknown kind {key}", key=quoted(key)))
            )
    borders = _read_borders(sheet, layer.get("lineE") or {})
    clues = _read_clues(sheet, layer.get("number") or {}, layer.get("numberS") or {})
    title = _prose(head[_TITLE]).removeprefix("Title:").strip() or label
    author = _prose(head[_AUTHOR]).removeprefix("Author:")
    puzzle = _turn(head).puzzle(Puzzle.from_borders(sheet.grid, borders, clues))
    puzzle = credited(puzzle.with_variants(re.findall(_NAMED, rules)), title, author)
    notes = {"rules": _setters_own(rules, puzzle), "source": head[_SOURCE].strip()}
    return Document(puzzle, notes={key: note for key, note in notes.items() if note})


def _turn(head: list[str]) -> Turn:
    """Return how Penpa+ shows the drawing: turned clockwise, and then mirrored."""
    degrees, across, down = map(int, head[_TURN : _TURN + 3])
    quarters = degrees // 90 % 4
    return Turn(
        quarters % 2 == 1, (quarters in (1, 2)) != (across < 0), (quarters > 1) != (down < 0)
    )


def _has_picture(field: str) -> bool:
    with suppress(PuzzleError):
        return bool(re.search(r'"url":\s*"[^"]', _unpack(field)))
    return False


def _json(line: str) -> Any:
    """Read a line of JSON, in which Penpa+ shortens common keys and `null` to `z` and a
    character."""

    def spelt(token: re.Match[str]) -> str:
        if token[1] is None:
            return token[0]
        return "null" if token[1] == "O" else json.dumps(_SHORT.get(token[1], token[0]))

    if line.count('\\"') > 1000:  # An unclosed string of these would be scanned again and again.
        raise ValueError
    return json.loads(re.sub(_TOKEN, spelt, line))


def _prose(field: str) -> str:
    for escape, meant in _ESCAPES.items():
        field = field.replace(escape, meant)
    return html.unescape(field).strip()


class _Sheet:
    """Penpa+ numbers its points row by row, on a sheet two cells larger than its grid all round.

    The cells' middles come first, then their bottom right corners, then two sets of edges, then
    four points inside the corners of each cell.
    """

    def __init__(self, grid: Grid, width: int, height: int, top: int = 2, left: int = 2) -> None:
        """Put a board at this row and column, on the sheet of a Penpa+ grid of this size."""
        self.grid, self.across, self.size = grid, width + 4, (width + 4) * (height + 4)
        self.middles = {
            grid.cell(row, column): (top + row) * self.across + left + column
            for row, column in map(grid.place, each(grid.box))
        }
        self.cells = {middle: cell for cell, middle in self.middles.items()}

    def edge(self, cell: Cell, start: int, end: int = 0) -> str:
        """Return the key of an edge whose ends are so far before a cell's bottom right corner."""
        corner = self.size + self.middles[cell]
        return f"{corner - start},{corner - end}"

    def crosses(self, holes: Cells) -> list[str]:
        """Return the edges that cross out these cells."""
        diagonals = (self.across + 1, 0), (self.across, 1)
        return [self.edge(hole, *ends) for hole in each(holes) for ends in diagonals]


def _read_sheet(width: int, height: int, middles: list[int], *, crop: bool) -> _Sheet:
    """Find the board. With `crop`, a row or column at the side with no cell is a margin."""
    if min(width, height) < 1 or set(map(type, middles)) != {int}:
        raise ValueError
    places = [divmod(middle, width + 4) for middle in middles]
    frame = [] if crop else [(2, 2), (height + 1, width + 1)]
    rows, columns = zip(*places, *frame, strict=True)
    top, left = min(rows), min(columns)
    box = Grid(max(columns) - left + 1, max(rows) - top + 1)
    present = sum(1 << box.cell(row - top, column - left) for row, column in set(places))
    return _Sheet(Grid(box.width, box.height, box.all ^ present), width, height, top, left)


def _read_borders(sheet: _Sheet, edges: dict[str, object]) -> Borders:
    cells, across, crosses = sheet.cells, sheet.across, set(sheet.crosses(sheet.grid.holes))
    right = below = 0
    for key, style in edges.items():
        if key in crosses:
            continue
        if style not in _BLACK_EDGES or "," not in key:
            raise _not_aqre(say("edges that are not solid black"))
        # An edge ends at the bottom right corner of the cell that is above it or on its left.
        start, end = sorted(int(corner) - sheet.size for corner in key.split(","))
        cell = 1 << cells[end] if end in cells else 0
        if end - start == 1 and (cell or end + across in cells):
            below |= cell
        elif end - start != across:
            raise _not_aqre(say("edges that are slanted or outside the grid"))
        elif cell or end + 1 in cells:
            right |= cell
        else:
            raise _not_aqre(say("edges outside the grid"))
    return Borders(right, below).inside(sheet.grid)


def _read_clues(
    sheet: _Sheet, numbers: dict[str, Any], in_corners: dict[str, Any]
) -> dict[Cell, Clue]:
    written = [(int(key), *entry) for key, entry in numbers.items()]
    written += [(int(key) // 4 - sheet.size, *entry[:2], "1") for key, entry in in_corners.items()]
    clues: dict[Cell, Clue] = {}
    for middle, value, style, size in written:
        if not (text := str(value).strip()):
            continue
        cell, number = sheet.cells.get(middle), whole_number(text)
        if cell is None:
            raise _not_aqre(say("writing outside the cells"))
        if sheet.grid.holes >> cell & 1:
            raise _not_aqre(say("writing in a removed cell"))
        if style != _BLACK_NUMBER or str(size) not in _NUMBER_SIZES:
            raise _not_aqre(say("numbers in a colour, a circle or another style"))
        if number is None and text != "?":
            raise _not_aqre(say("the clue {text}", text=quoted(text)))
        if cell in clues:
            raise _not_aqre(say("two clues at {place}", place=sheet.grid.name(cell)))
        clues[cell] = "?" if number is None else number
    return clues


def _stated_rules(puzzle: Puzzle) -> list[str]:
    """Return a line for each rule. An extra one begins with its id, which is never translated."""
    lines = plain_rules()
    lines += [f"Variant ({one}): {rule_in_full(one)}" for one in puzzle.variants]
    if puzzle.grid.holes:
        lines.append(_HOLES + rule_in_full(None))
    return lines


def _setters_own(rules: str, puzzle: Puzzle) -> str:
    """Return all but the rules that we wrote. One that was changed since is the setter's."""
    ours = set(chain(*in_each(lambda: _stated_rules(puzzle)))) if rules else set()
    return "\n".join(line.strip() for line in rules.split("\n") if line not in ours).strip()


def write(document: Document, answer: Cells | None) -> str:
    """Return a solve link. With the shading of an `answer`, Penpa+ tells a solver who has found
    it."""
    puzzle, grid = document.puzzle, document.puzzle.grid
    sheet = _Sheet(grid, grid.width, grid.height)
    layer: dict[str, object] = {key: {} if key in _TABLES else [] for key in _TABLES + _LISTS}
    layer["number"] = {
        sheet.middles[first(cells)]: [str(clue), _BLACK_NUMBER, _NUMBER_SIZES[0]]
        for cells, clue in puzzle.regions
        if clue is not None
    }
    layer["lineE"] = {
        sheet.edge(cell, length): _BLACK_EDGES[0]
        for cells, length in zip(puzzle.borders, (sheet.across, 1), strict=True)
        for cell in each(cells)
    } | dict.fromkeys(sheet.crosses(grid.enclosed()), _THIN_EDGE)
    kind = _MIDDLE_POINTS[grid.height % 2, grid.width % 2]
    middle = sheet.middles[grid.cell((grid.height - 1) // 2, (grid.width - 1) // 2)]
    middles = [sheet.middles[cell] for cell in each(grid.all)]
    lines = {
        _HEAD: _head(document, kind * sheet.size + middle),
        1: "[0,0,0,0]",  # The grid has no margins.
        2: '["1","2","1"]',  # It has solid lines, no dots at the corners, and an outline.
        _SETTER: _compact(layer),
        _CELLS: _compact([b - a for a, b in pairwise([0, *middles])]),
        7: '{"sol_surface":true}',  # The answer check looks at the shading.
        10: "[3,2,3]",  # This is the version of Penpa+.
        _TAGS: '["aqre"]',
    }
    text = "\n".join(lines.get(number, "") for number in range(_TAGS + 1))
    link = _ADDRESS + _packed(text.replace("z", "zZ"))
    if answer is None:
        return link
    shaded = sorted(str(sheet.middles[cell]) for cell in each(answer))
    return f"{link}&a={_packed(_compact([shaded, [], [], [], [], []]))}"


def _head(document: Document, middle: int) -> str:
    puzzle, source = document.puzzle, plain(str(document.notes.get("source", "")))
    size = puzzle.width, puzzle.height
    picture = (_CELL_PIXELS, 0, 1, 1, *(_CELL_PIXELS * (side + 1) for side in size), middle, middle)
    # The setter's lines are indented, so that none passes for ours when it is read back.
    setters = [f" {line}" for line in document.rules.splitlines()]
    words = (
        f"Title: {_escaped(plain(puzzle.title))}",
        f"Author: {_escaped(plain(puzzle.author))}",
        source if re.fullmatch(r"""https?://[^\s,<>"']+""", source) else "",
        _escaped("\n".join(_stated_rules(puzzle) + setters)),
    )
    return ",".join(map(str, ("square", *size, *picture, 0, 0, 0, 0, *words, "OFF", "false")))


def _escaped(words: str) -> str:
    """Escape words for Penpa+, which shows them as HTML and has escapes of its own."""
    shown = html.escape(words, quote=False).replace("%", "&#37;")
    return shown.replace(",", "%2C").replace("\n", "%2D")


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(text: str) -> str:
    return binascii.b2a_base64(
        zlib.compress(text.encode(), 9, -zlib.MAX_WBITS), newline=False
    ).decode()
