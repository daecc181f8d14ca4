"""Writing puzzles to a file, to print or to share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from aqre import formats
from aqre.engine.budget import Pulse
from aqre.engine.grid import PuzzleError
from aqre.formats import Document
from aqre.formats import pack as pack_file
from aqre.paths import export_folder
from aqre.saves.files import cause, unused, write_export
from aqre.scenes.play.scene import copy_puzzle
from aqre.ui.input.actions import Action
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import as_sentence, counted
from aqre.ui.page.page import ROW, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import Job

_PRINTS = {"pdf": "PDF", "svg": "SVG", "png": "PNG"}
_TEXTS: dict[str, tuple[str, formats.Format, str]] = {
    "level-file": ("Level file", "toml", ".toml"),
    "pzprv3": ("pzprv3", "pzprv3", ".pzprv3.txt"),
    "grid-text": ("Grid text", "grid", ".txt"),
    "links": ("List of links", "url", ".txt"),
}
_ANSWERS = {
    "none": "No answers",
    "with": "Answers at the back",
    "apart": "Answers in their own file",
    "steps": "Solutions, step by step",
}


class Order(NamedTuple):
    """What to write."""

    documents: Sequence[Document]
    title: str
    kind: str = "pdf"
    paper: Literal["a4", "letter"] = "a4"
    answers: str = "none"


def write(order: Order, folder: Path, *, pulse: Pulse) -> tuple[Path, list[str]]:
    """Write a new file, never over an old one, and give any warnings. No title is in its name."""
    from aqre_tools import printing  # Slow to import, and wanted only in the worker.

    documents, title, kind, paper, answers = order
    ending, grid = _TEXTS[kind][2] if kind in _TEXTS else f".{kind}", documents[0].puzzle.grid
    stem = f"aqre-{grid.width}x{grid.height}" if len(documents) == 1 else "aqre-puzzles"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(lambda n: folder / f"{stem}-{n}{ending}")
        if kind not in _PRINTS:
            write_export(path, _text(order))
            return path, []
        apart = unused(lambda n: folder / f"{path.stem}-answers{'' if n == 1 else n}{ending}")
        return path, printing.export(
            [document.puzzle for document in documents],
            path,
            paper=paper,
            answers=apart if answers == "apart" else answers != "none",
            title=(title or "Aqre") if documents[1:] else "",
            with_steps=answers == "steps",
            positions=[document.marks for document in documents],
            pulse=pulse,
        )
    except OSError as error:
        raise PuzzleError(f"{folder} cannot be written to: {cause(error)}") from error


def _text(order: Order) -> str:
    documents = order.documents
    if order.kind == "pack":
        whole = documents[0].pack
        if whole and len(whole.slots) == len(documents) and all(d.pack == whole for d in documents):
            return pack_file.write(whole)
        return pack_file.write(pack_file.holding(order.title or "Aqre puzzles", documents))
    if order.kind == "links":
        return formats.link_list(documents)
    return "".join(formats.write(document, _TEXTS[order.kind][1]) for document in documents)


class Export(Scene):
    backdrop = "scene"

    def __init__(self, stage: Stage, title: str, documents: Sequence[Document]) -> None:
        super().__init__(stage)
        self.order = Order(documents, title)
        self.outcome = f"Files go to {export_folder()}"

    def compose(self, page: Page) -> None:
        order, accent = self.order, page.palette.accent
        several = len(order.documents) > 1
        card = page.card(page.room.middle(600, 400), 26)
        head = card.cut_top(40)
        close = head.cut_right(100)
        page.text(head, f"Share {len(order.documents)} puzzles" if several else "Share", text.TITLE)
        page.text(card.cut_top(24, 4), "To print", text.LABEL, accent)
        prints = {"pdf": "PDF booklet"} if several else _PRINTS
        for box, kind in zip(card.cut_top(ROW + 4).columns(len(prints)), prints, strict=True):
            page.button(box, kind, prints[kind], partial(self._write, kind), primary=True)
        paper, answers = card.cut_top(ROW, 20).columns(2)
        page.button(paper, "paper", f"Paper: {order.paper.title()}", self._next_paper)
        page.button(answers, "answers", _ANSWERS[order.answers], self._next_answers)
        page.text(card.cut_top(24, 4), "To play elsewhere", text.LABEL, accent)
        files = {kind: row[0] for kind, row in _TEXTS.items() if (kind == "links") == several}
        files = {"pack": "Pack file", **files} if several else {"copy-link": "Copy link", **files}
        for box, kind in zip(card.cut_top(ROW + 4, 16).columns(len(files)), files, strict=True):
            page.button(box, kind, files[kind], partial(self._write, kind))
        page.button(
            close, "close", "Close", self.close, shortcut=Action.BACK, icon=Icon.CROSS, quiet=True
        )
        page.text(card, self.outcome, text.SMALL, page.palette.soft)

    def _next_paper(self) -> None:
        self.order = self.order._replace(paper="letter" if self.order.paper == "a4" else "a4")

    def _next_answers(self) -> None:
        ring = list(_ANSWERS)
        following = ring[(ring.index(self.order.answers) + 1) % len(ring)]
        self.order = self.order._replace(answers=following)

    def _write(self, kind: str) -> None:
        if kind == "copy-link":
            copy_puzzle(self.stage, self.order.documents[0].puzzle)
            return

        def report(words: str) -> None:
            self.outcome = words
            if self not in self.stage.scenes:
                self.stage.say(words)

        def written(result: tuple[Path, list[str]]) -> None:
            path, warnings = result
            count = counted(len(self.order.documents), "puzzle")
            report(" ".join([*map(as_sentence, warnings[:2]), f"Wrote {count} to {path}"]))

        self.outcome = "Writing…"
        task = partial(write, self.order._replace(kind=kind), export_folder())
        self.stage.worker.submit(
            Job(task, written, lambda why: report(f"Nothing was written: {why}."))
        )
