"""These tasks go through the game's window, where the longest frame matters as well as the wait."""

import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import pygame

from aqre.app import App
from aqre.engine.marks import Colour
from aqre_tools.commands.window import editor

_SIZE, _RATE = (1920, 1080), 60


class Player:
    """A player works a new game's window. The times are those of the latest `do`."""

    def __init__(self) -> None:
        self.app = App(editor)
        self.stage, self.app.window.size = self.app.stage, _SIZE
        self.wait, self.frames = 0.0, [0.0]
        for _ in range(5):  # The art is drawn in the background, once the size has settled.
            self.app.frame(1)
            sleep(0.1)

    def do(self, *acts: Callable[[], object]) -> None:
        """Do each act in a frame, and let frames pass until the game has answered it."""
        began, clock, self.frames = perf_counter(), pygame.Clock(), []
        for act in acts:
            self._frame(act)
            while self._is_waiting:
                clock.tick(_RATE)
                self._frame(lambda: None)
        self.wait = perf_counter() - began

    def drop(self, file: str = "puzzle.txt", scenes: tuple[str, ...] = ("Play",)) -> None:
        self.do(partial(self.app.read_file, Path(file)))
        assert self.scene in scenes, f"{file} was refused"

    def choose(self, *buttons: str) -> None:
        """Click each button in turn."""
        self.do(*(partial(self.click, button) for button in buttons))

    def click(self, name: str) -> None:
        button: Any = self.stage.page.control(name)
        button.press()

    def _frame(self, act: Callable[[], object]) -> None:
        start = perf_counter()
        act()
        self.app.frame()
        self.frames.append(perf_counter() - start)

    @property
    def scene(self) -> str:
        return type(self.stage.top).__name__

    @property
    def _is_waiting(self) -> bool:
        is_reviewing = self.scene == "Win" and self.stage.spare.busy
        # The checkout beside ours may have other names for its screens.
        is_shown_waiting = self.scene in ("Waiting", "Making", "Reading")
        return self.stage.worker.busy or is_reviewing or is_shown_waiting


def times(task: Callable[[Player], None]) -> list[float]:
    player = Player()
    try:
        task(player)
    finally:
        player.app.close()
    return [player.wait, max(player.frames)]


def new_puzzle(choices: dict[str, str], seed: int, player: Player) -> None:
    random.seed(seed)
    player.stage.settings.change(new_puzzle=choices)
    player.choose("puzzles", "new-puzzle", "play")
    assert player.scene == "Play", "the puzzle was refused"


def moves() -> Any:
    """Return the moves of the puzzle's walkthrough, in the form that `api.review` takes."""
    return json.loads(Path("moves.json").read_bytes())


def _press(key: str) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key), mod=0))


def _in_play(player: Player, *buttons: str) -> None:
    player.drop()
    player.choose(*buttons)


def _frame(player: Player) -> None:
    """Take a key that moves or marks in every frame. The wait is that of the mean frame."""
    player.drop()
    player.do(*(partial(_press, key) for key in ("right", "s", "down", "w") * 30))
    player.wait /= len(player.frames)


def _review(player: Player) -> None:
    """Make the last move of a solve, wait for its review, and open that."""
    player.drop()
    play: Any = player.stage.top
    for row, column, colour in moves():
        cell = play.marking.cursor.cell = play.entry.puzzle.grid.cell(row - 1, column - 1)
        play.attempt.mark(1 << cell, Colour(colour))
    play.attempt.mark(1 << cell, None)
    player.do(partial(_press, colour[0]), partial(player.click, "review"))


def _verdict(player: Player, name: str = "puzzle.txt") -> None:
    player.do(player.app.menu.edit)
    player.drop(name, ("Editor",))


def _number(player: Player) -> None:
    _verdict(player, "bare.txt")
    player.choose("finish", "number-it")


TASKS: dict[str, Callable[[Player], None]] = {
    "read": Player.drop,
    "read picture": lambda player: player.drop("picture.png", ("PictureCheck", "Comparing")),
    "merge": lambda player: player.drop("other-computer", ("Confirm",)),
    "hint": lambda player: _in_play(player, "hint"),
    "explain": lambda player: _in_play(player, "more", "walkthrough"),
    "print": lambda player: _in_play(player, "more", "share", "pdf"),
    "frame": _frame,
    "review": _review,
    "verdict": _verdict,
    "number": _number,
}
