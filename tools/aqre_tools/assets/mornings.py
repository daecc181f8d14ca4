"""Morning glories along the roof, and butterflies, gather as daily puzzles are solved."""

from random import choice, uniform

from aqre_tools.assets.curves import fractions, heading, symmetric
from aqre_tools.assets.foliage import DEEP, GREENS, SUNLIT
from aqre_tools.assets.svg import (
    curve,
    fill,
    glow,
    jitter,
    linear,
    loop,
    mix,
    oval,
    placed,
    radial,
    sliver,
    stroke,
)

GLORIES = ("#4c7ce0", "#7c64d4", "#5c9cec", "#4868cc", "#b468c8", "#6c8cec")
# The colours of the wings at the body and further out, and the turn at which each is seen.
BUTTERFLIES = (
    ("#f8c850", "#ec7c28", -24),
    ("#b4ecf8", "#3c84e4", 28),
    ("#fff8c8", "#f4d84c", 14),
    ("#ffffff", "#e4d8f4", -38),
)
_HEART = [0, 5 - 3.5j, 11.5 - 1j, 13 + 7j, 7 + 17j, 27j, 27j]
_FOREWING = [1 - 2j, 7 - 13j, 18 - 20j, 25 - 19j, 24 - 10j, 20 - 1j, 9 + 1j]
_HINDWING = [1, 11 - 1j, 19 + 3j, 19 + 11j, 13 + 17j, 6 + 15j, 2 + 7j]


def glory(kind: int) -> None:
    """Draw a length of the vine with one flower, which is at the origin."""
    runner = [-48 - 12j, -24 - 4j, -10j, 24 - 14j, 48 - 8j]
    stroke(curve(*[p + jitter(3) for p in runner]), "#5f7c48", 1.6)
    side = 1 if kind % 2 else -1
    coil = [side * (20 + heading(t * 620).real * 5 * t) + t * 44j - 8j for t in fractions(12)]
    stroke(curve(*coil), "#7c9c54", 0.9)
    for at, turn in ((-20 - 9j, 38), (17 - 13j, -52), (-side * 9 + 3j, side * 14)):
        with placed(at + jitter(3), uniform(0.8, 1.1), turn + uniform(-16, 16)):
            _heart(choice(GREENS[1:]))
    with placed(0, uniform(0.95, 1.1), uniform(-40, 40), uniform(0.8, 0.98)):
        _trumpet(GLORIES[kind])


def _heart(green: str) -> None:
    colours = (mix(green, SUNLIT, 0.2), green, mix(green, DEEP, 0.3))
    fill(loop(symmetric(_HEART)), linear(-12, 12 + 12j, *colours), edge=mix(green, DEEP, 0.5))
    veins = [
        sliver(0, end * 0.5 + 1j, end, 0.6) for end in (24j, 9 + 5j, -9 + 5j, 6 + 14j, -6 + 14j)
    ]
    fill((veins), SUNLIT, 0.45)


def _trumpet(colour: str) -> None:
    """Draw five petals fused into a round face, with a star of pleats and a pale throat."""
    rim = loop([heading(angle) * (16.2 if angle % 72 else 17.6) for angle in range(0, 360, 24)])
    ink = mix(colour, "#281858", 0.5)
    glow(2 + 4j, 21, 21, DEEP, 0.4)
    face = radial(
        1j,
        17,
        "#f4d458",
        ("#fffbe8", 1, 0.2),
        (mix(colour, "#ffffff", 0.7), 1, 0.36),
        (colour, 1, 0.62),
        mix(colour, "#ffffff", 0.22),
    )
    fill(rim, face, edge=ink)
    for first, paint, width, opacity in ((0, ink, 2.2, 0.4), (36, "#ffffff", 1.2, 0.3)):
        rays = [heading(angle) for angle in range(first, 360, 72)]
        fill([sliver(r * 5, r * 10, r * 17, width) for r in rays], paint, opacity)
    fill(oval(1j, 1.3), "#b8862c")


def butterfly(inner: str, outer: str, turn: float) -> None:
    """Draw a butterfly with its wings spread, about the origin."""
    ink = "#34242c"
    with placed(scale=0.95, turn=turn):
        for side in (-0.8, 1):
            for wing in (_HINDWING, _FOREWING):
                rim = [complex(p.real * side, p.imag) for p in wing]
                fill(loop(rim), mix(outer, ink, 0.8))
                fill(loop([p * 0.85 for p in rim]), radial(0, 22, inner, outer))
                veins = [sliver(0, p * 0.45 - 0.6j, p * 0.88, 0.5) for p in rim[2:6]]
                fill(veins, ink, 0.45)
                fill([oval(p * 0.925, 0.8) for p in rim[2:6]], "#fff8e8")
        fill(sliver(-8j, 1j, 13j, 3.6) + oval(-7j, 1.9), ink)
        feelers = [curve(-8j, side * 2 - 14j, side * 5.5 - 18j) for side in (-1, 1)]
        stroke(feelers, ink, 0.6)
