"""The journal: the families of ideas, the packs and the calendar on one page."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from pygame import Surface

from aqre import wording
from aqre.content import daily
from aqre.engine.families import PLAIN_AQRE, Family
from aqre.engine.techniques.table import family_named
from aqre.language import say
from aqre.saves.mastery import Mastery, mastery
from aqre.scenes.menu import doors
from aqre.scenes.menu.suggestion import packs_in_order, suggestion
from aqre.ui.garden import backdrops
from aqre.ui.input.actions import Action, Device
from aqre.ui.page import shapes, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage

_FIRST_YEAR = 2000


class Journal(Scene):
    """Opened for `practice`, it shows the families alone."""

    def __init__(self, stage: Stage, *, practice: bool = False) -> None:
        super().__init__(stage)
        self.month, self._practice = Month(stage), practice
        self.focus = Family.COUNTING if practice else "next"

    def compose(self, page: Page) -> None:
        if self._practice:
            self._families(page, page.sheet(say("Practice"), self.close)[0])
            return
        body, _ = page.sheet(say("Journal"), self.close, narrow=1560)
        if page.narrow:
            side, calendar = body.cut_top(230), body.cut_top(270, 14)
        elif page.portrait:
            side, calendar = body.cut_top(270, 14).columns(2, 28)
        else:
            side = calendar = body.cut_right(310, 28)
        self._suggestion(page, side)
        self._packs(page, side)
        self.month.compose(page, calendar)
        self._families(page, body)
        if self.stage.inputs.device is Device.MOUSE:
            page.prompts = [
                (say("Click an idea"), say("Practise it")),
                (say("Click a day"), say("Play it")),
            ]
        else:
            page.prompts = [(Action.CONFIRM, say("Practise, or play")), (Action.BACK, say("Back"))]

    def _suggestion(self, page: Page, side: Box) -> None:
        next_ = suggestion(self.stage)
        page.text(side.cut_top(28, 4), say("Next for you"), text.HEADING, page.palette.accent)
        page.button(side.cut_top(ROW + 8, 5), "next", next_.label, next_.follow, primary=True)
        page.text(side.cut_top(22, 14), next_.detail, text.SMALL, page.palette.soft, align="centre")

    def _packs(self, page: Page, side: Box) -> None:
        palette = page.palette
        for pack in packs_in_order():
            line, done = side.cut_top(28, 6), len(self.stage.progress.finished_in(pack))
            bar = line.cut_bottom(3, 0)
            whole = done == len(pack)
            tally = "✓ " * whole + say("{solved} of {puzzles}", solved=done, puzzles=len(pack))
            page.text(
                line, tally, text.SMALL, palette.good if whole else palette.soft, align="right"
            )
            page.text(line, pack.title, text.LABEL)
            page.rule(bar)
            if done:
                page.rule(bar.cut_left(bar.width * done / len(pack)), palette.good)
        side.cut_top(4)

    def _families(self, page: Page, body: Box) -> None:
        palette, progress = page.palette, self.stage.progress
        counted = (t for topic in ("met", "found", "practised") for t in progress.journal(topic))
        taught = (p.slots[at].teaches for p in packs_in_order() for at in progress.finished_in(p))
        met = set(map(family_named, (*counted, *taught)))
        words = (say("Not met"), say("Met"), say("Practised"), say("Mastered"))
        page.text(body.cut_top(28, 4), say("Ideas"), text.HEADING, palette.accent)
        shown = [f for f in Family if f in PLAIN_AQRE or f in met or progress.showings(f)]
        across = 1 if page.room.width < 500 else 2
        boxes = [
            box
            for column in body.columns(across, 8)
            for box in column.rows(-(-len(shown) // across), 8)
        ]
        for box, family in zip(boxes, shown, strict=False):
            known, title = (
                mastery(progress.showings(family), is_met=family in met),
                wording.title(family),
            )
            page.tile(box, partial(doors.practice, self.stage, family), family, label=title)
            line = box.middle(box.width - 20, 56)
            flower = partial(
                backdrops.flower,
                (*PLAIN_AQRE, family).index(family),
                open=known is Mastery.MASTERED,
            )
            page.image(line.cut_left(52, 10), flower)
            page.text(
                line.cut_top(24, 0), title, text.LABEL, palette.ink if known else palette.soft
            )
            page.text(line.cut_top(21, 4), words[known], text.SMALL, palette.soft)
            for step, bar in enumerate(line.cut_top(4).columns(3, 4), 1):
                page.rule(bar, palette.good if step <= known else None)


class Month:
    """A month of daily puzzles. Any day up to today can be played."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._turned_to: date | None = None
        """A day of the month that the player chose. Until then, the present month shows."""

    def compose(self, page: Page, box: Box) -> None:
        today, soft = daily.today(), page.palette.soft
        first = (self._turned_to or today).replace(day=1)
        page.text(box.cut_top(19, 0), say("Daily puzzles"), text.SMALL, soft)
        head = box.cut_top(32, 0)
        later, earlier = head.cut_right(40, 0), head.cut_right(40, 0)
        before, after = first - timedelta(1), first + timedelta(31)
        for place, id, day, able, key, icon in (
            (earlier, "earlier", before, before.year >= _FIRST_YEAR, Action.UNDO, Icon.BACK),
            (later, "later", after, after.replace(day=1) <= today, Action.REDO, Icon.FORWARD),
        ):
            turn = partial(setattr, self, "_turned_to", day)
            page.button(place, id, "", turn, shortcut=key, icon=icon, enabled=able, quiet=True)
        title = daily.month_of(first)
        page.text(head, title, text.HEADING, page.palette.accent, middle=True)
        for place, letter in zip(
            box.cut_top(22, 0).columns(7, 4), say("M T W T F S S").split(), strict=False
        ):
            page.text(place, letter, text.SMALL, soft, align="centre")
        solved = self._stage.progress.finished_slots(daily.PACK)
        days = Calendar().itermonthdates(first.year, first.month)
        for place, day in zip(box.cells(6, 7, 4), days, strict=False):
            if day.month == first.month:
                self._put_day(page, place, day, today, solved=day.isoformat() in solved)

    def _put_day(self, page: Page, box: Box, day: date, today: date, *, solved: bool) -> None:
        palette = page.palette
        if day <= today:
            page.tile(box, partial(doors.daily_puzzle, self._stage, day), f"day-{day}")
        if solved:
            page.image(box.inset(2), partial(_bloom, palette.accent), say("Solved"))
        ink = palette.on_accent if solved else palette.ink if day <= today else palette.faint
        style = text.SMALL_BOLD if day == today or solved else text.SMALL
        page.text(box, str(day.day), style, ink, align="centre", middle=True)
        if day == today and not solved:
            page.rule(Box(box.centerx - 9, box.centery + 10, 18, 2), palette.accent)


def _bloom(colour: str, side: int) -> Surface:
    """Five round petals, on which a day's number can stand."""
    petal = '<circle cy="-5.4" r="5.8" transform="translate(12 12.4) rotate({})" fill="{}"/>'
    return shapes.svg(
        (side, side), "".join(petal.format(72 * n, colour) for n in range(5)), (24, 24)
    )
