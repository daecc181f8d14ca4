from itertools import combinations, pairwise
from typing import get_args

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre.saves.settings import ThemeName
from aqre.ui.garden.blooms import PETALS, flower, icon, petal
from aqre.ui.garden.growth import Growth
from aqre.ui.garden.scenery import garden, table

LIGHTS = get_args(ThemeName)
LEVELS = range(20)
CREAM, SLATE = "#f7f1e3", "#2b2c3a"


def changes(first, second, by=24):
    """The pixels at which two opaque pictures clearly differ."""
    mask = pygame.mask.from_threshold(first, 0, (by, by, by, 255), second)
    mask.invert()
    return mask


def on(colour, image):
    ground = pygame.Surface(image.size, depth=32)
    ground.fill(colour)
    ground.blit(image)
    return ground


def first(orchids):
    return Growth(frozenset(range(1, orchids + 1)))


def brightness(picture):
    return sum(pygame.transform.average_color(picture)[:3]) / 3


@settings(max_examples=12)
@given(st.tuples(st.integers(1, 700), st.integers(1, 400)), st.sampled_from(LIGHTS))
def test_backdrops_fill_any_window(size, light):
    for picture in (garden(size, light, Growth(frozenset({1, 2}), (1, 3), 9)), table(size, light)):
        assert picture.size == size
        assert not picture.get_flags() & pygame.SRCALPHA


@pytest.mark.parametrize("size", [(400, 300), (630, 270), (200, 356)])
def test_daylight_leaves_no_row_or_column_unpainted(size):
    picture = table(size, "day")
    dark = pygame.mask.from_threshold(picture, (20, 22, 26), (2, 2, 2, 255))
    assert dark.count() < min(size) / 4


@pytest.mark.parametrize("draw", [lambda *args: garden(*args, first(20)), table])
def test_day_is_brightest_and_contrast_is_very_dark(draw):
    day, evening, contrast = (brightness(draw((320, 180), light)) for light in LIGHTS)
    assert day > evening + 30
    assert evening > contrast + 20
    assert contrast < 25


@pytest.mark.parametrize("width", [400, 533])
def test_each_bloom_shows_to_the_right_of_the_menu(width):
    height = 300
    pictures = [garden((width, height), "day", first(blooms)) for blooms in range(21)]
    for before, after in pairwise(pictures):
        bloom = changes(before, after)
        assert bloom.count() > 100
        assert min(part.left for part in bloom.get_bounding_rects()) > 0.52 * height


def test_the_same_garden_is_drawn_every_time():
    one, other = (garden((320, 180), "evening", first(20)) for _ in range(2))
    assert changes(one, other, by=1).count() == 0


def test_twenty_flowers_differ_on_a_level_card():
    cards = [on(CREAM, flower(level, 48, True)) for level in LEVELS]
    assert min(changes(*pair).count() for pair in combinations(cards, 2)) > 48 * 48 / 8


@pytest.mark.parametrize("level", LEVELS)
def test_flower_and_bud_show_on_paper_and_on_slate(level):
    bloom, bud = flower(level, 48, True), flower(level, 48, False)
    for ground in (CREAM, SLATE):
        blank = on(ground, pygame.Surface((48, 48), pygame.SRCALPHA))
        assert changes(on(ground, bloom), blank).count() > 200
        assert changes(on(ground, bud), blank).count() > 200
        assert changes(on(ground, bud), on(ground, bloom)).count() > 200


def test_nothing_is_cut_off_by_its_square():
    side = 301
    images = [flower(level, side, is_open) for level in LEVELS for is_open in (True, False)]
    images += [*(petal(kind, side) for kind in range(PETALS)), icon(side)]
    for image in images:
        assert image.size == (side, side)
        drawn = image.get_bounding_rect(min_alpha=128)
        assert image.get_rect().inflate(-2, -2).contains(drawn)
        assert drawn.height > side / 2
