"""A table of the study has our figures, each beside the published one."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

_Z = NormalDist().inv_cdf(0.975)


def wilson(percent: float, total: int) -> tuple[float, float]:
    """Return the 95% score interval of a percentage, which stays honest at 0 and at 100."""
    share, pull = percent / 100, _Z * _Z / total
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return 100 * max(0.0, middle - half), 100 * min(1.0, middle + half)


class Rate(NamedTuple):
    """A rate is how often we saw something, beside the published percentage."""

    hits: int
    total: int
    published: float
    published_total: int

    @property
    def percent(self) -> float:
        return 100 * self.hits / self.total

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.percent, self.total)

    @property
    def published_interval(self) -> tuple[float, float]:
        return wilson(self.published, self.published_total)

    @property
    def differs(self) -> bool:
        """Tell whether the gap is more than the two samples' errors, added in quadrature
        (Newcombe)."""
        gap = self.percent - self.published
        ours = self.percent - self.interval[0 if gap > 0 else 1]
        theirs = self.published - self.published_interval[1 if gap > 0 else 0]
        return abs(gap) > hypot(ours, theirs) + 1e-9

    def __str__(self) -> str:
        low, high = self.interval
        mark = "†" if self.differs else ""
        return f"{self.percent:.1f} ({low:.1f}–{high:.1f}) [{self.published:.1f}]{mark}"


class Value(NamedTuple):
    """A value is one of our figures that is no rate, beside the published one."""

    ours: float | str
    published: float | str

    def __str__(self) -> str:
        ours = f"{self.ours:.1f}" if isinstance(self.ours, float) else self.ours
        return f"{ours} [{self.published}]"


Datum: TypeAlias = Rate | Value | str | int | float
Row: TypeAlias = Sequence[Datum]
LEGEND = (
    "Published figures are in [brackets]. A rate is in percent, with its 95% interval in "
    "(parentheses). † marks a gap that sampling error does not explain."
)


class Table(NamedTuple):
    """A table has a `name` for its files and a `title` for its reader."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Row]
    faults: int = 0
    """So many figures that must agree do not."""

    def column(self, heading: str) -> Row:
        return [row[self.header.index(heading)] for row in self.rows]

    @property
    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        body = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
        return f"## {self.title}\n\n{body}"

    @property
    def data(self) -> dict[str, object]:
        rows = [dict(zip(self.header, map(_plain, row), strict=True)) for row in self.rows]
        return {"table": self.name, "title": self.title, "rows": rows, "faults": self.faults}


def _plain(figure: Datum) -> object:
    if isinstance(figure, Rate):
        return figure._asdict() | {"percent": figure.percent, "interval": figure.interval}
    return figure._asdict() if isinstance(figure, Value) else figure
