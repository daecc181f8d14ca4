"""Line breaking is the same on the screen and on the page."""

import re
from collections.abc import Callable

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f"
_NEVER_FIRST = (
    "、。，．・：；？！）］｝〕〉》」』】’”…‥ー〜～々ゝゞヽヾ％"
    "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)%"
)
_NEVER_LAST = "（［｛〔〈《「『【‘“("
_SPACE = "(?<=[^−=] )(?![−=])"
"""A line may break after a space, but a difference stays on one line."""
_BETWEEN_WIDE = f"(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![ {_NEVER_LAST}])(?![ {_NEVER_FIRST}])"
"""Japanese and Chinese break between any two characters, but for some punctuation."""


def words_of(paragraph: str) -> list[str]:
    """Cut a paragraph wherever a line may end. Each word brings the space that follows it."""
    is_narrow = max(paragraph, default="") < "\u2e80"  # The longer pattern is slow to compile.
    return re.split(_SPACE if is_narrow else f"{_SPACE}|{_BETWEEN_WIDE}", paragraph)


def wrapped(words: list[str], fits: Callable[[str], bool]) -> list[str]:
    """Fill lines with words. One that no line can hold is broken anywhere."""
    lines = [""]
    for word in words:
        if fits((lines[-1] + word).rstrip()):
            lines[-1] += word
        elif fits(word.rstrip()):
            lines.append(word)
        else:
            for letter in word:
                if lines[-1] and not fits((lines[-1] + letter).rstrip()):
                    lines.append("")
                lines[-1] += letter
    return [line.rstrip() for line in lines]
