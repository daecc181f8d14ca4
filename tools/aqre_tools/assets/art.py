"""Every drawing that the game ships has a name, a box, and a function that draws it."""

from collections.abc import Callable, Iterator
from functools import partial

from aqre_tools.assets import baskets, glasshouse, mornings, plants, pottery, tabletop
from aqre_tools.assets.species import SPECIES, broad
from aqre_tools.assets.svg import Drawing, ViewBox

_SQUARE = (-100, -100, 200, 200)
_TABLE = (-1200, 0, 2400, 1000)
_GLASSHOUSE = (-1700, 0, 3000, 760)


def drawings() -> Iterator[Drawing]:
    """Yield every drawing, finished."""
    for name, box, draw in _recipes():
        art = Drawing(name, box)
        draw(art)
        yield art


def _recipes() -> Iterator[tuple[str, ViewBox, Callable[[Drawing], None]]]:
    for level, species in enumerate(SPECIES):
        yield f"flower-{level:02}", _SQUARE, species.draw
        yield f"bud-{level:02}", _SQUARE, partial(plants.in_bud, level=level)
        yield f"swelling-{level:02}", _SQUARE, partial(plants.swelling, level=level)
        yield f"plant-{level:02}", (-100, -245, 200, 260), partial(plants.potted, level=level)
    for chapter in range(len(baskets.BASKETS)):
        for stage in (1, 2, 3):
            draw = partial(baskets.hanging, chapter=chapter, stage=stage)
            yield f"basket-{chapter:02}-{stage}", baskets.BOX, draw
    for kind in range(len(mornings.GLORIES)):
        yield f"glory-{kind}", (-56, -32, 112, 76), partial(mornings.glory, kind=kind)
    for kind in range(len(mornings.BUTTERFLIES)):
        yield f"butterfly-{kind}", (-34, -34, 68, 68), partial(mornings.butterfly, kind=kind)
    for kind in range(len(tabletop.FALLEN)):
        yield f"petal-{kind}", _SQUARE, partial(tabletop.petal, kind=kind)
    for light, hour in (("day", glasshouse.DAY), ("evening", glasshouse.EVENING)):
        yield f"outdoors-{light}", _GLASSHOUSE, partial(glasshouse.outdoors, hour=hour)
        yield f"indoors-{light}", _GLASSHOUSE, partial(glasshouse.indoors, hour=hour)
        yield f"lantern-{light}", (-170, 0, 340, 350), partial(glasshouse.lantern, hour=hour)
    yield "flower-pink", _SQUARE, partial(broad.moth, tint=broad.PINK_MOTH)
    yield "great-moth", (-590, -850, 800, 885), plants.great_moth
    yield "creeper", (-240, 0, 500, 185), glasshouse.creeper
    yield "shelf", (-1700, -14, 3000, 74), glasshouse.shelf
    yield "table-light", (-1700, 750, 3000, 250), glasshouse.table_light
    yield "board", (-180, -70, 380, 105), glasshouse.board
    yield "teacup", (-80, -135, 190, 165), pottery.teacup
    yield "wood", _TABLE, tabletop.wood
    yield "daylight", _TABLE, tabletop.daylight
    yield "lamplight", _TABLE, tabletop.lamplight
    yield "windfall", (-55, -20, 120, 45), tabletop.windfall
    yield "left-end", (-260, 0, 660, 1000), tabletop.left_end
    yield "right-end", (-370, 0, 630, 1000), tabletop.right_end
