"""A month of daily puzzles. Any day up to today can be played."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from pygame import Surface

from aqre.content import daily
from aqre.scenes.menu import doors
from aqre.ui.input.actions import Action
from aqre.ui.page import shapes, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage

_FIRST_YEAR = 2000


class Month:
    def __init__(self, stage: Stage) -> None:
        self._stage, self.first = stage, daily.today().replace(day=1)

    def compose(self, page: Page, box: Box) -> None:
        today, first, soft = daily.today(), self.first, page.palette.soft
        page.text(box.cut_top(19, 0), "Daily puzzles", text.SMALL, soft)
        head = box.cut_top(32, 0)
        later, earlier = head.cut_right(40, 0), head.cut_right(40, 0)
        before, after = first - timedelta(1), first + timedelta(31)
        for place, id, day, able, key, icon in (
            (earlier, "earlier", before, before.year >= _FIRST_YEAR, Action.UNDO, Icon.BACK),
            (later, "later", after, after.replace(day=1) <= today, Action.REDO, Icon.FORWARD),
        ):
            turn = partial(setattr, self, "first", day.replace(day=1))
            page.button(place, id, "", turn, shortcut=key, icon=icon, enabled=able, quiet=True)
        title = f"{daily.MONTHS[first.month - 1]} {first.year}"
        page.text(head, title, text.HEADING, page.palette.accent, middle=True)
        for place, letter in zip(box.cut_top(22, 0).columns(7, 4), "MTWTFSS", strict=True):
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
            page.image(box.inset(2), partial(_bloom, palette.accent))
        ink = palette.on_accent if solved else palette.ink if day <= today else palette.faint
        style = text.SMALL_BOLD if day == today or solved else text.SMALL
        page.text(box, str(day.day), style, ink, align="centre", middle=True)
        if day == today and not solved:
            page.strokes.append(
                partial(_underline, page, Box(box.centerx - 9, box.centery + 10, 18, 2))
            )


def _underline(page: Page, box: Box, target: Surface) -> None:
    target.fill(page.palette.accent, page.rect(box))


def _bloom(colour: str, side: int) -> Surface:
    """Five round petals, on which a day's number can stand."""
    petal = '<circle cy="-5.4" r="5.8" transform="translate(12 12.4) rotate({})" fill="{}"/>'
    return shapes.svg(
        (side, side), "".join(petal.format(72 * n, colour) for n in range(5)), (24, 24)
    )
