"""The scenery is the two backdrops: the glasshouse from the front, and the table from above."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from pygame import BLEND_RGB_MULT, FRect, Rect, Surface
from pygame.transform import scale, smoothscale

from aqre.saves.settings import ThemeName
from aqre.ui.garden.artwork import UNITS, Artwork, Prop, Size, Sprite, Vista, blurred
from aqre.ui.garden.growth import Growth
from aqre.ui.garden.plan import SHELVES, TABLE_EDGE, Plan, plan_for

# Makes one part of a picture.
_Part = Callable[[Vista], list[Sprite]]

_HALF_WIDE = 889  # half the width of a 16:9 window, for which the table's ends are drawn
_NIGHT = (20, 22, 26)
_DARK_WOOD = (58, 46, 40)
_DUSK = (138, 132, 146)
_SUBDUED = (104, 104, 110)


def garden(size: Size, light: ThemeName, growth: Growth) -> Surface:
    """Draw the main menu's picture."""
    plan = plan_for(size)
    return part_of_garden(plan, plan.view, light, growth)


def part_of_garden(
    plan: Plan, view: Vista, light: ThemeName, growth: Growth, without: int | None = None
) -> Surface:
    """Draw what a view shows of the garden, leaving out the orchid of the level `without`."""
    roof, table_top = plan.view.top, partial(_table_top, light, plan)
    parts: list[_Part] = [table_top]
    if light != "contrast":
        creeper = Prop("creeper", plan.lantern_x, roof, plan.zoom)
        parts = [partial(_glasshouse, light, plan), table_top, creeper.layers]
    pots = (p.prop(in_flower=p.level in growth.orchids) for p in plan.pots() if p.level != without)
    props = (*plan.baskets(growth), *plan.vine(growth), *pots, *plan.foreground(growth))
    parts += [_staging, *(prop.layers for prop in props)]
    picture = _compose(view, parts, light, plan.middle, plan.view.box)
    if light != "contrast":
        picture.blits(Prop(f"lantern-{light}", plan.lantern_x, roof, plan.zoom).layers(view))
    return picture


def table(size: Size, light: ThemeName) -> Surface:
    """Draw the backdrop of play: the table from above, with orchids reaching in from both ends."""
    view = Vista(size, size[1] / UNITS)
    middle = view.box.width / 2
    # The ends follow the window's edges, but neither crowd the middle nor stray far from it.
    if middle > _HALF_WIDE:
        reach = _HALF_WIDE + (middle - _HALF_WIDE) * 0.45
    else:
        reach = middle + min(100, (_HALF_WIDE - middle) * 0.45)
    parts: list[_Part] = [] if light == "contrast" else [partial(_planks, light, middle)]
    for end, x in (("left-end", middle - reach), ("right-end", middle + reach)):
        parts.append(Prop(end, x, 0, lift=15).layers)
    return _compose(view, parts, light, middle, view.box)


def _compose(
    view: Vista, parts: list[_Part], light: ThemeName, middle: float, scene: FRect
) -> Surface:
    """Paint the parts in order, and then turn their daylight into the given light.

    They are made side by side, since the SVG loader frees the GIL.
    """
    picture = Surface(view.size, depth=32)
    picture.fill(_NIGHT)
    with ThreadPoolExecutor(max_workers=4) as pool:
        for layers in pool.map(lambda part: part(view), parts):
            picture.blits(layers)
    if light == "evening":
        for lamp, area in _spread(_seen("lamplight", middle, scene.w, 0.1), scene, view):
            picture.blit(lamp, area, special_flags=BLEND_RGB_MULT)
    elif light == "contrast":
        picture.fill(_SUBDUED, special_flags=BLEND_RGB_MULT)
    return picture


def _glasshouse(light: ThemeName, plan: Plan, view: Vista) -> list[Sprite]:
    """Draw everything behind the staging. It is drawn small, which puts it out of focus."""
    wall = plan.view.box
    wall.height = TABLE_EDGE - wall.top
    near = _seen(f"indoors-{light}", plan.middle, wall.width, 0.38)
    far = blurred(_seen(f"outdoors-{light}", plan.middle, wall.width, 0.14), 1)
    scene = smoothscale(far, near.size)
    scene.blit(near)
    return _spread(blurred(scene, 1), wall, view)


def _staging(view: Vista) -> list[Sprite]:
    """Draw the shelves, which are the same all along."""
    art = Artwork("shelf")
    section = art.render((4, art.box.h * view.scale))
    shelf = scale(section, (view.size[0], section.height))
    return [(shelf, shelf.get_rect(y=view.at(0, y + art.box.y)[1])) for y in SHELVES]


def _table_top(light: ThemeName, plan: Plan, view: Vista) -> list[Sprite]:
    """Draw the table from the front."""
    whole = plan.view.box
    box = FRect(0, TABLE_EDGE, whole.width, whole.bottom - TABLE_EDGE)
    area = view.rect(box)
    if area.top >= view.size[1]:
        return []
    if light == "contrast":
        wood = Surface((2, 2), depth=32)
        wood.fill(_DARK_WOOD)
    else:
        wood = Artwork("wood").render((min(area.w, 560), min(area.h, 1080)))
        sun = _wide("table-light", plan.middle, box.w).render(wood.size)
        wood.blit(sun, special_flags=BLEND_RGB_MULT)
    return _spread(wood, box, view)


def _planks(light: ThemeName, middle: float, view: Vista) -> list[Sprite]:
    """Draw the table from above. The grain runs lengthwise, so few columns of it are needed."""
    width, height = view.size
    wood = _wide("wood", middle, view.box.w).render((min(width, 560), min(height, 2160)))
    if light == "day":
        sun = blurred(_seen("daylight", middle, view.box.w, 0.2), 1)
        wood.blit(smoothscale(sun, wood.size), special_flags=BLEND_RGB_MULT)
    else:
        wood.fill(_DUSK, special_flags=BLEND_RGB_MULT)
    return _spread(wood, view.box, view)


def _wide(name: str, middle: float, width: float) -> Artwork:
    """Return what a scene of this width holds of a wide drawing, whose origin is at `middle`."""
    art = Artwork(name)
    art.box = art.box.move_to(x=-middle, width=min(width, art.box.w)).clamp(art.box)
    return art


def _seen(name: str, middle: float, width: float, sharpness: float) -> Surface:
    """Draw what a scene this wide shows of a drawing, at `sharpness` pixels to the unit."""
    art = _wide(name, middle, width)
    return art.render((art.box.w * sharpness, art.box.h * sharpness))


def _spread(image: Surface, box: FRect, view: Vista) -> list[Sprite]:
    """Return what the view shows of an opaque image that is stretched over a part of the scene."""
    whole = view.rect(box)
    area = whole.clip(Rect((0, 0), view.size))
    if not area:
        return []
    across, down = image.width / whole.w, image.height / whole.h
    corner = ((area.x - whole.x) * across, (area.y - whole.y) * down)
    part = Rect(corner, (max(1, round(area.w * across)), max(1, round(area.h * down))))
    opaque = smoothscale(image.subsurface(part.clamp(image.get_rect())), area.size)
    opaque.set_alpha(None)
    return [(opaque, area)]
