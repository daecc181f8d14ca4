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
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

import pygame

from aqre import formats
from aqre.app import App
from aqre.content import catalog
from aqre.engine.grid import Grid, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle, Region
from aqre.engine.search import solve
from aqre.scenes.play.scene import Play
from aqre.ui import allocator
from aqre_tools.bench import memory, movements
from aqre_tools.bench.puzzles import HELP, load
from aqre_tools.commands.window import editor

SIZE = (1920, 1080)
_FRAMES, _LAUNCHES, _IDLE_SECONDS = 360, 9, 36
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
    parser.add_argument("--frames-only", action="store_true", help="skip launching and idling")
    arguments = parser.parse_args(argv)
    puzzles = load(arguments.puzzles)
    largest = max(puzzles, key=lambda puzzle: puzzle.grid.all.bit_count())
    with tempfile.TemporaryDirectory() as home:
        os.environ["AQRE_HOME"] = home
        size = f"window_width = {SIZE[0]}\nwindow_height = {SIZE[1]}\n"
        Path(home, "settings.toml").write_text(size, encoding="utf-8")
        if not arguments.frames_only:
            _launch()
        allocator.return_large_blocks()  # As the game does when it starts.
        for puzzle in (catalog.campaign()[0].puzzle, largest):
            _play(puzzle, solve(puzzle).solutions[0])
        _play(*_patchwork(Grid(64, 64)))
        if not arguments.frames_only:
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


def _play(puzzle: Puzzle, answer: Marks) -> None:
    """Time each kind of moving frame beside a plain blit and flip of the whole window."""
    print(f"{puzzle.grid.width}×{puzzle.grid.height}")
    app = _open(puzzle)
    play, picture = app.stage.top, app.window.get_surface().copy()
    assert isinstance(play, Play)
    for name, script in movements.SCRIPTS.items():
        ours, plain = [], []
        for _ in islice(script(app, play, answer), _FRAMES):
            app.stage.needs_painting = True  # An idle frame would flatter the figure.
            start = time.process_time()
            app.frame()
            middle = time.process_time()
            app.window.get_surface().blit(picture)
            app.window.flip()
            ours.append(1000 * (middle - start))
            plain.append(1000 * (time.process_time() - middle))
        print(
            f"  {name}: a frame takes {median(ours):.2f} ms, "
            f"{median(ours) / median(plain):.2f}× a blit and flip ({median(plain):.2f} ms); "
            f"99% take under {quantiles(ours, n=100, method='inclusive')[-1]:.1f} ms"
        )
    app.close()
    print(f"  peak memory {memory.peak()}")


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


def _patchwork(grid: Grid) -> tuple[Puzzle, Marks]:
    """Random regions, all numbered, and an answer: as busy a board as there is to draw."""
    luck = random.Random(0)
    borders = Borders(*(sum(1 << c for c in each(grid.all) if luck.random() < 0.6) for _ in "ab"))
    # One white cell in every four, across and down, staggered so that the shading joins.
    places = ((row, (0, 2, 1, 3)[row % 4]) for row in range(grid.height))
    white = sum(
        1 << grid.cell(row, c) for row, first in places for c in range(first, grid.width, 4)
    )
    regions = (Region(room, (room & ~white).bit_count()) for room in borders.rooms(grid))
    return Puzzle.from_regions(grid, regions), Marks(grid.all & ~white, white)
