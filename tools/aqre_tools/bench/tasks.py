"""A task is something that a user can ask for, through the API, the command or the window.

This module and `window` also run on other checkouts, so they keep to names that seldom change.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit
from typing import Any

from aqre import api
from aqre_tools.bench import window

PUZZLE, BARE = Path("puzzle.txt"), Path("bare.txt")
_KINDS = {
    **dict.fromkeys(("gentle", "easy", "medium", "hard", "expert"), "difficulty"),
    **dict.fromkeys(("quota", "quad", "bridge", "probe", "search"), "grade"),
    **dict.fromkeys(("borders", "symmetry", "paint", "balance"), "variants"),
}
"""This gives the option that asks for each kind of new puzzle."""
_CALLS: dict[str, Callable[[api.Puzzle], object]] = {
    "solve": api.solve,
    "rate": api.rate,
    "hint": api.hint,
    "explain": api.explain,
    "review": lambda puzzle: api.review(puzzle, window.moves()),
    "count": lambda _: api.count(api.read(BARE), 1000),
    "number": lambda _: api.number(api.read(BARE)),
    "read": lambda _: api.read(PUZZLE),
    "read picture": lambda _: api.read(Path("picture.png")),
}
_COMMANDS = {
    **{name: f"{name} puzzle.txt" for name in ("solve", "rate", "hint", "explain")},
    "solve list": "solve links.txt",
    "count": "count bare.txt --limit 1000",
    "number": "number bare.txt",
    "read picture": "convert picture.png --to url",
    "print": "print puzzle.txt --steps -o steps.pdf",
}
NAMES = [
    *(f"api {name}" for name in _CALLS),
    *(f"command {name}" for name in _COMMANDS),
    *(f"window {name}" for name in ("launch", *window.TASKS)),
    *(f"{door} new {kind}" for door in ("api", "command") for kind in _KINDS),
    *(f"window new {kind}" for kind, option in _KINDS.items() if option != "grade"),
]
_RUN = "import sys; from aqre_tools.cli import main; sys.exit(main())"
_END_AT_ONCE = "import os, aqre.app; aqre.app.App.finish_starting = lambda app: os._exit(0); "


def serve() -> None:
    """Answer each line of standard input with its task's times, or with none if that fails."""
    for name, folder, seed in map(json.loads, sys.stdin):
        with chdir(folder), TemporaryDirectory() as home:
            os.environ["AQRE_HOME"] = home
            try:
                seconds = _times(name, api.read(PUZZLE).width, seed)
            except Exception as error:  # A size is refused, or an old checkout lacks the task.
                print(f"{name} was not timed: {error!r}", file=sys.stderr)
                seconds = []
        print(json.dumps(seconds), flush=True)


def command(words: str, before: str = "") -> list[float]:
    """Time `aqre` in a process of its own, which first runs the code `before`."""
    line = [sys.executable, "-c", before + _RUN, *words.split()]
    return [timeit(partial(subprocess.run, line, capture_output=True, check=True), number=1)]


def _times(name: str, side: int, seed: int) -> list[float]:
    """Return the seconds that a task takes, and in the window those of its longest frame too."""
    door, _, task = name.partition(" ")
    if (kind := task.removeprefix("new ")) in _KINDS:
        return _new_puzzle(door, side, seed, kind)
    if door == "api":
        return _call(_CALLS[task])
    if door == "command":
        return command(_COMMANDS[task])
    if door == "peer":
        from aqre_tools.bench.peers import SOLVERS

        return _call(SOLVERS[task])
    if task == "launch":
        return command("play puzzle.txt", _END_AT_ONCE)
    return window.times(window.TASKS[task])


def _new_puzzle(door: str, side: int, seed: int, kind: str) -> list[float]:
    options: dict[str, Any] = {_KINDS[kind]: kind}
    if door == "api":
        return _call(lambda _: api.generate(side, side, seed=seed, **options))
    if door == "command":
        flag = _KINDS[kind].removesuffix("s")
        return command(f"generate --size {side}x{side} --seed {seed} --{flag} {kind}")
    choices = {"width": str(side), "height": str(side), "difficulty": "medium"} | options
    return window.times(partial(window.new_puzzle, choices, seed))


def _call(function: Callable[[api.Puzzle], object]) -> list[float]:
    """Return the best of up to five calls in half a second, each with the engine's caches empty."""
    runs: list[float] = []
    while len(runs) < 5 and sum(runs) < 0.5:
        engine = [module for name, module in sys.modules.items() if "aqre.engine" in name]
        for value in (value for module in engine for value in vars(module).values()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
        runs.append(timeit(partial(function, api.read(PUZZLE)), "import gc; gc.enable()", number=1))
    return [min(runs)]
