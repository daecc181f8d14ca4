"""Sharing decides what an export holds, what it warns of and what it is called.

The window and the commands both go through it. Nothing that it writes carries an answer unless
answers were asked for, but for the answer check of a Penpa+ link from outside a limited pack.
"""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple, cast

from aqre import formats
from aqre.content import names
from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import PuzzleError, refusal
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rating import rate
from aqre.engine.search import Status
from aqre.engine.terms import term
from aqre.formats import Document, penpa, plain
from aqre.formats import pack as pack_file
from aqre.language import later, say
from aqre.saves.files import cause, unused, write_atomically

MOST_PER_PAGE = 24
PRINTS = ("pdf", "svg", "png")
ENDINGS = {
    **{kind: f".{kind}" for kind in (*PRINTS, "pack", "toml")},
    "pzprv3": ".pzprv3.txt",
    "grid": ".txt",
    "url": ".txt",
    "link": ".txt",
    "penpa": ".penpa.txt",
}
"""These are the kinds of export. A `link` is for puzz.link where that can serve, or else Penpa+."""
_MOST_WORDS, _MOST_LINES = 1500, 20
"""A page has room for this many letters and lines under a board."""
_QUICK_SEARCH = 20_000
_WARNINGS = {
    Status.MULTIPLE: later("{puzzle} has more than one solution"),
    Status.NONE: later("{puzzle} has no solution"),
    Status.UNKNOWN: later("{puzzle} could not be proved to have one solution"),
}
_ANSWER_NOTES = {
    Status.UNIQUE: "",
    Status.MULTIPLE: later("one of several solutions"),
    Status.NONE: later("no solution"),
    Status.UNKNOWN: later("the search reached its limit"),
}


class Order(NamedTuple):
    """An order says what is to be exported, and how."""

    documents: Sequence[Document]
    kind: str = "pdf"
    title: str = ""
    """This names a pack or a file, and makes a PDF a booklet."""
    answers: bool = False
    steps: bool = False
    is_apart: bool = False
    """This puts the answers and the steps in a file of their own."""
    may_answer: bool = True
    """This is False where the player has yet to earn the answer."""
    links: bool | None = None
    """This puts a link under each board of a booklet. By default a round with no help has none."""
    positions: Sequence[Marks] = ()
    """These are marks to show on the printed puzzles."""
    paper: Literal["a4", "letter"] = "a4"
    per_page: int | None = None
    rated: bool = False
    """This prints our difficulty where the setter states none."""

    @property
    def hint_limits(self) -> list[int]:
        packs = (document.pack for document in self.documents if document.pack)
        return [pack.options.hints for pack in packs if pack.options.hints is not None]

    @property
    def has_links(self) -> bool:
        return 0 not in self.hint_limits if self.links is None else self.links

    @property
    def may_check(self) -> bool:
        """Say whether a Penpa+ link may hold the answer, to check a solver's."""
        shows_answers = (self.answers or self.steps) and not self.is_apart
        is_asked_for = self.kind == "penpa" or (self.kind == "pdf" and shows_answers)
        return is_asked_for and self.may_answer and not self.hint_limits

    @property
    def stem(self) -> str:
        """Return a name for its file that every system allows."""
        puzzle, is_alone = self.documents[0].puzzle, len(self.documents) == 1
        title = names.shown(self.title or (puzzle.title if is_alone else ""))
        words = re.findall(r"\w+", unicodedata.normalize("NFC", title.lower()))
        stem = textwrap.fill(" ".join(words), 60).partition("\n")[0].replace(" ", "-")
        if stem and not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):
            return stem
        return f"aqre-{puzzle.width}x{puzzle.height}" if is_alone else "aqre-puzzles"


class Written(NamedTuple):
    """This is the file that an export wrote, with what its reader should be warned of."""

    path: Path
    warnings: list[str]


def write(
    order: Order, path: Path, answers_path: Path | None = None, *, pulse: Pulse = no_pulse
) -> Written:
    """Write an order. Raises `PuzzleError` if it cannot be met, and `OSError` if a write fails."""
    export = _Export(order, pulse)
    if order.kind in PRINTS:
        export.print_to(path, answers_path)
    else:
        write_atomically(path, export.text())
    return Written(path, export.warnings)


def write_new(order: Order, folder: Path, *, pulse: Pulse = no_pulse) -> Written:
    """Write an order in a folder, under a name from its title, and never over another file."""
    ending = ENDINGS[order.kind]

    def free(stem: str) -> Path:
        return unused(lambda n: folder / (f"{stem}-{n}{ending}" if n > 1 else stem + ending))

    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = free(order.stem)
        return write(order, path, free(f"{path.stem}-answers"), pulse=pulse)
    except OSError as error:
        words = say("{folder} cannot be written to: {cause}", folder=folder, cause=cause(error))
        raise PuzzleError(words) from error


def text_of(order: Order, *, pulse: Pulse = no_pulse) -> tuple[str, list[str]]:
    """Return an order of a kind that is text, with its warnings."""
    export = _Export(order, pulse)
    return export.text(), export.warnings


def link_to(document: Document) -> str:
    """Return the link that serves a puzzle best. It never holds the answer."""
    return formats.link_of(document.puzzle) or penpa.write(document, None)


def print_kind(path: Path) -> str:
    """Return the kind of print that a file's name asks for. Raises `PuzzleError`."""
    if (kind := path.suffix.lower()[1:]) not in PRINTS:
        file = plain(path.name)
        raise refusal("cannot print to {file}: end it in .pdf, .svg or .png", file=file)
    return kind


class _Export:
    def __init__(self, order: Order, pulse: Pulse) -> None:
        if not order.documents:
            raise refusal("there is no puzzle to print")
        if order.per_page is not None and not 1 <= order.per_page <= MOST_PER_PAGE:
            raise refusal("a page holds from 1 to {most} puzzles", most=MOST_PER_PAGE)
        if not order.may_answer:
            order = order._replace(answers=False, steps=False)
        self._order, self._documents, self._pulse = order, order.documents, pulse
        # Text that needs no answer should not wait long for a warning.
        budget = search.DEFAULT if order.kind in PRINTS or order.may_check else _QUICK_SEARCH
        self._verdicts = [
            search.solve(d.puzzle, budget=budget, pulse=pulse) for d in order.documents
        ]
        self.warnings = [
            say(_WARNINGS[status], puzzle=self._called(place))
            for place, (status, _) in enumerate(self._verdicts)
            if status is not Status.UNIQUE
        ]

    def text(self) -> str:
        order, documents = self._order, self._documents
        if order.kind == "pack":
            return pack_file.write(pack_file.holding(order.title or say("Aqre puzzles"), documents))
        if order.kind == "link":
            return "".join(f"{link_to(one)}\t{one.puzzle.title}\n" for one in documents)
        if order.kind == "penpa":
            return "".join(f"{self._penpa(place)}\n" for place in range(len(documents)))
        if order.hint_limits:  # A setter's own marks may be the answer.
            documents = [replace(document, marks=BLANK) for document in documents]
        kind = cast(formats.Format, order.kind)
        return "".join(formats.write(one, kind).rstrip("\n") + "\n" for one in documents)

    def print_to(self, path: Path, answers_path: Path | None) -> None:
        from aqre.printing.book import Book  # Its libraries are slow to load.
        from aqre.printing.figure import Figure

        order, title = self._order, plain(self._order.title)
        if not order.is_apart:
            answers_path = None
        elif answers_path and answers_path.resolve() == path.resolve():
            raise refusal("the answers' file must not be the puzzles' own")
        kinds = {target: print_kind(target) for target in (answers_path, path) if target}
        pack, puzzles, answers = pack_file.holding(title, order.documents), [], []
        is_booklet = bool(title) and order.kind == "pdf"
        for place, (document, slot) in enumerate(zip(order.documents, pack.slots, strict=True)):
            puzzle, (status, solutions) = document.puzzle, self._verdicts[place]
            number = place + 1 if len(order.documents) > 1 else None
            is_credited = is_booklet and puzzle.author == pack.author  # On the cover.
            note = self._note(place, slot.difficulty, "" if is_credited else puzzle.author)
            marks = order.positions[place] if order.positions else BLANK
            words = self._fitted(place, "\n".join(filter(None, (document.rules, slot.tip))))
            link = self._link(place) if is_booklet and order.has_links else ""
            puzzles.append(Figure(puzzle, number, marks, note, True, slot.points, words, link))
            if order.answers:
                shading = solutions[0] if solutions else BLANK
                answers.append(Figure(puzzle, number, shading, say(_ANSWER_NOTES[status])))
        worked = [document.puzzle for document in order.documents] if order.steps else []
        whole = Book(pack, puzzles, answers, worked, order.paper, order.per_page)
        books = {path: whole}
        if answers_path:
            bare = whole._replace(answers=[], worked=[])
            books = {answers_path: whole._replace(puzzles=[]), path: bare}
        lacking: list[str] = []
        for target, book in books.items():
            data, letters = book.printed(kinds[target], self._pulse)
            write_atomically(target, data)
            lacking += letters
        if lacking := list(dict.fromkeys(lacking)):
            self.warnings.append(
                say(
                    "no font has these letters, so each is printed as a box: {letters}",
                    letters=" ".join(lacking[:20]),
                )
            )

    def _link(self, place: int) -> str:
        """Return a booklet's link. Only Penpa+ carries the setter's rules, holes and most
        variants."""
        document = self._documents[place]
        return (not document.rules and formats.link_of(document.puzzle)) or self._penpa(place)

    def _penpa(self, place: int) -> str:
        status, solutions = self._verdicts[place]
        has_check = self._order.may_check and status is Status.UNIQUE
        answer = solutions[0].shaded if has_check else None
        return penpa.write(self._documents[place], answer)

    def _note(self, place: int, difficulty: str | None, author: str) -> str:
        if not difficulty and self._order.rated:
            rating = rate(self._documents[place].puzzle, pulse=self._pulse)
            difficulty = rating.difficulty if rating else None
        credit = names.author(plain(author))
        parts = term(difficulty), credit and say("by {author}", author=credit)
        return say(", ").join(filter(None, parts))

    def _fitted(self, place: int, words: str) -> str:
        """Return as much of the words under a board as a page has room for."""
        kept = "\n".join(words[:_MOST_WORDS].split("\n")[:_MOST_LINES])
        if kept == words:
            return words
        self.warnings.append(
            say("the words under {puzzle} are cut short", puzzle=self._called(place))
        )
        return f"{kept}…"

    def _called(self, place: int) -> str:
        if len(self._documents) == 1:
            return say("the puzzle")
        if title := plain(self._documents[place].puzzle.title):
            return say("puzzle {number} ({title})", number=place + 1, title=title)
        return say("puzzle {number}", number=place + 1)
