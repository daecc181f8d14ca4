"""The words and buttons around the board in play."""

from collections.abc import Callable, Sequence
from functools import partial

from aqre import wording
from aqre.content import names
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
from aqre.ui.page.page import Box, Page, Tip


def _trial() -> Message:
    return Message(
        say("Trial"),
        say(
            "Marks with a folded corner are on trial, and the first is ringed. "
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
        page.rule(box.cut_top(1, 12))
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
        solving.marking.cursor.offer_zoom(page, line)
        if words := solving.coach.caption():
            page.text(line, words, middle=True)
        elif not solving.attempt.solved:
            _put_count(page, line, solving.attempt, solving.pointed_at)

    def prompts(self, focus: str | None) -> list[Tip]:
        solving, device = self._solving, self._solving.stage.inputs.device
        if device is Device.MOUSE or solving.marking.pencil.on:
            return solving.marking.prompts()
        if focus != BOARD:
            return [(Action.CONFIRM, say("Choose")), (Action.BACK, say("Back to the board"))]
        helps: list[Tip] = [(Action.UNDO, say("Undo"))]
        helps += [(Action.NUDGE, say("Nudge")), (Action.HINT, say("Hint"))] * solving.has_help
        last: list[Tip] = [(Action.NEXT, say("Buttons"))]
        if device is Device.PAD:
            last = [(Action.MORE, say("More")), (Action.BACK, say("Leave"))]
        elif solving.attempt.finishable:
            helps = [(Action.FILL, say("Finish")), (Action.UNDO, say("Undo"))]
        return solving.coach.prompts() or [*solving.marking.prompts(), *helps, *last]

    def _buttons(self, page: Page, box: Box) -> None:
        """Only what is of use now. The rest is in the More sheet, and every key works."""
        solving = self._solving
        attempt, history, coach = solving.attempt, solving.attempt.history, solving.coach
        *trial_row, help_row, marks, moves = layout.rows(box, 3 + bool(attempt.snapshot.trials))
        solving.marking.buttons(page, marks)
        undo = self._move(Action.UNDO, say("Undo"), Icon.UNDO, history.undo, history.can_undo)
        redo = self._move(Action.REDO, say("Redo"), Icon.REDO, history.redo, history.can_redo)
        more = Item("more", say("More"), Icon.MORE, self._open_more, Action.MORE)
        put_row(page, moves, [undo, redo, more], quiet=True)
        if attempt.finishable:
            finish = self._move(Action.FILL, say("Finish"), Icon.FLOWER, attempt.whiten_rest)
            finish._replace(primary=True, pad="RT").put(page, help_row)
        elif not solving.has_help:
            words = say("This pack is played without help.")
            page.text(help_row, words, text.SMALL, page.palette.soft, align="centre", middle=True)
        elif coach.speaking or not solving.guide.step or solving.entry.level != 1:
            check = help_row.cut_left(help_row.width * 0.29, 6)
            page.button(check, "check", say("Check"), coach.check, shortcut=Action.CHECK)
            coach.buttons(page, help_row)
        if trial_row:
            put_row(page, trial_row[0], self._trial_endings())
        if solving.has_help:
            page.shortcut(Action.CHECK, coach.check)
            page.shortcut(Action.NUDGE, coach.nudge)
            page.shortcut(Action.HINT, coach.hint)
        for item in self._more():
            if item.shortcut and item.enabled:
                page.shortcut(item.shortcut, item.does)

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
        brush, pencil = settings.now.brush, solving.marking.pencil
        switch = partial(settings.change, brush=not brush)
        one_click = say("One-click marking: on") if brush else say("One-click marking: off")
        items = [
            Item("pencil", say("Pencil notes"), Icon.PENCIL, pencil.toggle, Action.PENCIL),
            self._move(Action.TRIAL, say("Start a trial"), Icon.TRIAL, attempt.begin_trial),
            Item("brush", one_click, Icon.POINTER, switch, Action.BRUSH, chosen=brush),
            *self._others,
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


def origin(entry: Entry, *, test_play: bool) -> str:
    if test_play:
        where = say("Test play")
    elif entry.pack and entry.level:
        where = say("Level {place} of {count}", place=entry.level, count=len(entry.pack))
    elif entry.pack and (chapter := entry.slot.chapter) and entry.slot.teaches:
        places = entry.pack.chapters[chapter]
        count = say("{place} of {count}", place=places.index(entry.place) + 1, count=len(places))
        where = f"{names.label(entry.difficulty)}  ·  {count}"
    elif entry.pack and entry.pack.slots[1:] and entry.slot.text:  # A pack that was shared.
        where = say("{place} of {count}", place=entry.place + 1, count=len(entry.pack))
    else:
        where = names.label(entry.difficulty)
    return "  ·  ".join(
        filter(None, (layout.size_of(entry.puzzle.grid), where, layout.points_of(entry)))
    )


def _news(attempt: Attempt) -> Message | None:
    """What there is to say about the board as it stands, if anything."""
    if attempt.finishable:
        words = say("All the cells that are left are white. Finish marks them for you.")
        return Message(say("The shading is complete"), words, "good")
    if trials := len(attempt.snapshot.trials):
        nested = say("Accept and Reject act on the latest trial, whose marks have a bead.")
        return _trial() if trials == 1 else Message(say("Trial, {n} deep", n=trials), nested)
    if attempt.assumption:
        return Message(say("Trial rejected"), say("The ringed cell is where it began."))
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
    page.text(
        line.cut_right(width), aside, text.SMALL, page.palette.soft, align="right", middle=True
    )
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
    page.text(line, words, middle=True)
