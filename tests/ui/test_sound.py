from itertools import pairwise
from typing import get_args

import pygame
import pytest

from aqre.ui.sound import Effect


def heard(act):
    """The samples of each sound that begins."""
    pygame.mixer.stop()
    act()
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_sound().get_raw() for channel in channels if channel.get_busy()]


@pytest.mark.parametrize("effect", get_args(Effect))
def test_every_effect_sounds_and_a_frequent_one_is_never_the_same_twice_running(player, effect):
    sounds = player.stage.sounds
    sounds.open()
    takes = [take for _ in range(40) for take in heard(lambda: sounds.play(effect))]
    assert len(takes) == 40
    if effect in ("shade", "white", "clear", "settle"):
        assert len(set(takes)) >= 3
        assert all(one != other for one, other in pairwise(takes))
