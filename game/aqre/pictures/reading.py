"""Every board of a file, as documents that remember where they were seen."""

import io
from dataclasses import replace
from functools import partial

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import OnProgress, Pulse, no_progress
from aqre.engine.grid import PuzzleError, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.engine.variants import variants_named
from aqre.formats.document import Document, credited
from aqre.language import say
from aqre.pictures import captions
from aqre.pictures.board import Board, read_board
from aqre.pictures.ink import Box
from aqre.pictures.lattice import SMALLEST_CELL, lattices
from aqre.pictures.pages import Page, Text, pages, photograph
from aqre.pictures.sighting import RIM, Doubts, Sighting, status_with

_MARGIN = 24
"""Paper is added around a page, since a picture may be cut close to its board."""
_SHOWN = 900
"""The longest side of the picture that is kept of a board."""


def read_all(data: bytes, progress: OnProgress = no_progress) -> list[Document]:
    """The boards by page, row and column. Raises `PuzzleError` if there is none."""
    found: list[Document] = []
    earlier: list[Text] = []
    grids, is_photograph = 0, False
    for page in pages(data):
        pulse = partial(progress, (page.number - 1) / page.total)
        boards = [board for board in _boards(page, pulse) if _is_flat(page.image.crop(_box(board)))]
        text = captions.lines(page.letters, list(map(_box, boards)))
        for board in boards:
            if board.is_legible and not captions.is_worked(text, _box(board)):
                found.append(_document(page, board, len(found) + 1, text, earlier, pulse))
        earlier += text
        grids += sum(board.is_legible or _is_roomy(board) for board in boards)
        is_photograph = page.total == 1 and not _is_flat(page.image)
    if not (kept := _without_examples(found)):
        words = say(
            "no Aqre board was found: it must be upright and whole, with cells of {n} pixels or "
            "more, and photographs are out of scope",
            n=SMALLEST_CELL + 4,
        )
        raise photograph() if is_photograph else PuzzleError(words)
    assert kept[0].seen
    return [replace(kept[0], seen=kept[0].seen._replace(left_out=grids - len(kept))), *kept[1:]]


def _box(board: Board) -> Box:
    return board.lattice.box.moved(-_MARGIN)


def _is_roomy(board: Board) -> bool:
    """A word in a frame, such as a button, can pass for a flat grid of signs."""
    return min(board.puzzle.width, board.puzzle.height) >= 4


def _document(
    page: Page, board: Board, place: int, text: list[Text], earlier: list[Text], pulse: Pulse
) -> Document:
    box = _box(board)
    near = captions.named(captions.caption(text, box))
    far = captions.named(earlier + [line for line in text if line.box.top < box.bottom])
    puzzle = credited(_varied(board.puzzle, near, far, pulse), captions.title(text, box, place))
    picture, doubts = _picture(page.image, board), _with_coloured(page.image, board)
    number = page.number if page.total > 1 else None
    seen = Sighting(number, picture, doubts, bool(board.shaded), puzzle.variants)
    return Document(puzzle, Marks(board.shaded, 0), seen=seen)


def _boards(page: Page, pulse: Pulse) -> list[Board]:
    """In reading order. A dark page is also tried as light ink on dark paper."""
    letters = [Text(words, box.moved(_MARGIN)) for words, box in page.letters]

    def read(grey: Image.Image) -> list[Board]:
        grey = ImageOps.expand(grey, _MARGIN, 255)
        return [
            *filter(None, (read_board(grey, it, letters, pulse) for it in lattices(grey, pulse)))
        ]

    grey = page.image.getchannel("G")  # In which the pale green of a white mark is paper.
    boards = read(grey)
    if ImageStat.Stat(grey).median[0] < 128:
        boards = max(boards, read(ImageOps.invert(grey)), key=_worth)
    kept = [one for one in boards if not any(_yields(one, other) for other in boards)]

    def place(board: Board) -> tuple[int, int]:
        box = board.lattice.box
        others = (one.lattice.box for one in kept)
        level = (one.top for one in others if one.top + one.bottom > 2 * box.top >= 2 * one.top)
        return min(level), box.left

    return sorted(kept, key=place)


def _worth(boards: list[Board]) -> int:
    return sum(max(1, one.puzzle.grid.all.bit_count() - 4 * one.doubts.total) for one in boards)


def _yields(one: Board, other: Board) -> bool:
    """An island is part of the board around it, but a frame gives way to the board in it."""
    outer, inner = sorted((one, other), key=lambda board: -board.lattice.box.width)
    if one is other or not outer.lattice.box.holds(inner.lattice.box):
        return False
    is_frame = outer.strays and outer.lattice.outline < 0.8 * inner.lattice.outline
    return one is (outer if is_frame or not outer.lattice.continues(inner.lattice) else inner)


def _varied(
    puzzle: Puzzle,
    near: list[tuple[Variant, ...]],
    far: list[tuple[Variant, ...]],
    pulse: Pulse,
) -> Puzzle:
    """With the variants that the text names, if the board then has one solution.

    Names that are `far` from the board count only for a board that needs a variant.
    """
    together = variants_named(one for some in near for one in some)
    if far and status_with(puzzle, (), pulse) is not Status.UNIQUE:
        near = near + far[:3]
    singles = [(one,) for some in near for one in some]
    for variants in dict.fromkeys([together, *near, *singles]):
        if variants and status_with(puzzle, variants, pulse) is Status.UNIQUE:
            return puzzle.with_variants(variants)
    return puzzle


def _without_examples(found: list[Document]) -> list[Document]:
    """A shaded board is no new puzzle if it repeats a blank one."""
    blank = {(d.puzzle.grid, d.puzzle.borders) for d in found if not d.marks.known}
    return [d for d in found if not d.marks.known or (d.puzzle.grid, d.puzzle.borders) not in blank]


def _with_coloured(image: Image.Image, board: Board) -> Doubts:
    """Doubts a few coloured borders among black ones, since they may be a program's cursor."""
    grid, lattice, doubted = board.puzzle.grid, board.lattice, []
    for side, borders in enumerate(board.puzzle.borders, start=2):
        coloured = 0
        for cell in each(borders):
            row, column = grid.place(cell)
            line = lattice.around(row, column)[side]
            x, y = lattice.x.at(column + 0.5), lattice.y.at(row + 0.5)
            x, y = (
                ((line.start + line.end) / 2, y) if side == 2 else (x, (line.start + line.end) / 2)
            )
            x, y = int(x) - _MARGIN, int(y) - _MARGIN
            colour = image.crop((x, y, x + 1, y + 1)).tobytes()
            coloured |= (max(colour) - min(colour) > 90) << cell
        doubted.append(board.doubts.borders[side - 2] | coloured * (coloured.bit_count() <= 2))
    return board.doubts._replace(borders=Borders(*doubted))


def _picture(image: Image.Image, board: Board) -> bytes:
    x, y = board.lattice.x, board.lattice.y
    corners = x.at(-RIM), y.at(-RIM), x.at(x.cells + RIM), y.at(y.cells + RIM)
    left, top, right, bottom = (round(at) - _MARGIN for at in corners)
    picture = Image.new("RGB", (right - left, bottom - top), "white")
    picture.paste(image, (-left, -top))
    picture.thumbnail((_SHOWN, _SHOWN))
    picture.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _is_flat(image: Image.Image) -> bool:
    """Whether much of it is one exact shade, as in anything that a program drew."""
    return max(image.convert("L").histogram()) > image.width * image.height / 8
