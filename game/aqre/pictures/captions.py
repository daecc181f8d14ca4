"""A PDF's own text gives a board its title, its points and its variants."""

import re
from itertools import chain

from aqre.engine.rules import Variant
from aqre.engine.variants import ALSO_CALLED, variants_named
from aqre.language import in_each, say, say_n
from aqre.pictures.ink import PixelBox
from aqre.pictures.pages import Text
from aqre.rule_words import rule_words

_NAME = rf"\b(?:{'|'.join([*Variant, *ALSO_CALLED])})\b"
_LONGEST_TITLE = 60


def _packed(words: str) -> str:
    return "".join(words.split())


def _worked_headings() -> list[str]:
    key = say(
        "A dot is a white mark, and r2c3 is row 2, column 3. A ring marks what a step decides."
    )
    names = (rule_words(one).title for one in (*Variant, None))
    examples = (say("{name}: a worked example", name=name) for name in names)
    return [key[:24], say("A worked example"), *examples]


def _rule_headings() -> list[tuple[str, Variant]]:
    return [(say("{name}: {rule}", name=rule_words(one).title, rule=""), one) for one in Variant]


# The words of our own prints are known in every language.
_WORKED = tuple(map(_packed, chain(*in_each(_worked_headings))))
_RULES = {_packed(words): one for words, one in chain(*in_each(_rule_headings))}
_BYLINE = "|".join(in_each(lambda: "(?:^|· )" + say("by {author}", author=".+")))
_WORTHS = in_each(lambda: [say_n("1 point", "{n} points", n) for n in (1, 2, 5)])
_UNITS = "|".join(re.escape(one.strip("125 ")) for one in chain(*_WORTHS))
_POINTS = rf"[ ,:]*[(\[]?\b\d{{1,4}} ?(?i:{_UNITS}|pts?)\b\.?[)\]]?:?"


def lines(letters: list[Text], boards: list[PixelBox]) -> list[Text]:
    """Return the text outside the boards, from the top. A wide gap starts a new line."""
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


def labels(text: list[Text], boards: list[PixelBox], first: int) -> list[tuple[str, int]]:
    """Return the title and the points of each board on a page. The `first` has this number.

    Titles stand all above their boards or all below, whichever they hug more closely.
    """

    def side(is_above: bool) -> list[list[Text]]:
        return [
            [
                line
                for line in _beside(text, board)
                if (line.box.top < board.top) == is_above
                and not re.search(_BYLINE, line.words)
                and all(
                    _gap(line, board) < 2 * _gap(line, other) + 1
                    for other in boards
                    if line in _beside(text, other)
                )
            ]
            for board in boards
        ]

    def closeness(captions: list[list[Text]]) -> float:
        return sum(
            1 / (_gap(lines[0], board) + 2 * lines[0].box.height)
            for lines, board in zip(captions, boards, strict=True)
            if lines and any(_label(lines, 0))
        )

    above, below = side(True), side(False)
    captions = below if closeness(below) > 1.4 * closeness(above) else above
    return [_label(lines, number) for number, lines in enumerate(captions, start=first)]


def _label(lines: list[Text], number: int) -> tuple[str, int]:
    """Return the title, which is the nearest line unless that is a sentence, and the points."""
    bare = (re.sub(rf"^{number} |{_POINTS}", "", line.words).strip(" ·|–—-") for line in lines)
    title = next(filter(None, bare), "")
    worth = re.search(_POINTS, "\n".join(line.words for line in lines))
    return title if _is_heading(title) else "", int(re.findall(r"\d+", worth[0])[0]) if worth else 0


def _is_heading(words: str) -> bool:
    if words.endswith(tuple(".:,。：，、")):
        return False
    longest = _LONGEST_TITLE / 2 if words.endswith(tuple("!?！？")) else _LONGEST_TITLE
    return len(words) <= longest and any(map(str.isalpha, words))


def is_worked(text: list[Text], board: PixelBox) -> bool:
    """Tell whether a board is under the words with which our prints begin to show a solve."""
    return any(
        line.box.top < board.top and _packed(line.words).startswith(_WORKED) for line in text
    )


def named(text: list[Text]) -> list[tuple[Variant, ...]]:
    """Return the variants of each line that names any, the last line first."""
    names = (
        re.findall(_NAME, words.lower())
        or [one for start, one in _RULES.items() if _packed(words).startswith(start)]
        for words, _ in reversed(text)
    )
    return list(dict.fromkeys(variants_named(some) for some in names if some))


def named_near(text: list[Text], board: PixelBox) -> list[tuple[Variant, ...]]:
    """Return the variants that are named beside a board, or else by the last heading with any."""
    headings = [line for line in text if line.box.top < board.top and _is_heading(line.words)]
    return named(_beside(text, board)[::-1]) or named(headings)[:1]


def _gap(line: Text, board: PixelBox) -> int:
    return max(board.top - line.box.bottom, line.box.top - board.bottom)


def _beside(text: list[Text], board: PixelBox) -> list[Text]:
    """Return the lines just above and below a board, the nearest first."""
    level = (line for line in text if line.box.left < board.right and line.box.right > board.left)
    near = (line for line in level if 0 <= _gap(line, board) < 4.5 * line.box.height)
    return sorted(near, key=lambda line: _gap(line, board))
