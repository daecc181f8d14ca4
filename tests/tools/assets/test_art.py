from xml.etree import ElementTree

import pygame
import pytest

from aqre.paths import ASSETS
from aqre.ui.garden.artwork import Artwork
from aqre.ui.garden.blooms import PETALS
from aqre_tools.assets.art import drawings
from aqre_tools.assets.glasshouse import BOARD_SHADING
from aqre_tools.assets.tabletop import FALLEN
from aqre_tools.reference import is_legal

FILES = sorted((ASSETS / "art").glob("*.svg"))
STANDING = [f"plant-{level:02}" for level in range(20)] + ["great-moth", "board", "teacup"]


def test_the_shipped_art_is_what_the_builder_draws():
    built = dict(drawings())
    shipped = {path.stem: path.read_text(encoding="ascii") for path in FILES}
    assert [name for name in built | shipped if built.get(name) != shipped.get(name)] == []


def test_the_art_uses_only_what_the_loader_draws():
    tags = {node.tag.split("}")[1] for path in FILES for node in ElementTree.parse(path).iter()}
    painted = {"g", "path", "linearGradient", "radialGradient", "stop"}
    assert tags == painted | {"svg", "defs", "metadata", "pin"}


@pytest.mark.parametrize("name", STANDING)
def test_no_leaf_is_cut_off_by_its_box(name):
    art = Artwork(name)
    margin = 40
    view = art.box.inflate(2 * margin, 2 * margin)
    drawn = art.render(view.size, view).get_bounding_rect(min_alpha=100)
    assert pygame.Rect((margin, margin), art.box.size).contains(drawn)


def test_the_game_knows_every_petal():
    assert len(FALLEN) == PETALS


def test_the_board_on_the_table_obeys_the_rules():
    assert is_legal([[0] * 5] * 5, {}, BOARD_SHADING)
