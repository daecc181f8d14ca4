"""A page is what a scene shows, written down as cards, controls and strokes to be painted later."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import dist
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeAlias

from pygame import FRect, Rect, Surface

from aqre.language import say
from aqre.ui.input import Action
from aqre.ui.page import shapes, text
from aqre.ui.page.controls import Area, Control, icon_image
from aqre.ui.page.controls import Button as Button
from aqre.ui.page.controls import Icon as Icon
from aqre.ui.page.text import BODY, LABEL, Align, TextStyle
from aqre.ui.page.theme import Palette, Tone

if TYPE_CHECKING:
    from aqre.ui.picture import Picture
    from aqre.ui.viewport import Viewport

Tip: TypeAlias = tuple[Action | str, str]
"""A tip is an action, or words for an input, with what it does here."""

_P = ParamSpec("_P")

GAP = 8
RADIUS = 8
ROW = 36
"""This is the height of a button."""
_ICON, _GIVE, _BAR, _ENDLESS = 20, 56, 10, 4000
FOOT = 36
"""This is the strip under the cards that holds the prompts."""


class LayoutBox(FRect):
    """A box is a rectangle in layout units, which hands out pieces of itself."""

    def cut_top(self, height: float, gap: float = GAP) -> "LayoutBox":
        piece = LayoutBox(self.x, self.y, self.width, height)
        self.update(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return piece

    def cut_bottom(self, height: float, gap: float = GAP) -> "LayoutBox":
        piece = LayoutBox(self.x, self.bottom - height, self.width, height)
        self.height -= height + gap
        return piece

    def cut_left(self, width: float, gap: float = GAP) -> "LayoutBox":
        piece = LayoutBox(self.x, self.y, width, self.height)
        self.update(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return piece

    def cut_right(self, width: float, gap: float = GAP) -> "LayoutBox":
        piece = LayoutBox(self.right - width, self.y, width, self.height)
        self.width -= width + gap
        return piece

    def columns(self, count: int, gap: float = GAP) -> list["LayoutBox"]:
        rest, width = LayoutBox(self), (self.width - gap * (count - 1)) / count
        return [rest.cut_left(width, gap) for _ in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["LayoutBox"]:
        rest, height = LayoutBox(self), (self.height - gap * (count - 1)) / count
        return [rest.cut_top(height, gap) for _ in range(count)]

    def cells(self, rows: int, columns: int, gap: float = GAP) -> list["LayoutBox"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def inset(self, by: float) -> "LayoutBox":
        return self.inflate(-2 * by, -2 * by)

    def middle(self, width: float, height: float) -> "LayoutBox":
        return LayoutBox(self.centerx - width / 2, self.centery - height / 2, width, height)


class Framing(NamedTuple):
    """A framing says how a page lies in its window: how large, for which hand, and how scrolled."""

    magnified: float = 1
    left_handed: bool = False
    is_still: bool = False
    """This says whether the player has asked for reduced motion."""
    offset: tuple[float, float] = (0, 0)
    """These are the pixels by which it is scrolled."""
    give: int = 0
    """A card that was narrowed to the window gives way so far: first in height, then in width."""


class Lettering(NamedTuple):
    """A lettering is a text or a label, with the room that it was given."""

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
    """A page collects what one scene shows.

    Scenes lay out in units, of which any window has at least 960×720, or if it is a `portrait` one,
    720×960. Enlarged text makes the units larger, and the cards are then narrowed to the window,
    and scroll.

    Writing a page is cheap, so it is written again after every input, and painted at most once a
    frame.
    """

    def __init__(
        self,
        size: tuple[int, int],
        palette: Palette,
        now: float,
        mouse: tuple[int, int],
        frame: Framing,
    ) -> None:
        self.size = size
        self._mouse = mouse
        self.palette = palette
        self.now = now
        """This is game time, in seconds."""
        self.frame, self.enlarged = frame, frame.magnified > 1
        self.portrait = size[1] > size[0] and not self.enlarged
        self.plain_scale = min(max(size) / 960, min(size) / 720)
        self.scale = self.plain_scale * frame.magnified
        self.narrow = self.enlarged and self.room.width < 640
        """This says whether enlarged text leaves too little width for columns side by side."""
        self.focus: str | None = None
        self.scrolled: Rect | None = None
        """This is all that scrolls, if it is too large for the `window`."""
        self.window = self.view
        self.can_give = False
        self.has_pane = False
        """This says whether the cards stay put, so that only the words of a `pane` scroll."""
        self.pane_words: list[str] = []
        self.lettering: list[Lettering] = []
        self.cards: list[Rect] = []
        self.stones: list[Rect] = []
        self.shortcuts: dict[Action, Callable[[], object]] = {}
        self.wells: list[Rect] = []
        self.controls: list[Control] = []
        self.strokes: list[Callable[[Surface], object]] = []
        self.texts: list[tuple[Rect, str]] = []
        self.board: tuple[Picture, Viewport, Callable[[int], bool] | None] | None = None
        """This tells a screen reader what the board shows, where, and how to select a cell."""
        self.prompts: list[Tip] = [(Action.CONFIRM, say("Choose")), (Action.BACK, say("Back"))]
        self.moving = False
        """This is set if the next frame will differ with time alone."""
        self.cut_short: list[str] = []
        """These are the texts that did not fit when the page was painted."""

    @property
    def room(self) -> LayoutBox:
        """Return the part of the window that cards may cover."""
        (width, height), edge = self.size, 8 if self.enlarged else 16
        return LayoutBox(
            edge, edge, width / self.scale - 2 * edge, height / self.scale - edge - FOOT
        )

    @property
    def view(self) -> Rect:
        """Return the room in pixels."""
        return self.rect(self.room)

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def rect(self, box: FRect) -> Rect:
        scale = self.scale
        left, top = round(box.x * scale), round(box.y * scale)
        right, bottom = round(box.right * scale), round(box.bottom * scale)
        return Rect(left, top, right - left or 1, bottom - top or 1)

    def card(self, box: LayoutBox, padding: float = 20) -> LayoutBox:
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

    def place(self, box: LayoutBox) -> LayoutBox:
        """Move a box into the room, or if it is too large, to where it has been scrolled."""
        room, offset = self.room, [0.0, 0.0]
        box = box.clamp(room)
        for axis in (0, 1):
            if (excess := (box.size[axis] - room.size[axis]) * self.scale) > 2:
                offset[axis] = round(max(0, min(excess, self.frame.offset[axis])))
                box[axis] = room[axis] - offset[axis] / self.scale
                self.scrolled = self.rect(box)
        self.frame = self.frame._replace(offset=(offset[0], offset[1]))
        return box

    @contextmanager
    def pane(self, box: LayoutBox) -> Iterator[LayoutBox]:
        """Give room for words. If the page `has_pane`, they keep their size and scroll there."""
        if not self.has_pane:
            yield box
            return
        strokes, texts, window = len(self.strokes), len(self.lettering), self.rect(box)
        offset = self.frame.offset[1]
        yield LayoutBox(box.x, box.y - offset / self.scale, box.width - _BAR, _ENDLESS)
        said = self.lettering[texts:]
        self.pane_words = [one.words for one in said]
        whole = window.move(0, -offset)
        whole.height = max((one.ink.bottom for one in said), default=0) - whole.top
        if whole.height > window.height + 2:
            self.scrolled, self.window = whole, window
        self.strokes.insert(strokes, lambda target: target.set_clip(window))
        self.strokes.append(lambda target: target.set_clip(None))

    def sheet(
        self, title: str, back: Callable[[], object], height: float = 668, narrow: float = 1240
    ) -> tuple[LayoutBox, LayoutBox]:
        """Lay a large titled card with a Back button, and return its body and the rest of its head.

        `narrow` is its height on a narrow page.
        """
        self.portrait |= self.enlarged and self.room.width < 928
        if self.narrow:
            height = narrow
        elif self.portrait:
            height = min(908 if self.enlarged else self.room.height, height * 1.55)
        body = self.card(self.room.middle(688 if self.portrait else 928, height), 24)
        head = body.cut_top(ROW + 4, 16)
        corner = head.cut_right(max(96, text.width_of(say("Back"), LABEL) + 48), 16)
        self.button(corner, "back", say("Back"), back, Icon.BACK, Action.BACK)
        if self.narrow:  # The rest of the head gets a row of its own.
            self.text(head, title, text.TITLE, middle=True)
            body.top, body.height = body.top - 12, body.height + 12
            head = body.cut_top(ROW + 6)
            return body, head
        room = min(text.width_of(title, text.TITLE) + 12, head.width * 0.42)
        self.text(head.cut_left(room), title, text.TITLE, middle=True)
        return body, head

    def grid(
        self, box: LayoutBox, count: int, across: int, least: float, gap: float = GAP
    ) -> list[LayoutBox]:
        """Return places for tiles. A narrow page has fewer `across`, each `least` wide."""
        if self.narrow:
            across = max(1, min(across, int((box.width + gap) // (least + gap))))
        return box.cells(-(-count // across), across, gap)

    def draw(
        self, paint: Callable[Concatenate[Surface, _P], object], *args: _P.args, **kwargs: _P.kwargs
    ) -> None:
        """Have a function called with the window and these arguments when the page is painted."""
        self.strokes.append(lambda target: paint(target, *args, **kwargs))

    def stone(self, box: LayoutBox) -> None:
        """Lay the stone that a board is printed on."""
        self.stones.append(self.rect(box))

    def well(self, box: LayoutBox) -> None:
        """Add a slightly sunken patch of the card."""
        self.wells.append(self.rect(box))

    def rule(self, box: LayoutBox, colour: Tone = "well") -> None:
        """Add a fine line that parts one thing on a card from the next."""
        self.draw(Surface.fill, getattr(self.palette, colour), self.rect(box))

    def text(
        self,
        box: LayoutBox,
        words: str,
        style: TextStyle = BODY,
        colour: Tone = "ink",
        *,
        align: Align = "left",
        middle: bool = False,
        spoken: str | None = None,
    ) -> None:
        """Add a text. A screen reader is told its words, or what is `spoken` in their place."""
        rect, pixels, ink = self.rect(box), self.pixels(style.size), getattr(self.palette, colour)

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
            self.draw(paint)
            self._note(rect, words, style)

    def _note(self, rect: Rect, words: str, style: TextStyle) -> None:
        if self.enlarged:
            self.lettering.append(Lettering(rect, words, style.face, self.pixels(style.size)))

    def height_of(self, box: LayoutBox, words: str, style: TextStyle) -> float:
        """Return how much of a box a text would take."""
        size, room = self.pixels(style.size), self.rect(box).size
        return (
            text.block(words, style.face, size, self.palette.ink, room, "left").image.height
            / self.scale
        )

    def image(self, box: LayoutBox, make: Callable[[int], Surface], meaning: str = "") -> None:
        """Add a square picture in the middle of the box, made for the side it is given in pixels.

        A screen reader is told its `meaning`.
        """
        rect = self.rect(box)
        if meaning:
            self.texts.append((rect, meaning))

        def paint(target: Surface) -> None:
            picture = make(min(rect.size))
            target.blit(picture, picture.get_rect(center=rect.center))

        self.draw(paint)

    def button(
        self,
        box: LayoutBox,
        id: str,
        label: str,
        press: Callable[[], object],
        icon: Icon | Callable[[int], Surface] | None = None,
        shortcut: Action | None = None,
        **others: Any,
    ) -> None:
        """Add a new button. The `others` are further fields of `Button`."""
        self.put(box, Button(id, label, press, icon, shortcut, **others))

    def row(
        self, box: LayoutBox, buttons: Sequence[Button], gap: float = 6, **changes: Any
    ) -> None:
        """Add buttons side by side, all of one width."""
        for place, button in zip(box.columns(len(buttons), gap), buttons, strict=True):
            self.put(place, button, **changes)

    def put(self, box: LayoutBox, button: Button, **changes: Any) -> None:
        """Add a button in a box, with some of its fields changed."""
        button = button._replace(rect=self.rect(box), **changes)
        self.controls.append(button)
        self._note(button.rect.inflate(-self.pixels(6), -self.pixels(2)), button.label, LABEL)
        self.draw(self._paint_label, button)

    def _paint_label(self, target: Surface, button: Button) -> None:
        """Draw a label and its icon, together in the middle of a button.

        A long label ousts the icon.
        """
        rect, label, side = button.rect, button.label, self.pixels(_ICON)
        palette, icon = self.palette, button.icon
        if not button.enabled:
            ink = pen = palette.faint
        elif button.primary:
            ink = pen = palette.on_accent
        else:
            ink, pen = palette.ink, palette.accent
        if isinstance(icon, Icon):
            icon = partial(icon_image, icon, pen)
        before = side + self.pixels(6) if label else side
        width, size = rect.width - self.pixels(6), self.pixels(LABEL.size)
        if icon and label:
            beside = text.fit(label, LABEL.face, size, (width - before, rect.height))
            icon = icon if beside.size >= size * 0.85 else None
        if not icon:
            before = 0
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

    def area(self, box: LayoutBox, id: str) -> None:
        """Add a place whose input the scene handles itself."""
        self.controls.append(Area(id, self.rect(box)))

    def offer(self, buttons: Iterable[Button]) -> None:
        """Let the shortcuts of these buttons work here, though the buttons are not on show."""
        self.shortcuts |= {b.shortcut: b.press for b in buttons if b.shortcut and b.enabled}

    @property
    def board_area(self) -> Area | None:
        """Return the control that stands for the board, if the page has one."""
        return next((control for control in self.controls if isinstance(control, Area)), None)

    @property
    def buttons(self) -> list[Button]:
        return [control for control in self.controls if isinstance(control, Button)]

    def tile(
        self,
        box: LayoutBox,
        press: Callable[[], object],
        id: str,
        *,
        enabled: bool = True,
        label: str = "",
    ) -> None:
        """Add a large blank button to draw on. `label` is the name that the caller draws on it.

        It is no pygame_gui button: those are drawn at 16 times their area, which is slow here.
        """
        rect, palette = self.rect(box), self.palette
        self.controls.append(Button(id, label, press, enabled=enabled, tile=True, rect=rect))
        colours = (palette.button, palette.edge) if enabled else (palette.paper, palette.well)
        if enabled and rect.collidepoint(self._mouse):
            colours = (palette.button_hover, palette.accent)
        self.draw(shapes.box, rect, self.pixels(RADIUS), *colours, self.pixels(1))

    def stepper(
        self,
        box: LayoutBox,
        id: str,
        name: str,
        value: str,
        change: Callable[[int], object],
        width: float = 72,
    ) -> None:
        """Add a labelled value between − and + buttons."""
        more, shown, less = box.cut_right(44, 0), box.cut_right(width, 0), box.cut_right(44)
        self.text(box, name, middle=True)
        self.button(less, f"{id}-less", "−", lambda: change(-1))
        self.text(shown, value, LABEL, align="centre", middle=True)
        self.button(more, f"{id}-more", "+", lambda: change(1))

    def usable(self, focus: str | None) -> str | None:
        """Return where a focus belongs.

        From a control that is gone or disabled it returns to the board, or where there is none,
        moves to a neighbour or the first control.
        """
        current = self.control(focus)
        if current and current.enabled:
            return focus
        enabled = [control for control in self.controls if control.enabled]
        if board := self.board_area:
            return board.id
        if current:
            enabled.sort(key=lambda control: dist(control.rect.center, current.rect.center))
        return next((control.id for control in enabled), None)

    def control(self, id: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id), None)

    def control_at(self, point: tuple[int, int]) -> Control | None:
        if self.scrolled and point[1] >= self.view.bottom:  # It has scrolled out of sight.
            return None
        return next((c for c in self.controls if c.rect.collidepoint(point)), None)
