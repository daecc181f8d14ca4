"""A measured grid becomes a puzzle, with its borders, holes, numbers and shading."""

from math import inf
from operator import and_, or_
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.pictures import digits
from aqre.pictures.digits import Guess, Writing
from aqre.pictures.ink import BLACK, PixelBox
from aqre.pictures.lattice import Lattice, cells_of
from aqre.pictures.pages import Text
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


def filling(lattice: Lattice, pulse: Pulse) -> Filling:
    """Return what the cells of a grid are filled with."""
    papers, words, crossed, black = {}, {}, 0, 0
    for cell in lattice.sides:
        pulse()
        inside = lattice.patch.grey.crop(lattice.inside(cell))
        papers[cell] = ImageStat.Stat(inside).median[0]
        if _is_crossed(inside):
            crossed |= 1 << cell
        if papers[cell] < BLACK:  # puzz.link draws a pale line beside each border there.
            inside, black = ImageOps.crop(inside, min(inside.size) // 10), black | 1 << cell
        if word := digits.ink_in(inside, papers[cell], lattice.x.pitch):
            words[cell] = word

    # A watermark or a pencil leaves pale shapes that are no numbers, and is no shading either.
    pale = 0.4 * max(map(digits.strongest, words.values()), default=0)
    smudges = cells_of(
        cell
        for cell, word in words.items()
        if digits.strongest(word) < pale and not digits.read(word).is_sure
    )
    if (smudges & ~crossed).bit_count() > 2:
        words = {cell: words[cell] for cell in words if not smudges >> cell & 1}
        return Filling(words, crossed, 0, black)

    lightest = max(papers.values())
    dim = cells_of(cell for cell in papers if papers[cell] < _SHADED * lightest)
    steps = sum(
        line.is_step and papers[cell] < _SHADED * papers.get(beyond, 0)
        for cell, line, beyond in lattice.around(dim)
    )
    is_shadow = steps < max(2, dim.bit_count() / 4)
    return Filling(words, crossed, 0 if is_shadow else dim, black)


def _is_crossed(inside: Image.Image) -> bool:
    """Tell whether a cell is crossed out: nearly all of both diagonals is darker than its paper."""
    small = inside.resize((10, 10), Image.Resampling.BOX).tobytes()
    diagonals = small[11:-11:11] + small[18:-18:9]
    ink = 0.975 * median(small)
    return sum(shade >= ink for shade in diagonals) <= 1


def read_board(
    lattice: Lattice, letters: list[Text], may_be_turned: bool, pulse: Pulse
) -> SeenBoard | SkipCause:
    """Return the board, or why this grid is none."""
    filled, box, view = filling(lattice, pulse), lattice.box, lattice.patch.view
    borders = lattice.weighing(lattice.least_border)
    holes, unsure_holes = _holes(lattice, filled, borders.rooms(box))
    if holes == box.all:
        return SkipCause.TABLE
    grid = Grid(box.width, box.height, holes)
    gaps, outline = lattice.gaps(grid.all)
    gaps = [cell for cell in gaps if not filled.black >> cell & 1]
    span = PixelBox.around(map(grid.place, each(grid.all))).size
    if span != (box.height - 1, box.width - 1) or len(gaps) > outline / 6:
        return SkipCause.UNCLEAR

    whole = view.around(PixelBox(0, 0, *lattice.patch.grey.size))
    writing, letters = {}, [one for one in letters if whole.holds(one.box)]
    for cell in each(cells_of(filled.words) & grid.all):
        pulse()
        inside = view.around(lattice.inside(cell))
        writing[cell] = _with_text(digits.read(filled.words[cell]), inside, letters)
        if sum(not one.is_number for one in writing.values()) > _MOST_STRAYS:
            return SkipCause.SIGNS
    clues, unsure = _clues(borders.rooms(grid), writing)
    strays = cells_of(writing) ^ cells_of(clues)
    thin, thick = lattice.usual_weights(grid.all)
    is_even = thick < 1.7 * thin or not any(lattice.weighing(0, lattice.least_border).inside(grid))
    if (is_even and (strays or not clues)) or not (clues or any(borders.inside(grid))):
        return SkipCause.TABLE
    if strays.bit_count() > 1 + len(clues) / 3:
        return SkipCause.SIGNS

    unclear = _unclear_lines(lattice, grid, borders, filled.black)
    doubts = Doubts(unsure | strays, unclear, unsure_holes | cells_of(set(gaps)), may_be_turned)
    return SeenBoard(Puzzle.from_borders(grid, borders, clues), filled.shaded & grid.all, doubts)


def _unclear_lines(lattice: Lattice, grid: Grid, borders: Borders, black: Cells) -> Borders:
    """Return the lines whose weight is midway between a grid line's and a border's.

    Those beside black cells are unclear too, unless borders show against them.
    """
    thin, thick = lattice.usual_weights(grid.all)
    unclear = lattice.weighing(thin + 0.36 * (thick - thin), thin + 0.62 * (thick - thin))
    if sum(cells.bit_count() for cells in unclear.inside(grid)) > 4:
        # So many lines are midway only because they were rounded to fewer or more pixels.
        unclear = lattice.weighing(0.87 * lattice.least_border, 1.15 * lattice.least_border)
    beside = black | black >> 1, black | black >> grid.stride
    if not any(map(and_, borders, beside)):
        unclear = Borders(*map(or_, unclear, beside))
    return unclear.inside(grid)


def _holes(lattice: Lattice, filled: Filling, rooms: list[Cells]) -> tuple[Cells, Cells]:
    """Return the holes, and the places that may be a cell or a hole.

    A hole is crossed out, or lacks the grid lines that the rooms in use have.
    """
    box, crossed = lattice.box, filled.crossed
    used = filled.shaded | cells_of(filled.words) & ~crossed
    empty = [room for room in rooms if (room & used).bit_count() <= room.bit_count() / 4]
    ruled = lattice.contrast(box.all - sum(empty) or box.all, 0)
    least = max(0.3 * ruled, min(6, 0.7 * ruled))
    bare = [room for room in empty if room & ~crossed and lattice.contrast(room, inf) < least]
    holes = sum(bare) + sum(room for room in empty if not room & ~crossed)
    unsure = 0
    if ruled < _PLAIN_CONTRAST:
        unsure = sum(room for room in bare if not lattice.gaps(room)[0])
    if not crossed:
        # A lone hole then looks like a region, unless its outline is heavier.
        _, thick = lattice.usual_weights(box.all)
        for room in empty:
            is_lone = box.rim(room).bit_count() == 4 * room.bit_count() and not room & holes
            is_heavy = min(line.weight for line in lattice.sides[first(room)]) > 1.15 * thick
            if is_lone and (holes or is_heavy):
                unsure |= room
    return holes, unsure


def _with_text(found: Writing, inside: PixelBox, letters: list[Text]) -> Writing:
    """Take a PDF's own digits for a cell, and doubt them only where the ink says otherwise."""
    own = sorted({(one.box.left // 3, one.words) for one in letters if inside.holds(one.box)})
    text = "".join(words for _, words in own).strip()
    if not (text == "?" or (text.isdecimal() and len(text) < 5)) or not found.is_number:
        return found
    if found.is_sure and found[0].text != text:
        return Writing([Guess(0, text), Guess(0, found[0].text)])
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
            best, *others = writing[cell]
            rivals = [other for other in others if _fits(other, room)]
            if guess != best or not Writing([best, *rivals]).is_sure:
                unsure |= 1 << cell
    return clues, unsure


def _fits(guess: Guess, room: Cells) -> bool:
    return guess.text == "?" or (guess.text.isdecimal() and int(guess.text) <= room.bit_count())
