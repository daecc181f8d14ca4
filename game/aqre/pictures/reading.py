"""Every board of a file, as documents that remember where they were seen."""

import io
from dataclasses import replace

from PIL import Image, ImageOps, ImageStat

from aqre.engine.budget import OnProgress, Pulse, no_progress
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.engine.variants import variants_named
from aqre.formats.document import Document, credited
from aqre.language import say
from aqre.pictures import captions
from aqre.pictures.board import Board, read_board
from aqre.pictures.lattice import SMALLEST_CELL, Lattice, lattices
from aqre.pictures.pages import Page, Text, pages, photograph
from aqre.pictures.sighting import RIM, Sighting, status_with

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

        def pulse(share: float = (page.number - 1) / page.total) -> None:
            progress(share)

        boards = _boards(page, pulse)
        boxes = [board.lattice.box.moved(-_MARGIN) for board in boards]
        text = captions.lines(page.letters, boxes)
        for board, box in zip(boards, boxes, strict=True):
            if (
                board.strays
                > 1 + sum(region.clue is not None for region in board.puzzle.regions) / 3
            ):
                continue
            heading = captions.named(earlier + [line for line in text if line.box.top < box.bottom])
            puzzle = _varied(
                board.puzzle, captions.named(captions.caption(text, box)), heading, pulse
            )
            picture = _picture(page.image, board)
            seen = Sighting(
                page.number if page.total > 1 else None,
                picture,
                board.doubts,
                bool(board.shaded),
                puzzle.variants,
            )
            titled = credited(puzzle, captions.title(text, box))
            found.append(Document(titled, Marks(board.shaded, 0), seen=seen))
        earlier += text
        grids += len(boards)
        is_photograph = page.total == 1 and not _is_flat(page.image)
    if not (kept := _without_examples(found)):
        if is_photograph:
            raise photograph()
        words = say(
            "no Aqre board was found: it must be upright and whole, with cells of {n} pixels or "
            "more, and photographs are out of scope",
            n=SMALLEST_CELL + 4,
        )
        raise PuzzleError(words)
    assert kept[0].seen
    return [replace(kept[0], seen=kept[0].seen._replace(left_out=grids - len(kept))), *kept[1:]]


def _boards(page: Page, pulse: Pulse) -> list[Board]:
    """In reading order. A dark page with none is tried again, as light ink on dark paper."""
    letters = [Text(words, box.moved(_MARGIN)) for words, box in page.letters]

    def read(grey: Image.Image) -> list[Board]:
        grey = ImageOps.expand(grey, _MARGIN, 255)
        return [
            *filter(None, (read_board(grey, it, letters, pulse) for it in lattices(grey, pulse)))
        ]

    def yields(one: Lattice, other: Lattice) -> bool:
        """An island is part of the board around it, but a frame gives way to the board in it."""
        outer, inner = sorted((one, other), key=lambda lattice: -lattice.box.width)
        is_nested = one is not other and outer.box.holds(inner.box)
        return is_nested and one is (inner if outer.continues(inner) else outer)

    boards = read(grey := page.image.convert("L"))
    if not boards and ImageStat.Stat(grey).median[0] < 128:
        boards = read(ImageOps.invert(grey))
    kept = [one for one in boards if not any(yields(one.lattice, it.lattice) for it in boards)]

    def place(board: Board) -> tuple[int, int]:
        box = board.lattice.box
        others = (one.lattice.box for one in kept)
        level = (one.top for one in others if one.top + one.bottom > 2 * box.top >= 2 * one.top)
        return min(level), box.left

    return sorted(kept, key=place)


def _varied(
    puzzle: Puzzle,
    caption: list[tuple[Variant, ...]],
    heading: list[tuple[Variant, ...]],
    pulse: Pulse,
) -> Puzzle:
    """With the variants that the text names, if the board then has one solution.

    Text that is farther off than the caption counts only for a board that needs a variant.
    """
    together = variants_named(one for some in caption for one in some)
    if heading and status_with(puzzle, (), pulse) is not Status.UNIQUE:
        caption = caption + heading[:3]
    singles = [(one,) for some in caption for one in some]
    for variants in dict.fromkeys([together, *caption, *singles]):
        if variants and status_with(puzzle, variants, pulse) is Status.UNIQUE:
            return puzzle.with_variants(variants)
    return puzzle


def _without_examples(found: list[Document]) -> list[Document]:
    """A shaded board is no new puzzle if it repeats a blank one."""
    blank = {(d.puzzle.grid, d.puzzle.borders) for d in found if not d.marks.known}
    return [d for d in found if not d.marks.known or (d.puzzle.grid, d.puzzle.borders) not in blank]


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
