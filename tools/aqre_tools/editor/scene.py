"""The editor's screen joins the pen, the advice and the draft's file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre import formats
from aqre.content import names
from aqre.content.packs import Entry
from aqre.engine.generator.shapes import keeps
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.language import say, say_n
from aqre.saves.drafts import Origin, StoredDraft, locks_of
from aqre.scenes.dialogs import More
from aqre.scenes.file_chooser import FileChooser
from aqre.scenes.intake import use_readable
from aqre.scenes.number_entry import NumberEntry
from aqre.scenes.play.scene import Play
from aqre.scenes.replay import Replay
from aqre.scenes.settings import SettingsScene
from aqre.scenes.share import Share, copy_puzzle
from aqre.scenes.shelves.my_puzzles import MyPuzzles
from aqre.scenes.which_variant import WhichVariant
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.view import BOARD
from aqre.ui.input import Action, Gesture, InputDevice, Pointer, Press, Release
from aqre.ui.page import Button, Icon, LayoutBox, Page, layout, text
from aqre.ui.picture import Picture, twin_of
from aqre.ui.stage import Scene, Stage
from aqre_tools.editor import toolbox
from aqre_tools.editor.advice import Advice
from aqre_tools.editor.board_sheet import BoardSheet
from aqre_tools.editor.draft_file import BLANK_DRAFT, DraftFile, origin_of
from aqre_tools.editor.drafts import Drafts
from aqre_tools.editor.options import Options
from aqre_tools.editor.pen import Pen, Tool, symmetries_of

_LAYOUT = Grid(8, 7)
"""This is the shape that the cards are laid out for, so that resizing moves no button."""


class Editor(Scene):
    """The editor shows the draft on the table, and every change to it passes through `_changed`."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._file = DraftFile(stage)
        self.history = History(self._file.stored.draft)
        self.cursor = Cursor(on_holes=True)
        self.pen = Pen(self.cursor, self.history, self._edit, stage.say)
        self._numbers = NumberEntry(stage, self.cursor, self.history, self._edit)
        self.advice = Advice(stage, self.draft, self._adopt)
        self.options = Options(stage.spare)
        self.focus = BOARD

    @property
    def draft(self) -> Draft:
        return self.history.now

    def compose(self, page: Page) -> None:
        draft, pen = self.draft, self.pen
        status, panel = self.cursor.view.lay(
            page, self.picture, draft.variants, gently=False, size=_LAYOUT, is_crowded=True
        )
        credit = draft.author and say("by {author}", author=names.author(draft.author))
        caption = layout.dotted(say("Editor"), layout.size_of(draft.grid), credit)
        tools = panel.cut_left(310, 16) if page.portrait else panel
        with layout.headed(page, tools, caption, draft.title or say("Untitled"), self.close):
            toolbox.compose(page, tools, pen, self._pick)
            toolbox.own_row(page, tools, pen, draft, self._numbers, self._edit, self.advice.design)
            foot = layout.rows(page, tools, 2)
            if pen.tool is Tool.NUMBERS and not self.advice.open:
                clue = draft.clue_in(self.cursor.cell)
                self.options.compose(page, panel.cut_top(72), clue, self._numbers.put)
            note = toolbox.picture_note(draft) if pen.tool is Tool.SHADING else None
            self.advice.compose(page, panel, toolbox.lock_note() if pen.tool is Tool.LOCK else note)
            self._buttons(page, *foot)
        self._status(page, status)
        page.prompts = [(Action.CONFIRM, say("Choose")), (Action.BACK, say("Back to the board"))]
        if self.focus == BOARD or self.stage.inputs.device is InputDevice.MOUSE:
            page.prompts = toolbox.tips(pen, self.stage.inputs.device)

    @property
    def picture(self) -> Picture:
        draft, pen, cell, puzzle = self.draft, self.pen, self.cursor.cell, self.advice.live.puzzle
        by_corners = pen.tool is Tool.BORDERS and self.stage.inputs.device is not InputDevice.MOUSE
        tinted = pen.tool in (Tool.NUMBERS, Tool.MOVE) or (pen.down and pen.tool is Tool.REGIONS)
        picture = replace(
            toolbox.bare_picture(draft),
            cursor=cell,
            cursor_idle=by_corners or self.focus != BOARD,
            region=draft.room_at(cell) if tinted else 0,
            pen=pen.corner if by_corners and self.focus == BOARD else None,
            pen_down=pen.down,
            sockets=draft.grid.holes if pen.tool is Tool.HOLES else 0,
            twin=twin_of(puzzle, cell) if puzzle and tinted and draft.room_at(cell) else None,
        )
        if pen.tool is Tool.SHADING and not self.advice.proposals:
            return toolbox.with_picture(picture, draft)
        return self.advice.drawn_on(picture)

    def press(self, press: Press) -> bool:
        if (self.focus == BOARD and self.pen.press(press)) or self._numbers.type(press.key):
            return True
        if press.action is Action.BACK and self.advice.open:
            self.advice.dismiss()
        elif press.action is Action.CONFIRM and self.focus == BOARD:
            self._numbers.ask()
        else:
            return False
        return True

    def point(self, pointer: Pointer) -> bool:
        if self.cursor.steer(pointer):
            return True
        if (taken := self.pen.point(pointer)) and pointer.gesture is Gesture.DOWN:
            self.focus = BOARD
        return taken

    def release(self, release: Release) -> None:
        self.pen.release(release)
        self.cursor.let_go()

    def receive(self, documents: list[formats.Outcome]) -> bool:
        use_readable(self.stage, documents, self._take_first)
        return True

    def _take_first(self, good: list[Document]) -> None:
        draft = Draft.of(good[0].puzzle, good[0].marks)
        self._replace(StoredDraft(draft, Origin(), dict(good[0].notes)))
        if len(good) > 1:
            self.stage.say(
                say_n(
                    "That holds {n} puzzle. The editor opens the first.",
                    "That holds {n} puzzles. The editor opens the first.",
                    len(good),
                )
            )
        elif good[0].rules:
            self.stage.say(
                say(
                    "Its setter wrote: {rules} If that adds a rule, choose it under More.",
                    rules=good[0].rules[:200],
                )
            )

    def update(self, dt: float) -> None:
        live = self.advice.live
        puzzle = live.puzzle if self.pen.tool is Tool.NUMBERS else None
        if self.options.follow(puzzle, self.cursor.cell, live.aim):
            self.stage.changed()

    def show(self) -> None:
        self._file.refresh()
        if self._file.stored.draft != self.draft:
            self._restart()
        self.advice.live.resume()

    def hide(self) -> None:
        self.advice.pause()
        self.options.follow(None, 0, None)
        if self.history.can_undo or self.history.can_redo:
            self._file.keep(self.draft, durable=True)

    def _buttons(self, page: Page, upper: LayoutBox, lower: LayoutBox) -> None:
        stage, history = self.stage, self.history
        walk = Button(
            "walkthrough", say("Walkthrough"), partial(self._with_puzzle, self._walk), Icon.STEPS
        )
        finishes, more = [*self.advice.items(self.pen.symmetry), walk], self._more()
        test = partial(self._with_puzzle, self._test)

        def finish() -> None:
            stage.open(More, [*finishes, *self.advice.choices(finish)], say("Finish the puzzle"))

        undo, redo = partial(self._travel, history.undo), partial(self._travel, history.redo)
        ways_on = [
            Button("finish", say("Finish…"), finish, Icon.FLOWER),
            Button("test-play", say("Test play"), test, Icon.FORWARD, Action.TRIAL),
        ]
        moves = [
            Button("undo", say("Undo"), undo, Icon.UNDO, Action.UNDO, history.can_undo),
            Button("redo", say("Redo"), redo, Icon.REDO, Action.REDO, history.can_redo),
            Button("more", say("More"), stage.opener(More, more), Icon.MORE, Action.MORE),
        ]
        page.row(upper, ways_on)
        page.row(lower, moves, quiet=True)
        page.offer([*finishes, *more])

    def _more(self) -> list[Button]:
        stage, with_puzzle = self.stage, self._with_puzzle

        def share(puzzle: Puzzle) -> None:
            stage.open(Share, "", [self._file.document(puzzle)], may_answer=True)

        return [
            Button(
                "size",
                say("Size and title"),
                stage.opener(BoardSheet, self.history, self._edit),
                Icon.FILL,
            ),
            Button("variants", say("Extra rules"), self._ask_variants, Icon.TRIAL),
            Button("save", say("Save"), partial(with_puzzle, self._save), Icon.TICK, Action.SAVE),
            Button("new", say("New"), lambda: self._replace(BLANK_DRAFT), Icon.PLUS),
            Button(
                "drafts",
                say("Drafts"),
                lambda: stage.open(Drafts, self._file.aside(), self._take),
                Icon.PENCIL,
            ),
            Button(
                "open", say("Open from My puzzles"), stage.opener(MyPuzzles, self._open), Icon.BOOK
            ),
            Button("open-file", say("Open…"), stage.opener(FileChooser), Icon.FOLDER),
            Button("paste", say("Paste"), stage.paste, Icon.LINK),
            Button("share", say("Share or print"), partial(with_puzzle, share), Icon.FORWARD),
            Button(
                "copy-link",
                say("Copy link"),
                partial(with_puzzle, lambda one: copy_puzzle(stage, self._file.document(one))),
                Icon.LINK,
                Action.COPY,
            ),
            Button("settings", say("Settings"), stage.opener(SettingsScene), Icon.SETTINGS),
        ]

    def _status(self, page: Page, line: LayoutBox) -> None:
        self.cursor.offer_zoom(page, line)
        note, room = self.advice.live.note, self.draft.room_at(self.cursor.cell)
        size = room.bit_count()
        region = say_n("This region: {n} cell", "This region: {n} cells", size)
        if room & self.draft.locks:
            region = say_n("This region: {n} cell, locked", "This region: {n} cells, locked", size)
        region = region if room else say("A hole")
        if line.width < 150:  # The panel has the note too.
            page.text(line, region, text.SMALL, "soft", middle=True)
            return
        aside = line.cut_right(230) if line.width > 420 else line.cut_bottom(line.height / 2, 0)
        page.text(aside, region, text.SMALL, "soft", align="right", middle=True)
        page.text(line, note.title, text.LABEL, note.colour, middle=True)

    def _edit(self, draft: Draft, merge: bool = False) -> bool:
        return self._travel(partial(self.history.push, draft, merge=merge))

    def _travel(self, go: Callable[[], bool]) -> bool:
        """Move in the history by an edit, an undo or a redo, and return whether it moved."""
        before = self.draft.box
        if has_moved := go():
            self._changed(before)
        return has_moved

    def _changed(self, before: Grid) -> None:
        """Follow a change to the draft, whose board was this one before."""
        if self.draft.box != before:
            self.cursor.cell = self.draft.grid.clamp(*before.place(self.cursor.cell))
            self.pen.pick(self.pen.tool)
        self.stage.sounds.play("white")
        self.advice.refresh(self.draft)
        if self.draft != self._file.stored.draft:
            self._file.keep(self.draft, durable=False)

    def _ask_variants(self) -> None:
        def chosen(puzzle: Puzzle) -> None:
            self._edit(replace(self.draft, variants=puzzle.variants))

        bare = replace(Puzzle.on_ground(self.draft.grid, {}), variants=self.draft.variants)
        why = say("Each one adds a rule to the usual three, and they can be combined.")
        self.stage.open(WhichVariant, bare, why, chosen)

    def _pick(self, tool: Tool) -> None:
        self.pen.pick(tool)
        self.focus = BOARD

    def _adopt(self, puzzle: Puzzle) -> None:
        kept = sum(r.cells for r in puzzle.regions if r.cells in self.draft.rooms)
        self._edit(Draft.of(puzzle, self.draft.marks, self.draft.locks & kept))
        if self.pen.tool in (Tool.SHADING, Tool.LOCK, Tool.HOLES):
            self._pick(Tool.NUMBERS)

    def _open(self, entry: Entry) -> None:
        library = self.stage.library
        card = library.card(entry.name, entry.place, entry.puzzle.title)
        if card and (saved := library.document(card)):
            draft = Draft.of(saved.puzzle, saved.marks, locks_of(self.stage.store, saved.puzzle))
            self._replace(StoredDraft(draft, origin_of(entry.name, card, saved), dict(saved.notes)))

    def _replace(self, stored: StoredDraft) -> None:
        self._file.before_leaving(partial(self._take, stored, ""))

    def _take(self, stored: StoredDraft, name: str, keeps_old: bool = True) -> None:
        self._file.lay_down(stored, name, keeps_old=keeps_old)
        self._restart()

    def _restart(self) -> None:
        """Begin the history anew: an Undo past here would pair a draft with another's file."""
        (draft, origin, _), pen = self._file.stored, self.pen
        pen.lift()
        before = self.draft.box
        self.history.restore([draft])
        self._changed(before)
        kinds = (pen.symmetry, *reversed(symmetries_of(draft.grid)))
        pen.symmetry = next(kind for kind in kinds if keeps(draft.grid, kind, draft.rooms))
        if draft.marks.known and not origin.name:
            self.stage.say(say("Its marks are now your own. The Shading tool shows them."))

    def _with_puzzle(self, use: Callable[[Puzzle], object]) -> None:
        live = self.advice.live
        if live.puzzle:
            use(live.puzzle)
        else:
            self.stage.say(say("Mend this first: {cause}.", cause=live.fault))

    def _test(self, puzzle: Puzzle) -> None:
        self.stage.open(Play, Entry("draft", puzzle), test_play=True)

    def _walk(self, puzzle: Puzzle) -> None:
        self.stage.open(Replay, Entry("draft", puzzle))

    def _save(self, puzzle: Puzzle) -> None:
        review = self.advice.live.review
        self._file.save(review.grade.value if review and review.grade else None)
