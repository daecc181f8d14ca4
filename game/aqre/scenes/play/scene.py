"""Playing one puzzle: the scene that holds the parts, and the ways out of it."""

from dataclasses import replace
from datetime import date
from functools import partial

from aqre import language
from aqre.content import daily
from aqre.content.packs import Entry
from aqre.engine.families import Family
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import family_named
from aqre.language import say
from aqre.saves.attempts import keep_win
from aqre.scenes.daily import Daily
from aqre.scenes.dialogs import Choice, Confirm
from aqre.scenes.help import Help
from aqre.scenes.making import Making, Order, Series
from aqre.scenes.play.autosave import Autosave
from aqre.scenes.play.more import Item
from aqre.scenes.play.panel import Panel, origin
from aqre.scenes.play.reviewing import Reviewing
from aqre.scenes.play.solving import Solving
from aqre.scenes.play.win import Before, Win
from aqre.scenes.practice import Practice
from aqre.scenes.replay import Replay
from aqre.scenes.settings import SettingsScene
from aqre.scenes.share import Share, copy_puzzle
from aqre.scenes.which_variant import WhichVariant
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.picture import Picture
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Pointer, Press, Release
from aqre.ui.page import layout
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage


class Play(Scene):
    """A `test_play` is the editor's, and stores nothing. A `series` makes another puzzle."""

    def __init__(
        self, stage: Stage, entry: Entry, *, test_play: bool = False, series: Series | None = None
    ) -> None:
        super().__init__(stage)
        self.entry, self._test_play, self._series = entry, test_play, series
        self._autosave = Autosave(stage, entry, test_play=test_play)
        self._language = language.current()
        """That of the hint on show, if there is one."""
        self._is_folded = False
        self._cycling = False
        """Whether the last press cycled a cell."""
        self._begin(self._autosave.load())

    def _begin(self, attempt: Attempt) -> None:
        attempt.hint_budget = self.entry.options.hints
        self.solving = Solving(
            self, self.entry, attempt, self._autosave.touch, self._win, self._know_aqre
        )
        self.attempt, self.marking, self.coach = attempt, self.solving.marking, self.solving.coach
        self.focus, self._journalled = BOARD, self._test_play

    @property
    def picture(self) -> Picture:
        return self.solving.picture

    @property
    def at_stake(self) -> bool:
        begun = bool(self.attempt.marks.known) and not self.attempt.solved
        return begun and not (self._autosave.resumes or self._test_play)

    def compose(self, page: Page) -> None:
        stage, entry = self.stage, self.entry
        grid, panel = entry.puzzle.grid, Panel(self.solving, self._items())
        if not self.marking.is_painting:  # The board must not move under a stroke.
            has_words = self.coach.speaking or self.solving.guide.step or self.solving.guide.wrong
            is_full = self.attempt.marks.known == grid.all
            self._is_folded = stage.settings.now.folded and not (has_words or is_full)
        status, is_folded = None, self._is_folded and page.size[0] > page.size[1]
        if is_folded:
            board, side = layout.lay_folded(page, grid)
        else:
            board, status, side = layout.lay(page, grid, entry.puzzle.variants)
        page.area(board, BOARD)
        gently = stage.top is self and not stage.settings.now.reduced_motion
        self.marking.cursor.view.put(page, board, self.picture, gently=gently)
        page.shortcut(Action.COPY, partial(copy_puzzle, stage, entry.document))
        if status is None:
            panel.put_strip(page, side)
            page.shortcut(Action.BACK, self._ask_leave)
            return
        corner = Box(side)
        layout.heading(page, side, origin(entry, test_play=self._test_play), layout.title_of(entry))
        panel.compose(page, side)
        layout.leave_button(page, corner, self._ask_leave)
        panel.put_status(page, status)
        page.prompts = panel.prompts(self.focus)

    def press(self, press: Press) -> bool:
        self._cycling = press.action is Action.CONFIRM
        return self.coach.press(press) or self.marking.press(press)

    def point(self, pointer: Pointer) -> bool:
        return self.coach.point(pointer) or self.marking.point(pointer)

    def release(self, release: Release) -> None:
        self.marking.release(release)

    def update(self, dt: float) -> None:
        self.coach.update(dt)
        self._autosave.update(self.attempt)

    def show(self) -> None:
        if self._language != language.current():
            self._language = language.current()
            self.coach.forget()
        if self._series:
            self._series.prepare()

    def close(self) -> None:
        if self._series:
            self._series.stop()
        super().close()

    def hide(self) -> None:
        self.coach.rest()
        self._autosave.save(self.attempt, durable=True)

    def show_about(self) -> None:
        if (pack := self.entry.pack) and pack.contents.about:
            self.stage.push(Confirm(self.stage, pack.title, pack.about))

    def show_rules(self) -> None:
        """The setter's words, which only a person can tell the meaning of."""
        stage, puzzle = self.stage, self.entry.puzzle
        caution = say("Hints and the win follow plain Aqre, whatever else these words ask.")
        if puzzle.variants:
            caution = say("Hints and the win follow the rules that are shown under the board.")
        why = say("Tick any rule that the setter’s words add.")
        ask = stage.opener(WhichVariant, puzzle, why, self._change_rules)
        aside = Choice("variant", say("They add a rule…"), ask)
        body = f"{self.entry.rules}\n\n{caution}"
        stage.push(Confirm(stage, say("The setter’s rules"), body, aside=aside))

    def _change_rules(self, puzzle: Puzzle) -> None:
        """It takes the place of the old puzzle in My puzzles, and the marks carry over."""
        stage, old = self.stage, self.entry
        if puzzle == old.puzzle:
            return
        try:
            card = stage.library.card(old.name, old.place, old.puzzle.title)
            entry = stage.library.save(replace(old.document, puzzle=puzzle), card)
        except PuzzleError as error:
            stage.say(layout.as_sentence(str(error)))
            return
        carried = Attempt(puzzle, Snapshot(self.attempt.marks, notes=self.attempt.notes))
        carried.hints, carried.helped = self.attempt.hints, self.attempt.result.helped
        if not stage.unfinished.has(puzzle):
            stage.unfinished.keep(entry, carried, durable=True)
        self._go_on_to(entry)

    def _items(self) -> list[Item]:
        stage, entry = self.stage, self.entry
        earned = stage.progress.may_see_answer(entry)
        items = [
            Item("restart", say("Restart"), Icon.RESTART, self._ask_restart, Action.RESTART),
            Item("walkthrough", say("Walkthrough"), Icon.STEPS, self._walk, enabled=earned),
            Item("share", say("Share or print"), Icon.LINK, self._share),
            Item("help", say("How to play"), Icon.BOOK, stage.opener(Help), Action.HELP),
            Item("settings", say("Settings"), Icon.SETTINGS, stage.opener(SettingsScene)),
        ]
        if (following := entry.following) and not entry.options.in_order and self._autosave.resumes:
            items.append(
                Item("skip", say("Move on for now"), Icon.SKIP, partial(self._go_on_to, following))
            )
        if entry.pack and entry.pack.contents.about:
            items.append(Item("about", say("About this pack"), Icon.BOOK, self.show_about))
        if entry.rules:
            items.append(Item("rules", say("The setter’s rules"), Icon.BOOK, self.show_rules))
        return items

    def _win(self) -> None:
        """The journal counts an attempt once, however often its last move is undone and made."""
        stage, attempt = self.stage, self.attempt
        before = Before.of(stage, self.entry)
        if not self._test_play:
            stage.progress.record(self.entry, attempt.result)
        uncounted = None if self._journalled else keep_win(stage.store, attempt)
        self._journalled = True
        review = Reviewing(stage, attempt, uncounted)
        stage.push(Win(self.solving, before, self._onward(), review, by_cycling=self._cycling))

    def _onward(self) -> Choice | None:
        if self._series:
            return Choice("next", say("Another"), partial(self._series.take, self._go_on_to))
        if self.entry.pack and self.entry.pack.id == daily.PACK:
            return Choice("next", say("See your result"), self._show_daily)
        if following := self.entry.following:
            chapter = following.slot.chapter
            if (
                chapter
                and chapter != self.entry.slot.chapter
                and (family := family_named(chapter.teaches))
            ):
                return Choice(
                    "next", say("Next idea"), partial(self._begin_chapter, following, family)
                )
            label = say("Next level") if self.entry.level else say("Next puzzle")
            return Choice("next", label, partial(self._go_on_to, following))
        return None

    def _show_daily(self) -> None:
        day = date.fromisoformat(self.entry.slot.id)
        while self in self.stage.scenes:
            self.stage.pop()
        if not isinstance(self.stage.top, Daily):
            self.stage.push(Daily(self.stage, partial(play_daily, self.stage), day))

    def _know_aqre(self) -> None:
        """Set the table as a strong solver would have it, and bring a board worth their time."""
        stage = self.stage
        stage.settings.change(experienced=True, guide=False, brush=True, plain_look=True)
        if board := stage.progress.next_hard_board():
            self._go_on_to(board)
        words = say(
            "A click now shades, a right click whitens, and the board looks as it does on paper. "
            "To change that, see One-click marking and Pencil-puzzle look in Settings, under More."
        )
        stage.push(Confirm(stage, say("Your table is set"), words))

    def _begin_chapter(self, first: Entry, family: Family) -> None:
        self._give_way(Practice(self.stage, family, self.stage.opener(Play, first)))

    def _give_way(self, scene: Scene) -> None:
        """It takes the place of this scene, and of any card on it."""
        self.stage.swap(scene, depth=len(self.stage.scenes) - self.stage.scenes.index(self))

    def _go_on_to(self, entry: Entry) -> None:
        """To another puzzle at the same zoom."""
        play = Play(self.stage, entry, series=self._series)
        play.marking.cursor.viewport.least_side = self.marking.cursor.viewport.least_side
        self._give_way(play)

    def _walk(self) -> None:
        self.attempt.helped = True
        self._autosave.touch()
        self.stage.push(Replay(self.stage, self.entry))

    def _share(self) -> None:
        stage, entry = self.stage, self.entry
        puzzle = replace(entry.puzzle, title=entry.title)
        document = replace(entry.document, puzzle=puzzle, marks=self.attempt.marks)
        stage.push(Share(stage, "", [document], may_answer=stage.progress.may_see_answer(entry)))

    def _ask_restart(self) -> None:
        def restart() -> None:
            self._begin(self.attempt.restarted())
            self._autosave.touch()
            self._autosave.save(self.attempt, durable=True)

        body = say("Every mark and note is cleared, and a new attempt begins.")
        self.stage.push(
            Confirm(
                self.stage,
                say("Restart this puzzle?"),
                body,
                Choice("restart", say("Restart"), restart),
            )
        )

    def _ask_leave(self) -> None:
        if self.at_stake:
            body = say("This level starts afresh next time, so these marks will be lost.")
            leave = Choice("leave", say("Leave"), self.close)
            self.stage.push(Confirm(self.stage, say("Leave this puzzle?"), body, leave))
            return
        self.close()
        if self._autosave.failed:
            self.stage.say(say("Your marks could not be saved. They last until the game closes."))


def play_daily(stage: Stage, day: date) -> None:
    """Play a day's puzzle, which is made first if it was not shipped."""

    def play(made: Puzzle) -> None:
        stage.push(Play(stage, stage.dailies.keep(day, made)))

    if entry := stage.dailies.load(day):
        stage.push(Play(stage, entry))
    else:
        title = say("Setting the puzzle for {day}…", day=daily.title_of(day))
        stage.push(Making(stage, title, Order(stage.worker, partial(daily.make, day)), play))
