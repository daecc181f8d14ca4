"""What an input method is composing is drawn in the field where it will land."""

import pygame
from pygame import Rect, Surface

from aqre.ui.page import RADIUS, Page, text
from aqre.ui.page.controls import Field

_FULL_EVENT = 28
"""SDL sends a text of more than so many bytes in pieces, each starting where the last one ended."""


class Composition:
    """A composition is the words that an input method has not yet handed over."""

    def __init__(self) -> None:
        self.words = ""
        self.place: Rect | None = None
        """This is where it was last painted, which is where the list of candidates belongs."""

    def hear(self, event: pygame.Event) -> None:
        goes_on = event.start == len(self.words) and event.length == len(event.text) > 0
        goes_on &= len(self.words.encode()) >= _FULL_EVENT
        self.words = self.words + event.text if goes_on else event.text
        if not text.showable(self.words):
            self.end()

    def end(self) -> None:
        self.words, self.place = "", None

    def paint(self, target: Surface, page: Page, field: Field, caret: int) -> None:
        """Draw the field's text with the new words underlined, and their end in view."""
        before, new, palette = field.text[:caret], text.showable(self.words), page.palette
        line = before + new + field.text[caret:]
        typeface = text.font(text.face_for(line, text.BODY.face), page.pixels(text.BODY.size))
        inside, pen = field.rect.inflate(-2 * page.pixels(RADIUS), -page.pixels(4)), page.pixels(2)
        start, end = typeface.size(before)[0], typeface.size(before + new)[0]
        left = min(inside.left, inside.right - end - pen)
        self.place = Rect(left + start, field.rect.top, end - start, field.rect.height).clip(
            field.rect
        )
        target.set_clip(inside)
        target.fill(palette.button)
        image = typeface.render(line, True, palette.ink)
        target.blit(image, image.get_rect(left=left, centery=inside.centery))
        under = inside.centery + page.pixels(text.BODY.size * 0.68)
        target.fill(palette.accent, Rect(left + start, under, end - start, pen).clip(inside))
        target.set_clip(None)
