"""Writing the draft to a file, to print or to share."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal, TypeAlias

from aqre import formats
from aqre.engine.budget import Pulse
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle
from aqre.paths import export_folder
from aqre.saves.storage import cause, write_atomically
from aqre.ui.input.actions import Action
from aqre.ui.page import text
from aqre.ui.page.layout import counted
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import Job

Paper: TypeAlias = Literal["a4", "letter"]
_PRINTS = {"pdf": ".pdf", "svg": ".svg", "png": ".png"}
_TEXTS: dict[str, tuple[Literal["toml", "pzprv3", "grid"], str]] = {
    "level-file": ("toml", ".toml"),
    "pzprv3": ("pzprv3", ".pzprv3.txt"),
    "grid-text": ("grid", ".txt"),
}
_LABELS = {
    "pdf": "PDF",
    "svg": "SVG",
    "png": "PNG",
    "level-file": "Level file",
    "pzprv3": "pzprv3",
    "grid-text": "Grid text",
}


def write(
    puzzles: Sequence[Puzzle], kind: str, folder: Path, paper: Paper, answers: bool, *, pulse: Pulse
) -> Path:
    """Write a new file, never over an old one. Its name takes nothing from a title."""
    from aqre_tools import printing  # Slow to import, and wanted only in the worker.

    ending, grid = _PRINTS.get(kind) or _TEXTS[kind][1], puzzles[0].grid
    stem = f"aqre-{grid.width}x{grid.height}" if len(puzzles) == 1 else "aqre-puzzles"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(p for n in count(1) if not (p := folder / f"{stem}-{n}{ending}").exists())
        if kind in _PRINTS:
            printing.export(puzzles, path, paper=paper, answers=answers, pulse=pulse)
        else:
            write_atomically(path, formats.write(puzzles[0], _TEXTS[kind][0]))
    except OSError as error:
        raise PuzzleError(f"{folder} cannot be written to: {cause(error)}") from error
    return path


class Export(Scene):
    backdrop = "scene"

    def __init__(self, stage: Stage, puzzle: Puzzle) -> None:
        super().__init__(stage)
        self._puzzle = puzzle
        self._others = [e.puzzle for e in stage.library.entries() if e.puzzle != puzzle]
        self._paper: Paper = "a4"
        self._answers = self._book = False
        self.outcome = f"Files go to {export_folder()}"

    def compose(self, page: Page) -> None:
        card, accent = page.card(page.room.middle(600, 470), 26), page.palette.accent
        page.text(card.cut_top(40), "Export", text.TITLE)
        page.text(card.cut_top(24, 4), "To print", text.LABEL, accent)
        for box, kind in zip(card.cut_top(ROW + 4).columns(3), _PRINTS, strict=True):
            page.button(box, kind, _LABELS[kind], partial(self._write, kind), primary=True)
        paper, answers, book = card.cut_top(ROW, 20).columns(3)
        other = "letter" if self._paper == "a4" else "a4"
        page.button(
            paper, "paper", f"Paper: {self._paper.title()}", partial(setattr, self, "_paper", other)
        )
        page.button(
            answers,
            "with-answers",
            "With answers",
            partial(setattr, self, "_answers", not self._answers),
            chosen=self._answers,
        )
        page.button(
            book,
            "pdf-of-all-mine",
            "PDF of all mine",
            partial(setattr, self, "_book", not self._book),
            chosen=self._book,
            enabled=bool(self._others),
        )
        page.text(card.cut_top(24, 4), "For other programs", text.LABEL, accent)
        for box, kind in zip(card.cut_top(ROW + 4, 20).columns(3), _TEXTS, strict=True):
            page.button(box, kind, _LABELS[kind], partial(self._write, kind))
        page.button(
            card.cut_bottom(ROW + 4).cut_right(170),
            "close",
            "Close",
            self.close,
            shortcut=Action.BACK,
        )
        page.text(card, self.outcome, text.SMALL, page.palette.soft)

    def _write(self, kind: str) -> None:
        puzzles = [self._puzzle, *(self._others if self._book and kind == "pdf" else ())]

        def report(words: str) -> None:
            self.outcome = words
            if self not in self.stage.scenes:
                self.stage.say(words)

        self.outcome = "Writing…"
        self.stage.worker.submit(
            Job(
                partial(write, puzzles, kind, export_folder(), self._paper, self._answers),
                lambda path: report(f"Wrote {counted(len(puzzles), 'puzzle')} to {path}"),
                lambda problem: report(f"Nothing was written: {problem}."),
            )
        )
