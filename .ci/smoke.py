"""Plays the game in a real window with xdotool: `python .ci/smoke.py HOME COMMAND...`.

It takes a hint, wins level 1, makes a puzzle and exports a PDF, and judges by the files that the
game writes to HOME. A second, invisible copy is given the same input, to tell where to click.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
SCREEN = tuple(map(int, os.environ.get("SMOKE_SCREEN", "1280x800").split("x")))
PATIENCE = 120


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def wait_for(what, condition, game):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if game.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"smoke: {what} never came")
        time.sleep(0.3)


def play(home, game):
    from player import Player

    shadow = Player(SCREEN)

    def click(point, button=1):
        xdotool("mousemove", *point, "sleep", 0.15, "click", button, "sleep", 0.6)
        shadow.drag(point, button=button)

    def press(*names):
        for name in names:
            click(shadow.control(name).rect.center)
            time.sleep(0.8)

    def best():
        path = home / "progress.toml"
        return list(tomllib.loads(path.read_text())["best"].values()) if path.exists() else []

    wait_for("the window", (home / "settings.toml").exists, game)
    time.sleep(float(os.environ.get("SMOKE_SETTLE", "5")))
    # Weston follows the X pointer by its steps, and may start elsewhere. A corner makes them agree.
    xdotool("mousemove", *SCREEN, "sleep", 0.3, "mousemove", 0, 0, "sleep", 0.3)
    press("play")
    xdotool("key", "h", "sleep", os.environ.get("SMOKE_SETTLE", "5"))
    shadow.keys("h")
    shadow.until(lambda: shadow.scene.attempt.hints)
    grid = shadow.scene.attempt.puzzle.grid
    for cell, shaded in shadow.answer():
        if shadow.where == "Play" and not shadow.scene.attempt.marks.at(cell):
            click(shadow.at(*grid.place(cell)), 1 if shaded else 3)
            if shaded:
                press("Shade")
    wait_for("the win", best, game)
    if best()[0]["hints"] != 1:
        sys.exit(f"smoke: the win should have one hint, but is {best()}")
    if picture := os.environ.get("SMOKE_PICTURE"):
        subprocess.run(["import", "-window", "root", picture], check=True)
    press("leave", "puzzles", "new-puzzle", "play")
    wait_for("the new puzzle", lambda: any(home.glob("puzzles/*.toml")), game)
    shadow.until(lambda: shadow.where == "Play")
    time.sleep(1)
    press("more", "share", "pdf")
    wait_for("the PDF", lambda: any(home.glob("exports/*.pdf")), game)
    press("close", "leave", "back", "back", "quit")
    shadow.app.close()


def main():
    home, *command = sys.argv[1:]
    shutil.rmtree(home, ignore_errors=True)
    game = subprocess.Popen([*command, "--fullscreen"], stdin=subprocess.DEVNULL)
    try:
        with tempfile.TemporaryDirectory() as other:
            os.environ.update(AQRE_HOME=other, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
            play(Path(home), game)
        if status := game.wait(PATIENCE):
            sys.exit(f"smoke: the game ended with status {status}")
    finally:
        game.kill()
    print("smoke: took a hint, won level 1, made a puzzle and exported a PDF.")


if __name__ == "__main__":
    main()
