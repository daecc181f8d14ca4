"""Every scene with a board shares one layout: the board on its stone, and a panel.

The panel lies beside the board, or under it in a portrait window. With enlarged text both still fit
the window, and the panel's words scroll between its heading and its buttons.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from aqre import language
from aqre.content.packs import Entry
from aqre.engine.grid import Grid
from aqre.engine.rules import Variant
from aqre.fonts import east_asian
from aqre.formats.pack import Slot
from aqre.language import say, say_n
from aqre.ui.input import Action
from aqre.ui.page import GAP, ROW, LayoutBox, Page, rule_signs, text
from aqre.ui.page.controls import Icon
from aqre.ui.page.theme import Tone

_PANEL_WIDTH, _PANEL_HEIGHT = 322, 668
_TURNED_PANEL_HEIGHTS = (260, 330)
"""These are the panel's least and greatest height when it lies under the board."""
_BETWEEN, _STATUS, _RIM = 22, 30, 16
_LOW_PANEL, _STRIP = 400, 112
"""A panel of less than the first height is set tightly. The second is a folded one's width."""
_SMALLEST_BOARD, _LARGEST_CELL = (500, 260), 140


class Message(NamedTuple):
    """A message is what the panel has to say."""

    title: str
    body: str
    colour: Tone = "accent"
    """This is the colour of the title."""


class _Mirrored(LayoutBox):
    """This box is a wide panel for the left hand, whose columns change sides."""

    cut_left, cut_right = LayoutBox.cut_right, LayoutBox.cut_left


def _places(page: Page, grid: Grid, foot: float) -> tuple[LayoutBox, LayoutBox]:
    """Return the places of the stone, which fits the board and a `foot`, and of the panel."""
    room = page.room
    if not page.portrait:
        width, height = _slab_size(grid, room.width - _PANEL_WIDTH - _BETWEEN, room.height, foot)
        both = room.middle(width + _BETWEEN + _PANEL_WIDTH, _PANEL_HEIGHT)
        panel = _cut_side(page, both, _PANEL_WIDTH, _BETWEEN)
        return both.middle(width, height), panel
    least, most = _TURNED_PANEL_HEIGHTS
    width, height = _slab_size(grid, room.width, room.height - least - _BETWEEN, foot)
    both = room.middle(max(width, 688), min(room.height, height + _BETWEEN + most))
    return both.cut_top(height, _BETWEEN).middle(width, height), both


def _cut_side(page: Page, box: LayoutBox, width: float, gap: float = GAP) -> LayoutBox:
    """Cut a panel from the side of a box that suits the player's hand."""
    return box.cut_left(width, gap) if page.frame.left_handed else box.cut_right(width, gap)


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
    is_crowded: bool = False,
) -> tuple[LayoutBox, LayoutBox, LayoutBox]:
    """Lay the stone and the panel, and return the board's box, its status line and the panel.

    The extra rules stand at the foot of the stone. A shaped board lies on the bare table, and only
    that foot is left. With a `size`, the cards are those of a board of that size. A panel that
    `is_crowded` has too many controls to stay put when enlarged, so all of it scrolls.
    """
    if page.enlarged:
        return _lay_enlarged(page, size or grid, variants, has_status, is_crowded)
    foot = rule_signs.height_of(variants) + 6 if variants else 0
    stone, panel = _places(page, size or grid, foot)
    board = stone.inset(_RIM)
    board.height += 8
    drop = 7 if grid.holes else 0
    rules = board.cut_bottom(foot, 0).inflate(-16, 0).move(0, drop)
    rules.height = rule_signs.height_of(variants)
    status = board.cut_bottom(_STATUS, 2).inflate(-16, 0).move(0, drop)
    if not grid.holes:
        page.stone(stone)
    elif has_status or variants:
        page.stone((status.union(rules) if has_status else rules).inflate(30, 2))
    if variants:
        rule_signs.put_rules(page, rules, variants)
    inside = page.card(panel, 16)
    if page.portrait and page.frame.left_handed:
        inside = _Mirrored(inside)
    return board, status, inside


def _lay_enlarged(
    page: Page, grid: Grid, variants: Sequence[Variant], has_status: bool, is_crowded: bool
) -> tuple[LayoutBox, LayoutBox, LayoutBox]:
    """Give the board all the room that the panel leaves, and the extra rules one line."""
    room, is_upright = page.room, page.room.width < 440
    width = room.width if is_upright else min(_PANEL_WIDTH, max(270, room.width * 0.46))
    height = max(300, room.height * 0.45) if is_upright else min(_PANEL_HEIGHT, room.height)
    across = room.width if is_upright else room.width - width - GAP
    down = room.height
    if is_upright:
        down -= 3 * ROW if is_crowded else height + GAP
    line, rule = 0, 22 if variants else 0
    if has_status:
        line = 26 if across >= 420 else 42
    side = min((across - GAP) / grid.width, (down - GAP - line - rule) / grid.height)
    down = min(down, side * grid.height + GAP + line + rule)
    height = _PANEL_HEIGHT if is_crowded else height
    place = page.place if is_crowded else LayoutBox  # Otherwise it is the pane that scrolls.
    if is_upright:
        panel = place(room.middle(width, down + GAP + height))
        stone = panel.cut_top(down)
    else:
        across = min(across, max(540, side * grid.width + GAP))
        both = room.middle(across + GAP + width, height)
        panel = place(_cut_side(page, both, width))
        stone = both.middle(across, down)
    page.stone(stone)
    board = stone.inset(GAP / 2)
    if variants:
        is_brief = len(variants) > 1 or across < 260
        rule_signs.put_line(page, board.cut_bottom(rule, 0).inset(1), variants, brief=is_brief)
    status = board.cut_bottom(line, 0).inflate(-2 * GAP, 0)
    page.cards.append(page.rect(panel))
    page.has_pane = not is_crowded
    return board, status, panel.inset(10 if height < _LOW_PANEL else 16)


def lay_folded(page: Page, grid: Grid) -> tuple[LayoutBox, LayoutBox]:
    """Give the board the whole window but for a strip at its side. Return both."""
    room = LayoutBox(0, 0, *(length / page.scale for length in page.size)).inset(6)
    side = min((room.width - _STRIP - 30) / grid.width, (room.height - 24) / grid.height)
    width = side * grid.width + 24 if side >= 22 else room.width - _STRIP - 6
    both = room.middle(width + 6 + _STRIP, room.height)
    strip = _cut_side(page, both, _STRIP, 6)
    page.stone(stone := both.middle(width, max(side, 22) * grid.height + 24).clip(both))
    page.cards.append(page.rect(strip))
    page.prompts = []
    return stone.inset(4), strip.inset(6)


def _is_low(page: Page, panel: LayoutBox) -> bool:
    return page.has_pane and panel.height < _LOW_PANEL


@contextmanager
def headed(
    page: Page, panel: LayoutBox, caption: str, title: str, leave: Callable[[], object] | None
) -> Iterator[None]:
    """Write what a panel is about, and put the way out in its top right corner.

    That button is added when the block ends, so that Tab comes to the panel's own ones first.
    """
    corner = LayoutBox(panel.right - 80, panel.top - 7, 86, 30)
    is_low, line = _is_low(page, panel), panel.cut_top(24 if page.has_pane else 22, 0)
    line.cut_right(76)
    if is_low:
        page.text(line, title, text.HEADING, middle=True, spoken=f"{caption}\n{title}")
        panel.cut_top(0, 4)
    else:
        page.text(line, caption, text.SMALL, "soft")
        page.text(panel.cut_top(40, 6), title, text.TITLE, middle=True)
    yield
    if leave:
        page.button(corner, "leave", say("Leave"), leave, Icon.LEAVE, Action.BACK, quiet=True)


def rows(page: Page, panel: LayoutBox, count: int) -> list[LayoutBox]:
    """Cut rows for buttons from the foot of the panel, or from the right of a wide one."""
    column = panel.cut_right(290, 16) if panel.width > 600 else panel
    height, gap = (ROW - 5, 3) if _is_low(page, panel) else (ROW, 6)
    return column.cut_bottom(min(column.height, count * (height + gap) - gap), 2 * gap).rows(
        count, gap
    )


def put_message(page: Page, box: LayoutBox, note: Message) -> None:

    with page.pane(box) as room:
        page.text(room.cut_top(27, 3), note.title, text.HEADING, note.colour)
        page.text(room, note.body)


def dotted(*parts: str) -> str:
    """Join the parts of a caption, leaving out those that are empty."""
    return "  ·  ".join(filter(None, parts))


def size_of(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"


def title_of(entry: Entry) -> str:
    """Return a puzzle's title, or else one made of its fingerprint, which tells it from others."""
    return entry.title or say("Puzzle {code}", code=entry.puzzle.fingerprint[:4].upper())


def points_of(*slots: Slot) -> str:
    points = sum(slot.points for slot in slots)
    return say_n("1 point", "{n} points", points) if points else ""


def as_sentence(cause: str) -> str:
    """Return an error's message as a sentence that can stand alone."""
    stop = "。" if east_asian(cause) and language.current()[:2] in ("ja", "zh") else "."
    return f"{cause[:1].upper()}{cause[1:].rstrip('.。')}{stop}"
