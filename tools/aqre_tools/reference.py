"""A second opinion: a plain backtracker and a validator that share no code with the engine.

A puzzle is a rectangle of region labels and a number for some of the labels. A shading is a list
of row strings, `#` for shaded and `.` for white. The backtracker only discards what plainly breaks
a rule, and every shading that it finds must also pass the validator.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

Labels = Sequence[Sequence[int]]


class TooHard(Exception):
    """The search ran past `max_guesses`."""


def is_legal(labels: Labels, numbers: Mapping[int, int], rows: Sequence[str]) -> bool:
    """Whether a full shading keeps the three rules."""
    if [len(row) for row in rows] != [len(row) for row in labels] or set("".join(rows)) - set("#."):
        return False
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    if any("####" in line or "...." in line for line in [*rows, *columns]):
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
) -> list[list[str]]:
    """Every solution, or the first `limit` found. A guess is one cell tried in both colours."""
    board = _Board(labels, numbers)
    found: list[list[str]] = []
    guesses = 0
    start = board.settle(0, 0, board.everything)
    pending = [start] if start else []
    while pending and (limit is None or len(found) < limit):
        dark, light = pending.pop()
        if dark | light == board.everything:
            rows = board.draw(dark)
            if is_legal(labels, numbers, rows):
                found.append(rows)
            continue
        guesses += 1
        if max_guesses is not None and guesses > max_guesses:
            raise TooHard(f"no answer after {max_guesses} guesses")
        pending += board.split(dark, light)
    return found


class _Board:
    """Sets of cells as ints, column after column, with a spare bit between columns."""

    def __init__(self, labels: Labels, numbers: Mapping[int, int]) -> None:
        self.pitch = len(labels) + 1
        self.bits = [
            [1 << (x * self.pitch + y) for x in range(len(row))] for y, row in enumerate(labels)
        ]
        rooms: Counter[int] = Counter()
        for row, bits in zip(labels, self.bits, strict=True):
            for label, bit in zip(row, bits, strict=True):
                rooms[label] += bit
        self.everything = sum(rooms.values())
        self.totals = [(rooms[label], number) for label, number in numbers.items()]
        self.cells = [bit for bits in self.bits for bit in bits]

    def draw(self, dark: int) -> list[str]:
        return ["".join("#" if dark & bit else "." for bit in bits) for bits in self.bits]

    def split(self, dark: int, light: int) -> list[tuple[int, int]]:
        """What is left of a position once one open cell has been tried in both colours.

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
            dark, light = dark | self._fourths(light), light | self._fourths(dark)
            if dark and dark | light == known:
                light |= self._sealed_off(dark, light)
            if dark & light:
                return None
            fresh = (dark | light) ^ known
        return dark, light

    def _fourths(self, same: int) -> int:
        """The cells that would make, or do make, four in a line with these."""
        cells = 0
        for one in (1, self.pitch):
            back, ahead = same << one, same >> one
            two_back, two_ahead = back & back << one, ahead & ahead >> one
            cells |= two_back & (same << 3 * one | ahead) | two_ahead & (same >> 3 * one | back)
        return cells & self.everything

    def _sealed_off(self, dark: int, light: int) -> int:
        """The cells that white walls keep from one of the shaded cells."""
        free = self.everything & ~light
        reached, edge = 0, 1 << dark.bit_length() - 1
        while edge:
            reached |= edge
            edge = (edge << 1 | edge >> 1 | edge << self.pitch | edge >> self.pitch) & free
            edge &= ~reached
        return free & ~reached
