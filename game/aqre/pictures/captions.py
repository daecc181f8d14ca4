"""What a PDF's own text says about a board: its title, and the variants that it names."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from aqre.content.rule_words import rule_words
from aqre.engine.rules import Variant
from aqre.engine.variants import ALSO_CALLED, variants_named
from aqre.language import in_each, say, say_n
from aqre.pictures.ink import Box
from aqre.pictures.pages import Text

_NAME = re.compile(rf"\b(?:{'|'.join([*Variant, *ALSO_CALLED])})\b")
_LONGEST_TITLE = 60


def lines(letters: list[Text], boards: list[Box]) -> list[Text]:
    """The text outside the boards, from the top. A wide gap starts a new line."""
    found: list[Text] = []
    space = ""
    for letter, box in letters:
        if not letter.strip():
            space = " "
        elif not any(board.holds(box) for board in boards):
            words, last = found[-1] if found else ("", box)
            size = max(last.height, box.height)
            is_level = box.top < last.bottom + size / 4 and box.bottom > last.top
            if words and is_level and -size < box.left - last.right < 2 * size:
                found[-1] = Text(words + space + letter, last.joined(box))
            else:
                found.append(Text(letter, box))
            space = ""
    return sorted(found, key=lambda line: line.box.top)


def title(text: list[Text], board: Box, number: int) -> str:
    """The short line just above a board, without its number and points, unless it is a sentence."""
    above = (line.words for line in _beside(text, board) if line.box.top < board.top)
    bare = (re.sub(rf"^{number} | ?(?:{_points()})$", "", words) for words in above)
    words = next(filter(None, bare), "")
    return words if _is_heading(words) else ""


def _is_heading(words: str) -> bool:
    is_sentence = len(words) > _LONGEST_TITLE or words.endswith(tuple(".:!?,。：！？，、"))
    return not is_sentence and any(map(str.isalpha, words))


def is_worked(text: list[Text], board: Box) -> bool:
    """Whether it stands under the words with which our own prints begin to show a solve."""
    return any(
        line.box.top < board.top and _packed(line.words).startswith(_worked()) for line in text
    )


def _packed(words: str) -> str:
    return "".join(words.split())


@cache
def _worked() -> tuple[str, ...]:
    def beginnings() -> list[str]:
        key = say(
            "A dot is a white mark, and r2c3 is row 2, column 3. A ring marks what a step decides."
        )
        names = (rule_words(one).title for one in (*Variant, None))
        return [
            key[:24],
            say("A worked example"),
            *(say("{name}: a worked example", name=name) for name in names),
        ]

    return tuple(map(_packed, chain(*in_each(beginnings))))


@cache
def _points() -> str:
    worths = in_each(lambda: [say_n("1 point", "{n} points", n) for n in (1, 2, 5)])
    return "|".join(
        re.sub(r"\d", r"\\d+", re.escape(one)).replace("\\ ", " ?") for one in chain(*worths)
    )


@cache
def _captions() -> dict[str, Variant]:
    """How our prints begin the line under a board that names its extra rule."""

    def beginnings() -> list[tuple[str, Variant]]:
        return [
            (say("{name}: {rule}", name=rule_words(one).title, rule=""), one) for one in Variant
        ]

    return {_packed(words): one for words, one in chain(*in_each(beginnings))}


def named(text: list[Text]) -> list[tuple[Variant, ...]]:
    """The variants of each line that names any, the last line first."""
    names = (
        _NAME.findall(words.lower())
        or [one for start, one in _captions().items() if _packed(words).startswith(start)]
        for words, _ in reversed(text)
    )
    return list(dict.fromkeys(variants_named(some) for some in names if some))


def caption(text: list[Text], board: Box) -> list[Text]:
    """The lines that stand against a board, the nearest last. Failing a name, the last heading."""
    lines = list(_beside(text, board))[::-1]
    headings = [line for line in text if line.box.top < board.top and _is_heading(line.words)]
    return lines if named(lines) else [line for line in headings if named([line])][-1:]


def _beside(text: list[Text], board: Box) -> Iterator[Text]:
    def gap(line: Text) -> int:
        return max(board.top - line.box.bottom, line.box.top - board.bottom)

    for line in sorted(text, key=gap):
        overlaps = line.box.left < board.right and line.box.right > board.left
        if overlaps and 0 <= gap(line) < 3.5 * line.box.height:
            yield line
