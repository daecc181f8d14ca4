"""These functions draw in the part of SVG that pygame's loader understands.

As in `turtle`, there is one sheet, and all that is painted goes onto it. `drawing` begins a fresh
sheet, seeds `random` with the drawing's name, calls a function that paints, and returns the file.
A *path* is SVG path data, and a *paint* is a colour or a gradient.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import seed, uniform
from typing import TypeVarTuple

from aqre_tools.assets.curves import Vector, fractions

# A colour, or a colour with its opacity, or with its opacity and its place in the gradient.
Stop = str | tuple[str, float] | tuple[str, float, float]
_Arguments = TypeVarTuple("_Arguments")

# Exact halves are common, and maths libraries differ in the last bit: ties are moved off them.
_NEARLY_HALF = 0.487123

# The sheet holds its shapes in painting order, each gradient with its id, and its pins.
_shapes: list[str] = []
_gradients: dict[str, str] = {}
_pins: list[str] = []


def drawing(
    name: str, box: Sequence[float], draw: Callable[[*_Arguments], None], *arguments: *_Arguments
) -> tuple[str, str]:
    """Call `draw` on a fresh sheet, and return the name with an SVG file of what lies in `box`."""
    seed(name)
    for part in (_shapes, _gradients, _pins):
        part.clear()
    draw(*arguments)
    view = " ".join(map(_number, box))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" viewBox="{view}">',
        f"<metadata>{''.join(_pins)}</metadata>",
        "<defs>",
        *(element.replace("@", id) for element, id in _gradients.items()),
        "</defs>",
        '<g stroke-linejoin="round">',
        *_shapes,
        "</g>",
        "</svg>\n",
    ]
    return name, "\n".join(lines)


def jitter(reach: float) -> Vector:
    """Return a random step of at most `reach` along each axis."""
    return complex(uniform(-reach, reach), uniform(-reach, reach))


def mix(first: str, second: str, share: float) -> str:
    """Return the colour `share` of the way from `first` to `second`."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(int(a + (b - a) * share + _NEARLY_HALF) for a, b in pairs).hex()


def _number(value: float, places: int = 1) -> str:
    """Write a number, rounded the same way on every machine."""
    scale = 10**places
    rounded = math.floor(value * scale + _NEARLY_HALF) / scale
    return f"{rounded:g}"


def _pair(point: Vector) -> str:
    return f"{_number(point.real)} {_number(point.imag)}"


def polygon(*points: Vector) -> str:
    """Return a path with straight sides."""
    return "M" + " ".join(map(_pair, points)) + "Z"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    """Return the path of an upright rectangle."""
    corner = complex(x, y)
    return polygon(corner, corner + width, corner + width + height * 1j, corner + height * 1j)


def curve(*points: Vector) -> str:
    """Return the path of a smooth open line through the points."""
    return _spline(points[0], *points, points[-1])


def loop(points: Sequence[Vector]) -> str:
    """Return the path of a smooth closed line; a point given twice makes a corner."""
    return _spline(points[-1], *points, *points[:2]) + "Z"


def _spline(*points: Vector) -> str:
    def handle(i: int) -> Vector:
        before, after = points[i] - points[i - 1], points[i + 1] - points[i]
        return (before + after) / 6 if before and after else 0

    return f"M{_pair(points[1])}C{_pair(points[1] + handle(1))} " + "S".join(
        f"{_pair(points[i] - handle(i))} {_pair(points[i])}"
        for i in range(2, len(points) - 1)
        if points[i] != points[i - 1]
    )


def sliver(start: Vector, middle: Vector, end: Vector, width: float) -> str:
    """Return the path of a brush stroke through three points, pointed at both ends."""
    control = 2 * middle - (start + end) / 2
    swell = (end - start) / abs(end - start) * 1j * width
    return (
        f"M{_pair(start)}Q{_pair(control + swell)} {_pair(end)} "
        f"{_pair(control - swell)} {_pair(start)}Z"
    )


def oval(centre: Vector, rx: float, ry: float | None = None) -> str:
    """Return the path of an upright ellipse, or of a circle."""
    x, y = _number(rx), _number(ry or rx)
    across = _number(2 * float(x))
    return f"M{_pair(centre - rx)}a{x} {y} 0 0 0 {across} 0a{x} {y} 0 0 0 -{across} 0Z"


def fading(colour: str, *opacities: float) -> list[Stop]:
    """Return the stops of a gradient in which only the opacity changes."""
    return [(colour, opacity) for opacity in opacities]


def linear(start: Vector, end: Vector, *stops: Stop) -> str:
    """Return a paint that runs through `stops` from one point to another."""
    place = (
        f'x1="{_number(start.real)}" y1="{_number(start.imag)}" '
        f'x2="{_number(end.real)}" y2="{_number(end.imag)}"'
    )
    return _gradient("linearGradient", place, stops)


def radial(centre: Vector, radius: float, *stops: Stop, squash: float = 1) -> str:
    """Return a paint that runs through `stops` outwards from a point."""
    matrix = f"matrix(1 0 0 {_number(squash, 3)} {_pair(centre)})"
    place = f'cx="0" cy="0" r="{_number(radius)}" gradientTransform="{matrix}"'
    return _gradient("radialGradient", place, stops)


def _gradient(tag: str, place: str, stops: Sequence[Stop]) -> str:
    body = ""
    for even, stop in zip(fractions(len(stops)), stops, strict=True):
        colour, opacity, *offset = (stop, 1.0) if isinstance(stop, str) else stop
        fade = f' stop-opacity="{_number(opacity, 3)}"' if opacity < 1 else ""
        at = _number(offset[0] if offset else even, 2)
        body += f'<stop offset="{at}" stop-color="{colour}"{fade}/>'
    element = f'<{tag} id="@" gradientUnits="userSpaceOnUse" {place}>{body}</{tag}>'
    return f"url(#{_gradients.setdefault(element, f'g{len(_gradients)}')})"


def fill(paths: Iterable[str], paint: str, opacity: float = 1, edge: str = "") -> None:
    """Fill a path, or several as one, with a hairline of the colour `edge` round it if given."""
    line = f' stroke="{edge}" stroke-width=".55" stroke-opacity=".7"' if edge else ""
    _add(paths, f'fill="{paint}"{line}', opacity)


def stroke(paths: Iterable[str], paint: str, width: float, opacity: float = 1) -> None:
    """Draw a line along a path, or along several."""
    pen = f'stroke="{paint}" stroke-width="{_number(width, 2)}" stroke-linecap="round"'
    _add(paths, f'fill="none" {pen}', opacity)


def _add(paths: Iterable[str], look: str, opacity: float) -> None:
    if path := "".join(paths):
        fade = f' opacity="{_number(opacity, 3)}"' if opacity < 1 else ""
        _shapes.append(f'<path d="{path}" {look}{fade}/>')


def glow(centre: Vector, rx: float, ry: float, colour: str, opacity: float) -> None:
    """Paint a soft-edged patch. The loader has no blur, so a gradient stands in for one."""
    fade = [(colour, opacity * share) for share in (1, 0.84, 0.48, 0.15, 0)]
    fill(oval(centre, rx, ry), radial(centre, rx, *fade, squash=ry / rx))


def wash(x: float, y: float, width: float, height: float, *stops: Stop) -> None:
    """Paint a rectangle that runs through `stops` from its top to its foot."""
    fill(rectangle(x, y, width, height), linear(y * 1j, (y + height) * 1j, *stops))


@contextmanager
def placed(at: Vector = 0, scale: float = 1, turn: float = 0, squash: float = 1) -> Iterator[None]:
    """Draw the enclosed shapes squashed vertically, scaled, turned clockwise and moved."""
    size = f"{_number(scale, 3)} {_number(scale * squash, 3)}"
    _shapes.append(f'<g transform="translate({_pair(at)}) rotate({_number(turn)}) scale({size})">')
    yield
    _shapes.append("</g>")


@contextmanager
def fine_detail() -> Iterator[None]:
    """Mark the enclosed shapes as ones that the game may skip when it draws them small."""
    _shapes.append('<g class="fine">')
    yield
    _shapes.append("</g>")


def pin(flower: str, at: Vector, side: float, turn: float, facing: float, *bud: float) -> None:
    """Mark where the game is to set another drawing, so that it is rasterised only once.

    `facing` is 1 for a flower seen full face, and less for one that looks aside. `bud` is the
    bearing and the length of any bud that it opens from.
    """
    closed = f' bud="{_number(bud[0])} {_number(bud[1])}"' if bud else ""
    _pins.append(
        f'<pin art="{flower}" x="{_number(at.real)}" y="{_number(at.imag)}" '
        f'side="{_number(side)}" turn="{_number(turn)}" facing="{_number(facing, 2)}"{closed}/>'
    )
