"""The game keeps unfinished attempts, to resume them, and won ones, until they are reviewed.

A board is written as its difference from the one before. Cells are numbered from 0 in reading
order, `;` parts one board from the next, and `/` parts the fields of one.

Format 1 has `hints`, `moves` and `steps`, the history up to the present. Format 2 lets a step
carry notes, and adds `redo` and `leap` (the rest of the history), `helped`, `nudged`, and the
record of the solve in `record_start`, `record_dropped` and `record`. Format 3 lets a link have up
to four cells, and format 4 lets the record say `mend`.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import pairwise
from operator import xor
from typing import NamedTuple

from aqre import formats
from aqre.content.packs import Entry
from aqre.engine.grid import MAX_SIDE, Cells, Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.formats.toml import Toml, string, typed
from aqre.language import later
from aqre.saves.mastery import now
from aqre.saves.store import Store, whole_table
from aqre.session.attempt import Attempt, Snapshot
from aqre.session.notes import MOST_LINKED, NO_NOTES, Link, Notes, Relation
from aqre.session.record import MOST_CHANGES, Cause, Change, Record

_VERSION = 4

_TWO_PLACES = later(
    "You played this puzzle in two places. These are the marks that went further, "
    "and Undo leads back through the others."
)


def worth_keeping(attempt: Attempt) -> bool:
    """Tell whether an attempt has something to come back to. Help that was taken counts."""
    begun = attempt.moves or attempt.marks.known or attempt.history.can_redo
    return bool(begun or attempt.notes != NO_NOTES or attempt.helped) and not attempt.solved


def to_table(attempt: Attempt) -> Toml:
    """Return an attempt as the table that is stored."""
    grid, history, record = attempt.puzzle.grid, attempt.history, attempt.record
    past = history.past
    steps = [_spell_step(grid, *pair) for pair in pairwise([Snapshot(), *past, *history.future])]
    return {
        "hints": attempt.hints,
        "moves": attempt.moves,
        "helped": attempt.helped,
        "nudged": _spell_cells(grid, attempt.nudged),
        "steps": ";".join(steps[: len(past)]),
        "redo": ";".join(steps[len(past) :]),
        "leap": history.leap,
        "record_start": _spell_colours(grid, BLANK, record.start),
        "record_dropped": record.dropped,
        "record": ";".join(_spell_change(grid, *pair) for pair in record.replay()),
    }


def parse(puzzle: Puzzle, table: Toml) -> Attempt:
    """Read an attempt of any format. A damaged one raises ValueError or KeyError."""
    grid = puzzle.grid
    past = _read_steps(grid, Snapshot(), typed(table["steps"], str))
    if not past:
        raise ValueError("there are no steps")
    attempt = Attempt(puzzle)
    future = _read_steps(grid, past[-1], string(table, "redo"))
    attempt.history.restore(past, future, _count(table.get("leap", 0)))
    attempt.hints, attempt.moves = _count(table["hints"]), _count(table["moves"])
    attempt.helped = typed(table.get("helped", False), bool)
    attempt.nudged = _read_cells(grid, string(table, "nudged"))
    # Format 1 does not say which moves were hints, so its record begins at the present board.
    attempt.record = Record(attempt.marks, dropped=attempt.moves)
    if table.get("format") != 1 and (record := _read_record(grid, table)).marks == attempt.marks:
        attempt.record = record
    return attempt


def _count(value: object) -> int:
    if (number := typed(value, int)) < 0:
        raise ValueError(f"{number} is not a count")
    return number


def _spell_cells(grid: Grid, cells: Cells) -> str:
    return " ".join(str(cell - cell // grid.stride) for cell in each(cells))


def _read_cells(grid: Grid, numbers: str) -> Cells:
    cells = {grid.cell(*divmod(number, grid.width)) for number in map(int, numbers.split())}
    if not all(cell >= 0 and grid.all >> cell & 1 for cell in cells):
        raise ValueError("a cell lies off the board")
    return sum(1 << cell for cell in cells)


def _spell_colours(grid: Grid, before: Iterable[Cells], after: Iterable[Cells]) -> str:
    """Spell the cells that changed for each colour: shaded and white, or those of the pencils."""
    return "/".join(_spell_cells(grid, changed) for changed in map(xor, before, after))


def _read_colours(grid: Grid, before: Iterable[Cells], fields: list[str]) -> tuple[Cells, ...]:
    after = tuple(old ^ _read_cells(grid, field) for old, field in zip(before, fields, strict=True))
    if sum(after).bit_count() != sum(map(int.bit_count, after)):
        raise ValueError("a cell has two colours")
    return after


def _read_marks(grid: Grid, before: Marks, fields: list[str]) -> Marks:
    return Marks(*_read_colours(grid, before, fields))


def _read_notes(grid: Grid, before: Notes, fields: list[str]) -> Notes:
    links = set(before.links)
    for words in filter(None, fields[-1].split(",")):
        relation, _, numbers = words.partition(" ")
        if not 2 <= (ends := _read_cells(grid, numbers)).bit_count() <= MOST_LINKED:
            raise ValueError("a link needs two to four cells")
        links ^= {Link(ends, Relation(relation))}
    return Notes(_read_colours(grid, before.pencils, fields[:-1]), tuple(sorted(links)))


@lru_cache(2 * MOST_CHANGES)  # Each save spells out only what is new.
def _spell_step(grid: Grid, before: Snapshot, after: Snapshot) -> str:
    """Spell the number of open trials, the marks, and any change to the pencils and the links."""
    step = f"{len(after.trials)}/{_spell_colours(grid, before.marks, after.marks)}"
    old, new = before.notes, after.notes
    if old == new:
        return step
    links = sorted(set(old.links) ^ set(new.links))
    spelled = ",".join(f"{link.relation} {_spell_cells(grid, link.cells)}" for link in links)
    return "/".join((step, _spell_colours(grid, old.pencils, new.pencils), spelled))


def _read_steps(grid: Grid, before: Snapshot, text: str) -> list[Snapshot]:
    snapshots = []
    for step in text.split(";") if text else ():
        depth, *fields = step.split("/")
        before = Snapshot(
            _read_marks(grid, before.marks, fields[:2]),
            (*before.trials, before.marks)[: _count(int(depth))],
            _read_notes(grid, before.notes, fields[2:]) if len(fields) > 2 else before.notes,
        )
        snapshots.append(before)
    return snapshots


@lru_cache(2 * MOST_CHANGES)
def _spell_change(grid: Grid, before: Marks, change: Change) -> str:
    marks, cause, trials, nudged = change
    return f"{cause}/{trials}/{nudged:d}/{_spell_colours(grid, before, marks)}"


def _read_record(grid: Grid, table: Toml) -> Record:
    start = _read_marks(grid, BLANK, typed(table["record_start"], str).split("/"))
    record = Record(start, _count(table["record_dropped"]))
    for change in filter(None, typed(table["record"], str).split(";")):
        cause, trials, nudged, *fields = change.split("/")
        marks = _read_marks(grid, record.marks, fields)
        record.add(Change(marks, Cause(cause), _count(int(trials)), nudged == "1"))
    return record


def _name_in(table: Toml) -> str:
    """Check an attempt on a board that has room for any, and return the name of its puzzle."""
    parse(Puzzle.on_ground(Grid(MAX_SIDE, MAX_SIDE), {}), table)
    return typed(table["name"], str)


ATTEMPT = whole_table(_VERSION, _name_in)
ATTEMPT_FILE = r"[0-9a-f]{20}[\w.-]*\.toml"
"""The name begins with the puzzle's fingerprint. More follows in an attempt from elsewhere."""


def fingerprint_in(file: str) -> str:
    return file.removeprefix("attempts/").partition(".")[0]


class Unfinished:
    """This keeps an attempt for each puzzle that the player has begun and not won."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def begun(self) -> set[str]:
        """Return the fingerprints of the puzzles that have an attempt."""
        return set(map(fingerprint_in, self._files()))

    def has(self, puzzle: Puzzle) -> bool:
        return bool(self._files(puzzle.fingerprint))

    def load(self, puzzle: Puzzle) -> Attempt | None:
        """Return the puzzle's longest attempt, with the moves of any other in its history."""
        kind = whole_table(_VERSION, partial(parse, puzzle))
        found = {file: self._store.load(file, kind) for file in self._files(puzzle.fingerprint)}
        attempts = sorted(filter(None, found.values()), key=lambda attempt: -attempt.moves)
        for other in attempts[1:]:
            if attempts[0].take_in(other):
                self._store.report(" ".join(found), _TWO_PLACES)
        return next(iter(attempts), None)

    def keep(self, entry: Entry, attempt: Attempt, *, durable: bool) -> bool:
        """Save an attempt, or forget one not worth keeping. Return False if the save is owed."""
        fingerprint = entry.puzzle.fingerprint
        if not worth_keeping(attempt):
            self.forget(fingerprint)
            return True
        file, table = f"attempts/{fingerprint}.toml", to_table(attempt)
        is_saved = self._store.save(file, _VERSION, {"name": entry.name} | table, durable=durable)
        if durable:
            self.forget(fingerprint, but=file)
        return is_saved

    def forget(self, fingerprint: str, but: str = "") -> None:
        for file in self._files(fingerprint):
            if file != but:
                self._store.write(file, None)

    def latest(self, find: Callable[[str, str], Entry | None]) -> Entry | None:
        """Return the puzzle last left unfinished, of those that `find` has."""
        for file in self._store.newest_first(self._files()):
            name = self._store.load(file, ATTEMPT)
            if name and (entry := find(name, fingerprint_in(file))):
                return entry
        return None

    def _files(self, fingerprint: str = "") -> list[str]:
        return self._store.names("attempts/", f"(?={fingerprint}){ATTEMPT_FILE}")


class UncountedWin(NamedTuple):
    """A win is kept until its review is in the journal, which may be a launch later."""

    attempt: Attempt
    when: int
    """The journal enters it at this time, so that counting it twice changes nothing."""


def _parse_win(table: Toml) -> UncountedWin:
    puzzle = formats.read(typed(table["link"], str)).puzzle
    return UncountedWin(parse(puzzle, table), typed(table.get("when", now()), int))


WIN = whole_table(_VERSION, _parse_win)


def win_files(store: Store) -> list[str]:
    return store.names("wins/", r"[\w.-]+\.toml")


def keep_win(store: Store, attempt: Attempt) -> str:
    """Store a win for the journal, and return the name of its file."""
    table = {"when": now(), "link": formats.text_of(attempt.puzzle)}
    file = store.new_name("wins/win", ".toml")
    store.save(file, _VERSION, table | to_table(attempt), durable=False)
    return file
