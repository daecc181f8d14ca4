"""A walk through every scene, as the names of the controls to choose in turn."""

from unittest.mock import patch

import pygame

from aqre.ui.dispatch import towards
from aqre.ui.input import STEPS
from aqre.ui.page import prompts, scroller
from aqre.ui.page.controls import Area
from player import unique_link

TOUR = [
    *["Puzzles", "Campaign", "Back", "Variants", "symmetry", "Lesson", "onward", "Hint", "Leave"],
    *["Back", "Back", "Puzzle bank", "next-page", "grade", "Back", "open", "type", "Cancel"],
    *["Back", "New puzzle", "fold", "seed", "OK", "Back", "how-to-play", "Controls", "Back"],
    *["Learn", "numbers", "Back", "barriers", "Lesson", "Leave", "Back", "Back", "Daily", "Leave"],
    *["Settings", "Change keys…", "Back", "language", "Cancel", "Back"],
    *["My puzzles", "find", "select", "all", "pack", "OK", "select", "My pack", "edit-pack"],
    *["about", "Cancel", "publish", "Close", "Close", "select", "all", "points", "OK", "Back"],
    *["Back", "resume", "trial", "Walkthrough", "Leave"],
    *["Restart", "Cancel", "Leave", "Editor", "Numbers", "Shading", "finish", "Close"],
    *["Size and title", "title", "Cancel", "Close", "share", "Close", "Drafts", "Back"],
    *["Holes", "Extra rules", "Paint", "ok"],
    *["Test play", "Leave", "Leave"],
]


def prepare(player):
    """Leave a puzzle unfinished, so that the menu has one to resume."""
    player.paste(unique_link())
    player.keys("s")
    player.click("Leave")


def covered(player):
    """The controls that lie under the prompts, a scroll bar or each other, or out of the window.

    Those that a long sheet has scrolled away do not count.
    """

    def painted():
        player.stage.changed()
        player.app.frame(0)
        return player.screen.copy()

    player.stage.toast = ""
    with patch.object(prompts, "paint_strip"), patch.object(scroller, "paint_bars"):
        bare = painted()
    whole, page = painted(), player.stage.page
    for control in page.controls:
        rect, others = control.rect, [c.rect for c in page.controls if c is not control]
        if page.scrolled and not page.has_pane and not page.view.contains(rect):
            continue
        if not whole.get_rect().contains(rect) or rect.collidelist(others) >= 0:
            yield control.id
            continue
        before, after = (pygame.image.tobytes(s.subsurface(rect), "RGB") for s in (bare, whole))
        if before != after:
            yield control.id


def dead_ends(page):
    """The arrows after which the opposite one, however often, never leads back to where it was.

    That is the same card, and the same row after Up or Down, or column after Left or Right.
    """

    def place(control):
        return next((card for card in page.cards if card.contains(control.rect)), None)

    def is_level(one, other, axis):
        start, end = one.rect[axis], one.rect[axis] + one.rect.size[axis]
        return start < other.rect[axis] + other.rect.size[axis] and other.rect[axis] < end

    for start in page.controls:
        for action, (rows, columns) in STEPS.items() if start.enabled else ():
            here = towards(page, start, rows, columns)
            for _ in page.controls:
                is_back = place(here) == place(start) and is_level(here, start, abs(rows))
                if is_back or isinstance(here, Area) or isinstance(start, Area):
                    break
                here = towards(page, here, -rows, -columns)
            else:
                yield start.id, action.value, towards(page, start, rows, columns).id
