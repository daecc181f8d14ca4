"""The play scene holds the parts of playing one puzzle, saves it, and has the ways out of it."""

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
from aqre.scenes.dialogs import Confirm, ask_to_leave
from aqre.scenes.help import Help
from aqre.scenes.lesson import Practice
from aqre.scenes.play.live_attempt import LiveAttempt
from aqre.scenes.play.panel import PlayPanel, origin
from aqre.scenes.play.win import Before, Win
from aqre.scenes.replay import Replay
from aqre.scenes.series import Series
from aqre.scenes.settings import SettingsScene
from aqre.scenes.share import Share, copy_puzzle
from aqre.scenes.solve_review import SolveReview
from aqre.scenes.which_variant import WhichVariant
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.board.view import BOARD
from aqre.ui.input import Action, Pointer, Press, Release
from aqre.ui.page import Button, Icon, Page, layout
from aqre.ui.picture import Picture
from aqre.ui.stage import Scene, Stage

_DELAY = 0.2
"""A move is saved after so many seconds, so that a stroke is not written cell by cell."""


class _Autosave:
    """The autosave keeps the attempt in play, so that it can be taken up again.

    Of a puzzle that starts afresh each time, it keeps only that the answer was seen. Of a
    `test_play` it keeps nothing.
    """

    def __init__(self, stage: Stage, entry: Entry, *, test_play: bool) -> None:
        self._stage, self._entry, self._test_play = stage, entry, test_play
        self.resumes = entry.options.resumes and not test_play
        self.failed = False
        self._due: float | None = None
        self._touched = False
        """Until the board changes, there is nothing to save."""

    def load(self) -> Attempt:
        stored = None if self._test_play else self._stage.unfinished.load(self._entry.puzzle)
        if not stored:
            return Attempt(self._entry.puzzle)
        return stored if self.resumes else stored.restarted()

    def touch(self) -> None:
        self._touched, self._due = True, self._due or self._stage.now + _DELAY

    def update(self, attempt: Attempt) -> None:
        if self._due is not None and self._stage.now >= self._due:
            self.save(attempt, durable=False)

    def save(self, attempt: Attempt, *, durable: bool) -> None:
        stage, entry, self._due = self._stage, self._entry, None
        if self._test_play or not self._touched:
            return
        if self.resumes or (attempt.helped and attempt.solved):
            self.failed = not stage.unfinished.keep(entry, attempt, durable=durable)
        elif attempt.helped and not stage.progress.has_finished(entry):
            # Another pack may hold the same puzzle, and have marks on it.
            kept = stage.unfinished.load(entry.puzzle) or Attempt(entry.puzzle)
            kept.helped = True
            stage.unfinished.keep(entry, kept, durable=durable)


class Play(Scene):
    """One puzzle is played here.

    A `test_play` is the editor's, and stores nothing. A `series` makes another puzzle.
    """

    def __init__(
        self, stage: Stage, entry: Entry, *, test_play: bool = False, series: Series | None = None
    ) -> None:
        super().__init__(stage)
        self.entry, self._test_play, self._series = entry, test_play, series
        self._autosave = _Autosave(stage, entry, test_play=test_play)
        self._language = language.current()
        """This is the language of the hint on show, if there is one."""
        self._is_folded = False
        self._cycling = False
        """This says whether the last press cycled a cell."""
        self._begin(self._autosave.load())

    def _begin(self, attempt: Attempt) -> None:
        attempt.hint_budget = self.entry.options.hints
        self.live = LiveAttempt(
            self, self.entry, attempt, self._autosave.touch, self._win, self._know_aqre
        )
        self.attempt, self.marking, self.coach = attempt, self.live.marking, self.live.coach
        self.focus, self._journalled = BOARD, self._test_play

    @property
    def picture(self) -> Picture:
        return self.live.picture

    @property
    def at_stake(self) -> bool:
        begun = bool(self.attempt.marks.known) and not self.attempt.solved
        return begun and not (self._autosave.resumes or self._test_play)

    def compose(self, page: Page) -> None:
        stage, entry = self.stage, self.entry
        grid, panel = entry.puzzle.grid, PlayPanel(self.live, self._items())
        if not self.marking.is_painting:  # The board must not move under a stroke.
            has_words = self.coach.speaking or self.live.guide.step or self.live.guide.wrong
            is_full = self.attempt.marks.known == grid.all
            self._is_folded = stage.settings.now.folded and not (has_words or is_full)
        view, gently = self.marking.cursor.view, stage.top is self
        leave = partial(ask_to_leave, stage, self._leave)
        page.shortcut(Action.COPY, partial(copy_puzzle, stage, entry.document))
        if self._is_folded and page.size[0] > page.size[1]:
            board, strip = layout.lay_folded(page, grid)
            view.put(page, board, self.picture, gently=gently)
            panel.put_strip(page, strip)
            page.shortcut(Action.BACK, leave)
            return
        status, side = view.lay(page, self.picture, entry.puzzle.variants, gently=gently)
        caption = origin(entry, test_play=self._test_play)
        with layout.headed(page, side, caption, layout.title_of(entry), leave):
            panel.compose(page, side)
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
            self.stage.open(Confirm, pack.title, pack.about)

    def show_rules(self) -> None:
        """Show the setter's words, which only a person can tell the meaning of."""
        stage, puzzle = self.stage, self.entry.puzzle
        caution = say("Hints and the win follow plain Aqre, whatever else these words ask.")
        if puzzle.variants:
            caution = say("Hints and the win follow the rules that are shown under the board.")
        why = say("Tick any rule that the setter’s words add.")
        ask = stage.opener(WhichVariant, puzzle, why, self._change_rules)
        aside = Button("variant", say("They add a rule…"), ask)
        body = f"{self.entry.rules}\n\n{caution}"
        stage.open(Confirm, say("The setter’s rules"), body, aside=aside)

    def _change_rules(self, puzzle: Puzzle) -> None:
        """Put this puzzle in the place of the old one in My puzzles, and carry the marks over."""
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

    def _items(self) -> list[Button]:
        stage, entry = self.stage, self.entry
        earned = stage.progress.may_see_answer(entry)
        items = [
            Button("restart", say("Restart"), self._ask_restart, Icon.RESTART, Action.RESTART),
            Button("walkthrough", say("Walkthrough"), self._walk, Icon.STEPS, enabled=earned),
            Button("share", say("Share or print"), self._share, Icon.LINK),
            Button("help", say("How to play"), stage.opener(Help), Icon.BOOK, Action.HELP),
            Button("settings", say("Settings"), stage.opener(SettingsScene), Icon.SETTINGS),
        ]
        if (following := entry.following) and not entry.options.in_order and self._autosave.resumes:
            items.append(
                Button(
                    "skip", say("Move on for now"), partial(self._go_on_to, following), Icon.SKIP
                )
            )
        if entry.pack and entry.pack.contents.about:
            items.append(Button("about", say("About this pack"), self.show_about, Icon.BOOK))
        if entry.rules:
            items.append(Button("rules", say("The setter’s rules"), self.show_rules, Icon.BOOK))
        return items

    def _win(self) -> None:
        """Record a win.

        An attempt is counted once, however often its last move is undone and made.
        """
        stage, attempt = self.stage, self.attempt
        before = Before.of(stage, self.entry)
        if not self._test_play:
            stage.progress.record(self.entry, attempt.result)
        uncounted = None if self._journalled else keep_win(stage.store, attempt)
        self._journalled = True
        review = SolveReview(stage, attempt, uncounted)
        stage.push(Win(self.live, before, self._onward(), review, by_cycling=self._cycling))

    def _onward(self) -> Button | None:
        if self._series:
            return Button("next", say("Another"), partial(self._series.take, self._go_on_to))
        if self.entry.pack and self.entry.pack.id == daily.PACK:
            return Button("next", say("See your result"), self._show_daily)
        if following := self.entry.following:
            chapter = following.slot.chapter
            if (
                chapter
                and chapter != self.entry.slot.chapter
                and (family := family_named(chapter.teaches))
            ):
                return Button(
                    "next", say("Next idea"), partial(self._begin_chapter, following, family)
                )
            label = say("Next level") if self.entry.level else say("Next puzzle")
            return Button("next", label, partial(self._go_on_to, following))
        return None

    def _show_daily(self) -> None:
        day = date.fromisoformat(self.entry.slot.id)
        while self in self.stage.scenes:
            self.stage.pop()
        if not isinstance(self.stage.top, Daily):
            self.stage.open(Daily, day)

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
        stage.open(Confirm, say("Your table is set"), words)

    def _begin_chapter(self, first: Entry, family: Family) -> None:
        self._give_way(Practice(self.stage, family, first))

    def _give_way(self, scene: Scene) -> None:
        """Put a scene in the place of this one, and of any card on it."""
        self.stage.swap(scene, depth=len(self.stage.scenes) - self.stage.scenes.index(self))

    def _go_on_to(self, entry: Entry) -> None:
        """Go on to another puzzle at the same zoom."""
        play = Play(self.stage, entry, series=self._series)
        play.marking.cursor.viewport.least_side = self.marking.cursor.viewport.least_side
        self._give_way(play)

    def _walk(self) -> None:
        self.attempt.helped = True
        self._autosave.touch()
        self.stage.open(Replay, self.entry)

    def _share(self) -> None:
        stage, entry = self.stage, self.entry
        puzzle = replace(entry.puzzle, title=entry.title)
        document = replace(entry.document, puzzle=puzzle, marks=self.attempt.marks)
        stage.open(Share, "", [document], may_answer=stage.progress.may_see_answer(entry))

    def _ask_restart(self) -> None:
        def restart() -> None:
            self._begin(self.attempt.restarted())
            self._autosave.touch()
            self._autosave.save(self.attempt, durable=True)

        body = say("Every mark and note is cleared, and a new attempt begins.")
        self.stage.open(
            Confirm, say("Restart this puzzle?"), body, Button("restart", say("Restart"), restart)
        )

    def _leave(self) -> None:
        self.close()
        if self._autosave.failed:
            self.stage.say(say("Your marks could not be saved. They last until the game closes."))
