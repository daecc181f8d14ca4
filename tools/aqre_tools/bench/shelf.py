"""How long My puzzles holds the game's thread, beside the time that reading every file takes."""

import argparse
import gc
import os
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import pygame

from aqre import formats
from aqre.app import App
from aqre.content import catalog
from aqre.engine.puzzle import Puzzle, Region
from aqre.scenes.menu import doors
from aqre.scenes.menu.puzzles import open_pack
from aqre_tools.commands import positive
from aqre_tools.commands.window import editor

TARGET = 0.1


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench shelf", description=__doc__)
    parser.add_argument("--entries", type=positive, default=10_000, help="default 10000")
    entries = parser.parse_args(argv).entries
    with tempfile.TemporaryDirectory() as home:
        os.environ["AQRE_HOME"] = home
        (folder := Path(home) / "puzzles").mkdir()
        for number in range(entries):
            puzzle = _variant(number)
            path = folder / f"{puzzle.fingerprint}-1.toml"
            path.write_text(formats.write(puzzle, "toml"), encoding="utf-8")
        reading = _timed(lambda: [formats.read_file(path) for path in folder.iterdir()])
        print(f"reading all {entries} files: {reading:.2f} s")
        worst = max(
            _visit(f"{start} launch", entries + n, reading)
            for n, start in enumerate(("first", "second"))
        )
    return 0 if worst < TARGET else 1


def _variant(number: int) -> Puzzle:
    """A different 10×10 puzzle for each number. It need not have a solution."""
    puzzle, regions, rest = catalog.bank()[-1].puzzle, [], number
    for region in puzzle.regions:
        rest, clue = divmod(rest, region.size + 1)
        regions.append(Region(region.cells, clue))
    return replace(puzzle, regions=tuple(regions), title=f"No. {number}")


def _timed(act: Callable[[], object]) -> float:
    start = perf_counter()
    act()
    return perf_counter() - start


def _visit(name: str, fresh: int, reading: float) -> float:
    """Each time runs from an action to the end of its frame. Returns the longest."""
    app = App(editor)
    gc.collect()
    gc.freeze()  # As the game does when it starts.
    stage = app.stage
    doors.play(stage, catalog.bank()[0])  # So that no time below includes loading code or art.
    app.frame()
    stage.pop()
    open_pack(stage, catalog.pack(catalog.CAMPAIGN))
    app.frame()
    stage.pop()

    def step(act: Callable[[], object]) -> float:
        return _timed(act) + _timed(app.frame)

    def paste() -> None:
        pygame.scrap.put_text(formats.write(_variant(fresh), "url"))
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_LCTRL))

    times = {"open": step(lambda: doors.my_puzzles(stage)), "slowest frame while it fills": 0.0}
    filling = perf_counter()
    while stage.library.index.busy:
        times["slowest frame while it fills"] = max(
            times["slowest frame while it fills"], step(lambda: None)
        )
    filling = perf_counter() - filling
    stage.pop()
    times["open again"] = step(lambda: doors.my_puzzles(stage))
    times["paste"] = step(paste)
    app.close()
    shown = ", ".join(f"{what} {seconds * 1000:.0f} ms" for what, seconds in times.items())
    worst = max(times.values())
    print(f"{name}: {shown}; full after {filling:.1f} s")
    print(f"  reading every file takes {reading / worst:.0f} times the longest of these")
    return worst
