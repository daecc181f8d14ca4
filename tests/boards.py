"""Small pictures of boards, random puzzles, and the published puzzles if they are at hand."""

import itertools
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from aqre.engine.grid import Grid, each, first
from aqre.engine.marks import Marks
from aqre.engine.orientation import turns_of
from aqre.engine.puzzle import Borders, Puzzle, Region
from aqre.engine.rules import Variant
from aqre.engine.search import Search

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "puzzles" / "real.jsonl"


def puzzle_of(picture, *variants, **clues):
    """`puzzle_of("aab/ccb", a=1)`: one letter a cell or `*` a hole, `/` between rows."""
    rows = picture.replace("/", " ").split()
    grid = Grid(len(rows[0]), len(rows))
    areas = {}
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            areas[label] = areas.get(label, 0) | 1 << grid.cell(r, c)
    grid = Grid(grid.width, grid.height, areas.pop("*", 0))
    regions = [Region(cells, clues.get(k)) for k, cells in areas.items()]
    return Puzzle.from_regions(grid, regions).with_variants(variants)


def without_each_number(puzzle):
    regions = puzzle.regions
    return [
        replace(puzzle, regions=(*regions[:i], Region(region.cells), *regions[i + 1 :]))
        for i, region in enumerate(regions)
        if region.number is not None
    ]


def marks_of(puzzle, picture):
    return Marks.from_rows(puzzle.grid, picture.replace("/", " ").split())


def random_puzzle(rng, width, height):
    """Random borders and numbers: it may have no solution, one or many."""
    grid = Grid(width, height)

    def some(share):
        return sum(1 << cell for cell in each(grid.all) if rng.random() < share)

    rooms = Borders(some(0.6), some(0.6)).rooms(grid)
    shaded = some(0.55)
    return Puzzle.from_regions(
        grid,
        [Region(r, (r & shaded).bit_count() if rng.random() < 0.6 else None) for r in rooms],
    )


MIXES = [mix for size in range(5) for mix in itertools.combinations(Variant, size)]


def random_variant(rng, width, height, variants, holes=0.0):
    """With about this share of holes. It is drawn round a shading that keeps the variants, and
    the other rules if that comes easily, so that many have solutions."""
    box, cut = Grid(width, height), 0
    for row in range(height):
        cells = [1 << box.cell(row, column) for column in range(width)]
        count = min(width - 1, sum(rng.random() < holes for _ in cells))
        count += Variant.BALANCE in variants and (width - count) % 2
        cut |= sum(rng.sample(cells, count if count < width or row else count - 2))
    grid = Grid(width, height, cut)

    def some(share):
        return sum(1 << cell for cell in each(grid.all) if rng.random() < share)

    bare = Puzzle.on_ground(grid, {}).with_variants(set(variants) & {Variant.BALANCE})
    start = some(1.5 / width / height)
    found = Search(bare).complete(Marks(start, some(0.15) & ~start))
    shaded = found.shaded if found else some(0.55)
    unlike = Borders.between(grid, [shaded])
    share = 0.75 if Variant.SYMMETRY in variants else 0.55
    borders = [some(share), some(share)]
    if Variant.BORDERS in variants:
        borders = [own & edges for own, edges in zip(borders, unlike, strict=True)]
    if Variant.PAINT in variants:
        borders = [own | edges for own, edges in zip(borders, unlike, strict=True)]
    rooms = Borders(*borders).rooms(grid)
    clues = {first(r): (r & shaded).bit_count() for r in rooms if rng.random() < 0.5}
    return Puzzle.from_borders(grid, Borders(*borders), clues).with_variants(variants)


@cache
def legal_shadings(grid):
    empty = Puzzle.from_regions(grid, [Region(grid.all)])
    choices = itertools.product(*((0, 1 << cell) for cell in each(grid.all)))
    boards = (Marks(shaded, grid.all ^ shaded) for shaded in map(sum, choices))
    return [board for board in boards if empty.constraints.is_solved(board)]


def published(name=PUBLISHED.name):
    """The published puzzles' records. Skips the calling test where they are absent."""
    if not PUBLISHED.exists():
        pytest.skip("the published puzzles belong to their setters and are not in this checkout")
    return [
        json.loads(line)
        for line in PUBLISHED.with_name(name).read_text(encoding="utf-8").splitlines()
    ]


def orientations(puzzle):
    return [turn.puzzle(puzzle) for turn in turns_of(puzzle)]
