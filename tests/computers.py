"""A computer with the game on it, whose disk can fail and whose game can be killed.

Its player does everything with clicks and keys. What they own is read back as plain values.
"""

import errno
import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pygame

from aqre.content import catalog
from aqre.engine.grid import each
from aqre.saves.attempts import WIN, win_files
from aqre.saves.belongings import Belongings
from aqre.saves.drafts import DRAFT, draft_files, locks_of
from aqre.saves.store import Store
from aqre.session.review import review
from on_disk import entries
from player import Player

BOARDS = [catalog.find(f"bank/06x06-quota-{n}") for n in (1, 2)]
"""These are played. A puzzle of the player's own is known by its one number, which is unique."""
_ROWS = "\n".join(["a " * 16] * 15 + ["a " * 15 + "b"])


class Puzzle(NamedTuple):
    title: str
    number: int
    words: tuple


class Pack(NamedTuple):
    title: str
    puzzles: tuple


class Draft(NamedTuple):
    number: int
    words: tuple


class Volume(NamedTuple):
    volume: int


class Killed(BaseException):
    pass


def level_text(puzzle):
    words = "".join(f'{key} = "{value}"\n' for key, value in puzzle.words)
    board = f'regions = """\n{_ROWS}\n"""\n[clues]\na = {puzzle.number}\n'
    return f'title = "{puzzle.title}"\n{words}{board}'


def pack_text(pack):
    """Its chapters take turns, and its puzzles are held as levels."""
    parts = (
        f"[[chapters]]\ntitle = 'Part {n % 2}'\n[[chapters.puzzles]]\n"
        f"level = '''\n{level_text(one)}'''\n"
        for n, one in enumerate(pack.puzzles)
    )
    return f'title = "{pack.title}"\n' + "".join(parts)


def _bare(title):
    """A merge adds a number to tell two versions apart."""
    return re.sub(r"( \(\d+\))+$", "", title)


def _puzzle(entry):
    return Puzzle(_bare(entry.puzzle.title), entry.puzzle.numbers[0], tuple(sorted(entry.notes)))


def _draft(stored):
    return Draft(stored.draft.puzzle().numbers[0], tuple(sorted(stored.notes.items())))


def shelf(owner):
    """Each file of My puzzles, as its value and its title."""
    files, opened = {}, entries(owner.library)
    for card, entry in zip(owner.library.cards(), opened, strict=True):
        if entry.pack:
            pack = Pack(_bare(card.pack), tuple(map(_puzzle, entry.pack.entries())))
            files[card.file] = pack, card.pack
        else:
            files[card.file] = _puzzle(entry), card.title
    return files


class Owned(NamedTuple):
    things: Counter
    locks: frozenset
    """The numbers of the puzzles that have a lock."""
    moves: frozenset
    """Each board in play, with each cell that was marked at some point in its history."""
    results: dict
    honours: frozenset = frozenset()
    """The time of each win, whether or not the journal has counted it, and each star."""

    @property
    def foreseeable(self):
        return self.things, self.moves, self.results


def owned(owner):
    things = Counter(value for value, _ in shelf(owner).values())
    for file in draft_files(owner.store):
        if (stored := owner.store.load(file, DRAFT)) and not stored.draft.is_blank:
            things[_draft(stored)] += 1
    if (volume := owner.settings.now.volume) != 70:
        things[Volume(volume)] += 1
    locked = (e for e in entries(owner.library) if locks_of(owner.store, e.puzzle))
    moves, results = set(), {}
    for board, entry in enumerate(BOARDS):
        if attempt := owner.unfinished.load(entry.puzzle):
            moves |= {(board, cell) for s in attempt.history.past for cell in each(s.marks.known)}
        if result := owner.progress.best(entry.puzzle):
            results[board] = result.moves
    wins = (owner.store.load(file, WIN) for file in win_files(owner.store))
    honours = {one.when for one in (*wins, *owner.progress.showings("numbers")) if one}
    locks = frozenset(entry.puzzle.numbers[0] for entry in locked)
    return Owned(
        things, locks, frozenset(moves), results, frozenset({*honours, *owner.progress.flawless})
    )


class Idle:
    """Stands for a worker, since a process for each launch would take most of the time."""

    def __init__(self):
        self.jobs, self.busy = [], False

    def submit(self, job):
        self.jobs.append(job)
        return job

    def finish_reviews(self):
        jobs, self.jobs = self.jobs, []
        for job in jobs:
            if getattr(job.task, "func", None) is review:
                for moment in job.task(pulse=lambda: None):
                    job.item(moment)
                job.done(None)

    def poll(self):
        return False

    def cancel(self, job):
        pass

    def close(self):
        pass


class Computer:
    def __init__(self, folder):
        self.folder, self.player = folder, None
        self.failing = None
        """Writes fail to the files whose paths have this in them."""
        self.fuse = None
        """The game is killed at the change to the disk that comes after so many."""

    def before_change(self, path, is_write):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise Killed
        if is_write and self.failing is not None and self.failing in path.as_posix():
            raise OSError(errno.ENOSPC, "No space left on device")

    @property
    def stage(self):
        return self.player.stage

    def launch(self):
        exports = os.environ["AQRE_HOME"]
        os.environ["AQRE_HOME"] = str(self.folder)
        try:
            self.player = Player(minimised=True)
        finally:
            os.environ["AQRE_HOME"] = exports
        self.stage.sounds.open = lambda: None
        self.player.app.finish_starting()

    def kill(self):
        """The system frees what a dead program held, and nothing else happens."""
        self.fuse = None
        self.player.app.claim.release()
        self.player.app.window.destroy()

    def shown(self):
        return owned(self.stage.belongings)

    def from_disk(self):
        return Belongings(Store(self.folder))

    def to_menu(self):
        while self.player.where != "Menu":
            self.player.scene.close()

    def _click_tile(self, is_wanted):
        scene = self.player.scene
        place = next(n for n, tile in enumerate(scene.tiles) if is_wanted(tile[0]))
        scene.go_to(place)
        self.stage.changed()
        self.player.click(scene.id_at(place))

    def _open_shelf(self, file, place, *, selecting):
        """Click a file's tile, or with a place that puzzle of its pack."""
        if place is not None:
            self._click_tile(lambda card: card.file == file)
        if selecting:
            self.player.click("select")
        self._click_tile(lambda card: card.file == file and card.place == (place or 0))

    def select(self, file, place=None):
        self.player.click("My puzzles")
        self._open_shelf(file, place, selecting=True)

    def select_too(self, file):
        self._click_tile(lambda card: card.file == file)

    def enter(self, words):
        self.player.keys("ctrl+a")
        self.player.type(words)
        self.player.keys("return")

    def open_in_editor(self, file, place, leaving):
        self.player.click("Editor", "open")
        self._open_shelf(file, place, selecting=False)
        if self.player.where == "Confirm":
            self.player.click(leaving)

    def take_draft(self, number):
        player = self.player
        player.click("Editor")
        if player.scene.draft.puzzle().numbers[0] != number:
            player.click("drafts")
            numbers = [_draft(stored).number for _, stored in player.scene.tiles]
            player.scene.go_to(place := numbers.index(number))
            self.stage.changed()
            player.click(player.scene.id_at(place))

    def set_number(self, number):
        """Make in one edit what would be an edit for each digit, so that no number comes twice."""
        editor = self.player.scene
        editor._edit(editor.draft.with_clue(0, number))

    def lock(self):
        if not self.player.scene.draft.locks:
            self.player.click("Lock")
            self.player.drag(self.player.at(0, 0))

    def open_board(self, board):
        self.player.click("Puzzle bank", BOARDS[board].name)

    def export(self):
        self.player.click("Settings", "export")
        self.player.until(lambda: self.player.where == "Confirm")
        assert self.player.scene.title == "Exported", self.player.scene.body
        return Path(re.search(r" in (.*\.aqre)", self.player.scene.body)[1])

    def merge(self, path):
        self.player.post(pygame.DROPFILE, file=str(path))
        self.player.until(lambda: self.player.where == "Confirm")
        assert self.player.scene.title == "Merged", self.player.scene.body
