"""The SAT solvers come from python-sat, and also take "at most so many of these".

Cell `c` is variable `c + 1`, true when shaded, so a model reads back as a set of cells.

This calls python-sat's extension module, not its Python classes. Those double the cost of a
clause, and swap the process's Ctrl-C handler for one that turns an interrupt into another error.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import compress, count
from struct import Struct
from typing import Any, TypeAlias

import pysolvers

from aqre.engine.grid import Cells
from aqre.engine.marks import Marks

Lit: TypeAlias = int
"""A literal is a variable, or its negative for the opposite."""

SLICE = 100
"""One run of the solver has so many conflicts. On a hard formula it grows to ten times that."""
LONG = 200
"""A long count makes long learned clauses: each so many literals add a step to a conflict."""
PROPAGATIONS = 150
"""So many propagations cost one step."""

_DIGIT_TO_FLAG = bytes.maketrans(b"01", b"\0\1")
_TOP_BYTE_TO_DIGIT = b"1" * 128 + b"0" * 128


# MiniCard's Windows build acts on memory that it has not set: what it does with a formula depends
# on what the heap held before, and it can crash. Gluecard stands in for it there.
HAS_MINICARD = sys.platform != "win32"


@cache
def _with_clean_stack(limit: Any) -> Callable[[object, int], object]:
    """Wrap the call that sets a solver's budget, so that it works on Windows.

    python-sat reads a budget as a C `long` into a 64-bit variable that it never sets to zero.
    On Windows a `long` has 32 bits, so the upper half is whatever lay on the stack, and the solver
    may never stop. The variable lies where a fourth argument would, so passing a 0 clears it.
    """
    from ctypes import PYFUNCTYPE, c_int64, c_void_p, py_object, pythonapi

    address = PYFUNCTYPE(c_void_p, py_object)(("PyCFunction_GetFunction", pythonapi))(limit)
    call = PYFUNCTYPE(py_object, py_object, py_object, c_int64, c_int64)(address)
    return lambda handle, conflicts: call(pysolvers, (handle, conflicts), 0, 0)


def variables(cells: Cells) -> list[Lit]:
    """Return the variables of these cells, in reading order."""
    if cells.bit_count() * 6 > cells.bit_length():
        return list(compress(count(1), flags(cells)))
    return few_variables(cells)[::-1]


def few_variables(cells: Cells) -> list[Lit]:
    """Return the variables of a sparse set, last first."""
    found = []
    while cells:
        found.append(last := cells.bit_length())
        cells ^= 1 << last - 1
    return found


def flags(cells: Cells) -> bytes:
    """Return a byte for each cell up to the last of a set: 1 for a member, and 0 otherwise."""
    return bin(cells)[:1:-1].encode().translate(_DIGIT_TO_FLAG)


def literals(marks: Marks) -> list[Lit]:
    """Return a literal for each mark."""
    return variables(marks.shaded) + [-variable for variable in variables(marks.white)]


def denial(marks: Marks) -> list[Lit]:
    """Return the clause that one of these marks is wrong."""
    return literals(marks.opposite)


class Solver:
    """A solver holds a growing formula about the first `size` bits of a grid.

    MiniCard starts quickest. Gluecard, for a `strong` formula, is better at a long search.
    """

    def __init__(self, size: int, *, strong: bool = False) -> None:
        kind = "minicard" if HAS_MINICARD and not strong else "gluecard41"
        handle = getattr(pysolvers, f"{kind}_new")()

        def call(name: str) -> partial[Any]:
            return partial(getattr(pysolvers, f"{kind}_{name}"), handle)

        self.add = call("add_cl")
        """This adds a clause, which requires one of its literals."""
        self.prefer = call("setphases")
        """This sets the literals to try first. After that a variable tries its last value."""
        self._at_most, self._delete = call("add_am"), call("del")
        self._solve, self._limit = call("solve_lim"), call("cbudget")
        self._statistics, self._model = call("acc_stats"), call("model")
        if sys.platform == "win32":
            self._limit = partial(_with_clean_stack(self._limit.func), handle)
        self._longest = 10 * SLICE * (3 if strong else 1)
        self._size = size
        self._pack = Struct(f"<{size}i").pack
        self.true = self._last = size + 1
        """This literal always holds."""
        self.add([self.true])
        self.conflicts = self._propagations = 0
        self._weight = 1

    def __del__(self) -> None:
        self._delete()

    def add_each(self, clauses: Iterable[Sequence[Lit]]) -> None:
        """Add many clauses, without a Python loop."""
        deque(map(self.add, clauses), maxlen=0)

    def fresh(self) -> Lit:
        self._last += 1
        return self._last

    def at_most(self, lits: Sequence[Lit], limit: int) -> None:
        self._at_most(lits, limit)
        self._weight = max(self._weight, 1 + len(lits) // LONG)

    def run(self, assumed: Sequence[Lit]) -> tuple[bool | None, int]:
        """Search for one slice.

        Return whether there is a model (None if undecided), and the steps taken.
        """
        self._limit(1 + min(SLICE + self.conflicts // 10, self._longest) // self._weight)
        answer = self._solve(assumed, 0, 0)
        stats = self._statistics()
        conflicts, self.conflicts = stats["conflicts"] - self.conflicts, stats["conflicts"]
        work, self._propagations = stats["propagations"] - self._propagations, stats["propagations"]
        return answer, 1 + conflicts * self._weight + work // PROPAGATIONS

    def shaded(self) -> Cells:
        """Return the cells that the last model shades."""
        model = self._model()[: self._size]
        # The last byte of each packed literal holds its sign.
        return int(self._pack(*model)[::-4].translate(_TOP_BYTE_TO_DIGIT), 2)
