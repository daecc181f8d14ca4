"""What is spoken unasked: a screen as it opens, and then whatever is new on it."""

from collections import Counter

from aqre.language import say
from aqre.ui.board.picture import Picture
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Press
from aqre.ui.page.controls import Area
from aqre.ui.reader import board_words
from aqre.ui.reader.tree import loose_texts
from aqre.ui.stage import Stage

_AGAIN = "f2"
_ANSWERED = (Action.CHECK, Action.NUDGE, Action.HINT)


class News:
    """It follows one scene for as long as that is on top."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._lines: list[str] = []
        self._picture: Picture | None = None
        self._whole, self._asked = True, False

    def hear(self, press: Press) -> None:
        """Asking for help is always answered, even with the same words as before."""
        self._whole |= press.key == _AGAIN and press.action is None
        self._asked |= press.action in _ANSWERED and self._picture is not None

    def take(self) -> str:
        """All that has not been said yet."""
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
        if self._whole and picture and any(isinstance(one, Area) for one in page.controls):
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
    """With a full stop, so that a heading does not run into what follows it."""
    return f"{words}." if words[-1].isalnum() else words
