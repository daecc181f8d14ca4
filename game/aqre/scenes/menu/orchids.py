"""The garden's orchids are controls: each that can be played leads to its level."""

from functools import partial

from pygame import Rect, Surface

from aqre import scenes
from aqre.content import catalog
from aqre.content.packs import Entry
from aqre.language import say
from aqre.ui.garden.plan import plan_for
from aqre.ui.input import InputDevice
from aqre.ui.page import RADIUS, Button, Page, shapes, text
from aqre.ui.stage import Stage

ORCHID = "orchid-"
"""The id of an orchid is this and the number of its level."""


def put_orchids(page: Page, stage: Stage, focus: str | None) -> None:
    """Add the orchids to a page, with a label on the one that is pointed at or has the focus."""
    plan, campaign = plan_for(page.size), catalog.pack(catalog.CAMPAIGN)
    finished, inputs = stage.progress.finished, stage.inputs

    def play(level: int) -> None:
        stage.open(scenes.Play, campaign.entry(level - 1))

    pointed = focused = None
    for pot in sorted(plan.pots(), key=lambda pot: pot.level):
        if pot.level == 1 or finished & {pot.level - 1, pot.level}:
            id, rect = f"{ORCHID}{pot.level}", plan.view.rect(pot.reach)
            if page.enlarged and rect.collidelist(page.cards) >= 0:
                continue
            page.controls.append(Button(id, "", partial(play, pot.level), tile=True, rect=rect))
            ground = round(plan.view.at(pot.x, pot.y)[1])
            place = (pot.level, rect, ground)
            if campaign.slots[pot.level - 1].fingerprint in stage.progress.flawless:
                star = shapes.star(page.palette.hint, page.pixels(22))
                page.draw(
                    Surface.blit,
                    star,
                    star.get_rect(center=(rect.centerx, ground - page.pixels(14))),
                )
            pointed = place if rect.collidepoint(inputs.mouse) else pointed
            focused = place if id == focus else focused
    if focused:  # The focus ring would be lost among the leaves without a band of paper under it.
        width = page.pixels(6)
        band = focused[1].inflate(2 * width, 2 * width)
        page.draw(shapes.box, band, page.pixels(RADIUS + 6), stroke=page.palette.paper, width=width)
    if shown := (pointed if inputs.device is InputDevice.MOUSE else focused or pointed):
        level, rect, ground = shown
        foot = (rect.centerx, max(ground, rect.bottom) + page.pixels(10))
        page.draw(_label, page, campaign.entry(level - 1), finished, foot)


def _label(
    target: Surface, page: Page, entry: Entry, finished: frozenset[int], top: tuple[int, int]
) -> None:
    """Draw a plant's label, which hangs under its pot."""
    palette, room = page.palette, (page.pixels(300), page.pixels(40))
    offer = (
        say("Level {n}  ·  play it again", n=entry.level)
        if entry.level in finished
        else say("Level {n}  ·  ready to open", n=entry.level)
    )
    name, note = (
        text.block(words, style.face, page.pixels(style.size), ink, room, "centre").image
        for words, style, ink in (
            (entry.title, text.ASIDE, palette.accent),
            (offer, text.SMALL, palette.soft),
        )
    )
    card = Rect(0, 0, max(name.width, note.width) + page.pixels(26), page.pixels(56))
    card.midtop = top
    card.clamp_ip(page.rect(page.room))  # Clear of the prompts.
    line, tip = page.pixels(1), page.pixels(8)
    shapes.box(target, card, page.pixels(RADIUS), palette.paper, palette.edge, line)
    point = f'<path d="M0 9L8 0L16 9Z" fill="{palette.paper}"/>'
    target.blit(shapes.svg((2 * tip, tip + line), point, (16, 9)), (top[0] - tip, card.y - tip))
    target.blit(name, name.get_rect(centerx=card.centerx, top=card.y + page.pixels(5)))
    target.blit(note, note.get_rect(centerx=card.centerx, top=card.y + page.pixels(29)))
