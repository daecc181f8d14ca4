"""Writing puzzles to a file, to print or to share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from aqre import formats
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import PuzzleError
from aqre.formats import Document, penpa_writing
from aqre.formats import pack as pack_file
from aqre.language import in_turn, later, say, say_n
from aqre.paths import export_folder
from aqre.saves.files import cause, unused, write_atomically
from aqre.scenes.play.scene import copy_puzzle
from aqre.ui.input import clipboard
from aqre.ui.page import layout, text
from aqre.ui.page.layout import as_sentence
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import Job
from aqre_tools.editor.toolbox import following

_PRINTS = {"pdf": "PDF", "svg": "SVG", "png": "PNG"}
_TEXTS: dict[str, tuple[str, formats.Format, str]] = {
    "level-file": (later("Level file"), "toml", ".toml"),
    "pzprv3": (later("pzprv3"), "pzprv3", ".pzprv3.txt"),
    "grid-text": (later("Grid text"), "grid", ".txt"),
    "links": (later("List of links"), "url", ".txt"),
    "penpa-links": (later("Penpa+ links"), "penpa", ".penpa.txt"),
}
_ANSWERS = {
    "none": later("No answers"),
    "with": later("Answers at the back"),
    "apart": later("Answers in their own file"),
    "steps": later("Solutions, step by step"),
}
_PER_PAGE = (0, 1, 2, 4, 6)


class Order(NamedTuple):
    """What to write."""

    documents: Sequence[Document]
    title: str
    checks: bool
    """Whether a Penpa+ link may hold the answer, to check a solver's."""
    kind: str = "pdf"
    paper: Literal["a4", "letter"] = "a4"
    per_page: int = 0
    answers: str = "none"
    rated: bool = False


def write(order: Order, folder: Path, *, pulse: Pulse) -> tuple[Path, list[str]]:
    """Write a new file, never over an old one, and give any warnings. No title is in its name."""
    from aqre_tools import printing  # Slow to import, and wanted only in the worker.

    documents, title, _, kind, paper, per_page, answers, rated = order
    ending, grid = _TEXTS[kind][2] if kind in _TEXTS else f".{kind}", documents[0].puzzle.grid
    stem = f"aqre-{grid.width}x{grid.height}" if len(documents) == 1 else "aqre-puzzles"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(lambda n: folder / f"{stem}-{n}{ending}")
        if kind not in _PRINTS:
            write_atomically(path, _text(order, pulse))
            return path, []
        apart = unused(lambda n: folder / f"{path.stem}-answers{'' if n == 1 else n}{ending}")
        return path, printing.export(
            [document.puzzle for document in documents],
            path,
            paper=paper,
            answers=apart if answers == "apart" else answers != "none",
            per_page=per_page or None,
            title=(title or "Aqre") if documents[1:] else "",
            pack=pack_file.holding(title, documents),
            rated=rated,
            with_steps=answers == "steps",
            positions=[document.marks for document in documents],
            pulse=pulse,
        )
    except OSError as error:
        raise PuzzleError(
            say("{folder} cannot be written to: {cause}", folder=folder, cause=cause(error))
        ) from error


def _text(order: Order, pulse: Pulse) -> str:
    documents = order.documents
    if order.kind == "pack":
        return pack_file.write(pack_file.holding(order.title or say("Aqre puzzles"), documents))
    if order.kind == "links":
        return formats.link_list(documents)
    if order.kind == "penpa-links":
        return "".join(
            f"{penpa_link(document, order.checks, pulse=pulse)}\n" for document in documents
        )
    return "".join(formats.write(document, _TEXTS[order.kind][1]) for document in documents)


def penpa_link(document: Document, checks: bool, *, pulse: Pulse = no_pulse) -> str:
    answer = penpa_writing.only_answer(document.puzzle, pulse) if checks else None
    return penpa_writing.write(document, answer)


class Export(Scene):
    """Without `answers`, nothing that it writes gives one away."""

    backdrop = "scene"

    def __init__(
        self, stage: Stage, title: str, documents: Sequence[Document], answers: bool
    ) -> None:
        super().__init__(stage)
        is_helpless = any(d.pack and d.pack.options.hints == 0 for d in documents)
        self.order, self._answers = Order(documents, title, answers and not is_helpless), answers
        self.outcome = say("Files go to {folder}", folder=export_folder())

    def compose(self, page: Page) -> None:
        order, accent = self.order, page.palette.accent
        several = len(order.documents) > 1
        card = page.card(page.room.middle(640, 450), 26)
        head = card.cut_top(40)
        close = head.cut_right(100)
        title = (
            say_n("Share {n} puzzle", "Share {n} puzzles", len(order.documents))
            if several
            else say("Share")
        )
        page.text(head, title, text.TITLE)
        page.text(card.cut_top(24, 4), say("To print"), text.LABEL, accent)
        prints = {"pdf": say("PDF booklet")} if several else _PRINTS
        for box, kind in zip(card.cut_top(ROW + 4).columns(len(prints)), prints, strict=True):
            page.button(box, kind, prints[kind], partial(self._write, kind), primary=True)
        self._choices(page, card.cut_top(2 * ROW + 8 if several else ROW, 18))
        page.text(card.cut_top(24, 4), say("To play elsewhere"), text.LABEL, accent)
        files = {
            kind: say(row[0]) for kind, row in _TEXTS.items() if kind.endswith("links") == several
        }
        if several:
            files = {"pack": say("Pack file"), **files}
        else:
            link, penpa = card.cut_top(ROW + 4).columns(2)
            puzzle = order.documents[0].puzzle
            label = say("Copy link") if formats.link_of(puzzle) else say("Copy as text")
            page.button(
                link, "copy-link", label, partial(copy_puzzle, self.stage, order.documents[0])
            )
            page.button(penpa, "copy-penpa", say("Copy Penpa+ link"), self._copy_penpa)
        for box, kind in zip(card.cut_top(ROW + 4, 16).columns(len(files)), files, strict=True):
            page.button(box, kind, files[kind], partial(self._write, kind))
        layout.close_button(page, close, self.close)
        page.text(card, self.outcome, text.SMALL, page.palette.soft)

    def _choices(self, page: Page, box: Box) -> None:
        order, now, change = self.order, self.stage.settings.now, self.stage.settings.change
        paper, answers, *more = box.cells(1 + bool(order.documents[1:]), 2)
        other = partial(change, paper=following(["a4", "letter"], now.paper))
        page.button(paper, "paper", say("Paper: {size}", size=now.paper.title()), other)
        label = (
            say(_ANSWERS[order.answers]) if self._answers else say("No answers until it is solved")
        )
        onward = partial(self._choose, answers=following(list(_ANSWERS), order.answers))
        page.button(answers, "answers", label, onward, enabled=self._answers)
        if more:
            label = say_n("1 puzzle a page", "{n} puzzles a page", now.per_page)
            onward = partial(change, per_page=following(list(_PER_PAGE), now.per_page))
            label = label if now.per_page else say("As many a page as suit")
            page.button(more[0], "per-page", label, onward)
            label = say("With our difficulties") if order.rated else say("Without our difficulties")
            page.button(more[1], "rated", label, partial(self._choose, rated=not order.rated))

    def _choose(self, **choices: Any) -> None:
        self.order = self.order._replace(**choices)

    def _copy_penpa(self) -> None:
        def copy(link: str) -> None:
            words = say("The Penpa+ link is on the clipboard, with an answer check.")
            if "&a=" not in link:
                words = say("The Penpa+ link is on the clipboard, with no answer check.")
            self.stage.say(words if clipboard.copy(link) else say("There is no clipboard."))

        task = partial(penpa_link, self.order.documents[0], self.order.checks)
        self.stage.worker.submit(Job(task, copy, lambda why: self.stage.say(as_sentence(why))))

    def _write(self, kind: str) -> None:
        def report(words: str) -> None:
            self.outcome = words
            if self not in self.stage.scenes:
                self.stage.say(words)

        def written(result: tuple[Path, list[str]]) -> None:
            path, warnings = result
            wrote = say_n(
                "Wrote {n} puzzle to {path}",
                "Wrote {n} puzzles to {path}",
                len(self.order.documents),
                path=path,
            )
            report(in_turn(*map(as_sentence, warnings[:2]), wrote))

        self.outcome = say("Writing…")
        now, several = self.stage.settings.now, bool(self.order.documents[1:])
        order = self.order._replace(kind=kind, paper=now.paper, per_page=now.per_page * several)
        task = partial(write, order, export_folder())
        self.stage.worker.submit(
            Job(task, written, lambda why: report(say("Nothing was written: {cause}.", cause=why)))
        )
