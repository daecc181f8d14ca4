"""A drawing writes only the part of SVG that pygame's loader understands."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from aqre_tools.assets.curves import Vector, fractions

ViewBox = tuple[float, float, float, float]
# A colour, or a colour with its opacity, or with its opacity and its place in the gradient.
Stop = str | tuple[str, float] | tuple[str, float, float]


# Exact halves are common, and maths libraries differ in the last bit: ties are moved off them.
_NEARLY_HALF = 0.487123


def mix(first: str, second: str, share: float) -> str:
    """Return the colour `share` of the way from `first` to `second`."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(int(a + (b - a) * share + _NEARLY_HALF) for a, b in pairs).hex()


def _rounded(value: float, places: int = 1) -> float:
    """Round the same way on every machine."""
    scale = math.pow(10, places)
    return math.floor(value * scale + _NEARLY_HALF) / scale


def _number(value: float, places: int = 1) -> str:
    return f"{_rounded(value, places):g}"


def _pair(point: Vector) -> str:
    return f"{_number(point.real)} {_number(point.imag)}"


def polygon(points: Sequence[Vector]) -> str:
    """Return path data for straight sides."""
    return "M" + " ".join(map(_pair, points)) + "Z"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    """Return path data for an upright rectangle."""
    corner = complex(x, y)
    return polygon([corner + step for step in (0, width, width + height * 1j, height * 1j)])


def curve(points: Sequence[Vector]) -> str:
    """Return path data for a smooth open line through the points."""
    return _spline([points[0], *points, points[-1]])


def loop(points: Sequence[Vector]) -> str:
    """Return path data for a smooth closed line; a point given twice makes a corner."""
    return _spline([points[-1], *points, points[0], points[1]]) + "Z"


def _spline(points: Sequence[Vector]) -> str:
    def handle(i: int) -> Vector:
        before, after = points[i] - points[i - 1], points[i + 1] - points[i]
        return (before + after) / 6 if before and after else 0

    data = f"M{_pair(points[1])}C{_pair(points[1] + handle(1))} "
    arrivals = [
        f"{_pair(points[i] - handle(i))} {_pair(points[i])}"
        for i in range(2, len(points) - 1)
        if points[i] != points[i - 1]
    ]
    return data + "S".join(arrivals)


def sliver(start: Vector, middle: Vector, end: Vector, width: float) -> str:
    """Return path data for a brush stroke through three points, pointed at both ends."""
    control = 2 * middle - (start + end) / 2
    swell = (end - start) / abs(end - start) * 1j * width
    return f"M{_pair(start)}Q{_pair(control + swell)} {_pair(end)} " + (
        f"{_pair(control - swell)} {_pair(start)}Z"
    )


def oval(centre: Vector, rx: float, ry: float | None = None) -> str:
    """Return path data for an upright ellipse, or a circle."""
    x, y = _number(rx), _number(rx if ry is None else ry)
    across = _number(2 * _rounded(rx))
    return f"M{_pair(centre - rx)}a{x} {y} 0 0 0 {across} 0a{x} {y} 0 0 0 -{across} 0Z"


class Drawing:
    """A drawing holds shapes in painting order, and a random source seeded by its name."""

    def __init__(self, name: str, box: ViewBox) -> None:
        self.name = name
        self.box = box
        self.rng = Random(name)
        self._flowers: list[str] = []
        self._gradients: dict[str, str] = {}
        self._shapes: list[str] = []

    def fill(self, path: str, paint: str, opacity: float = 1, edge: str | None = None) -> None:
        """Fill a path, with a hairline of the colour `edge` round it if given."""
        line = f' stroke="{edge}" stroke-width=".55" stroke-opacity=".7"' if edge else ""
        self._path(path, f'fill="{paint}"{line}', opacity)

    def stroke(self, path: str, paint: str, width: float, opacity: float = 1) -> None:
        """Draw a line along a path."""
        pen = f'stroke="{paint}" stroke-width="{_number(width, 2)}" stroke-linecap="round"'
        self._path(path, f'fill="none" {pen}', opacity)

    def glow(self, centre: Vector, rx: float, ry: float, colour: str, opacity: float) -> None:
        """Paint a soft-edged patch. The loader has no blur, so a gradient stands in for one."""
        fade = [(colour, opacity * share) for share in (1, 0.84, 0.48, 0.15, 0)]
        self.fill(oval(centre, rx, ry), self.radial(centre, rx, fade, ry / rx))

    def linear(self, start: Vector, end: Vector, stops: Sequence[Stop]) -> str:
        """Return a paint that runs through `stops` from one point to another."""
        ends = {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}
        place = " ".join(f'{key}="{_number(value)}"' for key, value in ends.items())
        return self._gradient("linearGradient", place, stops)

    def radial(
        self, centre: Vector, radius: float, stops: Sequence[Stop], squash: float = 1
    ) -> str:
        """Return a paint that runs through `stops` outwards from a point."""
        matrix = f"matrix(1 0 0 {_number(squash, 3)} {_pair(centre)})"
        place = f'cx="0" cy="0" r="{_number(radius)}" gradientTransform="{matrix}"'
        return self._gradient("radialGradient", place, stops)

    @contextmanager
    def placed(
        self, at: Vector = 0, scale: float = 1, turn: float = 0, squash: float = 1
    ) -> Iterator[None]:
        """Draw the enclosed shapes squashed vertically, scaled, turned clockwise and moved."""
        size = f"{_number(scale, 3)} {_number(scale * squash, 3)}"
        self._shapes.append(
            f'<g transform="translate({_pair(at)}) rotate({_number(turn)}) scale({size})">'
        )
        yield
        self._shapes.append("</g>")

    @contextmanager
    def fine_detail(self) -> Iterator[None]:
        """Mark the enclosed shapes as ones that the game may skip when it draws them small."""
        self._shapes.append('<g class="fine">')
        yield
        self._shapes.append("</g>")

    def pin(
        self,
        flower: str,
        at: Vector,
        side: float,
        turn: float,
        facing: float,
        bud: tuple[float, float] | None = None,
    ) -> None:
        """Mark where the game is to set another drawing, so that it is rasterised only once.

        `facing` is 1 for a flower seen full face, and less for one that looks aside. `bud` is the
        bearing and the length of the bud that it opens from.
        """
        closed = f' bud="{_number(bud[0])} {_number(bud[1])}"' if bud else ""
        self._flowers.append(
            f'<pin art="{flower}" x="{_number(at.real)}" y="{_number(at.imag)}" '
            f'side="{_number(side)}" turn="{_number(turn)}" facing="{_number(facing, 2)}"'
            f"{closed}/>"
        )

    def text(self) -> str:
        """Return the SVG file."""
        box = " ".join(map(_number, self.box))
        gradients = [body.replace("@", name) for body, name in self._gradients.items()]
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" viewBox="{box}">',
            f"<metadata>{''.join(self._flowers)}</metadata>",
            "<defs>",
            *gradients,
            "</defs>",
            '<g stroke-linejoin="round">',
            *self._shapes,
            "</g>",
            "</svg>",
        ]
        return "\n".join(lines) + "\n"

    def _path(self, path: str, paint: str, opacity: float) -> None:
        if path:
            fade = f' opacity="{_number(opacity, 3)}"' if opacity < 1 else ""
            self._shapes.append(f'<path d="{path}" {paint}{fade}/>')

    def _gradient(self, tag: str, place: str, stops: Sequence[Stop]) -> str:
        body = ""
        for even, stop in zip(fractions(len(stops)), stops, strict=True):
            colour, opacity, *offset = (stop, 1.0) if isinstance(stop, str) else stop
            fade = f' stop-opacity="{_number(opacity, 3)}"' if opacity < 1 else ""
            at = _number(offset[0] if offset else even, 2)
            body += f'<stop offset="{at}" stop-color="{colour}"{fade}/>'
        element = f'<{tag} id="@" gradientUnits="userSpaceOnUse" {place}>{body}</{tag}>'
        return f"url(#{self._gradients.setdefault(element, f'g{len(self._gradients)}')})"
