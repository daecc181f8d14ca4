"""This module plots the study's rates. No other needs matplotlib."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from aqre.saves.files import write_atomically
from aqre_tools.study.tables import Rate, Table

_PLOTTED = {
    "ladder": ("unique", "+probe", "+bridge"),
    "density": ("unique", "probe finishes"),
    "granularity": ("unique", "probe finishes"),
}
_OURS, _PUBLISHED = "#7a3b8f", "#4f7d4a"
_APART = 0.07


def plot(tables: Sequence[Table], folder: Path) -> None:
    for table in tables:
        if table.name in _PLOTTED:
            picture = BytesIO()
            _figure(table, _PLOTTED[table.name]).savefig(picture, format="png", dpi=110)
            write_atomically(folder / f"{table.name}.png", picture.getvalue())


def _figure(table: Table, headings: Sequence[str]) -> Figure:
    figure = Figure(figsize=(9, 3.3), layout="constrained")
    figure.suptitle(f"{table.title} (bars: 95% intervals)")
    for place, heading in enumerate(headings, start=1):
        axes = figure.add_subplot(1, len(headings), place)
        rates = [rate for rate in table.column(heading) if isinstance(rate, Rate)]
        ours = [(rate.percent, rate.interval) for rate in rates]
        theirs = [(rate.published, rate.published_interval) for rate in rates]
        for points, shift, colour, marker, label in (
            (ours, -_APART, _OURS, "o", "ours"),
            (theirs, _APART, _PUBLISHED, "s", "SEN LLC"),
        ):
            xs = [x + shift for x in range(len(points))]
            lows, highs = zip(*(interval for _, interval in points), strict=True)
            axes.vlines(xs, lows, highs, colors=colour)
            axes.plot(xs, [y for y, _ in points], marker, color=colour, label=label, markersize=5)
        axes.set_xticks(range(len(rates)), [str(row[0]) for row in table.rows])
        axes.set(title=heading, xlabel=table.header[0], ylabel="% of boards")
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False)
    return figure
