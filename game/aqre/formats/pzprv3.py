"""This module reads pzprjs's text files: `pzprv3.1` with borders, and `pzprv3` with room ids."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from aqre.engine.grid import Cells, Grid, each, first, refusal
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.formats.document import Document, Outcome, credited, outcome, require_room, unless_marked
from aqre.formats.tables import areas, read_clues, read_table, table_rows
from aqre.formats.text import NumberedLine, filled_lines, grid_of, plain, quoted, whole_number
from aqre.language import say

HEADER = r"(?im)^[ \t]*(?:v:[^/\n]*/)?pzprv3(?:\.[0-9]+)?[ \t]*(?:$|/(?![^\n]{0,200}%20))"
_MARKS = {Colour.SHADED: "#", Colour.WHITE: "+", None: "."}


def read_all(text: str) -> Iterator[Outcome]:
    """Yield each file of a text. What stands above the first is its title."""
    lines = filled_lines(text)
    starts = [i for i, line in enumerate(lines) if re.match(HEADER, line.text)]
    for start, end in pairwise([*starts, len(lines)]):
        is_marked = start > 0 and lines[start - 1].text.lower().startswith("v:")
        top = start - 1 if is_marked else start
        title = lines[0].text if top and start == starts[0] else ""
        yield outcome(read, lines[top:end], title, None)


def read(source: Sequence[NumberedLine], title: str, mark: str | None) -> Outcome:
    """Read one file, from its header or a line `v:` above that. Its link may bring a `mark`."""
    board, notes = _split(source)
    if len(board) > 1 and board[0].text.lower().startswith("v:"):
        mark = board.pop(0).text[2:]
    if len(board) > 1 and board[1].text.lower() != "aqre":
        raise refusal("not an Aqre puzzle: the file's genre is {text}", text=quoted(board[1].text))
    if len(board) < 5:
        raise refusal("the pzprv3 file is cut off before its board")
    header, _, height, width, flag = (line.text.lower() for line in board[:5])
    if header not in ("pzprv3", "pzprv3.0", "pzprv3.1"):
        raise refusal(
            "the header {header} is newer than pzprv3.1, which Aqre reads",
            header=quoted(header),
        )
    grid = grid_of(width, height)
    variants = [Variant.BORDERS] if flag == "b" else []
    lines = iter(board[5:] if variants else board[4:])
    if header == "pzprv3.1":
        right, _ = _read_symbols(lines, grid, say("left-right borders"), "10", fewer_columns=1)
        below, _ = _read_symbols(lines, grid, say("up-down borders"), "10", fewer_rows=1)
        borders = Borders(right, below)
    else:
        borders = _read_rooms(lines, grid)
    table = read_table(lines, grid, say("clues"))
    puzzle = Puzzle.from_borders(grid, borders, read_clues(table, grid, nothing=".", unknown="-?"))
    comment, author = _read_credits(notes)
    puzzle = credited(puzzle.with_variants(variants), comment or title, author)
    return unless_marked(Document(puzzle, _read_marks(lines, grid)), mark)


def _split(source: Sequence[NumberedLine]) -> tuple[list[NumberedLine], str]:
    """Return the lines of the board, where `/` breaks a line too, and the JSON after them."""
    board = []
    for index, line in enumerate(source):
        notes = re.search("(?i)info:|history:", line.text)
        parts = line.text[: notes.start() if notes else None].split("/")
        board += [NumberedLine(line.number, part.strip()) for part in parts if part.strip()]
        if notes:
            rest = line.text[notes.end() :]
            if notes.start():  # Where slashes are the line breaks, those outside strings go.
                rest = re.sub(r'("(?:[^"\\]|\\.)*+"?)|/', lambda found: found[1] or "", rest)
            return board, rest + "".join(later.text for later in source[index + 1 :])
    return board, ""


def _read_symbols(
    lines: Iterator[NumberedLine], grid: Grid, name: str, allowed: str, **smaller: int
) -> list[Cells]:
    """Read a table, and return the cells that hold each allowed symbol. Any other is an error."""
    found = areas(read_table(lines, grid, name, **smaller))
    for token, cells in found.items():
        if token not in set(allowed):
            raise refusal(
                "{place} of the {name} is {token}, not one of {choices}",
                place=grid.name(first(cells)),
                name=name,
                token=quoted(token),
                choices=" ".join(allowed),
            )
    return [found.get(token, 0) for token in allowed]


def _read_rooms(lines: Iterator[NumberedLine], grid: Grid) -> Borders:
    if (count := next(lines, None)) is None:
        raise refusal("the pzprv3 file is cut off before its board")
    if whole_number(count.text) is None:
        raise count.error(say("expected the number of rooms, not {text}", text=quoted(count.text)))
    table = read_table(lines, grid, say("room ids"))
    for token in table.values():
        if whole_number(token) is None:
            raise refusal("the room id {token} is not a number", token=quoted(token))
    return Borders.between(grid, areas({c: t.lstrip("0") for c, t in table.items()}).values())


def _read_marks(lines: Iterator[NumberedLine], grid: Grid) -> Marks:
    line = next(lines, None)
    if line is None or not re.fullmatch(r"[-0-9#+.\s]+", line.text):
        return BLANK
    shaded, white, _ = _read_symbols(chain([line], lines), grid, say("answer marks"), "#+.")
    # A row too many means that the blocks above were not what they were taken for.
    extra = next(lines, None)
    if extra and len(extra.text.split()) == grid.width and set(extra.text) <= set("#+. \t"):
        raise extra.error(
            say("there are more rows than a board {height} high has", height=grid.height)
        )
    return Marks(shaded, white)


def _read_credits(notes: str) -> tuple[str, str]:
    """Return the comment and the author. Damage here leaves the puzzle whole, so it is let pass."""
    try:
        metadata = json.JSONDecoder().raw_decode(notes.strip())[0]["metadata"]
        comment, author = metadata.get("comment"), metadata.get("author")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "", ""
    return comment if isinstance(comment, str) else "", author if isinstance(author, str) else ""


def write(document: Document) -> str:
    puzzle, grid = document.puzzle, document.puzzle.grid
    require_room(puzzle, say("a pzprv3 file"), Variant.BORDERS)
    flag = "b\n" if puzzle.variants else ""
    right, below = puzzle.borders
    # pzprjs writes a room's clue at the top of its leftmost column.
    clues = {
        min(each(cells), key=lambda cell: cell % grid.stride): str(clue).replace("?", "-")
        for cells, clue in puzzle.regions
        if clue is not None
    }
    rows = [
        # The last column has no borders on its right, and the last row none below it.
        *(row.rpartition(" ")[0] for row in table_rows(grid, lambda cell: right >> cell & 1)),
        *table_rows(grid, lambda cell: below >> cell & 1)[:-1],
        *table_rows(grid, lambda cell: clues.get(cell, ".")),
        *table_rows(grid, lambda cell: _MARKS[document.marks.at(cell)]),
    ]
    board = "".join(f"{row} \n" if row else "\n" for row in rows)
    return f"pzprv3.1\naqre\n{grid.height}\n{grid.width}\n{flag}{board}{_write_credits(puzzle)}"


def _write_credits(puzzle: Puzzle) -> str:
    def string(text: str) -> str:
        # pzprjs breaks lines at slashes and counts braces, even inside strings.
        return re.sub("[/{}]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text))

    named = {"author": plain(puzzle.author), "comment": plain(puzzle.title)}
    fields = ", ".join(f'"{key}": {string(text)}' for key, text in named.items() if text)
    return f'\ninfo:{{"metadata": {{{fields}}}}}\n' if fields else ""
