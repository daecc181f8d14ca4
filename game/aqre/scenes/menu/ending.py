"""The campaign ends with the whole garden in flower, and with the way onward."""

from functools import partial

from pygame import Rect

from aqre.content import catalog
from aqre.language import later, say, say_n
from aqre.scenes.menu import card
from aqre.scenes.suggestion import next_puzzle, pack_to_play
from aqre.ui.garden import backdrops
from aqre.ui.input import Action
from aqre.ui.page import ROW, Page, text
from aqre.ui.stage import Scene, Stage

_WORDS = later("Twenty puzzles, twenty orchids.\nThree small rules opened them all.")
_CREDIT = later("Aqre was invented by Eric Fox.\nThank you for playing.")


class Ending(Scene):
    """The ending lies directly on the menu, so that closing it leaves the player there."""

    backdrop = "garden"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._began, self._next = stage.now, next_puzzle(stage)

    @property
    def _onward(self) -> str:
        if not (found := pack_to_play(self.stage.progress)):
            return say("There is always another puzzle to make.")
        pack = found[0]
        left = len(pack) - len(self.stage.progress.finished_in(pack))
        if pack.id == catalog.COURSE:
            return say_n(
                "The course has {n} more for you.", "The course has {n} more for you.", left
            )
        return say_n(
            "{pack} has {n} more for you.", "{pack} has {n} more for you.", left, pack=pack.title
        )

    def compose(self, page: Page) -> None:

        head, body = card.lay(page, 132, 196)
        title = say("Your garden\nis in flower")
        page.text(head.cut_top(80, 4), title, text.TITLE, "accent", align="centre")
        page.text(head, say(_WORDS), align="centre")
        page.text(body.cut_top(48, 16), say(_CREDIT), text.ASIDE, "soft", align="centre")
        page.text(body.cut_top(26, 12), self._onward, align="centre")
        go_on = partial(self.close_then, self._next.follow)
        page.button(body.cut_top(48), "onward", self._next.label, go_on, primary=True)
        stay = say("Stay in the garden")
        page.button(body.cut_top(ROW), "stay", stay, self.close, shortcut=Action.BACK, quiet=True)
        age = page.now - self._began
        if age < backdrops.SHOWER and not page.frame.is_still:
            page.moving = True
            lane, side = Rect((0, 0), page.size), page.pixels(34)
            if page.portrait:  # No petal crosses the words.
                lane.height = page.cards[0].top
            else:
                lane = lane.clip(lane.move(page.cards[0].right + page.pixels(8), 0))
            page.draw(backdrops.shower, age, lane, side)
