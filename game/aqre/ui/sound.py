"""The game plays effects and the garden's ambience, or is silent where there is no audio device."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Literal, TypeAlias, get_args

import pygame

from aqre.paths import ASSETS
from aqre.saves.settings import SettingsFile

Effect: TypeAlias = Literal["shade", "white", "clear", "settle", "undo", "hint", "conflict", "win"]


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence standard error, to which ALSA writes its complaints if there is no sound card."""
    with ExitStack() as undo:
        with suppress(OSError):
            if sys.platform == "linux":
                undo.callback(os.close, kept := os.dup(2))
                undo.callback(os.dup2, kept, 2)
                with Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), 2)
        yield


class Sounds:
    """This plays the sounds as loudly as the settings say."""

    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._effects: dict[str, list[pygame.mixer.Sound]] = {}
        """These are the takes of each effect, with the one heard last at the end."""
        self._luck = Random()

    def open(self) -> None:
        """Start the mixer. Until this succeeds, everything else is silent."""
        folder = ASSETS / "sounds"
        with suppress(pygame.error):
            with _quietly():
                pygame.mixer.init(buffer=1024)
            pygame.mixer.music.load(folder / "ambience.wav")
            self._effects = {
                name: [pygame.mixer.Sound(take) for take in sorted(folder.glob(f"{name}*.wav"))]
                for name in get_args(Effect)
            }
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
        """Play one of an effect's takes, but never the same one twice running."""
        settings = self._settings.now
        if settings.sound and (takes := self._effects.get(effect)):
            takes[-1].fadeout(25)  # A stroke restarts its sound instead of piling it up.
            takes.append(takes.pop(self._luck.randrange(max(1, len(takes) - 1))))
            takes[-1].set_volume(settings.volume / 100)
            takes[-1].play()

    def close(self) -> None:
        self._effects = {}
        pygame.mixer.quit()
