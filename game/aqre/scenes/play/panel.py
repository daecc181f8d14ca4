"""The words and buttons around the board in play."""

from collections.abc import Callable, Sequence
from functools import partial

from aqre import wording
from aqre.content.packs import Entry
from aqre.engine.grid import Cell
from aqre.language import say
from aqre.scenes.play.more import Item, More, put_row
from aqre.scenes.play.solving import Solving
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD
from aqre.ui.input.actions import Action, Device
from aqre.ui.page import layout, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Box, Page, Tip
from aqre.wording.variants import rule_words

_RULES = Message(
    "Mark every cell",
    "A number counts its region’s shaded cells.\n\nAll shaded cells join edge to edge.\n\n"
    "No four alike in a line, shaded or white.",
    "soft",
)
_TRIAL = Message(
    "Trial",
    "Marks with a folded corner are on trial, and the first is ringed. "
    "Accept keeps them and Reject takes them back.",
)
_NESTED = "Accept and Reject act on the latest trial, whose marks have a bead."
_FULL = Message(
    "Not finished yet", "Every cell is marked, but a rule is broken. Check shows where."
)
_FINISHABLE = Message(
    "The shading is complete",
    "All the cells that are left are white. Finish marks them for you.",
    "good",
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
                advice = Message(_TRIAL.title, f"{_TRIAL.body}\n\n{advice.title}. {advice.body}")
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
            return [(Action.CONFIRM, "Choose"), (Action.BACK, "Back to the board")]
        helps: list[Tip] = [(Action.UNDO, "Undo")]
        helps += [(Action.NUDGE, "Nudge"), (Action.HINT, "Hint")] * solving.has_help
        last: list[Tip] = [(Action.NEXT, "Buttons")]
        if device is Device.PAD:
            last = [(Action.MORE, "More"), (Action.BACK, "Leave")]
        elif solving.attempt.finishable:
            helps = [(Action.FILL, "Finish"), (Action.UNDO, "Undo")]
        return solving.coach.prompts() or [*solving.marking.prompts(), *helps, *last]

    def _buttons(self, page: Page, box: Box) -> None:
        """Only what is of use now. The rest is in the More sheet, and every key works."""
        solving = self._solving
        attempt, history, coach = solving.attempt, solving.attempt.history, solving.coach
        *trial_row, help_row, marks, moves = layout.rows(box, 3 + bool(attempt.snapshot.trials))
        solving.marking.buttons(page, marks)
        undo = self._move(Action.UNDO, "Undo", Icon.UNDO, history.undo, history.can_undo)
        redo = self._move(Action.REDO, "Redo", Icon.REDO, history.redo, history.can_redo)
        more = Item("more", "More", Icon.MORE, self._open_more, Action.MORE)
        put_row(page, moves, [undo, redo, more], quiet=True)
        if attempt.finishable:
            finish = self._move(Action.FILL, "Finish", Icon.FLOWER, attempt.whiten_rest)
            finish._replace(primary=True, pad="RT").put(page, help_row)
        elif not solving.has_help:
            words = say("This pack is played without help.")
            page.text(help_row, words, text.SMALL, page.palette.soft, align="centre", middle=True)
        elif coach.speaking or not solving.guide.step or solving.entry.level != 1:
            check = help_row.cut_left(help_row.width * 0.29, 6)
            page.button(check, "check", "Check", coach.check, shortcut=Action.CHECK)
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
            self._move(Action.ACCEPT, "Accept", Icon.TICK, attempt.accept_trial),
            self._move(Action.REJECT, "Reject", Icon.CROSS, attempt.reject_trial),
        ]

    def _more(self) -> list[Item]:
        solving = self._solving
        attempt, guide, settings = solving.attempt, solving.guide, solving.stage.settings
        brush, pencil = settings.now.brush, solving.marking.pencil
        switch = partial(settings.change, brush=not brush)
        one_click = "One-click marking: on" if brush else "One-click marking: off"
        items = [
            Item("pencil", "Pencil notes", Icon.PENCIL, pencil.toggle, Action.PENCIL),
            self._move(Action.TRIAL, "Start a trial", Icon.TRIAL, attempt.begin_trial),
            Item("brush", one_click, Icon.POINTER, switch, Action.BRUSH, chosen=brush),
            *self._others,
        ]
        if solving.coach.last_hint:
            items.append(Item("again", "Show the last hint", Icon.HINT, solving.coach.again))
        if attempt.snapshot.trials:
            items += self._trial_endings()
        if guide.step:
            items.append(Item("skip-guide", "Turn the guide off", Icon.SKIP, guide.wave_away))
        for name in guide.lessons:
            opens = partial(guide.open_lesson, name)
            items.append(Item(f"lesson-{name}", f"Lesson: {wording.title(name)}", Icon.BOOK, opens))
        return items

    def _open_more(self) -> None:
        stage = self._solving.stage
        stage.top.focus = BOARD
        stage.push(More(stage, self._more()))


def _rules(entry: Entry) -> Message:
    """The rules, under the setter's name if the puzzle has one."""
    author = entry.puzzle.author
    if entry.rules:
        words = (
            entry.rules if len(entry.rules) < 260 else f"{entry.rules[:220]}… More has the rest."
        )
        return Message("The setter’s rules", words)
    holes = rule_words(None).short if entry.puzzle.grid.holes else ""
    credit = author and say("Set by {author}.", author=author)
    return _RULES._replace(body="\n\n".join(filter(None, (_RULES.body, holes, credit))))


def origin(entry: Entry, *, test_play: bool) -> str:
    if test_play:
        where = "Test play"
    elif entry.pack and entry.level:
        where = f"Level {entry.level} of {len(entry.pack)}"
    elif entry.pack and (chapter := entry.slot.chapter) and entry.slot.teaches:
        places = entry.pack.chapters[chapter]
        count = f"{places.index(entry.place) + 1} of {len(places)}"
        where = f"{(entry.difficulty or '').title()}  ·  {count}"
    elif entry.pack and entry.pack.slots[1:] and entry.slot.text:  # A pack that was shared.
        where = f"{entry.place + 1} of {len(entry.pack)}"
    else:
        where = (entry.difficulty or "").title()
    return "  ·  ".join(
        filter(None, (layout.size_of(entry.puzzle.grid), where, layout.points_of(entry)))
    )


def _news(attempt: Attempt) -> Message | None:
    """What there is to say about the board as it stands, if anything."""
    if attempt.finishable:
        return _FINISHABLE
    if trials := len(attempt.snapshot.trials):
        return _TRIAL if trials == 1 else Message(f"Trial, {trials} deep", _NESTED)
    if attempt.assumption:
        return Message("Trial rejected", "The ringed cell is where it began.")
    if attempt.marks.known != attempt.puzzle.grid.all:
        return None
    if attempt.hint_budget == 0:
        return _FULL._replace(body=say("Every cell is marked, but a rule is broken."))
    return _FULL


def _put_count(page: Page, line: Box, attempt: Attempt, cell: Cell) -> None:
    """The count of a cell's region, and beside it that of its row or of the cells left."""
    puzzle, marks = attempt.puzzle, attempt.marks
    aside, width = say("{n} to mark", n=(puzzle.grid.all & ~marks.known).bit_count()), 110
    for row, half in puzzle.constraints.rows:
        if row >> cell & 1:
            done = (row & marks.shaded).bit_count()
            aside, width = say("This row: {n} of {half} shaded", n=done, half=half), 170
    page.text(
        line.cut_right(width), aside, text.SMALL, page.palette.soft, align="right", middle=True
    )
    region = puzzle.region_at(cell)
    shaded = (region.cells & marks.shaded).bit_count()
    words = f"This region: {shaded} of {region.number} shaded"
    if region.number is not None and shaded > region.number:
        words = f"This region: {shaded} shaded, but its number is {region.number}"
    if region.number is None:
        words = f"This region: {shaded} shaded, any number will do"
    if puzzle.constraints.white >> cell & 1:
        words = say("This cell has no twin in its region.")
    page.text(line, words, middle=True)
