"""A measured grid becomes a puzzle, with its borders, holes, numbers and shading."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf, log
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.pictures import digits
from aqre.pictures.digits import Guess, Writing
from aqre.pictures.ink import BLACK, PixelBox
from aqre.pictures.lattice import BELOW, RIGHT, Lattice, Stretch
from aqre.pictures.pages import Text
from aqre.pictures.patches import Patch
from aqre.pictures.sighting import Doubts, SkipCause

_MOST_STRAYS = 12
_PLAIN_CONTRAST = 20
"""Grid lines with less contrast than this may be lost in places."""

_SHADED = 0.86
"""A cell is shaded if it has less than this share of the light of the lightest."""


class SeenBoard(NamedTuple):
    """This is a puzzle as it was read, with its shading and whatever is doubtful about it."""

    puzzle: Puzzle
    shaded: Cells
    doubts: Doubts


class Filling(NamedTuple):
    """This is what the cells of a grid hold: ink that may be a number, crosses and shading."""

    words: dict[Cell, Image.Image]
    crossed: Cells
    shaded: Cells
    black: Cells


def filling(grey: Image.Image, lattice: Lattice, pulse: Pulse) -> Filling:
    """Return what the cells of a grid are filled with."""
    box = Grid(lattice.x.cells, lattice.y.cells)
    papers, words, crossed, black = {}, {}, 0, 0
    for cell in each(box.all):
        pulse()
        inside = grey.crop(lattice.inside(*box.place(cell)))
        papers[cell] = ImageStat.Stat(inside).median[0]
        if _is_crossed(inside):
            crossed |= 1 << cell
        if papers[cell] < BLACK:  # puzz.link draws a pale line beside each border there.
            inside, black = ImageOps.crop(inside, min(inside.size) // 10), black | 1 << cell
        if word := digits.ink_in(inside, papers[cell], lattice.x.pitch):
            words[cell] = word

    # A watermark or a pencil leaves pale shapes that are no numbers, and is no shading either.
    pale = 0.4 * max(map(digits.strongest, words.values()), default=0)
    smudges = _cells(
        cell
        for cell, word in words.items()
        if digits.strongest(word) < pale and not digits.read(word).is_sure
    )
    if (smudges & ~crossed).bit_count() > 2:
        words = {cell: words[cell] for cell in words if not smudges >> cell & 1}
        return Filling(words, crossed, 0, black)

    lightest = max(papers.values())
    dim = [cell for cell in papers if papers[cell] < _SHADED * lightest]
    steps = sum(
        line.is_step and papers[cell] < _SHADED * papers.get(cell + step, 0)
        for cell in dim
        for line, step in zip(
            lattice.around(*box.place(cell)), (-1, -box.stride, 1, box.stride), strict=True
        )
    )
    is_shadow = steps < max(2, len(dim) / 4)
    return Filling(words, crossed, 0 if is_shadow else _cells(dim), black)


def _is_crossed(inside: Image.Image) -> bool:
    """Tell whether a cell is crossed out: nearly all of both diagonals is darker than its paper."""
    small = inside.resize((10, 10), Image.Resampling.BOX).tobytes()
    diagonals = small[11:-11:11] + small[18:-18:9]
    ink = 0.975 * median(small)
    return sum(shade >= ink for shade in diagonals) <= 1


class _Ruling:
    """A ruling holds the four lines around each cell of a grid's box."""

    def __init__(self, lattice: Lattice) -> None:
        self.box, self._outline = Grid(lattice.x.cells, lattice.y.cells), lattice.outline
        self.sides = {cell: lattice.around(*self.box.place(cell)) for cell in each(self.box.all)}
        self.least_border = _least_border(lattice)

    def weighing(self, low: float, high: float = inf) -> Borders:
        """Return the inner lines whose weight lies between these two."""
        right, below = (
            _cells(cell for cell, lines in self.sides.items() if low <= lines[side].weight < high)
            for side in (RIGHT, BELOW)
        )
        return Borders(right, below).inside(self.box)

    def contrast(self, cells: Cells, default: float) -> float:
        """Return the usual contrast of the grid lines around these cells."""
        lines = (line for cell in each(cells) for line in self.sides[cell])
        thin = (one for one in lines if one.weight < self.least_border and not one.is_step)
        return median([line.contrast for line in thin] or [default])

    def rim(self, cells: Cells) -> list[tuple[Cell, Stretch]]:
        """Return each stretch of the outline of these cells, with its cell."""
        steps = -1, -self.box.stride, 1, self.box.stride
        return [
            (cell, line)
            for cell in each(cells)
            for line, step in zip(self.sides[cell], steps, strict=True)
            if cell + step < 0 or not cells >> cell + step & 1
        ]

    def gaps(self, cells: Cells) -> list[Cell]:
        """Return the cell of each stretch at which these cells lack an outline."""
        faint = min(self.least_border, 0.6 * self._outline)
        return [cell for cell, line in self.rim(cells) if line.weight <= faint]

    def usual_weights(self, grid: Grid) -> tuple[float, float]:
        """Return the usual weights of a grid line and of a border."""
        inner = enumerate(Borders(grid.all, grid.all).inside(grid), start=RIGHT)
        weights = [self.sides[cell][side].weight for side, cells in inner for cell in each(cells)]
        thin = [weight for weight in weights if weight < self.least_border]
        thick = [weight for weight in weights if weight >= self.least_border]
        return median(thin or [0]), median(thick or [self._outline])

    def unclear(self, grid: Grid) -> Borders:
        """Return the lines whose weight is midway between a grid line's and a border's."""
        thin, thick = self.usual_weights(grid)
        midway = self.weighing(thin + 0.36 * (thick - thin), thin + 0.62 * (thick - thin))
        if sum(cells.bit_count() for cells in midway.inside(grid)) <= 4:
            return midway
        # So many lines are there only because they were rounded to fewer or more pixels.
        return self.weighing(0.87 * self.least_border, 1.15 * self.least_border)


def _least_border(lattice: Lattice) -> float:
    """Return the weight that best parts borders from grid lines.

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


def read_board(
    patch: Patch, lattice: Lattice, letters: list[Text], pulse: Pulse
) -> SeenBoard | SkipCause:
    """Return the board, or why this grid is none."""
    ruling, filled = _Ruling(lattice), filling(patch.grey, lattice, pulse)
    box, borders = ruling.box, ruling.weighing(ruling.least_border)
    holes, unsure_holes = _holes(ruling, filled, borders.rooms(box))
    if holes == box.all:
        return SkipCause.TABLE
    grid = Grid(box.width, box.height, holes)
    gaps = [cell for cell in ruling.gaps(grid.all) if not filled.black >> cell & 1]
    if not _fills_box(grid) or len(gaps) > len(ruling.rim(grid.all)) / 6:
        return SkipCause.UNCLEAR

    whole = patch.view.around(PixelBox(0, 0, *patch.grey.size))
    writing, letters = {}, [one for one in letters if whole.holds(one.box)]
    for cell in each(_cells(filled.words) & grid.all):
        pulse()
        inside = patch.view.around(lattice.inside(*box.place(cell)))
        writing[cell] = _with_text(digits.read(filled.words[cell]), inside, letters)
        if sum(not one.is_number for one in writing.values()) > _MOST_STRAYS:
            return SkipCause.SIGNS
    clues, unsure = _clues(borders.rooms(grid), writing)
    strays = _cells(writing) ^ _cells(clues)
    thin, thick = ruling.usual_weights(grid)
    is_even = thick < 1.7 * thin or not any(ruling.weighing(0, ruling.least_border).inside(grid))
    if (is_even and (strays or not clues)) or not (clues or any(borders.inside(grid))):
        return SkipCause.TABLE
    if strays.bit_count() > 1 + len(clues) / 3:
        return SkipCause.SIGNS

    unclear = _unclear_borders(ruling, grid, borders, filled.black)
    doubts = Doubts(unsure | strays, unclear, unsure_holes | _cells(set(gaps)))
    return SeenBoard(Puzzle.from_borders(grid, borders, clues), filled.shaded & grid.all, doubts)


def _cells(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in cells)


def _holes(ruling: _Ruling, filled: Filling, rooms: list[Cells]) -> tuple[Cells, Cells]:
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


def _unclear_borders(ruling: _Ruling, grid: Grid, borders: Borders, black: Cells) -> Borders:
    """Return the unclear lines, with those beside black cells unless borders show against them."""
    right, below = ruling.unclear(grid)
    beside = Borders(black | black >> 1, black | black >> grid.stride)
    if not (borders.right & beside.right or borders.below & beside.below):
        right, below = right | beside.right, below | beside.below
    return Borders(right, below).inside(grid)


def _fills_box(grid: Grid) -> bool:
    return PixelBox.around(map(grid.place, each(grid.all))) == (
        0,
        0,
        grid.height - 1,
        grid.width - 1,
    )


def _with_text(found: Writing, inside: PixelBox, letters: list[Text]) -> Writing:
    """Take a PDF's own digits for a cell, and doubt them only where the ink says otherwise."""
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
