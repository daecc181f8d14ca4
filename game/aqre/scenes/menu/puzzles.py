"""The Puzzles card leads to every puzzle: the packs, the player's own, and new ones."""

from functools import partial

from aqre.content import catalog
from aqre.language import say, say_n
from aqre.scenes.file_chooser import FileChooser
from aqre.scenes.menu import card
from aqre.scenes.new_puzzle import NewPuzzle
from aqre.scenes.shelves.chapters import Variants
from aqre.scenes.shelves.my_puzzles import MyPuzzles
from aqre.scenes.shelves.pack_shelf import Shelf
from aqre.ui.garden import blooms
from aqre.ui.input import Action
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, text
from aqre.ui.page.theme import Tone
from aqre.ui.stage import Scene

_FLOWERS = (2, 3, 8, 6)
"""These are the orchids that stand for the packs, in turn."""


class Puzzles(Scene):
    """This card takes the place of the menu's."""

    backdrop = "garden"

    def compose(self, page: Page) -> None:
        stage = self.stage
        packs = [pack for pack in catalog.plain_packs() if pack.id != catalog.COURSE]
        others = [
            Button("my-puzzles", say("My puzzles"), stage.opener(MyPuzzles), Icon.BOOK),
            Button("new-puzzle", say("New puzzle"), stage.opener(NewPuzzle), Icon.PLUS),
            Button("variants", say("Variants"), stage.opener(Variants), Icon.TRIAL),
            Button("open", say("Open…"), stage.opener(FileChooser), Icon.FOLDER),
            Button("paste-a-link", say("Paste a link"), stage.paste, Icon.LINK, Action.PASTE),
        ]
        shelves, rest = len(packs) * 68, card.height_of(others)
        if card.is_turned(page):
            head, body = card.lay(page, 52 + rest, max(shelves, 52 + rest))
            lower = head
        else:
            head, body = card.lay(page, 44, shelves + 10 + rest)
            lower = body
        title = head.cut_top(44)
        back = title.cut_right(92).middle(92, ROW)
        page.text(title, say("Puzzles"), text.TITLE, middle=True)
        places = body.cut_top(body.height if card.is_turned(page) else shelves - 8, 18).rows(
            len(packs)
        )
        for number, (place, pack) in enumerate(zip(places, packs, strict=True)):
            page.tile(place, stage.opener(Shelf, pack), pack.id, label=pack.title)
            line = place.inflate(-24, -12)
            flower = _FLOWERS[number % len(_FLOWERS)]
            page.image(line.cut_left(44, 10), partial(blooms.flower, flower, open=True))
            page.text(line.cut_bottom(19, 0), pack.about, text.SMALL, "soft")
            _tally(page, line, pack.title, len(stage.progress.finished_in(pack)), len(pack))
        card.put_doors(page, lower, others)
        page.button(back, "back", say("Back"), self.close, Icon.BACK, Action.BACK, quiet=True)


def _tally(page: Page, line: LayoutBox, title: str, solved: int, puzzles: int) -> None:
    """Add a pack's name, and how far the player has come in it."""

    tally = (
        say("{solved} of {puzzles}", solved=solved, puzzles=puzzles)
        if solved
        else say_n("1 puzzle", "{n} puzzles", puzzles)
    )
    ink: Tone = "soft"
    if solved == puzzles:
        tally, ink = f"✓ {tally}", "good"
    page.text(line.cut_right(100), tally, text.SMALL, ink, align="right", middle=True)
    page.text(line, title, text.LABEL, middle=True)
