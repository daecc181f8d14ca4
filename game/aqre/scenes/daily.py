"""The daily page has a calendar, and the chosen day's board: in flower, once it is finished."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from pygame import Surface

from aqre import scenes
from aqre.content import daily, names
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import solve
from aqre.engine.terms import term
from aqre.language import say, say_n
from aqre.scenes.dialogs import Waiting
from aqre.ui.board.view import BoardView
from aqre.ui.garden.growth import orchid_of
from aqre.ui.input import Action, clipboard
from aqre.ui.page import Icon, LayoutBox, Page, layout, shapes, text
from aqre.ui.page.theme import Tone
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import Errand

_FIRST_YEAR = 2000
_LAYOUT = Grid(9, 9)
"""The cards are laid out for this shape, so that no button moves from one day to another."""


class Daily(Scene):
    """The daily page lets the player choose any day up to today, and play its puzzle."""

    focus = "play"

    def __init__(self, stage: Stage, day: date) -> None:
        super().__init__(stage)
        self._view = BoardView(zoomable=False)
        self.day = self._month = day

    def show(self) -> None:
        self._choose(self.day)

    def _choose(self, day: date) -> None:
        stage, self.day, self.entry = self.stage, day, self.stage.dailies.load(day)
        self._is_solved = bool(self.entry and stage.progress.has_finished(self.entry))
        # A day that was not shipped has no board until it is first played.
        puzzle = self.entry.puzzle if self.entry else Puzzle.on_ground(_LAYOUT, {})
        self._attempt, drawing = stage.unfinished.load(puzzle), BoardPrint.of(puzzle)
        self.picture = Picture(drawing, dotted=False)
        if self.entry and self._is_solved:
            answer, orchid = solve(puzzle).solutions[0], orchid_of(self.entry)
            self.picture = Picture(drawing, answer, won_at=stage.now, orchid=orchid)
        elif self._attempt:
            self.picture = Picture(drawing, self._attempt.marks)

    @property
    def result(self) -> str:
        progress = self.stage.progress
        if not (self.entry and self._is_solved):
            return say("You have begun this one.") if self._attempt else ""
        if self.entry.puzzle.fingerprint in progress.flawless:
            return say("Solved flawlessly.")
        if not (best := progress.best(self.entry.puzzle)):
            return say("Solved.")
        if best.helped:
            return say("Solved with help.")
        if not best.hints:
            return say("Solved with no hints.")
        return say_n("Solved with one hint.", "Solved with {n} hints.", best.hints)

    def compose(self, page: Page) -> None:
        status, panel = self._view.lay(page, self.picture, size=_LAYOUT, is_crowded=True)
        page.text(status, self.result, align="centre", middle=True)
        calendar = panel.cut_left(panel.width / 2, 24) if page.portrait else panel
        caption = layout.dotted(say("Daily puzzle"), names.label(daily.difficulty_of(self.day)))
        with layout.headed(page, panel, caption, daily.title_of(self.day), self.close):
            self._put_offers(page, panel)
            self._put_month(page, calendar)

    def _put_offers(self, page: Page, panel: LayoutBox) -> None:
        label = say("Play it again") if self._is_solved else say("Play")
        label = say("Resume") if self._attempt else label
        play = partial(play_daily, self.stage, self.day)
        page.button(panel.cut_top(46, 6), "play", label, play, primary=True)

        row = panel.cut_top(36, 14)
        if self._is_solved:
            page.button(
                row, "copy", say("Copy your result"), self._copy, Icon.LINK, Action.COPY, quiet=True
            )
        else:
            week = say("Mondays are gentle, and the week grows harder. Any past day can be played.")
            page.text(row, week, text.SMALL, "soft", middle=True)
        tomorrow = say("Tomorrow: {day}", day=daily.summary(daily.today() + timedelta(1)))
        page.text(panel.cut_bottom(42), tomorrow, text.SMALL, "soft", middle=True)

    def _put_month(self, page: Page, box: LayoutBox) -> None:
        today, first, head = daily.today(), self._month.replace(day=1), box.cut_top(34, 2)
        later, earlier = head.cut_right(40, 0), head.cut_right(40, 0)
        before, after = first - timedelta(1), first + timedelta(31)
        for place, id, day, able, key, icon in (
            (earlier, "earlier-month", before, before.year >= _FIRST_YEAR, Action.UNDO, Icon.BACK),
            (later, "later-month", after, after.replace(day=1) <= today, Action.REDO, Icon.FORWARD),
        ):
            turn = partial(setattr, self, "_month", day)
            page.button(place, id, "", turn, icon, key, enabled=able, quiet=True)
        page.text(head, daily.month_of(first), text.HEADING, "accent", middle=True)
        letters = say("M T W T F S S").split()
        for place, letter in zip(box.cut_top(22, 0).columns(7, 4), letters, strict=False):
            page.text(place, letter, text.SMALL, "soft", align="centre", spoken="")
        days = Calendar().itermonthdates(first.year, first.month)
        for place, day in zip(box.cut_top(min(box.h, 270)).cells(6, 7, 4), days, strict=False):
            if day.month == first.month:
                self._put_day(page, place, day)

    def _put_day(self, page: Page, box: LayoutBox, day: date) -> None:
        is_past = day <= daily.today()
        is_solved = day.isoformat() in self.stage.progress.finished_slots(daily.PACK)
        if is_past:  # A second press on the chosen day plays it.
            press = partial(play_daily, self.stage) if day == self.day else self._choose
            page.tile(box, partial(press, day), f"day-{day}")
        if is_solved:
            page.image(box.inset(2), partial(_bloom, page.palette.accent), say("Solved"))
        ink: Tone = "on_accent" if is_solved else "ink" if is_past else "faint"
        style = text.SMALL_BOLD if day == self.day or is_solved else text.SMALL
        spoken = daily.title_of(day) if is_past else ""
        page.text(box, str(day.day), style, ink, align="centre", middle=True, spoken=spoken)
        if day == self.day:
            page.rule(LayoutBox(box.x + 6, box.bottom - 4, box.width - 12, 3), "accent")

    def _copy(self) -> None:
        line = say(
            "Aqre daily {day} ({size}, {difficulty}). {result}",
            day=self.day,
            size=layout.size_of(self.picture.drawing.grid),
            difficulty=term(daily.difficulty_of(self.day)),
            result=self.result,
        )
        self.stage.say(line if clipboard.copy(line) else say("There is no clipboard."))


def _bloom(colour: str, side: int) -> Surface:
    """Draw five round petals, on which a day's number can stand."""
    petal = '<circle cy="-5.4" r="5.8" transform="translate(12 12.4) rotate({})" fill="{}"/>'
    return shapes.svg(
        (side, side), "".join(petal.format(72 * n, colour) for n in range(5)), (24, 24)
    )


def play_daily(stage: Stage, day: date) -> None:
    """Play a day's puzzle, which is made first if it was not shipped."""

    def play(made: Puzzle) -> None:
        stage.open(scenes.Play, stage.dailies.keep(day, made))

    if entry := stage.dailies.load(day):
        stage.open(scenes.Play, entry)
    else:
        title = say("Setting the puzzle for {day}…", day=daily.title_of(day))
        errand = Errand[Puzzle](stage.worker).start(partial(daily.make, day), measured=True)
        stage.open(Waiting, title, errand, play)
