"""The reference solver is a plain backtracker and a validator, with no code from the engine.

A puzzle is a rectangle of region labels, in which -1 is a hole, and a number for some of the
labels. A shading is a list of row strings, `#` for shaded, `.` for white and `*` for a hole. The
backtracker only discards what plainly breaks a rule, and every shading that it finds must also pass
the validator.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

Labels = Sequence[Sequence[int]]
RowColumn = tuple[int, int]
Area = list[RowColumn]
Colouring = tuple[int, int]
"""A colouring is the dark cells and the light ones so far."""
HOLE = -1


class TooHard(Exception):
    """The search ran past `max_guesses`."""


class Extra(NamedTuple):
    """This is what a variant adds to a puzzle."""

    variants: Collection[str] = ()
    walls: Collection[tuple[RowColumn, RowColumn]] = ()
    """These borders lie inside a region. Each is the cell before it and the cell after."""


PLAIN = Extra()


def _demands(
    labels: Labels, numbers: Mapping[int, int], extra: Extra
) -> tuple[list[tuple[Area, float]], list[Area]]:
    """Return the areas that hold so many shaded cells, and those that are all of one colour."""
    rows = [
        [(y, x) for x, label in enumerate(row) if label != HOLE] for y, row in enumerate(labels)
    ]
    rooms = defaultdict[int, Area](list)
    cells = set(chain(*rows))
    for y, x in cells:
        rooms[labels[y][x]].append((y, x))
    alike = list(rooms.values()) if "paint" in extra.variants else []
    totals: list[tuple[Area, float]] = []
    if "balance" in extra.variants:
        totals += ((row, len(row) / 2) for row in rows)
    for y, x in cells:
        room = rooms[labels[y][x]]
        if "symmetry" in extra.variants:
            ys, xs = zip(*room, strict=True)
            if (twin := (min(ys) + max(ys) - y, min(xs) + max(xs) - x)) in room:
                alike.append([(y, x), twin])
            else:
                totals.append(([(y, x)], 0))
        if "borders" in extra.variants:
            for other in ((y, x + 1), (y + 1, x)):
                if other in cells and (other not in room or ((y, x), other) in extra.walls):
                    totals.append(([(y, x), other], 1))
    return totals + [(rooms[label], number) for label, number in numbers.items()], alike


def is_legal(
    labels: Labels, numbers: Mapping[int, int], rows: Sequence[str], extra: Extra = PLAIN
) -> bool:
    """Say whether a full shading keeps every rule."""
    shape = [[label == HOLE for label in row] for row in labels]
    if [[mark == "*" for mark in row] for row in rows] != shape or set("".join(rows)) - set("#.*"):
        return False
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    if any("####" in line or "...." in line for line in [*rows, *columns]):
        return False
    totals, alike = _demands(labels, numbers, extra)
    shaded = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    if any(len(shaded.intersection(area)) != number for area, number in totals):
        return False
    if any(len({rows[y][x] for y, x in area}) > 1 for area in alike):
        return False
    reached = [shaded.pop()] if shaded else []
    for y, x in reached:
        beside = shaded & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        shaded -= beside
        reached += beside
    return not shaded


def solutions(
    labels: Labels,
    numbers: Mapping[int, int],
    limit: int | None = None,
    max_guesses: int | None = None,
    extra: Extra = PLAIN,
) -> list[list[str]]:
    """Return every solution, or the first `limit`. A guess is one cell tried in both colours."""
    board = _Board(labels, numbers, extra)
    found: list[list[str]] = []
    guesses = 0
    start = board.settle(0, 0, board.everything)
    pending = [start] if start else []
    while pending and (limit is None or len(found) < limit):
        dark, light = pending.pop()
        if dark | light == board.everything:
            rows = board.draw(dark)
            if is_legal(labels, numbers, rows, extra):
                found.append(rows)
            continue
        guesses += 1
        if max_guesses is not None and guesses > max_guesses:
            raise TooHard(f"no answer after {max_guesses} guesses")
        pending += board.split(dark, light)
    return found


class _Board:
    """A board holds sets of cells as ints, column after column, with a spare bit between them."""

    def __init__(self, labels: Labels, numbers: Mapping[int, int], extra: Extra) -> None:
        self.pitch = len(labels) + 1
        self.bits = [
            [(label != HOLE) << (x * self.pitch + y) for x, label in enumerate(row)]
            for y, row in enumerate(labels)
        ]
        self.cells = [bit for bit in chain(*self.bits) if bit]
        self.everything = sum(self.cells)
        totals, alike = _demands(labels, numbers, extra)
        self.totals = [(self._set_of(area), number) for area, number in totals]
        self.alike = list(map(self._set_of, alike))

    def _set_of(self, area: Area) -> int:
        return sum(self.bits[y][x] for y, x in set(area))

    def draw(self, dark: int) -> list[str]:
        return ["".join("#" if dark & b else "." if b else "*" for b in bits) for bits in self.bits]

    def split(self, dark: int, light: int) -> list[Colouring]:
        """Return what is left of a position once one open cell has been tried in both colours.

        Any cell would be correct. The best has a colour that fails at once, or else settles the
        most cells whichever colour it takes.
        """
        known = dark | light
        before = known.bit_count()
        best: list[Colouring] = []
        best_score = 0
        for index, bit in enumerate(self.cells):
            if bit & known:
                continue
            tries = self.settle(dark, light | bit, bit), self.settle(dark | bit, light, bit)
            alive = [position for position in tries if position]
            if len(alive) < 2:
                # The next failure is likely nearby, so the next scan starts here.
                self.cells = self.cells[index:] + self.cells[:index]
                return alive
            first, second = ((d | w).bit_count() - before for d, w in alive)
            if first * second > best_score:
                best, best_score = alive, first * second
        return best

    def settle(self, dark: int, light: int, fresh: int) -> Colouring | None:
        """Fill each cell that has one colour left, or give None if a rule is broken."""
        while fresh:
            known = dark | light
            for room, number in self.totals:
                if room & fresh:
                    least, most = (room & dark).bit_count(), (room & ~light).bit_count()
                    if not least <= number <= most:
                        return None
                    if least == number:
                        light |= room & ~dark
                    elif most == number:
                        dark |= room & ~light
            for area in self.alike:
                if area & dark:
                    dark |= area
                if area & light:
                    light |= area
            dark, light = dark | self._fourths(light), light | self._fourths(dark)
            if dark and dark | light == known:
                light |= self._sealed_off(dark, light)
            if dark & light:
                return None
            fresh = (dark | light) ^ known
        return dark, light

    def _fourths(self, same: int) -> int:
        """Return the cells that would make, or do make, four in a line with these."""
        cells = 0
        for one in (1, self.pitch):
            back, ahead = same << one, same >> one
            two_back, two_ahead = back & back << one, ahead & ahead >> one
            cells |= two_back & (same << 3 * one | ahead) | two_ahead & (same >> 3 * one | back)
        return cells & self.everything

    def _sealed_off(self, dark: int, light: int) -> int:
        """Return the cells that white walls keep from one of the shaded cells."""
        free = self.everything & ~light
        reached, edge = 0, 1 << dark.bit_length() - 1
        while edge:
            reached |= edge
            edge = (edge << 1 | edge >> 1 | edge << self.pitch | edge >> self.pitch) & free
            edge &= ~reached
        return free & ~reached
