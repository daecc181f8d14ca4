"""The words and buttons around the board in play."""

from collections.abc import Callable, Sequence
from functools import partial

from aqre import wording
from aqre.content import catalog, names
from aqre.content.packs import Entry
from aqre.content.rule_words import rule_words
from aqre.engine.grid import Cell
from aqre.language import in_turn, say
from aqre.scenes.play.more import Item, More, put_row
from aqre.scenes.play.solving import Solving
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD
from aqre.ui.input.actions import Action, Device
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import ROW, Box, Page, Tip


def _trial() -> Message:
    return Message(
        say("Trial"),
        say(
            "Marks with a folded corner are on trial, and the first has a flag. "
            "Accept keeps them and Reject takes them back."
        ),
    )


class Panel:
    """`others` are the items of the More sheet that do something besides marking and helping."""

    def __init__(self, solving: Solving, others: Sequence[Item]) -> None:
        self._solving, self._others = solving, others

    def compose(self, page: Page, box: Box) -> None:
        solving = self._solving
        attempt, coach, guide = solving.attempt, solving.coach, solving.guide
        self._buttons(page, box)
        page.rule(box.cut_top(1, 4 if page.has_pane else 12))
        news = None if guide.wrong or (guide.step and attempt.finishable) else _news(attempt)
        if solving.marking.pencil.on and not coach.speaking:
            advice = solving.marking.pencil.advice
            if attempt.snapshot.trials:
                trial = _trial()
                advice = trial._replace(body=f"{trial.body}\n\n{advice.title}\n{advice.body}")
            layout.put_message(page, box, advice)
        elif guide.speaks and not (news or coach.speaking):
            guide.compose(page, box)
        else:
            coach.compose(page, box, news or _rules(solving.entry))

    def put_status(self, page: Page, line: Box) -> None:
        """The line under the board."""
        solving = self._solving
        if solving.marking.cursor.has_small_cells and line.width > 300 and not page.portrait:
            self._fold()._replace(label="").put(page, line.cut_right(36, 6))
        solving.marking.cursor.offer_zoom(page, line)
        if words := solving.coach.caption():
            page.text(line, words, middle=True)
        elif not (solving.attempt.solved or solving.coach.explanation):
            _put_count(page, line, solving.attempt, solving.pointed_at)

    def prompts(self, focus: str | None) -> list[Tip]:
        solving, device = self._solving, self._solving.stage.inputs.device
        if device is Device.MOUSE or solving.marking.pencil.on:
            return solving.marking.prompts()
        if focus != BOARD and not solving.coach.speaking:
            return [(Action.CONFIRM, say("Choose")), (Action.BACK, say("Back to the board"))]
        helps: list[Tip] = [(Action.UNDO, say("Undo"))]
        helps += [(Action.NUDGE, say("Nudge")), (Action.HINT, say("Hint"))] * solving.has_help
        last: list[Tip] = [(Action.NEXT, say("Buttons"))]
        if device is Device.PAD:
            back = say("Close") if solving.coach.speaking else say("Leave")
            last = [(Action.MORE, say("More")), (Action.BACK, back)]
        elif solving.attempt.finishable:
            helps = [(Action.FILL, say("Finish")), (Action.UNDO, say("Undo"))]
        return solving.coach.prompts() or [*solving.marking.prompts(), *helps, *last]

    def put_strip(self, page: Page, strip: Box) -> None:
        """Add the folded panel: the marks, the hint and the few things that a long solve needs."""
        solving = self._solving
        attempt, finish = solving.attempt, self._finish()
        unfold = self._fold()._replace(id="unfold-panel", label="", icon=Icon.UNFOLD, quiet=True)
        upper = [finish] if attempt.finishable else [solving.coach.hint_item] * solving.has_help
        undo, redo, more = self._moves()
        trial = self._trial_endings() if attempt.snapshot.trials else self._tools()[1:]
        lower = [undo, redo, self._tools()[0], *trial, more]
        row = min(ROW + 4, strip.height / (len(upper + lower) + 5) - 4)
        unfold.put(page, strip.cut_top(row, 4))
        region = attempt.puzzle.region_at(solving.pointed_at)
        shaded = (region.cells & attempt.marks.shaded).bit_count()
        count = say("{n} of {number} shaded", n=shaded, number=region.number)
        if region.number is not None:
            page.text(Box(strip).cut_top(row), count, text.SMALL_BOLD, align="centre", middle=True)
        strip.cut_top(row, 4)
        solving.marking.buttons(page, strip.cut_top(3 * row + 8, 4), is_upright=True)
        for item in upper:
            item.put(page, strip.cut_top(row, 4))
        for item in reversed(lower):
            item._replace(quiet=not item.chosen).put(page, strip.cut_bottom(row, 4))
        solving.marking.cursor.offer_zoom(page, None)
        self._offer_shortcuts(page)

    def _buttons(self, page: Page, box: Box) -> None:
        """Add only what is of use now. The rest is in the More sheet, and every key works."""
        solving = self._solving
        attempt, coach, on_trial = solving.attempt, solving.coach, solving.attempt.snapshot.trials
        *trial_row, help_row, marks, moves = layout.rows(page, box, 3 + bool(on_trial))
        solving.marking.buttons(page, marks)
        *travel, more = self._moves()
        if self._has_tools_out:
            for item in travel:
                item._replace(label="", quiet=True).put(page, moves.cut_left(38, 2))
            travel = [item._replace(icon=None) for item in self._tools()]
        for place, item in zip(moves.columns(3, 2), (*travel, more), strict=True):
            item._replace(quiet=not item.chosen).put(page, place)
        if attempt.finishable:
            self._finish().put(page, help_row)
        elif not solving.has_help:
            words = say("This pack is played without help.")
            page.text(help_row, words, text.SMALL, page.palette.soft, align="centre", middle=True)
        elif coach.speaking or not solving.guide.step or solving.entry.level != 1:
            for item, share in zip(self._free_help(), (0.29, 0.42), strict=True):
                item.put(page, help_row.cut_left(help_row.width * share, 6))
            coach.hint_item.put(page, help_row)
        if trial_row:
            put_row(page, trial_row[0], self._trial_endings())
        self._offer_shortcuts(page)

    def _offer_shortcuts(self, page: Page) -> None:
        coach = self._solving.coach
        if self._solving.has_help:
            page.shortcut(Action.CHECK, coach.check)
            page.shortcut(Action.NUDGE, coach.nudge)
            page.shortcut(Action.HINT, coach.hint)
        for item in self._more():
            if item.shortcut and item.enabled:
                page.shortcut(item.shortcut, item.does)

    @property
    def _has_tools_out(self) -> bool:
        """The campaign's newcomers are spared the buttons for notes and trials."""
        return not self._solving.entry.level or self._solving.stage.settings.now.experienced

    def _moves(self) -> list[Item]:
        history = self._solving.attempt.history
        return [
            self._move(Action.UNDO, say("Undo"), Icon.UNDO, history.undo, history.can_undo),
            self._move(Action.REDO, say("Redo"), Icon.REDO, history.redo, history.can_redo),
            Item("more", say("More"), Icon.MORE, self._open_more, Action.MORE),
        ]

    def _free_help(self) -> list[Item]:
        coach = self._solving.coach
        return [
            Item("check", say("Check"), None, coach.check, Action.CHECK),
            Item("nudge", say("Nudge"), None, coach.nudge, Action.NUDGE),
        ]

    def _tools(self) -> list[Item]:
        pencil, attempt = self._solving.marking.pencil, self._solving.attempt
        trial = self._move(Action.TRIAL, say("Trial"), Icon.TRIAL, attempt.begin_trial)
        return [
            Item(
                "pencil", say("Notes"), Icon.PENCIL, pencil.toggle, Action.PENCIL, True, pencil.on
            ),
            trial._replace(chosen=bool(attempt.snapshot.trials)),
        ]

    def _finish(self) -> Item:
        whiten = self._solving.attempt.whiten_rest
        finish = self._move(Action.FILL, say("Finish"), Icon.FLOWER, whiten)
        return finish._replace(primary=True, pad="RT")

    def _fold(self) -> Item:
        settings = self._solving.stage.settings

        def switch() -> None:
            self._solving.coach.forget()
            settings.change(folded=not settings.now.folded)

        label = say("Unfold the panel") if settings.now.folded else say("Fold the panel")
        return Item("fold-panel", label, Icon.FOLD, switch, Action.FOLD)

    def _move(
        self, action: Action, label: str, icon: Icon, does: Callable[[], bool], able: bool = True
    ) -> Item:
        """A button that changes the board."""
        return Item(action, label, icon, partial(self._solving.change, does), action, able)

    def _trial_endings(self) -> list[Item]:
        attempt = self._solving.attempt
        return [
            self._move(Action.ACCEPT, say("Accept"), Icon.TICK, attempt.accept_trial),
            self._move(Action.REJECT, say("Reject"), Icon.CROSS, attempt.reject_trial),
        ]

    def _more(self) -> list[Item]:
        solving = self._solving
        attempt, guide, settings = solving.attempt, solving.guide, solving.stage.settings
        brush = settings.now.brush
        switch = partial(settings.change, brush=not brush)
        one_click = say("One-click marking: on") if brush else say("One-click marking: off")
        items = [
            Item("brush", one_click, Icon.POINTER, switch, Action.BRUSH, chosen=brush),
            *self._others,
            self._fold(),
            *([] if self._has_tools_out else self._tools()),
            *(self._free_help() if settings.now.folded and solving.has_help else []),
        ]
        if solving.coach.last_hint:
            items.append(Item("again", say("Show the last hint"), Icon.HINT, solving.coach.again))
        if attempt.snapshot.trials:
            items += self._trial_endings()
        if guide.step:
            items.append(Item("skip-guide", say("Turn the guide off"), Icon.SKIP, guide.wave_away))
        for name in guide.lessons:
            opens = partial(guide.open_lesson, name)
            items.append(
                Item(
                    f"lesson-{name}",
                    say("Lesson: {idea}", idea=wording.title(name)),
                    Icon.BOOK,
                    opens,
                )
            )
        return items

    def _open_more(self) -> None:
        stage = self._solving.stage
        stage.top.focus = BOARD
        stage.push(More(stage, self._more()))


def _rules(entry: Entry) -> Message:
    """The rules, under the setter's name if the puzzle has one."""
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
    worth = "" if entry.level else layout.points_of(entry) or names.label(entry.difficulty)
    return "  ·  ".join(filter(None, (layout.size_of(entry.puzzle.grid), worth, where)))


def _news(attempt: Attempt) -> Message | None:
    """What there is to say about the board as it stands, if anything."""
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


def _put_count(page: Page, line: Box, attempt: Attempt, cell: Cell) -> None:
    """The count of a cell's region, and beside it that of its row or of the cells left."""
    puzzle, marks = attempt.puzzle, attempt.marks
    aside, width = say("{n} to mark", n=(puzzle.grid.all & ~marks.known).bit_count()), 110
    for row, half in puzzle.constraints.rows:
        if row >> cell & 1:
            done, number = (row & marks.shaded).bit_count(), puzzle.grid.place(cell)[0] + 1
            aside, width = (
                say("Row {row}: {n} of {half} shaded", row=number, n=done, half=half),
                170,
            )
    is_roomy = line.width > 2.5 * width
    if is_roomy:
        soft = page.palette.soft
        page.text(line.cut_right(width), aside, text.SMALL, soft, align="right", middle=True)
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
