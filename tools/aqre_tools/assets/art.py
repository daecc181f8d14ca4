"""Every drawing that the game ships has a name, a box, and a function that draws it."""

from collections.abc import Iterator

from aqre_tools.assets import baskets, glasshouse, mornings, orchids, plants, pottery, tabletop
from aqre_tools.assets.svg import drawing

_SQUARE = (-100, -100, 200, 200)


def drawings() -> Iterator[tuple[str, str]]:
    """Yield the name and the SVG file of every drawing."""
    for level, species in enumerate(plants.SPECIES):
        yield drawing(f"flower-{level:02}", _SQUARE, species.draw)
        yield drawing(f"bud-{level:02}", _SQUARE, plants.in_bud, species)
        yield drawing(f"swelling-{level:02}", _SQUARE, plants.swelling, species)
        yield drawing(f"plant-{level:02}", (-100, -245, 200, 260), plants.potted, level)
    for chapter in range(len(baskets.BASKETS)):
        for stage in (1, 2, 3):
            name = f"basket-{chapter:02}-{stage}"
            yield drawing(name, (-85, -340, 170, 440), baskets.hanging, chapter, stage)
    for kind in range(len(mornings.GLORIES)):
        yield drawing(f"glory-{kind}", (-56, -32, 112, 76), mornings.glory, kind)
    for kind, look in enumerate(mornings.BUTTERFLIES):
        yield drawing(f"butterfly-{kind}", (-34, -34, 68, 68), mornings.butterfly, *look)
    for kind in range(len(tabletop.FALLEN)):
        yield drawing(f"petal-{kind}", _SQUARE, tabletop.petal, kind)
    for light, hour in (("day", glasshouse.DAY), ("evening", glasshouse.EVENING)):
        yield drawing(f"outdoors-{light}", glasshouse.WALL, glasshouse.outdoors, hour)
        yield drawing(f"indoors-{light}", glasshouse.WALL, glasshouse.indoors, hour)
        yield drawing(f"lantern-{light}", (-170, 0, 340, 350), glasshouse.lantern, hour)
    yield drawing("flower-pink", _SQUARE, orchids.moth, orchids.PINK_MOTH)
    yield drawing("great-moth", (-590, -850, 800, 885), plants.great_moth)
    yield drawing("creeper", (-240, 0, 500, 185), glasshouse.creeper)
    yield drawing("shelf", (-1700, -14, 3000, 74), glasshouse.shelf)
    yield drawing("table-light", glasshouse.TABLE, glasshouse.table_light)
    yield drawing("board", (-180, -70, 380, 105), glasshouse.board)
    yield drawing("teacup", (-80, -135, 190, 165), pottery.teacup)
    yield drawing("wood", tabletop.TABLE, tabletop.wood)
    yield drawing("daylight", tabletop.TABLE, tabletop.daylight)
    yield drawing("lamplight", tabletop.TABLE, tabletop.lamplight)
    yield drawing("windfall", (-55, -20, 120, 45), tabletop.windfall)
    yield drawing("left-end", (-260, 0, 660, 1000), tabletop.left_end)
    yield drawing("right-end", (-370, 0, 630, 1000), tabletop.right_end)
