"""This module reads and writes our own level file: TOML that is made to be typed and diffed."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from operator import xor
from string import ascii_lowercase

import tomli_w

from aqre.engine.grid import Cells, Grid, PuzzleError, each, first, refusal
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle, Region
from aqre.formats import toml
from aqre.formats.document import NOTES, Document, Outcome, credited, outcome
from aqre.formats.tables import Tokens, areas, read_table, require_one_patch, table_rows
from aqre.formats.text import escaped, filled_lines, plain, quoted
from aqre.language import say

FORMAT = 2
"""Format 2 adds `variants` and the label of a hole. A plain puzzle is written as format 1."""
HOLE = "*"
KEY = (
    r"""(?im)^[ \t]*(?:["']?(?:regions["']?[ \t]*=|format["']?[ \t]*=[ \t]*["']?[0-9])|\[clues\])"""
)
_KEYS = ("format", "title", "author", "grade", "variants", "regions", "walls", "marks", "clues")
# Any other key is refused, since a misspelt `clues` or `walls` would change the puzzle.
_NOTES = (*NOTES, "difficulty", "seed")
_SIDES = ("right", "below")


def read_all(text: str) -> list[Outcome]:
    """Return the level of a text, or each of several that were written one after another."""
    whole, several = outcome(_read, text), parts(text)
    if isinstance(whole, PuzzleError) and all("regions" in part.lower() for part in several):
        return [outcome(_read, part) for part in several]
    return [whole]


def parts(text: str) -> list[str]:
    """Cut a text where each level file after the first begins."""
    above, *levels = re.split(r"(?im)^(?=[ \t]*format[ \t]*=)", text)
    return [above + "".join(levels[:1]), *levels[1:]]


def comments(text: str) -> str:
    """Return the lines of a level file that are only a comment."""
    outside = "".join(text.split('"""')[::2])
    return "".join(f"{line}\n" for line in outside.split("\n") if line.lstrip().startswith("#"))


def _read(text: str) -> Document:
    heading, table = toml.read_whole(text, say("level file"), FORMAT)
    fields = toml.fields(table, _KEYS + _NOTES, say("a level file"))
    clues = fields.get("clues", {})
    grid, labels = _read_labels(toml.string(fields, "regions"), bool(clues))
    # A file that states no format and no variant may be older than holes.
    if toml.typed(fields.get("format", FORMAT if "variants" in fields else 1), int) > 1:
        grid = replace(grid, holes=areas(labels).get(HOLE, 0))
        labels = {cell: label for cell, label in labels.items() if label != HOLE}
    if not isinstance(clues, dict):
        raise refusal("clues must be a table: a line [clues], then lines such as a = 2")
    try:
        puzzle = _build(grid, labels, clues, str.casefold)
    except PuzzleError:
        # Where `a` and `A` cannot be one region, the setter has used them as two labels.
        if len({label.casefold() for label in labels.values()}) == len(set(labels.values())):
            raise
        puzzle = _build(grid, labels, clues, str)
    puzzle = replace(puzzle, walls=_read_walls(puzzle, fields.get("walls", [])))
    puzzle = puzzle.with_variants(toml.words(fields.get("variants", []), "variants"))
    rows = toml.string(fields, "marks").split()
    return Document(
        credited(puzzle, toml.string(fields, "title") or heading, toml.string(fields, "author")),
        Marks.from_rows(grid, rows) if rows else BLANK,
        plain(toml.string(fields, "grade")).lower() or None,
        {key: value for key, value in fields.items() if key in _NOTES},
    )


def _read_labels(regions: str, clued: bool) -> tuple[Grid, Tokens]:
    lines = filled_lines(regions)
    if not lines:
        raise refusal("the level file has no regions: give rows of labels as regions")
    grid = Grid(len(lines[0].text.split()), len(lines))
    # With clues, a mistake of this kind shows itself: they name no region.
    if grid.width == 1 and not clued and all(len(line.text) > 1 for line in lines):
        raise refusal("each row of regions is one long label: put spaces between labels")
    for row, line in enumerate(lines, start=1):
        labels = line.text.split()
        if any(label.startswith("#") for label in labels):
            raise refusal(
                "row {row} of regions has a #: comments cannot go inside the quotes", row=row
            )
        if len(labels) != grid.width:
            raise refusal(
                "row {row} of regions is ragged: it has {length} labels and row 1 has {width}",
                row=row,
                length=len(labels),
                width=grid.width,
            )
    return grid, read_table(iter(lines), grid, say("regions"))


def _build(grid: Grid, labels: Tokens, clues: toml.Toml, spell: Callable[[str], str]) -> Puzzle:
    """Make the puzzle of a table of labels. Labels that `spell` makes equal are one region."""
    rooms = areas({cell: spell(label) for cell, label in labels.items()})
    for cells in rooms.values():
        require_one_patch(grid, labels[first(cells)], cells)
    given: dict[str, Clue] = {}
    for label, value in clues.items():
        key, name = spell(label), quoted(label)
        if key not in rooms and label.lower() in _KEYS:
            raise refusal(
                "the clue {label} is for no region (walls and other keys go above [clues])",
                label=name,
            )
        if key not in rooms:
            raise refusal("the clue {label} is for no region", label=name)
        if key in given:
            raise refusal("region {label} has two clues", label=name)
        given[key] = _read_clue(grid, name, rooms[key], value)
    return Puzzle.from_regions(grid, (Region(c, given.get(k)) for k, c in rooms.items()))


def _read_clue(grid: Grid, label: str, cells: Cells, value: object) -> Clue:
    if value == "?":
        return "?"
    name, size = say("the clue of region {label}", label=label), cells.bit_count()
    if (number := toml.typed(value, int, name)) < 0:
        raise refusal('{name} must be a whole number from 0, or "?"', name=name)
    if number > size:
        raise refusal(
            "the clue {number} is larger than its region: {label}, at {place}, has size {size}",
            number=number,
            label=label,
            place=grid.name(first(cells)),
            size=size,
        )
    return number


def _read_walls(puzzle: Puzzle, walls: object) -> Borders:
    grid = puzzle.grid
    shape = say('walls must be a list such as [[1, 1, "right"], [2, 3, "below"]]')
    if not isinstance(walls, list):
        raise PuzzleError(shape)
    possible, drawn = Borders(grid.all, grid.all).inside(grid), list(puzzle.borders)
    for number, wall in enumerate(walls, start=1):
        match wall:
            case [int(row), int(column), str(word)] if word.lower() in _SIDES:
                side = _SIDES.index(word.lower())
            case _:
                raise refusal(
                    "{shape}, and wall {number} is not like those", shape=shape, number=number
                )
        on_board = 1 <= row <= grid.height and 1 <= column <= grid.width
        bit = 1 << grid.cell(row - 1, column - 1) if on_board else 0
        if not bit & possible[side]:
            raise refusal(
                "wall {number} of walls does not lie between two cells of the board",
                number=number,
            )
        drawn[side] |= bit
    every = Borders(*drawn)
    for room in every.rooms(grid) if walls else ():
        if room != puzzle.region_at(first(room)).cells:
            raise refusal(
                "the walls divide the region at {place}: give each part a label of its own",
                place=grid.name(first(room)),
            )
    return Borders(*map(xor, every, puzzle.borders))


def write(document: Document) -> str:
    puzzle, grid = document.puzzle, document.puzzle.grid
    labels = [_label(index) for index in range(len(puzzle.regions))]
    label_at = {cell: labels[index] for cell, index in puzzle.region_index.items()}
    named = {"title": puzzle.title, "author": puzzle.author, "grade": document.grade or ""}
    text = f"format = {1 if puzzle.is_plain else FORMAT}\n"
    text += tomli_w.dumps({k: plain(v) for k, v in named.items() if plain(v)})
    if puzzle.variants:
        text += f"variants = {json.dumps(puzzle.variants)}\n"
    for key, note in document.notes.items():
        text += escaped(tomli_w.dumps({key: str(note) if isinstance(note, dict | list) else note}))
    rows = table_rows(grid, lambda cell: label_at.get(cell, HOLE).ljust(len(labels[-1])))
    text += _block("regions", rows)
    walls = [
        f'[{row + 1}, {column + 1}, "{side}"]'
        for side, cells in zip(_SIDES, puzzle.walls, strict=True)
        for row, column in map(grid.place, each(cells))
    ]
    if walls:
        text += f"walls = [{', '.join(walls)}]\n"
    if document.marks.known:
        text += _block("marks", document.marks.rows(grid))
    clues = {k: r.clue for k, r in zip(labels, puzzle.regions, strict=True) if r.clue is not None}
    return f"{text}\n{tomli_w.dumps({'clues': clues})}"


def _block(key: str, rows: list[str]) -> str:
    return "\n".join([f'{key} = """', *map(str.rstrip, rows), '"""\n'])


def _label(index: int) -> str:
    """Return the label of a region: a to z, then aa, ab and so on."""
    more, letter = divmod(index, len(ascii_lowercase))
    return (_label(more - 1) if more else "") + ascii_lowercase[letter]
