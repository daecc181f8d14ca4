"""The cells of a grid are filled with shading, crosses, and ink that may be a number."""

from statistics import median
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import Pulse
from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.pictures import digits
from aqre.pictures.ink import BLACK
from aqre.pictures.lattice import Lattice

_SHADED = 0.86
"""A cell is shaded if it has less than this share of the light of the lightest."""


class Filling(NamedTuple):
    words: dict[Cell, Image.Image]
    crossed: Cells
    shaded: Cells
    black: Cells


def filling(grey: Image.Image, lattice: Lattice, pulse: Pulse) -> Filling:
    box = Grid(lattice.x.cells, lattice.y.cells)
    papers, words, crossed, black = {}, {}, 0, 0
    for cell in each(box.all):
        pulse()
        inside = grey.crop(lattice.inside(*box.place(cell)))
        papers[cell] = ImageStat.Stat(inside).median[0]
        crossed |= _is_crossed(inside) << cell
        if papers[cell] < BLACK:  # puzz.link draws a pale line beside each border there.
            inside, black = ImageOps.crop(inside, min(inside.size) // 10), black | 1 << cell
        if word := digits.ink_in(inside, papers[cell], lattice.x.pitch):
            words[cell] = word

    # A watermark or a pencil leaves pale shapes that are no numbers, and is no shading either.
    pale = 0.4 * max(map(digits.strongest, words.values()), default=0)
    smudges = sum(
        1 << cell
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
    return Filling(words, crossed, 0 if is_shadow else sum(1 << cell for cell in dim), black)


def _is_crossed(inside: Image.Image) -> bool:
    """A cell is crossed out if nearly all of both its diagonals is darker than its paper."""
    small = inside.resize((10, 10), Image.Resampling.BOX).tobytes()
    diagonals = small[11:-11:11] + small[18:-18:9]
    ink = 0.975 * median(small)
    return sum(shade >= ink for shade in diagonals) <= 1
