"""This module reads all TOML: levels, packs and stored files. It takes whatever has a plain
meaning."""

import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Any, TypeAlias, TypeVar

from aqre.engine.grid import refusal
from aqre.formats.text import NumberedLine, quoted
from aqre.language import later, say

T = TypeVar("T")
Toml: TypeAlias = dict[str, Any]

_MOST_FAULTS = 20
# tomllib takes quadratic time over a key of this many parts.
_DOTTED = r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}"""
_STRING = r"""(?s:"{3}(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))|"(?:[^"\\\n]|\\.)*+"?"""
_ATOM = rf"{_STRING}|'[^'\n]*'?|#.*"
# A statement is a line, with those that its string or its list runs on to.
_STATEMENT = rf"(?:{_ATOM}|\[(?:{_ATOM}|\[[^\[\]]*+\]|[^\[\]=])*+\]|.)*+\n?"
_PAIR = r"(?s)\s*+([\w.-]++)\s*+[=:][ \t]*+(.*)"
_WORDS = r"""(?!['\[{])[“”„‘’]?([^\n"\\#“”]*+)[“”]?[ \t]*+(?:#(?![0-9]).*)?\n"""
_AROUND_WORDS = " \t‘’"
_FIRST_KEY = r"""(?im)^[ \t]*(?:["']?[\w.-]+["']?[ \t]*=|\[\[|\[(?:clues|play|puzzles?)\])"""

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)
_WHOLE = r"\s*+([-+]?[0-9]{1,18})(?:[.,]0{0,2})?\s*+%?\s*+"
_WANTED = {
    int: later("{name} must be a whole number"),
    bool: later("{name} must be true or false"),
    str: later("{name} must be text in quotes"),
}


def read(text: str) -> tuple[Toml, list[NumberedLine]]:
    """Return a text's table, and what is wrong with each line that had to be left out of it.

    Where TOML is stricter, a key may have any letters, `:` may stand for `=`, words need no
    quotes or may have curly ones, and a heading may come twice.
    """
    with suppress(ValueError):
        return _strictly(text), []
    table: Toml = {}
    faults: list[NumberedLine] = []
    heading, number = "", 1
    for found in re.finditer(_STATEMENT, text):
        statement = found[0]
        try:
            if statement.lstrip().startswith("["):
                _add(table, _strictly(statement), heading=True)
                # What follows [[a]] goes into the last table of a.
                heading = re.sub(r"^\s*\[(\[.*?\])\]", r"\1", statement)
            else:
                _add(table, _leniently(heading, statement), heading=False)
        except KeyError as twice:
            problem = say("the key {key} is given twice", key=quoted(twice.args[0]))
            faults.append(NumberedLine(number, problem))
        except ValueError:
            problem = say("{text} is not a key and a value", text=quoted(statement.strip()))
            faults.append(NumberedLine(number, problem))
        if len(faults) > _MOST_FAULTS:
            return {}, faults
        number += statement.count("\n")
    return table, faults


def _strictly(text: str) -> Toml:
    with suppress(RecursionError):
        if not re.search(_DOTTED, text):
            return tomllib.loads(text)
    raise ValueError("it nests too deeply")


def _leniently(heading: str, statement: str) -> Toml:
    if pair := re.fullmatch(_PAIR, statement):
        key = pair[1] if pair[1].isascii() else f'"{pair[1]}"'
        with suppress(ValueError):
            return _strictly(f"{heading}{key} = {pair[2]}")
        # A last line with no line break may have been cut off, so its words are not believed.
        if words := re.fullmatch(_WORDS, pair[2]):
            statement = f'{key} = "{words[1].strip(_AROUND_WORDS)}"'
    return _strictly(heading + statement)


def _add(table: Toml, more: Toml, *, heading: bool) -> None:
    """Put one statement's table into that of the whole text."""
    for key, value in more.items():
        match table.get(key), value:
            case None, _:
                table[key] = value
            case dict(inner) | [*_, dict(inner)], dict():
                _add(inner, value, heading=heading)
            case list(tables), list() if heading:
                tables += value
            case _:
                raise KeyError(key)


def read_whole(text: str, what: str, newest: int) -> tuple[str, Toml]:
    """Return the title line that stands above a file, and the file's table. Any fault refuses
    it."""
    start = key.start() if (key := re.search(_FIRST_KEY, text)) else 0
    above = [line.strip() for line in text[:start].split("\n")]
    table, faults = read("\n" * (len(above) - 1) + text[start:])
    stated = next((value for key, value in table.items() if key.lower() == "format"), newest)
    if (version := typed(stated, int, "format")) > newest:
        raise refusal(
            "the {what} has format = {version}, which is newer than this version of "
            "Aqre reads (format {newest}): update Aqre",
            what=what,
            version=version,
            newest=newest,
        )
    if version < 1:
        raise refusal(
            "format must be a whole number from 1: write format = {newest}", newest=newest
        )
    if faults:
        line, problem = faults[0]
        raise refusal(
            "the {what} is not valid TOML at line {line}: {problem}",
            what=what,
            line=line,
            problem=problem,
        )
    return next((line for line in above if line and not line.startswith("#")), ""), table


def fields(table: Toml, keys: Collection[str], what: str) -> Toml:
    """Return a table under these keys, which may be typed in either case or without an `s`."""
    known: Toml = {}
    for key, value in table.items():
        name = key.lower() if key.lower() in keys else f"{key.lower()}s"
        if name not in keys:
            raise refusal(
                "unknown key {key}: {what} has {keys}",
                key=quoted(key),
                what=what,
                keys=", ".join(keys),
            )
        if name in known:
            raise refusal("the key {name} is given twice", name=quoted(name))
        known[name] = value
    return known


def typed(value: object, kind: type[T], name: str = "") -> T:
    """Return a value as this type, though it has quotes too many or too few, or true is `yes`."""
    if isinstance(value, int) and abs(value) >= 1 << 64:
        value = None  # So long a number cannot be printed.
    if type(value) is not kind and isinstance(value, str | int | float | date):
        if kind is bool:
            value = _TRUTHS.get(str(value).strip().lower())
        elif kind is int and (number := re.fullmatch(_WHOLE, str(value))):
            value = int(number[1])
        elif kind is str and not isinstance(value, bool):
            value = str(value)
    if type(value) is kind:
        return value
    wanted = _WANTED.get(kind, later("{name} must be a list or a table"))
    raise refusal(wanted, name=name or say("a value"))


def string(table: Toml, key: str) -> str:
    """Return the text that a table has under a key, which may be missing."""
    return typed(table.get(key, ""), str, key)


def words(value: object, name: str) -> list[str]:
    """Return a list of words, though it may be typed as one text."""
    parts = value if isinstance(value, list) else [value]
    return " ".join(typed(part, str, name) for part in parts).replace(",", " ").split()
