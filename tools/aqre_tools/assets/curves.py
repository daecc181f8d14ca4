"""These are the curves of the art, and the blade from which every petal and leaf is made.

A point in the plane is a complex number, with y growing downwards as in SVG.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

Vector = complex
_Value = TypeVar("_Value", float, complex)


def heading(degrees: float) -> Vector:
    """Return the unit step at a compass bearing: 0 is up, 90 is right."""
    return cmath.rect(1, math.radians(degrees - 90))


def bearing(step: Vector) -> float:
    """Return the compass bearing of a step."""
    return math.degrees(cmath.phase(step)) + 90


def fractions(count: int, start: float = 0, stop: float = 1) -> list[float]:
    """Return `count` evenly spaced values, both ends included."""
    return [start + (stop - start) * i / (count - 1) for i in range(count)]


def along(knots: Sequence[_Value], t: float) -> _Value:
    """Return the Catmull-Rom spline through evenly spaced knots, at `t` from 0 to 1."""
    position = t * (len(knots) - 1)
    i = max(0, min(int(position), len(knots) - 2))
    u = position - i
    b, c = knots[i], knots[i + 1]
    a = knots[i - 1] if i else 2 * b - c
    d = knots[i + 2] if i + 2 < len(knots) else 2 * c - b
    return b + u / 2 * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)))


def tangent(knots: Sequence[Vector], t: float) -> Vector:
    """Return the unit direction of the spline through `knots` at `t`."""
    step = along(knots, t + 0.002) - along(knots, t - 0.002)
    return step / abs(step)


def ribbon(knots: Sequence[Vector], *widths: float) -> list[Vector]:
    """Return the outline of a band that follows `knots`, its width easing through `widths`."""
    stations = fractions(max(2 * len(knots) - 1, len(widths)))
    right, left = (
        [along(knots, t) + tangent(knots, t) * side * along(widths, t) for t in stations]
        for side in (0.5j, -0.5j)
    )
    return [right[0], *right, right[-1], left[-1], *left[::-1], left[0]]


def mirrored(points: Sequence[Vector]) -> list[Vector]:
    """Return the points reflected in the vertical axis."""
    return [-p.conjugate() for p in points]


def symmetric(right_half: Sequence[Vector]) -> list[Vector]:
    """Return a closed outline from its right half, which starts and ends on the axis."""
    return [*right_half, *mirrored(right_half[-2:0:-1])]


# A blade's profile gives its widths from base to tip, as shares of the greatest width.
Profile = Sequence[float]
OVAL: Profile = (0.16, 0.5, 0.86, 1, 0.86, 0.48, 0)
POINTED: Profile = (0.2, 0.54, 0.92, 1, 0.66, 0.22, 0)
ROUND: Profile = (0.1, 0.26, 0.7, 1, 0.91, 0.52, 0)
FAN: Profile = (0.1, 0.17, 0.46, 0.88, 1, 0.64, 0)
LANCE: Profile = (0.3, 0.66, 1, 0.92, 0.5, 0.14, 0)
STRAP: Profile = (0.6, 0.78, 0.98, 1, 0.74, 0.28, 0)
TONGUE: Profile = (0.3, 0.44, 0.76, 1, 0.92, 0.52, 0)
TAILED: Profile = (0.5, 0.9, 1, 0.52, 0.1, 0.05, 0.035, 0.02, 0)
NEEDLE: Profile = (0.7, 1, 0.92, 0.55, 0.24, 0.08, 0)


@dataclass(frozen=True)
class Blade:
    """A blade is a surface: `t` runs from base (0) to tip (1), `s` from edge (-1) to edge (1)."""

    angle: float
    length: float
    width: float
    profile: Profile = OVAL
    base: Vector = 0
    bend: float = 0  # degrees turned between base and tip
    ruffle: float = 0  # depth of the waves in the edge
    waves: int = 5  # on each side
    twist: float = 0  # half turns about the spine

    @property
    def twin(self) -> "Blade":
        """Return the blade's opposite number, which is a little unlike it, as in life."""
        return replace(
            self,
            angle=2.5 - self.angle,
            base=-self.base.conjugate(),
            bend=-self.bend * 0.9,
            length=self.length * 0.98,
        )

    def at(self, t: float, s: float = 0) -> Vector:
        """Return the point of the surface at (t, s)."""
        # Profiles are spaced like a cosine, closer at the ends, so that tips can be round.
        station = math.acos(1 - 2 * max(0, min(t, 1))) / math.pi
        half = max(0, along(self.profile, station)) * self.width / 2
        half *= 0.22 + 0.78 * abs(math.cos(math.pi * self.twist * t))
        return along(self._spine, t) + heading(self.angle + self.bend * t + 90) * half * s

    def edge(self, side: int) -> list[Vector]:
        """Return one edge, from base to tip."""
        count = 4 * self.waves + 1 if self.ruffle else 13 if self.twist else len(self.profile) + 2
        points = []
        for i, station in enumerate(fractions(count)):
            t = (1 - math.cos(math.pi * station)) / 2
            point = self.at(t, side)
            outwards = point - self.at(t * 0.72)
            wave = math.sin(i * math.pi / 2 + 1.1 * math.sin(i * 0.6 + side + self.angle))
            depth = self.ruffle * min(1, 2 * t, (count - 1 - i) / 2)
            points.append(point + outwards / (abs(outwards) + 1) * wave * depth)
        return points

    @property
    def outline(self) -> list[Vector]:
        """Return the closed outline."""
        return self.edge(1) + self.edge(-1)[-2::-1]

    @property
    def midrib(self) -> list[Vector]:
        """Return a few points along the middle, from base to tip."""
        return [self.at(t) for t in fractions(5)]

    @cached_property
    def _spine(self) -> list[Vector]:
        points = [self.base]
        for t in fractions(8, 1 / 16, 15 / 16):
            points.append(points[-1] + heading(self.angle + self.bend * t) * self.length / 8)
        return points
