"""A blade is the one shape from which every petal, sepal, lip and leaf is made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aqre_tools.assets.curves import Vector, along, fractions, heading

# Widths from base to tip, as shares of the greatest width.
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

    def pair(self) -> tuple["Blade", "Blade"]:
        """Return this blade and its opposite number, a little unlike it, as in life."""
        twin = replace(
            self,
            angle=2.5 - self.angle,
            base=-self.base.conjugate(),
            bend=-self.bend * 0.9,
            length=self.length * 0.98,
        )
        return twin, self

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
            outwards = point - self.at(t * 0.72, 0)
            wave = math.sin(i * math.pi / 2 + 1.1 * math.sin(i * 0.6 + side + self.angle))
            depth = self.ruffle * min(1, 2 * t, (count - 1 - i) / 2)
            points.append(point + outwards / (abs(outwards) + 1) * wave * depth)
        return points

    def outline(self) -> list[Vector]:
        """Return the closed outline."""
        return self.edge(1) + self.edge(-1)[-2::-1]

    @property
    def midrib(self) -> list[Vector]:
        """Return a few points along the middle, from base to tip."""
        return [self.at(t) for t in fractions(5)]

    @cached_property
    def _spine(self) -> list[Vector]:
        points = [complex(self.base)]
        for t in fractions(8, 1 / 16, 15 / 16):
            points.append(points[-1] + heading(self.angle + self.bend * t) * self.length / 8)
        return points
