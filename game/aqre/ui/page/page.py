"""What a scene shows, written down as cards, controls and strokes to be painted later."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import dist
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pygame import FRect, Rect, Surface

from aqre.language import say
from aqre.ui.input.actions import Action
from aqre.ui.page import icons, shapes, text
from aqre.ui.page.controls import Area, Button, Control
from aqre.ui.page.icons import Icon
from aqre.ui.page.text import BODY, LABEL, Align, TextStyle
from aqre.ui.page.theme import Palette

if TYPE_CHECKING:
    from aqre.ui.board.picture import Picture
    from aqre.ui.board.viewport import Viewport

Stroke: TypeAlias = Callable[[Surface], object]
Tip: TypeAlias = tuple[Action | str, str]
"""An action, or words for an input, and what it does here."""

GAP = 8
RADIUS = 8
ROW = 36
"""The height of a button."""
_ICON, _GIVE, _BAR, _ENDLESS = 20, 56, 10, 4000
FOOT = 36
"""The strip under the cards that holds the prompts."""


class Box(FRect):
    """A rectangle in layout units, which hands out pieces of itself."""

    def cut_top(self, height: float, gap: float = GAP) -> "Box":
        piece = Box(self.x, self.y, self.width, height)
        self.update(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return piece

    def cut_bottom(self, height: float, gap: float = GAP) -> "Box":
        piece = Box(self.x, self.bottom - height, self.width, height)
        self.height -= height + gap
        return piece

    def cut_left(self, width: float, gap: float = GAP) -> "Box":
        piece = Box(self.x, self.y, width, self.height)
        self.update(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return piece

    def cut_right(self, width: float, gap: float = GAP) -> "Box":
        piece = Box(self.right - width, self.y, width, self.height)
        self.width -= width + gap
        return piece

    def columns(self, count: int, gap: float = GAP) -> list["Box"]:
        rest, width = Box(self), (self.width - gap * (count - 1)) / count
        return [rest.cut_left(width, gap) for _ in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        rest, height = Box(self), (self.height - gap * (count - 1)) / count
        return [rest.cut_top(height, gap) for _ in range(count)]

    def cells(self, rows: int, columns: int, gap: float = GAP) -> list["Box"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def inset(self, by: float) -> "Box":
        return Box(self.inflate(-2 * by, -2 * by))

    def middle(self, width: float, height: float) -> "Box":
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)


class Frame(NamedTuple):
    """A frame says how a page lies in its window: how large, for which hand, and how scrolled."""

    magnified: float = 1
    left_handed: bool = False
    offset: tuple[float, float] = (0, 0)
    """The pixels by which it is scrolled."""
    give: int = 0
    """How far a card that was narrowed to the window gives way: first in height, then in width."""


class Lettering(NamedTuple):
    """A text or a label, and the room that it was given."""

    rect: Rect
    words: str
    face: str
    pixels: int

    @property
    def ink(self) -> Rect:
        """Return the room that it takes at its full size, whether or not its box has that much."""
        height = text.fit(self.words, self.face, self.pixels, (self.rect.width, 99_999)).tops[-1]
        return Rect(self.rect.topleft, (self.rect.width, height))


class Page:
    """Scenes lay out in units, of which any window has at least 960×720, or if it is a
    `portrait` one, 720×960. Enlarged text makes the units larger, and the cards are then
    narrowed to the window, and scroll.

    Writing a page is cheap, so it is written again after every input, and painted at most once
    a frame.
    """

    def __init__(
        self,
        size: tuple[int, int],
        palette: Palette,
        now: float,
        mouse: tuple[int, int],
        frame: Frame,
    ) -> None:
        self.size = size
        self._mouse = mouse
        self.palette = palette
        self.now = now
        """Game time, in seconds."""
        self.frame, self.enlarged = frame, frame.magnified > 1
        self.portrait = size[1] > size[0] and not self.enlarged
        self.plain_scale = min(max(size) / 960, min(size) / 720)
        self.scale = self.plain_scale * frame.magnified
        self.narrow = self.enlarged and self.room.width < 640
        """Whether enlarged text leaves too little width for columns side by side."""
        self.focus: str | None = None
        self.scrolled: Rect | None = None
        """All that scrolls, if it is too large for the `window`."""
        self.window = self.view
        self.can_give = False
        self.has_pane = False
        """Whether the cards stay put, so that only the words of a `pane` scroll."""
        self.pane_words: list[str] = []
        self.lettering: list[Lettering] = []
        self.cards: list[Rect] = []
        self.stones: list[Rect] = []
        self.shortcuts: dict[Action, Callable[[], object]] = {}
        self.wells: list[Rect] = []
        self.covered = Rect(0, 0, 0, 0)
        """A part that the strokes paint over entirely, so that nothing need be drawn under it."""
        self.controls: list[Control] = []
        self.strokes: list[Stroke] = []
        self.texts: list[tuple[Rect, str]] = []
        self.board: tuple[Picture, Viewport, Callable[[int], bool]] | None = None
        """For a screen reader: what the board shows, where, and how to select a cell."""
        self.prompts: Sequence[Tip] = ((Action.CONFIRM, say("Choose")), (Action.BACK, say("Back")))
        self.moving = False
        """Set while composing or painting, if the next frame will differ with time alone."""
        self.cut_short: list[str] = []
        """The texts that did not fit when the page was painted."""

    @property
    def room(self) -> Box:
        """The part of the window that cards may cover."""
        (width, height), edge = self.size, 8 if self.enlarged else 16
        return Box(edge, edge, width / self.scale - 2 * edge, height / self.scale - edge - FOOT)

    @property
    def view(self) -> Rect:
        """The same in pixels."""
        return self.rect(self.room)

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def rect(self, box: FRect) -> Rect:
        scale = self.scale
        left, top = round(box.x * scale), round(box.y * scale)
        right, bottom = round(box.right * scale), round(box.bottom * scale)
        return Rect(left, top, right - left or 1, bottom - top or 1)

    def card(self, box: Box, padding: float = 20) -> Box:
        """Lay a sheet of paper on the table, and return the room inside it."""
        if self.enlarged:
            give = self.frame.give
            width = min(box.width, self.room.width + _GIVE * max(0, give - 1))
            self.can_give = width < box.width
            box = self.place(
                box.middle(width, box.height * (min(1.3, box.width / width) if give else 1))
            )
        self.cards.append(self.rect(box))
        return box.inset(padding)

    def place(self, box: Box) -> Box:
        """Move a box into the room, or if it is too large, to where it has been scrolled."""
        room, offset = self.room, [0.0, 0.0]
        box = Box(box.clamp(room))
        for axis in (0, 1):
            if (excess := (box.size[axis] - room.size[axis]) * self.scale) > 2:
                offset[axis] = round(max(0, min(excess, self.frame.offset[axis])))
                box[axis] = room[axis] - offset[axis] / self.scale
                self.scrolled = self.rect(box)
        self.frame = self.frame._replace(offset=(offset[0], offset[1]))
        return box

    @contextmanager
    def pane(self, box: Box) -> Iterator[Box]:
        """Give room for words. If the page `has_pane`, they keep their size and scroll there."""
        if not self.has_pane:
            yield box
            return
        strokes, texts, window = len(self.strokes), len(self.lettering), self.rect(box)
        offset = self.frame.offset[1]
        yield Box(box.x, box.y - offset / self.scale, box.width - _BAR, _ENDLESS)
        said = self.lettering[texts:]
        self.pane_words = [one.words for one in said]
        whole = window.move(0, -offset)
        whole.height = max((one.ink.bottom for one in said), default=0) - whole.top
        if whole.height > window.height + 2:
            self.scrolled, self.window = whole, window
        self.strokes.insert(strokes, lambda target: target.set_clip(window))
        self.strokes.append(lambda target: target.set_clip(None))

    def stone(self, box: Box) -> None:
        """Lay the stone that a board is printed on."""
        self.stones.append(self.rect(box))

    def sheet(
        self, title: str, back: Callable[[], object], height: float = 668, narrow: float = 1240
    ) -> tuple[Box, Box]:
        """A large titled card with a Back button. Returns its body and the rest of its head.

        `narrow` is its height on a narrow page.
        """
        self.portrait |= self.enlarged and self.room.width < 928
        turned = (
            688,
            narrow
            if self.narrow
            else min(908 if self.enlarged else self.room.height, height * 1.55),
        )
        body = self.card(self.room.middle(*(turned if self.portrait else (928, height))), 24)
        head = body.cut_top(ROW + 4, 16)
        corner = head.cut_right(max(96, text.width_of(say("Back"), LABEL) + 48), 16)
        self.button(corner, "back", say("Back"), back, shortcut=Action.BACK, icon=Icon.BACK)
        if self.narrow:  # The rest of the head gets a row of its own.
            self.text(head, title, text.TITLE, middle=True)
            body.top, body.height = body.top - 12, body.height + 12
            head = body.cut_top(ROW + 6)
            return body, head
        room = min(text.width_of(title, text.TITLE) + 12, head.width * 0.42)
        self.text(head.cut_left(room), title, text.TITLE, middle=True)
        return body, head

    def grid(self, box: Box, count: int, across: int, least: float, gap: float = GAP) -> list[Box]:
        """Places for tiles, with fewer `across` on a narrow page so that each is `least` wide."""
        across = (
            max(1, min(across, int((box.width + gap) // (least + gap)))) if self.narrow else across
        )
        return box.cells(-(-count // across), across, gap)

    def well(self, box: Box) -> None:
        """A slightly sunken patch of the card."""
        self.wells.append(self.rect(box))

    def rule(self, box: Box, colour: str | None = None) -> None:
        """A fine line that parts one thing on a card from the next."""
        rect = self.rect(box)
        self.strokes.append(lambda target: target.fill(colour or self.palette.well, rect))

    def text(
        self,
        box: Box,
        words: str,
        style: TextStyle = BODY,
        colour: str | None = None,
        *,
        align: Align = "left",
        middle: bool = False,
        spoken: str | None = None,
    ) -> None:
        """A screen reader is told the words, or what is `spoken` in their place."""
        rect, pixels, ink = self.rect(box), self.pixels(style.size), colour or self.palette.ink

        def paint(target: Surface) -> None:
            image, whole = text.block(words, style.face, pixels, ink, rect.size, align)
            across, down = rect.width - image.get_width(), rect.height - image.get_height()
            x = {"left": 0, "centre": across // 2, "right": across}[align]
            target.blit(image, (rect.x + x, rect.y + (down // 2 if middle else 0)))
            if not whole:
                self.cut_short.append(words)

        if told := words if spoken is None else spoken:
            self.texts.append((rect, told))
        if words:
            self.strokes.append(paint)
            self._note(rect, words, style)

    def _note(self, rect: Rect, words: str, style: TextStyle) -> None:
        if self.enlarged:
            face = text.face_for(words, style.face)
            self.lettering.append(Lettering(rect, words, face, self.pixels(style.size)))

    def height_of(self, box: Box, words: str, style: TextStyle) -> float:
        """How much of a box a text would take."""
        size, room = self.pixels(style.size), self.rect(box).size
        return (
            text.block(words, style.face, size, self.palette.ink, room, "left").image.height
            / self.scale
        )

    def image(self, box: Box, make: Callable[[int], Surface], meaning: str = "") -> None:
        """A square picture in the middle of the box, made for the side it is given in pixels.
        A screen reader is told its `meaning`."""
        rect = self.rect(box)
        if meaning:
            self.texts.append((rect, meaning))

        def paint(target: Surface) -> None:
            picture = make(min(rect.size))
            target.blit(picture, picture.get_rect(center=rect.center))

        self.strokes.append(paint)

    def button(
        self,
        box: Box,
        id: str,
        label: str,
        press: Callable[[], object],
        *,
        shortcut: Action | None = None,
        icon: Icon | Callable[[int], Surface] | None = None,
        enabled: bool = True,
        chosen: bool = False,
        primary: bool = False,
        quiet: bool = False,
        costly: bool = False,
        pad: str = "",
    ) -> None:
        """`icon` may also be any square picture, made for the side it is given in pixels."""
        button = Button(id, self.rect(box), label, press, shortcut, enabled, chosen, primary)
        button.quiet, button.costly, button.pad = quiet, costly, pad
        self.controls.append(button)
        self._note(button.rect.inflate(-self.pixels(6), -self.pixels(2)), label, LABEL)
        palette = self.palette
        ink = palette.faint if not enabled else palette.on_accent if primary else palette.ink
        pen = palette.accent if enabled and not primary else ink
        make = partial(icons.drawn, icon, pen) if isinstance(icon, Icon) else icon
        self.strokes.append(partial(self._paint_label, button, make, ink))

    def _paint_label(
        self, button: Button, icon: Callable[[int], Surface] | None, ink: str, target: Surface
    ) -> None:
        """A label and its icon, together in the middle of a button. A long label ousts the icon."""
        rect, label, side = button.rect, button.label, self.pixels(_ICON)
        before = side + self.pixels(6) if label else side
        width, size = rect.width - self.pixels(6), self.pixels(LABEL.size)
        if icon and label:
            face = text.face_for(label, LABEL.face)
            beside = text.fit(label, face, size, (width - before, rect.height))
            icon = icon if beside.size >= size * 0.85 else None
        before *= bool(icon)
        words, whole = text.block(
            label, LABEL.face, size, ink, (width - before, rect.height - self.pixels(2)), "centre"
        )
        left = rect.centerx - (before + (words.width if label else 0)) // 2
        if icon:
            target.blit(icon(side), (left, rect.centery - side // 2))
        target.blit(words, words.get_rect(left=left + before, centery=rect.centery))
        if not whole:
            self.cut_short.append(label)

    def shortcut(self, action: Action, press: Callable[[], object]) -> None:
        """Let an action's key or pad button work here, though no control for it is on show."""
        self.shortcuts[action] = press

    def tile(
        self,
        box: Box,
        press: Callable[[], object],
        id: str,
        *,
        enabled: bool = True,
        label: str = "",
    ) -> None:
        """A large blank button to draw on. `label` is the name that the caller draws on it.

        It is no pygame_gui button: those are drawn at 16 times their area, which is slow here.
        """
        self.controls.append(Button(id, self.rect(box), label, press, enabled=enabled, tile=True))
        rect, palette = self.rect(box), self.palette
        colours = (palette.button, palette.edge) if enabled else (palette.paper, palette.well)
        if enabled and rect.collidepoint(self._mouse):
            colours = (palette.button_hover, palette.accent)
        radius, line = self.pixels(RADIUS), self.pixels(1)
        self.strokes.append(lambda target: shapes.box(target, rect, radius, *colours, line))

    def area(self, box: Box, id: str) -> Rect:
        self.controls.append(Area(id, self.rect(box)))
        return self.rect(box)

    def stepper(
        self,
        box: Box,
        id: str,
        name: str,
        value: str,
        change: Callable[[int], object],
        width: float = 72,
    ) -> None:
        """A labelled value between − and + buttons."""
        more, shown, less = box.cut_right(44, 0), box.cut_right(width, 0), box.cut_right(44)
        self.text(box, name, middle=True)
        self.button(less, f"{id}-less", "−", lambda: change(-1))
        self.text(shown, value, LABEL, align="centre", middle=True)
        self.button(more, f"{id}-more", "+", lambda: change(1))

    def usable(self, focus: str | None) -> str | None:
        """Where a focus belongs. From a control that is gone or disabled it returns to the board,
        or where there is none, moves to a neighbour or the first control."""
        current = self.control(focus)
        if current and current.enabled:
            return focus
        enabled = [control for control in self.controls if control.enabled]
        board = next((control for control in enabled if isinstance(control, Area)), None)
        if current and not board:
            enabled.sort(key=lambda control: dist(control.rect.center, current.rect.center))
        return board.id if board else next((control.id for control in enabled), None)

    def control(self, id: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id), None)

    def control_at(self, point: tuple[int, int]) -> Control | None:
        if self.scrolled and point[1] >= self.view.bottom:  # It has scrolled out of sight.
            return None
        return next((c for c in self.controls if c.rect.collidepoint(point)), None)
