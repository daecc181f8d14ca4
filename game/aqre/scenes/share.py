"""The Share sheet prints puzzles, copies their links, or writes them to a file."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from aqre import formats, sharing
from aqre.formats import Document
from aqre.language import in_turn, later, say, say_n
from aqre.paths import export_folder
from aqre.scenes.dialogs import Dialog
from aqre.sharing import Order, Written
from aqre.ui.input import clipboard
from aqre.ui.page import GAP, ROW, Button, LayoutBox, Page, text
from aqre.ui.page.layout import as_sentence
from aqre.ui.stage import Stage
from aqre.ui.work import Errand

_FOR_ONE = {"toml": later("Level file"), "pzprv3": later("pzprv3"), "grid": later("Grid text")}
_FOR_SEVERAL = {
    "pack": later("Pack file"),
    "link": later("List of links"),
    "penpa": later("Penpa+ links"),
}
_ANSWERS: tuple[tuple[str, dict[str, Any]], ...] = (
    (later("No answers"), {}),
    (later("Answers at the back"), {"answers": True}),
    (later("Answers in their own file"), {"answers": True, "is_apart": True}),
    (later("Solutions, step by step"), {"answers": True, "steps": True}),
)
_PER_PAGE = {0: 1, 1: 2, 2: 4, 4: 6}
"""This gives the choice that comes after each. With 0, a page has as many as suit."""
_MOST_WARNINGS = 3


def copy_puzzle(stage: Stage, document: Document) -> None:
    if not clipboard.copy(sharing.link_to(document)):
        stage.say(say("There is no clipboard."))
    elif formats.link_of(document.puzzle):
        stage.say(say("The link is on the clipboard."))
    else:
        stage.say(say("No puzz.link link can hold this puzzle, so a Penpa+ link is copied."))


class Share(Dialog):
    """This sheet exports puzzles.

    Unless it `may_answer`, nothing that it writes gives an answer away.
    """

    def __init__(
        self, stage: Stage, title: str, documents: Sequence[Document], *, may_answer: bool
    ) -> None:
        super().__init__(stage)
        self._is_several = len(documents) > 1
        positions = [document.marks for document in documents]
        title = title if self._is_several else ""
        self.order = Order(documents, title=title, may_answer=may_answer, positions=positions)
        self._answers = 0
        self.outcome = say("Files go to {folder}", folder=export_folder())
        self.warnings: list[str] = []

    def compose(self, page: Page) -> None:
        height, title = 470, say("Share")
        if self._is_several:
            height = 520
            title = say_n("Share {n} puzzle", "Share {n} puzzles", len(self.order.documents))
        with self.closable_card(page, 640, height, title) as card:
            self._put_ways(page, card)
        page.text(card.cut_top(42, 4), self.outcome, text.SMALL, "soft")
        page.text(card, self._warning, text.SMALL_BOLD, "bad")

    def _put_ways(self, page: Page, card: LayoutBox) -> None:
        """Add the buttons that print, copy and write."""
        page.text(card.cut_top(24, 4), say("To print"), text.LABEL, "accent")
        prints = {kind: kind.upper() for kind in sharing.PRINTS}
        prints = {"pdf": say("PDF booklet")} if self._is_several else prints
        page.row(card.cut_top(ROW + 4), self._writers(prints), GAP, primary=True)
        self._put_choices(page, card)
        page.text(card.cut_top(24, 4), say("To play elsewhere"), text.LABEL, "accent")
        if not self._is_several:
            link, penpa = card.cut_top(ROW + 4).columns(2)
            copy = partial(copy_puzzle, self.stage, self.order.documents[0])
            page.button(link, "copy-link", say("Copy link"), copy)
            page.button(penpa, "copy-penpa", say("Copy Penpa+ link"), self._copy_penpa)
        files = _FOR_SEVERAL if self._is_several else _FOR_ONE
        labels = {kind: say(label) for kind, label in files.items()}
        page.row(card.cut_top(ROW + 4, 16), self._writers(labels), GAP)

    def _writers(self, labels: dict[str, str]) -> list[Button]:
        return [Button(kind, label, partial(self._write, kind)) for kind, label in labels.items()]

    @property
    def _warning(self) -> str:
        if not self.warnings:
            return ""
        rest = len(self.warnings) - _MOST_WARNINGS
        more = say_n("There is one more.", "There are {n} more.", rest) if rest > 0 else ""
        return in_turn(say("Warning:"), *map(as_sentence, self.warnings[:_MOST_WARNINGS]), more)

    def _put_choices(self, page: Page, card: LayoutBox) -> None:
        order, now, change = self.order, self.stage.settings.now, self.stage.settings.change
        paper = partial(change, paper="letter" if now.paper == "a4" else "a4")
        answers = say(_ANSWERS[self._answers][0])
        answers = answers if order.may_answer else say("No answers until it is solved")
        onward = partial(setattr, self, "_answers", (self._answers + 1) % len(_ANSWERS))
        items = [
            Button("paper", say("Paper: {size}", size=now.paper.title()), paper),
            Button("answers", answers, onward, enabled=order.may_answer),
        ]
        if self._is_several:
            per_page = say_n("1 puzzle a page", "{n} puzzles a page", now.per_page)
            per_page = per_page if now.per_page else say("As many a page as suit")
            rated = say("With our difficulties") if order.rated else say("Without our difficulties")
            links = say("A link under each board") if order.has_links else say("No links")
            count = partial(change, per_page=_PER_PAGE.get(now.per_page, 0))
            items += [
                Button("per-page", per_page, count),
                Button("rated", rated, partial(self._choose, rated=not order.rated)),
                Button("links", links, partial(self._choose, links=not order.has_links)),
            ]
        for start in range(0, len(items), 2):
            page.row(card.cut_top(ROW), items[start : start + 2])
        card.cut_top(2)

    def _choose(self, **choices: Any) -> None:
        self.order = self.order._replace(**choices)

    def _copy_penpa(self) -> None:
        def copy(result: tuple[str, list[str]]) -> None:
            link, self.warnings = result
            words = say("The Penpa+ link is on the clipboard, with an answer check.")
            if "&a=" not in link:
                words = say("The Penpa+ link is on the clipboard, with no answer check.")
            self.stage.say(words if clipboard.copy(link.strip()) else say("There is no clipboard."))

        task = partial(sharing.text_of, self.order._replace(kind="penpa"))
        Errand(self.stage.worker).start(task, copy, lambda why: self.stage.say(as_sentence(why)))

    def _write(self, kind: str) -> None:
        def report(words: str) -> None:
            self.outcome = words
            if self not in self.stage.scenes:
                self.stage.say(in_turn(self._warning, words))

        def written(result: Written) -> None:
            count, self.warnings = len(self.order.documents), result.warnings
            path = result.path
            report(
                say_n("Wrote {n} puzzle to {path}", "Wrote {n} puzzles to {path}", count, path=path)
            )

        self.outcome, self.warnings, now = say("Writing…"), [], self.stage.settings.now
        order = self.order._replace(kind=kind, paper=now.paper, **_ANSWERS[self._answers][1])
        if self._is_several and kind == "pdf":
            order = order._replace(title=order.title or "Aqre", per_page=now.per_page or None)
        task = partial(sharing.write_new, order, export_folder())
        Errand(self.stage.worker).start(
            task, written, lambda why: report(say("Nothing was written: {cause}.", cause=why))
        )
