"""Reading stored files that a person may have typed in: whatever has a plain meaning is taken."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeAlias, TypeVar, cast

T = TypeVar("T")
Toml: TypeAlias = dict[str, Any]

BAD_DATA = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What a parser may raise over a table that is not as it should be."""

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)
_WHOLE = r"\s*([-+]?[0-9]{1,18})(?:[.,]0*)?\s*%?\s*"
_UNQUOTED = r"""(\s*[\w.-]+\s*)[=:]\s*[“”„‘’]?([\w %.,+-]*?)[“”‘’]?\s*(?:#.*)?"""
_PLACE = r"at line ([0-9]+)"
_MOST_REPAIRS = 20


class PartlyReadError(ValueError, Generic[T]):
    """Some of a file is bad. `value` is what the rest of it holds."""

    def __init__(self, value: T, bad: list[str]) -> None:
        super().__init__(", ".join(bad))
        self.value, self.bad = value, bad


class Salvage:
    """Lets a parser go on past a bad value, and remembers where it was."""

    def __init__(self) -> None:
        self._bad: list[str] = []

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        try:
            yield
        except BAD_DATA:
            self._bad.append(name)

    def each(self, name: str, items: Callable[[], list[T]]) -> list[T]:
        """The items of a list or a table, or none if it is missing or of the wrong kind."""
        with self.part(name):
            return items()
        return []

    def result(self, value: T) -> T:
        if self._bad:
            raise PartlyReadError(value, list(dict.fromkeys(self._bad)))
        return value


def typed(value: object, kind: type[T]) -> T:
    """A stored value of this type. A number or a truth may be in quotes, or spelled `yes`."""
    if type(value) is kind:
        return value
    if isinstance(value, str | int | float):
        if kind is bool and (word := str(value).strip().lower()) in _TRUTHS:
            return cast(T, _TRUTHS[word])
        if kind is int and (number := re.fullmatch(_WHOLE, str(value))):
            return cast(T, int(number[1]))
    raise ValueError(f"expected {kind.__name__}, found {value!r}")


def read_toml(text: str) -> tuple[Toml, list[str]]:
    """A text's table, and the lines that had to be left out of it. A word needs no quotes."""
    lines = text.split("\n")
    dropped: list[str] = []
    for _ in range(_MOST_REPAIRS):
        try:
            return tomllib.loads("\n".join(lines)), dropped
        except tomllib.TOMLDecodeError as error:
            place = re.search(_PLACE, str(error))
        filled = [index for index, line in enumerate(lines) if line.strip()]
        index = int(place[1]) - 1 if place else filled[-1]
        # A last line with no line break may have been cut off, so its word is not believed.
        quoted = _with_quotes(lines[index]) if index + 1 < len(lines) else None
        lines[index] = quoted or ""
        if not quoted:
            dropped.append(f"line {index + 1}")
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads("\n".join(lines)), dropped
    raise ValueError("it is not TOML")


def _with_quotes(line: str) -> str | None:
    match = re.fullmatch(_UNQUOTED, line)
    return f'{match[1]}= "{match[2]}"' if match else None
