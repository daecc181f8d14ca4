"""The two backdrops: the glasshouse from the front, and the table from above."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from pygame import BLEND_RGB_MULT, FRect, Rect, Surface
from pygame.transform import scale, smoothscale

from aqre.saves.settings import ThemeName
from aqre.ui.garden.artwork import Artwork, Size, blurred
from aqre.ui.garden.props import UNITS, Layer, Prop

# Makes one part of a picture, given the picture's size.
_Part = Callable[[Size], list[Layer]]

_MENU_EDGE = 575  # the menu's card covers the picture up to here
_SHELVES = (484, 672)
_TABLE_EDGE = 750  # the far edge of the table, seen from the front
_HALF_WIDE = 889  # half the width of a 16:9 window, for which the table's ends are drawn
_NIGHT = (20, 22, 26)
_DARK_WOOD = (58, 46, 40)
_DUSK = (138, 132, 146)
_SUBDUED = (104, 104, 110)

# The levels whose orchids stand in each row, from the left. The campaign starts at the front.
_BACK_ROW = (16, 14, 18, 13, 17, 15, 19, 11)
_MIDDLE_ROW = (12, 6, 10, 8, 7, 9)
_FRONT_ROW = (3, 0, 5, 2, 1, 4)


def garden(size: Size, light: ThemeName, blooms: int) -> Surface:
    """The main menu's picture, with the first `blooms` of the twenty orchids in flower."""
    free = size[0] * UNITS / size[1] - _MENU_EDGE
    room = min(max(free, 600), 1750)
    # In a narrow window the card covers nearly everything, so the plants keep to the right edge.
    left = _MENU_EDGE + min((free - room) / 2, free - room)
    middle, lantern = left + room / 2, left + max(30, room * 0.3 - 190)
    zoom = min(1.06, 0.42 + room / 2100)

    parts: list[_Part] = [_plain_table]
    if light != "contrast":
        creeper = Prop("creeper", lantern, 0, zoom)
        parts = [partial(_glasshouse, light, middle), partial(_table_top, middle), creeper.layers]
    parts += [_staging, *(prop.layers for prop in _collection(left, room, zoom, blooms))]
    picture = _compose(size, parts)
    _light(picture, light, middle)
    if light != "contrast":
        picture.blits(Prop(f"lantern-{light}", lantern, 0, zoom).layers(size))
    return picture


def table(size: Size, light: ThemeName) -> Surface:
    """The backdrop of play: the table from above, with orchids reaching in from both ends."""
    middle = size[0] * UNITS / size[1] / 2
    # The ends follow the window's edges, but neither crowd the middle nor stray far from it.
    if middle > _HALF_WIDE:
        reach = _HALF_WIDE + (middle - _HALF_WIDE) * 0.45
    else:
        reach = middle + min(100, (_HALF_WIDE - middle) * 0.45)
    parts: list[_Part] = [] if light == "contrast" else [partial(_planks, light, middle)]
    for end, x in (("left-end", middle - reach), ("right-end", middle + reach)):
        parts.append(Prop(end, x, 0, lift=15).layers)
    picture = _compose(size, parts)
    _light(picture, light, middle)
    return picture


def _collection(left: float, room: float, zoom: float, blooms: int) -> Iterator[Prop]:
    """The pots and the tea things, from the back to the front."""
    pitch = (room - 30) / len(_BACK_ROW)
    moth = left + 15 + 7 * pitch  # its stem rises between the last two pots of the back row
    rows = (
        (_BACK_ROW, 0.5, pitch, _SHELVES[0], 0.84),
        (_MIDDLE_ROW, 1, pitch, _SHELVES[1], 0.92),
        (_FRONT_ROW, 0.5, min(pitch * 1.04, (moth - left - 150) / 6), 868, 1.02),
    )
    for levels, indent, step, ground, nearness in rows:
        for place, level in enumerate(levels):
            x = left + 15 + step * (place + indent)
            y = ground - (22 if levels is _FRONT_ROW and place % 2 == 0 else 0)
            size = zoom * nearness * (1, 1.06, 0.94)[level % 3]
            yield Prop(f"plant-{level:02}", x, y, size, in_flower=level < blooms)
    yield Prop("board", left + room * 0.26, 944, zoom * 0.9)
    yield Prop("teacup", left + room * 0.53, 936, zoom * 0.85)
    yield Prop("windfall", moth - 150, 930, zoom)
    yield Prop("great-moth", moth, 930)


def _compose(size: Size, parts: Sequence[_Part]) -> Surface:
    """Paint the parts in order. They are made side by side, since the SVG loader frees the GIL."""
    picture = Surface(size, depth=32)
    picture.fill(_NIGHT)
    with ThreadPoolExecutor(max_workers=4) as pool:
        for layers in pool.map(lambda part: part(size), parts):
            picture.blits(layers)
    return picture


def _glasshouse(light: ThemeName, middle: float, window: Size) -> list[Layer]:
    """Everything behind the staging. It is drawn small, which puts it out of focus."""
    near = _seen(f"indoors-{light}", middle, window, 0.38)
    scene = smoothscale(blurred(_seen(f"outdoors-{light}", middle, window, 0.14), 1), near.size)
    scene.blit(near)
    return _stretched(blurred(scene, 1), Rect(0, 0, window[0], _horizon(window)))


def _staging(window: Size) -> list[Layer]:
    """The shelves, which are the same all along."""
    art, pixels = Artwork.named("shelf"), window[1] / UNITS
    section = art.render((4, art.box.h * pixels))
    shelf = scale(section, (window[0], section.height))
    return [(shelf, shelf.get_rect(y=(y + art.box.y) * pixels)) for y in _SHELVES]


def _table_top(middle: float, window: Size) -> list[Layer]:
    """The table from the front."""
    area = Rect(0, _horizon(window), window[0], window[1] - _horizon(window))
    wood = Artwork.named("wood").render((min(area.w, 560), area.h))
    sun = Artwork.named("table-light")
    wood.blit(sun.render(wood.size, _view(sun, middle, window)), special_flags=BLEND_RGB_MULT)
    return _stretched(wood, area)


def _plain_table(window: Size) -> list[Layer]:
    """The table from the front, with no grain and no light."""
    top = Surface((window[0], window[1] - _horizon(window)))
    top.fill(_DARK_WOOD)
    return [(top, top.get_rect(y=_horizon(window)))]


def _planks(light: ThemeName, middle: float, window: Size) -> list[Layer]:
    """The table from above. The grain runs lengthwise, so few columns of it are needed."""
    art = Artwork.named("wood")
    wood = art.render((min(window[0], 560), min(window[1], 2160)), _view(art, middle, window))
    if light == "day":
        _multiply(wood, blurred(_seen("daylight", middle, window, 0.2), 1))
    else:
        wood.fill(_DUSK, special_flags=BLEND_RGB_MULT)
    return _stretched(wood, Rect((0, 0), window))


def _light(picture: Surface, light: ThemeName, middle: float) -> None:
    """Turn a picture in daylight into one in the given light."""
    if light == "evening":
        _multiply(picture, _seen("lamplight", middle, picture.size, 0.1))
    elif light == "contrast":
        picture.fill(_SUBDUED, special_flags=BLEND_RGB_MULT)


def _view(art: Artwork, middle: float, window: Size) -> FRect:
    """The part of a wide drawing that the window shows when its origin is at `middle`."""
    box = art.box
    return FRect(-middle, box.y, min(window[0] * UNITS / window[1], box.w), box.h).clamp(box)


def _seen(name: str, middle: float, window: Size, sharpness: float) -> Surface:
    """The visible part of a wide drawing, at `sharpness` pixels to the unit."""
    art = Artwork.named(name)
    view = _view(art, middle, window)
    return art.render((view.w * sharpness, view.h * sharpness), view)


def _horizon(window: Size) -> int:
    return window[1] * _TABLE_EDGE // UNITS


def _stretched(image: Surface, area: Rect) -> list[Layer]:
    opaque = smoothscale(image, area.size)
    opaque.set_alpha(None)
    return [(opaque, area)]


def _multiply(picture: Surface, light: Surface) -> None:
    picture.blit(smoothscale(light, picture.size), special_flags=BLEND_RGB_MULT)
