"""The journal's page."""

from collections import Counter
from functools import partial

from aqre import wording
from aqre.engine.techniques.table import TECHNIQUES
from aqre.saves.journal import FOUND, MET, PRACTISED
from aqre.scenes.journal.calendar import Month
from aqre.scenes.menu import doors
from aqre.scenes.menu.suggestion import packs_in_order, suggestion
from aqre.ui.garden import backdrops
from aqre.ui.garden.growth import ORCHIDS
from aqre.ui.input.actions import Action, Device
from aqre.ui.page import text
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage

_TINY = text.SMALL._replace(size=14)


def _standing(met: int, found: int, practised: int) -> str:
    played = f"found {found} of {met} unaided" if met else ""
    drilled = f"practised {practised}" if practised else ""
    return ", ".join(filter(None, (played, drilled))) or "not met yet"


class Journal(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.month, self.focus = Month(stage), "next"
        self._next = suggestion(stage)

    def show(self) -> None:
        self._next = suggestion(self.stage)

    def compose(self, page: Page) -> None:
        body, _ = page.sheet("Journal", self.close)
        if page.portrait:
            side, calendar = body.cut_top(270, 14).columns(2, 28)
        else:
            side = calendar = body.cut_right(310, 28)
        self._suggestion(page, side)
        self._packs(page, side)
        self.month.compose(page, calendar)
        self._techniques(page, body)
        if self.stage.inputs.device is Device.MOUSE:
            page.prompts = [("Click a technique", "to practise it"), ("Click a day", "to play it")]
        else:
            page.prompts = [(Action.CONFIRM, "Practise, or play"), (Action.BACK, "Back")]

    def _suggestion(self, page: Page, side: Box) -> None:
        page.text(side.cut_top(28, 4), "Next for you", text.HEADING, page.palette.accent)
        page.button(
            side.cut_top(ROW + 8, 5), "next", self._next.label, self._next.follow, primary=True
        )
        page.text(
            side.cut_top(22, 14), self._next.detail, text.SMALL, page.palette.soft, align="centre"
        )

    def _packs(self, page: Page, side: Box) -> None:
        palette = page.palette
        for pack in packs_in_order():
            line, done = side.cut_top(28, 6), len(self.stage.progress.finished_in(pack))
            bar = line.cut_bottom(3, 0)
            whole = done == len(pack)
            tally = f"{'✓ ' * whole}{done} of {len(pack)}"
            page.text(
                line, tally, text.SMALL, palette.good if whole else palette.soft, align="right"
            )
            page.text(line, pack.title, text.LABEL)
            page.rule(bar)
            if done:
                page.rule(bar.cut_left(bar.width * done / len(pack)), palette.good)
        side.cut_top(4)

    def _techniques(self, page: Page, body: Box) -> None:
        palette, progress = page.palette, self.stage.progress
        topics: list[Counter[str]] = [progress.journal(t) for t in (MET, FOUND, PRACTISED)]
        page.text(body.cut_top(28, 4), "Techniques", text.HEADING, palette.accent)
        page.text(
            Box(body.x, body.y - 28, body.width, 24),
            "Choose one to practise it",
            text.SMALL,
            palette.soft,
            align="right",
        )
        rows = -(-len(TECHNIQUES) // 2)
        boxes = [box for column in body.columns(2, 8) for box in column.rows(rows, 4)]
        for box, name in zip(boxes, TECHNIQUES, strict=False):
            counts, title = [topic[name] for topic in topics], wording.title(name)
            page.tile(box, partial(doors.practice, self.stage, name), name)
            line = Box(box.middle(box.width - 14, 40))
            page.image(
                line.cut_left(34, 6),
                partial(backdrops.flower, TECHNIQUES.index(name) % ORCHIDS, open=any(counts[1:])),
            )
            page.text(
                line.cut_top(21, 0), title, text.LABEL, palette.ink if any(counts) else palette.soft
            )
            page.text(line, _standing(*counts), _TINY, palette.soft)
