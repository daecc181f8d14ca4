"""The front of a booklet: its cover, and the rules with a worked example."""

from collections import Counter
from collections.abc import Sequence

from aqre.content import catalog
from aqre.engine import walkthrough
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.formats.pack import DIFFICULTIES
from aqre_tools.printing import figure, layout, steps
from aqre_tools.printing.layout import MARGIN, PageStyle
from aqre_tools.printing.sheet import Box, Face, Ink, Sheet, Words, moved, paragraph, words

_RULES = (
    "Shade some cells and leave the others white, so that three rules hold.\n"
    "1. Thick borders cut the grid into regions. A region with a number holds exactly that many "
    "shaded cells. One without a number may hold any amount.\n"
    "2. All shaded cells form one group, joined edge to edge. Corners do not join.\n"
    "3. No row or column has four shaded cells in a run, or four white ones. "
    "A border does not break a run."
)
_EXAMPLE = "It helps to put a dot in each cell that must be white. New marks are framed."
_EXAMPLE_LEVEL = 4
"""The first level of the campaign that needs all three rules."""


def cover(
    title: str,
    author: str,
    puzzles: Sequence[Puzzle],
    difficulties: Sequence[str | None],
    paper: tuple[float, float],
) -> Sheet:
    width, height = paper
    room, grid = width - 2 * MARGIN - 40, puzzles[0].grid

    def centred(text: str, share: float, size: float, face: Face) -> Words:
        return words(text, width / 2, height * share, size, face, room)._replace(align=0.5)

    counts = Counter(difficulties)
    spread = "  ·  ".join(f"{counts[word]} {word}" for word in DIFFICULTIES if counts[word])
    count = "An Aqre puzzle" if len(puzzles) == 1 else f"{len(puzzles)} Aqre puzzles"
    cell = min(300 / max(grid.width, grid.height), 48)
    corner = (width - grid.width * cell) / 2, height * 0.56 - grid.height * cell / 2
    lines = paragraph(title, 0, 0, 36, room, Face.TITLE)[:3]
    ink: list[Ink] = [
        *(
            centred(line.text, 0.22 - 0.052 * (len(lines) - 1 - n), 36, Face.TITLE)
            for n, line in enumerate(lines)
        ),
        Box(width / 2 - 30, height * 0.25, 60, 0.8),
        centred(count + (author and f" by {author}"), 0.29, 15, Face.CREDIT),
        *figure.board(puzzles[0], BLANK, *corner, cell),
        centred(spread, 0.82, 12, Face.TEXT),
        centred("Aqre was invented by Eric Fox.", 0.92, 10, Face.CREDIT),
    ]
    return Sheet(width, height, [mark for mark in ink if not isinstance(mark, Words) or mark.text])


def rules(paper: tuple[float, float], puzzles: Sequence[Puzzle]) -> Sheet:
    """The example is the first step of each kind in a small puzzle, and then its answer."""
    (width, height), puzzle = paper, catalog.campaign()[_EXAMPLE_LEVEL - 1].puzzle
    room, marks = width - 2 * MARGIN, BLANK
    shown: dict[str, steps.Panel] = {}
    for step in walkthrough.steps(puzzle):
        if step.technique not in shown and len(shown) < 4:
            shown[step.technique] = steps.key_step(puzzle, marks, step)
        marks = marks.plus(step.marks)
    start = steps.Panel("The puzzle", "It has one solution, which needs no guess.", BLANK)
    end = steps.Panel("Solved", "More steps of the same kinds fill the board.", marks)
    ink = layout.heading(PageStyle("How to play", (), (), 0, 0, 0), width)
    ink += (
        lines := paragraph(
            "\n".join((_RULES, *figure.full_rules(puzzles))), MARGIN, MARGIN + 34, 12, room
        )
    )
    y = lines[-1].baseline + 40
    ink += [Words("A worked example", MARGIN, y, 15, Face.TITLE)]
    ink += paragraph(_EXAMPLE, MARGIN, y + 6, 10.5, room)
    y += 40
    for row, row_height in steps.rows(puzzle, [start, *shown.values(), end], room, 200):
        ink += moved(row, MARGIN, y)
        y += row_height + 24
    return Sheet(width, height, ink)
