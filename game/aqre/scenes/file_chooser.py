"""The file chooser is a list of tiles, since pygame_gui's takes neither arrow keys nor a pad."""

import os
from functools import partial
from os.path import isdir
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
from aqre.ui.page import ROW, Button, Icon, Page, text
from aqre.ui.page.controls import icon_image
from aqre.ui.page.theme import Tone
from aqre.ui.stage import Stage

_LIKELY = (".aqre", ".toml", ".pack", ".txt", ".pzprv3", *ENDINGS)
"""Files with these endings come before the others, though any file can be chosen."""


class FileChooser(TileSheet[tuple[Path, bool]]):
    """The chooser drops a file on the window, which hands it to the scene beneath this one.

    Each of its tiles is a path, and whether that is a folder.
    """

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.folder = Path.home()
        usual = (stage.settings.now.browsed, platformdirs.user_downloads_dir(), str(Path.home()))
        self._enter(Path(next(filter(isdir, usual), ".")))

    def id_at(self, place: int) -> str:
        return f"file-{place}"

    def compose(self, page: Page) -> None:
        body, head = self.sheet(page, say("Open a file"))
        ask = self.stage.opener(Prompt, say("The path of a file or a folder"), "", self._typed)
        page.button(head.cut_right(150), "type", say("Type a path…"), ask, quiet=True)
        page.row(body.cut_top(ROW, 6), self._ways())
        page.text(body.cut_top(22, 6), plain(str(self.folder))[-90:], text.SMALL, "soft")
        if not self.tiles:
            page.text(body, say("This folder is empty."), align="centre", middle=True)
        page.prompts.append((Action.CLEAR, say("Parent folder")))
        for box, id, (path, is_folder) in self.places(page, body, (2, 1), 300):
            name, inner = plain(path.name or str(path)), box.inflate(-20, 0)
            page.tile(box, partial(self._choose, path), id, label=name)
            icon = partial(icon_image, Icon.FOLDER if is_folder else Icon.FILE, page.palette.accent)
            page.image(inner.cut_left(22), icon, say("Folder") if is_folder else "")
            ink: Tone = "ink" if _is_likely(path, is_folder) else "soft"
            name = name if len(name) <= 44 else f"{name[:28]}…{name[-14:]}"
            page.text(inner, name, text.BODY, ink, middle=True, spoken="")

    def _ways(self) -> list[Button]:
        """Return the buttons that lead to the parent folder, and to the usual ones."""
        ways = [Button("up", say("Parent folder"), self._go_up, Icon.UP, Action.CLEAR)]
        for id, label, path in (
            ("home", say("Home"), Path.home()),
            ("desktop", say("Desktop"), platformdirs.user_desktop_path()),
            ("downloads", say("Downloads"), platformdirs.user_downloads_path()),
            ("exports", say("Aqre’s exports"), export_folder()),
        ):
            if isdir(path):  # noqa: PTH112
                ways.append(Button(id, label, partial(self._enter, path)))
        return ways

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
        if isdir(path):  # noqa: PTH112  (It never raises.)
            self._enter(path)
        else:
            self.stage.settings.change(browsed=plain(str(path.parent)))
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))

    def _go_up(self) -> None:
        left = self.folder
        if left.parent == left and os.name == "nt":  # Above a drive lie the other drives.
            drives = filter(isdir, (f"{letter}:\\" for letter in ascii_uppercase))
            self.tiles = [(Path(drive), True) for drive in drives]
        else:
            self._enter(left.parent)
        self.go_to(next((n for n, (path, _) in enumerate(self.tiles) if path == left), 0))

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                found = [(Path(e), isdir(e)) for e in listing if e.name[0] != "."]  # noqa: PTH112
        except OSError as error:
            self.stage.say(say("That folder cannot be opened: {cause}.", cause=cause(error)))
            return
        self.folder, self.tiles = folder.resolve(), sorted(found, key=_rank)
        self.go_to(0)


def _is_likely(path: Path, is_folder: bool) -> bool:
    return is_folder or path.suffix.lower() in _LIKELY


def _rank(listed: tuple[Path, bool]) -> tuple[bool, bool, str]:
    """Sort folders first, then the files that are likely to hold puzzles, and each by name."""
    path, is_folder = listed
    return not is_folder, not _is_likely(path, is_folder), path.name.casefold()
