"""The main menu, in the garden.

It imports the other scenes only when they are opened: they bring in the solver, and the first
frame should not wait for that.
"""

from collections.abc import Callable

from aqre import formats
from aqre.content import catalog
from aqre.content.catalog import Entry
from aqre.engine.grid import PuzzleError
from aqre.ui.input import clipboard
from aqre.ui.input.actions import Action
from aqre.ui.page import layout, text
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Scene, Stage


class Menu(Scene):
    backdrop = "garden"

    def __init__(self, stage: Stage, editor: Callable[[Stage], Scene]) -> None:
        super().__init__(stage)
        self._make_editor = editor
        self._editor: Scene | None = None
        self._unfinished: Entry | None = None

    def show(self) -> None:
        self._unfinished = self.stage.unfinished.latest(self.stage.library.find)

    def compose(self, page: Page) -> None:
        stage, palette, add = self.stage, page.palette, page.button
        card = page.card(Box(36, page.room.centery - 316, 340, 640), 26)
        page.text(card.cut_top(104, 0), "Aqre", text.LOGO, palette.accent, align="centre")
        tagline = "A shading puzzle by Eric Fox"
        page.text(card.cut_top(26, 22), tagline, text.ASIDE, palette.soft, align="centre")
        level = stage.progress.next_level()
        label = f"Continue with level {level}" if stage.progress.finished else "Play"
        add(
            card.cut_top(50),
            "play",
            label,
            lambda: self._play(catalog.campaign()[level - 1]),
            primary=True,
        )
        if entry := self._unfinished:
            resume = f"Resume the {layout.size_of(entry.puzzle.grid)} puzzle"
            add(card.cut_top(42), "resume", resume, lambda: self._play(entry))
        add(card.cut_top(42, 20), "campaign", "Campaign", self._campaign)
        new, bank, mine, paste = card.cut_top(92, 20).cells(2, 2)
        add(new, "new-puzzle", "New puzzle", self._new)
        add(bank, "puzzle-bank", "Puzzle bank", self._bank)
        add(mine, "my-puzzles", "My puzzles", self._mine)
        add(paste, "paste-a-link", "Paste a link", self._paste, shortcut=Action.PASTE)
        editor, help_, settings, quit_ = card.cut_top(92).cells(2, 2)
        add(editor, "editor", "Editor", self.edit)
        add(help_, "how-to-play", "How to play", self._help, shortcut=Action.HELP)
        add(settings, "settings", "Settings", self._settings)
        add(quit_, "quit", "Quit", stage.quit)
        blooms = len(stage.progress.finished)
        garden = f"{layout.counted(blooms, 'orchid').capitalize()} in flower"
        if not blooms:
            garden = "Each level you finish\nbrings an orchid into flower."
        page.text(card, garden, text.SMALL, palette.soft, align="centre", middle=True)
        page.prompts = [(Action.CONFIRM, "Choose"), (Action.PASTE, "Open a puzz.link puzzle")]

    def receive(self, documents: list[formats.Document | PuzzleError]) -> bool:
        from aqre.scenes.menu.opening import open_puzzles

        open_puzzles(self.stage, documents)
        return True

    def edit(self) -> None:
        """Open the editor as it was left, undo history and all."""
        self._editor = self._editor or self._make_editor(self.stage)
        self.stage.push(self._editor)

    def _paste(self) -> None:
        if pasted := clipboard.paste().strip():
            self.receive(formats.read_all(pasted))
        else:
            self.stage.say("Copy a puzz.link Aqre link first, or drop a file on the window.")

    def _play(self, entry: Entry) -> None:
        from aqre.scenes.play.scene import Play

        self.stage.push(Play(self.stage, entry))

    def _campaign(self) -> None:
        from aqre.scenes.shelves import Campaign

        self.stage.push(Campaign(self.stage))

    def _bank(self) -> None:
        from aqre.scenes.shelves import Shelf

        self.stage.push(Shelf(self.stage, "Puzzle bank", catalog.bank()))

    def _mine(self) -> None:
        from aqre.scenes.shelves import Mine

        self.stage.push(Mine(self.stage))

    def _new(self) -> None:
        from aqre.scenes.new_puzzle import NewPuzzle

        self.stage.push(NewPuzzle(self.stage))

    def _help(self) -> None:
        from aqre.scenes.help import Help

        self.stage.push(Help(self.stage))

    def _settings(self) -> None:
        from aqre.scenes.settings import SettingsScene

        self.stage.push(SettingsScene(self.stage))
