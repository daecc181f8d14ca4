"""A measured grid becomes a puzzle, with its borders, holes, numbers and shading."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.pictures import digits
from aqre.pictures.digits import Guess, Writing
from aqre.pictures.filling import Filling, filling
from aqre.pictures.flattening import Patch
from aqre.pictures.ink import Box
from aqre.pictures.lattice import Lattice
from aqre.pictures.pages import Text
from aqre.pictures.ruling import Ruling
from aqre.pictures.sighting import Cause, Doubts

_MOST_STRAYS = 12
_PLAIN_CONTRAST = 20
"""Grid lines with less contrast than this may be lost in places."""


class Board(NamedTuple):
    puzzle: Puzzle
    shaded: Cells
    doubts: Doubts


def read_board(patch: Patch, lattice: Lattice, letters: list[Text], pulse: Pulse) -> Board | Cause:
    """Return the board, or why this grid is none."""
    ruling, filled = Ruling(lattice), filling(patch.grey, lattice, pulse)
    box, borders = ruling.box, ruling.weighing(ruling.least_border)
    holes, unsure_holes = _holes(ruling, filled, borders.rooms(box))
    if holes == box.all:
        return Cause.TABLE
    grid = Grid(box.width, box.height, holes)
    gaps = [cell for cell in ruling.gaps(grid.all) if not filled.black >> cell & 1]
    if not _fills_box(grid) or len(gaps) > len(ruling.rim(grid.all)) / 6:
        return Cause.UNCLEAR

    whole = patch.view.around(Box(0, 0, *patch.grey.size))
    writing, letters = {}, [one for one in letters if whole.holds(one.box)]
    for cell in each(_cells(filled.words) & grid.all):
        pulse()
        inside = patch.view.around(lattice.inside(*box.place(cell)))
        writing[cell] = _with_text(digits.read(filled.words[cell]), inside, letters)
        if sum(not one.is_number for one in writing.values()) > _MOST_STRAYS:
            return Cause.SIGNS
    clues, unsure = _clues(borders.rooms(grid), writing)
    strays = _cells(writing) ^ _cells(clues)
    thin, thick = ruling.usual_weights(grid)
    is_even = thick < 1.7 * thin or not any(ruling.weighing(0, ruling.least_border).inside(grid))
    if (is_even and (strays or not clues)) or not (clues or any(borders.inside(grid))):
        return Cause.TABLE
    if strays.bit_count() > 1 + len(clues) / 3:
        return Cause.SIGNS

    unclear = _unclear_borders(ruling, grid, borders, filled.black)
    doubts = Doubts(unsure | strays, unclear, unsure_holes | _cells(set(gaps)))
    return Board(Puzzle.from_borders(grid, borders, clues), filled.shaded & grid.all, doubts)


def _cells(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in cells)


def _holes(ruling: Ruling, filled: Filling, rooms: list[Cells]) -> tuple[Cells, Cells]:
    """Return the holes, and the places that may be a cell or a hole.

    A hole is crossed out, or lacks the grid lines that the rooms in use have.
    """
    box, crossed = ruling.box, filled.crossed
    used = filled.shaded | _cells(filled.words) & ~crossed
    empty = [room for room in rooms if (room & used).bit_count() <= room.bit_count() / 4]
    ruled = ruling.contrast(box.all - sum(empty) or box.all, 0)
    least = max(0.3 * ruled, min(6, 0.7 * ruled))
    bare = [room for room in empty if room & ~crossed and ruling.contrast(room, inf) < least]
    holes = sum(bare) + sum(room for room in empty if not room & ~crossed)
    unsure = 0
    if ruled < _PLAIN_CONTRAST:
        unsure = sum(room for room in bare if not ruling.gaps(room))
    if not crossed:
        # A lone hole then looks like a region, unless its outline is heavier.
        _, thick = ruling.usual_weights(box)
        for room in empty:
            is_lone = box.rim(room).bit_count() == 4 * room.bit_count() and not room & holes
            is_heavy = min(line.weight for line in ruling.sides[first(room)]) > 1.15 * thick
            if is_lone and (holes or is_heavy):
                unsure |= room
    return holes, unsure


def _unclear_borders(ruling: Ruling, grid: Grid, borders: Borders, black: Cells) -> Borders:
    """The lines beside black cells are unclear too, unless some borders show against them."""
    right, below = ruling.unclear(grid)
    beside = Borders(black | black >> 1, black | black >> grid.stride)
    if not (borders.right & beside.right or borders.below & beside.below):
        right, below = right | beside.right, below | beside.below
    return Borders(right, below).inside(grid)


def _fills_box(grid: Grid) -> bool:
    return Box.around(map(grid.place, each(grid.all))) == (0, 0, grid.height - 1, grid.width - 1)


def _with_text(found: Writing, inside: Box, letters: list[Text]) -> Writing:
    """A PDF's own digits are taken, and are doubted only where the ink plainly says otherwise."""
    own = sorted({(one.box.left // 3, one.words) for one in letters if inside.holds(one.box)})
    text = "".join(words for _, words in own).strip()
    if not (text == "?" or (text.isdecimal() and len(text) < 5)) or not found.is_number:
        return found
    if found.is_sure and found.guesses[0].text != text:
        return Writing([Guess(0, text), Guess(0, found.guesses[0].text)])
    return Writing([Guess(0, text)])


def _clues(rooms: list[Cells], writing: dict[Cell, Writing]) -> tuple[dict[Cell, Clue], Cells]:
    """Return each room's likeliest clue that fits it, and the cells of the unsure ones."""
    clues: dict[Cell, Clue] = {}
    unsure = 0
    for room in rooms:
        fitting = [
            (guess, cell)
            for cell in each(room)
            if cell in writing and writing[cell].is_number
            for guess in writing[cell].likely
            if _fits(guess, room)
        ]
        if fitting:
            guess, cell = min(fitting)
            clues[cell] = "?" if guess.text == "?" else int(guess.text)
            best, *others = writing[cell].guesses
            rivals = [other for other in others if _fits(other, room)]
            if guess != best or not Writing([best, *rivals]).is_sure:
                unsure |= 1 << cell
    return clues, unsure


def _fits(guess: Guess, room: Cells) -> bool:
    return guess.text == "?" or (guess.text.isdecimal() and int(guess.text) <= room.bit_count())
