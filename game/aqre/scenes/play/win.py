"""The moment after a win: an orchid opens beside the finished board."""

from collections.abc import Callable

import pygame
from pygame import Surface

from aqre.content import catalog
from aqre.content.catalog import Entry
from aqre.scenes.walkthrough import Walkthrough
from aqre.session.attempt import Result
from aqre.ui.garden import backdrops
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Press
from aqre.ui.page import layout, text
from aqre.ui.page.layout import counted
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage

_OPENING, _SHOWER, _PETALS = 0.9, 4.0, 14
_DEAF = 0.6


def describe(result: Result) -> str:
    return f"{counted(result.hints, 'hint')}, {counted(result.moves, 'move')}"


class Win(Scene):
    """Lies over the play scene's panel. `best` is the best result before this one."""

    backdrop = "scene"
    veiled = False

    def __init__(
        self,
        stage: Stage,
        entry: Entry,
        result: Result,
        best: Result | None,
        onward: Callable[[], None] | None,
        undo: Callable[[], None],
    ) -> None:
        super().__init__(stage)
        self._entry, self._result, self._best = entry, result, best
        self._onward, self._undo = onward, undo
        self._began = stage.now - (_SHOWER if stage.settings.now.reduced_motion else 0)
        self._deaf_until = 0.0

    def overlook_presses(self) -> None:
        """After a win by cycling a cell, one press too many should not skip the moment."""
        self._deaf_until = self.stage.now + _DEAF

    def press(self, press: Press) -> bool:
        return press.action is Action.CONFIRM and self.stage.now < self._deaf_until

    def compose(self, page: Page) -> None:
        entry, stage, soft = self._entry, self.stage, page.palette.soft
        panel = page.card(layout.places(page, entry.puzzle.grid)[1], 16)
        onward, walk, undo, leave = layout.rows(panel, 4)
        if self._onward:
            label = "Next level" if entry.level else "Next puzzle"
            page.button(onward, "next", label, self._onward, primary=True)
        else:
            walk, undo, leave = undo, leave, walk
            page.button(leave, "leave", "Done", self._leave, shortcut=Action.BACK, primary=True)
        page.button(
            walk, "walkthrough", "Walkthrough", lambda: stage.push(Walkthrough(stage, entry))
        )
        page.button(undo, "undo", "Undo the last move", self._take_back, shortcut=Action.UNDO)
        if self._onward:
            page.button(leave, "leave", "Leave", self._leave, shortcut=Action.BACK)
        panel = panel.middle(panel.width, 440)
        self._flower(page, panel.cut_top(268))
        page.text(panel.cut_top(42, 0), "Solved", text.TITLE, align="centre")
        page.text(
            panel.cut_top(52, 4), self._news(), text.ASIDE, page.palette.accent, align="centre"
        )
        page.text(panel.cut_top(26, 0), describe(self._result).capitalize(), align="centre")
        if self._best:
            record = (
                "Your best yet" if self._result < self._best else f"Best: {describe(self._best)}"
            )
            page.text(panel, record, text.SMALL, soft, align="centre")
        self._shower(page)

    def _news(self) -> str:
        title = layout.title_of(self._entry)
        if self._entry.level is None:
            return self._entry.puzzle.title
        if self._onward is None and len(self.stage.progress.finished) == catalog.campaign_length():
            return f"With the {title},\nyour whole garden is in flower."
        return f"{title}\nis in flower in your garden."

    def _flower(self, page: Page, box: Box) -> None:
        entry = self._entry
        kind = (entry.level or int(entry.puzzle.fingerprint, 16)) - 1
        opened = 1 - (1 - min(1, (page.now - self._began) / _OPENING)) ** 3

        def opening(side: int) -> Surface:
            bloom = backdrops.flower(kind % catalog.campaign_length(), side, True)
            if opened < 1:
                bloom = pygame.transform.rotozoom(bloom, 24 * (1 - opened), 0.3 + 0.7 * opened)
                bloom.set_alpha(round(255 * opened))
            return bloom

        page.image(box, opening)

    def _shower(self, page: Page) -> None:
        def paint(target: Surface) -> None:
            for seed in range(_PETALS):
                share = (page.now - self._began - seed / _PETALS) / (_SHOWER - 1.1)
                if 0 < share < 1:
                    backdrops.falling_petal(target, seed, share, target.get_rect(), page.pixels(34))

        page.strokes.append(paint)
        page.moving = page.now < self._began + _SHOWER

    def _take_back(self) -> None:
        self.close()
        self._undo()

    def _leave(self) -> None:
        self.close()
        self.stage.pop()
