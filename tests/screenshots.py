"""Plays the game to take the manual's pictures. It needs the project installed with `-e`."""

import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from PIL import Image

from aqre import formats
from aqre.content import catalog
from aqre.session.attempt import Result
from player import Player

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def save(player, name):
    player.wait(0.5)
    image = Image.frombytes("RGB", player.screen.size, pygame.image.tobytes(player.screen, "RGB"))
    image.save(IMAGES / f"{name}.jpg", quality=88, subsampling=0)


def main():
    player = Player((1440, 810))
    player.stage.settings.change(reduced_motion=True)
    for entry in catalog.campaign()[:14]:
        player.stage.progress.record(entry, Result(0, 49))
    player.stage.changed()
    save(player, "garden")
    player.paste(formats.write(catalog.find("bank/08x08-probe-3").puzzle, "url"))
    while True:
        player.keys("h")
        player.settle()
        player.keys("h")
        chain = player.scene.coach.explanation.deduction.chain
        if chain >= 3 and player.scene.attempt.hints > 34:
            break
        player.keys("h")
    save(player, "play")
    player.click("Leave", "Editor")
    player.stage.settings.change(theme="evening")
    player.paste(formats.write(catalog.find("bank/10x10-probe-1").puzzle, "url"))
    player.settle()
    save(player, "editor")
    player.app.close()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["AQRE_HOME"] = home
        main()
