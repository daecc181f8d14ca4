"""The rules in words, as our Penpa+ links state them and as they are read back."""

import re
from itertools import chain

from aqre.content.rule_words import holes_rule, plain_rules, rule_words
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.language import in_each

_NAMED = re.compile(rf"Variant \(({'|'.join(Variant)})\): ")
_HOLES = "Holes: "


def stated(puzzle: Puzzle) -> list[str]:
    """A line for each rule. An extra one begins with its id, which is never translated."""
    lines = plain_rules()
    lines += [f"Variant ({one}): {rule_words(one).rule}" for one in puzzle.variants]
    return lines + [_HOLES + holes_rule()] * bool(puzzle.grid.holes)


def in_full(puzzle: Puzzle, own: str) -> str:
    """Return our lines and then the setter's, each indented so that none passes for ours."""
    return "\n".join((*stated(puzzle), *(f" {line}" for line in own.splitlines())))


def variants_in(words: str) -> list[str]:
    return [named[1] for line in words.split("\n") if (named := _NAMED.match(line))]


def tells_of_holes(words: str) -> bool:
    return any(line.startswith(_HOLES) for line in words.split("\n"))


def setters_own(words: str, puzzle: Puzzle) -> str:
    """All but the lines that we wrote. One that was changed since is the setter's."""
    ours = set(chain(*in_each(lambda: stated(puzzle)))) if words else set()
    return "\n".join(line.strip() for line in words.split("\n") if line not in ours).strip()
