"""The editor's screen."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from typing import TypeVar, get_args

from aqre import formats
from aqre.content.catalog import Entry
from aqre.engine.grid import Grid, PuzzleError, Symmetry
from aqre.engine.puzzle import Puzzle
from aqre.scenes.dialogs import Prompt
from aqre.scenes.menu.opening import readable
from aqre.scenes.play.scene import Play, share_link
from aqre.scenes.settings import SettingsScene
from aqre.scenes.shelves.mine import Mine
from aqre.scenes.walkthrough import Walkthrough
from aqre.session.history import History
from aqre.ui.board.cursor import BOARD, Cursor
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.input import clipboard
from aqre.ui.input.actions import Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout, text
from aqre.ui.page.page import ROW, Box, Page, Tip
from aqre.ui.stage import Scene, Stage
from aqre_tools.editor.advice import Advice
from aqre_tools.editor.draft_file import DraftFile, blank
from aqre_tools.editor.export import Export
from aqre_tools.editor.model.draft import Draft, Side
from aqre_tools.editor.numbers import Numbers
from aqre_tools.editor.pen import Pen, Tool

T = TypeVar("T")
_LAYOUT = Grid(8, 7)
"""The shape that the cards are laid out for, so that resizing moves no button."""
_SYMMETRIES: dict[Symmetry, str] = {"none": "off", "rotate": "half turn", "mirror": "mirror"}
_MOUSE_TIPS: dict[Tool, list[Tip]] = {
    Tool.BORDERS: [("Drag along the lines", "Draw or erase"), ("Right drag", "Erase")],
    Tool.REGIONS: [("Drag", "New region"), ("Right drag", "Extend"), ("Double click", "One cell")],
    Tool.NUMBERS: [("Click", "Select a region")],
}


class Tab(StrEnum):
    ANSWERS = auto()
    BOARD = auto()
    FILE = auto()


_LABELS: dict[Tab | Tool, str] = {
    Tab.ANSWERS: "Answers",
    Tab.BOARD: "Board",
    Tab.FILE: "File",
    Tool.BORDERS: "Borders",
    Tool.REGIONS: "Regions",
    Tool.NUMBERS: "Numbers",
}


class Editor(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._file = DraftFile(stage)
        self.history = History(self._file.kept)
        self.cursor = Cursor()
        self.pen = Pen(self.cursor, self.history, self._edit)
        self._numbers = Numbers(stage, self.cursor, self.history, self._edit)
        self.advice = Advice(stage, self.draft, self._adopt, partial(self._with_puzzle, self._walk))
        self.tab, self.focus = Tab.ANSWERS, BOARD

    @property
    def draft(self) -> Draft:
        return self.history.now

    def compose(self, page: Page) -> None:
        draft, stage = self.draft, self.stage
        board, status, panel = layout.lay(page, _LAYOUT)
        page.area(board, BOARD)
        self.cursor.view.put(page, board, self.picture)
        caption = f"Editor  ·  {layout.size_of(draft.grid)}"
        caption += f"  ·  by {draft.author}" if draft.author else ""
        tools = panel.cut_left(310, 16) if page.portrait else panel
        layout.heading(page, tools, caption, draft.title or "Untitled")
        self._tools(page, tools)
        answers = partial(self.advice.compose, symmetry=self.pen.symmetry)
        tabs: dict[Tab, Callable[[Page, Box], None]] = {
            Tab.ANSWERS: answers,
            Tab.BOARD: self._board_tab,
            Tab.FILE: self._file_tab,
        }
        for box, tab in zip(panel.cut_top(30, 6).columns(3, 6), tabs, strict=True):
            page.button(
                box,
                f"{tab}-tab",
                _LABELS[tab],
                partial(setattr, self, "tab", tab),
                chosen=tab == self.tab,
            )
        test, settings, leave = layout.rows(tools, 1)[0].columns(3, 6)
        tabs[self.tab](page, panel)
        play = partial(self._with_puzzle, self._test)
        page.button(test, "test-play", "Test play", play, shortcut=Action.TRIAL, primary=True)
        page.button(settings, "settings", "Settings", lambda: stage.push(SettingsScene(stage)))
        page.button(leave, "leave", "Leave", self.close, shortcut=Action.BACK)
        self.cursor.zoom_buttons(page, status)
        note, size = self.advice.live.note, draft.room_at(self.cursor.cell).bit_count()
        region = f"This region: {layout.counted(size, 'cell')}"
        page.text(
            status.cut_right(200), region, text.SMALL, page.palette.soft, align="right", middle=True
        )
        page.text(status, note.title, text.LABEL, getattr(page.palette, note.colour), middle=True)
        page.prompts = self._tips()

    @property
    def picture(self) -> Picture:
        draft, pen = self.draft, self.pen
        by_corners = pen.tool is Tool.BORDERS and self.stage.inputs.device is not Device.MOUSE
        return self.advice.drawn_on(
            Picture(
                Drawing(draft.grid, draft.borders, draft.clues),
                cursor=self.cursor.cell,
                cursor_idle=by_corners or self.focus != BOARD,
                region=draft.room_at(self.cursor.cell)
                if pen.down and pen.tool is Tool.REGIONS
                else 0,
                errors=draft.faults(),
                pen=pen.corner if by_corners and self.focus == BOARD else None,
                pen_down=pen.down,
            )
        )

    def press(self, press: Press) -> bool:
        if self.focus == BOARD and self.pen.press(press):
            return True
        if self._numbers.type(press.key):
            return True
        if press.action is Action.BACK and self.advice.open:
            self.advice.dismiss()
        elif press.action is Action.CONFIRM and self.focus == BOARD:
            self._numbers.ask()
        elif press.action is Action.BRUSH:
            self.pen.pick(_following(list(Tool), self.pen.tool))
        elif press.action in (Action.SAVE, Action.COPY):
            self._with_puzzle(self._save if press.action is Action.SAVE else self._copy)
        else:
            if press.action in (Action.HINT, Action.CHECK) and self.tab is not Tab.ANSWERS:
                self.tab = Tab.ANSWERS
                self.stage.changed()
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

    def receive(self, documents: list[formats.Document | PuzzleError]) -> bool:
        if good := readable(self.stage, documents):
            self._replace(Draft.of(good[0].puzzle))
            if len(good) > 1:
                self.stage.say(f"That holds {len(good)} puzzles. The editor opens the first.")
        return True

    def update(self, dt: float) -> None:
        if self.draft is not self._file.kept:
            self._file.keep(self.draft, durable=False)

    def show(self) -> None:
        self.advice.live.resume()

    def hide(self) -> None:
        self.advice.pause()
        if self.history.can_undo or self.history.can_redo:
            self._file.keep(self.draft, durable=True)

    def _tools(self, page: Page, panel: Box) -> None:
        pen, history = self.pen, self.history
        for box, tool in zip(panel.cut_top(ROW, 6).columns(3, 6), Tool, strict=True):
            page.button(
                box, tool, _LABELS[tool], partial(self._pick, tool), chosen=tool is pen.tool
            )
        self._numbers.compose(page, panel.cut_top(ROW, 6))
        row = panel.cut_top(ROW, 14)
        for label, go, able, key in (
            ("Undo", history.undo, history.can_undo, Action.UNDO),
            ("Redo", history.redo, history.can_redo, Action.REDO),
        ):
            page.button(
                row.cut_left(57, 6),
                key,
                label,
                partial(self._travel, go),
                shortcut=key,
                enabled=able,
            )
        change = partial(setattr, pen, "symmetry", _following(list(_SYMMETRIES), pen.symmetry))
        label = f"Symmetry: {_SYMMETRIES[pen.symmetry]}"
        page.button(row, "symmetry", label, change, chosen=pen.symmetry != "none")

    def _board_tab(self, page: Page, box: Box) -> None:
        draft = self.draft
        for side in get_args(Side):
            lines = draft.grid.height if side in ("top", "bottom") else draft.grid.width
            name = f"{'Rows' if side in ('top', 'bottom') else 'Columns'} at the {side}"
            page.stepper(
                box.cut_top(ROW, 6), side, name, str(lines), partial(self._resize, side), 34
            )
        turns = (
            ("rotate", "Rotate", draft.rotated),
            ("mirror", "Mirror", draft.mirrored),
            ("flip", "Flip", draft.flipped),
        )
        for part, (id, label, turn) in zip(box.cut_top(ROW, 6).columns(3, 6), turns, strict=True):
            page.button(part, id, label, partial(self._turn, turn))
        title, author = box.cut_top(ROW).columns(2, 6)
        page.button(title, "title", "Title…", partial(self._ask_name, "title"))
        page.button(author, "author", "Author…", partial(self._ask_name, "author"))

    def _file_tab(self, page: Page, box: Box) -> None:
        stage, with_puzzle = self.stage, self._with_puzzle
        export = partial(
            with_puzzle,
            lambda puzzle: stage.push(Export(stage, puzzle.title, [formats.Document(puzzle)])),
        )
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("save", "Save", partial(with_puzzle, self._save)),
            ("export", "Export…", export),
            ("copy-link", "Copy link", partial(with_puzzle, self._copy)),
            ("paste", "Paste", lambda: self.receive(formats.read_all(clipboard.paste()))),
            ("new", "New", lambda: self._replace(blank())),
            ("open", "Open…", lambda: stage.push(Mine(stage, self._open))),
        ]
        parts = box.cut_top(3 * ROW + 12, 12).cells(3, 2, 6)
        for part, action in zip(parts, actions, strict=True):
            page.button(part, *action)
        words = "Your draft keeps itself, and Save puts it in My puzzles. You can drop a file here."
        page.text(box, words, text.SMALL, page.palette.soft)

    def _tips(self) -> list[Tip]:
        device, pen = self.stage.inputs.device, self.pen
        if device is Device.MOUSE:
            return [*_MOUSE_TIPS[pen.tool], ("0–9", "Number"), ("Wheel", "Zoom")]
        if self.focus != BOARD:
            return [(Action.CONFIRM, "Choose"), (Action.BACK, "Back to the board")]
        confirm = (
            "Set a number" if pen.tool is Tool.NUMBERS else f"Pen {'up' if pen.down else 'down'}"
        )
        numbers: list[Tip] = [("0–9", "Number")]
        if device is Device.PAD:
            numbers = [(Action.SHADE, "Number +"), (Action.WHITE, "Number −")]
        others: list[Tip] = [
            (Action.BRUSH, "Tool"),
            (Action.UNDO, "Undo"),
            (Action.NEXT, "Buttons"),
        ]
        return [(Action.CONFIRM, confirm), *numbers, (Action.CLEAR, "No number"), *others]

    def _edit(self, draft: Draft, merge: bool = False) -> bool:
        return self._travel(partial(self.history.push, draft, merge=merge))

    def _travel(self, go: Callable[[], bool]) -> bool:
        """Every change to the draft passes through here."""
        before = self.draft.grid
        if not go():
            return False
        if self.draft.grid != before:
            self.cursor.cell = self.draft.grid.clamp(*before.place(self.cursor.cell))
            self.pen.pick(self.pen.tool)
        self.stage.sounds.play("white")
        self.advice.refresh(self.draft)
        return True

    def _pick(self, tool: Tool) -> None:
        self.pen.pick(tool)
        self.focus = BOARD

    def _turn(self, turned: Callable[[], Draft]) -> None:
        self._edit(turned())

    def _resize(self, side: Side, by: int) -> None:
        try:
            self._edit(self.draft.resized(side, by))
        except PuzzleError as error:
            self.stage.say(layout.as_sentence(str(error)))

    def _ask_name(self, name: str) -> None:
        def entered(value: str) -> None:
            self._edit(replace(self.draft, **{name: formats.plain(value)}))  # type: ignore[arg-type]

        self.stage.push(Prompt(self.stage, name.title(), getattr(self.draft, name), entered))

    def _adopt(self, puzzle: Puzzle) -> None:
        self._edit(Draft.of(puzzle))

    def _open(self, entry: Entry) -> None:
        self._replace(Draft.of(entry.puzzle), entry.name)

    def _replace(self, draft: Draft, origin: str = "") -> None:
        def go() -> None:
            # The history starts anew: an Undo past this point would pair a draft with the saved
            # puzzle of another.
            self._file.origin = origin
            self.pen.lift()
            self._travel(partial(self.history.restart, draft))
            self._file.keep(draft, durable=True)

        self._file.before_discarding(self.draft, go)

    def _with_puzzle(self, use: Callable[[Puzzle], object]) -> None:
        live = self.advice.live
        if live.puzzle:
            use(live.puzzle)
        else:
            self.stage.say(f"Mend this first: {live.fault}.")

    def _test(self, puzzle: Puzzle) -> None:
        self.stage.push(Play(self.stage, Entry("draft", puzzle), rehearsal=True))

    def _walk(self, puzzle: Puzzle) -> None:
        self.stage.push(Walkthrough(self.stage, Entry("draft", puzzle)))

    def _save(self, puzzle: Puzzle) -> None:
        review = self.advice.live.review
        self._file.save(puzzle, review.grade.value if review and review.grade else None)

    def _copy(self, puzzle: Puzzle) -> None:
        share_link(self.stage, formats.write(puzzle, "url"))


def _following(options: list[T], current: T) -> T:
    return options[(options.index(current) + 1) % len(options)]
