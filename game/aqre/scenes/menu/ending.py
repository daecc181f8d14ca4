"""The end of the campaign: the whole garden in flower, and the way onward."""

from pygame import Rect

from aqre.scenes.menu import card
from aqre.scenes.menu.suggestion import next_puzzle, pack_to_play
from aqre.ui.garden import backdrops
from aqre.ui.input.actions import Action
from aqre.ui.page import text
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage

_WORDS = "Twenty puzzles, twenty orchids.\nThree small rules opened them all."
_CREDIT = "Aqre was invented by Eric Fox.\nThank you for playing."


class Ending(Scene):
    """It lies directly on the menu."""

    backdrop = "garden"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._began, self._next = stage.now, next_puzzle(stage)
        self._onward = "There is always another puzzle to make."
        if found := pack_to_play(stage.progress):
            pack = found[0]
            left = len(pack) - len(stage.progress.finished_in(pack))
            self._onward = f"The {pack.title.lower()} has {left} more for you."

    def compose(self, page: Page) -> None:
        palette = page.palette
        head, body = card.lay(page, 132, 196)
        title = "Your garden\nis in flower"
        page.text(head.cut_top(80, 4), title, text.TITLE, palette.accent, align="centre")
        page.text(head, _WORDS, align="centre")
        page.text(body.cut_top(48, 16), _CREDIT, text.ASIDE, palette.soft, align="centre")
        page.text(body.cut_top(26, 12), self._onward, align="centre")
        page.button(body.cut_top(48), "onward", self._next.label, self._go_on, primary=True)
        stay = "Stay in the garden"
        page.button(body.cut_top(ROW), "stay", stay, self.close, shortcut=Action.BACK, quiet=True)
        age = page.now - self._began
        if age < backdrops.SHOWER and not self.stage.settings.now.reduced_motion:
            page.moving = True
            lane, side = Rect((0, 0), page.size), page.pixels(34)
            if page.portrait:  # No petal crosses the words.
                lane.height = page.cards[0].top
            else:
                lane = lane.clip(lane.move(page.cards[0].right + page.pixels(8), 0))
            page.strokes.append(lambda target: backdrops.shower(target, age, lane, side))

    def _go_on(self) -> None:
        self.close()
        self._next.follow()
