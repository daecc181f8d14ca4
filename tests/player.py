"""Drives the game as a player does: by posting events and letting frames pass."""

import ctypes
import time
from collections import deque
from pathlib import Path
from unittest.mock import patch

import pygame

from aqre import api, formats
from aqre.app import App
from aqre.content import catalog
from aqre.engine.grid import each
from aqre.engine.marks import Colour
from aqre.engine.search import solve
from aqre.session.draft import Draft
from aqre.ui.board.cursor import step
from aqre.ui.dispatch import towards
from aqre.ui.input import STEPS
from aqre.ui.page import Page
from aqre_tools.commands.window import editor
from boards import puzzle_of

_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_ONE_PRESS_AWAY = {"Play": "more", "Editor": "more", "Menu": "puzzles", "Puzzles": "back"}


class Player:
    def __init__(self, size=None, *, minimised=False):
        self.app = App(editor)
        self.stage = self.app.stage
        pygame.event.clear()
        if minimised:  # Nothing is painted then, which saves time.
            pygame.event.post(pygame.event.Event(pygame.WINDOWMINIMIZED))
        if size:
            self.resize(size)
        self.app.frame()

    @property
    def scene(self):
        return self.stage.top

    @property
    def where(self):
        return type(self.scene).__name__

    @property
    def screen(self):
        return self.app.window.get_surface()

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))
        self.app.frame()

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.app.frame(0.1)

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.app.frame()
            time.sleep(0.005)

    def settle(self):
        """Wait for the worker to finish all that it was asked."""
        self.until(lambda: not self.stage.worker.busy)

    def resize(self, size):
        self.app.window.size = size
        self.wait(0.5)

    def key(self, name, kind=pygame.KEYDOWN):
        *mods, key = name.split("+") if name != "+" else [name]
        self.post(kind, key=pygame.key.key_code(key), mod=sum(_MODS[m] for m in mods), unicode="")

    def keys(self, names):
        for name in names.split():
            self.key(name)
            self.key(name, pygame.KEYUP)

    def type(self, words):
        for letter in words:
            self.post(pygame.TEXTINPUT, text=letter)

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.keys("ctrl+v")

    def down(self, point, button=1, clicks=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=point, button=button, clicks=clicks)

    def double_click(self, point):
        for clicks in (1, 2):
            self.down(point, clicks=clicks)
            self.up(point)

    def move(self, point):
        self.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(0, 0, 0))

    def up(self, point, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=point, button=button)

    def drag(self, start, *points, button=1):
        self.down(start, button)
        for point in points:
            self.move(point)
        self.up((start, *points)[-1], button)

    def control(self, name):
        """The control with this id, or else the button that a player would know by this label."""
        page = self.stage.page
        labelled = (c for c in page.controls if getattr(c, "label", None) == name)
        control = page.control(name) or next(labelled, None)
        assert control, f"{self.where} has no {name}, only {[c.id for c in page.controls]}"
        return control

    def shows(self, name):
        return any(name in (c.id, getattr(c, "label", None)) for c in self.stage.page.controls)

    def read(self):
        """All the text that the screen shows, but for the labels of its controls."""
        with patch.object(Page, "text", autospec=True, side_effect=Page.text) as text:
            self.stage.changed()
            self.app.frame()
        return [call.args[2] for call in text.call_args_list]

    def scroll_to(self, key):
        """Turn the wheel until a control is in view, and return its middle."""
        for _ in range(60):
            page, (x, y) = self.stage.page, self.control(key).rect.center
            view = page.view.inflate(-page.pixels(32), -page.pixels(32))
            if page.has_pane or not page.scrolled or view.collidepoint(x, y):
                return x, y
            self.move((1, 1))
            up = (y < view.top) - (y >= view.bottom)
            right = 0 if up else (x >= view.right) - (x < view.left)
            self.post(pygame.MOUSEWHEEL, x=right, y=up)
        raise AssertionError(f"{key} cannot be scrolled to in {self.where}")

    def click(self, *keys):
        """Click each control. One that is not on show is looked for one press away."""
        for key in keys:
            if self.where in _ONE_PRESS_AWAY and not self.shows(key):
                self.drag(self.scroll_to(_ONE_PRESS_AWAY[self.where]))
            self.drag(self.scroll_to(key))
            if self.stage.scenes and self.where == "MyPuzzles":
                self.until(lambda: not self.stage.library.index.busy)

    @property
    def cursor(self):
        return getattr(self.scene, "marking", self.scene).cursor

    def at(self, row, column):
        """The middle of a cell on the screen."""
        view = self.cursor.viewport
        return view.cell_rect(view.grid.cell(row, column)).center

    @property
    def rows(self):
        attempt = self.scene.attempt
        return attempt.marks.rows(attempt.puzzle.grid)

    def route(self, key):
        """The directions that take the focus to a control, never crossing the board."""
        key = self.control(key).id
        queue, seen = deque([(self.control(self.scene.focus), [])]), set()
        while queue:
            control, way = queue.popleft()
            if control.id == key:
                return way
            for action, by in STEPS.items():
                sideways = by[1] and type(control).__name__ in ("Slider", "Field")
                beyond = towards(self.stage.page, control, *by)
                if beyond.id not in seen and beyond.id != "board" and not sideways:
                    seen.add(beyond.id)
                    queue.append((beyond, [*way, action.value]))
        raise AssertionError(f"{key} cannot be reached in {self.where}")

    def reach(self, key, press):
        """Move the focus to a control with `press`, which is `keys` or a pad's `press`."""
        if self.where in ("Play", "Editor") and press != self.keys and not self.shows(key):
            press("tab")
        elif self.where in _ONE_PRESS_AWAY and not self.shows(key):
            self.choose(_ONE_PRESS_AWAY[self.where], press)
        key = self.control(key).id
        if self.scene.focus == "board" and self.where in ("Play", "Editor") and press != self.keys:
            while self.scene.focus == "board":  # Start opens More, so a pad walks off the board.
                press("right")
        elif self.scene.focus == "board":
            press("tab")
        for _ in range(40):  # One step at a time, since the worker's answers can change the page.
            if self.scene.focus != key:
                press(self.route(key)[0])
        assert self.scene.focus == key, f"{key} was not reached in {self.where}"

    def choose(self, key, press):
        self.reach(key, press)
        press("return")

    def goto(self, cell, press):
        grid = self.cursor.viewport.grid
        ways = {self.cursor.cell: []}
        for here in (queue := [self.cursor.cell]):
            if cell in ways:
                break
            for action, way in STEPS.items():
                if (there := step(grid, here, *way)) not in ways:
                    ways[there] = [*ways[here], action.value]
                    queue.append(there)
        press(" ".join(ways[cell]))

    def answer(self):
        """Each cell of the puzzle in play, and whether it is shaded."""
        puzzle = self.scene.attempt.puzzle
        solution = solve(puzzle).solutions[0]
        return [(cell, solution.at(cell) is Colour.SHADED) for cell in each(puzzle.grid.all)]

    def paint(self, cells):
        """Shade cells with the keyboard, sending a whole row's keys in one frame."""
        grid = self.cursor.viewport.grid
        self.goto(0, self.keys)
        for row in range(grid.height):
            columns, way = range(grid.width), pygame.K_LEFT if row % 2 else pygame.K_RIGHT
            for column in reversed(columns) if row % 2 else columns:
                for key in (pygame.K_s, way) if cells >> grid.cell(row, column) & 1 else (way,):
                    for kind in (pygame.KEYDOWN, pygame.KEYUP):
                        pygame.event.post(pygame.event.Event(kind, key=key, mod=0, unicode=""))
            self.keys("down")

    def deduce(self, press):
        """Win in the order of the logic, where `win` copies the answer."""
        puzzle = self.scene.attempt.puzzle
        for row, column, colour in (cell for one in api.explain(puzzle) for cell in one.cells):
            self.goto(puzzle.grid.cell(row - 1, column - 1), press)
            press(colour[0])

    def win(self, press):
        scene = self.scene
        for cell, shaded in self.answer():
            if self.scene is not scene:  # The rest was marked already.
                break
            self.goto(cell, press)
            press("s" if shaded else "w")


class Pad:
    """SDL's virtual controller. `press` takes the names of the keys that do the same."""

    def __init__(self, player):
        root = Path(pygame.__file__).parent
        places = ("../pygame_ce.libs/libSDL2-2*", "SDL2.dll", ".dylibs/libSDL2-2*")
        self.sdl = ctypes.CDLL(str(next(path for p in places for path in root.glob(p))))
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.player = player
        self.plug()

    def plug(self):
        self.index = self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        self.stick = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))
        self.player.app.frame()
        self.player.app.frame()

    def unplug(self):
        if self.stick:
            self.sdl.SDL_JoystickDetachVirtual(self.index)
            self.sdl.SDL_JoystickClose(self.stick)
            self.stick = None
            self.player.app.frame()

    def axis(self, axis, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.stick, axis, ctypes.c_int16(int(value * 32767)))
        self.player.app.frame()

    def hold(self, name, down=True):
        if name in _TRIGGERS:
            self.axis(_TRIGGERS[name], 1 if down else -1)
        else:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{_BUTTONS[name]}")
            self.sdl.SDL_JoystickSetVirtualButton(self.stick, button, down)
            self.player.app.frame()

    def press(self, names):
        for name in names.split():
            self.hold(name)
            self.hold(name, False)


_TRIGGERS = {"delete": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "h": pygame.CONTROLLER_AXIS_TRIGGERRIGHT}
_BUTTONS = {
    **{name: f"DPAD_{name.upper()}" for name in ("up", "down", "left", "right")},
    **{"return": "A", "escape": "B", "s": "X", "w": "Y", "tab": "START", "c": "BACK"},
    **{"u": "LEFTSHOULDER", "y": "RIGHTSHOULDER", "b": "LEFTSTICK", "t": "RIGHTSTICK"},
}


def link(picture, *variants, **clues):
    """Or the text of its level file, if no link can hold it."""
    return formats.text_of(puzzle_of(picture, *variants, **clues))


def open_board(width, height):
    """The link to a board with no borders and no numbers."""
    return link("/".join(["a" * width] * height))


def unique_link(grade="bridge", size=6):
    """The link to a puzzle that the game does not ship, and that has one solution."""
    puzzle = catalog.find(f"bank/{size:02}x{size:02}-{grade}-1").puzzle
    return formats.write(Draft.of(puzzle).rotated().puzzle(), "url")
