"""The painter paints the stage: backdrop, cards, widgets, strokes, focus, prompts and messages."""

import pygame
from pygame import Rect, Surface

from aqre.ui.board import stone
from aqre.ui.garden import backdrops
from aqre.ui.garden.growth import grown
from aqre.ui.page import RADIUS, Page, prompts, scroller, shapes, text, workarounds
from aqre.ui.page.controls import Area, Field
from aqre.ui.page.input_method import Composition
from aqre.ui.page.widgets import Widgets
from aqre.ui.stage import Scene, Stage

_CARD_RADIUS = 14


class Painter:
    """The painter keeps what rarely changes between frames, and paints the rest over it."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.composition = Composition()
        self._backdrops = backdrops.Backdrops()
        self._widgets: Widgets | None = None
        self._base = Surface((0, 0))
        """This is the backdrop with the blank cards on it, which rarely changes."""
        self._base_shows: object = None

    def widgets(self, page: Page, focus: str | None) -> Widgets:
        """Return the widgets, brought up to date with a page."""
        if self._widgets is None:
            self._widgets = Widgets(page)
        elif self._widgets.look != (page.size, page.scale, page.palette):
            self._widgets = Widgets(page)
            workarounds.free_old_widgets()
        self._widgets.scale_mouse(self._stage.inputs.pointer.pixel_ratio)
        self._widgets.show(page.controls, focus)
        return self._widgets

    def close(self) -> None:
        self._backdrops.close()

    def paint(self, target: Surface, *, hurried: bool) -> None:
        """Paint a frame. A `hurried` one does not wait for its backdrop."""
        stage, page = self._stage, self._stage.page
        beneath = tuple(stage.scenes) if stage.top.backdrop == "scene" else ()
        shows = (
            page.size,
            page.scale,
            self._view(stage.top),
            page.cards,
            page.stones,
            page.wells,
            beneath,
            hurried,
        )
        if shows != self._base_shows:
            if self._base.get_size() != page.size:
                self._base = Surface(page.size)
            self._lay(self._base, len(stage.scenes) - 1, page, hurried)
            self._base_shows = shows
            if not hurried and stage.top.backdrop == "garden":  # The table is wanted next.
                self._backdrops.prepare(backdrops.Backdrop(page.palette.name, None), page.size)
        target.blit(self._base)
        if self.petal_frame is not None:
            self._petal(target, page)
        self._contents(target, page, stage.top)
        if self.composition.words and isinstance(field := page.control(page.focus), Field):
            self.composition.paint(target, page, field, self.widgets(page, field.id).caret(field))
        self._focus(target, page)
        prompts.paint_badges(target, page, stage.inputs)
        if page.scrolled and not page.has_pane:  # The card ends at the prompts, not under them.
            target.fill(page.palette.border, (0, page.view.bottom, *page.size))
        scroller.paint_bars(target, page)
        if stage.toast:
            _toast(target, page, stage.toast)
        else:
            prompts.paint_strip(target, page, stage.inputs, stage.settings.now.keys)

    @property
    def petal_frame(self) -> int | None:
        stage = self._stage
        still = stage.settings.now.reduced_motion or stage.top.backdrop == "scene"
        return None if still else backdrops.petal_frame(stage.now)

    def _view(self, scene: Scene) -> backdrops.Backdrop:
        growth = grown(self._stage.progress) if scene.backdrop == "garden" else None
        return backdrops.Backdrop(self._stage.settings.now.theme, growth)

    def _lay(self, target: Surface, depth: int, page: Page, hurried: bool) -> None:
        """Paint the blank cards of the scene at this depth, and all that lies under them."""
        scene, palette = self._stage.scenes[depth], page.palette
        if scene.backdrop == "scene":
            lower = self._stage.scenes[depth - 1]
            lower_page = self._stage.page_of(lower)
            self._lay(target, depth - 1, lower_page, hurried)
            self._contents(target, lower_page, lower)
            target.fill((128, 118, 130), special_flags=pygame.BLEND_RGB_MULT)
        else:
            self._backdrops.paint(target, self._view(scene), hurried=hurried)
        for place in page.stones:
            stone.paint(target, place, palette, page.scale)
        for card in page.cards:
            shapes.shadow(target, card, page.pixels(14))
        for card in page.cards:
            radius = page.pixels(_CARD_RADIUS)
            shapes.box(target, card, radius, palette.paper, palette.edge, page.pixels(1))

        for well in page.wells:
            shapes.box(target, well, page.pixels(RADIUS), palette.well)

    def _contents(self, target: Surface, page: Page, scene: Scene) -> None:
        self.widgets(page, scene.focus).draw(target)
        for stroke in page.strokes:
            stroke(target)

    def _petal(self, target: Surface, page: Page) -> None:
        """Draw the drifting petal behind the cards, so that it never hides a cell."""
        lane, things = target.get_rect(), (*page.cards, *page.stones)
        if self._stage.top.backdrop == "table" and things:
            lane.width = min(card.left for card in things)
        covered = backdrops.drift(target, self._stage.now, lane, page.pixels(30))
        for card in things:
            target.blit(self._base, card.clip(covered), card.clip(covered))

    def _focus(self, target: Surface, page: Page) -> None:
        control = page.control(self._stage.top.focus)
        if control and not isinstance(control, Area):  # A board shows its own selection.
            ring = control.rect.inflate(2 * page.pixels(4), 2 * page.pixels(4))
            radius, width = page.pixels(RADIUS + 4), page.pixels(2.5)
            shapes.box(target, ring, radius, stroke=page.palette.focus, width=width)


def _toast(target: Surface, page: Page, words: str) -> None:
    """Paint a message at the foot. Enlarged, it is so tall that it keeps to the board's side."""
    lane = page.stones[0] if page.has_pane and page.stones else page.view
    room = min(page.pixels(860), lane.width - page.pixels(40)), page.size[1] * 2 // 3
    size, palette = page.pixels(text.BODY.size), page.palette
    image = text.block(words, text.SANS, size, palette.paper, room, "centre").image
    place = image.get_rect(midbottom=(lane.centerx, page.size[1] - page.pixels(13)))
    frame = Rect(place).inflate(page.pixels(40), page.pixels(16))
    shapes.box(target, frame, page.pixels(12), palette.ink, palette.paper, page.pixels(1))
    target.blit(image, place)
