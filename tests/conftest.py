import os

import pytest
from hypothesis import settings

from aqre import language
from aqre_tools import translations

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LANGUAGE"] = "en"
translations.compile_all()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own folder for settings and progress."""
    folder = tmp_path / "home"
    monkeypatch.setenv("AQRE_HOME", str(folder))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    # The file chooser begins there. Windows finds that folder without those variables.
    monkeypatch.setattr("platformdirs.user_downloads_dir", lambda: str(tmp_path))
    return folder


@pytest.fixture(autouse=True)
def english_again():
    yield
    language.use("en")


@pytest.fixture
def launch():
    """Starts the game. Starting it again first closes the copy that is running."""
    from player import Player

    running = []

    def start(size=None):
        if running:
            running.pop().app.close()
        running.append(Player(size))
        return running[0]

    yield start
    if running:
        running.pop().app.close()


@pytest.fixture
def player(launch):
    return launch()


@pytest.fixture
def pad(player):
    from player import Pad

    pad = Pad(player)
    yield pad
    pad.unplug()


@pytest.fixture(params=["keyboard", "pad"])
def press(request, player):
    """Presses keys, or the pad's buttons that do the same."""
    return player.keys if request.param == "keyboard" else request.getfixturevalue("pad").press
