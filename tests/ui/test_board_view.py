import random
from dataclasses import replace
from itertools import combinations, groupby

import pygame
import pytest

from aqre.engine.marks import Marks
from aqre.ui.board.view import BoardView
from aqre.ui.page.theme import PALETTES
from aqre.ui.picture import BoardPrint, Picture
from aqre.wording.diagram import Diagram
from boards import puzzle_of, random_puzzle

pytestmark = pytest.mark.usefixtures("player")


def painted(picture, palette, side, view=None):
    view, surface = view or BoardView(), pygame.Surface((side, side))
    surface.fill(palette.paper)
    view.viewport.place(surface.get_rect(), picture.drawing.grid, 1)
    view.draw(surface, picture, palette, None)
    return surface


@pytest.mark.parametrize("side", [46, 110])
@pytest.mark.parametrize("theme", PALETTES)
def test_every_state_differs_in_greyscale(theme, side):
    bare = Picture(BoardPrint.of(puzzle_of("a")))
    marks = {"unknown": Marks(), "white": Marks(0, 1), "shaded": Marks(1, 0)}
    extras = {"plain": {}, "error": {"errors": 1}, "selection": {"cursor": 0}}
    extras |= {"hint": {"diagram": Diagram(ringed=1)}, "trial": {"tentative": 1}}
    greys = {
        (mark, extra): pygame.image.tobytes(
            pygame.transform.grayscale(
                painted(replace(bare, marks=marks[mark], **extras[extra]), PALETTES[theme], side)
            ),
            "RGB",
        )[::3]
        for mark in marks
        for extra in extras
        if (mark, extra) != ("unknown", "trial")
    }
    for one, other in combinations(greys, 2):
        apart = sum(abs(a - b) > 24 for a, b in zip(greys[one], greys[other], strict=True))
        assert apart > 0.04 * (side - 14) ** 2, (one, other)


def luminance(colour):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("side", [260, 560])
@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("down", [False, True])
def test_shaded_cells_can_be_counted_and_borders_stand_clear_in_greyscale(theme, side, down):
    """A line through four shaded cells crosses four dark pieces, and a border between two."""
    puzzle = puzzle_of("aaaa/aaaa/bbbb/bbbb" if down else "aabb/aabb/aabb/aabb")
    view, picture = (
        BoardView(zoomable=False),
        Picture(BoardPrint.of(puzzle), Marks(puzzle.grid.all)),
    )
    surface, board = painted(picture, PALETTES[theme], side, view), view.viewport.board
    aside = board.width * 3 // 8
    places = [(aside, along) if down else (along, aside) for along in range(board.width)]
    lights = [luminance(surface.get_at((board.x + x, board.y + y))) for x, y in places]
    ground = max(lights)
    runs = [(dark, min(run)) for dark, run in groupby(lights, lambda light: ground / light > 2.5)]
    darks = [light for dark, light in runs if dark]
    assert ["border" if ground / light > 9 else "piece" for light in darks] == [
        *("border", "piece", "piece") * 2,
        "border",
    ]


@pytest.mark.parametrize("side", [70, 110, 170])
@pytest.mark.parametrize("theme", PALETTES)
def test_small_cells_have_fine_lines_and_borders_as_clear_as_black_on_mid_grey(theme, side):
    """Print and puzz.link shade in mid grey, on which black has a contrast of 3.3."""
    puzzle = puzzle_of("aabb/aabb/aabb/aabb")
    view, picture = (
        BoardView(zoomable=False),
        Picture(BoardPrint.of(puzzle), Marks(puzzle.grid.all)),
    )
    surface, board = painted(picture, PALETTES[theme], side, view), view.viewport.board
    y = board.y + board.height * 3 // 8
    lights = [luminance(surface.get_at((x, y))) for x in range(board.left, board.right)]
    runs = [(max(lights) / light, len(list(run))) for light, run in groupby(lights)]
    lines = [(contrast > 3.3, width) for contrast, width in runs if contrast > 1.4]
    assert [is_border for is_border, _ in lines] == [True, False, True, False, True]
    assert lines[2][1] >= 2 * lines[1][1]


def test_drawing_only_what_changed_gives_the_same_pixels():
    rng, view, palette = random.Random(1), BoardView(), PALETTES["day"]
    for _ in range(8):
        puzzle = random_puzzle(rng, rng.choice([5, 30]), rng.choice([5, 30]))
        for _ in range(4):
            shaded, white, lit = (rng.getrandbits(930) & puzzle.grid.all for _ in range(3))
            picture = Picture(BoardPrint.of(puzzle), Marks(shaded, white & ~shaded), lit=lit)
            view.viewport.pan(rng.randint(-40, 40), rng.randint(-40, 40))
            fresh = BoardView()
            fresh.viewport = view.viewport
            images = [painted(picture, palette, 300, v).get_buffer().raw for v in (view, fresh)]
            assert images[0] == images[1]


def test_a_vine_leaves_no_trace_on_the_tiles_that_it_grew_over():
    puzzle, view, palette = puzzle_of("aabb/aabb/aabb/aabb"), BoardView(), PALETTES["day"]
    plain = Picture(BoardPrint.of(puzzle), Marks(puzzle.grid.all))
    pictures = (plain, replace(plain, won_at=0), replace(plain, won_at=0, last_mark=8), plain)
    before, won, elsewhere, after = (
        painted(picture, palette, 300, view).get_buffer().raw for picture in pictures
    )
    assert before == after != won != elsewhere
    assert elsewhere == painted(pictures[2], palette, 300).get_buffer().raw
