"""The reference solver is a plain backtracker and a validator, with no code from the engine.

A puzzle is a rectangle of region labels, in which -1 is a hole, and a number for some of the
labels. A shading is a list of row strings, `#` for shaded, `.` for white and `*` for a hole. The
backtracker only discards what plainly breaks a rule, and every shading that it finds must also pass
the validator.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

Labels = Sequence[Sequence[int]]
RowColumn = tuple[int, int]
HOLE = -1


class TooHard(Exception):
    """The search ran past `max_guesses`."""


class Extra(NamedTuple):
    """This is what a variant adds to a puzzle."""

    variants: Collection[str] = ()
    walls: Collection[tuple[RowColumn, RowColumn]] = ()
    """These borders lie inside a region. Each is the cell before it and the cell after."""


PLAIN = Extra()


def _demands(labels: Labels, extra: Extra) -> Iterator[tuple[RowColumn, RowColumn | None, bool]]:
    """Yield two cells, and whether they are alike. None stands for a cell that is always white."""
    rooms: dict[int, list[RowColumn]] = {}
    for y, x in product(range(len(labels)), range(len(labels[0]))):
        if labels[y][x] != HOLE:
            rooms.setdefault(labels[y][x], []).append((y, x))
    label = {place: name for name, room in rooms.items() for place in room}
    for (y, x), name in label.items():
        room = rooms[name]
        if "paint" in extra.variants:
            yield (y, x), room[0], True
        if "symmetry" in extra.variants:
            ys, xs = zip(*room, strict=True)
            twin = min(ys) + max(ys) - y, min(xs) + max(xs) - x
            yield (y, x), twin if twin in room else None, True
        for other in ((y, x + 1), (y + 1, x)) if "borders" in extra.variants else ():
            if other in label and (label[other] != name or ((y, x), other) in extra.walls):
                yield (y, x), other, False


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
    if "balance" in extra.variants and any(row.count("#") != row.count(".") for row in rows):
        return False
    for (y, x), other, alike in _demands(labels, extra) if extra.variants else ():
        if (rows[y][x] == (rows[other[0]][other[1]] if other else ".")) != alike:
            return False
    shaded = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    counts = Counter(labels[y][x] for y, x in shaded)
    if any(counts[label] != number for label, number in numbers.items()):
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
        rooms: Counter[int] = Counter()
        for row, bits in zip(labels, self.bits, strict=True):
            for label, bit in zip(row, bits, strict=True):
                rooms[label] += bit
        self.everything = sum(rooms.values())
        self.totals = [(rooms[label], number) for label, number in numbers.items()]
        self.cells = [bit for bits in self.bits for bit in bits if bit]
        if "balance" in extra.variants:
            self.totals += [(sum(bits), sum(bits).bit_count() // 2) for bits in self.bits]
        self.pairs = []
        for (y, x), other, alike in _demands(labels, extra):
            if other:
                self.pairs.append((self.bits[y][x] | self.bits[other[0]][other[1]], alike))
            else:
                self.totals.append((self.bits[y][x], 0))

    def draw(self, dark: int) -> list[str]:
        return ["".join("#" if dark & b else "." if b else "*" for b in bits) for bits in self.bits]

    def split(self, dark: int, light: int) -> list[tuple[int, int]]:
        """Return what is left of a position once one open cell has been tried in both colours.

        Any cell would be correct. The best has a colour that fails at once, or else settles the
        most cells whichever colour it takes.
        """
        known = dark | light
        before = known.bit_count()
        best: list[tuple[int, int]] = []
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

    def settle(self, dark: int, light: int, fresh: int) -> tuple[int, int] | None:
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
            for pair, alike in self.pairs:
                if pair & fresh:
                    a, b = pair & dark, pair & light
                    if not alike and pair in (a, b):
                        return None
                    if alike:
                        dark |= pair if a else 0
                        light |= pair if b else 0
                    else:
                        dark |= pair ^ b if b else 0
                        light |= pair ^ a if a else 0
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
