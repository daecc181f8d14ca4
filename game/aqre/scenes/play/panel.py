"""The panel holds the words and buttons around the board in play."""

from collections.abc import Callable, Sequence
from functools import partial

from aqre import wording
from aqre.content import catalog, names
from aqre.content.packs import Entry
from aqre.engine.grid import Cell
from aqre.language import in_turn, say
from aqre.rule_words import rule_words
from aqre.scenes.dialogs import More
from aqre.scenes.lesson import Lesson
from aqre.scenes.play.live_attempt import LiveAttempt
from aqre.session.attempt import Attempt
from aqre.ui.board.view import BOARD
from aqre.ui.input import Action, InputDevice
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, Tip, layout, text
from aqre.ui.page.layout import Message


def _trial() -> Message:
    return Message(
        say("Trial"),
        say(
            "Marks with a folded corner are on trial, and the first has a flag. "
            "Accept keeps them and Reject takes them back."
        ),
    )


class PlayPanel:
    """The panel shows what is of use now, and keeps the rest in the More sheet.

    `others` are the buttons of that sheet that do something besides marking and helping.
    """

    def __init__(self, live: LiveAttempt, others: Sequence[Button]) -> None:
        self._live, self._others = live, others

    def compose(self, page: Page, box: LayoutBox) -> None:
        live = self._live
        attempt, coach, guide = live.attempt, live.coach, live.guide
        self._buttons(page, box)
        page.rule(box.cut_top(1, 4 if page.has_pane else 12))
        news = None if guide.wrong or (guide.step and attempt.finishable) else _news(attempt)
        if live.marking.pencil.on and not coach.speaking:
            advice = live.marking.pencil.advice
            if attempt.snapshot.trials:
                trial = _trial()
                advice = trial._replace(body=f"{trial.body}\n\n{advice.title}\n{advice.body}")
            layout.put_message(page, box, advice)
        elif guide.speaks and not (news or coach.speaking):
            guide.compose(page, box)
        else:
            coach.compose(page, box, news or _rules(live.entry))

    def put_status(self, page: Page, line: LayoutBox) -> None:
        """Add the line under the board."""
        live = self._live
        if live.marking.cursor.has_small_cells and line.width > 300 and not page.portrait:
            page.put(line.cut_right(36, 6), self._fold(), label="")
        live.marking.cursor.offer_zoom(page, line)
        if words := live.coach.caption():
            page.text(line, words, middle=True)
        elif not (live.attempt.solved or live.coach.explanation):
            _put_count(page, line, live.attempt, live.pointed_at)

    def prompts(self, focus: str | None) -> list[Tip]:
        live, device = self._live, self._live.stage.inputs.device
        if device is InputDevice.MOUSE or live.marking.pencil.on:
            return live.marking.prompts()
        if focus != BOARD and not live.coach.speaking:
            return [(Action.CONFIRM, say("Choose")), (Action.BACK, say("Back to the board"))]
        helps: list[Tip] = [(Action.UNDO, say("Undo"))]
        if live.has_help:
            helps += [(Action.NUDGE, say("Nudge")), (Action.HINT, say("Hint"))]
        last: list[Tip] = [(Action.NEXT, say("Buttons"))]
        if device is InputDevice.PAD:
            back = say("Close") if live.coach.speaking else say("Leave")
            last = [(Action.MORE, say("More")), (Action.BACK, back)]
        elif live.attempt.finishable:
            helps = [(Action.FILL, say("Finish")), (Action.UNDO, say("Undo"))]
        return live.coach.prompts() or [*live.marking.prompts(), *helps, *last]

    def put_strip(self, page: Page, strip: LayoutBox) -> None:
        """Add the folded panel: the marks, the hint and the few things that a long solve needs."""
        live = self._live
        attempt, upper = live.attempt, []
        if attempt.finishable:
            upper = [self._finish()]
        elif live.has_help:
            upper = [live.coach.hint_button]
        undo, redo, more = self._moves()
        pencil, trial = self._tools()
        trials = self._trial_endings() if attempt.snapshot.trials else [trial]
        lower = [undo, redo, pencil, *trials, more]
        row = min(ROW + 4, strip.height / (len(upper + lower) + 5) - 4)
        page.put(
            strip.cut_top(row, 4),
            self._fold(),
            id="unfold-panel",
            label="",
            icon=Icon.UNFOLD,
            quiet=True,
        )
        region = attempt.puzzle.region_at(live.pointed_at)
        shaded = (region.cells & attempt.marks.shaded).bit_count()
        count = say("{n} of {number} shaded", n=shaded, number=region.number)
        if region.number is not None:
            page.text(
                LayoutBox(strip).cut_top(row), count, text.SMALL_BOLD, align="centre", middle=True
            )
        strip.cut_top(row, 4)
        live.marking.buttons(page, strip.cut_top(3 * row + 8, 4), is_upright=True)
        for item in upper:
            page.put(strip.cut_top(row, 4), item)
        for item in reversed(lower):
            page.put(strip.cut_bottom(row, 4), item, quiet=not item.chosen)
        live.marking.cursor.offer_zoom(page, None)
        self._offer_shortcuts(page)

    def _buttons(self, page: Page, box: LayoutBox) -> None:
        """Add only what is of use now. The rest is in the More sheet, and every key works."""
        live = self._live
        attempt, coach, on_trial = live.attempt, live.coach, live.attempt.snapshot.trials
        *trial_row, help_row, marks, moves = layout.rows(page, box, 4 if on_trial else 3)
        live.marking.buttons(page, marks)
        *travel, more = self._moves()
        if self._has_tools_out:
            for item in travel:
                page.put(moves.cut_left(38, 2), item, label="", quiet=True)
            travel = [item._replace(icon=None) for item in self._tools()]
        for place, item in zip(moves.columns(3, 2), (*travel, more), strict=True):
            page.put(place, item, quiet=not item.chosen)
        if attempt.finishable:
            page.put(help_row, self._finish())
        elif not live.has_help:
            words = say("This pack is played without help.")
            page.text(help_row, words, text.SMALL, "soft", align="centre", middle=True)
        elif coach.speaking or not live.guide.step or live.entry.level != 1:
            for item, share in zip(self._free_help(), (0.29, 0.42), strict=True):
                page.put(help_row.cut_left(help_row.width * share, 6), item)
            page.put(help_row, coach.hint_button)
        if trial_row:
            page.row(trial_row[0], self._trial_endings())
        self._offer_shortcuts(page)

    def _offer_shortcuts(self, page: Page) -> None:
        if self._live.has_help:
            page.offer([*self._free_help(), self._live.coach.hint_button])
        page.offer([*self._tools(), *self._more()])

    @property
    def _has_tools_out(self) -> bool:
        """Say whether notes and trials have buttons. The campaign's newcomers are spared them."""
        return not self._live.entry.level or self._live.stage.settings.now.experienced

    def _moves(self) -> list[Button]:
        history = self._live.attempt.history
        return [
            self._move(Action.UNDO, say("Undo"), Icon.UNDO, history.undo, history.can_undo),
            self._move(Action.REDO, say("Redo"), Icon.REDO, history.redo, history.can_redo),
            Button("more", say("More"), self._open_more, Icon.MORE, Action.MORE),
        ]

    def _free_help(self) -> list[Button]:
        coach = self._live.coach
        return [
            Button("check", say("Check"), coach.check, None, Action.CHECK),
            Button("nudge", say("Nudge"), coach.nudge, None, Action.NUDGE),
        ]

    def _tools(self) -> list[Button]:
        pencil, attempt = self._live.marking.pencil, self._live.attempt
        trial = self._move(Action.TRIAL, say("Trial"), Icon.TRIAL, attempt.begin_trial)
        return [
            Button(
                "pencil", say("Notes"), pencil.toggle, Icon.PENCIL, Action.PENCIL, chosen=pencil.on
            ),
            trial._replace(chosen=bool(attempt.snapshot.trials)),
        ]

    def _finish(self) -> Button:
        whiten = self._live.attempt.whiten_rest
        finish = self._move(Action.FILL, say("Finish"), Icon.FLOWER, whiten)
        return finish._replace(primary=True, pad="RT")

    def _fold(self) -> Button:
        settings = self._live.stage.settings

        def switch() -> None:
            self._live.coach.forget()
            settings.change(folded=not settings.now.folded)

        label = say("Unfold the panel") if settings.now.folded else say("Fold the panel")
        return Button("fold-panel", label, switch, Icon.FOLD, Action.FOLD)

    def _move(
        self, action: Action, label: str, icon: Icon, does: Callable[[], bool], able: bool = True
    ) -> Button:
        """Return a button that changes the board."""
        return Button(action, label, partial(self._live.change, does), icon, action, able)

    def _trial_endings(self) -> list[Button]:
        attempt = self._live.attempt
        return [
            self._move(Action.ACCEPT, say("Accept"), Icon.TICK, attempt.accept_trial),
            self._move(Action.REJECT, say("Reject"), Icon.CROSS, attempt.reject_trial),
        ]

    def _more(self) -> list[Button]:
        live = self._live
        attempt, guide, settings = live.attempt, live.guide, live.stage.settings
        brush = settings.now.brush
        switch = partial(settings.change, brush=not brush)
        one_click = say("One-click marking: on") if brush else say("One-click marking: off")
        items = [
            Button("brush", one_click, switch, Icon.POINTER, Action.BRUSH, chosen=brush),
            *self._others,
            self._fold(),
            *([] if self._has_tools_out else self._tools()),
            *(self._free_help() if settings.now.folded and live.has_help else []),
        ]
        if live.coach.last_hint:
            items.append(Button("again", say("Show the last hint"), live.coach.again, Icon.HINT))
        if attempt.snapshot.trials:
            items += self._trial_endings()
        if guide.step:
            items.append(
                Button("skip-guide", say("Turn the guide off"), guide.wave_away, Icon.SKIP)
            )
        for name in guide.lessons:
            opens = live.stage.opener(Lesson, name)
            items.append(
                Button(
                    f"lesson-{name}",
                    say("Lesson: {idea}", idea=wording.title(name)),
                    opens,
                    Icon.BOOK,
                )
            )
        return items

    def _open_more(self) -> None:
        stage = self._live.stage
        stage.top.focus = BOARD
        stage.open(More, self._more())


def _rules(entry: Entry) -> Message:
    """Return the rules, under the setter's name if the puzzle has one."""
    author = names.author(entry.puzzle.author)
    if entry.rules:
        words = (
            entry.rules
            if len(entry.rules) < 260
            else say("{start}… More has the rest.", start=entry.rules[:220])
        )
        return Message(say("The setter’s rules"), words)
    holes = rule_words(None).short if entry.puzzle.grid.holes else ""
    credit = author and say("Set by {author}.", author=author)
    rules = say(
        "A number counts its region’s shaded cells.\n\nAll shaded cells join edge to edge.\n\n"
        "No four alike in a line, shaded or white."
    )
    return Message(
        say("Mark every cell"), "\n\n".join(filter(None, (rules, holes, credit))), "soft"
    )


def place_of(entry: Entry) -> str:
    """Say where a puzzle stands: among the levels, in its chapter of the course, or in its pack."""
    if not entry.pack or len(entry.pack) == 1 or entry.pack.id == catalog.BANK:
        return ""
    place, count = entry.place + 1, len(entry.pack)
    if entry.level:
        return say("Level {place} of {count}", place=place, count=count)
    if entry.slot.chapter and entry.pack.id == catalog.COURSE:
        places = entry.pack.chapters[entry.slot.chapter]
        place, count = places.index(entry.place) + 1, len(places)
    return say("{place} of {count}", place=place, count=count)


def origin(entry: Entry, *, test_play: bool) -> str:
    where = say("Test play") if test_play else place_of(entry)
    worth = "" if entry.level else layout.points_of(entry.slot) or names.label(entry.difficulty)
    return layout.dotted(layout.size_of(entry.puzzle.grid), worth, where)


def _news(attempt: Attempt) -> Message | None:
    """Return what there is to say about the board as it stands, if anything."""
    if attempt.finishable:
        words = say("All the cells that are left are white. Finish marks them for you.")
        return Message(say("The shading is complete"), words, "good")
    if trials := len(attempt.snapshot.trials):
        nested = say("Accept and Reject act on the latest trial, whose marks have a diamond.")
        return _trial() if trials == 1 else Message(say("Trial, {n} deep", n=trials), nested)
    if attempt.assumption:
        return Message(say("Trial rejected"), say("The flag shows where it began."))
    if attempt.marks.known != attempt.puzzle.grid.all:
        return None
    words = say("Every cell is marked, but a rule is broken.")
    if attempt.hint_budget != 0:
        words = in_turn(words, say("Check shows where."))
    return Message(say("Not finished yet"), words)


def _put_count(page: Page, line: LayoutBox, attempt: Attempt, cell: Cell) -> None:
    """Add the count of a cell's region, and beside it that of its row or of the cells left."""
    puzzle, marks = attempt.puzzle, attempt.marks
    aside, width = say("{n} to mark", n=(puzzle.grid.all & ~marks.known).bit_count()), 110
    for row, half in puzzle.constraints.rows:
        if row >> cell & 1:
            done, number = (row & marks.shaded).bit_count(), puzzle.grid.place(cell)[0] + 1
            aside = say("Row {row}: {n} of {half} shaded", row=number, n=done, half=half)
            width = 170
    is_roomy = line.width > 2.5 * width
    if is_roomy:
        page.text(line.cut_right(width), aside, text.SMALL, "soft", align="right", middle=True)
    region = puzzle.region_at(cell)
    shaded = (region.cells & marks.shaded).bit_count()
    words = say("This region: {n} of {number} shaded", n=shaded, number=region.number)
    if region.number is not None and shaded > region.number:
        words = say(
            "This region: {n} shaded, but its number is {number}", n=shaded, number=region.number
        )
    if region.number is None and puzzle.variants:
        words = say("This region: {n} shaded, no number", n=shaded)
    elif region.number is None:
        words = say("This region: {n} shaded, any number will do", n=shaded)
    if puzzle.constraints.white >> cell & 1:
        words = say("This cell has no twin in its region.")
    if puzzle.constraints.rows and not is_roomy:
        words += f"\n{aside}"
    page.text(line, words, text.BODY if is_roomy else text.SMALL, middle=True)
