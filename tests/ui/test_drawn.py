"""Controls and their labels really appear on the screen, where the page says that they are."""

import pygame
import pytest

from aqre.ui.page import text
from aqre.ui.page.controls import Button, Field, Slider
from tour import TOUR, prepare


def like(surface, colour, within):
    return pygame.mask.from_threshold(surface, colour, (within,) * 3 + (255,))


def best_match(screen, rect, label, ink, page):
    """The share of a label's solid pixels that are found in a place, where it fits best."""
    font = text.font(text.face_for(label, text.LABEL.face), page.pixels(text.LABEL.size))
    wanted = pygame.mask.from_surface(font.render(label, True, ink), 230)
    found = like(screen.subsurface(rect), ink, 45)
    (width, height), (room_width, room_height) = wanted.get_size(), rect.size
    down = (room_height - height) // 2
    offsets = [(x, y) for x in range(room_width - width + 1) for y in range(down - 4, down + 5)]
    if found.count() > rect.width * rect.height / 3:  # A fill of the ink's colour is no label.
        return 0
    return max(found.overlap_area(wanted, offset) for offset in offsets) / wanted.count()


@pytest.mark.parametrize("theme", ["day", "evening"])
def test_every_control_and_label_is_painted(player, theme):
    prepare(player)
    player.stage.settings.change(theme=theme, reduced_motion=True)
    labels = 0
    for name in TOUR:
        player.click(name)
        player.wait(0.1)
        page, screen = player.stage.page, player.screen
        palette = page.palette
        for control in page.controls:
            inside = screen.subsurface(control.rect.inflate(-6, -6).clip(screen.get_rect()))
            area = inside.width * inside.height
            if isinstance(control, Slider | Field):
                assert like(inside, palette.paper, 2).count() < area, control.id
            if not isinstance(control, Button) or not control.enabled:
                continue
            if control.primary:
                assert like(inside, palette.accent, 40).count() > area / 2, control.id
            if control.label and not control.tile:
                ink = palette.on_accent if control.primary else palette.ink
                assert best_match(screen, control.rect, control.label, ink, page) > 0.85, control.id
                labels += 1
    assert labels > 200
