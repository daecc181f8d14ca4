"""The layout shared by every scene with a board: the board on its stone, and a panel.

The panel lies beside the board, or under it in a portrait window. With enlarged text the board
still fits the window, and the panel scrolls.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aqre import language
from aqre.content.catalog import Entry
from aqre.content.rule_words import rule_words
from aqre.engine.grid import Grid
from aqre.engine.rules import Variant
from aqre.fonts import east_asian
from aqre.language import say, say_n
from aqre.ui.input.actions import Action
from aqre.ui.page import rule_signs, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import GAP, ROW, Box, Page

_PANEL_WIDTH, _PANEL_HEIGHT = 322, 668
_TURNED_PANEL_HEIGHTS = (260, 330)
"""The least and the most, when the panel lies under the board."""
_BETWEEN, _STATUS, _RIM = 22, 30, 16
_SMALLEST_BOARD, _LARGEST_CELL = (500, 260), 140


class Layout(NamedTuple):
    board: Box
    status: Box
    """The line under the board."""
    panel: Box


class Message(NamedTuple):
    """What the panel has to say."""

    title: str
    body: str
    colour: str = "accent"
    """The title's colour, by its name in the palette."""


class _Mirrored(Box):
    """A wide panel for the left hand, whose columns change sides."""

    cut_left, cut_right = Box.cut_right, Box.cut_left


class _Stacked(Box):
    """A narrow line under the board. What would stand at its right end stands beneath it."""

    beneath: Box

    def cut_right(self, width: float, gap: float = GAP) -> Box:
        return self.beneath.cut_right(min(width, self.beneath.width), gap)


def places(page: Page, grid: Grid, foot: float = 0) -> tuple[Box, Box]:
    """The stone, no larger than the board and a `foot` under it can use, and the panel's card."""
    room = page.room
    if not page.portrait:
        width, height = _slab_size(grid, room.width - _PANEL_WIDTH - _BETWEEN, room.height, foot)
        both = room.middle(width + _BETWEEN + _PANEL_WIDTH, _PANEL_HEIGHT)
        panel = (both.cut_left if page.frame.left_handed else both.cut_right)(
            _PANEL_WIDTH, _BETWEEN
        )
        return both.middle(width, height), panel
    least, most = _TURNED_PANEL_HEIGHTS
    width, height = _slab_size(grid, room.width, room.height - least - _BETWEEN, foot)
    both = room.middle(max(width, 688), min(room.height, height + _BETWEEN + most))
    return both.cut_top(height, _BETWEEN).middle(width, height), both


def _slab_size(
    grid: Grid, most_width: float, most_height: float, foot: float
) -> tuple[float, float]:
    across, down = 2 * _RIM, 2 * _RIM + _STATUS - 6 + foot
    cell = min((most_width - across) / grid.width, (most_height - down) / grid.height)
    cell = min(cell, _LARGEST_CELL)
    if cell < 22:  # The board opens zoomed in, and can use all the room there is.
        return min(most_width, most_height * 1.6), most_height
    width, height = _SMALLEST_BOARD
    return max(width, cell * grid.width) + across, max(height, cell * grid.height) + down


def lay(
    page: Page,
    grid: Grid,
    variants: Sequence[Variant] = (),
    *,
    size: Grid | None = None,
    has_status: bool = True,
) -> Layout:
    """The extra rules stand at the foot of the stone. A shaped board lies on the bare table, and
    only that foot is left. With a `size`, the cards are those of a board of that size."""
    if page.enlarged:
        return _lay_enlarged(
            page, size or grid, variants, bare=bool(grid.holes), has_status=has_status
        )
    foot = rule_signs.height_of(variants) + 6 * bool(variants)
    stone, panel = places(page, size or grid, foot)
    board = stone.inset(_RIM)
    board.height += 8
    drop = 7 * bool(grid.holes)
    rules = Box(board.cut_bottom(foot, 0).inflate(-16, 0).move(0, drop))
    rules.height = rule_signs.height_of(variants)
    status = Box(board.cut_bottom(_STATUS, 2).inflate(-16, 0).move(0, drop))
    if not grid.holes:
        page.stone(stone)
    elif has_status or variants:
        page.stone(Box((status.union(rules) if has_status else rules).inflate(30, 2)))
    if variants:
        rule_signs.put_rules(page, rules, variants)
    inside = page.card(panel, 16)
    return Layout(
        board, status, _Mirrored(inside) if page.portrait and page.frame.left_handed else inside
    )


def _lay_enlarged(
    page: Page, grid: Grid, variants: Sequence[Variant], *, bare: bool, has_status: bool
) -> Layout:
    """The extra rules take one line, to leave the board room. What will not fit is in the panel."""
    room, upright = page.room, page.size[1] > page.size[0]
    width = room.width if upright else min(_PANEL_WIDTH, max(270, room.width * 0.46))
    across = room.width if upright else room.width - width - GAP
    words = 0 if across >= 520 else 24 if across >= 320 else 44
    down = room.height * (0.56 if upright else 1)
    foot = words + _STATUS + (rule := 22 * bool(variants))
    side = min((across - 2 * GAP) / grid.width, (down - 2 * GAP - foot) / grid.height)
    height = min(down, side * grid.height + 2 * GAP + foot)
    tall = max(_PANEL_HEIGHT + page.frame.taller, min(_PANEL_HEIGHT, room.height) * (not upright))
    if upright:
        panel = page.place(room.middle(width, height + GAP + tall))
        stone = panel.cut_top(height)
    else:
        across = min(across, max(540, side * grid.width + 2 * GAP))
        both = room.middle(across + GAP + width, tall)
        panel = page.place((both.cut_left if page.frame.left_handed else both.cut_right)(width))
        stone = both.middle(across, height)
    board = stone.inset(GAP)
    status = (_Stacked if words else Box)(board.cut_bottom(foot - 4, 4).inflate(-4, 0))
    if has_status or variants or not bare:
        page.stone(Box(status.inflate(2 * GAP, GAP)) if bare else stone)
    brief = len(variants) > 1 or across < 320
    if variants:
        rule_signs.put_line(page, status.cut_bottom(rule, 0), variants, brief=brief)
    if isinstance(status, _Stacked):
        status.beneath = status.cut_bottom(_STATUS - 4, 0)
    page.panel = page.rect(panel)
    page.cards.append(page.panel)
    inside = panel.inset(16)
    for variant in reversed(variants) if brief else ():
        page.text(inside.cut_bottom(40, 8), rule_words(variant).short, text.SMALL, middle=True)
    return Layout(board, status, inside)


def heading(page: Page, panel: Box, caption: str, title: str) -> None:
    line = panel.cut_top(22, 0)
    line.cut_right(76)  # The corner is kept for the way out.
    page.text(line, caption, text.SMALL, page.palette.soft)
    page.text(panel.cut_top(40, 6), title, text.TITLE, middle=True)


def close_button(page: Page, corner: Box, close: Callable[[], object]) -> None:
    """The way out of a card that lies over a scene."""
    page.button(
        corner, "close", say("Close"), close, shortcut=Action.BACK, icon=Icon.CROSS, quiet=True
    )


def leave_button(page: Page, panel: Box, leave: Callable[[], object]) -> None:
    """The way out, in the panel's top right corner. It takes no room from the heading."""
    corner = Box(panel.right - 80, panel.top - 7, 86, 30)
    page.button(
        corner, "leave", say("Leave"), leave, shortcut=Action.BACK, icon=Icon.LEAVE, quiet=True
    )


def rows(panel: Box, count: int) -> list[Box]:
    """Rows for buttons, from the top down: at the foot of the panel, or in a wide one its right."""
    column = panel.cut_right(290, 16) if panel.width > 600 else panel
    return column.cut_bottom(min(column.height, count * (ROW + 6) - 6), 12).rows(count, 6)


def put_message(page: Page, box: Box, note: Message) -> None:
    page.text(box.cut_top(27, 3), note.title, text.HEADING, getattr(page.palette, note.colour))
    page.text(box, note.body)


def size_of(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"


def title_of(entry: Entry) -> str:
    """A puzzle with no title gets one from its fingerprint, which tells it from others."""
    return entry.title or say("Puzzle {code}", code=entry.puzzle.fingerprint[:4].upper())


def points_of(entry: Entry) -> str:
    return say_n("1 point", "{n} points", entry.slot.points) if entry.slot.points else ""


def as_sentence(cause: str) -> str:
    """An error's message, fit to stand alone."""
    stop = "。" if east_asian(cause) and language.current()[:2] in ("ja", "zh") else "."
    return f"{cause[:1].upper()}{cause[1:].rstrip('.。')}{stop}"
