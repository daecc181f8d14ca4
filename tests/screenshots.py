"""Plays the game to take the manual's pictures. It needs the project installed with `-e`."""

import os
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from PIL import Image

from aqre import formats
from aqre.content import catalog
from aqre.engine.marks import BLANK, Colour
from aqre.engine.walkthrough import steps
from aqre.scenes.play.scene import Play
from aqre.session.attempt import Result
from player import Player

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
LETTERS = "aqre/10/13/016bvkvfiua02afm8prpn400es4840480qa6ee465666069e-39a2126a0"


def save(player, name):
    for _ in range(3):  # The garden is drawn by a thread, in real time.
        time.sleep(0.5)
        player.wait(2)
    image = Image.frombytes("RGB", player.screen.size, pygame.image.tobytes(player.screen, "RGB"))
    image.save(IMAGES / f"{name}.jpg", quality=86, subsampling=0)


def back_to_the_menu(player):
    while player.where != "Menu":
        player.stage.pop()
    player.app.frame()


def show_a_what_if(player, entry):
    """Play up to the first what-if of a fair length, and stop on the rule that it breaks."""
    player.stage.open(Play, entry)
    marks = BLANK
    for step in steps(entry.puzzle):
        if step.technique == "probe" and step.chain >= 4:
            break
        marks = marks.plus(step.marks)
    player.scene.attempt.mark(marks.shaded, Colour.SHADED)
    player.scene.attempt.mark(marks.white, Colour.WHITE)
    player.keys("h")
    player.until(lambda: player.scene.coach.explanation)
    player.keys(". " * (len(player.scene.coach.explanation.frames) - 2))


def main():
    player = Player((1440, 810))
    course = catalog.pack(catalog.COURSE)
    for entry in (*catalog.campaign()[:14], *course.entries()[:45]):
        player.stage.progress.record(entry, Result(0, 49))
    player.stage.open(Play, catalog.campaign()[8])
    player.app.frame()
    player.deduce(player.keys)
    save(player, "win")
    back_to_the_menu(player)
    save(player, "garden")
    player.stage.settings.change(theme="evening")
    player.click("Learn")
    save(player, "learn")
    player.stage.settings.change(theme="day")
    back_to_the_menu(player)
    show_a_what_if(player, course.find("what-if-09"))
    save(player, "play")
    back_to_the_menu(player)
    player.click("Editor")
    player.paste(f"[Four letters]({formats.write(formats.read(LETTERS), 'url')})")
    player.settle()
    save(player, "editor")
    player.app.close()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["AQRE_HOME"] = home
        main()
