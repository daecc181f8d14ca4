"""One of the player's own packs is named, explained and published on this card."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from aqre.content import names
from aqre.content.packs import Entry
from aqre.formats import pack as pack_file
from aqre.formats import plain
from aqre.formats.pack import Contents
from aqre.formats.text import plain_lines
from aqre.language import say, say_n
from aqre.scenes.dialogs import Dialog, Prompt
from aqre.ui.page import ROW, Icon, LayoutBox, Page, layout, text
from aqre.ui.page.controls import following
from aqre.ui.stage import Stage

_HINTS = (None, 3, 0)


class PackCard(Dialog):
    """This card changes what a pack says of itself, and how it is played.

    `pick` opens a shelf, and hands on the puzzle that is chosen there. `publish` shares the pack
    with its answers. `changing` is called before each change to the file.
    """

    def __init__(
        self,
        stage: Stage,
        file: str,
        contents: Contents,
        pick: Callable[[Callable[[Entry], None]], object],
        publish: Callable[[], object],
        changing: Callable[[], object],
    ) -> None:
        super().__init__(stage)
        self._file, self._contents = file, contents
        self._pick, self._publish, self._changing = pick, publish, changing

    def compose(self, page: Page) -> None:
        title = names.shown(self._contents.title) or say("Untitled pack")
        with self.closable_card(page, 640, 450, title, 0) as card:
            self._put_contents(page, card)

    def _put_contents(self, page: Page, card: LayoutBox) -> None:
        pack = self._contents
        page.text(card.cut_top(24, 12), self._summary(), text.SMALL, "soft")
        name, author, about = card.cut_top(ROW).columns(3)
        page.button(name, "name", say("Name…"), partial(self._ask, "title", say("The pack’s name")))
        page.button(author, "author", say("Author…"), partial(self._ask, "author", say("Author")))
        page.button(about, "about", say("Instructions…"), self._ask_about)
        foot, options = card.cut_bottom(ROW + 4, 16), card.cut_bottom(ROW)
        page.well(card)
        empty = say(
            "Instructions go on the booklet’s cover, and are shown before the first puzzle."
        )
        page.text(card.inset(12), pack.about or empty, colour="ink" if pack.about else "soft")
        helps, order = options.columns(2)
        page.button(helps, "help", self._help(), self._next_help, Icon.HINT)
        in_order = pack.options.in_order
        label = say("Played in order") if in_order else say("Played in any order")
        page.button(order, "order", label, partial(self._set, in_order=not in_order), Icon.STEPS)
        add, publish = foot.columns(2)
        page.button(add, "add", say("Add a puzzle…"), partial(self._pick, self._add), Icon.PLUS)
        page.button(publish, "publish", say("Publish…"), self._publish, Icon.LINK, primary=True)

    def _summary(self) -> str:
        pack = self._contents
        return layout.dotted(
            say_n("1 puzzle", "{n} puzzles", len(pack.slots)),
            layout.points_of(*pack.slots),
            pack.author and say("by {author}", author=pack.author),
        )

    def _help(self) -> str:
        if (hints := self._contents.options.hints) is None:
            return say("Any help")
        return (
            say_n("1 hint a puzzle", "{n} hints a puzzle", hints)
            if hints
            else say("No help at all")
        )

    def _next_help(self) -> None:
        now = self._contents.options.hints
        self._set(hints=following(_HINTS, now) if now in _HINTS else 0)

    def _set(self, **options: Any) -> None:
        self._change(options=self._contents.options._replace(**options))

    def _ask(self, field: str, title: str) -> None:
        def entered(value: str) -> None:
            self._change(**{field: plain(value)})

        self.stage.open(Prompt, title, getattr(self._contents, field), entered)

    def _ask_about(self) -> None:
        def entered(value: str) -> None:
            self._change(about=plain_lines(value))

        self.stage.open(Prompt, say("Instructions"), self._contents.about, entered, long=True)

    def _add(self, entry: Entry) -> None:
        slots = self._contents.slots
        if any(
            card.fingerprint == entry.puzzle.fingerprint
            for card in self.stage.library.index.cards_of(self._file)
        ):
            self.stage.say(say("That puzzle is in this pack already."))
            return
        new = pack_file.slot_for(replace(entry.document, slot=entry.slot), self._contents)
        self._change(slots=(*slots, new._replace(id="", chapter=slots[-1].chapter)))

    def _change(self, **fields: Any) -> None:
        self._changing()
        self._contents = self._contents._replace(**fields)
        self.stage.library.repack(self._file, self._contents)
