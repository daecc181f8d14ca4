"""With no terminal, an error reaches the player in a message box and a log."""

import sys

import pygame
import pytest

from aqre import formats
from aqre.app import App
from aqre_tools import launcher
from on_disk import on_disk
from player import unique_link


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, words, *__: shown.append(words))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    return shown


def test_a_file_that_cannot_be_opened(boxes, monkeypatch, tmp_path, home):
    (path := tmp_path / "cut.txt").write_text("aqre/4/3/9")
    monkeypatch.setattr(sys, "argv", ["Aqre", str(path)])
    assert launcher.main() == 2
    assert "cut off" in boxes[0] and str(home / "aqre.log") in boxes[0]
    assert "cut off" in (home / "aqre.log").read_text()


def test_an_unexpected_error_saves_the_last_move_first(boxes, monkeypatch, home):
    frame = App.frame

    def mark_then_fail(app, elapsed):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=0))
        frame(app, 0)
        raise ZeroDivisionError("on purpose")

    monkeypatch.setattr(App, "frame", mark_then_fail)
    monkeypatch.setattr(App, "_end_on_signals", lambda _: None)
    monkeypatch.setattr(sys, "argv", ["Aqre", "play", unique_link()])
    assert launcher.main() == 2
    assert "did not expect" in boxes[0] and "on purpose" in (home / "aqre.log").read_text()
    assert on_disk().unfinished.load(formats.read(unique_link()).puzzle).marks.shaded == 1
