"""Sound effects and the garden's ambience, or silence where there is no audio device."""

from contextlib import suppress
from typing import Literal, TypeAlias, get_args

import pygame

from aqre.paths import ASSETS
from aqre.saves.settings import SettingsFile

Effect: TypeAlias = Literal["shade", "white", "clear", "undo", "hint", "conflict", "win"]


class Sounds:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._effects: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        """Start the mixer. Until this succeeds, everything else is silent."""
        folder = ASSETS / "sounds"
        with suppress(pygame.error):
            pygame.mixer.init(buffer=1024)
            pygame.mixer.music.load(folder / "ambience.wav")
            self._effects = {n: pygame.mixer.Sound(folder / f"{n}.wav") for n in get_args(Effect)}
        self.tune()

    def tune(self, *, hushed: bool = False) -> None:
        """Bring the ambience in line with the settings."""
        if not self._effects:
            return
        settings, music = self._settings.now, pygame.mixer.music
        if settings.sound and settings.ambience and not hushed:
            music.set_volume(settings.ambience / 100)
            if not music.get_busy():
                music.play(loops=-1, fade_ms=1500)
        else:
            music.stop()

    def play(self, effect: Effect) -> None:
        settings = self._settings.now
        if settings.sound and (sound := self._effects.get(effect)):
            sound.fadeout(25)  # A stroke restarts its sound instead of piling it up.
            sound.set_volume(settings.volume / 100)
            sound.play()

    def close(self) -> None:
        self._effects = {}
        pygame.mixer.quit()
