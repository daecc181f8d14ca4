"""Simulated scans and photographs are read, whichever way up and however they were saved."""

import random

import pytest
from PIL import ExifTags, Image, ImageFilter, ImageOps

from aqre import formats
from aqre.content import catalog
from booklets import LEVEL, Style, booklet, image_of, photographed, saved, scanned
from measure_pictures import page, tally

BOARDS = [LEVEL, catalog.find("campaign/15").puzzle, catalog.find("holes/01").puzzle]
PAGE = image_of(booklet(["Round 1", *(("Puzzle", board) for board in BOARDS)]), 150)
ALONE = PAGE.crop((60, 180, 500, 620))


def puzzles(data):
    return [document.puzzle for document in formats.read_all(data)]


@pytest.mark.parametrize("kind", ["scan", "photograph"])
@pytest.mark.parametrize("seed", range(4))
def test_no_board_is_lost_or_misread_without_a_warning(kind, seed):
    data, boards = page(kind, seed)
    counts = tally(formats.read_all(data), boards)
    assert (counts["lost"], counts["unwarned"]) == (0, 0)
    assert counts["exact"] >= 3


@pytest.mark.parametrize("degrees", [0.3, -4, 25, 90, 177, 270])
def test_a_turned_page_gives_its_boards_upright_and_in_order(degrees):
    turned = PAGE.rotate(degrees, Image.BICUBIC, expand=True, fillcolor="white")
    assert puzzles(saved(turned, "JPEG")) == BOARDS


def test_the_halos_of_a_sharpening_camera_are_no_ink_and_a_shadow_is_no_shading():
    photograph = photographed(PAGE, random.Random(3), (1500, 2000))
    found = formats.read_all(saved(photograph.filter(ImageFilter.UnsharpMask(2, 130, 0)), "JPEG"))
    assert [(one.puzzle, one.seen.is_shaded) for one in found] == [(one, False) for one in BOARDS]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"])
def test_every_kind_of_picture_is_read_or_if_cut_short_refused(kind):
    data = saved(scanned(ALONE, random.Random(kind)), kind)
    assert puzzles(data) == [LEVEL]
    for length in (20, 200, len(data) // 2):
        (error,) = formats.read_all(data[:length])
        assert "damaged" in str(error)


def test_each_page_of_a_tiff_is_read():
    found = formats.read_all(saved(ALONE, "TIFF", save_all=True, append_images=[PAGE]))
    assert [(one.seen.page, one.puzzle) for one in found] == [(1, LEVEL)] + [(2, b) for b in BOARDS]


def test_a_camera_s_tags_do_no_harm_even_if_one_is_mistyped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Software] = 6, "abc"
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.ExposureTime: 0.01}
    data = saved(ALONE.rotate(90), "JPEG", exif=exif)
    mistyped = data.replace(b"\x01\x31\x00\x02", b"\x01\x1a\x00\x02")  # Text as a resolution.
    assert mistyped != data
    assert puzzles(data) == puzzles(mistyped) == [LEVEL]


def test_a_board_whose_numbers_do_not_tell_which_way_is_up_is_doubted():
    bare = catalog.find("campaign/20").puzzle
    bare = type(bare).from_borders(bare.grid, bare.borders, {0: 0})
    askew = image_of(booklet(["", ("", bare)])).rotate(2, Image.BICUBIC, fillcolor="white")
    (document,) = formats.read_all(saved(askew))
    assert document.puzzle == bare
    assert document.seen.doubts.way_up


def test_a_text_that_begins_like_a_picture_is_text():
    link = formats.write(LEVEL, "url")
    for words in ("BMT round", "GIF89", "About %PDF-1.7 files"):
        assert puzzles(f"{words}\n{link}".encode()) == [LEVEL]


def test_small_thin_numbers_in_dim_light_are_not_lost():
    page = image_of(booklet(["", ("", LEVEL)], style=Style(in_corner=True)))
    dim = page.filter(ImageFilter.GaussianBlur(1)).point(lambda value: 0.4 * value)
    dim = ImageOps.expand(ImageOps.expand(dim, 100, "black"), 10, "white")
    assert puzzles(saved(dim.rotate(1, Image.BICUBIC))) == [LEVEL]
