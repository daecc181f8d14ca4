"""From a measured grid to a puzzle: its borders, holes, numbers and shading."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf, log
from statistics import median
from typing import NamedTuple, TypeAlias

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.pictures import digits
from aqre.pictures.digits import Guess, Writing
from aqre.pictures.filling import filling
from aqre.pictures.flattening import Patch
from aqre.pictures.ink import Box
from aqre.pictures.lattice import Lattice, Line
from aqre.pictures.pages import Text
from aqre.pictures.sighting import Cause, Doubts

_MOST_STRAYS = 12
Sides: TypeAlias = dict[Cell, tuple[Line, ...]]


class Board(NamedTuple):
    puzzle: Puzzle
    shaded: Cells
    doubts: Doubts


def read_board(patch: Patch, lattice: Lattice, letters: list[Text], pulse: Pulse) -> Board | Cause:
    """The board, or why this grid is none."""
    box, least = Grid(lattice.x.cells, lattice.y.cells), _least_border(lattice)
    sides = {cell: lattice.around(*box.place(cell)) for cell in each(box.all)}

    def weighing(low: float, high: float = inf) -> Borders:
        right = _cells(cell for cell in sides if low <= sides[cell][2].weight < high)
        below = _cells(cell for cell in sides if low <= sides[cell][3].weight < high)
        return Borders(right, below).inside(box)

    words, crossed, shaded, black = filling(patch.grey, lattice, pulse)
    borders, used = weighing(least), shaded | _cells(words) & ~crossed
    rooms = [
        room for room in borders.rooms(box) if (room & used).bit_count() <= room.bit_count() / 4
    ]
    # A hole lacks the grid lines that the rooms in use have.
    ruled = _ruling(box.all - sum(rooms) or box.all, sides, least, 0)
    bare = max(0.3 * ruled, min(6, 0.7 * ruled))
    holes = sum(
        room for room in rooms if not room & ~crossed or _ruling(room, sides, least, inf) < bare
    )
    if holes == box.all:
        return Cause.TABLE
    grid = Grid(box.width, box.height, holes)
    rim, faint = _rim(grid, sides), min(least, 0.6 * lattice.outline)
    gaps = [cell for cell, line in rim if line.weight <= faint and not black >> cell & 1]
    if not _fills_box(grid) or len(gaps) > len(rim) / 6:
        return Cause.UNCLEAR

    whole = patch.view.around(Box(0, 0, *patch.grey.size))
    writing, letters = {}, [one for one in letters if whole.holds(one.box)]
    for cell in each(_cells(words) & grid.all):
        pulse()
        inside = patch.view.around(lattice.inside(*box.place(cell)))
        writing[cell] = _with_text(digits.read(words[cell]), inside, letters)
        if sum(not one.is_number for one in writing.values()) > _MOST_STRAYS:
            return Cause.SIGNS
    clues, unsure = _clues(borders.rooms(grid), writing)
    strays = _cells(writing) ^ _cells(clues)
    thin, thick, unclear_weights = _usual_weights(grid, sides, least, lattice.outline)
    is_even = thick < 1.7 * thin or not any(weighing(0, least).inside(grid))
    if (is_even and (strays or not clues)) or not (clues or any(borders.inside(grid))):
        return Cause.TABLE
    if strays.bit_count() > 1 + len(clues) / 3:
        return Cause.SIGNS

    if borders.right & (black | black >> 1) or borders.below & (black | black >> grid.stride):
        black = 0  # Borders show against it.
    right, below = weighing(*unclear_weights)
    unclear = Borders(right | black | black >> 1, below | black | black >> grid.stride)
    # A lone hole that is not crossed out looks like a region, unless its outline is heavier.
    lone = _cells(
        first(room)
        for room in rooms
        if not crossed
        and box.rim(room).bit_count() == 4 * room.bit_count()
        and (holes or min(line.weight for line in sides[first(room)]) > 1.15 * thick)
    )
    # Where the grid lines barely show, a region without them need not be a hole.
    places = lone & grid.all | _cells({*gaps}) | holes * (ruled < 20)
    doubts = Doubts(unsure | strays, unclear.inside(grid), places)
    puzzle = Puzzle.from_borders(grid, borders, clues)
    return Board(puzzle, shaded & grid.all, doubts)


def _cells(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in cells)


def _least_border(lattice: Lattice) -> float:
    """The weight that best parts borders from grid lines.

    Rounding to pixels widens some whole lines and not others, so it counts the gaps in weight
    along each line as well as those over the whole board.
    """
    lines, outline = lattice.weights, lattice.outline
    lines.append([outline, *(weight for row in lines for weight in row)])
    gaps = [
        (low, high, size)
        for row in lines
        for low, high in pairwise(sorted(row))
        if (size := log((high + 0.5) / (low + 0.5))) > 0.2 and high > 0.3 * outline
    ]
    return max(
        ((low + high) / 2 for low, high, _ in gaps),
        key=lambda weight: sum(size for low, high, size in gaps if low < weight < high),
        default=outline / 2,
    )


def _usual_weights(
    grid: Grid, sides: Sides, least: float, outline: float
) -> tuple[float, float, tuple[float, float]]:
    """Those of a grid line and a border, and the doubtful stretch midway between them.

    Many lines there are only rounded to fewer or more pixels, so then the stretch is narrow.
    """
    inner = enumerate(Borders(grid.all, grid.all).inside(grid), start=2)
    weights = [sides[cell][side].weight for side, cells in inner for cell in each(cells)]
    thin = median([weight for weight in weights if weight < least] or [0])
    thick = median([weight for weight in weights if weight >= least] or [outline])
    low, high = thin + 0.36 * (thick - thin), thin + 0.62 * (thick - thin)
    is_rounding = sum(low <= weight < high for weight in weights) > 4
    return thin, thick, (0.87 * least, 1.15 * least) if is_rounding else (low, high)


def _ruling(cells: Cells, sides: Sides, least: float, default: float) -> float:
    """The usual contrast of the grid lines around these cells."""
    lines = (line for cell in each(cells) for line in sides[cell])
    return median(
        [one.contrast for one in lines if one.weight < least and not one.is_step] or [default]
    )


def _rim(grid: Grid, sides: Sides) -> list[tuple[Cell, Line]]:
    """Each stretch of the outline, with its cell."""
    return [
        (cell, line)
        for cell in each(grid.all)
        for line, step in zip(sides[cell], (-1, -grid.stride, 1, grid.stride), strict=True)
        if cell + step < 0 or not grid.all >> cell + step & 1
    ]


def _fills_box(grid: Grid) -> bool:
    return Box.around(map(grid.place, each(grid.all))) == (0, 0, grid.height - 1, grid.width - 1)


def _with_text(found: Writing, inside: Box, letters: list[Text]) -> Writing:
    """A PDF's own digits are taken, and are doubted only where the ink plainly says otherwise."""
    own = sorted({(one.box.left // 3, one.words) for one in letters if inside.holds(one.box)})
    text = "".join(words for _, words in own).strip()
    if not (text == "?" or (text.isdecimal() and len(text) < 5)) or not found.is_number:
        return found
    differs = found.is_sure and found.guesses[0].text != text
    return Writing([Guess(0, text), Guess(0 if differs else 1, found.guesses[differs - 1].text)])


def _clues(rooms: list[Cells], writing: dict[Cell, Writing]) -> tuple[dict[Cell, Clue], Cells]:
    """Each room's likeliest clue that fits it, and the cells of the unsure ones."""
    clues: dict[Cell, Clue] = {}
    unsure = 0
    for room in rooms:
        fitting = [
            (guess, cell)
            for cell in each(room)
            if cell in writing and writing[cell].is_number
            for guess in writing[cell].likely
            if guess.text == "?" or (guess.text.isdecimal() and int(guess.text) <= room.bit_count())
        ]
        if fitting:
            guess, cell = min(fitting)
            clues[cell] = "?" if guess.text == "?" else int(guess.text)
            unsure |= (guess != writing[cell].guesses[0] or not writing[cell].is_sure) << cell
    return clues, unsure
