"""The file chooser is a list of tiles, since pygame_gui's takes neither arrow keys nor a pad."""

import os
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame

from aqre.formats import Document, Outcome, plain
from aqre.language import say
from aqre.paths import export_folder
from aqre.pictures.kinds import ENDINGS
from aqre.saves.files import cause
from aqre.scenes.dialogs import Prompt
from aqre.scenes.play.more import Item, put_row
from aqre.scenes.shelves.pages import Pages
from aqre.ui.input.actions import Action
from aqre.ui.page import icons, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Stage

_LIKELY = (".aqre", ".toml", ".pack", ".txt", ".pzprv3", *ENDINGS)
"""Files with these endings come before the others, though any file can be chosen."""


class FileChooser(Pages):
    """A chosen file is dropped on the window, and so goes to the scene beneath this one."""

    ACROSS, LEAST_WIDTH = (2, 1), 300

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.folder, self._listed = Path.home(), list[tuple[Path, bool]]()
        usual = (stage.settings.now.browsed, platformdirs.user_downloads_dir(), str(Path.home()))
        self._enter(Path(next(filter(os.path.isdir, usual), ".")))

    @property
    def title(self) -> str:
        return say("Open a file")

    @property
    def count(self) -> int:
        return len(self._listed)

    def id_at(self, place: int) -> str:
        return f"file-{place}"

    def put_tile(self, page: Page, box: Box, place: int) -> None:
        (path, is_folder), palette = self._listed[place], page.palette
        name, inner = plain(path.name or str(path)), Box(box.inflate(-20, 0))
        page.tile(box, partial(self._choose, path), self.id_at(place), label=name)
        icon = partial(icons.drawn, Icon.FOLDER if is_folder else Icon.FILE, palette.accent)
        page.image(inner.cut_left(22), icon, say("Folder") if is_folder else "")
        is_likely = is_folder or path.suffix.lower() in _LIKELY
        name = name if len(name) <= 44 else f"{name[:28]}…{name[-14:]}"
        page.text(
            inner, name, text.BODY, None if is_likely else palette.soft, middle=True, spoken=""
        )

    def tools(self, page: Page, head: Box, body: Box) -> None:
        ask = self.stage.opener(Prompt, say("The path of a file or a folder"), "", self._typed)
        page.button(head.cut_right(150), "type", say("Type a path…"), ask, quiet=True)
        places = {
            "home": (say("Home"), Path.home()),
            "desktop": (say("Desktop"), platformdirs.user_desktop_path()),
            "downloads": (say("Downloads"), platformdirs.user_downloads_path()),
            "exports": (say("Aqre’s exports"), export_folder()),
        }
        items = [Item("up", say("Parent folder"), Icon.UP, self._go_up, Action.CLEAR)]
        items += (
            Item(id, label, None, partial(self._enter, path))
            for id, (label, path) in places.items()
            if os.path.isdir(path)  # noqa: PTH112  (It never raises.)
        )
        put_row(page, body.cut_top(ROW, 6), items)
        page.text(body.cut_top(22, 6), plain(str(self.folder))[-90:], text.SMALL, page.palette.soft)
        if not self._listed:
            page.text(body, say("This folder is empty."), align="centre", middle=True)
        page.prompts = [*page.prompts, (Action.CLEAR, say("Parent folder"))]

    def receive(self, documents: list[Outcome]) -> bool:
        """Stay open under the error if nothing could be read, so that another can be chosen."""
        if not any(isinstance(one, Document) for one in documents):
            return False
        self.close()
        return self.stage.top.receive(documents)

    def _typed(self, words: str) -> None:
        if words := words.strip("\"'"):
            self._choose(self.folder / os.path.expanduser(words))  # noqa: PTH111  (It never raises.)

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
        else:
            self.stage.settings.change(browsed=plain(str(path.parent)))
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))

    def _go_up(self) -> None:
        left = self.folder
        if left.parent == left and os.name == "nt":  # Above a drive lie the other drives.
            drives = filter(os.path.isdir, (f"{letter}:\\" for letter in ascii_uppercase))
            self._listed = [(Path(drive), True) for drive in drives]
        else:
            self._enter(left.parent)
        self.go_to(next((n for n, (path, _) in enumerate(self._listed) if path == left), 0))

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                found = [(Path(e), os.path.isdir(e)) for e in listing if e.name[0] != "."]  # noqa: PTH112
        except OSError as error:
            self.stage.say(say("That folder cannot be opened: {cause}.", cause=cause(error)))
            return
        found.sort(key=lambda one: one[0].name.casefold())
        found.sort(key=lambda one: 0 if one[1] else 1 if one[0].suffix.lower() in _LIKELY else 2)
        self.folder, self._listed = folder.resolve(), found
        self.go_to(0)
