"""Where every puzzle is found: the packs, the player's own, and new ones."""

from functools import partial

from aqre import formats
from aqre.content import catalog
from aqre.content.packs import Pack
from aqre.language import say, say_n
from aqre.scenes.menu import card, doors
from aqre.scenes.menu.card import Door
from aqre.ui.garden import backdrops
from aqre.ui.input import clipboard
from aqre.ui.input.actions import Action
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage

_FLOWERS = (2, 3, 8, 6)
"""The orchids that stand for the packs, in turn."""


def open_pack(stage: Stage, pack: Pack) -> None:
    from aqre.scenes.shelves.shipped import Shelf  # On first use, as in `doors`.

    stage.push(Shelf(stage, pack))


def _open_variants(stage: Stage) -> None:
    from aqre.scenes.shelves.variants import Variants

    stage.push(Variants(stage))


class Puzzles(Scene):
    """It takes the place of the menu's card."""

    backdrop = "garden"

    def compose(self, page: Page) -> None:
        stage = self.stage
        packs = [pack for pack in catalog.plain_packs() if pack.id != catalog.COURSE]
        others = [
            Door("my-puzzles", say("My puzzles"), Icon.BOOK, partial(doors.my_puzzles, stage)),
            Door("new-puzzle", say("New puzzle"), Icon.PLUS, partial(doors.new_puzzle, stage)),
            Door("variants", say("Variants"), Icon.TRIAL, partial(_open_variants, stage)),
            Door("open", say("Open…"), Icon.FOLDER, partial(doors.open_a_file, stage)),
            Door("paste-a-link", say("Paste a link"), Icon.LINK, self._paste, Action.PASTE),
        ]
        shelves, rest = len(packs) * 68, card.height_of(others, 2)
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
            page.tile(place, partial(open_pack, stage, pack), pack.id, label=pack.title)
            line = Box(place.inflate(-24, -12))
            flower = _FLOWERS[number % len(_FLOWERS)]
            page.image(line.cut_left(44, 10), partial(backdrops.flower, flower, open=True))
            page.text(line.cut_bottom(19, 0), pack.about, text.SMALL, page.palette.soft)
            _tally(page, line, pack.title, len(stage.progress.finished_in(pack)), len(pack))
        card.put_doors(page, lower, others, 2)
        page.button(
            back, "back", say("Back"), self.close, shortcut=Action.BACK, icon=Icon.BACK, quiet=True
        )

    def _paste(self) -> None:
        from aqre.scenes.menu.opening import open_puzzles

        if pasted := clipboard.paste().strip():
            open_puzzles(self.stage, formats.read_all(pasted))
        else:
            self.stage.say(
                say("Copy a puzz.link Aqre link first, or drop a file or a picture here.")
            )


def _tally(page: Page, line: Box, title: str, solved: int, puzzles: int) -> None:
    """A pack's name, and how far the player has come in it."""
    palette = page.palette
    tally = (
        say("{solved} of {puzzles}", solved=solved, puzzles=puzzles)
        if solved
        else say_n("1 puzzle", "{n} puzzles", puzzles)
    )
    tally, ink = (f"✓ {tally}", palette.good) if solved == puzzles else (tally, palette.soft)
    page.text(line.cut_right(100), tally, text.SMALL, ink, align="right", middle=True)
    page.text(line, title, text.LABEL, middle=True)
