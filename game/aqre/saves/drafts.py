"""Each of the editor's drafts has a file of its own, and a setting names the one on the table.

Format 2 of a draft added marks and locks, format 3 holes and variants, and format 4 the puzzle's
words and more about its origin.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from aqre.engine.grid import Cell, Cells, Grid
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.variants import variants_named
from aqre.formats.toml import Toml, typed
from aqre.saves.belongings import Belongings
from aqre.saves.store import Store, toml_of, whole_table
from aqre.session.draft import Draft

_VERSION = 4


class Origin(NamedTuple):
    """An origin is the puzzle of My puzzles that a draft came from, as that was at the time."""

    name: str = ""
    place: int = 0
    title: str = ""
    digest: str = ""


class StoredDraft(NamedTuple):
    """This is a draft with all else that its file holds."""

    draft: Draft
    origin: Origin
    notes: Toml
    """These are the puzzle's own words, such as its `rules` and its `source`."""

    def data(self) -> bytes:
        """Write borders, marks, locks and holes as pictures, and clues as [row, column, clue]."""
        draft = self.draft
        grid, box = draft.grid, draft.box
        table = {
            "format": _VERSION,
            "title": draft.title,
            "author": draft.author,
            "width": grid.width,
            "height": grid.height,
            "right": _picture(box, draft.borders.right, "|"),
            "below": _picture(box, draft.borders.below, "_"),
            "clues": [[*(n + 1 for n in grid.place(cell)), clue] for cell, clue in draft.clues],
            "marks": draft.marks.rows(grid),
            "locks": _picture(box, draft.locks, "x"),
            "holes": _picture(box, grid.holes, "*"),
            "variants": draft.variants,
        }
        origin = self.origin._asdict()
        return toml_of(_VERSION, {"origin": origin, "notes": self.notes, "draft": table})


def _parse(stored: Toml) -> StoredDraft:
    table, origin = stored["draft"], stored["origin"]
    box = grid = Grid(typed(table["width"], int), typed(table["height"], int))
    borders = Borders(_drawn(box, table["right"], "|"), _drawn(box, table["below"], "_"))
    draft = Draft(box, borders.inside(box), (), str(table["title"]), str(table["author"]))
    if table["format"] > 2:
        grid = replace(box, holes=_drawn(box, table["holes"], "*"))
        draft = replace(draft, grid=grid, variants=variants_named(table["variants"]))
    if table["format"] > 1:
        locks = _drawn(box, table["locks"], "x") & grid.all
        draft = replace(draft, marks=Marks.from_rows(grid, table["marks"]), locks=locks)
    clues = tuple(sorted(dict(_clue(grid, *entry) for entry in table["clues"]).items()))
    if isinstance(origin, str):
        origin = Origin(origin)
    else:
        origin = Origin(*(typed(origin[k], type(v)) for k, v in Origin._field_defaults.items()))
    return StoredDraft(replace(draft, clues=clues), origin, dict(stored.get("notes", {})))


def _picture(box: Grid, cells: Cells, sign: str) -> list[str]:
    """Return rows of text, with a sign for each of these cells and a dot for each other."""
    return [
        "".join(sign if cells >> box.cell(row, c) & 1 else "." for c in range(box.width))
        for row in range(box.height)
    ]


def _drawn(box: Grid, rows: list[str], sign: str) -> Cells:
    """Return the cells that have a sign in rows that `_picture` made."""
    cells = sum(1 << cell for cell, one in enumerate(".".join(rows)) if one == sign)
    if rows != _picture(box, cells, sign):
        raise ValueError("a picture does not fit the board")
    return cells


def _clue(grid: Grid, row: int, column: int, clue: Any) -> tuple[Cell, Clue]:
    cell = grid.cell(row - 1, column - 1)
    is_clue = clue == "?" or (type(clue) is int and clue >= 0)
    if not (is_clue and 0 < column <= grid.width and grid.all >> cell & 1):
        raise ValueError("a clue is not a number on the board")
    return cell, clue


DRAFT = whole_table(_VERSION, _parse)


def draft_files(store: Store) -> list[str]:
    """List the drafts' files, newest first. Earlier releases kept one outside their folder."""
    pattern = r"[\w.-]*\.toml"
    return store.newest_first(store.names("", f"draft{pattern}") + store.names("drafts/", pattern))


def file_on_table(belongings: Belongings) -> str | None:
    files = draft_files(belongings.store)
    chosen = belongings.settings.now.draft
    return chosen if chosen in files else next(iter(files), None)


def _parse_locks(table: Toml) -> dict[str, list[int]]:
    return {key: [typed(n, int) for n in row] for key, row in table["regions"].items()}


LOCKS_FILE, LOCKS = "locks.toml", whole_table(1, _parse_locks)
"""This file has the places of each fingerprint's locked regions. No shared puzzle has locks."""


def locks_of(store: Store, puzzle: Puzzle) -> Cells:
    places = (store.load(LOCKS_FILE, LOCKS) or {}).get(puzzle.fingerprint, ())
    return sum(r.cells & -r.cells for place, r in enumerate(puzzle.regions) if place in places)


def keep_locks(store: Store, fingerprint: str, places: set[int]) -> None:
    stored = store.load(LOCKS_FILE, LOCKS) or {}
    if set(stored.get(fingerprint, ())) != places:
        store.save(LOCKS_FILE, LOCKS.version, {"regions": stored | {fingerprint: sorted(places)}})
