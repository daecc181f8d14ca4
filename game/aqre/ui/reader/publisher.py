"""The publisher keeps accesskit's tree the same as the page, and does what a screen reader asks."""

import re
import sys
from collections import Counter
from typing import Any

import accesskit

from aqre.language import say
from aqre.ui.dispatch import Dispatcher
from aqre.ui.input import Action, Press, Release
from aqre.ui.page import Button, Page
from aqre.ui.page.controls import Field, Slider
from aqre.ui.picture import Picture
from aqre.ui.reader import board_words
from aqre.ui.reader.tree import ROOT, Key, Node, Tree, loose_texts
from aqre.ui.stage import Stage

_AGAIN = "f2"
_ANSWERED = (Action.CHECK, Action.NUDGE, Action.HINT)
_LIVE = sys.platform != "linux"
"""Orca 43 speaks no live region, but it does speak the description of what has the focus."""
_NEWS: Key = ("news", 0)
_ACTIONS = {
    "BUTTON": ("FOCUS", "CLICK"),
    "CELL": ("FOCUS", "CLICK"),
    "GRID": ("FOCUS",),
    "SLIDER": ("FOCUS", "INCREMENT", "DECREMENT", "SET_VALUE"),
    "TEXT_INPUT": ("FOCUS", "SET_VALUE"),
}


class News:
    """The news is what is spoken unasked: a scene as it opens, and then whatever is new on it."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._lines: list[str] = []
        self._picture: Picture | None = None
        self._whole, self._asked = True, False

    def hear(self, press: Press) -> None:
        """Note a press. Asking for help is always answered, even with the same words as before."""
        self._whole |= press.key == _AGAIN and press.action is None
        self._asked |= press.action in _ANSWERED and self._picture is not None

    def take(self) -> str:
        """Return all that has not been said yet."""
        page, before = self._stage.page, self._picture
        picture = page.board[0] if page.board else None
        texts = loose_texts(page)
        if picture:  # The panel from the top down, and then the lines under the board.
            texts.sort(key=lambda text: (text[0].collidelist(page.cards) < 0, text[0].top))
        lines = [self._stage.toast, *(words for _, words in texts)]
        lines += board_words.signs(picture) if picture else ()
        new = [line for line in Counter(lines) - Counter(self._lines) if line]
        if picture and before and picture.drawing.grid == before.drawing.grid:
            new[:0] = board_words.changes(before, picture)
        if self._whole and picture and page.board_area:
            new = [board_words.title_of(picture.drawing.grid), *lines, *self._keys()]
        elif self._whole or (self._asked and not new):
            new = lines
        self._lines, self._picture, self._whole, self._asked = lines, picture, False, False
        return " ".join(_stopped(part) for line in new for part in line.splitlines() if part)

    def _keys(self) -> list[str]:
        inputs = self._stage.inputs
        tips = [
            (inputs.name(k) if isinstance(k, Action) else k, w) for k, w in self._stage.page.prompts
        ]
        again = say("{key} reads the screen again.", key=_AGAIN.upper())
        return [*(f"{key}: {does}" for key, does in tips if key), again]


def _stopped(words: str) -> str:
    """End words with a full stop, so that a heading does not run into what follows it."""
    return f"{words}." if words[-1].isalnum() else words


class Publisher:
    """A publisher lasts for as long as a screen reader is listening."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._dispatcher = stage, Dispatcher(stage)
        self._visits, self._spoken = 0, ""
        self._is_greeting = _LIVE
        """Windows and macOS announce only the focus of a first update, so the news comes next."""
        self._begin()

    def _begin(self) -> None:
        """Give a new scene nodes of its own, so that a reader always hears of the change."""
        self._scene, self._tree, self.news = self._stage.top, Tree(), News(self._stage)
        self._visits += 1
        self._page: Page | None = None
        self._nodes: dict[Key, Node] = {}
        self._focus = ROOT

    def update(self) -> Any:
        """Return a `TreeUpdate` with all that has changed, or None."""
        if self._stage.top is not self._scene:
            self._begin()
        if self._stage.page is self._page:
            return None
        self._page = self._stage.page
        nodes, focus = self._tree.of(self._page, self._scene.focus)
        if self._is_greeting:
            self._is_greeting, self._page = False, None
        elif news := self.news.take():  # Only a change is spoken, so a repeat differs by a space.
            self._spoken = news if self._spoken.endswith(" ") else f"{news} "
        elif focus != self._focus:
            self._spoken = ""
        if _LIVE:
            nodes[_NEWS] = Node("LABEL", value=self._spoken)
            nodes[ROOT] = nodes[ROOT]._replace(children=(*nodes[ROOT].children, _NEWS))
        else:
            nodes[focus] = nodes[focus]._replace(news=self._spoken)
        changed = [key for key, node in nodes.items() if self._nodes.get(key) != node]
        if not changed and focus == self._focus:
            return None
        self._nodes, self._focus = nodes, focus
        update = accesskit.TreeUpdate(self._id(focus))
        update.tree = accesskit.Tree(self._id(ROOT))
        update.nodes = [(self._id(key), self._made(key, nodes[key])) for key in changed]
        return update

    def obey(self, request: Any) -> None:
        """Do what the keys would. A request about a scene that has gone is dropped."""
        stage, asked = self._stage, request.action
        key = next((key for key in self._nodes if self._id(key) == request.target), None)
        if key is None or stage.top is not self._scene:
            return
        page, (kind, which) = stage.page, key
        control = page.control(str(which)) if kind == "control" else None
        if kind in ("cell", "grid"):
            control = page.board_area
        if not control or not control.enabled:
            return
        if kind == "cell" and page.board and (select := page.board[2]) and not select(int(which)):
            return
        self._scene.focus = control.id
        stage.changed()
        if asked == accesskit.Action.CLICK and isinstance(control, Button):
            control.press()
        elif asked == accesskit.Action.CLICK and kind == "cell":
            self._press(Action.CONFIRM)
        elif asked in (accesskit.Action.INCREMENT, accesskit.Action.DECREMENT):
            self._press(Action.RIGHT if asked == accesskit.Action.INCREMENT else Action.LEFT)
        elif asked == accesskit.Action.SET_VALUE:
            match control, request.data:
                case Slider(change=slide), (_, float(number)) if 0 <= number <= 100:
                    slide(round(number))
                case Field(change=write, longest=longest), (_, str(words)):
                    write(" ".join(words.splitlines())[:longest])
        stage.changed()

    def _press(self, action: Action) -> None:
        self._dispatcher.deliver(Press(action))
        self._dispatcher.deliver(Release(action))

    def _id(self, key: Key) -> int:
        return hash(key if key in (ROOT, _NEWS) else (self._visits, key)) % 2**63

    def _made(self, key: Key, node: Node) -> Any:
        made = accesskit.Node(getattr(accesskit.Role, node.role))
        made.set_children([self._id(child) for child in node.children])
        if node.name:
            made.set_label(_sendable(node.name))
        if node.news:
            made.set_description(_sendable(node.news))
        if node.rect:
            made.set_bounds(accesskit.Rect(*node.rect.topleft, *node.rect.bottomright))
        if isinstance(node.value, str):
            made.set_value(_sendable(node.value))
        elif node.value is not None:
            made.set_numeric_value(node.value)
            made.set_min_numeric_value(0)
            made.set_max_numeric_value(100)
        if node.role == "TEXT_RUN":
            made.set_character_lengths([len(letter.encode()) for letter in made.value])
            # A word takes the spaces after it, and its length must fit in a byte.
            made.set_word_lengths(
                list(map(len, re.findall(r"(?s)(?=.)\S{0,120}\s{0,120}", made.value)))
            )
        if node.role == "TEXT_INPUT":
            caret = accesskit.TextPosition(self._id(node.children[0]), len(made.value))
            made.set_text_selection(accesskit.TextSelection(caret, caret))
        if node.chosen:
            made.set_toggled(accesskit.Toggled.TRUE)
        if node.place and node.role == "GRID":
            made.set_row_count(node.place[0])
            made.set_column_count(node.place[1])
        elif node.place:
            made.set_row_index(node.place[0])
            made.set_column_index(node.place[1])
        if key == _NEWS:
            made.set_live(accesskit.Live.POLITE)
        if not node.enabled:
            made.set_disabled()
        for action in _ACTIONS.get(node.role, ()) if node.enabled else ():
            made.add_action(getattr(accesskit.Action, action))
        return made


def _sendable(words: str) -> str:
    """Clean a text for D-Bus, which takes neither a null nor bytes that are no UTF-8."""
    return words.replace("\0", " ").encode(errors="replace").decode()
