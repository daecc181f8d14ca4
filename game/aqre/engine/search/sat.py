"""MiniCard, from python-sat: a SAT solver that also takes "at most so many of these".

Cell `c` is variable `c + 1`, true when shaded, so a model reads back as a set of cells.

This calls python-sat's extension module, not its Python classes. Those double the cost of a
clause, and swap the process's Ctrl-C handler for one that turns an interrupt into another error.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, count
from struct import Struct
from typing import TypeAlias

import pysolvers

from aqre.engine.grid import Cells
from aqre.engine.marks import Marks

Lit: TypeAlias = int
"""A variable, or minus one for its opposite."""

SLICE = 100
"""The conflicts in one run of the solver. Runs on a hard formula grow to ten times that."""
LONG = 200
"""A long count makes long learned clauses: each so many literals add a step to a conflict."""
PROPAGATIONS = 150
"""How many propagations cost one step."""

_DIGIT_TO_FLAG = bytes.maketrans(b"01", b"\0\1")
_TOP_BYTE_TO_DIGIT = b"1" * 128 + b"0" * 128


def variables(cells: Cells) -> list[Lit]:
    """The variables of these cells, in reading order."""
    if cells.bit_count() * 6 > cells.bit_length():
        return list(compress(count(1), bin(cells)[:1:-1].encode().translate(_DIGIT_TO_FLAG)))
    found = []
    while cells:
        found.append(last := cells.bit_length())
        cells ^= 1 << last - 1
    return found[::-1]


def literals(marks: Marks) -> list[Lit]:
    """What these marks say."""
    return variables(marks.shaded) + [-variable for variable in variables(marks.white)]


def denial(marks: Marks) -> list[Lit]:
    """The clause that one of these marks is wrong."""
    return literals(Marks(marks.white, marks.shaded))


class Solver:
    """A growing formula about the first `size` bits of a grid."""

    def __init__(self, size: int) -> None:
        self._handle = pysolvers.minicard_new()
        self._delete = partial(pysolvers.minicard_del, self._handle)
        self._size = size
        self._pack = Struct(f"<{size}i").pack
        self.add: Callable[[Sequence[Lit]], object] = partial(
            pysolvers.minicard_add_cl, self._handle
        )
        """Requires one of these literals."""
        self.true = self._last = size + 1
        """A literal that always holds."""
        self.add([self.true])
        self.conflicts = 0
        self._weight = 1

    def __del__(self) -> None:
        self._delete()

    def fresh(self) -> Lit:
        self._last += 1
        return self._last

    def at_most(self, lits: Sequence[Lit], limit: int) -> None:
        pysolvers.minicard_add_am(self._handle, lits, limit)
        self._weight = max(self._weight, 1 + len(lits) // LONG)

    def prefer(self, lits: Sequence[Lit]) -> None:
        """Values to try first. After that each variable tries the value that it had last."""
        pysolvers.minicard_setphases(self._handle, lits)

    def run(self, assumed: Sequence[Lit]) -> tuple[bool | None, int]:
        """One slice of search: whether there is a model, or None if undecided, and its steps."""
        handle = self._handle
        before = pysolvers.minicard_acc_stats(handle)["propagations"]
        pysolvers.minicard_cbudget(
            handle, 1 + min(SLICE + self.conflicts // 10, 10 * SLICE) // self._weight
        )
        answer = pysolvers.minicard_solve_lim(handle, assumed, 0, 0)
        stats = pysolvers.minicard_acc_stats(handle)
        conflicts, self.conflicts = stats["conflicts"] - self.conflicts, stats["conflicts"]
        return answer, 1 + conflicts * self._weight + (
            stats["propagations"] - before
        ) // PROPAGATIONS

    def shaded(self) -> Cells:
        """The cells that the last model shades."""
        model = pysolvers.minicard_model(self._handle)[: self._size]
        # The last byte of each packed literal holds its sign.
        return int(self._pack(*model)[::-4].translate(_TOP_BYTE_TO_DIGIT), 2)
