"""Run outside the checkout: the installed game has its art, sounds and levels, hints and prints."""

import os
import sys
import time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

from aqre import language
from aqre.app import App
from aqre.content import catalog
from aqre.paths import ASSETS
from aqre_tools import cli
from aqre_tools.commands.window import editor


def main():
    assert ASSETS.is_relative_to(sys.prefix), ASSETS
    assert (len(catalog.campaign()), len(catalog.bank()) >= 60) == (20, True)
    assert {"de", "ja", "zh"} <= set(language.available())
    app = App(editor)
    app.finish_starting()
    assert pygame.mixer.music.get_busy()
    app.frame()
    for key in (pygame.K_RETURN, pygame.K_h):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
    app.frame()
    deadline = time.monotonic() + 60
    while not app.stage.top.attempt.hints:
        assert time.monotonic() < deadline, "no hint came"
        app.frame()
        time.sleep(0.01)
    app.menu.edit()
    app.frame()
    app.close()
    for ending in ("pdf", "png", "svg"):
        assert cli.main(["print", "course/14-01", "--steps", "-o", f"page.{ending}"]) == 0
    assert cli.main(["print", "course/14-01", "-o", "board.pdf"]) == 0
    assert cli.main(["solve", "board.pdf"]) == 0
    print("The installed game starts, gives a hint, prints and reads its print.")


if __name__ == "__main__":
    main()
