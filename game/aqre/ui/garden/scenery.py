"""The two backdrops: the glasshouse from the front, and the table from above.

Places are given in units, a thousand to the height of the window, as in the drawings.
"""

from typing import Literal

import pygame
from pygame import FRect, Rect, Surface
from pygame.transform import rotozoom, smoothscale

from aqre.ui.garden.artwork import Artwork, Pin, Size, blurred, shadow

Light = Literal["day", "evening", "contrast"]

_UNITS = 1000
_MENU_EDGE = 570  # the menu's card covers the picture up to here
_TABLE_EDGE = 750  # the far edge of the table, seen from the front
_SHELVES = (530, 688)
_NIGHT = (9, 10, 12)
_SUBDUED = (104, 104, 110)

# Each row of pots, from the back: the line it stands on, its scale, and its levels from the left.
_ROWS = (
    (_SHELVES[0], 0.84, (17, 16, 14, 18, 19, 13, 15)),
    (_SHELVES[1], 0.92, (8, 10, 6, 12, 11, 7, 9)),
    (838, 1.06, (3, 0, 5, 2, 1, 4)),
)


def garden(size: Size, light: Light, blooms: int) -> Surface:
    """The main menu's picture, with the first `blooms` of the twenty orchids in flower."""
    picture = Surface(size, depth=32)
    scale = picture.height / _UNITS
    right = picture.width / scale
    # In a narrow window the card covers nearly all, so the plants gather at the right edge.
    room = min(max(right - _MENU_EDGE, 600), 1750)
    left = min(_MENU_EDGE + (right - _MENU_EDGE - room) / 2, right - room)
    middle = left + room / 2
    crowding = min(1, 0.42 + room / 2000)

    if light == "contrast":
        picture.fill(_NIGHT)
        picture.fill((44, 38, 34), (0, _TABLE_EDGE * scale, *size))
    else:
        _glasshouse(picture, light, middle)
    for row, (ground, depth, levels) in enumerate(_ROWS):
        on_shelf = ground in _SHELVES
        if on_shelf:
            _band(picture, "shelf", middle, ground)
        span = room - (70, 130, 330 * crowding)[row]
        for place, level in enumerate(levels):
            x = left + (50, 15, 25)[row] + span * (place + 0.5) / len(levels)
            y = ground if on_shelf else ground - 30 * (place % 2 == 0)
            zoom = depth * crowding * (1, 1.07, 0.95)[level % 3]
            _stand(picture, f"plant-{level:02}", x, y, zoom, level < blooms)
    _stand(picture, "board", left + room * 0.27, 938, crowding)
    _stand(picture, "teacup", left + room * 0.57, 924, crowding * 0.9)
    _stand(picture, "great-moth", left + room - 150 * crowding, 915, 1)

    if light == "evening":
        _multiply(picture, "lamplight", middle)
    if light == "contrast":
        picture.fill(_SUBDUED, special_flags=pygame.BLEND_RGB_MULT)
    else:
        _stand(picture, f"lantern-{light}", left + room * 0.12, 0, crowding)
    return picture


def table(size: Size, light: Light) -> Surface:
    """The backdrop of play: the table from above, with orchids reaching in from both ends."""
    picture = Surface(size, depth=32)
    scale = picture.height / _UNITS
    middle = picture.width / scale / 2
    if light == "contrast":
        picture.fill(_NIGHT)
    else:
        planks = _wood(size, _view(picture, Artwork.named("wood").box, middle))
        if light == "day":
            _multiply(planks, "daylight", middle, aspect=size)
        smoothscale(planks, size, picture)

    # The ends follow the window's edges, but never crowd the middle nor stray far from it.
    reach = min(max(middle, 770), 889 + (middle - 889) * 0.45 if middle > 889 else 889)
    for name, x in (("left-end", middle - reach), ("right-end", middle + reach)):
        _stand(picture, name, x, 0, 1, lift=14)

    if light == "evening":
        _multiply(picture, "lamplight", middle)
    if light == "contrast":
        picture.fill(_SUBDUED, special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _glasshouse(picture: Surface, light: Light, middle: float) -> None:
    """Everything behind the pots. Distant layers are drawn small, which puts them out of focus."""
    outdoors, indoors = Artwork.named(f"outdoors-{light}"), Artwork.named(f"indoors-{light}")
    view = _view(picture, outdoors.box, middle)
    far = blurred(outdoors.render((view.w / 6, view.h / 6), view), 1)
    near = indoors.render((view.w / 2.2, view.h / 2.2), view)
    scene = smoothscale(far, near.size)
    scene.blit(near)
    horizon = round(_TABLE_EDGE * picture.height / _UNITS)
    picture.blit(smoothscale(blurred(scene, 1), (picture.width, horizon)))

    top = (picture.width, picture.height - horizon)
    planks = _wood(top, FRect(-1200, 0, 2400, 1000))
    sun = Artwork.named("table-light")
    planks.blit(
        sun.render(planks.size, _view(picture, sun.box, middle)),
        special_flags=pygame.BLEND_RGB_MULT,
    )
    picture.blit(smoothscale(planks, top), (0, horizon))


def _wood(size: Size, view: FRect) -> Surface:
    """Planks to be stretched to `size`: the grain runs lengthwise, so few columns are needed."""
    return Artwork.named("wood").render((min(size[0], 560), min(size[1], 1440)), view)


def _view(picture: Surface, box: FRect, middle: float) -> FRect:
    """The part of a wide drawing that the window shows when the drawing's origin is at `middle`."""
    width = min(picture.width * _UNITS / picture.height, box.w)
    return FRect(-middle, box.y, width, box.h).clamp(box)


def _band(picture: Surface, name: str, middle: float, y: float) -> None:
    """Lay a drawing that is the same all along across the whole picture."""
    art, scale = Artwork.named(name), picture.height / _UNITS
    strip = art.render((8, art.box.h * scale))
    picture.blit(
        pygame.transform.scale(strip, (picture.width, strip.height)), (0, (y + art.box.y) * scale)
    )


def _multiply(picture: Surface, name: str, middle: float, aspect: Size | None = None) -> None:
    """Light a picture with a drawing of that light."""
    art = Artwork.named(name)
    w, h = aspect or picture.size
    view = FRect(-middle, 0, min(w * _UNITS / h, art.box.w), _UNITS).clamp(art.box)
    glow = blurred(art.render((view.w / 6, view.h / 6), view), 1)
    picture.blit(smoothscale(glow, picture.size), special_flags=pygame.BLEND_RGB_MULT)


def _stand(
    picture: Surface,
    name: str,
    x: float,
    y: float,
    zoom: float,
    in_flower: bool = True,
    lift: float = 0,
) -> None:
    """Put a drawing's origin at (x, y). If it is `lift` units above the table, it casts a shadow."""
    art, scale = Artwork.named(name), picture.height / _UNITS
    x, y, zoom = x * scale, y * scale, zoom * scale
    box = art.box
    area = Rect(x + box.x * zoom, y + box.y * zoom, box.w * zoom, box.h * zoom).clip(
        picture.get_rect()
    )
    if not area:
        return
    view = FRect((area.x - x) / zoom, (area.y - y) / zoom, area.w / zoom, area.h / zoom)
    layer = art.render(area.size, view)
    flowers = _flowers(art.pins if in_flower else [], x, y, zoom)
    if lift:
        layer.blits([(bloom, spot.move(-area.x, -area.y)) for bloom, spot in flowers])
        drop = lift * scale
        picture.blit(shadow(layer, drop * 0.7, 0.45), area.move(drop * 0.7, drop))
        picture.blit(layer, area)
    else:
        picture.blit(layer, area)
        picture.blits(flowers)


def _flowers(pins: list[Pin], x: float, y: float, zoom: float) -> list[tuple[Surface, Rect]]:
    """The flower for each pin and its place; one drawing's pins all hold the same kind."""
    if not pins:
        return []
    # Drawn a little large, so that turning it does not soften it.
    side = max(pin.side for pin in pins) * zoom * 1.3
    bloom = Artwork.named(pins[0].art).render((side, side))
    placed = []
    for pin in pins:
        turned = rotozoom(bloom, -pin.turn, pin.side * zoom / bloom.width)
        placed.append((turned, turned.get_rect(center=(x + pin.x * zoom, y + pin.y * zoom))))
    return placed
