"""Random input across every scene. AQRE_MONKEY_EVENTS=100000 makes it the long run."""

import gc
import os
import random
import sys
from collections import Counter
from pathlib import Path

import pygame

from aqre.language import say
from aqre.ui.input.bindings import BINDINGS
from aqre.ui.window import return_large_blocks
from player import link, open_board, unique_link

EVENTS = int(os.environ.get("AQRE_MONKEY_EVENTS", "4000"))
SEED = int(os.environ.get("AQRE_MONKEY_SEED", "1"))
KEYS = [key.split("+")[-1] or "+" for binding in BINDINGS.values() for key in binding.keys]
KEYS += [*"23456789/", "home", "end", "left shift"]
MODS = [0] * 8 + [pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT]
DOORS = ["play", "Campaign", "New puzzle", "Puzzle bank", "My puzzles", "how-to-play", "Settings"]
DOORS += ["Learn", "Learn", "Daily", "Daily"]
PASTES = [open_board(1, 1), open_board(30, 9), unique_link(), "aqre/4/3/9", "<img src=x> é 蘭"]
PASTES += [link("*aa*/b**c/bddc", "symmetry", "balance", a=2), "aqre/v:/4/3/901s4g1"]


def events(rng, player):
    """One random act, as the events that it sends."""
    width, height = player.screen.get_size()
    anywhere = (rng.randint(-20, width + 20), rng.randint(-20, height + 20))
    act = rng.choices(range(9), [30, 26, 12, 8, 12, 4, 3, 1, 0.15])[0]
    if act == 0:
        key = pygame.key.key_code(rng.choice(KEYS))
        yield pygame.KEYDOWN, {"key": key, "mod": rng.choice(MODS)}
        if rng.random() < 0.95:
            yield pygame.KEYUP, {"key": key}
    elif act == 1:
        rect = rng.choice(player.stage.page.controls).rect
        point = (rng.randrange(rect.left, rect.right), rng.randrange(rect.top, rect.bottom))
        yield pygame.MOUSEBUTTONDOWN, {"pos": point, "button": 1}
        yield pygame.MOUSEBUTTONUP, {"pos": point, "button": 1}
    elif act == 2:
        kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
        yield kind, {"pos": anywhere, "button": rng.randint(1, 5)}
    elif act == 3:
        yield pygame.MOUSEMOTION, {"pos": anywhere, "rel": (0, 0), "buttons": (0, 0, 0)}
    elif act == 4:
        fields = {"instance_id": rng.randint(90, 91), "button": rng.randrange(16)}
        yield pygame.CONTROLLERBUTTONDOWN, fields
        if rng.random() < 0.8:
            yield pygame.CONTROLLERBUTTONUP, fields
    elif act == 5:
        value = rng.choice([0, 0, 9000, 32767, -32768])
        yield (
            pygame.CONTROLLERAXISMOTION,
            {"instance_id": 90, "axis": rng.randrange(6), "value": value},
        )
    elif act == 6:
        yield pygame.MOUSEWHEEL, {"x": 0, "y": rng.randint(-4, 4)}
        yield pygame.TEXTINPUT, {"text": rng.choice(["a", "7", "<b>", "蘭", "\t"])}
    elif act == 7:
        pygame.scrap.put_text(rng.choice(PASTES))
        yield (
            rng.choice([pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED]),
            {"instance_id": 90},
        )
    else:
        player.app.window.size = (rng.randint(640, 1400), rng.randint(480, 900))
        yield pygame.WINDOWSIZECHANGED, {}


def resident_megabytes():
    """Where the system tells it, this also counts what SDL holds."""
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def test_random_input_raises_nothing_and_leaks_nothing(player, monkeypatch):
    return_large_blocks()  # As the game does when it starts.
    rng, seen, sizes = random.Random(SEED), Counter(), []
    monkeypatch.setattr(player.stage, "quit", lambda: None)
    for quarter in range(1, 5):
        while seen.total() < EVENTS * quarter // 4:
            if rng.random() < 0.003:  # Chance alone seldom wins.
                player.stage.settings.change(keys={})
                if player.where == "Play" and player.scene.entry.level == 1:
                    player.stage.inputs.stop_repeating()
                    player.drag(player.at(0, 0))
                    if player.where == "Play":  # Events that were waiting may have left it.
                        player.win(lambda keys: player.where == "Play" and player.keys(keys))
            if rng.random() < 0.006:  # Nor does it often find its way back to the menu.
                player.app.frame()
                while len(player.stage.scenes) > 1:
                    player.stage.pop()
                player.click(say(rng.choice([*DOORS, "Editor", "Editor"])))
            for kind, fields in events(rng, player):
                pygame.event.post(pygame.event.Event(kind, **fields))
                seen[player.where] += 1
            if rng.random() < 0.5:
                player.app.frame(rng.choice([0.004, 0.016, 0.2]))
        gc.collect()
        sizes.append((len(gc.get_objects()), resident_megabytes()))
    monkeypatch.undo()
    print(dict(seen), sizes)
    assert len(seen) >= 8
    (objects, megabytes), (last_objects, last_megabytes) = sizes[1], sizes[3]
    assert last_objects - objects < 20_000
    assert last_megabytes - megabytes < 40
