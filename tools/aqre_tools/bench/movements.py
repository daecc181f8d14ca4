"""Scripts that keep a board moving, for the frame benchmark. Each yields before a timed frame."""

from collections.abc import Iterator
from itertools import count

import pygame

from aqre.app import App
from aqre.engine.grid import Cells, each, first
from aqre.engine.marks import Colour, Marks
from aqre.scenes.play.scene import Play
from aqre.ui.board.motion import SETTLING
from aqre.ui.board.picture import FLOWERING

_RATE = 60
_KEYS = (pygame.K_RIGHT, pygame.K_s, pygame.K_DOWN, pygame.K_w, pygame.K_RIGHT, pygame.K_s)
_TURNED = {pygame.K_RIGHT: pygame.K_LEFT, pygame.K_DOWN: pygame.K_UP}


def _landing(app: App, play: Play, answer: Marks) -> Iterator[None]:
    """Every frame takes a key that moves or marks, so several marks are always landing."""
    for frame in count():
        key = _KEYS[frame % len(_KEYS)]
        turned = frame // (3 * play.entry.puzzle.grid.width) % 2  # To keep crossing the board.
        _press(_TURNED.get(key, key) if turned else key)
        yield


def _hover(app: App, play: Play, answer: Marks) -> Iterator[None]:
    """The pointer is on another cell in every frame."""
    view = play.marking.cursor.viewport
    places = (view.cell_rect(cell).center for cell in each(view.grid.all))
    in_sight = [place for place in places if view.rect.collidepoint(place)]
    for frame in count():
        place = in_sight[frame % len(in_sight)]
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(0,) * 3))
        yield


def _settling(app: App, play: Play, answer: Marks) -> Iterator[None]:
    """The largest numbered region gets its last mark, again and again."""
    region = max((cells for cells, _ in play.entry.puzzle.quotas), key=int.bit_count)
    while True:
        _finish(app, play, answer, region)
        yield from [None] * round(SETTLING * _RATE)


def _flowering(app: App, play: Play, answer: Marks) -> Iterator[None]:
    """The board is won, with the win's card beside it, and the win is taken back."""
    while True:
        _finish(app, play, answer, play.entry.puzzle.grid.all)
        yield from [None] * round(FLOWERING * _RATE)
        assert play.attempt.solved
        _press(pygame.K_u)
        app.frame()


SCRIPTS = {"landing": _landing, "hover": _hover, "settling": _settling, "flowering": _flowering}


def _finish(app: App, play: Play, answer: Marks, cells: Cells) -> None:
    """Leave only these cells marked, but for the first, and press the key that marks that one."""
    cursor, last = play.marking.cursor, first(cells)
    play.attempt.mark(play.entry.puzzle.grid.all, None)
    for colour in Colour:
        play.attempt.mark(answer.of(colour) & cells & ~(1 << last), colour)
    cursor.cell = last
    cursor.viewport.follow(1 << last)
    right, wrong = (pygame.K_s, pygame.K_w)[:: 1 if answer.shaded >> last & 1 else -1]
    _press(wrong)  # Through the scene, so that it takes in the marks above.
    for _ in range(3):
        app.frame(0.25)
    _press(right)


def _press(key: int) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=key))
