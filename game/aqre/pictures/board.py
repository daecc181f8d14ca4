"""From a measured grid to a puzzle: its borders, holes, numbers and shading."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import inf, log
from statistics import median
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageOps

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.pictures import digits
from aqre.pictures.digits import Guess, Writing
from aqre.pictures.flattening import Patch
from aqre.pictures.ink import BLACK, Box
from aqre.pictures.lattice import Lattice, Line
from aqre.pictures.pages import Text
from aqre.pictures.sighting import Cause, Doubts

_SHADED = 0.86
"""A cell is shaded if it has less than this share of the light of the lightest."""

_MOST_STRAYS = 12
Sides: TypeAlias = dict[Cell, tuple[Line, ...]]


class Board(NamedTuple):
    puzzle: Puzzle
    shaded: Cells
    doubts: Doubts
    strays: int
    """How many cells hold something that cannot be their region's number."""


def contents(grey: Image.Image, lattice: Lattice) -> Iterator[tuple[int, Image.Image | None, bool]]:
    """The shade of each cell, the ink in it, and whether that crosses it out."""
    for row, column in product(range(lattice.y.cells), range(lattice.x.cells)):
        patch = grey.crop(lattice.inside(row, column))
        paper = sorted(patch.tobytes())[patch.width * patch.height // 2]
        if paper < BLACK:  # puzz.link draws a pale line beside each border there.
            patch = ImageOps.crop(patch, min(patch.size) // 10)
        word = digits.ink_in(patch, paper, lattice.x.pitch)
        yield paper, word, bool(word and word.width > 0.9 * patch.width and word.height > 0.9 * patch.height)


def read_board(patch: Patch, lattice: Lattice, letters: list[Text], pulse: Pulse) -> Board | Cause:
    """The board, or why this grid is none."""
    box, least = Grid(lattice.x.cells, lattice.y.cells), _least_border(lattice)
    sides = {cell: lattice.around(*box.place(cell)) for cell in each(box.all)}

    def weighing(low: float, high: float = inf) -> Borders:
        right = _cells(cell for cell in sides if low <= sides[cell][2].weight < high)
        below = _cells(cell for cell in sides if low <= sides[cell][3].weight < high)
        return Borders(right, below).inside(box)

    papers, words, crossed = {}, {}, 0
    for cell, (paper, word, is_crossed) in zip(sides, contents(patch.grey, lattice), strict=True):
        pulse()
        papers[cell], crossed = paper, crossed | is_crossed << cell
        if word:
            words[cell] = word
    lightest = max(papers.values())
    shaded = _cells(cell for cell in papers if papers[cell] < _SHADED * lightest)

    borders, used = weighing(least), shaded | _cells(words) & ~crossed
    rooms = [
        room for room in borders.rooms(box) if (room & used).bit_count() <= room.bit_count() / 4
    ]
    holes = sum(room for room in rooms if not room & ~crossed or _is_bare(room, sides, least))
    if holes == box.all or not _is_outlined(grid := Grid(box.width, box.height, holes), sides):
        return Cause.UNCLEAR

    writing, letters = {}, [one for one in letters if patch.view.around(Box(0, 0, *patch.grey.size)).holds(one.box)]
    for cell in each(_cells(words) & grid.all):
        pulse()
        inside = patch.view.around(lattice.inside(*box.place(cell)))
        writing[cell] = _with_text(digits.read(words[cell]), inside, letters)
        if sum(not one.is_number for one in writing.values()) > _MOST_STRAYS:
            return Cause.SIGNS
    clues, unsure = _clues(borders.rooms(grid), writing)
    strays = _cells(writing) ^ _cells(clues)
    is_table = not any(weighing(0, least).inside(grid)) and (strays or not clues)
    if is_table or not (clues or any(borders.inside(grid))):
        return Cause.TABLE
    if strays.bit_count() > 1 + len(clues) / 3:
        return Cause.SIGNS

    black = _cells(cell for cell in papers if papers[cell] < BLACK)
    if borders.right & (black | black >> 1) or borders.below & (black | black >> grid.stride):
        black = 0  # Borders show against it.
    thick, unclear_weights = _usual_border(grid, sides, least, lattice.outline)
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
    doubts = Doubts(unsure | strays, unclear.inside(grid), lone & grid.all)
    puzzle = Puzzle.from_borders(grid, borders, clues)
    return Board(puzzle, shaded & grid.all, doubts, strays.bit_count())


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


def _usual_border(
    grid: Grid, sides: Sides, least: float, outline: float
) -> tuple[float, tuple[float, float]]:
    """Its weight, and the doubtful stretch midway between that and the usual grid line's.

    Many lines there are only rounded to fewer or more pixels, so then the stretch is narrow.
    """
    inner = enumerate(Borders(grid.all, grid.all).inside(grid), start=2)
    weights = [sides[cell][side].weight for side, cells in inner for cell in each(cells)]
    thin = median([weight for weight in weights if weight < least] or [0])
    thick = median([weight for weight in weights if weight >= least] or [outline])
    low, high = thin + 0.36 * (thick - thin), thin + 0.62 * (thick - thin)
    is_rounding = sum(low <= weight < high for weight in weights) > 4
    return thick, (0.87 * least, 1.15 * least) if is_rounding else (low, high)


def _is_bare(room: Cells, sides: Sides, least: float) -> bool:
    """Whether it lacks the grid lines that cells would have."""
    light = [line.shows for cell in each(room) for line in sides[cell] if line.weight < least]
    return sum(light) < len(light) / 4


def _is_outlined(grid: Grid, sides: Sides) -> bool:
    """Whether the cells reach each side of their box, and have a line nearly all around them."""
    rows, columns = zip(*map(grid.place, each(grid.all)), strict=True)
    around = [
        line.shows
        for cell in each(grid.all)
        for line, step in zip(sides[cell], (-1, -grid.stride, 1, grid.stride), strict=True)
        if cell + step < 0 or not grid.all >> cell + step & 1
    ]
    span = min(rows), min(columns), max(rows) + 1, max(columns) + 1
    return span == (0, 0, grid.height, grid.width) and sum(around) >= 0.5 * len(around)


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
