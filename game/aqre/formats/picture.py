"""The boards of a PDF or a picture become documents that remember where they were seen."""

import io
from dataclasses import replace
from functools import partial

from PIL import Image

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.grid import each, refusal
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders
from aqre.formats.document import Document, Slot, credited
from aqre.language import in_turn
from aqre.pictures import captions
from aqre.pictures.board import SeenBoard
from aqre.pictures.ink import PixelBox
from aqre.pictures.lattice import RIGHT, Lattice
from aqre.pictures.pages import Text, pages
from aqre.pictures.sighting import (
    RIM,
    Doubts,
    Place,
    Sheet,
    Sighting,
    SkipCause,
    Skipped,
    lawful,
    omissions,
    varied,
)
from aqre.pictures.survey import survey

_SHOWN = 1100
"""The picture that is kept of a board or a page is at most this many pixels long."""


def read_all(data: bytes, progress: OnProgress = no_progress) -> list[Document]:
    """Return the boards by page, row and column. Raises `PuzzleError` if there is none."""
    found: list[tuple[Document, Sighting]] = []
    sheets: list[Sheet] = []
    earlier: list[Text] = []
    for count, page in pages(data):
        if not page:
            sheets.append(Sheet(b"", []))
            continue
        pulse = partial(progress, len(sheets) / count)
        (image, letters), finds = survey(page, pulse)
        sheets.append(Sheet(_kept(image), skipped := []))
        boxes = [find.box for find in finds]
        text = captions.lines(letters, boxes)
        labels = captions.labels(text, boxes, len(found) + 1)
        for (box, _, lattice, board), (title, points) in zip(finds, labels, strict=True):
            place = Place(*(at / side for at, side in zip(box, image.size * 2, strict=True)))
            if captions.is_worked(text, box):
                board = SkipCause.EXAMPLE
            if isinstance(board, SkipCause):
                skipped.append(Skipped(place, board))
                continue
            assert lattice
            near = captions.named_near(text, box)
            far = captions.named(earlier + [line for line in text if line.box.top < box.bottom])
            puzzle = credited(varied(board.puzzle, near, far, pulse), title)
            picture = _picture(image, lattice)
            doubts = _with_coloured(image, lattice, board)
            seen = Sighting(
                0, len(sheets), sheets, place, picture, doubts, bool(board.shaded), puzzle.variants
            )
            marks = lawful(puzzle, Marks(board.shaded))
            found.append((Document(puzzle, marks, slot=Slot("", points=points)), seen))
        earlier += text
    if documents := _without_examples(found):
        return documents
    if said := omissions(sheets):
        raise refusal("no Aqre board could be read: {said}", said=in_turn(*said))
    raise refusal("no Aqre board was found, nor anything that looks like a grid")


def _without_examples(found: list[tuple[Document, Sighting]]) -> list[Document]:
    """Number the boards, leaving out each shaded one that repeats a blank one."""
    blank = {(one.puzzle.grid, one.puzzle.borders) for one, seen in found if not seen.is_shaded}
    kept: list[Document] = []
    for one, seen in found:
        if seen.is_shaded and (one.puzzle.grid, one.puzzle.borders) in blank:
            seen.sheets[seen.page - 1].skipped.append(Skipped(seen.place, SkipCause.EXAMPLE))
        else:
            kept.append(replace(one, seen=seen._replace(number=len(kept) + 1)))
    return kept


def _with_coloured(image: Image.Image, lattice: Lattice, board: SeenBoard) -> Doubts:
    """Doubt a few coloured borders among black ones, since they may be a program's cursor."""
    grid, view, doubted = board.puzzle.grid, lattice.patch.view, list(board.doubts.borders)
    for side, borders in enumerate(board.puzzle.borders, start=RIGHT):
        coloured = 0
        for cell in each(borders):
            (row, column), line = grid.place(cell), lattice.sides[cell][side]
            u, v = lattice.x.at(column + 0.5), lattice.y.at(row + 0.5)
            middle = (line.start + line.end) / 2
            x, y = map(int, view.at(middle, v) if side == RIGHT else view.at(u, middle))
            colour = image.crop((x, y, x + 1, y + 1)).tobytes()
            if max(colour) - min(colour) > 90:
                coloured |= 1 << cell
        if coloured.bit_count() <= 2:
            doubted[side - RIGHT] |= coloured
    return board.doubts._replace(borders=Borders(*doubted))


def _picture(image: Image.Image, lattice: Lattice) -> bytes:
    x, y = lattice.x, lattice.y
    corners = (x.at(-RIM), y.at(-RIM)), (x.at(x.cells + RIM), y.at(y.cells + RIM))
    return _kept(lattice.patch.view.picture(image, PixelBox.around(corners)))


def _kept(image: Image.Image) -> bytes:
    image.reduce(1 + max(image.size) // _SHOWN).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
