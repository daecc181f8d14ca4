"""A point in the plane is a complex number, with y growing downwards as in SVG."""

import cmath
import math
from collections.abc import Sequence
from random import Random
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
    """Return `count` evenly spaced values, both ends included. A single value is the middle."""
    if count == 1:
        return [(start + stop) / 2]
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


def ribbon(knots: Sequence[Vector], widths: Sequence[float]) -> list[Vector]:
    """Return the outline of a band that follows `knots`, its width easing through `widths`."""
    stations = fractions(max(2 * len(knots) - 1, len(widths)))
    spine = [along(knots, t) for t in stations]
    reach = [tangent(knots, t) * 0.5j * along(widths, t) for t in stations]
    right = [p + r for p, r in zip(spine, reach, strict=True)]
    left = [p - r for p, r in zip(spine, reach, strict=True)]
    return [right[0], *right, right[-1], left[-1], *left[::-1], left[0]]


def mirrored(points: Sequence[Vector]) -> list[Vector]:
    """Return the points reflected in the vertical axis."""
    return [-p.conjugate() for p in points]


def symmetric(right_half: Sequence[Vector]) -> list[Vector]:
    """Return a closed outline from its right half, which starts and ends on the axis."""
    return [*right_half, *mirrored(right_half[-2:0:-1])]


def jitter(rng: Random, reach: float) -> Vector:
    """Return a random step of at most `reach` along each axis."""
    return complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach))
