"""Playing one puzzle."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from aqre import formats, wording
from aqre.content.packs import Entry
from aqre.engine.grid import Cell
from aqre.scenes.dialogs import Choice, Confirm
from aqre.scenes.help import Help
from aqre.scenes.play import captions
from aqre.scenes.play.coach import Coach
from aqre.scenes.play.guide import Guide
from aqre.scenes.play.more import Item, More
from aqre.scenes.play.reviewing import Reviewing
from aqre.scenes.play.win import Before, Win
from aqre.scenes.settings import SettingsScene
from aqre.scenes.walkthrough import Walkthrough
from aqre.session.attempt import Attempt
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.marking import Marking
from aqre.ui.board.picture import Drawing, Picture, settled, striped
from aqre.ui.input import clipboard
from aqre.ui.input.actions import Action, Device
from aqre.ui.input.inputs import Pointer, Press, Release
from aqre.ui.page import layout
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page, Tip
from aqre.ui.stage import Scene, Stage

if TYPE_CHECKING:
    from aqre.scenes.play.series import Series

_SAVE_AFTER = 0.2
"""Seconds from a move to its save, so that a stroke is not written cell by cell."""


def share_link(stage: Stage, link: str) -> None:
    stage.say("The link is on the clipboard." if clipboard.copy(link) else "There is no clipboard.")


def show_rules(stage: Stage, entry: Entry) -> None:
    caution = "Hints and the win follow plain Aqre, whatever else these words ask."
    stage.push(Confirm(stage, "The setter’s rules", f"{entry.rules}\n\n{caution}"))


class Play(Scene):
    """A `rehearsal` is the editor's test play, which stores nothing. A `series` makes another."""

    def __init__(
        self, stage: Stage, entry: Entry, *, rehearsal: bool = False, series: "Series | None" = None
    ) -> None:
        super().__init__(stage)
        self._series = series
        self.entry, self._rehearsal = entry, rehearsal
        self._resumes = entry.manner.resumes and not rehearsal
        self._drawing = Drawing.of(entry.puzzle)
        self._save_at: float | None = None
        self._cycling = False
        self._on_disk = True
        self._touched = False
        """Until the board changes, this attempt must not replace another copy's save."""
        self._begin(stage.unfinished.load(entry.puzzle) if self._resumes else None)

    def _begin(self, attempt: Attempt | None) -> None:
        self.attempt = attempt or Attempt(self.entry.puzzle)
        self.attempt.hint_budget = self.entry.manner.hints
        self.marking = Marking(self, self.attempt, self._marked, noted=self._to_save)
        self.coach = Coach(self.stage, self.attempt, self.marking.cursor, self._moved)
        self.guide = Guide(self.stage, self.entry)
        self.focus = BOARD
        self._won_at: float | None = None
        self._journalled = self._rehearsal
        self._settled = settled(self.entry.puzzle, self.attempt.marks)
        self._note_guidance()

    def _note_guidance(self) -> None:
        """A step that the guide points to is not the player's own find."""
        if self.guide.step:
            self.attempt.nudge(self.guide.step.marks.known)

    def compose(self, page: Page) -> None:
        board, status, panel = layout.lay(page, self.entry.puzzle.grid)
        cursor, settings = self.marking.cursor, self.stage.settings.now
        page.area(board, BOARD)
        gently = self.stage.top is self and not settings.reduced_motion
        cursor.view.put(page, board, self.picture, gently=gently)
        corner = Box(panel)
        origin = captions.origin(self.entry, rehearsal=self._rehearsal)
        layout.heading(page, panel, origin, layout.title_of(self.entry))
        self._buttons(page, panel)
        page.rule(panel.cut_top(1, 12))
        news = None if self.guide.step and self.attempt.finishable else captions.news(self.attempt)
        if self.marking.pencil.on and not self._coached:
            layout.put_message(page, panel, self.marking.pencil.advice)
        elif self.guide.speaks and not (news or self._coached):
            self.guide.compose(page, panel)
        else:
            self.coach.compose(page, panel, news or captions.rules(self.entry))
        layout.leave_button(page, corner, self._ask_leave)
        cursor.offer_zoom(page, status)
        if words := self.coach.caption():
            page.text(status, words, middle=True)
        elif not self.attempt.solved:
            captions.put_count(page, status, self.attempt, self._pointed_at)
        page.prompts = self._prompts()

    @property
    def _pointed_at(self) -> Cell:
        cursor = self.marking.cursor
        by_mouse = self.stage.inputs.device is Device.MOUSE
        return cursor.hover if by_mouse and cursor.hover is not None else cursor.cell

    @property
    def _coached(self) -> bool:
        return self.coach.speaking

    @property
    def picture(self) -> Picture:
        puzzle, marks, settings = self.entry.puzzle, self.attempt.marks, self.stage.settings.now
        if self.attempt.solved:
            return Picture(
                self._drawing,
                marks,
                settled=self._settled,
                plain_look=settings.plain_look,
                won_at=self._won_at,
                last_mark=self.attempt.last_marked,
            )
        cell, position = self.marking.cursor.cell, self.attempt.snapshot
        picture = self.marking.pencil.drawn_on(
            Picture(
                self._drawing,
                marks,
                position.tentative(),
                cited=position.tentative(-1) if len(position.trials) > 1 else 0,
                cursor=cell,
                cursor_idle=self.focus != BOARD,
                region=puzzle.region_at(cell).cells,
                hover=None if self._pointed_at == cell else self._pointed_at,
                errors=striped(puzzle, marks) if settings.live_errors else 0,
                finished=self._settled if settings.dim_numbers else 0,
                settled=self._settled,
                plain_look=settings.plain_look,
                tint_groups=settings.tint_groups,
            )
        )
        return (self.guide if self.guide.step and not self._coached else self.coach).drawn_on(
            picture
        )

    def press(self, press: Press) -> bool:
        self._cycling = press.action is Action.CONFIRM
        return self.coach.press(press) or self.marking.press(press)

    def point(self, pointer: Pointer) -> bool:
        return self.coach.point(pointer) or self.marking.point(pointer)

    def release(self, release: Release) -> None:
        self.marking.release(release)

    def update(self, dt: float) -> None:
        self.coach.update(dt)
        if self._save_at is not None and self.stage.now >= self._save_at:
            self._save(durable=False)

    def show(self) -> None:
        if self._series:
            self._series.prepare()

    def close(self) -> None:
        if self._series:
            self._series.stop()
        super().close()

    def hide(self) -> None:
        self.coach.rest()
        self._save(durable=True)

    @property
    def at_stake(self) -> bool:
        begun = bool(self.attempt.marks.known) and not self.attempt.solved
        return begun and not (self._resumes or self._rehearsal)

    def undo(self) -> None:
        self._change(self.attempt.history.undo)

    def _buttons(self, page: Page, panel: Box) -> None:
        """Only what is of use now. The rest is in the More sheet, and every key works."""
        attempt, history = self.attempt, self.attempt.history
        trying = bool(attempt.snapshot.trials)
        helps = attempt.finishable or self._coached or not self.guide.step or self.entry.level != 1
        *above, marks, moves = layout.rows(panel, 3 + trying)
        help_row = above.pop()

        def add(row: Box, *items: Item) -> None:
            for box, item in zip(row.columns(len(items), 6), items, strict=True):
                item.put(page, box)

        self.marking.buttons(page, marks)
        undo = self._move(Action.UNDO, "Undo", Icon.UNDO, history.undo, history.can_undo)
        redo = self._move(Action.REDO, "Redo", Icon.REDO, history.redo, history.can_redo)
        more = Item("more", "More", Icon.MORE, self._open_more, Action.MORE)
        add(moves, *(item._replace(quiet=True) for item in (undo, redo, more)))
        if attempt.finishable:
            finish = self._move(Action.FILL, "Finish", Icon.FLOWER, attempt.whiten_rest)
            add(help_row, finish._replace(primary=True, pad="RT"))
        elif helps:
            left, right = help_row.columns(2, 6)
            add(left, Item("check", "Check", Icon.CHECK, self.coach.check, Action.CHECK))
            self.coach.button(page, right)
        if trying:
            add(above.pop(), *self._trial_endings())
        page.shortcut(Action.CHECK, self.coach.check)
        page.shortcut(Action.COPY, self._copy)
        page.shortcut(Action.NUDGE, self.coach.nudge)
        page.shortcut(Action.HINT, self.coach.hint)
        for item in self._more():
            if item.shortcut and item.enabled:
                page.shortcut(item.shortcut, item.does)

    def _move(
        self, action: Action, label: str, icon: Icon, does: Callable[[], bool], able: bool = True
    ) -> Item:
        """A button that changes the board."""
        return Item(action, label, icon, partial(self._change, does), action, able)

    def _trial_endings(self) -> list[Item]:
        return [
            self._move(Action.ACCEPT, "Accept", Icon.TICK, self.attempt.accept_trial),
            self._move(Action.REJECT, "Reject", Icon.CROSS, self.attempt.reject_trial),
        ]

    def _more(self) -> list[Item]:
        attempt, stage, entry, guide = self.attempt, self.stage, self.entry, self.guide
        brush, pencil = stage.settings.now.brush, self.marking.pencil
        switch = partial(stage.settings.change, brush=not brush)
        one_click = f"One-click marking: {'on' if brush else 'off'}"
        earned = entry.manner.hints is None or stage.progress.has_finished(entry)
        items = [
            Item("pencil", "Pencil notes", Icon.PENCIL, pencil.toggle, Action.PENCIL),
            self._move(Action.TRIAL, "Start a trial", Icon.TRIAL, attempt.begin_trial),
            self._move(Action.FILL, "Whiten the rest", Icon.FILL, attempt.whiten_rest),
            Item("brush", one_click, Icon.POINTER, switch, Action.BRUSH, chosen=brush),
            Item("restart", "Restart", Icon.RESTART, self._ask_restart, Action.RESTART),
            Item("walkthrough", "Walkthrough", Icon.STEPS, self._walk, enabled=earned),
            Item("share", "Share or print", Icon.LINK, self._share),
            Item("help", "How to play", Icon.BOOK, lambda: stage.push(Help(stage)), Action.HELP),
            Item("settings", "Settings", Icon.SETTINGS, lambda: stage.push(SettingsScene(stage))),
        ]
        if (following := entry.following) and not entry.manner.in_order and self._resumes:
            items.append(
                Item("skip", "Move on for now", Icon.SKIP, partial(self._go_on_to, following))
            )
        if entry.rules:
            items.append(
                Item("rules", "The setter’s rules", Icon.BOOK, partial(show_rules, stage, entry))
            )
        if self.coach.last_hint:
            items.append(Item("again", "Show the last hint", Icon.HINT, self.coach.again))
        if attempt.snapshot.trials:
            items += self._trial_endings()
        if guide.step:
            items.append(Item("skip-guide", "Turn the guide off", Icon.SKIP, guide.wave_away))
        for name in guide.lessons:
            opens = partial(guide.open_lesson, name)
            items.append(Item(f"lesson-{name}", f"Lesson: {wording.title(name)}", Icon.BOOK, opens))
        return items

    def _open_more(self) -> None:
        self.focus = BOARD
        self.stage.push(More(self.stage, self._more()))

    def _prompts(self) -> list[Tip]:
        device = self.stage.inputs.device
        if device is Device.MOUSE or self.marking.pencil.on:
            return self.marking.prompts()
        if self.focus != BOARD:
            return [(Action.CONFIRM, "Choose"), (Action.BACK, "Back to the board")]
        last: Tip = (Action.MORE, "More") if device is Device.PAD else (Action.NEXT, "Buttons")
        helps: list[Tip] = [(Action.UNDO, "Undo"), (Action.NUDGE, "Nudge"), (Action.HINT, "Hint")]
        if self.attempt.finishable and device is Device.KEYBOARD:
            helps = [(Action.FILL, "Finish"), (Action.UNDO, "Undo")]
        leave: list[Tip] = [(Action.BACK, "Leave")] if device is Device.PAD else []
        return self.coach.prompts() or [*self.marking.prompts(), *helps, last, *leave]

    def _change(self, does: Callable[[], bool]) -> None:
        before = self.attempt.snapshot
        if does():
            self.stage.sounds.play("undo")
            self.marking.cursor.viewport.follow(before.changes(self.attempt.snapshot))
            self._marked()

    def _marked(self) -> None:
        self.coach.forget()
        if self.stage.settings.now.live_errors and (past := self.attempt.history.past[-2:-1]):
            puzzle = self.entry.puzzle
            if len(puzzle.constraints.check(self.attempt.marks)) > len(
                puzzle.constraints.check(past[0].marks)
            ):
                self.stage.sounds.play("conflict")
        self._moved()

    def _to_save(self) -> None:
        self._touched, self._save_at = True, self._save_at or self.stage.now + _SAVE_AFTER

    def _moved(self) -> None:
        stage = self.stage
        self._to_save()
        was, self._settled = self._settled, settled(self.entry.puzzle, self.attempt.marks)
        if self._settled & ~was and not self.attempt.solved:
            stage.sounds.play("settle")
        self.guide.follow(self.attempt.marks)
        self._note_guidance()
        if self.attempt.solved:
            self._won_at = stage.now
            before = Before.of(stage, self.entry)
            if not self._rehearsal:
                stage.progress.record(self.entry, self.attempt.result)
            review = Reviewing(stage, self.attempt, counts=not self._journalled)
            self._journalled = True
            stage.sounds.play("win")
            board = (self.marking.cursor.view, self.picture)
            win = Win(
                stage,
                self.entry,
                self.attempt.result,
                before,
                board,
                self._onward(),
                self.undo,
                review,
            )
            stage.push(win)
            if self._cycling:
                win.overlook_presses()

    def _onward(self) -> Choice | None:
        if self._series:
            return Choice("next", "Another", partial(self._series.take, self._go_on_to))
        if following := self.entry.following:
            label = "Next level" if self.entry.level else "Next puzzle"
            return Choice("next", label, partial(self._go_on_to, following))
        return None

    def _go_on_to(self, entry: Entry) -> None:
        """To another puzzle at the same zoom, in place of this scene and any card on it."""
        play, scenes = Play(self.stage, entry, series=self._series), self.stage.scenes
        play.marking.cursor.viewport.least_side = self.marking.cursor.viewport.least_side
        self.stage.swap(play, depth=len(scenes) - scenes.index(self))

    def _save(self, *, durable: bool) -> None:
        self._save_at = None
        if self._resumes and self._touched:
            self._on_disk = self.stage.unfinished.keep(self.entry, self.attempt, durable=durable)

    def _walk(self) -> None:
        self.attempt.helped = True
        self._to_save()
        self.stage.push(Walkthrough(self.stage, self.entry))

    def _share(self) -> None:
        puzzle = replace(self.entry.puzzle, title=self.entry.title)
        document = formats.Document(puzzle, self.attempt.marks)
        self.stage.push(self.stage.export(self.stage, "", [document]))

    def _copy(self) -> None:
        share_link(self.stage, formats.write(self.entry.puzzle, "url"))

    def _ask_restart(self) -> None:
        def restart() -> None:
            self._begin(None)
            self._touched = True
            self._save(durable=True)

        body = "Every mark is cleared, and a new attempt begins."
        self.stage.push(
            Confirm(self.stage, "Restart this puzzle?", body, Choice("restart", "Restart", restart))
        )

    def _ask_leave(self) -> None:
        if self.at_stake:
            body = "This level starts afresh next time, so these marks will be lost."
            leave = Choice("leave", "Leave", self.close)
            self.stage.push(Confirm(self.stage, "Leave this puzzle?", body, leave))
            return
        self.close()
        if not self._on_disk:
            self.stage.say("Your marks could not be saved. They last until the game closes.")
