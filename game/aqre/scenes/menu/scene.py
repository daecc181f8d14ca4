"""The main menu offers the one thing to do next, and the ways to everything else."""

from collections.abc import Callable
from functools import partial

from aqre import formats, scenes
from aqre.content import daily
from aqre.content.packs import Entry
from aqre.language import say
from aqre.scenes.dialogs import ask_to_leave, ask_to_quit, unwind
from aqre.scenes.menu import card
from aqre.scenes.menu.orchids import ORCHID, put_orchids
from aqre.scenes.suggestion import suggestion
from aqre.ui.input import Action, InputDevice
from aqre.ui.page import GAP, ROW, Button, Icon, LayoutBox, Page, layout, text
from aqre.ui.stage import Scene, Stage

_HEAD, _MAIN, _DETAIL = 128, 50, 42
"""These are the heights of the name, of the main button, and of the line under it."""
_SETTLED = 1.0
"""After so many seconds, a launch has time for work that nobody has asked for."""


class Menu(Scene):
    """The menu is always at the bottom of the stack. It keeps the editor between visits."""

    backdrop = "garden"

    def __init__(self, stage: Stage, editor: Callable[[Stage], Scene]) -> None:
        super().__init__(stage)
        self._make_editor = editor
        self._editor: Scene | None = None
        self._unfinished: Entry | None = None

    def show(self) -> None:
        self._unfinished = self.stage.unfinished.latest(self.stage.find)
        if self._among_orchids and self.stage.inputs.device is InputDevice.MOUSE:
            self.focus = None

    def update(self, dt: float) -> None:
        stage = self.stage
        if stage.settings.now.new_puzzle and not stage.series and stage.now > _SETTLED:
            scenes.prepare_series(stage)

    def compose(self, page: Page) -> None:
        ways, next_ = self._doors(), suggestion(self.stage)
        entry, label = self._unfinished, next_.label
        if entry and entry.name == next_.board:
            entry, label = None, say("Resume")
        height = _MAIN + _DETAIL + card.height_of(ways) + (ROW + GAP if entry else 0)
        is_turned = card.is_turned(page)
        foot = 3 * ROW + 10 if is_turned and page.enlarged else ROW + 10
        if is_turned:
            head, body = card.lay(page, _HEAD + foot, height)
        else:
            head, body = card.lay(page, _HEAD, height + foot)
        page.text(head.cut_top(98, 0), "Aqre", text.LOGO, "accent", align="centre")
        tagline = say("A shading puzzle by Eric Fox")
        page.text(head.cut_top(26, 0), tagline, text.ASIDE, "soft", align="centre")
        page.button(body.cut_top(_MAIN, 7), "play", label, next_.follow, primary=True)
        detail = body.cut_top(_DETAIL - 21, 14)
        page.text(detail, next_.detail, text.SMALL, "soft", align="centre")
        if entry:
            resume = say("Resume the {size} puzzle", size=layout.size_of(entry.puzzle.grid))
            page.button(
                body.cut_top(ROW), "resume", resume, lambda: self.stage.open(scenes.Play, entry)
            )
        card.put_doors(page, body, ways)
        self._small_buttons(page, (head if is_turned else body).cut_bottom(foot - 12))
        put_orchids(page, self.stage, self.focus)
        page.prompts = [
            (Action.CONFIRM, say("Choose")),
            (Action.PASTE, say("Paste a puzzle’s link")),
        ]
        if self.stage.progress.finished and self.stage.inputs.device is InputDevice.MOUSE:
            page.prompts = [(say("Click an orchid"), say("Play its level"))]
        elif self._among_orchids:
            page.shortcut(Action.BACK, partial(setattr, self, "focus", "play"))
            page.prompts = [
                (Action.CONFIRM, say("Play this level")),
                (Action.BACK, say("Back to the menu")),
            ]

    def receive(self, documents: list[formats.Outcome], name: str = "") -> bool:
        scenes.open_puzzles(self.stage, documents, name)
        return True

    def edit(self) -> None:
        """Open the editor as it was left, undo history and all."""
        self._editor = self._editor or self._make_editor(self.stage)
        self.stage.push(self._editor)

    def edit_instead(self, then: Callable[[], object] | None) -> None:
        """Open the editor in place of whatever is open, asking first if that would lose work."""

        def go() -> None:
            unwind(self.stage)
            self.edit()
            if then:
                then()

        ask_to_leave(self.stage, go)

    @property
    def _among_orchids(self) -> bool:
        return bool(self.focus and self.focus.startswith(ORCHID))

    def _doors(self) -> list[Button]:
        """Return the four doors that the card has room for. Any other belongs in `Puzzles`."""
        stage = self.stage
        solved = daily.today().isoformat() in stage.progress.finished_slots(daily.PACK)
        return [
            Button(
                "daily",
                say("Daily"),
                lambda: stage.open(scenes.Daily, daily.today()),
                Icon.TICK if solved else Icon.CALENDAR,
            ),
            Button("learn", say("Learn"), lambda: stage.open(scenes.Learn), Icon.FLOWER),
            Button("puzzles", say("Puzzles"), lambda: stage.open(scenes.Puzzles), Icon.FILL),
            Button("editor", say("Editor"), self.edit, Icon.PENCIL),
        ]

    def _small_buttons(self, page: Page, row: LayoutBox) -> None:
        stage = self.stage

        small = (
            Button(
                "how-to-play", say("Help"), lambda: stage.open(scenes.Help), Icon.BOOK, Action.HELP
            ),
            Button(
                "settings", say("Settings"), lambda: stage.open(scenes.SettingsScene), Icon.SETTINGS
            ),
            Button("quit", say("Quit"), partial(ask_to_quit, stage), Icon.LEAVE),
        )
        places = row.rows(3, 0)
        if row.height <= ROW:
            places = [row.cut_left(row.width * share, 0) for share in (0.31, 0.565, 1)]
        for place, button in zip(places, small, strict=True):
            page.put(place, button, quiet=True)
