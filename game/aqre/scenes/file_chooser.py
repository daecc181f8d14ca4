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
from aqre.scenes.tile_sheet import TileSheet
from aqre.ui.input import Action
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, text
from aqre.ui.page.controls import icon_image
from aqre.ui.stage import Stage

_LIKELY = (".aqre", ".toml", ".pack", ".txt", ".pzprv3", *ENDINGS)
"""Files with these endings come before the others, though any file can be chosen."""


class FileChooser(TileSheet):
    """The chooser drops a file on the window, which hands it to the scene beneath this one."""

    ACROSS, ACROSS_TALL, LEAST_WIDTH = 2, 1, 300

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

    def put_tile(self, page: Page, box: LayoutBox, place: int) -> None:
        path, is_folder = self._listed[place]
        name, inner = plain(path.name or str(path)), LayoutBox(box.inflate(-20, 0))
        page.tile(box, partial(self._choose, path), self.id_at(place), label=name)
        icon = partial(icon_image, Icon.FOLDER if is_folder else Icon.FILE, page.palette.accent)
        page.image(inner.cut_left(22), icon, say("Folder") if is_folder else "")
        is_likely = is_folder or path.suffix.lower() in _LIKELY
        name = name if len(name) <= 44 else f"{name[:28]}…{name[-14:]}"
        page.text(inner, name, text.BODY, "ink" if is_likely else "soft", middle=True, spoken="")

    def tools(self, page: Page, head: LayoutBox, body: LayoutBox) -> None:
        ask = self.stage.opener(Prompt, say("The path of a file or a folder"), "", self._typed)
        page.button(head.cut_right(150), "type", say("Type a path…"), ask, quiet=True)
        places = {
            "home": (say("Home"), Path.home()),
            "desktop": (say("Desktop"), platformdirs.user_desktop_path()),
            "downloads": (say("Downloads"), platformdirs.user_downloads_path()),
            "exports": (say("Aqre’s exports"), export_folder()),
        }
        items = [Button("up", say("Parent folder"), self._go_up, Icon.UP, Action.CLEAR)]
        items += (
            Button(id, label, partial(self._enter, path))
            for id, (label, path) in places.items()
            if os.path.isdir(path)  # noqa: PTH112  (It never raises.)
        )
        page.row(body.cut_top(ROW, 6), items)
        page.text(body.cut_top(22, 6), plain(str(self.folder))[-90:], text.SMALL, "soft")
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
        found.sort(key=lambda one: _rank(*one))
        self.folder, self._listed = folder.resolve(), found
        self.go_to(0)


def _rank(path: Path, is_folder: bool) -> tuple[bool, bool, str]:
    """Sort folders first, then the files that are likely to hold puzzles, and each by name."""
    return not is_folder, not (is_folder or path.suffix.lower() in _LIKELY), path.name.casefold()
