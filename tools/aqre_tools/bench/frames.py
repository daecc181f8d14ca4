"""The game's frame costs, idle load, launch time and memory, at 1920×1080.

Run it on a display of at least that size, or with SDL_VIDEODRIVER=dummy.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

import pygame

from aqre import formats
from aqre.app import App
from aqre.engine.grid import Grid, each
from aqre.engine.puzzle import Borders, Puzzle, Region
from aqre.saves.settings import SettingsFile
from aqre.saves.storage import Notices
from aqre.ui import allocator
from aqre_tools.bench import memory
from aqre_tools.bench.puzzles import HELP, load
from aqre_tools.commands.window import editor

SIZE = (1920, 1080)
_FRAMES, _LAUNCHES, _IDLE_SECONDS = 600, 9, 36
_KEYS = (pygame.K_RIGHT, pygame.K_s, pygame.K_DOWN, pygame.K_w, pygame.K_RIGHT, pygame.K_s)
_BARE = f"""
import os, pygame
pygame.display.init()
window = pygame.Window("bare", {SIZE})
window.get_surface().fill("white")
window.flip()
os._exit(0)
"""
_GAME = """
import os
from aqre.ui import allocator
from aqre.app import App
from aqre_tools.cli import main
App.run = lambda app: (app.first_frame(), {}, os._exit(0))
main([])
"""


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="frames", description=__doc__)
    parser.add_argument("puzzles", type=Path, help=f"{HELP}; the largest is played")
    puzzles = load(parser.parse_args(argv).puzzles)
    largest = max(puzzles, key=lambda puzzle: puzzle.grid.all.bit_count())
    with tempfile.TemporaryDirectory() as home:
        os.environ["AQRE_HOME"] = home
        SettingsFile(Notices()).change(window_width=SIZE[0], window_height=SIZE[1])
        _launch()
        allocator.return_large_blocks()  # As the game does when it starts.
        for puzzle in (largest, _patchwork(Grid(64, 64))):
            _play(puzzle)
        for minimised in (False, True):
            _idle(largest, minimised=minimised)
    return 0


def _launch() -> None:
    def seconds(script: str) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
        return time.perf_counter() - start

    scripts = (
        _BARE,
        _GAME.format("None"),
        _GAME.format("allocator.return_large_blocks(), app.frame(0)"),
    )
    rounds = [[seconds(script) for script in scripts] for _ in range(_LAUNCHES)]
    bare, first, whole = map(median, zip(*rounds, strict=True))
    print(f"launch: a bare window takes {bare * 1000:.0f} ms")
    for name, time_taken in (("first frame", first), ("with the garden behind it", whole)):
        print(f"  {name}: {time_taken * 1000:.0f} ms, {time_taken / bare:.2f}×")


def _open(puzzle: Puzzle) -> App:
    app = App(editor)
    app.window.size = SIZE
    app.stage.top.receive([formats.Document(puzzle)])
    for _ in range(60):
        app.frame()
    return app


def _play(puzzle: Puzzle) -> None:
    """Every frame takes a key that moves or marks, and is timed beside a plain blit and flip."""
    app, ours, plain = _open(puzzle), [], []
    picture = app.window.get_surface().copy()
    for frame in range(_FRAMES):
        key = _KEYS[frame % len(_KEYS)]
        if frame // (3 * puzzle.grid.width) % 2:  # Turn back, to keep crossing the board.
            key = {pygame.K_RIGHT: pygame.K_LEFT, pygame.K_DOWN: pygame.K_UP}.get(key, key)
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key))
        start = time.perf_counter()
        app.frame()
        middle = time.perf_counter()
        app.window.get_surface().blit(picture)
        app.window.flip()
        ours.append(1000 * (middle - start))
        plain.append(1000 * (time.perf_counter() - middle))
    app.close()
    print(
        f"{puzzle.grid.width}×{puzzle.grid.height}: a frame takes {median(ours):.2f} ms, "
        f"{median(ours) / median(plain):.2f}× a blit and flip ({median(plain):.2f} ms); "
        f"99% take under {quantiles(ours, n=100)[-1]:.1f} ms; peak memory {memory.peak()}"
    )


def _idle(puzzle: Puzzle, *, minimised: bool) -> None:
    """The real loop, for one whole cycle of the drifting petal."""
    app = _open(puzzle)
    if minimised:
        pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    pygame.time.set_timer(pygame.QUIT, 1000 * _IDLE_SECONDS, loops=1)
    start = time.process_time()
    app.run()
    share = (time.process_time() - start) / _IDLE_SECONDS
    print(f"{'minimised' if minimised else 'idle'}: {share:.1%} of a core")


def _patchwork(grid: Grid) -> Puzzle:
    """Random regions, all numbered: as busy a board as there is to draw."""
    luck = random.Random(0)
    borders = Borders(*(sum(1 << c for c in each(grid.all) if luck.random() < 0.6) for _ in "ab"))
    return Puzzle.from_regions(grid, (Region(r, r.bit_count() // 2) for r in borders.rooms(grid)))
